package decode

import (
	"bytes"
	"fmt"
)

// An mpegHeader is the first four bytes of an MP3 frame.
type mpegHeader uint32

const mpeg1, mpeg2, mpeg25 = 3, 2, 0

func (h mpegHeader) version() int { return int(h >> 19 & 3) }
func (h mpegHeader) layer() int   { return 4 - int(h>>17&3) }
func (h mpegHeader) bitRate() int { return int(h >> 12 & 15) }
func (h mpegHeader) mono() bool   { return h>>6&3 == 3 }

func (h mpegHeader) valid() bool {
	return h>>21 == 0x7ff && h.version() != 1 && h.layer() == 3 && h.bitRate()%15 != 0 && h>>10&3 != 3 && h&3 != 2
}

// matches reports whether two frames can be of one stream.
func (h mpegHeader) matches(o mpegHeader) bool {
	return o.valid() && (h^o)&0x001e0c00 == 0 && h.mono() == o.mono()
}

func (h mpegHeader) rate() int {
	return [...]int{44100, 48000, 32000}[h>>10&3] >> [...]int{mpeg1: 0, mpeg2: 1, mpeg25: 2}[h.version()]
}

func (h mpegHeader) frames() int {
	if h.version() == mpeg1 {
		return 1152
	}
	return 576
}

func (h mpegHeader) size() int {
	kilobits := [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	if h.version() == mpeg1 {
		kilobits = [...]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	}
	return h.frames()*125*kilobits[h.bitRate()]/h.rate() + int(h>>9&1)
}

// sideAt is where the side information starts, after the header and its checksum, and dataAt is where that ends.
func (h mpegHeader) sideAt() int { return 6 - 2*int(h>>16&1) }

func (h mpegHeader) dataAt() int {
	switch {
	case h.version() == mpeg1 && !h.mono():
		return h.sideAt() + 32
	case h.version() != mpeg1 && h.mono():
		return h.sideAt() + 9
	}
	return h.sideAt() + 17
}

// reach is how many bytes of the earlier frames' data a frame's own starts with.
func (h mpegHeader) reach(frame []byte) int {
	if h.version() == mpeg1 {
		return int(be.Uint16(frame[h.sideAt():]) >> 7)
	}
	return int(frame[h.sideAt()])
}

func headerAt(data []byte, at int) mpegHeader {
	if at+4 > len(data) {
		return 0
	}
	return mpegHeader(be.Uint32(data[at:]))
}

// findMPEG returns the place of the first frame that is followed by two more or by the end, or -1.
func findMPEG(data []byte, from int) int {
	for at := from; at+4 <= len(data); at++ {
		h := headerAt(data, at)
		if !h.valid() {
			continue
		}
		next, run := at, 0
		for ; run < 3 && h.matches(headerAt(data, next)); run++ {
			next += headerAt(data, next).size()
		}
		if run == 3 || next == len(data) || at == 0 && next > len(data) {
			return at
		}
	}
	return -1
}

// skipID3 returns what follows the ID3v2 tags at the start, and the first one's version, or nil.
func skipID3(data []byte) (rest []byte, version any) {
	for len(data) >= 10 && bytes.HasPrefix(data, []byte("ID3")) {
		if version == nil {
			version = fmt.Sprintf("2.%d", data[3])
		}
		size := int(data[6]&127)<<21 | int(data[7]&127)<<14 | int(data[8]&127)<<7 | int(data[9]&127)
		data = data[min(len(data), 10+size+10*int(data[5]>>4&1)):]
	}
	return data, version
}
