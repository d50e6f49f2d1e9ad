package physics_test

import (
	"math"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/physics"
)

func TestZeroValuesSuitPixels(t *testing.T) {
	for shape, height := range map[physics.Shape]float32{physics.Box: 16, physics.Circle: 16, physics.Capsule: 16, physics.Segment: 0} {
		l := newLab(t)
		l.w.Spawn(collider{}, position{Y: -16})
		e := l.w.Spawn(body{}, collider{Shape: shape}, position{Y: 200})
		l.step(30)
		about(t, "the speed after half a second", get[velocity](l, e).Y, -490, 0.1)
		l.settle()
		l.isAt(e, 0, height, 0.6)
		equal(t, "the number of hits", l.hits, 1)
		l.noErrors()
	}
}

func TestEditingABody(t *testing.T) {
	l := newLab(t)
	e := l.crate(0, 0, physics.GravityScale{})
	l.settle()
	about(t, "the mass", l.info(e).Mass, 0.32*0.32, 1e-6)
	l.set(e, body{Mass: 5, Damping: 1, SpinDamping: 2}, velocity{X: 100, Spin: 1})
	l.step(60)
	about(t, "the mass", l.info(e).Mass, 5, 1e-5)
	about(t, "the speed", get[velocity](l, e).X, 100/math.E, 0.2)
	about(t, "the spin", get[velocity](l, e).Spin, 1/math.E/math.E, 0.01)

	l.set(e, body{LockRotation: true, NeverSleep: true}, velocity{}, position{X: 7, Y: 9}, rotation{Angle: 1})
	l.forces.Twist(e, 1000)
	l.step(100)
	l.isAt(e, 7, 9, 0)
	equal(t, "the angle", get[rotation](l, e).Angle, 1)
	equal(t, "asleep", l.info(e).Asleep, false)

	l.remove(e, physics.GravityScale{})
	l.step(6)
	about(t, "the fall", get[velocity](l, e).Y, -98, 0.01)
	l.set(e, physics.GravityScale{Scale: -2})
	l.step(6)
	about(t, "the rise", get[velocity](l, e).Y, 98, 0.01)
}

func TestABulletMeetsDynamicBodies(t *testing.T) {
	l := newLab(t)
	l.settings().Gravity = vec{}
	l.w.Spawn(body{Mass: 1000}, collider{Width: 2, Height: 200}, position{X: 1250})
	shot := l.w.Spawn(body{}, collider{Shape: physics.Circle, Radius: 2})
	l.step(1)
	l.set(shot, body{Bullet: true}, velocity{X: 30000})
	l.step(10)
	l.isAt(shot, 1247, 0, 5)
}

func TestEditingACollider(t *testing.T) {
	triangle := physics.Outline{Points: []vec{xy(-20, -5), xy(20, -5), xy(0, 20)}}
	for name, c := range map[string]struct {
		edit []any
		// height is where it comes to rest, and less than zero if it falls through.
		height float32
	}{
		"height": {[]any{collider{Height: 20}}, 10}, "radius": {[]any{collider{Shape: physics.Circle, Radius: 25}}, 25},
		"offset": {[]any{collider{Offset: xy(0, 10)}}, 6}, "angle": {[]any{collider{Width: 20, Angle: math.Pi / 2}}, 10},
		"outline": {[]any{collider{Shape: physics.Polygon}, triangle}, 5}, "scale": {[]any{scale{X: -2, Y: 0.5}}, 8},
		"mirror": {[]any{collider{Offset: xy(0, 10)}, scale{X: 1, Y: -1}}, 26},
		"mask":   {[]any{collider{Mask: 2}}, -1}, "sensor": {[]any{collider{Sensor: true}}, -1}, "oneWay": {[]any{collider{OneWay: true}}, -1},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			l.floor()
			e := l.crate(0, 16)
			l.settle()
			l.set(e, c.edit...)
			if l.step(120); c.height > 0 {
				l.isAt(e, 0, c.height, 0.6)
				equal(t, "the number of pairs that touch", len(l.touching), 1)
			} else if y := l.where(e).Y; y > -200 || len(l.touching) > 0 {
				t.Errorf("it is at a height of %v, and these touch: %v", y, l.touching)
			}
			l.noErrors()
		})
	}
}

func TestEditingASurface(t *testing.T) {
	l := newLab(t)
	floor, e := l.floor(), l.crate(0, 16)
	l.settle()
	l.set(floor, collider{Width: 4000, Height: 100, Friction: 0.6, Belt: 50})
	l.step(60)
	about(t, "the speed on a belt", get[velocity](l, e).X, 50, 0.1)
	l.set(floor, collider{Width: 4000, Height: 100})
	l.step(60)
	about(t, "the speed on ice", get[velocity](l, e).X, 50, 0.1)
	equal(t, "the number of contacts begun and ended", [2]int{l.began, l.ended}, [2]int{1, 0})

	l.set(e, collider{Bounce: 1, Density: 10, Layers: 4}, velocity{Y: -300})
	l.step(2)
	about(t, "the speed of the bounce", get[velocity](l, e).Y, 290, 20)
	about(t, "the mass", l.info(e).Mass, 1.024, 1e-5)
	equal(t, "the number on its layer", len(l.space.At(nil, l.where(e), physics.Filter{Mask: 4})), 1)
	equal(t, "the number on the first", len(l.space.At(nil, l.where(e), physics.Filter{Mask: 1})), 0)
}

func TestEditingAnOutline(t *testing.T) {
	l := newLab(t)
	ground := l.w.Spawn(collider{Shape: physics.Chain}, physics.Outline{Points: []vec{xy(-99, 0), xy(0, 0), xy(99, 0)}})
	e := l.crate(0, 16)
	l.settle()
	for row := range archetypes.NewRows[struct{ Outline *physics.Outline }](l.w).All() {
		for i := range row.Outline.Points {
			row.Outline.Points[i].Y = -50
		}
	}
	l.settle()
	l.isAt(e, 0, -34, 0.6)
	l.remove(ground, physics.Outline{})
	l.step(1)
	equal(t, "the number of shapes", l.space.Counts().Shapes, 1)
}

func TestKinematicBodiesCarryRiders(t *testing.T) {
	for _, byPosition := range []bool{false, true} {
		l := newLab(t)
		lift := l.w.Spawn(body{Kind: physics.Kinematic}, collider{Width: 200, Height: 20, Friction: 1}, position{Y: -10})
		rider := l.crate(0, 16)
		l.settle()
		if !byPosition {
			l.set(lift, velocity{X: 60, Y: 30})
		}
		for i := range 120 {
			if byPosition {
				l.next = func(c *archetypes.Commands) {
					archetypes.Set(c, lift, position{X: float32(i + 1), Y: float32(i-19) / 2})
				}
			}
			l.step(1)
		}
		l.isAt(lift, 120, 50, 0.01)
		about(t, "the lift's centre", l.info(lift).Center.X, 120, 0.01)
		l.isAt(rider, 118, 76, 3)

		l.set(lift, velocity{}, position{X: 1000})
		l.step(30)
		equal(t, "the lift's centre", l.info(lift).Center, xy(1000, 0))
		about(t, "the rider's fall", get[velocity](l, rider).Y, 30-490, 20)
	}
}

func TestAKinematicBodyThatIsPutBackStays(t *testing.T) {
	l := newLab(t)
	e := l.w.Spawn(body{Kind: physics.Kinematic}, collider{})
	l.settle()
	l.set(e, position{X: 20})
	l.w.Spawn(collider{}, position{Y: 500})
	l.next = func(c *archetypes.Commands) { archetypes.Set(c, e, position{}) }
	l.step(2)
	equal(t, "its centre", l.info(e).Center, vec{})
}

func TestChangingKind(t *testing.T) {
	l := newLab(t)
	l.floor()
	e := l.w.Spawn(body{Kind: physics.Static}, collider{Friction: 1}, position{Y: 100})
	top := l.crate(0, 132)
	l.settle()
	l.set(e, body{Kind: physics.Kinematic}, velocity{Y: 60})
	l.step(60)
	l.isAt(top, 0, 192, 1)
	l.set(e, body{Kind: physics.Static})
	l.settle()
	l.isAt(e, 0, 160, 0.01)
	l.set(e, body{}, velocity{})
	l.step(15)
	about(t, "the fall of what it held", get[velocity](l, top).Y, -245, 1)
}

func TestWhatHeldASleeperWakesItByGoing(t *testing.T) {
	for name, leave := range map[string]func(l *lab, e entity){
		"despawned": func(l *lab, e entity) { must(t, l.w.Despawn(e)) },
		"disabled":  func(l *lab, e entity) { l.set(e, disabled{}) },
		"stripped":  func(l *lab, e entity) { l.remove(e, collider{}) },
		"moved":     func(l *lab, e entity) { l.set(e, position{X: 500, Y: 16}) },
	} {
		for kind := range physics.Static + 1 {
			t.Run(name, func(t *testing.T) {
				l := newLab(t)
				l.floor()
				under, top := l.w.Spawn(body{Kind: kind}, collider{}, position{Y: 16}), l.crate(0, 48)
				l.settle()
				leave(l, under)
				l.step(90)
				l.isAt(top, 0, 16, 0.6)
				equal(t, "touching what has gone", l.touching[touch{under, top, false}], false)
			})
		}
	}
}

func TestADisabledBodyGoesOnAsItWas(t *testing.T) {
	l := newLab(t)
	e := l.crate(0, 0, velocity{X: 60}, physics.GravityScale{})
	l.step(10)
	l.set(e, disabled{})
	l.step(10)
	equal(t, "the counts", l.space.Counts(), physics.Counts{})
	l.remove(e, disabled{})
	l.step(10)
	l.isAt(e, 20, 0, 0.01)
}

func TestAnIndexIsReusedWithinATick(t *testing.T) {
	l := newLab(t)
	floor, old := l.floor(), l.crate(0, 16)
	l.settle()
	must(t, l.w.Despawn(old))
	must(t, l.w.Despawn(l.crate(0, 16)))
	e := l.crate(0, 16)
	equal(t, "the index", e.Index(), old.Index())
	l.forces.Kick(old, xy(1000, 0))
	l.step(5)
	l.isAt(e, 0, 16, 0.1)
	equal(t, "the number of bodies", l.space.Counts().Bodies, 2)
	equal(t, "the number of contacts begun and ended", [2]int{l.began, l.ended}, [2]int{2, 1})
	equal(t, "touching", l.touching[touch{floor, e, false}], true)
}

func TestChangingSettings(t *testing.T) {
	l := newLab(t)
	l.floor()
	e, hung := l.crate(0, 16), l.crate(200, 200, joint{})
	l.settle()
	l.settings().UnitsPerMeter, l.settings().Substeps = 32, 8
	l.settle()
	l.isAt(e, 0, 5.12, 0.3)
	l.isAt(hung, 200, 200, 0.3)
	// A size of zero follows the metre, so the mass does not.
	about(t, "the mass", l.info(e).Mass, 0.32*0.32, 1e-5)
	l.settings().Sleep = false
	l.step(100)
	equal(t, "the number awake", l.space.Counts().Awake, 2)
	*l.settings() = physics.Settings{Gravity: xy(0, 60), Sleep: true}
	l.remove(hung, joint{})
	l.step(60)
	about(t, "the speed", get[velocity](l, hung).Y, 60, 0.1)
	equal(t, "the number of broken joints", len(l.broke), 0)
	l.noErrors()
}
