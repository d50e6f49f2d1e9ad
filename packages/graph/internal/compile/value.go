package compile

import (
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/graph/internal/data"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

// The types of pins.
const (
	numberType  = "number"
	booleanType = "boolean"
	stringType  = "string"
	entityType  = "entity"
	vectorType  = "vector"
	listType    = "list"
	recordType  = "record"
	anyType     = "any"
)

type typ struct {
	name string
	// of describes a record, an enum, or a list's items if they are known.
	of *schema.Type
}

func typeOf(t *schema.Type) typ {
	for range schema.MaxDepth {
		if t != nil && t.Kind == schema.Optional {
			t = t.Elem
		}
	}
	if t == nil {
		return typ{name: anyType}
	}
	switch t.Kind {
	case schema.Bool:
		return typ{name: booleanType}
	case schema.Int, schema.Float:
		return typ{name: numberType}
	case schema.String, schema.Enum:
		return typ{stringType, t}
	case schema.Entity:
		return typ{name: entityType}
	case schema.List:
		return typ{listType, t.Elem}
	case schema.Struct:
		if f := t.Fields; len(f) == 2 && f[0].Name == "x" && f[1].Name == "y" && f[0].Type.Kind == schema.Float && f[1].Type.Kind == schema.Float {
			return typ{name: vectorType}
		}
		return typ{recordType, t}
	}
	return typ{name: anyType}
}

func typeOfLiteral(v script.Value) string {
	switch {
	case v.Kind == schema.TableValue && len(v.Items) == 2 && v.Member("x").Kind == schema.NumberValue && v.Member("y").Kind == schema.NumberValue:
		return vectorType
	case v.Kind == schema.TableValue || v.Kind == schema.NoValue:
		return anyType
	}
	return v.Kind.String()
}

func (t typ) kind() ir.Kind {
	return map[string]ir.Kind{numberType: ir.Number, booleanType: ir.Bool, stringType: ir.Text, entityType: ir.Entity}[t.name]
}

func article(name string) string {
	switch name {
	case anyType:
		return "a table or null"
	case entityType:
		return "an entity"
	}
	return "a " + name
}

// A value is what a pin carries. Only a vector has y.
type value struct {
	typ
	x, y *ir.Slot
	// unread is set, in place of the slots, for a component or an event, of which only the fields that are used get read.
	unread *ir.Instr
}

// outputs holds a node's values, in the order of its op's pins.
type outputs []value

func vector(x, y *ir.Slot) value { return value{typ: typ{name: vectorType}, x: x, y: y} }

func scalar(s *ir.Slot) value {
	switch s.Kind {
	case ir.Data:
		return value{typ: typ{name: anyType}, x: s}
	case ir.Entities:
		return value{typ: typ{listType, &schema.Type{Kind: schema.Entity}}, x: s}
	}
	return value{typ: typ{name: schema.ValueKind(s.Kind).String()}, x: s}
}

func unread(in ir.Instr) value { return value{typ: typeOf(in.Field.Type), unread: &in} }

func (v value) slots() []*ir.Slot {
	if v.y != nil {
		return []*ir.Slot{v.x, v.y}
	}
	return []*ir.Slot{v.x}
}

// settle reads a value that is unread.
func (c *compiler) settle(v value) value {
	switch {
	case v.unread == nil:
		return v
	case v.name == vectorType && v.unread.Field.IsStruct():
		return vector(c.settle(c.member(document.Value{}, v, "x")).x, c.settle(c.member(document.Value{}, v, "y")).x)
	}
	s := c.give(ir.Kind(v.unread.Field.Scalar()), *v.unread)
	s.Name = v.unread.Node + " " + v.unread.Field.Path
	return c.unpack(s, v.typ)
}

// unpack gives a slot the type that it is known, or wanted, to have.
func (c *compiler) unpack(s *ir.Slot, t typ) value {
	if t.name == vectorType {
		part := func(name string) *ir.Slot {
			return c.unpack(c.give(ir.Data, ir.Instr{Code: ir.Member, Name: name, Args: []*ir.Slot{s}}), typ{name: numberType}).x
		}
		return vector(part("x"), part("y"))
	}
	if kind := t.kind(); kind != ir.Data && s.Kind != kind {
		s = c.do(kind, ir.Convert, s)
	}
	return value{typ: t, x: s}
}

// pack returns a value in one slot.
func (c *compiler) pack(v value) *ir.Slot {
	if v.y != nil {
		return c.give(ir.Data, ir.Instr{Code: ir.MakeTable, Keys: []string{"x", "y"}, Args: v.slots()})
	}
	return v.x
}

func (c *compiler) member(at document.Value, v value, name string) value {
	switch {
	case v.unread != nil && v.unread.Field.IsStruct():
		in := *v.unread
		var err error
		in.Field, err = in.Field.Find(name)
		c.check(at, err)
		return unread(in)
	case v.unread != nil:
		return c.member(at, c.settle(v), name)
	case v.name == vectorType && name == "x":
		return scalar(v.x)
	case v.name == vectorType && name == "y":
		return scalar(v.y)
	case v.name == anyType:
		return scalar(c.give(ir.Data, ir.Instr{Code: ir.Member, Name: name, Args: v.slots()}))
	case v.name != recordType:
		c.fail(at, "%.100s: %s has no field %.70q", at.Text(), article(v.name), name)
	}
	f := v.of.Field(name)
	if f == nil || f.Hidden {
		var names []string
		for _, f := range v.of.Fields {
			names = append(names, f.Name)
		}
		c.fail(at, "%.100s: unknown field %.70q%s", at.Text(), name, choices(name, names))
	}
	return c.unpack(c.give(ir.Data, ir.Instr{Code: ir.Member, Name: f.Name, Args: v.slots()}), typeOf(f.Type))
}

// literal returns JSON as a value. References in it stay text.
func (c *compiler) literal(at document.Value, depth int) (v script.Value) {
	if depth > schema.MaxDepth/2 {
		c.fail(at, "a value nests more than %d deep", schema.MaxDepth/2)
	}
	switch at.Kind() {
	case document.Bool:
		v = script.Value{Kind: schema.BoolValue, Number: data.Truth(at.Text() == "true")}
	case document.Number:
		n, err := strconv.ParseFloat(at.Text(), 64)
		if v = (script.Value{Kind: schema.NumberValue, Number: n}); err != nil {
			c.fail(at, "%v is too large", at)
		}
	case document.String:
		if v = (script.Value{Kind: schema.TextValue, Text: at.Text()}); strings.HasPrefix(v.Text, "@@") {
			v.Text = v.Text[1:]
		}
	case document.List:
		v.Kind = schema.ListValue
		for _, item := range at.Items() {
			v.Items = append(v.Items, c.literal(item, depth+1))
		}
	case document.Object:
		v.Kind = schema.TableValue
		for _, m := range c.members(at) {
			item := c.literal(m.value, depth+1)
			item.Key = m.key
			v.Items = append(v.Items, item)
		}
	}
	return v
}

// refers reports whether there is a reference anywhere in an input.
func refers(at document.Value) bool {
	_, found := reference(at)
	for _, item := range at.Items() {
		found = found || refers(item)
	}
	for _, member := range at.Members() {
		found = found || refers(member)
	}
	return found
}
