package render3d

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/systems/transform3d"
)

// Camera makes a view three-dimensional. It brings a render.Camera, which holds its priority and layers, and looks along
// its entity's -Z. Scale is ignored.
type Camera struct {
	FieldOfView  float32   `weft:"min=0,max=3.1" doc:"The angle from the bottom of the view to its top, in radians; zero means 1, or 57 degrees."`
	Near         float32   `weft:"min=0" doc:"Metres to the nearest thing shown; zero means 0.1."`
	Far          float32   `weft:"min=0" doc:"Metres to the farthest; zero means 10,000."`
	Orthographic float32   `weft:"min=0" doc:"If not zero, there is no perspective, and this many metres fill the view's height."`
	Smoothing    Smoothing `doc:"How edges are kept from looking jagged."`
}

// Smoothing is a kind of anti-aliasing.
type Smoothing uint8

// The kinds.
const (
	// Multisample takes four samples for each pixel. It is sharp, and the same from one frame to the next.
	Multisample Smoothing = iota
	// Temporal takes one, at another place in each frame, and mixes it with those before. It is much faster for a
	// landscape and calms fine foliage, but softens what moves. A lone screenshot has no frames before it, and is multisampled.
	Temporal
	// NoSmoothing takes one.
	NoSmoothing
)

// Names lets files name the kinds.
func (Smoothing) Names() []string { return []string{"multisample", "temporal", "none"} }

// settled returns the camera with a default in place of each number that would leave no picture.
func (c Camera) settled() Camera {
	c.FieldOfView = fmath.Clamp(positiveOr(c.FieldOfView, 1), 1e-4, 3.1)
	c.Near = fmath.Clamp(positiveOr(c.Near, 0.1), 1e-6, 1e9)
	c.Far = fmath.Clamp(positiveOr(c.Far, 10_000), float32(c.Near*1.01), 1e12)
	if c.Orthographic = positiveOr(c.Orthographic, 0); c.Orthographic > 0 {
		c.Orthographic = fmath.Clamp(c.Orthographic, 1e-6, 1e12)
	}
	return c
}

// Ray returns the ray, with a unit direction, that the camera at a pose sees at a place in its view. That place is measured
// from the view's centre in halves of its height, with Y up, so the window's size plays no part and the simulation can ask.
// If the render.Camera has a Height of 2, the pointer of input.State is such a place.
func (c Camera) Ray(pose transform3d.Pose, at geom.Vec2) geom3.Ray {
	c = c.settled()
	if c.Orthographic > 0 {
		at = at.Scale(c.Orthographic / 2)
		return geom3.Ray{Origin: pose.Position.Add(pose.Rotation.Rotate(geom3.Vec3{X: at.X, Y: at.Y})), Direction: pose.Forward()}
	}
	at = at.Scale(fmath.Tan(c.FieldOfView / 2))
	return geom3.Ray{Origin: pose.Position, Direction: pose.Rotation.Rotate(geom3.Vec3{X: at.X, Y: at.Y, Z: -1}).Normalize()}
}

func positiveOr(v, otherwise float32) float32 {
	if v > 0 && fmath.Finite(v) {
		return v
	}
	return otherwise
}
