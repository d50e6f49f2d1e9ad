package bench

import (
	_ "embed"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/bench/walk"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/graph"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

const graphWalkers = 20_000

//go:embed walk/walk.graph.json
var graphWalk string

// graphScripts compares whole ticks, of one update as a graph and as a Go system.
func graphScripts(b *testing.B) {
	plain := func(*core.App) any { return plainWalker{} }
	b.Run("interpreted", func(b *testing.B) {
		compare(b, graphWalkers, walkersOf(b, graph.Package{}, func(app *core.App) any {
			source, err := graph.Compile("walk.graph.json", graphWalk)
			must(b, err)
			return graph.Script{Source: assets.NewOf[graph.Source](app.World()).Add("walk.graph.json", source)}
		}), walkersOf(b, plainWalk{}, plain))
	})
	b.Run("generated", func(b *testing.B) {
		compare(b, graphWalkers, walkersOf(b, walk.Package{}, func(*core.App) any { return walk.New() }), walkersOf(b, plainWalk{}, plain))
	})
}

// walkersOf is a tick of a game whose walkers have a component.
func walkersOf(b *testing.B, p core.Package, component func(*core.App) any) trial {
	app, err := core.New([]string{"--headless", "--watch=false"}, transform.Package{}, p)
	must(b, err)
	walker := component(app)
	for i := range graphWalkers {
		app.World().Spawn(transform.Position{X: 0.5, Y: float32(i)}, walker)
	}
	b.Cleanup(func() {
		if problems := app.Errors(); len(problems) > 0 {
			b.Error(problems[0])
		}
		must(b, app.Close())
	})
	return trial{run: func() { must(b, app.Step(1)) }}
}

type (
	plainWalk    struct{}
	plainWalker  struct{}
	plainWalkers struct {
		Position []transform.Position
		_        archetypes.With[plainWalker]
	}
)

func (plainWalk) Info() core.Info { return core.Info{Name: "plain"} }

func (plainWalk) Register(r *core.Registrar) {
	r.System(phases.ScriptExec, func(t core.Time, q *archetypes.Query[plainWalkers]) {
		for c := range q.Chunks() {
			positions := c.Position
			for i := range positions {
				positions[i].X += float32(60 * t.Delta)
			}
		}
	})
}
