package parallax_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/parallax"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

func Example() {
	app, err := core.New(nil, parallax.Package{})
	if err != nil {
		log.Panic(err)
	}
	defer app.Close()
	w := app.World()

	w.Spawn(parallax.Backdrop{Image: sprite.ImageNamed("hills.png"), Factor: geom.Vec2{X: 0.3, Y: 0.1}, RepeatX: true, Z: -100})

	w.Spawn(parallax.Layer{Index: 2, Factor: geom.Vec2{X: 1.5, Y: 1}})
	w.Spawn(sprite.Sprite{Image: sprite.ImageNamed("fern.png"), Z: 100}, render.Layer{Index: 2}, transform.Position{X: 900})

	fmt.Println(w.Len())
	// Output: 3
}
