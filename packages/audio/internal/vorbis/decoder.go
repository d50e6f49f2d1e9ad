package vorbis

import (
	"errors"
	"slices"
)

var errPacket = errors.New("a packet is not Vorbis audio")

// A Decoder turns a stream's packets into samples, in order.
type Decoder struct {
	setup    *Setup
	packet   packet
	channels []channel
	// previous is the size of the block whose second half is in the channels' tails, or zero.
	previous int

	out, vectors [][]float32
	samples, all []float32
	classes      []uint8
	points       []complex128
}

type channel struct {
	curve, spectrum, tail []float32
	// A channel that is silent still has a residue if it is coupled with one that is not.
	sounds, coded bool
}

// NewDecoder returns a decoder that is at the start of the stream.
func (s *Setup) NewDecoder() *Decoder {
	half := s.blocks[1].size / 2
	d := &Decoder{
		setup: s, vectors: make([][]float32, 0, s.channels), samples: make([]float32, 2*half), all: make([]float32, s.channels*half),
		classes: make([]uint8, s.channels*half), points: make([]complex128, half/2),
	}
	for range s.channels {
		d.channels = append(d.channels, channel{curve: make([]float32, half), spectrum: make([]float32, half), tail: make([]float32, half)})
		d.out = append(d.out, make([]float32, half))
	}
	return d
}

// MaxFrames is the most that one packet gives.
func (s *Setup) MaxFrames() int { return s.blocks[1].size / 2 }

// Restart is for a packet that does not follow the last one.
func (d *Decoder) Restart() { d.previous = 0 }

// Decode returns each channel's samples from the middle of the last packet to the middle of this one, and so none for the first.
// They last until the next call. A packet that ends early gives what it has, as the format allows.
func (d *Decoder) Decode(data []byte) ([][]float32, error) {
	s, p := d.setup, &d.packet
	*p = packet{data: data}
	isHeader, number := p.flag(), p.read(width(len(s.modes)-1))
	if isHeader || number >= len(s.modes) {
		return nil, errPacket
	}
	m, b := s.modes[number], &s.blocks[0]
	in, out := b.slope, b.slope
	if m.long {
		b = &s.blocks[1]
		in, out = s.blocks[p.read(1)].slope, s.blocks[p.read(1)].slope
	}
	half, samples := b.size/2, d.samples[:b.size]
	d.readSpectra(m.mapping, half)
	for i := range d.channels {
		c := &d.channels[i]
		if clear(samples); c.sounds {
			for k, level := range c.curve[:half] {
				c.spectrum[k] *= level
			}
			b.inverse(samples, c.spectrum, d.points)
			window(samples, in, out)
		}
		d.out[i] = overlap(d.out[i], c.tail[:d.previous/2], samples[:half])
		copy(c.tail, samples[half:])
	}
	d.previous = b.size
	return d.out, nil
}

func (d *Decoder) readSpectra(m *mapping, half int) {
	for i := range d.channels {
		c := &d.channels[i]
		c.spectrum = c.spectrum[:half]
		clear(c.spectrum)
		own := slices.IndexFunc(m.submaps, func(s submap) bool { return slices.Contains(s.channels, i) })
		c.sounds = m.submaps[own].floor.decode(&d.packet, c.curve[:half])
		c.coded = c.sounds
	}
	for _, pair := range m.couples {
		a, b := &d.channels[pair[0]], &d.channels[pair[1]]
		a.coded, b.coded = a.coded || b.coded, a.coded || b.coded
	}
	for i := range m.submaps {
		d.readResidue(&m.submaps[i], half)
	}
	for _, pair := range slices.Backward(m.couples) {
		uncouple(d.channels[pair[0]].spectrum, d.channels[pair[1]].spectrum)
	}
}

func (d *Decoder) readResidue(s *submap, half int) {
	vectors := d.vectors[:0]
	for _, i := range s.channels {
		if c := &d.channels[i]; c.coded {
			vectors = append(vectors, c.spectrum)
		}
	}
	if len(vectors) == 0 {
		return
	} else if s.residue.kind != interleaved {
		s.residue.decode(&d.packet, vectors, d.classes)
		return
	}
	all := d.all[:len(s.channels)*half]
	clear(all)
	s.residue.decode(&d.packet, append(vectors[:0], all), d.classes)
	for lane, i := range s.channels {
		spectrum := d.channels[i].spectrum
		for k := range spectrum {
			spectrum[k] = all[k*len(s.channels)+lane]
		}
	}
}

func uncouple(magnitudes, angles []float32) {
	for i, m := range magnitudes {
		away := angles[i]
		if m <= 0 {
			away = -away
		}
		if angles[i] > 0 {
			angles[i] = m - away
		} else {
			magnitudes[i], angles[i] = m+away, m
		}
	}
}

// overlap adds the halves of two blocks, whose middles meet.
func overlap(out, tail, head []float32) []float32 {
	if len(tail) == 0 {
		return out[:0]
	}
	out = out[:(len(tail)+len(head))/2]
	clear(out[copy(out, tail):])
	shared := min(len(out), len(head))
	for i, x := range head[len(head)-shared:] {
		out[len(out)-shared+i] += x
	}
	return out
}
