package ground

import (
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/internal/land"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

// morphEnd is the distance, in units of Settings.Detail, by which the vertices that only level 0 has have slid onto
// those of level 1. Each further level doubles it. ground.wgsl agrees.
const morphEnd = 1.5

// A patch is an instance of the one set of indices. From its low end, it has the column and the row of its corner in the
// view's window, in patches of level 0 and 8 bits each, then its level in 2 bits, then its chunk's slot.
type patch uint32

const patchIndices = land.PatchCells * land.PatchCells * 6

// indices returns the triangles of a patch, whose diagonals run from north-west to south-east, as the rules have them.
func indices() []uint16 {
	const side = land.PatchCells + 1
	out := make([]uint16, 0, patchIndices)
	for cell := range uint16(land.PatchCells * land.PatchCells) {
		// In blocks of 4 by 4, whose vertices a GPU can then keep in hand.
		row, column := cell>>6*4+cell>>2&3, cell>>4&3*4+cell&3
		first := row*side + column
		out = append(out, first, first+side+1, first+1, first, first+side, first+side+1)
	}
	return out
}

// A picker lists the patches that one eye needs.
type picker struct {
	eye      geom3.Point
	settings terrain.Settings
	frustum  *geom3.Frustum
	// gentlest is the least slope that a patch must have somewhere.
	gentlest float32
	patches  []patch

	// Of the chunk in hand:
	bounds *land.Bounds
	origin geom3.Vec3
	first  patch
}

// pick appends the patches that reach into a frustum, nearest chunk first.
func (p *picker) pick(chunks []*terrain.Chunk, store *land.Store, frustum *geom3.Frustum) {
	home := rules.KeyAt(p.eye.X, p.eye.Z)
	p.frustum = frustum
	for _, c := range chunks {
		column, row, ok := land.InWindow(c.Key, home)
		if p.bounds = store.Bounds(c); ok && p.bounds != nil {
			const across = rules.Cells / land.PatchCells
			p.origin, p.first = c.Key.Origin().Sub(p.eye), patch(column*across|row*across<<8|uint32(c.Slot)<<18)
			p.descend(land.Levels-1, 0, 0)
		}
	}
}

// descend takes a patch if no part of it needs a finer level, and otherwise looks at its quarters.
func (p *picker) descend(level, i, j int) {
	size, heights := float32(int(land.PatchCells*rules.Spacing)<<level), p.bounds[level][j][i]
	corner := p.origin.Add(geom3.Vec3{X: float32(i) * size, Y: heights.Lowest, Z: float32(j) * size})
	x, z := max(corner.X, -corner.X-size, 0), max(corner.Z, -corner.Z-size, 0)
	squared := x*x + z*z
	box := geom3.Box{Min: corner, Max: corner.Add(geom3.Vec3{X: size, Y: heights.Highest - heights.Lowest, Z: size})}
	if squared > p.settings.Distance*p.settings.Distance || heights.Steepest < p.gentlest || !p.frustum.HitsBox(box) {
		return
	}
	// The extra metre is for the GPU, which rounds in its own way.
	if finerEnd := p.settings.Detail*morphEnd/2*float32(int(1)<<level) + 1; level == 0 || squared > finerEnd*finerEnd {
		p.patches = append(p.patches, p.first+patch(i<<level|j<<level<<8|level<<16))
		return
	}
	for quarter := range 4 {
		p.descend(level-1, 2*i+quarter&1, 2*j+quarter>>1)
	}
}
