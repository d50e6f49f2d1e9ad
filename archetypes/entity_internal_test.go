package archetypes

import (
	"math"
	"testing"
)

func TestExhaustedSlotIsRetired(t *testing.T) {
	w := NewWorld()
	w.realms[simulated].fresh = math.MaxUint32 - 1
	values := NewReader[int](w)
	var stale []Entity
	for range 2 {
		e := w.Spawn(1)
		if e.Index() != 0 {
			t.Fatalf("got %v, want slot 0 while it has generations left", e)
		}
		if err := w.Despawn(e); err != nil {
			t.Fatal(err)
		}
		stale = append(stale, e)
	}

	var s Snapshot
	if err := w.Shrink(); err != nil {
		t.Fatal(err)
	}
	if err := w.Snapshot(&s); err != nil {
		t.Fatal(err)
	}
	data, err := s.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	read, err := w.ReadSnapshot(data)
	if err != nil {
		t.Fatal(err)
	}
	if err := w.Restore(read); err != nil {
		t.Fatal(err)
	}

	if e := w.Spawn(2); e.Index() != 1 {
		t.Errorf("got %v, want slot 1, since slot 0 is retired", e)
	}
	// A retired slot has generation zero, like the zero handle.
	for _, e := range append(stale, 0) {
		if _, ok := values.Get(e); ok || w.Alive(e) {
			t.Errorf("%v is alive", e)
		}
	}
}
