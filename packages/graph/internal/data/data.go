// Package data holds the operations on values that interpreted and generated graphs share.
package data

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/script"
)

// Truth returns 1 or 0.
func Truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// Mod returns a remainder with the sign of b.
func Mod(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }

// Of copies Go data, as a script sees it.
func Of(t *schema.Type, v reflect.Value) script.Value { return of(t, v, 0) }

func of(t *schema.Type, v reflect.Value, depth int) (out script.Value) {
	if t == nil || !v.IsValid() || depth > schema.MaxDepth {
		return out
	}
	if t.Serialized() {
		wire, written, err := t.Wire(v)
		if err != nil || t.Asset != nil && v.IsZero() {
			return out
		}
		return of(wire, written, depth+1)
	}
	put := func(key string, t *schema.Type, v reflect.Value) {
		item := of(t, v, depth+1)
		item.Key = key
		out.Items = append(out.Items, item)
	}
	switch t.Kind {
	case schema.Any:
		if v.CanAddr() {
			return *v.Addr().Interface().(*script.Value)
		}
		return v.Interface().(script.Value)
	case schema.Optional:
		return of(t.Elem, v.Elem(), depth+1)
	case schema.List:
		for i := range v.Len() {
			put("", t.Elem, v.Index(i))
		}
		out.Kind = schema.ListValue
		return out
	case schema.Map:
		for members := v.MapRange(); members.Next(); {
			put(members.Key().String(), t.Elem, members.Value())
		}
	case schema.Struct:
		for _, f := range t.Fields {
			if !f.Hidden {
				put(f.Name, f.Type, v.FieldByIndex(f.Index))
			}
		}
	default:
		return (&script.Field{Field: schema.Field{Type: t}}).Load(script.Datum{Type: t, Value: v})
	}
	out.Kind = schema.TableValue
	out.Sort()
	return out
}

// Convert returns a value as one of a kind. Nothing becomes that kind's zero, and a number can stand for an entity.
func Convert(v script.Value, kind schema.ValueKind, entityOf func(float64) archetypes.Entity) (script.Value, error) {
	switch {
	case v.Kind == kind || kind == schema.NoValue:
		return v, nil
	case v.Kind == schema.NoValue:
		return script.Value{Kind: kind}, nil
	case v.Kind == schema.NumberValue && kind == schema.EntityValue:
		return script.Value{Kind: kind, Entity: entityOf(v.Number)}, nil
	}
	return script.Value{Kind: kind}, fmt.Errorf("expected a value of the type %v, not %v", kind, v.Kind)
}

// Equal compares values at any depth. An entity equals its number, and no entity equals nothing.
func Equal(a, b script.Value) bool {
	a, b = plain(a), plain(b)
	return a.Kind == b.Kind && a.Number == b.Number && a.Text == b.Text &&
		slices.EqualFunc(a.Items, b.Items, func(a, b script.Value) bool { return a.Key == b.Key && Equal(a, b) })
}

func plain(v script.Value) script.Value {
	switch {
	case v.Kind != schema.EntityValue:
		return v
	case v.Entity == 0:
		return script.Value{}
	}
	return script.Value{Kind: schema.NumberValue, Number: script.Number(v.Entity)}
}

// Item returns a list's item, counting from zero, or nothing.
func Item(list script.Value, index float64) (item script.Value) {
	if index >= 0 && index < float64(len(list.Items)) {
		item = list.Items[int(index)]
	}
	item.Key = ""
	return item
}

// AppendText appends a string as it is, a number with 14 digits, and anything else as JSON.
func AppendText(b []byte, v script.Value) []byte {
	switch v = plain(v); v.Kind {
	case schema.TextValue:
		return append(b, v.Text...)
	case schema.NumberValue:
		return strconv.AppendFloat(b, v.Number, 'g', 14, 64)
	}
	w := schema.Writer{Bytes: b}
	_ = w.Value(&schema.Type{Kind: schema.Any}, reflect.ValueOf(v)) // What nests too deep is cut short.
	return w.Bytes
}

// Clone returns a copy that shares no list or table.
func Clone(v script.Value) script.Value {
	if len(v.Items) == 0 {
		v.Items = nil
	}
	v.Items = slices.Clone(v.Items)
	for i := range v.Items {
		v.Items[i] = Clone(v.Items[i])
	}
	return v
}

// Read returns a field of a whole value.
func Read(f *script.Field, whole script.Datum) script.Value {
	if f.Scalar() != schema.NoValue {
		return f.Load(whole)
	}
	return Of(f.Type, f.In(whole).Value)
}
