package saves_test

import (
	"fmt"
	"os"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/packages/userdata"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
)

type Game struct{}

func (Game) Info() core.Info {
	return core.Info{Name: "game", Version: "1.0", Needs: []core.Package{userdata.Package{Game: "Moths"}, saves.Package{}, input.Package{}}}
}

func (Game) Register(r *core.Registrar) {
	r.System(phases.PreUpdate, quickSave)
	r.System(phases.PreUpdate, tellPlayer)
}

func quickSave(in input.State, ask *saves.Requests) {
	if in.Pressed(input.KeyF5) {
		ask.Save("quick", saves.Details{Title: "The attic", Values: map[string]string{"night": "3"}})
	}
	if in.Pressed(input.KeyF8) {
		ask.Load("quick")
	}
}

func tellPlayer(results *archetypes.Receiver[saves.Result], slots saves.Slots) {
	for _, result := range results.Read() {
		if result.Error != "" {
			fmt.Println(result.Error)
		} else if slot, _ := slots.Find(result.Slot); result.Action == saves.Loading {
			fmt.Printf("Back in %s, after %.1f seconds\n", slot.Title, slot.Seconds)
		}
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func Example() {
	dir, err := os.MkdirTemp("", "moths")
	check(err)
	defer func() { check(os.RemoveAll(dir)) }()
	app, err := core.New([]string{"--data-dir", dir}, Game{})
	check(err)
	defer app.Close()

	keys := archetypes.Resource[input.Live](app.World())
	check(app.Step(29))
	keys.Press(input.KeyF5)
	check(app.Step(100))
	keys.Press(input.KeyF8)
	check(app.Step(2))
	fmt.Println(archetypes.Resource[core.Time](app.World()).Tick)
	// Output:
	// Back in The attic, after 0.5 seconds
	// 31
}

// A change that names and numbers cannot express needs a new version of the type.
func Example_migration() {
	type Health struct{ Percent float32 }
	first := rules{name: "game", register: func(r *core.Registrar) { core.Resource(r, Health{Percent: 60}) }}

	type healthV1 struct{ Percent float32 }
	type Hearts struct{ Full, Most int }
	second := rules{name: "game", register: func(r *core.Registrar) {
		core.Resource(r, Hearts{Full: 5, Most: 5}, core.Named("Health"), core.Migrate(1, func(old healthV1) Hearts {
			return Hearts{Full: int(old.Percent / 20), Most: 5}
		}))
	}}

	dir, err := os.MkdirTemp("", "moths")
	check(err)
	defer func() { check(os.RemoveAll(dir)) }()
	old, err := core.New([]string{"--data-dir", dir}, saves.Package{}, first)
	check(err)
	defer old.Close()
	check(saves.Save(old.World(), "slot 1", saves.Details{}))

	app, err := core.New([]string{"--data-dir", dir, "--load", "slot 1"}, saves.Package{}, second)
	check(err)
	defer app.Close()
	fmt.Printf("%+v\n", *archetypes.Resource[Hearts](app.World()))
	// Output: {Full:3 Most:5}
}
