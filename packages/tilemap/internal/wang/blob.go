package wang

// Mask returns the ID that has colour 1 at each place whose bit is set.
func Mask(bits uint8) (id ID) {
	for i := range id {
		id[i] = bits >> i & 1
	}
	return id
}

// Reduce clears each corner that does not lie between two sides that are set. That leaves 47 masks.
func Reduce(bits uint8) uint8 { return bits & (Sides | (bits<<1)&(bits>>1|bits<<7)) }

// Join puts a cell into a blob or takes it out, and gives it and its neighbours the tiles that say which of their own neighbours
// are in. A cell is in if its tile is of the set, and one that is outside the canvas if border is set.
func (s *Set) Join(canvas Canvas, at Cell, in, border bool, seed uint64) {
	member := func(c Cell) bool {
		tile, inside := canvas.Get(c)
		_, known := s.ids[tile]
		return !inside && border || inside && (c == at && in || c != at && known)
	}
	fit := func(c Cell) {
		tile, inside := canvas.Get(c)
		if !inside || !member(c) {
			return
		}
		var bits uint8
		for i := range Steps {
			if s.has(i) && member(s.across(c, i)) {
				bits |= 1 << i
			}
		}
		if !s.hexagonal {
			bits = Reduce(bits)
		}
		want := s.nearest(Mask(bits))
		if id, known := s.ids[tile]; !known || id != want {
			canvas.Set(c, s.pick(want, c, seed))
		}
	}
	if tile, inside := canvas.Get(at); !inside {
		return
	} else if _, known := s.ids[tile]; known && !in {
		canvas.Set(at, 0)
	}
	fit(at)
	for _, step := range Steps {
		fit(at.add(step))
	}
}

// nearest returns the ID of the set that is most like one. A wrong side is worse than any number of wrong corners.
func (s *Set) nearest(want ID) (best ID) {
	if s.choices[want] != nil {
		return want
	}
	least := 1 << 30
	for _, id := range s.order {
		cost := 0
		for i := range id {
			if id[i] != want[i] && (s.hexagonal || i%2 == 0) {
				cost += 5
			} else if id[i] != want[i] {
				cost++
			}
		}
		if cost < least && s.choices[id] != nil {
			best, least = id, cost
		}
	}
	return best
}
