package main

func garden(dir string) {
	p := plan{
		"##############################",
		"#............................#",
		"#.T....T...........T......T..#",
		"#...o......~~~~~~.......o....#",
		"#.........~~~~~~~~...........#",
		"#.........~~~~~~~~..T......s.#",
		"#..T........~~~~.............#",
		"#............................#",
		"#...::::::::::::::::::::::...#",
		"#...::::::::::::::::::::::.T.#",
		"#...::..H...o.......s...::...#",
		"#.T.::.........T........::...#",
		"#...::..####......####..::...#",
		"#...::..................::...#",
		"#...o....T....o.........o....#",
		"#..................T.........#",
		"#.T......s................T..#",
		"##############################",
	}
	const water, path, hedge, grass = 0, 16, 32, 48
	tiles := newCanvas(256, 64)
	for mask := range 16 {
		w, t, h := tiles.cell(water+mask), tiles.cell(path+mask), tiles.cell(hedge+mask)
		w.each(func(x, y int) {
			if d := depth(mask, x, y, 6); d >= 0 {
				w.dot(x, y, []uint32{0x4f9c56, 0xe6d59c, 0xc8f4f4, 0x6cc8ec, 0x6cc8ec, 0x52aee4}[min(d, 5)])
				if d > 4 && noise(x/4, y) > 0.94 {
					w.dot(x, y, 0x8ad8f4)
				}
			}
			if d := depth(mask, x, y, 5) - int(2*noise(x/2, y/2)); d >= 1 {
				t.dot(x, y, mix(0xe6c890, 0xc8a470, max(unit(float64(2-d)), unit(20*(noise(x, y)-0.92)))))
			}
			switch d := depth(mask, x, y, 3); {
			case d < 0:
			case d == 0:
				h.dot(x, y, 0x1d4c3c)
			case mask&bottom != 0 && y > 9+x/2%2:
				h.dot(x, y, mix(0x225a44, 0x2f7a4d, noise(x, y/2)))
			default:
				h.dot(x, y, leaves()[int(0.6+1.6*noise((x+y/2%2)/2, y/2))])
			}
		})
		g := tiles.cell(grass + mask)
		g.each(func(x, y int) { g.dot(x, y, mix(0x7cc862, 0x8ad26a, unit(9*(noise(x/2+mask*8, y)-0.85)))) })
		if mask < 4 {
			g.letters(2+3*mask, 3+mask*7%10, `g.g .g.`)
		}
	}
	tiles.cell(grass+14).flowers(5, "p")
	tiles.cell(grass+15).flowers(7, "w")
	tiles.save(dir + "art/tiles.png")
	save(dir+"level.tmx", p.tmx(tiles, 8, map[byte]string{'H': "hero", 'o': "gem", 's': "slime", 'T': "tree"},
		layer{name: "grass", tile: func(x, y int, letter byte) int {
			if letter != '.' {
				return 1 + grass + 4
			}
			return 1 + grass + int(15.6*noise(x, y))
		}},
		layer{name: "paths", tile: func(x, y int, letter byte) int { return only(letter == ':', path+p.sides(x, y)) }},
		layer{name: "walls", tile: func(x, y int, letter byte) int {
			return only(letter == '#', hedge+p.sides(x, y)) + only(letter == '~', water+p.sides(x, y))
		}}))

	things := newCanvas(256, 16)
	for i := range 15 {
		c := things.cell(i)
		c.shadow(8, 14, 5, 2)
		switch {
		case i < 9:
			c.fox(1-min(i%3, 1), []string{face, nape, profile}[i/3], i%3)
		case i < 11:
			c.slime(15, i-9)
		default:
			c.letters(3, []int{3, 2, 1, 2}[i-11], `..######.. .#wwcccC#. #wcccccCC# #cwwcccCC# .#ccccCC#. ..#ccCC#.. ...#cC#... ....##....`)
		}
	}
	things.save(dir + "art/things.png")
	tree().save(dir + "art/tree.png")
}
