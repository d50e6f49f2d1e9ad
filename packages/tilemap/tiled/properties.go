package tiled

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tilemap"
)

func (r *reader) properties(of *element) (list []tilemap.Property) {
	for _, group := range of.all("properties") {
		for _, p := range group.all("property") {
			list = append(list, tilemap.Property{Name: p.attr("name"), Value: r.value(p), Place: p.Place})
		}
	}
	return list
}

// table returns an element's properties where no entity is made of them, so a reference is only an object's number.
func (r *reader) table(of *element) schema.Value { return unlinked(tableOf(r.properties(of))) }

func unlinked(v schema.Value) schema.Value {
	if v.Kind == schema.EntityValue {
		return schema.Value{Kind: schema.NumberValue, Number: float64(v.Entity), Key: v.Key}
	}
	for i, item := range v.Items {
		v.Items[i] = unlinked(item)
	}
	return v
}

func tableOf(list []tilemap.Property) (table schema.Value) {
	seen := map[string]bool{}
	for _, p := range slices.Backward(list) {
		if !seen[p.Name] {
			seen[p.Name], p.Value.Key = true, p.Name
			table.Kind, table.Items = schema.TableValue, append(table.Items, p.Value)
		}
	}
	table.Sort()
	return table
}

func text(s string) schema.Value { return schema.Value{Kind: schema.TextValue, Text: s} }

func (r *reader) value(p *element) schema.Value {
	given := attribute{p.attr("name"), p.text, p.Place}
	if a := p.find("value"); a != nil {
		given.value = a.value
	} else if p.value.Kind() != document.Absent {
		given.value = strings.Clone(p.value.Text())
	}
	alone := &element{attrs: []attribute{given}}
	switch kind := p.attr("type"); kind {
	case "", "string":
		if kind == "" && p.value.Kind() != document.Absent && p.value.Kind() != document.String {
			return untyped(p.value)
		}
		return text(given.value)
	case "int", "float":
		n, err := strconv.ParseFloat(strings.TrimSpace(given.value), 64)
		if given.value != "" && (err != nil || math.IsInf(n, 0) || math.IsNaN(n)) {
			r.fail(p.Place, "%s: %.40q is no number", given.name, given.value)
		}
		return schema.Value{Kind: schema.NumberValue, Number: n}
	case "bool":
		return schema.ValueOf(given.value != "" && r.flag(alone, given.name, false))
	case "color":
		if given.value == "" {
			return text("")
		}
		return text(r.color(alone, given.name, core.Color{}).String())
	case "file":
		return text(fromRoot(given))
	case "object":
		if given.value == "" || r.whole(alone, given.name, 0, math.MaxInt32) == 0 {
			return schema.Value{Kind: schema.EntityValue}
		}
		return schema.Value{Kind: schema.EntityValue, Entity: archetypes.Entity(r.whole(alone, given.name, 0, math.MaxInt32))}
	case "class":
		if p.value.Kind() == document.Object {
			return untyped(p.value)
		}
		return schema.Value{Kind: schema.TableValue, Items: tableOf(r.properties(p)).Items}
	case "list":
		p = &element{children: slices.Clone(p.children), value: p.value}
		p.adopt("item", p.value)
		list := schema.Value{Kind: schema.ListValue}
		for _, item := range p.all("item") {
			list.Items = append(list.Items, r.value(item))
		}
		return list
	default:
		r.warn(p.Place, "properties of type "+strconv.Quote(kind[:min(len(kind), 40)])+" are not supported, and are read as text")
		return text(given.value)
	}
}

// untyped reads the members of a class in JSON, which come without their types.
func untyped(v document.Value) schema.Value {
	switch v.Kind() {
	case document.Bool:
		return schema.ValueOf(v.Text() == "true")
	case document.Number:
		n, _ := strconv.ParseFloat(v.Text(), 64) // The parser has checked it.
		return schema.Value{Kind: schema.NumberValue, Number: min(max(n, -math.MaxFloat64), math.MaxFloat64)}
	case document.String:
		if c, err := core.ParseColor(alphaLast(v.Text())); err == nil && len(v.Text()) == len("#aarrggbb") && v.Text()[0] == '#' {
			return text(c.String())
		}
		return text(strings.Clone(v.Text()))
	case document.List:
		list := schema.Value{Kind: schema.ListValue}
		for _, item := range v.Items() {
			list.Items = append(list.Items, untyped(item))
		}
		return list
	case document.Object:
		var members []tilemap.Property
		for key, member := range v.Members() {
			members = append(members, tilemap.Property{Name: strings.Clone(key), Value: untyped(member)})
		}
		return schema.Value{Kind: schema.TableValue, Items: tableOf(members).Items}
	}
	return schema.Value{}
}
