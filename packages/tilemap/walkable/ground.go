package walkable

import (
	"cmp"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/outline"
	"github.com/weft-engine/weft/packages/tilemap/solids"
)

// A ground says what each cell of the layer that is walked costs.
type ground struct {
	tilemap.LayerView
	from   *FromTiles
	layers []tilemap.LayerView
	// picker has a filter for each cost, and then that of the walls.
	picker *outline.Merger
	stack  []tilemap.Tile
}

func newGround(maps *tilemap.Reader, v tilemap.View, from *FromTiles) (g *ground, err error) {
	g = &ground{from: from}
	name, least := from.Layer, float32(0)
	for i := range v.Level.Layers {
		l := v.LayerAt(i)
		g.layers = append(g.layers, l)
		area := l.Geometry.Width * l.Geometry.Height
		if from.Layer == "" && (least == 0 || area < least) && l.Follow == (geom.Vec2{}) && (l.Tiles.ChunkCount()+l.Values.ChunkCount() > 0 || len(l.Chunks(nil)) > 0) {
			name, least = l.Name, area
		}
	}
	var filters []solids.Filter
	for _, c := range from.Costs {
		filters = append(filters, c.Tiles)
	}
	g.picker = outline.NewMerger(v, append(filters, from.Walls)...)
	g.LayerView, err = maps.Layer(v.Entity, name)
	return g, err
}

// extent returns the layer's cells or, where it has no edge, the chunks that hold any.
func (g *ground) extent() block {
	b := block{last: tilemap.Cell{X: -1, Y: -1}}
	for i, chunk := range g.Chunks(nil) {
		first := chunk.First()
		last := tilemap.Cell{X: first.X + tilemap.ChunkSize - 1, Y: first.Y + tilemap.ChunkSize - 1}
		if i == 0 {
			b = block{first, last}
		}
		b.first.X, b.last.X, b.last.Y = min(b.first.X, first.X), max(b.last.X, last.X), last.Y
	}
	if g.Columns > 0 {
		b.first.X, b.last.X = 0, g.Columns-1
	}
	if g.Rows > 0 {
		b.first.Y, b.last.Y = 0, g.Rows-1
	}
	return b
}

// keeps reports whether some changes are sure to leave the extent as it was, which saves a look at every chunk.
func (g *ground) keeps(b block, changes []tilemap.Change) bool {
	return g.Columns > 0 && g.Rows > 0 || !slices.ContainsFunc(changes, func(c tilemap.Change) bool {
		first := block{c.Chunk.First(), c.Chunk.First()}
		return c.Layer == g.Name && (first.within(b) != first || len(g.ChunksIn(nil, c.Chunk, c.Chunk)) == 0)
	})
}

// under returns the cells whose middles can lie in a chunk of any layer.
func (g *ground) under(l tilemap.LayerView, chunk tilemap.Chunk) block {
	first := chunk.First()
	last := tilemap.Cell{X: first.X + tilemap.ChunkSize - 1, Y: first.Y + tilemap.ChunkSize - 1}
	if l.Geometry == g.Geometry && l.Offset == g.Offset {
		return block{first, last}
	}
	var corners []geom.Vec2
	for _, c := range [...]tilemap.Cell{first, last, {X: first.X, Y: last.Y}, {X: last.X, Y: first.Y}} {
		corners = append(corners, l.Geometry.Center(c).Add(l.Offset).Sub(g.Offset))
	}
	first, last = g.Geometry.Cover(geom.Bounds(corners).Grow(geom.Vec2{X: l.Geometry.Width, Y: l.Geometry.Height}))
	return block{first, last}
}

func (g *ground) cost(c tilemap.Cell) uint8 {
	if g.stack = g.Stack(g.stack[:0], c); g.from.NeedsFloor && len(g.stack) == 0 && g.Value(c) == 0 {
		return navigation.Blocked
	}
	middle := g.Geometry.Center(c).Add(g.Offset)
	if i := g.picker.At(middle); i == len(g.from.Costs) {
		return navigation.Blocked
	} else if i >= 0 {
		return g.from.Costs[i].Cost
	}
	for _, l := range slices.Backward(g.layers) {
		if l.Follow != (geom.Vec2{}) {
			continue
		}
		g.stack = l.Stack(g.stack[:0], l.Geometry.CellAt(middle.Sub(l.Offset)))
		for _, tile := range slices.Backward(g.stack) {
			if info := l.Source.Info(tile); info == nil {
				continue
			} else if cost := info.Properties.Member("cost"); cost.Kind == schema.NumberValue && cost.Number > 0 {
				return uint8(fmath.Clamp(float32(cost.Number)+0.5, 1, 255))
			} else if cost.Kind == schema.NumberValue {
				return navigation.Blocked
			}
		}
	}
	return cmp.Or(g.from.Cost, 1)
}
