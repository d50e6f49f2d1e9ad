package main

import "math"

const (
	ink   = 0x38203a
	fur   = 0xf58a3c
	cream = 0xfff1d6
	sock  = 0x5c3446
	coat  = 0x2f9c96
	gold  = 0xffcf5c
	red   = 0xcf3550
)

// fox paints the sheet whose regions fox.skeleton.json names. Limbs lie along X, as their bones do.
func fox() canvas {
	sheet := newCanvas(208, 152, 3)
	head(sheet.part(0, 0, 96, 72))
	ear(sheet.part(96, 0, 32, 48))
	body(sheet.part(128, 0, 48, 72))
	eye(sheet.part(176, 0, 16, 16))
	boot(sheet.part(176, 16, 32, 24))
	leg(sheet.part(0, 72, 80, 24))
	arm(sheet.part(80, 72, 72, 24))
	tail(sheet.part(0, 96, 104, 56))
	collar(sheet.part(104, 96, 48, 32))
	return sheet
}

func head(c canvas) {
	s := oval(-6, 2, 29, 25).melt(limb(8, -8, 13, 37, -5, 4), 9).
		melt(limb(-20, -8, 10, -42, -9, 0.5), 3).melt(limb(-18, -13, 8, -36, -20, 0.5), 2).
		melt(limb(-4, 23, 4, 3, 32, 0.5), 3)
	c.cutOut(s, fur)
	c.fill(s.within(below(func(x float64) float64 { return -6 + 3.5*math.Cos((x+12)/9) }).grown(0.5)), cream)
	c.shade(s, 2, 4)
	c.glaze(oval(-7, -7, 6.5, 4), 0xff6a70, 0.6)
	c.fill(oval(40, -3, 4.6, 3.8), ink)
	c.fill(oval(40.5, -1.6, 1.6, 0.9), cream)
	c.fill(limb(26, -12.6, 0.5, 20, -13.6, 0.8, 14, -13, 0.8, 10, -10.5, 0.7), ink)
	c.fill(oval(5, 17.5, 3.6, 1.9), cream)
}

func ear(c canvas) {
	s := limb(0, -11, 11, 0.5, 3, 8, -1, 20, 1)
	c.cutOut(s, fur)
	c.fill(s.less(below(func(x float64) float64 { return 8 + 1.5*math.Sin(x*1.3) })), sock)
	c.fill(limb(2, -10, 5.5, 1.5, 5, 1), 0xffd2b8)
}

func eye(c canvas) {
	c.fill(oval(0, 0, 4, 5.6), ink)
	c.fill(disc(1.3, 2.2, 1.6), 0xffffff)
	c.fill(disc(-1.2, -2.4, 0.7), 0xffffff)
}

func body(c canvas) {
	s := limb(0, 16, 11, 1, -6, 16, 0, -22, 20).less(below(func(x float64) float64 { return -27 + x*x/130 }))
	c.cutOut(s, coat)
	c.fill(s.less(s.moved(0, 3.5)).within(level(-18)), gold)
	c.fill(s.within(limb(-20, -9, 3, 20, -9, 3)), sock)
	c.cutOut(disc(11, -9, 3), gold)
	c.fill(disc(10, 2, 1.6), gold)
	c.fill(disc(8.5, 9, 1.6), gold)
	c.shade(s, 6, 0)
}

func boot(c canvas) {
	s := limb(-5, 6, 5, -5, -3, 5.5).melt(oval(5, -3, 9, 5.5), 3).less(level(-7))
	c.cutOut(s, 0xa8583c)
	c.fill(s.within(level(-5)), sock)
	c.cutOut(limb(-9.5, 7.5, 2.4, -0.5, 7.5, 2.4), cream)
}

func leg(c canvas) {
	s := limb(-30, 0, 8, 0, 0, 5.5, 29, 0, 4)
	c.cutOut(s, fur)
	c.fill(s.within(disc(32, 0, 24)), sock)
	c.shade(s, 0, 3)
}

func arm(c canvas) {
	paw := limb(10, 0, 4, 23, 0, 4).melt(disc(25, 0, 5.8), 2).melt(disc(23, 5, 2.4), 1)
	c.cutOut(paw, sock)
	sleeve := limb(-25, 0, 6.5, 0, 0, 5.2, 11, 0, 5.8)
	c.cutOut(sleeve, 0x3db3a6)
	c.shade(sleeve, 0, 3)
	c.cutOut(limb(15, -4.5, 2.2, 15, 4.5, 2.2), gold)
}

func tail(c canvas) {
	s := limb(-44, 0, 4, -15, 0, 11).melt(oval(6, 0, 30, 17), 8).melt(limb(22, 0, 10, 47, -4, 0.5), 6)
	c.cutOut(s, fur)
	c.fill(s.within(func(x, y float64) float64 { return 0.6 * (13 + 7*math.Abs(math.Mod(y+45, 9)/4.5-1) - x) }), cream)
	c.shade(s, 0, -5)
}

func collar(c canvas) {
	s := limb(-12, 3, 5.5, 0, 0, 6, 11, 1, 4.5)
	c.cutOut(s, red)
	c.shade(s, 0, 3)
	c.cutOut(disc(11, -2, 3.6), gold)
}

func cape() canvas {
	c := newCanvas(72, 88, 3)
	s := below(func(float64) float64 { return 99 }).less(below(func(x float64) float64 { return -37 - 5*math.Abs(math.Sin(x*math.Pi/12)) })).
		within(func(x, _ float64) float64 { return math.Abs(x) - 34 })
	c.cutOut(s, red)
	c.fill(s.less(s.moved(0, 5)), gold)
	for i := range 14 {
		x, y := float64(i%5)*14-28+float64(i/5%2)*7, float64(i/5)*20-21
		c.fill(oval(x, y, 0.9, 3.2).melt(oval(x, y, 3.2, 0.9), 1), gold)
	}
	return c
}
