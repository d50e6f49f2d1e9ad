package main

// frame paints a nine-slice skin, whose borders are four pixels.
func frame(line, top, body, bottom ink, alpha float64) canvas {
	c := blank(12, 12)
	for i := range 8 * 8 {
		c.veil(2+i%8, 2+i/8, body, alpha)
	}
	c.stamp(0, 0, `..kkkkkkkk.. .kttttttttk. ktt......ttk kl........lk kl........lk kl........lk
		kl........lk kl........lk kl........lk kbb......bbk .kbbbbbbbbk. ..kkkkkkkk..`, map[rune]ink{'k': outline, 't': top, 'l': line, 'b': bottom})
	return c
}

func paintInterface() {
	frame(0x8a5c78, 0xb88490, 0x241636, 0x5c3c64, 0.96).save("ui/panel.png")
	frame(0x523868, 0x7a5688, 0x46305e, 0x34224a, 1).save("ui/button.png")
	frame(0xffc060, 0xffecb0, 0xf8b048, 0xd8742e, 1).save("ui/chosen.png")

	dial := blank(13, 13)
	dial.oval(6.5, 6.5, 5.5, 5.5, frost[1:].ball)
	dial.stamp(4, 3, "..k ..k ..k kkk", map[rune]ink{'k': outline})
	dial.edge(outline)
	dial.save("ui/clock.png")
}
