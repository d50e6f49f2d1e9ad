package views_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

func Example() {
	app, err := core.New([]string{"--size", "1280x720"}, views.Package{})
	if err != nil {
		log.Panic(err)
	}
	defer app.Close()
	w := app.World()
	ann, bob := w.Spawn(transform.Position{X: -900}), w.Spawn(transform.Position{X: 900})

	w.Spawn(views.Viewport{Width: 0.5}, transform.Parent{Entity: ann})
	w.Spawn(views.Viewport{X: 0.5}, transform.Parent{Entity: bob})

	monitor := sprite.ImageNamed("monitor")
	w.Spawn(views.Texture{Image: monitor, Width: 160, Height: 90}, transform.Position{Y: 400})
	w.Spawn(sprite.Sprite{Image: monitor})

	if err := app.Step(1); err != nil {
		log.Panic(err)
	}
	for _, v := range archetypes.Resource[render.Views](w).List {
		fmt.Println(v.Center, v.Size)
	}
	// Output:
	// {0 400} {160 90}
	// {-900 0} {640 720}
	// {900 0} {640 720}
}
