package compile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/graph/internal/data"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

type compiler struct {
	registry  *core.Registry
	program   *ir.Program
	functions map[string]*ir.Function
	ops       map[string]*Op
	opNames   []string
	nodes     map[string]*node
	order     []*node
	declared  map[string]*declared
	// names lists those of nodes, variables and properties.
	names []string
	waits map[*node]*wait
	own   map[string]*ir.Variable
	// chores is what is left to do for waits, and joins puts their blocks together after that.
	chores, joins []func()
	problems      []error
	work          int

	place
	node *node
	// fresh holds the outputs of the data nodes that have been worked out for the node that is running.
	fresh map[*node]outputs
	// open holds the nodes that are being compiled.
	open  map[*node]bool
	depth int
}

// A problem is how the compiler unwinds from a mistake in the file.
type problem struct{ error }

const maxProblems = 20

// Compile checks a graph and lowers it. Each error names the file, the line and the node.
func Compile(f *File, registry *core.Registry) (*ir.Program, error) {
	c := &compiler{
		registry: registry, program: &ir.Program{Path: f.Path, Doc: f.doc}, functions: ir.Functions(), ops: map[string]*Op{},
		nodes: map[string]*node{}, declared: map[string]*declared{}, waits: map[*node]*wait{}, own: map[string]*ir.Variable{},
	}
	for _, op := range Ops(registry) {
		c.ops[op.Name], c.opNames = &op, append(c.opNames, op.Name)
	}
	p := c.program
	p.Self, p.Delta, p.Other = c.slot(ir.Entity, "self"), c.slot(ir.Number, "dt"), c.slot(ir.Entity, "other")
	for _, pass := range []func(){func() { c.readAll(f) }, c.link, c.lower, func() { c.try(func() { c.finish(f) }) }} {
		if pass(); len(c.problems) > 0 {
			return nil, errors.Join(c.problems...)
		}
	}
	return p, nil
}

func (c *compiler) readAll(f *File) {
	for name, spec := range f.variables.Members() {
		c.try(func() { c.declare(name, spec, false) })
	}
	for name, spec := range f.properties.Members() {
		c.try(func() { c.declare(name, spec, true) })
	}
	for _, at := range f.nodes.Items() {
		c.try(func() { c.read(at) })
	}
}

func (c *compiler) link() {
	for _, n := range c.order {
		c.try(func() {
			c.node = n
			for _, pin := range slices.Concat(n.op.Flow, n.cases) {
				for _, link := range n.flow[pin] {
					c.target(link).linked = true
				}
			}
		})
	}
}

func (c *compiler) lower() {
	for _, n := range c.order {
		if n.op.Role == Event {
			c.try(func() { c.run(n) })
		}
	}
	for i := 0; i < len(c.chores); i++ {
		c.try(c.chores[i])
	}
	for _, join := range c.joins {
		join()
	}
}

func (c *compiler) finish(f *File) {
	p := c.program
	for _, list := range [][]*ir.Variable{p.State, p.Properties} {
		if len(list) > script.MaxDeclared {
			c.fail(f.nodes, "the graph has %d variables and kept values, or properties, and the limit is %d", len(list), script.MaxDeclared)
		}
		slices.SortFunc(list, func(a, b *ir.Variable) int { return strings.Compare(a.Name, b.Name) })
		for i, v := range list {
			v.Index = i
		}
	}
	if len(p.Waits) > script.MaxWaits {
		c.fail(f.nodes, "the graph has %d waits, and the limit is %d", len(p.Waits), script.MaxWaits)
	}
	for _, n := range c.order {
		if w := c.waits[n]; w != nil && !n.used {
			c.node = n
			c.fail(n.at, "another node names this wait, but no flow leads to it")
		} else if !n.used && len(p.Warnings) < maxProblems {
			p.Warnings = append(p.Warnings, n.at.Errorf("node %q never runs: no flow leads to it, and nothing that runs uses it", n.id))
		}
	}
}

// try notes the mistake that ends a piece of work, so that the next can be checked too.
func (c *compiler) try(do func()) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case problem:
			if !slices.ContainsFunc(c.problems, func(err error) bool { return err.Error() == thrown.Error() }) {
				c.problems = append(c.problems, thrown.error)
			}
		default:
			panic(thrown)
		}
	}()
	if len(c.problems) < maxProblems && c.work <= maxWork {
		c.place, c.node, c.fresh, c.open, c.depth = place{}, nil, map[*node]outputs{}, map[*node]bool{}, 0
		do()
	}
}

func (c *compiler) fail(at document.Value, format string, args ...any) {
	if c.node != nil {
		format, args = "node %q: "+format, append([]any{c.node.id}, args...)
		if at.Kind() == document.Absent {
			at = c.node.at
		}
	}
	panic(problem{at.Errorf(format, args...)})
}

func (c *compiler) check(at document.Value, err error) {
	if placed, ok := errors.AsType[*document.Error](err); ok {
		if c.node != nil {
			placed.Err = fmt.Errorf("node %q: %w", c.node.id, placed.Err)
		}
		panic(problem{placed})
	} else if err != nil {
		c.fail(at, "%w", err)
	}
}

func (c *compiler) spend() {
	if c.work++; c.work > maxWork {
		c.fail(c.node.at, "the graph comes to more than %d steps, since each flow that leads to a node gets its own copy of all that follows; "+
			`where the sides of a branch meet again, use its "next"`, maxWork)
	}
}

// enter marks a node as being compiled, until the result is called.
func (c *compiler) enter(n *node) (leave func()) {
	outer := c.node
	c.node, c.open[n], n.used = n, true, true
	if c.depth++; c.depth > maxDepth {
		c.fail(n.at, "flows and inputs nest more than %d deep", maxDepth)
	}
	c.spend()
	return func() { c.node, c.open[n], c.depth = outer, false, c.depth-1 }
}

func (c *compiler) slot(kind ir.Kind, name string) *ir.Slot {
	s := &ir.Slot{ID: len(c.program.Slots), Kind: kind, Name: name}
	c.program.Slots = append(c.program.Slots, s)
	return s
}

func (c *compiler) constant(kind ir.Kind, v script.Value) *ir.Slot {
	c.spend()
	s := c.slot(kind, "")
	s.Constant, s.Value = true, v
	return s
}

func (c *compiler) number(n float64) *ir.Slot {
	return c.constant(ir.Number, script.Value{Kind: schema.NumberValue, Number: n})
}

func (c *compiler) boolean(b bool) *ir.Slot {
	return c.constant(ir.Bool, script.Value{Kind: schema.BoolValue, Number: data.Truth(b)})
}

func (c *compiler) emit(in ir.Instr) *ir.Instr {
	c.spend()
	in.Node, in.Line = c.node.id, c.node.at.Line()
	*c.block = append(*c.block, &in)
	return &in
}

// give emits an instruction with a result.
func (c *compiler) give(kind ir.Kind, in ir.Instr) *ir.Slot {
	in.Out = c.slot(kind, c.node.id)
	return c.emit(in).Out
}

func (c *compiler) do(kind ir.Kind, code ir.Code, args ...*ir.Slot) *ir.Slot {
	return c.give(kind, ir.Instr{Code: code, Args: args})
}

func (c *compiler) calc(name string, args ...*ir.Slot) *ir.Slot {
	f := c.functions[name]
	var known [3]float64
	for i, arg := range args {
		if known[i] = arg.Value.Number; !arg.Constant {
			return c.give(f.Gives, ir.Instr{Code: ir.Calc, Calc: f, Args: args})
		}
	}
	return c.constant(f.Gives, script.Value{Kind: schema.ValueKind(f.Gives), Number: f.Do(known[0], known[1], known[2])})
}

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
