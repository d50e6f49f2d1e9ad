package fmath

import "math"

// Atan returns the angle in [-Pi/2, Pi/2] whose tangent is x.
func Atan(x float32) float32 { return Atan2(x, 1) }

// Atan2 returns the angle of the point (x, y), in [-Pi, Pi]. Atan2(0, 0) is 0.
func Atan2(y, x float32) float32 {
	if isNaN(x) || isNaN(y) {
		return nan()
	}
	rise, run := float64(Abs(y)), float64(Abs(x))
	switch {
	case !Finite(x) && !Finite(y):
		rise, run = 1, 1
	case !Finite(x) || y == 0:
		rise, run = 0, 1
	case !Finite(y):
		rise, run = 1, 0
	}
	angle := quadrantAngle(rise, run)
	if signOf(x) != 0 {
		angle = Pi - angle
	}
	return withSign(float32(angle), signOf(y))
}

// Asin returns the angle in [-Pi/2, Pi/2] whose sine is x, or NaN if x is
// outside [-1, 1].
func Asin(x float32) float32 {
	if a := float64(Abs(x)); a <= 1 {
		return withSign(float32(quadrantAngle(a, otherSide(a))), signOf(x))
	}
	return nan()
}

// Acos returns the angle in [0, Pi] whose cosine is x, or NaN if x is outside
// [-1, 1].
func Acos(x float32) float32 {
	if a := float64(Abs(x)); a <= 1 {
		angle := quadrantAngle(otherSide(a), a)
		if x < 0 {
			angle = Pi - angle
		}
		return float32(angle)
	}
	return nan()
}

// otherSide completes a right triangle with side a and hypotenuse 1.
func otherSide(a float64) float64 { return math.Sqrt(1 - float64(a*a)) }

// quadrantAngle is the angle of (x, y): finite, not negative, not both zero.
func quadrantAngle(y, x float64) float64 {
	const (
		tan1 = 0.198912367379658  // tan(Pi/16)
		tan2 = math.Sqrt2 - 1     // tan(2 Pi/16)
		tan3 = 0.6681786379192989 // tan(3 Pi/16)
	)
	steep := y > x
	if steep {
		x, y = y, x
	}
	// Turn the point back to within Pi/16 of the axis, where the series is short.
	var base, slope float64
	if y > x*tan3 {
		base, slope = Pi/4, 1
	} else if y > x*tan1 {
		base, slope = Pi/8, tan2
	}
	t := (y - float64(slope*x)) / madd(slope, y, x)

	z := float64(t * t)
	p := madd(z, -1.0/11, 1.0/9)
	p = madd(z, p, -1.0/7)
	p = madd(z, p, 1.0/5)
	p = madd(z, p, -1.0/3)
	angle := madd(t, madd(z, p, 1), base)
	if steep {
		return Pi/2 - angle
	}
	return angle
}
