package archetypes_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

func TestReferences(t *testing.T) {
	type (
		token  uint64
		holder struct {
			plain  uint64
			own    token
			shared *token
			list   []token
			byName map[token]token
		}
		shown struct{ own token }
	)
	w := archetypes.NewWorld()
	archetypes.Define(w, archetypes.Definition[shown]{Presentation: true})
	references := archetypes.NewReferences(w, func(t reflect.Type) bool { return t == reflect.TypeFor[token]() })
	want := func(presentation bool, add uint64, handles ...uint64) {
		t.Helper()
		var found []uint64
		references.Visit(presentation, func(handle uint64) uint64 {
			found = append(found, handle)
			return handle + add
		})
		if slices.Sort(found); !slices.Equal(found, handles) {
			t.Errorf("found %v, want %v", found, handles)
		}
	}
	want(false, 0)

	shared := new(token(2))
	w.Spawn(holder{plain: 99, own: 1, shared: shared})
	w.Spawn(holder{shared: shared, list: []token{3, 0, 4}, byName: map[token]token{98: 5}}, archetypes.Disabled{})
	w.Spawn(holder{own: 22}, shown{21}, archetypes.Presentation{})
	if err := w.Despawn(w.Spawn(holder{own: 97})); err != nil {
		t.Fatal(err)
	}
	archetypes.SetResource(w, [2]token{6, 7})
	archetypes.SetResource(w, shown{23})
	want(false, 100, 1, 2, 3, 4, 5, 6, 7)
	want(false, 0, 101, 102, 103, 104, 105, 106, 107)
	want(true, 0, 21, 22, 23)
}
