package fmath

import "math"

// Half a turn and a whole turn, in radians.
const (
	Pi  = math.Pi
	Tau = 2 * math.Pi
)

const signBit = 1 << 31

// nan is spelled out because processors disagree on the NaN that an invalid
// operation makes.
func nan() float32 { return math.Float32frombits(0x7fc00000) }

func inf() float32 { return math.Float32frombits(0x7f800000) }

func isNaN(x float32) bool { return math.Float32bits(x)&^signBit > 0x7f800000 }

func signOf(x float32) uint32 { return math.Float32bits(x) & signBit }

// withSign gives the non-negative x the sign bit sign.
func withSign(x float32, sign uint32) float32 {
	return math.Float32frombits(math.Float32bits(x) | sign)
}

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float32) bool { return math.Float32bits(x)&^signBit < 0x7f800000 }

// Abs returns x without its sign.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ signBit) }

// Floor returns the greatest whole number that is not above x.
func Floor(x float32) float32 { return float32(math.Floor(float64(x))) }

// Sqrt returns the correctly rounded square root of x, or NaN if x is negative.
func Sqrt(x float32) float32 {
	if x >= 0 {
		return float32(math.Sqrt(float64(x)))
	}
	return nan()
}

// Hypot returns the length of (x, y). It overflows only if the result does.
func Hypot(x, y float32) float32 {
	a, b := float64(x), float64(y)
	if sum := float64(a*a) + float64(b*b); sum >= 0 {
		return float32(math.Sqrt(sum))
	}
	if Abs(x) == inf() || Abs(y) == inf() {
		return inf()
	}
	return nan()
}

// Mod returns the exact remainder of x/y, which has the sign of x. It is NaN
// if x is not finite, or y is zero or NaN.
func Mod(x, y float32) float32 {
	if !Finite(x) || y == 0 || isNaN(y) {
		return nan()
	}
	rest, divisor := float64(Abs(x)), float64(Abs(y))
	for rest >= divisor {
		// Long division, 24 bits at a time so that the product is exact.
		gap := int(math.Float64bits(rest)>>52) - int(math.Float64bits(divisor)>>52)
		step := float64(divisor * pow2(max(gap-23, 0)))
		rest -= float64(math.Floor(rest/step) * step)
	}
	return withSign(float32(rest), signOf(x))
}

// Lerp returns from + (to-from)*t, with t not clamped. Equal ends give exactly
// that value for any finite t.
func Lerp(from, to, t float32) float32 {
	// The ends are rounded too, since after inlining either could be the caller's product.
	from, to = float32(from), float32(to)
	return from + float32((to-from)*t)
}

// Clamp returns x limited to [lo, hi]. A NaN stays NaN.
func Clamp(x, lo, hi float32) float32 {
	if x < lo {
		return lo
	}
	if x > hi {
		return hi
	}
	return x
}

// madd is a*b + c with the product rounded, which no compiler may fuse.
func madd(a, b, c float64) float64 { return float64(a*b) + c }

// pow2 is 2 to the power n, for n in [-1022, 1023].
func pow2(n int) float64 { return math.Float64frombits(uint64(n+1023) << 52) }

// nearest rounds x*scale, which must be below 2^31 in size, to a whole number.
// Adding 1.5 * 2^52 pushes the fraction out and leaves the integer in the low
// bits, with no conversion instruction.
func nearest(x, scale float64) (float64, int32) {
	const shifter = 3 << 51
	t := madd(x, scale, shifter)
	return t - shifter, int32(math.Float64bits(t))
}
