package autotile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/upkeep"
	"github.com/weft-engine/weft/packages/tilemap/internal/wang"
)

// Reader is the system parameter that tells which terrain is where.
type Reader struct {
	maps     *tilemap.Reader
	terrains *archetypes.Reader[Terrains]
	digester upkeep.Digester
	sets     map[setKey]*wang.Set
}

type setKey struct {
	source  *tilemap.Source
	wang    *tilemap.WangSet
	terrain uint64
	outline outline
}

// Bind implements [archetypes.Binder].
func (r *Reader) Bind(s *archetypes.Scope) {
	r.maps, r.terrains = new(tilemap.Reader), archetypes.NewReader[Terrains](s)
	r.maps.Bind(s)
}

// Brush is the system parameter that paints terrain. A stroke takes effect at once, as an edit of the map. It fails, and changes
// nothing, for a missing map, layer or terrain, or for cells beyond the layer's edges.
type Brush struct {
	Reader
	tiles *tilemap.Tiles
}

// NewBrush returns a brush for use outside a system.
func NewBrush(w *archetypes.World) *Brush {
	tiles := tilemap.NewTiles(w)
	return &Brush{Reader{maps: &tiles.Reader, terrains: archetypes.NewReader[Terrains](w)}, tiles}
}

// Bind implements [archetypes.Binder].
func (b *Brush) Bind(s *archetypes.Scope) {
	b.tiles = new(tilemap.Tiles)
	b.tiles.Bind(s)
	b.maps, b.terrains = &b.tiles.Reader, archetypes.NewReader[Terrains](s)
}

// An ink is a terrain, ready to paint with.
type ink struct {
	set    *wang.Set
	colour uint8
	// cells is set if the terrain is in whole cells, and not at their sides and corners.
	cells, border bool
	seed          uint64
}

func (k *ink) knows(tile uint32) bool {
	_, known := k.set.ID(tile)
	return known
}

func (r *Reader) cached(key setKey, compile func() (*wang.Set, error)) (set *wang.Set, err error) {
	// Sources that have been reloaded would pile up.
	const most = 64
	if set = r.sets[key]; set != nil {
		return set, nil
	} else if r.sets == nil || len(r.sets) == most {
		r.sets = map[setKey]*wang.Set{}
	}
	if set, err = compile(); err == nil {
		r.sets[key] = set
	}
	return set, err
}

func (r *Reader) inkOf(l tilemap.LayerView, t *Terrain, seed uint32) (ink, error) {
	o := outlineOf(l.Geometry)
	set, err := r.cached(setKey{source: l.Source, terrain: r.digester.Sum(t), outline: o}, func() (*wang.Set, error) { return t.compile(l.Source, o) })
	if err != nil {
		return ink{}, fmt.Errorf("the terrain %.60q: %w", t.Name, err)
	}
	return ink{set, 1, t.Kind != Corners, t.Border, uint64(seed)}, nil
}

// rivals returns the terrains that are in whole cells, and so must let go of one that is painted over.
func (r *Reader) rivals(e archetypes.Entity, l tilemap.LayerView) (inks []ink) {
	terrains, _ := r.terrains.Get(e)
	for i := range terrains.List {
		// One that is wrong is reported when it is painted.
		if k, err := r.inkOf(l, &terrains.List[i], terrains.Seed); err == nil && k.cells {
			inks = append(inks, k)
		}
	}
	return inks
}

func (r *Reader) find(e archetypes.Entity, l tilemap.LayerView, name string) (ink, error) {
	terrains, _ := r.terrains.Get(e)
	source, o := l.Source, outlineOf(l.Geometry)
	var names []string
	for i := range terrains.List {
		t := &terrains.List[i]
		if names = append(names, t.Name); t.Name == name || name == "" {
			return r.inkOf(l, t, terrains.Seed)
		}
	}
	for _, tileset := range source.Tilesets {
		for i := range tileset.WangSets {
			w := &tileset.WangSets[i]
			at := slices.IndexFunc(w.Colors, func(c tilemap.WangColor) bool {
				names = append(names, c.Name)
				return name == "" || name == c.Name || name == w.Name+"/"+c.Name
			})
			if at >= 0 && at < 255 {
				set, err := r.cached(setKey{source: source, wang: w, outline: o}, func() (*wang.Set, error) { return compileWang(tileset, w, o), nil })
				return ink{set: set, colour: uint8(at + 1), seed: uint64(terrains.Seed)}, err
			}
		}
	}
	return ink{}, fmt.Errorf("the map has no terrain %.60q%s", name, schema.Suggest(name, names))
}

// The limits of a stroke.
const (
	maxSide  = 4096
	maxCells = 1 << 18
)

func (r *Reader) open(s Stroke) (l tilemap.LayerView, k ink, err error) {
	if l, err = r.maps.Layer(s.Map, s.Layer); err != nil {
		return l, k, err
	} else if k, err = r.find(s.Map, l, s.Terrain); err != nil {
		return l, k, err
	}
	switch {
	case min(s.Width, s.Height) < 0 || max(s.Width, s.Height) > maxSide || s.Width*s.Height > maxCells:
		err = fmt.Errorf("a stroke of %dx%d cells: each side must be from 0 to %d, with %d cells at most", s.Width, s.Height, maxSide, maxCells)
	case s.Place > TopLeft || s.Place != Whole && (k.cells || s.Place.bits()&k.set.Places == 0):
		err = fmt.Errorf("the terrain %.60q cannot be at that place of a cell", s.Terrain)
	}
	return l, k, err
}

// Has reports whether the terrain is in a stroke's first cell: at its place, or for the whole cell, at all its places.
func (r *Reader) Has(s Stroke) (bool, error) {
	l, k, err := r.open(s)
	if err != nil {
		return false, err
	}
	id, has := k.set.ID(uint32(l.Tile(s.Cell)))
	for i, colour := range id {
		has = has && (k.cells || (s.Place.bits()&k.set.Places)>>i&1 == 0 || colour == k.colour)
	}
	return has, nil
}

// Paint puts a terrain on some cells, and changes their neighbours to fit. Where two colours of a Wang set have no tiles between
// them, it goes by way of others, for up to 8 cells. If the set lacks a tile that is needed, it takes the most alike.
func (b *Brush) Paint(s Stroke) error { return b.apply(s, true) }

// Erase takes a terrain off some cells, and changes their neighbours to fit. With a Wang set it takes off any of the set's colours,
// and if no tile of the set borders on nothing, it empties the cells and leaves their neighbours.
func (b *Brush) Erase(s Stroke) error { return b.apply(s, false) }

func (b *Brush) apply(s Stroke, on bool) error {
	l, k, err := b.open(s)
	if err != nil {
		return err
	}
	last := tilemap.Cell{X: s.X + max(s.Width, 1) - 1, Y: s.Y + max(s.Height, 1) - 1}
	for _, c := range [...]tilemap.Cell{s.Cell, last} {
		if !l.Contains(c) {
			return fmt.Errorf("cell (%d, %d) is outside the layer %q", c.X, c.Y, l.Name)
		}
	}
	var rivals []ink
	if !on {
		k.colour = 0
	} else if k.cells {
		rivals = b.rivals(s.Map, l)
	}
	c := &canvas{tiles: b.tiles, entity: s.Map, layer: l}
	for y := s.Y; y <= last.Y && c.err == nil; y++ {
		for x := s.X; x <= last.X; x++ {
			if at := c.onLattice(tilemap.Cell{X: x, Y: y}); k.cells {
				for _, other := range rivals {
					if tile, _ := c.Get(at); other.knows(tile) && !k.knows(tile) {
						other.set.Join(c, at, false, other.border, other.seed)
					}
				}
				k.set.Join(c, at, on, k.border, k.seed)
			} else {
				k.set.Paint(c, at, s.Place.bits(), k.colour, k.seed)
			}
		}
	}
	return c.err
}

// A canvas shows a layer as a square lattice. Staggered and hexagonal cells are those of an isometric one, under other numbers.
type canvas struct {
	tiles  *tilemap.Tiles
	entity archetypes.Entity
	layer  tilemap.LayerView
	stack  []tilemap.Tile
	err    error
}

// shift is 1 for a row or a column that is staggered, less 1 if that is true of the first.
func (c *canvas) shift(line int) int {
	if c.layer.Geometry.StaggerEven {
		return -(line & 1)
	}
	return line & 1
}

func (c *canvas) onLattice(at tilemap.Cell) wang.Cell {
	right, down := 2*at.X+c.shift(at.Y), at.Y
	if g := c.layer.Geometry; g.Orientation <= tilemap.Isometric {
		return wang.Cell(at)
	} else if g.StaggerX {
		right, down = at.X, 2*at.Y+c.shift(at.X)
	}
	return wang.Cell{X: (down + right) / 2, Y: (down - right) / 2}
}

func (c *canvas) inLayer(at wang.Cell) tilemap.Cell {
	right, down := at.X-at.Y, at.X+at.Y
	if g := c.layer.Geometry; g.Orientation <= tilemap.Isometric {
		return tilemap.Cell(at)
	} else if g.StaggerX {
		return tilemap.Cell{X: right, Y: (down - c.shift(right)) / 2}
	}
	return tilemap.Cell{X: (right - c.shift(down)) / 2, Y: down}
}

func (c *canvas) Get(at wang.Cell) (uint32, bool) {
	cell := c.inLayer(at)
	return uint32(c.layer.Tile(cell)), c.layer.Contains(cell)
}

// Set replaces the lowest tile, and keeps any that lie over it.
func (c *canvas) Set(at wang.Cell, tile uint32) {
	cell := c.inLayer(at)
	if c.stack = c.layer.Stack(c.stack[:0], cell); c.layer.Tile(cell) == 0 {
		c.stack = slices.Insert(c.stack, 0, 0)
	}
	c.stack[0] = tilemap.Tile(tile)
	c.err = cmp.Or(c.err, c.tiles.Set(c.entity, c.layer.Name, cell, c.stack...))
	c.layer, _ = c.tiles.Layer(c.entity, c.layer.Name) // It was there before the edit.
}
