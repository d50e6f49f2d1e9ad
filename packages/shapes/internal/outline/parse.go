package outline

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Parse appends the segments of SVG path data. After an error, which counts characters from 1, it has appended those before it.
func Parse(into []Segment, data string) ([]Segment, error) {
	p := parser{data: data, segments: into}
	p.space()
	for p.at < len(data) && p.err == nil {
		p.command()
	}
	return p.segments, p.err
}

type parser struct {
	data     string
	at       int
	err      error
	segments []Segment
	count    int

	pen, start Point
	// last is the previous command in upper case, and control its last control point.
	last    byte
	control Point
}

func (p *parser) fail(at int, format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("character %d: %s", utf8.RuneCountInString(p.data[:at])+1, fmt.Sprintf(format, args...))
	}
}

func (p *parser) expected(what string) {
	found := "the end"
	if r, size := utf8.DecodeRuneInString(p.data[p.at:]); size > 0 {
		found = strconv.QuoteRune(r)
	}
	p.fail(p.at, "expected %s, found %s", what, found)
}

func (p *parser) next(among string) bool {
	return p.at < len(p.data) && strings.IndexByte(among, p.data[p.at]) >= 0
}

func (p *parser) take(among string) bool {
	found := p.next(among)
	if found {
		p.at++
	}
	return found
}

func (p *parser) takeAll(among string) bool {
	from := p.at
	for p.next(among) {
		p.at++
	}
	return p.at > from
}

func (p *parser) space() { p.takeAll(" \t\r\n\f") }

// separator passes over what may lie between two numbers, and reports whether that had a comma.
func (p *parser) separator() bool {
	p.space()
	comma := p.take(",")
	p.space()
	return comma
}

const digits = "0123456789"

func (p *parser) number() float64 {
	if p.err != nil {
		return 0
	}
	from := p.at
	p.take("+-")
	found := p.takeAll(digits)
	if p.take(".") {
		found = p.takeAll(digits) || found
	}
	if !found {
		p.at = from
		p.expected("a number")
		return 0
	}
	if p.take("eE") {
		if p.take("+-"); !p.takeAll(digits) {
			p.expected("an exponent")
			return 0
		}
	}
	v, err := strconv.ParseFloat(p.data[from:p.at], 64)
	if err != nil || math.Abs(v) > MaxCoordinate {
		p.fail(from, "the number is beyond ±%g", MaxCoordinate)
	}
	return v
}

func (p *parser) nextNumber() float64 {
	p.separator()
	return p.number()
}

func (p *parser) point(origin Point) Point {
	x := p.number()
	return origin.add(Point{x, p.nextNumber()})
}

func (p *parser) nextPoint(origin Point) Point {
	p.separator()
	return p.point(origin)
}

// flag reads one character, so "01" is two flags.
func (p *parser) flag() bool {
	p.separator()
	set := p.take("1")
	if !set && !p.take("0") {
		p.expected("an arc's flag, 0 or 1")
	}
	return set
}

func (p *parser) command() {
	switch {
	case p.last == 0 && !p.next("Mm"):
		p.expected("M or m to begin the path")
		return
	case !p.take("MmLlHhVvCcSsQqTtAaZz"):
		p.expected("a command (M, L, H, V, C, S, Q, T, A or Z)")
		return
	}
	const lower = 'a' - 'A'
	letter := p.data[p.at-1]
	verb := letter &^ lower
	p.space()
	for p.err == nil {
		var origin Point
		if letter&lower != 0 {
			origin = p.pen
		}
		from := p.at
		p.emit(from, p.arguments(verb, origin))
		p.last = verb
		if verb == 'Z' || !p.separator() && !p.next("+-."+digits) {
			return
		}
		if verb == 'M' {
			verb = 'L'
		}
	}
}

func (p *parser) arguments(verb byte, origin Point) Segment {
	switch verb {
	case 'M':
		p.start = p.point(origin)
		return Segment{Verb: Move, To: p.start}
	case 'L':
		return Segment{Verb: Line, To: p.point(origin)}
	case 'H':
		return Segment{Verb: Line, To: Point{origin.X + p.number(), p.pen.Y}}
	case 'V':
		return Segment{Verb: Line, To: Point{p.pen.X, origin.Y + p.number()}}
	case 'C':
		a := p.point(origin)
		p.control = p.nextPoint(origin)
		return Segment{Verb: Cubic, A: a, B: p.control, To: p.nextPoint(origin)}
	case 'S':
		a := p.reflected("CS")
		p.control = p.point(origin)
		return Segment{Verb: Cubic, A: a, B: p.control, To: p.nextPoint(origin)}
	case 'Q':
		p.control = p.point(origin)
		return quadratic(p.pen, p.control, p.nextPoint(origin))
	case 'T':
		p.control = p.reflected("QT")
		return quadratic(p.pen, p.control, p.point(origin))
	case 'A':
		radii := p.point(Point{})
		degrees := p.nextNumber()
		large := p.flag()
		positive := p.flag()
		return arc(p.pen, p.nextPoint(origin), radii, degrees*math.Pi/180, large, positive)
	}
	return Segment{Verb: Close, To: p.start}
}

func (p *parser) reflected(after string) Point {
	if strings.IndexByte(after, p.last) < 0 {
		return p.pen
	}
	return p.pen.lerp(p.control, -1)
}

func (p *parser) emit(from int, s Segment) {
	if p.count++; p.count > MaxSegments {
		p.fail(from, "the path has more than %d segments", MaxSegments)
	}
	if p.err == nil {
		p.segments, p.pen = append(p.segments, s), s.To
	}
}

func quadratic(from, control, to Point) Segment {
	return Segment{Verb: Cubic, A: from.lerp(control, 2.0/3), B: to.lerp(control, 2.0/3), To: to}
}

// arc finds the centre in the space where the ellipse is a unit circle. Radii that are too small grow until they reach.
func arc(from, to, radii Point, angle float64, large, positive bool) Segment {
	sin, cos := math.Sincos(angle)
	major, minor := Point{cos, sin}, Point{-sin, cos}
	rx, ry := math.Abs(radii.X), math.Abs(radii.Y)
	half := from.sub(to).times(0.5)
	unit := Point{half.dot(major) / rx, half.dot(minor) / ry}
	reach := unit.length()
	if !(reach > 1e-12 && reach < 1e30) {
		return Segment{Verb: Line, To: to}
	}
	if reach > 1 {
		rx, ry, unit, reach = rx*reach, ry*reach, unit.times(1/reach), 1
	}
	center, sweep := unit.right().times(math.Sqrt(1-reach*reach)/reach), 2*math.Asin(reach)
	if large {
		sweep = 2*math.Pi - sweep
	}
	if large == positive {
		center = center.times(-1)
	}
	start := unit.sub(center)
	onward := start.right()
	if positive {
		onward = onward.times(-1)
	}
	out := func(p Point) Point { return major.times(p.X * rx).add(minor.times(p.Y * ry)) }
	return Segment{Verb: Arc, To: to, Center: from.lerp(to, 0.5).add(out(center)), A: out(start), B: out(onward), Sweep: sweep}
}
