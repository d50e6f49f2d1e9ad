package weather_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/terrain/worldclock"
	"github.com/weft-engine/weft/packages/weather"
	"github.com/weft-engine/weft/phases"
)

type Farm struct{}

func (Farm) Info() core.Info {
	return core.Info{Name: "farm", Needs: []core.Package{worldclock.Package{Hour: 17.9}, weather.Package{}}}
}

func (Farm) Register(r *core.Registrar) {
	r.System(phases.ScriptExec, func(clock worldclock.Clock, w *weather.Weather) {
		if clock.Hour() >= 18 {
			w.Forced = weather.Storm
		}
	})
	r.System(phases.ScriptExec, func(changes *archetypes.Receiver[weather.Changed]) {
		for _, change := range changes.Read() {
			fmt.Println(change.From, "turns to", change.To)
		}
	})
}

func Example() {
	app, err := core.New([]string{"--seed", "1"}, Farm{}, weather.Package{Kind: weather.Clear})
	if err == nil {
		defer app.Close()
		err = app.Step(600)
	}
	if err != nil {
		log.Print(err)
	}
	// Output: clear turns to storm
}
