package compile

import (
	"math"
	"slices"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

// declared is a variable or a property.
type declared struct {
	typ   typ
	parts []*ir.Variable
}

// Declarable lists the types of variables and properties.
func Declarable() []string {
	return []string{numberType, booleanType, stringType, entityType, vectorType, listType, anyType}
}

func (c *compiler) declare(name string, spec document.Value, property bool) {
	c.claim(spec, name)
	keys := []document.Value{{}, spec, {}, {}, {}}
	if spec.Kind() == document.Object && spec.Member("x").Kind() == document.Absent {
		var err error
		keys, err = schema.Keys(spec, "the declaration of "+name, "type", "default", "min", "max", "doc")
		c.check(spec, err)
	}
	initial := c.literal(keys[1], 0)
	d := &declared{typ: typ{name: typeOfLiteral(initial)}}
	if given := keys[0]; given.Kind() != document.Absent {
		if !slices.Contains(Declarable(), given.Text()) {
			c.fail(given, "%s: unknown type %v%s", name, given, choices(given.Text(), Declarable()))
		} else if initial.Kind != schema.NoValue && given.Text() != anyType && given.Text() != d.typ.name {
			c.fail(keys[1], "%s: the default must be %s, not %s", name, article(given.Text()), article(d.typ.name))
		}
		d.typ.name = given.Text()
	}
	v := ir.Variable{Holds: d.typ.kind(), Property: property, Declared: script.Declared{Name: name, Doc: keys[4].Text(), Default: initial, Min: math.Inf(-1), Max: math.Inf(1)}}
	for i, bound := range []*float64{&v.Min, &v.Max} {
		if given := keys[2+i]; given.Kind() == document.Number && d.typ.name == numberType {
			*bound = c.literal(given, 0).Number
		} else if given.Kind() != document.Absent {
			c.fail(given, "%s: min and max are numbers, and only for a number", name)
		}
	}
	if v.Kind = schema.ValueKind(v.Holds); d.typ.name == listType {
		v.Kind = schema.ListValue
	}
	if initial.Kind == schema.NoValue && v.Holds != ir.Entity {
		v.Default = script.Value{Kind: v.Kind, Number: min(max(0, v.Min), v.Max)}
	}
	if v.Min >= v.Max || v.Default.Number < v.Min || v.Default.Number > v.Max {
		c.fail(spec, "%s: min must be below max, and the default between them", name)
	}
	d.parts = []*ir.Variable{&v}
	if d.typ.name == vectorType {
		d.parts = vectorParts(v, initial.Member("x").Number, initial.Member("y").Number)
	}
	if c.declared[name] = d; property {
		c.program.Properties = append(c.program.Properties, d.parts...)
	} else {
		c.program.State = append(c.program.State, d.parts...)
	}
}

func vectorParts(v ir.Variable, x, y float64) []*ir.Variable {
	if v.Holds = ir.Number; v.Property {
		v.Vector, v.Kind, v.Default = true, schema.TableValue, script.Values(map[string]any{"x": x, "y": y})
		return []*ir.Variable{&v}
	}
	v.Kind = schema.NumberValue
	w := v
	v.Name, v.Default = v.Name+".x", script.Value{Kind: v.Kind, Number: x}
	w.Name, w.Default = w.Name+".y", script.Value{Kind: v.Kind, Number: y}
	return []*ir.Variable{&v, &w}
}

// ownVariable returns a field of the state that the graph does not declare.
func (c *compiler) ownVariable(name, doc string, kind ir.Kind) *ir.Variable {
	v := c.own[name]
	if v == nil {
		v = &ir.Variable{Holds: kind, Own: true, Declared: script.Declared{Name: name, Doc: doc, Kind: schema.ValueKind(kind)}}
		if kind != ir.Entity {
			v.Default.Kind = v.Kind
		}
		c.own[name], c.program.State = v, append(c.program.State, v)
	}
	return v
}

func (c *compiler) load(d *declared) value {
	part := func(v *ir.Variable, name string) *ir.Slot {
		s := c.give(v.Holds, ir.Instr{Code: ir.Load, Variable: v, Name: name})
		s.Name = v.Name + " " + name
		return s
	}
	switch first := d.parts[0]; {
	case first.Vector:
		return vector(part(first, "x"), part(first, "y"))
	case len(d.parts) == 2:
		return vector(part(first, ""), part(d.parts[1], ""))
	}
	return value{typ: d.typ, x: part(d.parts[0], "")}
}

func (c *compiler) store(d *declared, v value) {
	for i, from := range v.slots() {
		c.emit(ir.Instr{Code: ir.Store, Variable: d.parts[i], Args: []*ir.Slot{from}})
	}
}
