package main

import "github.com/weft-engine/weft/core/fmath"

// A relief gives a surface's shade of grey and its height at a place. One makes both a picture and its normal map.
type relief func(u, v float32) (shade, height float32)

func (f relief) color(u, v float32) pixel {
	shade, _ := f(u, v)
	return pixel{shade, shade, shade, 1}
}

func (f relief) normal(u, v float32) pixel {
	const step = 1.0 / 256
	_, here := f(u, v)
	_, right := f(u+step, v)
	_, above := f(u, v-step)
	x, y := (here-right)/step, (here-above)/step
	length := 2 * fmath.Sqrt(x*x+y*y+1)
	return pixel{0.5 + x/length, 0.5 + y/length, 0.5 + 1/length, 1}
}

// lot is a number from 0 to 1 for a cell of a pattern that repeats.
func lot(column, row, period int, salt uint32) float32 {
	h := uint32((column+period)%period)*0x9e3779b1 ^ uint32((row+period)%period)*0x85ebca77 ^ salt*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	return float32((h^h>>13)&0xffff) / 0xffff
}

// cobbles gives each of some scattered points the ground that is nearest to it.
func cobbles(u, v float32) (shade, height float32) {
	const cells = 7
	x, y := u*cells, v*cells
	first, second, tone := float32(9), float32(9), float32(0)
	for row := int(y) - 1; row <= int(y)+1; row++ {
		for column := int(x) - 1; column <= int(x)+1; column++ {
			d := fmath.Hypot(float32(column)+0.15+0.7*lot(column, row, cells, 1)-x, float32(row)+0.2+0.6*lot(column, row, cells, 2)-y)
			if d < first {
				first, second, tone = d, first, lot(column, row, cells, 3)
			} else {
				second = min(second, d)
			}
		}
	}
	gap := second - first
	return (0.66 + 0.3*tone) * (0.4 + 0.6*ease(0.02, 0.16, gap)), 0.016*ease(0, 0.35, gap) - 0.025*first*first*ease(0, 0.2, gap)
}

func masonry(u, v float32) (shade, height float32) {
	const rows, columns = 8, 4
	row := fmath.Floor(v * rows)
	x := u*columns + lot(0, int(row), rows, 4)
	across, down := x-fmath.Floor(x), v*rows-row
	joint := min(2*across, 2-2*across, down, 1-down)
	tone, rough := lot(int(x)%columns, int(row), rows, 5), fmath.Fractal2(2, u*24, v*24, 2)
	return (0.68 + 0.26*tone + 0.06*rough) * (0.55 + 0.45*ease(0.02, 0.1, joint)), 0.014*ease(0, 0.2, joint) + 0.006*rough
}

func planks(u, v float32) (shade, height float32) {
	board := fmath.Floor(u * 4)
	joint := ease(0.5, 0.38, fmath.Abs(u*4-board-0.5))
	grain := fmath.Noise2(3, u*40, v*3)
	return (0.72 + 0.2*lot(int(board), 0, 4, 6) + 0.08*grain) * (0.5 + 0.5*joint), 0.02*joint + 0.003*grain
}

// crate is planks behind a frame and a brace.
func crate(u, v float32) (shade, height float32) {
	batten := min(inset(u, v)-0.13, fmath.Abs(u-v)-0.09)
	shade, height = planks(u, v)
	raised := ease(0.015, -0.015, batten)
	shade *= 0.45 + 0.4*ease(0, 0.08, batten)
	return fmath.Lerp(shade, 0.92+0.08*fmath.Noise2(4, u*14, v*14), raised), fmath.Lerp(height, 0.06, raised)
}

// plaster is a storey's wall, darker under the eaves.
func plaster(u, v float32) (shade, height float32) {
	rough := fmath.Fractal2(5, u*22, v*10, 2)
	return (0.92 + 0.05*rough) * (0.55 + 0.45*ease(0, 0.45, v)), 0.008 * rough
}
