package views_test

import (
	"image"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

var (
	red, green, blue = render.RGB(255, 0, 0), render.RGB(0, 255, 0), render.RGB(0, 0, 255)
	grey, black      = render.RGB(90, 90, 90), render.RGB(0, 0, 0)
)

type at = transform.Position

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func square(w *archetypes.World, side float32, color render.Color, more ...any) archetypes.Entity {
	return w.Spawn(append(more, sprite.Sprite{Width: side, Height: side}, sprite.Tint{Color: color})...)
}

func TestASplitScreenShowsEachCameraAndNothingBetweenThem(t *testing.T) {
	g := rendertest.Start(t, "41x20", views.Package{})
	w := g.World()
	square(w, 4, red, at{X: -5000})
	square(w, 4, green, at{X: 5000.25})
	square(w, 4, blue)
	w.Spawn(views.Viewport{Width: 0.49}, at{X: -5000})
	w.Spawn(views.Viewport{X: 0.49, Background: grey}, render.Camera{Zoom: 2}, at{X: 5000})
	shot := g.Shot()
	shot.ExpectOnly(image.Rect(8, 8, 12, 12), red)
	shot.ExpectOnly(image.Rect(27, 6, 35, 14), green)
	shot.Expect(image.Rect(0, 0, 20, 5), black, 0)
	shot.Expect(image.Rect(20, 0, 41, 5), grey, 0)
	if shown := g.Renderer.Stats().Shown; shown != 2 {
		t.Errorf("%d sprites are queued, and two are near a view", shown)
	}
	under, _ := archetypes.Resource[render.Views](w).At(geom.Vec2{X: 32.5, Y: 8})
	if point := under.ToWorld(geom.Vec2{X: 32.5, Y: 8}); point != (geom.Vec2{X: 5001, Y: 1}) || under.ToScreen(point).X != 32.5 {
		t.Errorf("the pixel shows %v", point)
	}
	g.Frame(time.Second / 20)
	if allocations := testing.AllocsPerRun(3, func() { must(t, g.Advance(time.Second/60)) }); allocations > 0 && !racing {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func TestLayersChooseWhatEachViewShows(t *testing.T) {
	g := rendertest.Start(t, "40x20", views.Package{})
	w := g.World()
	archetypes.Resource[render.Settings](w).Background = grey
	square(w, 4, red, at{X: 100})
	marker := w.Spawn(at{X: 100}, render.SortGroup{}, render.Layer{Index: 31})
	square(w, 2, green, transform.Parent{Entity: marker})
	square(w, 2, blue, at{X: -19, Y: 9}, render.Layer{Interface: true})
	w.Spawn(render.Camera{Layers: 1}, at{X: 100})
	w.Spawn(render.Camera{Layers: 1 << 31}, at{X: 100}, views.Viewport{X: 0.75, Height: 0.5, Transparent: true})
	shot := g.Shot()
	shot.ExpectOnly(image.Rect(18, 8, 22, 12), red)
	shot.ExpectOnly(image.Rect(34, 4, 36, 6), green)
	shot.ExpectOnly(image.Rect(0, 0, 2, 2), blue)
	shot.Expect(image.Rect(30, 0, 40, 4), grey, 0)

	must(t, w.Add(marker, render.Layer{}))
	g.Shot().ExpectOnly(image.Rect(19, 9, 21, 11), green)
}

func TestNeighboursOnTwoLayersShareADrawCall(t *testing.T) {
	g := rendertest.Start(t, "8x8", views.Package{})
	for i := range 6 {
		square(g.World(), 2, red, render.Layer{Index: uint8(i % 2)})
	}
	if work := g.Work(func() { g.Shot() }); work.Draws != 1 || work.Passes != 1 {
		t.Errorf("one plain view cost %+v", work)
	}
}

func TestFittingThePicture(t *testing.T) {
	g := rendertest.Start(t, "50x20", views.Package{})
	w := g.World()
	square(w, 2, red, at{X: 1, Y: 1})
	for name, c := range map[string]struct {
		camera     []any
		view, want image.Rectangle
	}{
		"letterbox":         {[]any{views.Letterbox{Width: 8, Height: 4, Bars: blue}}, image.Rect(5, 0, 45, 20), image.Rect(25, 0, 35, 10)},
		"bars above":        {[]any{views.Letterbox{Width: 25, Height: 4, Bars: blue}}, image.Rect(0, 6, 50, 14), image.Rect(25, 6, 29, 10)},
		"whole pixels":      {[]any{views.PixelPerfect{Width: 8, Height: 6, Bars: blue}}, image.Rect(13, 1, 37, 19), image.Rect(25, 4, 31, 10)},
		"snapped":           {[]any{views.PixelPerfect{Width: 8, Height: 6, Bars: blue}, at{X: 0.7, Y: -0.3}}, image.Rect(13, 1, 37, 19), image.Rect(22, 4, 28, 10)},
		"odd sides":         {[]any{views.PixelPerfect{Width: 7, Height: 5, Bars: blue}}, image.Rect(11, 0, 39, 20), image.Rect(23, 4, 31, 12)},
		"inside a viewport": {[]any{views.PixelPerfect{Width: 8, Height: 6, Bars: blue}, views.Viewport{X: 0.6}}, image.Rect(32, 4, 48, 16), image.Rect(40, 6, 44, 10)},
	} {
		t.Run(name, func(t *testing.T) {
			camera := w.Spawn(c.camera...)
			shot := g.Shot()
			must(t, w.Despawn(camera))
			_, bars := shot.Find(blue)
			around, reds := shot.Find(red)
			if view, blacks := shot.Find(black); view != c.view || around != c.want || reds != c.want.Dx()*c.want.Dy() || bars+reds+blacks != 50*20 {
				t.Errorf("the view is %v, with %d red pixels in %v; want %v and %v", view, reds, around, c.view, c.want)
			}
		})
	}

	// At two and a half times, the square's edge at one and a half pixels falls in the middle of a pixel.
	w.Spawn(views.PixelPerfect{Width: 20, Height: 8, Fill: true}, at{X: 1})
	shot := g.Shot()
	shot.ExpectOnly(image.Rect(23, 5, 27, 10), red)
	shot.Expect(image.Rect(27, 5, 28, 10), render.Color{R: 0.5}, 2)
}

func TestACameraDrawsIntoAnImage(t *testing.T) {
	g := rendertest.Start(t, "40x20", views.Package{})
	w := g.World()
	archetypes.Resource[render.Settings](w).Background = grey
	stand := image.NewRGBA(image.Rect(0, 0, 8, 8))
	for i := 0; i < len(stand.Pix); i += 4 {
		stand.Pix[i+2], stand.Pix[i+3] = 255, 255
	}
	screen, err := sprite.NewImages(w).Add("screen", stand)
	must(t, err)
	w.Spawn(sprite.Sprite{Image: screen}, at{X: 10})
	g.Shot().ExpectOnly(image.Rect(26, 6, 34, 14), blue)

	square(w, 2, red, at{X: 1001, Y: 1})
	camera := w.Spawn(views.Texture{Image: screen, Background: green}, at{X: 1000})
	shot := g.Shot()
	shot.ExpectOnly(image.Rect(30, 8, 32, 10), red)
	shot.Expect(image.Rect(26, 10, 34, 14), green, 0)

	g.Renderer.Close()
	must(t, w.Add(camera, views.Texture{Image: screen, Width: 12, Height: 4, Transparent: true}))
	shot = g.Shot()
	shot.ExpectOnly(image.Rect(30, 8, 32, 10), red)
	shot.Expect(image.Rect(20, 10, 40, 20), grey, 0)

	// A camera may look at its own image.
	must(t, w.Add(camera, at{X: 10}))
	g.Shot()
	must(t, w.Despawn(camera))
	g.Shot().ExpectOnly(image.Rect(26, 6, 34, 14), blue)
	if errs := g.Errors(); len(errs) != 0 {
		t.Error(errs)
	}
}

func TestNonsenseLeavesAPicture(t *testing.T) {
	g := rendertest.Start(t, "16x16", views.Package{})
	w, nan := g.World(), float32(math.NaN())
	square(w, 4, red)
	w.Spawn(views.Letterbox{Width: nan, Height: -1}, render.Camera{Height: 9})
	w.Spawn(views.Viewport{X: nan}, at{X: 500})
	w.Spawn(views.Viewport{X: 1}, views.PixelPerfect{Width: -3})
	w.Spawn(views.Viewport{X: 0.9, Width: -1}, views.Letterbox{})
	w.Spawn(views.Texture{})
	for range views.MaxViews {
		w.Spawn(views.Texture{Image: sprite.ImageNamed("shared"), Width: 2, Height: 2})
	}
	if _, count := g.Shot().Find(red); count != 16 {
		t.Errorf("%d pixels are red", count)
	}
	must(t, g.Step(1))
	if errs := g.Errors(); len(errs) < 2 || !strings.Contains(errs[0].Error(), "only 64 are drawn") || !strings.Contains(errs[1].Error(), "same image") {
		t.Errorf("the errors are %v", errs)
	}
}

func TestItLeavesTheHashAlone(t *testing.T) {
	var hashes []any
	for _, p := range []core.Package{sprite.Package{}, views.Package{}} {
		app, err := core.New(nil, p)
		must(t, err)
		app.World().Spawn(render.Camera{})
		must(t, app.Step(2))
		hash, err := app.Hash()
		must(t, err)
		hashes = append(hashes, hash)
		must(t, app.Close())
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the hashes are %v", hashes)
	}
}
