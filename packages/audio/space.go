package audio

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// A Listener makes its entity the place from which spatial sounds are heard, and which zones look for. Of several, the one with
// the highest priority is used. With none, it is the camera, and with no camera, the origin.
type Listener struct {
	Width    float32 `weft:"min=0" doc:"How far to one side a sound is when it is panned 70% of the way; zero means 400."`
	Turns    bool    `doc:"Whether left and right turn with the entity."`
	Priority int32   `doc:"Of several listeners, the one with the highest priority is used, and of those the one with the lowest index."`
}

// A Range says how a spatial sound fades with its distance from the listener.
type Range struct {
	Near    float32 `weft:"min=0" doc:"The distance up to which it is at its full level; zero means a tenth of far."`
	Far     float32 `weft:"min=0" doc:"The distance from which it is silent; zero means 1000, or ten times near if that is more."`
	Falloff Falloff `doc:"The curve between the two."`
}

// A Falloff is a curve of amplitude against distance.
type Falloff uint8

// The curves, where t goes from 0 at [Range.Near] to 1 at [Range.Far].
const (
	// Smooth is (1-t)².
	Smooth Falloff = iota
	// Linear is 1-t.
	Linear
	// Inverse is Near over the distance, as in open air, and fades out over the last fifth of t.
	Inverse
)

// Names makes it an enum in files.
func (Falloff) Names() []string { return []string{"smooth", "linear", "inverse"} }

func (r Range) gain(distance float32) float32 {
	near, far := positive(r.Near), positive(r.Far)
	if far == 0 {
		far = max(1000, 10*near)
	}
	if near == 0 {
		near = far / 10
	}
	if !(distance < far) {
		return 0
	} else if distance <= near {
		return 1
	}
	left := (far - distance) / (far - near)
	switch r.Falloff {
	case Linear:
		return left
	case Inverse:
		return near / distance * min(1, 5*left)
	}
	return left * left
}

// ears are the listener as of this frame. The mixer is given only a gain and a pan, so it knows nothing of dimensions.
type ears struct {
	at, right geom.Vec2
	width     float32
}

// hear returns how a sound at a place reaches the ears. The listener floats over the plane, so that a sound that passes
// under it does not jump from one side to the other.
func (e ears) hear(from geom.Vec2, r Range) (gain, pan float32) {
	way := from.Sub(e.at)
	if gain = r.gain(fmath.Hypot(way.X, way.Y)); gain == 0 {
		return 0, 0
	}
	side := way.Dot(e.right)
	return gain, side / fmath.Hypot(side, e.width)
}

// amplitude turns a level into a factor. NaN is silence.
func amplitude(decibels float32) float32 {
	if decibels == 0 {
		return 1
	} else if !(decibels > Silent) {
		return 0
	}
	return fmath.Exp(min(decibels, 24) * (math.Ln10 / 20))
}

// positive makes zero of NaN and of what is negative, and a large number of infinity.
func positive(x float32) float32 {
	if !(x > 0) {
		return 0
	}
	return min(x, 1e30)
}
