package pack

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/cooked"
	"github.com/zeebo/xxh3"
)

func readAll(data []byte) error {
	p, err := parse(data)
	if err != nil {
		return err
	}
	for _, e := range p.Entries() {
		if _, err := p.ReadFile(e.Path); err != nil {
			return err
		}
	}
	return nil
}

func TestAnyDamageIsNoticedAndNamesThePack(t *testing.T) {
	good := packed(t, sample())
	for i := range good {
		flipped := slices.Clone(good)
		flipped[i] ^= 1 << (i % 8)
		for how, data := range map[string][]byte{"flipped": flipped, "cut": good[:i], "dropped": slices.Concat(good[:i], good[i+1:])} {
			if err := readAll(data); err == nil || !strings.Contains(err.Error(), "game.pack") {
				t.Fatalf("byte %d %s: %v", i, how, err)
			}
		}
	}
}

func TestADamagedAssetLeavesTheOthers(t *testing.T) {
	data := packed(t, sample())
	data[opened(t, data).Entries()[2].Offset+100]++
	l := library(t, opened(t, data))
	const want = "art/noise.bin: the pack game.pack is damaged: this asset's checksum is wrong"
	if _, err := l.Examine("art/noise.bin"); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	if _, err := l.Examine("art.txt"); err != nil {
		t.Error(err)
	}
}

// sealed makes a pack whose index has the right checksum, whatever it says.
func sealed(body, index []byte) []byte { return slices.Concat(header(), body, index, trailer(index)) }

// single makes a pack of one asset, said to have a size.
func single(stored []byte, size int) []byte {
	return sealed(stored, encodeIndex([]Entry{{Path: "a", Size: int64(size), Stored: int64(len(stored)), sum: xxh3.Hash(stored)}}))
}

func named(paths ...string) []byte {
	entries := make([]Entry, len(paths))
	for i, path := range paths {
		entries[i].Path = path
	}
	return sealed(nil, encodeIndex(entries))
}

// zeros is a zstd frame of some full blocks of zeros, whose header gives a window and a size.
func zeros(windowLog byte, size, blocks int) []byte {
	frame := binary.LittleEndian.AppendUint32([]byte{0x28, 0xb5, 0x2f, 0xfd, 2 << 6, (windowLog - 10) << 3}, uint32(size))
	for i := range blocks {
		const repeated = 1 << 1
		block := uint32(zstdBlock<<3 | repeated)
		if i == blocks-1 {
			block |= 1
		}
		frame = binary.LittleEndian.AppendUint32(frame, block)
	}
	return frame
}

func TestRefusals(t *testing.T) {
	good := packed(t, sample())
	newer := slices.Clone(good)
	newer[len(magic)] = 2
	other, _ := (&cooked.File{Path: "b"}).MarshalBinary()
	huge := make([]Entry, maxTotalBytes/assets.MaxFileBytes+1)
	for i := range huge {
		huge[i] = Entry{Path: fmt.Sprint(i), Size: assets.MaxFileBytes, Stored: assets.MaxFileBytes}
	}
	var deep []string
	for i := range assets.MaxFiles/maxDepth + 1 {
		deep = append(deep, fmt.Sprint(i, strings.Repeat("/a", maxDepth)))
	}
	for _, c := range []struct {
		want string
		data []byte
	}{
		{"game.pack: not a pack: the file is empty", nil},
		{"game.pack: not a pack: it does not start", []byte("PK\x03\x04")},
		{"format version 2, and this program reads version 1", newer},
		{"it is cut short", good[:len(good)/2]},
		{"other data at its end", append(slices.Clone(good), '\n')},
		{"longer than the file", slices.Concat(header(), trailer(good))},
		{"index is malformed", sealed(nil, binary.AppendUvarint(nil, 1<<40))},
		{"index is malformed", sealed(nil, []byte{0, 0})},
		{"lists 0 bytes of assets, and it has 1", sealed([]byte{0}, []byte{0})},
		{"lead straight to a file inside", named("../a")},
		{"lead straight to a file inside", named("a/../../b")},
		{"lead straight to a file inside", named("/a")},
		{"lead straight to a file inside", named("C:/a")},
		{"lead straight to a file inside", named("a//b")},
		{"lead straight to a file inside", named(".")},
		{"must be UTF-8", named("\xff")},
		{"backslash", named(`..\a`)},
		{"control character", named("a\x00")},
		{"at most 1024 bytes", named(strings.Repeat("a", 1025))},
		{"nest at most 64", named(strings.Repeat("a/", 65) + "a")},
		{`"a" is there twice`, named("a", "a")},
		{`"é/a" and "É/A" differ only in letter case`, named("é/a", "É/A")},
		{"both a file and a folder", named("a", "a/b")},
		{"both a file and a folder", named("a/b/c", "A/B")},
		{"limit of 500000 files and folders", named(deep...)},
		{"limit for an asset is 512 MiB", single(make([]byte, 1<<15), assets.MaxFileBytes+1)},
		{"limit of 256 GiB", sealed(nil, encodeIndex(huge))},
		{"limit of 4000000 references", sealed(nil, encodeIndex([]Entry{{Path: "a", Needs: make([]string, maxNeeds+1)}}))},
		{"from 10 bytes to 536870912, which cannot be", single(make([]byte, 10), assets.MaxFileBytes)},
		{"from 10 bytes to 9, which cannot be", single(make([]byte, 10), 9)},
		{"is not zstd", single(make([]byte, 10), 11)},
		{"window is over the limit of 8 MiB", single(zeros(24, zstdBlock, 1), zstdBlock)},
		{"does not expand to the 262144 bytes", single(zeros(20, 2*zstdBlock, 1), 2*zstdBlock)},
		{"not a cooked file", single(zeros(20, zstdBlock, 1), zstdBlock)},
		{"not the one that the index describes", single(other, len(other))},
	} {
		if err := readAll(c.data); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "game.pack") {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func allocated(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func TestAFalseSizeCostsNoMoreThanItStates(t *testing.T) {
	const gigabyte, slack = 1 << 30 / zstdBlock, 1 << 20
	for name, c := range map[string]struct {
		stored []byte
		size   int
	}{
		"the index alone":       {zeros(20, 1<<30, gigabyte), 40_000},
		"the frame too":         {zeros(20, 40_000, gigabyte), 40_000},
		"a large asset":         {zeros(20, 4<<20, gigabyte), 4 << 20},
		"frames that follow it": {bytes.Repeat(zeros(20, 4<<20, 32), 256), 4 << 20},
	} {
		var err error
		data := single(c.stored, c.size)
		if n := allocated(func() { err = readAll(data) }); err == nil || !strings.Contains(err.Error(), "does not expand") || n > c.size+slack {
			t.Errorf("%s: %d bytes were allocated for an asset of %d, and the error is %v", name, n, c.size, err)
		}
	}
}

// ends is a file of which only the header and the trailer can be read.
type ends struct{ t *testing.T }

func (e ends) ReadAt(data []byte, offset int64) (int, error) {
	if len(data) > int(trailerBytes) {
		e.t.Errorf("%d bytes were read", len(data))
	} else if offset == 0 {
		return copy(data, header()), nil
	}
	copy(data, trailer(nil))
	binary.LittleEndian.PutUint64(data, maxIndexBytes+1)
	return len(data), nil
}

func TestAHugeIndexIsRefusedUnread(t *testing.T) {
	if _, err := New("game.pack", ends{t}, 1<<40); err == nil || !strings.Contains(err.Error(), "index is over its limit of 128 MiB") {
		t.Errorf("got %v", err)
	}
}

// exercise checks what must hold of any pack that opens.
func exercise(t *testing.T, data []byte) {
	p, err := parse(data)
	if err != nil {
		return
	}
	files := 0
	err = fs.WalkDir(p, ".", func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		files++
		if info, _ := d.Info(); info.Size() < 1<<22 {
			if data, err := p.ReadFile(path); err == nil && int64(len(data)) != info.Size() {
				t.Errorf("%s has %d bytes, and the index says %d", path, len(data), info.Size())
			}
		}
		return nil
	})
	if err != nil || files != len(p.Entries()) {
		t.Errorf("a walk finds %d of %d files: %v", files, len(p.Entries()), err)
	}
}

func FuzzPack(f *testing.F) {
	f.Add(packed(f, sample()))
	f.Add(packed(f, nil))
	f.Fuzz(exercise)
}

// FuzzIndex and FuzzAsset mend the checksums, to reach what lies behind them.
func FuzzIndex(f *testing.F) {
	data := packed(f, sample())
	p := opened(f, data)
	index := encodeIndex(p.entries)
	f.Add(data[headerBytes:len(data)-len(index)-int(trailerBytes)], index)
	f.Add([]byte(nil), encodeIndex([]Entry{{Path: "a/b"}, {Path: "A/c", Needs: []string{"a/b"}}}))
	f.Fuzz(func(t *testing.T, body, index []byte) { exercise(t, sealed(body, index)) })
}

func FuzzAsset(f *testing.F) {
	data, _ := (&cooked.File{Path: "a", Sections: []cooked.Section{{Tag: cooked.Data, Data: bytes.Repeat([]byte("sand and sea "), 40)}}}).MarshalBinary()
	f.Add(zstd.EncodeTo(nil, data), len(data))
	f.Add(zeros(20, zstdBlock, 2), zstdBlock)
	f.Fuzz(func(t *testing.T, stored []byte, size int) { exercise(t, single(stored, size)) })
}
