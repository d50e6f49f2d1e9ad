package solver

import (
	"math"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
	"github.com/weft-engine/weft/packages/physics/internal/wide"
)

// Step moves the world on by some seconds, which should be the same each time, and fills in [World.Events].
func (w *World) Step(seconds float32) {
	e := &w.Events
	e.Began, e.Ended, e.Hits = e.Began[:0], append(e.Ended[:0], w.ended...), e.Hits[:0]
	e.Broken, e.Slept, e.Lost = e.Broken[:0], e.Slept[:0], e.Lost[:0]
	if len(w.bodies) == 0 {
		return
	}
	w.ended = w.ended[:0]
	w.Weigh()
	w.dt, w.h = seconds, seconds/float32(w.settings.Substeps)
	// Each member needs enough to do to pay for keeping in step.
	const workEach = 1000
	size := min(w.Workers, (len(w.awake)+len(w.active))/workEach)
	if w.Run == nil || size < 2 {
		w.team.Prepare(1, nil)
		w.step()
		return
	}
	w.team.Prepare(size, w.stages.step)
	w.Run(w.team.Size(), &w.team)
}

func (w *World) step() {
	w.steps++
	w.findPairs()
	w.regroup()
	w.updateContacts()
	w.sleep()
	if len(w.awake) > 0 {
		w.solve()
	}
	w.Events.cancel()
	if len(w.awake) > 0 {
		w.finish()
	}
}

// A softness makes a constraint act as a damped spring, whatever its mass. Its impulse is share times the one that
// would bring its speed to stiffness times its error.
type softness struct{ stiffness, share float32 }

func rigid() softness { return softness{0, 1} }

// soften is implicit Euler's step of h seconds for a spring of some frequency and damping ratio.
func soften(hertz, damping, h float32) softness {
	omega := float32(2 * math.Pi * hertz)
	drag := float32(2*damping) + float32(h*omega)
	spring := float32(float32(h*omega) * drag)
	return softness{omega / drag, spring / (1 + spring)}
}

// Contacts and joints are springs that swing this many times in a substep, with these damping ratios. Much stiffer, and
// a tall stack shakes. Contacts are heavily damped, so that they push overlaps out without throwing the bodies.
const (
	contactSwings, contactDamping = 0.21, 8
	jointSwings, jointDamping     = 0.25, 2
)

func (w *World) contactSoftness() softness { return soften(contactSwings/w.h, contactDamping, w.h) }

func (w *World) solve() {
	soft := w.contactSoftness()
	w.constants = wide.Constants{
		One: wide.All(1), Least: wide.All(0.01), Rate: wide.All(1 / w.h), Stiffness: wide.All(soft.stiffness), Slowest: wide.All(-w.metres(pushSpeed)),
		Share: wide.All(soft.share), Lively: wide.All(-w.metres(livelySpeed)),
	}
	w.pushes = slices.Grow(w.pushes[:0], len(w.awake))[:len(w.awake)]
	w.team.Loop(len(w.awake), bodyGrain, w.stages.begin)
	w.prepareJoints()
	w.prepareContacts()
	for substep := range w.settings.Substeps {
		w.pass.again = substep > 0
		w.team.Loop(len(w.awake), bodyGrain, w.stages.carry)
		if w.runJoints(warming); substep == 0 {
			w.runKernel(wide.Warm)
		}
		w.runJoints(solving)
		w.runKernel(wide.Solve)
		w.team.Loop(len(w.awake), bodyGrain, w.stages.move)
		// Solving again, without pushing overlaps apart, takes out the speed that doing so put in.
		w.runJoints(relaxing)
		w.runKernel(wide.Relax)
	}
	if w.bouncy {
		w.runKernel(wide.Rebound)
	}
	w.storeContacts()
}

// bodyGrain is the fewest bodies that are worth another core's while.
const bodyGrain = 256

// A push is what a step does to an awake body apart from its constraints.
type push struct {
	// In each substep it gains this speed, after keeping these parts of its own.
	gain           Vec
	spinGain       float32
	keep, spinKeep float32
	// free and freeSpin are its velocity before this substep's constraints. For a steered body, they are its own.
	free     Vec
	freeSpin float32
}

func (w *World) beginBodies(_, from, to int) {
	for i := from; i < to; i++ {
		id := w.awake[i]
		b, f, m, p := &w.bodies[id], &w.frames[id], &w.motions[id], &w.pushes[i]
		m.DX, m.DY, m.Turn = 0, 0, 0
		if b.Kind != Dynamic {
			w.beginKinematic(id, p)
			continue
		}
		*p = push{
			gain:     w.settings.Gravity.Scale(b.GravityScale).Add(b.force.Scale(f.Lightness)).Scale(w.h),
			spinGain: float32(float32(b.torque*f.Agility) * w.h), keep: 1, spinKeep: 1,
		}
		if b.Damping+b.SpinDamping > 0 {
			p.keep, p.spinKeep = 1/(1+float32(w.h*b.Damping)), 1/(1+float32(w.h*b.SpinDamping))
		}
		if b.force, b.torque = (Vec{}), 0; b.LockRotation {
			m.Spin = 0
		}
	}
}

func (w *World) beginKinematic(id int32, p *push) {
	b, m := &w.bodies[id], &w.motions[id]
	if *p = (push{free: Vec{X: m.VX, Y: m.VY}, freeSpin: m.Spin}); b.steered {
		way := b.goal.Sub(centreOf(&w.frames[id]))
		m.VX, m.VY, m.Spin = m.VX+way.X/w.dt, m.VY+way.Y/w.dt, m.Spin+fmath.WrapAngle(b.goalAngle-b.angle)/w.dt
	}
}

// carryBodies starts a substep. Lever arms do not change within a step, so what the last substep's contacts did to a body
// is just what applying their impulses again would do. That spares a pass over the contacts.
func (w *World) carryBodies(_, from, to int) {
	again, pushes, motions := w.pass.again, w.pushes[from:to], w.motions
	for i, id := range w.awake[from:to] {
		p, m := &pushes[i], &motions[id]
		if p.keep == 0 {
			continue
		}
		var warm Vec
		var warmSpin float32
		if again {
			warm, warmSpin = Vec{X: m.VX, Y: m.VY}.Sub(p.free), m.Spin-p.freeSpin
		}
		p.free, p.freeSpin = Vec{X: m.VX, Y: m.VY}.Scale(p.keep).Add(p.gain), float32(m.Spin*p.spinKeep)+p.spinGain
		m.VX, m.VY, m.Spin = p.free.X+warm.X, p.free.Y+warm.Y, p.freeSpin+warmSpin
	}
}

func (w *World) moveBodies(_, from, to int) {
	h, motions := w.h, w.motions
	for _, id := range w.awake[from:to] {
		m := &motions[id]
		m.DX, m.DY, m.Turn = m.DX+float32(m.VX*h), m.DY+float32(m.VY*h), m.Turn+float32(m.Spin*h)
	}
}

// finish moves the bodies to where the substeps have taken them, or to whatever they would have passed through.
func (w *World) finish() {
	w.breakJoints()
	w.fast, w.bullets = w.fast[:0], w.bullets[:0]
	for i := range w.team.Loop(len(w.awake), bodyGrain, w.stages.advance) {
		p := &w.parts[i]
		w.fast, w.bullets, w.outgrown = append(w.fast, p.fast...), append(w.bullets, p.bullets...), append(w.outgrown, p.outgrown...)
		w.Events.Lost = append(w.Events.Lost, p.lost...)
	}
	for _, id := range w.Events.Lost {
		w.forgetImpulses(id)
	}
	// Fast bodies search only the static and kinematic trees, so the dynamic one can wait for them.
	if w.trees[Kinematic].Len() > 0 && len(w.fast) > 0 {
		w.refitKinematic()
	}
	w.sweepAll(w.fast)
	w.sweepAll(w.bullets)
}

func (w *World) refitKinematic() {
	w.outgrown = slices.DeleteFunc(w.outgrown, func(id int32) bool {
		c := &w.shapes[id]
		if c.kind == Kinematic {
			w.noteMoved(id)
			w.trees[Kinematic].Move(id, c.box)
		}
		return c.kind == Kinematic
	})
}

func (w *World) advance(part, from, to int) {
	out := &w.parts[part]
	out.fast, out.bullets, out.outgrown, out.lost = out.fast[:0], out.bullets[:0], out.outgrown[:0], out.lost[:0]
	still := float32(w.metres(restSpeed) * w.dt)
	for i := from; i < to; i++ {
		id := w.awake[i]
		b, f, m := &w.bodies[id], &w.frames[id], &w.motions[id]
		if !w.restrain(b, f, m) {
			out.lost = append(out.lost, id)
		}
		turned := float32(fmath.Abs(m.Turn) * b.reach)
		way := convex.Length(Vec{X: m.DX, Y: m.DY}) + turned
		if b.rested = min(b.rested+w.dt, restTime); b.NeverSleep || way > still || b.Kind == Kinematic && (way > 0 || m.Spin != 0) ||
			turned == 0 && fmath.Abs(m.Spin) > restSpeed {
			b.rested = 0
		}
		if own := &w.pushes[i]; b.steered {
			m.VX, m.VY, m.Spin, b.steered = own.free.X, own.free.Y, own.freeSpin, false
			w.place(id, b.goal.Add(own.free.Scale(w.dt)), b.goalAngle+float32(own.freeSpin*w.dt))
		} else {
			w.shift(b, f, Vec{X: m.DX, Y: m.DY}, m.Turn)
		}
		switch {
		case b.Kind != Dynamic || way <= b.brisk && !b.pressed:
			out.outgrown = w.appendOutgrown(out.outgrown, b)
		case b.Bullet:
			out.bullets = append(out.bullets, id)
		default:
			out.fast = append(out.fast, id)
		}
	}
}

// restrain limits a body's speed. If it has left the world or the numbers, it stops it where it was, and reports false.
func (w *World) restrain(b *body, f *wide.Frame, m *wide.Motion) bool {
	velocity, limit, far := Vec{X: m.VX, Y: m.VY}, w.metres(MaxSpeed), w.metres(MaxDistance)
	if !(fmath.Abs(f.X+m.DX) <= far && fmath.Abs(f.Y+m.DY) <= far && fmath.Finite(m.VX+m.VY+m.Spin+m.Turn)) {
		*m, b.steered = wide.Motion{}, false
		return false
	}
	if velocity.LengthSquared() > limit*limit {
		velocity = velocity.Limit(limit)
		m.VX, m.VY = velocity.X, velocity.Y
	}
	// Past half a turn in a step, nothing could tell which way it went.
	if most := math.Pi / w.dt; fmath.Abs(m.Spin) > most {
		m.Spin = fmath.Clamp(m.Spin, -most, most)
	}
	return true
}

func (s *State) shift(b *body, f *wide.Frame, delta Vec, turn float32) {
	if f.X, f.Y = f.X+delta.X, f.Y+delta.Y; turn != 0 {
		b.angle = fmath.WrapAngle(b.angle + turn)
		f.Sin, f.Cos = fmath.SinCos(b.angle)
	}
	origin := centreOf(f).Sub(poseOf(f).Turn(b.centre))
	f.OriginX, f.OriginY = origin.X, origin.Y
}

func (s *State) appendOutgrown(list []int32, b *body) []int32 {
	for shape := b.shapes; shape != 0; shape = s.shapes[shape].next {
		if s.refitBox(shape) {
			list = append(list, shape)
		}
	}
	return list
}

// forgetImpulses keeps what made a body lose its way from reaching the next step.
func (s *State) forgetImpulses(id int32) {
	s.eachPair(id, func(pair, _ int32) {
		points := &s.manifolds[pair].Points
		points[0].Push, points[0].Grip, points[1].Push, points[1].Grip = 0, 0, 0, 0
	})
	s.eachJoint(id, func(j *joint, _ int32) { j.impulses = impulses{} })
}
