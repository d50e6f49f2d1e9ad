//go:build weftdebug

package archetypes_test

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

func TestWriteThroughReadColumnIsCaught(t *testing.T) {
	forWorldAndSystem(t, func(t *testing.T, w *archetypes.World, from archetypes.Source, look func(func())) {
		spawnPositions(w, chunk+1)
		q := archetypes.NewQuery[seenPositions](from)
		rows := archetypes.NewRows[struct {
			Position *position `weft:"read"`
		}](from)
		write := func(c seenPositions, _ int) { c.Position[len(c.Position)-1].X++ }
		for _, loop := range []func(){
			func() {
				for c := range q.Chunks() {
					write(c, 0)
					break
				}
			},
			func() {
				for c := range q.Tables() {
					write(c, 0)
				}
			},
			func() {
				for r := range rows.All() {
					r.Position.Y++
				}
			},
			func() { archetypes.Parallel(q, 0, write) },
		} {
			wantPanic(t, func() { look(loop) }, "field Position is tagged read, but the loop wrote to it")
			wantAtRest(t, w)
		}
	})
}
