package gizmos_test

import (
	"image"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/gizmos"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

const tick = time.Second/60 + 1

// stamp draws the pixel of the top row, of a picture 16 by 2, with a number.
func stamp(p *pen, number int, seconds float32) {
	p.Box(vec(float32(number)-7.5, 0.5), vec(1, 1), 0, style{Fill: red, Seconds: seconds})
}

func shows(t *testing.T, picture rendertest.Picture, want ...int) {
	t.Helper()
	var got []int
	for x := range 16 {
		if picture.RGBAAt(x, 0).R != 0 {
			got = append(got, x)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the picture shows %v, want %v", got, want)
	}
}

func TestATicksShapesStayUntilTheNextTick(t *testing.T) {
	g := rendertest.Start(t, "16x2", game(func(r *core.Registrar) {
		r.System(phases.Startup, func(p *pen) { stamp(p, 0, 0) })
		r.System(phases.ScriptExec, func(now core.Time, p *pen) {
			if now.Tick != 5 {
				stamp(p, int(now.Tick), 0)
			}
		})
	}))
	shows(t, g.Frame(0), 0)
	shows(t, g.Frame(tick), 1)
	shows(t, g.Frame(tick/4), 1)
	shows(t, g.Frame(tick/4), 1)
	shows(t, g.Frame(3*tick), 4)
	shows(t, g.Frame(tick))
}

func TestAPauseKeepsWhatGameplayDrew(t *testing.T) {
	cursor := 8
	g := rendertest.Start(t, "16x2", game(func(r *core.Registrar) {
		r.System(phases.PreUpdate, func(p *pen) {
			if cursor != 0 {
				stamp(p, cursor, 0)
			}
		})
		r.System(phases.ScriptExec, func(now core.Time, p *pen) {
			if stamp(p, int(now.Tick), 0); now.Tick == 1 {
				stamp(p, 15, 2.0/60)
			}
		})
	}))
	pace := archetypes.Resource[core.Pace](g.World())
	shows(t, g.Frame(tick), 1, 8, 15)
	pace.Paused, cursor = true, 9
	shows(t, g.Frame(5*tick), 1, 9, 15)
	cursor = 0
	shows(t, g.Frame(tick), 1, 15)
	pace.Paused = false
	shows(t, g.Frame(tick), 2, 15)
	shows(t, g.Frame(tick), 3)
}

func TestAFramesShapesLastThatFrameOrTheirSeconds(t *testing.T) {
	frame := 0
	g := rendertest.Start(t, "16x2", game(func(r *core.Registrar) {
		r.System(phases.PreRender, func(p *pen) {
			if frame++; frame == 1 {
				stamp(p, 15, 0.025)
			}
			stamp(p, frame, 0)
		})
	}))
	const step = 10 * time.Millisecond
	shows(t, g.Frame(step), 1, 15)
	shows(t, g.Frame(step), 2, 15)
	shows(t, g.Frame(step), 3, 15)
	shows(t, g.Frame(step), 4)
	// A screenshot is drawn on another device, after frames that were not drawn.
	g.Renderer.Close()
	must(t, g.Step(2))
	shows(t, g.Shot(), 7)
}

func TestTheOrderOwesNothingToTiming(t *testing.T) {
	const rows = 5 * archetypes.ChunkRows
	g := rendertest.StartWith(t, []string{"--size", "16x2", "--executor", "parallel"}, game(func(r *core.Registrar) {
		for i := range 8 {
			r.System(phases.ScriptExec, func(p *pen) {
				p.Box(vec(float32(i), 0.5), vec(16, 1), 0, style{Fill: core.RGB(uint8(100+i), 0, 0)})
			})
		}
		r.System(phases.PreRender, func(p *pen, q *archetypes.Query[places]) {
			archetypes.Parallel(q, p, func(c places, p *pen) {
				part, i := p.Part(rows-c.Span.Index), 4-c.Span.Index/archetypes.ChunkRows
				part.Box(vec(float32(i), -0.5), vec(16, 1), 0, style{Fill: core.RGB(0, uint8(100+i), 0)})
			})
		})
	}))
	for range rows {
		g.World().Spawn(transform.Position{})
	}
	for range 10 {
		picture := g.Frame(tick)
		for x := range 8 {
			picture.Expect(image.Rect(x, 0, x+1, 1), core.RGB(uint8(100+x), 0, 0), 0)
			picture.Expect(image.Rect(x, 1, x+1, 2), core.RGB(0, uint8(100+min(x, 4)), 0), 0)
		}
	}
}

func scribble(p *pen) {
	for i := range 100 {
		p.Circle(vec(float32(i), 0), 3, style{Seconds: float32(i%2) / 20})
	}
	part := p.Part(1)
	part.Point(vec(0, 0), style{})
}

func scribbler(r *core.Registrar) {
	r.System(phases.ScriptExec, scribble)
	r.System(phases.PreRender, scribble)
}

type bare func(*core.Registrar)

func (bare) Info() core.Info {
	return core.Info{Name: "game", Needs: gizmos.Package{}.Info().Needs}
}
func (b bare) Register(r *core.Registrar) { b(r) }

func TestDrawingChangesNoHash(t *testing.T) {
	hash := func(p core.Package) uint64 {
		app, err := core.New(nil, p)
		must(t, err)
		defer app.Close()
		must(t, app.Step(5))
		hash, err := app.Hash()
		must(t, err)
		return hash
	}
	if with, without := hash(game(scribbler)), hash(bare(func(*core.Registrar) {})); with != without {
		t.Errorf("the hash is %x, and without drawing %x", with, without)
	}
}

func TestAPenWithoutThePackageSaysWhatToAdd(t *testing.T) {
	if _, err := core.New(nil, bare(scribbler)); err == nil || !strings.Contains(err.Error(), "add gizmos.Package to Needs") {
		t.Errorf("the error is %v", err)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector allocates")
	}
	g := rendertest.Start(t, "16x2", game(scribbler))
	for _, name := range []string{"drawn", "headless"} {
		must(t, g.Step(20))
		if n := testing.AllocsPerRun(20, func() { must(t, g.Advance(tick)) }); n != 0 {
			t.Errorf("a %s frame allocates %v times", name, n)
		}
		g.Renderer.Close()
	}
}

func BenchmarkHeadlessTickOf100Shapes(b *testing.B) {
	app, err := core.New(nil, game(scribbler))
	must(b, err)
	defer app.Close()
	for b.Loop() {
		must(b, app.Step(1))
	}
}
