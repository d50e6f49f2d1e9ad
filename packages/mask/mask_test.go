package mask_test

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/mask"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

var red, green, blue, white = render.RGB(255, 0, 0), render.RGB(0, 255, 0), render.RGB(0, 0, 255), render.RGB(255, 255, 255)

type at = transform.Position

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func box(w *archetypes.World, width, height, z float32, color render.Color, more ...any) archetypes.Entity {
	return w.Spawn(append(more, sprite.Sprite{Width: width, Height: height, Z: z}, sprite.Tint{Color: color})...)
}

func under(e archetypes.Entity) transform.Parent { return transform.Parent{Entity: e} }

func TestAMaskClipsItsDescendants(t *testing.T) {
	g := rendertest.Start(t, "16x16", sprite.Package{}, mask.Package{})
	w := g.World()
	box(w, 16, 16, -1, blue)
	shape := box(w, 4, 8, 100, white, mask.Mask{})
	box(w, 12, 2, -100, red, under(w.Spawn(under(shape))))
	box(w, 2, 2, 1, green, at{X: -7, Y: 7})
	inside, left, above := image.Rect(6, 7, 10, 9), image.Rect(2, 7, 6, 9), image.Rect(6, 4, 10, 7)
	half := func(a, b render.Color) render.Color { return a.Lerp(b, 0.5) }
	for name, c := range map[string]struct {
		mask                mask.Mask
		alpha               float32
		inside, left, above render.Color
	}{
		"plain":           {mask.Mask{}, 1, red, blue, blue},
		"soft":            {mask.Mask{}, 0.5, half(red, blue), blue, blue},
		"inverted":        {mask.Mask{Invert: true}, 1, blue, red, blue},
		"shown":           {mask.Mask{Show: true}, 1, red, blue, white},
		"soft and shown":  {mask.Mask{Show: true}, 0.5, half(red, blue), blue, half(white, blue)},
		"shown, inverted": {mask.Mask{Invert: true, Show: true}, 1, white, red, white},
	} {
		must(t, w.Add(shape, c.mask))
		must(t, w.Add(shape, sprite.Tint{Color: white.WithAlpha(c.alpha)}))
		t.Log(name)
		shot := g.Shot()
		shot.Expect(inside, c.inside, 1)
		shot.Expect(left, c.left, 1)
		shot.Expect(above, c.above, 1)
		shot.ExpectOnly(image.Rect(0, 0, 2, 2), green)
	}
	g.Frame(time.Second / 20)
	if allocations := testing.AllocsPerRun(3, func() { must(t, g.Advance(time.Second/60)) }); allocations > 0 && !racing {
		t.Errorf("a frame allocates %v times", allocations)
	}

	must(t, w.Add(shape, at{X: 1000}))
	if work := g.Work(func() { g.Shot() }); work.Passes != 1 {
		t.Errorf("a mask that is out of view cost %+v", work)
	}
	must(t, w.Add(shape, at{}))
	must(t, archetypes.NewAccessor[mask.Mask](w).Remove(shape))
	g.Shot().ExpectOnly(image.Rect(2, 7, 14, 9), red)
}

func TestMasksNestAndKeepAdditiveLight(t *testing.T) {
	g := rendertest.Start(t, "16x16", sprite.Package{}, mask.Package{})
	w := g.World()
	archetypes.Resource[render.Settings](w).Background = blue
	outer := box(w, 4, 12, 0, white, mask.Mask{}, render.Layer{Interface: true})
	inner := box(w, 12, 6, 0, white, mask.Mask{}, under(outer))
	w.Spawn(sprite.Sprite{Material: render.Additive}, sprite.Tint{Color: red}, under(inner))
	g.Shot().ExpectOnly(image.Rect(6, 5, 10, 11), render.RGB(255, 0, 255))

	for range mask.MaxDepth {
		inner = box(w, 1, 1, 0, white, mask.Mask{}, under(inner))
	}
	g.Shot()
	must(t, g.Step(1))
	if errs := g.Errors(); len(errs) != 1 || !strings.Contains(errs[0].Error(), "inside each other") {
		t.Errorf("the errors are %v", errs)
	}
}
