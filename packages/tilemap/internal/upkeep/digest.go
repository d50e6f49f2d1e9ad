package upkeep

import (
	"reflect"

	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/zeebo/xxh3"
)

// A Digester hashes plain data, and allocates nothing once it has room.
type Digester struct {
	encoder codec.Encoder
	plans   map[reflect.Type]*codec.Type
}

// Sum returns a digest of what a pointer leads to.
func (d *Digester) Sum(pointer any) uint64 {
	v := reflect.ValueOf(pointer)
	if d.plans == nil {
		d.plans = map[reflect.Type]*codec.Type{}
	}
	if d.plans[v.Type()] == nil {
		d.plans[v.Type()] = codec.For(v.Type().Elem())
	}
	d.encoder.Reset()
	_ = d.plans[v.Type()].Encode(&d.encoder, v.UnsafePointer(), 1) // Plain data cannot fail.
	return xxh3.Hash(d.encoder.Bytes)
}
