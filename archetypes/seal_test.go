package archetypes_test

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

// With the weftdebug tag, none of these may be taken for a write through a read column.
func TestLawfulWritesInAReadingLoop(t *testing.T) {
	w := newWorld()
	e := w.Spawn(position{})
	system, whole := archetypes.NewScope(w, "system", archetypes.Simulating), exclusiveScope(t, w)
	seen := archetypes.NewQuery[seenPositions](w)
	x := float32(0)
	setTwice := func(q *archetypes.Query[seenPositions], a *archetypes.Accessor[position]) func() {
		return func() {
			for range 2 {
				x++
				first(q.Chunks(), func() { must(t, a.Set(e, position{X: x})) })
			}
		}
	}
	setTwice(seen, archetypes.NewAccessor[position](w))()
	run(system, setTwice(archetypes.NewQuery[seenPositions](system), archetypes.NewAccessor[position](system)))
	run(whole, setTwice(archetypes.NewQuery[seenPositions](whole), archetypes.NewAccessor[position](w)))

	writer := archetypes.NewQuery[positions](w)
	for outer := range writer.Chunks() {
		for range seen.Chunks() {
			outer.Position[0].Y++
		}
	}
	for range seen.Chunks() {
		for inner := range writer.Chunks() {
			inner.Position[0].Y++
		}
	}
	equal(t, "position", get[position](t, w, e), position{6, 2})
}
