// Package kernel plans the blurs that post effects are made of.
package kernel

import "math"

// MaxLevels is the most times that a picture is halved.
const MaxLevels = 14

// Gaussian plans a blur of a standard deviation in pixels: halve the picture some times, blur that by rest of its own pixels,
// and stretch it back. The averaging and the stretching blur too, which rest allows for.
func Gaussian(deviation float32) (halvings int, rest float32) {
	// A blur of half this is still smooth enough for the stretching not to show.
	const widest = 8
	for rest = deviation; rest > widest && halvings < MaxLevels; rest /= 2 {
		halvings++
	}
	if halvings > 0 {
		const boxAndTent = 1.0/12 + 1.0/6
		rest = float32(math.Sqrt(float64(rest*rest - boxAndTent)))
	}
	return halvings, rest
}

// Bloom shares a glow among the levels of a chain whose first has half the picture's size. The shares add up to 1, and are
// spread evenly over the five octaves up to a standard deviation of radius pixels. So a picture of twice the size, with twice
// the radius, has the same shares one level further down.
func Bloom(radius float32) (shares [MaxLevels]float32, levels int) {
	const (
		octaves = 5
		// first is the deviation of the first level's glow: that of the filters down and up, in pixels.
		first = 2.4
	)
	top := float32(math.Log2(float64(max(radius, 1e-3)) / first))
	var given float32
	for given < 1 {
		upTo := min(max((float32(levels)+0.5-top)/octaves+1, 0), 1)
		if levels == MaxLevels-1 {
			upTo = 1
		}
		shares[levels], given = upTo-given, upTo
		levels++
	}
	return shares, levels
}
