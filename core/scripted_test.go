package core_test

import (
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

// longScript quits after an hour of game time.
type longScript struct{}

func (longScript) Info() core.Info { return core.Info{Name: "long"} }

func (longScript) Register(r *core.Registrar) {
	r.TickRate(1)
	r.SingleTicks(func() bool { return true })
	r.System(phases.PreUpdate, func(t core.Time, quit *core.Quit) {
		if t.Tick == 3600 {
			quit.Now()
		}
	})
}

func TestAScriptedHeadlessGameDoesNotWaitForTheClock(t *testing.T) {
	app, err := core.New([]string{"--watch=false"}, longScript{})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	if err := app.Run(); err != nil || app.Ticks() != 3600 {
		t.Errorf("it ran %d ticks: %v", app.Ticks(), err)
	}
}
