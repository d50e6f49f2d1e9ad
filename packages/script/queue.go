package script

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// MaxWrites is the most fields, commands and other changes that one step can queue. A column counts as one.
const MaxWrites = 1 << 22

type opKind uint8

const (
	// opSet, opAdd and opPut change one field: to a scalar, by a number, or to any value.
	opSet opKind = iota
	opAdd
	opPut
	// opInsert and opEmit take the count ops after them as their fields.
	opInsert
	opEmit
	opRemove
	opDespawn
	opCommand
	opColumn
)

type op struct {
	kind  opKind
	count int32
	// extra is a position among the queue's extras, plus one.
	extra  int32
	entity archetypes.Entity
	field  *Field
	value  scalar
}

// An extra is what few ops need.
type extra struct {
	value   reflect.Value
	command *Command
	place   place
	column  columnWrite
}

// A place is where in a script something was queued.
type place struct {
	file string
	line int
}

func (w *World) place() place {
	if p, ok := w.actor.program.Program.(Placer); ok {
		if file, line := p.Place(); line > 0 {
			return place{file, line}
		}
	}
	return place{file: w.actor.program.path}
}

func (p place) of(err error) error { return &document.Error{File: p.file, Line: p.line, Err: err} }

// A queue holds one step's writes, in the order in which scripts made them.
type queue struct {
	world  *World
	ops    []op
	extras []extra
	// entities and numbers hold the contents of column writes.
	entities []archetypes.Entity
	numbers  []float64
}

type queueMark struct{ ops, extras, entities, numbers int }

func (q *queue) mark() queueMark {
	return queueMark{len(q.ops), len(q.extras), len(q.entities), len(q.numbers)}
}

func (q *queue) undo(to queueMark) {
	clear(q.extras[to.extras:])
	q.ops, q.extras, q.entities, q.numbers = q.ops[:to.ops], q.extras[:to.extras], q.entities[:to.entities], q.numbers[:to.numbers]
}

var errFull = fmt.Errorf("more than %d changes are queued in one step: %w", MaxWrites, ErrBudget)

func (q *queue) push(o op) error {
	if len(q.ops) >= MaxWrites {
		return errFull
	}
	q.ops = append(q.ops, o)
	return nil
}

func (q *queue) keep(e extra) int32 {
	q.extras = append(q.extras, e)
	return int32(len(q.extras))
}

// Apply implements [archetypes.Task]. The step's spawns have been applied already. A change to an entity that has died,
// or lost the component, does nothing.
func (q *queue) Apply(w *archetypes.World) {
	for i := 0; i < len(q.ops); i++ {
		o := &q.ops[i]
		var err error
		switch o.kind {
		case opSet, opAdd, opPut:
			err = q.change(o)
		case opInsert, opEmit:
			err = q.compose(o, q.ops[i+1:][:o.count])
			i += int(o.count)
		case opRemove:
			err = w.Remove(o.entity, o.field.Type.Go)
		case opDespawn:
			err = w.Despawn(o.entity)
		case opColumn:
			q.writeColumn(o.field, &q.extras[o.extra-1].column)
		case opCommand:
			call := &q.extras[o.extra-1]
			if _, err := q.world.caller.Run(call.command.CommandInfo, call.value); err != nil {
				q.world.report(o.entity, call.place.of(err))
			}
			call.command.recycle(call.value)
		}
		if err != nil && !errors.Is(err, archetypes.ErrInvalidEntity) && !errors.Is(err, archetypes.ErrDeadTarget) {
			if err = fmt.Errorf("a script's change to %s: %w", o.field.owner.Name, err); o.kind == opInsert || o.kind == opRemove {
				err = q.extras[o.extra-1].place.of(err)
			}
			q.world.report(o.entity, err)
		}
	}
	q.undo(queueMark{})
	q.world.spare = append(q.world.spare, q)
}

// change applies one op to a component or a resource.
func (q *queue) change(o *op) error {
	t := o.field.owner
	if t.Kind == core.ResourceType {
		q.write(Datum{t.Type, t.Resource()}, o)
		return nil
	}
	address := t.column.Address(o.entity, true)
	switch {
	case address == nil:
	case t.Relation != "":
		t.staged.Set(t.at(address).Value)
		q.write(Datum{t.Type, t.staged}, o)
		return t.column.Add(o.entity, t.staged.Addr().UnsafePointer())
	case o.kind == opSet && o.field.kind == reflect.Float32:
		o.field.setFloat32(address, o.value.number)
	default:
		q.write(t.at(address), o)
	}
	return nil
}

func (q *queue) write(whole Datum, o *op) {
	f := o.field
	switch v := f.In(whole).Value; {
	case o.kind == opSet:
		f.put(v, &o.value)
	case o.kind == opPut && f.Type.Kind == schema.Any && !f.Type.Serialized():
		old := v.Addr().Interface().(*Value)
		*old = q.extras[o.extra-1].value.Interface().(Value).Over(*old)
	case o.kind == opPut:
		v.Set(q.extras[o.extra-1].value)
	case v.CanFloat():
		v.SetFloat(f.sum(v.Float(), o.value.number))
	default:
		f.put(v, &scalar{number: f.sum(integer(v), o.value.number)})
	}
}

// compose sends an event or adds a component, with some fields set. A component that is there keeps its other fields.
func (q *queue) compose(o *op, fields []op) error {
	t := o.field.owner
	whole := t.fresh()
	if o.kind == opInsert {
		if address := t.column.Address(o.entity, false); address != nil {
			whole.Value.Set(t.at(address).Value)
		}
	}
	for i := range fields {
		q.write(whole, &fields[i])
	}
	if o.kind == opEmit {
		t.channel.Send(whole.Value.Addr().UnsafePointer())
		return nil
	}
	return t.column.Add(o.entity, whole.Value.Addr().UnsafePointer())
}
