package compile

import (
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

type member struct {
	key   string
	value document.Value
}

// members returns an object's, in the order of their keys.
func (c *compiler) members(at document.Value) (list []member) {
	for key, value := range at.Members() {
		list = append(list, member{key, value})
	}
	slices.SortStableFunc(list, func(a, b member) int { return strings.Compare(a.key, b.key) })
	for i := 1; i < len(list); i++ {
		if list[i].key == list[i-1].key {
			c.fail(list[i].value, "%.70q is given twice", list[i].key)
		}
	}
	return list
}

// evaluate returns what an input comes to: a reference, a literal, or a list or table with references in it.
func (c *compiler) evaluate(at document.Value) value {
	if target, ok := reference(at); ok {
		return c.resolve(at, target)
	}
	whole := c.literal(at, 0)
	switch name := typeOfLiteral(whole); {
	case name == vectorType:
		return vector(c.number(whole.Member("x").Number), c.number(whole.Member("y").Number))
	case !refers(at):
		t := typ{name: name}
		return value{typ: t, x: c.constant(t.kind(), whole)}
	case name == listType:
		var items []*ir.Slot
		for _, item := range at.Items() {
			items = append(items, c.pack(c.evaluate(item)))
		}
		return value{typ: typ{name: listType}, x: c.do(ir.Data, ir.MakeList, items...)}
	}
	in := ir.Instr{Code: ir.MakeTable}
	for _, m := range c.members(at) {
		in.Keys, in.Args = append(in.Keys, m.key), append(in.Args, c.pack(c.evaluate(m.value)))
	}
	if slices.Equal(in.Keys, []string{"x", "y"}) && in.Args[0].Kind == ir.Number && in.Args[1].Kind == ir.Number {
		return vector(in.Args[0], in.Args[1])
	}
	return scalar(c.give(ir.Data, in))
}

func (c *compiler) resolve(at document.Value, target string) value {
	path := strings.Split(target, ".")
	if len(path) > schema.MaxDepth || slices.Contains(path, "") {
		c.fail(at, `%v is no reference; write "@node" or "@node.pin", or "@@" for text that starts with @`, at)
	}
	id, path := path[0], path[1:]
	switch n, d := c.nodes[id], c.declared[id]; {
	case id == "self":
		return c.follow(at, scalar(c.program.Self), path)
	case d != nil:
		return c.follow(at, c.load(d), path)
	case n == nil:
		c.fail(at, "no node, variable or property is called %.70q%s", id, schema.Suggest(id, append(c.names, "self")))
	case len(n.op.Out) == 0:
		c.fail(at, "%.100s: %s has no outputs", at.Text(), n.op.Name)
	case n.op.Role != Data || n.linked:
		return c.recall(at, n, path)
	}
	n := c.nodes[id]
	if c.fresh[n] == nil {
		if c.open[n] {
			c.fail(at, "the inputs form a cycle: %q needs its own value; keep the last value in a variable", id)
		}
		leave := c.enter(n)
		c.fresh[n] = n.op.build(c)
		leave()
	}
	return c.output(at, n, c.fresh[n], path)
}

// output follows a path that starts with one of a node's pins, or else with a field of its first.
func (c *compiler) output(at document.Value, n *node, values outputs, path []string) value {
	v, pins := values[0], pinNames(n.op.Out)
	if len(path) > 0 {
		if pin, known := match(path[0], pins); known {
			// A component's field called value is not the pin of that name.
			if v = values[slices.Index(pins, pin)]; len(path) > 1 || v.name != recordType || v.of.Field(pin) == nil {
				path = path[1:]
			}
		} else if v.name != recordType && v.name != vectorType && v.name != anyType {
			c.fail(at, "%.100s: %s has no output %.70q%s", at.Text(), n.op.Name, path[0], choices(path[0], pins))
		}
	}
	return c.follow(at, v, path)
}

func (c *compiler) follow(at document.Value, v value, path []string) value {
	for _, name := range path {
		v = c.member(at, v, name)
	}
	return c.settle(v)
}

// as checks a value's type. One of any type is checked when the graph runs.
func (c *compiler) as(at document.Value, what string, v value, want string) value {
	switch {
	case v.name == want || want == anyType:
		return v
	case v.name == anyType && v.x.Constant && v.x.Value.Kind == schema.NoValue && want == entityType:
		return scalar(c.constant(ir.Entity, script.Value{Kind: schema.EntityValue}))
	case v.name == anyType && !v.x.Constant:
		return c.unpack(v.x, typ{name: want})
	}
	if _, refers := reference(at); refers {
		c.fail(at, "%s must be %s, but %.100s is %s", what, article(want), at.Text(), article(v.name))
	}
	c.fail(at, "%s must be %s, not %s", what, article(want), article(v.name))
	return v
}

// in returns one of the running node's inputs, as its pin's type.
func (c *compiler) in(name string) value {
	pin := c.node.op.In[slices.Index(pinNames(c.node.op.In), name)]
	at, given := c.node.in[name]
	if !given {
		at, _ = document.Parse("", []byte(pin.Default)) // A test compiles every default.
	}
	v := c.evaluate(at)
	if pin.Type == numberOrVector && v.name == vectorType {
		return v
	}
	return c.as(at, "the input "+name, v, strings.TrimSuffix(pin.Type, "|"+vectorType))
}

// inputs returns all the running node's inputs that take one slot each.
func (c *compiler) inputs() (slots []*ir.Slot) {
	for _, pin := range c.node.op.In {
		slots = append(slots, c.in(pin.Name).x)
	}
	return slots
}

// fill returns the writes that an input makes to a field. A struct takes only the fields that are given.
func (c *compiler) fill(f *script.Field, at document.Value, add bool) (writes []ir.Write) {
	if at.Kind() == document.Absent {
		return nil
	}
	if f.IsStruct() && at.Kind() == document.Object {
		for _, m := range c.members(at) {
			inner, err := f.Find(m.key)
			c.check(m.value, err)
			writes = append(writes, c.fill(inner, m.value, add)...)
		}
		return writes
	}
	if f.Scalar() == schema.NoValue && !f.IsStruct() && !refers(at) && !add {
		c.writable(f, at)
		links := &schema.Links{Asset: func(_ reflect.Type, path string) (uint64, error) {
			c.program.Assets = append(c.program.Assets, ir.Asset{Path: path, Line: at.Line()})
			return 1, nil
		}}
		c.check(at, schema.Within(describe(f), f.Read(reflect.New(f.Type.Go).Elem(), at, links)))
		return []ir.Write{{Field: f, From: c.constant(ir.Data, c.literal(at, 0))}}
	}
	return c.spread(f, at, c.evaluate(at), add)
}

func describe(f *script.Field) string {
	if f.Path == "" {
		return "the value"
	}
	return f.Path
}

func (c *compiler) writable(f *script.Field, at document.Value) {
	if f.ReadOnly {
		c.fail(at, "%s is read-only", describe(f))
	}
}

func (c *compiler) spread(f *script.Field, at document.Value, v value, add bool) (writes []ir.Write) {
	c.writable(f, at)
	want := typeOf(f.Type)
	if v.name == recordType && want.name == recordType && v.of.Go != want.of.Go {
		c.fail(at, "%s must be a %v, but %v is a %v", describe(f), want.of.Go, at, v.of.Go)
	}
	switch {
	case add && !f.IsStruct() && f.Scalar() != schema.NumberValue:
		c.fail(at, "%s is no number, so nothing can be added to it", describe(f))
	case v.name == anyType && !v.x.Constant && f.Scalar() == schema.NoValue && !add:
		return []ir.Write{{Field: f, From: v.x}}
	case f.IsStruct():
		v = c.as(at, describe(f), v, want.name)
		for _, inner := range f.Fields {
			if inner.ReadOnly {
				continue
			}
			if v.name == recordType && inner.Scalar() == schema.NoValue && !inner.IsStruct() {
				// It goes across as it is, so that an optional that is nothing stays so.
				part := c.give(ir.Data, ir.Instr{Code: ir.Member, Name: inner.Name, Args: v.slots()})
				writes = append(writes, c.spread(inner, at, scalar(part), add)...)
			} else {
				writes = append(writes, c.spread(inner, at, c.member(at, v, inner.Name), add)...)
			}
		}
		return writes
	}
	from := c.pack(c.as(at, describe(f), v, want.name))
	if from.Constant && f.Scalar() != schema.NoValue && !add {
		whole := *f
		whole.Index = nil
		c.check(at, whole.Store(script.Datum{Type: f.Type, Value: reflect.New(f.Type.Go).Elem()}, from.Value))
	}
	return []ir.Write{{Field: f, From: from}}
}
