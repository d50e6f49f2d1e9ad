package fmath

import "math"

// Noise2 returns smooth gradient noise in [-1, 1], with features about one
// unit across. It is zero where both coordinates are whole numbers, and where
// either is not finite. Different seeds give unrelated fields.
func Noise2(seed uint64, x, y float32) float32 {
	if !Finite(x) || !Finite(y) {
		return 0
	}
	seed = scramble(seed)
	u, v := locate(x, xStride), locate(y, yStride)
	var rows [2]float32
	for j := range rows {
		row, dy := seed+v.key[j], v.offset[j]
		rows[j] = Lerp(slope2(row+u.key[0], u.offset[0], dy), slope2(row+u.key[1], u.offset[1], dy), u.weight)
	}
	// Unit gradients reach half the cell's diagonal at most.
	return Clamp(float32(Lerp(rows[0], rows[1], v.weight)*math.Sqrt2), -1, 1)
}

// Noise3 is [Noise2] in three dimensions.
func Noise3(seed uint64, x, y, z float32) float32 {
	if !Finite(x) || !Finite(y) || !Finite(z) {
		return 0
	}
	seed = scramble(seed)
	u, v, w := locate(x, xStride), locate(y, yStride), locate(z, zStride)
	var layers [2]float32
	for k := range layers {
		var rows [2]float32
		for j := range rows {
			row, dy, dz := seed+v.key[j]+w.key[k], v.offset[j], w.offset[k]
			rows[j] = Lerp(slope3(row+u.key[0], u.offset[0], dy, dz), slope3(row+u.key[1], u.offset[1], dy, dz), u.weight)
		}
		layers[k] = Lerp(rows[0], rows[1], v.weight)
	}
	// The twelve edge gradients reach a little under 1.04.
	return Clamp(float32(Lerp(layers[0], layers[1], w.weight)*(1/1.04)), -1, 1)
}

// Fractal2 sums octaves of [Noise2], each twice as fine and half as strong as
// the last, scaled to stay in [-1, 1]. One octave is Noise2 itself, and fewer
// give 0. Octaves after the 24th are too faint for a float32 and are skipped.
func Fractal2(seed uint64, x, y float32, octaves int) float32 {
	if octaves < 1 {
		return 0
	}
	var sum, total float32
	strength := float32(1)
	for range min(octaves, 24) {
		sum += float32(strength * Noise2(seed, x, y))
		total += strength
		strength = float32(strength * 0.5)
		// The shift keeps the octaves from all being zero on one lattice.
		x, y = float32(x*2)+0.37, float32(y*2)+0.61
		seed += zStride
	}
	return sum / total
}

// Arbitrary odd numbers that keep the axes apart in a corner's key.
const (
	xStride = 0x9e3779b97f4a7c15
	yStride = 0xc2b2ae3d27d4eb4f
	zStride = 0xd1b54a32d192ed03
)

// span places a coordinate between two lattice lines.
type span struct {
	key    [2]uint64
	offset [2]float32 // from each line
	weight float32    // of the upper line
}

// locate keys a line by its float bits, which unlike a conversion to an
// integer is defined for every coordinate.
func locate(x float32, stride uint64) span {
	lower := Floor(x)
	if lower == 0 {
		lower = 0 // -0 names the same line
	}
	t := x - lower
	ease := float32(t*(float32(t*6)-15)) + 10
	return span{
		key:    [2]uint64{uint64(math.Float32bits(lower)) * stride, uint64(math.Float32bits(lower+1)) * stride},
		offset: [2]float32{t, t - 1},
		weight: float32(t * t * t * ease),
	}
}

// scramble is the SplitMix64 finaliser.
func scramble(h uint64) uint64 {
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

// Cosines of 1, 3, 5 and 7 sixteenths of Pi. No gradient lies along an axis,
// where it would show the lattice.
const cos1, cos3, cos5, cos7 = 0.98078528, 0.83146961, 0.55557023, 0.19509032

var gradients2 = [16][2]float32{
	{cos1, cos7}, {cos3, cos5}, {cos5, cos3}, {cos7, cos1},
	{-cos1, cos7}, {-cos3, cos5}, {-cos5, cos3}, {-cos7, cos1},
	{cos1, -cos7}, {cos3, -cos5}, {cos5, -cos3}, {cos7, -cos1},
	{-cos1, -cos7}, {-cos3, -cos5}, {-cos5, -cos3}, {-cos7, -cos1},
}

var gradients3 = [12][3]float32{
	{0, 1, 1}, {0, 1, -1}, {0, -1, 1}, {0, -1, -1},
	{1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1},
	{1, 1, 0}, {1, -1, 0}, {-1, 1, 0}, {-1, -1, 0},
}

func slope2(corner uint64, dx, dy float32) float32 {
	g := &gradients2[scramble(corner)>>60]
	return float32(g[0]*dx) + float32(g[1]*dy)
}

func slope3(corner uint64, dx, dy, dz float32) float32 {
	g := &gradients3[scramble(corner)>>32*12>>32]
	return float32(g[0]*dx) + float32(g[1]*dy) + float32(g[2]*dz)
}
