package archetypes_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

func TestCycles(t *testing.T) {
	w := newWorld()
	a := w.Spawn()
	b := w.Spawn(parent{a}, aim{At: a})
	c := w.Spawn(parent{b})
	wantError(t, w.Add(a, parent{a}), "cycle")
	wantError(t, w.Add(a, parent{c}), "parent of entity 0v1 cannot be entity 2v1: that would make a cycle")
	wantError(t, archetypes.NewAccessor[parent](w).Set(b, parent{c}), "cycle")
	equal(t, "what was refused", []any{has[parent](w, a), get[parent](t, w, b)}, []any{false, parent{a}})
	must(t, errors.Join(w.Add(a, aim{At: b}), w.Add(c, aim{At: c})))

	var ring []entity
	for batch := range archetypes.SpawnBatch[struct {
		Entity []entity
		Parent []parent
	}](w, 3) {
		ring = slices.Clone(batch.Entity)
		copy(batch.Parent, []parent{{ring[1]}, {ring[2]}, {ring[0]}})
	}
	wantReported(t, w, "cycle")
	equal(t, "the link that would close the ring", get[parent](t, w, ring[2]), parent{})
	must(t, errors.Join(w.Despawn(a), w.Despawn(ring[2])))
	equal(t, "Len", w.Len(), 0)
}

func TestVeryDeepChainsAreRefused(t *testing.T) {
	length := 100_000
	if raceDetector && !full() {
		length = 5_000
	}
	for name, link := range map[string]func(older, newer entity) (child, above entity){
		"top down":  func(older, newer entity) (entity, entity) { return newer, older },
		"bottom up": func(older, newer entity) (entity, entity) { return older, newer },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld()
			all, parents, refused := spawnPositions(w, length), archetypes.NewAccessor[parent](w), 0
			for i := 1; i < length; i++ {
				child, above := link(all[i-1], all[i])
				if err := parents.Add(child, parent{above}); err != nil {
					wantError(t, err, "parent of entity "+child.String(), "more than 1024 deep")
					equal(t, "links before the refusal", i%(archetypes.MaxDepth+1), 0)
					refused++
				}
			}
			equal(t, "refusals", refused, (length-1)/(archetypes.MaxDepth+1))
			transfer(t, w, w)
			must(t, archetypes.DespawnAll(archetypes.NewQuery[struct{ _ archetypes.Without[parent] }](w)))
			equal(t, "Len", w.Len(), 0)
		})
	}
}

func TestCascadeThroughTwoRelationsKeepsTheStackFlat(t *testing.T) {
	type owner struct{ Is entity }
	w := newWorld()
	archetypes.Relate[owner](w, archetypes.Owned)
	root := w.Spawn()
	for last, i := root, 0; i < 50_000; i++ {
		last = w.Spawn(owner{w.Spawn(parent{last})})
	}
	must(t, w.Despawn(root))
	equal(t, "Len and errors", []int{w.Len(), len(w.Control().TakeErrors())}, []int{0, 0})
}

func TestRequiredWeakRelationIsClearedNotRemoved(t *testing.T) {
	w := newWorld()
	archetypes.Require[frozen, aim](w)
	target := w.Spawn()
	e := w.Spawn(frozen{}, aim{"kept", target})
	must(t, w.Despawn(target))
	equal(t, "aim", get[aim](t, w, e), aim{Note: "kept"})
}
