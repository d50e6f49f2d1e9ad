package layout

import "slices"

// maxCells bounds the search for free cells. Children past it share the last row.
const maxCells = 1 << 18

// A grid is the scratch of a box that has columns.
type grid struct {
	taken []bool
	lanes [2][]lane
}

// A lane is a track that is being sized.
type lane struct {
	Track
	measure
	at, size float32
}

// assignCells gives each child its cell: first those that name a row, then the rest in order, never going back.
func (b *Box) assignCells() {
	if b.grid == nil {
		b.grid = new(grid)
	}
	g, columns, rows := b.grid, len(b.Tracks[X]), len(b.Tracks[Y])
	g.taken = g.taken[:0]
	var next int
	for _, pinned := range [...]bool{true, false} {
		for _, c := range b.Children {
			if !c.flows() || c.Cell[Y] > 0 != pinned {
				continue
			}
			s := &c.slot
			s.span = [2]int{min(max(c.Span[X], 1), columns), min(max(c.Span[Y], 1), MaxTracks)}
			first, last := 0, columns-s.span[X]
			if c.Cell[X] > 0 {
				first = min(c.Cell[X]-1, last)
				last = first
			}
			if pinned {
				s.cell = [2]int{first, min(c.Cell[Y], MaxTracks) - 1}
				for s.cell[X] < last && !g.free(s, columns) {
					s.cell[X]++
				}
			} else {
				for ; ; next++ {
					if s.cell = [2]int{next % columns, next / columns}; s.cell[X] >= first && s.cell[X] <= last && g.free(s, columns) {
						break
					}
				}
			}
			g.take(s, columns)
			rows = max(rows, s.cell[Y]+s.span[Y])
		}
	}
	for axis, count := range [...]int{columns, rows} {
		g.lanes[axis] = slices.Grow(g.lanes[axis][:0], count)[:count]
	}
}

func (g *grid) free(s *slot, columns int) bool {
	for row := s.cell[Y]; row < s.cell[Y]+s.span[Y] && row*columns < len(g.taken); row++ {
		if slices.Contains(g.taken[row*columns+s.cell[X]:][:s.span[X]], true) {
			return false
		}
	}
	return true
}

func (g *grid) take(s *slot, columns int) {
	end := (s.cell[Y] + s.span[Y]) * columns
	if end > maxCells {
		return
	}
	if before := len(g.taken); end > before {
		g.taken = slices.Grow(g.taken, end-before)[:end]
		clear(g.taken[before:])
	}
	for row := s.cell[Y]; row < s.cell[Y]+s.span[Y]; row++ {
		for column := range s.span[X] {
			g.taken[row*columns+s.cell[X]+column] = true
		}
	}
}

// measureLanes finds what the tracks of an axis would like, and returns their total, with the gaps.
func (b *Box) measureLanes(axis int) (total measure) {
	lanes := b.grid.lanes[axis]
	for i := range lanes {
		if lanes[i] = (lane{}); i < len(b.Tracks[axis]) {
			t := b.Tracks[axis][i]
			lanes[i] = lane{Track: t, measure: measure{t.Units, t.Units}}
		}
	}
	// A child that spans tracks asks only for what the others have not provided.
	for _, spanning := range [...]bool{false, true} {
		for _, c := range b.Children {
			if c.flows() && c.slot.span[axis] > 1 == spanning {
				wish, _ := c.wish(axis, unlimited)
				b.widen(lanes[c.slot.cell[axis]:][:c.slot.span[axis]], wish, c.margin(axis))
			}
		}
	}
	var share float32
	for _, l := range lanes {
		if l.Fraction > 0 {
			share = max(share, l.natural/l.Fraction)
		}
	}
	for i := range lanes {
		l := &lanes[i]
		if l.Fraction > 0 {
			l.natural = share * l.Fraction
		}
		total = measure{total.natural + l.natural, total.least + l.least}
	}
	gaps := b.Gap * float32(max(len(lanes)-1, 0))
	return measure{total.natural + gaps, total.least + gaps}
}

// widen makes some tracks hold a wish: by those that take a share, or if there are none, by those that fit their content.
func (b *Box) widen(lanes []lane, wish measure, margin float32) {
	gaps := b.Gap * float32(len(lanes)-1)
	lack := measure{wish.natural + margin - gaps, wish.least + margin - gaps}
	var fractions, autos float32
	for _, l := range lanes {
		lack, fractions = measure{lack.natural - l.natural, lack.least - l.least}, fractions+l.Fraction
		if !l.Fixed {
			autos++
		}
	}
	for i := range lanes {
		if l := &lanes[i]; !l.Fixed {
			part := 1 / autos
			if fractions > 0 {
				part = l.Fraction / fractions
			}
			l.least += max(lack.least, 0) * part
			l.natural = max(l.natural+max(lack.natural, 0)*part, l.least)
		}
	}
}

// sizeLanes shares a room among tracks that have been measured.
func (b *Box) sizeLanes(axis int, room float32) {
	lanes := b.grid.lanes[axis]
	spare, give, fractions := room-b.Gap*float32(len(lanes)-1), float32(0), float32(0)
	for i := range lanes {
		l := &lanes[i]
		if l.size = l.natural; l.Fraction > 0 {
			l.size, fractions = l.least, fractions+l.Fraction
		}
		spare, give = spare-l.size, give+l.size-l.least
	}
	for i := range lanes {
		if l := &lanes[i]; spare < 0 && give > 0 {
			l.size -= (l.size - l.least) * min(-spare/give, 1)
		}
	}
	if spare > 0 && fractions > 0 {
		shareFractions(lanes, spare)
	}
	var at float32
	for i := range lanes {
		lanes[i].at = at
		at += lanes[i].size + b.Gap
	}
}

// shareFractions finds the size of one share. A track whose content needs more than its shares keeps that, and the rest share again.
func shareFractions(lanes []lane, spare float32) {
	share := float32(unlimited)
	for {
		pool, fractions := spare, float32(0)
		for _, l := range lanes {
			if l.Fraction > 0 && l.least/l.Fraction <= share {
				pool, fractions = pool+l.least, fractions+l.Fraction
			}
		}
		if !(fractions > 0 && pool/fractions < share) {
			break
		}
		share = pool / fractions
	}
	for i := range lanes {
		if l := &lanes[i]; l.Fraction > 0 {
			l.size = max(l.least, share*l.Fraction)
		}
	}
}

func (b *Box) gridWidths() measure {
	b.assignCells()
	return b.measureLanes(X)
}

// solveGrid is [Box.solveFlex] for a grid.
func (b *Box) solveGrid(inner [2]float32) (height measure) {
	b.assignCells()
	for axis, room := range inner {
		height = b.measureLanes(axis)
		if room == unlimited {
			break
		} else if b.Scrolls[axis] {
			room = max(room, height.natural)
		}
		b.sizeLanes(axis, room)
		for _, c := range b.Children {
			if !c.flows() {
				continue
			}
			s, align := &c.slot, c.alignment(X, Auto, b.Justify)
			if axis == Y {
				align = c.alignment(Y, c.Self, b.Align)
			}
			first, last := &b.grid.lanes[axis][s.cell[axis]], &b.grid.lanes[axis][s.cell[axis]+s.span[axis]-1]
			space := last.at + last.size - first.at
			s.size[axis] = c.fit(axis, align, space, space)
			s.at[axis] = first.at + c.offset(axis, align, space)
		}
	}
	return height
}
