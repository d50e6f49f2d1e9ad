package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
)

// Trouble is the last save or load that failed, which trouble.gui shows over every screen.
type Trouble struct {
	Cause   string  `doc:"What went wrong."`
	Seconds float32 `doc:"How much longer it is shown."`
}

func addTrouble(r *core.Registrar) {
	core.Resource(r, Trouble{}, core.Presentation(), core.Doc("The last save or load that failed."))
	r.System(phases.Startup, func(c *archetypes.Commands) { c.Spawn(archetypes.Presentation{}, ui.Show("ui/trouble.gui")) })
	r.System(phases.PreRender, noteTrouble)
}

func noteTrouble(frame core.Frame, results *archetypes.Receiver[saves.Result], trouble *Trouble) {
	trouble.Seconds = max(trouble.Seconds-frame.Delta, 0)
	for _, result := range results.Read() {
		if result.Error != "" {
			*trouble = Trouble{Cause: result.Error, Seconds: 8}
		}
	}
}
