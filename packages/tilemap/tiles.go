package tilemap

import (
	"cmp"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/tilemap/internal/limit"
)

// Tiles is the system parameter that reads and edits maps. An edit takes effect at once, and is simulated state.
// It fails, and changes nothing, for a missing map or layer, a cell beyond the layer's edges, or a tile that no tileset has.
type Tiles struct {
	Reader
	write *archetypes.Accessor[State]
}

// NewTiles returns the way to a world's maps from outside a system.
func NewTiles(w *archetypes.World) *Tiles {
	t := &Tiles{Reader{sources: *assets.NewOf[Source](w)}, archetypes.NewAccessor[State](w)}
	t.bind(w)
	return t
}

// Bind implements [archetypes.Binder].
func (t *Tiles) Bind(s *archetypes.Scope) {
	t.Reader.Bind(s)
	t.write = archetypes.NewAccessor[State](s)
}

// Set replaces all of a cell's tiles with some others, lowest first. With none, or with zero, it empties the cell.
func (t *Tiles) Set(e archetypes.Entity, layer string, c Cell, tiles ...Tile) error {
	return t.Fill(e, layer, c, c, tiles...)
}

// Fill is [Tiles.Set] for the block of cells between two corners, both included.
func (t *Tiles) Fill(e archetypes.Entity, layer string, from, to Cell, tiles ...Tile) error {
	if len(tiles) > limit.Stack {
		return fmt.Errorf("a cell holds at most %d tiles", limit.Stack)
	}
	l, err := t.open(e, layer, from, to)
	if err != nil {
		return err
	}
	for _, tile := range tiles {
		if set, _ := l.Source.Find(tile); set == nil && tile != 0 {
			return fmt.Errorf("no tileset of the map has tile %d", tile.Plain())
		}
	}
	return t.edit(e, l, from, to, func(l LayerView, c Cell) (Edits, error) {
		for plane := range max(len(tiles), l.height(c.Chunk())) {
			var tile Tile
			if plane < len(tiles) {
				tile = tiles[plane]
			}
			if err := l.put(plane, c, uint32(tile)); err != nil {
				return l.edits, err
			}
		}
		return l.edits, nil
	})
}

// SetValue changes a cell's value, and any tiles that the layer's rules make from that.
func (t *Tiles) SetValue(e archetypes.Entity, layer string, c Cell, value int32) error {
	l, err := t.open(e, layer, c, c)
	if err != nil {
		return err
	}
	was := l.Value(c)
	err = t.edit(e, l, c, c, func(l LayerView, c Cell) (Edits, error) {
		err := l.put(valuePlane, c, uint32(value))
		return l.edits, err
	})
	if err != nil || was == value || len(l.Rules) == 0 {
		return err
	}
	return t.follow(e, l.Layer, c, was)
}

func (t *Tiles) follow(e archetypes.Entity, values *Layer, at Cell, was int32) (err error) {
	set := func(layer *Layer, c Cell, tiles ...Tile) { err = cmp.Or(err, t.Set(e, layer.Name, c, tiles...)) }
	for _, rule := range values.Rules {
		l, _ := t.Layer(e, values.Name) // It has just been edited.
		rule(l, at, was, set)
	}
	return err
}

// Revert undoes all of a map's edits.
func (t *Tiles) Revert(e archetypes.Entity) error {
	state, ok := t.states.Get(e)
	if !ok {
		return t.explain(e)
	}
	state.Edits = Edits{}
	return t.write.Set(e, state)
}

// Keep is [Reader.Of] for a view that later edits leave as it is, and that stays valid. The next edit of a chunk copies that.
func (t *Tiles) Keep(e archetypes.Entity) (View, bool) {
	v, ok := t.Of(e)
	v.edits.share()
	return v, ok
}

func (l *LayerView) put(plane int, c Cell, value uint32) error {
	return l.edits.set(l.Name, plane, c, value, value != l.original(plane, c))
}

// maxFill is the most cells that one call changes.
const maxFill = 1 << 24

func (t *Tiles) open(e archetypes.Entity, layer string, from, to Cell) (LayerView, error) {
	l, err := t.Layer(e, layer)
	if err != nil {
		return l, err
	}
	for _, c := range [...]Cell{from, to} {
		if !l.Contains(c) {
			return l, fmt.Errorf("cell (%d, %d) is outside the layer %q", c.X, c.Y, l.Name)
		}
	}
	if int64(max(from.X-to.X, to.X-from.X)+1)*int64(max(from.Y-to.Y, to.Y-from.Y)+1) > maxFill {
		return l, fmt.Errorf("one fill can cover %d cells", maxFill)
	}
	return l, nil
}

func (t *Tiles) edit(e archetypes.Entity, l LayerView, from, to Cell, change func(LayerView, Cell) (Edits, error)) (err error) {
	for y := min(from.Y, to.Y); y <= max(from.Y, to.Y); y++ {
		for x := min(from.X, to.X); x <= max(from.X, to.X) && err == nil; x++ {
			l.edits, err = change(l, Cell{x, y})
		}
	}
	m, _ := t.maps.Get(e)
	state, _ := t.states.Get(e)
	state = state.of(&m)
	state.Edits = l.edits
	_ = t.write.Set(e, state) // A map requires one.
	return err
}
