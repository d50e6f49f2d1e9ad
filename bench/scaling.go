package bench

import (
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

// scaling reports the cost of each unit of work in a large world over that in a small one. 1 is linear. The large one
// does not fit in the caches, and plain-copy shows what that alone costs.
func scaling(b *testing.B) {
	type world struct{ entities, tables int }
	for _, pair := range []struct {
		name         string
		small, large world
	}{
		{"100k-to-1M-entities", world{100_000, 1}, world{1_000_000, 1}},
		{"100-to-10k-archetypes", world{100 * 100, 100}, world{100 * 10_000, 10_000}},
	} {
		for _, work := range []struct {
			name string
			make func(b *testing.B, entities, tables int) trial
		}{
			{"build", buildTrial}, {"loop", loopTrial}, {"snapshot-restore", rewindTrial}, {"hash", hashTrial}, {"plain-copy", copyTrial},
		} {
			b.Run(pair.name+"/"+work.name, func(b *testing.B) {
				medians := race(b, work.make(b, pair.small.entities, pair.small.tables), work.make(b, pair.large.entities, pair.large.tables))
				small, large := medians[0]/float64(pair.small.entities), medians[1]/float64(pair.large.entities)
				b.ReportMetric(large/small, "x-linear")
				b.ReportMetric(large, "ns/entity")
			})
		}
	}
}

func buildTrial(_ *testing.B, entities, tables int) trial {
	return trial{run: func() {
		w, _ := populate(entities, tables)
		userLoop(archetypes.NewQuery[movers](w))
	}}
}

func loopTrial(_ *testing.B, entities, tables int) trial {
	w, _ := populate(entities, tables)
	q := archetypes.NewQuery[movers](w)
	return trial{run: func() { userLoop(q) }}
}

func rewindTrial(b *testing.B, entities, tables int) trial {
	w, _ := populate(entities, tables)
	var s archetypes.Snapshot
	return trial{run: func() {
		must(b, w.Snapshot(&s))
		must(b, w.Restore(&s))
	}}
}

func hashTrial(b *testing.B, entities, tables int) trial {
	w, _ := populate(entities, tables)
	return trial{run: func() { must(b, w.Digest(func(string, []byte) {})) }}
}

func copyTrial(_ *testing.B, entities, _ int) trial {
	world, saved := slices.Repeat([]byte{1}, entities*plainBytes), make([]byte, entities*plainBytes)
	return trial{run: func() {
		copy(saved, world)
		copy(world, saved)
	}}
}
