package render3d_test

import (
	"image"
	"math"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/views"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform3d"
)

type (
	vec   = geom3.Vec3
	point = geom3.Point
)

const side = 64

// A card is a flat rectangle, from a centre and half of each of two sides. Its front is where across × up points.
type card struct {
	center              point
	across, up          vec
	color, emission     vec
	metallic, roughness float32
	// bare draws it as depth alone, for the filter to colour, in a view that has filters.
	bare bool
}

const cardWGSL = `
struct Card {
	@location(0) center: vec3f, @location(1) across: vec3f, @location(2) up: vec3f,
	@location(3) color: vec3f, @location(4) emission: vec3f, @location(5) finish: vec3f,
}
struct Corner {
	@builtin(position) clip: vec4f, @location(0) position: vec3f, @location(1) normal: vec3f,
	@location(2) color: vec3f, @location(3) emission: vec3f, @location(4) finish: vec3f,
}
@vertex fn vertex_main(c: Card, @builtin(vertex_index) i: u32) -> Corner {
	let p = c.center + c.across * (f32(i & 1u) * 2.0 - 1.0) + c.up * (f32(i & 2u) - 1.0);
	return Corner(to_clip(p), p, normalize(cross(c.across, c.up)), c.color, c.emission, c.finish);
}
@fragment fn fragment_main(in: Corner) -> @location(0) vec4f {
	var s = surface(in.position, in.normal, in.color);
	s.emission = in.emission;
	s.metallic = in.finish.x;
	s.roughness = 1.0 - in.finish.y;
	s.outdoors = 1.0;
	return shade(s);
}`

// bareWGSL shows a bare surface's place, and the metres that a pixel spans down a level one.
const bareWGSL = `
fn filter_pixel(p: Pixel) -> vec4f {
	if p.blank && !p.far {
		let span = length(footprint(p.position, vec3f(0.0, 1.0, 0.0))[1]);
		return vec4f(-p.position.z / 10.0, span, length(place_of(p.position) - p.at), 1.0);
	}
	return p.color;
}`

// A set is a game that draws cards. The tests share one, since compiling its shader is most of their time.
type set struct {
	*rendertest.Game
	t       *testing.T
	w       *archetypes.World
	cards   []card
	spawned []archetypes.Entity
	views   *render3d.Views
	frame   *render3d.Frame
	hills   render3d.HillShadows
}

func (*set) Info() core.Info {
	return core.Info{Name: "set", Needs: []core.Package{render3d.Package{}, views.Package{}, sprite.Package{}}}
}

func (s *set) Register(r *core.Registrar) {
	var program *render3d.Program
	var kernel *render3d.Kernel
	var buffers [2]*gpu.Buffer
	var rows [][6]vec
	r.System(phases.PreRender, func(v *render3d.Views) { s.views = v })
	render.System(r, render.Prepare, func(flat *render.Frame, f *render3d.Frame) {
		if s.frame = f; flat.Fresh {
			layout := gpu.VertexLayout{Stride: 72, PerInstance: true}
			for i := range 6 {
				layout.Attributes = append(layout.Attributes, gpu.VertexAttribute{Location: i, Offset: 12 * i, Format: gpu.Float32x3})
			}
			program = f.NewProgram(render3d.ProgramOptions{
				Label: "cards", Source: cardWGSL, Buffers: []gpu.VertexLayout{layout}, Topology: gpu.TriangleStrip, Cull: gpu.CullBack,
			})
			kernel = f.NewKernel("bare", bareWGSL)
			for i := range buffers {
				var err error
				buffers[i], err = flat.Device.NewBuffer("cards", 72*64, gpu.VertexBuffer)
				flat.Fail(err)
			}
		}
		for i, v := range f.Views {
			f.Views[i].Hills = s.hills
			rows = rows[:0]
			for _, c := range s.cards {
				rows = append(rows, [6]vec{c.center.Sub(v.Eye), c.across, c.up, c.color, c.emission, {X: c.metallic, Y: 1 - c.roughness}})
			}
			buffers[v.Index].Write(0, gpu.Bytes(rows))
		}
	})
	paint := func(pass render3d.Pass) {
		frustum := &pass.View.Frustum
		if pass.Phase == render3d.Shadow {
			frustum = &pass.View.Cascades[pass.Cascade]
		}
		for i, c := range s.cards {
			center := c.center.Sub(pass.View.Eye)
			box := geom3.Bounds([]vec{center.Add(c.across).Add(c.up), center.Sub(c.across).Sub(c.up)})
			if (c.bare && pass.View.Filtered) == (pass.Phase == render3d.Bare) && frustum.HitsBox(box) && program.Use(pass) {
				pass.SetVertexBuffer(0, buffers[pass.View.Index], 0)
				pass.Draw(4, 1, 0, i)
			}
		}
	}
	render3d.Paint(r, render3d.Shadow, paint)
	render3d.Paint(r, render3d.Opaque, paint)
	render3d.Paint(r, render3d.Bare, paint)
	render3d.Filter(r, render3d.Opaque, func(pass *render3d.FilterPass) { kernel.Run(pass) })
}

// spawn adds an entity until the end of the present test.
func (s *set) spawn(components ...any) archetypes.Entity {
	e := s.w.Spawn(components...)
	s.spawned = append(s.spawned, e)
	return e
}

func (s *set) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func change[T any](s *set, e archetypes.Entity, value T) {
	s.must(archetypes.NewAccessor[T](s.w).Add(e, value))
}

// dark takes away the light of the default atmosphere.
func (s *set) dark() { s.spawn(render3d.Atmosphere{}) }

func (s *set) shot() picture { return picture{s.Shot().RGBA, s} }

type picture struct {
	*image.RGBA
	s *set
}

// light returns the linear colour of a pixel.
func (p picture) light(x, y int) vec {
	c := p.RGBAAt(x, y)
	linear := render.RGB(c.R, c.G, c.B)
	return vec{X: linear.R, Y: linear.G, Z: linear.B}
}

func (p picture) expect(x, y int, want vec) {
	p.s.t.Helper()
	if got := p.light(x, y); got.Sub(want).Length() > 0.004+0.02*want.Length() {
		p.s.t.Errorf("pixel (%d, %d) is %.3f, want %.3f", x, y, got, want)
	}
}

// at returns the linear colour at which a camera shows a point.
func (p picture) at(camera archetypes.Entity, where point) vec {
	p.s.t.Helper()
	v, _ := p.s.views.Of(camera)
	pixel, ok := v.ToScreen(where)
	if !ok || !image.Pt(int(pixel.X), int(pixel.Y)).In(p.Rect) {
		p.s.t.Fatalf("%v is out of sight, at %v", where, pixel)
	}
	return p.light(int(pixel.X), int(pixel.Y))
}

func grey(x float32) vec { return vec{X: x, Y: x, Z: x} }

// wall faces a camera at the origin from a distance.
func wall(distance float64, half float32, color vec) card {
	return card{center: point{Z: -distance}, across: vec{X: half}, up: vec{Y: half}, color: color, roughness: 1}
}

// glowing is a wall that shows a colour whatever the light.
func glowing(distance float64, half float32, color vec) card {
	c := wall(distance, half, vec{})
	c.emission, c.metallic = color, 1
	return c
}

// level faces up.
func level(center point, half float32) card {
	return card{center: center, across: vec{X: half}, up: vec{Z: -half}, color: grey(1), roughness: 1}
}

func looking(from point, along vec) []any {
	return []any{transform3d.Position(from), transform3d.Rotation(geom3.Facing(along))}
}

// square is a camera in whose view a metre, a metre away, is half the picture.
var square = render3d.Camera{FieldOfView: math.Pi / 2}

func pixel(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func TestViews(t *testing.T) {
	s := new(set)
	s.Game = rendertest.Start(t, "64x64", s)
	s.w = s.World()
	for _, c := range []struct {
		name string
		run  func(*set)
	}{
		{"perspective and depth", testPerspective}, {"orthographic", testOrthographic}, {"samples", testSamples},
		{"filters", testFilters}, {"temporal", testTemporal}, {"picking", testPicking}, {"split screen", testSplitScreen}, {"sprites over it", testSprites},
		{"sun", testSun}, {"metal", testMetal}, {"sky", testSky}, {"fog", testFog}, {"weather", testWeather},
		{"point lights", testPointLights}, {"many lights", testManyLights},
		{"shadows", testShadows}, {"hills", testHills}, {"still shadows", testStillShadows}, {"far from the origin", testFarOut},
		{"absurd values", testAbsurdValues}, {"steady frames", testSteadyFrames},
	} {
		t.Run(c.name, func(t *testing.T) {
			s.t = t
			t.Cleanup(func() {
				for _, e := range s.spawned {
					s.must(s.w.Despawn(e))
				}
				s.spawned, s.cards = nil, nil
			})
			c.run(s)
		})
	}
}

func TestTheManualsFloor(t *testing.T) {
	g := rendertest.Start(t, "16x16", Floor{})
	g.World().Spawn(render3d.Camera{Smoothing: render3d.NoSmoothing}, transform3d.Position{Y: 2})
	g.World().Spawn(render3d.Sun{Intensity: 1, Shadows: render3d.Shadows{Off: true}})
	shot := g.Shot()
	shot.Expect(image.Rect(0, 0, 16, 8), render.RGB(0, 0, 0), 0)
	shot.Expect(image.Rect(0, 12, 16, 16), render.RGB(255, 255, 255), 3)
}
