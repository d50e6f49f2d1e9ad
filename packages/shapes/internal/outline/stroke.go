package outline

import "math"

// A Join is the shape of a stroke's corners.
type Join uint8

// The joins.
const (
	MiterJoin Join = iota
	BevelJoin
	RoundJoin
)

// A Cap is the shape of a stroke's ends.
type Cap uint8

// The caps.
const (
	ButtCap Cap = iota
	SquareCap
	RoundCap
)

// A Pen describes a stroke.
type Pen struct {
	Radius float64
	Join   Join
	Cap    Cap
	// MiterLimit is the longest miter, in widths. A longer one is bevelled.
	MiterLimit float64
}

// Stroke fills p with polygons whose inside, by the non-zero rule, is what a pen covers along lines.
func (p *Polygons) Stroke(lines *Polygons, pen Pen, tolerance float64) {
	p.reset()
	s := stroker{out: p, Pen: pen, step: min(max(math.Sqrt(8*tolerance/pen.Radius), 2*math.Pi/mostSteps), math.Pi/4)}
	for _, run := range lines.Runs {
		corners := lines.Corners[run.First:run.End]
		if len(corners) == 0 || p.Full() {
			continue
		}
		p.begin()
		if len(corners) == 1 {
			s.cap(corners[0].Point, Point{1, 0})
			s.cap(corners[0].Point, Point{-1, 0})
			continue
		}
		s.side(corners, run.Closed, false)
		if run.Closed {
			p.begin()
		}
		s.side(corners, run.Closed, true)
	}
}

type stroker struct {
	Pen
	out *Polygons
	// step is the largest angle of one side of a round join or cap.
	step float64
}

// side goes along the right of the corners, and round the end if there is one.
func (s *stroker) side(corners []Corner, closed, backwards bool) {
	n := len(corners)
	at := func(i int) Corner {
		if backwards {
			return corners[n-1-i%n]
		}
		return corners[i%n]
	}
	joins := n - 2
	if closed {
		joins = n
	}
	for i := 1; i <= joins && !s.out.Full(); i++ {
		s.join(at(i), at(i).sub(at(i-1).Point), at(i+1).sub(at(i).Point))
	}
	if !closed {
		last := at(n - 1).sub(at(n - 2).Point)
		s.cap(at(n-1).Point, last.times(1/last.length()))
	}
}

func (s *stroker) join(c Corner, in, out Point) {
	inLength, outLength := in.length(), out.length()
	in, out = in.times(1/inLength), out.times(1/outLength)
	sin, cos := in.cross(out), in.dot(out)
	before, after := in.right().times(s.Radius), out.right().times(s.Radius)
	inner := sin < 0
	// The two sides meet at one point if that is near enough: within both segments, or within the limit.
	meet := inner && -2*s.Radius*sin <= min(inLength, outLength)*(1+cos)
	round := c.Smooth || s.Join == RoundJoin
	if !inner && !round && s.Join == MiterJoin {
		meet = (1+cos)*s.MiterLimit*s.MiterLimit >= 2
	}
	if meet && cos > -1+1e-12 {
		s.out.add(c.add(before.add(after).times(1/(1+cos))), false)
		return
	}
	s.out.add(c.add(before), false)
	if inner {
		s.out.add(c.Point, false)
	} else if round {
		s.turn(c.Point, before, math.Atan2(math.Abs(sin), cos))
	}
	s.out.add(c.add(after), false)
}

func (s *stroker) cap(at, direction Point) {
	side := direction.right().times(s.Radius)
	if s.Cap == SquareCap {
		at = at.add(direction.times(s.Radius))
	}
	s.out.add(at.add(side), false)
	if s.Cap == RoundCap {
		s.turn(at, side, math.Pi)
	}
	s.out.add(at.sub(side), false)
}

// turn adds the corners strictly within a counter-clockwise arc.
func (s *stroker) turn(center, from Point, angle float64) {
	steps := math.Ceil(angle / s.step)
	for i := 1.0; i < steps; i++ {
		sin, cos := math.Sincos(angle * i / steps)
		s.out.add(center.add(from.times(cos)).sub(from.right().times(sin)), false)
	}
}
