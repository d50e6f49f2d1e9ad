package typeface

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"
)

func index(items ...[]byte) []byte {
	data, at := []byte{0, byte(len(items)), 2, 0, 1}, 1
	for _, item := range items {
		at += len(item)
		data = binary.BigEndian.AppendUint16(data, uint16(at))
	}
	return append(data, slices.Concat(items...)...)
}

// calling returns a CID-keyed table in which glyph 1 calls a chain of eight subroutines, each the next several times.
// They belong to the second font dictionary, or are global.
func calling(times int, operator byte, owners []byte) []byte {
	call := func(subroutine int) []byte { return []byte{byte(139 - 107 + subroutine), operator} }
	var subroutines [][]byte
	for i := range 8 {
		subroutines = append(subroutines, append(bytes.Repeat(call(i+1), times), 11))
	}
	chain := index(append(subroutines, []byte{11})...)
	number := func(n int) []byte { return []byte{28, byte(n >> 8), byte(n)} }
	const glyphsAt, fontsAt, ownersAt, privateAt = 1000, 1100, 1200, 1300
	top := slices.Concat(number(glyphsAt), []byte{17}, number(fontsAt), []byte{12, 36}, number(ownersAt), []byte{12, 37})
	table := make([]byte, 2000)
	copy(table, slices.Concat([]byte{1, 0, 4, 2}, index([]byte("a")), index(top), []byte{0, 0}, chain))
	// The mask after the one stem would end the glyph, if it were read as an operator.
	copy(table[glyphsAt:], index([]byte{14}, slices.Concat([]byte{139, 140, 18, 19, 14}, call(0), []byte{14})))
	copy(table[fontsAt:], index(nil, slices.Concat(number(4), number(privateAt), []byte{18})))
	copy(table[ownersAt:], owners)
	copy(table[privateAt:], slices.Concat(number(4), []byte{19}, chain))
	return table
}

func TestRunawaySubroutinesAreRefused(t *testing.T) {
	for _, owners := range [][]byte{{0, 0, 1}, {3, 0, 2, 0, 0, 0, 0, 1, 1, 0, 2}} {
		for _, operator := range []byte{10, 29} {
			if err := checkCharstrings(calling(2, operator, owners)); err != nil {
				t.Errorf("2⁸ calls: %v", err)
			}
			if err := checkCharstrings(calling(30, operator, owners)); err == nil || !strings.Contains(err.Error(), "glyph 1 takes too many") {
				t.Errorf("30⁸ calls: the error is %v", err)
			}
		}
	}
}
