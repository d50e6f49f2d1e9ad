// Package particles draws rain, fire, sparks and the like, moved by the CPU or by compute shaders from one description.
//
// That is an [Effect]: a *.particles file, a preset, or a value given to [Effects.Add]. An [Emitter] plays one at an entity,
// and the event [Play] with none. Particles are only there to be seen, so they never change a hash. They keep to simulated
// time: a pause stops them, and a rewind takes them back.
package particles

import (
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Package adds particles.
type Package struct{}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "particles", Needs: []core.Package{sprite.Package{}}}
}

// Register adds the component "particles.Emitter", the loader "particle effect" with its presets, three events with their
// commands, and drawing. It adds no tick system.
func (Package) Register(r *core.Registrar) {
	live := core.Resource(r, Live{recipes: map[Handle]compiled{}, playing: map[archetypes.Entity]*stream{}, monitor: r.Monitor()},
		core.Doc("Every emitter's recent births."), core.Presentation(), core.Hidden())
	core.Asset(r, assets.Loader[Effect]{Name: "particle effect", Files: []string{"*.particles"}, Load: live.load})
	r.Describe(reflect.TypeFor[Effect](), func(t *schema.Type) { live.described = t })
	core.Component[Emitter](r, core.Doc("Plays a particle effect."), core.Default(Emitter{Rate: 1, Tint: render.RGB(255, 255, 255)}))
	core.Require[Emitter, transform.Position](r)
	registerEvents(r)

	r.System(phases.Startup, addPresets, phases.First())
	recording := r.Routine(record)
	r.BetweenTicks(func(*archetypes.World) error {
		_, err := recording.Run()
		return err
	})
	r.System(phases.PreRender, resume, phases.First())
	render.System(r, render.Plan, keepInterface)
	render.System(r, render.Prepare, new(painter).prepare)
}
