package shapes

import (
	"cmp"

	"github.com/weft-engine/weft/render"
)

// A Join is the shape of a corner between two segments.
type Join uint8

const (
	// MiterJoin extends both edges to a point, or is bevelled if that passes the miter limit.
	MiterJoin Join = iota
	// BevelJoin cuts the corner off straight.
	BevelJoin
	// RoundJoin rounds it.
	RoundJoin
)

// Names returns each join's name in files and scripts.
func (Join) Names() []string { return []string{"miter", "bevel", "round"} }

// A Cap is the shape of a line's ends.
type Cap uint8

const (
	// ButtCap stops at the end point.
	ButtCap Cap = iota
	// SquareCap goes on for half the width.
	SquareCap
	// RoundCap adds half a disc.
	RoundCap
)

// Names returns each cap's name in files and scripts.
func (Cap) Names() []string { return []string{"butt", "square", "round"} }

// A Stop is one colour of a gradient. Colours mix in linear light, weighted by their alpha. Before the first stop and after the last,
// the colour stays the same. A stop that lies before an earlier one is moved up to it, which makes a hard edge.
type Stop struct {
	At    float32      `weft:"min=0,max=1" doc:"The place in the gradient, from 0 to 1."`
	Color render.Color `doc:"The colour there."`
}

func white() render.Color { return render.Color{R: 1, G: 1, B: 1, A: 1} }

// orWhite gives the zero colour the meaning that it has in every Color field.
func orWhite(c render.Color) render.Color { return cmp.Or(c, white()) }

// miterLimit defaults as SVG does. The longest miter is still short enough for float32.
func miterLimit(limit float32) float32 { return min(max(cmp.Or(limit, 4), 1), 1000) }
