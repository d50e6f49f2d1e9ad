package transform_test

import (
	"fmt"
	"log"
	"math"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/transform"
)

func Example() {
	app, err := core.New(nil, transform.Package{})
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close()
	w := app.World()

	tank := w.Spawn(transform.Position{X: 100}, transform.Rotation{Angle: math.Pi / 2})
	muzzle := w.Spawn(transform.Parent{Entity: tank}, transform.Position{X: 30})
	pose, _ := transform.NewGlobal(w).Of(muzzle)
	fmt.Printf("%.0f\n", pose.Position)
	// Output: {100 30}
}
