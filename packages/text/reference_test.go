package text_test

import (
	"image"
	"math"
	"testing"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

// A polygon is one contour, in pixels of the picture.
type polygon []geom.Vec2

// trace lays a centred line of text out with x/image, which shares no code with the package, and does not kern.
func trace(t *testing.T, file []byte, line string, size float32, pose transform.Pose) (contours []polygon) {
	f, err := sfnt.Parse(file)
	must(t, err)
	em := fixed.I(int(f.UnitsPerEm()))
	metrics, err := f.Metrics(nil, em, xfont.HintingNone)
	must(t, err)
	var x fixed.Int26_6
	for _, r := range line {
		glyph, err := f.GlyphIndex(nil, r)
		must(t, err)
		segments, err := f.LoadGlyph(nil, glyph, em, nil)
		must(t, err)
		for _, s := range segments {
			if s.Op == sfnt.SegmentOpMoveTo {
				contours = append(contours, nil)
			}
			c := &contours[len(contours)-1]
			points := append(polygon(nil), (*c)[max(len(*c)-1, 0):]...)
			for _, p := range s.Args[:max(int(s.Op), 1)] {
				points = append(points, geom.Vec2{X: float32(p.X + x), Y: float32(p.Y)})
			}
			*c = append(*c, flatten(points)...)
		}
		advance, err := f.GlyphAdvance(nil, glyph, em, xfont.HintingNone)
		must(t, err)
		x += advance
	}
	for _, c := range contours {
		for i, p := range c {
			own := geom.Vec2{X: p.X - float32(x)/2, Y: -p.Y - float32(metrics.Ascent-metrics.Descent)/2}
			at := pose.Apply(own.Scale(size / float32(em)))
			c[i] = geom.Vec2{X: side/2 + at.X, Y: side/2 - at.Y}
		}
	}
	return contours
}

// flatten returns points along a Bézier curve of any degree, after its first.
func flatten(controls polygon) (points polygon) {
	if len(controls) <= 2 {
		return controls[len(controls)-1:]
	}
	const parts = 48
	for part := 1; part <= parts; part++ {
		c := append(polygon(nil), controls...)
		for n := len(c) - 1; n > 0; n-- {
			for i := range n {
				c[i] = c[i].Lerp(c[i+1], float32(part)/parts)
			}
		}
		points = append(points, c[0])
	}
	return points
}

// rasterise returns how much of each pixel the contours cover.
func rasterise(contours []polygon) func(x, y int) float64 {
	// Above 512 pixels the rasteriser works in floats, which hold points far outside the picture.
	r := vector.NewRasterizer(513, side)
	for _, c := range contours {
		r.MoveTo(c[0].X, c[0].Y)
		for _, p := range c[1:] {
			r.LineTo(p.X, p.Y)
		}
		r.ClosePath()
	}
	mask := image.NewAlpha(r.Bounds())
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return func(x, y int) float64 { return float64(mask.AlphaAt(x, y).A) / 255 }
}

// distance returns how far a pixel's centre is from the nearest contour.
func distance(contours []polygon, x, y int) float64 {
	p, best := geom.Vec2{X: float32(x) + 0.5, Y: float32(y) + 0.5}, float32(math.MaxFloat32)
	for _, c := range contours {
		for i, a := range c[1:] {
			if along := c[i].Sub(a); along != (geom.Vec2{}) {
				best = min(best, a.Lerp(c[i], min(max(p.Sub(a).Dot(along)/along.LengthSquared(), 0), 1)).Sub(p).LengthSquared())
			}
		}
	}
	return math.Sqrt(float64(best))
}

// expectRed compares the red channel, in linear light, with values from 0 to 1 of which some must be ink and some not.
func expectRed(t *testing.T, name string, p rendertest.Picture, want func(x, y int) float64, tolerance float64) {
	t.Helper()
	total := 0.0
	for y := range side {
		for x := range side {
			got, wanted := linear(p.RGBAAt(x, y).R), want(x, y)
			if total += wanted; math.Abs(got-wanted) > tolerance {
				t.Errorf("%s: pixel (%d, %d) is %.3f, want %.3f", name, x, y, got, wanted)
				return
			}
		}
	}
	if total < 4 || total > side*side-4 {
		t.Errorf("%s: the picture is blank", name)
	}
}
