package main

import (
	"fmt"
	"os"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/rollback"
)

// news is what is worth a line when it changes.
type news struct {
	link  network.State
	phase rollback.Phase
	stage Stage
	score [players]int
	// lap makes a line come now and then, whatever happens.
	lap int
}

// commentate stands in for the HUD, on standard error, in a game that is in a room and has no window.
func commentate(r *core.Registrar) {
	launch, m := core.Needed[core.Launch](r), core.Needed[Match](r)
	link, status := core.Needed[network.Link](r), core.Needed[rollback.Status](r)
	var told news
	r.AfterPreRender(func() error {
		if now := (news{link.State, status.Phase, m.Stage, m.Score, status.Tick / 1000}); now != told && launch.Headless && link.Room != "" {
			told = now
			fmt.Fprintf(os.Stderr, "duel: tick %d: link %s, room %s, match %s at %d-%d\n",
				status.Tick, now.link, now.phase.Names()[now.phase], now.stage.Names()[now.stage], now.score[0], now.score[1])
		}
		return nil
	})
	r.OnClose(func() {
		if told != (news{}) {
			fmt.Fprintf(os.Stderr, "duel: %d ticks, %d goals, %d rollbacks\n", status.Confirmed, m.Goals, status.Rollbacks)
		}
	})
}
