package settings

import (
	"math"
	"reflect"
	"strings"

	"github.com/weft-engine/weft/core/schema"
	"github.com/zeebo/xxh3"
)

// A hasher tells whether a value may have changed. Once it has met the value's maps, it allocates nothing.
// A change that it misses is still written when the app closes.
type hasher struct {
	entries map[place][2]reflect.Value
	// left bounds the work on a value that has a cycle.
	left int
}

// A place is a type of map at some depth, which has its own key and value to iterate with.
type place struct {
	typ   reflect.Type
	depth int
}

func mix(sum, next uint64) uint64 {
	sum = (sum ^ next + 1) * 0x9e3779b97f4a7c15
	return sum ^ sum>>29
}

func (h *hasher) of(v reflect.Value) uint64 {
	h.left = maxBytes
	return h.value(v, 0)
}

func (h *hasher) value(v reflect.Value, depth int) (sum uint64) {
	if h.left--; h.left < 0 || depth > schema.MaxDepth {
		return 0
	}
	switch kind := v.Kind(); {
	case v.CanInt():
		return uint64(v.Int())
	case v.CanUint():
		return v.Uint()
	case v.CanFloat():
		return math.Float64bits(v.Float())
	case kind == reflect.Bool && v.Bool():
		return 1
	case kind == reflect.String:
		return xxh3.HashString(v.String())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if tag := v.Type().Field(i).Tag.Get("weft"); tag != "-" && !strings.Contains(tag, "unsaved") {
				sum = mix(sum, h.value(v.Field(i), depth+1))
			}
		}
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range v.Len() {
			sum = mix(sum, h.value(v.Index(i), depth+1))
		}
	// What an unexported field points to is no part of the setting, and may be in use on another goroutine.
	case !v.CanInterface():
	case kind == reflect.Pointer && !v.IsNil():
		return mix(0, h.value(v.Elem(), depth+1))
	case kind == reflect.Map:
		return h.unordered(v, depth)
	}
	return sum
}

func (h *hasher) unordered(m reflect.Value, depth int) (sum uint64) {
	at := place{m.Type(), depth}
	entry, known := h.entries[at]
	if !known {
		if h.entries == nil {
			h.entries = map[place][2]reflect.Value{}
		}
		entry = [2]reflect.Value{reflect.New(at.typ.Key()).Elem(), reflect.New(at.typ.Elem()).Elem()}
		h.entries[at] = entry
	}
	var all reflect.MapIter
	for all.Reset(m); all.Next(); {
		entry[0].SetIterKey(&all)
		entry[1].SetIterValue(&all)
		sum += mix(mix(0, h.value(entry[0], depth+1)), h.value(entry[1], depth+1))
	}
	return sum
}
