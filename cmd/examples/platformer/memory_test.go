//go:build !race

package main

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu/gputest"
	"github.com/weft-engine/weft/systems/input"
)

// executor is fixed, since by default the workers start whenever the machine's load first makes them pay.
func executor() string {
	if full {
		return "--executor=parallel"
	}
	return "--executor=serial"
}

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
// Reading the profile takes a collection, which empties every sync.Pool, so settle runs first to fill them again.
func allocations(settle, do func()) map[string]int64 {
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
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	settle()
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

func TestASteadyFrameAllocatesOnlyInItsInterpreters(t *testing.T) {
	gputest.Need(t)
	levels, frames := []Level{Caves}, 60
	if full {
		levels, frames = []Level{Woods, Caves, Peaks}, 300
	}
	for _, level := range levels {
		p := start(t, t.TempDir(), "--size", "128x72", executor())
		p.wait(3)
		p.enter(level)
		// The same view in few pixels, since a software GPU is slow.
		eye := p.find("camera")
		p.must(archetypes.NewAccessor[views.PixelPerfect](p.World()).Set(eye, views.PixelPerfect{Width: 64, Height: 36}))
		p.must(archetypes.NewAccessor[render.Camera](p.World()).Set(eye, render.Camera{Height: 240}))
		// The rewind history and the particles' own fill up in the first seconds, of which it is enough to draw a sample.
		p.romp(900, func() error { return p.Step(1) })
		p.romp(720, func() error {
			if p.Ticks()%10 == 0 {
				_, err := p.Screenshot()
				p.must(err)
			}
			return p.Step(1)
		})
		renderer := resource[render.Renderer](p)
		resource[assets.Library](p).Budget = time.Hour
		p.must(renderer.Open(nil))
		draw := func() error { return p.Advance(time.Second / 60) }
		play := func() { p.romp(frames, draw) }
		p.must(errors.Join(draw(), draw())) // These compile the shaders.

		before := renderer.Stats().Draws
		made := allocations(play, play)
		draws := int(renderer.Stats().Draws-before) / (2 * frames)
		var lua, graphs int64
		for calls, n := range made {
			switch {
			case strings.Contains(calls, "gopher-lua") || strings.Contains(calls, "weft/packages/lua."):
				lua += n
			case strings.Contains(calls, "weft/packages/graph.(*machine)"):
				graphs += n
			case strings.Contains(calls, "runtime.buildTypeAssertCache") || strings.Contains(calls, "runtime.buildInterfaceSwitchCache"):
				// Go fills these once for each type, at a call that it picks at random.
			case strings.Contains(calls, "sync.(*Pool)") && n <= int64(runtime.GOMAXPROCS(0)):
				// A pool fills once for each processor that the goroutine is moved to.
			case strings.Contains(calls, "github.com/") && !strings.Contains(calls, "platformer.allocations:") || strings.Contains(calls, ".romp:"):
				t.Errorf("%s: %d allocations in %d frames, at\n%s", Woods.Names()[level], n, frames, calls)
			}
		}
		t.Logf("%s: in %d frames, %d allocations in Lua and %d in graphs; %d draw calls each", Woods.Names()[level], frames, lua, graphs, draws)
		if draws < 10 || p.mood() != Lively || level != Peaks && lua == 0 {
			t.Errorf("that was no fair measure: %d draw calls, the hero's mood is %d, and Lua allocated %d times", draws, p.mood(), lua)
		}
	}
}

func TestMemoryIsFlatOverLevelChanges(t *testing.T) {
	type usage struct{ heap, entities, assets, goroutines int }
	p := start(t, t.TempDir(), executor())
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
	// Assets are freed every five seconds, so a few can be waiting for that; and a loader's goroutine can be ending.
	const unswept = 4
	ticks := 7_000
	if full {
		ticks = 100_000
	}
	p.wait(3)
	round()
	first := round()
	last := first
	for p.Ticks() < ticks {
		last = round()
		if last.heap > first.heap+first.heap/100 || last.entities > first.entities || last.assets > first.assets+unswept || last.goroutines > first.goroutines+1 {
			t.Fatalf("after %d ticks it uses %+v, and at first %+v", p.Ticks(), last, first)
		}
	}
	t.Logf("%+v after two rounds of the levels, and %+v after %d ticks", first, last, p.Ticks())
}
