package main

import "math"

var (
	fire  = ramp{0xe8482c, 0xff8a2e, 0xffc94a, 0xfff6c8}
	wax   = ramp{0xc99a94, 0xeccbb0, 0xfcecd0, 0xfffcf0}
	scarf = ramp{0x8c1f45, 0xd1344b, 0xf2625a}
)

// flame draws a tongue of fire that stands on a point and leans, t of the way through its flicker.
func flame(c canvas, x, y, radius, height, lean, t float64, inks ramp) {
	height *= 1 + 0.1*wave(2*t)
	for py := floor(y - height); py < round(y); py++ {
		up := clamp((y - float64(py) - 0.5) / height)
		half := radius * math.Pow(math.Sin(math.Pi*math.Pow(up, 0.6)), 0.9)
		middle := x + lean*up*up + 0.35*radius*up*wave(t-0.8*up)
		for px := floor(middle - half - 1); px <= floor(middle+half+1); px++ {
			if off := math.Abs(float64(px) + 0.5 - middle); off < half+0.15 {
				c.dot(px, py, inks.at(1.35-0.75*off/radius-1.05*up))
			}
		}
	}
}

// A pose is how Wick, the candle, stands. Wick faces right.
type pose struct {
	// bob raises the body, and melt shortens it.
	bob, melt, lean int
	// feet and hand are places: the far foot, the near one, and the near hand.
	feet [2][2]float64
	hand [2]float64
	// wind streams the scarf, and lift raises its end.
	wind, lift float64
	// blaze is the flame's height, and t goes round with its flicker.
	blaze, t float64
	eyes     string
}

const (
	eyesOpen  = "..k..k ..k..k ..k..k"
	eyesShut  = ". . .kk.kk"
	eyesHappy = ". .k...k k.k.k.k"
)

var standing = [2][2]float64{{2, 0}, {-3, 0}}

func (p pose) paint(c canvas) {
	hip := -3 - p.bob
	top := hip - 15 + p.melt
	for i := 9.0; i >= 0; i-- {
		x := -4 - i*(0.35+0.65*p.wind)
		y := float64(hip) - 4 + i*(0.45*(1-p.wind)-p.lift) + wave(p.t*2-i/9)*i*(0.04+0.12*p.wind)
		c.box(round(x), round(y), 2, 2, scarf[1-int(i)/3%2])
	}
	for i, foot := range p.feet {
		c.stroke(float64(2-4*i), float64(hip), foot[0]+0.5, foot[1]-2, 0.7, 0.7, flat(0x4a2c40))
		c.box(round(foot[0])-1, round(foot[1])-2, 4, 2, ramp{0x6b3a3a, 0x9c5a3c}[i])
	}
	for y := top; y < hip; y++ {
		shift := 0
		if y < hip-8 {
			shift = p.lean
		}
		for x := -5; x <= 5; x++ {
			if corner := (x == -5 || x == 5) && (y == top || y == hip-1); !corner {
				c.dot(x+shift, y, wax[[]int{0, 1, 1, 2, 2, 2, 2, 2, 2, 2, 1}[x+5]])
			}
		}
	}
	inks := map[rune]ink{'w': wax[3], 's': wax[1], 'k': outline, 'p': 0xf79c8c}
	c.stamp(p.lean-6, top, ".wwwwwwwwwww wwwwwswwwwws wwsws.sssws. ww.w.....s.. ww.s ws", inks)
	face := min(top+5, hip-8)
	c.stamp(p.lean-1, face, p.eyes, inks)
	c.stamp(p.lean-1, face+3, "pp....p", inks)
	c.box(-6, hip-5, 12, 1, scarf[2])
	c.box(-6, hip-4, 13, 1, scarf[1])
	c.box(-5, hip-3, 11, 1, scarf[0])
	c.oval(p.hand[0], float64(hip)+p.hand[1], 1.5, 1.5, wax.ball)
	c.edge(outline)
	c.box(p.lean, top-3, 1, 3, outline)
	if p.blaze > 0 {
		flame(c, float64(p.lean)+0.5, float64(top-2), 3*min(1, p.blaze/7), p.blaze, -4*p.wind, p.t, fire)
	}
}

func hero() sheet {
	return sheet{name: "hero", w: 32, h: 36, x: 16, y: 36, clips: []clip{
		{name: "idle", frames: 24, millis: 100, paint: func(c canvas, i int, t float64) {
			p := pose{melt: i / 6 % 2, feet: standing, hand: [2]float64{-2, -1}, wind: 0.25, blaze: 10, t: 3 * t, eyes: eyesOpen}
			if i == 20 {
				p.eyes = eyesShut
			}
			p.paint(c)
		}},
		{name: "run", frames: 8, millis: 55, cues: map[int]string{2: "step", 6: "step"}, paint: func(c canvas, i int, t float64) {
			foot := func(t float64) [2]float64 { return [2]float64{4.5*wave(t) - 0.5, -3 * max(0, wave(t+0.25))} }
			pose{
				bob: []int{1, 2, 1, 0}[i%4], lean: 1, feet: [2][2]float64{foot(t), foot(t + 0.5)}, hand: [2]float64{4 * wave(t), -1.5},
				wind: 1, blaze: 9, t: t, eyes: eyesOpen,
			}.paint(c)
		}},
		{name: "jump", frames: 4, millis: 70, paint: func(c canvas, _ int, t float64) {
			pose{bob: 1, feet: [2][2]float64{{4, -3}, {-4, 0}}, hand: [2]float64{-5, -1}, wind: 0.5, lift: -0.3, blaze: 7, t: t, eyes: eyesOpen}.paint(c)
		}},
		{name: "fall", frames: 4, millis: 70, paint: func(c canvas, _ int, t float64) {
			pose{bob: 1, feet: [2][2]float64{{3, 0}, {-5, -2}}, hand: [2]float64{-7, -7}, wind: 0.5, lift: 1, blaze: 13, t: t, eyes: eyesOpen}.paint(c)
		}},
		{name: "out", frames: 5, millis: 90, once: true, paint: func(c canvas, i int, _ float64) {
			pose{bob: -min(i, 2), melt: min(i, 3), feet: [2][2]float64{{6, 0}, {-7, 0}}, hand: [2]float64{-5, -1}, wind: 0.4, eyes: eyesShut}.paint(c)
		}},
		{name: "cheer", frames: 6, millis: 85, paint: func(c canvas, i int, t float64) {
			hop := []int{0, 2, 4, 4, 2, 0}[i]
			feet := [2][2]float64{{3, -float64(hop)}, {-4, -float64(hop)}}
			pose{bob: hop, feet: feet, hand: [2]float64{-7, -6 - float64(hop)}, wind: 0.6, blaze: 10, t: t, eyes: eyesHappy}.paint(c)
		}},
	}}
}
