package core

import (
	"errors"
	"io"

	"github.com/weft-engine/weft/core/internal/recording"
)

// keptBlock is how much memory a [Recording] takes at a time.
const keptBlock = 8 << 20

// A Recording is what --record would write, without the hashes, kept in memory: the seed, the packages' flags, the input
// and the journals' notes. Use it only while no system is running.
type Recording struct {
	writer *recording.Writer
	tape   tape
}

// KeepRecording records the game from its start, with or without --record. It takes memory 8 MiB at a time.
// At limit bytes it stops, since a replay cannot do without the beginning.
func (m Monitor) KeepRecording(limit int) *Recording {
	// The tick in progress is not counted, and must not make the file too large to be read.
	r, w := &Recording{tape: tape{room: min(limit, recording.MaxBytes/2)}}, &m.app.watchers
	w.kept = append(w.kept, r)
	w.recordings = append(w.recordings, func(h recording.Header) *recording.Writer {
		r.writer = recording.NewWriter(&r.tape, h)
		return r.writer
	})
	return r
}

// Cut reports whether the recording has stopped at its limit, and if so, how many ticks it holds.
func (r *Recording) Cut() (ticks int, cut bool) {
	if !r.tape.full {
		return 0, false
	}
	return r.tape.writes - 1, true
}

// WriteTo writes the game so far as a file for --replay, with the tick in progress or the one that failed.
// The recording goes on. It fails before the game has started.
func (r *Recording) WriteTo(out io.Writer) (written int64, err error) {
	if r.writer == nil {
		return 0, errors.New("the game has not started, so there is no recording")
	}
	blocks := r.tape.blocks
	for _, block := range append(blocks[:len(blocks):len(blocks)], r.writer.Ending()) {
		n, err := out.Write(block)
		if written += int64(n); err != nil {
			return written, err
		}
	}
	return written, nil
}

// reach adds a tick where a replay would otherwise end just short of the failure: it runs no frame at all without
// a tick, and readies no blend after its last.
func (r *Recording) reach(f Failure) {
	if r.writer != nil && (f.Tick == 0 || f.Phase == "before blending") {
		r.writer.Tick()
	}
}

// A tape takes one write for Startup, whatever its size, and then one for each tick, whole or not at all.
type tape struct {
	blocks       [][]byte
	room, writes int
	full         bool
}

func (t *tape) Write(data []byte) (int, error) {
	if t.full = t.writes > 0 && len(data) > t.room; t.full {
		return 0, io.ErrShortWrite
	}
	last := len(t.blocks) - 1
	if last < 0 || len(data) > cap(t.blocks[last])-len(t.blocks[last]) {
		t.blocks, last = append(t.blocks, make([]byte, 0, max(len(data), min(keptBlock, t.room)))), last+1
	}
	t.blocks[last] = append(t.blocks[last], data...)
	t.room -= len(data)
	t.writes++
	return len(data), nil
}
