// Package ease shapes the passing of time: a [Curve] turns the part of a duration that has gone into the part of the way
// that has been covered. It knows nothing of the engine but its maths, and gives the same bits on every platform.
//
// Wherever a key has a curve, as in timelines and skeletons, it shapes the way out: from that key to the next, as in CSS.
package ease

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
)

// A Curve is an easing. It is comparable and holds no pointer, and files hold it as text: see [Parse].
// The zero Curve is Linear.
type Curve struct {
	// Kind is the shape. Only for [Bezier] are the points used.
	Kind           Kind
	X1, Y1, X2, Y2 float32
}

// A Kind is a shape of curve. In starts slowly, Out ends slowly, and InOut does both.
type Kind uint8

// The kinds. Back and Elastic overshoot. Step stays at the start until the very end.
const (
	Linear Kind = iota
	Step
	Bezier
	InQuad
	OutQuad
	InOutQuad
	InCubic
	OutCubic
	InOutCubic
	InQuart
	OutQuart
	InOutQuart
	InQuint
	OutQuint
	InOutQuint
	InSine
	OutSine
	InOutSine
	InExpo
	OutExpo
	InOutExpo
	InCirc
	OutCirc
	InOutCirc
	InBack
	OutBack
	InOutBack
	InElastic
	OutElastic
	InOutElastic
	InBounce
	OutBounce
	InOutBounce
	kinds
)

// Curve returns the curve of a kind.
func (k Kind) Curve() Curve { return Curve{Kind: k} }

// CubicBezier returns the curve from (0, 0) to (1, 1) with two control points, as in CSS. Each x counts as from 0 to 1.
func CubicBezier(x1, y1, x2, y2 float32) Curve { return Curve{Bezier, x1, y1, x2, y2} }

// At returns how far along the way time t is. It is exactly 0 up to t = 0 and for NaN, and exactly 1 from t = 1.
// An unknown kind is linear.
func (c Curve) At(t float32) float32 {
	switch {
	case !(t > 0):
		return 0
	case t >= 1:
		return 1
	case c.Kind == Linear || c.Kind >= kinds:
		return t
	case c.Kind == Step:
		return 0
	case c.Kind == Bezier:
		return c.bezier(t)
	}
	way := (c.Kind - InQuad) % 3
	family := c.Kind - way
	switch {
	case way == 0:
		return in(family, t, false)
	case way == 1:
		return 1 - in(family, 1-t, false)
	case t < 0.5:
		return float32(in(family, t+t, true) * 0.5)
	}
	return 1 - float32(in(family, (1-t)+(1-t), true)*0.5)
}

// in is the slow start of a family. By convention, Back and Elastic swing wider when they are half of an InOut.
func in(family Kind, t float32, half bool) float32 {
	square := float32(t * t)
	switch family {
	case InQuad:
		return square
	case InCubic:
		return float32(square * t)
	case InQuart:
		return float32(square * square)
	case InQuint:
		return float32(float32(square*square) * t)
	case InSine:
		return 1 - fmath.Cos(float32(t*(math.Pi/2)))
	case InExpo:
		return growth(t)
	case InCirc:
		return 1 - fmath.Sqrt(1-square)
	case InBack:
		pull := float32(1.70158)
		if half {
			pull = 1.70158 * 1.525
		}
		return float32(square * (float32((pull+1)*t) - pull))
	case InElastic:
		rate := float32(2 * math.Pi / 0.3)
		if half {
			rate = 2 * math.Pi / 0.45
		}
		return float32(growth(t) * fmath.Cos(float32((1-t)*rate)))
	}
	return 1 - bounce(1-t)
}

func growth(t float32) float32 { return fmath.Exp(float32((t - 1) * (10 * math.Ln2))) }

// bounce is a fall and three rebounds, each a quarter as high as the last.
func bounce(t float32) float32 {
	x, top := float32(t*2.75), float32(0)
	switch {
	case x >= 2.5:
		x, top = x-2.625, 63.0/64
	case x >= 2:
		x, top = x-2.25, 15.0/16
	case x >= 1:
		x, top = x-1.5, 3.0/4
	}
	return top + float32(x*x)
}

// bezier finds the curve's parameter for a time by Newton's method, within a bracket that it halves where that fails.
func (c Curve) bezier(t float32) float32 {
	x1, x2 := float64(fmath.Clamp(c.X1, 0, 1)), float64(fmath.Clamp(c.X2, 0, 1))
	low, high, s := 0.0, 1.0, float64(t)
	for range 48 {
		x, slope := cubic(x1, x2, s)
		miss := x - float64(t)
		if math.Abs(miss) <= float64(1e-7*slope) {
			break
		}
		if miss > 0 {
			high = s
		} else {
			low = s
		}
		if s -= miss / slope; !(s > low && s < high) {
			s = float64((low + high) * 0.5)
		}
	}
	if y, _ := cubic(float64(c.Y1), float64(c.Y2), s); fmath.Finite(float32(y)) {
		return float32(y)
	}
	return t
}

func cubic(p1, p2, s float64) (value, slope float64) {
	c := float64(3 * p1)
	b := float64(3*(p2-p1)) - c
	a := 1 - c - b
	value = float64((float64((float64(a*s)+b)*s) + c) * s)
	return value, float64((float64(float64(3*a)*s)+b+b)*s) + c
}
