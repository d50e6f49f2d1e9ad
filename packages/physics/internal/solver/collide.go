package solver

import (
	"cmp"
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

// A collider looks at the pairs of one range.
type collider struct {
	*State
	margins convex.Margins
	// stiffness is that of the contacts.
	drift, stiffness float32
	moved            convex.Hull
	contact          convex.Contact
}

func (w *World) collide(part, from, to int) {
	changed, tracks, frames := w.parts[part].changed[:0], w.tracks, w.frames
	c := collider{State: w.State, margins: convex.Margins{Near: w.metres(near), Slop: w.metres(Slop)}, drift: w.metres(drift)}
	c.stiffness = w.contactSoftness().stiffness
	for i := range w.active[from:to] {
		a := &w.active[from+i]
		first, second := &tracks[a.bodies[0]], &tracks[a.bodies[1]]
		if first.jolted || second.jolted {
			if p := &w.pairs[a.pair]; !w.shapes[p.shapes[0]].box.Overlaps(w.shapes[p.shapes[1]].box) {
				changed = append(changed, change{pair: a.pair, gone: true})
				continue
			}
		}
		fa, fb := &frames[a.bodies[0]], &frames[a.bodies[1]]
		turn := convex.Pose{Cos: fa.Cos, Sin: fa.Sin}
		at, facing := turn.Unturn(Vec{X: fb.X - fa.X, Y: fb.Y - fa.Y}), turn.Unturn(Vec{X: fb.Cos, Y: fb.Sin})
		shift, swing := at.Sub(a.seen.At).LengthSquared(), facing.Sub(Vec{X: a.seen.Cos, Y: a.seen.Sin}).LengthSquared()
		// The square of a sum is at most twice the sum of the squares.
		if a.slack > 0 && 2*(shift+float32(swing*float32(second.reach*second.reach))) < a.slack*a.slack {
			continue
		}
		a.seen = convex.Pose{At: at, Cos: facing.X, Sin: facing.Y}
		if points, touching := c.look(a, first, second); points != a.points || touching != a.touching {
			changed = append(changed, change{pair: a.pair, points: points, touching: touching})
		}
	}
	w.parts[part].changed = changed
}

// look works a pair's manifold out afresh, and sets its slack.
func (c *collider) look(a *activePair, first, second *track) (points uint8, touching bool) {
	p, contact := &c.pairs[a.pair], &c.contact
	if a.slack = endless; p.muted {
		return 0, false
	}
	hull, other, relative := &c.hulls.of[p.shapes[0]], &c.hulls.of[p.shapes[1]], a.seen
	relative.At = relative.At.Add(first.centre).Sub(relative.Turn(second.centre))
	switch {
	case p.sensor:
		c.moved.Place(other, relative)
		touching, a.slack = c.sense(a.pair, hull, &c.moved)
		a.slack = max(a.slack, c.drift)
		return 0, touching
	case hull.Count+other.Count == 2 && !p.fussy:
		contact.Circles(hull.Points[0], hull.Radius, relative.Apply(other.Points[0]), other.Radius, c.margins.Near)
	default:
		c.moved.Place(other, relative)
		contact.Collide(hull, &c.moved, c.margins)
	}
	if a.slack = contact.Distance - c.margins.Near; a.slack < c.drift {
		a.slack = c.drift
	}
	if p.fussy {
		c.admit(p, contact, hull, &c.moved, relative, c.margins)
	}
	if contact.Count == 0 {
		p.wedged = false
		return 0, false
	}
	if p.wedged || a.points == 0 && c.wedgedNow(a) {
		c.ease(p)
	}
	record(&c.manifolds[a.pair], a.points, contact, first.centre, a.seen)
	return uint8(contact.Count), a.touching || contact.Distance < c.margins.Slop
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
	if a.chained() {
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

// record writes a manifold that had some points. Each new one keeps the impulses of the one that it follows on from.
// Centre is the first body's, and second is where the second's is from there.
func record(m *wide.Manifold, had uint8, c *convex.Contact, centre Vec, second convex.Pose) {
	const alike = 0.7
	first, last := &m.Points[0], &m.Points[1]
	apart := func(old *wide.ManifoldPoint, now Vec) float32 {
		return now.Sub(centre).Sub(Vec{X: old.AX, Y: old.AY}).LengthSquared()
	}
	switch {
	case had == 0 || c.Normal.Dot(Vec{X: m.NX, Y: m.NY}) <= alike:
		first.Push, first.Grip, last.Push, last.Grip = 0, 0, 0, 0
	case int(had) == c.Count:
	case had == 1 && apart(first, c.OnA[1]) < apart(first, c.OnA[0]), had == 2 && apart(last, c.OnA[0]) < apart(first, c.OnA[0]):
		*first, *last = *last, *first
	}
	if m.NX, m.NY = c.Normal.X, c.Normal.Y; c.Count == 1 && last.Weight != 0 {
		*last = wide.ManifoldPoint{Belt: last.Belt}
	}
	for i := range c.Count {
		p, onA, onB := &m.Points[i], c.OnA[i].Sub(centre), second.Local(c.OnB[i].Sub(centre))
		p.AX, p.AY, p.BX, p.BY, p.Weight = onA.X, onA.Y, onB.X, onB.Y, 1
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
