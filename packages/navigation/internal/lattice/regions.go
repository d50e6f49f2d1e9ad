package lattice

import "math/bits"

// Regions is a cache of which cells are connected. Since no step cuts a corner, they are the same for four directions and for eight.
// It works on runs of open cells, so that an update takes time for the walls and not for the area.
type Regions struct {
	stamp uint64
	runs  []run
	// rows holds the first run of each row, and then their number.
	rows []int32
}

// A run is the cells from first to last, with both.
type run struct{ first, last, region int32 }

// Update brings r up to date, at no cost if it is.
func (r *Regions) Update(c *Cells) {
	if r.stamp == c.WallStamp {
		return
	}
	r.stamp, r.runs, r.rows = c.WallStamp, r.runs[:0], append(r.rows[:0], 0)
	below := int32(0)
	for y := range c.Height {
		start := int32(len(r.runs))
		r.scan(c.Rows.Line(y + 1))
		end := int32(len(r.runs))
		for a, b := below, start; a < start && b < end; {
			if r.runs[a].first <= r.runs[b].last && r.runs[b].first <= r.runs[a].last {
				p, q := r.root(a), r.root(b)
				r.runs[max(p, q)].region = min(p, q)
			}
			if r.runs[a].last < r.runs[b].last {
				a++
			} else {
				b++
			}
		}
		below, r.rows = start, append(r.rows, end)
	}
	// A link always points to an earlier run.
	for i := range r.runs {
		r.runs[i].region = r.runs[r.runs[i].region].region
	}
}

func (r *Regions) scan(line []uint64) {
	carry := uint64(0)
	for w, word := range line {
		for edges := word ^ (word<<1 | carry); edges != 0; edges &= edges - 1 {
			bit := bits.TrailingZeros64(edges)
			if x := int32(w*64 + bit - 1); word>>bit&1 != 0 {
				r.runs = append(r.runs, run{first: x, region: int32(len(r.runs))})
			} else {
				r.runs[len(r.runs)-1].last = x - 1
			}
		}
		carry = word >> 63
	}
}

func (r *Regions) root(i int32) int32 {
	for r.runs[i].region != i {
		r.runs[i].region = r.runs[r.runs[i].region].region
		i = r.runs[i].region
	}
	return i
}

// None is the region of a wall. To [Regions.Nearest] it means any.
const None = -1

// Of returns a cell's region.
func (r *Regions) Of(x, y int) int32 {
	if y < 0 || y >= len(r.rows)-1 {
		return None
	}
	if row, i := r.locate(x, y); i < len(row) && int(row[i].first) <= x {
		return row[i].region
	}
	return None
}

// locate returns a row's runs, and the first that does not end before x.
func (r *Regions) locate(x, y int) (row []run, i int) {
	row = r.runs[r.rows[y]:r.rows[y+1]]
	for end := len(row); i < end; {
		if middle := (i + end) / 2; int(row[middle].last) < x {
			i = middle + 1
		} else {
			end = middle
		}
	}
	return row, i
}

// Nearest returns the cell of a region that is nearest to (x, y), and the work that finding it took. Without one, ok is false.
func (r *Regions) Nearest(x, y int, region int32) (bestX, bestY, work int, ok bool) {
	height, best := len(r.rows)-1, int64(1)<<62
	middle := min(max(y, 0), height-1)
	for _, step := range [2]int{1, -1} {
		for at := middle; at >= 0 && at < height; at += step {
			rise := int64(at-y) * int64(at-y)
			if rise >= best {
				break
			}
			row, split := r.locate(x, at)
			for _, side := range [2]int{1, -1} {
				for i := split + min(side, 0); i >= 0 && i < len(row); i += side {
					work++
					near := min(max(x, int(row[i].first)), int(row[i].last))
					distance := rise + int64(near-x)*int64(near-x)
					if distance >= best {
						break
					}
					if region == None || row[i].region == region {
						best, bestX, bestY, ok = distance, near, at, true
					}
				}
			}
		}
	}
	return bestX, bestY, work / 8, ok
}
