package solver

import (
	"fmt"
	"math"
	"testing"
)

// hinge joins two bodies at a point of the world.
func (r *rig) hinge(a, b BodyID, at Vec, options JointOptions) JointID {
	at = at.Scale(r.settings.Metre)
	options.AnchorA, options.AnchorB = r.Pose(a).Local(at), r.Pose(b).Local(at)
	return r.AddJoint(a, b, options)
}

func (r *rig) stretch(id JointID) float32 {
	j := r.Joint(id)
	return j.PointB.Sub(j.PointA).Length() / r.settings.Metre
}

func (r *rig) weight(mass float32, at Vec) BodyID {
	return r.add(BodyOptions{Mass: mass}, at, 0, box(1, 1))
}

func TestPendulum(t *testing.T) {
	const length, swing = 2, 0.1
	for _, kind := range []JointKind{Revolute, Distance} {
		r := newRig(t)
		b := r.add(BodyOptions{}, v(0, -length).Rotate(swing), swing, circle(0.5))
		inertia := float64(length * length)
		if kind == Revolute {
			r.hinge(0, b, Vec{}, JointOptions{})
			inertia += 0.125
		} else {
			r.AddJoint(0, b, JointOptions{Kind: Distance, Rest: length})
		}
		want := 2 * math.Pi * math.Sqrt(inertia/(gravity*length)) * (1 + swing*swing/16)
		r.near("the period", r.period(1200, func() float32 { return r.at(b).X }), want, want/500)
		var widest float32
		r.run(200, func() { widest = max(widest, r.at(b).X) })
		r.near("the swing after 20 seconds", widest, length*math.Sin(swing), 0.005)
	}
}

func TestSprings(t *testing.T) {
	for _, kind := range []JointKind{Revolute, Distance, Prismatic, Weld, Wheel} {
		for _, hertz := range []float32{0.5, 2, 5} {
			r := newRig(t, weightless)
			b, options := r.weight(3, v(2, 0)), JointOptions{Kind: kind, Hertz: hertz, Axis: v(1, 0), Rest: 2}
			if kind == Revolute || kind == Weld {
				options.AnchorA, options.Rest = v(2, 0), 0
				r.throw(b, Vec{}, 1)
			} else {
				r.throw(b, v(1, 0), 0)
			}
			j := r.AddJoint(0, b, options)
			period := r.period(int(300/hertz), func() float32 { return r.Joint(j).Coordinate - options.Rest })
			r.near(fmt.Sprint("the frequency of kind ", kind), 1/period, float64(hertz), float64(hertz)/50)
		}
	}
}

func TestSpringSagsByItsLoad(t *testing.T) {
	for _, kind := range []JointKind{Distance, Prismatic, Wheel, Mouse} {
		r := newRig(t)
		b, options := r.weight(3, v(0, -1)), JointOptions{Kind: kind, Hertz: 1, DampingRatio: 1, Axis: v(0, -1), Rest: 1}
		if kind == Mouse {
			options.AnchorA, options.MotorForce = v(0, -1), 1000
		}
		j := r.AddJoint(0, b, options)
		r.run(300)
		r.near(fmt.Sprint("the sag of kind ", kind), -1-r.at(b).Y, gravity/(4*math.Pi*math.Pi), 0.005)
		r.near("the force", r.Joint(j).Force.Y, 3*gravity, 0.1)
	}
}

func TestLimits(t *testing.T) {
	for _, kind := range []JointKind{Revolute, Distance, Prismatic, Wheel} {
		for _, speed := range []float32{-40, -2, 2, 40} {
			r := newRig(t, weightless)
			b, options := r.weight(3, v(1, 0)), JointOptions{Kind: kind, Axis: v(1, 0), Limited: true, Lower: 0.5, Upper: 1.5}
			if r.throw(b, v(speed, 0), 0); kind == Revolute {
				options.AnchorA, options.Angle = v(1, 0), -1
				r.throw(b, Vec{}, speed)
			}
			j := r.AddJoint(0, b, options)
			r.run(60, func() { r.near("the coordinate", r.Joint(j).Coordinate, 1, 0.51) })
			r.near(fmt.Sprint("where kind ", kind, " stops from ", speed), r.Joint(j).Coordinate, 1+math.Copysign(0.5, float64(speed)), 0.01)
		}
	}
}

func TestMotors(t *testing.T) {
	for _, kind := range []JointKind{Revolute, Distance, Prismatic, Wheel} {
		r := newRig(t, weightless)
		// Its mass is 6, and its inertia 1.
		b, options := r.weight(6, v(1, 0)), JointOptions{Kind: kind, Axis: v(1, 0), MotorSpeed: 2, MotorForce: 6}
		rate := func() float32 { return r.velocity(b).X }
		if kind == Revolute || kind == Wheel {
			options.AnchorA, options.MotorForce, rate = v(1, 0), 1, func() float32 { return r.spin(b) }
		}
		r.AddJoint(0, b, options)
		r.run(60)
		r.near(fmt.Sprint("the speed of kind ", kind, " at full force"), rate(), 1, 0.01)
		r.run(120)
		r.near("its last speed", rate(), 2, 1e-3)
	}
}

func TestJointsHoldALoadAndBreakPastIt(t *testing.T) {
	for _, kind := range []JointKind{Revolute, Distance, Prismatic, Weld, Wheel} {
		for _, strength := range []float32{27, 45} {
			r := newRig(t)
			b := r.weight(3, v(0, -1))
			options := JointOptions{Tag: 7, Kind: kind, Axis: v(1, 0), AnchorA: v(0, -1), BreakForce: strength}
			if kind == Distance {
				options.AnchorA, options.Rest = Vec{}, 1
			}
			j := r.AddJoint(0, b, options)
			var broken []Break
			if r.run(60, func() { broken = append(broken, r.Events.Broken...) }); strength > 3*gravity {
				r.near(fmt.Sprint("the force of kind ", kind), r.Joint(j).Force.Y, 3*gravity, 0.05)
				r.near("the height", r.at(b).Y, -1, Slop)
			} else if len(broken) != 1 || broken[0].Tag != 7 || r.at(b).Y > -5 || r.Counts().Joints != 0 {
				t.Errorf("kind %d broke as %v, and left its load at %v", kind, broken, r.at(b))
			}
		}
	}
}

func TestCantilever(t *testing.T) {
	for _, kind := range []JointKind{Weld, Prismatic} {
		r := newRig(t)
		b := r.add(BodyOptions{Mass: 3}, v(2, 0), 0, box(4, 0.2))
		options := JointOptions{Kind: kind, Axis: v(1, 0)}
		j := r.hinge(0, b, Vec{}, options)
		r.run(120)
		r.near("the torque", r.Joint(j).Torque, 2*3*gravity, 0.1)
		r.near("the droop", r.at(b).Y, 0, 0.01)
		options = r.Joint(j).JointOptions
		options.BreakTorque = 55
		r.SetJoint(j, options)
		if r.run(1); len(r.Events.Broken) != 1 {
			t.Errorf("kind %d did not break", kind)
		}
	}
}

func TestWeldHoldsAtALongArm(t *testing.T) {
	r := newRig(t)
	b := r.dynamic(v(3, 0), circle(0.1))
	r.hinge(0, b, Vec{}, JointOptions{Kind: Weld})
	r.run(120)
	r.near("the droop", r.at(b).Y, 0, 0.01)
}

func TestMouseIsNoStrongerThanItsForce(t *testing.T) {
	r := newRig(t, weightless)
	b := r.weight(2, Vec{})
	r.AddJoint(0, b, JointOptions{Kind: Mouse, AnchorA: v(30, 40), Hertz: 5, DampingRatio: 1, MotorForce: 10})
	r.run(60)
	r.near("the speed", r.velocity(b).Dot(v(0.6, 0.8)), 5, 0.01)
}

func TestJoinedBodiesKeepTheirMomentum(t *testing.T) {
	for kind := range Mouse {
		r := newRig(t, weightless)
		a, b := r.weight(6, v(-1, 0)), r.weight(6, v(1, 0))
		r.AddJoint(a, b, JointOptions{Kind: kind, AnchorA: v(1, 0), AnchorB: v(-1, 0), Axis: v(1, 0)})
		r.throw(a, v(0, -1), 2)
		r.throw(b, v(0, 1), 0)
		r.run(120)
		r.near(fmt.Sprint("the momentum of kind ", kind), r.velocity(a).Add(r.velocity(b)).Length(), 0, 1e-3)
		r.near("its angular momentum", 6*(r.at(a).Cross(r.velocity(a))+r.at(b).Cross(r.velocity(b)))+r.spin(a)+r.spin(b), 14, 0.3)
	}
}

// links makes a level row of half-metre links that starts at the origin, where it is pinned.
func (r *rig) links(count int) (last BodyID, joints []JointID) {
	for i := range count {
		next := r.add(BodyOptions{Mass: 1}, v(float32(i)/2+0.25, 0), 0, capsule(0.4, 0.05))
		joints, last = append(joints, r.hinge(last, next, v(float32(i)/2, 0), JointOptions{})), next
	}
	return last, joints
}

func (r *rig) worstStretch(steps int, joints []JointID) (worst float32) {
	r.run(steps, func() {
		for _, j := range joints {
			worst = max(worst, r.stretch(j))
		}
	})
	return worst
}

func TestLongChainAndBridge(t *testing.T) {
	for _, metre := range []float32{1, 100} {
		r := newRig(t, inUnits(metre))
		r.surface.Mask = 0
		_, joints := r.links(60)
		r.near("a swinging chain's widest joint", r.worstStretch(900, joints), 0, 0.1)

		r = newRig(t, inUnits(metre))
		last, joints := r.links(40)
		joints = append(joints, r.hinge(0, last, v(20, 0), JointOptions{}))
		load := r.weight(20, v(10, 3))
		r.near("a bridge's widest joint", r.worstStretch(900, joints), 0, 0.05)
		r.near("its load's height", r.at(load).Y, -1, 1)
	}
}

func TestHeavyOnLightLinks(t *testing.T) {
	for _, count := range []int{1, 3, 10} {
		r := newRig(t)
		r.surface.Mask = 0
		last, joints := r.links(count)
		end := v(float32(count)/2, 0)
		heavy := r.weight(1000, end.Add(v(0.5, 0)))
		joints = append(joints, r.hinge(last, heavy, end, JointOptions{}))
		var highest, widest float32
		for range 1200 {
			widest, highest = max(widest, r.worstStretch(1, joints)), max(highest, r.at(heavy).Y)
		}
		r.near(fmt.Sprint("the widest joint of ", count), widest, 0, 0.5)
		r.near("the weight's greatest height", highest, 0, 0.1)
	}
}

func TestJoinedBodiesTouchOnlyIfAsked(t *testing.T) {
	r := newRig(t)
	ground, b := r.ground(), r.weight(1, v(0, 0.5))
	options := JointOptions{Kind: Distance, AnchorA: v(0, 1), Limited: true, Upper: 5, Collide: true}
	j := r.AddJoint(ground, b, options)
	r.run(60)
	r.near("the height", r.at(b).Y, 0.5, Slop)
	options.Collide = false
	r.SetJoint(j, options)
	r.run(120)
	r.near("the height", r.at(b).Y, -5, Slop)
}
