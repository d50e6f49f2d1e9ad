// Package hud shows the profiler's figures over the picture: a graph of frame times, the slowest systems, the GPU's passes
// and the renderer's counters.
//
// It is hidden until F7 is pressed, --hud is given or [Settings] says so. It has no effect on the simulation.
package hud

import (
	"cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/profiler"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
)

// Package adds the overlay.
type Package struct {
	// On starts the game with the overlay shown, as --hud does.
	On bool
	// Key shows and hides it. Zero means F7.
	Key input.Button
}

// Info names the package and what it stands on. It does not bring the input package, which would change the simulation.
func (Package) Info() core.Info {
	return core.Info{Name: "hud", Needs: []core.Package{profiler.Package{}, text.Package{}, shapes.Package{}}}
}

// Settings is the presentation resource that switches the overlay.
type Settings struct {
	On  bool         `doc:"Whether it is shown. The profiler is on while it is."`
	Key input.Button `doc:"What shows and hides it, if anything."`
}

// Register adds the resource [Settings], the flag --hud and the system "hud.show".
func (p Package) Register(r *core.Registrar) {
	settings := core.Resource(r, Settings{Key: cmp.Or(p.Key, input.KeyF7)}, core.Doc("The profiler's overlay."), core.Presentation())
	r.PresentationFlags().BoolVar(&settings.On, "hud", p.On, "show frame times, the slowest systems and draw calls over the picture")
	r.System(phases.PreRender, show)
}

// refreshSeconds is how long numbers stay, so that they can be read and seldom need shaping.
const refreshSeconds = 0.25

type overlay struct {
	panel    panel
	readings readings
	// profiling is set if it was the overlay that switched the profiler on.
	profiling bool
}

func show(
	s *Settings, keys *profiler.Keys, p *profiler.Profiler, renderer *render.Renderer, frame core.Frame, screen render.Screen,
	parts *archetypes.Rows[part], c *archetypes.Commands, local *phases.Local[overlay],
) {
	o := &local.Value
	if keys.Pressed(s.Key) {
		s.On = !s.On
	}
	if !s.On {
		if o.profiling {
			o.profiling = false
			p.SetOn(false)
		}
		o.panel.despawn(c)
		return
	}
	if !p.On() {
		o.profiling = true
		p.SetOn(true)
	}
	r := &o.readings
	if !o.panel.whole(parts) {
		r.restart(renderer.Stats())
		r.sum(p, renderer.Stats())
		o.panel.spawn(c, screen, r)
		return
	}
	if frame.Delta > 0 {
		r.frames, r.seconds = r.frames+1, r.seconds+frame.Delta
	}
	// A screenshot takes no time, and should have the latest numbers.
	due := r.seconds >= refreshSeconds || frame.Delta == 0 || len(r.cpu) == 0
	if due {
		r.sum(p, renderer.Stats())
	}
	r.trace(p)
	o.panel.update(parts, screen, r, due)
}
