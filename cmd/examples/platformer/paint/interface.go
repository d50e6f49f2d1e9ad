package main

// frame paints a nine-slice skin, whose borders are four pixels.
func frame(line, top, body, bottom ink) canvas {
	c := blank(12, 12)
	c.box(2, 2, 8, 8, body)
	c.stamp(0, 0, `..kkkkkkkk.. .kttttttttk. ktt......ttk kl........lk kl........lk kl........lk
		kl........lk kl........lk kl........lk kbb......bbk .kbbbbbbbbk. ..kkkkkkkk..`, map[rune]ink{'k': outline, 't': top, 'l': line, 'b': bottom})
	return c
}

func paintInterface() {
	frame(0x8a5c78, 0xb88490, 0x241636, 0x5c3c64).save("ui/panel.png")
	frame(0x523868, 0x7a5688, 0x46305e, 0x34224a).save("ui/button.png")
	frame(0xffc060, 0xffecb0, 0xf8b048, 0xd8742e).save("ui/chosen.png")

	dial := blank(13, 13)
	dial.oval(6.5, 6.5, 5.5, 5.5, frost[1:].ball)
	dial.stamp(4, 3, "..k ..k ..k kkk", map[rune]ink{'k': outline})
	dial.edge(outline)
	dial.save("ui/clock.png")
}

// lettering spells the game's name in dripping wax, with a candle for the I.
func lettering(c canvas) {
	shape := blank(176, 64)
	pen := func(radius float64, points ...float64) {
		for i := 0; i+3 < len(points); i += 2 {
			shape.stroke(points[i], points[i+1], points[i+2], points[i+3], radius, radius, flat(1))
		}
	}
	pen(5.5, 9, 11, 19, 46, 32, 22, 45, 46, 55, 11)
	shape.box(69, 17, 14, 34, 1)
	for a := 0.13; a < 0.87; a += 0.01 {
		shape.oval(113+17*wave(a+0.25), 29+17.5*wave(a), 5.5, 5.5, flat(1))
	}
	pen(5.5, 142, 11, 142, 46)
	pen(5.2, 165, 11, 146, 30, 166, 46)
	for _, drip := range [][3]float64{{18, 48, 57}, {46, 48, 54}, {72, 48, 56}, {80, 48, 53}, {111, 48, 58}, {124, 18, 24}, {141, 48, 55}, {167, 48, 57}} {
		shape.stroke(drip[0], drip[1], drip[0], drip[2], 1.2, 1.9, flat(1))
	}
	c.fill(func(x, y int) ink {
		switch melted := float64(y) < 17+14*noise(float64(x)/3.5, 0, 99, 5); {
		case !shape.has(x, y) && shape.has(x, y-2):
			return scarf[0]
		case !shape.has(x, y):
			return 0
		case x >= 69 && x < 83 && y >= 37 && y < 42:
			return scarf[min(2, (42-y)/2)]
		case !shape.has(x-2, y+1):
			return 0xe09a6c
		case melted:
			return wax[3]
		}
		return ramp{0xffe6b0, 0xffb860}.bands(float64(y-20)/34, 4, x, y)
	})
	c.stamp(73, 29, "kk..kk kk..kk kk..kk", map[rune]ink{'k': outline})
	c.edge(outline)
	c.box(75, 13, 2, 4, outline)
}

func logo() sheet {
	return sheet{name: "logo", w: 176, h: 80, y: 16, clips: []clip{{name: "burn", frames: 8, millis: 100, paint: func(c canvas, _ int, t float64) {
		lettering(c)
		flame(c, 76, 14, 6, 23, 0, t, fire)
	}}}}
}
