package main

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/states"
)

// Progress is how far loading has come. That depends on the machine, so it is presentation.
type Progress struct {
	Part float32 `weft:"min=0,max=1" doc:"How much is done."`
	Step string  `doc:"What is being done."`
}

// Loaded is the input record through which the simulation hears that loading is over, so a replay goes on at the same tick.
type Loaded struct {
	Done bool `doc:"Whether the land around the player is ready."`
}

// Sample implements core.InputSource.
func (p *Progress) Sample(player int, record *Loaded) { record.Done = player == 0 && p.Part == 1 }

func addLoading(r *core.Registrar) {
	core.Input[Loaded](r, core.Resource(r, Progress{}, core.Presentation(), core.Doc("How far loading has come.")),
		core.Doc("Whether loading is over."))
	r.System(phases.PreRender, watchLoading)
	r.System(phases.PreUpdate, startPlaying, states.In(Loading))
	r.Command("play", "Goes to the land, once that is loaded.", play)
}

// watchLoading only watches: in each frame the stream builds chunks within its budget, and the minimap paints a few rows.
func watchLoading(p *Progress, screen screens, stream *terrain.Stream, m *Minimap, frame *core.Frame) {
	if screen.Current != Loading {
		*p = Progress{}
		return
	}
	frame.Loading = true
	charted := min(float32(m.rows)/mapSide, 1)
	p.Part = max(p.Part, min(0.8*stream.Progress+0.2*charted, 0.99))
	switch {
	case stream.Progress < 0.5:
		p.Step = "Raising the hills"
	case stream.Progress < 1:
		p.Step = "Growing the woods"
	case charted < 1:
		p.Step = "Drawing the map"
	default:
		p.Part = 1
	}
}

func play(_ struct{}, land Land, screen *screens) {
	if screen.Go(Loading); land.Loaded {
		screen.Go(Playing)
	}
}

func startPlaying(loaded Loaded, land *Land, screen *screens) {
	if land.Loaded = loaded.Done; land.Loaded {
		screen.Go(Playing)
	}
}
