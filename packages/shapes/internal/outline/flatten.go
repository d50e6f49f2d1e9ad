package outline

import "math"

// mostSteps bounds the pieces of one curve. A float32 cannot tell more of them from a straight line.
const mostSteps = 1 << 13

// Flatten fills p with polygons that stray at most tolerance from a path. With tangents, curves have extra corners
// near their ends, so that a stroke's caps and joins point the way that the curve does.
func (p *Polygons) Flatten(path []Segment, tolerance float64, tangents bool) {
	p.reset()
	var pen Point
	open := false
	for _, s := range path {
		if s.Verb != Move && !open {
			p.begin()
			p.add(pen, false)
		}
		open = s.Verb != Move && s.Verb != Close
		switch s.Verb {
		case Close:
			p.close()
		case Cubic, Arc:
			p.curve(pen, s, tolerance, tangents)
		}
		if open {
			p.add(s.To, false)
		}
		if pen = s.To; p.Full() {
			return
		}
	}
}

func (p *Polygons) curve(from Point, s Segment, tolerance float64, tangents bool) {
	// A chord of a step h strays by at most h²/8 of the second derivative.
	bend := s.Sweep * s.Sweep * math.Sqrt(s.A.dot(s.A)+s.B.dot(s.B))
	if s.Verb == Cubic {
		bend = 6 * max(from.add(s.B).sub(s.A.times(2)).length(), s.A.add(s.To).sub(s.B.times(2)).length())
	}
	steps := max(min(math.Ceil(math.Sqrt(bend/(8*tolerance))), mostSteps), 2)
	const halvings = 5
	for i := halvings; tangents && i > 0; i-- {
		p.add(s.at(from, math.Ldexp(1/steps, -i)), true)
	}
	for i := 1.0; i < steps; i++ {
		p.add(s.at(from, i/steps), true)
	}
	for i := 1; tangents && i <= halvings; i++ {
		p.add(s.at(from, 1-math.Ldexp(1/steps, -i)), true)
	}
}

func (s Segment) at(from Point, t float64) Point {
	if s.Verb == Arc {
		sin, cos := math.Sincos(s.Sweep * t)
		return s.Center.add(s.A.times(cos)).add(s.B.times(sin))
	}
	middle := s.A.lerp(s.B, t)
	return from.lerp(s.A, t).lerp(middle, t).lerp(middle.lerp(s.B.lerp(s.To, t), t), t)
}
