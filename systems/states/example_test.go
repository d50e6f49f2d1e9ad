package states_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/states"
)

type Screen uint8

const (
	Title Screen = iota
	Playing
)

func (Screen) Names() []string { return []string{"title", "playing"} }

type Game struct{}

func (Game) Info() core.Info { return core.Info{Name: "game", Needs: []core.Package{states.Package{}}} }

func (Game) Register(r *core.Registrar) {
	states.Register(r, Title)
	states.OnEnter(r, Title, func(c *archetypes.Commands) {
		c.Spawn(core.Name("logo"), states.During[Screen]{State: Title})
	})
	r.System(phases.ScriptExec, func(t core.Time, m *states.Machine[Screen]) {
		if t.Tick == 2 {
			m.Go(Playing)
		}
	}, states.In(Title))
}

func Example() {
	app, err := core.New(nil, Game{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	for range 3 {
		if err := app.Step(1); err != nil {
			panic(err)
		}
		fmt.Println(archetypes.Resource[states.Machine[Screen]](app.World()).Current, app.World().Len())
	}
	// Output:
	// 0 1
	// 0 1
	// 1 0
}
