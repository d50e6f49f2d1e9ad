package sprite_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
)

func TestARotatedRegionHasTheAlphaOfItsOriginal(t *testing.T) {
	// The original is 3 by 2, and beside it is the same turned clockwise.
	sheet := image.NewNRGBA(image.Rect(0, 0, 5, 3))
	alpha := func(x, y int) uint8 { return uint8(40 * (1 + x + 3*y)) }
	for i := range 6 {
		x, y := i%3, i/3
		sheet.SetNRGBA(x, y, color.NRGBA{A: alpha(x, y)})
		sheet.SetNRGBA(4-y, x, color.NRGBA{A: alpha(x, y)})
	}
	app, err := core.New(nil, sprite.Package{})
	if err != nil {
		t.Fatal(err)
	}
	defer app.Close()
	images := sprite.NewImages(app.World())
	handle, err := images.Add("sheet", sheet)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range []sprite.Sprite{
		{Image: handle, Region: sprite.Region{Width: 3, Height: 2}},
		{Image: handle, Region: sprite.Region{X: 3, Width: 2, Height: 3}, Rotated: true},
		{Image: handle, Region: sprite.Region{X: 3, Width: 2, Height: 3}, Rotated: true, FlipX: true},
	} {
		for i := range 6 {
			x, y := i%3, i/3
			point := geom.Vec2{X: float32(x) - 1, Y: 0.5 - float32(y)}
			if s.FlipX {
				point.X = -point.X
			}
			if got, want := s.AlphaAt(point, images.Get(handle)), float32(alpha(x, y))/255; got != want {
				t.Errorf("rotated %v, flipped %v: the alpha at %v is %v, want %v", s.Rotated, s.FlipX, point, got, want)
			}
		}
	}
}
