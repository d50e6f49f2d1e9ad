package physics

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
	"github.com/weft-engine/weft/packages/physics/internal/solver"
	"github.com/weft-engine/weft/systems/transform"
)

// Space is the system parameter that asks what is where. It shows the world as the last step left it, with whatever was added
// before this tick. It only reads, so any phase, and the bodies of a parallel loop, can use it.
//
// A query whose numbers are not finite, or whose shape is not valid, finds nothing. Those that take a list append to it,
// and allocate nothing once it has room.
type Space struct{ state *state }

// NewSpace returns a [Space] for use outside a system.
func NewSpace(from archetypes.Source) *Space { return &Space{archetypes.ReadResource[state](from)} }

// Bind implements [archetypes.Binder].
func (s *Space) Bind(scope *archetypes.Scope) { *s = *NewSpace(scope) }

// A Filter says which colliders a query finds. The zero Filter finds all but sensors.
type Filter struct {
	Mask    uint32            `doc:"A bit for each layer to look on. Zero means all."`
	Sensors bool              `doc:"Finds sensors too."`
	Ignore  archetypes.Entity `doc:"A body or a collider to pass over, such as the one that asks."`
}

func (s *Space) admits(f Filter, shape *solver.Shape) bool {
	return (f.Mask == 0 || f.Mask&shape.Layers != 0) && (f.Sensors || !shape.Sensor) &&
		(f.Ignore == 0 || uint64(f.Ignore) != shape.Tag && f.Ignore != s.state.entityOf(shape.Body))
}

// A Hit is where a ray or a shape meets a collider.
type Hit struct {
	Collider archetypes.Entity `doc:"What was hit."`
	Body     archetypes.Entity `doc:"The body that it is part of, or itself if it has none."`
	Point    geom.Vec2         `doc:"On its surface."`
	Normal   geom.Vec2         `doc:"The direction out of it there."`
	Fraction float32           `doc:"The part of the way that was gone, from 0 to 1."`
}

func (s *Space) hitOf(shape *solver.Shape, hit convex.Hit) Hit {
	return Hit{archetypes.Entity(shape.Tag), s.state.entityOf(shape.Body), hit.Point, hit.Normal, hit.Fraction}
}

func (s *Space) inRange(points ...geom.Vec2) bool {
	far := float32(4 * solver.MaxDistance * s.state.world.Settings().Metre)
	return !slices.ContainsFunc(points, func(p geom.Vec2) bool { return !(fmath.Abs(p.X) < far && fmath.Abs(p.Y) < far) })
}

// Ray returns the first collider on the line from one point to another. It passes out of those that it starts in.
func (s *Space) Ray(from, to geom.Vec2, f Filter) (first Hit, ok bool) {
	s.rays(from, to, f, func(hit Hit) float32 {
		if !ok || hit.Fraction < first.Fraction {
			first, ok = hit, true
		}
		return hit.Fraction
	})
	return first, ok
}

// RayAll is [Space.Ray] for every collider on the line, each once, the nearest first.
func (s *Space) RayAll(hits []Hit, from, to geom.Vec2, f Filter) []Hit {
	start := len(hits)
	s.rays(from, to, f, func(hit Hit) float32 {
		hits = append(hits, hit)
		return 1
	})
	found := hits[start:]
	slices.SortFunc(found, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Collider, b.Collider), cmp.Compare(a.Fraction, b.Fraction))
	})
	found = slices.CompactFunc(found, func(a, b Hit) bool { return a.Collider == b.Collider })
	slices.SortStableFunc(found, func(a, b Hit) int { return cmp.Compare(a.Fraction, b.Fraction) })
	return hits[:start+len(found)]
}

func (s *Space) rays(from, to geom.Vec2, f Filter, visit func(Hit) float32) {
	if !s.inRange(from, to) {
		return
	}
	world, delta := &s.state.world, to.Sub(from)
	world.Sweep(geom.Rect{Min: from, Max: from}, delta, func(id solver.ShapeID) float32 {
		shape := world.Shape(id)
		if !s.admits(f, &shape) {
			return 1
		}
		// The cuts inside a concave polygon are no surface.
		if hit, ok := shape.Ray(from, delta); ok && (shape.Pieces == 1 || shape.Hull.Count < 3 || !s.inside(shape.Collider, from)) {
			return visit(s.hitOf(&shape, hit))
		}
		return 1
	})
}

func (s *Space) inside(collider solver.ColliderID, point geom.Vec2) (inside bool) {
	s.state.world.Search(geom.Rect{Min: point, Max: point}, func(id solver.ShapeID) bool {
		shape := s.state.world.Shape(id)
		inside = shape.Collider == collider && shape.Hull.Contains(shape.Pose.Local(point))
		return !inside
	})
	return inside
}

func (s *Space) mould(shape *Collider) mould {
	return mould{shape, transform.Pose{Scale: geom.Vec2{X: 1, Y: 1}}, s.state.world.Settings().Metre}
}

// probe returns the hulls of a shape to ask with. Only one that has an outline allocates.
func (s *Space) probe(room []solver.Piece, shape Collider, points []geom.Vec2) []solver.Piece {
	m := s.mould(&shape)
	pieces, _ := m.appendPieces(room, points) // One that is not valid has none.
	return pieces
}

// Cast returns the first collider that a shape would meet on its way from one point to another. Only the form of the shape
// counts, and points are its outline if it needs one. What it overlaps at the start is hit at once, unless it is moving out.
func (s *Space) Cast(shape Collider, from, to geom.Vec2, f Filter, points ...geom.Vec2) (first Hit, ok bool) {
	if !s.inRange(from, to) {
		return first, false
	}
	var room [1]solver.Piece
	world, pose, delta := &s.state.world, convex.Pose{At: from, Cos: 1}, to.Sub(from)
	tolerance, pieces := float32(solver.Slop/10*world.Settings().Metre), s.probe(room[:0], shape, points)
	for i := range pieces {
		hull := &pieces[i].Hull
		world.Sweep(hull.Bounds(pose), delta, func(id solver.ShapeID) float32 {
			if other := world.Shape(id); s.admits(f, &other) {
				if hit, meets := other.Cast(hull, pose, delta, 0, tolerance); meets && (!ok || hit.Fraction < first.Fraction) {
					first, ok = s.hitOf(&other, hit), true
					return hit.Fraction
				}
			}
			return 1
		})
	}
	return first, ok
}

// At finds the colliders that hold a point, each once, in the order of their handles.
func (s *Space) At(found []archetypes.Entity, point geom.Vec2, f Filter) []archetypes.Entity {
	start := len(found)
	s.state.world.Search(geom.Rect{Min: point, Max: point}, func(id solver.ShapeID) bool {
		if shape := s.state.world.Shape(id); s.admits(f, &shape) && shape.Hull.Contains(shape.Pose.Local(point)) {
			found = append(found, archetypes.Entity(shape.Tag))
		}
		return true
	})
	return distinct(found, start)
}

// Overlapping is [Space.At] for a shape at a point, given as for [Space.Cast].
func (s *Space) Overlapping(found []archetypes.Entity, shape Collider, at geom.Vec2, f Filter, points ...geom.Vec2) []archetypes.Entity {
	var room [1]solver.Piece
	start, pose, pieces := len(found), convex.Pose{At: at, Cos: 1}, s.probe(room[:0], shape, points)
	for i := range pieces {
		hull := &pieces[i].Hull
		s.state.world.Search(hull.Bounds(pose), func(id solver.ShapeID) bool {
			if other := s.state.world.Shape(id); s.admits(f, &other) && other.Gap(hull, pose).Distance <= 0 {
				found = append(found, archetypes.Entity(other.Tag))
			}
			return true
		})
	}
	return distinct(found, start)
}

func distinct(list []archetypes.Entity, start int) []archetypes.Entity {
	slices.Sort(list[start:])
	return list[:start+len(slices.Compact(list[start:]))]
}

// Touching finds what a body, or one collider, touches now. It is A in each contact, unless the other is a sensor.
// A pair comes once for each two of its pieces that touch.
func (s *Space) Touching(contacts []Contact, e archetypes.Entity) []Contact {
	id := s.state.bodyOf(e)
	if id == 0 {
		return contacts
	}
	s.state.world.Touches(id, func(t solver.Touch) bool {
		c := contactOf(&t)
		if _, involved := c.Other(e); !involved {
			return true
		}
		if !c.Sensor && c.A != e && c.BodyA != e {
			c.A, c.B, c.BodyA, c.BodyB, c.Normal = c.B, c.A, c.BodyB, c.BodyA, c.Normal.Scale(-1)
		}
		contacts = append(contacts, c)
		return true
	})
	return contacts
}

// BodyInfo is what physics has worked out about a body.
type BodyInfo struct {
	Body    archetypes.Entity `doc:"The body itself."`
	Mass    float32           `doc:"In kilograms. It is zero unless the body is dynamic."`
	Inertia float32           `doc:"About the centre of mass. It is zero if the body cannot be turned."`
	Center  geom.Vec2         `doc:"The centre of mass, in the world."`
	Asleep  bool              `doc:"Whether it has come to rest, and costs nothing."`
}

// Body describes a body, or the one that a collider is part of. It reports false for any other entity.
func (s *Space) Body(e archetypes.Entity) (BodyInfo, bool) {
	id, world := s.state.bodyOf(e), &s.state.world
	if id == 0 {
		return BodyInfo{}, false
	}
	mass, inertia := world.Mass(id)
	return BodyInfo{s.state.entityOf(id), mass, inertia, world.Centre(id), world.Asleep(id)}, true
}

// JointInfo is how a joint stands.
type JointInfo struct {
	PointA geom.Vec2 `doc:"Its first anchor, in the world."`
	PointB geom.Vec2 `doc:"Its second."`
	Value  float32   `doc:"Its angle, length or place."`
	Force  geom.Vec2 `doc:"What it puts on B."`
	Torque float32   `doc:"What it twists B with."`
}

// Joint describes an entity's joint. It reports false if there is none, or it is waiting.
func (s *Space) Joint(e archetypes.Entity) (JointInfo, bool) {
	r := s.state.find(e)
	if r == nil || r.joint == 0 {
		return JointInfo{}, false
	}
	j := s.state.world.Joint(r.joint)
	return JointInfo{j.PointA, j.PointB, j.Coordinate, j.Force, j.Torque}, true
}

// Counts is the size of the physical world.
type Counts struct {
	Bodies   int `doc:"Of every kind, with one for each collider that has none."`
	Awake    int `doc:"Those of them that a step works on."`
	Shapes   int `doc:"The convex pieces of all colliders."`
	Pairs    int `doc:"The pairs of pieces that are near each other."`
	Contacts int `doc:"Those of them that were last solved."`
	Joints   int `doc:"Those that are not waiting."`
}

// Counts returns the size of the physical world.
func (s *Space) Counts() Counts { return Counts(s.state.world.Counts()) }

// A Piece is a convex part of a collider, in the world: everything within Radius of a point, a segment or a polygon.
type Piece struct {
	Collider, Body archetypes.Entity
	Kind           BodyKind
	Sensor, Asleep bool
	// The first Count points run counter-clockwise. Angle is the body's.
	Points        [convex.MaxPoints]geom.Vec2
	Count         int
	Radius, Angle float32
}

// Pieces calls visit with each piece that may lie in a rectangle, until that returns false. It is for drawing, and for
// making other things out of colliders.
func (s *Space) Pieces(in geom.Rect, f Filter, visit func(Piece) bool) {
	world := &s.state.world
	world.Search(in, func(id solver.ShapeID) bool {
		shape := world.Shape(id)
		if !s.admits(f, &shape) {
			return true
		}
		var placed convex.Hull
		placed.Place(shape.Hull, shape.Pose)
		_, angle := world.Place(shape.Body)
		return visit(Piece{
			archetypes.Entity(shape.Tag), s.state.entityOf(shape.Body), BodyKind(shape.Kind), shape.Sensor, world.Asleep(shape.Body),
			placed.Points, int(placed.Count), placed.Radius, angle,
		})
	})
}
