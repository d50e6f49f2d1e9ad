package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
	"github.com/weft-engine/weft/packages/physics/internal/wide"
)

// A change is what must be done to a pair on one goroutine.
type change struct {
	pair           int32
	points         uint8
	touching, gone bool
}

// updateContacts brings every active pair up to date, and wakes what gains a contact.
func (w *World) updateContacts() {
	parts := w.team.Loop(len(w.active), 256, w.stages.collide)
	for _, id := range w.jolted {
		w.tracks[id].jolted = false
	}
	w.jolted = w.jolted[:0]
	for i := range parts {
		for _, c := range w.parts[i].changed {
			p := &w.pairs[c.pair]
			if c.gone {
				w.removePair(c.pair, &w.Events.Ended)
				continue
			}
			if c.points > 0 && p.points == 0 {
				w.wakeSleeper(p.bodies[0])
				w.wakeSleeper(p.bodies[1])
			}
			if w.setPoints(c.pair, c.points); c.touching {
				w.setTouching(c.pair, true, &w.Events.Began)
			} else {
				w.setTouching(c.pair, false, &w.Events.Ended)
			}
		}
	}
}

func (w *World) collide(part, from, to int) {
	changed, tracks := w.parts[part].changed[:0], w.tracks
	margins := convex.Margins{Near: w.metres(near), Slop: w.metres(Slop)}
	var moved convex.Hull
	var contact convex.Contact
	for i := from; i < to; i++ {
		a := &w.active[i]
		first, second := &tracks[a.bodies[0]], &tracks[a.bodies[1]]
		travel, jolted := first.travel+second.travel, first.jolted || second.jolted
		if travel < a.due && !jolted {
			continue
		}
		p := &w.pairs[a.pair]
		shapeA, shapeB := &w.shapes[p.shapes[0]], &w.shapes[p.shapes[1]]
		c := change{pair: a.pair, gone: jolted && !shapeA.box.Overlaps(shapeB.box)}
		if a.due = math.Inf(1); !c.gone && !p.muted {
			relative := poseOf(&w.frames[a.bodies[0]]).Relative(poseOf(&w.frames[a.bodies[1]]))
			hull := &w.hulls[p.shapes[0]]
			moved.Place(&w.hulls[p.shapes[1]], relative)
			var slack float32
			if p.sensor {
				c.touching, slack = w.sense(a.pair, hull, &moved)
			} else {
				contact.Collide(hull, &moved, margins)
				if slack = contact.Distance - margins.Near; contact.Count > 0 || p.passing {
					w.admit(p, &contact, hull, &moved, relative, margins)
				}
				w.record(a.pair, &contact, relative)
				c.points, c.touching = uint8(contact.Count), contact.Count > 0 && (p.touching || contact.Distance < margins.Slop)
			}
			a.due = travel + float64(max(slack, w.metres(drift)))
		}
		if c.gone || c.points != a.points || c.touching != a.touching {
			changed = append(changed, c)
		}
	}
	w.parts[part].changed = changed
}

// sense tells whether a sensor overlaps a shape, and how far they can move before that changes.
func (s *State) sense(id int32, sensor, other *convex.Hull) (touching bool, slack float32) {
	g, m := convex.Between(sensor, other), &s.manifolds[id]
	arm := g.OnB.Sub(s.bodies[s.pairs[id].bodies[0]].centre)
	m.NX, m.NY, m.Points[0].AX, m.Points[0].AY = g.Normal.X, g.Normal.Y, arm.X, arm.Y
	return g.Distance < 0, fmath.Abs(g.Distance)
}

// upright is the cosine of the furthest that a one-way surface pushes from its direction.
const upright = 0.5

// admit takes away the points that a chain's joins, or a one-way surface, must not make.
func (s *State) admit(p *pair, c *convex.Contact, hull, other *convex.Hull, relative convex.Pose, m convex.Margins) {
	a, b := &s.shapes[p.shapes[0]], &s.shapes[p.shapes[1]]
	if c.Count == 0 {
		p.passing = false
		return
	}
	if a.neighbours != [2]Vec{} {
		c.Smooth(hull, &a.neighbours, other, m)
	}
	if a.Up == (Vec{}) && b.Up == (Vec{}) || c.Count == 0 {
		return
	}
	// A body that starts on the wrong side goes through, until it has come out on the right one.
	right := (a.Up == Vec{} || c.Normal.Dot(a.Up) > upright) && (b.Up == Vec{} || c.Normal.Dot(relative.Turn(b.Up)) < -upright)
	if p.passing {
		p.passing = !right || c.Distance < -m.Slop
	} else {
		p.passing = !right
	}
	if p.passing {
		c.Count = 0
	}
}

// record writes a pair's manifold, in which each point keeps the impulses of the one that it follows on from.
func (s *State) record(id int32, c *convex.Contact, relative convex.Pose) {
	p, m := &s.pairs[id], &s.manifolds[id]
	if c.Count == 0 {
		return
	}
	a, b := &s.shapes[p.shapes[0]], &s.shapes[p.shapes[1]]
	centreA, centreB := s.bodies[p.bodies[0]].centre, s.bodies[p.bodies[1]].centre
	var kept [2][2]float32
	const alike = 0.7
	if p.points == 0 {
		m.Friction, m.Bounce = fmath.Sqrt(a.Friction*b.Friction), max(a.Bounce, b.Bounce)
	} else if c.Normal.Dot(Vec{X: m.NX, Y: m.NY}) > alike {
		kept = [2][2]float32{{m.Points[0].Push, m.Points[0].Grip}, {m.Points[1].Push, m.Points[1].Grip}}
		apart := func(old int, now Vec) float32 {
			return now.Sub(centreA).Sub(Vec{X: m.Points[old].AX, Y: m.Points[old].AY}).LengthSquared()
		}
		if p.points == 1 && c.Count == 2 && apart(0, c.OnA[1]) < apart(0, c.OnA[0]) || p.points == 2 && c.Count == 1 && apart(1, c.OnA[0]) < apart(0, c.OnA[0]) {
			kept[0], kept[1] = kept[1], kept[0]
		}
	}
	m.NX, m.NY = c.Normal.X, c.Normal.Y
	// The tangent runs counter-clockwise round the first shape.
	belt := -(a.Belt + b.Belt)
	m.Points[1] = wide.ManifoldPoint{Belt: belt}
	for i := range c.Count {
		onA, onB := c.OnA[i].Sub(centreA), relative.Local(c.OnB[i]).Sub(centreB)
		m.Points[i] = wide.ManifoldPoint{AX: onA.X, AY: onA.Y, BX: onB.X, BY: onB.Y, Push: kept[i][0], Grip: kept[i][1], Weight: 1, Belt: belt}
	}
}

func (t *Touch) key() [2]uint64 { return [2]uint64{min(t.A, t.B), max(t.A, t.B)} }

func compareTouches(a, b Touch) int {
	first, second := a.key(), b.key()
	return cmp.Or(cmp.Compare(first[0], second[0]), cmp.Compare(first[1], second[1]))
}

// cancel drops the touches that ended and began again in one step, as when a body goes from one piece of a chain to the next.
func (e *Events) cancel() {
	if len(e.Ended) == 0 || len(e.Began) == 0 {
		return
	}
	slices.SortStableFunc(e.Ended, compareTouches)
	e.cancelled = append(e.cancelled[:0], make([]bool, len(e.Ended))...)
	e.Began = slices.DeleteFunc(e.Began, func(t Touch) bool {
		at, found := slices.BinarySearchFunc(e.Ended, t, compareTouches)
		if found = found && !e.cancelled[at] && e.Ended[at].Sensor == t.Sensor; found {
			e.cancelled[at] = true
		}
		return found
	})
	kept := e.Ended[:0]
	for i, t := range e.Ended {
		if !e.cancelled[i] {
			kept = append(kept, t)
		}
	}
	e.Ended = kept
}
