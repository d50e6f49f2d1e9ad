// Package geom holds plane vectors and axis-aligned rectangles.
//
// Y is up and angles are radians counter-clockwise. Every product is rounded
// before it is used, so the compiler cannot fuse it, and results other than NaN
// have the same bits on every platform.
package geom

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
)

// Vec2 is a point or a displacement in the plane.
type Vec2 struct {
	X float32 `doc:"Along X, to the right."`
	Y float32 `doc:"Along Y, upwards."`
}

// Add returns v + o.
func (v Vec2) Add(o Vec2) Vec2 { return Vec2{v.X + o.X, v.Y + o.Y} }

// Sub returns v - o.
func (v Vec2) Sub(o Vec2) Vec2 { return Vec2{v.X - o.X, v.Y - o.Y} }

// Scale returns v times k.
func (v Vec2) Scale(k float32) Vec2 { return Vec2{float32(v.X * k), float32(v.Y * k)} }

// Mul multiplies v by o, axis by axis.
func (v Vec2) Mul(o Vec2) Vec2 { return Vec2{float32(v.X * o.X), float32(v.Y * o.Y)} }

// Dot returns the dot product of v and o.
func (v Vec2) Dot(o Vec2) float32 { return float32(v.X*o.X) + float32(v.Y*o.Y) }

// Cross returns the signed area that v and o span: positive when o lies
// counter-clockwise of v.
func (v Vec2) Cross(o Vec2) float32 { return float32(v.X*o.Y) - float32(v.Y*o.X) }

// Length returns the length of v, even where its square would overflow or
// underflow.
func (v Vec2) Length() float32 { return float32(v.length()) }

// LengthSquared returns v.Dot(v), which is cheaper than Length.
func (v Vec2) LengthSquared() float32 { return v.Dot(v) }

// Normalize returns the vector of length 1 that points as v does. Zero stays zero.
func (v Vec2) Normalize() Vec2 {
	if l := v.length(); l != 0 {
		return Vec2{float32(float64(v.X) / l), float32(float64(v.Y) / l)}
	}
	return v
}

// Limit returns v shortened to maxLength if it is longer, and otherwise
// unchanged. maxLength must not be negative.
func (v Vec2) Limit(maxLength float32) Vec2 {
	if l := v.Length(); l > maxLength {
		return v.Scale(maxLength / l)
	}
	return v
}

// Perp returns v turned a quarter turn counter-clockwise.
func (v Vec2) Perp() Vec2 { return Vec2{-v.Y, v.X} }

// Rotate returns v turned counter-clockwise by angle radians.
func (v Vec2) Rotate(angle float32) Vec2 {
	sin, cos := fmath.SinCos(angle)
	return v.Scale(cos).Add(v.Perp().Scale(sin))
}

// Angle returns the direction of v from the X axis, in [-Pi, Pi]. It is 0 for Vec2{}.
func (v Vec2) Angle() float32 { return fmath.Atan2(v.Y, v.X) }

// Lerp returns the point t of the way from v to to, with t not clamped.
func (v Vec2) Lerp(to Vec2, t float32) Vec2 {
	return Vec2{fmath.Lerp(v.X, to.X, t), fmath.Lerp(v.Y, to.Y, t)}
}

func (v Vec2) length() float64 {
	return math.Sqrt(float64(float64(v.X)*float64(v.X)) + float64(float64(v.Y)*float64(v.Y)))
}
