package ledger

import (
	"bytes"

	"github.com/weft-engine/weft/archetypes/codec"
)

// A Kind starts each message. docs/rollback.md describes them.
type Kind uint64

// The kinds of message. The first two keep their numbers and their form in every version of the protocol.
const (
	// Hello asks one member for the game.
	Hello Kind = iota
	// Answer is a piece of that member's reply.
	Answer
	// Sit asks for a seat.
	Sit
	// Inputs has a player's input for some ticks, and its hashes of some confirmed ones.
	Inputs
	// Evict is a vote to drop a player.
	Evict
	// Parts has the parts of a hash that is in dispute.
	Parts
	kinds
)

// Start empties an encoder, and begins a message in it.
func Start(e *codec.Encoder, kind Kind) {
	e.Reset()
	e.Uint(uint64(kind))
}

// A Clock is what a player tells the others, so that all can keep to the same pace.
type Clock struct {
	// Tick is the latest that it has run.
	Tick int
	// Lag is half its round trip to the relay, in milliseconds.
	Lag int
	// Paced is false if it runs as fast as it can.
	Paced bool
}

const (
	maxLag = 10_000
	// maxTick is over 200 days of play, and leaves room to add to in 32 bits.
	maxTick = 1 << 30
)

func readTick(d *codec.Decoder) int {
	tick := d.Uint()
	if tick > maxTick {
		d.Fail(codec.ErrDamaged)
		return 0
	}
	return int(tick)
}

// An Outbox gathers a player's input and hashes into messages.
type Outbox struct {
	// next is the tick of the first input in changes, and last is the latest input.
	next, count   int
	last          []byte
	changes, text codec.Encoder
	hashed        int
	hashes        []uint64
}

// Begin starts at a player's first tick.
func (o *Outbox) Begin(tick int) { *o = Outbox{next: tick} }

// Input adds that of the next tick.
func (o *Outbox) Input(input []byte) {
	diff(&o.changes, o.last, input)
	o.last = append(o.last[:0], input...)
	o.count++
}

// Hash adds that of a tick, which follows any that is waiting.
func (o *Outbox) Hash(tick int, hash uint64) {
	if len(o.hashes) == Depth {
		o.hashes = o.hashes[:0]
	}
	if len(o.hashes) == 0 {
		o.hashed = tick
	}
	o.hashes = append(o.hashes, hash)
}

// Waiting returns how many inputs and hashes there are, and the bytes of the inputs.
func (o *Outbox) Waiting() (inputs, hashes, bytes int) {
	return o.count, len(o.hashes), len(o.changes.Bytes)
}

// Take returns all that is waiting as a message, which lasts until the next.
func (o *Outbox) Take(c Clock) []byte {
	e := &o.text
	Start(e, Inputs)
	e.Uint(uint64(c.Tick))
	e.Uint(uint64(c.Lag))
	e.Bool(c.Paced)
	e.Uint(uint64(o.next))
	e.Uint(uint64(o.count))
	e.Bytes = append(e.Bytes, o.changes.Bytes...)
	e.Uint(uint64(o.hashed))
	e.Uint(uint64(len(o.hashes)))
	e.Words(o.hashes)
	o.changes.Reset()
	o.next, o.count, o.hashes = o.next+o.count, 0, o.hashes[:0]
	return e.Bytes
}

// diff writes how one input differs from the last: 0 if it does not, or else its length plus one, and then runs of bytes
// to keep and to replace. Past its end, the last one counts as zeros.
func diff(e *codec.Encoder, last, next []byte) {
	if bytes.Equal(last, next) {
		e.Uint(0)
		return
	}
	e.Uint(uint64(len(next)) + 1)
	same := func(i int) bool {
		return i >= len(next) || i < len(last) && next[i] == last[i] || i >= len(last) && next[i] == 0
	}
	for at := 0; at < len(next); {
		start := at
		for start < len(next) && same(start) {
			start++
		}
		// A new run costs two bytes, so a shorter gap is not worth one.
		end := start
		for !same(end) || !same(end+1) || !same(end+2) {
			end++
		}
		e.Uint(uint64(start - at))
		e.Uint(uint64(end - start))
		e.Bytes, at = append(e.Bytes, next[start:end]...), end
	}
}

// patch appends to an empty slice the input that diff described.
func patch(into, last []byte, d *codec.Decoder) []byte {
	size := d.Uint()
	if size == 0 {
		return append(into, last...)
	} else if size--; size > MaxInput {
		d.Fail(codec.ErrDamaged)
		return into
	}
	into = append(into, last[:min(len(last), int(size))]...)
	for len(into) < int(size) {
		into = append(into, 0)
	}
	for at := uint64(0); at < size && d.Err == nil; {
		keep, replace := d.Uint(), d.Uint()
		if keep > size-at || replace > size-at-keep || keep+replace == 0 {
			d.Fail(codec.ErrDamaged)
			break
		}
		copy(into[at+keep:], d.Take(int(replace)))
		at += keep + replace
	}
	return into
}
