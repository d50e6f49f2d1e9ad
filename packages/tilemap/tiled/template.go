package tiled

import (
	"slices"
	"strconv"

	"github.com/weft-engine/weft/packages/tilemap"
)

// A template is the object of a template's file, with its tile renumbered for the map. It is nil while it is being read.
type template struct{ object *element }

const maxTemplateNesting = 32

func plainText(tile tilemap.Tile) string {
	if tile.Plain() == 0 {
		return ""
	}
	return strconv.Itoa(int(tile.Plain()))
}

// templateIn returns the object of a template's file.
func (r *reader) templateIn(root *element) *element {
	given := root.child("object")
	if given == nil {
		r.fail(root.Place, "the template has no object")
		return root
	}
	o := *given
	o.attrs = slices.Clone(o.attrs)
	gid := o.find("gid")
	if gid == nil {
		return &o
	}
	tile, _ := parseGID(gid.value)
	named := root.child("tileset")
	if named == nil {
		r.fail(gid.Place, "the template has a tile, and no tileset")
		return &o
	}
	id := int(tile.Plain()) - max(r.whole(named, "firstgid", 1, maxID), 1)
	if set := r.use(named, 0); set != nil && set.Has(id) {
		gid.value = strconv.FormatUint(uint64(tile&tilemap.Flips|(set.First+tilemap.Tile(id))), 10)
	} else {
		r.fail(gid.Place, "the template has tile %.40s, which its tileset does not", gid.value)
	}
	return &o
}

// inherited returns an object with all that it takes from its template, if it has one.
func (r *reader) inherited(o *element) *element { return r.inherit(o, 0) }

func (r *reader) inherit(o *element, depth int) *element {
	named := o.find("template")
	if named == nil {
		return o
	}
	root := r.open(*named, "template")
	if root == nil {
		return o
	}
	t := r.templates[root.File]
	if t == nil && depth < maxTemplateNesting {
		t = new(template)
		r.templates[root.File] = t
		t.object = r.inherit(r.templateIn(root), depth+1)
	}
	if t == nil || t.object == nil {
		r.fail(named.Place, "templates name each other in a cycle through %s, or nest more than %d deep", root.File, maxTemplateNesting)
		return o
	}
	merged := &element{name: o.name, attrs: slices.Clone(o.attrs), Place: o.Place}
	for _, a := range t.object.attrs {
		classed := o.class() != "" && (a.name == "class" || a.name == "type")
		if a.name != "id" && a.name != "x" && a.name != "y" && !classed && o.find(a.name) == nil {
			merged.attrs = append(merged.attrs, a)
		}
	}
	shaped := slices.ContainsFunc(o.children, func(e *element) bool { return e.name != "properties" })
	for _, child := range t.object.children {
		if child.name == "properties" || !shaped {
			merged.children = append(merged.children, child)
		}
	}
	merged.children = append(merged.children, o.children...)
	return merged
}
