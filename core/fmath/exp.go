package fmath

import "math"

// Exp returns e to the power x. It overflows to +Inf and underflows to 0.
func Exp(x float32) float32 {
	if isNaN(x) {
		return nan()
	}
	return exp(float64(x))
}

// Log returns the natural logarithm of x: -Inf for zero, NaN if x is negative.
func Log(x float32) float32 {
	if x >= 0 {
		return float32(log(x))
	}
	return nan()
}

// Pow returns x to the power y, with the special cases of [math.Pow]: it is 1
// if y is 0 or x is 1, and NaN for a negative x with a fractional y. A result
// that a float32 can hold exactly, such as Pow(3, 4), is exact.
func Pow(x, y float32) float32 {
	if y == 0 || x == 1 {
		return 1
	}
	if isNaN(x) || isNaN(y) {
		return nan()
	}
	var sign uint32
	if signOf(x) != 0 {
		whole := Floor(y) == y
		if !whole && x != 0 && Finite(x) {
			return nan()
		}
		if whole && Abs(y) < 1<<24 && int32(y)&1 != 0 {
			sign = signBit
		}
		if x == -1 {
			return withSign(1, sign)
		}
	}
	return withSign(exp(float64(float64(y)*log(Abs(x)))), sign)
}

// exp takes anything but NaN.
func exp(x float64) float32 {
	// The first is the logarithm of the least number that rounds to +Inf.
	if x > 88.72283908187068 {
		return inf()
	}
	if x < -104 {
		return 0
	}
	k, n := nearest(x, math.Log2E)
	r := x - float64(k*math.Ln2)

	// Taylor's series, in pairs of terms that the processor can overlap.
	r2 := float64(r * r)
	low := madd(r2, madd(r, 1.0/6, 1.0/2), r+1)
	high := madd(r2, madd(r2, 1.0/40320, madd(r, 1.0/5040, 1.0/720)), madd(r, 1.0/120, 1.0/24))
	return float32(madd(float64(r2*r2), high, low) * pow2(int(n)))
}

// log takes zero, +Inf and all between. It is good to 2e-12, since Pow
// magnifies its error up to a hundred times.
func log(x float32) float64 {
	if x == 0 {
		return math.Inf(-1)
	}
	if !Finite(x) {
		return math.Inf(1)
	}
	// x = m * 2^e, with m between the square roots of 1/2 and 2.
	b := int64(math.Float64bits(float64(x)))
	e := (b - int64(math.Float64bits(math.Sqrt2/2))) >> 52
	m := math.Float64frombits(uint64(b - e<<52))

	// log m = 2 atanh s.
	s := (m - 1) / (m + 1)
	z := float64(s * s)
	p := madd(z, 2.0/13, 2.0/11)
	p = madd(z, p, 2.0/9)
	p = madd(z, p, 2.0/7)
	p = madd(z, p, 2.0/5)
	p = madd(z, p, 2.0/3)
	return madd(s, madd(z, p, 2), float64(float64(e)*math.Ln2))
}
