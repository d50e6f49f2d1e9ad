package solver

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
	"github.com/weft-engine/weft/packages/physics/internal/wide"
)

// A BodyID is a body's number, which is reused once it is removed. Zero is the fixed world.
type BodyID int32

// A Kind says what moves a body.
type Kind uint8

// The kinds.
const (
	Dynamic Kind = iota
	Kinematic
	Static

	kindCount
)

// BodyOptions describe a body.
type BodyOptions struct {
	// Tag is the caller's own.
	Tag                  uint64
	Kind                 Kind
	LockRotation, Bullet bool
	NeverSleep           bool
	Damping, SpinDamping float32
	GravityScale         float32
	// Mass, unless it is zero, replaces that of the colliders, and scales their inertia to match.
	Mass float32
}

type body struct {
	BodyOptions
	angle float32
	// centre is that of mass, in the body's frame.
	centre Vec
	force  Vec
	torque float32
	// reach is the distance from the centre to the furthest corner, and brisk the motion in a step past which it is swept.
	reach, brisk float32
	// rested is for how long it has been all but still.
	rested float32

	// shapes and joints start its lists of them, and ring is the next body that fell asleep with it.
	shapes, joints, ring int32
	// awakeAt is one more than its place among the awake, or zero.
	awakeAt int32
	// colours has a bit for each colour that one of its contacts has.
	colours          uint32
	alive, unweighed bool
	// pressed is set while sweeps find it in something, so that it is swept however slowly it moves.
	pressed bool

	// A kinematic body that is steered goes to a goal in the next step.
	steered   bool
	goal      Vec
	goalAngle float32
}

// A track is what updating a pair needs of a body, kept apart so that many share a cache line.
type track struct {
	// centre and reach are the body's.
	centre Vec
	reach  float32
	// jolted is set when one of its boxes has changed, so that its pairs may be over.
	jolted bool
}

// AddBody adds a body that is awake and has no colliders.
func (s *State) AddBody(options BodyOptions, at Vec, angle float32) BodyID {
	id, fresh := take(&s.freeBodies, len(s.bodies))
	if fresh {
		s.bodies, s.motions, s.frames, s.tracks = append(s.bodies, body{}), append(s.motions, wide.Motion{}), append(s.frames, wide.Frame{}), append(s.tracks, track{})
	}
	s.bodies[id] = body{BodyOptions: options, alive: true, ring: id, unweighed: s.bodies[id].unweighed}
	s.place(id, at, angle)
	s.reweigh(id)
	s.Wake(BodyID(id))
	return BodyID(id)
}

// RemoveBody removes a body with its colliders and joints, and wakes what touched it.
func (s *State) RemoveBody(id BodyID) {
	b := &s.bodies[id]
	s.Wake(id)
	for b.joints != 0 {
		s.RemoveJoint(JointID(b.joints))
	}
	for b.shapes != 0 {
		s.RemoveCollider(ColliderID(b.shapes))
	}
	s.leaveAwake(int32(id))
	*b, s.motions[id], s.frames[id] = body{unweighed: b.unweighed}, wide.Motion{}, wide.Frame{}
	s.freeBodies = append(s.freeBodies, int32(id))
}

// BodyLimit is above the number of every body.
func (s *State) BodyLimit() int { return len(s.bodies) }

// Options returns a body's options.
func (s *State) Options(id BodyID) BodyOptions { return s.bodies[id].BodyOptions }

// SetOptions changes a body, and wakes it.
func (s *State) SetOptions(id BodyID, options BodyOptions) {
	b := &s.bodies[id]
	s.rouse(int32(id))
	if options.Kind != b.Kind {
		for shape := b.shapes; shape != 0; shape = s.shapes[shape].next {
			s.withdraw(shape)
		}
		s.leaveAwake(int32(id))
		b.Kind, b.steered, s.motions[id], s.jointsStale = options.Kind, false, wide.Motion{}, true
		for shape := b.shapes; shape != 0; shape = s.shapes[shape].next {
			s.enter(shape)
		}
	}
	b.BodyOptions = options
	s.reweigh(int32(id))
	s.Wake(id)
}

func (s *State) place(id int32, at Vec, angle float32) {
	b, f := &s.bodies[id], &s.frames[id]
	b.angle = fmath.WrapAngle(angle)
	pose := convex.PoseOf(at, b.angle)
	centre := pose.Apply(b.centre)
	f.X, f.Y, f.Cos, f.Sin, f.OriginX, f.OriginY = centre.X, centre.Y, pose.Cos, pose.Sin, at.X, at.Y
}

func poseOf(f *wide.Frame) convex.Pose {
	return convex.Pose{At: Vec{X: f.OriginX, Y: f.OriginY}, Cos: f.Cos, Sin: f.Sin}
}

func centreOf(f *wide.Frame) Vec { return Vec{X: f.X, Y: f.Y} }

// Place returns a body's origin, and its angle, from -Pi to Pi.
func (s *State) Place(id BodyID) (Vec, float32) { return poseOf(&s.frames[id]).At, s.bodies[id].angle }

// Pose is [State.Place] as a pose.
func (s *State) Pose(id BodyID) convex.Pose { return poseOf(&s.frames[id]) }

// Centre returns a body's centre of mass, in the world.
func (s *State) Centre(id BodyID) Vec { return centreOf(&s.frames[id]) }

// Teleport puts a body somewhere else at once, and wakes it and what is near it.
func (s *State) Teleport(id BodyID, at Vec, angle float32) {
	s.rouse(int32(id))
	s.place(int32(id), at, angle)
	m, b := &s.motions[id], &s.bodies[id]
	m.DX, m.DY, m.Turn, b.steered = 0, 0, 0, false
	for shape := b.shapes; shape != 0; shape = s.shapes[shape].next {
		if s.refitBox(shape) {
			s.noteMoved(shape)
			s.trees[b.Kind].Move(shape, s.shapes[shape].box)
		}
	}
}

// Steer makes a kinematic body glide to a place in the next step, carrying and pushing what touches it.
// Its own velocity then takes it further.
func (s *State) Steer(id BodyID, at Vec, angle float32) {
	b := &s.bodies[id]
	b.steered, b.goal, b.goalAngle = true, at, angle
	s.Wake(id)
}

// Velocity returns that of a body's centre of mass, and its spin.
func (s *State) Velocity(id BodyID) (Vec, float32) {
	m := &s.motions[id]
	return Vec{X: m.VX, Y: m.VY}, m.Spin
}

// SetVelocity changes how a body moves, and wakes it. It does nothing to a static one.
func (s *State) SetVelocity(id BodyID, velocity Vec, spin float32) {
	if b, m := &s.bodies[id], &s.motions[id]; b.Kind != Static {
		velocity = velocity.Limit(s.metres(MaxSpeed))
		m.VX, m.VY, m.Spin = velocity.X, velocity.Y, fmath.Clamp(spin, -maxSpin, maxSpin)
		s.Wake(id)
	}
}

// maxSpin keeps products finite. A substep allows much less.
const maxSpin = 1e6

// Carried returns how far the last step moved the point of a body that was then at a place.
func (s *State) Carried(id BodyID, point Vec) Vec {
	m := &s.motions[id]
	delta := Vec{X: m.DX, Y: m.DY}
	if m.Turn == 0 {
		return delta
	}
	arm := point.Sub(s.Centre(id).Sub(delta))
	return delta.Add(arm.Rotate(m.Turn).Sub(arm))
}

// Push adds a force on a dynamic body's centre, and a torque, for the next step.
func (s *State) Push(id BodyID, force Vec, torque float32) {
	if b := &s.bodies[id]; b.Kind == Dynamic && (force != Vec{} || torque != 0) {
		b.force, b.torque = b.force.Add(force), b.torque+torque
		s.Wake(id)
	}
}

// Kick is [State.Push] for impulses, which act at once.
func (s *State) Kick(id BodyID, impulse Vec, angular float32) {
	if s.Weigh(); s.bodies[id].Kind == Dynamic && (impulse != Vec{} || angular != 0) {
		f := &s.frames[id]
		velocity, spin := s.Velocity(id)
		// Limiting first keeps a huge impulse on a light body finite.
		impulse = impulse.Limit(2 * s.metres(MaxSpeed) / f.Lightness)
		s.SetVelocity(id, velocity.Add(impulse.Scale(f.Lightness)), spin+float32(angular*f.Agility))
	}
}

// Mass returns a body's mass and its inertia about its centre, as of the last [State.Weigh]. Zero stands for one that is endless.
func (s *State) Mass(id BodyID) (mass, inertia float32) {
	return inverse(s.frames[id].Lightness), inverse(s.frames[id].Agility)
}

func inverse(v float32) float32 {
	if v > 0 {
		return 1 / v
	}
	return 0
}

func (s *State) reweigh(id int32) {
	if b := &s.bodies[id]; !b.unweighed {
		b.unweighed, s.unweighed = true, append(s.unweighed, id)
	}
}

// Weigh works out the masses of the bodies whose colliders have changed. A step does so too.
func (s *State) Weigh() {
	for _, id := range s.unweighed {
		b := &s.bodies[id]
		if b.unweighed = false; b.alive {
			s.weigh(id)
		}
	}
	s.unweighed = s.unweighed[:0]
}

func (s *State) weigh(id int32) {
	b, f := &s.bodies[id], &s.frames[id]
	mass, centre, inertia := 0.0, Vec{}, 0.0
	if b.Kind == Dynamic {
		mass, centre, inertia = s.massOfShapes(b)
	}
	f.Lightness, f.Agility = 0, 0
	if b.Kind == Dynamic {
		if b.Mass > 0 && mass > 0 {
			inertia *= float64(b.Mass) / mass
		}
		if b.Mass > 0 {
			mass = float64(b.Mass)
		} else if mass == 0 {
			mass = 1
		}
		if f.Lightness = float32(1 / mass); inertia > 0 && !b.LockRotation {
			f.Agility = float32(1 / inertia)
		}
	}
	if centre != b.centre {
		b.centre = centre
		s.place(id, poseOf(f).At, b.angle)
		s.eachPair(id, func(pair, _ int32) { s.expire(pair) })
	}
	b.reach, b.brisk = 0, math.MaxFloat32
	for shape := b.shapes; shape != 0; shape = s.shapes[shape].next {
		hull, c := &s.hulls.of[shape], &s.shapes[shape]
		b.reach, b.brisk = max(b.reach, hull.Reach(centre)+hull.Radius), min(b.brisk, max(hull.Thickness()/2, s.metres(Slop)))
		// Sinking in and being pushed out would add to a bounce.
		if c.Bounce > 0 {
			b.brisk = min(b.brisk, s.metres(near))
		}
	}
	s.tracks[id].centre, s.tracks[id].reach = b.centre, b.reach
}

// massOfShapes measures from the first shape's centre, which keeps the inertia exact for a body far from its origin.
func (s *State) massOfShapes(b *body) (mass float64, centre Vec, inertia float64) {
	var x, y float64
	metre := float64(s.settings.Metre)
	for shape := b.shapes; shape != 0; shape = s.shapes[shape].next {
		c, hull := &s.shapes[shape], s.hulls.of[shape]
		if c.Sensor {
			continue
		}
		if hull.Count < 3 && hull.Radius == 0 {
			hull.Radius = s.metres(Slop)
		}
		m := hull.Mass()
		if mass == 0 {
			centre = m.Centre
		}
		density, arm := float64(c.Density)/float64(metre*metre), m.Centre.Sub(centre)
		own := float64(density * m.Area)
		mass, x, y = mass+own, x+float64(own*float64(arm.X)), y+float64(own*float64(arm.Y))
		inertia += float64(density*m.Inertia) + float64(own*float64(arm.LengthSquared()))
	}
	if mass == 0 {
		return 0, Vec{}, 0
	}
	x, y = x/mass, y/mass
	return mass, centre.Add(Vec{X: float32(x), Y: float32(y)}), inertia - float64(mass*(float64(x*x)+float64(y*y)))
}

func (s *State) jolt(id int32) {
	if t := &s.tracks[id]; !t.jolted {
		t.jolted, s.jolted = true, append(s.jolted, id)
	}
}
