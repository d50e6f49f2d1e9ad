package physics_test

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/physics"
)

func TestAJointWaitsForItsBodies(t *testing.T) {
	l := newLab(t)
	a := l.w.Spawn(position{Y: 100})
	b := l.crate(0, 0, physics.GravityScale{})
	link := l.w.Spawn(joint{Kind: physics.Distance, A: a, B: b})
	check := func(joints int) {
		t.Helper()
		l.step(2)
		equal(t, "the number of joints", l.space.Counts().Joints, joints)
	}
	check(0)
	l.set(a, body{Kind: physics.Static})
	check(1)
	equal(t, "the length", get[joint](l, link).Rest, 100)
	for _, e := range []entity{a, b, link} {
		l.set(e, disabled{})
		check(0)
		l.remove(e, disabled{})
		check(1)
	}
	l.remove(a, body{})
	check(0)
	l.set(a, body{Kind: physics.Kinematic})
	l.remove(b, physics.GravityScale{})
	check(1)
	l.step(60)
	l.isAt(b, 0, 0, 0.1)

	l.set(link, joint{Kind: physics.Distance, A: a, B: b, Rest: 150, Fitted: true})
	l.step(90)
	l.isAt(b, 0, -50, 0.1)
	must(t, l.w.Despawn(link))
	check(0)
	equal(t, "asleep", l.info(b).Asleep, false)
	equal(t, "the number broken", len(l.broke), 0)
	equal(t, "the first error", l.Errors()[0].Error(), "physics.admit: physics.Joint of entity 2v1: entity 0v1 has no physics.Body, so the joint waits")
}

func TestAJointBreaksOnce(t *testing.T) {
	for name, sever := range map[string]func(l *lab, a, b entity){
		"force":     func(l *lab, _, b entity) { l.forces.Push(b, xy(0, -5000)) },
		"despawned": func(l *lab, a, _ entity) { must(t, l.w.Despawn(a)) },
		"both, with an arrival": func(l *lab, a, b entity) {
			must(t, l.w.Despawn(a))
			must(t, l.w.Despawn(b))
			l.crate(500, 0)
		},
		"by a system": func(l *lab, a, _ entity) { l.next = func(c *archetypes.Commands) { c.Despawn(a) } },
		"while it waits": func(l *lab, a, _ entity) {
			l.remove(a, body{})
			l.step(3)
			must(t, l.w.Despawn(a))
		},
		"while disabled": func(l *lab, a, _ entity) {
			l.set(a, disabled{})
			l.step(3)
			must(t, l.w.Despawn(a))
		},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			a, b := l.w.Spawn(body{Kind: physics.Static}), l.crate(0, -50)
			link := l.w.Spawn(joint{A: a, B: b, BreakForce: 1000})
			l.settle()
			sever(l, a, b)
			if l.step(10); len(l.broke) != 1 {
				t.Fatalf("these broke: %v", l.broke)
			}
			got := l.broke[0]
			equal(t, "what broke", [3]entity{got.Joint, got.A, got.B}, [3]entity{link, a, b})
			equal(t, "broken by force", got.Force > 1000, name == "force")
			equal(t, "having the component", archetypes.NewReader[joint](l.w).Has(link), false)

			l.set(link, joint{B: l.crate(900, 0)})
			l.step(1)
			equal(t, "the number of joints once it is mended", l.space.Counts().Joints, 1)
		})
	}
}

func TestAMouseJointDrags(t *testing.T) {
	l := newLab(t)
	e := l.crate(50, 50, joint{Kind: physics.Mouse})
	l.settle()
	j := get[joint](l, e)
	j.AnchorA = xy(300, 200)
	l.set(e, j)
	l.step(90)
	l.isAt(e, 300, 199, 0.5)
}

func TestABlowBreaksAJointAndCarriesOn(t *testing.T) {
	// A substep of 1/240 s turns a strength of 24,000 into an impulse of 100.
	const strength, borne = 24_000, 100
	for _, kind := range []physics.JointKind{physics.Revolute, physics.Distance, physics.Prismatic, physics.Weld, physics.Wheel} {
		for _, kick := range []float32{borne / 2, 2 * borne, 10 * borne} {
			l := newLab(t)
			l.settings().Gravity = vec{}
			j := joint{Kind: kind, Axis: xy(0, 1), BreakForce: strength}
			if kind == physics.Distance {
				j.AnchorA.X = -50
			}
			e := l.w.Spawn(body{Mass: 1}, collider{}, j)
			l.forces.Kick(e, xy(kick, 0))
			l.step(3)
			if broke := len(l.broke) == 1 && l.broke[0].Force > strength; broke != (kick > borne) {
				t.Errorf("kind %d, kicked with %v: %+v", kind, kick, l.broke)
			}
			about(t, "the speed that is left", get[velocity](l, e).X, max(kick-borne, 0), 1)
		}
	}

	l := newLab(t)
	e := l.w.Spawn(body{}, collider{}, joint{Kind: physics.Weld, BreakTorque: strength})
	l.step(1)
	l.forces.Twist(e, 3*borne)
	l.step(1)
	about(t, "the momentum that is left", get[velocity](l, e).Spin*l.info(e).Inertia, 2*borne, 1)
}

func TestAMouseJointHoldsABodyThatGrowsHeavy(t *testing.T) {
	l := newLab(t)
	e := l.w.Spawn(body{}, collider{}, joint{Kind: physics.Mouse})
	l.step(10)
	l.set(e, body{Mass: 500})
	l.step(120)
	l.isAt(e, 0, 0, 2)
}
