// Package gizmos3d draws lines, boxes and spheres in 3D views, to show what a game is doing.
//
// A system of any phase takes a [Pen], and scripts call commands such as "gizmos3d.line". Places are in the world, and widths
// in pixels. Nothing can be read back, so drawing never changes a simulation, its hash or its recording.
package gizmos3d

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/gizmos/internal/sheets"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/render"
)

const (
	// MaxShapes is the most shapes in a frame, where each side of a polyline is one. The rest are left out, which is reported once.
	MaxShapes = sheets.Max
	// MaxLines is the most straight pieces of those that a frame's views show together. The rest are left out, and reported too.
	MaxLines = 1 << 20
	// MaxCells is the most cells along a side of a grid. More are cut to this.
	MaxCells = 1024
)

// Package adds 3D debug drawing.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "gizmos3d", Needs: []core.Package{render3d.Package{}}}
}

// Register adds the commands and the drawing. It adds no tick system, so recordings do not depend on it.
func (Package) Register(r *core.Registrar) {
	sheets.Register[mark](r)
	p := new(painter)
	render.System(r, render.Prepare, p.prepare)
	render3d.Paint(r, render3d.Marks, p.paint)
	registerCommands(r)
}
