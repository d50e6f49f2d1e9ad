package main

import (
	"image"
	"math"
)

const (
	meadow, timber, stone, cream ink = 0x86bd5a, 0x8a5a3c, 0xb9b4ac, 0xfbeed0
	// The ground's tiles are grass, then flowers, then wheat.
	firstFlowers, wheat = 4, 7
)

// blobs are the 47 masks of neighbours in which a corner counts only with both its sides, in rising order.
var blobs = func() (masks []int) {
	for mask := range 256 {
		if trimmed(mask) == mask {
			masks = append(masks, mask)
		}
	}
	return masks
}()

// around is the cell for each bit of a mask.
var around = [8]image.Point{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

func trimmed(mask int) int {
	for corner := 1; corner < 8; corner += 2 {
		if mask>>(corner-1)&1 == 0 || mask>>((corner+1)%8)&1 == 0 {
			mask &^= 1 << corner
		}
	}
	return mask
}

// inside returns how far a point is within a terrain with rounded corners.
func inside(mask int, u, v float64) float64 {
	const round = 10.0
	has := func(x, y float64) bool {
		for bit, p := range around {
			if float64(p.X) == x && float64(p.Y) == y {
				return mask>>bit&1 == 1
			}
		}
		return false
	}
	x, y := math.Copysign(1, u), math.Copysign(1, v)
	du, dv := half-math.Abs(u), half-math.Abs(v)
	switch {
	case has(x, y):
		return half
	case has(x, 0) && has(0, y):
		return math.Hypot(du, dv)
	case has(x, 0):
		return dv
	case has(0, y):
		return du
	}
	return round - math.Hypot(max(0, round-du), max(0, round-dv))
}

func paintGround(c canvas, id int) {
	span(-half, half, func(t float64) {
		span(-11, -0.6, func(z float64) {
			soil := timber.lit(1.1 + math.Round(z/4+chance(floor(t/3)))*0.1)
			if z > -3 {
				soil = meadow.lit(0.8)
			}
			for i, p := range []image.Point{{floor(t - half), floor((t+half)/2 - z)}, {floor(half - t), floor((t+half)/2 - z)}} {
				c.set(c.middle.Add(p), -100, soil.lit(1-0.25*float64(i)).opaque())
			}
		})
	})
	c.flat(func(u, v float64) ink {
		switch n := chance(id, floor(u-v)/2, floor((u+v)/2)); {
		case id == wheat:
			return ink(0xe6bf58).lit([]float64{0.8, 1, 1.08, 1}[floor((v+half)/1.5)%4] + math.Round(n)*0.04)
		case id >= firstFlowers && n > 0.965:
			return []ink{0xfff8e8, 0xffd75e, 0xf590a8}[id-firstFlowers]
		case n < 0.05:
			return meadow.lit(0.9)
		}
		return meadow.lit(1 + float64(id%2)*0.02)
	})
}

func paintWater(c canvas, id int) {
	mask, frame := blobs[id%len(blobs)], id/len(blobs)
	c.flat(func(u, v float64) ink {
		switch d := inside(mask, u, v) + 0.5*math.Sin((u+v)*math.Pi/6); {
		case d < 0.8:
			return 0
		case d < 3:
			return 0xe8d9a0
		case d < 4+0.5*float64(frame):
			return 0xdff6f0
		case d < 8:
			return 0x6cc6d8
		case chance(floor((u-v+float64(frame))/5), floor((u+v)/2), mask) < 0.03:
			return 0x9adcec
		}
		return 0x4fabd2
	})
}

func paintRoad(c canvas, id int) {
	c.flat(func(u, v float64) ink {
		row := floor((v + half) / 4)
		switch d := inside(blobs[id], u, v); {
		case d < 1:
			return 0
		case d < 2.5:
			return 0xb3a482
		}
		return ink(0xe0cfa8).lit(0.95 + 0.04*math.Round(2*chance(row, floor((u+half+float64(row%2*3))/6)%4)))
	})
}

// paintBridge paints a deck that runs along u, with a rail at each side where the mask has no more of it.
func paintBridge(c canvas, mask int) {
	c.flat(func(u, _ float64) ink { return ink(0xc8935c).lit([]float64{1, 1.07, 0.82}[floor((u+half)/4*3)%3]) })
	for bit, v := range map[int]float64{1: -half, 4: half - 1.5} {
		if mask&bit == 0 {
			c.box(-half, v, 4, side, 1.5, 1.5, 0xc8503e)
			c.box(-half, v, -2, side, 1.5, 2, timber)
			for _, u := range []float64{-9, -1, 7} {
				c.box(u, v, -5, 2, 1.5, 12, 0xb04436)
			}
		}
	}
}
