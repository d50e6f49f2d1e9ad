package tiled

import (
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/tilemap"
)

// kindOf returns the name of the element that a JSON file stands for, or nothing. Older files give no type.
func kindOf(root document.Value) string {
	has := func(key string) bool { return root.Member(key).Kind() != document.Absent }
	switch kind := root.Member("type").Text(); {
	case has("layers") && (kind == "map" && has("tilewidth") || kind == "" && has("orientation") && has("tilesets")):
		return "map"
	case has("tilewidth") && (kind == "tileset" || kind == "" && has("tilecount")):
		return "tileset"
	case kind == "template" && has("object"):
		return "template"
	}
	return ""
}

func placeOf(v document.Value) tilemap.Place { return tilemap.Place{File: v.File(), Line: v.Line()} }

func (e *element) set(name string, v document.Value) {
	e.attrs = append(e.attrs, attribute{name, strings.Clone(v.Text()), placeOf(v)})
}

// within returns a child, which it adds if need be.
func (e *element) within(name string, at document.Value) *element {
	if e.child(name) == nil {
		e.children = append(e.children, &element{name: name, Place: placeOf(at)})
	}
	return e.child(name)
}

func (e *element) adopt(name string, list document.Value) {
	for _, item := range list.Items() {
		e.children = append(e.children, fromJSON(name, item))
	}
}

// fromJSON turns an object into the element that the XML form has in its place.
func fromJSON(name string, object document.Value) *element {
	e := &element{name: name, Place: placeOf(object)}
	if name == "layer" {
		if kind := object.Member("type").Text(); kind != "tilelayer" {
			e.name = strings.Clone(kind)
		}
	}
	for key, v := range object.Members() {
		if key = strings.ToLower(key); v.Kind() > document.Null && !e.leaf(key, v) && !e.branch(key, v, object) {
			e.set(strings.Clone(key), v)
		}
	}
	// Before Tiled 1.2, tiles' properties were listed apart.
	for id, properties := range object.Member("tileproperties").Members() {
		tile := &element{name: "tile", Place: placeOf(properties), attrs: []attribute{{"id", id, placeOf(properties)}}}
		tile.oldProperties(properties, object.Member("tilepropertytypes").Member(id))
		e.children = append(e.children, tile)
	}
	return e
}

// leaf handles the keys that are text, or attributes of a child, in XML.
func (e *element) leaf(key string, v document.Value) bool {
	switch key {
	case "image":
		e.within("image", v).set("source", v)
	case "imagewidth", "imageheight":
		e.within("image", v).set(strings.TrimPrefix(key, "image"), v)
	case "transparentcolor":
		e.within("image", v).set("trans", v)
	case "encoding", "compression":
		e.within("data", v).set(key, v)
	case "data":
		if e.name != "chunk" {
			e = e.within("data", v)
		}
		e.value, e.text, e.Place = v, v.Text(), placeOf(v)
	case "value":
		e.value = v
	case "ellipse", "point", "capsule":
		if v.Text() == "true" {
			e.within(key, v)
		}
	case "polygon", "polyline":
		var points strings.Builder
		for _, p := range v.Items() {
			points.WriteString(p.Member("x").Text() + "," + p.Member("y").Text() + " ")
		}
		e.within(key, v).attrs = []attribute{{"points", points.String(), placeOf(v)}}
	case "wangid", "terrain":
		var numbers []string
		for _, n := range v.Items() {
			numbers = append(numbers, n.Text())
		}
		e.attrs = append(e.attrs, attribute{key, strings.Join(numbers, ","), placeOf(v)})
	default:
		return false
	}
	return true
}

// branch handles the keys that are children in XML.
func (e *element) branch(key string, v, object document.Value) bool {
	switch key {
	case "layers", "tilesets", "objects", "wangtiles":
		e.adopt(strings.TrimSuffix(key, "s"), v)
	case "tiles":
		e.adopt("tile", v)
		for id, tile := range v.Members() {
			old := fromJSON("tile", tile)
			old.attrs, e.children = append(old.attrs, attribute{"id", id, old.Place}), append(e.children, old)
		}
	case "colors":
		e.adopt("wangcolor", v)
	case "cornercolors", "edgecolors":
		e.adopt("wang"+strings.TrimSuffix(key, "s"), v)
	case "chunks":
		e.within("data", v).adopt("chunk", v)
	case "animation":
		e.within(key, v).adopt("frame", v)
	case "wangsets":
		e.within(key, v).adopt("wangset", v)
	case "terrains":
		e.within("terraintypes", v).adopt("terrain", v)
	case "properties":
		e.within(key, v).adopt("property", v)
		e.oldProperties(v, object.Member("propertytypes"))
	case "text":
		if v.Kind() != document.Object {
			e.text = strings.Clone(v.Text())
			break
		}
		fallthrough
	case "tileoffset", "transformations", "objectgroup", "object", "tileset":
		e.children = append(e.children, fromJSON(strings.Clone(key), v))
	default:
		return false
	}
	return true
}

// oldProperties reads the object that they were before Tiled 1.2.
func (e *element) oldProperties(values, types document.Value) {
	for name, v := range values.Members() {
		p := &element{name: "property", value: v, Place: placeOf(v)}
		p.attrs = []attribute{{"name", strings.Clone(name), p.Place}, {"type", types.Member(name).Text(), p.Place}}
		list := e.within("properties", values)
		list.children = append(list.children, p)
	}
}
