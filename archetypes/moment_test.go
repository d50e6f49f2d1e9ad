package archetypes_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

func TestAColumnTellsWhichChunksChangedAfterAMoment(t *testing.T) {
	type (
		heat   int
		absent int
	)
	w := archetypes.NewWorld()
	var entities []archetypes.Entity
	for range 2 * archetypes.ChunkRows {
		entities = append(entities, w.Spawn(heat(0)))
	}
	heats, others := archetypes.NewColumn(w, reflect.TypeFor[heat]()), archetypes.NewColumn(w, reflect.TypeFor[absent]())
	first, last := entities[0], entities[len(entities)-1]
	expect := func(m archetypes.Moment, want [3]bool) {
		t.Helper()
		if got := [3]bool{heats.ChangedAfter(first, m), heats.ChangedAfter(last, m), others.ChangedAfter(last, m)}; got != want {
			t.Errorf("the first chunk, the second, and the second for a column that it lacks: got %v, want %v", got, want)
		}
	}
	expect(0, [3]bool{true, true, true})
	m := w.Moment()
	expect(m, [3]bool{})
	*(*heat)(heats.Address(entities[archetypes.ChunkRows], true)) = 1
	expect(m, [3]bool{false, true, false})
	m = w.Moment()
	if err := w.Despawn(entities[archetypes.ChunkRows]); err != nil {
		t.Fatal(err)
	}
	expect(m, [3]bool{false, true, true})
}

func TestColumnRunEndsAtTheFirstEntityOutOfLine(t *testing.T) {
	type heat int32
	w := archetypes.NewWorld()
	var all []archetypes.Entity
	for i := range 200 {
		all = append(all, w.Spawn(heat(i)))
	}
	heats := archetypes.NewColumn(w, reflect.TypeFor[heat]())
	for want := 1; want < len(all)-3; want++ {
		some := slices.Clone(all[3:])
		some[want] = all[0]
		if first, count := heats.Run(some, false); *(*heat)(first) != 3 || count != want {
			t.Fatalf("a run of %d from 3 gave %d from %d", want, count, *(*heat)(first))
		}
	}
	for own := range archetypes.NewMatch(w, []reflect.Type{reflect.TypeFor[heat]()}, nil).Tables() {
		if _, count := heats.Run(own[5:150], false); count != 145 {
			t.Errorf("145 of the table's own entities gave a run of %d", count)
		}
	}
}
