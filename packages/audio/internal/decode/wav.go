package decode

import (
	"errors"
	"fmt"
	"io"
	"math"
)

// A wav is read here, since beep refuses float and 32-bit samples.
type wav struct {
	data              []byte
	float, extensible bool
	// width is the bytes of one sample.
	width, validBits, fmtBytes int
	chunks                     []string
	downmix                    downmix
}

const maxChunks = 10_000

func parseWAV(f *File, data []byte) error {
	data, _ = skipID3(data)
	w, found, declared := new(wav), false, int64(-1)
	for rest := data[min(len(data), 12):]; len(rest) >= 8; {
		name, size, body := string(rest[:4]), int64(le.Uint32(rest[4:])), rest[8:]
		if name == "data" && declared >= 0 {
			size = declared
		} else if name == "data" && (size >= 0x7fff0000 || size == 0 && le.Uint32(data[4:]) <= uint32(len(data)-len(body)-8)) {
			// A program that writes to a pipe cannot go back to fill the size in.
			size = int64(len(body))
		}
		if size > int64(len(body)) {
			if found && w.width != 0 {
				break // What follows the sound is no loss.
			}
			return fmt.Errorf("it is cut short: the chunk %q has %d of its %d bytes", name, len(body), size)
		}
		if w.chunks = append(w.chunks, name); len(w.chunks) > maxChunks {
			return fmt.Errorf("it has more than %d chunks", maxChunks)
		}
		rest, body = body[min(size+size&1, int64(len(body))):], body[:size]
		switch {
		case name == "fmt " && w.width == 0:
			if err := w.readFormat(f, body); err != nil {
				return err
			}
		case name == "data" && !found:
			w.data, found = body, true
		case name == "ds64" && size >= 16:
			declared = int64(le.Uint64(body[8:]) & math.MaxInt64)
		case name == "smpl" && size >= 60 && le.Uint32(body[28:]) > 0:
			f.LoopStart, f.LoopEnd = int(int32(le.Uint32(body[44:]))), int(int32(le.Uint32(body[48:])))+1
		}
	}
	if w.width == 0 {
		return errors.New(`it is cut short or damaged: it has no "fmt " chunk`)
	} else if !found {
		return errors.New(`it is cut short or damaged: it has no "data" chunk`)
	}
	w.data = w.data[:len(w.data)-len(w.data)%w.stride()]
	for i := 0; w.float && i < len(w.data); i += w.width {
		if sample := w.sample(i); math.IsNaN(sample) || math.IsInf(sample, 0) {
			return fmt.Errorf("it is damaged: frame %d is %v", i/w.stride(), sample)
		}
	}
	f.format = w
	return f.setFrames(int64(len(w.data) / w.stride()))
}

func (w *wav) readFormat(f *File, body []byte) error {
	const pcm, float, extensible = 1, 3, 0xfffe
	if len(body) < 16 || le.Uint16(body) == extensible && len(body) < 40 {
		return fmt.Errorf(`it is damaged: its "fmt " chunk has only %d bytes`, len(body))
	}
	if err := f.setShape(int64(le.Uint32(body[4:])), int64(le.Uint16(body[2:]))); err != nil {
		return err
	}
	tag, align, bits, mask := le.Uint16(body), int(le.Uint16(body[12:])), int(le.Uint16(body[14:])), uint32(0)
	if w.fmtBytes, w.validBits, w.extensible = len(body), bits, tag == extensible; w.extensible {
		tag, mask = le.Uint16(body[24:]), le.Uint32(body[20:])
		if valid := int(le.Uint16(body[18:])); valid != 0 {
			w.validBits = valid
		}
	}
	w.float, w.width = tag == float, (bits+7)/8
	switch {
	case tag != pcm && tag != float:
		name := map[uint16]string{2: " (ADPCM)", 6: " (A-law)", 7: " (µ-law)", 0x11: " (IMA ADPCM)", 0x55: " (MP3)"}[tag]
		return fmt.Errorf("its encoding is number %d%s; save it as PCM or float", tag, name)
	case w.float && bits != 32 && bits != 64 || !w.float && (bits < 1 || bits > 32):
		return fmt.Errorf("its samples have %d bits; PCM can have up to 32, and float 32 or 64", bits)
	case align != w.width*f.Channels:
		return fmt.Errorf("it is damaged: a frame is said to take %d bytes, but %d channels of %d bits take %d", align, f.Channels, bits, w.width*f.Channels)
	}
	w.downmix = downmixFor(maskLayout(mask, f.Channels), f.Channels)
	return nil
}

func (w *wav) stride() int { return w.width * len(w.downmix) }

// sample returns the signed value at a byte, at the file's own depth.
func (w *wav) sample(at int) float64 {
	b := w.data[at:]
	switch {
	case w.width == 2:
		return float64(int16(le.Uint16(b)))
	case w.width == 1:
		return float64(b[0]) - 128
	case w.width == 3:
		return float64(int32(le.Uint16(b)) | int32(int8(b[2]))<<16)
	case !w.float:
		return float64(int32(le.Uint32(b)))
	case w.width == 4:
		return float64(math.Float32frombits(le.Uint32(b)))
	}
	return math.Float64frombits(le.Uint64(b))
}

func (w *wav) facts() (map[string]any, error) {
	first, peak, name := []float64{}, 0.0, "pcm"
	for i := 0; i < len(w.data); i += w.width {
		if peak = max(peak, math.Abs(w.sample(i))); len(first) < 4 {
			first = append(first, w.sample(i))
		}
	}
	if w.float {
		name = "float"
	}
	return map[string]any{
		"format": name, "extensible": w.extensible, "bits": 8 * w.width, "valid_bits": w.validBits,
		"fmt_bytes": w.fmtBytes, "chunks": w.chunks, "first_samples": first, "peak": peak,
	}, nil
}

func (w *wav) decoder() (decoder, error) { return &wavDecoder{wav: w}, nil }

type wavDecoder struct {
	*wav
	at    int
	block [][2]float64
}

func (d *wavDecoder) seek(frame int) (int, error) {
	d.at = frame * d.stride()
	return frame, nil
}

func (d *wavDecoder) next() ([][2]float64, error) {
	if d.at == len(d.data) {
		return nil, io.EOF
	}
	scale := 1.0
	if !d.float {
		scale = math.Ldexp(1, 1-8*d.width)
	}
	d.block = blank(d.block, min(1024, (len(d.data)-d.at)/d.stride()))
	for i := range d.block {
		for channel := range d.downmix {
			d.downmix.add(&d.block[i], channel, d.sample(d.at)*scale)
			d.at += d.width
		}
	}
	return d.block, nil
}
