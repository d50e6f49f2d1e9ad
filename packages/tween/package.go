// Package tween moves any registered field from one value to another over time: a number, a vector or a colour, in a
// component or a resource.
//
// A system starts a [Tween] through [Player], a scene lists them in the component [Tweens], and a script calls "tween.start".
// They run in the Animation phase, and are part of the simulation.
package tween

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/phases"
)

// Package adds tweens.
type Package struct{}

// Info names the package.
func (Package) Info() core.Info { return core.Info{Name: "tween"} }

// Register adds [Tweens], [Finished], the system "tween.run" and the commands.
func (Package) Register(r *core.Registrar) {
	core.Serializer(r, "tween value", Value.wire, valueFrom)
	core.Component[Tweens](r, core.Doc("The tweens that run on an entity."))
	core.Event[Finished](r, core.Doc("Sent when a tween reaches its end."))
	core.Resource(r, requests{}, core.Named("Requests"), core.Doc("What has been asked for since tweens last ran."), core.Hidden())
	core.OnAdd[Tweens](r, ownList)

	run := new(runner)
	r.System(phases.Startup, run.prepare, phases.First())
	r.System(phases.Animation, run.run, phases.Named("run"), phases.WhilePaused(), phases.Previewed())
	core.Check(r, run.checkTweens)
	core.Check(r, run.checkStart)
	core.Check(r, run.checkChain)

	r.Command("start", "Starts a tween on an entity. A name replaces the entity's chain of that name.", start)
	r.Command("chain", "Starts tweens on an entity, each after the one before unless it joins with it.", chain)
	r.Command("cancel", "Stops an entity's chains where they are.", cancel)
	r.Command("finish", "Takes an entity's chains to their ends.", finish)
	r.Command("running", "Returns whether an entity has such a chain.", running)
}
