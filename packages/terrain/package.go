// Package terrain adds an endless landscape. Gameplay asks the resource [World] about it, whatever is loaded, and the
// [Stream] keeps the chunks around the cameras ready for the packages that draw: ground, water and plants.
package terrain

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain/rules"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
)

// World is the simulated resource that says which landscape this is, and answers for any place in it: take it by value
// and call Height, At, Cast or Home. Changing it rebuilds what is drawn.
type World = rules.World

// Package adds the landscape, but does not draw it.
type Package struct {
	// World is the first value of the resource. With a seed of zero, --seed picks one.
	World World
	// Settings is the first value of the resource.
	Settings Settings
	// Optional leaves the land out while the World is zero, so that a scene decides whether there is any.
	Optional bool
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "terrain", Needs: []core.Package{render3d.Package{}}}
}

// Register adds the world, the stream and its settings, and the commands that ask about the ground.
func (p Package) Register(r *core.Registrar) {
	core.Resource(r, p.World, core.Doc("Which landscape this is."))
	core.Resource(r, p.Settings, core.Doc("How much of the landscape is shown, and how it is loaded."), core.Presentation())
	core.Resource(r, Stream{optional: p.Optional}, core.Doc("The chunks around the cameras."), core.Presentation(), core.Unsaved())
	stream := core.Needed[Stream](r)
	r.OnClose(stream.close)
	if !p.Optional {
		r.System(phases.Startup, sow, phases.First())
	}
	r.System(phases.PreRender, rest, phases.First())
	render.System(r, render.Plan, notice)
	render.System(r, render.Prepare, follow)
	registerCommands(r)
}

// sow gives a world that has no seed one that a script's numbers can hold.
func sow(w *World, random *core.Rand) {
	if w.Seed == 0 {
		w.Seed = random.Uint64()>>33 + 1
	}
}

// rest keeps a headless game that draws nothing from waiting for chunks.
func rest(launch core.Launch, frame core.Frame, s *Stream) {
	if launch.Headless && !frame.Drawn {
		s.Progress = 1
	}
}

// notice lets go of a land that a scene has taken away.
func notice(w World, s *Stream) {
	if s.absent = s.optional && w == (World{}); s.absent {
		s.drop(func(*Chunk) bool { return true })
		s.loaded, s.Progress = s.loaded[:0], 1
	}
}

func follow(flat *render.Frame, f *render3d.Frame, frame core.Frame, launch core.Launch, w World, settings Settings, s *Stream) {
	s.eyes = s.eyes[:0]
	for i := range f.Views {
		if v := &f.Views[i]; s.Shows(v) {
			s.eyes = append(s.eyes, v.Eye)
		}
	}
	settings = settings.Resolved()
	allowance := settings.allowance(frame.Delta)
	if launch.Headless && frame.Delta == 0 {
		allowance = forever
	}
	flat.Fail(s.update(w, settings, s.eyes, allowance))
}

// Present reports whether this frame has a land. Only an [Package.Optional] one can be missing.
func (s *Stream) Present() bool { return !s.absent }

// Shows reports whether a view shows the land: whether there is one, and the view has layer 0 and is within its extent.
func (s *Stream) Shows(v *render3d.View) bool {
	return !s.absent && v.Layers.Has(render.Layer{}) && max(v.Eye.X, -v.Eye.X, v.Eye.Z, -v.Eye.Z) <= rules.Extent
}
