package saves

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core"
)

// The file is described in docs/saves.md.
const (
	magic   = "WEFTSAVE"
	version = 1

	sumBytes = 4
	// leadBytes is the most that comes before the header.
	leadBytes = len(magic) + 2*binary.MaxVarintLen64

	worldSection, assetsSection = "world", "assets"

	// MaxBytes is the size of the largest file that is written or read.
	MaxBytes  = 1 << 30
	maxHeader = 1 << 20
)

// A damage is what is wrong with a file that no program can read, as opposed to one that only this program cannot.
type damage string

func (d damage) Error() string { return string(d) }

func isDamage(err error) bool {
	_, damaged := errors.AsType[damage](err)
	return damaged
}

const (
	errCutShort = damage("the file is cut short")
	errChecksum = damage("the file is damaged: its checksum is wrong")
	errHeader   = damage("the file's header is damaged")
)

var errTooLarge = fmt.Errorf("it is larger than %d MiB, the limit for a save", MaxBytes>>20)

// checksum is CRC-32C, so that it is independent of the CRC-32 inside the snapshot.
func checksum(sum uint32, data []byte) uint32 {
	return crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), data)
}

// A file is a saved game. If only its start has been read, its sections have sizes but no data.
type file struct {
	Slot
	rate     int
	sections []section
}

type section struct {
	name string
	size int64
	data []byte
}

func (f *file) section(name string) []byte {
	if i := slices.IndexFunc(f.sections, func(s section) bool { return s.name == name }); i >= 0 {
		return f.sections[i].data
	}
	return nil
}

// encode returns the file's bytes, in pieces so that the large ones need not be copied.
func (f *file) encode() ([][]byte, error) {
	var header codec.Encoder
	header.Text(f.Name)
	header.Uint(uint64(f.UnixMilli))
	header.Uint(f.Tick)
	header.Uint(uint64(f.rate))
	header.Text(f.Game)
	header.Text(f.Title)
	header.Uint(uint64(len(f.Values)))
	for _, key := range slices.Sorted(maps.Keys(f.Values)) {
		header.Text(key)
		header.Text(f.Values[key])
	}
	header.Uint(uint64(len(f.sections)))
	pieces := [][]byte{nil}
	for _, s := range f.sections {
		header.Text(s.name)
		header.Uint(uint64(len(s.data)))
		pieces = append(pieces, s.data)
	}
	if len(header.Bytes) > maxHeader {
		return nil, fmt.Errorf("its title and values take more than %d MiB", maxHeader>>20)
	}
	start := codec.Encoder{Bytes: []byte(magic)}
	start.Uint(version)
	start.Text(string(header.Bytes))
	pieces[0] = binary.LittleEndian.AppendUint32(start.Bytes, checksum(0, start.Bytes))
	sum, size := uint32(0), int64(sumBytes)
	for _, piece := range pieces {
		sum, size = checksum(sum, piece), size+int64(len(piece))
	}
	if size > MaxBytes {
		return nil, errTooLarge
	}
	return append(pieces, binary.LittleEndian.AppendUint32(nil, sum)), nil
}

// readStart reads no more of a file of some size than its header, and returns where that ends.
func readStart(from io.ReaderAt, size int64) (f file, end int64, err error) {
	read := func(n int64) []byte {
		data := make([]byte, min(n, size))
		if _, readErr := from.ReadAt(data, 0); len(data) > 0 && readErr != nil {
			err = readErr
		}
		return data
	}
	lead := read(int64(leadBytes))
	switch {
	case err != nil:
		return f, 0, err
	case size == 0:
		return f, 0, damage("the file is empty")
	case bytes.HasPrefix([]byte(magic), lead):
		return f, 0, errCutShort
	case !bytes.HasPrefix(lead, []byte(magic)):
		return f, 0, damage("the file is not a saved game")
	}
	d := codec.Decoder{Bytes: lead[len(magic):]}
	stored, length := d.Uint(), d.Uint()
	begin := len(lead) - len(d.Bytes)
	if d.Err != nil || length > maxHeader {
		return f, 0, errHeader
	}
	if end = int64(begin) + int64(length) + sumBytes; end > size {
		return f, 0, errCutShort
	}
	start := read(end)
	switch {
	case err != nil:
		return f, 0, err
	case !sumMatches(start):
		return f, 0, errChecksum
	case stored != version:
		return f, 0, fmt.Errorf("it has format version %d, and this program reads version %d", stored, version)
	}
	if f, err = readHeader(start[begin : end-sumBytes]); err != nil {
		return f, 0, err
	}
	f.Bytes = end + sumBytes
	for _, s := range f.sections {
		f.Bytes += s.size
	}
	if f.Bytes > size {
		err = errCutShort
	} else if f.Bytes < size {
		err = damage("the file is damaged: it goes on past its end")
	}
	return f, end, err
}

func sumMatches(data []byte) bool {
	end := len(data) - sumBytes
	return checksum(0, data[:end]) == binary.LittleEndian.Uint32(data[end:])
}

func readHeader(header []byte) (f file, err error) {
	d := codec.Decoder{Bytes: header}
	f.Name, f.UnixMilli, f.Tick, f.rate = d.Text(), int64(d.Uint()), d.Uint(), int(min(d.Uint(), math.MaxInt32))
	f.Game, f.Title = d.Text(), d.Text()
	for range d.Count(2) {
		if f.Values == nil {
			f.Values = map[string]string{}
		}
		key := d.Text()
		f.Values[key] = d.Text()
	}
	for range d.Count(2) {
		f.sections = append(f.sections, section{name: d.Text(), size: int64(min(d.Uint(), MaxBytes))})
	}
	if d.Err != nil || len(d.Bytes) > 0 || f.rate < 1 || f.rate > core.MaxTickRate {
		return f, errHeader
	}
	f.Seconds = core.Time{Tick: f.Tick, Rate: f.rate}.Seconds()
	return f, nil
}

// parse checks a whole file. The sections share its memory.
func parse(data []byte) (file, error) {
	if len(data) > MaxBytes {
		return file{}, errTooLarge
	}
	f, at, err := readStart(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return f, err
	}
	if !sumMatches(data) {
		return f, errChecksum
	}
	for i, s := range f.sections {
		f.sections[i].data, at = data[at:at+s.size], at+s.size
	}
	return f, nil
}

// A Summary says what a saved game holds. It is made to be written as JSON.
type Summary struct {
	// Version is that of the file's format.
	Version int `json:"version"`
	Slot
	TickRate int `json:"tick_rate"`
	// Sections holds the size of each part of the file, by name.
	Sections map[string]int64 `json:"sections"`
	archetypes.Summary
}

// Inspect checks the contents of a save's file, and describes them. It needs no app, and knows none of the game's types.
func Inspect(data []byte) (Summary, error) {
	f, err := parse(data)
	if err != nil {
		return Summary{}, err
	}
	s := Summary{Version: version, Slot: f.Slot, TickRate: f.rate, Sections: map[string]int64{}}
	for _, part := range f.sections {
		s.Sections[part.name] = part.size
	}
	s.Summary, err = archetypes.Summarize(f.section(worldSection))
	return s, err
}
