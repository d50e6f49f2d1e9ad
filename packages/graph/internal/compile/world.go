package compile

import (
	"slices"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

// registered returns the type that some text of the file names.
func (c *compiler) registered(at document.Value, kinds ...core.TypeKind) *core.TypeInfo {
	c.check(at, at.Expect(document.String, "the name of a type"))
	return c.registeredAs(at, at.Text(), kinds...)
}

func (c *compiler) registeredAs(at document.Value, name string, kinds ...core.TypeKind) *core.TypeInfo {
	t, err := c.registry.Type(name)
	if c.check(at, err); !script.Usable(t) || t.Type == nil {
		c.fail(at, "%s is only there to be seen, or is the engine's own, so graphs cannot use it", name)
	} else if !slices.Contains(kinds, t.Kind) {
		c.fail(at, "%s is no %s; it is registered among the %ss", name, kinds[0], t.Kind)
	}
	return t
}

// subject returns an instruction with the running node's type, and its entity unless that is a resource.
func (c *compiler) subject(code ir.Code, kinds ...core.TypeKind) ir.Instr {
	in := ir.Instr{Code: code, Node: c.node.id, Type: c.registered(c.node.settings["type"], append([]core.TypeKind{core.ComponentType}, kinds...)...)}
	if at, given := c.node.in["entity"]; in.Type.Kind == core.ComponentType {
		in.Args = c.in("entity").slots()
	} else if given {
		c.fail(at, "%s is a resource, so it takes no entity", in.Type.Name)
	}
	return in
}

func change(code ir.Code, kinds ...core.TypeKind) func(*compiler) outputs {
	return func(c *compiler) outputs {
		in := c.subject(code, kinds...)
		in.Writes = c.fill(script.FieldsOf(in.Type.Type), c.node.in["value"], code == ir.Add)
		c.emit(in)
		return nil
	}
}

// components returns an instruction for each member of the input of that name.
func (c *compiler) components() (parts []*ir.Instr) {
	at, given := c.node.in["components"]
	if given {
		c.check(at, at.Expect(document.Object, "components"))
	}
	for _, m := range c.members(at) {
		name := m.key
		keyed := slices.IndexFunc(c.registry.Types, func(t *core.TypeInfo) bool { return t.SceneKey == name && name != "" })
		if keyed >= 0 {
			name = c.registry.Types[keyed].Name
		}
		t := c.registeredAs(m.value, name, core.ComponentType)
		f := script.FieldsOf(t.Type)
		if keyed >= 0 && len(f.Fields) == 1 {
			f = f.Fields[0]
		}
		if slices.ContainsFunc(parts, func(other *ir.Instr) bool { return other.Type == t }) {
			c.fail(m.value, "%s is given twice", t.Name)
		}
		parts = append(parts, &ir.Instr{Code: ir.Insert, Node: c.node.id, Line: m.value.Line(), Type: t, Writes: c.fill(f, m.value, false)})
	}
	return parts
}

func (c *compiler) query() outputs {
	in, at := ir.Instr{Code: ir.Query}, c.node.settings["types"]
	if c.check(at, at.Expect(document.List, "types")); at.Len() == 0 {
		c.fail(at, "a query needs at least one type")
	}
	for _, item := range at.Items() {
		c.spend()
		if name, without := strings.CutPrefix(item.Text(), "!"); without {
			in.Without = append(in.Without, c.registeredAs(item, name, core.ComponentType))
		} else {
			in.With = append(in.With, c.registered(item, core.ComponentType))
		}
	}
	return one(c.give(ir.Entities, in))
}

func (c *compiler) instantiate() outputs {
	path, parts := c.in("prefab").x, c.components()
	if path.Constant {
		c.program.Assets = append(c.program.Assets, ir.Asset{Path: path.Value.Text, Line: c.node.in["prefab"].Line()})
	}
	e := c.do(ir.Entity, ir.Instantiate, path)
	for _, part := range parts {
		part.Args = []*ir.Slot{e}
		c.emit(*part)
	}
	return one(e)
}

func worldOps() []Op {
	self, components := optional("entity", entityType, `"@self"`), Pin{Name: "components", Type: recordType, Doc: "By name, as in a scene, with name and parent among them."}
	component, either := setting("type", "component", "The component's name."), setting("type", "component|resource", "The name of a component or a resource.")
	fields := Pin{Name: "value", Type: recordType, Doc: "Some of the fields, or the whole value."}
	needed := fields
	needed.Required = true
	asks := func(kind ir.Kind, code ir.Code) func(*compiler) outputs {
		return func(c *compiler) outputs { return one(c.do(kind, code, c.inputs()...)) }
	}
	return []Op{
		{Name: "world.get", Doc: "Gives a resource, or a component; its default if the entity lacks it.", Role: Data, Settings: either, In: []Pin{self}, Out: gives(recordType),
			build: func(c *compiler) outputs {
				in := c.subject(ir.Get, core.ResourceType)
				in.Field = script.FieldsOf(in.Type.Type)
				return outputs{unread(in)}
			}},
		{Name: "world.set", Doc: "Sets the fields that are given, and no others.", Role: Action, Settings: either, In: []Pin{self, needed}, build: change(ir.Set, core.ResourceType)},
		{Name: "world.add", Doc: "Adds to numbers, whatever they are by then, within their bounds.", Role: Action, Settings: either, In: []Pin{self, needed}, build: change(ir.Add, core.ResourceType)},
		{Name: "world.insert", Doc: "Gives an entity a component, unless it has it, and sets the fields that are given.", Role: Action, Settings: component, In: []Pin{self, fields}, build: change(ir.Insert)},
		{Name: "world.remove", Doc: "Takes a component from an entity.", Role: Action, Settings: component, In: []Pin{self}, build: change(ir.Remove)},
		{Name: "world.has", Doc: "Tells whether an entity is alive and has a component.", Role: Data, Settings: component, In: []Pin{self}, Out: gives(booleanType),
			build: func(c *compiler) outputs { return one(c.give(ir.Bool, c.subject(ir.Has))) }},
		{Name: "world.alive", Doc: "Tells whether an entity is alive.", Role: Data, In: pins("entity", entityType), Out: gives(booleanType), build: asks(ir.Bool, ir.Alive)},
		{Name: "world.find", Doc: "Gives the entity with a name, or none.", Role: Data, In: pins("name", stringType), Out: gives(entityType), build: asks(ir.Entity, ir.Find)},
		{Name: "world.children", Doc: "Gives the entities that are directly under one.", Role: Data, In: []Pin{self}, Out: gives(listType), build: asks(ir.Entities, ir.Children)},
		{Name: "world.query", Doc: "Gives the entities that have some components.", Role: Data, Out: gives(listType), build: (*compiler).query,
			Settings: setting("types", "components", "A list of components, with a ! before each that must be missing.")},
		{Name: "world.time", Doc: "Gives the simulation's clock.", Role: Data, Out: pins("seconds", numberType, "tick", numberType, "dt", numberType),
			build: func(c *compiler) outputs {
				return outputs{scalar(c.do(ir.Number, ir.Seconds)), scalar(c.do(ir.Number, ir.Tick)), scalar(c.program.Delta)}
			}},
		{Name: "world.spawn", Doc: "Spawns an entity. It can be changed at once, and read from the next step.", Role: Action, In: []Pin{components}, Out: pins("entity", entityType),
			build: func(c *compiler) outputs {
				return one(c.give(ir.Entity, ir.Instr{Code: ir.Spawn, Parts: c.components()}))
			}},
		{Name: "world.instantiate", Doc: "Spawns a prefab, and inserts components in its first entity.", Role: Action,
			In: append(pins("prefab", stringType), components), Out: pins("entity", entityType), build: (*compiler).instantiate},
		{Name: "world.despawn", Doc: "Removes an entity, and all that is under it.", Role: Action, In: []Pin{self},
			build: func(c *compiler) outputs { c.emit(ir.Instr{Code: ir.Despawn, Args: c.inputs()}); return nil }},
		{Name: "world.emit", Doc: "Sends a registered event.", Role: Action, Settings: setting("event", "event", "The event's name."), In: []Pin{fields},
			build: func(c *compiler) outputs {
				t := c.eventType("event")
				c.emit(ir.Instr{Code: ir.Emit, Type: t, Writes: c.fill(script.FieldsOf(t.Type), c.node.in["value"], false)})
				return nil
			}},
		{Name: "world.send", Doc: "Sends a message to an entity's script, or with none to every script.", Role: Action,
			Settings: setting("name", stringType, "The message's name."), In: []Pin{optional("to", entityType, "null"), optional("data", anyType, "null")},
			build: func(c *compiler) outputs {
				c.emit(ir.Instr{Code: ir.Send, Name: c.messageName("name"), Args: []*ir.Slot{c.in("to").x, c.pack(c.in("data"))}})
				return nil
			}},
	}
}

func commandOp(command *core.CommandInfo) Op {
	op := Op{Name: command.Name, Doc: command.Doc, Role: Action}
	fields := slices.DeleteFunc(slices.Clone(script.FieldsOf(command.Args).Fields), func(f *script.Field) bool { return f.ReadOnly })
	for _, f := range fields {
		op.In = append(op.In, Pin{Name: f.Name, Type: typeOf(f.Type).name, Doc: f.Doc, Schema: f.Type})
	}
	if command.Result != nil {
		op.Role, op.Out = Data, []Pin{{Name: "result", Type: typeOf(command.Result).name, Schema: command.Result}}
	}
	op.build = func(c *compiler) outputs {
		in := ir.Instr{Code: ir.Call, Command: command}
		for _, f := range fields {
			in.Writes = append(in.Writes, c.fill(f, c.node.in[f.Name], false)...)
		}
		if command.Result == nil {
			c.emit(in)
			return nil
		}
		return outputs{c.unpack(c.give(ir.Data, in), typeOf(command.Result))}
	}
	return op
}
