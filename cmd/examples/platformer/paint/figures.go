package main

import "math"

var (
	iron  = ramp{0x2e2440, 0x4a3f5e, 0x6f6684, 0x9a93ad}
	wood  = ramp{0x4e2c34, 0x7a4538, 0xa8683f, 0xd69a58}
	stone = ramp{0x3a3452, 0x5c587c, 0x8583a4, 0xb4b5cc}
	frost = ramp{0x4a5fe0, 0x4fb0f5, 0x9ff0ff, 0xffffff}
)

func beetle(c canvas, t, height float64) {
	for i := range 3 {
		x := float64(4*i - 5)
		c.stroke(x, -3, x+1.5*wave(t+float64(i)/2), -0.5, 0.6, 0.6, flat(iron[0]))
	}
	shell := ramp{0x1f4a6e, 0x22788c, 0x3db3a5, 0xa6f0c8}
	c.oval(-1, -3, 8, height, func(u, v float64) ink {
		switch {
		case v > 0:
			return 0
		case math.Abs(u+0.2-0.3*v*v) < 0.06:
			return shell[0]
		}
		return shell.ball(u, 2*v+1)
	})
	c.oval(7, -4.5, 3.5, 3, iron.ball)
	c.stroke(9, -6, 11.5, -2-height, 1.2, 0.6, flat(wax[1]))
	c.edge(outline)
	c.stamp(6, -6, "ww wk", map[rune]ink{'w': 0xffffff, 'k': outline})
}

var fur = ramp{0x4a2468, 0x7a3c94, 0xb066c0, 0xe0a0e0}

func bat(c canvas, t float64) {
	for _, side := range []float64{-1, 1} {
		tip := -9 + 7*wave(t)
		for rib := 0.0; rib <= 1; rib += 0.1 {
			c.stroke(2*side, -8+2*rib, side*(13-7*rib), tip*(1-rib)-4*rib+math.Abs(wave(rib))*-1.5, 0.7, 0.7, flat(fur[1]))
		}
		c.stroke(2*side, -9, side*13, tip, 0.7, 0.6, flat(fur[2]))
		c.stroke(2*side, -11, 3*side, -14, 1.2, 0.6, flat(fur[2]))
	}
	c.oval(0, -8, 4, 4.5, fur.ball)
	c.edge(outline)
	c.stamp(-3, -10, "yy..yy .y..y. ...... .w..w.", map[rune]ink{'y': 0xffe860, 'w': 0xffffff})
}

func sleepingBat(c canvas, t float64) {
	c.box(-2, -16, 1, 3, fur[0])
	c.box(1, -16, 1, 3, fur[0])
	c.oval(0, -9, 4.2+0.4*wave(t), 5.5, fur.ball)
	c.stroke(-2, -4, -3, -1.5, 1.2, 0.6, flat(fur[2]))
	c.stroke(2, -4, 3, -1.5, 1.2, 0.6, flat(fur[2]))
	c.stroke(-3, -12, 2, -8, 0.6, 0.6, flat(fur[0]))
	c.edge(outline)
	c.stamp(-3, -6, "yy..yy", map[rune]ink{'y': 0xffe860})
}

// frog is stretched by a leap, or flattened by one below zero.
func frog(c canvas, leap, puff float64) {
	skin := ramp{0x8a2a5a, 0xd0486a, 0xf5806e, 0xffc490}
	y := -5 - 3*leap
	c.stroke(-4, y+2, -6-3*max(leap, 0), -1, 2.4, 1, flat(skin[0]))
	c.oval(0, y, 7-leap, 5+leap, skin.ball)
	c.oval(4, y+2.5, 3+puff, 2+puff, flat(wax[2]))
	c.box(2, round(y)+4, 3, 1, skin[1])
	c.oval(0.5, y-5-leap, 2.5, 2.5, skin.ball)
	c.oval(5, y-4.5-leap, 2.2, 2.5, skin.ball)
	c.edge(outline)
	c.stamp(0, round(y-6-leap), "wk..wk wk..wk", map[rune]ink{'w': 0xffffff, 'k': outline})
	c.box(2, round(y)-1, 5, 1, skin[0])
}

func foes() sheet {
	return sheet{name: "foes", w: 32, h: 24, x: 16, y: 24, clips: []clip{
		{name: "beetle", frames: 4, millis: 110, paint: func(c canvas, i int, t float64) { beetle(c, t, 9-float64(i%2)*0.7) }},
		{name: "beetleFlat", frames: 1, millis: 100, paint: func(c canvas, _ int, _ float64) { beetle(c, 0, 3.5) }},
		{name: "bat", frames: 6, millis: 55, paint: func(c canvas, _ int, t float64) { bat(c, t) }},
		{name: "batAsleep", frames: 4, millis: 300, paint: func(c canvas, _ int, t float64) { sleepingBat(c, t) }},
		{name: "frog", frames: 4, millis: 150, paint: func(c canvas, _ int, t float64) { frog(c, 0, 0.6+0.6*wave(t)) }},
		{name: "frogLeap", frames: 1, millis: 100, paint: func(c canvas, _ int, _ float64) { frog(c, 1.3, 0) }},
		{name: "frogFlat", frames: 1, millis: 100, paint: func(c canvas, _ int, _ float64) { frog(c, -1.2, 0) }},
		{name: "wisp", frames: 6, millis: 80, paint: func(c canvas, _ int, t float64) {
			flame(c, 0, -1, 6.5, 20, 0, t, frost)
			c.stamp(-4, -9, "k......k kk....kk kk....kk ........ ...kk...", map[rune]ink{'k': 0x232a78})
		}},
	}}
}

func lamp(c canvas, lit bool, t float64) {
	c.box(-4, -3, 8, 3, iron[1])
	c.box(-2, -8, 4, 5, iron[1])
	c.box(-1, -28, 2, 22, iron[1])
	c.box(-3, -24, 6, 1, iron[2])
	inks := map[rune]ink{'i': iron[1], 'l': iron[2], 'g': 0x53608c}
	if lit {
		inks['g'] = 0xf09a40
	}
	c.stamp(-6, -44, `.....ll..... ....illl.... ..iiiillll.. iiiiiiilllll .iggggggggl. .iggggggggl. .iggggggggl. .iggggggggl.
		.iggggggggl. ..iggggggl.. ..iggggggl.. ..iggggggl.. ..iggggggl.. ..iiiillll.. ....iill.... ....iill....`, inks)
	c.rim(1, 0, iron[3], 0.5)
	c.edge(outline)
	if lit {
		flame(c, 0, -31, 3, 9, 0, t, fire[2:])
	} else {
		c.stroke(1, -38, -1, -35, 0.6, 0.6, flat(0x8c9cc4))
	}
}

func mushroom(c canvas, rise float64) {
	c.stroke(0, 0, 0, -7-rise, 4, 3, func(u, _ float64) ink { return wax.at(0.45 + 0.5*u) })
	y, wide := -7-rise, 13-rise/2
	c.oval(0, y, wide-1, 2, flat(wax[0]))
	c.oval(0, y, wide, 9+rise/3, func(u, v float64) ink {
		if v > 0 {
			return 0
		}
		return ramp{0x8c1f45, 0xd1344b, 0xf2625a, 0xff9a78}.ball(u, 2*v+1)
	})
	for _, spot := range [][3]float64{{-0.55, -3, 2}, {0, -6, 2.3}, {0.6, -3.5, 1.8}} {
		c.oval(spot[0]*wide, y+spot[1], spot[2], spot[2]*0.7, flat(wax[3]))
	}
	c.edge(outline)
}

func things() sheet {
	return sheet{name: "things", w: 32, h: 32, x: 16, y: 32, clips: []clip{
		{name: "ember", frames: 8, millis: 100, paint: func(c canvas, _ int, t float64) {
			y, wide := -8+math.Round(1.4*wave(t)), 2.6+2.4*math.Abs(wave(t/2+0.25))
			c.fill(func(px, py int) ink {
				u, v := (float64(px)+0.5)/wide, (float64(py)+0.5-y)/6
				if far := math.Abs(u) + math.Abs(v); far < 1 {
					return fire.at(1.05 - 0.8*far + 0.25*u - 0.3*v)
				}
				return 0
			})
			c.edge(0x7a2030)
		}},
		{name: "mushroom", frames: 6, millis: 55, once: true, paint: func(c canvas, i int, _ float64) {
			mushroom(c, []float64{-4, 5, 2, -2, 1, 0}[i])
		}},
		{name: "sign", frames: 1, millis: 100, paint: func(c canvas, _ int, _ float64) {
			c.box(-1, -20, 3, 20, wood[1])
			c.box(-8, -18, 17, 10, wood[2])
			c.box(-8, -18, 17, 1, wood[3])
			c.box(-8, -9, 17, 1, wood[1])
			c.stamp(-5, -15, "kkk.kk.kkkk ........... kk.kkkk.kk", map[rune]ink{'k': wood[0]})
			c.edge(outline)
		}},
	}}
}

func brazier(c canvas) {
	block := func(half, y, h int) {
		for x := -half; x < half; x++ {
			c.box(x, y, 1, h, stone.at(0.45+0.3*float64(x)/float64(half)))
		}
		c.box(-half, y, 2*half, 1, stone[3])
		c.box(-half, y+h-1, 2*half, 1, stone[0])
	}
	block(20, -5, 5)
	block(15, -10, 5)
	block(8, -19, 9)
	block(8, -28, 9)
	block(11, -31, 3)
	c.stamp(-2, -24, ".yy. y..y y..y .yy.", map[rune]ink{'y': fire[2]})
	c.stroke(-9, -41, 6, -45, 2, 2, wood.ball)
	c.stroke(9, -41, -5, -46, 2, 2, wood.ball)
	c.oval(0, -41, 17, 11, func(u, v float64) ink {
		if v < 0 {
			return 0
		}
		return ramp{0x6a3430, 0xa05c34, 0xd8983f, 0xffd878}.at(0.65 + 0.4*u - 0.5*v)
	})
	c.box(-18, -42, 36, 2, 0xe8b050)
	c.edge(outline)
}

func lamps() sheet {
	return sheet{name: "lamp", w: 16, h: 48, x: 8, y: 48, clips: []clip{
		{name: "dark", frames: 1, millis: 100, paint: func(c canvas, _ int, _ float64) { lamp(c, false, 0) }},
		{name: "lit", frames: 6, millis: 100, paint: func(c canvas, _ int, t float64) { lamp(c, true, t) }},
	}}
}

func beacon() sheet {
	return sheet{name: "beacon", w: 48, h: 96, x: 24, y: 96, clips: []clip{
		{name: "dark", frames: 1, millis: 100, paint: func(c canvas, _ int, _ float64) { brazier(c) }},
		{name: "lit", frames: 8, millis: 75, paint: func(c canvas, _ int, t float64) {
			brazier(c)
			flame(c, -8, -42, 6, 24, -4, t+0.3, fire)
			flame(c, 8, -42, 6, 27, 4, t+0.7, fire)
			flame(c, 0, -42, 11, 46, 0, t, fire)
		}},
	}}
}

// paintPieces writes the pictures that do not move.
func paintPieces() {
	ferry := blank(48, 14)
	for x := 1; x < 47; x++ {
		ferry.box(x, 1, 1, 6, wood[2-min(1, (x+7)%8/7)])
	}
	ferry.box(1, 1, 46, 1, wood[3])
	ferry.box(3, 7, 42, 2, wood[0])
	for _, x := range []int{5, 39} {
		ferry.box(x, 1, 4, 9, iron[2])
		ferry.box(x+1, 3, 2, 2, fire[2])
	}
	ferry.oval(24, 9, 4, 4, frost.ball)
	ferry.edge(outline)
	ferry.save("art/ferry.png")

	slab := blank(32, 16)
	slab.fill(func(x, y int) ink {
		crack := (x+round(1.5*wave(float64(y)/9)))%11 == 10
		switch deep := 7 + 7*noise(float64(x)/4, 0, 99, 3)*math.Sin(float64(x)/10); {
		case x == 0 || x == 31 || y == 0 || float64(y) > deep:
			return 0
		case crack:
			return wood[0]
		}
		return ramp{0x6a4a58, 0x9c7468, 0xc9a284, 0xf2dcb0}.at(1.05 - float64(y)/9 + 0.2*chance(x/2, y/2))
	})
	slab.edge(outline)
	slab.save("art/slab.png")

	leaf := blank(4, 3)
	leaf.stamp(0, 0, ".ww. wwww .ww.", map[rune]ink{'w': 0xffffff})
	leaf.save("art/leaf.png")
	puff := blank(8, 8)
	puff.oval(4, 4, 4, 4, flat(0xffffff))
	puff.save("art/puff.png")
	halo := blank(64, 64)
	halo.each(func(x, y int) {
		halo.veil(x, y, 0xffffff, math.Pow(clamp(1-math.Hypot(float64(x)-31.5, float64(y)-31.5)/32), 3))
	})
	halo.save("art/halo.png")
}
