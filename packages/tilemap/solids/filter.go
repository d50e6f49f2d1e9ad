// Package solids says which parts of a tile map are solid, and merges them into outlines with no inner edges.
//
// It links neither physics nor light. Its subpackages collision and occluders give the outlines to those, and keep them in
// step with the map's edits.
package solids

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tilemap"
)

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

const (
	solidMark  = "solid"
	oneWayMark = "oneway"
)

// marks holds words as fold leaves them.
type marks []string

func fold(word string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '-' || r == '_' {
			return -1
		}
		return r
	}, strings.ToLower(word))
}

func (m marks) with(class string, properties schema.Value) marks {
	m = append(slices.Clip(m), fold(class))
	for _, p := range properties.Items {
		if p.Kind == schema.BoolValue && p.Number != 0 {
			m = append(m, fold(p.Key))
		}
	}
	return m
}

func (f *Filter) asks(m marks) bool {
	if len(f.Marks)+len(f.Values)+len(f.Layers) == 0 {
		return slices.Contains(m, solidMark) || slices.Contains(m, oneWayMark)
	}
	return slices.ContainsFunc(f.Marks, func(word string) bool { return word != "" && slices.Contains(m, fold(word)) })
}

func (f *Filter) takesAll() bool { return len(f.Marks)+len(f.Values) == 0 && len(f.Layers) > 0 }

func (f *Filter) takesShapes() bool { return len(f.Marks)+len(f.Values)+len(f.Layers) == 0 }

func named(l *tilemap.Layer, name string) bool {
	return l.Name == name || slices.Contains(l.Groups, name)
}

func (f *Filter) looksIn(l *tilemap.Layer) bool {
	if len(f.Layers) == 0 {
		return l.Follow.X == 0 && l.Follow.Y == 0
	}
	return slices.ContainsFunc(f.Layers, func(name string) bool { return named(l, name) })
}

// Check says if the filter names a layer that a level lacks. Such a name picks nothing.
func (f *Filter) Check(level *tilemap.Level) error {
	for _, name := range f.Layers {
		if !slices.ContainsFunc(level.Layers, func(l *tilemap.Layer) bool { return named(l, name) }) {
			var names []string
			for _, l := range level.Layers {
				names = append(append(names, l.Name), l.Groups...)
			}
			return fmt.Errorf("the map has no layer %.60q%s", name, schema.Suggest(name, names))
		}
	}
	return nil
}

// Misspelt says if the filter asks only for marks that nothing in a source has, of which one is like a mark that something does.
// A mark that is merely absent is no mistake, since one filter can serve many maps.
func (f *Filter) Misspelt(source *tilemap.Source) error {
	if len(f.Marks) == 0 {
		return nil
	}
	var known marks
	add := func(class string, properties schema.Value) { known = append(known, marks{}.with(class, properties)...) }
	for _, level := range source.Levels {
		for _, l := range level.Layers {
			add(l.Class, l.Properties)
			for _, name := range l.ValueNames {
				add(name, schema.Value{})
			}
		}
	}
	for _, set := range source.Tilesets {
		for _, info := range set.Tiles {
			add(info.Class, info.Properties)
			for _, s := range info.Shapes {
				add(s.Class, s.Properties)
			}
		}
	}
	slices.Sort(known)
	known = slices.DeleteFunc(slices.Compact(known), func(mark string) bool { return mark == "" })
	if slices.ContainsFunc(f.Marks, func(word string) bool { return slices.Contains(known, fold(word)) }) {
		return nil
	}
	for _, word := range f.Marks {
		if hint := schema.Suggest(fold(word), known); strings.Contains(hint, "did you mean") {
			return fmt.Errorf("nothing in the map is marked %.60q%s", word, hint)
		}
	}
	return nil
}
