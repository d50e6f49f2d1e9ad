package session

import (
	"errors"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

const (
	timelineSeconds = 10
	// timelineBytes is about the most that the moments take. A larger world has fewer of them, further apart.
	timelineBytes = 256 << 20
)

// A timeline keeps the last seconds of a play, while the editor is open.
type timeline struct {
	// tick counts those of the play, up to the moment that is shown, and counted is the game's own count then.
	tick, counted int
	moments       []moment
	spare         *archetypes.Snapshot
	// stride is the ticks between moments, as worked out at the tick measured.
	stride, measured int
	err              error
}

type moment struct {
	tick     int
	snapshot *archetypes.Snapshot
}

type span struct {
	First int `json:"first"`
	Last  int `json:"last"`
	Tick  int `json:"tick"`
	Rate  int `json:"rate"`
}

func (s *Session) rate() int { return archetypes.Resource[core.Time](s.w).Rate }

func (s *Session) span() span {
	t := &s.timeline
	if len(t.moments) == 0 {
		return span{t.tick, t.tick, t.tick, s.rate()}
	}
	return span{t.moments[0].tick, max(t.tick, t.moments[len(t.moments)-1].tick), t.tick, s.rate()}
}

// remember counts the ticks since it was last called, and keeps this moment if one is due.
func (s *Session) remember() {
	t, length := &s.timeline, timelineSeconds*s.rate()
	t.tick, t.counted = t.tick+s.monitor.Ticks()-t.counted, s.monitor.Ticks()
	if t.stride == 0 || t.tick >= t.measured+s.rate() {
		bytes := 0
		for _, table := range s.w.Tables() {
			bytes += table.Rows * table.RowBytes
		}
		t.stride, t.measured = 1+int(int64(bytes)*int64(length)/timelineBytes), t.tick
	}
	if n := len(t.moments); n == 0 || t.tick >= t.moments[n-1].tick+t.stride {
		t.keep(s.w)
	}
	for len(t.moments) > 1 && t.moments[1].tick <= t.tick-length {
		t.spare, t.moments = t.moments[0].snapshot, slices.Delete(t.moments, 0, 1)
	}
}

func (t *timeline) keep(w *archetypes.World) {
	if t.spare == nil {
		t.spare = new(archetypes.Snapshot)
	}
	if t.err = w.Snapshot(t.spare); t.err == nil {
		t.moments, t.spare = append(t.moments, moment{t.tick, t.spare}), nil
	}
}

func (t *timeline) forgetFuture() {
	t.moments = slices.DeleteFunc(t.moments, func(m moment) bool { return m.tick > t.tick })
}

// branch makes the world as it now is the latest moment, after a change by hand.
func (t *timeline) branch(w *archetypes.World) {
	t.moments = slices.DeleteFunc(t.moments, func(m moment) bool { return m.tick >= t.tick })
	t.keep(w)
}

func (s *Session) scrub(args struct {
	Tick int `doc:"From the timeline's first to its last. The latest moment that is kept up to it is shown."`
},
) error {
	t := &s.timeline
	if s.mode == editing {
		return errors.New("there is a timeline only while playing")
	}
	// After a failure the present is half a tick.
	if s.remember(); s.failure == "" && (len(t.moments) == 0 || t.moments[len(t.moments)-1].tick < t.tick) {
		t.keep(s.w)
	}
	if len(t.moments) == 0 {
		return errors.Join(errors.New("no moment has been kept"), t.err)
	}
	at := len(t.moments) - 1
	for at > 0 && t.moments[at].tick > args.Tick {
		at--
	}
	if err := s.w.Restore(t.moments[at].snapshot); err != nil {
		return err
	}
	s.mode, s.failure, s.played, t.tick = paused, "", history{}, t.moments[at].tick
	return nil
}
