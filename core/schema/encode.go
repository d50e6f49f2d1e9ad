package schema

import (
	"fmt"
	"math"
	"reflect"
	"sort"
	"strconv"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/document"
)

// MaxDepth is how deeply a value can nest.
const MaxDepth = 100

var errTooDeep = fmt.Errorf("the value nests more than %d deep, or points back at itself", MaxDepth)

// A Writer writes values as JSON on one line, with fields in the order of their declaration and map keys sorted.
// A number that JSON lacks is the string "NaN", "Infinity" or "-Infinity". Unsaved fields are left out.
type Writer struct {
	// Bytes is what has been written. The caller can add to it between values.
	Bytes []byte
	// Entity writes a reference to an entity other than none, which is null. By default it writes the handle's number.
	Entity func(w *Writer, e archetypes.Entity)
	// Asset, if set, hears of each handle to an asset that is written.
	Asset func(handle uint64)
	// Unsaved has those fields written too.
	Unsaved bool

	depth int
}

// Text writes a JSON string. Invalid UTF-8 becomes U+FFFD.
func (w *Writer) Text(s string) { w.Bytes = document.AppendString(w.Bytes, s) }

// Raw writes text as it is.
func (w *Writer) Raw(text string) { w.Bytes = append(w.Bytes, text...) }

// Value writes v, whose type t describes.
func (w *Writer) Value(t *Type, v reflect.Value) error {
	if w.depth >= MaxDepth {
		return errTooDeep
	}
	w.depth++
	defer func() { w.depth-- }()
	if t.Asset != nil && w.Asset != nil {
		w.Asset(v.Uint())
	}
	if t.serializer != nil {
		wire, err := t.serializer.Encode(v.Interface())
		if err != nil {
			return err
		}
		return w.Value(t.wire, reflect.ValueOf(wire))
	}
	switch t.Kind {
	case Bool:
		w.Bytes = strconv.AppendBool(w.Bytes, v.Bool())
	case Int, Enum:
		w.integer(t, v)
	case Float:
		w.float(v.Float(), t.Go.Bits())
	case String:
		w.Text(v.String())
	case Entity:
		w.entity(archetypes.Entity(v.Uint()))
	case Any:
		return w.dynamic(v.Interface().(Value), w.depth)
	case Struct:
		return w.fields(t, v)
	case List:
		return w.list(t, v)
	case Map:
		return w.entries(t, v)
	case Optional:
		if !v.IsNil() {
			return w.Value(t.Elem, v.Elem())
		}
		w.Raw("null")
	}
	return nil
}

func (w *Writer) integer(t *Type, v reflect.Value) {
	switch {
	case v.CanInt() && v.Int() >= 0 && v.Int() < int64(len(t.Values)):
		w.Text(t.Values[v.Int()])
	case v.CanInt():
		w.Bytes = strconv.AppendInt(w.Bytes, v.Int(), 10)
	case v.Uint() < uint64(len(t.Values)):
		w.Text(t.Values[v.Uint()])
	default:
		w.Bytes = strconv.AppendUint(w.Bytes, v.Uint(), 10)
	}
}

func (w *Writer) float(f float64, bits int) {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		w.Raw(`"NaN"`)
	case math.IsInf(f, 1):
		w.Raw(`"Infinity"`)
	case math.IsInf(f, -1):
		w.Raw(`"-Infinity"`)
	case size != 0 && (size < 1e-6 || size >= 1e21):
		w.Bytes = strconv.AppendFloat(w.Bytes, f, 'e', -1, bits)
	default:
		w.Bytes = strconv.AppendFloat(w.Bytes, f, 'f', -1, bits)
	}
}

func (w *Writer) entity(e archetypes.Entity) {
	switch {
	case e == 0:
		w.Raw("null")
	case w.Entity != nil:
		w.Entity(w, e)
	default:
		w.Bytes = strconv.AppendUint(w.Bytes, uint64(e), 10)
	}
}

func (w *Writer) member(first bool, name string, t *Type, v reflect.Value) error {
	if !first {
		w.Raw(", ")
	}
	w.Text(name)
	w.Raw(": ")
	return within(name, w.Value(t, v))
}

func (w *Writer) fields(t *Type, v reflect.Value) error {
	w.Raw("{")
	first := true
	for i := range t.Fields {
		f := &t.Fields[i]
		if !f.Saved && !w.Unsaved {
			continue
		}
		if err := w.member(first, f.Name, f.Type, v.FieldByIndex(f.Index)); err != nil {
			return err
		}
		first = false
	}
	w.Raw("}")
	return nil
}

func (w *Writer) list(t *Type, v reflect.Value) error {
	w.Raw("[")
	for i := range v.Len() {
		if i > 0 {
			w.Raw(", ")
		}
		if err := w.Value(t.Elem, v.Index(i)); err != nil {
			return within(strconv.Itoa(i), err)
		}
	}
	w.Raw("]")
	return nil
}

func (w *Writer) entries(t *Type, v reflect.Value) error {
	keys := v.MapKeys()
	sort.Slice(keys, func(i, j int) bool { return keys[i].String() < keys[j].String() })
	w.Raw("{")
	for i, key := range keys {
		if err := w.member(i == 0, key.String(), t.Elem, v.MapIndex(key)); err != nil {
			return err
		}
	}
	w.Raw("}")
	return nil
}
