package codec_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

// sameInBulk checks that many values are written as each would be alone, whatever is in their padding and wherever a NaN is.
func sameInBulk[T any](t *testing.T, float func(*T) *float32, double func(*T) *float64) {
	r, plan := rand.New(rand.NewPCG(3, 4)), codec.For(reflect.TypeFor[T]())
	for round := range 200 {
		values := make([]T, 16+r.IntN(900))
		memory := unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
		for i := range memory {
			memory[i] = byte(r.IntN(2))
		}
		switch odd := &values[len(values)-1-r.IntN(1+round%2*(len(values)-1))]; {
		case round%3 == 0:
			*float(odd) = math.Float32frombits(0xff800001 + r.Uint32N(1<<23-1))
		case round%3 == 1 && double != nil:
			*double(odd) = math.Float64frombits(0xfff0000000000001)
		}
		var bulk, single codec.Encoder
		err := plan.Encode(&bulk, unsafe.Pointer(&values[0]), len(values))
		for i := 0; i < len(values) && err == nil; i++ {
			err = plan.Encode(&single, unsafe.Pointer(&values[i]), 1)
		}
		if err != nil || !bytes.Equal(bulk.Bytes, single.Bytes) {
			t.Fatalf("%T, round %d: %v", values, round, err)
		}
	}
}

func TestRowsAreWrittenAsSingleValuesAre(t *testing.T) {
	type packed struct {
		A int32
		B [2]float32
	}
	type padded struct {
		A bool
		B float32
		C uint16
		D float64
		E [17]float32
		F uint8
	}
	sameInBulk(t, func(v *packed) *float32 { return &v.B[1] }, nil)
	sameInBulk(t, func(v *padded) *float32 { return &v.E[16] }, func(v *padded) *float64 { return &v.D })
}
