package gpu_test

import (
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

func errorOf[T any](value *T, err error) error {
	if value != nil {
		return nil
	}
	return err
}

func TestShaderErrorsSayWhere(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		wantError(t, errorOf(d.NewShader("glow.wgsl", "\nfn f() { let x = nowhere; }")), "glow.wgsl:2:18", "nowhere")
		wantError(t, errorOf(d.NewShader("glow.wgsl", "\n\nfn f() -> f32 { return vec4f().x + true; }")), "glow.wgsl:3:")
		wantError(t, errorOf(d.NewShader("glow.wgsl", "@fragment fn f() -> vec4f { return vec4f(); }")), `"glow.wgsl"`, "Entry point f")
		wantError(t, errorOf(d.NewShader("glow\x00\xff", "\x00")), ":1:1")
		wantError(t, errorOf(d.NewShader("glow", "")), "empty")
		wantError(t, errorOf(d.NewShader("glow", "// \xff")), "UTF-8")
		wantError(t, errorOf(d.NewShader("glow", "fn f()"+strings.Repeat("{", 10000))), "glow:1:")
	})
}

func TestBadCreationIsAnError(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		limits := d.Limits()
		texture := func(o gpu.TextureOptions) error { return errorOf(d.NewTexture(o)) }
		layout := func(b gpu.Binding) error { return errorOf(d.NewLayout("", b)) }
		uniform := must(d.NewLayout("camera", gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.VertexStage}))
		picture := must(d.NewLayout("picture", gpu.Binding{Kind: gpu.BindTexture, Stages: gpu.FragmentStage}))
		target, vertices := newTarget(d, 1, 1, gpu.RGBA8), must(d.NewBuffer("vertices", 16, gpu.VertexBuffer))
		floats := must(d.NewTexture(gpu.TextureOptions{Width: 1, Height: 1, Format: gpu.R32Float, Usage: gpu.Sampled}))
		foreign := must(gputest.Device(t).NewBuffer("foreign", 16, gpu.UniformBuffer))
		released := must(d.NewBuffer("old", 16, gpu.UniformBuffer))
		released.Release()
		good := quadOptions(d, gpu.RenderPipelineOptions{})
		pipeline := func(change func(o *gpu.RenderPipelineOptions)) error {
			o := good
			change(&o)
			return errorOf(d.NewRenderPipeline(o))
		}
		attribute := func(stride int, a gpu.VertexAttribute) error {
			return pipeline(func(o *gpu.RenderPipelineOptions) {
				o.Buffers = append(o.Buffers[:1:1], gpu.VertexLayout{Stride: stride, Attributes: []gpu.VertexAttribute{a}})
			})
		}
		alive := d.Stats().Objects

		if side := limits.MaxTextureSize; side*side*gpu.RGBA32Float.PixelSize() > limits.MaxBufferSize {
			wantError(t, texture(gpu.TextureOptions{Width: side, Height: side, Format: gpu.RGBA32Float}), "bytes")
		}
		for _, c := range []struct {
			err  error
			want string
		}{
			{errorOf(d.NewBuffer("empty", 0, 0)), `buffer "empty": size 0`},
			{errorOf(d.NewBuffer("", limits.MaxBufferSize+1, 0)), "limit"},
			{errorOf(d.NewBuffer("", 4, 1<<9)), "unknown usage"},
			{texture(gpu.TextureOptions{Label: "flat", Width: 4}), `texture "flat": size 4x0`},
			{texture(gpu.TextureOptions{Width: limits.MaxTextureSize + 1, Height: 1}), "limit"},
			{texture(gpu.TextureOptions{Width: 4, Height: 1, MipLevels: 4}), "allows 1 to 3"},
			{texture(gpu.TextureOptions{Width: 1, Height: 1, Format: 99}), "unknown Format(99)"},
			{texture(gpu.TextureOptions{Width: 1, Height: 1, Usage: 64}), "unknown usage"},
			{texture(gpu.TextureOptions{Width: 1, Height: 1, Format: gpu.RGBA8SRGB, Usage: gpu.StorageTexture}), "not allowed"},
			{layout(gpu.Binding{}), "set Stages"},
			{layout(gpu.Binding{Kind: 9, Stages: gpu.VertexStage}), "unknown kind"},
			{layout(gpu.Binding{Kind: gpu.BindStorageTexture, Stages: gpu.ComputeStage, Format: -1}), "unknown Format"},
			{layout(gpu.Binding{Kind: gpu.BindMutableStorage, Stages: gpu.VertexStage}), "VERTEX_WRITABLE_STORAGE"},
			{errorOf(d.NewBindGroup(nil)), "layout is nil"},
			{errorOf(d.NewBindGroup(uniform)), `bind group "camera": 0 resources for 1`},
			{errorOf(d.NewBindGroup(uniform, nil)), "binding 0: the resource is nil"},
			{errorOf(d.NewBindGroup(uniform, (*gpu.Buffer)(nil))), "is nil"},
			{errorOf(d.NewBindGroup(uniform, new(gpu.Buffer))), "is nil"},
			{errorOf(d.NewBindGroup(uniform, released)), `buffer "old" was released`},
			{errorOf(d.NewBindGroup(uniform, foreign)), "another device"},
			{errorOf(d.NewBindGroup(uniform, target)), "wrong kind"},
			{errorOf(d.NewBindGroup(picture, vertices)), "wrong kind"},
			{errorOf(d.NewBindGroup(uniform, vertices)), "UNIFORM"},
			{errorOf(d.NewBindGroup(picture, target)), "usage Sampled"},
			{errorOf(d.NewBindGroup(picture, floats)), "filterable"},
			{pipeline(func(o *gpu.RenderPipelineOptions) { o.Shader = nil }), "shader is nil"},
			{pipeline(func(o *gpu.RenderPipelineOptions) { o.Vertex = "missing" }), "missing"},
			{pipeline(func(o *gpu.RenderPipelineOptions) { o.Layouts = []*gpu.Layout{nil} }), "group 0"},
			{pipeline(func(o *gpu.RenderPipelineOptions) { o.Layouts = slices.Repeat([]*gpu.Layout{uniform}, 40) }), "40"},
			{pipeline(func(o *gpu.RenderPipelineOptions) { o.Buffers = nil }), "not provided"},
			{pipeline(func(o *gpu.RenderPipelineOptions) { o.Format = gpu.Depth32Float }), "not a colour format"},
			{pipeline(func(o *gpu.RenderPipelineOptions) { o.Format, o.Blend = gpu.RGBA32Float, gpu.Alpha }), "Rgba32Float is not"},
			{pipeline(func(o *gpu.RenderPipelineOptions) { o.Topology = 7 }), "unknown topology"},
			{pipeline(func(o *gpu.RenderPipelineOptions) { o.Blend = -1 }), "unknown blend"},
			{pipeline(func(o *gpu.RenderPipelineOptions) { o.Depth = 4 }), "unknown depth"},
			{attribute(-4, gpu.VertexAttribute{Location: 3}), "stride -4"},
			{attribute(6, gpu.VertexAttribute{Location: 3}), "stride 6"},
			{attribute(4, gpu.VertexAttribute{Location: 3, Format: 99}), "out of range"},
			{attribute(4, gpu.VertexAttribute{Location: 1}), "location"},
			{attribute(4, gpu.VertexAttribute{Location: 4000}), "4000"},
			{errorOf(d.NewComputePipeline(gpu.ComputePipelineOptions{})), "shader is nil"},
			{errorOf(d.NewComputePipeline(gpu.ComputePipelineOptions{Shader: good.Shader})), "compute_main"},
			{vertices.Read(14, make([]byte, 3)), "outside"},
			{released.Read(0, nil), "released"},
			{(*gpu.Buffer)(nil).Read(0, nil), "is nil"},
			{d.Surface().Configure(1, 1, true), "no window"},
		} {
			wantError(t, c.err, c.want)
		}
		if got := d.Stats().Objects; got != alive {
			t.Errorf("failures changed the objects alive from %d to %d", alive, got)
		}
		submit(t, d.Begin())
	})
}

func TestBadCommandsFailOnlyTheirSubmit(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		target, depth := newTarget(d, 1, 1, gpu.RGBA8), newTarget(d, 2, 2, gpu.Depth32Float)
		plain := must(d.NewTexture(gpu.TextureOptions{Width: 1, Height: 1, Format: gpu.R8}))
		quads := bufferOf(d, gpu.VertexBuffer, quad{area: everywhere, color: green})
		numbers := bufferOf[uint32](d, gpu.StorageBuffer, 1)
		double, numbersGroup := doubler(d, numbers)
		pipeline := quadPipeline(d, gpu.RenderPipelineOptions{})
		needsGroup := quadPipeline(d, gpu.RenderPipelineOptions{Layouts: []*gpu.Layout{must(d.NewLayout("camera", gpu.Binding{Stages: gpu.VertexStage}))}})
		needsDepth := quadPipeline(d, gpu.RenderPipelineOptions{Depth: gpu.DepthTest})
		foreign := newTarget(gputest.Device(t), 1, 1, gpu.RGBA8)
		released := must(d.NewBuffer("old", 4, gpu.VertexBuffer))
		released.Release()
		whole := image.Rect(0, 0, 1, 1)

		type encoder = *gpu.Encoder
		type pass = *gpu.RenderPass
		start := func(o gpu.RenderPassOptions) func(encoder) { return func(e encoder) { e.Render(o).End() } }
		render := func(record func(pass)) func(encoder) {
			return func(e encoder) {
				p := e.Render(gpu.RenderPassOptions{Label: "world", Target: target})
				record(p)
				p.End()
			}
		}
		bound := func(record func(pass)) func(encoder) {
			return render(func(p pass) { p.SetPipeline(pipeline); p.SetVertexBuffer(0, quads, 0); record(p) })
		}
		compute := func(record func(*gpu.ComputePass)) func(encoder) {
			return func(e encoder) { p := e.Compute("sums"); record(p); p.End() }
		}
		for _, c := range []struct {
			want   string
			record func(encoder)
		}{
			{"multiples of 4", func(encoder) { quads.Write(2, make([]byte, 4)) }},
			{"multiples of 4", func(encoder) { quads.Write(0, make([]byte, 3)) }},
			{"outside", func(encoder) { quads.Write(24, make([]byte, 4)) }},
			{"outside", func(encoder) { quads.Write(-4, make([]byte, 4)) }},
			{"outside", func(encoder) { quads.Write(math.MaxInt-3, make([]byte, 8)) }},
			{"was released", func(encoder) { released.Write(0, make([]byte, 4)) }},
			{"no level 1", func(encoder) { target.Write(1, whole, red[:]) }},
			{"outside level 0", func(encoder) { target.Write(0, image.Rect(1, 0, 2, 1), red[:]) }},
			{"outside level 0", func(encoder) { target.Write(0, image.Rectangle{Min: whole.Max}, red[:]) }},
			{"needs 4 bytes, not 3", func(encoder) { target.Write(0, whole, red[:3]) }},
			{"only a pass can write", func(encoder) { depth.Write(0, whole, red[:]) }},
			{"outside", func(e encoder) { e.CopyBuffer(numbers, 0, quads, 0, 8) }},
			{"outside", func(e encoder) { e.CopyBuffer(numbers, 0, quads, 0, -4) }},
			{"source is nil", func(e encoder) { e.CopyBuffer(numbers, 0, nil, 0, 4) }},
			{"same buffer", func(e encoder) { e.CopyBuffer(quads, 0, quads, 4, 4) }},
			{"is nil", func(e encoder) { e.CopyTexture(nil, target) }},
			{"copy-compatible", func(e encoder) { e.CopyTexture(plain, target) }},
			{"same", func(e encoder) { e.CopyTexture(target, target) }},
			{"target is nil", start(gpu.RenderPassOptions{})},
			{"another device", start(gpu.RenderPassOptions{Target: foreign})},
			{"usage RenderTarget", start(gpu.RenderPassOptions{Target: plain})},
			{"not a color format", start(gpu.RenderPassOptions{Target: depth})},
			{"must be Depth32Float", start(gpu.RenderPassOptions{Target: target, Depth: target})},
			{"differing sizes", start(gpu.RenderPassOptions{Target: target, Depth: depth})},
			{`pass "world" is still open`, func(e encoder) { e.Render(gpu.RenderPassOptions{Label: "world", Target: target}) }},
			{`pass "sums" is still open`, func(e encoder) { e.Compute("sums"); e.CopyBuffer(numbers, 0, quads, 0, 4) }},
			{"pass has ended", render(func(p pass) { p.End() })},
			{"pipeline must be set", render(func(p pass) { p.Draw(3, 1, 0, 0) })},
			{`pass "world": SetPipeline: the pipeline is nil`, render(func(p pass) { p.SetPipeline(nil) })},
			{"ncompatible", render(func(p pass) { p.SetPipeline(needsDepth) })},
			{"vertex buffer 0", render(func(p pass) { p.SetPipeline(pipeline); p.Draw(4, 1, 0, 0) })},
			{"was released", render(func(p pass) { p.SetVertexBuffer(0, released, 0) })},
			{"outside", render(func(p pass) { p.SetVertexBuffer(0, quads, 24) })},
			{"4000", render(func(p pass) { p.SetVertexBuffer(4000, quads, 0) })},
			{"VERTEX", render(func(p pass) { p.SetVertexBuffer(0, numbers, 0) })},
			{"INDEX", render(func(p pass) { p.SetIndexBuffer(quads, gpu.Index16) })},
			{"unknown index format", render(func(p pass) { p.SetIndexBuffer(quads, 2) })},
			{"4000", render(func(p pass) { p.SetBindGroup(4000, numbersGroup) })},
			{"bind group is nil", render(func(p pass) { p.SetBindGroup(0, nil) })},
			{"index 0", bound(func(p pass) { p.SetPipeline(needsGroup); p.Draw(4, 1, 0, 0) })},
			{"not compatible", bound(func(p pass) { p.SetPipeline(needsGroup); p.SetBindGroup(0, numbersGroup); p.Draw(4, 1, 0, 0) })},
			{"negative", bound(func(p pass) { p.Draw(4, -1, 0, 0) })},
			{"beyond limit", bound(func(p pass) { p.Draw(4, math.MaxInt32, 0, math.MaxInt32) })},
			{"ndex buffer", bound(func(p pass) { p.DrawIndexed(3, 1, 0, 0, 0) })},
			{"INDIRECT", bound(func(p pass) { p.DrawIndirect(quads, 0) })},
			{"pipeline must be set", compute(func(p *gpu.ComputePass) { p.Dispatch(1, 1, 1) })},
			{"index 0", compute(func(p *gpu.ComputePass) { p.SetPipeline(double); p.Dispatch(1, 1, 1) })},
			{"dispatch group size", compute(func(p *gpu.ComputePass) {
				p.SetPipeline(double)
				p.SetBindGroup(0, numbersGroup)
				p.Dispatch(1, math.MaxInt32, 1)
			})},
		} {
			draw(t, d, target, func(p pass) { p.SetPipeline(pipeline); p.SetVertexBuffer(0, quads, 0); p.Draw(4, 1, 0, 0) })
			e := d.Begin()
			e.Render(gpu.RenderPassOptions{Target: target, Clear: true}).End()
			c.record(e)
			wantError(t, e.Submit(), c.want)
			wantPixels(t, target, green)
		}
	})
}

func TestEncoderOutOfOrder(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		target := newTarget(d, 1, 1, gpu.RGBA8)
		d.Begin().Render(gpu.RenderPassOptions{Target: target, Clear: true, ClearColor: [4]float32{1, 1, 1, 1}}).Draw(3, 1, 0, 0)
		e := d.Begin()
		submit(t, e)
		wantPixels(t, target, blank)

		wantError(t, e.Submit(), "call Begin")
		e.Compute("late").End()
		wantError(t, d.Begin().Submit(), "Compute", "call Begin")

		// A write's error outlasts a creation, a read and a Begin, and spares the valid writes.
		target.Write(3, image.Rectangle{}, nil)
		target.Write(0, image.Rect(0, 0, 1, 1), red[:])
		must(d.NewSampler(gpu.SamplerOptions{}))
		wantPixels(t, target, red)
		wantError(t, d.Begin().Submit(), "no level 3")
	})
}

func TestReleaseWhileInUse(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		numbers, result := bufferOf[uint32](d, gpu.StorageBuffer, 21), must(d.NewBuffer("result", 4, 0))
		pipeline, group := doubler(d, numbers)
		target := newTarget(d, 1, 1, gpu.RGBA8)
		e := d.Begin()
		pass := e.Render(gpu.RenderPassOptions{Target: target, Clear: true})
		target.Release()
		pass.End()
		p := e.Compute("double")
		p.SetPipeline(pipeline)
		p.SetBindGroup(0, group)
		pipeline.Release()
		group.Release()
		p.Dispatch(1, 1, 1)
		p.End()
		e.CopyBuffer(result, 0, numbers, 0, 4)
		numbers.Release()
		numbers.Release()
		(*gpu.Buffer)(nil).Release()
		(*gpu.Texture)(nil).Release()
		submit(t, e)
		wantContents[uint32](t, result, 42)
	})
}

func TestUseAfterClose(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		target, b := newTarget(d, 1, 1, gpu.RGBA8), bufferOf[uint32](d, 0, 1)
		d.StartTiming()
		e := d.Begin()
		p := e.Render(gpu.RenderPassOptions{Target: target})
		d.Close()
		d.Close()

		p.Draw(3, 1, 0, 0)
		p.End()
		b.Write(0, red[:])
		target.Write(0, image.Rect(0, 0, 1, 1), red[:])
		b.Release()
		d.Wait()
		_, readErr := target.Read()
		_, timingErr := d.Timings()
		for i, err := range []error{e.Submit(), d.Begin().Submit(), b.Read(0, nil), readErr, timingErr, errorOf(d.NewBuffer("", 4, 0))} {
			if !errors.Is(err, gpu.ErrClosed) {
				t.Errorf("call %d: error is %v, want ErrClosed", i, err)
			}
		}
		if d.StartTiming() || d.Stats().Objects != 0 {
			t.Errorf("a closed device has timing, or objects: %+v", d.Stats())
		}
	})
}

func TestWriteToNilPanicsByName(t *testing.T) {
	defer func() {
		if got := recover(); got != "gpu: Buffer.Write: the buffer is nil" {
			t.Errorf("panicked with %v", got)
		}
	}()
	(*gpu.Buffer)(nil).Write(0, nil)
}
