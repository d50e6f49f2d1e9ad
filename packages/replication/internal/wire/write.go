package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/weft-engine/weft/archetypes"
)

// MaxWeight is the most memory that one field of a component, one event or one call can point to.
const MaxWeight = 1 << 20

// entryWeight is what an entry of a map is taken to cost beside its key and its value.
const entryWeight = 64

var (
	errTooDeep  = fmt.Errorf("it is nested more than %d deep", MaxDepth)
	errTooHeavy = errors.New("it holds more than 1 MiB")
)

// A Writer appends values to Bytes.
type Writer struct {
	Bytes []byte
	// Err is the first failure, after which Bytes are of no use.
	Err error
	// Map, if set, gives what to write for an entity.
	Map func(archetypes.Entity) archetypes.Entity

	depth, weight int
}

// Reset empties the writer.
func (w *Writer) Reset() { w.Bytes, w.Err = w.Bytes[:0], nil }

// Field writes a field of the value at base.
func (w *Writer) Field(f *Field, base unsafe.Pointer) {
	w.weight = 0
	w.value(f.Type, unsafe.Add(base, f.Offset))
}

// AppendEntity appends a handle as it is.
func AppendEntity(b []byte, e archetypes.Entity) []byte {
	if b = AppendUint(b, e.Generation()); e.Generation() == 0 {
		return b
	}
	return AppendUint(b, e.Index())
}

// AppendUint appends a varint.
func AppendUint[N ~int | ~int32 | ~uint32 | ~uint64](b []byte, n N) []byte {
	return binary.AppendUvarint(b, uint64(n))
}

// AppendBlock appends data with its length.
func AppendBlock[D []byte | string](b []byte, data D) []byte {
	return append(AppendUint(b, len(data)), data...)
}

func (w *Writer) value(t *Type, p unsafe.Pointer) {
	switch t.form {
	case formBool:
		w.Bytes = append(w.Bytes, *(*byte)(p))
	case formInt:
		w.Bytes = binary.AppendVarint(w.Bytes, loadInt(p, t.size))
	case formUint:
		w.Bytes = binary.AppendUvarint(w.Bytes, loadUint(p, t.size))
	case formFloat32:
		w.Bytes = binary.LittleEndian.AppendUint32(w.Bytes, *(*uint32)(p))
	case formFloat64, formHandle:
		w.Bytes = binary.LittleEndian.AppendUint64(w.Bytes, *(*uint64)(p))
	case formEntity:
		e := *(*archetypes.Entity)(p)
		if w.Map != nil && e != 0 {
			e = w.Map(e)
		}
		w.Bytes = AppendEntity(w.Bytes, e)
	case formString:
		if text := *(*string)(p); w.carry(len(text)) {
			w.Bytes = AppendBlock(w.Bytes, text)
		}
	case formStruct:
		for i := range t.fields {
			w.value(t.fields[i].Type, unsafe.Add(p, t.fields[i].Offset))
		}
	case formArray:
		for i := range uintptr(t.length) {
			w.value(t.elem, unsafe.Add(p, i*t.elem.size))
		}
	default:
		if w.depth++; w.depth > MaxDepth {
			w.fail(errTooDeep)
		} else if w.Err == nil {
			w.indirect(t, p)
		}
		w.depth--
	}
}

func (w *Writer) indirect(t *Type, p unsafe.Pointer) {
	switch t.form {
	case formSlice:
		list := (*sliceHeader)(p)
		if w.Bytes = AppendUint(w.Bytes, list.length); w.carry(list.length * t.elem.weight()) {
			for i := range uintptr(list.length) {
				w.item(t.elem, unsafe.Add(list.data, i*t.elem.size))
			}
		}
	case formPointer:
		if target := *(*unsafe.Pointer)(p); target == nil {
			w.Bytes = append(w.Bytes, 0)
		} else if w.Bytes = append(w.Bytes, 1); w.carry(t.elem.weight()) {
			w.value(t.elem, target)
		}
	case formMap:
		entries, item := t.at(p), reflect.New(t.elem.goType)
		keys := entries.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		w.Bytes = AppendUint(w.Bytes, len(keys))
		for _, key := range keys {
			if w.carry(entryWeight + t.elem.weight() + key.Len()) {
				w.Bytes = AppendBlock(w.Bytes, key.String())
				item.Elem().Set(entries.MapIndex(key))
				w.value(t.elem, item.UnsafePointer())
			}
		}
	default:
		stand := reflect.New(t.elem.goType)
		if _, value, err := t.described.Wire(t.at(p)); err != nil {
			w.fail(err)
		} else if w.carry(t.elem.weight()) {
			stand.Elem().Set(value)
			w.value(t.elem, stand.UnsafePointer())
		}
	}
}

// item gives every element of a list at least a byte, so that a reader can check a length against what is left.
func (w *Writer) item(t *Type, p unsafe.Pointer) {
	before := len(w.Bytes)
	if w.value(t, p); len(w.Bytes) == before {
		w.Bytes = append(w.Bytes, 0)
	}
}

// carry counts memory as a reader will.
func (w *Writer) carry(weight int) bool {
	if w.weight += weight; w.weight > MaxWeight {
		w.fail(errTooHeavy)
	}
	return w.Err == nil
}

func (w *Writer) fail(err error) {
	if w.Err == nil {
		w.Err = err
	}
}

// Len returns the length of the value at the start of b, which a [Writer] of this program wrote.
func (t *Type) Len(b []byte) (n int) {
	switch t.form {
	case formBool:
		return 1
	case formFloat32:
		return 4
	case formFloat64, formHandle:
		return 8
	case formStruct:
		for i := range t.fields {
			n += t.fields[i].Type.Len(b[n:])
		}
		return n
	case formArray:
		for range t.length {
			n += t.elem.Len(b[n:])
		}
		return n
	case formSerialized:
		return t.elem.Len(b)
	}
	count, n := binary.Uvarint(b)
	switch {
	case count == 0 || t.form == formInt || t.form == formUint:
	case t.form == formString:
		n += int(count)
	case t.form == formEntity:
		_, index := binary.Uvarint(b[n:])
		n += index
	case t.form == formPointer:
		n += t.elem.Len(b[n:])
	case t.form == formSlice:
		for range count {
			n += max(t.elem.Len(b[n:]), 1)
		}
	default:
		for range count {
			key, head := binary.Uvarint(b[n:])
			n += head + int(key)
			n += t.elem.Len(b[n:])
		}
	}
	return n
}
