package solver

import (
	"math/bits"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
	"github.com/weft-engine/weft/packages/physics/internal/wide"
)

// A pair is two shapes whose boxes meet.
type pair struct {
	shapes, bodies [2]int32
	// These link it into each shape's list.
	next, previous [2]int32
	// activeAt is one more than its place among the active, or zero.
	activeAt int32
	// points is the number in its manifold. If there are any, it has a colour.
	points, colour uint8
	// A pair is touching from when its shapes meet until they are too far apart for a contact. It is muted while a joint says so,
	// and passing while a body goes through a one-way surface.
	touching, muted, passing, sensor bool
	// fussy is set if a shape is one-way or part of a chain.
	fussy bool
	// wedged is set while two bodies that were put inside each other are eased apart.
	wedged bool
}

// An activePair holds what every step reads of a pair.
type activePair struct {
	// seen is the second body's centre and turn, from the first's, when the pair was last looked at.
	// What was found then holds until some point of it has moved by the slack.
	seen   convex.Pose
	slack  float32
	pair   int32
	bodies [2]int32
	// These mirror the pair's. Fixed has a bit for each body that cannot be pushed.
	points, colour, fixed uint8
	touching              bool
}

// findPairs searches the trees with each shape that has moved. Only a pair whose boxes did not meet before can be new,
// so none has to be looked up.
func (w *World) findPairs() {
	if len(w.moved) == 0 {
		return
	}
	for kind := range w.trees {
		w.trees[kind].Tidy(&w.rebuilding)
	}
	parts := w.team.Loop(len(w.moved), 64, w.stages.search)
	for i := range parts {
		for _, found := range w.parts[i].found {
			w.addPair(found[0], found[1])
		}
	}
	for _, id := range w.moved {
		c := &w.shapes[id]
		c.searched, c.moved, c.fresh = c.box, false, false
	}
	w.moved = w.moved[:0]
}

func (w *World) search(part, from, to int) {
	found := w.parts[part].found[:0]
	for _, id := range w.moved[from:to] {
		a := &w.shapes[id]
		visit := func(other int32) bool {
			b := &w.shapes[other]
			isNew := a.fresh || b.fresh || !a.searched.Overlaps(b.searched)
			if isNew && (!b.moved || other > id) && canMeet(a, b) {
				found = append(found, [2]int32{id, other})
			}
			return true
		}
		for kind := Dynamic; kind < kindCount && a.alive; kind++ {
			if kind != Static || a.kind != Static {
				w.trees[kind].Search(a.box, visit)
			}
		}
	}
	w.parts[part].found = found
}

func canMeet(a, b *shape) bool {
	if a.body == b.body || a.Layers&b.Mask == 0 || b.Layers&a.Mask == 0 {
		return false
	} else if a.Sensor || b.Sensor {
		return a.Sensor != b.Sensor
	}
	return a.kind == Dynamic || b.kind == Dynamic
}

// rank is higher for the shape that goes first in a pair, and in whose frame the contact is found.
func (s *State) rank(id int32) int {
	c := &s.shapes[id]
	switch {
	case c.Sensor:
		return 5
	case c.chained():
		return 4
	case c.kind != Dynamic:
		return 3
	}
	return min(int(s.hulls.of[id].Count), 2)
}

func (s *State) addPair(a, b int32) {
	if rankA, rankB := s.rank(a), s.rank(b); rankA < rankB || rankA == rankB && a > b {
		a, b = b, a
	}
	id, fresh := take(&s.freePairs, len(s.pairs))
	if fresh {
		s.pairs, s.manifolds = append(s.pairs, pair{}), append(s.manifolds, wide.Manifold{})
	}
	p := &s.pairs[id]
	*p = pair{shapes: [2]int32{a, b}, bodies: [2]int32{s.shapes[a].body, s.shapes[b].body}, sensor: s.shapes[a].Sensor}
	first, second, m := &s.shapes[a], &s.shapes[b], &s.manifolds[id]
	p.muted, p.fussy = s.joined(p.bodies[0], p.bodies[1]), first.chained() || first.Up != Vec{} || second.Up != Vec{}
	m.Friction, m.Bounce = fmath.Sqrt(first.Friction*second.Friction), max(first.Bounce, second.Bounce)
	// The tangent runs counter-clockwise round the first shape.
	m.Points[0].Belt = -(first.Belt + second.Belt)
	m.Points[1].Belt = m.Points[0].Belt
	for side, shape := range p.shapes {
		head, link := &s.shapes[shape].pairs, 2*id+int32(side)
		if p.next[side] = *head; *head != 0 {
			s.pairs[*head>>1].previous[*head&1] = link
		}
		*head = link
	}
	// With neither awake, one is static and has just been put there.
	if s.bodies[p.bodies[0]].awakeAt|s.bodies[p.bodies[1]].awakeAt == 0 {
		s.Wake(BodyID(p.bodies[0]))
		s.Wake(BodyID(p.bodies[1]))
	}
	s.activate(id)
}

func (s *State) removePair(id int32, ended *[]Touch) {
	p := &s.pairs[id]
	s.setTouching(id, false, ended)
	s.setPoints(id, 0)
	s.deactivate(id)
	for side, shape := range p.shapes {
		next, previous := p.next[side], p.previous[side]
		if previous == 0 {
			s.shapes[shape].pairs = next
		} else {
			s.pairs[previous>>1].next[previous&1] = next
		}
		if next != 0 {
			s.pairs[next>>1].previous[next&1] = previous
		}
	}
	*p, s.manifolds[id] = pair{}, wide.Manifold{}
	s.freePairs = append(s.freePairs, id)
}

// eachPair calls visit, which must not remove it, with each pair of a body and the other body in it.
func (s *State) eachPair(body int32, visit func(pair, other int32)) {
	for shape := s.bodies[body].shapes; shape != 0; shape = s.shapes[shape].next {
		for link := s.shapes[shape].pairs; link != 0; link = s.pairs[link>>1].next[link&1] {
			visit(link>>1, s.pairs[link>>1].bodies[link&1^1])
		}
	}
}

func (s *State) activate(id int32) {
	p := &s.pairs[id]
	if p.activeAt != 0 {
		return
	}
	a := activePair{slack: -1, pair: id, bodies: p.bodies, points: p.points, colour: p.colour, touching: p.touching}
	for side, body := range p.bodies {
		if s.bodies[body].Kind != Dynamic {
			a.fixed |= 1 << side
		}
	}
	s.active, s.churn = append(s.active, a), s.churn+1
	p.activeAt = int32(len(s.active))
	s.layout.stale = s.layout.stale || p.points > 0
}

// expire has a pair looked at in the next step, however little it has moved.
func (s *State) expire(id int32) {
	if at := s.pairs[id].activeAt; at != 0 {
		s.active[at-1].slack = -1
	}
}

func (s *State) deactivate(id int32) {
	p := &s.pairs[id]
	if p.activeAt == 0 {
		return
	}
	last := s.active[len(s.active)-1]
	s.active[p.activeAt-1], s.pairs[last.pair].activeAt = last, p.activeAt
	s.active, p.activeAt, s.churn = s.active[:len(s.active)-1], 0, s.churn+1
	s.layout.stale = s.layout.stale || p.points+last.points > 0
}

// Contacts of the colour overflow found no other free, and are solved one at a time.
const (
	colourCount = 24
	overflow    = colourCount
)

// setPoints gives a pair that gains a contact a colour, or takes it back.
func (s *State) setPoints(id int32, points uint8) {
	p := &s.pairs[id]
	if points == p.points {
		return
	}
	a, b := &s.bodies[p.bodies[0]], &s.bodies[p.bodies[1]]
	if p.points == 0 {
		free := ^(a.colours | b.colours) & (1<<colourCount - 1)
		switch {
		case free == 0:
			p.colour = overflow
		case a.Kind == Dynamic && b.Kind == Dynamic:
			p.colour = uint8(bits.TrailingZeros32(free))
		default:
			// These are solved last, so that a pile never ends a substep pressing into the ground.
			p.colour = uint8(bits.Len32(free) - 1)
		}
	}
	for _, body := range [...]*body{a, b} {
		if (p.points == 0 || points == 0) && body.Kind == Dynamic && p.colour != overflow {
			body.colours ^= 1 << p.colour
		}
	}
	if p.points = points; p.activeAt != 0 {
		s.active[p.activeAt-1].points, s.active[p.activeAt-1].colour, s.layout.stale = points, p.colour, true
	}
}

// setTouching adds to events, unless other pieces of the two colliders touch.
func (s *State) setTouching(id int32, touching bool, events *[]Touch) {
	p := &s.pairs[id]
	if p.touching == touching {
		return
	}
	if p.touching = false; !s.collidersTouch(p) {
		*events = append(*events, s.touchOf(id, touching))
	}
	if p.touching = touching; p.activeAt != 0 {
		s.active[p.activeAt-1].touching = touching
	}
}

func (s *State) collidersTouch(p *pair) bool {
	a, b := &s.shapes[p.shapes[0]], &s.shapes[p.shapes[1]]
	if a.pieces+b.pieces == 2 {
		return false
	} else if a.pieces > b.pieces {
		a, b = b, a
	}
	for shape, i := a.collider, int32(0); i < a.pieces; shape, i = s.shapes[shape].next, i+1 {
		for link := s.shapes[shape].pairs; link != 0; link = s.pairs[link>>1].next[link&1] {
			if other := &s.pairs[link>>1]; other.touching && s.shapes[other.shapes[link&1^1]].collider == b.collider {
				return true
			}
		}
	}
	return false
}

func (s *State) touchBetween(a, b int32) Touch {
	first, second := &s.shapes[a], &s.shapes[b]
	return Touch{A: first.Tag, B: second.Tag, BodyA: s.bodies[first.body].Tag, BodyB: s.bodies[second.body].Tag, Sensor: first.Sensor}
}

func (s *State) touchOf(id int32, placed bool) Touch {
	p, m := &s.pairs[id], &s.manifolds[id]
	t := s.touchBetween(p.shapes[0], p.shapes[1])
	if placed {
		f := &s.frames[p.bodies[0]]
		arm := Vec{X: m.Points[0].AX, Y: m.Points[0].AY}
		if p.points == 2 {
			arm = arm.Lerp(Vec{X: m.Points[1].AX, Y: m.Points[1].AY}, 0.5)
		}
		t.Point, t.Normal = centreOf(f).Add(poseOf(f).Turn(arm)), poseOf(f).Turn(Vec{X: m.NX, Y: m.NY})
	}
	return t
}
