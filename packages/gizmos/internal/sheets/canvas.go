// Package sheets keeps debug marks of any kind for as long as they are to be seen, in an order that owes nothing to timing.
package sheets

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

// A Canvas is the presentation resource that holds every sheet, each list in the order of binding.
type Canvas[M any] struct {
	ticks, frames []*sheet[M]
	called        *sheet[M]

	time     *core.Time
	lastTick uint64
	// painted is set if the last frame was drawn.
	painted, warned bool
}

// Register adds the canvas for one kind of mark, and what ages it. It adds no tick system.
func Register[M any](r *core.Registrar) {
	c := core.Resource(r, Canvas[M]{time: core.Needed[core.Time](r), called: &sheet[M]{shared: true}},
		core.Named("Canvas"), core.Doc("What has been drawn."), core.Presentation(), core.Hidden())
	r.BetweenTicks(c.endTick)
	r.System(phases.PreRender, beginFrame[M], phases.Named("beginFrame"), phases.First())
}

func (c *Canvas[M]) endTick(*archetypes.World) error {
	// The clock stands still in a pause. Startup does not count as one.
	paused := c.time.Tick == c.lastTick && c.time.Tick != 0
	c.lastTick = c.time.Tick
	for _, s := range c.ticks {
		s.endTick(c.time.Delta, paused)
	}
	c.called.endTick(c.time.Delta, paused)
	return nil
}

// beginFrame drops what the last frame showed, or would have. What came after its picture, as from an observer, is kept.
func beginFrame[M any](frame core.Frame, c *Canvas[M]) {
	for _, s := range c.frames {
		if !c.painted {
			s.settle()
		}
		s.age(frame.Delta, false)
	}
	c.painted = false
}

// Gather returns this frame's marks from back to front, in the memory of into. The first time that there are more than
// [Max], it reports that.
func (c *Canvas[M]) Gather(into []Entry[M], errs *archetypes.Errors) []Entry[M] {
	into, c.painted = into[:0], true
	take := func(s *sheet[M]) {
		count := min(len(s.marks), Max-len(into))
		into = append(into, s.marks[:count]...)
		if (s.overflowed || count < len(s.marks)) && !c.warned {
			c.warned = true
			errs.Report(fmt.Errorf("more than %d shapes were drawn for one frame, so the rest are left out", Max))
		}
	}
	for _, s := range c.ticks {
		take(s)
	}
	take(c.called)
	for _, s := range c.frames {
		s.settle()
		take(s)
	}
	return into
}
