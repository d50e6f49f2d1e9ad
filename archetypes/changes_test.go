package archetypes_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

// forWorldAndSystem runs a test with queries made from the world, and again with those of a system.
// The test calls look around each use of them.
func forWorldAndSystem(t *testing.T, test func(t *testing.T, w *archetypes.World, from archetypes.Source, look func(func()))) {
	t.Run("world", func(t *testing.T) {
		w := newWorld()
		test(t, w, w, func(f func()) { f() })
	})
	t.Run("system", func(t *testing.T) {
		w := newWorld()
		s := archetypes.NewScope(w, "watcher", archetypes.Simulating)
		test(t, w, s, func(f func()) { run(s, f) })
	})
}

type quietPositions struct {
	Position []position `weft:"quiet"`
	Moved    archetypes.Changes[position]
}

func TestChangedChunks(t *testing.T) {
	forWorldAndSystem(t, func(t *testing.T, w *archetypes.World, from archetypes.Source, look func(func())) {
		filtered := archetypes.NewQuery[struct {
			Position []position // Its own writes are not news to it.
			Span     archetypes.Span
			_        archetypes.Changed[position]
		}](from)
		want := func(after string, chunks ...int) {
			t.Helper()
			var got []int
			look(func() {
				for c := range filtered.Chunks() {
					got = append(got, c.Span.Row/chunk)
				}
			})
			equal(t, "changed chunks after "+after, got, chunks)
		}
		all := spawnPositions(w, 3*chunk+2)
		want("spawning", 0, 1, 2, 3)
		want("nothing")
		selected(archetypes.NewQuery[seenPositions](w))
		archetypes.NewQuery[positions](w).Count()
		archetypes.NewAccessor[position](w).Get(all[0])
		want("reading")
		must(t, archetypes.NewAccessor[position](w).Set(all[chunk], position{}))
		want("Set", 1)
		archetypes.NewRows[positionRow](w).Get(all[2*chunk])
		want("Get of a row", 2)
		first(archetypes.NewQuery[positions](w).Chunks(), func() {})
		want("a loop that ends early", 0)
		first(archetypes.NewQuery[positions](w).Tables(), func() {})
		want("a loop over tables", 0, 1, 2, 3)
		archetypes.Parallel(archetypes.NewQuery[positions](w), 0, func(positions, int) {})
		want("Parallel", 0, 1, 2, 3)
		for c := range archetypes.NewQuery[quietPositions](w).Tables() {
			c.Moved.Mark(2)
		}
		want("Mark", 2)
		must(t, w.Despawn(all[0]))
		want("the last row has filled a hole", 0, 3)
		must(t, archetypes.AddAll(archetypes.NewQuery[everything](w), position{}))
		want("AddAll", 0, 1, 2, 3)
	})
}

func TestChangesLeavesNothingOut(t *testing.T) {
	forWorldAndSystem(t, func(t *testing.T, w *archetypes.World, from archetypes.Source, look func(func())) {
		all := spawnPositions(w, chunk+1)
		q := archetypes.NewQuery[struct {
			Moved archetypes.Changes[position]
			Hurt  archetypes.Changes[health]
		}](from)
		news := func() (got []bool) {
			look(func() {
				for c := range q.Chunks() {
					got = append(got, c.Moved.In(0), c.Hurt.In(0))
					wantPanic(t, func() { c.Moved.Mark(0) }, "position", "tag it quiet")
				}
			})
			return got
		}
		equal(t, "at first", news(), []bool{true, true, true, true})
		must(t, w.Add(all[chunk], position{}))
		equal(t, "after a write", news(), []bool{false, false, true, false})
	})
}

func TestAddedAndRemovedAreExact(t *testing.T) {
	forWorldAndSystem(t, func(t *testing.T, w *archetypes.World, from archetypes.Source, look func(func())) {
		old := spawnPositions(w, 4)
		added, removed := archetypes.NewQuery[addedPositions](from), archetypes.NewQuery[removedOf[position]](from)
		want := func(after string, gained, lost []entity) {
			t.Helper()
			look(func() {
				equal(t, "the count after "+after, added.Count(), len(gained))
				equal(t, "added after "+after, selected(added), gained)
				equal(t, "removed after "+after, selected(removed), lost)
			})
		}
		a := archetypes.NewAccessor[position](w)
		want("spawns before the filter was made", old, nil)
		must(t, errors.Join(a.Add(old[0], position{}), w.Add(old[1], frozen{}), w.Despawn(old[2])))
		want("an overwrite, a move and a despawn", nil, nil)
		must(t, errors.Join(a.Remove(old[0]), a.Remove(old[3]), a.Add(old[3], position{})))
		reused := w.Spawn(position{})
		want("removing and adding", []entity{old[3], reused}, []entity{old[0]})
		must(t, errors.Join(a.Remove(reused), w.Despawn(reused)))
		w.Spawn()
		want("a slot is used again", nil, nil)
		must(t, archetypes.RemoveAll[position](archetypes.NewQuery[columnOf[frozen]](w)))
		want("RemoveAll", nil, []entity{old[1]})
	})
}

func TestFiltersAcrossSkipsAndRestores(t *testing.T) {
	w := newWorld()
	system, drawing := archetypes.NewScope(w, "system", archetypes.Simulating), archetypes.NewScope(w, "draw", archetypes.Presenting)
	simulated, drawn := archetypes.NewQuery[addedPositions](system), archetypes.NewQuery[addedPositions](drawing)
	outside := archetypes.NewQuery[addedPositions](w)
	want := func(bySystem, byDrawing, byWorld []entity) {
		t.Helper()
		run(system, func() { equal(t, "the system", selected(simulated), bySystem) })
		run(drawing, func() { equal(t, "presentation", selected(drawn), byDrawing) })
		equal(t, "the world's query", selected(outside), byWorld)
	}
	a := w.Spawn(position{})
	want([]entity{a}, []entity{a}, []entity{a})
	b := w.Spawn(position{})
	s := snapshot(t, w)
	system.Control().Enter(nil)
	system.Control().Leave(false)
	want([]entity{b}, []entity{b}, []entity{b})
	w.Spawn(position{})
	must(t, w.Restore(s))
	want([]entity{b}, nil, []entity{a, b})
	want(nil, nil, nil)
}

func TestChangedSince(t *testing.T) {
	forWorldAndSystem(t, func(t *testing.T, w *archetypes.World, from archetypes.Source, look func(func())) {
		q := archetypes.NewQuery[seenPositions](from)
		var version archetypes.Version
		var e entity
		for _, c := range []struct {
			what    string
			do      func()
			changed bool
		}{
			{"the start", func() {}, true},
			{"a spawn", func() { e = w.Spawn(position{}, health(1)) }, true},
			{"a write", func() { must(t, w.Add(e, position{})) }, true},
			{"a write to another column", func() { must(t, w.Add(e, health(2))) }, false},
			{"a spawn elsewhere", func() { w.Spawn(health(1)) }, false},
			{"a restore", func() { must(t, w.Restore(snapshot(t, w))) }, true},
			{"the table empties", func() { must(t, w.Remove(e, reflect.TypeFor[position]())) }, true},
		} {
			c.do()
			look(func() { equal(t, "changed after "+c.what, q.ChangedSince(&version), c.changed) })
			look(func() { equal(t, "changed again after "+c.what, q.ChangedSince(&version), false) })
		}
	})
}
