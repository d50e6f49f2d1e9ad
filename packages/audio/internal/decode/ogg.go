package decode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sort"

	"github.com/weft-engine/weft/packages/audio/internal/vorbis"
)

// An ogg is given packet by packet to the Vorbis decoder. Beep's own reader drops the centre channel,
// allocates for every page, and takes a file that is cut short for a whole one.
type ogg struct {
	packets [][]byte
	setup   *vorbis.Setup
	marks   []mark
	pages   int
	// start is the frame that the first decoded sample is: negative, if some are to be dropped.
	start   int
	downmix downmix
}

// A mark says which frame comes after a packet.
type mark struct {
	packet int
	frame  int64
}

const (
	vorbisHeaders = 3
	maxPackets    = 1 << 23
)

func parseOgg(f *File, data []byte) error {
	data, _ = skipID3(data)
	o := new(ogg)
	if err := o.readPages(f, data); err != nil {
		return err
	}
	if len(o.packets) < vorbisHeaders || len(o.packets[0]) < 30 || !bytes.HasPrefix(o.packets[1], []byte("\x03vorbis")) {
		return errors.New("it is cut short or damaged: its Vorbis headers are not whole")
	}
	identity := o.packets[0]
	if err := f.setShape(int64(le.Uint32(identity[12:])), int64(identity[11])); err != nil {
		return err
	} else if o.setup, err = vorbis.NewSetup(identity, o.packets[2]); err != nil {
		return fmt.Errorf("it is damaged: %w", err)
	}
	f.readComments(o.packets[1][7:])
	f.format, o.downmix = o, downmixFor(vorbisLayout(f.Channels), f.Channels)
	if len(o.marks) == 0 {
		return nil
	}
	// The first page's position tells whether the stream starts at zero, unless it is also the last, which tells where it ends.
	d, err := o.decoder()
	decoded := 0
	for i := vorbisHeaders; err == nil && i <= o.marks[0].packet; i++ {
		var block [][2]float64
		block, err = d.next()
		decoded += len(block)
	}
	if err != nil {
		return fmt.Errorf("it is damaged: %w", err)
	}
	if offset := o.marks[0].frame - int64(decoded); offset > 0 {
		for i := range o.marks {
			o.marks[i].frame -= offset
		}
	} else if len(o.marks) > 1 {
		o.start = int(offset)
	}
	return f.setFrames(o.marks[len(o.marks)-1].frame)
}

// readPages collects the packets of the first Vorbis stream. They refer to data, unless they span pages.
func (o *ogg) readPages(f *File, data []byte) error {
	const headerBytes, first, last = 27, 2, 4
	var serial, sequence uint32
	var partial []byte
	table, chosen := newCRC(0x04c11db7), false
	for at := 0; at < len(data); {
		page := data[at:]
		if len(page) >= 4 && string(page[:4]) != "OggS" {
			return fmt.Errorf("it is damaged: there is no Ogg page at byte %d", at)
		} else if len(page) < headerBytes || len(page) < headerBytes+int(page[26]) {
			return fmt.Errorf("it is cut short in the page at byte %d", at)
		}
		lacing, size := page[headerBytes:headerBytes+int(page[26])], headerBytes+int(page[26])
		for _, n := range lacing {
			size += int(n)
		}
		if size > len(page) {
			return fmt.Errorf("it is cut short in the page at byte %d", at)
		} else if table.update(table.update(table.update(0, page[:22]), []byte{0, 0, 0, 0}), page[26:size]) != le.Uint32(page[22:]) {
			return fmt.Errorf("it is damaged: the page at byte %d has a wrong checksum", at)
		}
		body := page[headerBytes+len(lacing) : size]
		if o.pages, at = o.pages+1, at+size; !chosen && page[5]&first != 0 && bytes.HasPrefix(body, []byte("\x01vorbis")) {
			chosen, serial, sequence = true, le.Uint32(page[14:]), le.Uint32(page[18:])
		}
		if !chosen || le.Uint32(page[14:]) != serial {
			continue
		} else if le.Uint32(page[18:]) != sequence {
			return fmt.Errorf("it is damaged: a page is missing before byte %d", at-size)
		}
		sequence++
		before, length := len(o.packets), 0
		for _, n := range lacing {
			if length += int(n); n < 255 {
				packet := body[:length]
				if len(partial) > 0 {
					packet = append(partial, packet...)
				}
				o.packets, body, length, partial = append(o.packets, packet), body[length:], 0, nil
			}
		}
		if partial = append(partial, body...); len(o.packets) > maxPackets {
			return fmt.Errorf("it is too long: it has more than %d packets", maxPackets)
		}
		if frame := int64(le.Uint64(page[6:])); frame >= 0 && len(o.packets) > max(before, vorbisHeaders) {
			o.marks = append(o.marks, mark{len(o.packets) - 1, frame})
		}
		if page[5]&last != 0 {
			if bytes.Contains(data[at:min(len(data), at+512)], []byte("\x01vorbis")) {
				f.warn("it is a chain of several streams, and only the first is played")
			}
			return nil
		}
	}
	if !chosen {
		if bytes.Contains(data[:min(len(data), 512)], []byte("OpusHead")) {
			return errors.New("it holds Opus; of Ogg files, only Vorbis can be played")
		}
		return errors.New("it holds no Vorbis stream")
	}
	return errors.New("it is cut short: its last page is missing")
}

func (o *ogg) facts() (map[string]any, error) {
	return map[string]any{"format": "vorbis", "pages": o.pages}, nil
}

func (o *ogg) decoder() (decoder, error) {
	return &oggDecoder{ogg: o, vorbis: o.setup.NewDecoder(), packet: vorbisHeaders, block: make([][2]float64, o.setup.MaxFrames())}, nil
}

type oggDecoder struct {
	*ogg
	vorbis *vorbis.Decoder
	packet int
	block  [][2]float64
}

// seek starts with a packet whose end is known. It yields nothing, and only overlaps the next.
func (d *oggDecoder) seek(frame int) (int, error) {
	d.vorbis.Restart()
	marks := d.marks[:len(d.marks)-1]
	i := sort.Search(len(marks), func(i int) bool { return marks[i].frame > int64(frame) })
	if d.packet = vorbisHeaders; i == 0 || frame == 0 {
		return d.start, nil
	}
	d.packet = marks[i-1].packet
	return int(max(marks[i-1].frame, 0)), nil
}

func (d *oggDecoder) next() ([][2]float64, error) {
	if d.packet == len(d.packets) {
		return nil, io.EOF
	}
	packet := d.packets[d.packet]
	if d.packet++; len(packet) == 0 {
		return nil, nil
	}
	channels, err := d.vorbis.Decode(packet)
	if err != nil {
		return nil, err
	}
	d.block = blank(d.block, len(channels[0]))
	for channel, samples := range channels {
		for i, sample := range samples {
			d.downmix.add(&d.block[i], channel, float64(sample))
		}
	}
	return d.block, nil
}
