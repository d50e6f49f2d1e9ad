// Package gizmos draws lines, circles and boxes over the picture, to show what a game is doing.
//
// A system of any phase takes a [Pen], and scripts call commands such as "gizmos.line". Places are in the world, and widths
// in pixels. Nothing can be read back, so drawing never changes a simulation, its hash or its recording.
package gizmos

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/gizmos/internal/sheets"
	"github.com/weft-engine/weft/render"
)

// MaxShapes is the most shapes in a frame. Each side of a polyline counts as one, and so does each side of a polygon for
// its outline and for its fill. The rest are left out, which is reported once.
const MaxShapes = sheets.Max

// Package adds debug drawing.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "gizmos", Needs: []core.Package{render.Package{}}}
}

// Register adds the commands, and a pass over the picture. It adds no tick system, so recordings do not depend on it.
func (Package) Register(r *core.Registrar) {
	sheets.Register[mark](r)
	render.System(r, render.AfterScene, new(painter).paint)
	registerCommands(r)
}
