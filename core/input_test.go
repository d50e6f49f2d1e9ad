package core_test

import (
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

type Pad struct {
	Turns int
	Chat  string
}

// pads turns each player's pad by their number in every tick, unless it is idle.
type pads struct{ idle bool }

func (p pads) Sample(player int, record *Pad) {
	if !p.idle {
		record.Turns += player + 1
		record.Chat = "hello"[:record.Turns%5]
	}
}

func TestEveryPlayersInputIsSeenAndReplayed(t *testing.T) {
	seen := func(flags string, source pads) (log []core.Players[Pad]) {
		_, err := play(flags, game(func(r *registrar) {
			core.Input[Pad](r, source)
			r.System(phases.PreUpdate, func(first Pad, all core.Players[Pad]) {
				equal(t, first, all[0])
				log = append(log, all)
			})
		}))
		must(t, err)
		return log
	}
	path := filepath.Join(t.TempDir(), "play")
	live := seen("--frames 3 --record "+path, pads{})
	equal(t, live[2][0], Pad{3, "hel"})
	equal(t, live[2][core.MaxPlayers-1], Pad{24, "hell"})
	equal(t, seen("--replay "+path, pads{idle: true}), live)
}
