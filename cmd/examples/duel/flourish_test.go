package main

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
)

// felt is all that a player has had from the flourishes, by the end of a frame.
type felt struct {
	view                       geom.Vec2
	sounds, particles, rumbles int
}

func (f *felt) Rumble(int, input.Rumble) { f.rumbles++ }
func (*felt) Copy(string)                {}

func TestRollbacksRepeatNoFlourish(t *testing.T) {
	games, now, most := [...]table{start(t), start(t, "--sync-test", "8")}, [2]felt{}, felt{}
	for _, g := range games {
		g.live.Connect(0, "Pad")
		g.live.Press(input.KeyD)
		g.live.Press(input.KeyUp)
	}
	for tick := range 240 {
		for i, g := range games {
			if tick == 90 {
				g.live.Press(input.KeySpace)
			}
			g.step(1)
			g.live.Serve(&now[i])
			now[i].view = archetypes.Resource[render.View](g.World()).Center
			now[i].sounds = int(archetypes.Resource[audio.Status](g.World()).Started)
			now[i].particles = archetypes.Resource[particles.Live](g.World()).Count()
		}
		if now[0] != now[1] {
			t.Fatalf("at tick %d, a plain game gives %+v, and one that rolls back %+v", tick, now[0], now[1])
		}
		most.view.X, most.particles = max(most.view.X, now[0].view.X), max(most.particles, now[0].particles)
	}
	if most.view.X < 1 || most.particles < 400 || now[0].sounds < 7 || now[0].rumbles == 0 {
		t.Errorf("too little has happened to tell: %+v, and at most %+v", now[0], most)
	}
}
