// Package wang chooses tiles so that they fit their neighbours.
package wang

import "slices"

// An ID holds the colours round a tile, clockwise from the top side, so that its corners are at the odd places. Zero is no colour.
type ID [8]uint8

// Steps leads from a cell to the neighbour at each place of an [ID], with Y down.
var Steps = [8]Cell{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// A Cell is a place on a square lattice.
type Cell struct{ X, Y int }

func (c Cell) add(o Cell) Cell { return Cell{c.X + o.X, c.Y + o.Y} }

// The places of an [ID], a bit for each.
const (
	Sides   = 0x55
	Corners = 0xaa
)

// A Canvas holds tiles, of which zero is none. Its cells need not end.
type Canvas interface {
	// Get returns false for a cell that is outside.
	Get(Cell) (uint32, bool)
	Set(Cell, uint32)
}

// A Tile is one of a set. One that has no weight is known where it lies, and never chosen.
type Tile struct {
	Value  uint32
	ID     ID
	Weight float64
}

// A Set is some tiles that fit together. It never changes.
type Set struct {
	Shape
	ids map[uint32]ID
	// choices holds the tiles that can be chosen, and order their IDs as they first came.
	choices map[ID][]Tile
	order   []ID
	// open is set if some colour borders on nothing, so that an empty cell fits.
	open bool
	// apart says how many transitions lie between two colours.
	apart [][]int
}

// NewSet returns a set in which only the places of a shape count.
func NewSet(tiles []Tile, shape Shape) *Set {
	s, colours := &Set{Shape: shape, ids: map[uint32]ID{}, choices: map[ID][]Tile{}}, 1
	for _, t := range tiles {
		for i, c := range t.ID {
			if !s.has(i) {
				t.ID[i] = 0
			}
			colours, s.open = max(colours, int(t.ID[i])+1), s.open || s.has(i) && c == 0
		}
		if _, known := s.ids[t.Value]; !known {
			s.ids[t.Value] = t.ID
		}
		if t.Weight > 0 {
			if s.choices[t.ID] == nil {
				s.order = append(s.order, t.ID)
			}
			s.choices[t.ID] = append(s.choices[t.ID], t)
		}
	}
	if s.open && s.choices[ID{}] == nil {
		s.order = append(s.order, ID{})
	}
	s.measure(colours)
	return s
}

func (s *Set) has(place int) bool { return s.Places>>place&1 != 0 }

func (s *Set) measure(colours int) {
	for a := range colours {
		s.apart = append(s.apart, slices.Repeat([]int{colours}, colours))
		s.apart[a][a] = 0
	}
	for _, id := range s.order {
		for i, a := range id {
			for j, b := range id {
				if a != b && s.has(i) && s.has(j) {
					s.apart[a][b] = 1
				}
			}
		}
	}
	for via := range colours {
		for _, row := range s.apart {
			for b := range row {
				row[b] = min(row[b], row[via]+s.apart[via][b])
			}
		}
	}
}

// ID returns a tile's colours, or false if it is not of the set.
func (s *Set) ID(tile uint32) (ID, bool) {
	id, ok := s.ids[tile]
	return id, ok
}

// pick returns one of the tiles with an ID, by weight, and zero if there are none. It depends only on the cell and the seed.
func (s *Set) pick(id ID, c Cell, seed uint64) (tile uint32) {
	h := seed
	for _, v := range [...]int{c.X, c.Y, 0} {
		h = (h ^ uint64(v)) + 0x9e3779b97f4a7c15
		h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
		h = (h ^ h>>27) * 0x94d049bb133111eb
		h ^= h >> 31
	}
	var total float64
	for _, t := range s.choices[id] {
		total += t.Weight
	}
	left := float64(total * float64(float64(h>>11)/(1<<53)))
	for _, t := range s.choices[id] {
		if tile, left = t.Value, left-t.Weight; left < 0 {
			break
		}
	}
	return tile
}
