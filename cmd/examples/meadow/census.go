package main

import (
	"fmt"
	"os"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/plants"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/render"
)

// A Census says how much the frames of a tour had to carry, which a benchmark's figures mean nothing without.
type Census struct {
	Frames int  `doc:"How many were drawn."`
	Least  Load `doc:"The least that any had."`
	Sum    Load `doc:"What they had together."`
}

// A Load is what a frame has.
type Load struct {
	Chunks   int `doc:"Of land, loaded."`
	Built    int `doc:"The percentage of the land around the camera that is finished."`
	Trees    int `doc:"Loaded."`
	Shrubs   int `doc:"Loaded."`
	InView   int `doc:"The trees and shrubs in the cells that the view sees."`
	Cascades int `doc:"Of shadow maps."`
}

func (l Load) with(o Load, combine func(a, b int) int) Load {
	return Load{
		combine(l.Chunks, o.Chunks), combine(l.Built, o.Built), combine(l.Trees, o.Trees), combine(l.Shrubs, o.Shrubs),
		combine(l.InView, o.InView), combine(l.Cascades, o.Cascades),
	}
}

func (l Load) String() string {
	return fmt.Sprintf("%d chunks (%d%% built), %d trees and %d shrubs loaded; %d plants in view; %d shadow cascades",
		l.Chunks, l.Built, l.Trees, l.Shrubs, l.InView, l.Cascades)
}

func addCensus(r *core.Registrar) {
	c, tour := core.Resource(r, Census{}, core.Presentation(), core.Doc("How much the tour's frames had.")), core.Needed[Tour](r)
	render.System(r, render.Prepare, count)
	r.OnClose(func() {
		// A lone screenshot is no flight.
		if c.Frames > 1 {
			mean := c.Sum.with(Load{}, func(sum, _ int) int { return sum / c.Frames })
			fmt.Fprintf(os.Stderr, "meadow: %.1f km, %d frames drawn\n  least: %v\n  mean:  %v\n", tour.Flown/1000, c.Frames, c.Least, mean)
		}
	})
}

// count runs after the packages that this one needs have prepared the frame.
func count(c *Census, tour Tour, screen screens, stream *terrain.Stream, counts plants.Counts, f *render3d.Frame) {
	if !tour.On || screen.Current != Playing || len(f.Views) == 0 {
		return
	}
	now := Load{
		len(stream.Chunks()), int(100 * stream.Progress), counts.Loaded.Trees, counts.Loaded.Shrubs,
		counts.Drawn.Trees + counts.Drawn.Shrubs, len(f.Views[0].Cascades),
	}
	if c.Frames++; c.Frames == 1 {
		c.Least = now
	}
	c.Least, c.Sum = c.Least.with(now, func(a, b int) int { return min(a, b) }), c.Sum.with(now, func(a, b int) int { return a + b })
}
