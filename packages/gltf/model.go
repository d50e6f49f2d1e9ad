package gltf

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/render"
)

// Model shows a glTF file at its entity's transform, and brings a [Player]. The file's nodes are spawned between ticks, once
// it has loaded. When it reloads, or File or Scene changes, nodes keep their entities by name, and so what is attached to them;
// what was attached to a node that is gone moves to the model's entity.
//
// The nodes follow the entity's render.Layer and mesh.Tint, and are hidden while it is disabled. It must be a simulated entity.
type Model struct {
	File       assets.Handle[mesh.Model] `doc:"A .gltf or .glb file."`
	Scene      string                    `doc:"Which of the file's scenes to show; with none, its default."`
	Camera     string                    `doc:"A node whose camera is to be used. With none, the file's cameras are left out."`
	Hidden     bool                      `doc:"Draws nothing, and puts its lights out. The nodes still move."`
	NoShadow   bool                      `doc:"Casts no shadow."`
	NoLights   bool                      `doc:"Leaves out the file's lights."`
	Brightness float32                   `weft:"min=0" doc:"Multiplies the file's lights, of which π lux make a white surface white. Zero means 1."`
}

// Node is on each entity that a [Model] has spawned.
type Node struct {
	Model archetypes.Entity `weft:"readonly" doc:"The entity with the model."`
	Name  string            `weft:"readonly" doc:"The node's name in the file; for the unnamed node 3, node3."`
	Given uint8             `weft:"hidden" doc:"Bits for what the model has done to it, and so can undo."`
}

// The bits of Node.Given.
const (
	givenMesh = 1 << iota
	givenLight
	givenCamera
	givenHidden
)

// Spawned is sent when a model's nodes are there to be found, and again when they have been brought up to date.
type Spawned struct {
	Entity archetypes.Entity `doc:"The entity with the model."`
}

// An instance is saved in scenes, so that a dump, which holds the nodes, does not get them twice.
type instance struct {
	Look  look                `weft:"readonly" doc:"What the nodes were last made to show."`
	Sum   uint64              `weft:"readonly" doc:"A hash of the file's nodes when they were spawned."`
	Nodes []archetypes.Entity `weft:"readonly" doc:"The entity for each node of the file, or none."`
	Posed [1 + fades]string   `weft:"readonly" doc:"The clips that last moved the nodes."`
	// lacking is the clip that has been reported as unknown.
	lacking string
}

// A look is all that passes from a model's entity to its nodes.
type look struct {
	Model Model        `doc:"The model, hidden if its entity was disabled."`
	Layer render.Layer `doc:"Its layer."`
	Tint  core.Color   `doc:"Its tint."`
}

// fits reports whether the nodes were spawned from a file, or are none for none.
func (in *instance) fits(f *file) bool {
	if f == nil {
		return in.Sum == 0
	}
	return in.Sum == f.sum && len(in.Nodes) == len(f.Nodes)
}
