package decode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gopxl/beep/v2"
	beepmp3 "github.com/gopxl/beep/v2/mp3"
)

// An mp3 is decoded by beep, from frames that are found here. Left to itself, it would play the Xing frame and the encoder's
// delay and padding, and seek without the bit reservoir.
type mp3 struct {
	data []byte
	// starts leaves out the Xing frame.
	starts []int32
	header mpegHeader

	id3v2, infoHeader any
	id3v1, varies     bool
	gapless           bool
	delay, padding    int
}

// decoderDelay is the frames by which every decoder's filters lag.
const decoderDelay = 529

func parseMP3(f *File, data []byte) error {
	m := new(mp3)
	data, m.id3v2 = skipID3(data)
	if m.id3v1 = len(data) >= 128 && string(data[len(data)-128:][:3]) == "TAG"; m.id3v1 {
		data = data[:len(data)-128]
	}
	at := findMPEG(data, 0)
	if at < 0 {
		return errors.New("it is cut short or damaged: it has no frame of MPEG Layer III")
	}
	m.data, m.header, f.format = data, headerAt(data, at), m
	if m.header.version() == mpeg25 {
		return fmt.Errorf("it is MPEG-2.5, at %d Hz; save it at 16000 Hz or more", m.header.rate())
	}
	if f.Rate, f.Channels = m.header.rate(), 2; m.header.mono() {
		f.Channels = 1
	}
	if at+m.header.size() > len(data) {
		return errors.New("it is cut short in its first frame")
	}
	declared := m.readInfo(data[at : at+m.header.size()])
	if m.infoHeader != nil {
		at += m.header.size()
	}
	for at >= 0 && at < len(data) && (declared == 0 || int64(len(m.starts)) < declared || m.header.matches(headerAt(data, at))) {
		h := headerAt(data, at)
		if !m.header.matches(h) {
			// What follows the last frame is a tag, but what lies between two is damage.
			lost := at
			if at = findMPEG(data, at+1); at >= 0 {
				return fmt.Errorf("it is damaged: the frames break off, or change their format, %d bytes after the first", lost)
			}
			break
		}
		if at+h.size() > len(data) {
			if declared == 0 {
				f.warn("it is cut short in its last frame, which is left out")
			}
			break
		} else if h.size() <= h.dataAt() {
			return errors.New("it is damaged: a frame has no room for sound")
		}
		m.starts = append(m.starts, int32(at))
		m.varies = m.varies || h.bitRate() != headerAt(data, int(m.starts[0])).bitRate()
		at += h.size()
	}
	// Some encoders count the Xing frame itself.
	if found := int64(len(m.starts)); found < declared-1 || found < declared && m.gapless {
		return fmt.Errorf("it is cut short: it has %d of its %d MPEG frames", found, declared)
	}
	return f.setFrames(m.untrimmed() - int64(m.delay+m.padding))
}

// readInfo reads the Xing, Info or VBRI header, if the first frame is one, and returns the count of frames that it gives.
func (m *mp3) readInfo(frame []byte) (declared int64) {
	if len(frame) >= 54 && string(frame[36:40]) == "VBRI" {
		m.infoHeader = "VBRI"
		return 0
	}
	// Encoders put it in the same place whether or not the frame has a checksum.
	info := frame[min(len(frame), m.header.dataAt()-m.header.sideAt()+4):]
	if len(info) < 12 || string(info[:4]) != "Xing" && string(info[:4]) != "Info" {
		return 0
	}
	flags, at := info[7], 8
	if m.infoHeader = string(info[:4]); flags&1 != 0 {
		declared = int64(be.Uint32(info[8:]))
	}
	for bit, size := range []int{4, 4, 100, 4} {
		at += size * int(flags>>bit&1)
	}
	if m.gapless = len(info) >= at+24 && info[at] != 0; m.gapless {
		packed := be.Uint32(info[at+20:])
		m.delay, m.padding = int(packed>>12&0xfff), int(packed&0xfff)
	}
	return declared
}

func (m *mp3) untrimmed() int64 { return int64(len(m.starts)) * int64(m.header.frames()) }

func (m *mp3) facts() (map[string]any, error) {
	facts := map[string]any{
		"format": "mp3", "mpeg": map[int]string{mpeg1: "1", mpeg2: "2"}[m.header.version()], "id3v1": m.id3v1, "id3v2": m.id3v2,
		"vbr": m.varies, "info_header": m.infoHeader, "mpeg_frames": len(m.starts), "frames_untrimmed": m.untrimmed(),
		"encoder_delay": nil, "encoder_padding": nil, "frames_gapless": nil,
	}
	if m.gapless {
		facts["encoder_delay"], facts["encoder_padding"] = m.delay, m.padding
		facts["frames_gapless"] = m.untrimmed() - int64(m.delay+m.padding)
	}
	return facts, nil
}

func (m *mp3) frame(i int) (mpegHeader, []byte) {
	h := headerAt(m.data, int(m.starts[i]))
	return h, m.data[m.starts[i]:][:h.size()]
}

func (m *mp3) decoder() (decoder, error) {
	return &mp3Decoder{mp3: m, block: make([][2]float64, m.header.frames())}, nil
}

type mp3Decoder struct {
	*mp3
	beep  beep.Streamer
	block [][2]float64

	// at is the next frame to be given to beep, pending what is left of the one before, and past the data of all before that.
	at            int
	pending       bytes.Reader
	rebuilt, past []byte
}

// seek starts early enough for the filters to fill, and for those frames to find their data in the ones before.
func (d *mp3Decoder) seek(frame int) (at int, err error) {
	lead := 0
	if d.gapless {
		lead = d.delay + decoderDelay
	}
	d.at = min(max((frame+lead)/d.header.frames()-2, 0), len(d.starts)-1)
	for needed := 511; d.at > 0 && needed > 0; {
		d.at--
		h, data := d.frame(d.at)
		needed -= len(data) - h.dataAt()
	}
	at, d.past = d.at*d.header.frames()-lead, d.past[:0]
	d.pending.Reset(nil)
	if d.beep, _, err = beepmp3.Decode(io.NopCloser(d)); err != nil {
		err = fmt.Errorf("it is damaged near frame %d: %w", frame, err)
	}
	return at, err
}

func (d *mp3Decoder) next() ([][2]float64, error) {
	n, _ := d.beep.Stream(d.block)
	if n == 0 && d.beep.Err() == nil {
		return nil, io.EOF
	}
	return d.block[:n], d.beep.Err()
}

// Read gives beep the frames, and then a silent one, which brings out what the filters still hold.
func (d *mp3Decoder) Read(p []byte) (int, error) {
	if d.pending.Len() == 0 && d.at <= len(d.starts) {
		d.pending.Reset(d.rebuild())
		d.at++
	}
	return d.pending.Read(p)
}

// rebuild returns the next frame in a form that the decoder gets right.
func (d *mp3Decoder) rebuild() []byte {
	h, frame := d.frame(min(d.at, len(d.starts)-1))
	d.rebuilt = append(d.rebuilt[:0], frame...)
	out := d.rebuilt
	if side := out[h.sideAt():h.dataAt()]; h.reach(frame) > len(d.past) || d.at == len(d.starts) {
		// Its data starts before the first frame that was read. Silent, it still passes the reservoir on.
		if clear(side); h.version() == mpeg1 {
			be.PutUint16(side, uint16(len(d.past))<<7)
		} else {
			side[0] = byte(min(len(d.past), 255))
		}
	}
	d.past = append(d.past, frame[h.dataAt():]...)
	d.past = slices.Delete(d.past, 0, max(0, len(d.past)-511))

	// The decoder takes some padded MPEG-2 frames for a byte shorter than they are, which shifts all later data. So such a frame
	// goes in as one of the largest size, which ends with the bytes that the next frame reaches back for.
	const padded, largest = 1 << 9, 14 << 12
	if h.version() == mpeg2 && h&padded != 0 {
		h = h&^(padded|15<<12) | largest
		out = append(out, make([]byte, max(0, h.size()-len(out)))...)[:h.size()]
		if be.PutUint32(out, uint32(h)); d.at+1 < len(d.starts) {
			next, nextFrame := d.frame(d.at + 1)
			reach := min(next.reach(nextFrame), len(d.past))
			copy(out[len(out)-reach:], d.past[len(d.past)-reach:])
		}
	}
	d.rebuilt = out
	return out
}
