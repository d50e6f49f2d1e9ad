package profiler_test

import (
	"fmt"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/profiler"
	"github.com/weft-engine/weft/phases"
)

type Game struct{}

func (Game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{profiler.Package{}}}
}

func (Game) Register(r *core.Registrar) { r.System(phases.ScriptExec, think) }

func think(scopes *profiler.Scopes) {
	scopes.Begin("plan")
	defer scopes.End()
	for range 3 {
		scopes.Begin("find a path")
		findPath()
		scopes.End()
	}
}

func findPath() {}

func Example() {
	app, err := core.New(nil, Game{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	p := archetypes.Resource[profiler.Profiler](app.World())
	p.SetOn(true)
	if err := app.Step(10); err != nil {
		panic(err)
	}
	for _, stat := range p.Stats(nil) {
		fmt.Println(strings.Repeat("  ", stat.Depth)+stat.Name, stat.Calls)
	}
	// Output:
	// frame 10
	//   tick 10
	//     input 10
	//     PreUpdate 10
	//     ScriptExec 10
	//       game.think 10
	//         plan 10
	//           find a path 30
	//       apply commands 10
	//     Physics 10
	//     PostPhysics 10
	//     Animation 10
	//     between ticks 10
	//   PreRender 10
	//     profiler.control 10
	//     apply commands 10
}
