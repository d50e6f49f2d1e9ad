package navdraw_test

import (
	"image"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/navigation/navdraw"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

func play(t *testing.T, app *core.App) uint64 {
	grid := archetypes.Resource[navigation.Grid](app.World())
	if err := grid.Reset(navigation.Layout{Width: 4, Height: 4, Origin: geom.Vec2{X: -32, Y: -32}, StepX: geom.Vec2{X: 16}}, 1); err != nil {
		t.Fatal(err)
	}
	grid.Fill(1, 3, 2, 1, navigation.Blocked)
	app.World().Spawn(transform.Position{Y: -16}, navigation.Agent{Goal: geom.Vec2{Y: 24}})
	app.World().Spawn(transform.Position{X: -24}, navigation.Agent{Goal: geom.Vec2{X: 24}, Radius: 2, Mode: navigation.ByFlow})
	if err := app.Step(2); err != nil {
		t.Fatal(err)
	}
	hash, err := app.Hash()
	if err != nil {
		t.Fatal(err)
	}
	return hash
}

func TestOverlay(t *testing.T) {
	plain, err := core.New(nil, navigation.Package{}, render.Package{})
	if err != nil {
		t.Fatal(err)
	}
	defer plain.Close()
	g := rendertest.Start(t, "64x64", navdraw.Package{On: true})
	if play(t, plain) != play(t, g.App) {
		t.Error("the overlay changes the hash")
	}
	shot := g.Shot()
	shot.Expect(image.Rect(17, 1, 47, 15), render.RGB(90, 96, 112), 0)
	if c := shot.RGBAAt(32, 48); c.R < 2*c.G {
		t.Errorf("the stranded agent is %v, not red", c)
	}
	if c := shot.RGBAAt(40, 24); c.B == 0 {
		t.Errorf("a cell has %v at its middle, and no arrow", c)
	}
}
