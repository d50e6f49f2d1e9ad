// Package autotile paints terrain on tile maps while the game runs, with the tiles that fit their neighbours.
//
// A terrain is a colour of one of a tileset's Wang sets, or is described by a [Terrains] on the map's entity. A system takes *[Brush].
// The tiles themselves say which terrain is where, so there is nothing else to save or to rewind.
package autotile

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/tilemap"
)

// Package adds autotiling.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "autotile", Needs: []core.Package{tilemap.Package{}}}
}

// Register adds the component "autotile.Terrains", and the commands "autotile.paint", "erase" and "has".
func (Package) Register(r *core.Registrar) {
	core.Component[Terrains](r, core.Doc("Says which tiles of a map make up terrains."))
	r.Command("paint", "Paints a terrain on a cell or a block of them, and fixes their neighbours.", paint)
	r.Command("erase", "Takes a terrain off a cell or a block of them, and fixes their neighbours.", erase)
	r.Command("has", "Returns whether a terrain fills a cell, or one place of it.", has)
}

// A Stroke says where to paint, and with what.
type Stroke struct {
	Map     archetypes.Entity `doc:"The entity with the map."`
	Layer   string            `doc:"The layer's name; none is the first."`
	Terrain string            `doc:"One of the map's Terrains, or a Wang colour as \"colour\" or \"set/colour\". None is the first."`
	tilemap.Cell
	Width  int   `weft:"min=0,max=4096" doc:"How many columns; zero means 1."`
	Height int   `weft:"min=0,max=4096" doc:"How many rows; zero means 1."`
	Place  Place `doc:"The part of each cell, for a Wang set or a set of corners."`
}

// A Place is all of a cell, or one of its sides or corners, as they are on the tile in its sheet. The top of a diamond is its upper
// right side. A hexagon of a [Terrain] has the six that are nearest in direction to its sides, or its corners; one of a Wang set counts as a diamond.
type Place uint8

// The places.
const (
	Whole Place = iota
	Top
	TopRight
	Right
	BottomRight
	Bottom
	BottomLeft
	Left
	TopLeft
)

// Names returns each place's name in files and scripts.
func (Place) Names() []string {
	return []string{"whole", "top", "topRight", "right", "bottomRight", "bottom", "bottomLeft", "left", "topLeft"}
}

func (p Place) bits() uint8 {
	if p == Whole {
		return 0xff
	}
	return 1 << (p - Top)
}

func paint(s Stroke, b *Brush) error { return b.Paint(s) }

func erase(s Stroke, b *Brush) error { return b.Erase(s) }

func has(s Stroke, r *Reader) (bool, error) { return r.Has(s) }
