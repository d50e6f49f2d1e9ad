// Package keys samples and mixes glTF's animations. Its results have the same bits on every platform.
package keys

import (
	"slices"

	"github.com/weft-engine/weft/core/geom3"
)

// A Path is a property of a node that can be animated.
type Path uint8

// The paths.
const (
	Translation Path = iota
	Rotation
	Scale
	Weights
)

// A Target is one property of one node.
type Target struct {
	Node int
	Path Path
	// Rest is its value where no clip moves it.
	Rest []float32
	// Offset is its place among the numbers of all of a file's targets.
	Offset int
}

// An Interpolation is a way from one key to the next.
type Interpolation uint8

// The interpolations.
const (
	Linear Interpolation = iota
	Step
	Cubic
)

// A Clip is one animation.
type Clip struct {
	Name     string
	Seconds  float32
	Channels []Channel
}

// A Channel moves one target.
type Channel struct {
	Target        int
	Interpolation Interpolation
	// Times has at least one key, and never decreases.
	Times []float32
	// Values has those of each key in turn. For Cubic, each lies between its two tangents; otherwise, turns have a length of 1.
	Values []float32
}

// A place is a moment among some times: the part of the way from one key to the next.
type place struct {
	key        int
	part, span float32
	// arc is set by the first turn that needs it.
	arc arc
}

func locate(times []float32, t float32) place {
	next, _ := slices.BinarySearchFunc(times, t, func(key, t float32) int {
		if key <= t {
			return -1
		}
		return 1
	})
	if next == 0 || next == len(times) {
		return place{key: max(next-1, 0)}
	}
	span := times[next] - times[next-1]
	return place{key: next - 1, part: (t - times[next-1]) / span, span: span}
}

// sample writes the channel's value at a place.
func (c *Channel) sample(out []float32, at *place, turns bool) {
	n, t := len(out), at.part
	if c.Interpolation == Cubic {
		c.curve(out, at)
		if turns {
			setQuat(out, Quat(out).Normalize())
		}
		return
	}
	from := c.Values[at.key*n:]
	switch {
	case t == 0 || c.Interpolation == Step:
		copy(out, from)
	case turns:
		if at.arc.part != t {
			at.arc.set(t)
		}
		setQuat(out, at.arc.between(Quat(from), Quat(from[4:])))
	default:
		for i := range out {
			out[i] = from[i] + float32((from[n+i]-from[i])*t)
		}
	}
}

// curve is Hermite's cubic, with tangents in units a second.
func (c *Channel) curve(out []float32, at *place) {
	n, t := len(out), at.part
	from := c.Values[(3*at.key+1)*n:]
	if t == 0 {
		copy(out, from)
		return
	}
	left := 1 - t
	arrived := float32(float32(t*t) * (3 - float32(2*t)))
	bend := float32(float32(t*left) * at.span)
	leaving, arriving := float32(bend*left), float32(bend*t)
	for i := range out {
		out[i] = from[i] + float32((from[3*n+i]-from[i])*arrived) + float32(from[n+i]*leaving) - float32(from[2*n+i]*arriving)
	}
}

// Vec3 returns the first three numbers as a vector.
func Vec3(v []float32) geom3.Vec3 { return geom3.Vec3{X: v[0], Y: v[1], Z: v[2]} }

// Quat returns the first four numbers as a turn.
func Quat(v []float32) geom3.Quat { return geom3.Quat{X: v[0], Y: v[1], Z: v[2], W: v[3]} }

func setQuat(v []float32, q geom3.Quat) { v[0], v[1], v[2], v[3] = q.X, q.Y, q.Z, q.W }
