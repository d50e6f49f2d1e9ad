package codec

import "github.com/weft-engine/weft/archetypes/internal/codec"

var (
	// ErrTruncated means that the bytes ended in the middle of a value.
	ErrTruncated = codec.ErrTruncated
	// ErrDamaged means that the bytes are not what an [Encoder] writes.
	ErrDamaged = codec.ErrDamaged
)

// An Encoder collects encoded values. Numbers in values are little-endian, and lengths are varints.
// The zero Encoder is ready to use. It is a struct with one exported field:
//
//	Bytes []byte // What has been written. The caller can take from it or shorten it between values.
type Encoder codec.Encoder

// Reset empties the encoder, and makes it forget the references that it has written.
func (e *Encoder) Reset() { (*codec.Encoder)(e).Reset() }

// Uint writes a varint.
func (e *Encoder) Uint(v uint64) { (*codec.Encoder)(e).Uint(v) }

// Bool writes one byte.
func (e *Encoder) Bool(v bool) { (*codec.Encoder)(e).Bool(v) }

// Text writes a string with its length.
func (e *Encoder) Text(s string) { (*codec.Encoder)(e).Text(s) }

// Words writes eight bytes for each element, and no length.
func (e *Encoder) Words(words []uint64) { (*codec.Encoder)(e).Words(words) }

// A Decoder reads what an [Encoder] wrote. After its first failure every read gives zero, and Err says why.
// It allocates only in proportion to the bytes that it reads. It is a struct with two exported fields:
//
//	Bytes []byte // What is left to read.
//	Err   error  // The first failure.
type Decoder codec.Decoder

// Recycle starts the decoder again, on other bytes. From then on it reads slices into the memory of those that it has read
// before, and shares short strings, so a decoder that is recycled for each of many like values soon allocates nothing.
func (d *Decoder) Recycle(data []byte) { (*codec.Decoder)(d).Recycle(data) }

// Fail records a failure, unless there has been one.
func (d *Decoder) Fail(err error) { (*codec.Decoder)(d).Fail(err) }

// Take reads n bytes without copying them, or returns nil if there are fewer.
func (d *Decoder) Take(n int) []byte { return (*codec.Decoder)(d).Take(n) }

// Uint reads a varint.
func (d *Decoder) Uint() uint64 { return (*codec.Decoder)(d).Uint() }

// Count reads the number of the items that follow, and checks that there are at least each bytes left for every one.
func (d *Decoder) Count(each int) int { return (*codec.Decoder)(d).Count(each) }

// Bool reads what [Encoder.Bool] wrote.
func (d *Decoder) Bool() bool { return (*codec.Decoder)(d).Bool() }

// Text reads what [Encoder.Text] wrote.
func (d *Decoder) Text() string { return (*codec.Decoder)(d).Text() }

// Words fills words with what [Encoder.Words] wrote.
func (d *Decoder) Words(words []uint64) { (*codec.Decoder)(d).Words(words) }
