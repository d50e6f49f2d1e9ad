package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"unicode/utf8"
	"unsafe"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
)

// ErrDamaged means that some bytes are not what a [Writer] writes.
var ErrDamaged = errors.New("the message is damaged")

// A Reader takes values from the front of Bytes. After its first failure it has no bytes, and every read gives zero.
type Reader struct {
	Bytes []byte
	Err   error
	// Map, if set, gives what to store for an entity other than none.
	Map func(archetypes.Entity) archetypes.Entity
	// Strict refuses a number that is not finite or not within its bounds, an enum without a name, and text that is not UTF-8.
	// Otherwise a number is held to its bounds, and such an enum becomes its first value.
	Strict bool
	// Weight is the memory that the last field read points to.
	Weight int

	depth int
}

// Fail records a failure, unless there has been one.
func (r *Reader) Fail(err error) {
	if r.Bytes = nil; r.Err == nil {
		r.Err = err
	}
}

// More reports whether there is anything left.
func (r *Reader) More() bool { return len(r.Bytes) > 0 }

// End returns the first failure, which is to have bytes left if there has been no other.
func (r *Reader) End() error {
	if r.More() {
		r.Fail(ErrDamaged)
	}
	return r.Err
}

// Uint reads a varint.
func (r *Reader) Uint() uint64 {
	n, size := binary.Uvarint(r.Bytes)
	if size <= 0 {
		r.Fail(ErrDamaged)
		return 0
	}
	r.Bytes = r.Bytes[size:]
	return n
}

// Below reads a varint that must be less than limit.
func (r *Reader) Below(limit int) int {
	n := r.Uint()
	if n >= uint64(limit) {
		r.Fail(ErrDamaged)
		return 0
	}
	return int(n)
}

// Block reads what [AppendBlock] wrote, without copying it.
func (r *Reader) Block() []byte { return r.take(r.Below(len(r.Bytes) + 1)) }

// Entity reads what [AppendEntity] wrote.
func (r *Reader) Entity() archetypes.Entity {
	generation, index := r.Uint(), uint64(0)
	if generation != 0 {
		index = r.Uint()
	}
	if generation|index > math.MaxUint32 {
		r.Fail(ErrDamaged)
		return 0
	}
	return archetypes.Entity(generation<<32 | index)
}

func (r *Reader) take(n int) []byte {
	if n > len(r.Bytes) {
		r.Fail(ErrDamaged)
		return nil
	}
	taken := r.Bytes[:n:n]
	r.Bytes = r.Bytes[n:]
	return taken
}

// Field reads a field of the value at base. A list keeps its memory if that is about the right size.
// After a failure the value is sound, but may be partly written.
func (r *Reader) Field(f *Field, base unsafe.Pointer) {
	r.Weight = 0
	r.field(f, base)
}

func (r *Reader) field(f *Field, base unsafe.Pointer) {
	if r.Err != nil {
		return
	}
	p := unsafe.Add(base, f.Offset)
	if r.value(f.Type, p); f.bounds != nil {
		r.bound(f.Type, f.bounds, p)
	}
	if r.Err != nil && f.Name != "" {
		r.Err = schema.At(r.Err, f.Name)
	}
}

func (r *Reader) value(t *Type, p unsafe.Pointer) {
	switch t.form {
	case formBool:
		*(*bool)(p) = r.Below(2) == 1
	case formInt, formUint:
		r.integer(t, p)
	case formFloat32:
		if b := r.take(4); b != nil {
			*(*uint32)(p) = binary.LittleEndian.Uint32(b)
			r.finite(float64(*(*float32)(p)))
		}
	case formFloat64, formHandle:
		if b := r.take(8); b != nil {
			if *(*uint64)(p) = binary.LittleEndian.Uint64(b); t.form == formFloat64 {
				r.finite(*(*float64)(p))
			}
		}
	case formEntity:
		e := r.Entity()
		if e != 0 && r.Map != nil {
			e = r.Map(e)
		}
		*(*archetypes.Entity)(p) = e
	case formString:
		if text := r.text(); *(*string)(p) != string(text) {
			*(*string)(p) = string(text)
		}
	case formStruct:
		for i := range t.fields {
			r.field(&t.fields[i], p)
		}
	case formArray:
		for i := 0; i < t.length && r.Err == nil; i++ {
			r.value(t.elem, unsafe.Add(p, uintptr(i)*t.elem.size))
		}
	default:
		if r.depth++; r.depth > MaxDepth {
			r.Fail(errTooDeep)
		} else {
			r.indirect(t, p)
		}
		r.depth--
	}
}

func (r *Reader) text() []byte {
	text := r.Block()
	if r.Strict && !utf8.Valid(text) {
		r.Fail(errors.New("the text is not UTF-8"))
	}
	if !r.carry(len(text)) {
		return nil
	}
	return text
}

func (r *Reader) indirect(t *Type, p unsafe.Pointer) {
	switch t.form {
	case formSlice:
		n := r.Below(len(r.Bytes) + 1)
		if !r.carry(n * t.elem.weight()) {
			return
		}
		t.resize(p, n)
		for i := 0; i < n && r.Err == nil; i++ {
			before := len(r.Bytes)
			if r.value(t.elem, unsafe.Add((*sliceHeader)(p).data, uintptr(i)*t.elem.size)); len(r.Bytes) == before {
				r.Below(1)
			}
		}
	case formPointer:
		target := (*unsafe.Pointer)(p)
		if r.Below(2) == 0 || !r.carry(t.elem.weight()) {
			*target = nil
			return
		}
		if *target == nil {
			*target = reflect.New(t.elem.goType).UnsafePointer()
		}
		r.value(t.elem, *target)
	case formMap:
		entries := reflect.Zero(t.goType)
		for n := r.Below(len(r.Bytes) + 1); n > 0 && r.carry(entryWeight+t.elem.weight()); n-- {
			if entries.IsNil() {
				entries = reflect.MakeMap(t.goType)
			}
			key, item := reflect.ValueOf(string(r.text())), reflect.New(t.elem.goType)
			r.value(t.elem, item.UnsafePointer())
			entries.SetMapIndex(key.Convert(t.goType.Key()), item.Elem())
		}
		t.at(p).Set(entries)
	default:
		stand := reflect.New(t.elem.goType)
		if r.value(t.elem, stand.UnsafePointer()); r.carry(t.elem.weight()) {
			r.guard(func() error { return t.described.Assign(t.at(p), stand.Elem().Interface()) })
		}
	}
}

// resize keeps nothing beyond the new length, and little room, since neither would be counted in a weight.
func (t *Type) resize(p unsafe.Pointer, n int) {
	switch list := (*sliceHeader)(p); {
	case n == list.length:
	case n == 0:
		*list = sliceHeader{}
	case n > list.capacity || list.capacity > 2*n:
		t.at(p).Set(reflect.MakeSlice(t.goType, n, n+n/4))
	default:
		for i := min(n, list.length); i < max(n, list.length); i++ {
			t.elem.at(unsafe.Add(list.data, uintptr(i)*t.elem.size)).SetZero()
		}
		list.length = n
	}
}

// guard runs a serializer, which may never have met a value from a stranger.
func (r *Reader) guard(run func() error) {
	defer func() {
		if value := recover(); value != nil {
			r.Fail(fmt.Errorf("its serializer failed: %v", value))
		}
	}()
	if err := run(); err != nil {
		r.Fail(err)
	}
}

func (r *Reader) carry(weight int) bool {
	if r.Weight += weight; r.Weight > MaxWeight {
		r.Fail(errTooHeavy)
	}
	return r.Err == nil
}
