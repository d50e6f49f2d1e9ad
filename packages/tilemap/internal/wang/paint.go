package wang

import (
	"cmp"
	"slices"
)

const (
	// Reach is how many cells from a stroke the transitions can go.
	Reach = 8
	// tries bounds the search for tiles that all fit.
	tries = 2000
	// clash is what a wrong colour costs where it has been settled: more than any change of those that have not.
	clash = 1 << 16
)

// A stroke settles the colours of sides and corners, outwards from those that were painted. They lie on a lattice that is
// finer than the cells', where neighbours share them.
type stroke struct {
	*Set
	canvas  Canvas
	centre  Cell
	settled map[Cell]uint8
	queued  map[Cell]bool
	queue   []Cell
	chosen  []ID
	tries   int
	// lenient takes the nearest tile where none fits.
	lenient bool
}

// Paint gives a colour to some places of a cell, a bit for each, and changes as little around it as lets every tile fit.
// If the set has no tiles for that, it takes the nearest and returns false. Colour zero erases.
func (s *Set) Paint(canvas Canvas, at Cell, places, colour uint8, seed uint64) bool {
	if _, inside := canvas.Get(at); !inside || places&s.Places == 0 {
		return true
	} else if colour == 0 && !s.open {
		canvas.Set(at, 0)
		return true
	} else if int(colour) >= len(s.apart) || len(s.order) == 0 {
		return false
	}
	k := stroke{Set: s, canvas: canvas, centre: at, settled: map[Cell]uint8{}, queued: map[Cell]bool{at: true}, queue: []Cell{at}, tries: tries}
	for i := range Steps {
		if (places&s.Places)>>i&1 != 0 {
			k.settled[k.spot(at, i)] = colour
		}
	}
	if !k.solve() {
		k.lenient = true
		k.solve()
	}
	for i, c := range k.queue {
		tile, _ := canvas.Get(c)
		if id, known := s.ids[tile]; id != k.chosen[i] || !known && c == at {
			canvas.Set(c, s.pick(k.chosen[i], c, seed))
		}
	}
	return !k.lenient
}

// current returns a cell's colours, or false if anything fits beside it.
func (k *stroke) current(c Cell) (ID, bool) {
	tile, inside := k.canvas.Get(c)
	id, known := k.ids[tile]
	return id, inside && (known || k.open)
}

// wanted returns the colours that a cell has, or else those that its neighbours give it.
func (k *stroke) wanted(c Cell) ID {
	id, known := k.current(c)
	for side := 0; !known && !k.hexagonal && side < 8; side += 2 {
		if other, ok := k.current(c.add(Steps[side])); ok {
			id[side], id[side+1], id[(side+7)%8] = other[(side+4)%8], other[(side+3)%8], other[(side+5)%8]
		}
	}
	return id
}

type option struct {
	id   ID
	cost int
}

func (k *stroke) options(c Cell) (options []option) {
	want, weights := k.wanted(c), [8]int{}
	for i := range want {
		if colour, ok := k.settled[k.spot(c, i)]; ok {
			want[i], weights[i] = colour, clash
		} else if k.has(i) {
			weights[i] = 1
		}
	}
	for _, id := range k.order {
		cost := 0
		for i := range id {
			cost += weights[i] * k.apart[want[i]][id[i]]
		}
		if cost < clash || k.lenient {
			options = append(options, option{id, cost})
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.cost, b.cost) })
	return options
}

// solve chooses for the rest of the queue. If it fails, it leaves the stroke as it was.
func (k *stroke) solve() bool {
	done, queued := len(k.chosen), len(k.queue)
	if done == queued {
		return true
	}
	c := k.queue[done]
	for _, o := range k.options(c) {
		if k.tries--; k.tries < 0 && !k.lenient {
			break
		}
		var added uint8
		for i, colour := range o.id {
			if _, ok := k.settled[k.spot(c, i)]; !ok && k.has(i) {
				k.settled[k.spot(c, i)], added = colour, added|1<<i
			}
		}
		if k.chosen = append(k.chosen, o.id); k.spread(c) && k.solve() {
			return true
		}
		for i := range o.id {
			if added>>i&1 != 0 {
				delete(k.settled, k.spot(c, i))
			}
		}
		for _, other := range k.queue[queued:] {
			delete(k.queued, other)
		}
		k.chosen, k.queue = k.chosen[:done], k.queue[:queued]
	}
	return false
}

// spread queues the neighbours that no longer fit, and returns false if one is out of reach.
func (k *stroke) spread(from Cell) bool {
	for _, place := range [...]int{0, 2, 4, 6, 1, 3, 5, 7} {
		c := from.add(Steps[place])
		id, known := k.current(c)
		if !known || k.queued[c] || k.fits(c, id) {
			continue
		}
		if max(c.X-k.centre.X, k.centre.X-c.X, c.Y-k.centre.Y, k.centre.Y-c.Y) <= Reach {
			k.queue, k.queued[c] = append(k.queue, c), true
		} else if !k.lenient {
			return false
		}
	}
	return true
}

func (k *stroke) fits(c Cell, id ID) bool {
	for i := range id {
		if colour, ok := k.settled[k.spot(c, i)]; ok && colour != id[i] {
			return false
		}
	}
	return true
}
