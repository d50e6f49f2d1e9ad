package archetypes_test

import (
	"reflect"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

// Past a few hundred tables, loops, snapshots and digests look ahead.
func TestManyTablesLoopAndRestoreLikeFew(t *testing.T) {
	type count int
	w := archetypes.NewWorld()
	spawn := func(from, to int) (rows int) {
		for table := from; table < to; table++ {
			tag := reflect.Zero(reflect.ArrayOf(table, reflect.TypeFor[struct{}]())).Interface()
			rows += table % 3
			for range table % 3 {
				w.Spawn(count(1), tag)
			}
			must(t, w.Despawn(w.Spawn(count(1), tag)))
		}
		return rows
	}
	q := archetypes.NewQuery[struct{ Count []count }](w)
	double := func() (sum int) {
		for c := range q.Chunks() {
			for i := range c.Count {
				c.Count[i] *= 2
				sum += int(c.Count[i])
			}
		}
		return sum
	}
	digest := func() (all []byte) {
		must(t, w.Digest(func(_ string, data []byte) { all = append(all, data...) }))
		return all
	}
	rows := spawn(0, 900)
	s, before := snapshot(t, w), digest()
	more := spawn(900, 1200)
	equal(t, "the sum", double(), 2*(rows+more))
	must(t, w.Restore(s))
	equal(t, "the digest", digest(), before)
	equal(t, "the sum after a restore", double(), 2*rows)
}
