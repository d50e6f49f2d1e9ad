// Package wire turns described values, and the frames that carry them, into bytes and back. It knows no world and no
// connection. What it reads can come from anyone, so it checks everything, and takes memory only from a budget.
package wire

import (
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
)

// MaxDepth is how deeply lists, maps and pointers can nest.
const MaxDepth = schema.MaxDepth

type form uint8

const (
	formBool form = iota
	formInt
	formUint
	formFloat32
	formFloat64
	formHandle
	formEntity
	formString
	formStruct
	formArray
	formSlice
	formMap
	formPointer
	// formSerialized travels as what its serializer makes.
	formSerialized
)

// A Type is the plan for the values of one Go type.
type Type struct {
	form   form
	goType reflect.Type
	size   uintptr
	fields []Field
	elem   *Type
	length int
	// names is set for an enum.
	names     []string
	described *schema.Type
}

// A Field is a value at some offset in another.
type Field struct {
	Name   string
	Offset uintptr
	Type   *Type
	// bounds is set if the field has a minimum or a maximum.
	bounds *schema.Field
}

// A Compiler makes plans. The zero Compiler is ready to use.
type Compiler struct {
	// Strict sends every type that has a serializer through it, so that it can refuse a value.
	Strict bool

	known map[reflect.Type]*Type
}

// Whole returns all of a value as one field.
func (c *Compiler) Whole(described *schema.Type) Field {
	return Field{Type: c.compile(described.Go, described)}
}

// Field returns one of the fields of a struct that has no serializer.
func (c *Compiler) Field(of *schema.Type, f *schema.Field) Field {
	made := Field{Name: f.Name, Offset: OffsetOf(of, f), Type: c.compile(f.Type.Go, f.Type)}
	if !math.IsInf(f.Min, -1) || !math.IsInf(f.Max, 1) {
		made.bounds = f
	}
	return made
}

// OffsetOf returns where a field is in its struct.
func OffsetOf(of *schema.Type, f *schema.Field) (offset uintptr) {
	t := of.Go
	for _, i := range f.Index {
		offset, t = offset+t.Field(i).Offset, t.Field(i).Type
	}
	return offset
}

// compile takes a nil description for the insides of a type that the schema does not look into.
func (c *Compiler) compile(goType reflect.Type, described *schema.Type) *Type {
	if t := c.known[goType]; t != nil && (described == nil) == (t.described == nil) {
		return t
	}
	if c.known == nil {
		c.known = map[reflect.Type]*Type{}
	}
	t := &Type{goType: goType, size: goType.Size(), described: described}
	c.known[goType] = t
	switch {
	case described == nil:
	case described.Asset != nil:
		t.form = formHandle
		return t
	case described.Serialized() && (c.Strict || !transparent(goType)):
		stand, _, _ := described.Wire(reflect.Zero(goType)) // Only the type is wanted.
		t.form, t.elem = formSerialized, c.compile(stand.Go, stand)
		return t
	case described.Serialized() || described.Kind == schema.Any:
		described = nil
	default:
		t.names = described.Values
	}
	c.fill(t, described)
	return t
}

func (c *Compiler) fill(t *Type, described *schema.Type) {
	switch zero, kind := reflect.Zero(t.goType), t.goType.Kind(); {
	case t.goType == reflect.TypeFor[archetypes.Entity]():
		t.form = formEntity
	case t.goType == reflect.TypeFor[schema.ValueKind]():
		t.form = formUint
		for k := range schema.TableValue + 1 {
			t.names = append(t.names, k.String())
		}
	case zero.CanInt():
		t.form = formInt
	case zero.CanUint():
		t.form = formUint
	case kind == reflect.Struct && described != nil:
		t.form = formStruct
		for i := range described.Fields {
			t.fields = append(t.fields, c.Field(described, &described.Fields[i]))
		}
	case kind == reflect.Struct:
		t.form = formStruct
		for f := range t.goType.Fields() {
			t.fields = append(t.fields, Field{Name: f.Name, Offset: f.Offset, Type: c.compile(f.Type, nil)})
		}
	default:
		t.form = map[reflect.Kind]form{
			reflect.Bool: formBool, reflect.Float32: formFloat32, reflect.Float64: formFloat64, reflect.String: formString,
			reflect.Array: formArray, reflect.Slice: formSlice, reflect.Map: formMap, reflect.Pointer: formPointer,
		}[kind]
		if t.form == formArray {
			t.length = t.goType.Len()
		}
		if t.form >= formArray {
			if described != nil {
				described = described.Elem
			}
			t.elem = c.compile(t.goType.Elem(), described)
		}
	}
}

// transparent reports whether any code could have made any value of a type, so that its bytes can travel as they are.
func transparent(t reflect.Type) bool {
	switch zero := reflect.Zero(t); t.Kind() {
	case reflect.Struct:
		for f := range t.Fields() {
			if !f.IsExported() || !transparent(f.Type) {
				return false
			}
		}
		return true
	case reflect.Array:
		return transparent(t.Elem())
	default:
		return zero.CanInt() || zero.CanUint() || zero.CanFloat() || t.Kind() == reflect.Bool || t.Kind() == reflect.String
	}
}

// Refers reports whether a value can hold an entity.
func (t *Type) Refers() bool {
	return t.holds(map[*Type]bool{}, func(f form) bool { return f == formEntity })
}

// Grows reports whether a value can point to memory of its own.
func (t *Type) Grows() bool {
	return t.holds(map[*Type]bool{}, func(f form) bool { return f == formString || f >= formSlice })
}

func (t *Type) holds(seen map[*Type]bool, wanted func(form) bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	found := wanted(t.form) || t.elem != nil && t.elem.holds(seen, wanted)
	for _, f := range t.fields {
		found = found || f.Type.holds(seen, wanted)
	}
	return found
}

// String says all that two programs must agree on to exchange the field, but for its name.
func (f Field) String() string {
	var text strings.Builder
	f.describe(&text, map[*Type]bool{})
	return text.String()
}

func (f Field) describe(text *strings.Builder, above map[*Type]bool) {
	f.Type.describe(text, above)
	if f.bounds != nil {
		fmt.Fprintf(text, " from %v to %v", f.bounds.Min, f.bounds.Max)
	}
}

func (t *Type) describe(text *strings.Builder, above map[*Type]bool) {
	if above[t] {
		text.WriteString("itself")
		return
	}
	above[t] = true
	defer delete(above, t)
	switch t.form {
	case formHandle:
		text.WriteString("asset")
	case formEntity:
		text.WriteString("entity")
	case formStruct:
		text.WriteString("{")
		for i, f := range t.fields {
			if i > 0 {
				text.WriteString(", ")
			}
			text.WriteString(f.Name + " ")
			f.describe(text, above)
		}
		text.WriteString("}")
	case formArray:
		fmt.Fprintf(text, "[%d]", t.length)
	case formSlice, formMap, formPointer, formSerialized:
		text.WriteString([]string{"[]", "map of ", "*", "serialized as "}[t.form-formSlice])
	default:
		if text.WriteString(t.goType.Kind().String()); t.names != nil {
			fmt.Fprintf(text, " (%s)", strings.Join(t.names, ", "))
		}
	}
	if t.elem != nil {
		t.elem.describe(text, above)
	}
}
