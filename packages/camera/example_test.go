package camera_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/camera"
	"github.com/weft-engine/weft/packages/camera/sidescroller"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

func Example() {
	app, err := core.New([]string{"--size", "800x600"}, sidescroller.Package{})
	if err != nil {
		log.Panic(err)
	}
	defer app.Close()
	w := app.World()
	hero := w.Spawn(transform.Position{X: 1000, Y: 50})
	w.Spawn(sidescroller.Default(hero), camera.Bounds{Max: geom.Vec2{X: 4000, Y: 900}})
	if err := app.Step(1); err != nil {
		log.Panic(err)
	}
	fmt.Println(archetypes.Resource[render.View](w).Center)
	// Output: {1000 300}
}
