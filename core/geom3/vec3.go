// Package geom3 holds vectors, turns, matrices and volumes in space.
//
// Space is right-handed, with Y up, and what faces forward looks along its own -Z. A place in the world is a [Point], in
// float64; all else is float32, and relative to some point. Every product is rounded before it is used, so the compiler
// cannot fuse it, and results other than NaN have the same bits on every platform.
package geom3

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
)

// Vec3 is a displacement or a direction.
type Vec3 struct {
	X float32 `doc:"Along X, to the right or east."`
	Y float32 `doc:"Along Y, upwards."`
	Z float32 `doc:"Along Z, backwards or south."`
}

// Add returns v + o.
func (v Vec3) Add(o Vec3) Vec3 { return Vec3{v.X + o.X, v.Y + o.Y, v.Z + o.Z} }

// Sub returns v - o.
func (v Vec3) Sub(o Vec3) Vec3 { return Vec3{v.X - o.X, v.Y - o.Y, v.Z - o.Z} }

// Scale returns v times k.
func (v Vec3) Scale(k float32) Vec3 {
	return Vec3{float32(v.X * k), float32(v.Y * k), float32(v.Z * k)}
}

// Mul multiplies v by o, axis by axis.
func (v Vec3) Mul(o Vec3) Vec3 {
	return Vec3{float32(v.X * o.X), float32(v.Y * o.Y), float32(v.Z * o.Z)}
}

// Dot returns the dot product of v and o.
func (v Vec3) Dot(o Vec3) float32 { return float32(v.X*o.X) + float32(v.Y*o.Y) + float32(v.Z*o.Z) }

// Cross returns the cross product: X cross Y is Z.
func (v Vec3) Cross(o Vec3) Vec3 {
	return Vec3{float32(v.Y*o.Z) - float32(v.Z*o.Y), float32(v.Z*o.X) - float32(v.X*o.Z), float32(v.X*o.Y) - float32(v.Y*o.X)}
}

// Length returns the length of v, even where its square would overflow or underflow.
func (v Vec3) Length() float32 { return float32(v.length()) }

func (v Vec3) length() float64 {
	x, y, z := float64(v.X), float64(v.Y), float64(v.Z)
	return math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z))
}

// Normalize returns the vector of length 1 that points as v does. Zero stays zero.
func (v Vec3) Normalize() Vec3 {
	if l := v.length(); l != 0 {
		return Vec3{float32(float64(v.X) / l), float32(float64(v.Y) / l), float32(float64(v.Z) / l)}
	}
	return v
}

// Lerp returns the vector that is the part t of the way from v to o.
func (v Vec3) Lerp(o Vec3, t float32) Vec3 { return v.Add(o.Sub(v).Scale(t)) }

// Min returns the lesser of v and o along each axis.
func (v Vec3) Min(o Vec3) Vec3 { return Vec3{min(v.X, o.X), min(v.Y, o.Y), min(v.Z, o.Z)} }

// Max returns the greater of v and o along each axis.
func (v Vec3) Max(o Vec3) Vec3 { return Vec3{max(v.X, o.X), max(v.Y, o.Y), max(v.Z, o.Z)} }

// Finite reports whether none of v's numbers is infinite or NaN.
func (v Vec3) Finite() bool { return fmath.Finite(v.X) && fmath.Finite(v.Y) && fmath.Finite(v.Z) }

func (v Vec3) abs() Vec3 { return Vec3{fmath.Abs(v.X), fmath.Abs(v.Y), fmath.Abs(v.Z)} }

// across returns some unit vector at right angles to v, which must not be zero.
func (v Vec3) across() Vec3 {
	if fmath.Abs(v.X) < fmath.Abs(v.Z) {
		return Vec3{X: 1}.Cross(v).Normalize()
	}
	return v.Cross(Vec3{Z: 1}).Normalize()
}

// Point is a place in the world. It has twice the digits of a [Vec3], whose steps are 4 mm long at 50 km.
type Point struct {
	X float64 `doc:"Along X, to the right or east."`
	Y float64 `doc:"Along Y, upwards."`
	Z float64 `doc:"Along Z, backwards or south."`
}

// Add returns p moved by v.
func (p Point) Add(v Vec3) Point {
	return Point{p.X + float64(v.X), p.Y + float64(v.Y), p.Z + float64(v.Z)}
}

// Sub returns the displacement from o to p.
func (p Point) Sub(o Point) Vec3 {
	return Vec3{float32(p.X - o.X), float32(p.Y - o.Y), float32(p.Z - o.Z)}
}

// Lerp returns the point that is the part t of the way from p to o.
func (p Point) Lerp(o Point, t float32) Point {
	k := float64(t)
	return Point{p.X + float64((o.X-p.X)*k), p.Y + float64((o.Y-p.Y)*k), p.Z + float64((o.Z-p.Z)*k)}
}

// Finite reports whether none of p's numbers is infinite or NaN.
func (p Point) Finite() bool {
	return math.Abs(p.X) <= math.MaxFloat64 && math.Abs(p.Y) <= math.MaxFloat64 && math.Abs(p.Z) <= math.MaxFloat64
}
