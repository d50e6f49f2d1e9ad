package path

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/weft-engine/weft/core/schema"
)

// A Kind is what a field is to a widget. Each is a bit, so that a Kind is also a set of them.
type Kind uint8

// The kinds.
const (
	Bool Kind = 1 << iota
	Int
	Float
	Text
	Enum
	List
	Handle
	Other

	Number = Int | Float
	Scalar = Bool | Number | Text | Enum
)

// String names the kinds, for a message.
func (k Kind) String() string {
	var names []string
	for i, name := range [...]string{"a boolean", "a whole number", "a number", "text", "an enum", "a list", "an asset", "a struct or a map"} {
		if k>>i&1 != 0 && (1<<i != Int || k&Float == 0) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// A Field describes what is at the end of a path.
type Field struct {
	Type *schema.Type
	Kind Kind
	// Min and Max are infinite where the field's tag gives none.
	Min, Max float64
	ReadOnly bool
	memory   reflect.Kind
}

// A Value is a field's, in the one form that widgets know. A boolean is 1 or 0, a list is its length, and an enum has both its
// number and its name. It never holds NaN, so values can be compared.
type Value struct {
	Number float64
	Text   string
	Handle uint64
}

func (f *Field) classify() {
	t := f.Type
	f.memory = t.Go.Kind()
	switch zero := reflect.Zero(t.Go); {
	case t.Asset != nil:
		f.Kind = Handle
	case t.Kind == schema.Enum && !t.Serialized():
		f.Kind = Enum
	case zero.CanInt() || zero.CanUint():
		f.Kind = Int
	case zero.CanFloat():
		f.Kind = Float
	case f.memory == reflect.Bool:
		f.Kind = Bool
	case f.memory == reflect.String:
		f.Kind = Text
	case t.Kind == schema.List && !t.Serialized():
		f.Kind = List
	default:
		f.Kind = Other
	}
	// A serializer may refuse values, and nothing here would ask it.
	f.ReadOnly = f.ReadOnly || f.Kind&Scalar == 0 || t.Kind == schema.Entity || t.Serialized()
}

// Element describes the items of a list.
func (f *Field) Element() Field {
	e := Field{Type: f.Type.Elem}
	e.classify()
	return e
}

// Item returns the address of an item of the list at an address, which must have it.
func (f *Field) Item(at unsafe.Pointer, i int) unsafe.Pointer {
	if f.memory == reflect.Slice {
		at = unsafe.Pointer(unsafe.SliceData(*(*[]struct{})(at)))
	}
	return unsafe.Add(at, uintptr(i)*f.Type.Elem.Go.Size())
}

// Load returns the value at an address, or zero for nil.
func (f *Field) Load(at unsafe.Pointer) (v Value) {
	switch {
	case at == nil || f.Kind == Other:
	case f.Kind == Text:
		v.Text = *(*string)(at)
	case f.Kind == Handle:
		v.Handle = *(*uint64)(at)
	case f.memory == reflect.Slice:
		v.Number = float64(len(*(*[]struct{})(at)))
	case f.memory == reflect.Array:
		v.Number = float64(f.Type.Go.Len())
	default:
		if v.Number = f.number(at); math.IsNaN(v.Number) {
			v.Number = 0
		}
		if f.Kind == Enum && v.Number >= 0 && v.Number < float64(len(f.Type.Values)) {
			v.Text = f.Type.Values[int(v.Number)]
		}
	}
	return v
}

func (f *Field) number(at unsafe.Pointer) float64 {
	switch f.memory {
	case reflect.Float32:
		return float64(*(*float32)(at))
	case reflect.Float64:
		return *(*float64)(at)
	case reflect.Bool, reflect.Uint8:
		return float64(*(*uint8)(at))
	case reflect.Int8:
		return float64(*(*int8)(at))
	case reflect.Int16:
		return float64(*(*int16)(at))
	case reflect.Uint16:
		return float64(*(*uint16)(at))
	case reflect.Int32:
		return float64(*(*int32)(at))
	case reflect.Uint32:
		return float64(*(*uint32)(at))
	case reflect.Int64:
		return float64(*(*int64)(at))
	case reflect.Uint64:
		return float64(*(*uint64)(at))
	case reflect.Int:
		return float64(*(*int)(at))
	}
	return float64(*(*uint)(at))
}

// Store writes a value, kept within the field's limits and what its type can hold. It does nothing for a nil address, a
// field that is read-only or no [Scalar], or NaN.
func (f *Field) Store(at unsafe.Pointer, v Value) {
	if at == nil || f.ReadOnly || f.Kind&Scalar == 0 || math.IsNaN(v.Number) {
		return
	}
	into, n := reflect.NewAt(f.Type.Go, at).Elem(), min(max(v.Number, f.Min), f.Max)
	if f.Kind == Enum {
		n = max(min(n, float64(len(f.Type.Values)-1)), 0)
	}
	switch {
	case f.Kind == Text:
		into.SetString(v.Text)
	case f.Kind == Bool:
		into.SetBool(v.Number != 0)
	case f.memory == reflect.Float32:
		into.SetFloat(min(max(n, -math.MaxFloat32), math.MaxFloat32))
	case f.Kind == Float:
		into.SetFloat(min(max(n, -math.MaxFloat64), math.MaxFloat64))
	case into.CanInt():
		most := math.Ldexp(1, min(f.Type.Go.Bits()-1, 53)) - 1
		into.SetInt(int64(min(max(math.Round(n), -most-1), most)))
	default:
		into.SetUint(uint64(min(max(math.Round(n), 0), math.Ldexp(1, min(f.Type.Go.Bits(), 53))-1)))
	}
}

// Read returns the value that a text stands for in this field, as [Field.Load] would give it.
func (f *Field) Read(text string) (Value, error) {
	if f.Kind == Text {
		return Value{Text: text}, nil
	}
	text = strings.TrimSpace(text)
	switch {
	case f.Kind == Enum:
		i := slices.IndexFunc(f.Type.Values, func(name string) bool { return strings.EqualFold(name, text) })
		if i < 0 {
			return Value{}, fmt.Errorf("%.40q is not one of %s", text, strings.Join(f.Type.Values, ", "))
		}
		return Value{Number: float64(i), Text: f.Type.Values[i]}, nil
	case f.Kind == Bool && strings.EqualFold(text, "true"):
		return Value{Number: 1}, nil
	case f.Kind == Bool && strings.EqualFold(text, "false"):
		return Value{}, nil
	case f.Kind == Bool:
		return Value{}, fmt.Errorf("%.40q is not true or false", text)
	}
	bits := 64
	if f.memory == reflect.Float32 {
		bits = 32
	}
	n, err := strconv.ParseFloat(text, bits)
	if err != nil || n-n != 0 {
		return Value{}, fmt.Errorf("%.40q is not a number", text)
	}
	return Value{Number: n}, nil
}
