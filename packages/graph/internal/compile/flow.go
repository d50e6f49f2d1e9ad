package compile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

// A place is a point in a flow.
type place struct {
	block *[]*ir.Instr
	// ran is the last node that has surely run by then.
	ran *ran
	// after is set in what follows a wait.
	after *resumption
}

type ran struct {
	node    *node
	outputs outputs
	before  *ran
}

// run compiles a node and those that follow it.
func (c *compiler) run(first *node) {
	var chain []*node
	for n := first; n != nil; {
		if c.open[n] {
			c.fail(n.at, "the flow comes back to %q with no wait on the way; loop with flow.repeat or flow.each", n.id)
		}
		leave := c.enter(n)
		c.fresh = map[*node]outputs{}
		if values := n.op.build(c); values != nil {
			c.ran = &ran{n, values, c.ran}
		}
		next := n.flow["next"]
		if n.op.Role == Wait {
			next = nil
		} else if len(next) > 1 {
			c.all("next")
		}
		leave()
		c.open[n], chain = true, append(chain, n)
		if n = nil; len(next) == 1 {
			n = c.target(next[0])
		}
	}
	for _, n := range chain {
		c.open[n] = false
	}
}

// all compiles the flows of one of the running node's pins, in order.
func (c *compiler) all(pin string) {
	for _, link := range c.node.flow[pin] {
		c.run(c.target(link))
	}
}

// inside is all, in a block of its own, where the node has some outputs.
func (c *compiler) inside(block *[]*ir.Instr, pin string, values ...value) {
	outer := c.place
	if c.block = block; values != nil {
		c.ran = &ran{c.node, values, c.ran}
	}
	c.all(pin)
	c.place = outer
}

func (c *compiler) hook(hook script.Hook, event string, t *core.TypeInfo) {
	p := c.program
	i := slices.IndexFunc(p.Hooks, func(h *ir.Hook) bool { return h.Hook == hook && h.Event == event })
	if i < 0 {
		i, p.Hooks = len(p.Hooks), append(p.Hooks, &ir.Hook{Hook: hook, Event: event, Type: t})
	}
	c.block = &p.Hooks[i].Body
}

func (c *compiler) contact(hook script.Hook, event string) outputs {
	t, err := c.registry.Type(event)
	if err != nil {
		c.fail(c.node.at, "%s needs physics.Package in the game", c.node.op.Name)
	}
	c.hook(hook, "", t)
	return outputs{scalar(c.program.Other), c.event(t)}
}

// event returns the event that the hook is for, or with no type, the message's data.
func (c *compiler) event(t *core.TypeInfo) value {
	if t == nil {
		return scalar(c.do(ir.Data, ir.EventField))
	}
	return unread(ir.Instr{Code: ir.EventField, Node: c.node.id, Type: t, Field: script.FieldsOf(t.Type)})
}

func (c *compiler) listen(name string, t *core.TypeInfo) {
	hook := script.On
	if at := c.node.settings["any"]; at.Kind() != document.Absent {
		if c.check(at, at.Expect(document.Bool, "any")); at.Text() == "true" {
			hook = script.OnAny
		}
	}
	c.hook(hook, name, t)
}

func (c *compiler) messageName(setting string) string {
	at := c.node.settings[setting]
	if at.Kind() != document.String || at.Text() == "" || strings.Contains(at.Text(), ".") {
		c.fail(at, "%v cannot be a message's name, which is text with no dot", at)
	}
	return at.Text()
}

func (c *compiler) eventType(setting string) *core.TypeInfo {
	t := c.registered(c.node.settings[setting], core.EventType)
	if t.Name == "script.Message" {
		c.fail(c.node.settings[setting], "messages go by their own names: use on.message and world.send")
	}
	return t
}

func (c *compiler) branch() outputs {
	in := c.emit(ir.Instr{Code: ir.If, Args: c.inputs()})
	c.inside(&in.Body, "then")
	c.inside(&in.Else, "else")
	return nil
}

func (c *compiler) once() outputs {
	done := &declared{typ{name: booleanType}, []*ir.Variable{c.ownVariable(c.node.id+":done", "Whether "+c.node.id+" has run.", ir.Bool)}}
	in, outer := c.emit(ir.Instr{Code: ir.If, Args: []*ir.Slot{c.calc("not", c.load(done).x)}}), c.block
	c.block = &in.Body
	c.store(done, scalar(c.boolean(true)))
	c.block = outer
	c.inside(&in.Body, "first")
	c.inside(&in.Else, "later")
	return nil
}

func (c *compiler) cases() outputs {
	v, n, outer := c.in("value"), c.node, c.block
	if v.name != numberType && v.name != stringType && v.name != anyType {
		c.fail(n.in["value"], "the input value must be a number or a string, not %s", article(v.name))
	} else if len(n.cases) > maxDepth {
		c.fail(n.at, "it has %d cases, and the limit is %d", len(n.cases), maxDepth)
	}
	for _, name := range n.cases {
		label := c.constant(ir.Text, script.Value{Kind: schema.TextValue, Text: name})
		if number, err := strconv.ParseFloat(name, 64); err == nil && v.name != stringType {
			label = c.number(number)
		} else if v.name == numberType {
			c.fail(n.at, "the value is a number, and the case %.70q is not%s", name, schema.Suggest(name, n.op.Flow))
		} else if v.of != nil && v.of.Kind == schema.Enum && !slices.Contains(v.of.Values, name) {
			c.fail(n.at, "the value is never %.70q%s", name, choices(name, v.of.Values))
		}
		in := c.emit(ir.Instr{Code: ir.If, Args: []*ir.Slot{c.equal(v, scalar(label))}})
		c.inside(&in.Body, name)
		c.block = &in.Else
	}
	c.inside(c.block, "default")
	c.block = outer
	return nil
}

func (c *compiler) repeat() outputs {
	in := c.emit(ir.Instr{Code: ir.Repeat, Args: c.inputs(), Index: c.slot(ir.Number, c.node.id+" index")})
	c.inside(&in.Body, "body", scalar(in.Index))
	return nil
}

func (c *compiler) each(list value) outputs {
	item := c.slot(ir.Data, c.node.id)
	if list.x.Kind == ir.Entities {
		item.Kind = ir.Entity
	}
	in, outer := c.emit(ir.Instr{Code: ir.Each, Args: list.slots(), Out: item, Index: c.slot(ir.Number, c.node.id+" index")}), c.block
	c.block = &in.Body
	c.inside(c.block, "body", c.unpack(item, typeOf(list.of)), scalar(in.Index))
	c.block = outer
	return nil
}
