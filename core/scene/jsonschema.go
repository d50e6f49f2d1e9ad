package scene

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/schema"
)

type object = map[string]any

// JSONSchema returns a JSON Schema (draft 7) of the app's scenes and prefabs, for encoding/json.
// It describes names in the letter case that Weft writes, and each type's newest version.
func (h *Host) JSONSchema() any {
	components, resources, versions := object{}, object{}, object{}
	entity := object{
		"id":         object{"type": "integer", "minimum": 1, "description": "A number by which others in this file can refer to the entity."},
		"parent":     jsonShape(&schema.Type{Kind: schema.Entity}, nil),
		"prefab":     object{"type": "string", "description": "The path of a prefab, whose first entity this one starts as."},
		"components": reference("components"),
		"overrides": object{
			"type": "object", "additionalProperties": reference("components"),
			"description": "Changes to the prefab's other entities, by name. Slashes lead into its own prefabs.",
		},
		"$comment": object{"type": "string"},
	}
	for _, t := range h.types.list {
		if !t.Saved {
			continue
		}
		described, value, into, name := t.Schema, t.Default, components, t.Name
		if t.Key != "" {
			described, value = keyed(described, value)
			into, name = entity, t.Key
		} else if t.Resource.IsValid() {
			into = resources
		}
		shape := jsonShape(described, nil)
		describe(shape, t.Doc, described, value)
		into[name] = nullable(shape)
		versions[t.Name] = object{"type": "integer", "minimum": 1, "maximum": t.History.Version(), "default": t.History.Version()}
	}
	entity["name"] = object{"type": []string{"string", "null"}, "description": "What the entity is called, for references and lookup."}
	// Only the types of packages that are not linked can have other names.
	unlinked := object{"^(?!(" + strings.Join(h.types.packages, "|") + `)\.)[^.]+\.`: object{}}
	open := func(properties object) object {
		return object{"type": "object", "properties": properties, "patternProperties": unlinked, "additionalProperties": false}
	}
	return object{
		"$schema": "http://json-schema.org/draft-07/schema#", "title": "A Weft scene or prefab",
		"type": "object", "additionalProperties": false,
		"definitions": object{"components": open(components)},
		"properties": object{
			"$schema": object{"type": "string"}, "$comment": object{"type": "string"},
			"version":   object{"const": Version, "description": "The version of the scene format."},
			"versions":  with(open(versions), "description", "The version of each type as this file writes it. One that is left out is 1."),
			"resources": open(resources),
			"assets": object{
				"type": "object", "additionalProperties": object{"type": "string", "format": "uuid"},
				"description": "The UUID behind each path, which finds an asset that has moved.",
			},
			"entities": object{"type": "array", "items": object{"type": "object", "properties": entity, "additionalProperties": false}},
		},
	}
}

func reference(name string) object { return object{"$ref": "#/definitions/" + name} }

func with(o object, key string, value any) object {
	o[key] = value
	return o
}

func nullable(shape object) object {
	switch kind := shape["type"].(type) {
	case string:
		shape["type"] = []string{kind, "null"}
	case []string:
		if !slices.Contains(kind, "null") {
			shape["type"] = append(kind, "null")
		}
	}
	if values, ok := shape["enum"].([]any); ok {
		shape["enum"] = append(values, nil)
	}
	return shape
}

// describe adds a doc and a default to a shape, and to those of its fields.
func describe(shape object, doc string, t *schema.Type, value reflect.Value) {
	if doc != "" {
		shape["description"] = doc
	}
	var w schema.Writer
	if w.Value(t, value) == nil {
		shape["default"] = json.RawMessage(w.Bytes)
	}
	fields, _ := shape["properties"].(object)
	for i := 0; i < len(t.Fields) && fields != nil && !t.Serialized(); i++ {
		f := t.Fields[i]
		if field, listed := fields[f.Name].(object); listed {
			describe(field, "", f.Type, value.FieldByIndex(f.Index))
		}
	}
}

func jsonShape(t *schema.Type, enclosing []*schema.Type) object {
	if slices.Contains(enclosing, t) {
		return object{}
	}
	enclosing = append(enclosing, t)
	switch t.Kind {
	case schema.Bool:
		return object{"type": "boolean"}
	case schema.Int:
		return object{"type": "integer"}
	case schema.Float:
		return object{"type": []string{"number", "string"}, "pattern": "^(NaN|-?Infinity)$"}
	case schema.String:
		if t.Asset != nil {
			return object{"type": []string{"string", "null"}, "description": "The path of an asset: " + t.Format + "."}
		} else if t.Format == "color" {
			return object{"type": "string", "format": "color-hex", "pattern": "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"}
		}
		return object{"type": "string"}
	case schema.Enum:
		var values []any
		for _, name := range t.Values {
			values = append(values, name)
		}
		return object{"enum": values}
	case schema.Entity:
		return object{"type": []string{"string", "integer", "null"}, "description": "The name or id of an entity in this file."}
	case schema.List:
		shape := object{"type": "array", "items": jsonShape(t.Elem, enclosing)}
		if t.Go.Kind() == reflect.Array && !t.Serialized() {
			shape["minItems"], shape["maxItems"] = t.Go.Len(), t.Go.Len()
		}
		return shape
	case schema.Map:
		return object{"type": "object", "additionalProperties": jsonShape(t.Elem, enclosing)}
	case schema.Optional:
		return nullable(jsonShape(t.Elem, enclosing))
	}
	fields := object{}
	for _, f := range t.Fields {
		if f.Saved {
			fields[f.Name] = jsonField(f, enclosing)
		}
	}
	return object{"type": "object", "properties": fields, "additionalProperties": false}
}

func jsonField(f schema.Field, enclosing []*schema.Type) object {
	shape := jsonShape(f.Type, enclosing)
	if f.Doc != "" {
		shape["description"] = f.Doc
	}
	for key, bound := range map[string]float64{"minimum": f.Min, "maximum": f.Max} {
		if !math.IsInf(bound, 0) {
			shape[key] = bound
		}
	}
	return shape
}
