// Package recording writes and reads the files of --record and --replay. docs/formats.md describes them.
package recording

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"strings"

	"github.com/weft-engine/weft/archetypes/codec"
)

const (
	magic   = "WEFTPLAY"
	version = 1

	// MaxBytes is the size of the largest file that is read.
	MaxBytes = 1 << 30
	// maxNames bounds each list of names, since an empty one takes more memory than it does room in the file.
	maxNames = 1 << 20
)

// After the header, a file is a run of entries, each starting with one of these.
const (
	entryEnd = iota
	entryTick
	entryInput
	entryPart
	entryHash
	entryCheck
	entryNote
)

// A Header says what game a recording is of, and how it was started.
type Header struct {
	Seed     uint64
	TickRate int
	// Args holds the flags of packages, as they were given.
	Args []string
	// Manifest names what the game's simulation is made of, with a fingerprint of each.
	Manifest []Item
	// Inputs names the kinds of input, which entries refer to by position.
	Inputs []string
}

// An Item is one line of a manifest.
type Item struct{ Name, Fingerprint string }

// A Writer writes a recording as the game goes.
type Writer struct {
	out   io.Writer
	enc   codec.Encoder
	sum   uint32
	parts map[string]uint64
	err   error
}

// NewWriter starts a recording.
func NewWriter(out io.Writer, h Header) *Writer {
	w := &Writer{out: out, parts: map[string]uint64{}}
	w.enc.Bytes = []byte(magic)
	w.enc.Uint(version)
	w.enc.Uint(h.Seed)
	w.enc.Uint(uint64(h.TickRate))
	for _, list := range [][]string{h.Args, h.Inputs} {
		w.enc.Uint(uint64(len(list)))
		for _, text := range list {
			w.enc.Text(text)
		}
	}
	w.enc.Uint(uint64(len(h.Manifest)))
	for _, item := range h.Manifest {
		w.enc.Text(item.Name)
		w.enc.Text(item.Fingerprint)
	}
	return w
}

func (w *Writer) flush() {
	if w.err == nil {
		if _, w.err = w.out.Write(w.enc.Bytes); w.err == nil {
			w.sum = crc32.Update(w.sum, crc32.IEEETable, w.enc.Bytes)
		}
	}
	w.enc.Reset()
}

// Tick starts the next tick. What comes before the first belongs to Startup.
func (w *Writer) Tick() {
	w.flush()
	w.enc.Uint(entryTick)
}

// Input notes a player's record, which holds until the next one.
func (w *Writer) Input(input, player int, record []byte) {
	w.enc.Uint(entryInput)
	w.enc.Uint(uint64(input))
	w.enc.Uint(uint64(player))
	w.enc.Uint(uint64(len(record)))
	w.enc.Bytes = append(w.enc.Bytes, record...)
}

// Note keeps what a journal was told by one of its calls in this tick.
func (w *Writer) Note(journal string, call int, data []byte) {
	w.enc.Uint(entryNote)
	w.enc.Text(journal)
	w.enc.Uint(uint64(call))
	w.enc.Uint(uint64(len(data)))
	w.enc.Bytes = append(w.enc.Bytes, data...)
}

// Hash notes the hash of one part of the world, which holds until the next one.
func (w *Writer) Hash(part string, hash uint64) {
	number, known := w.parts[part]
	if !known {
		number = uint64(len(w.parts))
		w.parts[part] = number
		w.enc.Uint(entryPart)
		w.enc.Text(part)
	}
	w.enc.Uint(entryHash)
	w.enc.Uint(number)
	w.enc.Bytes = binary.LittleEndian.AppendUint64(w.enc.Bytes, hash)
}

// Check notes that the hashes so far describe the world at the end of this tick.
func (w *Writer) Check() { w.enc.Uint(entryCheck) }

// Ending returns the bytes that would make a whole recording of what has been written so far, and changes nothing.
// They hold the tick in progress, unless a write has failed: then the recording ends with the tick before that write.
func (w *Writer) Ending() []byte {
	var ending []byte
	if w.err == nil {
		ending = append(ending, w.enc.Bytes...)
	}
	ending = append(ending, entryEnd)
	return binary.LittleEndian.AppendUint32(ending, crc32.Update(w.sum, crc32.IEEETable, ending))
}

// Close ends the recording, and returns the first error of any write.
func (w *Writer) Close() error {
	w.enc.Uint(entryEnd)
	w.flush()
	w.enc.Bytes = binary.LittleEndian.AppendUint32(w.enc.Bytes, w.sum)
	w.flush()
	return w.err
}

// A Reader goes through a recording that has been checked from end to end.
type Reader struct {
	Header
	// Ticks is the length of the recording.
	Ticks int
	// Hashes holds the latest hash of each part of the world.
	Hashes map[string]uint64

	d     codec.Decoder
	parts []string
	notes map[noteKey][]byte
	ended bool
}

type noteKey struct {
	journal string
	call    int
}

// Note returns what [Writer.Note] kept in the tick that Next has just read, or nil.
func (r *Reader) Note(journal string, call int) []byte { return r.notes[noteKey{journal, call}] }

// NewReader checks a whole recording, and returns a reader at its start.
func NewReader(data []byte) (*Reader, error) {
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty")
	case len(data) < len(magic) && strings.HasPrefix(magic, string(data)):
		return nil, errors.New("the recording is cut short, at tick 0")
	case !bytes.HasPrefix(data, []byte(magic)):
		return nil, errors.New("not a recording")
	}
	r := &Reader{d: codec.Decoder{Bytes: data[len(magic):]}, Hashes: map[string]uint64{}, notes: map[noteKey][]byte{}}
	if v := r.d.Uint(); r.d.Err == nil && v != version {
		return nil, fmt.Errorf("the recording has format version %d, and this program reads version %d", v, version)
	}
	r.readHeader()

	trial := *r
	trial.Hashes = map[string]uint64{}
	for {
		if trial.Next(func(int, int, []byte) {}); trial.ended || trial.d.Err != nil {
			break
		}
		r.Ticks++
	}
	sum := trial.d.Take(4)
	switch {
	case errors.Is(trial.d.Err, codec.ErrTruncated):
		return nil, fmt.Errorf("the recording is cut short, at tick %d", r.Ticks)
	case trial.d.Err != nil:
		return nil, fmt.Errorf("the recording is damaged, at tick %d", r.Ticks)
	case len(trial.d.Bytes) > 0 || binary.LittleEndian.Uint32(sum) != crc32.ChecksumIEEE(data[:len(data)-4]):
		return nil, errors.New("the recording is damaged: its checksum is wrong")
	}
	return r, nil
}

func (r *Reader) readHeader() {
	r.Seed, r.TickRate = r.d.Uint(), r.below(math.MaxInt32)
	for _, list := range []*[]string{&r.Args, &r.Inputs} {
		for range r.names(1) {
			*list = append(*list, r.d.Text())
		}
	}
	for range r.names(2) {
		r.Manifest = append(r.Manifest, Item{r.d.Text(), r.d.Text()})
	}
}

// names reads the length of a list whose items take at least each bytes.
func (r *Reader) names(each int) int {
	n := r.d.Count(each)
	if n > maxNames {
		r.d.Fail(codec.ErrDamaged)
		return 0
	}
	return n
}

func (r *Reader) below(limit int) int {
	n := r.d.Uint()
	if n >= uint64(limit) {
		r.d.Fail(codec.ErrDamaged)
		return 0
	}
	return int(n)
}

// Next reads the entries of Startup, and then on each call those of one tick. It hands each changed record to input,
// and reports whether Hashes now describes the world at the end of that tick.
func (r *Reader) Next(input func(input, player int, record []byte)) (check bool) {
	clear(r.notes)
	for r.d.Err == nil && !r.ended {
		switch r.d.Uint() {
		case entryEnd:
			r.ended = true
		case entryTick:
			return check
		case entryInput:
			kind, player := r.below(len(r.Inputs)), r.below(math.MaxInt32)
			if record := r.d.Take(r.d.Count(1)); r.d.Err == nil {
				input(kind, player, record)
			}
		case entryPart:
			if r.parts = append(r.parts, r.d.Text()); len(r.parts) > maxNames {
				r.d.Fail(codec.ErrDamaged)
			}
		case entryHash:
			part := r.below(len(r.parts))
			if hash := r.d.Take(8); r.d.Err == nil {
				r.Hashes[r.parts[part]] = binary.LittleEndian.Uint64(hash)
			}
		case entryNote:
			key := noteKey{r.d.Text(), r.below(math.MaxInt32)}
			if r.notes[key] = r.d.Take(r.d.Count(1)); len(r.notes) > maxNames {
				r.d.Fail(codec.ErrDamaged)
			}
		case entryCheck:
			check = true
		default:
			r.d.Fail(codec.ErrDamaged)
		}
	}
	return check
}
