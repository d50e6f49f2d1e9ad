package parallax_test

import (
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/parallax"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

type at = transform.Position

var red, green, blue = render.RGB(255, 0, 0), render.RGB(0, 255, 0), render.RGB(0, 0, 255)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestALayerScrollsAtItsOwnRateInEachView(t *testing.T) {
	g := rendertest.Start(t, "40x20", parallax.Package{}, views.Package{})
	w := g.World()
	square := func(c render.Color, more ...any) {
		w.Spawn(append(more, sprite.Sprite{Width: 2, Height: 2}, sprite.Tint{Color: c})...)
	}
	w.Spawn(parallax.Layer{Index: 3, Factor: geom.Vec2{X: 0.5}, Origin: geom.Vec2{X: 200, Y: 4}})
	square(red, at{X: 1005, Y: 70})
	square(green, at{X: 597}, render.Layer{Index: 3})
	square(blue, at{X: -396, Y: 4}, render.Layer{Index: 3})
	square(red, at{X: 1007, Y: 70})
	w.Spawn(views.Viewport{Width: 0.5}, at{X: 1000, Y: 70})
	w.Spawn(views.Viewport{X: 0.5}, at{X: -1000})
	shot := g.Shot()
	shot.ExpectOnly(image.Rect(14, 9, 18, 11), red)
	shot.ExpectOnly(image.Rect(6, 13, 8, 15), green)
	shot.ExpectOnly(image.Rect(33, 9, 35, 11), blue)
	g.Frame(time.Second / 20)
	if allocations := testing.AllocsPerRun(3, func() { must(t, g.Advance(time.Second/60)) }); allocations > 0 && !racing {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func TestABackdropRepeatsDriftsAndExtends(t *testing.T) {
	g := rendertest.Start(t, "16x16", parallax.Package{})
	w := g.World()
	pixels := image.NewRGBA(image.Rect(0, 0, 2, 2))
	pixels.Set(0, 0, color.RGBA{R: 255, A: 255})
	pixels.Set(0, 1, color.RGBA{G: 255, A: 255})
	pixels.Set(1, 1, color.RGBA{G: 255, A: 255})
	img, err := sprite.NewImages(w).Add("hills", pixels)
	must(t, err)
	w.Spawn(render.Camera{}, at{X: 4008, Y: 4})
	backdrop := parallax.Backdrop{Image: img, Factor: geom.Vec2{X: 0.25, Y: 0.5}, RepeatX: true, Filter: sprite.Nearest}
	e := w.Spawn(backdrop, transform.Scale{X: 4, Y: 2})
	// The image is 8 by 4, and its middle is 1,002 to the left of the view's and 2 below.
	shot := g.Shot()
	shot.ExpectOnly(image.Rect(0, 10, 16, 12), green)
	for _, x := range []int{2, 10} {
		shot.Expect(image.Rect(x, 8, x+4, 10), red, 0)
	}
	if _, count := shot.Find(red); count != 16 {
		t.Errorf("%d pixels are red", count)
	}

	backdrop.Drift, backdrop.Extend = geom.Vec2{X: 2, Y: 50}, true
	must(t, w.Add(e, backdrop))
	must(t, g.Step(30))
	shot = g.Shot()
	shot.ExpectOnly(image.Rect(0, 10, 16, 16), green)
	shot.Expect(image.Rect(3, 0, 7, 10), red, 0)
}
