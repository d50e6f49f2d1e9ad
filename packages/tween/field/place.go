package field

import (
	"errors"
	"math"
	"reflect"
	"unsafe"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core"
)

// A Place is a field of one entity, or of a resource. It is valid until the next structural change.
type Place struct {
	field *Field
	at    unsafe.Pointer
}

// ErrNoItem says that a list is too short for a path, or that an optional value on it is absent.
var ErrNoItem = errors.New("there is no such item")

// Of returns the field's place, and counts that as a change. For a resource, e is ignored. If e lacks the component, that is
// [archetypes.ErrNoComponent], unless add is set: then the place is in a default one, which e gets at [Finder.Flush].
func (f *Field) Of(e archetypes.Entity, add bool) (Place, error) {
	var at unsafe.Pointer
	if f.resource.IsValid() {
		at = f.resource.Addr().UnsafePointer()
	} else if at = f.column.Address(e, true); at == nil {
		if at = f.finder.stage(e, f.Owner, add); at == nil {
			return Place{}, archetypes.ErrNoComponent
		}
	}
	return f.inside(at)
}

// In returns the field's place in an addressable value of its owner, apart from any world. It panics for another type.
func (f *Field) In(owner reflect.Value) (Place, error) {
	if owner.Type() != f.Owner.Type.Go {
		panic("field.In takes a " + f.Owner.Name)
	}
	return f.inside(owner.Addr().UnsafePointer())
}

func (f *Field) inside(at unsafe.Pointer) (Place, error) {
	for _, h := range f.hops {
		if at = unsafe.Add(at, h.offset); h.index < 0 {
			at = *(*unsafe.Pointer)(at)
		} else if list := *(*[]struct{})(at); h.index < len(list) {
			at = unsafe.Add(unsafe.Pointer(unsafe.SliceData(list)), uintptr(h.index)*h.itemSize)
		} else {
			at = nil
		}
		if at == nil {
			return Place{}, ErrNoItem
		}
	}
	return Place{f, unsafe.Add(at, f.offset)}, nil
}

// Scratch returns a place that holds a zero value of the field's type, apart from any world.
func (f *Field) Scratch() Place { return Place{f, reflect.New(f.Type.Go).UnsafePointer()} }

// Value returns the field's value, which can be set.
func (p Place) Value() reflect.Value { return reflect.NewAt(p.field.Type.Go, p.at).Elem() }

type stagedKey struct {
	entity archetypes.Entity
	owner  *core.TypeInfo
}

// A staged component waits until the world's structure can change.
type staged struct {
	stagedKey
	value unsafe.Pointer
}

func (f *Finder) stage(e archetypes.Entity, owner *core.TypeInfo, add bool) unsafe.Pointer {
	key := stagedKey{e, owner}
	if i, ok := f.staging[key]; ok {
		return f.staged[i].value
	}
	if !add || !f.world.Alive(e) {
		return nil
	}
	shared, own := reflect.New(owner.Type.Go), reflect.New(owner.Type.Go).UnsafePointer()
	shared.Elem().Set(reflect.ValueOf(owner.Default))
	if codec.For(owner.Type.Go).Copy(own, shared.UnsafePointer(), 1, new(codec.Arena)) != nil {
		return nil
	}
	f.staging[key], f.staged = len(f.staged), append(f.staged, staged{key, own})
	return own
}

// Flush adds the components that [Field.Of] has made. Call it outside any loop over a query, before the system ends.
func (f *Finder) Flush() {
	if len(f.staged) == 0 {
		return
	}
	for _, s := range f.staged {
		if err := f.columns[s.owner].Add(s.entity, s.value); err != nil {
			f.world.Report(err)
		}
	}
	f.staged, f.staging = nil, map[stagedKey]int{}
}

func (p Place) store(l *lane, n float64) {
	switch at := unsafe.Add(p.at, l.offset); l.kind {
	case reflect.Float32:
		*(*float32)(at) = float32(n)
	case reflect.Float64:
		*(*float64)(at) = n
	case reflect.Int8, reflect.Uint8:
		*(*uint8)(at) = uint8(whole(n))
	case reflect.Int16, reflect.Uint16:
		*(*uint16)(at) = uint16(whole(n))
	case reflect.Int32, reflect.Uint32:
		*(*uint32)(at) = uint32(whole(n))
	case reflect.Int64, reflect.Uint64:
		*(*int64)(at) = whole(n)
	default:
		*(*int)(at) = int(whole(n))
	}
}

func (p Place) storeFloat32(l *lane, n float64) { *(*float32)(unsafe.Add(p.at, l.offset)) = float32(n) }

func whole(n float64) int64 { return int64(math.Round(n)) }

func (p Place) load(l *lane) float64 {
	switch at := unsafe.Add(p.at, l.offset); l.kind {
	case reflect.Float32:
		return float64(*(*float32)(at))
	case reflect.Float64:
		return *(*float64)(at)
	case reflect.Int8:
		return float64(*(*int8)(at))
	case reflect.Uint8:
		return float64(*(*uint8)(at))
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
	default:
		return float64(*(*uint)(at))
	}
}
