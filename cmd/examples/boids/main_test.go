package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu/gputest"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/motion"
)

func TestMain(m *testing.M) {
	if os.Getenv("BOIDS_CHILD") != "" {
		main()
		return
	}
	m.Run()
}

func count() string {
	if os.Getenv("WEFT_FULL") != "" && !racing() {
		return "50000"
	}
	return "2100"
}

func racing() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

type game struct {
	*core.App
	*testing.T
	live *input.Live
}

func start(t *testing.T, top core.Package, args ...string) game {
	app, err := core.New(append([]string{"--headless", "--count", count(), "--size", "64x36"}, args...), top)
	g := game{App: app, T: t}
	g.must(err)
	t.Cleanup(func() { g.must(app.Close()) })
	g.live = archetypes.Resource[input.Live](app.World())
	return g
}

func (g game) must(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g game) hash() string {
	hash, err := g.Hash()
	g.must(err)
	return fmt.Sprintf("%016x", hash)
}

func (g game) hold(b input.Button, ticks int) {
	g.live.Press(b)
	g.must(g.Step(ticks))
	g.live.Release(b)
}

func (g game) hawkAt(x, y float32) {
	g.live.Point(geom.Vec2{X: x, Y: y})
	g.hold(input.MouseLeft, 1)
}

func TestOneHashAtThirtyAndThreeHundredDrawnFramesASecond(t *testing.T) {
	gputest.Need(t)
	recording := filepath.Join(t.TempDir(), "game.replay")
	played := start(t, Boids{}, "--record", recording)
	played.hawkAt(10, 20)
	played.must(played.Step(20))
	played.hold(input.KeyR, 3)
	played.hold(input.KeyS, 2)
	played.hawkAt(-50, 0)
	played.must(played.Step(9))
	played.must(played.Close())

	for _, rate := range []int{30, 300} {
		g := start(t, Scenery{}, "--replay", recording)
		renderer := archetypes.Resource[render.Renderer](g.World())
		g.must(renderer.Open(nil))
		for !g.Done() {
			g.must(g.Advance(time.Second / time.Duration(rate)))
		}
		if g.hash() != played.hash() || g.Ticks() != played.Ticks() {
			t.Errorf("at %d frames a second, tick %d has the hash %s, want %s", rate, g.Ticks(), g.hash(), played.hash())
		}
		if drawn := int(renderer.Stats().Submits); drawn < played.Ticks()*rate/60 {
			t.Errorf("at %d frames a second, only %d were drawn", rate, drawn)
		}
	}
}

func TestAnAbandonedFutureLeavesNoTrace(t *testing.T) {
	type stray struct{ Note string }
	recording := filepath.Join(t.TempDir(), "game.replay")
	future := func(g game) {
		g.must(g.Step(5))
		g.hawkAt(0, 0)
		g.must(g.Step(10))
	}
	straight := start(t, Boids{}, "--record", recording)
	straight.must(straight.Step(10))
	future(straight)
	straight.must(straight.Close())
	child := exec.Command(os.Args[0], "--headless", "--replay", recording, "--hash")
	child.Env, child.Stderr = append(os.Environ(), "BOIDS_CHILD=1"), os.Stderr
	fresh, err := child.Output()
	straight.must(err)

	g := start(t, Boids{})
	g.must(g.Step(10))
	var fork archetypes.Snapshot
	g.must(g.World().Snapshot(&fork))
	for i, e := range slices.Collect(g.World().Entities())[:300] {
		g.must(g.World().Add(e, []any{stray{"lost"}, motion.Spin{Speed: 1}, archetypes.Disabled{}}[i%3]))
		if i%7 == 0 {
			g.must(g.World().Despawn(e))
		}
	}
	g.hawkAt(90, 40)
	g.must(g.Step(1))
	g.hawkAt(-90, 0)
	g.must(g.Step(12))
	g.must(g.World().Restore(&fork))
	future(g)
	if want := strings.TrimSpace(string(fresh)); g.hash() != want {
		t.Errorf("the hash is %s, and a fresh process gives %s", g.hash(), want)
	}
}

func TestHoldingTheKeyRetracesThePast(t *testing.T) {
	g := start(t, Boids{})
	past := []string{g.hash()}
	for range 8 {
		g.must(g.Step(rewindStep))
		past = append(past, g.hash())
	}
	for i := len(past) - 2; i >= -2; i-- {
		if g.hold(input.KeyR, 1); g.hash() != past[max(i, 0)] {
			t.Fatalf("going back did not reach tick %d", max(i, 0)*rewindStep)
		}
	}
	if g.must(g.Step(8 * rewindStep)); g.hash() != past[8] {
		t.Error("the same ticks, run again, gave another world")
	}
}

func TestTheBirdsFlock(t *testing.T) {
	g := start(t, Boids{}, "--count", "600")
	// The mean of the cosine between the headings of birds that can see each other.
	agreement := func() (mean float32) {
		var positions, headings []geom.Vec2
		for c := range archetypes.NewQuery[birds](g.World()).Chunks() {
			positions, headings = append(positions, geom.Vectors(c.Position)...), append(headings, geom.Vectors(c.Velocity)...)
		}
		var pairs float32
		for i := range positions {
			for j := range i {
				if positions[i].Sub(positions[j]).Length() < sight {
					mean, pairs = mean+headings[i].Normalize().Dot(headings[j].Normalize()), pairs+1
				}
			}
		}
		return mean / pairs
	}
	before := agreement()
	g.must(g.Step(200))
	if after := agreement(); after < 0.95 || after <= before {
		t.Errorf("neighbours agreed by %v, and now by %v", before, after)
	}
}

func TestASteadyTickAllocatesNothingWithItsSnapshotsAndRewinds(t *testing.T) {
	if racing() {
		t.Skip("the race detector allocates")
	}
	g := start(t, Boids{}, "--count", "1100")
	g.hawkAt(0, 0)
	g.must(g.Step(370)) // Every kept tick must have had the hawk in it once.
	if n := testing.AllocsPerRun(1, func() {
		g.must(g.Step(20))
		g.hold(input.KeyR, 5)
	}); n != 0 {
		t.Errorf("they allocate %v times", n)
	}
}
