package weave

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

type disc struct {
	center geom.Vec2
	radius float32
}

// Carry moves every point as the pins near it are about to move, and so gives none any speed.
func (s *Sheet) Carry() {
	s.starts = s.starts[:0]
	for _, pin := range s.Pins {
		s.starts = append(s.starts, pin.To.Sub(s.Points[pin.Point]))
	}
	for i := range s.Points {
		var move geom.Vec2
		var sum float32
		for j, pin := range s.Pins {
			weight := 1 / max(s.span(i, pin.Point), 1e-12)
			sum += weight
			move = move.Lerp(s.starts[j], weight/sum)
		}
		s.Points[i] = s.Points[i].Add(move)
	}
	for _, pin := range s.Pins {
		s.Points[pin.Point] = pin.To
	}
}

// thread returns the length of the links between two points: along the first's column, then along the second's row.
func (s *Sheet) thread(a, b int) float32 {
	if s.Columns == 1 {
		return float32(float32(max(a-b, b-a)) * s.Drop)
	}
	corner := b - b%s.Columns + a%s.Columns
	return s.span(a, corner) + s.span(corner, b)
}

// measureTethers links each of several separate pins to the points of its row and its column. A line between pins bears a great strain,
// which passes along links one by one too slowly.
func (s *Sheet) measureTethers() {
	s.tethers = s.tethers[:0]
	for _, pin := range s.Pins {
		if pin.Edge && s.Columns > 1 || len(s.Pins) == 1 {
			continue
		}
		column := pin.Point % s.Columns
		for i := pin.Point - column; i < pin.Point-column+s.Columns; i++ {
			s.tethers = append(s.tethers, link{int32(pin.Point), int32(i), s.thread(i, pin.Point)})
		}
		for i := column; i < len(s.Points); i += s.Columns {
			s.tethers = append(s.tethers, link{int32(pin.Point), int32(i), s.thread(i, pin.Point)})
		}
	}
}

func (s *Sheet) tether() {
	for _, l := range s.tethers {
		s.relax(l, 1, 0)
	}
}

// tighten bounds the stretch that the solver has left. It goes outwards from the first pin, and brings each point within
// reach of the neighbours that it has dealt with and of the other pins. Pins too far apart stretch all the links alike.
func (s *Sheet) tighten() {
	origin, slack := 0, 1+s.Stretch
	if len(s.Pins) > 0 {
		origin = s.Pins[0].Point
	}
	for i, a := range s.Pins {
		for j := 0; j < i && !a.Edge; j++ {
			if b := s.Pins[j]; a.Point != b.Point {
				slack = max(slack, a.To.Sub(b.To).Length()/s.thread(a.Point, b.Point))
			}
		}
	}
	for r := range s.Rows {
		row, nearerRow := outward(r, origin/s.Columns, s.Rows)
		for c := range s.Columns {
			column, nearerColumn := outward(c, origin%s.Columns, s.Columns)
			i := row*s.Columns + column
			if s.free[i] == 0 {
				continue
			}
			s.discs = s.discs[:0]
			for _, j := range [...]int{nearerRow*s.Columns + column, row*s.Columns + nearerColumn} {
				if j != i {
					s.discs = append(s.discs, disc{s.Points[j], float32(slack * s.span(i, j))})
				}
			}
			for _, pin := range s.Pins {
				if !pin.Edge && pin.Point != origin {
					s.discs = append(s.discs, disc{pin.To, float32(slack * s.thread(i, pin.Point))})
				}
			}
			was := s.Points[i]
			if s.Points[i] = within(was, s.discs); s.Points[i] != was {
				// Moving a point gives it no speed, but any that would undo the move is lost.
				way := s.Points[i].Sub(was).Normalize()
				s.Velocities[i] = s.Velocities[i].Sub(way.Scale(min(s.Velocities[i].Sub(s.Velocities[origin]).Dot(way), 0)))
			}
		}
	}
}

// outward returns the nth of count places, going from origin to the end and then from origin to the start; and its
// neighbour towards the origin.
func outward(n, origin, count int) (place, nearer int) {
	if place = origin + n; place < count {
		return place, max(place-1, origin)
	}
	return count - 1 - n, count - n
}

// within returns a point near p that is in all the discs. It is exact for two that overlap.
func within(p geom.Vec2, discs []disc) geom.Vec2 {
	last := -1
	for range 6 {
		worst, most := -1, float32(0)
		for i, d := range discs {
			if out := p.Sub(d.center).LengthSquared(); i != last && out > float32(d.radius*d.radius) {
				if beyond := fmath.Sqrt(out) - d.radius; beyond > most {
					worst, most = i, beyond
				}
			}
		}
		if worst < 0 {
			break
		}
		d := discs[worst]
		p = d.center.Add(p.Sub(d.center).Limit(d.radius))
		if last >= 0 && p.Sub(discs[last].center).Length() > discs[last].radius {
			if p = crossing(d, discs[last], p); len(discs) == 2 {
				break
			}
		}
		last = worst
	}
	return p
}

// crossing returns the point where two circles meet that is nearer to p, or if they do not, one between them.
func crossing(a, b disc, p geom.Vec2) geom.Vec2 {
	axis := b.center.Sub(a.center)
	apart := axis.Length()
	if apart < 1e-12 {
		return p
	}
	axis = axis.Scale(1 / apart)
	along := fmath.Clamp(float32((apart+float32((a.radius-b.radius)*(a.radius+b.radius))/apart)/2), -a.radius, a.radius)
	aside := fmath.Sqrt(float32((a.radius - along) * (a.radius + along)))
	if axis.Cross(p.Sub(a.center)) < 0 {
		aside = -aside
	}
	return a.center.Add(axis.Scale(along)).Add(axis.Perp().Scale(aside))
}
