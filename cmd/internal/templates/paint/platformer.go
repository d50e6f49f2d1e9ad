package main

import "math"

func platformer(dir string) {
	p := plan{
		"#..............................................................#",
		"#..............................................................#",
		"#..............................................................#",
		"#............................o.o...............................#",
		"#...........o.o.............=====..............o...............#",
		"#..........=====..............................===..............#",
		"#.......o...............===..............o.................F...#",
		"#......===..........o....................................#######",
		"#..H.o..........s............o.s.o.....#####....o.s...##########",
		"###################...##############...#####..##################",
		"###################...##############...#####..##################",
		"###################...##############...#####..##################",
	}
	const plank, bush, tuft = 16, 17, 20
	tiles := newCanvas(256, 32)
	for mask := range 16 {
		earth(tiles.cell(mask), mask)
	}
	tiles.cell(plank).each(func(x, y int) {
		if y < 6 {
			tiles.cell(plank).dot(x, y, mix([]uint32{0x6b4232, 0xf0c080, 0xd49a5c, 0xd49a5c, 0xa87044, 0x6b4232}[y], 0x6b4232, unit(float64(x-14))))
		}
	})
	tiles.cell(bush).ball(8, 15, 6.5, 7, 0x225a44, leaves(), 0.3)
	tiles.cell(bush+1).flowers(11, "p")
	tiles.cell(bush+2).flowers(11, "w")
	tiles.cell(tuft).letters(3, 12, `..G....... G.G..G..G. g.g.Gg..gG gggGgg.Ggg`)
	tiles.save(dir + "art/tiles.png")
	save(dir+"level.tmx", p.tmx(tiles, 16, map[byte]string{'H': "hero", 'o': "coin", 's': "slime", 'F': "flag"},
		layer{name: "plants", tile: func(x, y int, letter byte) int {
			if pick := int(7 * noise(x, y)); letter == '.' && p.at(x, y+1) == '#' && pick < 5 {
				return 1 + min(bush+pick, tuft)
			}
			return 0
		}},
		layer{name: "ground", tile: func(x, y int, letter byte) int { return only(letter == '#', p.sides(x, y)) }},
		layer{"planks", "  <properties>\n   <property name=\"oneWay\" type=\"bool\" value=\"true\"/>\n  </properties>\n",
			func(_, _ int, letter byte) int { return only(letter == '=', plank) }}))

	things := newCanvas(256, 16)
	for i, stride := range []int{0, 0, 1, 2} {
		things.cell(i).fox(2-min(stride, 1), profile, stride)
	}
	things.cell(1).letters(8, 6, `o..o`)
	for i := range 2 {
		things.cell(4+i).slime(16, i)
	}
	for i := range 4 {
		things.cell(6+i).ball(8, 8, []float64{4, 3, 1, 3}[i], 4.4, 0x9a5a24, [3]uint32{0xf0a232, 0xffd044, 0xfff3a8}, 0)
		flag := things.cell(10 + i)
		flag.each(func(x, y int) {
			wave := math.Sin(float64(x)*0.9 - float64(i)*math.Pi/2)
			if x == 7 {
				flag.dot(x, y, 0xfff4e0)
			} else if x > 7 && math.Abs(float64(y)-3.5-wave*float64(x-7)/10) < 3.4-float64(x-7)/3 {
				flag.dot(x, y, mix(0xff5a5a, 0xd03a50, unit(wave)))
			}
		})
	}
	things.save(dir + "art/things.png")

	sky().save(dir + "art/sky.png")
	ridge(120, 0x8fb4e4, 0xc4e2f0, func(a float64) float64 {
		return 8 + 34*math.Abs(math.Sin(1.5*a)) + 12*math.Abs(math.Sin(3.5*a+1))
	}).save(dir + "art/mountains.png")
	ridge(84, 0x7cc6a4, 0x58a89c, func(a float64) float64 { return 20 + 10*math.Sin(2*a) + 6*math.Sin(5*a+2) }).save(dir + "art/hills.png")
}

func only(wanted bool, tile int) int {
	if wanted {
		return tile + 1
	}
	return 0
}

func earth(c canvas, mask int) {
	c.each(func(x, y int) {
		turf := 4 + x/2%2 + x/4%2
		switch d := depth(mask, x, y, 2); {
		case d < 0:
		case mask&top != 0 && y <= turf:
			c.dot(x, y, []uint32{0x2f7a4d, 0xa4e86c, 0x62c05a, 0x62c05a, 0x48a456}[min(d, y, 4)])
		case d == 0 || mask&top != 0 && y == turf+1:
			c.dot(x, y, 0x5c3a34)
		case noise(x/2, y/2) > 0.9:
			c.dot(x, y, 0xb98052)
		case noise(x/2, y) < 0.1 || d == 1:
			c.dot(x, y, 0x83523c)
		default:
			c.dot(x, y, 0x9a6444)
		}
	})
}

func sky() canvas {
	c := newCanvas(384, 184)
	c.each(func(x, y int) { c.dot(x, y, mix(0x5aa8f0, 0xdaf4f8, unit(float64(y/6)/22))) })
	for _, cloud := range [][2]float64{{50, 48}, {170, 30}, {290, 60}} {
		for _, puff := range [][3]float64{{-18, 0, 9}, {-5, -5, 12}, {10, -2, 10}, {22, 1, 7}} {
			c.oval(cloud[0]+puff[0], cloud[1]+puff[1], puff[2]*1.2, puff[2], func(x, y int, _, _ float64) {
				if below := float64(y) - cloud[1]; below < 4 {
					c.dot(x, y, mix(0xffffff, 0xd8ecfa, unit(below)))
				}
			})
		}
	}
	return c
}

// ridge repeats from side to side, since its skyline is given for one turn.
func ridge(height int, peak, foot uint32, skyline func(angle float64) float64) canvas {
	c := newCanvas(384, height)
	c.each(func(x, y int) {
		if below := float64(y) - skyline(2*math.Pi*float64(x)/384); below >= 0 {
			c.dot(x, y, mix(mix(peak, foot, float64(y/6*6)/float64(height)), 0xffffff, 0.25*unit(2-math.Floor(below))))
		}
	})
	return c
}
