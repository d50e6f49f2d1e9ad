package heap_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft-engine/weft/packages/shapes/internal/heap"
)

func TestACopyThatTakesTheChangesHoldsEveryPart(t *testing.T) {
	random, h := rand.New(rand.NewPCG(1, 2)), heap.Heap{Most: 8000}
	copied := make([]heap.Word, h.Most)
	var parts [20]heap.Part
	var contents [len(parts)][]heap.Word
	refused := 0
	for round := range 2000 {
		i := random.IntN(len(parts))
		contents[i] = slices.Repeat([]heap.Word{{float32(round)}}, random.IntN(1<<random.IntN(11)))
		if !h.Put(&parts[i], contents[i]) {
			contents[i] = nil
			refused++
		}
		for first, words := range h.Changes() {
			copy(copied[first:], words)
		}
		for j, want := range contents {
			if !slices.Equal(copied[parts[j].First:][:len(want)], want) {
				t.Fatalf("round %d: part %d was overwritten", round, j)
			}
		}
	}
	if refused == 0 || refused > 400 {
		t.Errorf("%d of 2000 were refused", refused)
	}
	for i := range parts {
		h.Free(&parts[i])
	}
	if !h.Put(&parts[0], make([]heap.Word, 7000)) {
		t.Error("an empty heap has no room")
	}
}
