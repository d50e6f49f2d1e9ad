package tilemap

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tilemap/internal/limit"
	"github.com/weft-engine/weft/render"
	"github.com/zeebo/xxh3"
)

// Check fills in a source's defaults, and says what is wrong with it. Only the first call does any work, so the source
// must be complete by then. A source is checked when it is first used; call this to hear of a mistake sooner.
func (s *Source) Check() error {
	s.once.Do(func() {
		if s.err = s.check(); s.err == nil {
			s.digest = s.sum()
		}
	})
	return s.err
}

func (s *Source) check() error {
	if len(s.Levels) == 0 || slices.Contains(s.Levels, nil) || slices.Contains(s.Tilesets, nil) {
		return errors.New("it has no level, or a level or a tileset that is nil")
	}
	next, last := 1, Tile(0)
	for _, set := range s.Tilesets {
		if set.First = cmp.Or(set.First, Tile(next)); set.First <= last {
			return fmt.Errorf("the tileset %.60q starts at tile %d, which is not after the one before it", set.Name, set.First)
		}
		if err := set.check(); err != nil {
			return fmt.Errorf("the tileset %.60q: %w", set.Name, err)
		}
		next, last = int(set.First)+set.End(), set.First
	}
	for _, level := range s.Levels {
		if err := s.checkLevel(level); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tileset) check() error {
	switch {
	case min(t.Count, t.Columns, t.Margin, t.Spacing) < 0 || max(t.Margin, t.Spacing) > limit.TileSize:
		return errors.New("its count, columns, margin or spacing is out of range")
	case t.Count > 0 && (min(t.Width, t.Height) < 1 || max(t.Width, t.Height) > limit.TileSize):
		return fmt.Errorf("its tiles are %dx%d, and must be from 1 to %d pixels a side", t.Width, t.Height, limit.TileSize)
	case uint64(t.First)+uint64(t.End()) > uint64(Turn120):
		return fmt.Errorf("its tiles are numbered past %d", Turn120-1)
	}
	for _, id := range slices.Sorted(maps.Keys(t.Tiles)) {
		info := t.Tiles[id]
		if info == nil || id < 0 || info.Image != 0 && info.Region.Empty() {
			return fmt.Errorf("tile %d is nil, is negative, or has an image and no region", id)
		}
		for _, f := range info.Frames {
			if !t.Has(f.ID) || f.Milliseconds < 0 {
				return fmt.Errorf("tile %d has a frame of tile %d, which is not there or lasts less than no time", id, f.ID)
			}
		}
	}
	return nil
}

func (g Geometry) check() error {
	if !(min(g.Width, g.Height) > 0 && max(g.Width, g.Height) <= limit.TileSize) || g.Orientation > Hexagonal {
		return fmt.Errorf("its cells are %vx%v, and must be above 0 and at most %d a side, in a known orientation", g.Width, g.Height, limit.TileSize)
	}
	if _, height, _, _ := g.stagger(); !(g.Side >= 0 && g.Side <= height) {
		return fmt.Errorf("its hexagons have sides of %v, which do not fit in %v", g.Side, height)
	}
	return nil
}

func (s *Source) checkLevel(level *Level) error {
	if len(level.Layers) > limit.Layers || slices.Contains(level.Layers, nil) {
		return fmt.Errorf("a level has more than %d layers, or one that is nil", limit.Layers)
	}
	taken, lastSorted, measure := map[string]bool{}, len(level.Layers), level.Bounds == geom.Rect{}
	for i, l := range level.Layers {
		if l.YSort {
			lastSorted = i
		}
	}
	for i, l := range level.Layers {
		for base, n := l.Name, 2; taken[l.Name]; n++ {
			l.Name = fmt.Sprintf("%s#%d", base, n)
		}
		taken[l.Name] = true
		l.Geometry, l.Tint = cmp.Or(l.Geometry, level.Geometry), cmp.Or(l.Tint, render.Color{R: 1, G: 1, B: 1, A: 1})
		l.Columns, l.Rows = cmp.Or(l.Columns, level.Columns), cmp.Or(l.Rows, level.Rows)
		switch {
		case l.OwnZ:
		case l.YSort:
			l.Z = 0
		case i > lastSorted:
			l.Z = float32(limit.Layers + i)
		default:
			l.Z = float32(i - limit.Layers)
		}
		if err := s.checkLayer(l); err != nil {
			return fmt.Errorf("the layer %.60q: %w", l.Name, err)
		}
		if first, last, any := l.extent(); any && measure {
			r := l.Geometry.bounds(first, last)
			r = geom.Rect{Min: r.Min.Add(l.Offset), Max: r.Max.Add(l.Offset)}
			level.Bounds = cmp.Or(level.Bounds, r).Union(r)
		}
	}
	return nil
}

func (s *Source) checkLayer(l *Layer) error {
	switch err := l.Geometry.check(); {
	case err != nil:
		return err
	case len(l.Stacked) >= limit.Stack:
		return fmt.Errorf("it has more than %d tiles in a cell", limit.Stack)
	case min(l.Columns, l.Rows) < 0 || max(l.Columns, l.Rows) > MaxCoordinate:
		return fmt.Errorf("it is %dx%d cells, and can be from 0 to %d a side", l.Columns, l.Rows, MaxCoordinate)
	case !fmath.Finite(l.Offset.X + l.Offset.Y + l.Follow.X + l.Follow.Y + l.Z + l.SortOffset + l.Fade):
		return errors.New("it has a number that is not finite")
	}
	l.chunks = slices.Collect(maps.Keys(l.Values.chunks))
	for plane := range len(l.Stacked) + 1 {
		var known Tile
		for c, tile := range l.plane(plane).All() {
			if tile != known {
				if set, _ := s.Find(tile); set == nil {
					return fmt.Errorf("cell (%d, %d) has tile %d, which no tileset has", c.X, c.Y, tile.Plain())
				}
			}
			known = tile
		}
		l.chunks = slices.AppendSeq(l.chunks, maps.Keys(l.plane(plane).chunks))
	}
	slices.SortFunc(l.chunks, Chunk.compare)
	l.chunks = slices.Compact(l.chunks)
	return nil
}

// plane returns the tiles at one height of the stacks, or nil.
func (l *Layer) plane(height int) *Grid[Tile] {
	if height == 0 {
		return &l.Tiles
	} else if height <= len(l.Stacked) {
		return &l.Stacked[height-1]
	}
	return nil
}

// extent returns the block of cells that a layer has, or with no edge, that its tiles fill.
func (l *Layer) extent() (first, last Cell, any bool) {
	if l.Columns > 0 && l.Rows > 0 {
		return Cell{}, Cell{l.Columns - 1, l.Rows - 1}, true
	}
	for c := range l.Tiles.All() {
		if !any {
			first, last, any = c, c, true
		}
		first, last = Cell{min(first.X, c.X), min(first.Y, c.Y)}, Cell{max(last.X, c.X), max(last.Y, c.Y)}
	}
	return first, last, any
}

// sum digests all but the objects, so that a [Watcher] can tell one source from another and still be plain data.
func (s *Source) sum() uint64 {
	var e codec.Encoder
	write := func(pointer any) {
		v := reflect.ValueOf(pointer)
		_ = codec.For(v.Type().Elem()).Encode(&e, v.UnsafePointer(), 1) // These types are all plain data.
	}
	write(&s.Tilesets)
	for _, level := range s.Levels {
		e.Text(level.Name)
		write(&level.Bounds)
		for _, l := range level.Layers {
			e.Text(l.Name)
			e.Text(l.Class)
			e.Uint(uint64(l.Columns)<<32 | uint64(l.Rows))
			write(&l.Properties)
			write(&l.Geometry)
			write(&l.Offset)
			write(&l.Follow)
			write(&l.Groups)
			write(&l.ValueNames)
			e.Uint(l.Values.digest())
			for plane := range len(l.Stacked) + 1 {
				e.Uint(l.plane(plane).digest())
			}
		}
	}
	return xxh3.Hash(e.Bytes) | 1
}
