package scene

import (
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/schema"
)

type object = map[string]any

// JSONSchema returns a JSON Schema (draft 7) of the app's scenes and prefabs, for encoding/json.
// It describes names in the letter case that Weft writes, and each type's newest version.
func (h *host) JSONSchema() any {
	components, resources, versions := object{}, object{}, object{}
	// What an override can have too.
	shared := object{"parent": jsonShape(&schema.Type{Kind: schema.Entity}, nil), "components": reference("components"), "$comment": object{"type": "string"}}
	for _, t := range h.types.list {
		if !t.facts.Saved {
			continue
		}
		described, value, shape := t.Schema, t.facts.Default, jsonShape(t.Schema, nil)
		if f := keyField(described); f != nil && t.facts.Key != "" {
			described, value, shape = f.Type, value.FieldByIndex(f.Index), jsonField(*f, nil)
		}
		switch describe(shape, t.facts.Doc, described, value); {
		case t.facts.Key != "":
			shared[t.facts.Key] = nullable(shape)
		case t.facts.Resource.IsValid():
			resources[t.Name] = nullable(shape)
		default:
			components[t.Name] = nullable(shape)
		}
		versions[t.Name] = object{"maximum": t.History.Version(), "default": t.History.Version(), "type": "integer", "minimum": 1}
	}
	entity := object{
		"id":     object{"type": "integer", "minimum": 1, "description": "A number by which others in this file can refer to the entity."},
		"prefab": object{"type": "string", "description": "The path of a prefab, whose first entity this one starts as."},
		"overrides": object{
			"type": "object", "additionalProperties": object{"anyOf": []any{reference("components"), closed(shared)}},
			"description": "Changes to the prefab's other entities, by name. Slashes lead into its own prefabs.",
		},
	}
	maps.Copy(entity, shared)
	root := closed(object{
		"$schema": object{"type": "string"}, "$comment": object{"type": "string"},
		"version": object{"const": formatVersion, "description": "The version of the scene format."},
		"versions": with(h.types.open(versions, object{"type": "integer", "minimum": 1}),
			"description", "The version of each type as this file writes it. One that is left out is 1."),
		"resources": h.types.open(resources, object{}),
		"assets": object{
			"type": "object", "additionalProperties": object{"type": "string", "format": "uuid"},
			"description": "The UUID behind each path, which finds an asset that has moved.",
		},
		"entities": object{"type": "array", "items": closed(entity)},
	})
	root["$schema"], root["title"] = "http://json-schema.org/draft-07/schema#", "A Weft scene or prefab"
	return with(root, "definitions", object{"components": h.types.open(components, object{})})
}

func closed(properties object) object {
	return object{"type": "object", "properties": properties, "additionalProperties": false}
}

// open describes an object of some types, and of any others whose packages are not linked.
func (ts *types) open(properties, others object) object {
	names := []any{object{"pattern": `^[^.]+\.`, "not": object{"pattern": "^(" + strings.Join(ts.packages, "|") + `)\.`}}}
	if len(properties) > 0 {
		names = append(names, object{"enum": slices.Sorted(maps.Keys(properties))})
	}
	return object{"type": "object", "properties": properties, "additionalProperties": others, "propertyNames": object{"anyOf": names}}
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
	if values, ok := shape["enum"].([]any); ok && !slices.Contains(values, nil) {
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
	case schema.Any:
		return object{}
	case schema.Bool:
		return object{"type": "boolean"}
	case schema.Int:
		return jsonInteger(t)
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
	return closed(fields)
}

// jsonInteger gives the range of a narrow type. That of a wide one is more than editors count exactly.
func jsonInteger(t *schema.Type) object {
	shape := object{"type": "integer"}
	if t.Serialized() {
		return shape
	}
	unsigned := reflect.Zero(t.Go).CanUint()
	if bits := t.Go.Bits(); bits < 64 && unsigned {
		shape["maximum"] = int64(1)<<bits - 1
	} else if bits < 64 {
		shape["minimum"], shape["maximum"] = int64(-1)<<(bits-1), int64(1)<<(bits-1)-1
	}
	if unsigned {
		shape["minimum"] = 0
	}
	return shape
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
