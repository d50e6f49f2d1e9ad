package outline

import "math"

// Dash fills p with the dashes of lines, and reports false if there are too many. The pattern alternates lengths drawn and
// left out, which are not negative and add up to more than zero. Each run starts offset into it. A dash is at least speck long,
// so that one of no length has a direction for its caps.
func (p *Polygons) Dash(lines *Polygons, pattern []float32, offset, speck float64) bool {
	p.reset()
	start := dasher{pattern: pattern, speck: speck, index: -1}
	var period float64
	for range 2 * len(pattern) {
		start.advance()
		period += start.left
	}
	if offset = math.Mod(offset, period); offset < 0 {
		offset += period
	}
	for start.advance(); offset >= start.left && offset > 0; start.advance() {
		offset -= start.left
	}
	start.left -= offset

	budget := MaxPoints
	for _, run := range lines.Runs {
		d, corners, first := start, lines.Corners[run.First:run.End], len(p.Runs)
		if d.on() {
			p.begin()
			p.add(corners[0].Point, false)
		}
		for i := 1; i < len(corners) || run.Closed && i == len(corners); i++ {
			from, to := corners[i-1], corners[i%len(corners)]
			length, done := to.sub(from.Point).length(), 0.0
			for d.left < length-done {
				if budget--; budget < 0 {
					return false
				}
				done += d.left
				if d.advance(); d.on() {
					p.begin()
				}
				p.add(from.lerp(to.Point, done/length), false)
			}
			if d.left -= length - done; d.on() {
				p.add(to.Point, to.Smooth)
			}
		}
		if run.Closed && start.on() && d.on() {
			p.joinLastTo(first)
		}
	}
	return !p.Full()
}

// joinLastTo makes one dash of the two that meet where a closed run starts.
func (p *Polygons) joinLastTo(first int) {
	if first == len(p.Runs)-1 {
		p.close()
		return
	}
	for i := p.Runs[first].First; i < p.Runs[first].End; i++ {
		p.add(p.Corners[i].Point, p.Corners[i].Smooth)
	}
	p.Runs[first].End = p.Runs[first].First
}

type dasher struct {
	pattern     []float32
	index       int
	left, speck float64
}

func (d *dasher) on() bool { return d.index%2 == 0 }

func (d *dasher) advance() {
	d.index++
	if d.left = float64(d.pattern[d.index%len(d.pattern)]); d.on() {
		d.left = max(d.left, d.speck)
	}
}
