package solver

import "testing"

func TestEveryWayOfWaking(t *testing.T) {
	type stack struct {
		*rig
		floor, low, high BodyID
		joint            JointID
	}
	for name, disturb := range map[string]func(s stack){
		"wake":        func(s stack) { s.Wake(s.low) },
		"velocity":    func(s stack) { s.throw(s.low, v(1, 0), 0) },
		"force":       func(s stack) { s.Push(s.low, v(1, 0), 0) },
		"impulse":     func(s stack) { s.Kick(s.low, Vec{}, 1) },
		"teleport":    func(s stack) { s.Teleport(s.low, v(9, 0.5), 0) },
		"options":     func(s stack) { s.SetOptions(s.low, BodyOptions{Kind: Static}) },
		"removal":     func(s stack) { s.RemoveBody(s.low) },
		"collider":    func(s stack) { s.attach(s.low, circle(0.1)) },
		"no collider": func(s stack) { s.RemoveCollider(ColliderID(s.bodies[s.low].shapes)) },
		"no floor":    func(s stack) { s.RemoveBody(s.floor) },
		"floor moved": func(s stack) { s.Teleport(s.floor, v(0, -9), 0) },
		"floor freed": func(s stack) { s.SetOptions(s.floor, BodyOptions{GravityScale: 1}) },
		"new wall":    func(s stack) { s.static(v(0.9, 0.5), box(1, 1)) },
		"new joint":   func(s stack) { s.hinge(0, s.low, v(0, 0.5), JointOptions{}) },
		"joint set":   func(s stack) { s.SetJoint(s.joint, s.Joint(s.joint).JointOptions) },
		"no joint":    func(s stack) { s.RemoveJoint(s.joint) },
		"blow":        func(s stack) { s.throw(s.dynamic(v(-1.5, 0.5), circle(0.2)), v(20, 0), 0) },
		"bullet":      func(s stack) { s.throw(s.add(BodyOptions{Bullet: true}, v(-4, 0.5), 0, circle(0.02)), v(500, 0), 0) },
		"kinematic":   func(s stack) { s.throw(s.add(BodyOptions{Kind: Kinematic}, v(-1.2, 0.6), 0, box(1, 1)), v(3, 0), 0) },
		"steering": func(s stack) {
			s.Steer(s.add(BodyOptions{Kind: Kinematic}, v(-1.2, 0.6), 0, box(1, 1)), v(-0.9, 0.6), 0)
		},
		"gravity":  func(s stack) { s.Configure(Settings{v(0, 1), 1, 4, true}) },
		"no sleep": func(s stack) { s.Configure(Settings{v(0, -gravity), 1, 4, false}) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, sleepy)
			s := stack{rig: r, floor: r.static(v(0, -1), box(4, 2)), low: r.weight(1, v(0, 0.5)), high: r.weight(1, v(0, 1.5))}
			s.joint = r.AddJoint(0, s.low, JointOptions{Kind: Distance, Limited: true, Upper: 50})
			r.static(v(30, -1), box(4, 2))
			far := r.weight(1, v(30, 0.5))
			if r.run(60); len(r.awake)+len(r.active) != 0 {
				t.Fatalf("%v are awake, with %d pairs", r.awake, len(r.active))
			}
			disturb(s)
			if r.run(10, r.check); r.Asleep(s.high) {
				t.Error("the top box sleeps on")
			}
			if everything := name == "gravity" || name == "no sleep"; r.Asleep(far) == everything {
				t.Errorf("a distant box is asleep: %v", r.Asleep(far))
			}
		})
	}
}

func TestWhatKeepsBodiesAwake(t *testing.T) {
	r := newRig(t, sleepy)
	r.ground()
	r.add(BodyOptions{NeverSleep: true}, v(0, 0.5), 0, box(1, 1))
	r.throw(r.add(BodyOptions{Kind: Kinematic}, v(10, 5), 0, box(4, 1)), v(0.01, 0), 0)
	wheel := r.dynamic(v(20, 5), circle(0.5))
	r.hinge(0, wheel, v(20, 5), JointOptions{MotorSpeed: 1, MotorForce: 10})
	riders := map[string]BodyID{"on a sleepless box": r.weight(1, v(0, 1.5)), "on a slow platform": r.weight(1, v(10, 6)), "with a motor": wheel}
	r.run(120)
	for name, id := range riders {
		if r.Asleep(id) {
			t.Errorf("a body %s is asleep", name)
		}
	}
}

func TestSleepKeepsTouchesAndImpulses(t *testing.T) {
	r := newRig(t, sleepy)
	r.ground()
	top := r.pyramid(8)
	r.run(120)
	before := r.at(top)
	if !r.Asleep(top) {
		t.Fatal("the pyramid is awake")
	}
	r.Wake(top)
	r.run(60, func() {
		r.near("the highest speed", r.fastest(), 0, 0.01)
		r.near("the number of events", float32(len(r.Events.Began)+len(r.Events.Ended)), 0, 0)
	})
	r.near("the top box's move", r.at(top).Sub(before).Length(), 0, 1e-3)
}
