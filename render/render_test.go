package render_test

import (
	"errors"
	"image"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/render/gpu/gputest"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

var white, red, green = render.RGB(255, 255, 255), render.RGB(255, 0, 0), render.RGB(0, 255, 0)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// custom is a package made from a function.
type custom func(r *core.Registrar)

func (custom) Info() core.Info {
	return core.Info{Name: "custom", Needs: []core.Package{sprite.Package{}}}
}
func (c custom) Register(r *core.Registrar) { c(r) }

func TestTheCameraAndTheViewAgreeWithThePixels(t *testing.T) {
	g := rendertest.Start(t, "80x40", sprite.Package{})
	w := g.World()
	w.Spawn(sprite.Sprite{Width: 4, Height: 2}, transform.Position{X: 6, Y: 3})
	screen := archetypes.Resource[render.Screen](w)
	for name, c := range map[string]struct {
		camera []any
		scale  float32
		want   image.Rectangle
	}{
		"none":          {[]any{}, 1, image.Rect(44, 16, 48, 18)},
		"high density":  {[]any{}, 2, image.Rect(48, 12, 56, 16)},
		"moved":         {[]any{render.Camera{}, transform.Position{X: 10, Y: -5}}, 1, image.Rect(34, 11, 38, 13)},
		"zoomed":        {[]any{render.Camera{Zoom: 3}}, 1, image.Rect(52, 8, 64, 14)},
		"fixed height":  {[]any{render.Camera{Height: 10}}, 2, image.Rect(56, 4, 72, 12)},
		"turned":        {[]any{render.Camera{}, transform.Rotation{Angle: math.Pi / 2}}, 1, image.Rect(42, 24, 44, 28)},
		"negative zoom": {[]any{render.Camera{Zoom: -1, Height: -1}}, 1, image.Rect(44, 16, 48, 18)},
	} {
		t.Run(name, func(t *testing.T) {
			camera := w.Spawn(c.camera...)
			screen.Scale = c.scale
			if around, _ := g.Shot().Find(white); around != c.want {
				t.Errorf("the sprite is at %v, want %v", around, c.want)
			}
			view, centre := archetypes.Resource[render.View](w), c.want.Min.Add(c.want.Max).Div(2)
			pixel, point := geom.Vec2{X: float32(centre.X), Y: float32(centre.Y)}, geom.Vec2{X: 6, Y: 3}
			if view.ToScreen(point).Sub(pixel).Length() > 1e-3 || view.ToWorld(pixel).Sub(point).Length() > 1e-3 {
				t.Errorf("the view takes %v to %v, and %v to %v", point, view.ToScreen(point), pixel, view.ToWorld(pixel))
			}
			must(t, w.Despawn(camera))
		})
	}
}

func TestTheCameraOfHighestPriorityIsUsedAndIsBlended(t *testing.T) {
	g := rendertest.Start(t, "40x40", sprite.Package{}, motion.Package{})
	g.World().Spawn(sprite.Sprite{Width: 2, Height: 2})
	g.World().Spawn(render.Camera{Zoom: 9})
	g.World().Spawn(render.Camera{Priority: 1}, motion.Velocity{X: 8 * 60})
	g.World().Spawn(render.Camera{Priority: 1, Zoom: 5})
	g.Frame(time.Second/40).ExpectOnly(image.Rect(15, 19, 17, 21), white)
}

func TestAnOverlayPassDrawsOverThePicture(t *testing.T) {
	g := rendertest.Start(t, "8x8", Dimmer{})
	archetypes.Resource[render.Settings](g.World()).Background = white
	g.Shot().Expect(image.Rect(0, 0, 8, 8), render.Color{R: 0.5, G: 0.5, B: 0.5}, 1)
}

// stripes draws items as upright bands, whose places a compute pass works out.
type stripes struct {
	list    render.List
	compute *gpu.ComputePipeline
	draw    *gpu.RenderPipeline
	fill    *gpu.BindGroup
	read    *gpu.BindGroup
}

const (
	stripeComputeWGSL = `
@group(0) @binding(0) var<storage, read_write> lefts: array<f32>;
@compute @workgroup_size(4) fn compute_main(@builtin(global_invocation_id) id: vec3u) { lefts[id.x] = f32(id.x) * 4.0 - 8.0; }`
	stripeWGSL = `
@group(1) @binding(0) var<storage, read> lefts: array<f32>;
@vertex fn vertex_main(@builtin(vertex_index) i: u32, @location(0) item: u32) -> @builtin(position) vec4f {
    return to_clip(vec2f(lefts[item] + f32(i & 1u) * 4.0, f32(i & 2u) * 8.0 - 8.0));
}
@fragment fn fragment_main() -> @location(0) vec4f { return vec4f(0.0, 1.0, 0.0, 1.0); }`
)

func made[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (s *stripes) prepare(f *render.Frame) {
	if d := f.Device; f.Fresh {
		lefts := made(d.NewBuffer("lefts", 16, gpu.StorageBuffer))
		written := made(d.NewLayout("fill", gpu.Binding{Kind: gpu.BindMutableStorage, Stages: gpu.ComputeStage}))
		read := made(d.NewLayout("read", gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.VertexStage}))
		s.fill, s.read = made(d.NewBindGroup(written, lefts)), made(d.NewBindGroup(read, lefts))
		s.compute = made(d.NewComputePipeline(gpu.ComputePipelineOptions{
			Shader: made(d.NewShader("fill", stripeComputeWGSL)), Layouts: []*gpu.Layout{written},
		}))
		s.draw = made(d.NewRenderPipeline(gpu.RenderPipelineOptions{
			Shader: made(d.NewShader("stripes", stripeWGSL+render.ViewWGSL())), Layouts: []*gpu.Layout{f.ViewLayout, read},
			Buffers: []gpu.VertexLayout{render.ItemLayout()}, Topology: gpu.TriangleStrip, Format: f.Format,
		}))
		s.list = made(f.NewList(s))
		s.list.Grow(4)
		for item, z := range []float32{1, -1, 2, -2} {
			s.list.Show(item, render.Z(z), 0, 0)
		}
	}
	pass := f.Encoder.Compute("fill")
	pass.SetPipeline(s.compute)
	pass.SetBindGroup(0, s.fill)
	pass.Dispatch(1, 1, 1)
	pass.End()
}

func (s *stripes) Draw(pass *gpu.RenderPass, _ uint16, first, count int) {
	pass.SetPipeline(s.draw)
	pass.SetBindGroup(1, s.read)
	pass.Draw(4, count, 0, first)
}

func TestAPackagesOwnItemsInterleaveWithSprites(t *testing.T) {
	for _, backend := range []string{"", "gl"} {
		t.Setenv("WEFT_BACKEND", backend)
		g := rendertest.Start(t, "16x16", custom(func(r *core.Registrar) { render.System(r, render.Prepare, new(stripes).prepare) }))
		g.World().Spawn(sprite.Sprite{Height: 8, Width: 16}, sprite.Tint{Color: red})
		work := g.Work(func() {
			p := g.Shot()
			for item, want := range []render.Color{green, red, green, red} {
				p.Expect(image.Rect(4*item, 4, 4*item+4, 12), want, 0)
			}
			p.Expect(image.Rect(0, 0, 16, 4), green, 0)
		})
		if work.Draws != 3 {
			t.Errorf("five items took %d draw calls, want 3", work.Draws)
		}
	}
}

func TestAFailingPassEndsTheGameWithItsName(t *testing.T) {
	for want, pass := range map[string]any{
		"custom.func: no ink": func(f *render.Frame) { f.Fail(errors.New("no ink")) },
		"custom.func: panic":  func(*render.Frame) { panic("oops") },
		"broken:1:":           func(f *render.Frame) error { _, err := f.Device.NewShader("broken", "fn ("); return err },
		"drawing:": func(f *render.Frame) {
			pass := f.Encoder.Render(gpu.RenderPassOptions{Target: f.Target})
			pass.Draw(3, 1, 0, 0)
			pass.End()
		},
	} {
		g := rendertest.Start(t, "8x8", custom(func(r *core.Registrar) { render.System(r, render.Overlay, pass) }))
		if err := g.Step(1); err == nil || !strings.Contains(err.Error(), want) || !g.Done() {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestAPassCannotWriteTheSimulation(t *testing.T) {
	_, err := core.New(nil, custom(func(r *core.Registrar) { render.System(r, render.Prepare, func(*render.Settings) {}) }))
	if err == nil || !strings.Contains(err.Error(), "render.Settings") {
		t.Errorf("got %v", err)
	}
}

func TestAPictureOfNoSizeIsSkippedAndOneTooLargeIsAnError(t *testing.T) {
	g := rendertest.Start(t, "8x8", sprite.Package{})
	g.World().Spawn(sprite.Sprite{})
	screen := archetypes.Resource[render.Screen](g.World())
	screen.Width = 0
	if work := g.Work(func() { must(t, g.Step(2)) }); work.Submits != 0 {
		t.Errorf("%d frames were drawn", work.Submits)
	}
	for width, want := range map[int]string{0: "0x8", 1 << 20: "1048576"} {
		screen.Width = width
		if _, err := g.Screenshot(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("a width of %d gives %v", width, err)
		}
	}
	screen.Width = 4
	g.Shot().ExpectOnly(image.Rect(0, 0, 4, 8), white)
}

func TestHeadlessOpensTheGPUOnlyForAScreenshot(t *testing.T) {
	gputest.Need(t)
	app, err := core.New([]string{"--size", "4x4"}, sprite.Package{})
	must(t, err)
	defer app.Close()
	renderer := archetypes.Resource[render.Renderer](app.World())
	if must(t, app.Step(3)); renderer.Device() != nil {
		t.Error("stepping opened a device")
	}
	_, err = app.Screenshot()
	must(t, err)
	drawn := renderer.Stats().Submits
	if must(t, app.Step(3)); renderer.Stats().Submits != drawn {
		t.Error("frames are drawn after a screenshot")
	}
}

func TestAFrameTakenByValueStopsTheStart(t *testing.T) {
	_, err := core.New(nil, custom(func(r *core.Registrar) { render.System(r, render.Prepare, func(render.Frame) {}) }))
	if err == nil || !strings.Contains(err.Error(), "take *render.Frame") {
		t.Errorf("got %v", err)
	}
}

func TestAListNeedsADrawer(t *testing.T) {
	if _, err := new(render.Frame).NewList(nil); err == nil {
		t.Error("a list was made with no drawer")
	}
}
