//go:build cgo && (darwin || linux || windows) && !android && !ios

package window

import (
	"slices"
	"testing"

	"github.com/weft-engine/weft/systems/input"
)

func TestEveryButtonCanBePressed(t *testing.T) {
	for b := input.NoButton + 1; b < input.GamepadLeftTrigger; b++ {
		if !slices.Contains(slices.Concat(keys[:], mouseButtons[:], gamepadButtons[:], []input.Button{input.WheelUp, input.WheelDown}), b) {
			t.Errorf("nothing presses %v", b)
		}
	}
}
