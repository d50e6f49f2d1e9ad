package merge

import "slices"

const buckets = 32

// An index finds the polygons near a place.
type index struct {
	origin, size Point
	cells        [buckets * buckets][]int32
}

func (x *index) fill(polygons []polygon) {
	for i := range x.cells {
		x.cells[i] = x.cells[i][:0]
	}
	if len(polygons) == 0 {
		return
	}
	all := polygons[0].bounds
	for _, g := range polygons {
		all = all.with(g.bounds.min).with(g.bounds.max)
	}
	x.origin, x.size = all.min, Point{(all.max.X-all.min.X)/buckets + 1, (all.max.Y-all.min.Y)/buckets + 1}
	for i, g := range polygons {
		first, last := x.cell(g.bounds.min), x.cell(g.bounds.max)
		for row := first.Y; row <= last.Y; row++ {
			for at := row*buckets + first.X; at <= row*buckets+last.X; at++ {
				x.cells[at] = append(x.cells[at], int32(i))
			}
		}
	}
}

func (x *index) cell(p Point) Point {
	p = p.sub(x.origin)
	return Point{min(max(p.X/x.size.X, 0), buckets-1), min(max(p.Y/x.size.Y, 0), buckets-1)}
}

func (x *index) find(found []int32, b box) []int32 {
	first, last := x.cell(b.min), x.cell(b.max)
	for row := first.Y; row <= last.Y; row++ {
		for at := row*buckets + first.X; at <= row*buckets+last.X; at++ {
			found = append(found, x.cells[at]...)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
