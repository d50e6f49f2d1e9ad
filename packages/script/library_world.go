package script

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
)

func (l *Library[V]) addWorld() {
	add := func(name, params, result, doc string, call func(*arguments[V]) V) {
		l.add(Signature{"world", name, params, result, doc}, call)
	}
	const resource = " Leave the entity out for a resource."
	add("get", "entity: entity, type: component", "any?",
		"Returns a copy of a component, or nothing if the entity lacks it or is gone."+resource, (*arguments[V]).get)
	add("set", "entity: entity, type: component, fields: any", "",
		"Sets the fields that are given, and no others."+resource, func(a *arguments[V]) V { return a.change(opSet) })
	add("add", "entity: entity, type: component, amounts: any", "",
		"Adds to numbers, whatever they are by then, within their bounds."+resource, func(a *arguments[V]) V { return a.change(opAdd) })
	add("has", "entity?: entity, type: component", "boolean", "Tells whether an entity is alive and has a component.", func(a *arguments[V]) V {
		e, t := a.entityOrNone(), a.typed(core.ComponentType)
		return l.out.boolean(t != nil && l.world.Has(e, t))
	})
	add("insert", "entity: entity, type: component, fields?: any", "",
		"Gives an entity a component, unless it has it, and sets the fields that are given.", func(a *arguments[V]) V {
			if e, t := a.entity(), a.typed(core.ComponentType); a.err == nil {
				a.insert(e, t, t.Root, a.given(), a.list[min(2, len(a.list)-1)])
			}
			return l.out.nothing()
		})
	add("remove", "entity: entity, type: component", "", "Takes a component from an entity.", func(a *arguments[V]) V {
		if e, t := a.entity(), a.typed(core.ComponentType); a.err == nil {
			a.ok(l.world.Remove(e, t))
		}
		return l.out.nothing()
	})
	add("spawn", "components?: table", "entity",
		"Spawns an entity from components by name, which can include name and parent. It can be changed at once, and read from the next step.",
		(*arguments[V]).spawn)
	add("instantiate", "prefab: string, components?: table", "entity",
		"Spawns a prefab, inserts components in its first entity, and returns that.", (*arguments[V]).instantiate)
	add("despawn", "entity: entity", "", "Removes an entity, and all that is under it.", func(a *arguments[V]) V {
		if e := a.entity(); a.err == nil {
			a.ok(l.world.Despawn(e))
		}
		return l.out.nothing()
	})
	add("alive", "entity?: entity", "boolean", "Tells whether an entity is alive.", func(a *arguments[V]) V {
		return l.out.boolean(l.world.Alive(a.entityOrNone()))
	})
	add("find", "name: string", "entity?", "Returns the entity with a name, or nothing.", func(a *arguments[V]) V {
		return l.out.entity(l.world.Find(a.text()))
	})
	add("children", "entity: entity", "entity[]", "Returns the entities that are directly under one.", func(a *arguments[V]) V {
		return l.out.entities(l.world.Children(nil, a.entity()))
	})
	const matching = " that have some components, and lack those whose names are given with a ! in front."
	add("query", "...types: component", "entity[]", "Returns the entities"+matching, func(a *arguments[V]) V {
		return l.out.entities(a.query())
	})
	add("select", "...types: component", "Rows", "Returns, for whole-column work, the entities"+matching, func(a *arguments[V]) V {
		return l.in.dialect.Object(&Rows{world: l.world, entities: a.query(), epoch: l.world.scratch.epoch})
	})
	add("emit", "event: event, fields?: any", "", "Sends a registered event.", func(a *arguments[V]) V {
		if t := a.typed(core.EventType); t != nil {
			if d, err := l.world.Emit(t); a.ok(err) && (!a.given() || a.ok(l.in.queue(0, t.Root, a.raw(), opSet, 0))) {
				l.world.Finish(d)
			}
		}
		return l.out.nothing()
	})
	add("send", "to: entity, name: string, data?: any", "", "Sends a message to an entity's script. Leave the entity out to send it to every script.", func(a *arguments[V]) V {
		var to archetypes.Entity
		if is := a.peek(); is.Kind == schema.TextValue {
			a.skipped = 1
		} else if to = a.entity(); to == 0 {
			// It must not come to mean everyone.
			a.ok(fmt.Errorf("argument 1 (to): %v is no entity", is.Number))
		}
		if name, data := a.text(), a.value(); a.err == nil {
			a.ok(l.world.Send(to, name, data))
		}
		return l.out.nothing()
	})
	add("time", "", "number", "Returns the simulated seconds since the game began.", func(*arguments[V]) V { return l.out.number(l.world.time.Seconds()) })
	add("tick", "", "number", "Returns the number of this tick, from 1.", func(*arguments[V]) V { return l.out.number(float64(l.world.time.Tick)) })
	l.add(Signature{"", "log", "...values: any", "", "Writes a line to the log."}, (*arguments[V]).log).pure = true
}

// typed reads the name of a type. It is nil after an error.
func (a *arguments[V]) typed(kind core.TypeKind) *Type {
	name := a.text()
	if a.err != nil {
		return nil
	}
	t, err := a.world.typeOf(kind, name)
	if !a.ok(err) {
		return nil
	}
	return t
}

// target reads an entity and a component's name, or a resource's name alone.
func (a *arguments[V]) target(mayBeNone bool) (archetypes.Entity, *Type) {
	switch is := a.peek(); {
	case is.Kind == schema.NumberValue:
		a.next++
		return a.world.EntityOf(is.Number), a.typed(core.ComponentType)
	case is.Kind == schema.TextValue:
		if t := a.world.types[is.Text]; t != nil && t.Kind == core.ComponentType {
			a.ok(fmt.Errorf("%s: %s is a component, so an entity must come before it", a.name(), t.Name))
		}
		a.skipped = 1
		return 0, a.typed(core.ResourceType)
	case mayBeNone:
		return a.entityOrNone(), a.typed(core.ComponentType)
	}
	return a.entity(), nil
}

func (a *arguments[V]) get() V {
	if e, t := a.target(true); t != nil {
		if d, ok := a.world.Get(e, t); ok {
			return a.From(d)
		}
	}
	return a.out.nothing()
}

func (a *arguments[V]) change(kind opKind) V {
	if e, t := a.target(false); t != nil && a.ok(a.world.CheckTarget(e, t)) {
		a.about(t, a.in.queue(e, t.Root, a.raw(), kind, 0))
	}
	return a.out.nothing()
}

// about is ok for an error in a value of a type.
func (a *arguments[V]) about(t *Type, err error) bool {
	if err != nil {
		err = fmt.Errorf("%s: %w", t.Name, err)
	}
	return a.ok(err)
}

func (a *arguments[V]) insert(e archetypes.Entity, t *Type, f *Field, given bool, fields V) {
	if d, err := a.world.Insert(e, t); a.ok(err) && (!given || a.about(t, a.in.queue(e, f, fields, opSet, 0))) {
		a.world.Finish(d)
	}
}

// components calls visit for each member of a table of components, with the field that its value is for.
func (a *arguments[V]) components(visit func(t *Type, f *Field, v V)) {
	if !a.given() {
		return
	}
	lo, hi, err := a.in.members(new(Field), a.raw(), 0)
	defer a.in.close(lo)
	for i := lo; i < hi && a.ok(err); i++ {
		member := (*a.in.stack)[i]
		name, keyed := member.Key, a.world.keyed[member.Key]
		if keyed != nil {
			name = keyed.Name
		}
		var t *Type
		if t, err = a.world.typeOf(core.ComponentType, name); err == nil && keyed != nil && len(t.Root.Fields) == 1 {
			visit(t, t.Root.Fields[0], member.Value)
		} else if err == nil {
			visit(t, t.Root, member.Value)
		}
	}
	a.ok(err)
}

func (a *arguments[V]) spawn() V {
	var components []any
	a.components(func(t *Type, f *Field, v V) {
		whole := t.fresh()
		if slices.ContainsFunc(components, func(other any) bool { return reflect.TypeOf(other) == t.Type.Go }) {
			a.ok(fmt.Errorf("%s is given twice", t.Name))
		} else if a.about(t, a.in.assign(f, f.In(whole).Value, v, 0)) {
			components = append(components, whole.Value.Interface())
		}
	})
	if a.err != nil {
		return a.out.nothing()
	}
	e, err := a.world.Spawn(components...)
	a.ok(err)
	return a.out.entity(e)
}

func (a *arguments[V]) instantiate() V {
	path, before := a.text(), a.world.commands.Mark()
	if a.err != nil {
		return a.out.nothing()
	}
	e, err := a.world.Instantiate(path)
	if a.ok(err) {
		a.components(func(t *Type, f *Field, v V) { a.insert(e, t, f, true, v) })
	}
	if a.err != nil {
		a.world.commands.Undo(before)
	}
	return a.out.entity(e)
}

func (a *arguments[V]) query() []archetypes.Entity {
	var lists [2][]*Type
	for a.next < max(1, len(a.list)) && a.err == nil {
		name, without := strings.CutPrefix(a.text(), "!")
		if a.err != nil {
			return nil
		}
		t, err := a.world.typeOf(core.ComponentType, name)
		if a.ok(err); without {
			lists[1] = append(lists[1], t)
		} else {
			lists[0] = append(lists[0], t)
		}
	}
	if a.err != nil {
		return nil
	}
	s := &a.world.scratch
	from := len(s.entities)
	var err error
	s.entities, err = a.world.Query(s.entities, lists[0], lists[1])
	if a.ok(err) && len(s.entities) > maxCells {
		a.ok(errCells)
	}
	return slices.Clip(s.entities[from:])
}

func (a *arguments[V]) log() V {
	var line schema.Writer
	for i, v := range a.list {
		if i > 0 {
			line.Raw(" ")
		}
		switch is, err := a.in.dialect.Inspect(v); {
		case err != nil:
			line.Raw("(" + err.Error() + ")")
		case is.Native != nil:
			line.Raw(fmt.Sprint(is.Native))
		case is.Kind == schema.TextValue:
			line.Raw(is.Text[:min(len(is.Text), maxLogBytes)])
		case is.Kind == schema.NumberValue && is.Number == math.Trunc(is.Number) && math.Abs(is.Number) <= numberBits:
			line.Raw(strconv.FormatInt(int64(is.Number), 10))
		case is.Kind == schema.NumberValue:
			line.Raw(strconv.FormatFloat(is.Number, 'g', 14, 64))
		default:
			value, err := a.in.value(v, 0)
			if err != nil {
				line.Raw("(" + err.Error() + ")")
			} else {
				_ = line.Value(&schema.Type{Kind: schema.Any}, reflect.ValueOf(value)) // It nests too little to fail.
			}
		}
	}
	a.ok(a.world.Charge(callWork + len(line.Bytes)))
	a.world.Log(string(line.Bytes))
	return a.out.nothing()
}
