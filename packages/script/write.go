package script

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
)

// CheckTarget says why the running hook cannot change an entity's component: the entity is alive and lacks it, and this
// hook has not inserted it. A change to an entity that has died is no error, and does nothing.
func (w *World) CheckTarget(e archetypes.Entity, t *Type) error {
	if t.Kind == core.ResourceType || w.Has(e, t) || !w.world.Alive(e) {
		return nil
	}
	// What another insert requires is not known here, so any will do.
	if slices.ContainsFunc(w.queue.ops[w.since.queue.ops:], func(o op) bool { return o.kind == opInsert && o.entity == e }) {
		return w.Charge(len(w.queue.ops) - w.since.queue.ops)
	}
	return fmt.Errorf("%s has no %s; insert adds a component", w.label(e), t.Name)
}

// Set queues a value for a field of an entity's component, of a resource, or of what [World.Insert] or [World.Emit] is putting
// together. A struct takes a table, and only the fields that that has. It allocates nothing for a scalar field.
func (w *World) Set(e archetypes.Entity, f *Field, v Value) error {
	if f.scalar == schema.NoValue {
		return convert[Value]{w, valueDialect{}, new([]Member[Value])}.queue(e, f, v, opSet, 0)
	}
	return w.setScalar(e, f, &v)
}

func (w *World) setScalar(e archetypes.Entity, f *Field, v *Value) error {
	if f.ReadOnly {
		return f.checkWritable()
	}
	if f.scalar == schema.EntityValue && v.Kind == schema.NumberValue {
		v.Kind, v.Entity = schema.EntityValue, w.EntityOf(v.Number)
	}
	s, err := f.check(v)
	if err != nil {
		return err
	}
	return w.queue.push(op{kind: opSet, entity: e, field: f, value: s})
}

// put queues a value of the field's own Go type.
func (w *World) put(e archetypes.Entity, f *Field, v reflect.Value) error {
	if f.ReadOnly {
		return f.checkWritable()
	}
	if err := w.checkPart(f, v); err != nil {
		return err
	}
	return w.queue.push(op{kind: opPut, entity: e, field: f, extra: w.queue.keep(extra{value: v})})
}

// Add queues an amount to be added to a number, whatever that is by then. The sum is kept within the field's bounds.
func (w *World) Add(e archetypes.Entity, f *Field, amount float64) error {
	if f.scalar != schema.NumberValue {
		return f.within(errors.New("only a number can be added to"))
	}
	if err := errors.Join(f.checkWritable(), f.within(f.checkAmount(amount))); err != nil {
		return err
	}
	return w.queue.push(op{kind: opAdd, entity: e, field: f, value: scalar{number: amount}})
}

// A Draft is a component or an event that is being put together.
type Draft struct{ at int }

// Insert starts to queue a component, at its default unless the entity has it by then. Until [World.Finish], call only
// [World.Set] with its fields.
func (w *World) Insert(e archetypes.Entity, t *Type) (Draft, error) {
	return Draft{len(w.queue.ops)}, w.queue.push(op{kind: opInsert, entity: e, field: t.Root, extra: w.queue.keep(extra{place: w.place()})})
}

// Emit is [World.Insert] for a registered event. Go systems and scripts get it once the step has been applied.
func (w *World) Emit(t *Type) (Draft, error) {
	return Draft{len(w.queue.ops)}, w.queue.push(op{kind: opEmit, field: t.Root})
}

// Finish ends a draft.
func (w *World) Finish(d Draft) { w.queue.ops[d.at].count = int32(len(w.queue.ops) - d.at - 1) }

// Remove queues the removal of a component.
func (w *World) Remove(e archetypes.Entity, t *Type) error {
	return w.queue.push(op{kind: opRemove, entity: e, field: t.Root, extra: w.queue.keep(extra{place: w.place()})})
}

// Despawn queues the removal of an entity.
func (w *World) Despawn(e archetypes.Entity) error {
	return w.queue.push(op{kind: opDespawn, entity: e})
}

// Send queues a [Message] from the running entity.
func (w *World) Send(to archetypes.Entity, name string, data Value) error {
	if name == "" || strings.Contains(name, ".") {
		return fmt.Errorf("%.60q cannot be a message's name; a name with a dot is a registered event's, which emit sends", name)
	}
	d, err := w.Emit(w.message)
	for i, v := range [...]Value{{Kind: schema.TextValue, Text: name}, {Kind: schema.EntityValue, Entity: to}, {Kind: schema.EntityValue, Entity: w.actor.entity}} {
		if err == nil {
			err = w.setScalar(0, w.message.Root.Fields[i], &v)
		}
	}
	if data.Key = ""; err == nil && data.Kind != schema.NoValue {
		err = w.put(0, w.message.Root.Fields[3], reflect.ValueOf(data))
	}
	if err == nil {
		w.Finish(d)
	}
	return err
}

// Spawn queues an entity with components, which are Go values, and returns its handle. Spawns are applied before the
// step's other writes, so those can use it at once.
func (w *World) Spawn(components ...any) (archetypes.Entity, error) {
	if err := w.Charge(heavyWork); err != nil {
		return 0, err
	}
	for _, c := range components {
		if err := w.checkDeputy(c); err != nil {
			return 0, err
		}
	}
	return w.commands.Spawn(components...), nil
}

// Instantiate is [World.Spawn] for a prefab, and returns its first entity. It waits for the file.
func (w *World) Instantiate(path string) (archetypes.Entity, error) {
	prefab, err := w.prefabs.Wait(w.prefabs.Handle(path))
	if err == nil {
		err = w.Charge(heavyWork * prefab.Blueprint().Len())
	} else {
		_ = w.prefabs.TakeProblem(err) // The script's error says it, with a line.
	}
	if err != nil {
		return 0, err
	}
	return w.commands.Instantiate(prefab.Blueprint()), nil
}

// Children appends the entities that would be despawned with one, such as those under it.
func (w *World) Children(into []archetypes.Entity, e archetypes.Entity) []archetypes.Entity {
	for child := range w.world.Owned(e) {
		if w.Alive(child) {
			into = append(into, child)
		}
	}
	return into
}

// The limits of the log.
const (
	maxLogLines = 1000
	maxLogBytes = 4096
)

// Log writes a line with the script's path and entity. A tick takes 1,000 lines of 4,096 bytes, and drops the rest.
func (w *World) Log(text string) {
	if w.logged++; w.logged > maxLogLines {
		return
	}
	text = strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' || r >= 0x7f && r < 0xa0 {
			return ' '
		}
		return r
	}, text[:min(len(text), maxLogBytes)])
	if w.actor.entity != 0 {
		text = w.label(w.actor.entity) + ": " + text
	}
	fmt.Fprintf(w.log, "%s: %s\n", w.Path(), text)
}
