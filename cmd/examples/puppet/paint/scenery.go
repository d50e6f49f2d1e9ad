package main

import (
	"math"
	"math/rand/v2"
)

func sky() canvas {
	c, random := newCanvas(1024, 512, 1), rand.New(rand.NewPCG(1, 1))
	c.fill(level(999), 0xffd59a)
	c.wash(0xee8f94, func(_, y float64) float64 { return (y + 70) / 120 })
	c.wash(0x7462aa, func(_, y float64) float64 { return (y - 10) / 170 })
	c.wash(0x34357c, func(_, y float64) float64 { return (y - 110) / 170 })
	for range 90 {
		y := random.IntN(170) + 4
		c.part(random.IntN(1018), y, 6, 6).glaze(disc(0, 0, 0.5+random.Float64()*0.8), cream, 1-float64(y)/190)
	}
	moon := c.part(700, 30, 160, 160)
	moon.wash(cream, func(x, y float64) float64 { return 0.3 * math.Pow(clamp(1-math.Hypot(x, y)/80), 2) })
	moon.fill(disc(0, 0, 26).less(disc(-12, 7, 23)), cream)
	return c
}

func clouds() canvas {
	c := newCanvas(1024, 128, 1)
	for _, at := range [][3]float64{{-380, 10, 1}, {-90, -35, 0.7}, {150, 25, 0.6}, {370, -25, 1.1}} {
		x, y, k := at[0], at[1], at[2]
		s := oval(x, y, 105*k, 13*k).melt(disc(x-22*k, y+12*k, 23*k), 8).melt(disc(x+20*k, y+7*k, 17*k), 8).less(level(y - 5*k))
		c.glaze(s, 0xffd9c8, 0.4)
	}
	return c
}

// ridge paints hills that repeat, with firs on them and mist at their feet.
func ridge(seed uint64, height float64, firs int, rgb, mist uint32) canvas {
	const width, tall = 1024, 256
	c, random := newCanvas(width, tall, 1), rand.New(rand.NewPCG(seed, 2))
	a, b := random.Float64()*6, random.Float64()*6
	top := func(x float64) float64 {
		t := x / width * 2 * math.Pi
		return height * (0.6*math.Sin(2*t+a) + 0.35*math.Sin(5*t+b) + 0.08*math.Sin(11*t))
	}
	c.fill(below(top), rgb)
	for range firs {
		left, size := random.IntN(width-64), height*(0.9+random.Float64())
		foot := top(float64(left+32-width/2)) - 4
		for tier := range 4 {
			base := foot + size*float64(tier)*0.22
			c.part(left, 0, 64, tall).fill(func(x, y float64) float64 {
				return max(base-y, math.Abs(x)+(y-base)*0.62-size*(0.34-0.05*float64(tier)))
			}, rgb)
		}
	}
	c.wash(mist, func(_, y float64) float64 { return (-height - y) / (tall/2 - height) })
	return c
}

// tree stands at the bottom of its picture, and has a bough to the right.
func tree() canvas {
	c, random := newCanvas(440, 400, 2), rand.New(rand.NewPCG(5, 3))
	wood := limb(-70, -200, 30, -64, -160, 18, -72, -70, 15, -56, 10, 13, -70, 110, 7).
		melt(limb(-60, -5, 9, 0, 42, 8, 80, 50, 6, 160, 72, 2), 12).melt(limb(-68, -20, 8, -125, 50, 6, -140, 100, 3), 10)
	c.fill(wood, 0x4a2f4e)
	c.fill(wood.less(wood.moved(-4, -2)), 0x85506a)
	c.fill(oval(-70, -85, 6, 10), ink)
	for layer, rgb := range []uint32{0x8a4680, 0xc4608c, 0xf08fa0, 0xffc4bc} {
		for range 60 - 8*layer {
			turn, far := random.Float64()*2*math.Pi, math.Sqrt(random.Float64())
			x, y := 205+165*far*math.Cos(turn)+4*float64(layer), 92-6*float64(layer)+42*far*math.Sin(turn)
			radius := (24 - 5.5*float64(layer)) * (0.7 + 0.4*random.Float64())
			c.part(int(x)-30, int(y)-30, 60, 60).fill(func(x, y float64) float64 {
				return math.Hypot(x, y) - radius*(0.9+0.14*math.Abs(math.Sin(2.5*math.Atan2(y, x)+turn)))
			}, rgb)
		}
	}
	return c
}

// props paints a row of squares: grass, a daisy, bluebells, toadstools, a lantern, a moth and a glow.
func props() canvas {
	sheet := newCanvas(7*48, 48, 3)
	cell := func(i int) canvas { return sheet.part(48*i, 0, 48, 48) }
	const leaf = 0x5fae84
	for i := range 5 {
		x := float64(i-2) * 2.5
		cell(0).fill(limb(x, -23, 1.6, x*1.7, -12, 1.3, x*3.4, 2-math.Abs(x)*1.6, 0.1), leaf)
	}
	for i := 1; i <= 2; i++ {
		cell(i).fill(limb(0, -23, 1, -1.5, -6, 0.9, 1, 11, 0.7).melt(limb(0, -20, 0.5, 5, -13, 2, 9, -10, 0.2), 1), leaf)
	}
	for i := range 7 {
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / 7)
		cell(1).fill(limb(1, 11, 0.5, 1+5.5*cos, 11+5.5*sin, 2.2), cream)
		cell(2).fill(disc(float64(i%2)*5-2.2, float64(i)*2.8-2, 3.2-float64(i)*0.22), 0xa9a4ff+uint32(i)*0x060600)
	}
	cell(1).fill(disc(1, 11, 2.7), gold)
	for _, at := range [][2]float64{{-5, 1}, {11, 0.6}} {
		x, k := at[0], at[1]
		cell(3).fill(limb(x, -21, 3.5*k, x, -22+14*k, 2.5*k), cream)
		cell(3).fill(oval(x, -22+13*k, 11*k, 10*k).less(level(-22+12*k)), red)
		cell(3).fill(disc(x-4*k, -22+16*k, 2*k).melt(disc(x+3*k, -22+19*k, 1.6*k), 0.1), cream)
	}
	c, paper := cell(4), oval(0, 3, 16, 15)
	c.fill(limb(0, -12, 0.6, 0, -21, 1.8), red)
	c.cutOut(paper, 0xffb454)
	c.fill(oval(0, 3, 11.5, 14.6), 0xffd878)
	c.fill(oval(0, 3, 5.5, 14.2), 0xfff6c8)
	c.cutOut(limb(-5, 19, 2, 5, 19, 2), red)
	c.cutOut(limb(-5, -12, 1.6, 5, -12, 1.6), red)
	wings := limb(1, 0, 1, 7, 13, 7).melt(limb(-1, 0, 1, -8, 8, 5), 1)
	cell(5).fill(wings, 0xd8fbff)
	cell(5).fill(disc(7, 13, 3).melt(disc(-8, 8, 2), 0.1), 0x7cc8f0)
	cell(5).fill(limb(-8, -1, 1, 7, 0, 2.2), ink)
	cell(6).wash(0xffffff, func(x, y float64) float64 { return math.Pow(clamp(1-math.Hypot(x, y)/23), 3) })
	return sheet
}
