package bench

import (
	"strconv"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// Interface times frames of 2,000 widgets, all in view, of which 1,200 read a binding.
func Interface(b *testing.B) {
	b.Run("unchanged", func(b *testing.B) { interfaceCost(b, func(*archetypes.World, int) {}) })
	b.Run("hover", func(b *testing.B) {
		interfaceCost(b, func(w *archetypes.World, frame int) {
			archetypes.Resource[input.Live](w).PointAt(geom.Vec2{X: 30, Y: float32(frame * 27 % 1080)}, geom.Vec2{})
		})
	})
	b.Run("400-bars", func(b *testing.B) {
		interfaceCost(b, func(w *archetypes.World, frame int) { archetypes.Resource[gauges](w).Level = float32(frame%100) / 100 })
	})
	b.Run("resized", func(b *testing.B) {
		interfaceCost(b, func(w *archetypes.World, frame int) {
			archetypes.Resource[ui.Settings](w).Zoom = 1 - float32(frame%2)/50
		})
	})
}

func interfaceCost(b *testing.B, change func(w *archetypes.World, frame int)) {
	g := startGame(b, "1920x1080", widgetScene{})
	g.open()
	g.warm()
	w := g.app.World()
	widgets, frames := ui.NewWidgets(w), 0
	// The first focus fades in, and the lists of what has changed grow.
	for range 10 {
		frames++
		change(w, frames)
		g.Frame()
	}
	before, first := widgets.Stats(), frames
	g.cost(3, func() {
		frames++
		change(w, frames)
	})
	b.ReportMetric(float64(widgets.Stats().Layouts-before.Layouts)/float64(frames-first), "layouts/frame")
}

// gauges is what the widgets are bound to.
type gauges struct {
	Level float32
	On    bool
	Score int
}

type widgetScene struct{}

func (widgetScene) Info() core.Info {
	small := &ui.Theme{FontSize: 10}
	return core.Info{Name: "widgets", Needs: []core.Package{render.Package{}, ui.Package{Theme: small}}}
}

func (widgetScene) Register(r *core.Registrar) {
	core.Resource(r, gauges{Level: 0.5})
	r.System(phases.Startup, func(c *archetypes.Commands) {
		grid := transform.Parent{Entity: c.Spawn(ui.Node{Columns: "10*1fr", Gap: 3})}
		for i := range 400 {
			row := transform.Parent{Entity: c.Spawn(grid, ui.Node{Direction: ui.Row})}
			c.Spawn(row, ui.Button{}, ui.Label{Text: "Unit " + strconv.Itoa(i), NoWrap: true})
			c.Spawn(row, ui.Toggle{}, ui.Bind{Value: "widgets.gauges.on"})
			c.Spawn(row, ui.Progress{}, ui.Bind{Value: "widgets.gauges.level"})
			c.Spawn(row, ui.Label{}, ui.Bind{Value: "widgets.gauges.score"})
		}
	})
}
