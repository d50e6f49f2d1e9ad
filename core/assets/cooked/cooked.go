// Package cooked reads and writes cooked assets: files of tagged sections, whose header is enough to index them.
// docs/packs.md describes the format.
package cooked

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/weft-engine/weft/archetypes/codec"
)

const (
	magic   = "WEFTCOOK"
	version = 1

	// prefixBytes is how much of a file headerSize needs.
	prefixBytes = len(magic) + 8
	// maxHeaderBytes is the size of the largest header.
	maxHeaderBytes = 16 << 20
	// maxSections and maxNeeds bound the lists of one file.
	maxSections = 1 << 12
	maxNeeds    = 500_000

	// Data is the tag of the section that stands in for the source file, where the loader has no sections of its own.
	Data = "DATA"
)

// A File is one cooked asset.
type File struct {
	// ID is the asset's UUID, and Path the one that its source had.
	ID   [16]byte
	Path string
	// Kind is the name of the loader that cooked it, or empty for a file that was only copied.
	Kind string
	// Needs holds the paths of the assets that it is known to refer to.
	Needs    []string
	Sections []Section
}

// A Section is one part of a [File]. A reader skips those that it does not know.
type Section struct {
	// Tag is four bytes. Several sections can have the same.
	Tag  string
	Data []byte
	// Size is the length of Data, which [ReadHeader] gives without the data. Writing ignores it.
	Size int

	sum uint32
}

// Section returns the data of the first section with a tag, and whether there is one.
func (f *File) Section(tag string) ([]byte, bool) {
	for _, s := range f.Sections {
		if s.Tag == tag {
			return s.Data, true
		}
	}
	return nil, false
}

// MarshalBinary returns the file's bytes.
func (f *File) MarshalBinary() ([]byte, error) {
	enc := codec.Encoder{Bytes: append(make([]byte, prefixBytes), f.ID[:]...)}
	enc.Text(f.Path)
	enc.Text(f.Kind)
	enc.Uint(uint64(len(f.Needs)))
	for _, path := range f.Needs {
		enc.Text(path)
	}
	enc.Uint(uint64(len(f.Sections)))
	parts := [][]byte{nil}
	for _, s := range f.Sections {
		if len(s.Tag) != 4 {
			return nil, fmt.Errorf("the tag %q is not four bytes", s.Tag)
		}
		enc.Bytes = binary.LittleEndian.AppendUint32(append(enc.Bytes, s.Tag...), crc32.ChecksumIEEE(s.Data))
		enc.Uint(uint64(len(s.Data)))
		parts = append(parts, s.Data)
	}
	header := enc.Bytes
	if len(header)+4 > maxHeaderBytes || len(f.Sections) > maxSections || len(f.Needs) > maxNeeds {
		return nil, fmt.Errorf("a cooked file has at most %d sections, %d needs and %d MiB of header", maxSections, maxNeeds, maxHeaderBytes>>20)
	}
	copy(header, magic)
	binary.LittleEndian.PutUint32(header[len(magic):], version)
	binary.LittleEndian.PutUint32(header[len(magic)+4:], uint32(len(header)+4))
	parts[0] = binary.LittleEndian.AppendUint32(header, crc32.ChecksumIEEE(header))
	return bytes.Join(parts, nil), nil
}

// Is reports whether data starts as a cooked file does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }

var (
	errShort  = errors.New("the cooked file is cut short")
	errHeader = errors.New("the cooked file's header is damaged")
)

// headerSize returns how many of a file's first bytes [ReadHeader] needs, given the first prefixBytes.
func headerSize(prefix []byte) (int, error) {
	switch {
	case !Is(prefix):
		return 0, errors.New("not a cooked file")
	case len(prefix) < prefixBytes:
		return 0, errShort
	}
	if v := binary.LittleEndian.Uint32(prefix[len(magic):]); v != version {
		return 0, fmt.Errorf("the cooked file has format version %d, and this program reads version %d", v, version)
	}
	size := binary.LittleEndian.Uint32(prefix[len(magic)+4:])
	if size < uint32(prefixBytes+4) || size > maxHeaderBytes {
		return 0, errHeader
	}
	return int(size), nil
}

// ReadHeader describes a file from its first bytes. The sections have no Data.
func ReadHeader(data []byte) (*File, error) {
	size, err := headerSize(data)
	if err != nil {
		return nil, err
	} else if size > len(data) {
		return nil, errShort
	}
	d := codec.Decoder{Bytes: data[prefixBytes : size-4]}
	if crc32.ChecksumIEEE(data[:size-4]) != binary.LittleEndian.Uint32(data[size-4:]) {
		d.Fail(codec.ErrDamaged)
	}
	f := new(File)
	copy(f.ID[:], d.Take(len(f.ID)))
	f.Path, f.Kind = d.Text(), d.Text()
	needs := d.Count(1)
	if needs > maxNeeds {
		return nil, errHeader
	}
	for range needs {
		f.Needs = append(f.Needs, d.Text())
	}
	for range d.Count(9) {
		head, length := d.Take(8), d.Uint()
		if d.Err != nil || length >= 1<<31 || len(f.Sections) == maxSections {
			d.Fail(codec.ErrDamaged)
			break
		}
		f.Sections = append(f.Sections, Section{Tag: string(head[:4]), Size: int(length), sum: binary.LittleEndian.Uint32(head[4:])})
	}
	if d.Err != nil || len(d.Bytes) > 0 {
		return nil, errHeader
	}
	return f, nil
}

// Read checks and returns a whole file, whose sections share data's memory.
func Read(data []byte) (*File, error) {
	f, err := ReadHeader(data)
	if err != nil {
		return nil, err
	}
	size, _ := headerSize(data)
	data = data[size:]
	for i := range f.Sections {
		s := &f.Sections[i]
		if s.Size > len(data) {
			return nil, errShort
		}
		if s.Data, data = data[:s.Size:s.Size], data[s.Size:]; crc32.ChecksumIEEE(s.Data) != s.sum {
			return nil, fmt.Errorf("the cooked file's section %q is damaged: its checksum is wrong", s.Tag)
		}
	}
	if len(data) > 0 {
		return nil, errors.New("the cooked file goes on after its last section")
	}
	return f, nil
}
