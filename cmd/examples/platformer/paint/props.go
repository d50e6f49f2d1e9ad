package main

import "math"

// Props are large tiles that stand on the middle of their cell's bottom edge.
const propWidth, propHeight = 112, 128

func prop(paint func(c canvas)) canvas {
	c := around(propWidth, propHeight, propWidth/2, propHeight)
	paint(c)
	return c
}

// foliage is a clump of small leaves, lit from the top right.
func (c canvas) foliage(x, y, radius float64, inks ramp, seed int) {
	c.oval(x, y, radius, 0.72*radius, flat(inks[0]))
	for i := range int(radius * radius * 1.1) {
		far, turn := math.Sqrt(chance(i, seed, 1)), chance(i, seed, 2)
		u, v := far*wave(turn), far*wave(turn+0.25)
		c.oval(x+u*radius, y+0.72*v*radius, 2.3, 1.5, flat(inks.at(0.5+0.25*u-0.45*v+0.2*(chance(i, seed, 3)-0.5))))
	}
}

func tree(height float64, bark, leaves ramp, seed int) canvas {
	return prop(func(c canvas) {
		grain := func(u, _ float64) ink { return bark.at(0.35 + 0.55*u) }
		bend := func(t float64) float64 { return 5 * t * wave(0.7*t+chance(seed)) }
		type clump struct{ x, y, radius float64 }
		var clumps []clump
		for i := range 9 {
			turn := float64(i)/8*0.62 - 0.31
			clumps = append(clumps, clump{0.35 * height * wave(turn), -height*(0.64+0.24*wave(turn+0.25)) + 8*chance(i, seed), height * (0.12 + 0.05*chance(i, seed, 1))})
		}
		c.foliage(0, -0.68*height, 0.27*height, leaves[:2], seed)
		for t := 0.0; t < 0.7; t += 0.01 {
			r := height * (0.045 - 0.035*t + 0.05*math.Exp(-22*t))
			c.oval(bend(t), -t*height, r, 1.5, grain)
		}
		for i, k := range clumps {
			t := 0.3 + 0.25*chance(i, seed, 2)
			c.stroke(bend(t), -t*height, k.x, k.y, height/50, 0.7, grain)
		}
		clumps = append(clumps, clump{-0.1 * height, -0.72 * height, 0.15 * height}, clump{0.13 * height, -0.68 * height, 0.14 * height})
		for _, i := range []int{4, 3, 5, 2, 6, 1, 7, 9, 10, 0, 8} {
			c.foliage(clumps[i].x, clumps[i].y, clumps[i].radius, leaves, seed+i)
		}
	})
}

func bush(leaves ramp, seed int) canvas {
	return prop(func(c canvas) {
		c.foliage(0, -8, 12, leaves, seed)
		c.foliage(-11, -3, 8, leaves, seed+1)
		c.foliage(11, -3, 9, leaves, seed+2)
	})
}

func fence() canvas {
	return prop(func(c canvas) {
		c.stroke(-22, -11, 22, -10, 1, 1, flat(wood[1]))
		c.stroke(-22, -5, 22, -6, 1, 1, flat(wood[1]))
		for i := range 4 {
			c.box(12*i-20, -15+i%2, 3, 16, wood[1])
		}
		c.rim(1, -1, wood[3], 0.8)
	})
}

func crystals(inks ramp, seed int) canvas {
	return prop(func(c canvas) {
		for _, i := range []int{0, -1, 1, -2, 2} {
			slant, long := 0.3*float64(i)+0.2*(chance(i, seed)-0.5), (34-9*math.Abs(float64(i)))*(0.8+0.3*chance(i, seed, 1))
			sin, cos := math.Sincos(slant)
			c.fill(func(x, y int) ink {
				px, py := float64(x-3*i), float64(-y)
				across, up := px*cos-py*sin, px*sin+py*cos
				switch half := min(long/7+0.5, (long-up)*0.7); {
				case math.Abs(across) > half || up < -4:
					return 0
				case across < 1-half:
					return inks[0]
				case math.Abs(across-1) < 0.6:
					return inks[3]
				}
				return inks.at(0.2 + 0.45*up/long + math.Copysign(0.17, across-1))
			})
		}
	})
}

func toadstools(inks ramp, seed int) canvas {
	return prop(func(c canvas) {
		for i, m := range [][3]float64{{2, 62, 25}, {-17, 32, 14}, {17, 19, 10}} {
			x, height, wide := m[0], m[1]*(0.85+0.2*chance(i, seed)), m[2]
			for t := 0.0; t < 1; t += 0.01 {
				c.oval(x*(0.5+0.5*t)+3*wave(0.5*t), -t*height, wide*(0.2-0.08*t), 1, func(u, _ float64) ink { return stone.at(0.7 + 0.4*u) })
			}
			c.oval(x, -height, wide-1, wide/6, func(u, _ float64) ink { return inks[2+wrap(floor(u*wide/1.5), 2)] })
			c.oval(x, -height, wide, 0.6*wide, func(u, v float64) ink {
				switch {
				case v > -0.05:
					return 0
				case noise(5*u+9, 5*v+9, 99, seed+i) > 0.76:
					return inks[3]
				}
				return inks[:3].ball(u, 2*v+1)
			})
		}
	})
}

var snow = ramp{0x7c88c4, 0xb0c0ec, 0xe4ecff, 0xffffff}

func boulders(inks ramp, top ink) canvas {
	return prop(func(c canvas) {
		c.oval(-3, -3, 12, 12, inks.ball)
		c.oval(10, -1, 8, 7, inks.ball)
		c.rim(0, -3, top, 1)
	})
}

func fir(height float64) canvas {
	return prop(func(c canvas) {
		c.pine(0, 0, height, func(across, tier float64) ink {
			if tier+0.25*wave(across*1.7) > 0.3 && tier+0.2*wave(across*2.3) < 0.85 && across > -0.75 {
				return snow[:3].at(0.55 + 0.7*across)
			}
			return ramp{0x182c4c, 0x224a60, 0x306c74}.at(0.4 + 0.6*across)
		})
	})
}

// ruin is an arch, which is broken off to the right of a place.
func ruin(broken int) canvas {
	return prop(func(c canvas) {
		c.fill(func(x, y int) ink {
			far := math.Hypot(float64(x)+0.5, min(0, float64(y+44)))
			if far < 19 || far > 30 || x > broken && float64(y) < -22-12*noise(float64(x)/3, 0, 99, 2) {
				return 0
			}
			joint := wrap(y, 9) == 0
			if y < -44 {
				joint = math.Mod(math.Atan2(float64(-y-44), float64(x))*24, 9.4) < 1
			}
			if joint {
				return stone[0]
			}
			return stone[:3].at(0.55 + math.Copysign(0.45, float64(x))*(far-24.5)/5.5)
		})
		c.rim(0, -2, snow[2], 1)
	})
}
