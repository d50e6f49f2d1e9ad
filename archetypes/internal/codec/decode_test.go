package codec_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"runtime"
	"testing"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

func TestEveryTruncationIsAnError(t *testing.T) {
	data, err := encode(sample())
	if err != nil {
		t.Fatal(err)
	}
	for n := range data {
		if _, err := decode[everything](data[:n]); !errors.Is(err, codec.ErrTruncated) {
			t.Errorf("%d of %d bytes: got %v", n, len(data), err)
		}
	}
}

// decodeThriftily fails the test if decoding takes memory out of proportion to the data.
func decodeThriftily[T any](t *testing.T, data []byte) (T, error) {
	t.Helper()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	v, err := decode[T](data)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 2<<20+512*uint64(len(data)) {
		t.Errorf("%d bytes of input took %d bytes of memory", len(data), used)
	}
	return v, err
}

func refused[T any](t *testing.T, data []byte) {
	t.Helper()
	if v, err := decodeThriftily[T](t, data); err == nil {
		t.Errorf("a damaged %T was accepted", v)
	}
}

func TestDamagedData(t *testing.T) {
	type heavy struct {
		Next *heavy
		Load [4096]byte
	}
	claim := func(n uint64) []byte { return binary.AppendUvarint([]byte{1}, n) }
	// Each level claims the same bytes again.
	refused[tree](t, append(bytes.Repeat(claim(3000), 2000), make([]byte, 3000)...))
	refused[heavy](t, append(bytes.Repeat([]byte{1}, 3000), make([]byte, 5000)...))

	refused[[]byte](t, claim(1<<40))
	refused[[]struct{}](t, claim(1<<63))
	refused[[]struct{ _ [4096]byte }](t, claim(1<<16))
	refused[map[struct{}]struct{}](t, claim(1<<20))
	refused[string](t, bytes.Repeat([]byte{0xff}, 12))
	refused[counter](t, bytes.Repeat([]byte{0xff}, 8))
	// References to what does not exist, and to what has another type.
	refused[*node](t, []byte{9})
	refused[struct {
		A *byte
		B *node
	}](t, []byte{1, 0, 2})
}

func FuzzDecode(f *testing.F) {
	for _, v := range []everything{sample(), {}} {
		data, err := encode(v)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := decodeThriftily[everything](t, data)
		if err != nil {
			return
		}
		// What was accepted can be copied and written, and reads back as itself.
		want, _ := encode(v)
		for _, again := range copies(t, v) {
			if got, err := encode(again); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("got %x, %v; want %x", got, err, want)
			}
		}
	})
}
