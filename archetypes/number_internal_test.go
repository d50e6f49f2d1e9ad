package archetypes

import (
	"slices"
	"testing"
)

func TestNumberEqualsItsTwin(t *testing.T) {
	const room = 48
	for n := range room - 4 {
		for offset := range 4 {
			e, first := Entity(7)<<32|Entity(presentedBit|65_530), record{7, 9, 250}
			handles, records := make([]Entity, room), make([]record, room)
			wantHandles, wantRecords := make([]Entity, room), make([]record, room)
			number(handles[offset:][:n], records[3-offset:], e, first)
			numberGo(wantHandles[offset:][:n], wantRecords[3-offset:], e, first)
			if !slices.Equal(handles, wantHandles) || !slices.Equal(records, wantRecords) {
				t.Fatalf("%d slots at %d: got %v %v\nwant %v %v", n, offset, handles, records, wantHandles, wantRecords)
			}
		}
	}
}
