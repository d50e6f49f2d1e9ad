package render_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

// cell returns the position and the pixels of one of a row of 4x4 squares in a picture of 32x4.
func cell(i int) (transform.Position, image.Rectangle) {
	return transform.Position{X: float32(4*i - 14)}, image.Rect(4*i, 0, 4*i+4, 4)
}

func TestTheBuiltInMaterialsHaveTheirNames(t *testing.T) {
	for name, handle := range map[string]render.Material{
		"default_sprite": render.DefaultSprite, "lit_sprite": render.LitSprite, "unlit": render.Unlit,
		"additive": render.Additive, "multiply": render.Multiply, "screen": render.ScreenBlend,
	} {
		if named := assets.Named[render.Shading](name); named != handle {
			t.Errorf("%s is %#x, want %#x", name, handle, named)
		}
	}
}

func TestEachBlendMode(t *testing.T) {
	g := rendertest.Start(t, "32x4", sprite.Package{})
	behind, over := render.Color{R: 0.2, G: 0.5, B: 0.7, A: 1}, render.Color{R: 0.6, G: 0.3, B: 0.1, A: 0.5}
	archetypes.Resource[render.Settings](g.World()).Background = behind
	cover := func(s, d float32) float32 { return s + d*(1-over.A) }
	cases := []struct {
		material render.Material
		blend    func(s, d float32) float32
	}{
		{0, cover}, {render.DefaultSprite, cover}, {render.LitSprite, cover}, {render.Unlit, cover},
		{render.Additive, func(s, d float32) float32 { return s + d }},
		{render.Multiply, func(s, d float32) float32 { return s*d + d*(1-over.A) }},
		{render.ScreenBlend, func(s, d float32) float32 { return 1 - (1-s)*(1-d) }},
	}
	for i, c := range cases {
		at, _ := cell(i)
		g.World().Spawn(at, sprite.Sprite{Width: 4, Height: 4, Material: c.material}, sprite.Tint{Color: over})
	}
	work := g.Work(func() {
		shot := g.Shot()
		for i, c := range cases {
			_, area := cell(i)
			shot.Expect(area, render.Color{R: c.blend(over.R*over.A, behind.R), G: c.blend(over.G*over.A, behind.G), B: c.blend(over.B*over.A, behind.B)}, 1)
		}
	})
	if int(work.Draws) != len(cases)-1 || work.Passes != 1 {
		t.Errorf("%d materials, of which two are the same, cost %+v", len(cases), work)
	}
}

func TestAMaterialMadeInCode(t *testing.T) {
	g := rendertest.Start(t, "32x4", sprite.Package{})
	w, materials := g.World(), assets.NewOf[render.Shading](g.World())
	shading := func(body string) *render.Shading {
		return &render.Shading{
			Source: "fn material(s: Surface) -> Surface {\n  var r = s;\n  " + body + "\n  return r;\n}",
			Params: []render.ParamSlot{{Name: "amount", Offset: 5, Size: 1}}, Defaults: [16]float32{5: 1},
		}
	}
	handle := materials.Add("mine", shading("r.color = vec4f(s.params[1].y, 0, 0, 1);"))
	var params render.Params
	params.Set("amount", 0.25)
	params.Set("unknown", 7)
	at0, area0 := cell(0)
	at1, area1 := cell(1)
	w.Spawn(at0, sprite.Sprite{Width: 4, Height: 4, Material: handle})
	own := w.Spawn(at1, sprite.Sprite{Width: 4, Height: 4, Material: handle}, params)
	if work := g.Work(func() {
		shot := g.Shot()
		shot.Expect(area0, red, 0)
		shot.Expect(area1, render.Color{R: 0.25}, 1)
	}); work.Draws != 1 {
		t.Errorf("different parameters took %d draw calls", work.Draws)
	}
	params.Set("amount", 0.5)
	must(t, archetypes.NewAccessor[render.Params](w).Set(own, params))
	g.Shot().Expect(area1, render.Color{R: 0.5}, 1)

	materials.Add("mine", shading("r.color = vec4f(0, s.params[1].y, 0, 1);"))
	g.Shot().Expect(area0, green, 0)
	materials.Add("mine", shading("r.color = nonsense;"))
	g.Shot().Expect(area0, green, 0)
	w.Spawn(at1, sprite.Sprite{Width: 4, Height: 4, Z: 1, Material: materials.Add("never", shading("r.color = 1;"))})
	g.Shot().Expect(area1, render.RGB(255, 0, 255), 0)
	must(t, g.Step(2))
	if errs := g.Errors(); len(errs) != 2 || !strings.Contains(errs[0].Error(), "mine:3:") || !strings.Contains(errs[1].Error(), "never") {
		t.Errorf("the errors are %v", errs)
	}
}

// lamp lights every view: flat surfaces by a half, and others from the right.
func lamp(r *core.Registrar) {
	var group *gpu.BindGroup
	render.System(r, render.BeforeScene, func(f *render.Frame) {
		if f.Fresh {
			layout, err := f.Device.NewLayout("lamp")
			f.Fail(err)
			group, err = f.Device.NewBindGroup(layout)
			f.Fail(err)
			f.SetLighting(layout, `fn flat_light(pixel: vec2f) -> vec3f { return vec3f(0.5); }
				fn surface_light(s: Surface) -> vec3f { return vec3f(s.normal.xy * 0.5 + 0.5, s.specular); }`)
		}
		f.Light(group)
	})
}

func TestLightReachesEachMaterialInItsOwnWay(t *testing.T) {
	g := rendertest.Start(t, "32x4", custom(lamp))
	w := g.World()
	tilted := image.NewRGBA(image.Rect(0, 0, 1, 1))
	tilted.Set(0, 0, color.RGBA{R: 128 + 76, G: 128, B: 128 + 102, A: 255})
	normals, err := sprite.NewImages(w).Add("tilted", tilted)
	must(t, err)
	square, surface := sprite.Sprite{Width: 4, Height: 4}, sprite.Surface{Normals: normals, Specular: 0.25}
	with := func(change func(*sprite.Sprite)) sprite.Sprite { s := square; change(&s); return s }
	cases := []struct {
		components []any
		want       render.Color
	}{
		{[]any{square}, render.Color{R: 0.5, G: 0.5, B: 0.5}},
		{[]any{with(func(s *sprite.Sprite) { s.Material = render.Unlit })}, white},
		{[]any{with(func(s *sprite.Sprite) { s.Material = render.LitSprite })}, render.Color{R: 0.5, G: 0.5}},
		{[]any{square, surface}, render.Color{R: 0.8, G: 0.5, B: 0.25}},
		{[]any{with(func(s *sprite.Sprite) { s.FlipX = true }), surface}, render.Color{R: 0.2, G: 0.5, B: 0.25}},
		{[]any{square, surface, transform.Rotation{Angle: 1.5707964}}, render.Color{R: 0.5, G: 0.8, B: 0.25}},
		{[]any{with(func(s *sprite.Sprite) { s.Material = render.DefaultSprite }), surface}, render.Color{R: 0.5, G: 0.5, B: 0.5}},
		{[]any{square, render.Layer{Interface: true}}, white},
	}
	for i, c := range cases {
		at, _ := cell(i)
		w.Spawn(append(c.components, at)...)
	}
	shot := g.Shot()
	for i, c := range cases {
		_, area := cell(i)
		shot.Expect(area, c.want, 1)
	}
}
