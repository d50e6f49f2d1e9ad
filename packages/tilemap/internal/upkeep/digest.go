package upkeep

import (
	"reflect"

	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/zeebo/xxh3"
)

// A Digester hashes plain data, and allocates nothing once it has room.
type Digester struct{ encoder codec.Encoder }

// Sum returns a digest of what a pointer leads to.
func (d *Digester) Sum(pointer any) uint64 {
	v := reflect.ValueOf(pointer)
	d.encoder.Reset()
	_ = codec.For(v.Type().Elem()).Encode(&d.encoder, v.UnsafePointer(), 1) // Plain data cannot fail.
	return xxh3.Hash(d.encoder.Bytes)
}
