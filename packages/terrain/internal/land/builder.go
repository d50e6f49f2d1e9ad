package land

import (
	"math"

	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/internal/climate"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

const (
	// PatchCells is how many cells lie along the side of a patch: a square that is drawn at one level of detail.
	PatchCells = 16
	// Levels is how many levels there are. Each has cells twice as wide as the last, and at the top a patch is a chunk.
	Levels = 4

	finestPatches = rules.Cells / PatchCells
)

// A Range is the least and the greatest height in a patch, and a slope that none of its triangles passes at any level.
type Range struct{ Lowest, Highest, Steepest float32 }

func (r Range) with(o Range) Range {
	return Range{min(r.Lowest, o.Lowest), max(r.Highest, o.Highest), max(r.Steepest, o.Steepest)}
}

// Bounds has the range of each of a chunk's patches, by level, row and column.
type Bounds [Levels][finestPatches][finestPatches]Range

// A mesh is what the CPU knows of a slot.
type mesh struct {
	built  bool
	bounds Bounds
	draft  *draft // while a job is under way
}

// A draft is what a worker prepares. The samples are as mesh.wgsl has them, after the heights.
type draft struct {
	samples [1]struct {
		slot   uint32
		covers [Side * Side][4]uint8
		shores [(Side*Side + 3) / 4 * 4]uint8
	}
	row int
}

// Bounds returns those of a chunk, or nil if it has no mesh yet.
func (s *Store) Bounds(c *terrain.Chunk) *Bounds {
	if m := &s.meshes[c.Slot]; m.built {
		return &m.bounds
	}
	return nil
}

// Begin implements [terrain.Builder].
func (s *Store) Begin(c *terrain.Chunk) bool {
	m := &s.meshes[c.Slot]
	if m.built {
		return false
	}
	if last := len(s.drafts) - 1; last >= 0 {
		m.draft, s.drafts = s.drafts[last], s.drafts[:last]
	} else {
		m.draft = new(draft)
	}
	m.draft.row = 0
	return true
}

// Step implements [terrain.Builder].
func (s *Store) Step(c *terrain.Chunk) bool {
	m := &s.meshes[c.Slot]
	d := m.draft
	if d.row == Side {
		m.bounds.fit(c.Heights())
		return true
	}
	root := func(x float32) uint8 { return uint8(float32(math.Sqrt(float64(x)))*255 + 0.5) }
	for end := min(d.row+8, Side); d.row < end; d.row++ {
		for i := range Side {
			v := c.Vertex(i, d.row)
			t := soil(v)
			d.samples[0].covers[d.row*Side+i] = [4]uint8{root(t.r), root(t.g), root(t.b), uint8(v.Temperature*255 + 0.5)}
			d.samples[0].shores[d.row*Side+i] = uint8(climate.Shore(v.Moisture)*100 + 0.5)
		}
	}
	return false
}

// End implements [terrain.Builder].
func (s *Store) End(c *terrain.Chunk) {
	err := s.post(c, s.meshes[c.Slot].draft)
	s.frame.Fail(err)
	s.Drop(c)
	s.meshes[c.Slot].built = true
}

// Drop implements [terrain.Builder].
func (s *Store) Drop(c *terrain.Chunk) {
	m := &s.meshes[c.Slot]
	if m.draft != nil {
		s.drafts = append(s.drafts, m.draft)
	}
	m.built, m.draft = false, nil
	s.changes++
}

// rangeOf returns that of the finest patch that starts at the first of some heights.
func rangeOf(heights []float32) Range {
	r := Range{Lowest: heights[0], Highest: heights[0]}
	var alongX, alongZ float32 // the greatest steps, squared
	for row := range PatchCells + 1 {
		line, below := heights[row*rules.Stride:][:PatchCells+2], heights[(row+1)*rules.Stride:][:PatchCells+1]
		for k, under := range below {
			h := line[k]
			r.Lowest, r.Highest = min(r.Lowest, h), max(r.Highest, h)
			alongX, alongZ = max(alongX, (line[k+1]-h)*(line[k+1]-h)), max(alongZ, (under-h)*(under-h))
		}
	}
	r.Steepest = float32(math.Sqrt(float64(alongX+alongZ))) / rules.Spacing
	return r
}

func (b *Bounds) fit(heights []float32) {
	for j := range finestPatches {
		for i := range finestPatches {
			b[0][j][i] = rangeOf(heights[(j*PatchCells+1)*rules.Stride+i*PatchCells+1:])
		}
	}
	for level := 1; level < Levels; level++ {
		finer := &b[level-1]
		for j := range finestPatches >> level {
			for i := range finestPatches >> level {
				b[level][j][i] = finer[2*j][2*i].with(finer[2*j][2*i+1]).with(finer[2*j+1][2*i]).with(finer[2*j+1][2*i+1])
			}
		}
	}
}
