package offstack

import (
	"bytes"
	"testing"
)

func TestStackBytesAreCopiedWithoutEscaping(t *testing.T) {
	var s Scratch
	allocations := testing.AllocsPerRun(10, func() {
		local := [3]byte{1, 2, 3}
		got := s.Bytes(local[:])
		local[0] = 9
		if !bytes.Equal(got, []byte{1, 2, 3}) {
			t.Error("the result shares the stack's memory")
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
