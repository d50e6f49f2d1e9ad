//go:build (amd64 || arm64) && !purego

package offstack

import "testing"

var onHeap = make([]byte, 64)

func TestHeapBytesAreNotCopied(t *testing.T) {
	var s Scratch
	if got := s.Bytes(onHeap); &got[0] != &onHeap[0] || len(got) != len(onHeap) {
		t.Error("the result is not the same memory")
	}
}
