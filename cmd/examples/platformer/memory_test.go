//go:build !race

package main

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
)

// romp plays for some frames: it runs to and fro at the start of a level, and jumps. It allocates nothing itself.
func (p player) romp(frames int, frame func() error) {
	for i := range frames {
		switch i % 60 {
		case 0:
			p.Release(input.KeyLeft)
			p.Press(input.KeyRight)
		case 30:
			p.Release(input.KeyRight)
			p.Press(input.KeyLeft)
		case 4:
			p.Press(input.KeySpace)
		case 12:
			p.Release(input.KeySpace)
		}
		if err := frame(); err != nil {
			p.t.Fatal(err)
		}
	}
}

// allocations counts all that the process allocates while do runs, by the stack of calls that led there.
func allocations(do func()) map[string]int64 {
	count := func() map[[32]uintptr]int64 {
		runtime.GC()
		runtime.GC()
		n, _ := runtime.MemProfile(nil, true)
		records := make([]runtime.MemProfileRecord, n+1000)
		n, _ = runtime.MemProfile(records, true)
		counts := map[[32]uintptr]int64{}
		for _, r := range records[:n] {
			counts[r.Stack0] += r.AllocObjects
		}
		return counts
	}
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 0
	before := count()
	runtime.MemProfileRate = 1
	do()
	runtime.MemProfileRate = 0
	made := map[string]int64{}
	for stack, n := range count() {
		if n -= before[stack]; n > 0 {
			var calls strings.Builder
			frames := runtime.CallersFrames((&runtime.MemProfileRecord{Stack0: stack}).Stack())
			for more := true; more; {
				var f runtime.Frame
				f, more = frames.Next()
				fmt.Fprintf(&calls, "\t%s:%d\n", f.Function, f.Line)
			}
			made[calls.String()] += n
		}
	}
	return made
}

func TestASteadyFrameAllocatesOnlyInLua(t *testing.T) {
	g := rendertest.StartWith(t, flags(t.TempDir(), "--size", "426x240"), wick{})
	p := join(t, g.App)
	levels, frames := []Level{Caves}, 60
	if full {
		levels, frames = []Level{Woods, Caves, Peaks}, 600
	}
	p.wait(3)
	for _, level := range levels {
		// The rewind history and the particles' own fill up in the first seconds.
		p.enter(level)
		p.romp(1200, func() error { return g.Step(1) })
		draw := func() error { return g.Advance(time.Second / 60) }
		p.romp(frames, draw)

		var made map[string]int64
		work := g.Work(func() { made = allocations(func() { p.romp(frames, draw) }) })
		var lua int64
		for calls, n := range made {
			switch {
			case strings.Contains(calls, "gopher-lua") || strings.Contains(calls, "weft/packages/lua."):
				lua += n
			case strings.Contains(calls, "github.com/"):
				t.Errorf("%s: %d allocations in %d frames, at\n%s", Woods.Names()[level], n, frames, calls)
			}
		}
		t.Logf("%s: %d allocations a frame in Lua, and %d draw calls", Woods.Names()[level], lua/int64(frames), int(work.Draws)/frames)
		if int(work.Draws) < frames || p.mood() != Lively || level != Peaks && lua == 0 {
			t.Errorf("that was no fair measure: %+v, the hero's mood is %d, and Lua allocated %d times", work, p.mood(), lua)
		}
	}
}

func TestMemoryIsFlatOverLevelChanges(t *testing.T) {
	type usage struct{ heap, entities, assets, goroutines int }
	p := start(t, t.TempDir())
	round := func() usage {
		for level := range Peaks + 1 {
			p.enter(level)
			p.romp(600, func() error { return p.Step(1) })
			p.ReleaseAll()
			p.hold(input.KeyR, 30)
		}
		runtime.GC()
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return usage{int(stats.HeapAlloc), p.World().Len(), resource[assets.Library](p).Resident(), runtime.NumGoroutine()}
	}
	ticks := 10_000
	if full {
		ticks = 100_000
	}
	p.wait(3)
	round()
	first := round()
	last := first
	for p.Ticks() < ticks {
		last = round()
		if last.heap > first.heap+first.heap/50 || last.entities > first.entities || last.assets > first.assets || last.goroutines > first.goroutines {
			t.Fatalf("after %d ticks it uses %+v, and at first %+v", p.Ticks(), last, first)
		}
	}
	t.Logf("%+v after two rounds of the levels, and %+v after %d ticks", first, last, p.Ticks())
}
