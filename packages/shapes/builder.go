package shapes

import (
	"strconv"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes/internal/outline"
)

// An Outline is SVG path data, such as "M0 0 h40 a20 20 0 0 1 -40 0 z". In a file, a mistake in it is an error that gives its position.
type Outline string

// Validate returns the first mistake in the data, with its position in characters from 1, or nil.
func (o Outline) Validate() error {
	_, err := outline.Parse(nil, string(o))
	return err
}

// A Builder writes an [Outline], the same on every platform. The zero Builder is empty, with its pen at the origin.
// Its closed shapes go counter-clockwise.
type Builder struct{ data []byte }

// Outline returns all that has been added.
func (b *Builder) Outline() Outline { return Outline(b.data) }

func (b *Builder) add(verb byte, numbers ...float32) *Builder {
	if len(b.data) == 0 && verb != 'M' {
		b.MoveTo(0, 0)
	}
	b.data = append(b.data, verb)
	for i, n := range numbers {
		if i > 0 {
			b.data = append(b.data, ' ')
		}
		b.data = strconv.AppendFloat(b.data, float64(n), 'g', -1, 32)
	}
	return b
}

// MoveTo begins a new part of the outline.
func (b *Builder) MoveTo(x, y float32) *Builder { return b.add('M', x, y) }

// LineTo adds a straight line.
func (b *Builder) LineTo(x, y float32) *Builder { return b.add('L', x, y) }

// QuadTo adds a quadratic Bézier curve: its control point, then its end.
func (b *Builder) QuadTo(cx, cy, x, y float32) *Builder { return b.add('Q', cx, cy, x, y) }

// CubicTo adds a cubic Bézier curve: its two control points, then its end.
func (b *Builder) CubicTo(ax, ay, bx, by, x, y float32) *Builder {
	return b.add('C', ax, ay, bx, by, x, y)
}

// Close adds a line back to the start of the part, and joins it there.
func (b *Builder) Close() *Builder { return b.add('Z') }

// Arc adds part of a circle around (x, y): from the angle start, through sweep radians counter-clockwise, and at most one turn.
// A line leads to it, unless the outline is empty or was just closed.
func (b *Builder) Arc(x, y, radius, start, sweep float32) *Builder {
	at := func(angle float32) geom.Vec2 { return geom.Vec2{X: radius}.Rotate(angle).Add(geom.Vec2{X: x, Y: y}) }
	verb, from := byte('L'), at(start)
	if len(b.data) == 0 || b.data[len(b.data)-1] == 'Z' {
		verb = 'M'
	}
	b.add(verb, from.X, from.Y)
	var positive float32
	if sweep = fmath.Clamp(sweep, -2*fmath.Pi, 2*fmath.Pi); sweep > 0 {
		positive = 1
	}
	// Near a half or a whole turn, the ends of an SVG arc say little about its centre.
	parts := 1 + fmath.Floor(fmath.Abs(sweep)/2)
	for part := float32(1); part <= parts; part++ {
		to := at(start + float32(sweep*part)/parts)
		if fmath.Abs(sweep) == 2*fmath.Pi && part == parts {
			to = from
		}
		b.add('A', radius, radius, 0, 0, positive, to.X, to.Y)
	}
	return b
}

// Rect adds a rectangle, given its corner of least X and Y.
func (b *Builder) Rect(x, y, width, height float32) *Builder {
	return b.MoveTo(x, y).add('h', width).add('v', height).add('h', -width).Close()
}

// RoundedRect is [Builder.Rect] with round corners. A radius that is too large makes the shorter sides half circles.
func (b *Builder) RoundedRect(x, y, width, height, radius float32) *Builder {
	x, y, width, height = min(x, x+width), min(y, y+height), fmath.Abs(width), fmath.Abs(height)
	r := max(min(radius, width/2, height/2), 0)
	across, up := width-r-r, height-r-r
	b.MoveTo(x+r, y).add('h', across).add('a', r, r, 0, 0, 1, r, r).add('v', up).add('a', r, r, 0, 0, 1, -r, r)
	return b.add('h', -across).add('a', r, r, 0, 0, 1, -r, -r).add('v', -up).add('a', r, r, 0, 0, 1, r, -r).Close()
}

// Circle adds a circle around (x, y), which starts on its right.
func (b *Builder) Circle(x, y, radius float32) *Builder {
	r := radius
	return b.MoveTo(x+r, y).add('a', r, r, 0, 0, 1, -r, r, r, r, 0, 0, 1, -r, -r, r, r, 0, 0, 1, r, -r, r, r, 0, 0, 1, r, r).Close()
}

// Polygon adds a closed part through the points, in their order. With none, it does nothing.
func (b *Builder) Polygon(points ...geom.Vec2) *Builder {
	if len(points) == 0 {
		return b
	}
	b.MoveTo(points[0].X, points[0].Y)
	for _, p := range points[1:] {
		b.LineTo(p.X, p.Y)
	}
	return b.Close()
}
