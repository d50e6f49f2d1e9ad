package rewind_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
)

func undo(w *archetypes.World, change func()) error {
	var before archetypes.Snapshot
	if err := w.Snapshot(&before); err != nil {
		return err
	}
	change()
	return w.Restore(&before)
}

// The package is built on snapshots, which any code can take between ticks.
func Example_snapshot() {
	w := archetypes.NewWorld()
	e := w.Spawn([]string{"sword"})
	err := undo(w, func() { _ = w.Despawn(e) })
	fmt.Println(w.Components(e), err)
	// Output: [[sword]] <nil>
}
