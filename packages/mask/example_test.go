package mask_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/mask"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

func Example() {
	app, err := core.New(nil, sprite.Package{}, mask.Package{})
	if err != nil {
		log.Panic(err)
	}
	defer app.Close()
	w := app.World()

	porthole := w.Spawn(mask.Mask{}, sprite.Sprite{Image: sprite.ImageNamed("circle.png")})
	w.Spawn(sprite.Sprite{Image: sprite.ImageNamed("sea.png")}, transform.Parent{Entity: porthole})

	fmt.Println(archetypes.NewReader[render.SortGroup](w).Has(porthole))
	// Output: true
}
