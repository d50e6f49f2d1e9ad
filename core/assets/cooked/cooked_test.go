package cooked

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func sample() *File {
	return &File{
		ID: [16]byte{1, 15: 2}, Path: "art/é.png", Kind: "image", Needs: []string{"a", "b/c"},
		Sections: []Section{{Tag: "MIPS", Data: []byte("first")}, {Tag: "NONE"}, {Tag: "MIPS", Data: []byte("second")}},
	}
}

func marshal(t testing.TB, f *File) []byte {
	t.Helper()
	data, err := f.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func difference(want, got *File) string {
	return cmp.Diff(want, got, cmpopts.IgnoreFields(Section{}, "Size", "sum"), cmpopts.EquateEmpty())
}

func TestRoundTrip(t *testing.T) {
	for _, want := range []*File{{}, sample()} {
		if got, err := Read(marshal(t, want)); err != nil || difference(want, got) != "" {
			t.Errorf("%v\n%s", err, difference(want, got))
		}
	}
	f, _ := Read(marshal(t, sample()))
	if data, ok := f.Section("MIPS"); !ok || string(data) != "first" || cap(data) != len(data) {
		t.Errorf("the first MIPS is %q, with room for %d", data, cap(data))
	}
	if _, ok := f.Section(Data); ok {
		t.Error("a section that is not there was found")
	}
}

func TestTheBytesAreAsTheManualSays(t *testing.T) {
	want := slices.Concat([]byte("WEFTCOOK\x01\x00\x00\x00\x35\x00\x00\x00"), make([]byte, 16), []byte("\x01p\x01k\x01\x01n\x01DATA"))
	want = append(binary.LittleEndian.AppendUint32(want, crc32.ChecksumIEEE([]byte("hi"))), 2)
	want = append(binary.LittleEndian.AppendUint32(want, crc32.ChecksumIEEE(want)), "hi"...)
	got := marshal(t, &File{Path: "p", Kind: "k", Needs: []string{"n"}, Sections: []Section{{Tag: Data, Data: []byte("hi")}}})
	if !bytes.Equal(got, want) {
		t.Errorf("got\n%swant\n%s", hex.Dump(got), hex.Dump(want))
	}
}

func TestTheFirstBytesAreEnoughToIndexIt(t *testing.T) {
	data, want := marshal(t, sample()), sample()
	size, err := headerSize(data[:prefixBytes])
	if err != nil || size != len(data)-len("firstsecond") {
		t.Fatalf("the header has %d of %d bytes: %v", size, len(data), err)
	}
	got, err := ReadHeader(data[:size])
	if err != nil {
		t.Fatal(err)
	}
	for i, s := range want.Sections {
		if want.Sections[i].Data = nil; got.Sections[i].Size != len(s.Data) {
			t.Errorf("section %d has the size %d", i, got.Sections[i].Size)
		}
	}
	if diff := difference(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnyDamageIsNoticed(t *testing.T) {
	good := marshal(t, sample())
	for bit := range 8 * len(good) {
		flipped := slices.Clone(good)
		flipped[bit/8] ^= 1 << (bit % 8)
		if _, err := Read(flipped); err == nil {
			t.Errorf("flipping bit %d goes unnoticed", bit)
		}
		if _, err := Read(good[:bit/8]); err == nil {
			t.Errorf("the first %d bytes pass for the file", bit/8)
		}
	}
}

// sealed makes a file whose header has the right size and checksum, whatever it says.
func sealed(fields, body []byte) []byte {
	data := binary.LittleEndian.AppendUint32([]byte(magic+"\x01\x00\x00\x00"), uint32(prefixBytes+len(fields)+4))
	data = append(data, fields...)
	return append(binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), body...)
}

func TestRefusals(t *testing.T) {
	good, unnamed := marshal(t, sample()), make([]byte, 16+2)
	for _, c := range []struct {
		want string
		data []byte
	}{
		{"not a cooked file", []byte("{}")},
		{"cut short", good[:10]},
		{"cut short", good[:len(good)-1]},
		{"format version 7, and this program reads version 1", slices.Concat(good[:8], []byte{7}, good[9:])},
		{`section "MIPS" is damaged`, slices.Concat(good[:len(good)-1], []byte{0})},
		{"goes on after its last section", append(slices.Clone(good), 0)},
		{"header is damaged", []byte(magic + "\x01\x00\x00\x00\xff\xff\xff\xff")},
		{"header is damaged", sealed(binary.AppendUvarint(unnamed, 1<<50), nil)},
		{"header is damaged", sealed(slices.Concat(binary.AppendUvarint(unnamed, maxNeeds+1), make([]byte, maxNeeds+2)), nil)},
		{"header is damaged", sealed(binary.AppendUvarint(append(unnamed, "\x00\x01DATAsums"...), 1<<63), nil)},
	} {
		if _, err := Read(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
	for want, f := range map[string]*File{
		"not four bytes": {Sections: []Section{{Tag: "LONGER"}}},
		"4096 sections":  {Sections: slices.Repeat([]Section{{Tag: Data}}, maxSections+1)},
		"500000 needs":   {Needs: make([]string, maxNeeds+1)},
		"16 MiB":         {Path: strings.Repeat("a", maxHeaderBytes)},
	} {
		if _, err := f.MarshalBinary(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	good := marshal(f, sample())
	size, _ := headerSize(good)
	f.Add(good[prefixBytes:size-4], good[size:])
	f.Add([]byte(nil), good)
	f.Fuzz(func(t *testing.T, fields, body []byte) {
		for _, data := range [][]byte{body, sealed(fields, body)} {
			if first, err := Read(data); err == nil {
				if again, err := Read(marshal(t, first)); err != nil || difference(first, again) != "" {
					t.Errorf("it does not survive being written: %v\n%s", err, difference(first, again))
				}
			}
		}
	})
}
