package search

import "github.com/weft-engine/weft/core/geom"

// A smoother drops each point that the last one kept can see past, unless going straight would cost more.
type smoother struct {
	kept, next int
	// cost is that of the way from the last point kept to the point before next.
	cost float32
}

func (s *Search) beginSmoothing() {
	s.stage = done
	if !s.query.Smooth || len(s.Path) < 3 {
		return
	}
	whole := float32(0)
	for i, p := range s.Path[1:] {
		whole += s.toll(s.Path[i], p)
	}
	if first, last := s.Path[0], s.Path[len(s.Path)-1]; s.cuts(first, last, whole) {
		s.Path = append(s.Path[:1], last)
		return
	}
	s.stage, s.smoothing = smoothing, smoother{next: 2, cost: s.toll(s.Path[0], s.Path[1])}
}

func (s *Search) smooth() {
	m := &s.smoothing
	anchor, via, to := s.Path[m.kept], s.Path[m.next-1], s.Path[m.next]
	leg := s.toll(via, to)
	if s.cuts(anchor, to, m.cost+leg) {
		m.cost = s.toll(anchor, to)
	} else {
		// Of equal paths, a search gives one that turns early. Sliding the turn onwards brings it to the corner that it is for.
		turn, end := via, to
		for turn.Sub(end).LengthSquared() > 1 {
			if middle := turn.Lerp(end, 0.5); s.cuts(anchor, middle, m.cost+s.toll(via, middle)) {
				turn = middle
			} else {
				end = middle
			}
		}
		m.kept++
		s.Path[m.kept], m.cost = turn, s.toll(turn, to)
	}
	if m.next++; m.next == len(s.Path) {
		s.Path, s.stage = append(s.Path[:m.kept+1], to), done
	}
}

func (s *Search) toll(a, b geom.Vec2) float32 {
	length := a.Sub(b).Length()
	if _, uniform := s.cells.Cheapest(); uniform {
		return float32(length * float32(s.rate))
	}
	s.charge(length)
	return s.cells.Toll(a, b)
}

func (s *Search) cuts(a, b geom.Vec2, cost float32) bool {
	s.charge(a.Sub(b).Length())
	return s.cells.Clear(a, b, s.query.Radius) && s.toll(a, b) <= float32(cost*1.00001)
}

// charge counts the work of following a line. One that starts far outside the grid is refused at once.
func (s *Search) charge(cells float32) { s.Work += 1 + int64(min(cells, 8192)/16) }
