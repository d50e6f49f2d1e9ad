package views

import (
	"math"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
)

// Viewport shows its camera in a part of the picture, over the main view and over viewports of lower priority.
// If every camera on the screen has one, there is no main view.
type Viewport struct {
	X           float32      `weft:"min=0,max=1" doc:"The left edge, in parts of the picture's width."`
	Y           float32      `weft:"min=0,max=1" doc:"The top edge, in parts of the picture's height from its top."`
	Width       float32      `weft:"min=0,max=1" doc:"In parts of the picture's width; zero reaches the right edge."`
	Height      float32      `weft:"min=0,max=1" doc:"In parts of the picture's height; zero reaches the bottom edge."`
	Background  render.Color `doc:"What shows where nothing is drawn. With no alpha, it is that of render.Settings."`
	Transparent bool         `doc:"Lets what is behind show where nothing is drawn."`
}

// area returns the viewport's pixels. Each edge is rounded alone, so that neighbours neither overlap nor leave a gap.
func (v *Viewport) area(picture geom.Vec2) geom.Rect {
	span := func(start, length, side float32) (from, to float32) {
		if length == 0 {
			length = 1
		}
		return round(fmath.Clamp(start, 0, 1) * side), round(fmath.Clamp(start+length, 0, 1) * side)
	}
	var r geom.Rect
	r.Min.X, r.Max.X = span(v.X, v.Width, picture.X)
	r.Min.Y, r.Max.Y = span(v.Y, v.Height, picture.Y)
	return r
}

func background(own render.Color, transparent bool, shared render.Color) render.Color {
	switch {
	case transparent:
		return render.Color{}
	case own.A > 0:
		return own.WithAlpha(min(own.A, 1))
	}
	return shared.WithAlpha(1)
}

func round(x float32) float32 { return float32(math.Floor(float64(x) + 0.5)) }
