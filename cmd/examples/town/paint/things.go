package main

import "math"

// The first tile of each kind of thing. The animated ones have a tile for each frame.
const (
	houses, trees, pines, stalls, tower, lamp, boat, fountain, mill, thingCount = 0, 8, 12, 14, 17, 18, 19, 20, 24, 30
)

func paintThing(c canvas, id int) {
	switch {
	case id < trees:
		paintHouse(c, id)
	case id < pines:
		c.shade(9)
		c.box(-1.5, -1.5, 0, 3, 3, 14, timber)
		leaves := []ink{0x4f9e4a, 0x6fae44, 0xf5a9c0, 0xeda03f}[id-trees]
		for i := range 14 {
			sin, cos := math.Sincos(float64(i) * 2.4)
			reach := 7.5 - float64(i*i)/28
			c.ball(reach*cos, reach*sin, 17+float64(i), 5.5+2*chance(id, i), leaves)
		}
	case id < stalls:
		c.shade(8)
		c.box(-1, -1, 0, 2, 2, 8, timber)
		top := 38 + 9*float64(id-pines)
		c.lathe(6, top, func(z float64) float64 { return (top - z) / top * (11 - math.Mod(z-6, 8)*0.5) },
			func(_, z float64) ink { return ink(0x35805a).lit(1.1 - math.Floor(math.Mod(z-6, 8)/3)*0.1) })
	case id < tower:
		paintStall(c, []ink{0xe0524a, 0x3f8fd0, 0xf0b030}[id-stalls])
	case id == tower:
		paintTower(c)
	case id == lamp:
		c.box(-0.5, -0.5, 0, 1, 1, 17, 0x3c4058)
		c.box(-1.2, -1.2, 17, 2.4, 2.4, 4, 0xffe28a)
		c.box(-1.5, -1.5, 21, 3, 3, 1, 0x3c4058)
	case id == boat:
		span(-11, 11, func(v float64) {
			beam := 4.5 * (1 - v*v/125)
			c.box(-beam, v, 0, 2*beam, 0.25, 3, timber.lit(1.15))
		})
		c.box(-0.5, -3, 3, 1, 1, 25, timber)
		span(7, 27, func(z float64) {
			span(-2, (27-z)*0.7-2, func(v float64) { c.dot(0.5, v, z, []ink{0xfffaf0, 0xe0524a}[floor(z/4)%2]) })
		})
	case id < mill:
		paintFountain(c, float64(id-fountain)/(mill-fountain))
	default:
		paintMill(c, float64(id-mill)/(thingCount-mill))
	}
}

func paintHouse(c canvas, id int) {
	const wall, eave = 9.5, 11.5
	roof := []ink{0xd9603f, 0x527db5, 0xc74a48, 0xdcae55, 0xe07f48, 0x47968f, 0xd9603f, 0x8a62a0}[id]
	plaster := []ink{cream, cream, 0xffe0b8, 0xfff6e6, 0xf8d8cc}[id%5]
	height := []float64{15, 25, 25, 14, 15, 25, 26, 15}[id]
	// Every other house has its ridge along the other axis.
	turn := func(a, b float64) (u, v float64) {
		if id%2 == 1 {
			return b, a
		}
		return a, b
	}
	face := func(t, z float64, door bool) ink {
		across, storey := math.Abs(t), math.Mod(z-2, 11.5)
		switch {
		case door && across < 2.5 && z < 10-across*across/4:
			return roof.lit(0.6)
		case z < 2:
			return stone
		case across > wall-1 || storey > 10.4:
			return timber
		case z > height:
			if math.Hypot(t, z-height-4) < 1.8 {
				return 0x4a5f88
			}
		case across > 3.5 && across < 7 && storey > 3.5 && storey < 8.5:
			return []ink{0x4a5f88, 0xffd978}[floor(chance(id, floor(t/20), floor(z/13))*1.7)]
		case across > 3 && across < 7.5 && storey > 2.2 && storey <= 3.5:
			return []ink{0x4f9e4a, 0xf0607a}[floor(across)%2]
		}
		return plaster
	}
	c.shade(12)
	span(-wall, wall, func(t float64) {
		span(0, height+wall-math.Abs(t), func(z float64) {
			if id%2 == 1 || z < height {
				c.dot(t, wall, z, face(t, z, true))
			}
			if id%2 == 0 || z < height {
				c.dot(wall, t, z, face(t, z, id%2 == 0).lit(0.74))
			}
		})
	})
	span(-eave, eave, func(a float64) {
		span(-eave, eave, func(b float64) {
			row := floor(math.Abs(b) / 2.3)
			k := 1 - float64(row%2)*0.08 + 0.06*math.Round(chance(row, floor(a/3+float64(row)/2)))
			if id%2 == 1 || b < 0 {
				k *= 0.86
			}
			if a > eave-1 || math.Abs(b) > eave-0.6 {
				k = 0.66
			} else if math.Abs(b) < 0.6 {
				k = 1.2
			}
			u, v := turn(a, b)
			c.dot(u, v, height+wall+1-math.Abs(b), roof.lit(k))
		})
	})
	u, v := turn(-6, 2)
	c.box(u, v, height+5, 3, 3, 9, 0xc9a08a)
	c.box(u+0.7, v+0.7, height+14, 1.6, 1.6, 0.3, 0x40303a)
}

func paintStall(c canvas, stripe ink) {
	c.shade(10)
	c.box(-8, -5, 0, 16, 12, 5, 0xb8824e)
	for i := range 12 {
		c.ball(float64(i%6)*2.6-6.5, float64(i/6)*3+2.5, 6, 1.9, []ink{0xe8483c, 0xffc040, 0x7cc050}[i%6/2])
	}
	for _, u := range []float64{-8, 7} {
		c.box(u, 5, 0, 1, 1, 17, timber)
		c.box(u, -6, 0, 1, 1, 20, timber)
	}
	span(-10, 10, func(u float64) {
		cloth := []ink{stripe, 0xfffaf0}[floor((u+10)/2.86)%2]
		span(-8, 7, func(v float64) { c.dot(u, v, 19-v/4, cloth) })
		span(15, 17.3, func(z float64) { c.dot(u, 7, z, cloth.lit(0.85)) })
	})
}

func paintTower(c canvas) {
	c.shade(12)
	c.box(-10, -10, 0, 20, 20, 5, stone)
	c.box(-8, -8, 5, 16, 16, 46, 0xeadcc0)
	for _, z := range []float64{22, 50} {
		c.box(-9, -9, z, 18, 18, 2, stone)
	}
	span(-6, 6, func(t float64) {
		span(5, 46, func(z float64) {
			var paint ink
			switch r := math.Hypot(t, z-38); {
			case math.Abs(t) < 3 && z < 18-t*t/3, r < 4 && (math.Abs(t) < 0.6 && z > 38 || math.Abs(z-38) < 0.6 && t > 0):
				paint = 0x5a3a34
			case r < 4.7:
				paint = 0xffffff
			case r < 5.9:
				paint = 0xd9a030
			}
			c.dot(t, 8.4, z, paint)
			c.dot(8.4, -t, z, paint.lit(0.78))
		})
	})
	span(52, 76, func(z float64) {
		r := (76 - z) * (76 - z) / 58
		c.box(-r, -r, z, 2*r, 2*r, 0.25, ink(0x47968f).lit(0.95+float64(floor(z/3)%2)*0.08))
	})
	c.ball(0, 0, 76, 2, 0xffd04a)
}

func paintFountain(c canvas, phase float64) {
	c.shade(10)
	for r := 9.5; r < 11.5; r += 0.4 {
		c.lathe(0, 4, func(float64) float64 { return r }, func(_, z float64) ink { return stone.lit(1 + math.Floor(z/3.5)*0.25) })
	}
	span(-9.5, 9.5, func(u float64) {
		span(-9.5, 9.5, func(v float64) {
			if r := math.Hypot(u, v); r < 9.5 {
				c.dot(u, v, 3, []ink{0x5cbcdc, 0x5cbcdc, 0xa0e0f0}[floor(r-3*phase+3)%3])
			}
		})
	})
	c.lathe(3, 14, func(z float64) float64 { return max(1.3, z-10) }, func(_, _ float64) ink { return stone.lit(1.2) })
	for i := range 240 {
		sin, cos := math.Sincos(float64(i%10) * math.Pi / 5)
		if t := float64(i/10) / 24; math.Mod(t*3-phase+1, 1) < 0.7 {
			c.dot(7.5*t*cos, 7.5*t*sin, 14+t*(38-49*t), 0xd8f6ff)
		}
	}
}

func paintMill(c canvas, phase float64) {
	c.shade(11)
	c.lathe(0, 36, func(z float64) float64 { return 10 - z/10 }, func(angle, z float64) ink {
		if math.Abs(angle-1.3) < 0.28 && (z < 10 || z > 18 && z < 22) {
			return timber
		}
		return cream
	})
	c.lathe(35, 49, func(z float64) float64 { return (49 - z) * 0.6 }, func(_, _ float64) ink { return 0xc74a48 })
	for sail := range 4 {
		sin, cos := math.Sincos((float64(sail) + phase) * math.Pi / 2)
		span(0, 21, func(r float64) {
			span(-0.6, 5.5, func(w float64) {
				paint := ink(0xfffaf0)
				if w < 0.6 || floor(r)%4 == 0 {
					paint = timber.lit(1.2)
				}
				if w < 0.6 || r > 5 {
					c.dot(r*cos-w*sin+3, 11, 39+r*sin+w*cos, paint)
				}
			})
		})
	}
}
