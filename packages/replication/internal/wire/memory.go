package wire

import (
	"reflect"
	"unsafe"
)

type sliceHeader struct {
	data             unsafe.Pointer
	length, capacity int
}

func (t *Type) at(p unsafe.Pointer) reflect.Value { return reflect.NewAt(t.goType, p).Elem() }

func (t *Type) weight() int { return max(int(t.size), 1) }

func loadUint(p unsafe.Pointer, size uintptr) uint64 {
	switch size {
	case 1:
		return uint64(*(*uint8)(p))
	case 2:
		return uint64(*(*uint16)(p))
	case 4:
		return uint64(*(*uint32)(p))
	}
	return *(*uint64)(p)
}

func loadInt(p unsafe.Pointer, size uintptr) int64 {
	unused := 64 - 8*size
	return int64(loadUint(p, size)<<unused) >> unused
}

func storeUint(p unsafe.Pointer, size uintptr, n uint64) {
	switch size {
	case 1:
		*(*uint8)(p) = uint8(n)
	case 2:
		*(*uint16)(p) = uint16(n)
	case 4:
		*(*uint32)(p) = uint32(n)
	default:
		*(*uint64)(p) = n
	}
}
