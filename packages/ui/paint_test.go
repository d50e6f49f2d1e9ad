package ui_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/packages/ui"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

var (
	black, white     = render.RGB(0, 0, 0), render.RGB(255, 255, 255)
	red, green, blue = render.RGB(255, 0, 0), render.RGB(0, 255, 0), render.RGB(0, 0, 255)
)

// frameImage is 3 by 3: red corners, green edges and a blue middle.
func frameImage(t *testing.T) string {
	picture := image.NewRGBA(image.Rect(0, 0, 3, 3))
	for i := range 9 {
		picture.Set(i%3, i/3, [...]color.RGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}}[i%3%2+i/3%2])
	}
	var b bytes.Buffer
	must(t, png.Encode(&b, picture))
	return b.String()
}

func TestPixels(t *testing.T) {
	pages := files{
		"frame.png": frameImage(t),
		"boxes.gui": `{"styles": {"round": {"background": "#f00", "border": "#0f0", "borderWidth": 2, "radius": 10},
			"cast": {"shadow": "#fff", "shadowBlur": 4, "shadowOffset": 0}}, "children": [
			{"anchor": "topLeft", "width": 30, "height": 30, "style": "round"},
			{"anchor": "topRight", "width": 20, "height": 20, "clip": true, "children": [{"width": 40, "height": 40, "color": "#00f", "offset": {"x": -9, "y": 5}}]},
			{"anchor": "bottomLeft", "width": 10, "height": 10, "color": "#fff", "fade": 0.5},
			{"anchor": "bottomRight", "margin": 8, "width": 20, "height": 20, "style": "cast"}]}`,
		"images.gui": `{"styles": {"skin": {"skin": {"image": "frame.png", "borders": 1, "scale": 4}}}, "gap": 0, "align": "start", "children": [
			{"width": 40, "height": 20, "style": "skin"},
			{"type": "image", "image": "frame.png", "filter": "nearest", "height": 12},
			{"type": "image", "image": "frame.png", "filter": "nearest", "width": 30, "height": 10, "fit": "cover"},
			{"type": "image", "image": "frame.png", "region": {"x": 1, "width": 1, "height": 1}, "width": 30, "height": 10}]}`,
		"states.gui": `{"styles": {"button": {"background": "#f00", "borderWidth": 0, "radius": 0, "shadow": "#0000",
			"hover": {"background": "#0f0"}, "pressed": {"background": "#00f"}, "focused": {"ring": "#fff"}, "disabled": {"opacity": 0}},
			"progress": {"radius": 0, "background": "#00f", "accent": "#0f0"}, "dialog": {"track": "#fff", "shadow": "#0000"}}, "padding": 4, "children": [
			{"name": "b", "type": "button", "height": 20, "enabled": "!game.State.muted"},
			{"type": "progress", "bind": "game.State.volume", "height": 10},
			{"type": "dialog", "visible": "game.State.asking", "width": 2, "height": 2, "padding": 0, "style": "separator"}]}`,
		"list.gui": `{"type": "list", "anchor": "topLeft", "width": 40, "height": 40, "padding": 0, "gap": 0, "styles": {"list": {"track": "#fff"}},
			"children": [{"height": 60, "color": "#f00"}, {"height": 60, "color": "#0f0"}]}`,
		"text.gui": `{"anchor": "topLeft", "textColor": "#fff", "children": [{"type": "label", "text": "Hé", "fontSize": 40}]}`,
	}
	g := rendertest.StartWith(t, []string{"--size", "64x64", "--watch=false", "--assets", pages.write(t, t.TempDir())}, fixture{}, post.Package{}, views.Package{})
	p, w := playerOf(t, g.App), g.World()
	screen := w.Spawn(ui.Document{})
	show := func(path string) rendertest.Picture {
		must(t, w.Add(screen, ui.Document{Source: assets.NewOf[ui.Page](w).Handle(path)}))
		return g.Shot()
	}
	at := func(x, y int) image.Rectangle { return image.Rect(x, y, x+1, y+1) }
	// The interface is over effects, which would dim it.
	effects := w.Spawn(post.Effects{{Vignette: &post.Vignette{Intensity: 1}}})

	shot := show("boxes.gui")
	shot.Expect(image.Rect(2, 10, 28, 20), red, 0)
	shot.Expect(image.Rect(10, 0, 20, 2), green, 0)
	shot.Expect(image.Rect(0, 0, 2, 2), black, 0)
	shot.Expect(at(3, 2), render.Color{G: float32(10.5 - math.Hypot(6.5, 7.5)), A: 1}, 1)
	shot.ExpectOnly(image.Rect(44, 5, 64, 20), blue)
	shot.Expect(image.Rect(0, 54, 10, 64), render.Color{R: 0.5, G: 0.5, B: 0.5, A: 1}, 1)
	// One and a half pixels out, of four, the shadow is at 5/16 of its smooth step; and none is under the box.
	const x = 5.0 / 16
	const dim = x * x * x * (x*(6*x-15) + 10)
	shot.Expect(at(57, 46), render.Color{R: dim, G: dim, B: dim, A: 1}, 1)
	shot.Expect(image.Rect(38, 38, 54, 54), black, 0)
	must(t, w.Despawn(effects))

	shot = show("images.gui")
	shot.Expect(image.Rect(36, 16, 40, 20), red, 0)
	shot.Expect(image.Rect(4, 0, 36, 4), green, 0)
	shot.Expect(image.Rect(4, 4, 36, 16), blue, 0)
	shot.Expect(image.Rect(4, 24, 8, 28), blue, 0)
	shot.Expect(image.Rect(10, 32, 20, 42), blue, 0)
	shot.Expect(image.Rect(0, 42, 10, 52), black, 0)
	shot.Expect(image.Rect(10, 42, 20, 52), green, 0)
	equal(t, "the draws of one image", g.Work(p.step).Draws, 1)

	// A camera's picture, and the widget that shows it, go in one frame.
	brief := sprite.ImageNamed("brief")
	lens := w.Spawn(render.Camera{Layers: 1 << 5}, views.Texture{Image: brief, Width: 4, Height: 4})
	monitor := w.Spawn(ui.Node{Width: 8, Height: 8}, ui.Image{Image: brief})
	g.Shot()
	must(t, errors.Join(w.Despawn(lens), w.Despawn(monitor)))
	g.Shot()
	equal(t, "the problems", len(g.Errors()), 0)

	button := image.Rect(4, 4, 60, 24)
	shot = show("states.gui")
	shot.ExpectOnly(button, red)
	shot.ExpectOnly(image.Rect(4, 32, 32, 42), green)
	shot.Expect(image.Rect(10, 0, 50, 2), white, 0)
	equal(t, "the uploads of a steady frame", g.Work(p.step).Uploads, 0)
	p.state.Volume = 0.5
	equal(t, "the bytes sent for a bar: its two quads", g.Work(p.step).UploadedBytes, 2*96)
	g.Shot().ExpectOnly(image.Rect(4, 32, 18, 42), green)
	p.point(30, 10)
	painted := p.Stats().Paints
	// Half of the transition's time takes it three quarters of the way.
	g.Frame(60*time.Millisecond).Expect(button, render.Color{R: 0.25, G: 0.75, A: 1}, 1)
	equal(t, "the widgets painted for a hover", p.Stats().Paints-painted, 1)
	g.Shot().Expect(button, green, 0)
	if !racing {
		equal(t, "the allocations of drawn frames", testing.AllocsPerRun(4, func() {
			p.state.Volume = 1 - p.state.Volume/2
			p.point(30, 100*p.state.Volume-60)
			must(t, g.Advance(time.Second/60))
		}), 0)
	}
	p.point(30, 10)
	p.live.Press(input.MouseLeft)
	shot = g.Shot()
	shot.Expect(button, blue, 0)
	shot.Expect(image.Rect(10, 0, 50, 2), black, 0)
	p.live.Release(input.MouseLeft)
	p.state.Muted = true
	g.Shot().Expect(button, black, 0)
	p.state.Asking = true
	g.Shot().Expect(image.Rect(0, 0, 64, 30), white, 0)

	show("list.gui")
	p.live.Scroll(geom.Vec2{Y: -1})
	shot = g.Shot()
	shot.ExpectOnly(image.Rect(0, 0, 40, 4), red)
	shot.Expect(image.Rect(0, 4, 34, 40), green, 0)
	shot.Expect(image.Rect(34, 12, 38, 28), white, 0)
	shot.Expect(image.Rect(0, 40, 64, 64), black, 0)

	// Letters are those of package text, from the same baseline.
	ours := show("text.gui")
	must(t, w.Add(screen, ui.Document{}))
	label := text.Text{Text: "Hé", Size: 40, LineSpacing: 1.12, Pivot: geom.Vec2{X: -0.5, Y: 0.5}}
	var layout text.Layout
	text.NewMeasurer(w).Layout(label, &layout)
	baseline := layout.Lines[0].Baseline
	reference := w.Spawn(label, transform.Position{X: -32, Y: 32 + float32(math.Round(float64(baseline))) - baseline})
	theirs := g.Shot()
	if _, count := ours.Find(white); count < 100 {
		t.Errorf("only %d pixels are letters", count)
	}
	for i := range ours.Pix {
		if d := int(ours.Pix[i]) - int(theirs.Pix[i]); d < -6 || d > 6 {
			t.Fatalf("pixel (%d, %d) is %d, and in a text %d", i/4%64, i/256, ours.Pix[i], theirs.Pix[i])
		}
	}
	must(t, w.Despawn(reference))

	// A camera's picture is an image with no file.
	live := sprite.ImageNamed("thumbnail")
	w.Spawn(views.Texture{Image: live, Width: 8, Height: 8, Background: blue})
	w.Spawn(ui.Image{}, ui.Bind{Value: "game.State.icon"}, ui.Node{Width: 16, Height: 16}, core.Name("thumbnail"))
	p.state.Icon = live
	g.Shot().ExpectOnly(image.Rect(24, 24, 40, 40), blue)
	archetypes.Resource[render.Screen](w).Scale = 2
	g.Shot().ExpectOnly(image.Rect(16, 16, 48, 48), blue)
}
