package solver

import (
	"slices"
	"testing"

	"github.com/weft-engine/weft/packages/physics/internal/convex"
)

func TestACopyOfTheHullsFollowsEveryChange(t *testing.T) {
	var live, copied, read hulls
	box, ball := convex.Box(1, 2), convex.New(3, Vec{})
	for _, change := range []struct {
		id   int32
		hull convex.Hull
	}{{0, convex.Hull{}}, {1, box}, {2, ball}, {1, ball}, {2, box}, {2, convex.Hull{}}, {3, convex.Hull{}}, {1, box}} {
		live.set(change.id, change.hull)
		copied.CopyState(&live)
		if err := read.ReadState(live.AppendState(nil)); err != nil || !slices.Equal(copied.of, live.of) || !slices.Equal(read.of, live.of) || read.sum != live.sum {
			t.Fatalf("after %+v: %v", change, err)
		}
	}
	if data := live.AppendState(nil); read.ReadState(data[:len(data)-1]) == nil || read.ReadState([]byte{9, 0, 0, 0, 0}) == nil {
		t.Error("damaged hulls were read")
	}
}
