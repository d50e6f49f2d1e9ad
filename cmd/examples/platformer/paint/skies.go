package main

import "math"

// A sky fills the view, and the layers in front of it repeat after span.
const viewWidth, viewHeight, span = 428, 240, 640

func layer(height int) canvas {
	c := blank(span, height)
	c.repeats = true
	return c
}

// along is noise with so many humps in a layer's span.
func along(x, humps, seed int) float64 { return rough(float64(x*humps)/span, 0, humps, seed) }

func sky(stops ramp) canvas {
	c := blank(viewWidth, viewHeight)
	c.fill(func(x, y int) ink { return stops.bands(float64(y)/viewHeight, 36, x, y) })
	return c
}

func (c canvas) stars(count int, depth float64) canvas {
	for i := range count {
		x, y := int(chance(i, 1)*viewWidth), int(chance(i, 2)*depth)
		bright := chance(i, 3) * (1 - float64(y)/depth)
		c.veil(x, y, ramp{0xbcd0ff, 0xffffff, 0xffe0c0}.at(chance(i, 4)), 0.2+bright)
		if bright > 0.72 {
			for _, d := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				c.veil(x+d[0], y+d[1], 0xbcd0ff, 0.45)
			}
		}
	}
	return c
}

func (c canvas) sun(x, y, radius float64, halo ink) canvas {
	c.glow(x, y, 6.5*radius, halo, 0.75)
	c.oval(x, y, radius, radius, flat(0xfffbe4))
	return c
}

// mist fades all that is painted into a colour, from one height to another.
func (c canvas) mist(from, to int, paint ink) canvas {
	c.each(func(x, y int) {
		if c.has(x, y) {
			c.veil(x, y, paint, dither(clamp(float64(y-from)/float64(to-from)), 8, x, y))
		}
	})
	return c
}

// streaks are long thin clouds, lit from below.
func streaks(inks ramp, seed int) canvas {
	c := layer(110)
	density := func(x, y int) float64 {
		return rough(float64(x)*5/span, float64(y)/13, 5, seed) - 0.5*math.Pow(math.Abs(float64(y)-55)/55, 3)
	}
	c.each(func(x, y int) {
		if d := density(x, y); d > 0.6 {
			c.veil(x, y, inks.at(0.4+7*(d-density(x+2, y+2))), 0.5+0.35*math.Round(clamp((d-0.6)*20)))
		}
	})
	return c
}

// billows are a bank of round clouds, lit from above.
func billows(inks ramp, size float64, seed int) canvas {
	c := layer(120)
	c.box(0, 62, span, 60, inks[0])
	for row := range 4 {
		for i := range 70 {
			x := chance(i, row, seed) * span
			y, r := 22+float64(row)*11+34*along(int(x), 4, seed+row), size*(0.5+chance(i, row, seed+1))
			c.oval(x, y, 1.7*r, r, func(u, v float64) ink {
				return inks.at(0.95 - 0.17*float64(row) - 0.75*math.Hypot(0.6*(u-0.2), v+0.9))
			})
		}
	}
	return c
}

// mountains have a lit face and a shaded one, each with its snow: inks has shade, light, shaded snow and lit snow.
func mountains(inks ramp, count int, tall float64, seed int) canvas {
	c := layer(170)
	for i := range count {
		px := int((float64(i*3%count) + 0.7*chance(i, seed)) * span / float64(count))
		height := tall * (1 - 0.5*float64(i)/float64(count))
		for dx := -200; dx < 200; dx++ {
			top := 130 - height + math.Abs(float64(dx))*(0.62+0.25*chance(i, seed+1)) + 12*(along(px+dx, 28, seed)-0.5)
			for y := max(0, floor(top)); y < 170; y++ {
				down := float64(y) - 130 + height
				crag := rough(float64(dx)/7+down*0.1*math.Copysign(1, float64(-dx)), down/16, 999, seed+i) - 0.5
				shade := 0
				if float64(dx)+down*(0.15+1.1*crag+0.9*(noise(down/9, 0, 999, i)-0.5)) > 0 {
					shade = 1
				}
				if down < height*(0.3+0.7*crag) {
					shade += 2
				}
				c.dot(px+dx, y, inks[shade])
			}
		}
	}
	return c
}

func (c canvas) pine(x, foot int, height float64, paint func(across, tier float64) ink) {
	tier := max(3, height/7)
	for down := 0.0; down < height; down++ {
		part := math.Mod(down, tier) / tier
		half := down * (0.15 + 0.13*part) * (0.85 + 0.3*chance(x, int(down)))
		if down > 0.9*height {
			half = height / 50
		}
		for dx := -round(half); dx <= round(half); dx++ {
			c.dot(x+dx, foot-int(height-down), paint(float64(dx)/(half+1), part))
		}
	}
}

// forest is rolling ground under pines.
func forest(body, light ink, count int, tall float64, seed int) canvas {
	c := layer(200)
	ground := func(x int) int { return 105 + round(46*along(x, 3, seed)) }
	for x := range span {
		c.box(x, ground(x), 1, 200, body)
	}
	for i := range count {
		if x := int(chance(i, seed) * span); along(x, 6, seed+7) > 0.36 {
			c.pine(x, ground(x)+int(tall/6), tall*(0.5+0.6*chance(i, seed+1)), func(_, _ float64) ink { return body })
		}
	}
	c.rim(1, -1, light, 1)
	return c
}

// cavern is a roof and a floor of dripstones, some of which have met.
func cavern(inks ramp, gap float64, count int, girth float64, seed int) canvas {
	const height = 320
	c := layer(height)
	reach := func(x, side int) float64 {
		r := height/2 - gap + 50*(along(x, 5, seed+side)-0.5)
		for i := range count {
			long, off := 0.25+chance(i, seed, side), math.Abs(float64(wrap(x-int((float64(i)+chance(i, seed))*span/float64(count))+span/2, span)-span/2))
			r += gap * long * math.Exp(-off/(girth*long))
		}
		for i := range 50 {
			off := math.Abs(float64(wrap(x-int(chance(i, seed, side, 1)*span)+span/2, span) - span/2))
			r += max(0, 22*chance(i, seed, side, 2)-5*off)
		}
		return r
	}
	for x := range span {
		roof, ground := reach(x, 0), height-reach(x, 1)
		for y := range height {
			if float64(y) < roof || float64(y) > ground {
				c.dot(x, y, inks[:2].at(rough(float64(x)/8, float64(y)/34, span/8, seed)))
			}
		}
	}
	c.rim(2, 0, inks[2], 0.5)
	c.rim(1, 0, inks[2], 1)
	return c
}

// sparkle sets glow-worms and crystals on whatever is painted.
func (c canvas) sparkle(count, seed int) canvas {
	for i := range count {
		x, y := int(chance(i, seed, 1)*span), int(chance(i, seed, 2)*float64(c.Rect.Dy()))
		if paint := (ramp{0x6ff5e0, 0x7cc4ff, 0xf08cff}).at(chance(i, seed, 3)); c.has(x, y) && along(x+3*y, 8, seed) > 0.5 {
			c.glow(float64(x)+0.5, float64(y)+0.5, 5, paint, 0.3)
			c.dot(x, y, paint)
		}
	}
	return c
}

// towers are ruins that stand out of the clouds, with a few lit windows.
func towers(body, light ink) canvas {
	c := layer(190)
	for i, x := range []int{60, 104, 290, 452, 490, 530} {
		w, top := 12+2*int(6*chance(i, 1)), 40+int(66*chance(i, 2))
		if i == 0 || i == 3 || i == 4 {
			for dx := range 42 {
				c.box(x+dx, 122, 1, 16-round(10*math.Abs(wave(float64(dx-6)/32))), body)
			}
		}
		c.box(x-w/2, top, w, 190, body)
		c.box(x-w/2-2, top, w+4, 5, body)
		for dx := -w/2 - 2; dx < w/2+2; dx++ {
			roof := 3 * (wrap(dx+w/2+2, 5)/3 ^ 1)
			if i%2 == 0 {
				roof = round(2.3 * (float64(w/2+2) - math.Abs(float64(dx)+0.5)))
			}
			c.box(x+dx, top-roof, 1, roof, body)
		}
		for j := range 3 {
			c.box(x-3+j%2*4, top+11+17*j, 2, 4, ramp{light, light, 0xffc878}.at(chance(i, j, 5)))
		}
	}
	c.rim(1, -1, light, 1)
	return c
}

func paintSkies() {
	sky(ramp{0x3f4788, 0x7a5c9e, 0xcf7c96, 0xfaa583, 0xffd596, 0xffe6b0}).stars(50, 70).sun(300, 112, 17, 0xffeab0).save("art/woods/sky.png")
	streaks(ramp{0xa8689c, 0xe88e94, 0xffc49c, 0xffe8c0}, 3).save("art/woods/clouds.png")
	mountains(ramp{0xa9729f, 0xcf8ba0, 0xcf9cb8, 0xffd8c0}, 7, 88, 11).mist(70, 135, 0xf7b394).save("art/woods/mountains.png")
	forest(0xb06c8e, 0xe89a90, 420, 17, 21).mist(120, 175, 0xe4968e).save("art/woods/far.png")
	forest(0x7c4c7c, 0xc27484, 170, 38, 34).mist(120, 190, 0xb46c84).save("art/woods/middle.png")
	forest(0x4c3462, 0x8c5274, 52, 84, 47).mist(120, 200, 0x6c4470).save("art/woods/near.png")

	deep := sky(ramp{0x0b1030, 0x142c58, 0x1f6484, 0x2c8c98, 0x17446a, 0x0d1838})
	deep.each(func(x, y int) {
		ray := noise(float64(x+y/2)/17, 0, 99, 4)
		deep.veil(x, y, 0x9cf5e0, 0.3*dither(clamp(3*ray-1.6)*clamp(1.1-float64(y)/200), 5, x, y))
	})
	deep.save("art/caves/sky.png")
	cavern(ramp{0x194a70, 0x1a4e74, 0x2a7c94}, 62, 11, 9, 5).sparkle(260, 1).save("art/caves/far.png")
	cavern(ramp{0x122c54, 0x14315a, 0x22608a}, 80, 7, 14, 9).sparkle(420, 2).save("art/caves/middle.png")
	cavern(ramp{0x3c3c6c, 0x464678, 0x6670a4}, 84, 4, 30, 16).save("art/caves/near.png")

	night := sky(ramp{0x090c2c, 0x141c4c, 0x25346e, 0x42508e, 0x7470ac, 0x9c88bc}).stars(420, 190)
	night.glow(330, 58, 110, 0x9cb4f5, 0.45)
	night.oval(330, 58, 23, 23, func(u, v float64) ink {
		return ramp{0xa8b4dc, 0xccd6f0, 0xf2f4ff}.at(1.55*rough(3*u+7, 3*v+4, 99, 8) + 0.25*u - 0.15*v)
	})
	night.save("art/peaks/sky.png")
	sky(ramp{0x4c78c8, 0x86a4dc, 0xe0b4cc, 0xffc4a0, 0xffe4a8, 0xfff4d0}).sun(306, 104, 19, 0xfff0c0).save("art/peaks/dawn.png")
	mountains(ramp{0x303a78, 0x485894, 0x6c7cbc, 0xc0d0f5}, 5, 104, 23).mist(80, 140, 0x6c6ca8).save("art/peaks/mountains.png")
	billows(ramp{0x5c609f, 0x7478b4, 0x9498cc, 0xbcc0e8}, 8, 3).save("art/peaks/far.png")
	towers(0x282c60, 0x5c6aa8).mist(110, 190, 0x4c5090).save("art/peaks/towers.png")
	billows(ramp{0x42467f, 0x585c9c, 0x7c80bc, 0xa8b0e0}, 14, 8).save("art/peaks/near.png")
}
