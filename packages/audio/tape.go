package audio

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/weft-engine/weft/core/atomicfile"
	"github.com/weft-engine/weft/packages/audio/internal/mix"
)

// A tape is the file of --audio-out. The samples wait in a temporary file, since a WAV starts with its length.
type tape struct {
	path  string
	spool *os.File
	out   *bufio.Writer
	// frames counts what has been mixed. The first few are only the mixer's latency, and are left out.
	frames int64
	block  [][2]float64
	bytes  []byte
	// err is why the file will not be written.
	err error
}

const (
	tapeFrameBytes = 4
	wavHeaderBytes = 44
	maxTapeFrames  = (math.MaxUint32 - wavHeaderBytes) / tapeFrameBytes
)

func (t *tape) open(others map[string]string) (err error) {
	for flag, path := range others {
		if atomicfile.Replaces(t.path, path) {
			return fmt.Errorf("--audio-out and --%s name the same file, %s", flag, t.path)
		}
	}
	if err := atomicfile.Check(t.path); err != nil {
		return err
	}
	if t.spool, err = os.CreateTemp("", "weft-audio-*"); err != nil {
		return fmt.Errorf("--audio-out: %w", err)
	}
	_ = os.Remove(t.spool.Name()) // Where an open file can be removed, a killed game leaves nothing.
	t.out, t.block = bufio.NewWriterSize(t.spool, 1<<16), make([][2]float64, 1024)
	t.bytes = make([]byte, len(t.block)*tapeFrameBytes)
	return nil
}

// record mixes up to a frame.
func (t *tape) record(m *mix.Mixer, until int64) {
	if until > maxTapeFrames && t.err == nil {
		t.err = fmt.Errorf("--audio-out: %s would be longer than a WAV file can be, which is six hours", t.path)
	}
	for t.frames < until {
		block := t.block[:min(until-t.frames, int64(len(t.block)))]
		m.Stream(block)
		data := t.bytes[:0]
		for _, frame := range block[min(max(mix.Latency-t.frames, 0), int64(len(block))):] {
			for _, sample := range frame {
				data = binary.LittleEndian.AppendUint16(data, uint16(int16(min(math.Round(sample*32768), 32767))))
			}
		}
		if t.frames += int64(len(block)); t.err == nil {
			_, _ = t.out.Write(data) // The writer keeps its error for the last Flush.
		}
	}
}

func (t *tape) finish(m *mix.Mixer) error {
	if t.spool == nil {
		return nil
	}
	defer t.abandon()
	size := uint32(t.frames * tapeFrameBytes)
	if t.record(m, t.frames+mix.Latency); t.err != nil {
		return t.err
	}
	return atomicfile.Write(t.path, func(out io.Writer) error {
		var err error
		for _, field := range []any{
			[]byte("RIFF"), size + wavHeaderBytes - 8, []byte("WAVEfmt "), uint32(16), uint16(1), uint16(2),
			uint32(Rate), uint32(Rate * tapeFrameBytes), uint16(tapeFrameBytes), uint16(16), []byte("data"), size,
		} {
			err = errors.Join(err, binary.Write(out, binary.LittleEndian, field))
		}
		if err = errors.Join(err, t.out.Flush()); err == nil {
			_, err = io.CopyN(out, io.NewSectionReader(t.spool, 0, int64(size)), int64(size))
		}
		return err
	})
}

func (t *tape) abandon() {
	if t.spool != nil {
		_, _ = t.spool.Close(), os.Remove(t.spool.Name()) // Nothing in it is needed any more.
		t.spool = nil
	}
}
