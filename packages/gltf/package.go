// Package gltf loads glTF 2.0 files, .gltf and .glb, shows them as trees of entities, and plays their animations.
//
// A file is a mesh.Model, which *mesh.Models loads. Give an entity a [Model], and each node of the file becomes a named entity
// under it, with its transform and any mesh, light or camera. A [Player] moves those. Find one through [Nodes], or hang
// an entity on one with a [Socket].
//
// Nodes and poses are simulated, so gameplay can read a bone, and they are dumped, saved and rewound like any entity.
package gltf

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform3d"
)

// Package adds glTF files, their nodes and their animations.
type Package struct {
	// Simplify makes levels of detail for every mesh as its file loads, which takes far longer than reading the file does.
	Simplify bool
}

// Info names the package and what it stands on.
func (Package) Info() core.Info {
	return core.Info{Name: "gltf", Needs: []core.Package{mesh.Package{}, render3d.Package{}}}
}

// Register adds the loading of models, the components, events and commands, the system "gltf.animate", and the spawning
// of nodes between ticks.
func (p Package) Register(r *core.Registrar) {
	mesh.LoadModels(r, p.load)
	core.Component[Model](r, core.Doc("Shows a glTF file, whose nodes become entities under this one."))
	core.Component[Player](r, core.Doc("Plays a model's animations."))
	core.Component[Node](r, core.Doc("Marks an entity that a model has spawned, and despawns it with that."), core.Relation(archetypes.Owned))
	core.Component[Socket](r, core.Doc("Moves an entity from under a model to under one of its nodes."))
	core.Component[instance](r, core.Named("Instance"), core.Doc("The nodes that a model has spawned."), core.Hidden())
	core.Require[Model, transform3d.Position](r)
	core.Require[Model, Player](r)
	core.Require[Model, instance](r)
	core.Require[Socket, transform3d.Position](r)
	core.Event[Spawned](r, core.Doc("A model's nodes have been spawned, or brought up to date with its file."))
	core.Event[Finished](r, core.Doc("A clip that plays once has reached its end."))
	registerChecks(r)

	r.System(phases.Animation, animate, phases.Previewed())
	r.BetweenTicks(new(keeper).run)

	r.Command("play", "Fades a model to a clip, or with none, to rest. If that is playing already, it goes on.", playCommand)
	r.Command("setSpeed", "Changes how fast a model's clip plays.", speedCommand)
	r.Command("node", "Returns the entity for a node of a model.", nodeCommand)
	r.Command("attach", "Puts an entity on a node of a model.", attachCommand)
}
