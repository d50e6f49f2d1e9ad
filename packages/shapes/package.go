// Package shapes draws lines, trails, meshes, nine-slice and tiled images, and vector paths.
//
// Give an entity a [Line], [Trail], [Mesh], [NineSlice], [Tiled] or [Path], and it is drawn at its transform, in the same order as
// sprites are. Neighbours in that order share a draw call, whatever their kinds, if they have one image and one material.
// A shape that has not changed is neither prepared nor sent again, wherever it moves.
//
// A shape with a number that is not finite, or that passes a limit, is not drawn, and is reported once.
package shapes

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/shapes/internal/outline"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Limits on one shape.
const (
	// MaxCoordinate bounds the size of every number.
	MaxCoordinate = outline.MaxCoordinate
	// MaxSegments is the most in a line or a path.
	MaxSegments = outline.MaxSegments
	// MaxTrailPoints is the most that a trail keeps. Past it, the oldest go early.
	MaxTrailPoints = 4096
	// MaxVertices is the most in a mesh, and also the most triangles.
	MaxVertices = 1 << 20
	// MaxStops is the most in a gradient, a list of widths or a pattern of dashes.
	MaxStops = 256
)

// Package adds the shapes.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "shapes", Needs: []core.Package{sprite.Package{}}}
}

// Register adds the components and their drawing. It adds no tick system, so recordings do not depend on it.
func (Package) Register(r *core.Registrar) {
	core.Serializer(r, "svg-path",
		func(o Outline) string { return string(o) },
		func(data string) (Outline, error) { return Outline(data), Outline(data).Validate() })
	shape[Line](r, "Draws a line through points.")
	shape[Trail](r, "Draws a line through the places where its entity has just been.")
	shape[Mesh](r, "Draws triangles.")
	shape[NineSlice](r, "Draws an image at any size, keeping its corners as they are.")
	shape[Tiled](r, "Fills a rectangle with repeats of an image.")
	shape[Path](r, "Fills and strokes a vector outline.")

	trails := new(tracker)
	core.Component[history](r, core.Named("History"), core.Doc("Where a trail has been."), core.Presentation(), core.Hidden())
	core.Require[Trail, history](r)
	core.OnRemove[history](r, trails.recycle, core.Presentation())
	r.System(phases.PreRender, trails.track, phases.Last())
	monitor := r.Monitor()
	r.AfterTick(func() {
		if monitor.Repeating() && !trails.rolledBack {
			trails.noteRollback()
		}
	})
	p := new(painter)
	render.System(r, render.Prepare, p.prepare)
	render.Measure(r, func(s *render.Survey) { p.set.Measure(s) })
}

func shape[T any](r *core.Registrar, doc string) {
	core.Component[T](r, core.Doc(doc))
	core.Require[T, transform.Position](r)
}
