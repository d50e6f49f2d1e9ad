package bench

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/transform"
)

const scriptedWalkers = 20_000

// A language has a script for each entity and one for them all, and the first in its bare interpreter.
type language struct {
	core.Package
	each, batch string
	bare        func(b *testing.B) trial
	// component returns the one that runs a script.
	component func(w *archetypes.World, text string) (any, error)
}

func (l language) run(b *testing.B) {
	b.Run("update", func(b *testing.B) { compare(b, scriptedWalkers, l.game(b, l.each, scriptedWalkers), l.bare(b)) })
	b.Run("batch", func(b *testing.B) {
		medians := race(b, l.game(b, l.batch, 1), l.game(b, l.each, scriptedWalkers))
		b.ReportMetric(medians[1]/medians[0], "x-faster")
		b.ReportMetric(medians[0]/scriptedWalkers, "ns/entity")
	})
}

// game is a tick of the walkers, of which some have a script.
func (l language) game(b *testing.B, text string, scripted int) trial {
	app, err := core.New([]string{"--headless", "--watch=false"}, transform.Package{}, l.Package)
	must(b, err)
	script, err := l.component(app.World(), text)
	must(b, err)
	for i := range scriptedWalkers {
		if at := (transform.Position{X: 0.5, Y: float32(i)}); i < scripted {
			app.World().Spawn(at, script)
		} else {
			app.World().Spawn(at)
		}
	}
	b.Cleanup(func() {
		if problems := app.Errors(); len(problems) > 0 {
			b.Error(problems[0])
		}
		must(b, app.Close())
	})
	return trial{run: func() { must(b, app.Step(1)) }}
}
