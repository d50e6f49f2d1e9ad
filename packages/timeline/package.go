// Package timeline plays cut-scenes from *.timeline.json files, whose tracks key registered fields, call commands and send
// markers.
//
// A [Timeline] is an asset, checked against the registry when it is loaded. The component [Player] plays one, at the start of
// the Animation phase, and is part of the simulation.
package timeline

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/phases"
)

// Package adds timelines.
type Package struct {
	// Allow names the [core.Privileged] commands and resources that files can use, such as "saves.save", or whole packages.
	// Whoever can play a timeline, as any script can that is not refused their packages, then reaches them through it.
	Allow []string
}

// Info names the package.
func (Package) Info() core.Info { return core.Info{Name: "timeline"} }

// Register adds the loader "timeline", [Player], its events, the system "timeline.run" and the commands.
func (p Package) Register(r *core.Registrar) {
	l := &loader{allow: p.Allow, monitor: r.Monitor(), scenes: *core.Needed[scene.Compiler](r)}
	core.Asset(r, assets.Loader[Timeline]{Name: "timeline", Files: []string{"*.timeline.json"}, Load: l.load, Inspect: inspect})
	core.Component[Player](r, core.Doc("Plays a timeline."))
	core.Event[Marker](r, core.Doc("Sent when a timeline reaches a marker."))
	core.Event[Finished](r, core.Doc("Sent when a timeline stops at its end."))
	core.Check(r, checkPlayer)
	core.Check(r, checkSeek)
	r.System(phases.Startup, l.prepare, phases.First())
	r.System(phases.Animation, l.run, phases.Named("run"), phases.First(), phases.WhilePaused(), phases.Previewed())

	r.Command("play", "Plays a timeline from its start, and gives the entity a player if it has none.", play)
	r.Command("pause", "Holds a timeline where it is.", pause)
	r.Command("resume", "Lets a paused timeline go on.", resume)
	r.Command("speed", "Sets how fast a timeline plays.", speed)
	r.Command("loop", "Sets whether a timeline starts again at its end.", loop)
	r.Command("seek", "Moves a timeline to a time or a marker. Calls that it passes fire, and none fires again.", seek)
	r.Command("uses", "Returns the components, resources and commands that a timeline uses, with those of any that it plays; * is anything.", uses)
	r.Command("skip", "Takes a timeline to its end, firing each call that is left.", skip)
}
