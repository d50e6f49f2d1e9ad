package picture

import (
	"math"
	"slices"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/mask"
	"github.com/weft-engine/weft/packages/post"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

type material struct {
	name string
	// Without WEFT_FULL, only those that other tests compile too are drawn.
	usual, lit, dyes bool
	// blend takes premultiplied channels.
	blend func(source, alpha, behind float32) float32
}

func over(s, a, d float32) float32 { return s + d*(1-a) }

var materials = []material{
	{"default_sprite", true, true, false, over},
	{"dye.wgsl", true, true, true, over},
	{"dye.material", false, true, true, over},
	{"lit_sprite", false, true, false, over},
	{"unlit", false, false, false, over},
	{"additive", false, false, false, func(s, _, d float32) float32 { return s + d }},
	{"multiply", true, false, false, func(s, a, d float32) float32 { return s*d + d*(1-a) }},
	{"screen", false, false, false, func(s, _, d float32) float32 { return s + d*(1-s) }},
	{"watch.wgsl", true, true, false, over},
}

var (
	paint = render.Color{R: 0.8, G: 0.5, B: 0.3, A: 0.75}
	dye   = render.Color{R: 0.5, G: 1, B: 0.25, A: 1}
	lamp  = render.Color{R: 1, G: 0.25, B: 0.5, A: 1}
	half  = render.Color{R: 0.5, G: 0.5, B: 0.5, A: 1}
)

func times(a, b render.Color) render.Color {
	return render.Color{R: a.R * b.R, G: a.G * b.G, B: a.B * b.B, A: a.A * b.A}
}

func dyed(c render.Color) (p render.Params) {
	p.SetColor("dye", c)
	return p
}

func (m material) want(lighting, behind render.Color) render.Color {
	c := paint
	if m.dyes {
		c = times(c, dye)
	}
	if m.lit {
		c = times(c, lighting)
	}
	return render.Color{R: m.blend(c.R*c.A, c.A, behind.R), G: m.blend(c.G*c.A, c.A, behind.G), B: m.blend(c.B*c.A, c.A, behind.B), A: 1}
}

type setting struct {
	name                                         string
	lit, halved, masked, split, front, toTexture bool
}

// arrange spawns all but the items, and returns the components that put those in the setting.
func (s *stage) arrange(c setting) (more []any) {
	w, layer := s.World(), render.Layer{Interface: c.front}
	if c.toTexture {
		layer.Index = 1
		image := sprite.ImageNamed("screen")
		w.Spawn(render.Camera{Layers: 1 << 1}, views.Texture{Image: image, Width: side, Height: side})
		w.Spawn(render.Camera{Layers: 1 << 0}, post.Effects{})
		w.Spawn(sprite.Sprite{Image: image})
	}
	if c.lit {
		w.Spawn(light.Ambient{Color: lamp}, render.Layer{Index: layer.Index})
	}
	if c.halved {
		w.Spawn(post.Effects{{Grade: &post.Grade{Exposure: -1}}}, transform.Position{})
	}
	if c.split {
		// Each shows what that part of one view would.
		w.Spawn(views.Viewport{Width: 0.25}, transform.Position{X: -side * 3 / 8})
		w.Spawn(views.Viewport{X: 0.25}, transform.Position{X: side / 8})
	}
	if !c.masked {
		return []any{layer}
	}
	// The shape leaves out the last row. The backdrop gives blends something to see.
	parent := transform.Parent{Entity: w.Spawn(mask.Mask{}, layer, sprite.Sprite{Width: side, Height: 112, Pivot: geom.Vec2{Y: -8.0 / 112}})}
	w.Spawn(parent, sprite.Sprite{Width: side, Height: side, Z: -1, Material: render.Unlit}, sprite.Tint{Color: background})
	return []any{parent}
}

func testMaterialsInEachSetting(s *stage) {
	for _, c := range []setting{
		{name: "plain"},
		{name: "lit", lit: true},
		{name: "with an effect", halved: true},
		{name: "masked", masked: true},
		{name: "in two views", split: true},
		{name: "on the interface", front: true, lit: true, halved: true},
		{name: "masked on the interface", front: true, masked: true},
		{name: "drawn to a texture", toTexture: true},
		{name: "all at once", lit: true, halved: true, masked: true, split: true},
		{name: "all at once in a texture", lit: true, halved: true, masked: true, toTexture: true},
	} {
		s.clear()
		more := s.arrange(c)
		// Light and half floats each take more shaders.
		shown := slices.DeleteFunc(slices.Clone(materials), func(m material) bool {
			return !full && (!m.usual || m.name != "default_sprite" && (c.lit || c.halved) && !c.front)
		})
		for row, m := range shown {
			s.addRow(row, look{color: paint, material: m.name}, append(more, dyed(dye))...)
		}
		s.addRow(9, look{color: paint}, more...)

		picture, lighting, behind, exposure := s.shot(), white, background, white
		if c.lit && !c.front {
			lighting = lamp
		}
		if c.halved && c.front {
			behind = times(behind, half)
		} else if c.halved {
			exposure = half
		}
		for row, m := range shown {
			s.expectRow(picture, row, times(m.want(lighting, behind), exposure), c.name+", "+m.name)
		}
		if c.masked {
			s.expectRow(picture, 9, times(behind, exposure), c.name+", outside the shape")
		}
	}
}

// testSurface wants each kind to give a material the same.
func testSurface(s *stage) {
	if !full {
		s.t.Skip("WEFT_FULL is not set")
	}
	probe := func(row int, field float32, more ...any) {
		s.addRow(row, look{color: dye, material: "probe.wgsl"}, append(more, render.Params{Values: []render.Param{{Name: "field", X: field}}})...)
	}
	for field := range 4 {
		probe(field, float32(field))
	}
	picture := s.shot()
	s.expectRow(picture, 0, dye, "the tint")
	s.expectRow(picture, 1, white, "the image")
	for i, k := range kinds {
		s.expect(picture, cell(i, 2), render.Color{R: float32(i / 5), G: 1, A: 1}, "the quadrant of the world of a %s", k.name)
		// A trail's image starts at its head.
		if k.name != "trail" {
			s.expect(picture, cell(i, 3).Add(geom.Vec2{X: -1, Y: 1}), render.Color{A: 1}, "the uv at the top left of a %s", k.name)
			s.expect(picture, cell(i, 3).Add(geom.Vec2{X: 1, Y: -3}), render.Color{R: 1, G: 1, A: 1}, "the uv at the bottom right of a %s", k.name)
		}
	}

	// Each item faces its own right, and the sun is low in the east.
	s.clear()
	s.World().Spawn(light.Sun{Angle: math.Pi, Elevation: 0.5})
	probe(0, 4)
	probe(1, 4, transform.Rotation{Angle: math.Pi})
	picture = s.shot()
	for i, k := range kinds {
		if k.name != "trail" {
			s.expect(picture, cell(i, 0), white, "a %s that faces the sun", k.name)
			s.expect(picture, cell(i, 1), render.Color{A: 1}, "a %s that is turned away", k.name)
		}
	}
}

func testEachKindAsAMask(s *stage) {
	for row, invert := range []bool{false, true} {
		for _, e := range s.addRow(2*row, look{color: paint}, mask.Mask{Invert: invert}) {
			s.World().Spawn(transform.Parent{Entity: e}, sprite.Sprite{Width: 11, Height: 20}, sprite.Tint{Color: green})
		}
	}
	picture := s.shot()
	covered := func(a float32) render.Color {
		return render.Color{R: over(0, a, background.R), G: over(a, a, background.G), B: over(0, a, background.B), A: 1}
	}
	for i, k := range kinds {
		for row, inside := range []float32{paint.A, 1 - paint.A} {
			// A trail's entity, and so its child, is at its end.
			at := cell(i, 2*row)
			s.expect(picture, at, covered(inside), "mask %d, within a %s", row, k.name)
			s.expect(picture, at.Add(geom.Vec2{Y: 7}), covered(float32(row)), "mask %d, above a %s", row, k.name)
		}
	}
}

// testMultiplyOverNothing has white, which darkens nothing, in a mask and in a transparent view.
func testMultiplyOverNothing(s *stage) {
	w := s.World()
	s.addRow(0, look{color: white, material: "multiply"}, transform.Parent{Entity: w.Spawn(mask.Mask{}, sprite.Sprite{Width: side, Height: side})})
	s.addRow(1, look{color: white, material: "multiply"}, render.Layer{Index: 1})
	w.Spawn(render.Camera{Layers: 1 << 0})
	w.Spawn(render.Camera{Layers: 1 << 1}, views.Viewport{Transparent: true})
	picture := s.shot()
	s.expectRow(picture, 0, background, "in a mask")
	s.expectRow(picture, 1, background, "in a transparent view")
}

func testCamerasImage(s *stage) {
	w := s.World()
	s.addRow(0, look{color: white, image: "monitor.png"})
	s.addRow(1, look{color: white, material: "watch.wgsl"})
	check := func(want render.Color, when string) {
		s.t.Helper()
		picture := s.shot()
		for i, k := range kinds {
			if k.textured {
				s.expect(picture, cell(i, 0), want, "%s, the image of a %s", when, k.name)
			}
		}
		s.expectRow(picture, 1, want, when+", through a material")
	}
	check(white, "with no camera")
	camera := w.Spawn(render.Camera{Layers: 1 << 1}, views.Texture{Image: sprite.ImageNamed("monitor.png"), Background: red})
	check(red, "with a camera")
	set(s, camera, views.Texture{Image: sprite.ImageNamed("monitor.png"), Width: 16, Height: 16, Background: blue})
	check(blue, "at another size")
	s.must(w.Despawn(camera))
	check(white, "after the camera")
}
