package ldtk

import (
	"image"
	"slices"

	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/limit"
	"github.com/weft-engine/weft/packages/tilemap/ldtk/internal/rules"
)

// A follower runs the rules of one level's auto-layer again, after an edit of its IntGrid.
type follower struct {
	rules.Level
	book   *ruleBook
	pieces map[piece]tilemap.Tile
	// killer is the layer whose tiles keep rules from their cells, if any.
	layer, killer *tilemap.Layer
	// These are the cells at the level's top left: of the layer, of the IntGrid, and of the killer.
	first, source, killerFirst tilemap.Cell
}

func shifted(first tilemap.Cell, by image.Point) tilemap.Cell {
	return tilemap.Cell(image.Point(first).Add(by))
}

// retile sets only the cells for which the rules now give something else. Where they give what they do for the file's values, it puts back
// the file's tiles, so that undoing an edit leaves no trace even of a rule whose noise is not the editor's.
func (f *follower) retile(values tilemap.LayerView, cell tilemap.Cell, was int32, set func(*tilemap.Layer, tilemap.Cell, ...tilemap.Tile)) {
	at := image.Point(cell).Sub(image.Point(f.source))
	if !at.In(f.Bounds) || f.book.reach < 0 {
		return
	}
	area := image.Rectangle{at, at.Add(image.Pt(1, 1))}.Inset(-f.book.radius - f.book.reach).Intersect(f.Bounds)
	value := func(c image.Point) int32 { return values.Value(shifted(f.source, c)) }
	now, before := f.stacks(area, value), f.stacks(area, func(c image.Point) int32 {
		if c == at {
			return was
		}
		return value(c)
	})
	saved := f.stacks(area, func(c image.Point) int32 { return values.Values.At(shifted(f.source, c)) })
	original := tilemap.LayerView{Layer: f.layer}
	for i, stack := range now {
		c := shifted(f.first, area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx())))
		if slices.Equal(stack, before[i]) {
			continue
		} else if slices.Equal(stack, saved[i]) {
			stack = original.Stack(nil, c)
		}
		set(f.layer, c, stack[max(len(stack)-limit.Stack, 0):]...)
	}
}

// stacks returns the tiles of some cells, row by row.
func (f *follower) stacks(area image.Rectangle, value func(image.Point) int32) [][]tilemap.Tile {
	var placed []rules.Placed
	around := area.Inset(-f.book.reach).Intersect(f.Bounds)
	for i := range around.Dx() * around.Dy() {
		c, start := around.Min.Add(image.Pt(i%around.Dx(), i/around.Dx())), len(placed)
		if f.killer == nil || f.killer.Tiles.At(shifted(f.killerFirst, c)) == 0 {
			placed = f.Append(placed, c, value)
		}
		for j := start; j < len(placed); j++ {
			placed[j].At = placed[j].At.Add(c.Mul(f.book.grid))
		}
	}
	slices.SortStableFunc(placed, func(a, b rules.Placed) int { return b.Rule - a.Rule })
	stacks := make([][]tilemap.Tile, area.Dx()*area.Dy())
	for _, t := range placed {
		f.book.lay(t.ID, f.Rules[t.Rule].Fade, t.At, t.Flips, func(k piece, c image.Point) {
			tile := k.plain()
			if tile == 0 {
				tile = f.pieces[k]
			}
			if i := (c.Y-area.Min.Y)*area.Dx() + c.X - area.Min.X; c.In(area) && tile != 0 {
				stacks[i] = append(stacks[i], tile|flipBits(t.Flips))
			}
		})
	}
	return stacks
}
