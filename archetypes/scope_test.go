package archetypes_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

// A healer is a system parameter made of others.
type healer struct {
	lives *archetypes.Accessor[health]
	last  entity
}

func (h *healer) Bind(s *archetypes.Scope) {
	h.lives = archetypes.NewAccessor[health](s)
	archetypes.Keep(s, &h.last)
}

func bind[P any](s *archetypes.Scope) error {
	_, err := s.Bind(reflect.TypeFor[P]())
	return err
}

func TestBinder(t *testing.T) {
	w := newWorld()
	s := archetypes.NewScope(w, "heal", archetypes.Simulating)
	wantError(t, bind[healer](s), "healer must be a pointer")
	v, err := s.Bind(reflect.TypeFor[*healer]())
	must(t, err)
	h, e := v.Interface().(*healer), w.Spawn(health(1))
	saved := snapshot(t, w)
	run(s, func() { h.last = e; must(t, h.lives.Set(e, 9)) })
	transfer(t, w, w)
	equal(t, "after the run", []any{h.last, get[health](t, w, e)}, []any{e, health(9)})
	must(t, w.Restore(saved))
	equal(t, "after the restore", []any{h.last, get[health](t, w, e)}, []any{entity(0), health(1)})
	wantPanic(t, func() { w.Spawn(e) }, "Entity is not a component")
}

func TestConflicts(t *testing.T) {
	type binder = func(*archetypes.Scope) error
	for _, c := range []struct {
		a, b binder
		want string
	}{
		{bind[*archetypes.Reader[position]], bind[*archetypes.Query[seenPositions]], ""},
		{bind[*archetypes.Commands], bind[*archetypes.Spawner[mover]], ""},
		{bind[*archetypes.Accessor[health]], bind[*health], ""},
		{bind[*archetypes.Sender[health]], bind[*health], ""},
		{bind[*archetypes.Receiver[hit]], bind[*archetypes.Receiver[hit]], ""},
		{bind[*archetypes.Query[positions]], bind[*archetypes.Query[struct{ _ archetypes.With[position] }]], ""},
		{bind[*archetypes.Query[positions]], bind[*archetypes.Rows[positionRow]], "both write archetypes_test.position"},
		{bind[*archetypes.Query[quietPositions]], bind[*archetypes.Query[changedPositions]], "archetypes_test.position is written, then read"},
		{bind[*archetypes.Reader[health]], bind[*healer], "archetypes_test.health is read, then written"},
		{bind[*health], bind[health], "archetypes_test.health is written, then read"},
		{bind[*archetypes.Sender[hit]], bind[*archetypes.Receiver[hit]], "archetypes_test.hit is written, then read"},
		{bind[*archetypes.Errors], bind[*archetypes.World], "b takes the whole world"},
	} {
		w := newWorld()
		archetypes.SetResource(w, health(1))
		a, b := archetypes.NewScope(w, "a", archetypes.Simulating), archetypes.NewScope(w, "b", archetypes.Simulating)
		must(t, errors.Join(c.a(a), c.b(b)))
		equal(t, "conflict", a.Control().Conflict(b), c.want)
	}
}

func TestSimulationCannotSeePresentation(t *testing.T) {
	w := newWorld()
	archetypes.SetResource(w, glow{})
	s := archetypes.NewScope(w, "tick", archetypes.Simulating)
	for _, err := range []error{
		bind[glow](s), bind[*glow](s), bind[*archetypes.Reader[glow]](s), bind[*archetypes.Receiver[glow]](s),
		bind[*archetypes.Query[columnOf[glow]]](s), bind[*archetypes.Query[struct{ _ archetypes.Without[glow] }]](s),
		bind[*archetypes.Query[struct{ _ archetypes.Changes[glow] }]](s),
		bind[*archetypes.Query[struct {
			_ archetypes.With[archetypes.Presentation]
		}]](s),
		panicOf(func() { archetypes.OnAdd(s, func(entity, glow) {}) }),
	} {
		wantError(t, err, "simulation cannot use", "PreRender")
	}

	e := w.Spawn(position{})
	spark := w.Spawn(position{}, parent{e}, archetypes.Presentation{})
	q, rows, a := archetypes.NewQuery[positions](s), archetypes.NewRows[positionRow](s), archetypes.NewAccessor[position](s)
	children, c := archetypes.NewSources[parent](s), archetypes.NewCommands(s)
	run(s, func() {
		_, read := a.Get(spark)
		_, row := rows.Get(spark)
		equal(t, "the spark is seen", read || row || a.Has(spark) || a.Alive(spark) || a.Set(spark, position{}) == nil, false)
		equal(t, "the query", selected(q), []entity{e})
		equal(t, "children", slices.Collect(children.Of(e)), nil)
		equal(t, "a presentation handle", c.Spawn(archetypes.Presentation{}), 0)
		equal(t, "a presentation handle", archetypes.Spawn(c, struct{ archetypes.Presentation }{}), 0)
	})
	equal(t, "Len", w.Len(), 4)
	run(exclusiveScope(t, w), func() {
		equal(t, "a query of the world in a system", selected(archetypes.NewQuery[positions](w)), []entity{e})
		wantPanic(t, func() { archetypes.Resource[glow](w) }, "simulation cannot use")
	})
}

func TestPresentationCannotWriteSimulation(t *testing.T) {
	w := newWorld()
	archetypes.Require[position, glow](w)
	archetypes.SetResource(w, health(1))
	s := archetypes.NewScope(w, "draw", archetypes.Presenting)
	for _, err := range []error{
		bind[*health](s), bind[*archetypes.Accessor[position]](s), bind[*archetypes.Query[positions]](s),
		bind[*archetypes.Query[quietPositions]](s), bind[*archetypes.Sender[hit]](s), bind[*archetypes.World](s),
	} {
		wantError(t, err, "presentation cannot")
	}

	e := w.Spawn(position{})
	before := digest(t, w)
	c, seen := archetypes.NewCommands(s), archetypes.NewQuery[seenPositions](s)
	for _, command := range []func(){
		func() { c.Despawn(e) }, func() { archetypes.Add(c, e, frozen{}) }, func() { archetypes.Set(c, e, position{X: 1}) },
		func() { archetypes.Remove[position](c, e) }, func() { archetypes.Send(c, hit{}) },
		func() { must(t, archetypes.DespawnAll(seen)) }, func() { must(t, archetypes.AddAll(seen, position{X: 1})) },
	} {
		run(s, command)
		wantReported(t, w, "draw: presentation cannot")
	}

	own := archetypes.NewRows[struct {
		Position *position
		_        archetypes.With[archetypes.Presentation]
	}](s)
	spawner := archetypes.NewSpawner[mover](s)
	var spark entity
	run(s, func() { spark = spawner.Spawn(mover{}); c.Spawn(position{}); archetypes.Set(c, e, glow{4}) })
	run(s, func() {
		for r := range own.All() {
			r.Position.X = 2
		}
	})
	equal(t, "what it may write", []any{get[glow](t, w, e), get[position](t, w, spark)}, []any{glow{4}, position{X: 2}})
	equal(t, "the simulation is as it was", digest(t, w) == before, true)
}

func TestFailedCommands(t *testing.T) {
	w := newWorld()
	archetypes.Require[velocity, position](w)
	s := archetypes.NewScope(w, "game.act", archetypes.Simulating)
	c, errs, lives := archetypes.NewCommands(s), archetypes.NewErrors(s), archetypes.NewAccessor[health](s)
	e, doomed := w.Spawn(velocity{}), w.Spawn()
	run(s, func() {
		c.Despawn(doomed)
		c.Despawn(doomed)
		must(t, errors.Join(lives.Add(doomed, 1), lives.Remove(doomed), lives.Add(e, 1)))
		equal(t, "added before the end of the run", lives.Has(e), false)
	})
	equal(t, "dropped, reported and added", []any{w.DroppedCommands(), len(w.Control().TakeErrors()), lives.Has(e)}, []any{uint64(3), 0, true})

	for want, command := range map[string]func(){
		"set archetypes_test.label on entity 0v1: no such component": func() { archetypes.Set(c, e, label("")) },
		"cannot remove archetypes_test.position":                     func() { archetypes.Remove[position](c, e) },
		"spawn: archetypes_test.health is given twice":               func() { c.Spawn(health(1), health(2)) },
		"spawn: bundle":      func() { archetypes.Spawn(c, struct{ G glow }{}) },
		"would make a cycle": func() { archetypes.Add(c, e, parent{e}) },
		"game.act: refused":  func() { errs.Report(errRefused) },
	} {
		run(s, command)
		wantReported(t, w, "game.act: ", want)
		wantAtRest(t, w)
	}
	equal(t, "failed spawns give their slot back", w.Spawn().Index(), doomed.Index())

	for range 1000 {
		w.Report(errRefused)
	}
	equal(t, "errors kept", len(w.Control().TakeErrors()), 256)
}

func TestQueuedBulkChangeSelectsWhenApplied(t *testing.T) {
	w := newWorld()
	s := archetypes.NewScope(w, "test", archetypes.Simulating)
	added, c := archetypes.NewQuery[addedPositions](s), archetypes.NewCommands(s)
	old := w.Spawn(position{})
	run(s, func() {})
	young := w.Spawn(position{})
	var before, after entity
	run(s, func() {
		before = c.Spawn(position{})
		must(t, archetypes.AddAll(added, items{[]int{1}}))
		after = c.Spawn(position{})
	})
	equal(t, "who has items", []bool{has[items](w, old), has[items](w, young), has[items](w, before), has[items](w, after)},
		[]bool{false, true, true, false})
	get[items](t, w, young).List[0] = 2
	equal(t, "the other copy", get[items](t, w, before).List, []int{1})
}
