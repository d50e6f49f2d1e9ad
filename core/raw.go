package core

import (
	"reflect"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/codec"
)

// A valueCodec is the typed way into package codec, which works on addresses.
type valueCodec[T any] struct{ *codec.Type }

func codecOf[T any]() valueCodec[T] { return valueCodec[T]{codec.For(reflect.TypeFor[T]())} }

func (c valueCodec[T]) encode(enc *codec.Encoder, v *T) error {
	return c.Encode(enc, unsafe.Pointer(v), 1)
}

func (c valueCodec[T]) decode(d *codec.Decoder, v *T) error {
	return c.Decode(d, unsafe.Pointer(v), 1)
}

// ownCopy keeps a simulated resource from sharing slices and maps with its registered default.
func ownCopy[T any](v T, presentation bool) T {
	own := new(T)
	if presentation || codecOf[T]().Copy(unsafe.Pointer(own), unsafe.Pointer(&v), 1, new(codec.Arena)) != nil {
		return v
	}
	return *own
}
