// Package vorbis decodes the packets of a Vorbis I stream.
//
// It is here because the decoder that beep uses allocates several times for each packet, inside code that cannot be given
// buffers. This one allocates only when a [Decoder] is made, and the tests compare it with that one.
package vorbis

import (
	"bytes"
	"errors"
	"math"
)

// A Setup is what a stream's headers say. It never changes, and any number of decoders can share it.
type Setup struct {
	channels int
	// blocks has the short size, then the long.
	blocks [2]block
	books  []codebook
	modes  []mode
	// levels turns the heights of a floor into amplitudes, over 140 dB.
	levels [256]float32
}

type mode struct {
	long bool
	*mapping
}

type mapping struct {
	// couples holds pairs of channels: a magnitude and an angle.
	couples [][2]int
	submaps []submap
}

type submap struct {
	channels []int
	floor    floor
	residue  *residue
}

// A header is a packet that remembers whether anything in it has been out of range.
type header struct {
	packet
	bad bool
}

func (h *header) require(ok bool) { h.bad = h.bad || !ok }

// index reads a position in a list, which must not be empty.
func (h *header) index(size, length int) int {
	i := h.read(size)
	h.require(i < length)
	return min(i, length-1)
}

// NewSetup reads the first and the third of a stream's headers.
func NewSetup(identity, setup []byte) (*Setup, error) {
	if len(identity) < 30 || !bytes.HasPrefix(identity, []byte("\x01vorbis\x00\x00\x00\x00")) || identity[11] == 0 {
		return nil, errors.New("its first header is not that of Vorbis I")
	}
	short, long := identity[28]&15, identity[28]>>4
	if short < 6 || long < short || long > 13 {
		return nil, errors.New("its block sizes are not those of Vorbis")
	} else if !bytes.HasPrefix(setup, []byte("\x05vorbis")) {
		return nil, errCodebooks
	}
	s := &Setup{channels: int(identity[11]), blocks: [2]block{newBlock(1 << short), newBlock(1 << long)}}
	for i := range s.levels {
		s.levels[i] = float32(math.Pow(10, float64(i-255)*7/256))
	}
	h, room := &header{packet: packet{data: setup[7:]}}, int64(maxValues)
	s.books = make([]codebook, h.read(8)+1)
	for i := range s.books {
		if err := s.books[i].parse(&h.packet, &room); err != nil {
			return nil, err
		}
	}
	if s.parseModes(h); h.bad || !h.flag() {
		return nil, errors.New("its Vorbis setup header is malformed")
	}
	return s, nil
}

func (s *Setup) parseModes(h *header) {
	for range h.read(6) + 1 {
		h.require(h.read(16) == 0) // Vorbis I has no transforms in time.
	}
	floors := make([]floor, h.read(6)+1)
	for i := range floors {
		if h.index(16, 2) == 0 {
			floors[i] = s.parsePoles(h)
		} else {
			floors[i] = s.parseLines(h)
		}
	}
	residues := make([]residue, h.read(6)+1)
	for i := range residues {
		residues[i] = s.parseResidue(h)
	}
	mappings := make([]mapping, h.read(6)+1)
	for i := range mappings {
		mappings[i] = s.parseMapping(h, floors, residues)
	}
	s.modes = make([]mode, h.read(6)+1)
	for i := range s.modes {
		s.modes[i].long = h.flag()
		h.require(h.read(16)+h.read(16) == 0)
		s.modes[i].mapping = &mappings[h.index(8, len(mappings))]
	}
}

func (s *Setup) parseMapping(h *header, floors []floor, residues []residue) mapping {
	h.require(h.read(16) == 0)
	m := mapping{submaps: make([]submap, 1)}
	if h.flag() {
		m.submaps = make([]submap, h.read(4)+1)
	}
	if h.flag() {
		for range h.read(8) + 1 {
			magnitude, angle := h.index(width(s.channels-1), s.channels), h.index(width(s.channels-1), s.channels)
			h.require(magnitude != angle)
			m.couples = append(m.couples, [2]int{magnitude, angle})
		}
	}
	h.require(h.read(2) == 0)
	for channel := range s.channels {
		own := &m.submaps[0]
		if len(m.submaps) > 1 {
			own = &m.submaps[h.index(4, len(m.submaps))]
		}
		own.channels = append(own.channels, channel)
	}
	for i := range m.submaps {
		h.read(8)
		m.submaps[i].floor, m.submaps[i].residue = floors[h.index(8, len(floors))], &residues[h.index(8, len(residues))]
	}
	return m
}

func (s *Setup) book(h *header) *codebook { return &s.books[h.index(8, len(s.books))] }

func (s *Setup) vectorBook(h *header) *codebook {
	book := s.book(h)
	h.require(book.values != nil)
	return book
}
