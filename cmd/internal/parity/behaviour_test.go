package parity_test

import (
	"bytes"
	"math"
	"os"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/cmd/internal/all"
	"github.com/weft-engine/weft/cmd/internal/parity/hunter"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/graph"
	"github.com/weft-engine/weft/packages/js"
	"github.com/weft-engine/weft/packages/lua"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Hunter is the behaviour of testdata/hunter.* as a Go programmer would write it.
type Hunter struct {
	Speed        float32
	Prey         archetypes.Entity
	Bites, Ticks int
}

type byHand struct{}

func (byHand) Info() core.Info { return core.Info{Name: "byHand"} }

func (byHand) Register(r *core.Registrar) {
	core.Component[Hunter](r)
	r.System(phases.ScriptExec, hunt)
}

type hunting struct {
	Hunter   *Hunter
	Position *transform.Position
}

func hunt(t core.Time, hunters *archetypes.Rows[hunting], positions *archetypes.Accessor[transform.Position], velocities *archetypes.Accessor[motion.Velocity]) {
	for h := range hunters.All() {
		pace := float32(2)
		if h.Hunter.Ticks++; h.Hunter.Ticks <= 31 {
			pace = 1
		} else if h.Hunter.Ticks <= 46 {
			pace = 0.25
		}
		prey, _ := positions.Get(h.Hunter.Prey)
		if gap := geom.Vec2(prey).Sub(geom.Vec2(*h.Position)); gap.Length() > 20 {
			step := gap.Normalize().Scale(pace * h.Hunter.Speed * t.Delta)
			h.Position.X += step.X
			h.Position.Y += step.Y + float32(math.Sin(t.Seconds()*5))
			continue
		}
		h.Hunter.Bites++
		v, _ := velocities.Get(h.Hunter.Prey)
		_ = velocities.Set(h.Hunter.Prey, motion.Velocity{X: v.X, Y: v.Y + 0.5})
		_ = positions.Set(h.Hunter.Prey, transform.Position{X: prey.X + float32(h.Hunter.Bites)/10, Y: prey.Y})
	}
}

func TestOneBehaviourGivesTheSamePositionsInFiveForms(t *testing.T) {
	app, err := core.New([]string{"--assets", "testdata"}, motion.Package{}, lua.Package{}, js.Package{}, graph.Package{}, hunter.Package{}, byHand{})
	must(t, err)
	defer app.Close()
	w := app.World()
	forms := [...]string{"Go", "Lua", "JavaScript", "a graph", "a generated graph"}
	const packs = 8
	var entities [len(forms)][]archetypes.Entity
	for pack := range packs {
		for form := range forms {
			speed := 60 + 25*pack
			prey := w.Spawn(transform.Position{X: 150, Y: float32(40 * pack)}, motion.Velocity{X: 9, Y: -4})
			properties, generated := script.Values(map[string]any{"speed": speed, "prey": prey}), hunter.New()
			generated.Speed, generated.Prey = float64(speed), prey
			entities[form] = append(entities[form], prey, w.Spawn(transform.Position{X: -30, Y: 11}, [...]any{
				Hunter{Speed: float32(speed), Prey: prey},
				lua.Script{Source: lua.Named("hunter.lua"), Properties: properties},
				js.Script{Source: js.Named("hunter.js"), Properties: properties},
				graph.Script{Source: graph.Named("hunter.graph.json"), Properties: properties},
				generated,
			}[form]))
		}
	}
	positions := archetypes.NewReader[transform.Position](w)
	for tick := 1; tick <= 240; tick++ {
		if must(t, app.Step(1)); len(app.Errors()) > 0 {
			t.Fatal(app.Errors())
		}
		for form := range forms {
			for i, e := range entities[form] {
				got, _ := positions.Get(e)
				want, _ := positions.Get(entities[0][i])
				if !(geom.Vec2(got).Sub(geom.Vec2(want)).Length() <= 1e-4*max(geom.Vec2(want).Length(), 1)) {
					t.Fatalf("at tick %d, entity %d is at %v in %s, and at %v in Go", tick, i, got, forms[form], want)
				}
			}
		}
	}
	if slowest, _ := archetypes.NewReader[Hunter](w).Get(entities[0][1]); slowest.Bites == 0 {
		t.Error("a hunter never reached its prey, so half of the behaviour did not run")
	}
}

func TestTheGeneratedGraphIsCurrent(t *testing.T) {
	app, err := core.New([]string{"--headless", "--data-dir", t.TempDir()}, all.Packages()...)
	must(t, err)
	defer app.Close()
	text, err := os.ReadFile("testdata/hunter.graph.json")
	must(t, err)
	want, err := graph.Generate(app.Registry(), "hunter.graph.json", text, "hunter")
	must(t, err)
	if got, _ := os.ReadFile("hunter/hunter.go"); !bytes.Equal(got, want) {
		t.Error("in cmd/internal/parity, run: go run ../../weft gen testdata/hunter.graph.json --out hunter/hunter.go")
	}
}
