package script

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
)

// A Dialect is how a language holds its values, which have the Go type V.
type Dialect[V any] interface {
	// Scalar makes nothing, a boolean, a number or a string.
	Scalar(kind schema.ValueKind, number float64, text string) V
	// List makes a list, and Table a table with a value for each key. Neither keeps the slice of values.
	// A struct's keys are always the same slice, which never changes.
	List(items []V) V
	Table(keys []string, values []V) V
	// Object wraps a *[Rows] or a *[Column], whose methods are in [Library.Methods].
	Object(native any) V
	// Inspect says what a value is. An empty table may call itself a list or a table. It fails for any other kind,
	// such as a function, with words like "a function".
	Inspect(v V) (Inspected, error)
	// Members appends a list's items or a table's members. It fails if a table has a key that is not a string.
	Members(into []Member[V], v V) ([]Member[V], error)
}

// Inspected is what a value is. A boolean is the number 1 or 0, and a wrapped object has only Native.
type Inspected struct {
	Kind   schema.ValueKind
	Number float64
	Text   string
	Native any
}

// A Member is an item of a list, or with a key, of a table.
type Member[V any] struct {
	Key   string
	Value V
}

// The limits of a value that crosses to the engine.
const (
	// MaxText is the most bytes in a string.
	MaxText = 1 << 20
	// valueWork is the cost of each value, so that a hook can move about four million.
	valueWork = 64
)

var errTooDeep = fmt.Errorf("the value nests more than %d deep, or holds itself", schema.MaxDepth/2)

// convert moves values between a language and Go.
type convert[V any] struct {
	world   *World
	dialect Dialect[V]
	// stack holds the members of the tables that are being read or made.
	stack *[]Member[V]
}

func (c convert[V]) inspect(v V, depth int) (Inspected, error) {
	is, err := c.dialect.Inspect(v)
	switch {
	case err != nil:
		return is, fmt.Errorf("%w cannot be given to the engine", err)
	case is.Native != nil:
		return is, errors.New("rows and columns last only as long as the hook, and cannot be given here")
	case depth > schema.MaxDepth/2:
		return is, errTooDeep
	case len(is.Text) > MaxText:
		return is, fmt.Errorf("a string has %d bytes, and the limit is %d", len(is.Text), MaxText)
	}
	return is, c.world.Charge(valueWork + len(is.Text))
}

// open returns the range of the stack that holds a value's members, which close gives back.
func (c convert[V]) open(v V) (lo, hi int, err error) {
	lo = len(*c.stack)
	members, err := c.dialect.Members(*c.stack, v)
	if err != nil {
		return lo, lo, err
	}
	*c.stack = members
	return lo, len(members), nil
}

func (c convert[V]) close(lo int) {
	clear((*c.stack)[lo:])
	*c.stack = (*c.stack)[:lo]
}

// value copies a language's value.
func (c convert[V]) value(v V, depth int) (Value, error) {
	is, err := c.inspect(v, depth)
	out := Value{Kind: is.Kind, Number: is.Number, Text: is.Text}
	if err == nil && out.Number != out.Number {
		err = errNaN
	}
	if err != nil || is.Kind < schema.ListValue {
		return out, err
	}
	lo, hi, err := c.open(v)
	defer c.close(lo)
	out.Items = make([]Value, hi-lo)
	for i := 0; i < len(out.Items) && err == nil; i++ {
		member := (*c.stack)[lo+i]
		if out.Items[i], err = c.value(member.Value, depth+1); err != nil && depth < 8 {
			err = fmt.Errorf("%s: %w", label(member.Key, i), err)
		}
		out.Items[i].Key = member.Key
	}
	if is.Kind == schema.TableValue {
		out.Sort()
	}
	return out, err
}

func label(key string, index int) string {
	if key == "" {
		return "item " + strconv.Itoa(index+1)
	}
	return key[:min(len(key), 60)]
}

// members opens a value that must be a table.
func (c convert[V]) members(f *Field, v V, depth int) (lo, hi int, err error) {
	is, err := c.inspect(v, depth)
	lo = len(*c.stack)
	if hi = lo; err == nil && is.Kind >= schema.ListValue {
		lo, hi, err = c.open(v)
	}
	if err == nil && is.Kind != schema.TableValue && (is.Kind != schema.ListValue || hi > lo) {
		err = fmt.Errorf("expected a table of fields, not %s", article(is.Kind))
	}
	return lo, hi, f.within(err)
}

// queue queues a value for a field, or an amount to add to it. A struct takes only the fields that are given.
func (c convert[V]) queue(e archetypes.Entity, f *Field, v V, kind opKind, depth int) error {
	w := c.world
	if f.IsStruct() {
		lo, hi, err := c.members(f, v, depth)
		for i := lo; i < hi && err == nil; i++ {
			var inner *Field
			if inner, err = f.member((*c.stack)[i].Key); err == nil {
				err = c.queue(e, inner, (*c.stack)[i].Value, kind, depth+1)
			}
		}
		c.close(lo)
		return err
	}
	if f.scalar == schema.NoValue && kind == opSet {
		own := reflect.New(f.Type.Go).Elem()
		if current, ok := w.Get(e, f.owner); ok && f.Type.Serialized() {
			own.Set(f.In(current).Value)
		}
		if err := c.assign(f, own, v, depth); err != nil {
			return err
		}
		return w.put(e, f, own)
	}
	is, err := c.inspect(v, depth)
	switch {
	case err != nil:
		return f.within(err)
	case kind == opSet:
		return w.setScalar(e, f, &Value{Kind: is.Kind, Number: is.Number, Text: is.Text})
	case is.Kind != schema.NumberValue:
		return f.within(fmt.Errorf("expected a number to add, not %s", article(is.Kind)))
	}
	return w.Add(e, f, is.Number)
}

// assign stores a value in the field's own part of a Go value.
func (c convert[V]) assign(f *Field, into reflect.Value, v V, depth int) error {
	if f.IsStruct() {
		lo, hi, err := c.members(f, v, depth)
		for i := lo; i < hi && err == nil; i++ {
			var inner *Field
			if inner, err = f.member((*c.stack)[i].Key); err == nil {
				err = inner.checkWritable()
			}
			if err == nil {
				err = c.assign(inner, into.FieldByIndex(inner.Index[len(f.Index):]), (*c.stack)[i].Value, depth+1)
			}
		}
		c.close(lo)
		return err
	}
	given, err := c.value(v, depth)
	switch {
	case err != nil:
		return f.within(err)
	case f.Type.Kind == schema.Any && !f.Type.Serialized():
		into.Set(reflect.ValueOf(given))
		return nil
	case f.scalar == schema.NoValue:
		return f.within(f.Assign(into, c.world.shaped(f.Type, given)))
	case f.scalar == schema.EntityValue && given.Kind == schema.NumberValue:
		given = Value{Kind: schema.EntityValue, Entity: c.world.EntityOf(given.Number)}
	}
	s, err := f.check(&given)
	if err == nil {
		f.put(into, &s)
	}
	return err
}

// shaped is Value.Any for a type, which tells what an empty table and a number stand for.
func (w *World) shaped(t *schema.Type, v Value) any {
	switch {
	case t.Kind == schema.Optional && v.Kind != schema.NoValue:
		return w.shaped(t.Elem, v)
	case t.Kind == schema.Entity && v.Kind == schema.NumberValue:
		return w.EntityOf(v.Number)
	case v.Kind < schema.ListValue || t.Kind == schema.Any:
	case t.Kind == schema.List && (v.Kind == schema.ListValue || len(v.Items) == 0):
		list := make([]any, len(v.Items))
		for i, item := range v.Items {
			list[i] = w.shaped(t.Elem, item)
		}
		return list
	case (t.Kind == schema.Struct || t.Kind == schema.Map) && (v.Kind == schema.TableValue || len(v.Items) == 0):
		table := make(map[string]any, len(v.Items))
		for _, item := range v.Items {
			if f := t.Field(item.Key); f != nil {
				table[item.Key] = w.shaped(f.Type, item)
			} else if t.Kind == schema.Map {
				table[item.Key] = w.shaped(t.Elem, item)
			} else {
				table[item.Key] = nil
			}
		}
		return table
	}
	return v.Any()
}
