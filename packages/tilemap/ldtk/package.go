// Package ldtk lets a tilemap.Map show the projects of the LDtk editor.
//
// Each level is a level of the source, and so is each world, with its levels in their places. Entities become objects,
// and their fields become components as Tiled's properties do, with an underscore for each dot.
package ldtk

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/tilemap"
)

// Package adds LDtk's files.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "ldtk", Needs: []core.Package{tilemap.Package{}}}
}

// Register adds the format of *.ldtk and *.ldtkl files, and of JSON files that hold a project.
func (Package) Register(r *core.Registrar) {
	scenes := *core.Needed[scene.Compiler](r)
	tilemap.AddFormat(r, tilemap.Format{
		Extensions: []string{".ldtk", ".ldtkl"},
		Sniff:      isProject,
		Load:       func(l *assets.Loading) (*tilemap.Source, error) { return load(l, scenes) },
	})
}

func isProject(root document.Value) bool {
	return root.Member("jsonVersion").Kind() == document.String && root.Member("defs").Kind() == document.Object
}
