package material_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/material"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
)

type Ghosts struct{}

func (Ghosts) Info() core.Info {
	return core.Info{Name: "ghosts", Needs: []core.Package{material.Package{}}}
}

func (Ghosts) Register(r *core.Registrar) {
	r.System(phases.Startup, haunt)
	r.System(phases.ScriptExec, dissolve)
}

func haunt(commands *archetypes.Commands) {
	commands.Spawn(sprite.Sprite{Material: render.Additive})
	commands.Spawn(sprite.Sprite{Material: material.Named("dissolve.material")}, render.Params{})
}

type ghost struct{ Params *render.Params }

func dissolve(t core.Time, ghosts *archetypes.Rows[ghost]) {
	for g := range ghosts.All() {
		g.Params.Set("amount", float32(t.Seconds())/2)
	}
}

func Example() {
	app, err := core.New([]string{"--assets", "testdata"}, Ghosts{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	fmt.Println(app.Step(60))
	g, _ := archetypes.NewRows[ghost](app.World()).Single()
	fmt.Printf("%s %.1f\n", g.Params.Values[0].Name, g.Params.Values[0].X)
	// Output:
	// <nil>
	// amount 0.5
}
