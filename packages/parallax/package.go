// Package parallax makes things seem far or near, by scrolling them slower or faster than the camera moves.
//
// It changes only where they are drawn, and does so for each view, so it is right on a split screen.
package parallax

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Layer gives a depth to everything that is drawn on a render.Layer. It can be on any entity.
type Layer struct {
	Index  uint8     `weft:"max=31" doc:"The layer."`
	Factor geom.Vec2 `doc:"How fast it scrolls along each axis: 1 with the world, 0 not at all, and above 1 in the foreground."`
	Origin geom.Vec2 `doc:"Where the camera is when things on the layer are seen at their own positions."`
}

// Package adds parallax.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "parallax", Needs: []core.Package{sprite.Package{}}}
}

// Register adds the components "parallax.Layer" and "parallax.Backdrop", and their drawing.
func (Package) Register(r *core.Registrar) {
	half := geom.Vec2{X: 0.5, Y: 0.5}
	core.Component[Layer](r, core.Doc("Scrolls all that is on a layer at another rate than the world."), core.Default(Layer{Index: 1, Factor: half}))
	core.Component[Backdrop](r, core.Doc("Draws an image that scrolls at a rate of its own, and can repeat without end."),
		core.Default(Backdrop{Factor: half, RepeatX: true, Z: -1000}))
	core.Require[Backdrop, transform.Position](r)
	render.System(r, render.Plan, shiftLayers)
	render.System(r, render.Prepare, new(painter).prepare)
}

type layerRow struct {
	Layer *Layer `weft:"read"`
}

func shiftLayers(f *render.Frame, layers *archetypes.Rows[layerRow]) {
	for row := range layers.All() {
		f.Shift(render.Layer{Index: row.Layer.Index}, row.Layer.Factor, row.Layer.Origin)
	}
}
