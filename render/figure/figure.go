// Package figure does the bookkeeping for a package that draws entities as many quads or triangles, such as text and shapes.
//
// The package supplies a component, a shader, and a function that turns the component into elements: bytes that its
// shader reads. A [Set] keeps those on the GPU in blocks of one size, and draws an instance for each block, so that
// neighbours of any size share a draw call. [Of] follows the entities: their poses, order, groups, layers, materials and
// parameters, and whether they are in view. An entity that has not changed costs nothing.
package figure

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// A Figure is what is drawn for one component of one entity. The function that builds it sets its fields, which then
// stay, as do its elements, until that changes them. Call its methods only from that function.
type Figure struct {
	Z      float32
	YSort  bool
	Hidden bool
	// Fixed says that the elements are in the world already, so that the entity's pose does not move them.
	Fixed    bool
	Material render.Material
	// Color goes to the shader, with no need to add the elements again. It is white at first.
	Color render.Color
	// Bounds holds all that the elements draw, in their own space.
	Bounds geom.Rect

	set    *Set
	entity archetypes.Entity
	pose   transform.Pose
	layer  render.Layer
	group  render.Group
	slot   int
	// blocks is in ascending order, which makes that the order of drawing.
	blocks []block
	// detail is the present one, and built the one that the last build saw.
	detail, built int
	again         bool
	// refilled is set when the blocks have changed since they were queued, and queued is what they were queued with.
	refilled bool
	queued   queued
}

type block struct {
	index int32
	key   uint64
}

type queued struct {
	shown    bool
	depth    render.Depth
	layer    render.Layer
	group    render.Group
	material render.Material
}

// Entity returns the entity that the figure is drawn for.
func (f *Figure) Entity() archetypes.Entity { return f.entity }

// Pose returns the entity's pose in the world, as this frame shows it. A change to it alone causes no build.
func (f *Figure) Pose() transform.Pose { return f.pose }

// Detail returns the least n for which no view draws a unit of the figure's own space longer than 2ⁿ pixels.
// It is from -[MaxDetail] to MaxDetail.
func (f *Figure) Detail() int { return f.detail }

// MaxDetail bounds [Figure.Detail].
const MaxDetail = 24

// Again asks for another build in the next frame, as when an asset is on its way.
func (f *Figure) Again() { f.again = true }

// Clear removes all the elements.
func (f *Figure) Clear() { f.set.draft.open() }

// Add copies elements, to be drawn after those that this build has added, with the resources for a key. The first call of
// a build replaces all that were there. Elements with one key follow each other with no gap, and before another key, or at
// the end, a block is filled up with zeros. So a block must be a whole number of elements, and zeros must draw nothing.
func (f *Figure) Add(key uint64, elements []byte) {
	f.set.draft.add(key, elements, f.set.options.BlockBytes)
}

// A draft gathers the elements of one build.
type draft struct {
	opened bool
	data   []byte
	// keys has one for each block.
	keys []uint64
}

func (d *draft) open() { d.opened, d.data, d.keys = true, d.data[:0], d.keys[:0] }

func (d *draft) add(key uint64, elements []byte, blockBytes int) {
	if !d.opened {
		d.open()
	}
	if n := len(d.keys); n > 0 && d.keys[n-1] != key {
		d.pad(blockBytes)
	}
	for d.data = append(d.data, elements...); len(d.keys)*blockBytes < len(d.data); {
		d.keys = append(d.keys, key)
	}
}

func (d *draft) pad(blockBytes int) {
	for len(d.data) < len(d.keys)*blockBytes {
		d.data = append(d.data, 0)
	}
}
