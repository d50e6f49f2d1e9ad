package wire

import "math/bits"

// Version is that of the protocol.
const Version = 1

// The first byte of a message says what it is.
const (
	// Greeting is the first message of either side.
	Greeting byte = iota
	// Part is a piece of a frame, and LastPart ends one.
	Part
	LastPart
	// Calls holds a client's calls.
	Calls
	// Receipt says how many bytes of frames a client has had in all.
	Receipt
	// Again asks for the whole state.
	Again
)

const (
	// MaxSlots bounds the replicated entities of a server. Slot 0 stands for its resources.
	MaxSlots = 1 << 20
	// MaxFrame bounds the bytes of a frame.
	MaxFrame = 16 << 20
	// MaxFields is the most fields that a type can have flagged.
	MaxFields = 64

	maxTick = 1 << 48
	maxSpan = 1 << 16
)

// The sections of a frame.
const (
	// Moves has a record for each entity whose transform is to be blended over the frame's span.
	Moves = iota
	// Departures has the slot of each entity that the client loses.
	Departures
	// Arrivals has the slot and the handle of each that it gains.
	Arrivals
	// Changes has a record for each entity that has changed in other ways.
	Changes
	// States has a record with all the components of an entity.
	States
	// Events has the number and the value of each event.
	Events
	sections
)

// A Frame takes a client's world from one tick of the server to a later one.
type Frame struct {
	// Tick is when the frame holds, and Span the number of ticks before that over which its moves were made.
	Tick, Span int64
	// Fresh is set if the client must first forget all that it has, and Whole if it then lacks nothing.
	Fresh, Whole bool
	Sections     [sections][]byte
}

// Clear empties the sections.
func (f *Frame) Clear() {
	for i := range f.Sections {
		f.Sections[i] = f.Sections[i][:0]
	}
}

// Len returns the bytes in the sections.
func (f *Frame) Len() (n int) {
	for _, s := range f.Sections {
		n += len(s)
	}
	return n
}

// Append writes the frame.
func (f *Frame) Append(b []byte) []byte {
	var flags byte
	for i, s := range f.Sections {
		flags |= bit(len(s) > 0) << i
	}
	flags |= bit(f.Fresh)<<sections | bit(f.Whole)<<(sections+1)
	b = AppendUint(AppendUint(append(b, flags), uint64(f.Tick)), uint64(f.Span))
	for _, s := range f.Sections {
		if len(s) > 0 {
			b = AppendBlock(b, s)
		}
	}
	return b
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// ParseFrame reads what [Frame.Append] wrote. The sections are parts of b.
func ParseFrame(b []byte) (f Frame, err error) {
	if len(b) == 0 {
		return f, ErrDamaged
	}
	flags, r := b[0], Reader{Bytes: b[1:]}
	tick, span := r.Uint(), r.Uint()
	if tick >= maxTick || span == 0 || span >= maxSpan {
		return f, ErrDamaged
	}
	f = Frame{Tick: int64(tick), Span: int64(span), Fresh: flags>>sections&1 != 0, Whole: flags>>(sections+1) != 0}
	for i := range f.Sections {
		if flags>>i&1 != 0 {
			f.Sections[i] = r.Block()
		}
	}
	return f, r.End()
}

// A Record is a slot and one or more entries, each of which is followed by the values of its fields.
// The zero Record is ready to be written.
type Record struct {
	// last is where the latest entry starts, plus one.
	last int
}

// An Entry says what has become of one component.
type Entry struct {
	Kind    int
	Removed bool
	// Fields has a bit for each field that follows.
	Fields uint64
	// More is set, by [Reader.Entry], if another entry follows.
	More bool
}

// Append adds an entry to the record at the end of b, which it starts if need be.
func (r *Record) Append(b []byte, slot int32, e Entry) []byte {
	if r.last == 0 {
		b = AppendUint(b, slot)
	} else {
		b[r.last-1] |= 1
	}
	r.last = len(b) + 1
	if b = AppendUint(b, e.Kind<<2|int(bit(e.Removed))<<1); e.Removed {
		return b
	}
	return AppendUint(b, e.Fields)
}

// Entry reads an entry of one of so many kinds.
func (r *Reader) Entry(kinds int) Entry {
	head := r.Below(kinds << 2)
	e := Entry{Kind: head >> 2, Removed: head&2 != 0, More: head&1 != 0}
	if !e.Removed {
		e.Fields = r.Uint()
	}
	return e
}

// Fits reports whether the entry names only fields that a type with so many has.
func (e Entry) Fits(fields int) bool { return bits.Len64(e.Fields) <= fields }
