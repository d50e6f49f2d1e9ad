package orbit_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/camera/orbit"
	"github.com/weft-engine/weft/systems/transform3d"
)

func Example() {
	app, err := core.New(nil, orbit.Package{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	w := app.World()
	statue := w.Spawn(transform3d.Position{X: 100})

	camera := orbit.Default()
	camera.Target, camera.Focus, camera.Distance = statue, geom3.Point{Y: 1.5}, 6
	eye := w.Spawn(camera)

	fmt.Println(app.Step(1))
	at, _ := archetypes.NewReader[transform3d.Position](w).Get(eye)
	fmt.Printf("%.1f\n", at)
	// Output:
	// <nil>
	// {100.0 3.6 5.6}
}
