package solver

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
)

// The queries only read, so several goroutines can make them at once.

// A ShapeID is the number of one convex piece of a collider.
type ShapeID int32

// A Shape is a piece of a collider, valid until the world next changes.
type Shape struct {
	*Surface
	Body     BodyID
	Kind     Kind
	Collider ColliderID
	// Pieces is the number that the collider has.
	Pieces int
	// Hull and Neighbours are in the frame of Pose, which is the body's.
	Hull       *convex.Hull
	Neighbours *convex.Neighbours
	Pose       convex.Pose
}

// Shape returns a piece. A collider's number is that of its first.
func (s *State) Shape(id ShapeID) Shape {
	c := &s.shapes[id]
	return Shape{&c.Surface, BodyID(c.body), c.kind, ColliderID(c.collider), int(c.pieces), &s.hulls.of[id], &c.neighbours, poseOf(&s.frames[c.body])}
}

// ShapesOf calls visit with each piece of a body.
func (s *State) ShapesOf(id BodyID, visit func(ShapeID)) {
	for shape := s.bodies[id].shapes; shape != 0; shape = s.shapes[shape].next {
		visit(ShapeID(shape))
	}
}

// Search calls visit with each piece that may meet a rectangle, until that returns false.
func (s *State) Search(box geom.Rect, visit func(ShapeID) bool) {
	for kind := range s.trees {
		if !s.trees[kind].Search(box, func(item int32) bool { return visit(ShapeID(item)) }) {
			return
		}
	}
}

// Sweep calls visit with each piece that a rectangle may meet as it moves by delta. The way is cut short at the fraction
// that visit returns, and less than zero ends it.
func (s *State) Sweep(box geom.Rect, delta Vec, visit func(ShapeID) float32) {
	limit := float32(1)
	for kind := len(s.trees) - 1; kind >= 0; kind-- {
		limit = s.trees[kind].Sweep(box, delta, limit, func(item int32) float32 { return visit(ShapeID(item)) })
	}
}

func (c *Shape) inWorld(hit convex.Hit) convex.Hit {
	return convex.Hit{Fraction: hit.Fraction, Point: c.Pose.Apply(hit.Point), Normal: c.Pose.Turn(hit.Normal)}
}

// Ray is [convex.Hull.Ray] in the world.
func (c *Shape) Ray(from, delta Vec) (convex.Hit, bool) {
	hit, ok := c.Hull.Ray(c.Pose.Local(from), c.Pose.Unturn(delta))
	return c.inWorld(hit), ok
}

// Cast is [convex.Cast] in the world, for a hull at a pose.
func (c *Shape) Cast(hull *convex.Hull, pose convex.Pose, delta Vec, skin, tolerance float32) (convex.Hit, bool) {
	var moved convex.Hull
	moved.Place(hull, c.Pose.Relative(pose))
	hit, ok := convex.Cast(c.Hull, &moved, c.Pose.Unturn(delta), skin, tolerance)
	return c.inWorld(hit), ok
}

// Gap is [convex.Between] in the world, from the piece to a hull at a pose.
func (c *Shape) Gap(hull *convex.Hull, pose convex.Pose) convex.Gap {
	var moved convex.Hull
	moved.Place(hull, c.Pose.Relative(pose))
	g := convex.Between(c.Hull, &moved)
	return convex.Gap{Distance: g.Distance, Normal: c.Pose.Turn(g.Normal), OnA: c.Pose.Apply(g.OnA), OnB: c.Pose.Apply(g.OnB)}
}

// Touches calls visit with what each piece of a body touches, until that returns false. The touch is as [Events.Began] would give it.
func (s *State) Touches(id BodyID, visit func(Touch) bool) {
	more := true
	s.eachPair(int32(id), func(pair, _ int32) {
		more = more && (!s.pairs[pair].touching || visit(s.touchOf(pair, true)))
	})
}
