package timeline_test

import (
	"fmt"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/timeline"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

func stageIntro(commands *archetypes.Commands, timelines *assets.Of[timeline.Timeline]) {
	knight := commands.Spawn(transform.Position{})
	commands.Spawn(timeline.Player{
		Timeline: timelines.Load("intro.timeline.json"),
		Roles:    []timeline.Role{{Name: "hero", Entity: knight}},
	})
}

func Example() {
	files := fstest.MapFS{"intro.timeline.json": {Data: []byte(`{
		"tracks": [{"entity": "hero", "field": "transform.Position.x", "keys": [{"at": 0, "value": 0}, {"at": 2, "value": 100}]}],
		"markers": [{"at": 0.5, "name": "gate"}]
	}`)}}
	type walker struct{ *transform.Position }
	app, err := core.New(nil, game(func(r *core.Registrar) {
		core.Needed[assets.Library](r).Mount(files)
		r.System(phases.Startup, stageIntro)
		r.System(phases.Animation, func(markers *archetypes.Receiver[timeline.Marker], walkers *archetypes.Rows[walker]) {
			for _, m := range markers.Read() {
				hero, _ := walkers.Single()
				fmt.Println(m.Name, "at", hero.X)
			}
		})
	}))
	if err != nil {
		panic(err)
	}
	defer app.Close()
	fmt.Println(app.Step(120))
	// Output:
	// gate at 25
	// <nil>
}
