package particles

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
)

// Emitter plays an effect at its entity's transform, from the tick in which it first has one that is loaded.
//
// All its particles take one place in the drawing order, with the oldest furthest back. It gives none while its
// transform is not finite. A render.Layer and render.Params on its entity apply to them.
type Emitter struct {
	Effect  Handle       `doc:"A *.particles file, a preset such as rain or snow, or an added effect."`
	Backend Backend      `doc:"What moves the particles. They are the same either way."`
	Z       float32      `doc:"The place in the drawing order; higher is in front."`
	YSort   bool         `doc:"Sorts by the entity's height among things at the same z; lower is in front."`
	Off     bool         `doc:"Gives no new particles, and lets the rest live on. The cycle starts again when it is switched back on."`
	Hidden  bool         `doc:"Draws nothing, while the effect goes on."`
	Rate    float32      `weft:"min=0,max=1000000" doc:"Multiplies the effect's rate; zero means 1."`
	Tint    render.Color `doc:"Multiplies every particle's colour and alpha; none is white."`
	Seed    uint32       `doc:"Emitters with one effect and seed give the same particles. With zero, each has its own."`
	Linger  bool         `doc:"Lets the particles live on when the entity goes, or changes its effect."`
}

// A Backend is what moves an emitter's particles.
type Backend uint8

const (
	// Auto takes the GPU for an effect with more than 4,096 particles at once, unless that is a software one.
	Auto Backend = iota
	// CPU lets neighbours in the drawing order share a draw call, if they have one image, filter and material.
	CPU
	// GPU takes a compute dispatch and a draw call for the emitter. Without compute shaders, it is CPU.
	GPU
)

// Names returns each back end's name in files and scripts.
func (Backend) Names() []string { return []string{"auto", "cpu", "gpu"} }

// Burst is the event that makes an emitter give some particles at the end of this tick, even one that is off.
type Burst struct {
	Entity archetypes.Entity `doc:"An entity with an emitter."`
	Count  int               `weft:"min=0,max=2097152" doc:"How many particles."`
}

// Restart is the event that starts an emitter's cycle again, at the end of this tick.
type Restart struct {
	Entity archetypes.Entity `doc:"An entity with an emitter."`
	Clear  bool              `doc:"Removes the particles that it has."`
}

// Play is the event that plays one cycle of an effect, with no entity: the explosion of something that is despawned, say.
// An effect with no duration plays for a second, or until its last burst. None is prewarmed.
type Play struct {
	Effect Handle       `doc:"What to play."`
	At     geom.Vec2    `doc:"Where, in the world."`
	Angle  float32      `doc:"Radians, counter-clockwise."`
	Scale  float32      `weft:"min=0" doc:"Zero means 1."`
	Z      float32      `doc:"The place in the drawing order; higher is in front."`
	YSort  bool         `doc:"Sorts by its height among things at the same z."`
	Layer  render.Layer `doc:"Which views show it."`
	Tint   render.Color `doc:"Multiplies every particle's colour and alpha; none is white."`
	Seed   uint32       `doc:"With zero, each play has its own."`
}

func registerEvents(r *core.Registrar) {
	core.Event[Burst](r, core.Doc("Makes an emitter give some particles."))
	core.Event[Restart](r, core.Doc("Starts an emitter's cycle again."))
	core.Event[Play](r, core.Doc("Plays one cycle of an effect, with no entity."))
	r.Command("burst", "Makes an emitter give some particles, even one that is off.",
		func(b Burst, emitters *archetypes.Reader[Emitter], events *archetypes.Sender[Burst]) error {
			events.Send(b)
			return needEmitter(emitters, b.Entity)
		})
	r.Command("restart", "Starts an emitter's cycle again.",
		func(again Restart, emitters *archetypes.Reader[Emitter], events *archetypes.Sender[Restart]) error {
			events.Send(again)
			return needEmitter(emitters, again.Entity)
		})
	r.Command("play", "Plays one cycle of an effect, with no entity.", func(p Play, events *archetypes.Sender[Play]) { events.Send(p) })
}

func needEmitter(emitters *archetypes.Reader[Emitter], e archetypes.Entity) error {
	if !emitters.Has(e) {
		return fmt.Errorf("entity %v has no particles.Emitter", e)
	}
	return nil
}
