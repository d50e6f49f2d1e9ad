package transform3d_test

import (
	"fmt"
	"log"
	"math"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

func Example() {
	app, err := core.New(nil, transform3d.Package{})
	if err != nil {
		log.Panic(err)
	}
	w := app.World()

	ship := w.Spawn(transform3d.Position{X: 100, Z: 7}, transform3d.Rotation(geom3.Euler(math.Pi/2, 0, 0)))
	lamp := w.Spawn(transform.Parent{Entity: ship}, transform3d.Position{Y: 5, Z: -30})
	pose, _ := transform3d.NewGlobal(w).Of(lamp)
	fmt.Printf("%.0f\n", pose.Position)
	// Output: {70 5 7}
}
