package archetypes_test

import (
	"reflect"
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
