package gizmos3d_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gizmos/gizmos3d"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform3d"
)

type thing struct {
	Position *transform3d.Position `weft:"read"`
	Rotation *transform3d.Rotation `weft:"read"`
}

func showPoses(pen *gizmos3d.Pen, things *archetypes.Rows[thing]) {
	for t := range things.All() {
		at := geom3.Point(*t.Position)
		pen.Sphere(at, 0.5, gizmos3d.Style{Color: core.RGB(255, 200, 0)})
		pen.Axes(at, geom3.Quat(*t.Rotation), 1, gizmos3d.Style{Width: 2, OnTop: true})
	}
}

func Example() {
	app, err := core.New(nil, game(func(r *core.Registrar) { r.System(phases.PostPhysics, showPoses) }))
	if err != nil {
		panic(err)
	}
	defer app.Close()
	app.World().Spawn(transform3d.Rotation{})
	fmt.Println(app.Step(1))

	_, err = app.Call("gizmos3d.sphere", map[string]any{"at": map[string]any{"y": 2}, "radius": -1, "seconds": 2})
	fmt.Println(err)
	// Output:
	// <nil>
	// command gizmos3d.sphere: radius: -1 is below the minimum, 0
}
