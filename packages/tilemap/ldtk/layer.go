package ldtk

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/limit"
)

// Levels share a layer if their cells line up, and it looks the same in each.
type layerKey struct {
	uid, depth, grid int
	offset           geom.Vec2
	fade             float32
	hidden           bool
	// value is set for the layer that shows the colour of one IntGrid value.
	value int
}

// A patch is one level's part of a layer.
type patch struct {
	*stage
	json, def document.Value
	key       layerKey
	rank      rank
	layer     *tilemap.Layer
	// first is the layer's cell at the level's top left.
	first         tilemap.Cell
	columns, rows int
	// scale is from parallax.
	scale float32
}

// addLayer returns nil after a mistake.
func (s *stage) addLayer(l *level, v document.Value, r rank) *patch {
	p := &patch{stage: s, json: v, rank: r, scale: 1, key: layerKey{
		uid: s.id(v, "layerDefUid"), depth: l.depth, grid: s.whole(v, "__gridSize", 1, limit.TileSize),
		fade: 1 - s.number(v, "__opacity", 1, 0, 1), hidden: v.Member("visible").Text() == "false",
	}}
	p.columns, p.rows = s.whole(v, "__cWid", 1, tilemap.MaxCoordinate), s.whole(v, "__cHei", 1, tilemap.MaxCoordinate)
	if p.def = s.layers[p.key.uid]; !given(p.def) {
		s.fail(v.Member("layerDefUid"), "there is no layer with the uid %d", p.key.uid)
	}
	name, kind := s.text(v, "__identifier"), s.text(v, "__type")
	follow := geom.Vec2{X: s.number(p.def, "parallaxFactorX", 0, -1, 1), Y: s.number(p.def, "parallaxFactorY", 0, -1, 1)}
	offset := geom.Vec2{X: s.number(v, "__pxTotalOffsetX", 0, -far, far), Y: s.number(v, "__pxTotalOffsetY", 0, -far, far)}
	corner, grid := l.corner.Sub(s.corner), float32(p.key.grid)
	if follow == (geom.Vec2{}) {
		p.first = tilemap.Cell{X: int(fmath.Floor(corner.X / grid)), Y: int(fmath.Floor(corner.Y / grid))}
		p.key.offset = corner.Sub(geom.Vec2{X: float32(p.first.X), Y: float32(p.first.Y)}.Scale(grid)).Add(offset)
	} else {
		// The editor lines a layer up when the view is at its level's middle, or if it is scaled, at its top left.
		still := corner.Add(l.size.Scale(0.5))
		if p.def.Member("parallaxScaling").Text() != "false" {
			still, p.scale = corner, max(1-follow.X, 0.01)
		}
		p.key.offset = corner.Add(offset.Scale(p.scale)).Add(up(s.out.ParallaxOrigin).Sub(still).Mul(follow))
	}
	if max(p.first.X+p.columns, p.first.Y+p.rows) > tilemap.MaxCoordinate {
		s.fail(v, "the layer ends more than %d cells from its world's corner", tilemap.MaxCoordinate)
	}
	if s.err != nil {
		return nil
	}
	size := float32(grid * p.scale)
	p.layer = p.share(p.key, &tilemap.Layer{
		Name: name, Class: kind, Groups: []string{name}, Geometry: tilemap.Geometry{Width: size, Height: size},
		Offset: up(p.key.offset), Follow: follow, Fade: p.key.fade, Hidden: p.key.hidden,
	})
	switch kind {
	case "IntGrid":
		p.readValues()
		p.readTiles("autoLayerTiles")
	case "AutoLayer":
		p.readTiles("autoLayerTiles")
	case "Tiles":
		p.readTiles("gridTiles")
	case "Entities":
		for _, e := range s.list(v, "entityInstances").Items() {
			p.readEntity(e)
		}
	default:
		s.warn("layer "+kind, v, "layers of the type %.60q are not supported, so %.60q is empty", kind, name)
	}
	return p
}

func (p *patch) share(key layerKey, fresh *tilemap.Layer) *tilemap.Layer {
	if p.shared[key] == nil {
		p.shared[key] = p.put(fresh, p.rank)
	}
	l := p.shared[key]
	l.Columns, l.Rows = max(l.Columns, p.first.X+p.columns), max(l.Rows, p.first.Y+p.rows)
	return l
}

// store sets a cell, and counts the memory that it takes.
func store[T ~uint32 | ~int32](p *patch, g *tilemap.Grid[T], c tilemap.Cell, to T) {
	before := g.ChunkCount()
	g.Set(c, to)
	if p.chunks += g.ChunkCount() - before; p.chunks > limit.Chunks {
		p.fail(p.json, "the project fills more than %d chunks of cells", limit.Chunks)
	}
}

func (p *patch) readValues() {
	defined := map[int]document.Value{}
	if p.layer.ValueNames == nil {
		p.layer.ValueNames = map[int32]string{}
	}
	for _, v := range p.list(p.def, "intGridValues").Items() {
		value := p.whole(v, "value", 1, math.MaxInt32)
		defined[value], p.layer.ValueNames[int32(value)] = v, strings.Clone(v.Member("identifier").Text())
	}
	list, bare := p.need(p.json, "intGridCsv", document.List), !given(p.json.Member("__tilesetDefUid"))
	if list.Len() != p.columns*p.rows {
		p.fail(list, "the layer %.60q has %d values, and its %dx%d cells need %d", p.layer.Name, list.Len(), p.columns, p.rows, p.columns*p.rows)
	}
	colors := map[int32]*tilemap.Layer{}
	colorOf := func(value int) *tilemap.Layer {
		if key, l := p.key, p.layer; colors[int32(value)] == nil {
			key.value = value
			colors[int32(value)] = p.share(key, &tilemap.Layer{
				Name: l.Name + ":" + cmp.Or(l.ValueNames[int32(value)], strconv.Itoa(value)), Groups: []string{"colors"}, Geometry: l.Geometry,
				Offset: l.Offset, Follow: l.Follow, Fade: l.Fade, Hidden: l.Hidden, Tint: p.color(defined[value], "color"),
			})
		}
		return colors[int32(value)]
	}
	for i, item := range list.Items() {
		value := p.parseWhole(item, "an IntGrid value", 0, math.MaxInt32)
		if value != 0 && !given(defined[value]) {
			p.fail(item, "the layer %.60q defines no IntGrid value %d", p.layer.Name, value)
		}
		if p.err != nil {
			return
		} else if value == 0 {
			continue
		}
		c := tilemap.Cell{X: p.first.X + i%p.columns, Y: p.first.Y + i/p.columns}
		if store(p, &p.layer.Values, c, int32(value)); bare {
			store(p, &colorOf(value).Tiles, c, p.pieces.white)
		}
	}
	if !bare {
		return
	}
	for _, value := range slices.Sorted(maps.Keys(defined))[:min(len(defined), spareColors)] {
		colorOf(value)
	}
	p.layer.Rules = append(p.layer.Rules, followColors(colors, image.Rect(0, 0, p.columns, p.rows).Add(image.Point(p.first)), p.pieces.white))
}

// spareColors is how many of an IntGrid's values get a layer even if no cell has them, so that an edit can be seen.
const spareColors = 16

func (p *patch) readTiles(key string) {
	list := p.list(p.json, key)
	if list.Len() == 0 {
		return
	}
	s, grid := p.sheet(p.json, "__tilesetDefUid"), p.key.grid
	if s == nil {
		return
	} else if p.scale != 1 && s.Width != grid {
		p.warn("scale "+p.layer.Name, p.json, "parallax does not scale the tiles of %.60q, which are not the size of its cells", p.layer.Name)
	}
	how := p.layoutOf(s)
	for _, v := range list.Items() {
		at, flips, id, fade := p.pair(v, "px"), int(p.number(v, "f", 0, 0, 3)), p.id(v, "t"), 1-p.number(v, "a", 1, 0, 1)
		if id >= s.Count {
			p.fail(v, "the tileset %.60q has no tile %d: it has %d", s.Name, id, s.Count)
		} else if reach := float32(limit.TileSize); min(at.X, at.Y) < -reach || at.X > float32(p.columns*grid)+reach || at.Y > float32(p.rows*grid)+reach {
			p.fail(v, "the tile at (%v, %v) is far outside its layer", at.X, at.Y)
		}
		if p.err != nil {
			return
		}
		how.lay(id, fade, image.Pt(int(at.X), int(at.Y)), flips, func(k piece, c image.Point) { p.stack(v, k, c, flips) })
	}
}

func (p *patch) stack(v document.Value, k piece, at image.Point, flips int) {
	l, c := p.layer, tilemap.Cell{X: p.first.X + at.X, Y: p.first.Y + at.Y}
	plane := &l.Tiles
	for height := 0; plane.At(c) != 0; height++ {
		if height == limit.Stack-1 {
			p.fail(v, "a cell holds at most %d tiles", limit.Stack)
			return
		} else if height == len(l.Stacked) {
			l.Stacked = append(l.Stacked, tilemap.Grid[tilemap.Tile]{})
		}
		plane = &l.Stacked[height]
	}
	store(p, plane, c, p.tileOf(k, v)|flipBits(flips))
}

func flipBits(flips int) tilemap.Tile {
	return [...]tilemap.Tile{0, tilemap.FlipX, tilemap.FlipY, tilemap.FlipX | tilemap.FlipY}[flips]
}
