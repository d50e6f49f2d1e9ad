package bench

import (
	"testing"

	"github.com/weft-engine/weft/packages/plants/species"
	"github.com/weft-engine/weft/packages/terrain/rules"
	"github.com/weft-engine/weft/packages/terrain/rules/life"
)

// plantLife times what plants cost the CPU outside a frame: growing shapes, and finding what stands where.
func plantLife(b *testing.B) {
	flora := species.Defaults()
	land := life.Land{World: rules.World{Seed: 2}}
	for _, s := range flora {
		land.Kinds = append(land.Kinds, life.Kind{Name: s.Name, Habit: s.Habit})
	}
	home := land.World.Home()
	b.Run("grow_oak", func(b *testing.B) {
		for b.Loop() {
			species.Grow(flora[0], 1)
		}
	})
	b.Run("sheet", func(b *testing.B) {
		for b.Loop() {
			species.Sheet()
		}
	})
	b.Run("near_10m", func(b *testing.B) {
		var found []life.Plant
		for b.Loop() {
			found = land.Near(found[:0], home.X, home.Z, 10, 1e6)
		}
		b.ReportMetric(float64(len(found)), "plants")
	})
	chunk := new(rules.Chunk)
	land.World.Fill(chunk, rules.KeyAt(home.X, home.Z))
	for storey, name := range []string{"chunk_trees", "chunk_shrubs"} {
		b.Run(name, func(b *testing.B) {
			var s life.Survey
			for b.Loop() {
				for s.Start(land, chunk, life.Storey(storey), 1e6, 3); !s.Step(); {
					continue
				}
			}
			b.ReportMetric(float64(len(s.Plants)), "plants")
		})
	}
}
