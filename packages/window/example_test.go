package window_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

// Hops is a game with a window and two systems.
type Hops struct{}

func (Hops) Info() core.Info {
	return core.Info{Name: "hops", Needs: []core.Package{window.Package{}}}
}

func (Hops) Register(r *core.Registrar) {
	r.System(phases.ScriptExec, hop)
	r.System(phases.PreRender, toggleFullscreen)
}

func hop(in input.State) {
	if in.Pressed(input.KeySpace) {
		fmt.Println("hop to", in.Pointer.X, in.Pointer.Y)
	}
}

func toggleFullscreen(in input.Live, w *window.Window) {
	if in.Pressed(input.KeyF11) {
		w.Fullscreen = !w.Fullscreen
	}
}

func ExamplePackage() {
	core.Main(window.Package{Title: "Hops", Width: 960, Height: 540}, Hops{})
}

// A test plays the window's part, and needs no display.
func Example() {
	app, err := core.New([]string{"--headless"}, Hops{})
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close()

	live := archetypes.Resource[input.Live](app.World())
	live.Point(geom.Vec2{X: 20, Y: 30})
	live.Press(input.KeySpace)
	live.Press(input.KeyF11)
	err = app.Step(1)

	fmt.Println(archetypes.Resource[window.Window](app.World()).Fullscreen, err)
	// Output:
	// hop to 20 30
	// true <nil>
}
