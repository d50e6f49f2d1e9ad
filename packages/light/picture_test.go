package light_test

import (
	"image"
	"image/color"
	"math"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

// direction lets a case change the views, and move things in a tick.
type direction struct {
	views []render.View
	mover entity
}

func TestPictures(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	var d direction
	g := rendertest.StartWith(t, []string{"--size", "64x64", "--assets", folder}, probedGame(func(r *core.Registrar) {
		render.System(r, render.Plan, func(f *render.Frame) {
			if d.views != nil {
				f.Views = append(f.Views[:0], d.views...)
			}
		})
		r.System(phases.ScriptExec, func(places *archetypes.Accessor[position]) {
			if p, ok := places.Get(d.mover); ok {
				_ = places.Set(d.mover, position{X: p.X + 10, Y: p.Y})
			}
		})
	}))
	for _, c := range []struct {
		name string
		run  func(stage)
	}{
		{"no source", noSource}, {"falloff", pointAndCone}, {"polygon", concavePolygon}, {"cookies", cookies},
		{"hard shadows", hardShadows}, {"soft shadows", softShadows}, {"sun", sunShadows}, {"no leaks", noLeaks}, {"occlusion", occlusion},
		{"normals", normals}, {"highlights", highlights}, {"toon", toon}, {"resolution", resolution},
		{"two views", func(s stage) { twoViews(s, &d) }}, {"blending", func(s stage) { blending(s, &d) }},
		{"lightmap", lightmap}, {"lightmap file", lightmapFile}, {"LightAt", lightAtMatchesTheBuffer}, {"crowd", crowd},
		{"steady", func(s stage) { steady(s, &d) }}, {"new device", newDevice}, {"faults", faults},
	} {
		t.Run(c.name, func(t *testing.T) {
			d = direction{}
			c.run(stage{t, g, g.World()})
			if errs := g.Errors(); len(errs) > 0 && c.name != "faults" {
				t.Error(errs)
			}
		})
	}
}

func noSource(s stage) {
	s.floor()
	s.spawn(light.Occluder{})
	s.spawn(light.Ambient{}, render.Layer{Interface: true})
	white := func(_, _ float64) render.Color { return grey(1) }
	s.expect(0, white)
	unlit := s.Work(func() { s.shot() })

	lamp := s.spawn(light.Point{}, position{X: 5000})
	s.expect(0, func(_, _ float64) render.Color { return grey(0) })
	lit := s.Work(func() { s.shot() })
	must(s.T, s.w.Despawn(lamp))
	s.expect(0, white)
	after := s.Work(func() { s.shot() })
	if _, err := light.ReadBuffer(s.w, 0); err == nil || after.Passes != unlit.Passes || after.Objects > lit.Objects-3 {
		s.Errorf("with its last source gone, the view has a buffer (%v), and the work %+v; lit, it was %+v", err, after, lit)
	}
}

func pointAndCone(s stage) {
	s.floor()
	s.spawn(light.Point{Color: render.Color{R: 1, A: 0.5}, Intensity: 3, Radius: 30}, position{X: 4, Y: 6})
	s.spawn(light.Cone{Color: render.Color{G: 1, A: 1}, Radius: 90, Spread: 1}, position{Y: -40}, transform.Rotation{Angle: math.Pi / 2})
	s.spawn(light.Ambient{Color: render.Color{B: 0.25, A: 1}})
	s.spawn(light.Ambient{Off: true})
	s.expect(1, func(x, y float64) render.Color {
		cone := falloff(x, y+40, 90) * ease((0.5-math.Abs(math.Atan2(x, y+40)))/0.25)
		return render.Color{R: float32(1.5 * falloff(x-4, y-6, 30)), G: float32(cone), B: 0.25, A: 1}
	})
	if got, want := s.buffer(0).At(35, 25).R, 1.5*falloff(0.5, 0.5, 30); math.Abs(float64(got)-want) > 0.01 {
		s.Errorf("the buffer holds %v, want %v", got, want)
	}
}

func concavePolygon(s stage) {
	s.floor()
	s.spawn(light.Polygon{Feather: 8, Points: []geom.Vec2{v(-20, -20), v(-20, 20), v(0, 20), v(0, 0), v(20, 0), v(20, -20)}})
	s.expect(1, func(x, y float64) render.Color {
		outside := func(right, top float64) float64 { return math.Hypot(max(-20-x, 0, x-right), max(-20-y, 0, y-top)) }
		return grey(ease(1 - min(outside(0, 20), outside(20, 0))/8))
	})
}

func cookies(s stage) {
	s.floor()
	quarters := []color.NRGBA{{R: 255, A: 255}, {G: 255, A: 255}, {B: 255, A: 255}, {R: 255, G: 255, B: 255}}
	colours := []render.Color{{R: 1, A: 1}, {G: 1, A: 1}, {B: 1, A: 1}, {A: 1}}
	cookie := addImage(s, s.w, "quarters", 32, 32, func(x, y int) color.NRGBA { return quarters[x/16+y/16*2] })
	sky := s.spawn(light.Ambient{Cookie: cookie}, position{X: 3})
	s.expect(1, func(x, y float64) render.Color { return colours[int(x-3+80)/16%2+int(80-y)/16%2*2] })

	must(s.T, s.w.Despawn(sky))
	s.spawn(light.Point{Cookie: cookie, Radius: 32}, transform.Rotation{Angle: math.Pi / 2})
	s.expect(1, func(x, y float64) render.Color {
		if min(math.Abs(x), math.Abs(y)) < 1 {
			return render.Color{}
		}
		return grey(0).Lerp(colours[int(y+32)/32+int(x+32)/32*2], float32(falloff(x, y, 32)))
	})

	// An image of this size is used from its first mipmap.
	addImage(s, s.w, "quarters", 640, 420, func(_, _ int) color.NRGBA { return quarters[1] })
	s.expect(1, func(x, y float64) render.Color { return render.Color{G: float32(falloff(x, y, 32)), A: 1} })
}

func hardShadows(s stage) {
	s.floor()
	s.spawn(light.Point{Radius: 200}, position{X: -30})
	crate := s.spawn(light.Occluder{Width: 10, Height: 10}, position{X: -5})
	shadowFrom := func(side float64) func(x, y float64) render.Color {
		return func(x, y float64) render.Color {
			// The near corners are 20 from the light, and 5 to each side.
			inside := min(x-side, (x+30)/4-math.Abs(y))
			if x < 0 && side == 0 {
				inside = min(math.Abs(y)-5, (x+30)/4-math.Abs(y))
			}
			switch {
			case math.Abs(inside) < 1.2 || math.Abs(x) < 1:
				return render.Color{}
			case inside > 0:
				return grey(0)
			}
			return grey(falloff(x+30, y, 200))
		}
	}
	s.expect(1, shadowFrom(0))
	if edge := s.buffer(0).At(51, 19).R; edge < 0.05 || edge > 0.6 {
		s.Errorf("a texel that the shadow's edge halves is %v", edge)
	}
	occluders := archetypes.NewAccessor[light.Occluder](s.w)
	must(s.T, occluders.Set(crate, light.Occluder{Width: 10, Height: 10, Dark: true}))
	s.expect(1, shadowFrom(-10))
	must(s.T, occluders.Set(crate, light.Occluder{Off: true}))
	s.expect(1, shadowFrom(1000))
}

func softShadows(s stage) {
	s.floor()
	s.spawn(light.Point{Radius: 400, Size: 12}, position{X: -70})
	// The same wall twice is no darker than once.
	for range 2 {
		s.spawn(light.Occluder{Shape: light.Chain, Points: []geom.Vec2{v(0, 0), v(0, -200)}}, position{X: -40})
	}
	s.expect(4, func(x, y float64) render.Color {
		// The line from the pixel past the wall's end meets the lamp this far from its middle.
		far := math.Hypot(x+70, y)
		across, depth := 30*y/far, ((x+40)*(x+70)+y*y)/far
		return grey(falloff(x+70, y, 400) * ease(0.5+across*far/depth/24))
	})
}

func sunShadows(s stage) {
	s.floor()
	s.spawn(light.Sun{Angle: -math.Pi / 2, ShadowLength: 30})
	s.spawn(light.Occluder{Width: 20, Height: 8}, position{Y: 20})
	s.expect(1, func(x, y float64) render.Color {
		switch inside := min(10-math.Abs(x), 16-y, y+14); {
		case math.Abs(inside) < 1.6:
			return render.Color{}
		case inside > 0:
			return grey(0)
		}
		return grey(1)
	})
}

func noLeaks(s stage) {
	s.floor()
	s.spawn(light.Point{Intensity: 1000, Size: 20}, position{X: -1.5, Y: 3})
	s.spawn(light.Sun{Intensity: 1000, Size: 0.1, Angle: 0.3})
	for i := range 100 {
		s.spawn(light.Occluder{Width: 0.5, Height: 3}, position{X: 0.25, Y: 3*float32(i) - 150}, render.Layer{Index: uint8(i % 2)})
	}
	s.expect(0, func(x, _ float64) render.Color {
		if x < 2 {
			return render.Color{}
		}
		return grey(0)
	})
}

func occlusion(s stage) {
	s.floor()
	s.spawn(light.Ambient{Occlusion: 0.9, OcclusionRadius: 20})
	for _, tile := range []position{{X: -130, Y: 70}, {X: -130, Y: -130}, {X: 70, Y: -130}} {
		s.spawn(light.Occluder{Width: 200, Height: 200}, tile)
	}
	s.expect(2, func(x, y float64) render.Color {
		if x < -29 || y < -29 {
			return render.Color{}
		}
		var hidden float64
		for i := range 360 {
			sin, cos := math.Sincos((float64(i) + 0.5) * math.Pi / 180)
			far := min((x+30)/max(-cos, 1e-9), (y+30)/max(-sin, 1e-9), 20) / 20
			hidden += (1 - far*far) * (1 - far*far) / 270
		}
		return grey(1 - 0.9*hidden)
	})
}

// toLamp is the unit vector from a point to a lamp.
func toLamp(x, y, height float64) (dx, dy, dz float64) {
	far := math.Sqrt(x*x + y*y + height*height)
	return -x / far, -y / far, height / far
}

func normals(s stage) {
	s.spawn(light.Ambient{Intensity: 0.1})
	s.spawn(light.Point{Color: render.Color{R: 0.5, A: 1}, Radius: 200, Height: 60}, position{X: -30})
	s.spawn(light.Point{Color: render.Color{B: 0.5, A: 1}, Radius: 200, Height: 60}, position{Y: 30})
	plain := s.floor()
	flat := s.shot()
	must(s.T, s.w.Despawn(plain))
	smooth := s.floor(sprite.Surface{})
	s.expect(1, func(x, y float64) render.Color {
		c := flat.RGBAAt(int(x+32), int(32-y))
		return render.RGB(c.R, c.G, c.B)
	})
	must(s.T, s.w.Despawn(smooth))

	// This is (-0.48, 0.6, 0.64).
	slope := addImage(s, s.w, "slope", 1, 1, func(_, _ int) color.NRGBA { return color.NRGBA{R: 66, G: 204, B: 209, A: 255} })
	s.floor(sprite.Surface{Normals: slope})
	s.expect(2, func(x, y float64) render.Color {
		lit := func(x, y float64) float32 {
			dx, dy, dz := toLamp(x, y, 60)
			return float32(0.1 + 0.5*falloff(x, y, 200)*max(-0.48*dx+0.6*dy+0.64*dz, 0)/dz)
		}
		return render.Color{R: lit(x+30, y), G: 0.1, B: lit(x, y-30), A: 1}
	})
}

func highlights(s stage) {
	s.spawn(light.Ambient{Intensity: 0.2})
	s.spawn(light.Point{Radius: 200, Height: 25}, position{X: 8})
	s.floor(sprite.Surface{Specular: 0.7, Shininess: 20}, sprite.Tint{Color: grey(0.125)})
	s.expect(2, func(x, y float64) render.Color {
		_, _, dz := toLamp(x-8, y, 25)
		lamp := falloff(x-8, y, 200)
		return grey(0.125*(0.2+lamp) + 0.7*lamp*math.Pow(math.Cos(math.Acos(dz)/2), 20))
	})
}

func toon(s stage) {
	s.spawn(light.Point{Radius: 36})
	s.floor(sprite.Surface{Steps: 3})
	s.expect(1, func(x, y float64) render.Color {
		shade := 3 * math.Sqrt(falloff(x, y, 36))
		if math.Abs(shade-math.Round(shade)) > 0.47 {
			return render.Color{}
		}
		return grey(math.Pow(math.Round(shade)/3, 2))
	})
}

func resolution(s stage) {
	settings := archetypes.Resource[light.Settings](s.w)
	settings.Resolution = 0.4
	defer func() { settings.Resolution = 0 }()
	s.floor()
	s.spawn(light.Point{Radius: 120}, position{X: 9, Y: -5})
	s.expect(1, func(x, y float64) render.Color {
		// The outermost pixels lie beyond the middles of the last texels.
		return grey(falloff(min(max(x, -30.8), 30.8)-9, min(max(y, -30.8), 30.8)+5, 120))
	})
	if b := s.buffer(0); b.Width != 26 || b.Height != 26 {
		s.Errorf("the buffer is %dx%d", b.Width, b.Height)
	}
}

func twoViews(s stage, d *direction) {
	half := func(left float32, layers render.Layers, middle geom.Vec2) render.View {
		view := render.Camera{Layers: layers}.View(transform.Pose{Position: middle}, v(32, 64), 1)
		view.Area, view.Background = geom.Rect{Min: v(left, 0), Max: v(left+32, 64)}, grey(0)
		return view
	}
	d.views = []render.View{half(0, 0b011, v(0, 0)), half(32, 0b101, v(100, 0))}
	s.floor()
	s.spawn(light.Point{Color: render.Color{R: 1, A: 1}, Radius: 150}, render.Layer{Index: 1}, light.Static{})
	group := s.spawn(render.SortGroup{}, render.Layer{Index: 2})
	s.spawn(light.Point{Color: render.Color{G: 1, A: 1}, Radius: 150}, transform.Parent{Entity: group}, position{X: 100})
	s.spawn(light.Occluder{Width: 4, Height: 500}, position{X: 5}, render.Layer{Index: 2}, light.Static{})
	left := func(x, y float64) render.Color { return render.Color{R: float32(falloff(x+16, y, 150)), A: 1} }
	s.expect(1, func(x, y float64) render.Color {
		if x < 0 {
			return left(x, y)
		}
		return render.Color{G: float32(falloff(x-16, y, 150)), A: 1}
	})
	d.views[1].Layers = 1
	s.expect(1, func(x, y float64) render.Color {
		if x < 0 {
			return left(x, y)
		}
		return grey(1)
	})
}

func blending(s stage, d *direction) {
	s.floor()
	s.spawn(light.Sun{Angle: -math.Pi / 2})
	d.mover = s.spawn(position{X: -30})
	s.spawn(light.Occluder{Width: 10, Height: 2}, position{Y: 40}, transform.Parent{Entity: d.mover})
	s.Frame(time.Second / 60)
	picture := s.Frame(time.Second / 40)
	// The picture is half a tick behind.
	now, _ := archetypes.NewReader[position](s.w).Get(d.mover)
	middle := 32 + int(now.X) - 5
	picture.ExpectOnly(image.Rect(middle-4, 0, middle+4, 64), grey(0))
	if got := light.NewLightAt(s.w).Brightness(v(now.X+4, 0)); got != 0 {
		s.Errorf("LightAt is %v under the latest tick's occluder", got)
	}
}

func steady(s stage, d *direction) {
	s.floor(sprite.Surface{})
	for _, components := range everything(addImage(s, s.w, "waves", 16, 8, waves)) {
		s.spawn(components...)
	}
	s.spawn(light.Point{}, light.Static{})
	d.mover = s.spawn(light.Occluder{}, light.Point{Size: 3}, position{X: -100})
	frame := func() { must(s.T, s.Advance(time.Second/60)) }
	for range 12 {
		frame()
	}
	if allocations := testing.AllocsPerRun(5, frame); allocations > 0 && !racing {
		s.Errorf("a frame allocates %v times", allocations)
	}
	moving := s.Work(frame)
	d.mover = 0
	frame()
	frame()
	if still := s.Work(frame); still.Passes != moving.Passes-1 || still.Uploads > 1 {
		s.Errorf("a still frame does %+v, and a moving one %+v", still, moving)
	}
}

func newDevice(s stage) {
	s.floor()
	s.spawn(light.Point{Radius: 50}, light.Static{})
	s.shot()
	must(s.T, s.Renderer.Open(nil))
	s.expect(2, func(x, y float64) render.Color {
		if falloff(x, y, 50) < 0.02 {
			return render.Color{}
		}
		return grey(falloff(x, y, 50))
	})
}
