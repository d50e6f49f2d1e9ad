package archetypes_test

import (
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

func TestObserversHearEveryWayInAndOut(t *testing.T) {
	w := newWorld()
	archetypes.Define(w, archetypes.Definition[health]{Default: 9})
	archetypes.Require[frozen, health](w)
	var heard []string
	for _, role := range []archetypes.Role{archetypes.Simulating, archetypes.Presenting} {
		s, name := archetypes.NewScope(w, fmt.Sprint(role), role), map[archetypes.Role]string{archetypes.Presenting: "draw"}[role]
		lives := archetypes.NewReader[health](s)
		note := func(sign string) func(entity, health) {
			return func(e entity, h health) {
				equal(t, "the entity has it", lives.Has(e), true)
				equal(t, "the world is locked", errors.Is(w.Despawn(e), archetypes.ErrIterating), true)
				heard = append(heard, fmt.Sprint(name, sign, h))
			}
		}
		archetypes.OnAdd(s, note("+"))
		archetypes.OnRemove(s, note("-"))
	}
	want := func(after string, events ...string) {
		t.Helper()
		var both []string
		for _, event := range events {
			both = append(both, event, "draw"+event)
		}
		equal(t, "after "+after, heard, both)
		heard = nil
	}
	e, all := w.Spawn(health(1)), archetypes.NewQuery[everything](w)
	must(t, errors.Join(w.Add(e, health(2)), w.Add(e, label("")), w.Restore(snapshot(t, w))))
	want("a spawn, an overwrite, a move and a restore", "+1")
	must(t, errors.Join(w.Remove(e, reflect.TypeFor[health]()), w.Add(e, frozen{})))
	want("a removal and a requirement", "-2", "+9")
	archetypes.NewSpawner[struct {
		Health health
		Parent parent
	}](w).Spawn(struct {
		Health health
		Parent parent
	}{3, parent{e}})
	must(t, w.Despawn(e))
	want("a cascade", "+3", "-9", "-3")
	for c := range archetypes.SpawnBatch[struct{ Health []health }](w, 2) {
		copy(c.Health, []health{4, 5})
	}
	must(t, errors.Join(archetypes.RemoveAll[health](all), archetypes.AddAll(all, health(6)), archetypes.DespawnAll(all)))
	want("a batch and bulk changes", "+4", "+5", "-4", "-5", "+6", "+6", "-6", "-6")
	w.Spawn(health(7), archetypes.Presentation{})
	equal(t, "after a presentation spawn", heard, []string{"draw+7"})
}

func TestObserversCommandsFollowAtOnce(t *testing.T) {
	w := newWorld()
	s := archetypes.NewScope(w, "countdown", archetypes.Simulating)
	c := archetypes.NewCommands(s)
	archetypes.OnAdd(s, func(e entity, h health) {
		if h > 0 {
			c.Despawn(e)
			c.Spawn(h - 1)
		}
	})
	w.Spawn(health(500))
	// A Binder can observe in its system's own scope, so that one queue serves both.
	run(s, func() { c.Spawn(health(3)); c.Spawn(health(2)) })
	for chunk := range archetypes.NewQuery[columnOf[health]](w).Chunks() {
		equal(t, "survivors", chunk.Value, []health{0, 0, 0})
	}
	equal(t, "Len and errors", []int{w.Len(), len(w.Control().TakeErrors())}, []int{3, 0})
	wantAtRest(t, w)
}

func TestRunawayObserversAreStopped(t *testing.T) {
	for _, brood := range []int{1, 2} {
		if brood == 2 && (!full() || raceDetector) {
			continue // Reaching the limit on commands takes some seconds.
		}
		w := newWorld()
		s := archetypes.NewScope(w, "breed", archetypes.Simulating)
		c := archetypes.NewCommands(s)
		archetypes.OnAdd(s, func(e entity, _ frozen) {
			c.Despawn(e)
			for range brood {
				archetypes.Spawn(c, struct{ F frozen }{})
			}
		})
		w.Spawn(frozen{})
		wantReported(t, w, "breed: observers keep setting each other off")
		wantAtRest(t, w)
	}
}

func TestObserversOutliveAPanic(t *testing.T) {
	w := newWorld()
	s := archetypes.NewScope(w, "observer", archetypes.Simulating)
	c := archetypes.NewCommands(s)
	archetypes.OnAdd(s, func(_ entity, h health) { c.Spawn(label("child")); c.Spawn(hit{int(h)}); c.Spawn() })
	archetypes.OnAdd(s, func(_ entity, h hit) {
		if c.Spawn(); h.Damage == 0 {
			panic("harmless")
		}
	})
	wantPanic(t, func() { w.Spawn(health(0)) }, "harmless")
	wantAtRest(t, w)
	before := w.Len()
	w.Spawn(health(1))
	equal(t, "new entities", w.Len()-before, 5)
}
