package solver

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
	"github.com/weft-engine/weft/packages/physics/internal/wide"
)

// A jointPass is one of the three that a substep makes over the joints.
type jointPass uint8

const (
	// warming applies the impulses that the last substep ended with.
	warming jointPass = iota
	solving
	// relaxing corrects speeds, and leaves errors of place alone.
	relaxing
)

// A link is a joint as one step works on it. Unlike a contact's, its lever arms turn with the bodies in each substep.
type link struct {
	*joint
	a, b                           *wide.Motion
	lightA, lightB, agileA, agileB float32
	// These are at the start of the step: the arms, the axis, the way from centre to centre, and the angle.
	startA, startB, startAxis, between Vec
	startAngle                         float32
	spring                             softness

	// These are as of the last move.
	armA, armB, apart, axis Vec
	angle                   float32

	// done adds up this substep's impulses on B, with the angular ones on each body, and the part of those that is pure twist.
	done struct {
		linear          Vec
		onA, onB, twist float32
	}
	// snapped is set once it has given way, after which it does nothing.
	snapped bool
}

func (w *World) prepareJoints() {
	w.listJoints()
	w.links = slices.Grow(w.links[:0], len(w.liveJoints))[:len(w.liveJoints)]
	w.steady()
	w.firm = soften(jointSwings/w.h, jointDamping, w.h)
	for i, id := range w.liveJoints {
		j := &w.joints[id]
		a, b := j.bodies[0], j.bodies[1]
		fa, fb := &w.frames[a], &w.frames[b]
		l := &w.links[i]
		*l = link{
			joint: j, a: &w.motions[a], b: &w.motions[b], lightA: fa.Lightness, lightB: fb.Lightness, agileA: fa.Agility, agileB: fb.Agility,
			startA: poseOf(fa).Turn(j.AnchorA.Sub(w.bodies[a].centre)), startB: poseOf(fb).Turn(j.AnchorB.Sub(w.bodies[b].centre)),
			startAxis: poseOf(fa).Turn(j.Axis), between: centreOf(fb).Sub(centreOf(fa)), startAngle: w.jointAngle(j),
		}
		if l.follow(); j.Hertz > 0 {
			l.spring = soften(j.Hertz, j.DampingRatio, w.h)
		}
	}
}

// turning returns a pose that turns by an angle. A short series is enough for a small one.
func turning(angle float32) convex.Pose {
	squared := float32(angle * angle)
	if squared > 0.04 {
		return convex.PoseOf(Vec{}, angle)
	}
	return convex.Pose{
		Cos: 1 - float32(squared*(0.5-float32(squared*(1.0/24)))),
		Sin: float32(angle * (1 - float32(squared*(1.0/6-float32(squared*(1.0/120)))))),
	}
}

// follow brings the link up to date with how far its bodies have moved.
func (l *link) follow() {
	turnA := turning(l.a.Turn)
	l.armA, l.armB, l.axis = turnA.Turn(l.startA), turning(l.b.Turn).Turn(l.startB), turnA.Turn(l.startAxis)
	l.apart = l.between.Add(Vec{X: l.b.DX - l.a.DX, Y: l.b.DY - l.a.DY}).Add(l.armB.Sub(l.armA))
	l.angle = l.startAngle + (l.b.Turn - l.a.Turn)
}

// runJoints goes through the joints in order, on one goroutine, which also lets a chain settle faster than colours would.
func (w *World) runJoints(pass jointPass) {
	for i := range w.links {
		s := linkSolver{link: &w.links[i], pass: pass, h: w.h, firm: w.firm, slack: w.metres(Slop), pull: w.metres(mousePull)}
		switch pass {
		case warming:
			// The bodies have been given the last substep's impulses again, along lever arms that have since turned.
			s.apply(s.done.linear.Scale(-1), -s.done.onA, -s.done.onB)
			s.done.twist = 0
		case relaxing:
			s.follow()
			s.firm = rigid()
		}
		if s.snapped {
			continue
		}
		if s.solve(); pass == relaxing && s.BreakForce+s.BreakTorque > 0 {
			s.snap()
		}
	}
}

// snap lets go if this substep's load was too much. It takes back what was past its strength, so that a blow carries on through.
func (s *linkSolver) snap() {
	force, torque, borne := s.done.linear.Scale(1/s.h), s.done.twist/s.h, float32(1)
	if load := force.Length(); s.BreakForce > 0 && load > s.BreakForce {
		s.snapped, borne = true, s.BreakForce/load
	}
	if load := fmath.Abs(torque); s.BreakTorque > 0 && load > s.BreakTorque {
		s.snapped, borne = true, min(borne, s.BreakTorque/load)
	}
	if s.snapped {
		s.force, s.torque = force, torque
		s.apply(s.done.linear.Scale(borne-1), float32(s.done.onA*(borne-1)), float32(s.done.onB*(borne-1)))
	}
}

// mousePull is the strength of a mouse joint that is given none, in metres a second squared: about a hundred times its load's weight.
const mousePull = 1000

type linkSolver struct {
	*link
	pass           jointPass
	h, slack, pull float32
	firm           softness
}

// A row is one coordinate. Its rate is along times the difference of the velocities, plus each spin times its lever.
type row struct {
	along          Vec
	leverA, leverB float32
}

func twisting() row { return row{leverA: 1, leverB: 1} }

// pointRow is the gap between the anchors in a fixed direction.
func (l *link) pointRow(along Vec) row { return row{along, l.armA.Cross(along), l.armB.Cross(along)} }

// slideRow is that in a direction that turns with A.
func (l *link) slideRow(along Vec) row {
	return row{along, l.armA.Add(l.apart).Cross(along), l.armB.Cross(along)}
}

func (l *link) rate(r row) float32 {
	return r.along.Dot(Vec{X: l.b.VX - l.a.VX, Y: l.b.VY - l.a.VY}) + (float32(l.b.Spin*r.leverB) - float32(l.a.Spin*r.leverA))
}

// response is how much an impulse along one row changes the rate of another.
func (l *link) response(r, q row) float32 {
	return float32((l.lightA+l.lightB)*r.along.Dot(q.along)) + float32(float32(l.agileA*r.leverA)*q.leverA) + float32(float32(l.agileB*r.leverB)*q.leverB)
}

func (l *link) apply(linear Vec, onA, onB float32) {
	if a := l.a; l.lightA > 0 {
		a.VX, a.VY, a.Spin = a.VX-float32(linear.X*l.lightA), a.VY-float32(linear.Y*l.lightA), a.Spin-float32(onA*l.agileA)
	}
	if b := l.b; l.lightB > 0 {
		b.VX, b.VY, b.Spin = b.VX+float32(linear.X*l.lightB), b.VY+float32(linear.Y*l.lightB), b.Spin+float32(onB*l.agileB)
	}
	l.done.linear, l.done.onA, l.done.onB = l.done.linear.Add(linear), l.done.onA+onA, l.done.onB+onB
}

func (l *link) push(r row, impulse float32) {
	if l.apply(r.along.Scale(impulse), float32(r.leverA*impulse), float32(r.leverB*impulse)); r.along == (Vec{}) {
		l.done.twist += float32(r.leverB * impulse)
	}
}

// hold drives one row towards a rate, with its impulse kept between two bounds.
func (s *linkSolver) hold(impulse *float32, r row, wanted float32, soft softness, least, most float32) {
	if s.pass == warming {
		s.push(r, *impulse)
		return
	}
	mass := float32(inverse(s.response(r, r)) * soft.share)
	next := fmath.Clamp(float32(*impulse*soft.share)-float32(mass*(s.rate(r)-wanted)), least, most)
	s.push(r, next-*impulse)
	*impulse = next
}

// fix drives one row's error to zero.
func (s *linkSolver) fix(impulse *float32, r row, err float32, soft softness) {
	s.hold(impulse, r, float32(-err*soft.stiffness), soft, -endless, endless)
}

// fixBoth is fix for two rows at once, with the length of their impulses at most some bound.
func (s *linkSolver) fixBoth(r, q row, err Vec, soft softness, most float32) {
	held, next := Vec{X: s.impulses.held[0], Y: s.impulses.held[1]}, Vec{}
	if s.pass == warming {
		held, next = Vec{}, held
	} else {
		rr, rq, qq := float64(s.response(r, r)), float64(s.response(r, q)), float64(s.response(q, q))
		if qq == 0 {
			qq = 1 // Neither body can turn, so there is no angle to hold.
		}
		off := Vec{X: s.rate(r), Y: s.rate(q)}.Add(err.Scale(soft.stiffness))
		x, y := float64(off.X), float64(off.Y)
		if determinant := float64(rr*qq) - float64(rq*rq); determinant > 0 {
			scale := float64(soft.share) / determinant
			next = held.Scale(soft.share).Sub(Vec{X: float32(scale * (float64(qq*x) - float64(rq*y))), Y: float32(scale * (float64(rr*y) - float64(rq*x)))})
		}
		if most < endless {
			next = next.Limit(most)
		}
	}
	s.push(r, next.X-held.X)
	s.push(q, next.Y-held.Y)
	s.impulses.held = [2]float32{next.X, next.Y}
}

func (s *linkSolver) pin(soft softness, most float32) {
	s.fixBoth(s.pointRow(Vec{X: 1}), s.pointRow(Vec{Y: 1}), s.apart, soft, most)
}

// weld holds the angle, and then the anchors by rows that leave the angle alone. So it is as firm at the end of a long arm.
func (s *linkSolver) weld() {
	s.fix(&s.impulses.angle, twisting(), s.angle, s.firm)
	x, y, inertia := s.pointRow(Vec{X: 1}), s.pointRow(Vec{Y: 1}), inverse(s.agileA+s.agileB)
	lever := Vec{X: s.response(x, twisting()), Y: s.response(y, twisting())}.Scale(inertia)
	x.leverA, x.leverB, y.leverA, y.leverB = x.leverA-lever.X, x.leverB-lever.X, y.leverA-lever.Y, y.leverB-lever.Y
	before := s.done.linear
	s.fixBoth(x, y, s.apart.Sub(lever.Scale(s.angle)), s.firm, endless)
	s.done.twist -= lever.Dot(s.done.linear.Sub(before))
}

// free runs the spring and the limits on the joint's coordinate, and its motor on another row or the same.
func (s *linkSolver) free(r row, coordinate float32, driven row) {
	i := &s.impulses
	if s.Hertz > 0 {
		s.fix(&i.spring, r, coordinate-s.Rest, s.spring)
	} else {
		i.spring = 0
	}
	if most := float32(s.MotorForce * s.h); most > 0 {
		s.hold(&i.driven, driven, s.MotorSpeed, rigid(), -most, most)
	} else {
		i.driven = 0
	}
	if s.Limited {
		s.limit(&i.lower, r, coordinate-s.Lower)
		s.limit(&i.upper, row{r.along.Scale(-1), -r.leverA, -r.leverB}, s.Upper-coordinate)
	} else {
		i.lower, i.upper = 0, 0
	}
}

// limit keeps some room from going below zero. What is left of it may be used up in one substep.
func (s *linkSolver) limit(impulse *float32, r row, room float32) {
	if room > 0 {
		s.hold(impulse, r, -room/s.h, rigid(), 0, endless)
	} else {
		s.hold(impulse, r, float32(-room*s.firm.stiffness), s.firm, 0, endless)
	}
}

func (s *linkSolver) solve() {
	switch s.Kind {
	case Revolute:
		s.free(twisting(), s.angle, twisting())
		s.pin(s.firm, endless)
	case Distance:
		length, along := convex.Length(s.apart), Vec{Y: 1}
		if length > s.slack/100 {
			along = s.apart.Scale(1 / length)
		}
		r := s.pointRow(along)
		if s.free(r, length, r); s.Hertz == 0 && !s.Limited && s.MotorForce == 0 {
			s.fix(&s.impulses.held[0], r, length-s.Rest, s.firm)
		} else {
			s.impulses.held[0] = 0
		}
	case Prismatic:
		r, across := s.slideRow(s.axis), s.axis.Perp()
		s.free(r, s.apart.Dot(s.axis), r)
		s.fixBoth(s.slideRow(across), twisting(), Vec{X: s.apart.Dot(across), Y: s.angle}, s.firm, endless)
	case Weld:
		if s.Hertz == 0 {
			s.weld()
			break
		}
		s.fix(&s.impulses.angle, twisting(), s.angle, s.spring)
		s.pin(s.firm, endless)
	case Wheel:
		across := s.axis.Perp()
		s.free(s.slideRow(s.axis), s.apart.Dot(s.axis), twisting())
		s.fix(&s.impulses.held[0], s.slideRow(across), s.apart.Dot(across), s.firm)
	case Mouse:
		// A little drag on the spin keeps what is held by a corner from swinging for ever.
		s.hold(&s.impulses.angle, twisting(), 0, soften(0.5, 0.3, s.h), -endless, endless)
		s.pin(s.spring, float32(cmp.Or(s.MotorForce, s.pull*inverse(s.lightB))*s.h))
	}
}
