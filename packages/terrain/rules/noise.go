package rules

import "math"

// Every product here and in landscape.go that feeds a sum is rounded, so that no processor can fuse the two.

// A sloped is the value of a field, and how it changes along X and Z.
type sloped struct{ v, dx, dz float64 }

// plus returns s + k×o.
func (s sloped) plus(k float64, o sloped) sloped {
	return sloped{s.v + float64(k*o.v), s.dx + float64(k*o.dx), s.dz + float64(k*o.dz)}
}

func (s sloped) times(o sloped) sloped {
	return sloped{float64(s.v * o.v), float64(s.dx*o.v) + float64(s.v*o.dx), float64(s.dz*o.v) + float64(s.v*o.dz)}
}

// step rises smoothly from 0 to 1 as s goes from lo to hi.
func (s sloped) step(lo, hi float64) sloped {
	per := 1 / (hi - lo)
	t := clamped(float64((s.v - lo) * per))
	rate := float64(6 * t * (1 - t) * per)
	return sloped{hermite(t), float64(rate * s.dx), float64(rate * s.dz)}
}

// crest is 1 - |s|, rounded off at the top.
func (s sloped) crest() sloped {
	length := math.Sqrt(float64(s.v*s.v) + 0.002)
	rate := -s.v / length
	return sloped{1 - length, float64(rate * s.dx), float64(rate * s.dz)}
}

func hermite(t float64) float64 { return float64(t * t * (3 - float64(2*t))) }

// clamped is quicker than min and max, which look out for NaN.
func clamped(x float64) float64 {
	if x < 0 {
		return 0
	}
	if x > 1 {
		return 1
	}
	return x
}

func between(a, b, t float64) float64 { return a + float64((b-a)*t) }

// Arbitrary odd numbers that keep the axes and the fields apart in a corner's key.
const (
	strideX     = 0x9e3779b97f4a7c15
	strideZ     = 0xc2b2ae3d27d4eb4f
	strideField = 0xd1b54a32d192ed03
)

// stir mixes a key into its upper half.
func stir(h uint64) uint64 { return (h ^ h>>32) * 0xd6e8feb86659fd93 }

// draws returns two numbers from -1 to 1 for a corner of the lattice.
func draws(key uint64) (a, b float64) {
	h := stir(stir(key))
	return float64(float64(int16(h>>48)) * (1.0 / 32768)), float64(float64(int16(h>>32)) * (1.0 / 32768))
}

// lattice returns the key of the corner at or before a place, and how far the place is from it. Each field has a lattice
// of its own, with cells of 1/frequency.
func lattice(seed, field uint64, x, z, frequency float64) (key uint64, u, v float64) {
	seed += field * strideField
	shiftX, shiftZ := float64(float64(uint8(seed>>56))*(1.0/256)), float64(float64(uint8(seed>>48))*(1.0/256))
	x, z = float64(x*frequency)+shiftX, float64(z*frequency)+shiftZ
	i, j := math.Floor(x), math.Floor(z)
	return seed + uint64(int64(i))*strideX + uint64(int64(j))*strideZ, x - i, z - j
}

// noise is gradient noise of about -1 to 1, with a standard deviation of 0.35.
func noise(seed, field uint64, x, z, frequency float64) sloped {
	key, u, v := lattice(seed, field, x, z, frequency)
	ax, az := draws(key)
	bx, bz := draws(key + strideX)
	cx, cz := draws(key + strideZ)
	dx, dz := draws(key + strideX + strideZ)
	a, b := float64(ax*u)+float64(az*v), float64(bx*(u-1))+float64(bz*v)
	c, d := float64(cx*u)+float64(cz*(v-1)), float64(dx*(u-1))+float64(dz*(v-1))
	s, sRate := quintic(u)
	t, tRate := quintic(v)
	near, far := between(a, b, s), between(c, d, s)
	const gain = 1.7
	return sloped{
		float64(between(near, far, t) * gain),
		float64((between(between(ax, bx, s), between(cx, dx, s), t) + float64(sRate*between(b-a, d-c, t))) * gain * frequency),
		float64((between(between(az, bz, s), between(cz, dz, s), t) + float64(tRate*(far-near))) * gain * frequency),
	}
}

// quintic eases from 0 to 1 with no jump in curvature, which would show in the light.
func quintic(t float64) (value, rate float64) {
	both := t * (1 - t)
	return float64(t * t * t * (float64(t*(float64(t*6)-15)) + 10)), float64(30 * both * both)
}

// furrows is a field of ridges and grooves, from -1 to 1, that lie across a unit direction. Each corner of the lattice
// has a wave of its own, and blending those of a cell makes the grooves wander, fork and end.
func furrows(seed, field uint64, x, z, frequency, acrossX, acrossZ float64) sloped {
	key, u, v := lattice(seed, field, x, z, frequency)
	phase := float64(u*acrossX) + float64(v*acrossZ)
	a, aRate := ripple(key, phase)
	b, bRate := ripple(key+strideX, phase-acrossX)
	c, cRate := ripple(key+strideZ, phase-acrossZ)
	d, dRate := ripple(key+strideX+strideZ, phase-acrossX-acrossZ)
	s, t := hermite(u), hermite(v)
	rate := between(between(aRate, bRate, s), between(cRate, dRate, s), t) * frequency
	return sloped{between(between(a, b, s), between(c, d, s), t), float64(rate * acrossX), float64(rate * acrossZ)}
}

// ripple is a wave with a period of 1, shifted by chance, and the rate of a smooth one like it. The phase is from -2 to 2.
func ripple(key uint64, phase float64) (value, rate float64) {
	phase += float64(float64(uint16(stir(stir(key))>>48))*(1.0/65536)) + 2
	t := float64(2*(phase-float64(int64(phase)))) - 1
	side := math.Abs(t)
	// Mostly a zigzag, since ribs and gullies are sharper than waves.
	return float64(0.8*hermite(side)) + float64(1.2*side) - 1, float64(24 * t * (1 - side))
}
