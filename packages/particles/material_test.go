package particles_test

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

// studio splits the picture between two views, or lights it by a half, while it is asked to.
type studio struct{ split, lit bool }

func (*studio) Info() core.Info {
	return core.Info{Name: "studio", Needs: []core.Package{particles.Package{}}}
}

func (s *studio) Register(r *core.Registrar) {
	render.System(r, render.Plan, func(f *render.Frame) {
		if !s.split {
			return
		}
		left := f.Views[0]
		left.Size.X, left.Area.Max.X, left.Layers = 32, 32, 1
		right := left
		right.Area, right.Center.X, right.Layers = geom.Rect{Min: vec{X: 32}, Max: vec{X: 64, Y: 64}}, 1000, 2
		f.Views = append(f.Views[:0], left, right)
	})
	var group *gpu.BindGroup
	render.System(r, render.BeforeScene, func(f *render.Frame) {
		if f.Fresh {
			layout, err := f.Device.NewLayout("studio")
			f.Fail(err)
			group, err = f.Device.NewBindGroup(layout)
			f.Fail(err)
			f.SetLighting(layout, `fn flat_light(pixel: vec2f) -> vec3f { return vec3f(0.5); }
				fn surface_light(s: Surface) -> vec3f { return s.color.rgb * 0.5; }`)
		}
		if s.lit {
			f.Light(group)
		}
	})
}

func views(s *stage) {
	s.studio.split = true
	e := s.block(2, red)
	e.Shape, e.Bursts[0].Count = particles.View, 30
	s.spawn(e, emitter{})
	e.Colors[0] = green
	s.spawn(e, emitter{}, render.Layer{Index: 1})
	s.spawn(s.block(4, blue), emitter{Z: 1}, render.Layer{Index: 1}, position{X: 1000})
	s.spawn(s.block(4, blue), emitter{Z: 1}, render.Layer{Index: 1})
	s.spawn(s.block(4, white), emitter{}, render.Layer{Interface: true}, position{Y: 8})
	s.step(1)
	p := s.shot()
	for x, c := range map[int]render.Color{-16: red, 16: green} {
		if around, n := p.Find(c); n < 60 || !around.In(area(x, 0, 32, 64)) {
			s.t.Errorf("%d pixels within %v are %v", n, around, c)
		}
	}
	p.ExpectOnly(area(16, 0, 4, 4), blue)
	p.ExpectOnly(area(0, 8, 4, 4), white)
}

func materials(s *stage) {
	s.studio.lit = true
	e := s.block(8, white, white)
	s.spawn(e, emitter{}, position{X: -20})
	e.Material = render.Unlit
	s.spawn(e, emitter{}, position{X: -10})
	e.Colors, e.Image = []render.Color{{R: 0.4, A: 1}}, s.image("halves", 2, black, blue)
	e.Material = assets.NewOf[render.Shading](s.world).Add("mine", &render.Shading{
		Source: "fn material(s: Surface) -> Surface { var r = s; r.color = vec4f(s.tint.r, s.params[0].x, image_at(vec2f(1)).b, 1); return r; }",
		Params: []render.ParamSlot{{Name: "amount", Size: 1}}, Defaults: [16]float32{1},
	})
	s.spawn(e, emitter{})
	s.spawn(e, emitter{}, position{X: 10}, render.Params{Values: []render.Param{{Name: "amount", X: 0.5}}})
	s.step(1)
	p := s.shot()
	for x, want := range map[int]render.Color{-20: {R: 0.5, G: 0.5, B: 0.5}, -10: white, 0: {R: 0.2, G: 0.5, B: 0.5}, 10: {R: 0.2, G: 0.25, B: 0.5}} {
		p.Expect(area(x, 0, 8, 4), want, 1)
	}
}

func plays(s *stage) {
	e := s.block(2)
	e.Speed, e.Lifetime = span{Min: 60}, span{Min: 0.06}
	events := archetypes.NewSender[particles.Play](s.world)
	events.Send(particles.Play{Effect: s.add(e), At: vec{X: 10}, Angle: 1.5707964, Scale: 2, Tint: red})
	events.Send(particles.Play{Effect: s.add(e), Tint: green, Layer: render.Layer{Interface: true}})
	s.step(3)
	p := s.shot()
	p.ExpectOnly(area(10, 4, 4, 4), red)
	p.ExpectOnly(area(2, 0, 2, 2), green)
	s.step(2)
	s.shot().ExpectOnly(area(0, 0, 64, 64), black)
}
