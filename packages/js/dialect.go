package js

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/dop251/goja"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/script"
)

// opaque is an object with no properties of its own, for rows, a column, a wait or a field's spec.
type opaque struct{ native any }

func (*opaque) Get(string) goja.Value       { return nil }
func (*opaque) Set(string, goja.Value) bool { return false }
func (*opaque) Has(string) bool             { return false }
func (*opaque) Delete(string) bool          { return true }
func (*opaque) Keys() []string              { return nil }

// unwrap returns what an opaque object holds, or nil for any other value.
func unwrap(v goja.Value) any {
	if o, ok := v.(*goja.Object); ok && o.ExportType() == reflect.TypeFor[*opaque]() {
		return o.Export().(*opaque).native
	}
	return nil
}

// Scalar implements script.Dialect.
func (m *machine) Scalar(kind schema.ValueKind, number float64, text string) goja.Value {
	switch kind {
	case schema.NumberValue:
		return m.ToValue(number)
	case schema.BoolValue:
		return m.ToValue(number != 0)
	case schema.TextValue:
		return m.ToValue(text)
	}
	return goja.Null()
}

// List implements script.Dialect.
func (m *machine) List(items []goja.Value) goja.Value {
	m.Spend(20 + 2*len(items))
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = item
	}
	return m.NewArray(list...)
}

// Table implements script.Dialect.
func (m *machine) Table(keys []string, values []goja.Value) goja.Value {
	m.Spend(40 + 6*len(keys))
	// With no prototype yet, no key can meet a setter, and none is looked for.
	o := m.CreateObject(nil)
	for i, key := range keys {
		_ = o.Set(key, values[i]) // Nothing can refuse these.
	}
	_ = o.SetPrototype(m.plain)
	return o
}

// Object implements script.Dialect.
func (m *machine) Object(native any) goja.Value {
	o, prototype := m.NewDynamicObject(&opaque{native}), m.column
	if _, ok := native.(*script.Rows); ok {
		prototype = m.rows
	}
	_ = o.SetPrototype(prototype) // A new object takes any.
	return o
}

// Inspect implements script.Dialect.
func (m *machine) Inspect(v goja.Value) (is script.Inspected, err error) {
	switch v := v.(type) {
	case nil:
	case *goja.Object:
		return inspectObject(v)
	case goja.String:
		if v.Length() > script.MaxText {
			return is, fmt.Errorf("a string of more than %d bytes", script.MaxText)
		}
		is.Kind, is.Text = schema.TextValue, v.String()
	case *goja.Symbol:
		return is, errors.New("a symbol")
	default:
		if goja.IsNumber(v) {
			is.Kind, is.Number = schema.NumberValue, v.ToFloat()
		} else if !goja.IsUndefined(v) && !goja.IsNull(v) {
			is.Kind, is.Number = schema.BoolValue, v.ToFloat()
		}
	}
	return is, nil
}

func inspectObject(o *goja.Object) (is script.Inspected, err error) {
	switch class, t := o.ClassName(), o.ExportType(); {
	case class == "Array":
		is.Kind = schema.ListValue
	case class == "Object" && (t == reflect.TypeFor[map[string]any]() || t == reflect.TypeFor[*fields]()):
		is.Kind = schema.TableValue
	case class == "Function":
		err = errors.New("a function")
	case class == "Error":
		err = fmt.Errorf("an error, %.1000s", o.String())
	case t == reflect.TypeFor[*opaque]():
		switch native := unwrap(o); native.(type) {
		case spec:
			err = errors.New("a field(…) that is not directly in state or properties")
		case *wait:
			err = errors.New("a wait")
		default:
			is.Native = native
		}
	default:
		if tag := o.GetSymbol(goja.SymToStringTag); tag != nil {
			class = tag.String()
		}
		err = fmt.Errorf("a %.60s", class)
	}
	return is, err
}

// Members implements script.Dialect. What a getter throws becomes an error, so that the library can undo the call.
func (m *machine) Members(into []script.Member[goja.Value], v goja.Value) ([]script.Member[goja.Value], error) {
	o := v.(*goja.Object)
	if thrown := m.Try(func() {
		if o.ClassName() == "Array" {
			for i := range m.Length(o) {
				into = append(into, script.Member[goja.Value]{Value: o.GetIdx(int64(i))})
			}
			return
		}
		// Keys, which would leave out what is not enumerable, costs a tenth of a simple hook more.
		for _, key := range o.GetOwnPropertyNames() {
			into = append(into, script.Member[goja.Value]{Key: key, Value: o.Get(key)})
		}
	}); thrown != nil {
		why := "it threw"
		_ = m.Try(func() { why = thrown.Value().String() })
		return nil, fmt.Errorf("a property cannot be read: %.200s", why)
	}
	return into, nil
}

// constant is the library's ToValue for the top level, which has no hook to charge, and in a rehearsal no library.
func (m *machine) constant(v goja.Value, depth int) (script.Value, error) {
	is, err := m.Inspect(v)
	m.Charge(20 + len(is.Text)/8)
	value := script.Value{Kind: is.Kind, Number: is.Number, Text: is.Text}
	switch {
	case err != nil:
		return value, fmt.Errorf("%w cannot be kept; use numbers, strings, booleans, arrays and plain objects", err)
	case math.IsNaN(is.Number):
		return value, errors.New("it is not a number (NaN)")
	case depth > schema.MaxDepth/2:
		return value, fmt.Errorf("the value nests more than %d deep, or holds itself", schema.MaxDepth/2)
	case is.Kind < schema.ListValue:
		return value, nil
	}
	members, err := m.Members(nil, v)
	for i := 0; i < len(members) && err == nil; i++ {
		var item script.Value
		item, err = m.constant(members[i].Value, depth+1)
		item.Key = members[i].Key
		value.Items = append(value.Items, item)
	}
	if is.Kind == schema.TableValue {
		value.Sort()
	}
	return value, err
}

// readOnly is the library's FromValue, with arrays and objects frozen.
func (m *machine) readOnly(v script.Value) goja.Value {
	if v.Kind == schema.EntityValue && v.Entity != 0 {
		return m.ToValue(script.Number(v.Entity))
	}
	if v.Kind < schema.ListValue {
		return m.Scalar(v.Kind, v.Number, v.Text)
	}
	keys, items := make([]string, len(v.Items)), make([]goja.Value, len(v.Items))
	for i, item := range v.Items {
		keys[i], items[i] = item.Key, m.readOnly(item)
	}
	if v.Kind == schema.ListValue {
		return m.FreezeOne(m.List(items))
	}
	return m.FreezeOne(m.Table(keys, items))
}
