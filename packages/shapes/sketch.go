package shapes

import (
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes/internal/heap"
	"github.com/weft-engine/weft/packages/shapes/internal/ribbon"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

// An element is the ShapeElement of shapes.wgsl, which says what its fields and a shape's words hold.
type element struct {
	kind, shape uint32
	numbers     [6]uint32
}

// These match the constants of shapes.wgsl.
const (
	kindMesh = 1 + iota
	kindRibbon
	kindFill
	kindPanel

	blockElements, elementBytes = 8, 32
)

// A sketch is one shape on its way to the GPU. Its memory serves every shape in turn.
type sketch struct {
	words    []heap.Word
	elements []element
	bounds   geom.Rect
	// fault is the first thing found wrong.
	fault error
	// pixel is the least width of a pixel, in the shape's own units.
	pixel float32

	ribbon ribbon.Ribbon
	paths  pathScratch
}

func (s *sketch) reset() {
	s.words, s.elements, s.bounds, s.fault = s.words[:0], s.elements[:0], geom.Bounds(nil), nil
}

// A source is the image of a shape.
type source struct {
	image  sprite.Image
	region sprite.Region
	filter sprite.Filter
}

// begin adds a header, and returns its place.
func (s *sketch) begin(color render.Color, from source) uint32 {
	r := from.region
	s.words = append(s.words,
		heap.Word{color.R, color.G, color.B, color.A},
		heap.Word{float32(r.X), float32(r.Y), float32(r.Width), float32(r.Height)},
		heap.Word{0, 0, number(from.image != 0), number(from.filter == sprite.Nearest)})
	return uint32(len(s.words) - 3)
}

// addStops gives a gradient to the shape that is being added.
func (s *sketch) addStops(shape uint32, stops []Stop) {
	s.words[shape+2][0], s.words[shape+2][1] = float32(len(s.words)-int(shape)), float32(len(stops))
	var at float32
	for _, stop := range stops {
		at = min(max(at, stop.At), 1)
		s.words = append(s.words, premultiplied(stop.Color), heap.Word{at})
	}
}

func premultiplied(c render.Color) heap.Word {
	a := fmath.Clamp(c.A, 0, 1)
	return heap.Word{max(c.R, 0) * a, max(c.G, 0) * a, max(c.B, 0) * a, a}
}

func number(b bool) float32 {
	if b {
		return 1
	}
	return 0
}

// fail notes a fault, and returns false.
func (s *sketch) fail(format string, args ...any) bool {
	if s.fault == nil {
		s.fault = fmt.Errorf(format, args...)
	}
	return false
}

func sane(values ...float32) bool {
	for _, v := range values {
		if !(fmath.Abs(v) <= MaxCoordinate) {
			return false
		}
	}
	return true
}

const notSane = "has a number that is not finite, or is beyond ±1e9"

func saneColor(c render.Color) bool { return sane(c.R, c.G, c.B, c.A) }

func (s *sketch) checkNumbers(field string, values ...float32) bool {
	return sane(values...) || s.fail("%s %s", field, notSane)
}

func (s *sketch) checkSizes(field string, values ...float32) bool {
	for _, v := range values {
		if v < 0 {
			return s.fail("%s is negative", field)
		}
	}
	return s.checkCount(field, len(values), MaxStops) && s.checkNumbers(field, values...)
}

func (s *sketch) checkCount(field string, count, most int) bool {
	return count <= most || s.fail("there are %d %s, and the most is %d", count, field, most)
}

func (s *sketch) checkPoints(field string, points []geom.Vec2) bool {
	for i, p := range points {
		if !sane(p.X, p.Y) {
			return s.fail("%s[%d] %s", field, i, notSane)
		}
	}
	return true
}

func (s *sketch) checkStops(field string, stops []Stop) bool {
	for i, stop := range stops {
		if !sane(stop.At) || !saneColor(stop.Color) {
			return s.fail("%s[%d] %s", field, i, notSane)
		}
	}
	return s.checkCount("stops", len(stops), MaxStops)
}

// A digest tells whether a shape is as it was, with no copy of it. Unlike a comparison, it finds NaN equal to itself.
type digest struct {
	sum     uint64
	scratch []float32
}

func mix[T any](d *digest, values []T) { d.sum = xxh3.HashSeed(gpu.Bytes(values), d.sum) }

func (d *digest) text(s string) { d.sum = xxh3.HashStringSeed(s, d.sum) }

func (d *digest) numbers(values ...float32) {
	d.scratch = append(d.scratch[:0], values...)
	mix(d, d.scratch)
}

func (d *digest) source(s source) {
	d.sum ^= uint64(s.image)
	d.numbers(float32(s.region.X), float32(s.region.Y), float32(s.region.Width), float32(s.region.Height), float32(s.filter))
}
