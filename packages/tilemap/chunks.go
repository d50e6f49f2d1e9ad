package tilemap

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/packages/sprite"
)

// A mesh is what is drawn for one chunk of one layer.
type mesh struct {
	chunk  Chunk
	strips []strip
	// overhangs is set if the order of its tiles can be seen.
	overhangs    bool
	stale, shown bool
}

// A strip is a block of quads with one image, from cells that stand in a line across the screen. Tiles cover each other
// line by line right across a layer, so it is strips, and not chunks, that are put in order.
type strip struct {
	block uint32
	image sprite.Image
	// line and along give its place in that order, and height is its tiles' place in their stacks.
	line, along, height int32
	// first is its first quad's cell.
	first Cell
}

// A builder makes meshes.
type builder struct {
	planes [][chunkCells]Tile
	line   []placedFace
	spare  []*mesh
	// full is set when the GPU has had no room for a block.
	full bool
}

type placedFace struct {
	face
	cell          Cell
	along, height int32
}

// A sweep is the order in which a layer's cells are drawn.
type sweep struct {
	Geometry
	leftwards, upwards bool
}

// place returns a cell's line and its place along that, both rising in the order of drawing.
func (s sweep) place(c Cell) (line, along int32) {
	switch x, y := int32(c.X), int32(c.Y); {
	case s.Orientation == Isometric:
		return x + y, x
	case s.Orientation == Orthogonal:
		if s.upwards {
			y = -y
		}
		if s.leftwards {
			x = -x
		}
		return y, x
	case !s.StaggerX:
		return y, x
	case s.shifted(c.X):
		return 2*y + 1, x
	default:
		return 2 * y, x
	}
}

// lines returns how many cross a chunk.
func (s sweep) lines() int {
	if s.Orientation == Isometric || s.Orientation > Isometric && s.StaggerX {
		return 2 * ChunkSize
	}
	return ChunkSize
}

// cells returns those of one of a chunk's lines, as indices: the first, the step and the count.
func (s sweep) cells(line int) (first, step, count int) {
	switch {
	case s.Orientation == Isometric:
		x := max(line-ChunkSize+1, 0)
		return (line-x)*ChunkSize + x, 1 - ChunkSize, min(line, ChunkSize-1) - x + 1
	case s.Orientation > Isometric && s.StaggerX:
		return line/2*ChunkSize + line%2, 2, ChunkSize / 2
	case s.Orientation == Orthogonal && s.leftwards:
		return line*ChunkSize + ChunkSize - 1, -1, ChunkSize
	}
	return line * ChunkSize, 1, ChunkSize
}

func (b *builder) take(chunk Chunk) (m *mesh) {
	if last := len(b.spare) - 1; last >= 0 {
		m, b.spare = b.spare[last], b.spare[:last]
	} else {
		m = new(mesh)
	}
	*m = mesh{chunk: chunk, strips: m.strips, stale: true}
	return m
}

func (b *builder) give(c *canvas, m *mesh) {
	m.clear(c)
	b.spare = append(b.spare, m)
}

// clear goes backwards, so that a rebuild gets the same blocks, and sends only those that differ.
func (m *mesh) clear(c *canvas) {
	for _, s := range slices.Backward(m.strips) {
		c.blocks.Remove(s.block)
	}
	m.strips, m.overhangs = m.strips[:0], false
}

func (b *builder) build(c *canvas, m *mesh, l LayerView, order sweep, colors *palette) {
	m.clear(c)
	m.stale = false
	height := l.height(m.chunk)
	b.planes = slices.Grow(b.planes[:0], height)[:height]
	for plane := range b.planes {
		l.read(&b.planes[plane], m.chunk, plane)
	}
	var last Tile
	var s *swatch
	for line := range order.lines() {
		b.line = b.line[:0]
		overhangs := false
		for i, step, count := order.cells(line); count > 0; i, count = i+step, count-1 {
			for plane := range b.planes {
				tile := b.planes[plane][i]
				if tile == 0 {
					continue
				} else if tile != last {
					last, s = tile, colors.swatch(c, tile, l.Geometry)
				}
				_, along := order.place(m.chunk.cell(i))
				for _, f := range s.faces {
					b.line = append(b.line, placedFace{f, m.chunk.cell(i), along, int32(plane)})
				}
				overhangs = overhangs || s.overhangs
			}
		}
		if m.overhangs = m.overhangs || overhangs; !overhangs {
			b.gather()
		}
		b.cut(c, m, order, !overhangs)
	}
}

// gather brings together the tiles of a line that share an image, where they cannot cover each other.
func (b *builder) gather() {
	if len(b.line) == 0 {
		return
	}
	start := b.line[0].along
	slices.SortStableFunc(b.line, func(x, y placedFace) int { return cmp.Or(int(x.height-y.height), cmp.Compare(x.image, y.image)) })
	for i := range b.line {
		b.line[i].along = start
	}
}

// cut turns the line into strips.
func (b *builder) cut(c *canvas, m *mesh, order sweep, gathered bool) {
	for rest := b.line; len(rest) > 0; {
		var quads block
		first, n := rest[0], 0
		for ; n < min(len(rest), blockQuads) && rest[n].image == first.image && (!gathered || rest[n].height == first.height); n++ {
			quads[n] = quad{order.Center(rest[n].cell), rest[n].look}
		}
		rest = rest[n:]
		row, ok := c.blocks.Add(quads)
		if !ok {
			b.full = true
			return
		}
		line, _ := order.place(first.cell)
		m.strips = append(m.strips, strip{row, first.image, line, first.along, first.height, first.cell})
	}
}
