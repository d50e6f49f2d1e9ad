package sheets_test

import (
	"fmt"
	"image"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/sheets"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
)

func build(commands *archetypes.Commands, images *sprite.Images, all *assets.Of[sheets.Sheet]) error {
	picture, err := images.Add("hero", image.NewRGBA(image.Rect(0, 0, 64, 16)))
	if err != nil {
		return err
	}
	sheet, err := sheets.New(sheets.Layout{
		Image: picture,
		Grid:  sheets.Grid{Width: 16, Height: 16, Columns: 4},
		Clips: []sheets.Clip{{Name: "walk", From: 1, To: 3, FPS: 6, Events: []sheets.Event{{At: 1, Name: "step"}}}},
	})
	if err != nil {
		return err
	}
	commands.Spawn(sheets.Animator{Sheet: all.Add("hero clips", sheet), Clip: "walk"})
	return nil
}

func Example() {
	app, err := core.New(nil, game(func(r *core.Registrar) {
		r.System(phases.Startup, build)
		r.System(phases.ScriptExec, func(now core.Time, cues *archetypes.Receiver[sheets.Cue]) {
			for _, cue := range cues.Read() {
				fmt.Println(cue.Name, "on frame", cue.Frame, "by tick", now.Tick)
			}
		})
	}))
	if err != nil {
		panic(err)
	}
	defer app.Close()
	fmt.Println(app.Step(60))
	// Output:
	// step on frame 2 by tick 12
	// step on frame 2 by tick 42
	// <nil>
}
