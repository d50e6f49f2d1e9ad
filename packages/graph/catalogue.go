package graph

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/graph/internal/compile"
	"github.com/weft-engine/weft/packages/script"
)

// An Op is a kind of node: its name, its role ("event", "action", "wait" or "data"), its settings and its pins.
type Op = compile.Op

// A Pin is an input, an output or a setting of an [Op].
type Pin = compile.Pin

// Ops returns the built-in ops, and then one for each command of a registry, which can be nil.
func Ops(registry *core.Registry) []Op { return compile.Ops(registry) }

type object = map[string]any

// Schema returns the JSON Schema of graph files, for an editor's completion. The loader checks much more.
func Schema(registry *core.Registry) []byte {
	var names []string
	var cases []any
	for _, op := range Ops(registry) {
		names = append(names, op.Name)
		cases = append(cases, object{"if": object{"properties": object{"op": object{"const": op.Name}}, "required": []string{"op"}}, "then": opSchema(op, registry)})
	}
	text, name := object{"type": "string"}, object{"type": []string{"string", "integer"}, "pattern": "^[A-Za-z0-9_-]{1,64}$"}
	declaration := closed(object{"type": object{"enum": compile.Declarable()}, "default": true, "min": object{"type": "number"}, "max": object{"type": "number"}, "doc": text})
	declarations := object{"type": "object", "propertyNames": name, "additionalProperties": object{
		"if": object{"type": "object", "not": object{"required": []string{"x"}}}, "then": declaration,
	}}
	root := closed(object{
		"$schema": text, "version": object{"const": compile.Version}, "comment": text, "editor": true, "variables": declarations, "properties": declarations,
		"nodes": object{"type": "array", "items": object{
			"type": "object", "required": []string{"id", "op"}, "properties": object{"id": name, "op": object{"enum": names}}, "allOf": cases,
		}},
	}, "version", "nodes")
	link := object{"type": []string{"string", "integer"}}
	maps.Copy(root, object{"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A Weft behaviour graph", "$defs": object{
		"reference": object{"type": "string", "pattern": "^@[^@]"},
		"links":     object{"anyOf": []any{link, object{"type": "null"}, object{"type": "array", "items": link}}},
	}})
	out, _ := json.MarshalIndent(root, "", "  ") // It holds only what JSON can.
	return append(out, '\n')
}

func closed(properties object, required ...string) object {
	properties["$comment"] = true
	return object{"type": "object", "properties": properties, "additionalProperties": false, "required": append([]string{}, required...)}
}

func opSchema(op Op, registry *core.Registry) object {
	links, inputs, flows := object{"$ref": "#/$defs/links"}, object{}, object{}
	var needed, required []string
	for _, pin := range op.In {
		if inputs[pin.Name] = pinSchema(pin); pin.Required {
			needed, required = append(needed, pin.Name), []string{"in"}
		}
	}
	for _, pin := range op.Flow {
		flows[pin] = links
	}
	flow := closed(flows)
	if op.Cases {
		flow["additionalProperties"] = links
	}
	keys := object{"id": true, "op": object{"description": op.Doc}, "at": true, "comment": true, "next": links, "flow": flow, "in": closed(inputs, needed...)}
	for _, setting := range op.Settings {
		if keys[setting.Name] = settingSchema(setting, registry); setting.Required {
			required = append(required, setting.Name)
		}
	}
	return closed(keys, required...)
}

func pinSchema(pin Pin) object {
	s := object{"description": strings.TrimSpace(pin.Doc + " (" + pin.Type + ")")}
	literal := map[string]any{
		"number": "number", "boolean": "boolean", "string": "string", "entity": "null", "vector": "object", "list": "array", "number|vector": []string{"number", "object"},
	}[pin.Type]
	if pin.Schema != nil && len(pin.Schema.Values) > 0 {
		s["anyOf"] = []any{object{"$ref": "#/$defs/reference"}, object{"enum": pin.Schema.Values}}
	} else if literal != nil {
		s["anyOf"] = []any{object{"$ref": "#/$defs/reference"}, object{"type": literal}}
	}
	return s
}

func settingSchema(setting Pin, registry *core.Registry) object {
	var names []string
	if registry != nil {
		for _, t := range registry.Types {
			if script.Usable(t) && strings.Contains(setting.Type, string(t.Kind)) {
				if names = append(names, t.Name); setting.Type == "components" {
					names = append(names, "!"+t.Name)
				}
			}
		}
	}
	s := object{"type": "string"}
	if setting.Type == "boolean" {
		s["type"] = "boolean"
	} else if names != nil {
		s["enum"] = names
	}
	if setting.Type == "components" {
		s = object{"type": "array", "items": s}
	}
	s["description"] = setting.Doc
	return s
}
