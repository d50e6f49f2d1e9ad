package solver

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
	"github.com/weft-engine/weft/packages/physics/internal/wide"
)

// sweepAll takes each of some bodies back to the first thing on its way, and then brings the trees up to date.
func (w *World) sweepAll(bodies []int32) {
	if w.sweeping = bodies; len(bodies) > 0 {
		for i := range w.team.Loop(len(bodies), 64, w.stages.sweep) {
			p, e := &w.parts[i], &w.Events
			w.outgrown, e.Began, e.Ended = append(w.outgrown, p.outgrown...), append(e.Began, p.crossed...), append(e.Ended, p.crossed...)
		}
	}
	w.refitTrees()
}

// A sweeper follows one body along its way in this step.
type sweeper struct {
	*World
	id   int32
	path convex.Path
	// stop is the part of the way at which it meets a body, met. Where it cannot move at all, blocked is the way out.
	stop    float32
	met     int32
	blocked Vec
	// pressed is set if it starts in something, and fixed if it is to meet only static bodies.
	pressed, fixed bool
	// sensors holds those that it has crossed.
	sensors [8]crossing
	crossed int
}

type crossing struct {
	sensor, shape int32
	hit           convex.Hit
}

func (w *World) sweep(part, from, to int) {
	out := &w.parts[part]
	out.outgrown, out.crossed = out.outgrown[:0], out.crossed[:0]
	for _, id := range w.sweeping[from:to] {
		b, f, m := &w.bodies[id], &w.frames[id], &w.motions[id]
		delta := Vec{X: m.DX, Y: m.DY}
		s := sweeper{World: w, id: id, stop: 1, path: convex.Path{Pivot: b.centre, From: centreOf(f).Sub(delta), Delta: delta, Angle: b.angle - m.Turn, Turn: m.Turn}}
		s.followAll()
		b.pressed = s.pressed || s.stop < 1
		if back := s.stop - 1; back < 0 {
			w.shift(b, f, delta.Scale(back), float32(m.Turn*back))
			// It has not fallen for the time that it lost.
			fall := w.settings.Gravity.Scale(float32(b.GravityScale*w.dt) * back)
			m.VX, m.VY, m.DX, m.DY, m.Turn = m.VX+fall.X, m.VY+fall.Y, float32(m.DX*s.stop), float32(m.DY*s.stop), float32(m.Turn*s.stop)
			s.goAlong(b, f, m)
		}
		out.outgrown, out.crossed = w.appendOutgrown(out.outgrown, b), s.appendCrossed(out.crossed)
	}
}

// goAlong takes a body that has been stopped along with what it met, for the rest of the step.
func (s *sweeper) goAlong(b *body, f *wide.Frame, m *wide.Motion) {
	other := &s.motions[s.met]
	if speed := s.blocked.Dot(Vec{X: m.VX - other.VX, Y: m.VY - other.VY}); speed < 0 {
		m.VX, m.VY = m.VX-float32(speed*s.blocked.X), m.VY-float32(speed*s.blocked.Y)
	}
	way := Vec{X: other.DX, Y: other.DY}.Scale(1 - s.stop)
	if way == (Vec{}) {
		return
	}
	rest := sweeper{World: s.World, id: s.id, stop: 1, fixed: true, path: convex.Path{Pivot: b.centre, From: centreOf(f), Delta: way, Angle: b.angle}}
	rest.followAll()
	way = way.Scale(rest.stop)
	s.shift(b, f, way, 0)
	m.DX, m.DY = m.DX+way.X, m.DY+way.Y
}

func (s *sweeper) followAll() {
	for shape := s.bodies[s.id].shapes; shape != 0; shape = s.shapes[shape].next {
		s.follow(shape)
	}
}

func (s *sweeper) follow(id int32) {
	own, b := &s.shapes[id], &s.bodies[s.id]
	if own.Sensor {
		return
	}
	start := geom.Rect{Min: s.path.From, Max: s.path.From}.Grow(Vec{X: b.reach, Y: b.reach})
	if b.shapes != id || own.next != 0 {
		// One piece of many is better bounded by itself, with room for its arc.
		arc := float32(min(max(s.path.Turn, -s.path.Turn), 2) * b.reach)
		start = s.hulls.of[id].Bounds(s.path.At(0)).Grow(Vec{X: arc, Y: arc})
	}
	for kind := Dynamic; kind < kindCount; kind++ {
		if kind == Dynamic && !b.Bullet || s.fixed && kind != Static {
			continue
		}
		s.trees[kind].Sweep(start, s.path.Delta, s.stop, func(other int32) float32 {
			// Other bullets are being moved meanwhile.
			if c := &s.shapes[other]; (c.kind != Dynamic || !s.bodies[c.body].Bullet) && canMeet(own, c) && !s.joined(s.id, c.body) {
				s.against(id, other)
			}
			return s.stop
		})
	}
}

// against sweeps a shape that is a little smaller than the real one. So sliding along a surface never counts,
// and a body that is stopped overlaps enough for the next step to give it a contact.
func (s *sweeper) against(id, other int32) {
	c, hull, target := &s.shapes[other], &s.hulls.of[id], &s.hulls.of[other]
	// The other body is taken to be where it ended, and its motion is given to this one.
	pose, carried := poseOf(&s.frames[c.body]), Vec{X: s.motions[c.body].DX, Y: s.motions[c.body].DY}
	path := s.path
	path.From, path.Delta = pose.Local(path.From.Add(carried)), pose.Unturn(path.Delta.Sub(carried))
	path.Angle -= s.bodies[c.body].angle

	thickness := hull.Thickness()
	inset := min(s.metres(2*Slop), thickness/4)
	inner, tolerance := hull.Inset(inset), max(inset/2, s.metres(Slop/10))
	hit, outcome := convex.Sweep(target, &inner, &path, s.stop, tolerance)
	if c.Sensor {
		if outcome == convex.Struck && s.crossed < len(s.sensors) {
			hit.Point, hit.Normal = pose.Apply(hit.Point), pose.Turn(hit.Normal)
			s.sensors[s.crossed], s.crossed = crossing{other, id, hit}, s.crossed+1
		}
		return
	}
	// A body that is in a one-way surface is going through it, unless a contact holds it.
	landed := outcome == convex.Struck && hit.Normal.Dot(c.Up) > upright
	if c.Up != (Vec{}) && !landed && (outcome != convex.Unsure || s.pairOf(id, other).points == 0) || s.shapes[id].Up != (Vec{}) {
		return
	}
	if outcome == convex.Unsure {
		// Its contact holds it, but for a hard spin or a heavy push. Its middle, at least, must stay on this side.
		core := convex.Hull{Count: 1, Radius: thickness / 4, Points: [convex.MaxPoints]Vec{hull.Middle()}}
		s.pressed = true
		if hit, outcome = convex.Sweep(target, &core, &path, s.stop, max(thickness/16, s.metres(Slop/100))); outcome == convex.Unsure && thickness > 0 {
			if out, crosses := sinks(target, core.Points[0], &path, hit.Fraction); crosses {
				s.stop, s.met, s.blocked = hit.Fraction, c.body, pose.Turn(out)
			}
		}
	}
	if outcome == convex.Struck {
		s.stop, s.met, s.blocked = hit.Fraction, c.body, Vec{}
	}
}

// pairOf returns the pair of two shapes, or a blank one.
func (s *State) pairOf(id, other int32) *pair {
	for link := s.shapes[id].pairs; link != 0; link = s.pairs[link>>1].next[link&1] {
		if p := &s.pairs[link>>1]; p.shapes[link&1^1] == other {
			return p
		}
	}
	return &s.pairs[0]
}

// sinks reports whether a point that is just outside a hull, at some part of its path, goes on to halve that distance.
func sinks(target *convex.Hull, point Vec, path *convex.Path, fraction float32) (out Vec, ok bool) {
	from := path.At(fraction).Apply(point)
	dot := convex.Hull{Count: 1, Points: [convex.MaxPoints]Vec{from}}
	gap := convex.Between(target, &dot).Distance
	if gap <= 0 {
		return out, false
	}
	hit, ok := convex.Cast(target, &dot, path.At(1).Apply(point).Sub(from), gap/2, gap/8)
	return hit.Normal, ok
}

// appendCrossed adds the sensors that the body has gone into and out of, which no pair will ever see.
func (s *sweeper) appendCrossed(touches []Touch) []Touch {
	first := len(touches)
next:
	for _, c := range s.sensors[:s.crossed] {
		t := s.touchBetween(c.sensor, c.shape)
		for _, known := range touches[first:] {
			if known.A == t.A && known.B == t.B {
				continue next
			}
		}
		touching := s.pairOf(c.shape, c.sensor).touching || s.collidersTouch(&pair{shapes: [2]int32{c.sensor, c.shape}})
		if c.hit.Fraction < s.stop && !touching && !s.endsInside(c) {
			t.Point, t.Normal = c.hit.Point, c.hit.Normal
			touches = append(touches, t)
		}
	}
	return touches
}

func (s *sweeper) endsInside(c crossing) bool {
	sensor, own := &s.shapes[c.sensor], &s.shapes[c.shape]
	relative := poseOf(&s.frames[sensor.body]).Relative(poseOf(&s.frames[s.id]))
	var moved convex.Hull
	for shape, i := own.collider, int32(0); i < own.pieces; shape, i = s.shapes[shape].next, i+1 {
		moved.Place(&s.hulls.of[shape], relative)
		for piece, j := sensor.collider, int32(0); j < sensor.pieces; piece, j = s.shapes[piece].next, j+1 {
			if convex.Between(&s.hulls.of[piece], &moved).Distance < 0 {
				return true
			}
		}
	}
	return false
}
