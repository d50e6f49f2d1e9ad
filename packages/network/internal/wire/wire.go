// Package wire is the protocol between a relay and its clients. The manual's page on the relay sets out every byte.
//
// A client opens with a [Hello], and the relay answers with a [Welcome] or a [Bye]. From then on both send frames, each a
// [Header] and then whole [Record] values. Each side counts the records that it has received, and the other keeps those
// that it has sent until it hears that count, which is what lets a new socket go on where a cut one stopped.
package wire

import (
	"encoding/binary"
	"errors"
	"time"
)

// Version changes whenever a relay and a client of different ages could misunderstand each other.
const Version = 1

// The limits, in bytes.
const (
	MaxMessage  = 64 << 10
	MaxPassword = 256
	// MaxText bounds the reason for a kick, or in a Bye.
	MaxText = 512
	// MaxRecord is a message with the longest of prefixes.
	MaxRecord = MaxMessage + 1 + binary.MaxVarintLen32 + 3
	// MaxFrame bounds a WebSocket message.
	MaxFrame = MaxMessage + 64
	// MaxHello leaves room for later versions, which must be told that they are too new.
	MaxHello = 1024
	// Batch is the size past which a frame takes no second record, so that a slow link still shows signs of life.
	Batch = 32 << 10
)

// A receiver acknowledges at once when it has this many records or bytes to acknowledge. Less can wait for a lift.
const (
	AckRecords = 128
	AckBytes   = 16 << 10
)

// ErrMalformed is what every decoder returns for bytes that break the protocol.
var ErrMalformed = errors.New("malformed message")

// Beat is how often each side must send something, on a relay with this grace.
func Beat(grace time.Duration) time.Duration {
	return min(max(grace/15, 100*time.Millisecond), time.Second)
}

// A cursor reads fields until one is missing or out of range, and only zeros after that.
type cursor struct {
	rest []byte
	bad  bool
}

func (c *cursor) number(most uint64) uint64 {
	value, n := binary.Uvarint(c.rest)
	// A padded number is refused, so that a value has one spelling and a known greatest size.
	if c.bad || n <= 0 || value > most || n > 1 && c.rest[n-1] == 0 {
		c.bad = true
		return 0
	}
	c.rest = c.rest[n:]
	return value
}

func (c *cursor) bytes(n int) []byte {
	if c.bad || n > len(c.rest) {
		c.bad = true
		return nil
	}
	taken := c.rest[:n:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) sized(most uint64) []byte { return c.bytes(int(c.number(most))) }

func (c *cursor) err() error {
	if c.bad {
		return ErrMalformed
	}
	return nil
}

func (c *cursor) end() error {
	c.bad = c.bad || len(c.rest) > 0
	return c.err()
}

func appendNumbers(b []byte, numbers ...uint64) []byte {
	for _, n := range numbers {
		b = binary.AppendUvarint(b, n)
	}
	return b
}
