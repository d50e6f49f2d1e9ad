package audio

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

type cueKind uint8

const (
	playShot cueKind = iota
	stopShots
	startSource
	// hushSource is a startSource that has been heard before.
	hushSource
)

// A cue is something that the game has asked to be heard.
type cue struct {
	Shot
	kind   cueKind
	source archetypes.Entity
	// seconds is a stop's fade, or the time that a source starts from.
	seconds  float64
	despawns bool
	// tick and restores say which tick asked, in which version of history.
	tick, restores uint64
	// anew is set if the player had acted since the last restore.
	anew bool
}

// An outbox holds cues until the end of the tick. It is outside hashes and snapshots.
type outbox struct {
	cues []cue
	// advanced is set by a tick that moves the clock, and under is the count of restores that it ran with.
	advanced bool
	under    uint64
}

// maxCues bounds what one tick or frame can ask for. The rest could not be heard anyway.
const maxCues = 8192

func (o *outbox) post(c cue, w *archetypes.World, t *core.Time) {
	if c.tick, c.restores = t.Tick, w.Restores(); len(o.cues) < maxCues {
		o.cues = append(o.cues, c)
	}
}

func noteGameplay(s *Sounds) { s.out.advanced, s.out.under = true, s.world.Restores() }

// A desk is what presentation is given to reach the mixer by.
type desk struct {
	direct outbox
	device Device
}
