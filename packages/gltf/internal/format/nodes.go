package format

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/gltf/internal/keys"
)

// A Node is a place in a tree.
type Node struct {
	// Name is never empty, and need not be unique.
	Name     string
	Parent   int
	Children []int
	Position geom3.Point
	Rotation geom3.Quat
	Scale    geom3.Vec3

	Mesh, Skin, Camera, Light int
	// Weights has one for each morph target of the mesh.
	Weights []float32
}

// A Scene is some of the trees.
type Scene struct {
	Name  string
	Roots []int
}

// A Skin is the nodes that bend a mesh, each with the matrix from the mesh's space into its own.
type Skin struct {
	Joints   []int
	Inverses []geom3.Affine
}

// Order returns a scene's nodes, each before its children. It takes in the trees of any joints that the scene leaves out.
func (a *Asset) Order(scene int) (order []int) {
	taken, skins := make([]bool, len(a.Nodes)), make([]bool, len(a.Skins))
	var descend func(int)
	descend = func(i int) {
		order, taken[i] = append(order, i), true
		for _, child := range a.Nodes[i].Children {
			descend(child)
		}
	}
	for _, root := range a.Scenes[scene].Roots {
		descend(root)
	}
	for at := 0; at < len(order); at++ {
		skin := a.Nodes[order[at]].Skin
		if skin < 0 || skins[skin] {
			continue
		}
		skins[skin] = true
		for _, joint := range a.Skins[skin].Joints {
			if !taken[joint] {
				for a.Nodes[joint].Parent >= 0 {
					joint = a.Nodes[joint].Parent
				}
				descend(joint)
			}
		}
	}
	return order
}

func affine(m []float32) geom3.Affine {
	return geom3.Axes([3]geom3.Vec3{keys.Vec3(m), keys.Vec3(m[4:]), keys.Vec3(m[8:])}, keys.Vec3(m[12:]))
}

func (r *reader) skin(v value) Skin {
	joints, nodes := v.get("joints"), r.root.get("nodes").json.Len()
	s := Skin{Joints: each(joints, func(joint value) int { return joint.index("nodes", nodes) })}
	if len(s.Joints) == 0 || len(s.Joints) > MaxJoints {
		joints.refuse("there are %d, and a skin has from 1 to %d", len(s.Joints), MaxJoints)
	}
	inverses := v.get("inverseBindMatrices")
	if !inverses.given() {
		s.Inverses = slices.Repeat([]geom3.Affine{geom3.Identity()}, len(s.Joints))
		return s
	}
	a := r.use(inverses, "MAT4")
	if a.count < len(s.Joints) {
		inverses.refuse("%s has %d matrices, and there are %d joints", a.at, a.count, len(s.Joints))
	}
	s.Inverses = gather(r, a, counting(len(s.Joints)), affine)
	return s
}

func (r *reader) readNodes() {
	all, parts := r.root.get("nodes").list(), 0
	r.Nodes = make([]Node, len(all))
	for i, v := range all {
		r.Nodes[i] = r.node(v)
		r.Nodes[i].Name = cmp.Or(v.name(), fmt.Sprint("node", i))
		if n := &r.Nodes[i]; n.Mesh >= 0 {
			if parts += len(r.Meshes[n.Mesh].Primitives); parts > MaxParts {
				v.get("mesh").refuse("the nodes show more than %d primitives", MaxParts)
			}
		}
	}
	for i, v := range all {
		r.Nodes[i].Children = each(v.get("children"), func(listed value) int {
			child := listed.index("nodes", len(all))
			if other := r.Nodes[child].Parent; other == i {
				listed.refuse("nodes[%d] is listed twice", child)
			} else if other >= 0 {
				listed.refuse("nodes[%d] has two parents, this and nodes[%d]", child, other)
			}
			r.Nodes[child].Parent = i
			return child
		})
	}
	r.checkTrees(all)
}

func (r *reader) node(v value) Node {
	n := Node{
		Parent: -1, Mesh: v.get("mesh").index("meshes", len(r.Meshes)), Skin: v.get("skin").index("skins", len(r.Skins)),
		Camera: v.get("camera").index("cameras", len(r.Cameras)),
		Light:  v.extension(lightsExtension).get("light").index("lights", len(r.Lights)),
	}
	place, first := v.get("translation"), 0
	if matrix := v.get("matrix"); matrix.given() {
		place, first = matrix, 12
		_, n.Rotation, n.Scale = affine(matrix.floats(make([]float32, 16)...)).Decompose()
	} else {
		place.floats(0, 0, 0)
		n.Rotation, n.Scale = keys.Quat(v.get("rotation").floats(0, 0, 0, 1)).Normalize(), keys.Vec3(v.get("scale").floats(1, 1, 1))
	}
	if p := each(place, func(n value) float64 { return n.number(0) }); p != nil {
		n.Position = geom3.Point{X: p[first], Y: p[first+1], Z: p[first+2]}
	}
	if n.Mesh < 0 {
		n.Skin = -1
		return n
	}
	mesh := &r.Meshes[n.Mesh]
	if len(mesh.Weights) > 0 {
		r.spend(v, len(mesh.Weights)*max(len(mesh.Primitives), 1), 4)
		n.Weights = v.get("weights").floats(mesh.Weights...)
	}
	if mesh.joints == 0 {
		n.Skin = -1
	} else if n.Skin >= 0 {
		joints := len(r.Skins[n.Skin].Joints)
		if mesh.joints > joints {
			v.get("skin").refuse("meshes[%d] uses joint %d, but skins[%d] has only %d", n.Mesh, mesh.joints-1, n.Skin, joints)
		}
		// Each primitive is drawn with matrices of its own.
		r.spend(v, joints, 48*len(mesh.Primitives))
	}
	return n
}

// checkTrees refuses what is too deep, and cycles: their nodes are those that no root leads to.
func (r *reader) checkTrees(all []value) {
	reached := make([]bool, len(all))
	var descend func(i, depth int)
	descend = func(i, depth int) {
		if reached[i] = true; depth > MaxDepth {
			all[i].refuse("the nodes are nested more than %d deep", MaxDepth)
		}
		for _, child := range r.Nodes[i].Children {
			descend(child, depth+1)
		}
	}
	for _, root := range r.roots() {
		descend(root, 1)
	}
	start := slices.Index(reached, false)
	if start < 0 {
		return
	}
	for ; !reached[start]; start = r.Nodes[start].Parent {
		reached[start] = true
	}
	trail := []string{strconv.Itoa(start)}
	for i := r.Nodes[start].Parent; i != start; i = r.Nodes[i].Parent {
		trail = append(trail, strconv.Itoa(i))
	}
	slices.Reverse(trail)
	if len(trail) > 10 {
		trail = append(trail[:8], "…", strconv.Itoa(start))
	}
	all[start].get("children").refuse("the nodes make a cycle: %d → %s", start, strings.Join(trail, " → "))
}

func (r *reader) roots() (roots []int) {
	for i := range r.Nodes {
		if r.Nodes[i].Parent < 0 {
			roots = append(roots, i)
		}
	}
	return roots
}

func (r *reader) readScenes() {
	names := distinct{}
	for i, v := range r.root.get("scenes").items() {
		listed := map[int]bool{}
		roots := each(v.get("nodes"), func(node value) int {
			root := node.index("nodes", len(r.Nodes))
			if parent := r.Nodes[root].Parent; parent >= 0 {
				node.refuse("nodes[%d] is a child of nodes[%d], and a scene lists only roots", root, parent)
			} else if listed[root] {
				node.refuse("nodes[%d] is listed twice", root)
			}
			listed[root] = true
			return root
		})
		r.Scenes = append(r.Scenes, Scene{names.take(v.name(), "scene", i), roots})
	}
	r.Scene = max(r.root.get("scene").index("scenes", len(r.Scenes)), 0)
	if len(r.Scenes) == 0 {
		r.Scenes = []Scene{{"scene0", r.roots()}}
	}
}

// distinct holds the names that are taken.
type distinct map[string]bool

// take names an item of a list: by its kind and place if it has no name, and with its place added if another has that.
func (d distinct) take(name, kind string, place int) string {
	for name = cmp.Or(name, fmt.Sprint(kind, place)); d[name]; {
		name += fmt.Sprint("#", place)
	}
	d[name] = true
	return name
}
