package outline

import (
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/limit"
	"github.com/weft-engine/weft/packages/tilemap/solids"
)

// A piece is a shape that a filter has picked.
type piece struct {
	filter int
	// points are from the middle of the cell.
	points       []geom.Vec2
	open, oneWay bool
}

// A layer works out the pieces of each tile and value once.
type layer struct {
	tilemap.LayerView
	filters []solids.Filter
	// looking holds the filters that look in it, last first.
	looking []int
	marks   marks
	valued  bool
	whole   []geom.Vec2
	// reach is the furthest that a piece can be from the middle of its cell.
	reach  float32
	tiles  map[tilemap.Tile][]piece
	values map[int32][]piece
	stack  []tilemap.Tile
}

// maxReach is how many cells a shape can reach from its own, and still be merged with what it meets there.
const maxReach = 8

// newLayer returns nil if no filter looks in it.
func newLayer(v tilemap.LayerView, filters []solids.Filter) *layer {
	l := &layer{
		LayerView: v, filters: filters, marks: marks{}.with(v.Class, v.Properties), valued: v.ValueNames != nil || v.Values.ChunkCount() > 0,
		tiles: map[tilemap.Tile][]piece{}, values: map[int32][]piece{},
	}
	for i := range slices.Backward(filters) {
		if looksIn(&filters[i], v.Layer) {
			l.looking = append(l.looking, i)
		}
	}
	if l.looking == nil {
		return nil
	}
	g := v.Geometry
	for _, p := range g.Outline(nil, tilemap.Cell{}) {
		l.whole = append(l.whole, p.Sub(g.Center(tilemap.Cell{})))
	}
	return l
}

// measure works out the reach, and reports whether some shape goes further than any can be merged.
func (l *layer) measure() (capped bool) {
	cell := geom.Vec2{X: l.Geometry.Width, Y: l.Geometry.Height}
	l.reach = cell.Length() / 2
	for _, set := range l.Source.Tilesets {
		for id, info := range set.Tiles {
			for i := range info.Shapes {
				l.extend(set.First+tilemap.Tile(id), &info.Shapes[i])
			}
		}
	}
	l.reach = min(l.reach, maxReach*max(cell.X, cell.Y))
	return l.reach == maxReach*max(cell.X, cell.Y)
}

func (l *layer) extend(tile tilemap.Tile, s *tilemap.TileShape) {
	set, id := l.Source.Find(tile)
	if set == nil {
		return
	}
	_, region := set.Region(id)
	middle, points := geom.Vec2{X: float32(region.Dx()), Y: float32(region.Dy())}.Scale(0.5), trace(s, geom.Vec2{})
	// Any flip turns a tile about its middle, and only a transposition moves that.
	for _, flips := range [...]tilemap.Tile{0, tilemap.Transpose} {
		place := l.Source.Placement(tile|flips, l.Geometry)
		for _, p := range points {
			l.reach = max(l.reach, place.Apply(middle).Length()+place.Apply(p).Sub(place.Apply(middle)).Length())
		}
	}
}

func (l *layer) appendPieces(into []piece, c tilemap.Cell) []piece {
	if value := l.Value(c); value != 0 {
		pieces, known := l.values[value]
		if !known {
			pieces = l.ofValue(value)
			l.values[value] = pieces
		}
		into = append(into, pieces...)
	}
	l.stack = l.Stack(l.stack[:0], c)
	for _, tile := range l.stack {
		pieces, known := l.tiles[tile]
		if !known {
			pieces = l.ofTile(tile)
			l.tiles[tile] = pieces
		}
		into = append(into, pieces...)
	}
	return into
}

func (l *layer) ofValue(value int32) []piece {
	m := append(slices.Clip(l.marks), fold(l.ValueNames[value]))
	for _, i := range l.looking {
		if f := &l.filters[i]; f.Form != solids.Shapes && (takesAll(f) || asks(f, m) || slices.Contains(f.Values, value)) {
			return []piece{{filter: i, points: l.whole, oneWay: slices.Contains(m, oneWayMark)}}
		}
	}
	return nil
}

func (l *layer) ofTile(tile tilemap.Tile) (pieces []piece) {
	set, id := l.Source.Find(tile)
	if set == nil {
		return nil
	}
	var info tilemap.TileInfo
	if set.Tiles[id] != nil {
		info = *set.Tiles[id]
	}
	m := l.marks
	if l.valued {
		m = nil
	}
	m = m.with(info.Class, info.Properties)
	_, region := set.Region(id)
	size, place := geom.Vec2{X: float32(region.Dx()), Y: float32(region.Dy())}, l.Source.Placement(tile, l.Geometry)
	left := slices.Clone(info.Shapes)
	for _, i := range l.looking {
		f := &l.filters[i]
		picked := asks(f, m) || takesAll(f) && !l.valued || takesShapes(f) && len(info.Shapes) > 0
		if picked && (f.Form == solids.Cells || f.Form == solids.Either && len(info.Shapes) == 0) {
			return append(pieces, piece{filter: i, points: l.whole, oneWay: slices.Contains(m, oneWayMark)})
		}
		left = slices.DeleteFunc(left, func(s tilemap.TileShape) bool {
			own := m.with(s.Class, s.Properties)
			if !picked && !asks(f, own) {
				return false
			}
			p := piece{filter: i, points: trace(&s, size), open: s.Kind == tilemap.Polyline, oneWay: slices.Contains(own, oneWayMark)}
			for j, point := range p.points {
				p.points[j] = place.Apply(point)
			}
			if f.Form == solids.Cells {
				p.points, p.open = l.whole, false
			}
			if len(p.points) > 1 {
				pieces = append(pieces, p)
			}
			return true
		})
	}
	return pieces
}

const (
	// arcSides is the number of edges in a quarter of a circle.
	arcSides = 4
	// snap is how near, in pixels, a point must be to a side of its tile to be put on it. Shapes drawn by hand miss by that much.
	snap = 0.3
	// maxPoints is the most of one shape.
	maxPoints = 1024
)

// trace returns a shape's points in its tile, or none if they are too many or too far.
func trace(s *tilemap.TileShape, tile geom.Vec2) (points []geom.Vec2) {
	half := s.Size.Scale(0.5)
	switch s.Kind {
	case tilemap.Rectangle:
		points = []geom.Vec2{half.Scale(-1), {X: half.X, Y: -half.Y}, half, {X: -half.X, Y: half.Y}}
	case tilemap.Ellipse, tilemap.Capsule:
		round := half
		if r := min(half.X, half.Y); s.Kind == tilemap.Capsule {
			round = geom.Vec2{X: r, Y: r}
		}
		for quarter, side := range [...]geom.Vec2{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
			for i := range arcSides + 1 {
				sin, cos := fmath.SinCos(float32(float32(quarter*arcSides+i) * (fmath.Tau / 4 / arcSides)))
				points = append(points, half.Sub(round).Mul(side).Add(round.Mul(geom.Vec2{X: cos, Y: sin})))
			}
		}
	case tilemap.Polygon, tilemap.Polyline:
		points = slices.Clone(s.Points)
	}
	toSide := func(x, size float32) float32 {
		if fmath.Abs(x) < snap {
			return 0
		} else if fmath.Abs(x-size) < snap {
			return size
		}
		return x
	}
	for i, p := range points {
		if p = p.Rotate(s.Angle).Add(s.Position); i == maxPoints || !(p.Length() <= 4*limit.TileSize) {
			return nil
		}
		points[i] = geom.Vec2{X: toSide(p.X, tile.X), Y: toSide(p.Y, tile.Y)}
	}
	return points
}
