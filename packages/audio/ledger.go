package audio

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
)

// A ledger decides which of the simulation's cues are heard, when ticks can be undone and run again.
//
// A cue waits until the end of its frame, and is dropped if a restore undoes its tick meanwhile. Once heard it is remembered,
// and a later restore makes it one that may come again. If it does, it is not heard again, unless the game has stayed in the past
// and the player has acted there: then it is a new future, whatever it has in common with the old.
type ledger struct {
	repeat bool

	waiting       []cue
	heard, undone []entry
	// restores and loads are the world's counts as last seen, and reached is its clock when cues were last let through.
	restores, loads, reached uint64
	// restored is set from a restore until cues are next let through, and acted from the player's next move until the next restore.
	restored, acted bool
}

type entry struct {
	tick   uint64
	sound  Handle
	entity archetypes.Entity
	kind   cueKind
}

const (
	// remembered is the least number of cues that are kept.
	remembered = 4096
	// slack is the ticks by which a rollback can move a cue, and it still be the same one.
	slack = 6
)

// restore is told the tick that the world went back to.
func (l *ledger) restore(to, restores uint64, loaded bool) {
	l.restores, l.restored, l.acted = restores, true, false
	l.waiting = slices.DeleteFunc(l.waiting, func(c cue) bool { return c.tick > to })
	if loaded {
		l.heard, l.undone = l.heard[:0], l.undone[:0]
	}
	l.heard = slices.DeleteFunc(l.heard, func(e entry) bool {
		if e.tick > to && len(l.undone) < 2*remembered {
			l.undone = append(l.undone, e)
		}
		return e.tick > to
	})
}

// release returns the cues to be heard now, which last until more are added. In the middle of a frame it holds them while
// it cannot tell a rewind from a rollback.
func (l *ledger) release(now uint64, frameEnds bool) []cue {
	rollback := l.restored && now >= l.reached
	if l.restored && !rollback && !frameEnds {
		return nil
	}
	cues := l.waiting[:0]
	for _, c := range l.waiting {
		e, again := entry{c.tick, c.Sound, c.Follow | c.source, c.kind}, false
		if rollback {
			again = l.claim(e, slack)
		} else if !c.anew && !l.repeat {
			again = l.claim(e, 0)
		}
		if l.note(e); again && c.kind == startSource {
			c.kind = hushSource
		} else if again {
			continue
		}
		cues = append(cues, c)
	}
	l.undone = slices.DeleteFunc(l.undone, func(e entry) bool { return l.acted && !rollback || e.tick+slack < now })
	l.waiting, l.reached, l.restored = l.waiting[:0], now, false
	return cues
}

// claim takes the nearest undone cue that is like e, and reports whether there was one.
func (l *ledger) claim(e entry, within uint64) bool {
	best := -1
	for i, old := range l.undone {
		if apart := max(old.tick, e.tick) - min(old.tick, e.tick); apart <= within && old.sound == e.sound && old.entity == e.entity && old.kind == e.kind {
			if best, within = i, apart-1; apart == 0 {
				break
			}
		}
	}
	if best >= 0 {
		l.undone = slices.Delete(l.undone, best, best+1)
	}
	return best >= 0
}

func (l *ledger) note(e entry) {
	if l.heard == nil {
		l.heard, l.undone = make([]entry, 0, 2*remembered), make([]entry, 0, 2*remembered)
	} else if len(l.heard) == 2*remembered {
		l.heard = slices.Delete(l.heard, 0, remembered)
	}
	l.heard = append(l.heard, e)
}
