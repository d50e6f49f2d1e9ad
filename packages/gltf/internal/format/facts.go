package format

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/packages/mesh/geometry"
)

// Facts describes a file as it is written, for the tool.
type Facts struct {
	Generator  string   `json:"generator,omitempty"`
	Extensions []string `json:"extensions,omitempty"`
	Scenes     []string `json:"scenes"`
	Nodes      int      `json:"nodes"`
	NodeNames  []string `json:"node_names,omitempty"`
	Meshes     int      `json:"meshes"`
	Primitives int      `json:"primitives"`
	// Vertices and Triangles count each primitive once, however many nodes show it.
	Vertices   int64    `json:"vertices"`
	Triangles  int64    `json:"triangles"`
	Attributes []string `json:"attributes"`
	// The bounds are those that the accessors declare, before any node moves them.
	PositionMin []float64 `json:"position_min,omitempty"`
	PositionMax []float64 `json:"position_max,omitempty"`
	// SparsePositions holds the first replacements of the first primitive whose positions have any, by vertex.
	SparsePositions map[string][]float32 `json:"sparse_positions,omitempty"`
	// MorphTargets is the most that a mesh has.
	MorphTargets int         `json:"morph_targets"`
	Materials    int         `json:"materials"`
	Images       int         `json:"images"`
	Cameras      int         `json:"cameras"`
	Lights       int         `json:"lights"`
	SkinJoints   []int       `json:"skin_joints,omitempty"`
	Animations   []ClipFacts `json:"animations,omitempty"`
	// Clips holds the names by which the animations are played.
	Clips []string `json:"clips,omitempty"`

	attributes map[string]bool
}

// ClipFacts describes an animation.
type ClipFacts struct {
	Name     *string `json:"name"`
	Channels int     `json:"channels"`
	Seconds  float64 `json:"seconds"`
}

// declared returns an accessor's "min" or "max", or what was found if it gives none. Nothing else relies on them.
func (a *accessor) declared(bound string, found ...float64) []float64 {
	if v := a.get(bound); v.json.Len() == len(found) {
		return each(v, func(n value) float64 { return n.number(0) })
	}
	return found
}

// note counts a primitive, given its positions and those of them that are drawn.
func (f *Facts) note(attributes value, positions *accessor, drawn *geometry.Geometry) {
	const mostReplaced = 256
	if f.Primitives++; f.attributes == nil {
		f.attributes = map[string]bool{}
	}
	for name := range attributes.json.Members() {
		f.attributes[strings.Clone(name)] = true
	}
	if positions == nil {
		return
	}
	if f.Vertices += int64(positions.count); drawn == nil {
		return
	}
	f.Triangles += int64(drawn.Triangles())
	bounds := drawn.Bounds()
	low, high := bounds.Min, bounds.Max
	least := positions.declared("min", float64(low.X), float64(low.Y), float64(low.Z))
	most := positions.declared("max", float64(high.X), float64(high.Y), float64(high.Z))
	for i := range f.PositionMin {
		least[i], most[i] = min(least[i], f.PositionMin[i]), max(most[i], f.PositionMax[i])
	}
	f.PositionMin, f.PositionMax = least, most
	if f.SparsePositions == nil && positions.replaced != nil {
		f.SparsePositions = map[string][]float32{}
		for _, i := range positions.replaced[:min(len(positions.replaced), mostReplaced)] {
			position := make([]float32, 3)
			positions.element(int(i), position)
			f.SparsePositions[strconv.Itoa(int(i))] = position
		}
	}
}

func (r *reader) count() {
	f := &r.Facts
	f.Generator = strings.Clone(r.root.get("asset").get("generator").json.Text())
	f.Nodes, f.Meshes, f.Materials, f.Images = len(r.Nodes), len(r.Meshes), len(r.Materials), len(r.Images)
	f.Cameras, f.Lights = len(r.Cameras), len(r.Lights)
	f.Attributes = append([]string{}, slices.Sorted(maps.Keys(f.attributes))...)
	for _, s := range r.Scenes {
		f.Scenes = append(f.Scenes, s.Name)
	}
	for i := range r.Nodes {
		f.NodeNames = append(f.NodeNames, r.Nodes[i].Name)
	}
	for _, m := range r.Meshes {
		f.MorphTargets = max(f.MorphTargets, len(m.Weights))
	}
	for _, s := range r.Skins {
		f.SkinJoints = append(f.SkinJoints, len(s.Joints))
	}
	for _, c := range r.Clips {
		f.Clips = append(f.Clips, c.Name)
	}
}
