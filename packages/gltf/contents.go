package gltf

import (
	"slices"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gltf/internal/format"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/mesh/geometry"
)

// Contents lists what a file holds, in its order, by the names that components use.
type Contents struct {
	Scenes, Nodes, Cameras []string
	Clips                  []Clip
	// Targets holds, by node, the names for the weights of its mesh.Morph, where the file has any.
	Targets map[string][]string
	// Bounds is the box around the default scene at rest, with its skins and morph targets applied.
	Bounds geom3.Box
}

// A Clip is an animation.
type Clip struct {
	Name    string
	Seconds float32
}

// Describe returns the contents of a model, or nothing if it is nil or did not come from a glTF file.
// It allocates, and looks at every vertex.
func Describe(model *mesh.Model) Contents {
	f := fileOf(model)
	if f == nil {
		return Contents{}
	}
	c := Contents{
		Scenes: slices.Clone(f.facts.Scenes), Nodes: slices.Clone(f.facts.NodeNames), Cameras: f.cameraNames(),
		Targets: map[string][]string{}, Bounds: f.bounds(),
	}
	for _, clip := range f.Clips {
		c.Clips = append(c.Clips, Clip{clip.Name, clip.Seconds})
	}
	for _, n := range slices.Backward(f.Nodes) {
		if n.Mesh >= 0 && f.Meshes[n.Mesh].TargetNames != nil {
			c.Targets[n.Name] = slices.Clone(f.Meshes[n.Mesh].TargetNames)
		}
	}
	return c
}

func (f *file) bounds() (box geom3.Box) {
	order, places, empty := f.Order(f.Scene), make([]geom3.Affine, len(f.Nodes)), true
	for _, i := range order {
		n := &f.Nodes[i]
		if places[i] = geom3.Compose(n.Position.Sub(geom3.Point{}), n.Rotation, n.Scale); n.Parent >= 0 {
			places[i] = places[n.Parent].Mul(places[i])
		}
	}
	// Past this many vertices, which many nodes that share a mesh can reach, a primitive's own box stands in for them.
	left, boxes := 1<<24, map[*geometry.Geometry]geom3.Box{}
	take := func(b geom3.Box) {
		if empty {
			box, empty = b, false
		}
		box = box.Union(b)
	}
	for _, i := range order {
		n := &f.Nodes[i]
		if n.Mesh < 0 {
			continue
		}
		for _, p := range f.Meshes[n.Mesh].Primitives {
			if left = max(left-len(p.Positions), 0); left == 0 {
				if _, known := boxes[p.Geometry]; !known {
					boxes[p.Geometry] = p.Bounds()
				}
				take(boxes[p.Geometry].Transformed(places[i]))
				continue
			}
			for v := range p.Positions {
				at := f.vertex(n, p.Geometry, v, places[i], places)
				take(geom3.Box{Min: at, Max: at})
			}
		}
	}
	return box
}

func (f *file) vertex(n *format.Node, g *geometry.Geometry, v int, own geom3.Affine, places []geom3.Affine) (at geom3.Vec3) {
	local := g.Positions[v]
	for i, t := range g.Targets {
		if t.Positions != nil && n.Weights[i] != 0 {
			local = local.Add(t.Positions[v].Scale(n.Weights[i]))
		}
	}
	if n.Skin < 0 || g.Joints == nil {
		return own.Apply(local)
	}
	skin := &f.Skins[n.Skin]
	for i, joint := range g.Joints[v] {
		at = at.Add(places[skin.Joints[joint]].Apply(skin.Inverses[joint].Apply(local)).Scale(g.Weights[v][i]))
	}
	return at
}
