package decode

import (
	"bytes"
	"crypto/md5"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"
	"sort"

	"github.com/mewkiz/flac/frame"
)

// A flac is given block by block to the decoder that beep uses. Beep's own reader drops all channels but two, and
// decodes the whole file to make its first seek.
type flac struct {
	data []byte
	// blocks ends with one that marks the end.
	blocks      []flacBlock
	bits        int
	sum         []byte
	crc8, crc16 *crc
	downmix     downmix
}

type flacBlock struct{ offset, frame int }

func parseFLAC(f *File, data []byte) error {
	const streamInfo, comments = 0, 4
	data, _ = skipID3(data)
	c, total := &flac{crc8: newCRC(0x07 << 24), crc16: newCRC(0x8005 << 16)}, int64(0)
	data = data[4:]
	for last := false; !last; {
		if len(data) < 4 || len(data)-4 < int(be.Uint32(data)&0xffffff) {
			return errors.New("it is cut short in its header")
		}
		kind, body := data[0]&0x7f, data[4:4+be.Uint32(data)&0xffffff]
		last, data = data[0]&0x80 != 0, data[4+len(body):]
		switch {
		case kind == comments:
			f.readComments(body)
		case kind == streamInfo && len(body) >= 34:
			packed := be.Uint64(body[10:])
			if err := f.setShape(int64(packed>>44), int64(packed>>41&7)+1); err != nil {
				return err
			}
			c.bits, total, c.sum = int(packed>>36&31)+1, int64(packed&(1<<36-1)), body[18:34]
		}
	}
	if c.bits == 0 {
		return errors.New("it is damaged: it has no STREAMINFO block")
	} else if c.bits < 4 || c.bits > 24 {
		return fmt.Errorf("its samples have %d bits; FLAC can be played with 4 to 24", c.bits)
	} else if err := f.setFrames(total); err != nil || len(data) == 0 && total == 0 {
		return err
	}
	f.format, c.data, c.downmix = c, data, downmixFor(usualLayout(f.Channels), f.Channels)
	found := c.index()
	if len(c.blocks) > maxPackets {
		return fmt.Errorf("it is too long: it has more than %d blocks", maxPackets)
	} else if found == 0 || found < total {
		return fmt.Errorf("it is cut short or damaged: it has %d of its %d frames", found, total)
	} else if _, err := c.block(len(c.blocks)-2, new(bytes.Reader)); err != nil {
		return fmt.Errorf("it is cut short or damaged near frame %d: %w", c.blocks[len(c.blocks)-2].frame, err)
	} else if total == 0 {
		return f.setFrames(found)
	}
	return nil
}

// index finds the blocks without decoding them: one ends where its checksum comes out right and another starts.
func (c *flac) index() (frames int64) {
	end := 0
	for at := 0; frames <= MaxFrames && len(c.blocks) <= maxPackets; {
		length, size := c.header(c.data[at:])
		if length == 0 {
			break
		}
		c.blocks, frames = append(c.blocks, flacBlock{at, int(frames)}), frames+int64(size)
		end = len(c.data)
		// The last block can be followed by a tag.
		for sum := uint32(0); at < len(c.data); {
			if sum, at = c.crc16.add(sum, c.data[at]), at+1; sum == 0 {
				if end = at; c.startsBlock(at) {
					break
				}
			}
		}
	}
	c.blocks = append(c.blocks, flacBlock{end, int(frames)})
	return frames
}

func (c *flac) startsBlock(at int) bool {
	length, _ := c.header(c.data[at:])
	return length > 0
}

// header returns the length of the block header that b starts with, and the block's frames, or zeros.
func (c *flac) header(b []byte) (length, frames int) {
	if len(b) < 6 || b[0] != 0xff || b[1]&0xfe != 0xf8 || b[2]>>4 == 0 {
		return 0, 0
	}
	size, rate := b[2]>>4, b[2]&15
	sizeAt := 4 + max(1, bits.LeadingZeros8(^b[4]))
	length = sizeAt + 1 + int([16]byte{6: 1, 7: 2}[size]+[16]byte{12: 1, 13: 2, 14: 2}[rate])
	if len(b) < length || c.crc8.update(0, b[:length]) != 0 {
		return 0, 0
	}
	switch {
	case size == 1:
		return length, 192
	case size <= 5:
		return length, 576 << (size - 2)
	case size == 6:
		return length, int(b[sizeAt]) + 1
	case size == 7:
		return length, int(be.Uint16(b[sizeAt:])) + 1
	}
	return length, 256 << (size - 8)
}

func (c *flac) block(i int, reader *bytes.Reader) (*frame.Frame, error) {
	data := c.data[c.blocks[i].offset:c.blocks[i+1].offset]
	if rate := data[2] & 15; rate == 2 || rate == 7 {
		if c.crc16.update(0, data) != 0 {
			return nil, errors.New("a block has a wrong checksum")
		}
		// The decoder logs a line for each block at 24 or 176.4 kHz, so it is told to take the rate from the file's header.
		length, _ := c.header(data)
		data = bytes.Clone(data)
		data[2] &^= 15
		data[length-1] = byte(c.crc8.update(0, data[:length-1]) >> 24)
		be.PutUint16(data[len(data)-2:], uint16(c.crc16.update(0, data[:len(data)-2])>>16))
	}
	reader.Reset(data)
	f, err := frame.New(reader)
	if err == nil {
		f.BitsPerSample = uint8(c.bits) // A block can leave that to the header too, which the decoder does not know.
		err = f.Parse()
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("a block ends too soon")
	} else if err == nil && (len(f.Subframes) != len(c.downmix) || int(f.BlockSize) != c.blocks[i+1].frame-c.blocks[i].frame) {
		return nil, errors.New("a block does not match the header")
	}
	return f, err
}

func (c *flac) facts() (map[string]any, error) {
	hash, reader := md5.New(), new(bytes.Reader)
	for i := range len(c.blocks) - 1 {
		f, err := c.block(i, reader)
		if err != nil {
			return nil, err
		}
		f.Hash(hash)
	}
	sum := hash.Sum(nil)
	if !bytes.Equal(sum, c.sum) && !bytes.Equal(c.sum, make([]byte, md5.Size)) {
		return nil, errors.New("it is damaged: its samples do not have the MD5 sum that its header gives")
	}
	return map[string]any{"format": "flac", "bits": c.bits, "pcm_md5": hex.EncodeToString(sum)}, nil
}

func (c *flac) decoder() (decoder, error) { return &flacDecoder{flac: c}, nil }

type flacDecoder struct {
	*flac
	at     int
	reader bytes.Reader
	frames [][2]float64
}

func (d *flacDecoder) seek(frame int) (int, error) {
	d.at = sort.Search(len(d.blocks), func(i int) bool { return d.blocks[i].frame > frame }) - 1
	return d.blocks[d.at].frame, nil
}

func (d *flacDecoder) next() ([][2]float64, error) {
	if d.at == len(d.blocks)-1 {
		return nil, io.EOF
	}
	f, err := d.block(d.at, &d.reader)
	if err != nil {
		return nil, err
	}
	d.at, d.frames = d.at+1, blank(d.frames, int(f.BlockSize))
	scale := math.Ldexp(1, 1-d.bits)
	for channel, sub := range f.Subframes {
		for i, sample := range sub.Samples {
			d.downmix.add(&d.frames[i], channel, float64(sample)*scale)
		}
	}
	return d.frames, nil
}
