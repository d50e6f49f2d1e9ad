package outline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/solids"
)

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

func asks(f *solids.Filter, m marks) bool {
	if len(f.Marks)+len(f.Values)+len(f.Layers) == 0 {
		return slices.Contains(m, solidMark) || slices.Contains(m, oneWayMark)
	}
	return slices.ContainsFunc(f.Marks, func(word string) bool { return word != "" && slices.Contains(m, fold(word)) })
}

func takesAll(f *solids.Filter) bool { return len(f.Marks)+len(f.Values) == 0 && len(f.Layers) > 0 }

func takesShapes(f *solids.Filter) bool { return len(f.Marks)+len(f.Values)+len(f.Layers) == 0 }

func named(l *tilemap.Layer, name string) bool {
	return l.Name == name || slices.Contains(l.Groups, name)
}

func looksIn(f *solids.Filter, l *tilemap.Layer) bool {
	if len(f.Layers) == 0 {
		return l.Follow.X == 0 && l.Follow.Y == 0
	}
	return slices.ContainsFunc(f.Layers, func(name string) bool { return named(l, name) })
}

// Check says what looks like a mistake in a filter, for one map.
func Check(f *solids.Filter, level *tilemap.Level, source *tilemap.Source) error {
	return cmp.Or(checkLayers(f, level), checkMarks(f, source))
}

// checkLayers says if the filter names a layer that a level lacks. Such a name picks nothing.
func checkLayers(f *solids.Filter, level *tilemap.Level) error {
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

// checkMarks says if the filter asks only for marks that nothing in a source has, of which one is like a mark that something does.
// A mark that is merely absent is no mistake, since one filter can serve many maps.
func checkMarks(f *solids.Filter, source *tilemap.Source) error {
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
