package solver

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/physics/internal/convex"
)

// A JointID is a joint's number, which is reused once it is removed. Zero is none.
type JointID int32

// A JointKind says what a joint holds. Each has one free coordinate, on which its spring, limits and motor act.
type JointKind uint8

const (
	// Revolute holds the anchors together. Its coordinate is the angle.
	Revolute JointKind = iota
	// Distance holds the anchors at Rest from each other, unless it has a spring or limits. Its coordinate is that distance.
	Distance
	// Prismatic holds the angle, and B's anchor on a line through A's. Its coordinate is the place on the line.
	Prismatic
	// Weld holds the anchors and the angle. Its spring softens the angle.
	Weld
	// Wheel is Prismatic with the angle free. Its motor turns B.
	Wheel
	// Mouse pulls B's anchor to A's by its spring, with at most MotorForce, or else in proportion to B's mass.
	Mouse
)

// JointOptions describe a joint. Angles are B's less A's, less Angle.
type JointOptions struct {
	// Tag is the caller's own.
	Tag  uint64
	Kind JointKind
	// Collide lets the two bodies touch.
	Collide, Limited bool
	// The anchors are in each body's frame, and Axis, of length one, in A's.
	AnchorA, AnchorB, Axis Vec
	Angle                  float32
	// A spring of Hertz above zero pulls the coordinate to Rest.
	Hertz, DampingRatio, Rest float32
	Lower, Upper              float32
	// A motor of MotorForce above zero, which is a torque for an angle, drives the coordinate at MotorSpeed.
	MotorSpeed, MotorForce float32
	// The joint gives way in the first substep that takes it past either of these that is above zero.
	BreakForce, BreakTorque float32
}

type joint struct {
	JointOptions
	bodies [2]int32
	// next links it into each body's list.
	next     [2]int32
	alive    bool
	impulses impulses
	// force and torque are what it put on B in the last substep.
	force  Vec
	torque float32
}

// impulses holds what each part of a joint has built up in a substep.
type impulses struct {
	held                                [2]float32
	angle, spring, lower, upper, driven float32
}

// AddJoint joins two different bodies, of which the first can be the fixed world, and wakes them.
func (s *State) AddJoint(a, b BodyID, options JointOptions) JointID {
	id, fresh := take(&s.freeJoints, len(s.joints))
	if fresh {
		s.joints = append(s.joints, joint{})
	}
	j := &s.joints[id]
	*j = joint{JointOptions: options, bodies: [2]int32{int32(a), int32(b)}, alive: true}
	for side, body := range j.bodies {
		if body != 0 {
			j.next[side], s.bodies[body].joints = s.bodies[body].joints, id
		}
	}
	s.rejoin(j.bodies)
	return JointID(id)
}

// SetJoint changes a joint's options, and wakes its bodies.
func (s *State) SetJoint(id JointID, options JointOptions) {
	j := &s.joints[id]
	if options.Kind != j.Kind {
		j.impulses = impulses{}
	}
	collided := j.Collide
	if j.JointOptions = options; collided != j.Collide {
		s.rejoin(j.bodies)
	}
	s.Wake(BodyID(j.bodies[0]))
	s.Wake(BodyID(j.bodies[1]))
}

// RemoveJoint removes a joint, and wakes its bodies.
func (s *State) RemoveJoint(id JointID) {
	j := s.joints[id]
	for side, body := range j.bodies {
		if body == 0 {
			continue
		}
		link := &s.bodies[body].joints
		for *link != int32(id) {
			link = &s.joints[*link].next[s.joints[*link].sideOf(body)]
		}
		*link = j.next[side]
	}
	s.joints[id], s.freeJoints = joint{}, append(s.freeJoints, int32(id))
	s.rejoin(j.bodies)
}

func (j *joint) sideOf(body int32) int {
	if j.bodies[1] == body {
		return 1
	}
	return 0
}

func (s *State) eachJoint(body int32, visit func(j *joint, other int32)) {
	for id := s.bodies[body].joints; id != 0; {
		j := &s.joints[id]
		id = j.next[j.sideOf(body)]
		visit(j, j.bodies[1-j.sideOf(body)])
	}
}

// JointsOf calls visit with the tag of each joint of a body.
func (s *State) JointsOf(id BodyID, visit func(tag uint64)) {
	s.eachJoint(int32(id), func(j *joint, _ int32) { visit(j.Tag) })
}

// joined reports whether a joint keeps two bodies from touching.
func (s *State) joined(a, b int32) (joined bool) {
	if s.bodies[a].joints == 0 || s.bodies[b].joints == 0 {
		return false
	}
	// The ground can have thousands.
	if s.bodies[a].Kind != Dynamic {
		a, b = b, a
	}
	s.eachJoint(a, func(j *joint, other int32) { joined = joined || other == b && !j.Collide })
	return joined
}

// rejoin follows a change in the joints between two bodies.
func (s *State) rejoin(bodies [2]int32) {
	a, b := bodies[0], bodies[1]
	s.Wake(BodyID(a))
	s.Wake(BodyID(b))
	if s.jointsStale = true; s.bodies[a].Kind == Static {
		a, b = b, a
	}
	muted := s.joined(a, b)
	s.eachPair(a, func(id, other int32) {
		if p := &s.pairs[id]; other == b && p.muted != muted {
			p.muted = muted
			s.expire(id)
		}
	})
}

func (s *State) listJoints() {
	if !s.jointsStale {
		return
	}
	s.liveJoints, s.jointsStale = s.liveJoints[:0], false
	for id := range s.joints {
		j := &s.joints[id]
		a, b := &s.bodies[j.bodies[0]], &s.bodies[j.bodies[1]]
		if j.alive && a.awakeAt|b.awakeAt != 0 && (a.Kind == Dynamic || b.Kind == Dynamic) {
			s.liveJoints = append(s.liveJoints, int32(id))
		}
	}
}

func (w *World) breakJoints() {
	w.unsteady()
	// Removing a joint leaves the list as it is until the next step.
	for i, id := range w.liveJoints {
		if j, l := &w.joints[id], &w.links[i]; l.snapped {
			w.Events.Broken = append(w.Events.Broken, Break{j.Tag, j.force.Length(), fmath.Abs(j.torque)})
			w.RemoveJoint(JointID(id))
		} else {
			j.force, j.torque = l.done.linear.Scale(1/w.h), l.done.twist/w.h
		}
	}
}

// A JointState is how a joint stands.
type JointState struct {
	JointOptions
	A, B BodyID
	// PointA and PointB are its anchors in the world, and Coordinate is its angle, length or place.
	PointA, PointB Vec
	Coordinate     float32
	// Force and Torque are what it puts on B.
	Force  Vec
	Torque float32
}

// Joint returns how a joint stands.
func (s *State) Joint(id JointID) JointState {
	j := &s.joints[id]
	a, b := BodyID(j.bodies[0]), BodyID(j.bodies[1])
	state := JointState{j.JointOptions, a, b, s.Pose(a).Apply(j.AnchorA), s.Pose(b).Apply(j.AnchorB), 0, j.force, j.torque}
	switch apart := state.PointB.Sub(state.PointA); j.Kind {
	case Revolute, Weld:
		state.Coordinate = s.jointAngle(j)
	case Prismatic, Wheel:
		state.Coordinate = apart.Dot(s.Pose(a).Turn(j.Axis))
	default:
		state.Coordinate = convex.Length(apart)
	}
	return state
}

// jointAngle is within half a turn of the middle of the limits, so that they can lie anywhere.
func (s *State) jointAngle(j *joint) float32 {
	var middle float32
	if j.Limited && j.Kind == Revolute {
		middle = float32((j.Lower + j.Upper) / 2)
	}
	return middle + fmath.WrapAngle(s.bodies[j.bodies[1]].angle-s.bodies[j.bodies[0]].angle-j.Angle-middle)
}

const endless = math.MaxFloat32
