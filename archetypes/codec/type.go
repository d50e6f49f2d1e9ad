// Package codec copies Go values deeply and turns them into bytes that are the same on every platform.
// Snapshots, saves, hashes and recordings are built on it. A game meets it only to give a type its own [Custom] handling.
//
// It covers booleans, numbers, strings, arrays, structs (unexported fields too), slices, maps and pointers. Pointers,
// maps and slices that are identical stay so, and can form cycles. Interfaces, funcs, channels and raw addresses are
// refused by name, as are maps whose keys hold pointers. Pointers, slices and maps can nest 10,000 deep.
package codec

import (
	"reflect"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

// Custom is implemented by a pointer to a type that handles its own state: to be faster, to leave caches out,
// or because it holds something that this package refuses. A struct that embeds such a type is handled field by field,
// whatever methods it has.
type Custom interface {
	// CopyState makes the receiver a deep copy of src, which has the receiver's type.
	// The receiver is zero, or an earlier copy whose memory can be reused. A type that does reuse it
	// must never be duplicated by assignment, since two values would then be copied into the same memory.
	CopyState(src any)
	// AppendState appends bytes that describe the state, and are equal for equal states on every platform.
	AppendState(b []byte) []byte
	// ReadState reads what AppendState appended. It must check it, and not keep b.
	ReadState(b []byte) error
}

// A Type is the plan for one Go type. Several goroutines can use it at once.
type Type codec.Type

// For returns the plan for t. If t is refused, the plan's methods say why.
func For(t reflect.Type) *Type { return (*Type)(codec.For(t)) }

// Err says why the type is refused, or is nil.
func (t *Type) Err() error { return (*codec.Type)(t).Err() }

// Plain reports whether the type is free of pointers, so that its bytes can be moved as they are.
func (t *Type) Plain() bool { return (*codec.Type)(t).Plain() }

// Fingerprint is a hash of the names and kinds of the type's parts, for telling whether two programs mean the same by one name.
func (t *Type) Fingerprint() uint64 { return (*codec.Type)(t).Fingerprint() }

// Copy makes the n values at dst deep copies of the n values at src, with memory from a. Strings are shared, since they
// cannot change. A slice keeps some of its spare capacity, but not what was in it.
func (t *Type) Copy(dst, src unsafe.Pointer, n int, a *Arena) error {
	return (*codec.Type)(t).Copy(dst, src, n, (*codec.Arena)(a))
}

// Encode writes the n values at p.
func (t *Type) Encode(e *Encoder, p unsafe.Pointer, n int) error {
	return (*codec.Type)(t).Encode((*codec.Encoder)(e), p, n)
}

// Decode reads n values into p, and returns d.Err.
func (t *Type) Decode(d *Decoder, p unsafe.Pointer, n int) error {
	return (*codec.Type)(t).Decode((*codec.Decoder)(d), p, n)
}

// An Arena supplies the memory of deep copies, and supplies it again after [Arena.Reset]. The zero Arena is ready to use.
type Arena codec.Arena

// Reset frees every copy made so far for reuse: nothing may read them afterwards.
func (a *Arena) Reset() { (*codec.Arena)(a).Reset() }
