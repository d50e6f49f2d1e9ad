package archetypes_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

func TestViewsSelect(t *testing.T) {
	w := newWorld()
	bare, moving, cold := w.Spawn(position{}), w.Spawn(position{}, velocity{1, 2}), w.Spawn(position{}, frozen{})
	off := w.Spawn(position{}, archetypes.Disabled{})
	check := func(what string, got []entity, want ...entity) {
		t.Helper()
		equal(t, what, slices.Sorted(slices.Values(got)), want)
	}
	check("a column", selected(archetypes.NewQuery[positions](w)), bare, moving, cold)
	check("two columns", selected(archetypes.NewQuery[movers](w)), moving)
	check("a tag as a column", selected(archetypes.NewQuery[columnOf[frozen]](w)), cold)
	check("Without", selected(archetypes.NewQuery[struct {
		Entity []entity
		archetypes.Without[frozen]
	}](w)), bare, moving)
	check("With Disabled", selected(archetypes.NewQuery[struct {
		_      archetypes.With[archetypes.Disabled]
		Entity []entity
	}](w)), off)

	type optional struct {
		Entity   []entity
		velocity []velocity            `weft:"read, optional"`
		Off      []archetypes.Disabled `weft:"optional"`
	}
	q := archetypes.NewQuery[optional](w)
	check("optional columns", selected(q), bare, moving, cold, off)
	for c := range q.Chunks() {
		equal(t, "which are there", []bool{c.velocity != nil, c.Off != nil}, []bool{c.Entity[0] == moving, c.Entity[0] == off})
	}
}

func TestMalformedViews(t *testing.T) {
	w := newWorld()
	for message, build := range map[string]func(){
		"view int is not a struct":                                     func() { archetypes.NewQuery[int](w) },
		"field P is a *archetypes_test.position; Query takes slices":   func() { archetypes.NewQuery[struct{ P *position }](w) },
		"field P is a []archetypes_test.position; Rows takes pointers": func() { archetypes.NewRows[struct{ P []position }](w) },
		"field B is the second column of archetypes_test.health":       func() { archetypes.NewQuery[struct{ A, B []health }](w) },
		"field B is the second []archetypes.Entity":                    func() { archetypes.NewQuery[struct{ A, B []entity }](w) },
		"field S is a archetypes.Span; Rows takes":                     func() { archetypes.NewRows[struct{ S archetypes.Span }](w) },
		"Entity is not a component":                                    func() { archetypes.NewRows[struct{ E *entity }](w) },
		"field C is for the views of a Query; take":                    func() { archetypes.NewRows[struct{ C *archetypes.Commands }](w) },
		"field H is for the views of a Query":                          func() { archetypes.NewRows[struct{ H archetypes.Changes[health] }](w) },
		"only a system's query can have a Commands":                    func() { archetypes.NewQuery[struct{ C *archetypes.Commands }](w) },
		"field P is a relation, so it must be tagged read":             func() { archetypes.NewQuery[struct{ P []parent }](w) },
		`field H has the unknown tag "raed"`: func() {
			archetypes.NewQuery[struct {
				H []health `weft:"raed"`
			}](w)
		},
		"both needs and excludes archetypes_test.health": func() {
			archetypes.NewQuery[struct {
				H []health
				_ archetypes.Removed[health]
			}](w)
		},
	} {
		wantPanic(t, build, message)
	}
}

func TestChunksTablesAndSpans(t *testing.T) {
	type view struct {
		Position []position
		Span     archetypes.Span
	}
	w := newWorld()
	spawnPositions(w, 2*chunk+5)
	q := archetypes.NewQuery[view](w)
	var got [][4]int
	for _, c := range slices.Concat(slices.Collect(q.Chunks()), slices.Collect(q.Tables())) {
		got = append(got, [4]int{c.Span.Row, int(c.Position[0].X), len(c.Position), cap(c.Position)})
	}
	equal(t, "row, first value, length and capacity", got, [][4]int{
		{0, 0, chunk, chunk}, {chunk, chunk, chunk, chunk}, {2 * chunk, 2 * chunk, 5, 5}, {0, 0, 2*chunk + 5, 2*chunk + 5},
	})

	w.Spawn(position{}, frozen{})
	rows, tables := 0, map[int]bool{}
	for c := range q.Chunks() {
		equal(t, "Index", c.Span.Index, rows)
		rows, tables[c.Span.Table] = rows+len(c.Position), true
	}
	equal(t, "rows, Count and tables", []int{rows, q.Count(), len(tables)}, []int{2*chunk + 6, 2*chunk + 6, 2})
}

func TestLoopsLockAndUnlock(t *testing.T) {
	w := newWorld()
	e := w.Spawn(position{}, health(1))
	child := w.Spawn(parent{e})
	q, rows := archetypes.NewQuery[positions](w), archetypes.NewRows[positionRow](w)
	life, speed := archetypes.NewAccessor[health](w), archetypes.NewAccessor[velocity](w)
	spawner, c := archetypes.NewSpawner[mover](w), archetypes.NewCommands(w)
	// With the edges cached, the quick paths are tried too.
	must(t, errors.Join(speed.Add(e, velocity{}), speed.Remove(e)))

	refused := func() {
		for _, err := range []error{
			speed.Add(e, velocity{}), life.Remove(e), w.Despawn(e), w.Add(child, parent{}), w.Shrink(),
			archetypes.DespawnAll(q), archetypes.AddAll(rows, frozen{}),
		} {
			wantError(t, err, "queue the change with Commands")
		}
		c.Despawn(0)
		for _, f := range []func(){func() { w.Spawn() }, func() { spawner.Spawn(mover{}) }, func() { spawnPositions(w, 1) }, c.Apply} {
			wantPanic(t, f, "queue the change with Commands")
		}
	}
	for name, loop := range map[string]func(body func()){
		"Chunks":   func(body func()) { first(q.Chunks(), body) },
		"Tables":   func(body func()) { first(q.Tables(), body) },
		"Rows":     func(body func()) { first(rows.All(), body) },
		"nested":   func(body func()) { first(q.Chunks(), func() { first(q.Chunks(), func() {}); body() }) },
		"Entities": func(body func()) { first(w.Entities(), body) },
		"Sources":  func(body func()) { first(archetypes.NewSources[parent](w).Of(e), body) },
		"batch":    func(body func()) { first(archetypes.SpawnBatch[movers](w, 1), body) },
	} {
		loop(func() { refused(); must(t, errors.Join(life.Set(e, 2), life.Add(e, 3))) })
		wantAtRest(t, w)
		wantPanic(t, func() { loop(func() { panic(name) }) }, name)
		wantAtRest(t, w)
	}
}

// first runs body for the first item, and leaves the loop early.
func first[T any](items func(func(T) bool), body func()) {
	for range items {
		body()
		break
	}
}

func TestNewTablesDoNotDisturbALoop(t *testing.T) {
	w := newWorld()
	for _, v := range []any{health(1), frozen{}, label(""), size1(1), size3{}, size12{}, size16{}} {
		w.Spawn(position{}, v)
	}
	q := archetypes.NewQuery[positions](w)
	want, got := selected(q), []entity{}
	makers := []func(){planWith[velocity](w), planWith[items](w), planWith[boxed](w), planWith[scores](w), planWith[size40](w)}
	for c := range q.Chunks() {
		makers[len(got)%len(makers)]()
		equal(t, "the inner count", q.Count(), len(want))
		got = append(got, c.Entity...)
	}
	equal(t, "entities", got, want)
}

func planWith[T any](w *archetypes.World) func() {
	return func() {
		archetypes.NewSpawner[struct {
			Position position
			Other    T
		}](w)
	}
}

func TestRows(t *testing.T) {
	type row struct {
		Entity   entity
		Position *position
		Health   *health `weft:"optional"`
		_        archetypes.Without[frozen]
	}
	w := newWorld()
	rows := archetypes.NewRows[row](w)
	single := func() entity {
		if r, ok := rows.Single(); ok {
			return r.Entity
		}
		return 0
	}
	cold := w.Spawn(position{}, frozen{})
	equal(t, "Single of none", single(), 0)
	player := w.Spawn(position{}, health(3))
	equal(t, "Single of one", single(), player)
	for _, other := range [][]any{{position{}}, {position{}, health(1)}} {
		e := w.Spawn(other...)
		equal(t, "Single of two", single(), 0)
		must(t, w.Despawn(e))
	}

	many := spawnPositions(w, chunk+2)
	var visited []entity
	for r := range rows.All() {
		equal(t, "has health", r.Health != nil, r.Entity == player)
		r.Position.Y, visited = 5, append(visited, r.Entity)
	}
	equal(t, "order", visited, slices.DeleteFunc(selected(archetypes.NewQuery[positions](w)), func(e entity) bool { return e == cold }))
	r, ok := rows.Get(many[chunk+1])
	equal(t, "Get", []any{ok, *r.Position}, []any{true, position{chunk + 1, 5}})

	must(t, errors.Join(w.Despawn(many[0]), w.Add(many[1], archetypes.Disabled{})))
	for _, e := range []entity{0, cold, many[0], many[1], w.Spawn(label(""))} {
		_, ok := rows.Get(e)
		equal(t, "Get of "+e.String(), ok, false)
	}
}

func TestParallel(t *testing.T) {
	w := newWorld()
	e := spawnPositions(w, 2*chunk+1)[2*chunk]
	w.Spawn(health(2))
	q, unused := archetypes.NewQuery[positions](w), archetypes.NewQuery[columnOf[health]](w)
	archetypes.Parallel(q, float32(3), func(c positions, factor float32) {
		for lives := range unused.Chunks() {
			c.Position[0].Y = factor * float32(lives.Value[0])
		}
	})
	equal(t, "the last chunk", get[position](t, w, e).Y, 6)

	s := archetypes.NewScope(w, "test", archetypes.Simulating)
	own, c, life := archetypes.NewQuery[positions](s), archetypes.NewCommands(s), archetypes.NewAccessor[position](s)
	sender, receiver, errs := archetypes.NewSender[hit](s), archetypes.NewReceiver[hit](s), archetypes.NewErrors(s)
	for _, forbidden := range []func(){
		func() { c.Spawn() }, func() { c.Despawn(e) }, func() { _ = life.Set(e, position{}) }, func() { _ = life.Remove(e) },
		func() { sender.Send(hit{}) }, func() { receiver.Read() }, func() { errs.Report(errRefused) },
		func() { _ = archetypes.DespawnAll(own) }, func() { archetypes.Parallel(own, 0, func(positions, int) {}) },
	} {
		run(s, func() {
			wantPanic(t, func() { archetypes.Parallel(own, 0, func(positions, int) { forbidden() }) }, "the body of Parallel cannot")
		})
	}
	wantAtRest(t, w)
	must(t, w.Remove(e, reflect.TypeFor[position]()))
}
