package wire

import "math"

// A Header starts a frame.
type Header struct {
	// Received is how many records the sender has had from the other side, ever.
	Received uint64
	// Stamp, unless zero, is a client's clock. The relay sends it back at once.
	Stamp uint64
}

// Append adds the header to b.
func (h Header) Append(b []byte) []byte { return appendNumbers(append(b, 0), h.Received, h.Stamp) }

// ParseHeader splits a frame into its header and its records.
func ParseHeader(frame []byte) (Header, []byte, error) {
	c := cursor{rest: frame}
	c.number(0)
	h := Header{Received: c.number(math.MaxUint64), Stamp: c.number(math.MaxInt64)}
	return h, c.rest, c.err()
}

// A Kind says what a record is.
type Kind uint8

// What a relay sends. The record's member is who it is from, or about.
const (
	Data Kind = iota
	Joined
	Left
	Away
	Back
	Private
)

// What a client sends. The record's member is who it is for, so there is nowhere to claim to be another.
const (
	Send Kind = 16 + iota
	Kick
	Leave
)

// FromRelay reports whether it is for a relay to send this kind, and not for a client.
func (k Kind) FromRelay() bool { return k < Send }

// A Record is one item of the stream that survives a cut.
type Record struct {
	Kind   Kind
	Member uint32
	Data   []byte
}

// Append adds the record to b.
func (r Record) Append(b []byte) []byte {
	return append(appendNumbers(b, uint64(r.Kind), uint64(r.Member), uint64(len(r.Data))), r.Data...)
}

// ParseRecord returns the first record, whose data is a part of b, and what follows it.
func ParseRecord(b []byte) (Record, []byte, error) {
	c := cursor{rest: b}
	r := Record{Kind: Kind(c.number(uint64(Leave))), Member: uint32(c.number(math.MaxUint32))}
	switch r.Kind {
	case Data, Private, Send:
		r.Data = c.sized(MaxMessage)
	case Kick:
		r.Data = c.sized(MaxText)
	case Joined, Left, Away, Back, Leave:
		c.sized(0)
	default:
		c.bad = true
	}
	return r, c.rest, c.err()
}
