package codec_test

import (
	"reflect"
	"testing"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

func TestARecycledDecoderSoonAllocatesNothing(t *testing.T) {
	type move struct {
		Name  string
		Steps []int16
	}
	plan := codec.For(reflect.TypeFor[[]move]())
	values := [][]move{{{"jump", []int16{1, 2, 3}}, {"run", nil}}, {}, {{"run", []int16{}}}, nil, {{"duck", []int16{4}}}}
	var written [][]byte
	for i := range values {
		var e codec.Encoder
		if err := plan.Encode(&e, unsafe.Pointer(&values[i]), 1); err != nil {
			t.Fatal(err)
		}
		written = append(written, e.Bytes)
	}
	var d codec.Decoder
	var got []move
	read := func(data []byte) {
		d.Recycle(data)
		if err := plan.Decode(&d, unsafe.Pointer(&got), 1); err != nil {
			t.Fatal(err)
		}
	}
	for i := range 2 * len(values) {
		if read(written[i%len(values)]); !reflect.DeepEqual(got, values[i%len(values)]) {
			t.Errorf("got %#v, want %#v", got, values[i%len(values)])
		}
	}
	if n := testing.AllocsPerRun(5, func() { read(written[0]); read(written[4]) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
