package compile

import (
	"errors"
	"fmt"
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
