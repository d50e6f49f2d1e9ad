package codec

import (
	"hash/fnv"
	"reflect"
	"slices"
	"strings"
)

// A form is what kind of value a layout describes. The numbers are in files, so they never change.
type form uint8

const (
	formBool form = iota
	formInt8
	formInt16
	formInt32
	formInt64
	formUint8
	formUint16
	formUint32
	formUint64
	formFloat32
	formFloat64
	formString
	formCustom
	formStruct
	formArray
	formSlice
	formPointer
	formMap
	// These two are only in files: an integer form with names, and a layout that was written before.
	formEnum
	formRepeat
)

func (f form) signed() bool  { return f >= formInt8 && f <= formInt64 }
func (f form) integer() bool { return f >= formInt8 && f <= formUint64 }
func (f form) number() bool  { return f >= formInt8 && f <= formFloat64 }

// width is the number of bytes that a bool or a number is written as.
func (f form) width() int { return int("\x01\x01\x02\x04\x08\x01\x02\x04\x08\x04\x08"[f]) }

func (f form) String() string {
	return [...]string{
		"a bool", "an int8", "an int16", "an int32", "an int64", "a uint8", "a uint16", "a uint32", "a uint64", "a float32", "a float64",
		"a string", "a codec.Custom", "a struct", "an array", "a slice", "a pointer", "a map",
	}[f]
}

// A Layout describes how the values of a type are written, and what their parts are called. Stored beside the values,
// it lets a program skip them without the type, or read them into a type that has changed: see [Type.From].
//
// A field goes by the name in its `weft:"name=..."` tag, or else by its Go name, and the fields of an embedded struct count as
// the outer one's. An integer type with a method Names() []string has those names for its values, from zero up.
type Layout struct {
	form      form
	names     []string
	fields    []field
	length    int
	key, elem *Layout

	// typ is nil in a layout that was read.
	typ reflect.Type
	measure
}

type field struct {
	name   string
	layout *Layout
	offset uintptr
}

// Layout describes the type.
func (t *Type) Layout() *Layout {
	known := layouts{}
	l := known.of(t.typ)
	for _, part := range known {
		part.weigh(0)
	}
	return l
}

// Fingerprint is a hash of the type's [Layout], for telling whether two programs mean the same by one name.
func (t *Type) Fingerprint() uint64 {
	var e Encoder
	t.Layout().Encode(&e)
	h := fnv.New64a()
	_, _ = h.Write(e.Bytes)
	return h.Sum64()
}

// Fields returns the names of a struct's fields, and nil for any other type.
func (l *Layout) Fields() (names []string) {
	for _, f := range l.fields {
		names = append(names, f.name)
	}
	return names
}

type layouts map[reflect.Type]*Layout

func (known layouts) of(t reflect.Type) *Layout {
	if l := known[t]; l != nil {
		return l
	}
	// What has no bytes, or is refused, stays a struct with no fields.
	l := &Layout{form: formStruct, typ: t}
	known[t] = l
	if isCustom(t) {
		l.form = formCustom
		return l
	}
	switch t.Kind() {
	case reflect.Struct:
		known.addFields(l, t, 0)
	case reflect.Complex64:
		l.form, l.length, l.elem = formArray, 2, known.of(reflect.TypeFor[float32]())
	case reflect.Complex128:
		l.form, l.length, l.elem = formArray, 2, known.of(reflect.TypeFor[float64]())
	case reflect.Array:
		l.form, l.length, l.elem = formArray, t.Len(), known.of(t.Elem())
	case reflect.Slice:
		l.form, l.elem = formSlice, known.of(t.Elem())
	case reflect.Pointer:
		l.form, l.elem = formPointer, known.of(t.Elem())
	case reflect.Map:
		l.form, l.key, l.elem = formMap, known.of(t.Key()), known.of(t.Elem())
	default:
		l.form = formOf(t.Kind())
	}
	if l.form.integer() {
		if named, ok := reflect.New(t).Interface().(interface{ Names() []string }); ok {
			l.names = named.Names()
		}
	}
	return l
}

func formOf(k reflect.Kind) form {
	switch k {
	case reflect.Bool:
		return formBool
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return formInt8 + form(k-reflect.Int8)
	case reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return formUint8 + form(k-reflect.Uint8)
	case reflect.Int:
		return formInt64
	case reflect.Uint:
		return formUint64
	case reflect.Float32:
		return formFloat32
	case reflect.Float64:
		return formFloat64
	case reflect.String:
		return formString
	}
	return formStruct
}

func (known layouts) addFields(l *Layout, t reflect.Type, offset uintptr) {
	for f := range t.Fields() {
		switch {
		case f.Name == "_":
		case f.Anonymous && f.Type.Kind() == reflect.Struct && !isCustom(f.Type):
			known.addFields(l, f.Type, offset+f.Offset)
		default:
			l.fields = append(l.fields, field{storedName(f), known.of(f.Type), offset + f.Offset})
		}
	}
}

func storedName(f reflect.StructField) string {
	for word := range strings.SplitSeq(f.Tag.Get("weft"), ",") {
		if name, ok := strings.CutPrefix(strings.TrimSpace(word), "name="); ok && name != "" {
			return name
		}
	}
	return f.Name
}

// equal takes the pairs in assumed to be equal, which ends the walk through a recursive type.
func (l *Layout) equal(other *Layout, assumed map[[2]*Layout]bool) bool {
	pair := [2]*Layout{l, other}
	if l == other || assumed[pair] {
		return true
	}
	assumed[pair] = true
	return l.form == other.form && l.length == other.length && slices.Equal(l.names, other.names) &&
		l.key.equal(other.key, assumed) && l.elem.equal(other.elem, assumed) &&
		slices.EqualFunc(l.fields, other.fields, func(a, b field) bool { return a.name == b.name && a.layout.equal(b.layout, assumed) })
}
