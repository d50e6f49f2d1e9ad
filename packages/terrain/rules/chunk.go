package rules

import (
	"math"

	"github.com/weft-engine/weft/core/geom3"
)

// The grid.
const (
	ChunkSize = 256                 // Metres along a chunk's side.
	Spacing   = 2                   // Metres from one vertex to the next.
	Cells     = ChunkSize / Spacing // Cells along a chunk's side, which has one vertex more.
	// Stride is the length of a row of [Chunk.Heights].
	Stride = Cells + 3
)

// A Key names a chunk: the one that starts at ChunkSize times X and Z.
type Key struct {
	X int32 `doc:"Its column, eastwards."`
	Z int32 `doc:"Its row, southwards."`
}

// KeyAt returns the key of the chunk that holds a place.
func KeyAt(x, z float64) Key {
	i, _ := cellOf(x)
	j, _ := cellOf(z)
	const shift = 7 // Cells is 2⁷
	return Key{int32(i >> shift), int32(j >> shift)}
}

// Origin returns the chunk's north-west corner, at sea level.
func (k Key) Origin() geom3.Point {
	return geom3.Point{X: float64(int64(k.X) * ChunkSize), Z: float64(int64(k.Z) * ChunkSize)}
}

// Distance returns how far a place is from the nearest part of the chunk, on the level.
func (k Key) Distance(x, z float64) float32 {
	o := k.Origin()
	x, z = max(o.X-x, x-o.X-ChunkSize, 0), max(o.Z-z, z-o.Z-ChunkSize, 0)
	return float32(math.Sqrt(float64(x*x) + float64(z*z)))
}

// A Chunk holds the vertices of one square of a world, which makes asking about them some thirty times quicker.
// It is 100 KB of plain data. Several goroutines can read one.
type Chunk struct {
	Key Key
	// Lowest and Highest bound its heights.
	Lowest, Highest float32

	heights               [Stride * Stride]float32
	moisture, temperature [Stride * Stride]uint8
	north, south          [knotsAcross]knot // on either side of the row that is being filled
}

// knotsAcross is how many knots a row of [Chunk.Heights] lies among.
const knotsAcross = Cells/knotCells + 3

// Fill makes c the chunk with a key.
func (w World) Fill(c *Chunk, key Key) {
	for row := range Stride {
		w.FillRow(c, key, row)
	}
}

// FillRow is one step of [World.Fill], for work that must be spread out. Call it for each row from 0 to Stride-1, in order.
func (w World) FillRow(c *Chunk, key Key, row int) {
	l := w.landscape()
	west, j := int64(key.X)*Cells-1, int64(key.Z)*Cells-1+int64(row)
	nextKnots := func(knotRow int64) {
		c.north = c.south
		for k := range c.south {
			c.south[k] = l.knot(west>>knotShift+int64(k), knotRow)
		}
	}
	if row == 0 {
		c.Key, c.Lowest, c.Highest = key, math.MaxFloat32, -math.MaxFloat32
		nextKnots(j >> knotShift)
	}
	down := j & (knotCells - 1)
	if row == 0 || down == 0 {
		nextKnots(j>>knotShift + 1)
	}
	var line [knotsAcross]knot
	for k := range line {
		line[k] = l.southward(c.north[k], c.south[k], down)
	}
	for column := range Stride {
		i := west + int64(column)
		k := i>>knotShift - west>>knotShift
		v, at := l.vertex(i, j, l.eastward(line[k], line[k+1], i&(knotCells-1))), row*Stride+column
		c.heights[at], c.moisture[at], c.temperature[at] = v.height, v.moisture, v.temperature
		c.Lowest, c.Highest = min(c.Lowest, v.height), max(c.Highest, v.height)
	}
}

// Heights returns the heights by rows, with one more vertex on every side: those of vertex i, j are at (j+1)×Stride + i+1.
// Do not change them.
func (c *Chunk) Heights() []float32 { return c.heights[:] }

// At returns what [World.At] does, for a place in metres from the chunk's origin. One outside the chunk is moved to its edge.
func (c *Chunk) At(x, z float32) Sample {
	i, u := localCell(x)
	j, v := localCell(z)
	corner := c.vertex(i+1, j)
	if u < v {
		corner = c.vertex(i, j+1)
	}
	return within(c.vertex(i, j), corner, c.vertex(i+1, j+1), u, v)
}

func localCell(x float32) (int, float32) {
	if !(x > 0) {
		return 0, 0
	}
	x = float32(min(x, ChunkSize) / Spacing)
	return int(x), x - float32(int(x))
}

// Vertex returns the ground at a vertex, with i and j from 0 to Cells. Its normal is the smooth one, with which it is lit.
func (c *Chunk) Vertex(i, j int) Sample {
	v := c.vertex(i, j)
	normal := geom3.Vec3{X: c.vertex(i-1, j).height - c.vertex(i+1, j).height, Y: 2 * Spacing, Z: c.vertex(i, j-1).height - c.vertex(i, j+1).height}
	return classified(Sample{Height: v.height, Normal: normal.Normalize(), Moisture: float32(v.moisture) / 255, Temperature: float32(v.temperature) / 255})
}

func (c *Chunk) vertex(i, j int) vertex {
	at := (j+1)*Stride + i + 1
	return vertex{c.heights[at], c.moisture[at], c.temperature[at]}
}
