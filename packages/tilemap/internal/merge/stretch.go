package merge

import (
	"cmp"
	"slices"
)

// A Stretch is a run of the outline, with a point at each corner and no other.
type Stretch struct {
	Kind   Kind
	Points []Point
	// Closed is set if the last point leads back to the first.
	Closed bool
	// Before and After are where another part's outline comes from and goes on to. At a loose end, they are that end.
	Before, After Point
}

// Stretches returns the outline of the part's own shapes, without what is inside or against any solid one.
func (p *Part) Stretches() (stretches []Stretch) {
	edges := p.exposed()
	next, previous := link(edges)
	done := make([]bool, len(edges))
	// Open stretches go first, so that each edge that is left is on a loop.
	for _, closed := range [...]bool{false, true} {
		for first, e := range edges {
			if done[first] || !e.own || !closed && previous[first] >= 0 && edges[previous[first]].own {
				continue
			}
			s := Stretch{Kind: e.kind, Points: []Point{e.from}, Closed: closed}
			at := first
			for ; at >= 0 && edges[at].own && !done[at]; at = next[at] {
				done[at] = true
				if n := len(s.Points); n > 1 && straight(s.Points[n-2], s.Points[n-1], edges[at].to) {
					s.Points = s.Points[:n-1]
				}
				s.Points = append(s.Points, edges[at].to)
			}
			last := len(s.Points) - 1
			if closed {
				if s.Points = s.Points[:last]; straight(s.Points[last-1], s.Points[0], s.Points[1]) {
					s.Points = s.Points[1:]
				}
			} else {
				if s.Before, s.After = e.from, s.Points[last]; at >= 0 {
					s.After = edges[at].to
				}
				if previous[first] >= 0 {
					s.Before = edges[previous[first]].from
				}
			}
			stretches = append(stretches, s)
		}
	}
	return stretches
}

// Filled returns the part's own polygons, with upright rectangles joined into rows, and equal rows into blocks.
func (p *Part) Filled() (shapes [][]Point) {
	var boxes []box
	for _, g := range p.polygons {
		points, b := p.points[g.start:g.end], g.bounds
		offCorner := func(p Point) bool { return p.X != b.min.X && p.X != b.max.X || p.Y != b.min.Y && p.Y != b.max.Y }
		if g.own && len(points) == 4 && !slices.ContainsFunc(points, offCorner) {
			boxes = append(boxes, b)
		} else if g.own {
			shapes = append(shapes, slices.Clone(points))
		}
	}
	for range 2 {
		slices.SortFunc(boxes, func(a, b box) int {
			return cmp.Or(cmp.Compare(a.min.Y, b.min.Y), cmp.Compare(a.max.Y, b.max.Y), cmp.Compare(a.min.X, b.min.X))
		})
		joined := boxes[:0]
		for _, b := range boxes {
			if last := len(joined) - 1; last >= 0 && joined[last].min.Y == b.min.Y && joined[last].max.Y == b.max.Y && joined[last].touches(b) {
				joined[last] = joined[last].with(b.max)
			} else {
				joined = append(joined, b)
			}
		}
		// Swapping the axes makes the second pass join columns, and then puts them back.
		for i, b := range joined {
			joined[i] = box{Point{b.min.Y, b.min.X}, Point{b.max.Y, b.max.X}}
		}
		boxes = joined
	}
	for _, b := range boxes {
		shapes = append(shapes, []Point{b.min, {b.max.X, b.min.Y}, b.max, {b.min.X, b.max.Y}})
	}
	return shapes
}

func straight(a, b, c Point) bool { return b.sub(a).cross(c.sub(b)) == 0 && b.sub(a).dot(c.sub(b)) > 0 }

// link gives each edge the one after it and the one before, or -1. Of several, it takes the sharpest turn to the left,
// which keeps apart two shapes that meet only at a corner.
func link(edges []edge) (next, previous []int) {
	type start struct {
		Point
		kind Kind
	}
	starts := make(map[start][]int, len(edges))
	next, previous = make([]int, len(edges)), make([]int, len(edges))
	for i, e := range edges {
		starts[start{e.from, e.kind}] = append(starts[start{e.from, e.kind}], i)
		next[i], previous[i] = -1, -1
	}
	for i, e := range edges {
		for _, j := range starts[start{e.to, e.kind}] {
			if previous[j] < 0 && edges[j].to != e.from &&
				(next[i] < 0 || furtherLeft(e.to.sub(e.from), edges[j].to.sub(e.to), edges[next[i]].to.sub(e.to))) {
				next[i] = j
			}
		}
		if next[i] >= 0 {
			previous[next[i]] = i
		}
	}
	return next, previous
}

// furtherLeft reports whether going on in direction a turns further to the left than b does.
func furtherLeft(way, a, b Point) bool {
	if left := way.cross(a) >= 0; left != (way.cross(b) >= 0) {
		return left
	}
	return b.cross(a) > 0
}
