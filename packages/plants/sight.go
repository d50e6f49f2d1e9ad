package plants

import (
	"math/bits"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/render/gpu"
)

// The lists that the GPU fills for a view, as in cull.wgsl. Leaves and billboards have three each, nearest first, so that
// what is hidden is mostly not shaded. Each cascade then has one of each kind.
const (
	solidList, leafLists, boardLists, shadowLists = 0, 1, 4, 7
	listCount                                     = shadowLists + 3*4

	runLength = 16 // quads in a piece of a mesh
	pieceSize = 64
	cellSize  = 48
	maxCells  = 65535
	// boardPixels is how large a tree is when it has become a billboard, at the usual detail.
	boardPixels = 100
	// smallest is, in those, how large a plant is when it has faded away.
	smallest = 0.6 / 40
)

// A cell is Cell in cull.wgsl.
type cell struct {
	origin               geom3.Vec3
	day                  float32
	turn                 geom3.Quat
	first, count, passes uint32
	scale                float32
}

// A sightUniform is Sight in sight.wgsl.
type sightUniform struct {
	planes       [5]geom3.Frustum
	lists        [listCount][4]uint32
	texels       [4]float32
	toSun        geom3.Vec3
	focal        float32
	back         geom3.Vec3
	orthographic float32
	right        geom3.Vec3
	boardPixels  float32
}

// A sight is what one view has of the plants.
type sight struct {
	cells []cell
	wild  bool // whether it shows the land
	runs  int  // the most that its specimens add to any list
	turfs []turf
	bands []band
	// computed is set if its foliage goes through the compute rasteriser.
	computed bool
	raster   rasterGroup

	uniform                      [1]sightUniform
	draws                        [listCount][5]uint32
	uniformBuffer, drawBuffer    *gpu.Buffer
	cellBuffer, pieces, turfData *gpu.Buffer
	group, turfGroup             *gpu.BindGroup
}

// passes returns a bit for the view and each of its cascades, if it is among those asked about and a box may show there.
// Reach is how far a plant can stick out of the box, which is also its greatest size.
func passes(v *render3d.View, among uint32, feet geom3.Box, reach, detail float32) (seen uint32) {
	grown := geom3.Vec3{X: reach, Y: reach, Z: reach}
	box := geom3.Box{Min: feet.Min.Sub(grown), Max: feet.Max.Add(grown)}
	nearest := geom3.Vec3{}.Max(box.Min).Min(box.Max)
	if reach*1.3*v.PixelsPerMeter(nearest.Length())*detail < boardPixels*smallest {
		return 0
	}
	if among&1 != 0 && v.Frustum.HitsBox(box) {
		seen = 1
	}
	for i := range v.Cascades {
		if among&(2<<i) != 0 && reach > 4*v.ShadowTexels[i] && v.Cascades[i].HitsBox(box) {
			seen |= 2 << i
		}
	}
	return seen
}

func moved(b geom3.Box, by geom3.Vec3) geom3.Box {
	return geom3.Box{Min: b.Min.Add(by), Max: b.Max.Add(by)}
}

// addPlot adds the pages of a plot that may show, and returns what those in view hold.
func (s *sight) addPlot(v *render3d.View, p *plot, origin geom3.Vec3, day float64, reach, detail float32) (drawn Tally) {
	among := passes(v, ^uint32(0), moved(p.feet, origin), reach, detail)
	if among == 0 {
		return drawn
	}
	for i := range p.pages {
		g := &p.pages[i]
		seen := passes(v, among, moved(g.feet, origin), reach, detail)
		if seen != 0 {
			s.cells = append(s.cells, cell{origin: origin, day: float32(day - p.day), first: uint32(g.index * pageSize), count: uint32(g.count), passes: seen})
		}
		if seen&1 != 0 {
			drawn = drawn.plus(g.tally)
		}
	}
	return drawn
}

func roundedUp(n int) int { return 1 << bits.Len(uint(max(n, 1)-1)) }

// room returns how many pieces a list can take.
func (s *sight) room(list int, detail float32) int {
	room := min(roundedUp(s.runs), 1<<15)
	switch {
	case !s.wild:
	case list >= shadowLists:
		room += 1 << 13
	case list >= boardLists:
		room += 1 << 13 << (2 * (list - boardLists))
	case detail > 1:
		room += 1 << 16
	default:
		room += 1 << 14
	}
	return room
}

// send uploads the cells, and empties the lists.
func (s *sight) send(m *maker, layout *gpu.Layout, v *render3d.View, detail float32) {
	s.cells = s.cells[:min(len(s.cells), maxCells)]
	basis, u := v.Rotation.Basis(), &s.uniform[0]
	*u = sightUniform{texels: [4]float32{1, 1, 1, 1}, toSun: v.Sun.Direction.Scale(-1), focal: v.Focal, back: basis[2], right: basis[0], boardPixels: boardPixels / detail}
	if v.Orthographic {
		u.orthographic = 1
	}
	u.planes[0] = v.Frustum
	copy(u.planes[1:], v.Cascades)
	copy(u.texels[:], v.ShadowTexels)
	pieces := 0
	for list := range shadowLists + 3*len(v.Cascades) {
		room := s.room(list, detail)
		u.lists[list], s.draws[list][0] = [4]uint32{uint32(pieces), uint32(room)}, 6*runLength
		if list >= boardLists && list < shadowLists || list >= shadowLists && (list-shadowLists)%3 == 2 {
			s.draws[list][0] = 6
		}
		pieces += room
	}
	if s.group == nil {
		s.uniformBuffer = m.buffer("plant sight", len(gpu.Bytes(s.uniform[:])), gpu.UniformBuffer)
		s.drawBuffer = m.buffer("plant draws", len(gpu.Bytes(s.draws[:])), gpu.StorageBuffer|gpu.IndirectBuffer)
	}
	if s.group == nil || s.pieces.Size() < pieces*pieceSize || s.cellBuffer.Size() < len(s.cells)*cellSize {
		s.group.Release()
		s.pieces.Release()
		s.cellBuffer.Release()
		s.pieces = m.buffer("plant pieces", pieces*pieceSize, gpu.StorageBuffer|gpu.VertexBuffer)
		s.cellBuffer = m.buffer("plant cells", cap(s.cells)*cellSize, gpu.StorageBuffer)
		s.group = m.group(layout, s.uniformBuffer, s.cellBuffer, s.pieces, s.drawBuffer)
	}
	if m.err == nil {
		s.uniformBuffer.Write(0, gpu.Bytes(s.uniform[:]))
		s.drawBuffer.Write(0, gpu.Bytes(s.draws[:]))
		s.cellBuffer.Write(0, gpu.Bytes(s.cells))
	}
}

// draw draws some lists, with the program that is in use.
func (s *sight) draw(pass render3d.Pass, first, count int) {
	for list := first; list < first+count; list++ {
		pass.SetVertexBuffer(0, s.pieces, int(s.uniform[0].lists[list][0])*pieceSize)
		pass.DrawIndexedIndirect(s.drawBuffer, list*5*4)
	}
}
