package bench

import (
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

func storage(b *testing.B) {
	forSizes(b, "loop", func(b *testing.B, n int) { loop(b, n, 1) })
	forSizes(b, "loop-256-archetypes", func(b *testing.B, n int) { loop(b, n, 256) })
	forSizes(b, "loop-by-row", loopByRow)
	forSizes(b, "motion", motionSystem)
	forSizes(b, "get", get)
	forSizes(b, "spawn", spawn)
	forSizes(b, "spawn-batch", spawnBatch)
	forSizes(b, "add-remove", addRemove)
	forSizes(b, "despawn", despawn)
	forSizes(b, "memory", memory)
	forSizes(b, "snapshot", func(b *testing.B, n int) { snapshot(b, n, (*archetypes.World).Snapshot) })
	forSizes(b, "restore", func(b *testing.B, n int) { snapshot(b, n, (*archetypes.World).Restore) })
}

type mover struct {
	Position position
	Velocity velocity
}

type movers struct {
	Position []position
	Velocity []velocity `weft:"read"`
}

func spawnMany(s *archetypes.Spawner[mover], n int) {
	for i := range n {
		s.Spawn(mover{position{float32(i), 2}, velocity{3, 4}})
	}
}

// populate spreads n movers evenly over some archetypes.
func populate(n, tables int) (*archetypes.World, []archetypes.Entity) {
	w := archetypes.NewWorld()
	if tables == 1 {
		spawnMany(archetypes.NewSpawner[mover](w), n)
		return w, slices.Collect(w.Entities())
	}
	for table := range tables {
		components := []any{position{1, 2}, velocity{3, 4}}
		for bit := 0; table>>bit != 0; bit++ {
			if table>>bit&1 != 0 {
				// An array of empty structs is a tag, and each length is another type.
				components = append(components, reflect.Zero(reflect.ArrayOf(bit, reflect.TypeFor[struct{}]())).Interface())
			}
		}
		for range (n + table) / tables {
			w.Spawn(components...)
		}
	}
	return w, slices.Collect(w.Entities())
}

func filled(n int) *plain {
	p := newPlain(n)
	p.fill(n)
	return p
}

// repeated makes small work long enough to time, and returns the entities that it then covers.
func repeated(n int, run func()) (int, trial) {
	times := max(1, 100_000/n)
	return n * times, trial{run: func() {
		for range times {
			run()
		}
	}}
}

func compareLoop(b *testing.B, n int, engine func()) {
	t := &filled(n).tables[0]
	total, measured := repeated(n, engine)
	_, baseline := repeated(n, func() { plainLoop(t.positions, t.velocities) })
	compare(b, total, measured, baseline)
}

func userLoop(q *archetypes.Query[movers]) {
	for c := range q.Chunks() {
		positions := c.Position[:len(c.Velocity)]
		for i, v := range c.Velocity {
			p := &positions[i]
			p.X += v.X
			p.Y += v.Y
		}
	}
}

func loop(b *testing.B, n, tables int) {
	w, _ := populate(n, tables)
	q := archetypes.NewQuery[movers](w)
	compareLoop(b, n, func() { userLoop(q) })
}

func loopByRow(b *testing.B, n int) {
	w, _ := populate(n, 1)
	rows := archetypes.NewRows[struct {
		Position *position
		Velocity *velocity `weft:"read"`
	}](w)
	compareLoop(b, n, func() {
		for row := range rows.All() {
			row.Position.X += row.Velocity.X
			row.Position.Y += row.Velocity.Y
		}
	})
}

// motionSystem times a whole tick of a game that has only the motion package, on one thread.
func motionSystem(b *testing.B, n int) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	app, err := core.New(nil, motion.Package{})
	must(b, err)
	defer app.Close()
	for c := range archetypes.SpawnBatch[struct {
		Position []transform.Position
		Velocity []motion.Velocity
	}](app.World(), n) {
		for i := range c.Velocity {
			c.Velocity[i] = motion.Velocity{X: 3, Y: 4}
		}
	}
	compareLoop(b, n, func() { must(b, app.Step(1)) })
}

func shuffled[T any](items []T) []T {
	items = slices.Clone(items)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

//go:noinline
func sumEngine(r *archetypes.Reader[position], entities []archetypes.Entity) (sum float32) {
	for _, e := range entities {
		if p, ok := r.Get(e); ok {
			sum += p.X
		}
	}
	return sum
}

//go:noinline
func sumPlain(p *plain, handles []handle) (sum float32) {
	for _, h := range handles {
		if p, ok := p.get(h); ok {
			sum += p.X
		}
	}
	return sum
}

func get(b *testing.B, n int) {
	w, entities := populate(n, 1)
	p := filled(n)
	entities, handles, reader := shuffled(entities), shuffled(p.tables[0].handles), archetypes.NewReader[position](w)
	if sumEngine(reader, entities) != sumPlain(p, handles) {
		b.Fatal("the engine and the baseline read different values")
	}
	total, engine := repeated(n, func() { sumEngine(reader, entities) })
	_, baseline := repeated(n, func() { sumPlain(p, handles) })
	compare(b, total, engine, baseline)
}

// rewinder returns a function that puts w back as it is now, and keeps its memory, as the baseline does.
func rewinder(b *testing.B, w *archetypes.World) func() {
	var s archetypes.Snapshot
	must(b, w.Snapshot(&s))
	return func() { must(b, w.Restore(&s)) }
}

func compareSpawn(b *testing.B, n int, w *archetypes.World, run func()) {
	p := newPlain(n)
	compare(b, n, trial{rewinder(b, w), run}, trial{func() { p.fill(0) }, func() { p.spawnMany(n) }})
	if w.Len() != n {
		b.Fatalf("spawned %d entities, want %d", w.Len(), n)
	}
}

func spawn(b *testing.B, n int) {
	w := archetypes.NewWorld()
	s := archetypes.NewSpawner[mover](w)
	compareSpawn(b, n, w, func() { spawnMany(s, n) })
}

type batch struct {
	Position []position
	Velocity []velocity
	Span     archetypes.Span
}

func spawnBatch(b *testing.B, n int) {
	w := archetypes.NewWorld()
	compareSpawn(b, n, w, func() {
		for c := range archetypes.SpawnBatch[batch](w, n) {
			positions, velocities, first := c.Position, c.Velocity[:len(c.Position)], c.Span.Index
			for i := range positions {
				positions[i], velocities[i] = position{float32(first + i), 2}, velocity{3, 4}
			}
		}
	})
}

func addRemove(b *testing.B, n int) {
	w, entities := populate(n, 1)
	p := filled(n)
	handles, extras := slices.Clone(p.tables[0].handles), archetypes.NewAccessor[extra](w)
	compare(b, n, trial{run: func() {
		for _, e := range entities {
			must(b, extras.Add(e, extra{5, 6}))
		}
		for _, e := range entities {
			must(b, extras.Remove(e))
		}
	}}, trial{run: func() {
		for _, h := range handles {
			p.add(h, extra{5, 6})
		}
		for _, h := range handles {
			p.remove(h)
		}
	}})
}

func despawn(b *testing.B, n int) {
	w, entities := populate(n, 1)
	p := filled(n)
	handles := slices.Clone(p.tables[0].handles)
	compare(b, n, trial{rewinder(b, w), func() {
		for _, e := range entities {
			must(b, w.Despawn(e))
		}
	}}, trial{func() { p.fill(n) }, func() {
		for _, h := range handles {
			p.despawn(h)
		}
	}})
}

// memory measures the heap that a world holds after growing one spawn at a time, with nothing reserved.
func memory(b *testing.B, n int) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	var held float64
	for b.Loop() {
		before, w := heap(), archetypes.NewWorld()
		spawnMany(archetypes.NewSpawner[mover](w), n)
		held = heap() - before
		runtime.KeepAlive(w)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(held/float64(n), "bytes/entity")
}

// plainBytes is what the baseline store holds for each entity.
const plainBytes = 36

func snapshot(b *testing.B, n int, do func(*archetypes.World, *archetypes.Snapshot) error) {
	w, _ := populate(n, 1)
	var s archetypes.Snapshot
	must(b, w.Snapshot(&s))
	// The source is written to, since untouched pages would all be the system's one page of zeros.
	from, to := slices.Repeat([]byte{1}, n*plainBytes), make([]byte, n*plainBytes)
	total, engine := repeated(n, func() { must(b, do(w, &s)) })
	_, baseline := repeated(n, func() { copy(to, from) })
	compare(b, total, engine, baseline)
}
