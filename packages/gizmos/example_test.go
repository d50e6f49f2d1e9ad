package gizmos_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/gizmos"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

type mover struct {
	Position *transform.Position `weft:"read"`
	Velocity *motion.Velocity    `weft:"read"`
}

func showVelocities(pen *gizmos.Pen, movers *archetypes.Rows[mover]) {
	for m := range movers.All() {
		at := geom.Vec2(*m.Position)
		pen.Circle(at, 16, gizmos.Style{})
		pen.Arrow(at, at.Add(geom.Vec2(*m.Velocity)), gizmos.Style{Color: core.RGB(255, 200, 0), Width: 2})
	}
}

type places struct {
	Position []transform.Position `weft:"read"`
	Span     archetypes.Span
}

func showPlaces(pen *gizmos.Pen, q *archetypes.Query[places]) {
	archetypes.Parallel(q, pen, func(c places, pen *gizmos.Pen) {
		part := pen.Part(c.Span.Index)
		for _, at := range c.Position {
			part.Point(geom.Vec2(at), gizmos.Style{})
		}
	})
}

type Debug struct{}

func (Debug) Info() core.Info {
	return core.Info{Name: "debug", Needs: []core.Package{gizmos.Package{}, motion.Package{}}}
}

func (Debug) Register(r *core.Registrar) {
	r.System(phases.PostPhysics, showVelocities)
	r.System(phases.PreRender, showPlaces)
}

func Example() {
	app, err := core.New(nil, Debug{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	app.World().Spawn(transform.Position{}, motion.Velocity{X: 60})
	fmt.Println(app.Step(1))

	_, err = app.Call("gizmos.circle", map[string]any{"at": map[string]any{"x": 40}, "radius": -8, "fill": "#ff000080", "seconds": 2})
	fmt.Println(err)
	// Output:
	// <nil>
	// command gizmos.circle: radius: -8 is below the minimum, 0
}
