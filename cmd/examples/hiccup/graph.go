package main

import (
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/profiler"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	bars, barPitch           = 300, 4
	graphBottom, graphHeight = -340, 100
	// budget is a frame at 60 Hz. The line is at its height, halfway up.
	budget = time.Second / 60
)

var quick, slow = render.RGB(90, 200, 190), render.RGB(255, 92, 108)

// Bar shows the time of one frame.
type Bar struct {
	Age int `doc:"How many frames ago that was."`
}

func buildGraph(c *archetypes.Commands) {
	shown, middle := archetypes.Presentation{}, transform.Position{Y: graphBottom + graphHeight/2}
	c.Spawn(shown, middle, sprite.Sprite{Width: bars*barPitch + 16, Height: graphHeight + 16}, sprite.Tint{Color: render.RGB(22, 24, 46)})
	c.Spawn(shown, middle, sprite.Sprite{Width: bars * barPitch, Height: 2, Z: 1}, sprite.Tint{Color: render.RGB(58, 62, 104)})
	for age := range bars {
		c.Spawn(shown, Bar{age}, sprite.Tint{}, transform.Scale{}, transform.Position{X: barPitch*float32(bars/2-age) - 2.5, Y: graphBottom},
			sprite.Sprite{Width: barPitch - 1, Height: graphHeight, Pivot: geom.Vec2{Y: -0.5}, Z: 2})
	}
}

type barRow struct {
	Bar   *Bar `weft:"read"`
	Scale *transform.Scale
	Tint  *sprite.Tint
	_     archetypes.With[archetypes.Presentation]
}

type readings struct {
	stats []profiler.Stat
	times []time.Duration
}

func showFrameTimes(p *profiler.Profiler, local *phases.Local[readings], rows *archetypes.Rows[barRow]) {
	r := &local.Value
	r.stats = p.Stats(r.stats[:0])
	for _, stat := range r.stats {
		if stat.Depth == 0 && stat.Name == "frame" {
			r.times = p.History(r.times[:0], stat.ID)
		}
	}
	for b := range rows.All() {
		if b.Bar.Age >= len(r.times) {
			continue
		}
		took := r.times[len(r.times)-1-b.Bar.Age]
		// The root keeps quick frames visible.
		*b.Scale = transform.Scale{X: 1, Y: min(fmath.Sqrt(float32(took)/float32(budget))/2, 1)}
		if b.Tint.Color = quick; took > budget*3/2 {
			b.Tint.Color = slow
		}
	}
}
