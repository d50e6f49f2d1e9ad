package script

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
)

// A Datum is a Go value with its description: a component, an event, or a command's arguments or result.
// The zero Datum is none.
type Datum struct {
	Type  *schema.Type
	Value reflect.Value
}

// A Field is a place in a described type: all of it, or a field at any depth.
type Field struct {
	// Field has the name, the type and the bounds. Its Index is from the whole value.
	schema.Field
	// Path is the names that lead to it, with dots between. It is empty for the whole.
	Path string
	// Fields holds those of a struct that is not serialized, less any that are hidden.
	Fields []*Field

	// owner is nil unless the whole is a component or a resource.
	owner  *Type
	offset uintptr
	kind   reflect.Kind
	// scalar is the kind of Value that it is read and written as without allocating, or NoValue.
	scalar schema.ValueKind
	// least and most also cover what the Go type can hold.
	least, most float64
}

// FieldsOf returns the whole of a type as a field.
func FieldsOf(t *schema.Type) *Field {
	return newField(schema.Field{Type: t, Min: math.Inf(-1), Max: math.Inf(1)}, nil, nil)
}

func newField(described schema.Field, outer *Field, owner *Type) *Field {
	t := described.Type
	f := &Field{Field: described, owner: owner, kind: t.Go.Kind(), least: described.Min, most: described.Max}
	if outer != nil {
		f.Path, f.ReadOnly = strings.TrimPrefix(outer.Path+"."+f.Name, "."), f.ReadOnly || outer.ReadOnly
		f.Index, f.offset = slices.Concat(outer.Index, described.Index), outer.offset
		within := outer.Type.Go
		for _, i := range described.Index {
			f.offset, within = f.offset+within.Field(i).Offset, within.Field(i).Type
		}
	}
	if t.Serialized() {
		return f
	}
	switch t.Kind {
	case schema.Struct:
		for _, inner := range t.Fields {
			if !inner.Hidden {
				f.Fields = append(f.Fields, newField(inner, f, owner))
			}
		}
	case schema.Float:
		if f.scalar = schema.NumberValue; f.kind == reflect.Float32 {
			f.least, f.most = float64(float32(f.least)), float64(float32(f.most))
		}
	case schema.Int:
		least, most := 0.0, math.Ldexp(1, t.Go.Bits())-1
		if reflect.Zero(t.Go).CanInt() {
			least, most = -math.Ldexp(1, t.Go.Bits()-1), math.Ldexp(1, t.Go.Bits()-1)-1
		}
		f.scalar, f.least, f.most = schema.NumberValue, max(f.least, least, -numberBits), min(f.most, most, numberBits)
	case schema.Bool:
		f.scalar = schema.BoolValue
	case schema.String, schema.Enum:
		f.scalar = schema.TextValue
	case schema.Entity:
		f.scalar = schema.EntityValue
	}
	return f
}

// IsStruct reports whether the field is made of its Fields.
func (f *Field) IsStruct() bool { return f.Type.Kind == schema.Struct && !f.Type.Serialized() }

// Scalar returns the kind of [Value] that the field is read and written as with no allocation, or NoValue if it is not
// that simple. An enum is text.
func (f *Field) Scalar() schema.ValueKind { return f.scalar }

// Find returns the field that some names lead to, with dots between, or an error that suggests a near name.
func (f *Field) Find(path string) (found *Field, err error) {
	for found = f; path != "" && err == nil; {
		var name string
		name, path, _ = strings.Cut(path, ".")
		found, err = found.member(name)
	}
	return found, err
}

func (f *Field) member(name string) (*Field, error) {
	for _, inner := range f.Fields {
		if inner.Name == name {
			return inner, nil
		}
	}
	var names []string
	for _, inner := range f.Fields {
		if names = append(names, inner.Name); strings.EqualFold(inner.Name, name) {
			return inner, nil
		}
	}
	return nil, f.within(fmt.Errorf("unknown field %.60q%s", name, schema.Suggest(name, names)))
}

func (f *Field) within(err error) error {
	if err == nil || f.Path == "" {
		return err
	}
	return fmt.Errorf("%s: %w", f.Path, err)
}

// In returns the field's part of a whole value.
func (f *Field) In(whole Datum) Datum {
	v := whole.Value
	for _, i := range f.Index {
		v = v.Field(i)
	}
	return Datum{f.Type, v}
}

// Load returns a scalar field of a whole value.
func (f *Field) Load(whole Datum) Value {
	v := f.In(whole).Value
	switch f.Type.Kind {
	case schema.Float:
		return Value{Kind: schema.NumberValue, Number: v.Float()}
	case schema.Bool:
		if v.Bool() {
			return Value{Kind: schema.BoolValue, Number: 1}
		}
		return Value{Kind: schema.BoolValue}
	case schema.String:
		return Value{Kind: schema.TextValue, Text: v.String()}
	case schema.Entity:
		return Value{Kind: schema.EntityValue, Entity: archetypes.Entity(v.Uint())}
	}
	n := integer(v)
	if n >= 0 && n < float64(len(f.Type.Values)) {
		return Value{Kind: schema.TextValue, Text: f.Type.Values[int(n)]}
	}
	return Value{Kind: schema.NumberValue, Number: n}
}

func integer(v reflect.Value) float64 {
	if v.CanInt() {
		return float64(v.Int())
	}
	return float64(v.Uint())
}

// A scalar is a value that has been checked for a field: a number, which an enum or a boolean is too, an entity or text.
type scalar struct {
	number float64
	entity archetypes.Entity
	text   string
}

// check converts a value for a scalar field.
func (f *Field) check(v *Value) (s scalar, err error) {
	switch {
	case v.Kind == schema.NoValue && f.scalar == schema.EntityValue:
	case v.Kind != f.scalar:
		err = fmt.Errorf("expected %s, not %s", article(f.scalar), article(v.Kind))
	case f.scalar == schema.NumberValue:
		s.number, err = v.Number, f.checkNumber(v.Number)
	case f.Type.Kind == schema.Enum:
		i := slices.IndexFunc(f.Type.Values, func(name string) bool { return strings.EqualFold(name, v.Text) })
		if s.number = float64(i); i < 0 {
			err = f.Type.Assign(reflect.New(f.Type.Go).Elem(), v.Text)
		}
	default:
		s = scalar{v.Number, v.Entity, v.Text}
	}
	return s, f.within(err)
}

func (f *Field) checkNumber(n float64) error {
	if f.kind == reflect.Float32 {
		n = float64(float32(n))
	}
	switch {
	case n < f.least:
		return fmt.Errorf("%v is below the minimum, %v", n, max(f.Min, f.least))
	case n > f.most:
		return fmt.Errorf("%v is above the maximum, %v", n, min(f.Max, f.most))
	}
	return f.checkAmount(n)
}

// checkAmount checks a number that is to be added.
func (f *Field) checkAmount(n float64) error {
	switch {
	case math.IsNaN(n):
		return errNaN
	case f.Type.Kind == schema.Int && n != math.Trunc(n):
		return fmt.Errorf("expected a whole number, not %v", n)
	}
	return nil
}

func (f *Field) put(v reflect.Value, s *scalar) {
	switch kind := f.Type.Kind; {
	case kind == schema.Float:
		v.SetFloat(s.number)
	case kind == schema.Bool:
		v.SetBool(s.number != 0)
	case kind == schema.String:
		v.SetString(s.text)
	case kind == schema.Entity:
		v.SetUint(uint64(s.entity))
	case v.CanInt():
		v.SetInt(int64(s.number))
	default:
		v.SetUint(uint64(s.number))
	}
}

// sum adds to a number, and keeps it within the field's bounds. Infinities that cancel leave it as it was.
func (f *Field) sum(old, amount float64) float64 {
	if n := old + amount; !math.IsNaN(n) {
		return min(max(n, f.least), f.most)
	}
	return old
}

// Store sets any field of a whole value, such as a command's arguments. It allocates nothing for a scalar one.
func (f *Field) Store(whole Datum, v Value) error {
	into := f.In(whole).Value
	if f.scalar == schema.NoValue {
		return f.within(f.Assign(into, v.Any()))
	}
	s, err := f.check(&v)
	if err == nil {
		f.put(into, &s)
	}
	return err
}

var errReadOnly = errors.New("it is read-only")

func (f *Field) checkWritable() error {
	if f.ReadOnly {
		return f.within(errReadOnly)
	}
	return nil
}
