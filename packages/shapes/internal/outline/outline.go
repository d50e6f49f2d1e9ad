// Package outline reads SVG path data, and turns it into polygons: those of its fill, its dashes and its stroke.
package outline

import "math"

// Limits, past which data is refused.
const (
	// MaxCoordinate bounds the size of every number.
	MaxCoordinate = 1e9
	// MaxSegments bounds the commands of a path, repeats included.
	MaxSegments = 1 << 16
	// MaxPoints bounds the corners of a set of polygons.
	MaxPoints = 1 << 18
)

// A Point is a place or a displacement.
type Point struct{ X, Y float64 }

func (p Point) add(o Point) Point             { return Point{p.X + o.X, p.Y + o.Y} }
func (p Point) sub(o Point) Point             { return Point{p.X - o.X, p.Y - o.Y} }
func (p Point) times(k float64) Point         { return Point{p.X * k, p.Y * k} }
func (p Point) dot(o Point) float64           { return p.X*o.X + p.Y*o.Y }
func (p Point) cross(o Point) float64         { return p.X*o.Y - p.Y*o.X }
func (p Point) length() float64               { return math.Sqrt(p.dot(p)) }
func (p Point) right() Point                  { return Point{p.Y, -p.X} }
func (p Point) lerp(o Point, t float64) Point { return p.add(o.sub(p).times(t)) }

// A Verb is the kind of a [Segment].
type Verb uint8

// The verbs. A quadratic curve is kept as the cubic that equals it.
const (
	Move Verb = iota
	Line
	Cubic
	Arc
	Close
)

// A Segment leads from the end of the one before it to To.
type Segment struct {
	Verb Verb
	To   Point
	// A and B are a cubic's control points. An arc is Center + A cos t + B sin t, for t from 0 to Sweep.
	A, B, Center Point
	Sweep        float64
}

// Polygons is a set of runs of points. Its memory is used again when it is filled again.
type Polygons struct {
	Corners []Corner
	Runs    []Run
}

// A Corner is a point of a polygon. It is Smooth if it only stands for part of a curve.
type Corner struct {
	Point
	Smooth bool
}

// A Run is the corners from First up to End, of which no two neighbours are equal.
type Run struct {
	First, End int
	Closed     bool
}

// Full reports whether corners were left out for being more than [MaxPoints].
func (p *Polygons) Full() bool { return len(p.Corners) > MaxPoints }

func (p *Polygons) reset() { p.Corners, p.Runs = p.Corners[:0], p.Runs[:0] }

func (p *Polygons) begin() {
	p.Runs = append(p.Runs, Run{First: len(p.Corners), End: len(p.Corners)})
}

func (p *Polygons) add(at Point, smooth bool) {
	run := &p.Runs[len(p.Runs)-1]
	if run.End > run.First && same(p.Corners[run.End-1].Point, at) {
		last := &p.Corners[run.End-1]
		last.Smooth = last.Smooth && smooth
	} else if !p.Full() {
		p.Corners = append(p.Corners, Corner{at, smooth})
		run.End++
	}
}

func (p *Polygons) close() {
	run := &p.Runs[len(p.Runs)-1]
	run.Closed = true
	for run.End-run.First > 1 && same(p.Corners[run.End-1].Point, p.Corners[run.First].Point) {
		run.End--
	}
}

// same allows for the rounding of relative coordinates, since the direction between two such points is noise.
func same(a, b Point) bool {
	return math.Abs(a.X-b.X)+math.Abs(a.Y-b.Y) <= 1e-13*(math.Abs(a.X)+math.Abs(a.Y))+1e-30
}
