package sheets_test

import (
	"bytes"
	"image"
	"image/color"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sheets"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

func TestATrimmedRotatedFrameEqualsItsOriginal(t *testing.T) {
	// The original is 12 by 8, of which 5 by 3, at (2, 1), is not transparent. It is packed a quarter turn clockwise.
	whole, packed := image.NewRGBA(image.Rect(0, 0, 12, 8)), image.NewRGBA(image.Rect(0, 0, 8, 8))
	for i := range 15 {
		x, y := i%5, i/5
		c := color.RGBA{uint8(40 + 50*x), uint8(30 + 100*y), 90, 255}
		whole.Set(2+x, 1+y, c)
		packed.Set(1+2-y, 2+x, c)
	}
	const frame = `"frame": {"x": 1, "y": 2, "w": 5, "h": 3}, "rotated": true, "trimmed": true,
		"spriteSourceSize": {"x": 2, "y": 1, "w": 5, "h": 3}, "sourceSize": {"w": 12, "h": 8}`
	fs := fstest.MapFS{
		"whole.png": {Data: encoded(whole)}, "packed.png": {Data: encoded(packed)},
		"packed.json": {Data: []byte(`{"frames": {"a.png": {` + frame + `}, "b.png": {` + frame + `, "anchor": {"x": 0.25, "y": 1}}}, "meta": {}}`)},
		"half.json":   {Data: []byte(`{"frames": {"a.png": {` + frame + `}}, "meta": {"image": "packed.png", "scale": "0.5"}}`)},
	}
	g := rendertest.Start(t, "64x64", game(func(r *core.Registrar) { core.Needed[assets.Library](r).Mount(fs) }))
	w := g.World()
	all := assets.NewOf[sheets.Sheet](w)
	shoot := func(s sprite.Sprite, later bool, more ...any) rendertest.Picture {
		s.Filter = sprite.Nearest
		e := w.Spawn(append(more, transform.Position{X: 3, Y: -2})...)
		if later {
			must(t, g.Step(1))
			old, _ := archetypes.NewReader[sprite.Sprite](w).Get(e)
			old.Filter, old.Height, old.Pivot = s.Filter, s.Height, s.Pivot
			s = old
		}
		must(t, w.Add(e, s))
		must(t, g.Step(2))
		p := g.Shot()
		p.RGBA = &image.RGBA{Pix: bytes.Clone(p.Pix), Stride: p.Stride, Rect: p.Rect}
		must(t, w.Despawn(e))
		return p
	}
	feet, turned := geom.Vec2{X: -0.25, Y: -0.5}, transform.Rotation{Angle: 1.5707964}
	for name, c := range map[string]struct {
		file, frame string
		on, want    sprite.Sprite
		later       bool
		more        []any
	}{
		"plain":    {},
		"flipped":  {on: sprite.Sprite{FlipX: true, Pivot: feet}, want: sprite.Sprite{FlipX: true, Pivot: feet}},
		"sized":    {on: sprite.Sprite{FlipY: true, Width: 36, Height: 16}, want: sprite.Sprite{FlipY: true, Width: 36, Height: 16}, more: []any{turned}},
		"later":    {on: sprite.Sprite{Height: 24, Pivot: feet}, want: sprite.Sprite{Height: 24, Pivot: feet}, later: true},
		"anchored": {frame: "b", on: sprite.Sprite{FlipX: true}, want: sprite.Sprite{FlipX: true, Pivot: feet}},
		"scaled":   {file: "half.json", want: sprite.Sprite{Width: 24}},
		"lit":      {on: sprite.Sprite{Material: render.LitSprite}, want: sprite.Sprite{Material: render.LitSprite}},
	} {
		if c.file == "" {
			c.file = "packed.json"
		}
		h := all.Handle(c.file)
		_, err := all.Wait(h)
		must(t, err)
		must(t, g.Step(1))
		c.want.Image = sprite.ImageNamed("whole.png")
		want := shoot(c.want, false, c.more...)
		got := shoot(c.on, c.later, append(c.more, sheets.Animator{Sheet: h, Frame: c.frame})...)
		if _, count := got.Find(render.RGB(240, 230, 90)); count == 0 || !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%s: the packed frame differs from the original; its last pixel shows %d times", name, count)
		}
	}
}
