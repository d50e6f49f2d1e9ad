package script

import (
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
)

// export makes a language's copy of Go data.
type export[V any] struct {
	world   *World
	dialect Dialect[V]
	stack   []V
	// shapes holds the visible fields of each struct.
	shapes map[*schema.Type]*shape
	recent *shape
}

type shape struct {
	of     *schema.Type
	keys   []string
	fields []*schema.Field
}

func (x *export[V]) nothing() V { return x.dialect.Scalar(schema.NoValue, 0, "") }

func (x *export[V]) number(n float64) V { return x.dialect.Scalar(schema.NumberValue, n, "") }

func (x *export[V]) text(s string) V { return x.dialect.Scalar(schema.TextValue, 0, s) }

func (x *export[V]) boolean(b bool) V {
	if b {
		return x.dialect.Scalar(schema.BoolValue, 1, "")
	}
	return x.dialect.Scalar(schema.BoolValue, 0, "")
}

func (x *export[V]) entity(e archetypes.Entity) V {
	if e == 0 {
		return x.nothing()
	}
	return x.number(Number(e))
}

// collect makes a list, or with keys a table, of the values that have been stacked from lo on.
func (x *export[V]) collect(keys []string, table bool, lo int) (v V) {
	if x.world.work += valueWork * (len(x.stack) - lo); table {
		v = x.dialect.Table(keys, x.stack[lo:])
	} else {
		v = x.dialect.List(x.stack[lo:])
	}
	clear(x.stack[lo:])
	x.stack = x.stack[:lo]
	return v
}

func (x *export[V]) push(v V) { x.stack = append(x.stack, v) }

func (x *export[V]) entities(list []archetypes.Entity) V {
	lo := len(x.stack)
	for _, e := range list {
		x.push(x.entity(e))
	}
	return x.collect(nil, false, lo)
}

func (x *export[V]) value(v *Value) V {
	switch v.Kind {
	case schema.EntityValue:
		return x.entity(v.Entity)
	case schema.ListValue, schema.TableValue:
		lo := len(x.stack)
		var keys []string
		for i := range v.Items {
			if x.push(x.value(&v.Items[i])); v.Kind == schema.TableValue {
				keys = append(keys, v.Items[i].Key)
			}
		}
		return x.collect(keys, v.Kind == schema.TableValue, lo)
	}
	return x.dialect.Scalar(v.Kind, v.Number, v.Text)
}

func (x *export[V]) shapeOf(t *schema.Type) *shape {
	if x.recent != nil && x.recent.of == t {
		return x.recent
	}
	s := x.shapes[t]
	if s == nil {
		s = &shape{of: t}
		for i := range t.Fields {
			if f := &t.Fields[i]; !f.Hidden {
				s.keys, s.fields = append(s.keys, f.Name), append(s.fields, f)
			}
		}
		x.shapes[t] = s
	}
	x.recent = s
	return s
}

// datum gives nothing for what nests too deep, or cannot be written.
func (x *export[V]) datum(t *schema.Type, v reflect.Value, depth int) V {
	if t != nil && t.Serialized() {
		wire, written, err := t.Wire(v)
		if err != nil || t.Asset != nil && v.IsZero() {
			return x.nothing()
		}
		return x.datum(wire, written, depth+1)
	}
	if t == nil || depth > schema.MaxDepth {
		return x.nothing()
	}
	lo := len(x.stack)
	switch t.Kind {
	case schema.Float:
		return x.number(v.Float())
	case schema.Bool:
		return x.boolean(v.Bool())
	case schema.String:
		return x.text(v.String())
	case schema.Entity:
		return x.entity(archetypes.Entity(v.Uint()))
	case schema.Int, schema.Enum:
		if n := integer(v); n >= 0 && n < float64(len(t.Values)) {
			return x.text(t.Values[int(n)])
		}
		return x.number(integer(v))
	case schema.Any:
		return x.value(new(v.Interface().(Value)))
	case schema.Struct:
		s := x.shapeOf(t)
		for _, f := range s.fields {
			x.push(x.datum(f.Type, v.FieldByIndex(f.Index), depth+1))
		}
		return x.collect(s.keys, true, lo)
	case schema.List:
		for i := range v.Len() {
			x.push(x.datum(t.Elem, v.Index(i), depth+1))
		}
		return x.collect(nil, false, lo)
	case schema.Map:
		var keys []string
		for _, key := range v.MapKeys() {
			keys = append(keys, key.String())
		}
		slices.Sort(keys)
		for _, key := range keys {
			x.push(x.datum(t.Elem, v.MapIndex(reflect.ValueOf(key).Convert(t.Go.Key())), depth+1))
		}
		return x.collect(keys, true, lo)
	}
	if v.IsNil() {
		return x.nothing()
	}
	return x.datum(t.Elem, v.Elem(), depth+1)
}
