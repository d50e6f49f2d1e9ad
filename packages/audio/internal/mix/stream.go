package mix

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/weft-engine/weft/packages/audio/internal/dsp"
)

const (
	// ringFrames is two thirds of a second at 48 kHz, and a power of two.
	ringFrames = 1 << 15
	chunk      = 1024
)

// A stream is a ring of decoded frames, with the loop unrolled. It costs nothing until it is first heard.
type stream struct {
	reel   reel
	tag    uint64
	length atomic.Int64

	mutex   sync.Mutex
	changed sync.Cond
	ring    *[2][ringFrames]float32
	// The ring has the frames from first up to written, or as many of the last as fit. The mixer has done with those before needed.
	first, written, needed int64
	closed                 bool
}

func newStream(sound *Sound, loop Loop, frame int64, tag uint64) *stream {
	s := &stream{tag: tag, reel: reel{sound: sound, loop: loop}, first: frame, written: frame}
	s.changed.L = &s.mutex
	s.length.Store((&clip{sound: sound, loop: loop}).length())
	return s
}

// read copies frames out, and reports whether they were there.
func (s *stream) read(m *Mixer, from int64, left, right []float32) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	// A rise in pitch brings a longer filter, which looks further back.
	s.needed = from - dsp.MaxTaps
	s.changed.Broadcast()
	if s.ring == nil {
		if s.ring = new([2][ringFrames]float32); !s.reel.sound.Live {
			go s.feed(m)
		}
	}
	for end := from + int64(len(left)); s.written < min(end, s.length.Load()); {
		switch {
		case s.reel.sound.Live:
			s.extend(m, int(min(chunk, end-s.written)))
		case m.patient:
			s.changed.Wait()
		default:
			return false
		}
	}
	for i := range left {
		if at := from + int64(i); at >= s.first && at < s.written {
			left[i], right[i] = s.ring[0][at&(ringFrames-1)], s.ring[1][at&(ringFrames-1)]
		} else {
			left[i], right[i] = 0, 0
		}
	}
	return true
}

// pass reads a live streamer up to a frame, though it is not heard: it may be counting, or be about to end.
func (s *stream) pass(m *Mixer, to int64) {
	for at := s.written; at < min(to, s.length.Load()); at = s.written {
		s.read(m, at, m.window[0][:min(chunk, to-at)], m.window[1][:])
	}
}

func (s *stream) feed(m *Mixer) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for !s.closed && s.written < s.length.Load() {
		switch {
		case s.needed > s.written:
			// The voice has been keeping time unheard.
			s.first, s.written = s.needed, s.needed
		case s.written+chunk > s.needed+ringFrames:
			s.changed.Wait()
		default:
			s.extend(m, chunk)
		}
	}
	s.changed.Broadcast()
}

// extend decodes some more. It lets go of the mutex meanwhile.
func (s *stream) extend(m *Mixer, n int) {
	at := s.written
	s.mutex.Unlock()
	left, right, err := s.reel.read(at, n)
	if err != nil {
		m.report(Problem{s.tag, err})
	} else if !s.reel.sound.Live {
		runtime.Gosched() // A browser has one thread, and filling the ring at one go would hold up a frame.
	}
	s.mutex.Lock()
	for i := range left {
		slot := (at + int64(i)) & (ringFrames - 1)
		s.ring[0][slot], s.ring[1][slot] = left[i], right[i]
	}
	if s.written += int64(len(left)); len(left) == 0 || err != nil {
		s.length.Store(s.written)
	}
	s.changed.Broadcast()
}

func (s *stream) close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.closed = true
	s.changed.Broadcast()
}
