package compile

import (
	"slices"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

// The roles, which say when a node runs.
const (
	// Event begins a flow.
	Event = "event"
	// Action runs when a flow reaches it.
	Action = "action"
	// Wait is an action whose flow goes on in a later tick.
	Wait = "wait"
	// Data is worked out anew for each action that uses it. If a flow leads to it, it runs there and keeps its value.
	Data = "data"
)

// An Op is a kind of node.
type Op struct {
	Name string `json:"name"`
	Doc  string `json:"doc"`
	Role string `json:"role"`
	// Settings are keys of the node itself, and cannot be references.
	Settings []Pin `json:"settings,omitempty"`
	In       []Pin `json:"in,omitempty"`
	// Out starts with the pin that a reference means if it names none.
	Out  []Pin    `json:"out,omitempty"`
	Flow []string `json:"flow"`
	// Cases is set if any other name is a flow pin too.
	Cases bool `json:"cases,omitempty"`

	build func(*compiler) outputs
}

// A Pin is an input, an output or a setting.
type Pin struct {
	Name string `json:"name"`
	// Type is number, boolean, string, entity, vector, "number|vector", list, record or any. A setting can also be the
	// name of a component, a "component|resource", an event, a variable, a property or a wait, or a list of components.
	Type     string `json:"type"`
	Doc      string `json:"doc,omitempty"`
	Required bool   `json:"required,omitempty"`
	// Default is JSON. An input that has none, and is not required, sets nothing when it is left out.
	Default string `json:"default,omitempty"`
	// Schema describes a command's argument or result in full.
	Schema *schema.Type `json:"-"`
}

const numberOrVector = numberType + "|" + vectorType

func pinNames(pins []Pin) (names []string) {
	for _, pin := range pins {
		names = append(names, pin.Name)
	}
	return names
}

// pins returns required pins, from pairs of a name and a type.
func pins(pairs ...string) (list []Pin) {
	for pair := range slices.Chunk(pairs, 2) {
		list = append(list, Pin{Name: pair[0], Type: pair[1], Required: true})
	}
	return list
}

func optional(name, typ, initial string) Pin { return Pin{Name: name, Type: typ, Default: initial} }

func setting(name, typ, doc string) []Pin {
	return []Pin{{Name: name, Type: typ, Doc: doc, Required: true}}
}

func gives(typ string) []Pin { return pins("value", typ) }

// Ops returns the built-in ops, and then one for each of a registry's commands. The registry can be nil.
func Ops(registry *core.Registry) []Op {
	ops := slices.Concat(eventOps(), flowOps(), variableOps(), mathOps(), vectorOps(), logicOps(), listOps(), worldOps())
	if builtIn := len(ops); registry != nil {
		for _, command := range registry.Commands {
			if command.Args != nil && !slices.ContainsFunc(ops[:builtIn], func(op Op) bool { return op.Name == command.Name }) {
				ops = append(ops, commandOp(command))
			}
		}
	}
	for i := range ops {
		ops[i].Flow = append(ops[i].Flow, "next")
		for j := range ops[i].Out {
			ops[i].Out[j].Required = false
		}
	}
	return ops
}

func eventOps() []Op {
	plain := func(hook script.Hook) func(*compiler) outputs {
		return func(c *compiler) outputs {
			c.hook(hook, "", nil)
			return outputs{scalar(c.program.Delta)}
		}
	}
	contact := pins("other", entityType, "contact", recordType)
	anyone := Pin{Name: "any", Type: booleanType, Doc: "Whether to run whomever it concerns."}
	return []Op{
		{Name: "on.start", Doc: "Runs once, before any other.", Role: Event, build: plain(script.Start)},
		{Name: "on.update", Doc: "Runs in each tick.", Role: Event, Out: pins("dt", numberType), build: plain(script.Update)},
		{Name: "on.paused", Doc: "Runs in each tick while the game is paused.", Role: Event, build: plain(script.Paused)},
		{Name: "on.destroy", Doc: "Runs just before the entity is despawned or loses its graph.", Role: Event, build: plain(script.Destroy)},
		{Name: "on.collide", Doc: "Runs when the entity's collider or body begins to touch another.", Role: Event, Out: contact,
			build: func(c *compiler) outputs { return c.contact(script.Collide, "physics.ContactBegan") }},
		{Name: "on.separate", Doc: "Runs when they no longer touch.", Role: Event, Out: slices.Clone(contact),
			build: func(c *compiler) outputs { return c.contact(script.Separate, "physics.ContactEnded") }},
		{Name: "on.event", Doc: "Runs for a registered event that names the entity, or names none.", Role: Event,
			Settings: append(setting("event", "event", "The event's name."), anyone), Out: pins("event", recordType),
			build: func(c *compiler) outputs {
				t := c.eventType("event")
				c.listen(t.Name, t)
				return outputs{c.event(t)}
			}},
		{Name: "on.message", Doc: "Runs for a message to the entity, or to all.", Role: Event,
			Settings: append(setting("name", stringType, "The message's name."), anyone), Out: pins("data", anyType, "from", entityType),
			build: func(c *compiler) outputs {
				c.listen(c.messageName("name"), nil)
				return outputs{c.event(nil), scalar(c.program.Other)}
			}},
	}
}

func flowOps() []Op {
	body, wait := []string{"body"}, setting("wait", "wait", "The id of a node that waits.")
	return []Op{
		{Name: "flow.branch", Doc: "Runs then or else.", Role: Action, In: pins("if", booleanType), Flow: []string{"then", "else"}, build: (*compiler).branch},
		{Name: "flow.sequence", Doc: "Runs each of a list of flows in turn.", Role: Action, Flow: []string{"steps"},
			build: func(c *compiler) outputs { c.all("steps"); return nil }},
		{Name: "flow.switch", Doc: "Runs the flow that is named after a number or a string, or else default.", Role: Action,
			In: pins("value", anyType), Flow: []string{"default"}, Cases: true, build: (*compiler).cases},
		{Name: "flow.once", Doc: "Runs first the first time for an entity, and later from then on.", Role: Action,
			Flow: []string{"first", "later"}, build: (*compiler).once},
		{Name: "flow.repeat", Doc: "Runs body for each whole index from 0 that is below count.", Role: Action,
			In: pins("count", numberType), Out: pins("index", numberType), Flow: body, build: (*compiler).repeat},
		{Name: "flow.each", Doc: "Runs body for each item of a list, such as a query's.", Role: Action,
			In: pins("list", listType), Out: pins("item", anyType, "index", numberType), Flow: body,
			build: func(c *compiler) outputs { return c.each(c.in("list")) }},
		{Name: "flow.wait", Doc: "Goes on after some time, in the next tick at the soonest.", Role: Wait, In: pins("seconds", numberType), build: (*compiler).wait},
		{Name: "flow.waitFor", Doc: "Goes on when an event or a message comes, or at timeout once the seconds are up, unless they are 0.", Role: Wait,
			Settings: setting("event", stringType, "The name of an event or a message."), In: []Pin{optional("seconds", numberType, "0")},
			Out: pins("event", anyType, "from", entityType), Flow: []string{"timeout"}, build: (*compiler).wait},
		{Name: "flow.cancel", Doc: "Drops a wait.", Role: Action, Settings: wait,
			build: func(c *compiler) outputs { c.emit(ir.Instr{Code: ir.Cancel, Wait: c.namedWait()}); return nil }},
		{Name: "flow.waiting", Doc: "Tells whether a wait has begun and not ended.", Role: Data, Settings: wait, Out: gives(booleanType),
			build: func(c *compiler) outputs {
				return one(c.give(ir.Bool, ir.Instr{Code: ir.Waiting, Wait: c.namedWait()}))
			}},
		{Name: "log", Doc: "Writes a line to the log. A list is written with spaces between its items.", Role: Action, In: pins("value", anyType),
			build: func(c *compiler) outputs { c.emit(ir.Instr{Code: ir.Log, Args: c.parts("value")}); return nil }},
	}
}

func one(s *ir.Slot) outputs { return outputs{scalar(s)} }

func variableOps() []Op {
	variable := setting("name", "variable", "The variable's name.")
	return []Op{
		{Name: "variable.get", Doc: `Gives a variable, as "@name" does.`, Role: Data, Settings: variable, Out: gives(anyType),
			build: func(c *compiler) outputs { return outputs{c.load(c.named("variable"))} }},
		{Name: "variable.set", Doc: "Sets a variable, at once.", Role: Action, Settings: variable, In: pins("value", anyType),
			build: func(c *compiler) outputs {
				d := c.named("variable")
				v := c.as(c.node.in["value"], "the value", c.in("value"), d.typ.name)
				if d.typ.name == anyType {
					v = scalar(c.pack(v))
				}
				c.store(d, v)
				return nil
			}},
		{Name: "variable.add", Doc: "Adds to a variable, at once.", Role: Action, Settings: variable, In: []Pin{optional("value", numberOrVector, "1")},
			build: func(c *compiler) outputs {
				d := c.named("variable")
				if d.typ.name != numberType && d.typ.name != vectorType {
					c.fail(c.node.at, "the variable is no number or vector")
				}
				c.store(d, c.as(c.node.in["value"], "the sum", c.arithmetic("add", c.load(d), c.in("value")), d.typ.name))
				return nil
			}},
		{Name: "property.get", Doc: `Gives a property, as "@name" does.`, Role: Data, Settings: setting("name", "property", "The property's name."), Out: gives(anyType),
			build: func(c *compiler) outputs { return outputs{c.load(c.named("property"))} }},
	}
}

func (c *compiler) named(what string) *declared {
	at := c.node.settings["name"]
	d := c.declared[at.Text()]
	if d == nil {
		names := slices.DeleteFunc(slices.Clone(c.names), func(name string) bool { return c.declared[name] == nil })
		c.fail(at, "the graph declares no %s %.70q%s", what, at.Text(), schema.Suggest(at.Text(), names))
	} else if property := d.parts[0].Property; property && what != "property" {
		c.fail(at, "%q is a property, which a graph can only read", at.Text())
	} else if !property && what == "property" {
		c.fail(at, "%q is a variable, not a property", at.Text())
	}
	return d
}
