package typeface

import (
	"fmt"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// The limits of one glyph.
const (
	MaxCurves = 4096
	// MaxReach is how far a point can be from the glyph's origin, in ems.
	MaxReach = 64
)

// tolerance is how far quadratic curves may stray from a cubic one, in ems.
const tolerance = 1e-4

// BoxAdvance is the width of [Box] with its margins, in ems.
const BoxAdvance = 0.625

// A Point is in ems, with y up.
type Point struct{ X, Y float64 }

func (p Point) towards(q Point, t float64) Point { return Point{p.X + (q.X-p.X)*t, p.Y + (q.Y-p.Y)*t} }

// A Curve is a quadratic Bézier curve: its start, its control point and its end.
type Curve [3]Point

// Box returns the outline that stands for a missing glyph. A font's own can be blank.
func Box() []Curve {
	var p pen
	for _, corners := range [][]Point{
		{{0.0625, 0}, {0.5625, 0}, {0.5625, 0.75}, {0.0625, 0.75}},
		{{0.125, 0.0625}, {0.125, 0.6875}, {0.5, 0.6875}, {0.5, 0.0625}},
	} {
		p.move(corners[0])
		for _, corner := range corners[1:] {
			p.line(corner)
		}
	}
	p.close()
	return p.curves
}

// Outline returns a glyph's closed contours, which are filled where they wind any number of times but zero.
// No curve turns back, in x or in y.
func (f *Face) Outline(glyph uint32) (curves []Curve, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			curves, err = nil, fmt.Errorf("glyph %d is damaged: %v", glyph, cause)
		}
	}()
	// Outlines use none of the caches that NewFace would make.
	outline, ok := (&font.Face{Font: f.Font}).GlyphDataOutline(font.GID(glyph))
	if !ok {
		return nil, fmt.Errorf("glyph %d is damaged", glyph)
	}
	var p pen
	em := float64(f.Font.Upem())
	for _, segment := range outline.Segments {
		var at [3]Point
		for i, arg := range segment.ArgsSlice() {
			at[i] = Point{float64(arg.X) / em, float64(arg.Y) / em}
			if !(math.Abs(at[i].X) <= MaxReach && math.Abs(at[i].Y) <= MaxReach) {
				return nil, fmt.Errorf("glyph %d reaches further than %d ems", glyph, MaxReach)
			}
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			p.move(at[0])
		case opentype.SegmentOpLineTo:
			p.line(at[0])
		case opentype.SegmentOpQuadTo:
			p.quadratic(at[0], at[1])
		case opentype.SegmentOpCubeTo:
			p.cubic(at[0], at[1], at[2])
		}
		if len(p.curves) >= MaxCurves {
			return nil, fmt.Errorf("glyph %d has more than %d curves", glyph, MaxCurves)
		}
	}
	p.close()
	return p.curves, nil
}

type pen struct {
	curves    []Curve
	start, at Point
}

func (p *pen) close() { p.line(p.start) }

func (p *pen) move(to Point) {
	p.close()
	p.start, p.at = to, to
}

func (p *pen) line(to Point) { p.add(p.at.towards(to, 0.5), to) }

// add holds the control point between the ends, where rounding may have left it just outside.
func (p *pen) add(control, to Point) {
	if to == p.at {
		return
	}
	control.X = min(max(control.X, min(p.at.X, to.X)), max(p.at.X, to.X))
	control.Y = min(max(control.Y, min(p.at.Y, to.Y)), max(p.at.Y, to.Y))
	p.curves = append(p.curves, Curve{p.at, control, to})
	p.at = to
}

// quadratic splits a curve where it turns back.
func (p *pen) quadratic(control, to Point) {
	turn := func(a, b, c float64) float64 {
		if t := (a - b) / (a - 2*b + c); t > 1e-9 && t < 1-1e-9 {
			return t
		}
		return 1
	}
	for range 2 {
		t := min(turn(p.at.X, control.X, to.X), turn(p.at.Y, control.Y, to.Y))
		if t == 1 {
			break
		}
		before, after := p.at.towards(control, t), control.towards(to, t)
		p.add(before, before.towards(after, t))
		control = after
	}
	p.add(control, to)
}

// cubic cuts a curve into equal parts, each of which one quadratic curve can follow. The error falls with the cube of their number.
func (p *pen) cubic(b, c, d Point) {
	a := p.at
	stray := math.Sqrt(3) / 36 * math.Hypot(d.X-3*c.X+3*b.X-a.X, d.Y-3*c.Y+3*b.Y-a.Y)
	for left := math.Ceil(math.Cbrt(stray / tolerance)); left > 1; left-- {
		t := 1 / left
		ab, bc, cd := a.towards(b, t), b.towards(c, t), c.towards(d, t)
		abc, bcd := ab.towards(bc, t), bc.towards(cd, t)
		end := abc.towards(bcd, t)
		p.quadratic(middleControl(a, ab, abc, end), end)
		a, b, c = end, bcd, cd
	}
	p.quadratic(middleControl(a, b, c, d), d)
}

func middleControl(a, b, c, d Point) Point { return a.towards(b, 1.5).towards(d.towards(c, 1.5), 0.5) }
