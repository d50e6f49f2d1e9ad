package light_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

func buildYard(w *archetypes.World) {
	w.Spawn(light.Ambient{Color: render.RGB(50, 60, 95), Occlusion: 0.7})
	w.Spawn(light.Point{Color: render.RGB(255, 190, 110), Intensity: 2, Radius: 400, Size: 12})
	w.Spawn(sprite.Sprite{Width: 48, Height: 48}, light.Occluder{Width: 48, Height: 48}, transform.Position{X: 90})

	w.Spawn(Thief{}, transform.Position{X: 160})
	w.Spawn(Thief{}, transform.Position{Y: 160})
}

type Thief struct{ Hidden bool }

type thiefRow struct {
	Thief    *Thief
	Position *transform.Position `weft:"read"`
}

func hide(at *light.LightAt, thieves *archetypes.Rows[thiefRow]) {
	for t := range thieves.All() {
		t.Thief.Hidden = at.Brightness(geom.Vec2(*t.Position)) < 0.1
	}
}

type Yard struct{}

func (Yard) Info() core.Info {
	return core.Info{Name: "yard", Needs: []core.Package{light.Package{}}}
}

func (Yard) Register(r *core.Registrar) {
	r.System(phases.Startup, buildYard)
	r.System(phases.ScriptExec, hide)
}

func Example() {
	app, err := core.New(nil, Yard{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	if err := app.Step(1); err != nil {
		panic(err)
	}
	for t := range archetypes.NewRows[thiefRow](app.World()).All() {
		fmt.Println(*t.Position, t.Thief.Hidden)
	}
	// Output:
	// {160 0} true
	// {0 160} false
}
