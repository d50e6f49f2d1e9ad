package rollback

import (
	"errors"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

// A timeline runs ticks, and keeps what it takes to undo those that are not confirmed.
type timeline struct {
	pilot *core.Pilot
	// tick is the latest that has run, and confirmed the latest that is final.
	tick, confirmed int
	// moments is a ring, from confirmed to tick.
	moments  []moment
	reserved bool
}

// A moment is a tick that has run.
type moment struct {
	inputs core.Players[[]byte]
	quit   bool
	// after holds the world after the tick, if kept is set.
	after archetypes.Snapshot
	kept  bool
}

func newTimeline(p *core.Pilot, tick, window int) timeline {
	return timeline{pilot: p, tick: tick, confirmed: tick, moments: make([]moment, window+2)}
}

func (t *timeline) at(tick int) *moment { return &t.moments[tick%len(t.moments)] }

// keep takes a snapshot of the latest tick, and reports whether the world allows one now.
func (t *timeline) keep() (bool, error) {
	m, w := t.at(t.tick), t.pilot.World()
	if m.kept {
		return true, nil
	}
	err := w.Snapshot(&m.after)
	if errors.Is(err, archetypes.ErrNotNow) {
		return false, nil
	}
	m.kept = err == nil
	// The whole ring takes its memory at once, so that play does not allocate it a tick at a time.
	for i := 0; !t.reserved && err == nil && i < len(t.moments); i++ {
		if other := &t.moments[i]; !other.kept {
			err = w.Snapshot(&other.after)
		}
	}
	t.reserved = true
	return m.kept, err
}

// run runs the next tick. Unless the latest is confirmed and this one will be, keep must have been called.
func (t *timeline) run(inputs *core.Players[[]byte], last bool) (err error) {
	t.tick++
	m, restores := t.at(t.tick), t.pilot.World().Restores()
	for player, input := range inputs {
		m.inputs[player] = append(m.inputs[player][:0], input...)
	}
	m.kept = false
	if m.quit, err = t.pilot.Tick(&m.inputs, last); err == nil && t.pilot.World().Restores() != restores {
		return parting{fmt.Errorf("tick %d rewound the world or loaded a saved game, which cannot be rolled back", t.tick)}
	}
	return err
}

// undo goes back to the end of a tick.
func (t *timeline) undo(to int) error {
	ticks := t.tick - to
	t.tick = to
	return t.pilot.Undo(ticks, &t.at(to).after)
}

// confirm makes the next tick final, and returns its hash's parts, which last until the next hash.
func (t *timeline) confirm() ([]core.HashedPart, error) {
	if t.confirmed++; t.confirmed == t.tick {
		return t.pilot.Confirm(nil)
	}
	return t.pilot.Confirm(&t.at(t.confirmed).after)
}

// over reports whether no tick should follow the latest: the game has quit in it, or it is that of --frames.
func (t *timeline) over() bool {
	limit := t.pilot.Limit()
	return t.at(t.tick).quit || limit >= 0 && t.tick >= limit
}
