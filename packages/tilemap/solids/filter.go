// Package solids says which parts of a tile map are solid, with a [Filter].
//
// It links neither physics nor light. Its subpackages collision and occluders merge what a filter picks into outlines with no
// inner edges, give them to those, and keep them in step with the map's edits.
package solids

// A Filter picks tiles and values. The zero Filter picks the tiles that have shapes, and whatever is marked "solid" or "oneWay".
// One that gives only Layers picks all that is in them.
//
// A layer, a tile or one of its shapes is marked with a word if that is its class, or a property of it that is true. A value is
// marked with its name. Letter case, spaces, hyphens and underscores make no difference to a mark.
// In a layer that has values, those are picked in place of its tiles, unless a tile itself has a mark that is asked for.
type Filter struct {
	Layers []string `doc:"The layers, or groups of them, to look in. None means all that have no parallax, hidden or not."`
	Marks  []string `doc:"Picks what has any of these as its class, as a property that is true, or as the name of its value."`
	Values []int32  `doc:"Picks the cells that have any of these values."`
	Form   Form     `doc:"Whether a tile that is picked fills its cell."`
}

// A Form is how much of its cell a tile takes up.
type Form uint8

const (
	// Either takes a tile's own shapes, or its whole cell if it has none.
	Either Form = iota
	// Cells takes the whole cell.
	Cells
	// Shapes takes only a tile's own shapes.
	Shapes
)

// Names returns each form's name in files and scripts.
func (Form) Names() []string { return []string{"either", "cells", "shapes"} }
