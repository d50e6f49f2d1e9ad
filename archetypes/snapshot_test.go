package archetypes_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
)

func TestSnapshotSharesNoMemory(t *testing.T) {
	w := newWorld()
	s := archetypes.NewScope(w, "test", archetypes.Simulating)
	state, receiver := &[]int{1}, archetypes.NewReceiver[items](s)
	archetypes.Keep(s, state)
	resource := archetypes.SetResource(w, items{[]int{1}})
	archetypes.NewSender[items](w).Send(items{[]int{1}})
	e := w.Spawn(items{[]int{1}}, scores{map[string]int{"a": 1}}, boxed{&[4]int{1}})
	saved, want := snapshot(t, w), digest(t, w)
	for range 3 {
		get[items](t, w, e).List[0]++
		get[scores](t, w, e).By["a"]++
		get[boxed](t, w, e).Value[0]++
		receiver.Read()[0].List[0]++
		resource.List[0]++
		(*state)[0]++
		runtime.GC()
		must(t, w.Restore(saved))
		equal(t, "the digest is back", digest(t, w) == want, true)
	}
}

func TestSnapshotKeepsSharingInsideTheWorld(t *testing.T) {
	w, shared := newWorld(), new([4]int)
	a, b := w.Spawn(boxed{shared}), w.Spawn(boxed{shared}, frozen{})
	resource := archetypes.SetResource(w, boxed{shared})
	for _, again := range []func(){func() { must(t, w.Restore(snapshot(t, w))) }, func() { transfer(t, w, w) }} {
		again()
		p := get[boxed](t, w, a).Value
		equal(t, "one new pointer", p != shared && p == get[boxed](t, w, b).Value && p == resource.Value, true)
	}
}

func TestRefusedTypesAreNamed(t *testing.T) {
	type script struct{ Hooks []struct{ Run func() } }
	for want, use := range map[string]func(*archetypes.World){
		"component archetypes_test.script": func(w *archetypes.World) { w.Spawn(script{}) },
		"archetypes_test.script":           func(w *archetypes.World) { archetypes.SetResource(w, script{}) },
		"brain state 1": func(w *archetypes.World) {
			archetypes.Keep(archetypes.NewScope(w, "brain", archetypes.Simulating), new(script))
		},
		"event archetypes_test.script": func(w *archetypes.World) {
			archetypes.NewReceiver[script](archetypes.NewScope(w, "brain", archetypes.Simulating))
			archetypes.NewSender[script](w).Send(script{})
		},
	} {
		w := newWorld()
		s := snapshot(t, w)
		use(w)
		wantError(t, w.Snapshot(s), want, "field Hooks[].Run is a func()")
		wantError(t, w.Digest(func(string, []byte) {}), want, "field Hooks[].Run is a func()")
		wantError(t, w.Restore(s), "empty")
	}

	w := newWorld()
	archetypes.Define(w, archetypes.Definition[script]{Presentation: true})
	archetypes.SetResource(w, script{})
	w.Spawn(script{}, archetypes.Presentation{})
	transfer(t, w, w)
	sameDigest(t, "refused presentation data", w, newWorld())
}

func TestSnapshotsWaitForRest(t *testing.T) {
	w := newWorld()
	w.Spawn(position{})
	s := snapshot(t, w)
	refused := func() {
		t.Helper()
		wantError(t, w.Snapshot(new(archetypes.Snapshot)), "between ticks")
		wantError(t, w.Restore(s), "between ticks")
	}
	for range archetypes.NewQuery[positions](w).Chunks() {
		refused()
	}
	run(exclusiveScope(t, w), refused)
	c := archetypes.NewCommands(w)
	c.Spawn()
	refused()
	c.Apply()
	wantError(t, newWorld().Restore(s), "another world")
	_, err := new(archetypes.Snapshot).MarshalBinary()
	wantError(t, err, "empty")
}

func exclusiveScope(t *testing.T, w *archetypes.World) *archetypes.Scope {
	s := archetypes.NewScope(w, "whole", archetypes.Simulating)
	_, err := s.Bind(reflect.TypeOf(w))
	must(t, err)
	return s
}

func TestRestoreAndPresentation(t *testing.T) {
	w := newWorld()
	archetypes.Require[position, glow](w)
	old := w.Spawn(position{})
	s := snapshot(t, w)
	young, tag := w.Spawn(), archetypes.Presentation{}
	kept, gone, bereft := w.Spawn(tag, parent{old}), w.Spawn(tag, parent{young}), w.Spawn(tag, aim{At: young})
	must(t, w.Add(old, glow{9}))
	light := archetypes.SetResource(w, glow{7})
	archetypes.SetResource(w, health(1))

	must(t, w.Restore(s))
	equal(t, "alive", []bool{w.Alive(kept), w.Alive(gone), w.Alive(bereft), has[aim](w, bereft)}, []bool{true, false, true, false})
	equal(t, "children", slices.Collect(archetypes.NewSources[parent](w).Of(old)), []entity{kept})
	equal(t, "companion", get[glow](t, w, old), glow{1})
	equal(t, "presentation resource", *light, glow{7})
	equal(t, "a resource of the abandoned future", archetypes.Resource[health](w), nil)
}

func TestSteadySnapshotsAllocateNothing(t *testing.T) {
	type nested struct {
		Lists map[int][]string
		Next  *nested
	}
	g := newGame(false)
	w := g.world
	for tick := range uint64(10) {
		g.tick(tick)
	}
	spawnPositions(w, 3*chunk)
	for i := range 40 {
		w.Spawn(scores{map[string]int{"a": i}}, nested{map[int][]string{i: {"x"}}, &nested{}}, boxed{new([4]int)})
	}
	archetypes.SetResource(w, items{[]int{1, 2}})
	var s archetypes.Snapshot
	wantNoAllocations(t, func() {
		if err := errors.Join(w.Snapshot(&s), w.Restore(&s)); err != nil {
			t.Fatal(err)
		}
	})
}

func TestARingOfSnapshotsHasRoomForARareEvent(t *testing.T) {
	type bang struct{ Loudness int }
	w := archetypes.NewWorld()
	sender := archetypes.NewSender[bang](w)
	archetypes.NewReceiver[bang](archetypes.NewScope(w, "listen", archetypes.Simulating))
	ring, next := make([]archetypes.Snapshot, 256), 0
	tick := func(loud bool) {
		if loud {
			sender.Send(bang{1})
		}
		if err := w.Snapshot(&ring[next%len(ring)]); err != nil {
			t.Fatal(err)
		}
		next++
		w.Control().AgeEvents()
	}
	for i := range ring {
		tick(i < 3)
	}
	next = 10
	wantNoAllocations(t, func() { tick(true) })
}

// withChecksum ends the bytes of a snapshot with the right checksum.
func withChecksum(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
}

func TestReadSnapshotExplains(t *testing.T) {
	source := archetypes.NewWorld()
	archetypes.Define(source, archetypes.Definition[position]{Name: "game.Position"})
	source.Spawn(position{})
	data := marshal(t, source)
	read := func(w *archetypes.World, data []byte) error {
		_, err := w.ReadSnapshot(data)
		return err
	}
	wantError(t, read(source, []byte("GIF89a and so on")), "not a snapshot")
	wantError(t, read(source, data[:len(data)-1]), "cut short")
	wantError(t, read(source, bytes.Replace(data, []byte("SNAP\x01"), []byte("SNAP\x07"), 1)), "version 7")
	wantError(t, read(newWorld(), data), `no simulated type "game.Position"`)

	w := newWorld()
	archetypes.Define(w, archetypes.Definition[size12]{Name: "game.Position"})
	wantError(t, read(w, data), "game.Position has other fields")
	archetypes.Define(w, archetypes.Definition[position]{Name: "game.Position"})
	wantError(t, read(w, data), "two types are called game.Position")

	w = newWorld()
	archetypes.Define(w, archetypes.Definition[position]{Name: "game.Position"})
	archetypes.Require[position, velocity](w)
	wantError(t, read(w, data), "requires archetypes_test.velocity")
}

// smallSnapshot returns, without its checksum, a snapshot in which every section has something.
func smallSnapshot(t reporter) []byte {
	g := newGame(false)
	g.tick(3)
	g.tick(4)
	archetypes.SetResource(g.world, items{[]int{1}})
	data := marshal(t, g.world)
	return data[:len(data)-4]
}

// readAndUse checks that whatever ReadSnapshot accepts is a world that works.
func readAndUse(t *testing.T, body []byte) (accepted bool) {
	g := newGame(false)
	w := g.world
	before := digest(t, w)
	s, err := w.ReadSnapshot(withChecksum(body))
	equal(t, "reading leaves the world as it was", digest(t, w) == before, true)
	if err != nil {
		return false
	}
	must(t, w.Restore(s))
	twin := newGame(false)
	transfer(t, w, twin.world)
	sameDigest(t, "after a second trip", w, twin.world)
	g.tick(1)
	must(t, w.Shrink())
	g.tick(2)
	for round := 0; w.Len() > 0; round++ {
		equal(t, "the world empties", round < 3, true)
		for _, e := range slices.Collect(w.Entities()) {
			_ = w.Despawn(e) // Its parent may have taken it already.
		}
	}
	return true
}

func TestDamagedSnapshots(t *testing.T) {
	body := smallSnapshot(t)
	equal(t, "the whole snapshot is accepted", readAndUse(t, body) && upgradeAndUse(t, body), true)
	step := 5
	if full() {
		step = 1
	}
	for i := 0; i < len(body); i += step {
		equal(t, "a truncated snapshot is accepted", readAndUse(t, body[:i]), false)
		for _, flip := range []byte{1, 0x80} {
			damaged := slices.Clone(body)
			damaged[i] ^= flip
			readAndUse(t, damaged)
			upgradeAndUse(t, damaged)
		}
	}
}

func FuzzReadSnapshot(f *testing.F) {
	f.Add(smallSnapshot(f))
	w := newWorld()
	w.Spawn(parent{w.Spawn(items{[]int{1}})}, aim{})
	data := marshal(f, w)
	f.Add(data[:len(data)-4])
	f.Fuzz(func(t *testing.T, body []byte) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		readAndUse(t, body)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > 8<<20+4096*uint64(len(body)) {
			t.Fatalf("%d bytes of input took %d bytes of memory", len(body), used)
		}
	})
}

func TestAUsedSnapshotShrinksWithTheWorld(t *testing.T) {
	type ballast struct{ Bytes [100]byte }
	type loaded struct{ Ballast []ballast }
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	// A survivor with a high index keeps the world from forgetting its handles.
	for survivors, limit := range []int64{1 << 19, 5 << 20} {
		w, before := archetypes.NewWorld(), heap()
		for range archetypes.SpawnBatch[loaded](w, 100_000) {
			continue
		}
		for range survivors {
			w.Spawn()
		}
		var s archetypes.Snapshot
		must(t, w.Snapshot(&s))
		must(t, archetypes.DespawnAll(archetypes.NewQuery[loaded](w)))
		must(t, w.Shrink())
		must(t, w.Snapshot(&s))
		if kept := heap() - before; kept > limit {
			t.Errorf("with %d survivors, %d bytes are still in use", survivors, kept)
		}
		must(t, w.Restore(&s))
	}
}
