package wang

// A Shape says where the places of an [ID] are on a cell. Hexagons lie on the square lattice too, as the diamonds that they would be
// without their two straight sides, so each also meets two of the cells at a diamond's corners.
type Shape struct {
	// Places has a bit for each that counts.
	Places uint8
	// spots holds where each place is from the cell's middle, in sixths of a cell.
	spots     [8]Cell
	hexagonal bool
}

const fineness = 6

// Square returns a square, of which some places count.
func Square(places uint8) Shape {
	s := Shape{Places: places}
	for i, step := range Steps {
		s.spots[i] = Cell{step.X * fineness / 2, step.Y * fineness / 2}
	}
	return s
}

// Hexagon returns the six sides or the six corners of one, each at the place that is nearest to its direction on the screen.
// It has corners at the top and the bottom, or if it is flat, sides there.
func Hexagon(flat, corners bool) Shape {
	// With a corner at the top, these are sixths of a half cell to the right, and of a row down.
	spots := [8]Cell{1: {3, -3}, 2: {6, 0}, 3: {3, 3}, 5: {-3, 3}, 6: {-6, 0}, 7: {-3, -3}}
	if corners {
		spots = [8]Cell{0: {0, -4}, 1: {6, -2}, 3: {6, 2}, 4: {0, 4}, 5: {-6, 2}, 7: {-6, -2}}
	}
	s := Shape{hexagonal: true}
	for place, at := range spots {
		if flat {
			place, at = (14-place)%8, Cell{at.Y, at.X}
		}
		if at != (Cell{}) {
			s.Places, s.spots[place] = s.Places|1<<place, Cell{(at.Y + at.X) / 2, (at.Y - at.X) / 2}
		}
	}
	return s
}

// spot is the same for all the cells that share a place.
func (s *Shape) spot(c Cell, place int) Cell {
	return Cell{c.X * fineness, c.Y * fineness}.add(s.spots[place])
}

// across returns the cell beyond a side, or beyond the corner of a square.
func (s *Shape) across(c Cell, place int) Cell {
	return c.add(Cell{s.spots[place].X * 2 / fineness, s.spots[place].Y * 2 / fineness})
}
