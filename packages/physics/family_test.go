package physics_test

import (
	"math"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/physics"
)

func TestCollidersBelongToTheNearestBodyAbove(t *testing.T) {
	l := newLab(t)
	l.settings().Gravity = vec{}
	root := l.w.Spawn(position{X: 100})
	arm := l.w.Spawn(parent{Entity: root}, position{X: 100})
	hand := l.w.Spawn(parent{Entity: l.w.Spawn(parent{Entity: arm})}, position{X: 100}, collider{})
	other := l.w.Spawn(body{}, position{Y: 500})
	check := func(owner entity, x, y float32) {
		t.Helper()
		l.step(1)
		l.isAt(hand, x, y, 0.01)
		hit, _ := l.space.Ray(xy(x, y+50), xy(x, y), physics.Filter{})
		equal(t, "what is hit", [2]entity{hit.Collider, hit.Body}, [2]entity{hand, owner})
		about(t, "its top", hit.Point.Y, y+16, 0.01)
		equal(t, "the number of shapes", l.space.Counts().Shapes, 1)
	}
	check(hand, 300, 0)
	l.set(root, position{})
	check(hand, 200, 0)
	l.set(root, body{}, velocity{Y: 60})
	check(root, 200, 1)
	l.set(arm, rotation{Angle: math.Pi / 2})
	check(root, 100, 102)
	l.set(root, scale{X: -1, Y: 1})
	check(root, -100, 103)
	l.set(arm, body{Kind: physics.Static})
	l.set(root, velocity{})
	check(arm, -100, 103)
	l.remove(arm, body{})
	l.remove(root, body{})
	check(hand, -100, 103)
	l.set(arm, parent{Entity: other})
	check(other, 100, 600)
	l.set(other, disabled{})
	l.step(1)
	equal(t, "the number of shapes", l.space.Counts().Shapes, 0)
	l.remove(other, disabled{})
	check(other, 100, 600)
	must(t, l.w.Despawn(other))
	l.step(1)
	equal(t, "the counts", l.space.Counts(), physics.Counts{})
	l.noErrors()
}

func TestBodiesUnderAPlainParent(t *testing.T) {
	l := newLab(t)
	l.floor()
	root := l.w.Spawn(position{X: 100, Y: 300}, rotation{Angle: math.Pi / 2}, scale{X: -2, Y: 2})
	e := l.crate(0, 0, parent{Entity: root})
	mover := l.w.Spawn(parent{Entity: root}, position{X: -100}, body{Kind: physics.Kinematic}, velocity{X: 60, Spin: 7})
	l.step(600)
	l.isAt(e, 100, 32, 2)
	equal(t, "asleep", l.info(e).Asleep, true)
	l.isAt(mover, 700, 500, 0.1)
	l.isAt(mover, l.info(mover).Center.X, l.info(mover).Center.Y, 0.001)

	l.set(root, position{X: 400, Y: 400})
	l.step(100)
	l.isAt(e, 400, 32, 2)
}

func TestBodiesUnderAMovingBody(t *testing.T) {
	l := newLab(t)
	l.floor()
	ship := l.w.Spawn(body{Kind: physics.Kinematic}, velocity{X: 60}, position{Y: 500})
	turret := l.w.Spawn(parent{Entity: ship}, body{Kind: physics.Kinematic}, collider{}, velocity{Y: 6})
	mast := l.w.Spawn(parent{Entity: ship}, body{Kind: physics.Static}, collider{}, position{Y: 100})
	sleeper := l.crate(0, -484, parent{Entity: ship})
	restless := l.w.Spawn(parent{Entity: sleeper}, body{NeverSleep: true}, collider{}, position{X: -100})
	l.step(120)
	equal(t, "asleep", l.info(sleeper).Asleep, true)
	l.isAt(sleeper, 0, 16, 0.2)
	l.isAt(restless, -100, 16, 0.2)
	l.isAt(turret, 120, 512, 0.01)
	l.isAt(turret, l.info(turret).Center.X, l.info(turret).Center.Y, 1.01)
	l.isAt(mast, l.info(mast).Center.X, l.info(mast).Center.Y, 0.01)

	l.set(ship, velocity{})
	l.set(turret, velocity{})
	must(t, l.w.Despawn(restless))
	l.settle()
	l.isAt(turret, l.info(turret).Center.X, l.info(turret).Center.Y, 0.001)
}

func TestPresentationEntitiesChangeNothing(t *testing.T) {
	run := func(shown bool) uint64 {
		l := newLab(t)
		root := l.w.Spawn(position{})
		e := l.crate(0, 0, parent{Entity: root})
		if l.step(1); shown {
			l.w.Spawn(archetypes.Presentation{}, parent{Entity: root}, collider{})
			l.w.Spawn(archetypes.Presentation{}, parent{Entity: e}, body{}, collider{})
		}
		l.step(2)
		must(t, l.w.Despawn(e))
		if l.step(2); shown {
			l.w.Spawn(archetypes.Presentation{}, collider{})
		}
		return hash(t, l.App)
	}
	equal(t, "the hash", run(true), run(false))
}

func TestOneOfManyStillParentsIsNoticed(t *testing.T) {
	edits := map[string]func(l *lab, root entity){
		"moved":    func(l *lab, root entity) { l.set(root, position{Y: 500}) },
		"turned":   func(l *lab, root entity) { l.set(root, rotation{Angle: 1}) },
		"scaled":   func(l *lab, root entity) { l.set(root, scale{X: 2, Y: 2}) },
		"unscaled": func(l *lab, root entity) { l.remove(root, scale{}) },
		"adopted":  func(l *lab, root entity) { l.set(root, parent{Entity: l.w.Spawn(position{Y: 500})}) },
		"disabled and moved": func(l *lab, root entity) {
			l.set(root, disabled{})
			l.step(2)
			l.set(root, position{Y: 500})
		},
	}
	for name, edit := range edits {
		l := newLab(t)
		l.settings().Gravity = vec{}
		var root, crate entity
		for i := range 100 {
			root = l.w.Spawn(position{X: float32(100 * i)}, rotation{}, scale{X: 1, Y: -1})
			crate = l.crate(0, 200, parent{Entity: root})
		}
		l.settle()
		before := l.where(crate)
		edit(l, root)
		var edited archetypes.Snapshot
		must(t, l.w.Snapshot(&edited))
		l.step(1)
		if at := l.where(crate); at.Sub(before).Length() < 100 || at.Sub(l.info(crate).Center).Length() > 0.01 {
			t.Errorf("%s: from %v, the entity went to %v and its body to %v", name, before, at, l.info(crate).Center)
		}
		want := hash(t, l.App)
		must(t, l.w.Restore(&edited))
		l.step(1)
		equal(t, name+": the hash after a restore", hash(t, l.App), want)
	}
}

func BenchmarkSleepersUnderParents(b *testing.B) {
	app, err := core.New(nil, physics.Package{})
	if err != nil {
		b.Fatal(err)
	}
	defer app.Close()
	w := app.World()
	archetypes.Resource[physics.Settings](w).Gravity = vec{}
	for i := range 10_000 {
		w.Spawn(parent{Entity: w.Spawn(position{X: float32(100 * i)})}, body{}, collider{})
	}
	for err = app.Step(60); err == nil && b.Loop(); {
		err = app.Step(1)
	}
	if err != nil {
		b.Fatal(err)
	}
}
