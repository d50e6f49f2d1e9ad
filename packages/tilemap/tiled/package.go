// Package tiled reads the maps, tilesets and templates of the Tiled editor, in XML and in JSON, for package tilemap.
//
// List it, and a tilemap.Map can name a .tmx, .tmj or .json file as its source.
package tiled

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/tilemap"
)

// Package adds Tiled's formats.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "tiled", Needs: []core.Package{tilemap.Package{}}}
}

// Register adds the format of maps, and the loader "Tiled tileset or template".
func (Package) Register(r *core.Registrar) {
	tilemap.AddFormat(r, tilemap.Format{
		Extensions: []string{".tmx", ".tmj"}, Load: loadMap,
		Sniff: func(root document.Value) bool { return kindOf(root) == "map" },
	})
	core.Asset(r, assets.Loader[Part]{
		Name: "Tiled tileset or template", Files: []string{"*.tsx", "*.tsj", "*.tx", "*.tj"}, Load: loadPart,
		Sniff:   func(root document.Value) bool { return kindOf(root) == "tileset" || kindOf(root) == "template" },
		Inspect: func(_ *assets.Loading, p *Part) (any, error) { return p.facts, nil },
	})
}

// A Part is the asset that a tileset's or a template's file is, on its own.
type Part struct {
	// Tileset is the file's, or that of a template's tile, or nil. A tilemap.Source made in code can use a copy of it.
	Tileset *tilemap.Tileset

	facts any
}

func loadPart(l *assets.Loading) (*Part, error) {
	r := newReader(l)
	root, err := parse(l.Contents)
	if err != nil {
		return nil, err
	}
	switch root.name {
	case "tileset":
		set := r.tileset(root)
		if r.err == nil {
			r.err = (&tilemap.Source{Tilesets: []*tilemap.Tileset{new(*set.Tileset)}, Levels: []*tilemap.Level{{}}}).Check()
		}
		set.facts.Kind = "Tiled tileset"
		return &Part{set.Tileset, set.facts}, r.err
	case "template":
		o := r.inherited(r.templateIn(root))
		p := &Part{facts: map[string]any{"kind": "Tiled template", "name": o.attr("name"), "class": o.class(), "properties": len(r.properties(o))}}
		if len(r.sets) > 0 {
			p.Tileset = r.sets[0].Tileset
		}
		return p, r.err
	}
	return nil, root.Errorf("it is a %.40s, and no tileset or template", root.name)
}
