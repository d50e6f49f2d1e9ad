package solver

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
)

// A ColliderID is the number of a collider's first shape. Zero is none.
type ColliderID int32

// A Surface is what all the pieces of a collider share.
type Surface struct {
	// Tag is the caller's own.
	Tag uint64
	// Two colliders meet if each has a layer that is in the other's mask.
	Layers, Mask uint32
	// Density is for a square metre. Belt is the speed at which the surface moves clockwise.
	Density, Friction, Bounce, Belt float32
	// Up, unless it is zero, is the only direction in the body's frame in which the surface pushes.
	Up     Vec
	Sensor bool
}

// A Piece is a convex part of a collider, in its body's frame.
type Piece struct {
	Hull convex.Hull
	// Neighbours is for a segment of a chain.
	Neighbours convex.Neighbours
}

// A shape is a piece in the world. Its hull is kept apart.
type shape struct {
	// box has room for the shape to move in. A pair exists for exactly the shapes whose searched boxes meet.
	box, searched geom.Rect
	body          int32
	kind          Kind
	// moved is set while it is on the list of that name, and fresh until it has been searched with.
	alive, moved, fresh bool
	Surface
	neighbours convex.Neighbours
	// collider is the first of its collider's shapes, which are together on the body's list, and pieces is their number.
	collider, pieces int32
	next, previous   int32
	// pairs starts its list of them. Each link is twice the pair plus the side that this shape is on.
	pairs int32
}

func (c *shape) chained() bool { return c.neighbours[0] != Vec{} || c.neighbours[1] != Vec{} }

// AddCollider adds some pieces to a body, and wakes it.
func (s *State) AddCollider(to BodyID, surface Surface, pieces []Piece) ColliderID {
	b := &s.bodies[to]
	for i := range pieces {
		id, fresh := take(&s.freeShapes, len(s.shapes))
		if fresh {
			s.shapes = append(s.shapes, shape{})
		}
		p := &pieces[len(pieces)-1-i]
		s.shapes[id] = shape{
			body: int32(to), alive: true, moved: s.shapes[id].moved, Surface: surface, neighbours: p.Neighbours, pieces: int32(len(pieces)), next: b.shapes,
		}
		if s.hulls.set(id, p.Hull); b.shapes != 0 {
			s.shapes[b.shapes].previous = id
		}
		b.shapes = id
		s.enter(id)
	}
	for id, i := b.shapes, 0; i < len(pieces); id, i = s.shapes[id].next, i+1 {
		s.shapes[id].collider = b.shapes
	}
	s.reweigh(int32(to))
	s.Wake(to)
	return ColliderID(b.shapes)
}

// RemoveCollider removes a collider, and wakes its body and what touched it.
func (s *State) RemoveCollider(id ColliderID) {
	first := s.shapes[id]
	// Pairs go before shapes do, since ending a touch looks through the whole collider.
	for shape, i := int32(id), int32(0); i < first.pieces; shape, i = s.shapes[shape].next, i+1 {
		s.dropPairs(shape)
	}
	for shape, i := int32(id), int32(0); i < first.pieces; i++ {
		next := s.shapes[shape].next
		s.removeShape(shape)
		shape = next
	}
	s.reweigh(first.body)
	s.Wake(BodyID(first.body))
}

func (s *State) removeShape(id int32) {
	s.withdraw(id)
	c := &s.shapes[id]
	if c.previous == 0 {
		s.bodies[c.body].shapes = c.next
	} else {
		s.shapes[c.previous].next = c.next
	}
	if c.next != 0 {
		s.shapes[c.next].previous = c.previous
	}
	*c = shape{moved: c.moved}
	s.hulls.set(id, convex.Hull{})
	s.freeShapes = append(s.freeShapes, id)
}

// enter puts a shape into its body's tree.
func (s *State) enter(id int32) {
	c := &s.shapes[id]
	c.kind, c.fresh = s.bodies[c.body].Kind, true
	c.box = s.roomyBox(id, s.tightBox(id))
	s.trees[c.kind].Insert(id, c.box)
	s.noteMoved(id)
}

// withdraw undoes enter.
func (s *State) withdraw(id int32) {
	s.dropPairs(id)
	s.trees[s.shapes[id].kind].Remove(id)
}

func (s *State) dropPairs(id int32) {
	for c := &s.shapes[id]; c.pairs != 0; {
		p := &s.pairs[c.pairs>>1]
		if p.points > 0 {
			s.Wake(BodyID(p.bodies[0]))
			s.Wake(BodyID(p.bodies[1]))
		}
		s.removePair(c.pairs>>1, &s.ended)
	}
}

func (s *State) noteMoved(id int32) {
	c := &s.shapes[id]
	if s.jolt(c.body); !c.moved {
		c.moved, s.moved = true, append(s.moved, id)
	}
}

// tightBox meets that of any shape that this one could have a contact with.
func (s *State) tightBox(id int32) geom.Rect {
	half := s.metres(near / 2)
	return s.hulls.of[id].Bounds(poseOf(&s.frames[s.shapes[id].body])).Grow(Vec{X: half, Y: half})
}

// roomyBox adds a margin, and room for a few more steps like the last.
func (s *State) roomyBox(id int32, tight geom.Rect) geom.Rect {
	const margin, ahead = 0.04, 4
	c := &s.shapes[id]
	if c.kind == Static {
		return tight
	}
	size, m := tight.Size(), &s.motions[c.body]
	longer := max(size.X, size.Y)
	room := min(s.metres(margin), longer/8)
	box := tight.Grow(Vec{X: room, Y: room})
	way := Vec{X: fmath.Clamp(ahead*m.DX, -longer, longer), Y: fmath.Clamp(ahead*m.DY, -longer, longer)}
	return box.Union(geom.Rect{Min: tight.Min.Add(way), Max: tight.Max.Add(way)})
}

// refitBox gives a shape a new box if it has left its own, and reports whether it did.
func (s *State) refitBox(id int32) bool {
	c, tight := &s.shapes[id], s.tightBox(id)
	if c.box.Covers(tight) {
		return false
	}
	c.box = s.roomyBox(id, tight)
	return true
}

// refitTrees tells the trees of the shapes that have outgrown their boxes.
func (w *World) refitTrees() {
	var counts [kindCount]int
	for _, id := range w.outgrown {
		counts[w.shapes[id].kind]++
	}
	// Going over a whole tree costs as much as moving one item in this many.
	const many = 32
	var wholesale [kindCount]bool
	for kind, count := range counts {
		wholesale[kind] = count > 8 && count*many > w.trees[kind].Len()
	}
	for _, id := range w.outgrown {
		c := &w.shapes[id]
		if w.noteMoved(id); wholesale[c.kind] {
			w.trees[c.kind].Set(id, c.box)
		} else {
			w.trees[c.kind].Move(id, c.box)
		}
	}
	for kind := range w.trees {
		if wholesale[kind] {
			w.trees[kind].Refit(&w.rebuilding)
		}
	}
	w.outgrown = w.outgrown[:0]
}
