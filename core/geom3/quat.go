package geom3

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
)

// Quat is a turn, as a quaternion. Its length is ignored, and the zero Quat is no turn.
type Quat struct {
	X float32 `doc:"The axis's X, times the sine of half the angle."`
	Y float32 `doc:"The axis's Y, times the sine of half the angle."`
	Z float32 `doc:"The axis's Z, times the sine of half the angle."`
	W float32 `doc:"The cosine of half the angle. All four zero is no turn."`
}

// AxisAngle returns the turn by an angle that is counter-clockwise as seen from the axis's tip.
func AxisAngle(axis Vec3, angle float32) Quat {
	sin, cos := fmath.SinCos(float32(angle / 2))
	v := axis.Normalize().Scale(sin)
	return Quat{v.X, v.Y, v.Z, cos}
}

// Euler returns the turn of something that turns left by yaw, then looks up by pitch, then leans left by roll.
func Euler(yaw, pitch, roll float32) Quat {
	return AxisAngle(Vec3{Y: 1}, yaw).Mul(AxisAngle(Vec3{X: 1}, pitch)).Mul(AxisAngle(Vec3{Z: 1}, roll))
}

// Euler is the inverse of the function [Euler]. Straight up or down, the roll is zero.
func (q Quat) Euler() (yaw, pitch, roll float32) {
	b := q.Basis()
	level := fmath.Hypot(b[2].X, b[2].Z)
	pitch = fmath.Atan2(-b[2].Y, level)
	if level < 1e-4 {
		return fmath.Atan2(-b[0].Z, b[0].X), pitch, 0
	}
	return fmath.Atan2(b[2].X, b[2].Z), pitch, fmath.Atan2(b[0].Y, b[1].Y)
}

// Facing returns the turn of something upright that looks in a direction.
func Facing(direction Vec3) Quat {
	level := fmath.Hypot(direction.X, direction.Z)
	var yaw float32
	if level > 0 {
		yaw = fmath.Atan2(-direction.X, -direction.Z)
	}
	return Euler(yaw, fmath.Atan2(direction.Y, level), 0)
}

// Between returns the shortest turn that takes one direction to another. If either is zero, that is no turn.
func Between(from, to Vec3) Quat {
	from, to = from.Normalize(), to.Normalize()
	if from == (Vec3{}) || to == (Vec3{}) {
		return Quat{W: 1}
	}
	half := from.Add(to)
	if half.Dot(half) < 1e-10 {
		axis := from.across()
		return Quat{axis.X, axis.Y, axis.Z, 0}
	}
	axis := from.Cross(half)
	return Quat{axis.X, axis.Y, axis.Z, float32(half.Dot(half) / 2)}.Normalize()
}

func (q Quat) dot(o Quat) float32 {
	return float32(q.X*o.X) + float32(q.Y*o.Y) + float32(q.Z*o.Z) + float32(q.W*o.W)
}

// Normalize returns the same turn with a length of 1. What is zero or not finite gives no turn.
func (q Quat) Normalize() Quat {
	if n := q.dot(q); n > 1-1e-6 && n < 1+1e-6 {
		return q
	}
	x, y, z, w := float64(q.X), float64(q.Y), float64(q.Z), float64(q.W)
	l := math.Sqrt(float64(x*x) + float64(y*y) + float64(z*z) + float64(w*w))
	if !(l > 0 && l <= math.MaxFloat64) {
		return Quat{W: 1}
	}
	return Quat{float32(x / l), float32(y / l), float32(z / l), float32(w / l)}
}

// Mul returns the turn by o and then by q: that of a child turned by o under a parent turned by q.
func (q Quat) Mul(o Quat) Quat {
	q, o = q.Normalize(), o.Normalize()
	a, b := Vec3{q.X, q.Y, q.Z}, Vec3{o.X, o.Y, o.Z}
	v := b.Scale(q.W).Add(a.Scale(o.W)).Add(a.Cross(b))
	return Quat{v.X, v.Y, v.Z, float32(q.W*o.W) - a.Dot(b)}
}

// Inverse returns the turn that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	q = q.Normalize()
	axis := Vec3{q.X, q.Y, q.Z}
	t := axis.Cross(v).Scale(2)
	return v.Add(t.Scale(q.W)).Add(axis.Cross(t))
}

// Basis returns where the X, Y and Z axes point after the turn: right, up and backwards.
func (q Quat) Basis() [3]Vec3 {
	q = q.Normalize()
	x, y, z := float32(2*q.X), float32(2*q.Y), float32(2*q.Z)
	xx, yy, zz := float32(q.X*x), float32(q.Y*y), float32(q.Z*z)
	xy, xz, yz := float32(q.X*y), float32(q.X*z), float32(q.Y*z)
	wx, wy, wz := float32(q.W*x), float32(q.W*y), float32(q.W*z)
	return [3]Vec3{{1 - yy - zz, xy + wz, xz - wy}, {xy - wz, 1 - xx - zz, yz + wx}, {xz + wy, yz - wx, 1 - xx - yy}}
}

// Slerp returns the turn that is the part t of the shortest way from q to o, at an even speed.
func (q Quat) Slerp(o Quat, t float32) Quat {
	q, o = q.Normalize(), o.Normalize()
	cos := q.dot(o)
	if cos < 0 {
		o, cos = Quat{-o.X, -o.Y, -o.Z, -o.W}, -cos
	}
	a, b := 1-t, t
	if cos < 0.9995 {
		angle := fmath.Acos(cos)
		a, b = fmath.Sin(float32(a*angle)), fmath.Sin(float32(b*angle))
	}
	mix := func(from, to float32) float32 { return float32(from*a) + float32(to*b) }
	return Quat{mix(q.X, o.X), mix(q.Y, o.Y), mix(q.Z, o.Z), mix(q.W, o.W)}.Normalize()
}

// turnOf is the inverse of [Quat.Basis].
func turnOf(x, y, z Vec3) Quat {
	// Each form divides, in effect, by one of the four numbers, so the one for the largest is taken.
	switch trace := x.X + y.Y + z.Z; {
	case trace > 0:
		return Quat{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + trace}.Normalize()
	case x.X >= y.Y && x.X >= z.Z:
		return Quat{1 + x.X - y.Y - z.Z, x.Y + y.X, z.X + x.Z, y.Z - z.Y}.Normalize()
	case y.Y >= z.Z:
		return Quat{x.Y + y.X, 1 + y.Y - x.X - z.Z, y.Z + z.Y, z.X - x.Z}.Normalize()
	}
	return Quat{z.X + x.Z, y.Z + z.Y, 1 + z.Z - x.X - y.Y, x.Y - y.X}.Normalize()
}
