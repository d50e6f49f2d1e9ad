package transform

import "github.com/weft-engine/weft/core/geom"

// A Pose is a position, a rotation and a scale together. It scales first, then turns, then moves.
type Pose struct {
	Position geom.Vec2 `doc:"The origin."`
	Angle    float32   `doc:"Radians, counter-clockwise."`
	Scale    geom.Vec2 `doc:"The stretch along the pose's own axes."`
}

func identity() Pose { return Pose{Scale: geom.Vec2{X: 1, Y: 1}} }

// Apply takes a point from the pose's own space to the space around it.
func (p Pose) Apply(point geom.Vec2) geom.Vec2 {
	point = point.Mul(p.Scale)
	if p.Angle != 0 {
		point = point.Rotate(p.Angle)
	}
	return p.Position.Add(point)
}

// Local is the inverse of [Pose.Apply]. Along an axis whose scale is zero, the result is not finite.
func (p Pose) Local(point geom.Vec2) geom.Vec2 {
	point = point.Sub(p.Position).Rotate(-p.Angle)
	return geom.Vec2{X: point.X / p.Scale.X, Y: point.Y / p.Scale.Y}
}

// Child returns the pose, in the space around p, of a child whose pose is relative to p.
// Nothing is ever sheared: scales multiply axis by axis, whatever the child's angle.
func (p Pose) Child(child Pose) Pose {
	if mirrored := p.Scale.X < 0 != (p.Scale.Y < 0); mirrored {
		child.Angle = -child.Angle
	}
	return Pose{p.Apply(child.Position), p.Angle + child.Angle, p.Scale.Mul(child.Scale)}
}
