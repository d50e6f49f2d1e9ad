package sprite

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// A coverage says which of a chunk's sprites are in the band.
type coverage uint8

const (
	none coverage = iota
	some
	every
)

// A chunk is what the painter remembers of one chunk of a table.
type chunk struct {
	// unseen is set when none of the rest can be trusted.
	unseen bool
	// stale has a bit for each mirror that is out of date.
	stale    mirrors
	coverage coverage

	// images lists those that its sprites show, and due says whether any has changed since.
	images []*placement
	due    urgency

	// bounds holds the positions. No sprite reaches further from its position than reach times stretch.
	bounds         geom.Rect
	reach, stretch float32

	// alike is set if no sprite is hidden and all have this depth and state, and either all or none are y-sorted.
	alike   bool
	ySorted bool
	depth   render.Depth
	state   render.State
	// detailed is set if any sprite's material reads its details.
	detailed bool

	// parent is the one that all the sprites have, if any, and loose is set once it is known to be in no sorting group.
	parent archetypes.Entity
	loose  bool
}

func rowsOf(t *columns, index int) (lo, hi int) {
	return index * archetypes.ChunkRows, min((index+1)*archetypes.ChunkRows, len(t.Entity))
}

// refresh brings one chunk's items in the queue up to date, and notes which of its mirrors are stale.
func (p *painter) refresh(t *columns, r *slotRange, index int) {
	c := &r.chunks[index]
	changed := t.changes(index)
	if c.unseen {
		changed = 1<<mirrorCount - 1
	}
	if c.due == atOnce || c.detailed && p.drawing.Reshaded {
		changed |= 1 << mirrorLook
	}
	if regrouped := p.regroup(t, c, index); changed != 0 || p.drawing.Band.Moved || regrouped {
		p.review(t, r, index, changed, regrouped)
	}
	// Looks that are about to be sent will show the new images, so the queue must have their pages.
	if c.due == soon && c.coverage != none && c.stale&(1<<mirrorLook) != 0 {
		p.review(t, r, index, 1<<mirrorLook, false)
	}
}

// review is the work of refresh, given what has changed.
func (p *painter) review(t *columns, r *slotRange, index int, changed mirrors, regrouped bool) {
	c := &r.chunks[index]
	c.stale |= changed
	lo, hi := rowsOf(t, index)
	restyled, moved := changed&(1<<mirrorLook) != 0, changed&(1<<mirrorPosition) != 0
	if restyled {
		c.stale |= 1 << mirrorDetail
		p.measure(t, c, lo, hi)
	}
	positions := geom.Vectors(t.Position[lo:hi])
	if t.Drawn != nil {
		positions = p.staging.drawnPositions(t.Drawn[lo:hi])
	}
	if moved {
		c.bounds = geom.Bounds(positions)
	}
	rescaled := changed&(1<<mirrorScale) != 0
	if rescaled {
		c.stretch = p.stretch(t, lo, hi)
	}

	before := c.coverage
	c.coverage = p.cover(c)
	switch {
	case c.coverage == none && (before != none || c.unseen):
		for row := lo; row < hi; row++ {
			p.list.Hide(r.base + row)
		}
	case c.coverage == none:
	case c.coverage != before, restyled, regrouped, moved && c.ySorted, c.coverage == some && (moved || rescaled || p.drawing.Band.Moved):
		p.enqueue(t, c, positions, lo, r.base+lo)
	}
	c.unseen = false
}

// cover finds the areas that a chunk reaches into.
func (p *painter) cover(c *chunk) coverage {
	margin := c.reach * c.stretch
	if !(margin > 0) {
		margin = 0
	}
	p.areas = p.areas[:0]
	for _, area := range p.drawing.Band.Areas {
		switch area = area.Grow(geom.Vec2{X: margin, Y: margin}); {
		case !(c.bounds.Min.X <= c.bounds.Max.X) || !area.Overlaps(c.bounds):
		case area.Covers(c.bounds):
			return every
		default:
			p.areas = append(p.areas, area)
		}
	}
	if len(p.areas) == 0 {
		return none
	}
	return some
}

// regroup reports whether a change to the sorting groups may concern a chunk. So one walking character does not cost
// a look at each tile of a level.
func (p *painter) regroup(t *columns, c *chunk, index int) bool {
	if t.Parent == nil || t.SortGroup != nil {
		return t.SortGroup != nil && p.groups.Changed()
	}
	if c.unseen || t.Relinked.In(index) {
		lo, hi := rowsOf(t, index)
		c.parent, c.loose = t.Parent[lo].Entity, false
		if slices.ContainsFunc(t.Parent[lo:hi], func(other transform.Parent) bool { return other.Entity != c.parent }) {
			c.parent = 0
		}
	}
	if !p.groups.Changed() {
		return false
	}
	wasLoose := c.loose
	c.loose = c.parent != 0 && p.groups.Of(c.parent) == render.Group{}
	return !wasLoose || !c.loose
}

// changes returns a bit for each mirror whose column has changed in a chunk. A row that came or went sets them all.
func (t *columns) changes(index int) (changed mirrors) {
	note := func(m mirror, is bool) {
		if is {
			changed |= 1 << m
		}
	}
	note(mirrorLook, t.Restyled.In(index) || t.Relayered.In(index) || t.Resurfaced.In(index))
	note(mirrorDetail, t.Adjusted.In(index))
	note(mirrorTint, t.Tinted.In(index))
	if t.Drawn != nil {
		placed := t.Placed.In(index)
		note(mirrorPosition, placed)
		note(mirrorAngle, placed)
		note(mirrorScale, placed)
		return changed
	}
	note(mirrorPosition, t.Moved.In(index))
	note(mirrorAngle, t.Turned.In(index))
	note(mirrorScale, t.Scaled.In(index))
	note(mirrorPreviousPosition, t.WasMoved.In(index))
	note(mirrorPreviousAngle, t.WasTurned.In(index))
	note(mirrorPreviousScale, t.WasScaled.In(index))
	return changed
}

func (p *painter) measure(t *columns, c *chunk, lo, hi int) {
	first := &t.Sprite[lo]
	c.alike, c.ySorted, c.detailed, c.depth = true, false, false, render.Z(first.Z)
	c.images, c.due = c.images[:0], never
	p.measured++
	var squared float32
	for row := lo; row < hi; row++ {
		s := &t.Sprite[row]
		place := p.textures.find(s.Image)
		p.note(c, place)
		if t.Surface != nil {
			p.note(c, p.textures.find(t.Surface[row].Normals))
		}
		corner := s.size(place).Mul(geom.Vec2{X: fmath.Abs(s.Pivot.X) + 0.5, Y: fmath.Abs(s.Pivot.Y) + 0.5})
		if length := corner.LengthSquared(); length > squared {
			squared = length
		}
		state := render.State(place.page)
		if !t.ordinary(s, place) {
			state = p.stateOf(t, row, place)
			c.detailed = c.detailed || detailed(t.material(row))
		}
		if row == lo {
			c.state = state
		}
		c.ySorted = c.ySorted || s.YSort
		c.alike = c.alike && s.Z == first.Z && s.YSort == first.YSort && !s.Hidden && state == c.state
	}
	c.reach = fmath.Sqrt(squared)
}

// note lists an image among those of the chunk that is being measured.
func (p *painter) note(c *chunk, place *placement) {
	if place.listed != p.measured {
		place.listed, c.images = p.measured, append(c.images, place)
	}
}

// stretch returns the largest scale in some rows.
func (p *painter) stretch(t *columns, lo, hi int) float32 {
	var scales geom.Rect
	switch {
	case t.Drawn != nil:
		scales = geom.Bounds(p.staging.drawnScales(t.Drawn[lo:hi]))
	case t.Scale != nil:
		scales = geom.Bounds(geom.Vectors(t.Scale[lo:hi]))
	default:
		return 1
	}
	return max(-scales.Min.X, -scales.Min.Y, scales.Max.X, scales.Max.Y)
}

// enqueue shows each sprite of a chunk that lies in the areas, and hides the others.
func (p *painter) enqueue(t *columns, c *chunk, positions []geom.Vec2, lo, slot int) {
	list, entities := p.list, t.Entity[lo:][:len(positions)]
	grouped, culled := t.Drawn != nil || t.SortGroup != nil, c.coverage == some
	var area geom.Rect
	var others []geom.Rect
	if culled {
		area, others = p.areas[0], p.areas[1:]
	}
	if c.alike && !grouped {
		// Most chunks are like this, and need not read their sprites again.
		for i, at := range positions {
			switch {
			case culled && !area.Contains(at) && !inAny(others, at):
				list.Hide(slot + i)
			case c.ySorted:
				list.Show(slot+i, c.depth.SortedByY(at.Y), entities[i], c.state)
			default:
				list.Show(slot+i, c.depth, entities[i], c.state)
			}
		}
		return
	}
	paged := len(p.textures.atlas.Pages) > 1 || len(p.textures.shown) > 0
	for i, at := range positions {
		s := &t.Sprite[lo+i]
		if s.Hidden || culled && !area.Contains(at) && !inAny(others, at) {
			list.Hide(slot + i)
			continue
		}
		depth, state := render.Z(s.Z), render.State(0)
		if s.YSort {
			depth = depth.SortedByY(at.Y)
		}
		if paged || !t.ordinary(s, p.textures.white) {
			state = p.stateOf(t, lo+i, p.textures.find(s.Image))
		}
		if grouped {
			list.ShowIn(p.groups.Of(entities[i]), slot+i, depth, entities[i], state)
		} else {
			list.Show(slot+i, depth, entities[i], state)
		}
	}
}

func inAny(areas []geom.Rect, at geom.Vec2) bool {
	for i := range areas {
		if areas[i].Contains(at) {
			return true
		}
	}
	return false
}
