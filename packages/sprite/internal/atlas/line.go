package atlas

import "slices"

// A line hands out ranges of one axis, and takes them back.
type line struct {
	// end is where the last range that is taken ends. Holes holds the gaps before it, in order; no two of them touch.
	end   int
	holes []span
}

type span struct{ from, to int }

func roundUp(n, align int) int { return (n + align - 1) &^ (align - 1) }

// find returns the first free range that starts at a multiple of align, and ends by limit.
func (l *line) find(length, align, limit int) (from int, ok bool) {
	for _, h := range l.holes {
		if from = roundUp(h.from, align); from+length <= h.to {
			return from, true
		}
	}
	from = roundUp(l.end, align)
	return from, from+length <= limit
}

// after returns the index of the first hole that starts after a point.
func (l *line) after(point int) int {
	i, _ := slices.BinarySearchFunc(l.holes, point+1, func(h span, from int) int { return h.from - from })
	return i
}

// take takes a range that find gave.
func (l *line) take(from, length int) {
	to := from + length
	if from >= l.end {
		if from > l.end {
			l.holes = append(l.holes, span{l.end, from})
		}
		l.end = to
		return
	}
	i := l.after(from) - 1
	rest := []span{{l.holes[i].from, from}, {to, l.holes[i].to}}
	l.holes = slices.Insert(slices.Delete(l.holes, i, i+1), i, slices.DeleteFunc(rest, func(h span) bool { return h.from == h.to })...)
}

// give takes back a range that was taken.
func (l *line) give(from, length int) {
	hole, first := span{from, from + length}, l.after(from)
	last := first
	if first > 0 && l.holes[first-1].to == hole.from {
		first--
		hole.from = l.holes[first].from
	}
	if last < len(l.holes) && l.holes[last].from == hole.to {
		hole.to = l.holes[last].to
		last++
	}
	if hole.to == l.end {
		l.end, l.holes = hole.from, l.holes[:first]
	} else {
		l.holes = slices.Insert(slices.Delete(l.holes, first, last), first, hole)
	}
}
