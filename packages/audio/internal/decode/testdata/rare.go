//go:build ignore

// Rare writes an Ogg Vorbis file of noise, with what today's encoders never use: floor 0 of an odd and an even order,
// residue 0, and codebooks that are ordered, listed and cumulative.
package main

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"os"
)

type packet struct {
	data []byte
	bits int
}

// put takes pairs of a width and a value.
func (p *packet) put(fields ...int) *packet {
	for ; len(fields) > 0; fields = fields[2:] {
		for i := range fields[0] {
			if p.bits%8 == 0 {
				p.data = append(p.data, 0)
			}
			p.data[len(p.data)-1] |= byte(fields[1]>>i&1) << (p.bits % 8)
			p.bits++
		}
	}
	return p
}

func header(kind byte) *packet { return &packet{append([]byte{kind}, "vorbis"...), 56} }

func page(flags byte, number uint32, frame uint64, packets ...*packet) {
	le := binary.LittleEndian
	out := le.AppendUint32(le.AppendUint32(le.AppendUint64(append([]byte("OggS\x00"), flags), frame), 1), number)
	out = append(out, 0, 0, 0, 0, byte(len(packets)))
	var body bytes.Buffer
	for _, p := range packets {
		out = append(out, byte(len(p.data)))
		body.Write(p.data)
	}
	out = append(out, body.Bytes()...)
	var sum uint32
	for _, b := range out {
		sum ^= uint32(b) << 24
		for range 8 {
			sum = sum<<1 ^ sum>>31*0x04c11db7
		}
	}
	le.PutUint32(out[22:], sum)
	os.Stdout.Write(out)
}

func main() {
	const book, one = 0x564342, 788<<21 | 1
	setup := header(5).put(8, 2)
	setup.put(24, book, 16, 2, 24, 4, 1, 1, 5, 1, 3, 4, 4, 2, 32, one-1<<21, 32, one-7<<21, 4, 3, 1, 1, 32, 0x1f83a65c)
	setup.put(24, book, 16, 2, 24, 4, 2, 0, 5, 1, 5, 2, 5, 0, 5, 2, 4, 0)
	setup.put(24, book, 16, 2, 24, 5, 2, 2, 6, 3, 1, 0, 6, 3, 6, 3, 6, 3, 4, 1, 32, 1<<31|(one-7<<21), 32, one-6<<21, 4, 0, 1, 0, 2, 2)
	setup.put(6, 0, 16, 0, 6, 1)
	for _, order := range []int{4, 5} {
		setup.put(16, 0, 8, order, 16, 8000, 16, 40, 6, 4, 8, 3, 4, 1, 8, 0, 8, 0)
	}
	setup.put(6, 1)
	for kind := range 2 {
		setup.put(16, kind, 24, 0, 24, 56, 24, 7, 6, 1, 8, 1, 4, 1, 4, 3, 8, 2, 8, 2, 8, 2)
	}
	setup.put(6, 0, 16, 0, 1, 1, 4, 1, 1, 0, 2, 0, 4, 0, 4, 1, 8, 0, 8, 0, 8, 0, 8, 0, 8, 1, 8, 1)
	setup.put(6, 1, 1, 0, 32, 0, 8, 0, 1, 1, 32, 0, 8, 0, 1, 1)
	page(2, 0, 0, header(1).put(32, 0, 8, 2, 32, 8000, 32, 0, 32, 0, 32, 0, 4, 6, 4, 7, 1, 1))
	page(0, 1, 0, header(3).put(32, 0, 32, 0, 1, 1), setup)

	random, long := rand.New(rand.NewPCG(1, 2)), []int{0, 0, 1, 1, 1, 0, 0, 1, 0, 1, 1, 0}
	var audio []*packet
	frames := 0
	for i := 1; i < len(long)-1; i++ {
		p := new(packet).put(1, 0, 1, long[i], long[i], long[i-1], long[i], long[i+1])
		for words := range 2 {
			p.put(4, 1+random.IntN(15), 2, words, 4+2*words, random.Int())
		}
		for range 8 {
			p.put(60, random.Int())
		}
		if audio = append(audio, p); i > 1 {
			frames += 16<<long[i-1] + 16<<long[i]
		}
	}
	page(4, 2, uint64(frames), audio...)
}
