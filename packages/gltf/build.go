package gltf

import (
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/gltf/internal/format"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/systems/transform"
	"github.com/weft-engine/weft/systems/transform3d"
)

// rebuild makes a model's entities those of a file, or none.
func (k *keeper) rebuild(model archetypes.Entity, in *instance, f *file) {
	former, spare := slices.Collect(k.owned.Of(model)), map[string][]archetypes.Entity{}
	slices.SortStableFunc(former, byPlaceIn(in.Nodes))
	for _, e := range former {
		node, _ := k.marks.Get(e)
		spare[node.Name] = append(spare[node.Name], e)
	}
	*in = instance{Look: in.Look}
	if f != nil {
		in.Sum, in.Nodes = f.sum, make([]archetypes.Entity, len(f.Nodes))
		k.build(model, in, f, spare)
	}
	gone := map[archetypes.Entity]bool{}
	for _, entities := range spare {
		for _, e := range entities {
			gone[e] = true
		}
	}
	former = slices.DeleteFunc(former, func(e archetypes.Entity) bool { return !gone[e] })
	for _, e := range former {
		for _, child := range slices.Collect(k.children.Of(e)) {
			if !gone[child] {
				_ = k.parents.Set(child, transform.Parent{Entity: model})
			}
		}
	}
	// Backwards, so that the slots are reused in their present order. One can have gone with another.
	for _, e := range slices.Backward(former) {
		_ = k.world.Despawn(e)
	}
}

// byPlaceIn orders entities as a list does, so that nodes which share a name are matched in the file's order.
func byPlaceIn(list []archetypes.Entity) func(a, b archetypes.Entity) int {
	places := map[archetypes.Entity]int{}
	for i, e := range list {
		places[e] = i
	}
	return func(a, b archetypes.Entity) int { return places[a] - places[b] }
}

// build takes entities from those that are spare, by name, and spawns the rest.
func (k *keeper) build(model archetypes.Entity, in *instance, f *file, spare map[string][]archetypes.Entity) {
	which := f.sceneNamed(in.Look.Model.Scene)
	if which < 0 {
		k.report(model, unknown(k.nodes.models.Path(in.Look.Model.File), "scene", in.Look.Model.Scene, f.facts.Scenes))
		which = f.Scene
	}
	order := f.Order(which)
	for _, i := range slices.Sorted(slices.Values(order)) {
		if name := f.Nodes[i].Name; len(spare[name]) > 0 {
			in.Nodes[i], spare[name] = spare[name][0], spare[name][1:]
		}
	}
	suspended, isSuspended := archetypes.NewReader[scene.Suspended](k.world).Get(model)
	for _, i := range order {
		n, parent := &f.Nodes[i], model
		if n.Parent >= 0 {
			parent = in.Nodes[n.Parent]
		}
		place := []any{transform.Parent{Entity: parent}, transform3d.Position(n.Position), transform3d.Rotation(n.Rotation), transform3d.Scale(n.Scale)}
		if in.Nodes[i] != 0 {
			k.add(in.Nodes[i], place...)
			continue
		}
		if isSuspended { // Or it would belong to the scene that is over the model's.
			place = append(place, scene.Suspended{Depth: suspended.Depth})
		}
		in.Nodes[i] = k.world.Spawn(append(place, core.Name(n.Name), Node{Model: model, Name: n.Name})...)
	}
	for _, i := range order {
		k.shape(in, f, &f.Nodes[i], in.Nodes[i])
	}
}

// shape gives a node its mesh. What the game has set in one that it had already stays.
func (k *keeper) shape(in *instance, f *file, n *format.Node, e archetypes.Entity) {
	mark, _ := k.marks.Get(e)
	if mark.Given&givenMesh != 0 {
		k.remove(e, reflect.TypeFor[mesh.Skin](), reflect.TypeFor[mesh.Morph]())
	}
	if n.Mesh < 0 {
		if mark.Given&givenMesh != 0 {
			k.remove(e, reflect.TypeFor[mesh.Mesh]())
		}
		k.mark(e, givenMesh|givenHidden, false)
		return
	}
	drawn, _ := k.meshes.Get(e)
	drawn.Model, drawn.Shape = in.Look.Model.File, uint32(n.Mesh)
	k.add(e, drawn)
	k.mark(e, givenMesh, true)
	if len(n.Weights) > 0 {
		k.add(e, mesh.Morph{Weights: slices.Clone(n.Weights)})
	}
	if n.Skin >= 0 {
		skin := mesh.Skin{Index: uint32(n.Skin)}
		for _, joint := range f.Skins[n.Skin].Joints {
			skin.Joints = append(skin.Joints, in.Nodes[joint])
		}
		k.add(e, skin)
	}
}
