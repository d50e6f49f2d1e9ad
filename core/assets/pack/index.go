package pack

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core/assets"
	"github.com/zeebo/xxh3"
)

const (
	magic    = "WEFTPACK"
	endMagic = "PACKENDS"
	version  = 1

	headerBytes = int64(len(magic) + 4)
	// The trailer is the index's length, its checksum and endMagic.
	trailerBytes = int64(8 + 8 + len(endMagic))

	// minEntryBytes is the least that an entry takes of the index.
	minEntryBytes = 2 + 16 + 5 + 8
	// zstdBlock is the most that one block of zstd expands to, and a block takes at least four bytes.
	zstdBlock = 128 << 10
	maxRatio  = zstdBlock / 4
)

// The limits of a pack, besides assets.MaxFiles and assets.MaxFileBytes.
const (
	maxIndexBytes = 128 << 20
	maxTotalBytes = 256 << 30
	maxNeeds      = 4_000_000
	maxWindow     = 8 << 20
	maxPathBytes  = 1024
	maxDepth      = 64
)

func header() []byte { return binary.LittleEndian.AppendUint32([]byte(magic), version) }

// appendEntry leaves out the offset. Each asset follows the last, so none can overlap another.
func appendEntry(enc *codec.Encoder, e *Entry) {
	enc.Text(e.Path)
	enc.Bytes = append(enc.Bytes, e.ID[:]...)
	enc.Bool(e.Pinned)
	enc.Text(e.Kind)
	enc.Uint(uint64(len(e.Needs)))
	for _, path := range e.Needs {
		enc.Text(path)
	}
	enc.Uint(uint64(e.Size))
	enc.Uint(uint64(e.Stored))
	enc.Bytes = binary.LittleEndian.AppendUint64(enc.Bytes, e.sum)
}

func encodeIndex(entries []Entry) []byte {
	var enc codec.Encoder
	enc.Uint(uint64(len(entries)))
	for i := range entries {
		appendEntry(&enc, &entries[i])
	}
	return enc.Bytes
}

func trailer(index []byte) []byte {
	data := binary.LittleEndian.AppendUint64(nil, uint64(len(index)))
	return append(binary.LittleEndian.AppendUint64(data, xxh3.Hash(index)), endMagic...)
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("the pack is damaged: "+format, args...)
}

func readIndex(r io.ReaderAt, size int64) ([]Entry, error) {
	head, err := readAt(r, 0, min(max(size, 0), headerBytes))
	switch {
	case err != nil:
		return nil, err
	case size == 0:
		return nil, errors.New("not a pack: the file is empty")
	case !Is(head):
		return nil, errors.New("not a pack: it does not start with " + magic + ", as those from weft pack do")
	case size < headerBytes+trailerBytes:
		return nil, damaged("it is cut short")
	}
	if v := binary.LittleEndian.Uint32(head[len(magic):]); v != version {
		return nil, fmt.Errorf("the pack has format version %d, and this program reads version %d", v, version)
	}
	tail, err := readAt(r, size-trailerBytes, trailerBytes)
	if err != nil {
		return nil, err
	}
	length := binary.LittleEndian.Uint64(tail)
	switch {
	case string(tail[16:]) != endMagic:
		return nil, damaged("it is cut short, or has other data at its end")
	case length > uint64(size-headerBytes-trailerBytes):
		return nil, damaged("its index is said to be longer than the file")
	case length > maxIndexBytes:
		return nil, errIndexSize()
	}
	start := size - trailerBytes - int64(length)
	index, err := readAt(r, start, int64(length))
	if err != nil {
		return nil, err
	} else if xxh3.Hash(index) != binary.LittleEndian.Uint64(tail[8:]) {
		return nil, damaged("the checksum of its index is wrong")
	}
	return decodeIndex(index, start)
}

// decodeIndex is given the offset at which the assets end.
func decodeIndex(index []byte, end int64) ([]Entry, error) {
	d := codec.Decoder{Bytes: index}
	count := d.Count(minEntryBytes)
	if count > assets.MaxFiles {
		return nil, errTooMany()
	}
	entries, offset := make([]Entry, count), headerBytes
	var sum totals
	for i := range entries {
		e := &entries[i]
		e.Path = d.Text()
		copy(e.ID[:], d.Take(len(e.ID)))
		e.Pinned, e.Kind = d.Bool(), d.Text()
		needs := d.Count(1)
		if err := sum.addNeeds(needs); err != nil {
			return nil, err
		} else if needs > 0 {
			e.Needs = make([]string, needs)
		}
		for j := range e.Needs {
			e.Needs[j] = d.Text()
		}
		size, stored, checksum := d.Uint(), d.Uint(), d.Take(8)
		if d.Err != nil {
			break
		}
		if err := sum.addSize(size); err != nil {
			return nil, fmt.Errorf("%.100q: %w", e.Path, err)
		} else if stored > size || size > stored*maxRatio {
			return nil, damaged("%.100q is said to expand from %d bytes to %d, which cannot be", e.Path, stored, size)
		}
		e.Size, e.Stored, e.Offset, e.sum = int64(size), int64(stored), offset, binary.LittleEndian.Uint64(checksum)
		offset += e.Stored
	}
	switch {
	case d.Err != nil || len(d.Bytes) > 0:
		return nil, damaged("its index is malformed")
	case offset != end:
		return nil, damaged("its index lists %d bytes of assets, and it has %d", offset-headerBytes, end-headerBytes)
	}
	return entries, nil
}

// totals holds a pack to its limits, in reading and in writing.
type totals struct {
	size  uint64
	needs int
}

func (t *totals) addSize(size uint64) error {
	if size > assets.MaxFileBytes {
		return fmt.Errorf("its cooked form has %d bytes, and the limit for an asset is %d MiB", size, assets.MaxFileBytes>>20)
	} else if t.size += size; t.size > maxTotalBytes {
		return fmt.Errorf("the pack expands to more than its limit of %d GiB", maxTotalBytes>>30)
	}
	return nil
}

func (t *totals) addNeeds(n int) error {
	if t.needs += n; t.needs > maxNeeds {
		return fmt.Errorf("the pack has more than its limit of %d references between assets", maxNeeds)
	}
	return nil
}

func errIndexSize() error {
	return fmt.Errorf("the pack's index is over its limit of %d MiB", maxIndexBytes>>20)
}

func errTooMany() error {
	return fmt.Errorf("the pack has more than its limit of %d files and folders", assets.MaxFiles)
}
