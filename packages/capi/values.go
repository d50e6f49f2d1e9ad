//go:build cgo

package capi

/*
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
*/
import "C"

import (
	"sync"
	"unsafe"

	"github.com/weft-engine/weft/packages/capi/internal/boundary"
)

// lent holds the buffers that callers have yet to free.
var lent sync.Map

// run is the whole of each exported function, so that no panic gets past it.
func run(f func(in *boundary.Arguments) error) C.int32_t {
	code, text := boundary.Outcome(func() error { return f(new(boundary.Arguments)) })
	if code != boundary.OK {
		setLastError(text)
	}
	return C.int32_t(code)
}

// text reads a string that is required.
func text(in *boundary.Arguments, name string, c *C.char) string {
	if c == nil {
		in.Missing(name)
		return ""
	}
	return in.Text(name, unsafe.Slice((*byte)(unsafe.Pointer(c)), C.strnlen(c, boundary.MaxText+1)))
}

// optional is text for one that can be NULL, which gives nil.
func optional(in *boundary.Arguments, name string, c *C.char) *string {
	if c == nil {
		return nil
	}
	return new(text(in, name, c))
}

// output zeroes one that is required.
func output[T any](in *boundary.Arguments, name string, pointer *T) {
	if pointer == nil {
		in.Missing(name)
	} else {
		*pointer = *new(T)
	}
}

// lend copies a list to memory that weft_free takes back.
func lend[T any](list []T) unsafe.Pointer {
	if len(list) == 0 {
		return nil
	}
	buffer := C.malloc(C.size_t(uintptr(len(list)) * unsafe.Sizeof(list[0])))
	copy(unsafe.Slice((*T)(buffer), len(list)), list)
	lent.Store(buffer, nil)
	return buffer
}

// give fills in an output of text, unless there was an error or it is not wanted.
func give(into **C.char, value []byte, err error) error {
	if err == nil && into != nil {
		*into = (*C.char)(lend(append(value, 0)))
	}
	return err
}

func takeBack(buffer unsafe.Pointer) bool {
	_, known := lent.LoadAndDelete(buffer)
	if known {
		C.free(buffer)
	}
	return known
}
