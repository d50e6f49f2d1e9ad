// Package isometric is the camera of a game on a diamond grid: it follows a target, or lets the player pan and zoom. Its
// [Grid] goes between cells and the world.
package isometric

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/camera"
	"github.com/weft-engine/weft/render"
)

// Package adds the camera.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "isometric", Needs: []core.Package{camera.Package{}}}
}

type toWorldArgs struct {
	Grid
	Cell geom.Vec2 `doc:"A place on the grid; a cell's middle is at a half."`
}

type toCellArgs struct {
	Grid
	At geom.Vec2 `doc:"A point of the world, such as the pointer."`
}

// Register adds the component "isometric.Camera", the system "isometric.steer" and the grid's commands.
func (Package) Register(r *core.Registrar) {
	core.Component[Camera](r, core.Doc("Follows a target over a diamond grid, or lets the player pan and zoom."), core.Default(Default(0)))
	core.Require[Camera, render.Camera](r)
	camera.Steer(r, new(hand).steer)
	r.Command("toWorld", "Returns the point of the world at a place on a diamond grid.", func(a toWorldArgs) geom.Vec2 { return a.ToWorld(a.Cell) })
	r.Command("toCell", "Returns the place on a diamond grid at a point of the world; round it down for the cell.",
		func(a toCellArgs) geom.Vec2 { return a.ToCell(a.At) })
}
