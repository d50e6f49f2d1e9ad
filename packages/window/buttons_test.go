//go:build cgo && (darwin || linux || windows) && !android && !ios

package window

import (
	"slices"
	"testing"

	"github.com/weft-engine/weft/systems/input"
)

func TestEveryButtonCanBePressed(t *testing.T) {
	for b := input.NoButton + 1; int(b) < len(b.Names()); b++ {
		if !slices.Contains(keys[:], b) && !slices.Contains(mouseButtons[:], b) {
			t.Errorf("nothing presses %v", b)
		}
	}
}
