package fmath

import (
	"math"
	"math/bits"
)

// Sin returns the sine of x radians, accurately for any finite x, and
// otherwise NaN.
func Sin(x float32) float32 {
	if !Finite(x) {
		return nan()
	}
	return sinOfQuarters(quarterTurns(x))
}

// Cos returns the cosine of x radians, accurately for any finite x, and
// otherwise NaN.
func Cos(x float32) float32 {
	if !Finite(x) {
		return nan()
	}
	quarters, rest := quarterTurns(x)
	return sinOfQuarters(quarters+1, rest)
}

// SinCos returns exactly Sin(x) and Cos(x), for less than the cost of both.
// An angle of zero gives exactly 0 and 1.
func SinCos(x float32) (sin, cos float32) {
	if !Finite(x) {
		return nan(), nan()
	}
	quarters, rest := quarterTurns(x)
	s, c := math.Float32bits(float32(sinSeries(rest))), math.Float32bits(float32(cosSeries(rest)))
	// Quadrants are unpredictable, so choose with masks and not with branches.
	swap := (s ^ c) & -(quarters & 1)
	s ^= swap ^ quarters<<30&signBit
	c ^= swap ^ (quarters+1)<<30&signBit
	return math.Float32frombits(s), math.Float32frombits(c)
}

// Tan returns the tangent of x radians, or NaN if x is not finite.
func Tan(x float32) float32 {
	if !Finite(x) {
		return nan()
	}
	quarters, rest := quarterTurns(x)
	s, c := sinSeries(rest), cosSeries(rest)
	if quarters&1 != 0 {
		return float32(-c / s)
	}
	return float32(s / c)
}

// WrapAngle returns the angle in [-Pi, Pi] that points the same way as x.
// Angles in that range are returned unchanged. It is NaN if x is not finite.
func WrapAngle(x float32) float32 {
	if Abs(x) <= Pi {
		return x
	}
	if !Finite(x) {
		return nan()
	}
	quarters, rest := quarterTurns(x)
	q := int32(quarters & 3)
	if q == 3 || q == 2 && rest > 0 {
		q -= 4
	}
	return float32(madd(float64(q), Pi/2, rest))
}

func sinOfQuarters(quarters uint32, rest float64) float32 {
	var v float64
	if quarters&1 == 0 {
		v = sinSeries(rest)
	} else {
		v = cosSeries(rest)
	}
	return math.Float32frombits(math.Float32bits(float32(v)) ^ quarters<<30&signBit)
}

// sinSeries is Taylor's series, good to 3e-9 for r in [-Pi/4, Pi/4].
func sinSeries(r float64) float64 {
	z := float64(r * r)
	p := float64(z*(1.0/362880)) - 1.0/5040
	p = float64(z*p) + 1.0/120
	p = float64(z*p) - 1.0/6
	return float64(r * (float64(z*p) + 1))
}

// cosSeries is Taylor's series, good to 2e-10 for r in [-Pi/4, Pi/4].
func cosSeries(r float64) float64 {
	z := float64(r * r)
	p := float64(z*(-1.0/3628800)) + 1.0/40320
	p = float64(z*p) - 1.0/720
	p = float64(z*p) + 1.0/24
	p = float64(z*p) - 1.0/2
	return float64(z*p) + 1
}

// quarterTurns splits the finite x into whole quarter turns, of which only the
// low two bits mean anything, and a rest in [-Pi/4, Pi/4].
func quarterTurns(x float32) (quarters uint32, rest float64) {
	if Abs(x) >= 1<<20 {
		return quarterTurnsHuge(x)
	}
	// head has 33 bits, so its product with a 20-bit count is exact.
	const head = 0x1.921fb544p0
	const tail = Pi/2 - head
	k, n := nearest(float64(x), 2/Pi)
	return uint32(n), float64(x) - float64(k*head) - float64(k*tail)
}

// twoOverPi holds the binary digits of 2/Pi, with the point after the first word.
var twoOverPi = [...]uint64{0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561}

// quarterTurnsHuge multiplies x by 2/Pi in fixed point (Payne and Hanek's
// method), skipping the leading digits, which only add whole turns.
func quarterTurnsHuge(x float32) (quarters uint32, rest float64) {
	b := math.Float32bits(x)
	mantissa := uint64(b&(1<<23-1) | 1<<23)
	skip := b>>23&0xff - 150 + 62
	digits, shift := twoOverPi[skip/64:], skip%64
	high := digits[0]<<shift | digits[1]>>(64-shift)
	low := digits[1]<<shift | digits[2]>>(64-shift)

	carry, _ := bits.Mul64(mantissa, low)
	turns := mantissa*high + carry // 2 whole bits, 62 of fraction
	if x < 0 {
		turns = -turns
	}
	return uint32((turns + 1<<61) >> 62), float64(float64(int64(turns<<2)) * (Pi / 2 * 0x1p-64))
}
