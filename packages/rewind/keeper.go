package rewind

import (
	"errors"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

// A keeper holds snapshots in a ring, whose places keep their memory.
type keeper struct {
	every         uint64
	kept          []moment
	oldest, count int

	request            *Request
	history            *History
	time               *core.Time
	pace               *core.Pace
	advanced, reserved bool
	// ended is the clock at the end of the last tick.
	ended uint64
	// loads is how many games the world had loaded by then.
	loads uint64
	// refusal is why the last tick that was due could not be kept, until a rewind has reported it.
	refusal error
}

type moment struct {
	tick     uint64
	snapshot archetypes.Snapshot
}

func (k *keeper) at(i int) *moment { return &k.kept[(k.oldest+i)%len(k.kept)] }

// noteGameplay runs only in a tick that moves the clock.
func (k *keeper) noteGameplay() { k.advanced = true }

func (k *keeper) endTick(w *archetypes.World) (err error) {
	if !k.reserved {
		// A game that is saved in the tick of a request must not rewind when it is loaded.
		archetypes.Outside[Request](w)
	}
	back, forget := k.request.Ticks, k.request.Forget
	*k.request = Request{}
	started := k.time.Tick
	if k.advanced {
		started, k.advanced = started-1, false
	}
	// Something else may have restored the world, and left ticks here that never happened.
	k.dropAfter(started, 0)
	if forget || started > k.ended || w.Loads() != k.loads {
		// If it has put the clock forward, or loaded another game, nothing here led up to this tick.
		k.count, k.loads = 0, w.Loads()
	}

	if back > 0 && k.refusal != nil {
		w.Report(fmt.Errorf("rewind: some ticks were not kept: %w", k.refusal))
		k.refusal = nil
	}
	if k.history.Rewinding = back > 0 && k.count > 0; k.history.Rewinding {
		k.dropAfter(started-min(started, uint64(back)), 1)
		pace := *k.pace
		err = w.Restore(&k.at(k.count - 1).snapshot)
		*k.pace = pace
	} else if k.count == 0 || k.time.Tick >= k.at(k.count-1).tick+k.every && !k.pace.Paused {
		// A rewind keeps the pace, so a tick that paused would come back with its menu open and the game running.
		if err = k.keep(w); errors.Is(err, archetypes.ErrNotNow) {
			k.refusal, err = err, nil
		}
	}
	if k.ended, k.history.Ticks = k.time.Tick, 0; k.count > 0 {
		k.history.Ticks = min(int(k.time.Tick-k.at(0).tick), k.history.Limit)
	}
	return err
}

// dropAfter forgets the ticks after one, but leaves at least some.
func (k *keeper) dropAfter(tick uint64, least int) {
	for k.count > least && k.at(k.count-1).tick > tick {
		k.count--
	}
}

// reserve takes the whole ring's memory at the start, so that the first seconds of play do not allocate it a tick at a time.
// A history that would be very large is left to grow, since a short run never needs it all.
func (k *keeper) reserve(w *archetypes.World) error {
	const mostRows = 1 << 24
	for i := 0; i < len(k.kept) && len(k.kept)*(w.Len()+1024) <= mostRows; i++ {
		if err := w.Snapshot(&k.kept[i].snapshot); err != nil {
			return err
		}
	}
	return nil
}

func (k *keeper) keep(w *archetypes.World) error {
	if !k.reserved {
		k.reserved = true
		if err := k.reserve(w); err != nil {
			return err
		}
	}
	m := k.at(k.count)
	if err := w.Snapshot(&m.snapshot); err != nil {
		return err
	}
	if m.tick = k.time.Tick; k.count == len(k.kept) {
		k.oldest = (k.oldest + 1) % len(k.kept)
	} else {
		k.count++
	}
	return nil
}
