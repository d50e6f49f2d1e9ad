package main

var (
	oak     = ramp{0x1d4636, 0x2c6b3f, 0x479447, 0x7dbd55}
	pine    = ramp{0x143536, 0x1e5548, 0x2c7553, 0x4c9a62}
	blossom = ramp{0x7c3d5e, 0xcf7096, 0xf0a0b8, 0xffd6dc}
	maple   = ramp{0x6b2f2a, 0xb9552f, 0xe2853a, 0xf7bd55}
	wood    = ramp{0x3b2526, 0x5e3b2e, 0x87573a, 0xb07c4c}
	stone   = ramp{0x3f4556, 0x6c7486, 0x969eaa, 0xc5cbcc}
	tiles   = ramp{0x5a2430, 0x9c3a38, 0xc75442, 0xe57d56}
	slates  = ramp{0x232f52, 0x38507e, 0x4c70a0, 0x739bc0}
)

func house(c canvas, kind int) {
	c.shadow(32, 4)
	c.box(6, 30, 52, 30, wood[0])
	c.box(7, 30, 50, 25, 0xf0dfb8)
	c.box(7, 30, 50, 7, 0xc4a888)
	for _, x := range []int{7, 23, 39, 55} {
		c.box(x, 30, 2, 25, wood[1])
	}
	for x := 7; x < 57; x += 5 {
		c.box(x, 55, 4, 4, stone[1+x%2])
	}
	for _, x := range []int{12, 44} {
		c.box(x-1, 39, 10, 10, wood[1])
		for pane := range 4 {
			c.box(x+pane%2*5, 40+pane/2*4, 3, 3, 0xffd166)
		}
		c.box(x-2, 49, 12, 2, wood[2])
		for i := range 10 {
			c.dot(x-1+i, 48, []uint32{oak[2], 0xe8505b}[i%2])
		}
	}
	c.box(26, 41, 12, 19, wood[0])
	for x := 27; x < 37; x++ {
		c.box(x, 42, 1, 17, wood[2+x/2%2])
	}
	c.box(34, 50, 2, 2, 0xffd166)
	c.box(25, 59, 14, 2, stone[3])
	roof(c, []ramp{tiles, slates}[kind])
	c.box(42, 2, 8, 13, stone[0])
	c.box(43, 6, 6, 8, stone[1])
	c.box(43, 3, 6, 2, stone[3])
}

func roof(c canvas, shades ramp) {
	for y := 8; y < 34; y++ {
		inset := 2 + (33-y)/4
		c.box(inset, y, 64-2*inset, 1, shades[0])
		for x := inset + 1; x < 63-inset && y > 8 && y < 33; x++ {
			row, along := (y-9)/4, x+(y-9)/4*3
			switch {
			case y%4 == 0 || along%6 == 0:
				c.dot(x, y, shades[1])
			case row == 0 || noise(along/6, row) > 0.75:
				c.dot(x, y, shades[3])
			default:
				c.dot(x, y, shades[2])
			}
		}
	}
}

func tree(c canvas, kind int) {
	c.shadow(12, 4)
	c.box(13, 28, 6, 16, wood[0])
	c.box(12, 42, 8, 3, wood[0])
	c.box(14, 28, 4, 16, wood[1])
	c.box(14, 36, 2, 8, wood[2])
	if kind == 1 {
		fir(c)
		return
	}
	for _, at := range [][3]int{{16, 26, 7}, {8, 22, 7}, {24, 22, 7}, {10, 13, 7}, {22, 13, 7}, {16, 9, 7}, {15, 18, 8}} {
		c.lump(at[0], at[1], at[2], at[2]-1, []ramp{oak, pine, blossom, maple}[kind])
	}
}

func fir(c canvas) {
	for tier := 3; tier >= 0; tier-- {
		for row := range 14 {
			half := 1 + row*(6+2*tier)/13 + tier/2
			for x := -half; x < half; x++ {
				y := 1 + 8*tier + row
				shade := min(max(int(1.9-1.2*float64(x)/float64(half)+noise(x, y/2)*0.8), 1), 3)
				if x == -half || x == half-1 || row >= 12+x&1 {
					shade = 0
				}
				c.dot(16+x, y, pine[shade])
			}
		}
	}
}

// bush paints a bush, one with berries, or a rock.
func bush(c canvas, kind int) {
	c.shadow(8, 3)
	if kind == 2 {
		c.lump(8, 8, 5, 3, stone)
		return
	}
	c.lump(8, 6, 6, 5, oak)
	for i := range 5 * kind {
		c.box(3+2*i, 3+i*3%7, 1, 2, 0xe8505b)
	}
}

// flower paints one of four flowers, or a tuft of grass.
func flower(c canvas, kind int) {
	palette := map[rune]uint32{'g': 0x4a9445, 'l': 0x9ad068, 'o': 0xffc53d}
	if kind >= 4 {
		c.letters(1, 8+kind%2, palette, "  l", "l g l", "g g g", " ggg")
		return
	}
	palette['p'] = []uint32{0xfffbea, 0xe8505b, 0x8fa8ff, 0xffe680}[kind]
	c.letters(2, 6, palette, " p", "pop", " p", " g l", "lgg", " g")
}

func dirt(c canvas, kind int) {
	oval(16, 16, 14, 12, func(x, y int, u, v float64) {
		switch grain := noise(x/2+40*kind, y); {
		case u*u+v*v > 0.6+0.4*grain:
		case grain < 0.03:
			c.dot(x, y, 0xe6cf9c)
		case grain < 0.08:
			c.dot(x, y, 0xb8935f)
		default:
			c.dot(x, y, 0xd0b078)
		}
	})
}

func meadow(c canvas, _ int) {
	oval(32, 16, 32, 16, func(x, y int, u, v float64) {
		if u*u+v*v < 0.4+0.6*noise(x/2, y) {
			c.dot(x, y, 0x7cba58)
		}
	})
}
