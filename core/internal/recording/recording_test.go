package recording_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/weft-engine/weft/core/internal/recording"
)

var header = recording.Header{
	Seed: 7, TickRate: 60, Args: []string{"n=1"}, Inputs: []string{"pad"}, Manifest: []recording.Item{{Name: "a", Fingerprint: "b"}},
}

func write(out io.Writer) error {
	w := recording.NewWriter(out, header)
	w.Hash("x", 1)
	w.Check()
	w.Tick()
	w.Input(0, 2, []byte("hi"))
	w.Tick()
	w.Hash("x", 2)
	w.Check()
	return w.Close()
}

// body is what write gives, without the checksum. It pins version 1 of the format.
const body = "WEFTPLAY\x01\x07\x3c\x01\x03n=1\x01\x03pad\x01\x01a\x01b" +
	"\x03\x01x\x04\x00\x01\x00\x00\x00\x00\x00\x00\x00\x05" +
	"\x01\x02\x00\x02\x02hi" +
	"\x01\x04\x00\x02\x00\x00\x00\x00\x00\x00\x00\x05\x00"

func sealed(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(data), crc32.ChecksumIEEE(data))
}

func TestFormat(t *testing.T) {
	var out bytes.Buffer
	if err := write(&out); err != nil || !bytes.Equal(out.Bytes(), sealed([]byte(body))) {
		t.Fatalf("wrote %q, %v", &out, err)
	}
	r, err := recording.NewReader(out.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	var log []string
	for range r.Ticks + 1 {
		check := r.Next(func(input, player int, record []byte) {
			log = append(log, fmt.Sprintf("%d %d %s", input, player, record))
		})
		log = append(log, fmt.Sprint(check, r.Hashes))
	}
	want := []string{"true map[x:1]", "0 2 hi", "false map[x:1]", "true map[x:2]"}
	if diff := cmp.Diff(header, r.Header) + cmp.Diff(want, log); diff != "" {
		t.Error(diff)
	}
}

func TestEveryFlippedBitIsNoticed(t *testing.T) {
	for bit := range 8 * (len(body) + 4) {
		data := sealed([]byte(body))
		data[bit/8] ^= 1 << (bit % 8)
		if _, err := recording.NewReader(data); err == nil {
			t.Errorf("bit %d is not noticed", bit)
		}
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	_, closed := io.Pipe()
	if err := errors.Join(closed.Close(), write(closed)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("the error is %v", err)
	}
}

// The checksum is mended, or the fuzzer would never get past it.
func FuzzReader(f *testing.F) {
	f.Add([]byte(body))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := recording.NewReader(sealed(data))
		if err != nil {
			return
		}
		if r.Ticks > len(data) {
			t.Fatalf("%d ticks in %d bytes", r.Ticks, len(data))
		}
		for range r.Ticks + 2 {
			r.Next(func(input, player int, _ []byte) {
				if input < 0 || input >= len(r.Inputs) || player < 0 {
					t.Fatalf("input %d of %d, player %d", input, len(r.Inputs), player)
				}
			})
		}
	})
}
