package vorbis

import (
	"encoding/binary"
	"math/bits"
)

// A packet is read from the low bits of each byte, and has zeros past its end.
type packet struct {
	data []byte
	at   int64
}

// over reports whether more has been read than there is.
func (p *packet) over() bool { return p.at > 8*int64(len(p.data)) }

func (p *packet) peek() uint32 {
	rest := p.data[min(p.at>>3, int64(len(p.data))):]
	if len(rest) < 8 {
		var padded [8]byte
		copy(padded[:], rest)
		rest = padded[:]
	}
	return uint32(binary.LittleEndian.Uint64(rest) >> (p.at & 7))
}

// read takes up to 31 bits.
func (p *packet) read(n int) int {
	value := p.peek() & (1<<n - 1)
	p.at += int64(n)
	return int(value)
}

func (p *packet) flag() bool { return p.read(1) == 1 }

// width is the bits that it takes to write a number.
func width(n int) int { return bits.Len(uint(n)) }
