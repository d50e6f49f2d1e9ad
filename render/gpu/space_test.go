package gpu_test

import (
	"image"
	"slices"
	"testing"

	"github.com/weft-engine/weft/render/gpu"
)

// These are the parts that drawing in space needs. They share a device, which is dear to open.
func TestDrawingInSpace(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		t.Run("viewports", func(t *testing.T) { testViewports(t, d) })
		t.Run("culling", func(t *testing.T) { testCulling(t, d) })
		t.Run("multisampling", func(t *testing.T) { testMultisampling(t, d) })
		t.Run("shadows", func(t *testing.T) { testShadows(t, d) })
		t.Run("wrapping", func(t *testing.T) { testWrapping(t, d) })
		t.Run("vertex formats", func(t *testing.T) { testVertexFormats(t, d) })
		t.Run("misuse", func(t *testing.T) { testMisuseInSpace(t, d) })
	})
}

func multisampled(d *gpu.Device, width int, format gpu.Format) *gpu.Texture {
	return must(d.NewTexture(gpu.TextureOptions{Width: width, Height: 1, Format: format, Usage: gpu.RenderTarget, Samples: 4}))
}

func drawQuads(d *gpu.Device, p *gpu.RenderPass, pipeline *gpu.RenderPipeline, quads ...quad) {
	p.SetPipeline(pipeline)
	p.SetVertexBuffer(0, bufferOf(d, gpu.VertexBuffer, quads...), 0)
	p.Draw(4, len(quads), 0, 0)
}

func testViewports(t *testing.T, d *gpu.Device) {
	target := newTarget(d, 4, 3, gpu.RGBA8)
	draw(t, d, target, func(p *gpu.RenderPass) {
		p.SetViewport(image.Rect(1, 2, 3, 3))
		drawQuads(d, p, quadPipeline(d, gpu.RenderPipelineOptions{}), quad{area: column(0, 2), color: red}, quad{area: column(1, 2), color: blue})
	})
	wantPixels(t, target, append(make([]pixel, 8), blank, red, blue, blank)...)
}

func testCulling(t *testing.T, d *gpu.Device) {
	target, indices := newTarget(d, 2, 1, gpu.RGBA8), bufferOf[uint16](d, gpu.IndexBuffer, 0, 1, 2, 3)
	quads := bufferOf(d, gpu.VertexBuffer, quad{area: column(0, 2), color: red}, quad{area: [4]float32{1, -1, 0, 1}, color: blue})
	arguments := bufferOf[uint32](d, gpu.IndirectBuffer, 9, 4, 2, 0, 0, 0)
	for cull, want := range map[gpu.Cull][]pixel{gpu.CullNone: {red, blue}, gpu.CullBack: {red, blank}, gpu.CullFront: {blank, blue}} {
		draw(t, d, target, func(p *gpu.RenderPass) {
			p.SetPipeline(quadPipeline(d, gpu.RenderPipelineOptions{Cull: cull}))
			p.SetVertexBuffer(0, quads, 0)
			p.SetIndexBuffer(indices, gpu.Index16)
			p.DrawIndexedIndirect(arguments, 4)
		})
		wantPixels(t, target, want...)
	}
}

func testMultisampling(t *testing.T, d *gpu.Device) {
	samples, depth, resolved := multisampled(d, 4, gpu.RGBA8), multisampled(d, 4, gpu.Depth32Float), newTarget(d, 4, 1, gpu.RGBA8)
	solid := quadPipeline(d, gpu.RenderPipelineOptions{Samples: 4, Depth: gpu.DepthWrite})
	over := quadPipeline(d, gpu.RenderPipelineOptions{Samples: 4, Depth: gpu.DepthIgnore})
	timed := d.TimePasses(true)
	e := d.Begin()
	p := e.Render(gpu.RenderPassOptions{Label: "depth", Depth: depth, Clear: true})
	drawQuads(d, p, quadPipeline(d, gpu.RenderPipelineOptions{Samples: 4, Depth: gpu.DepthWrite, DepthOnly: true}), quad{column(2, 4), red, 1})
	p.End()
	p = e.Render(gpu.RenderPassOptions{Label: "scene", Target: samples, Depth: depth, Resolve: resolved, Discard: true})
	// The first covers a pixel and a half. The second is hidden by the first pass in one pixel. The last is behind everything.
	drawQuads(d, p, solid, quad{[4]float32{-1, -1, -0.25, 1}, red, 0.5}, quad{column(1, 2), green, 0.5})
	drawQuads(d, p, over, quad{column(3, 4), blue, 0})
	p.End()
	submit(t, e)
	wantPixels(t, resolved, red, pixel{128, 0, 0, 128}, blank, blue)

	if d.Wait(); timed {
		var labels []string
		for _, pass := range d.PassTimes(nil) {
			labels = append(labels, pass.Label)
		}
		if !slices.Equal(labels, []string{"depth", "scene"}) {
			t.Errorf("the timed passes are %q", labels)
		}
		d.TimePasses(false)
	}

	e = d.Begin()
	e.Render(gpu.RenderPassOptions{Target: samples, Resolve: resolved}).End()
	submit(t, e)
	wantPixels(t, resolved, blank, blank, blank, blank)
}

func testShadows(t *testing.T, d *gpu.Device) {
	shadows := must(d.NewTexture(gpu.TextureOptions{Width: 4, Height: 1, Format: gpu.Depth32Float, Usage: gpu.RenderTarget | gpu.Sampled}))
	// The depth rises by an eighth in each texel, from 0.3125 in the middle of the first.
	ramp := must(d.NewShader("ramp", `
@vertex fn vertex_main(@builtin(vertex_index) v: u32) -> @builtin(position) vec4f {
	return vec4f(f32(v & 1) * 2 - 1, f32(v >> 1) * 2 - 1, 0.25 + f32(v & 1) / 2, 1);
}
@fragment fn cut(@builtin(position) at: vec4f) { if at.x > 3 { discard; } }`))
	layout := must(d.NewLayout("shadows",
		gpu.Binding{Kind: gpu.BindDepthTexture, Stages: gpu.FragmentStage}, gpu.Binding{Kind: gpu.BindComparisonSampler, Stages: gpu.FragmentStage}))
	group := must(d.NewBindGroup(layout, shadows, must(d.NewSampler(gpu.SamplerOptions{Compare: true}))))
	light := fill(d, `
@group(0) @binding(0) var shadows: texture_depth_2d;
@group(0) @binding(1) var compare: sampler_comparison;
@fragment fn fragment_main(@builtin(position) at: vec4f) -> @location(0) vec4f {
	return vec4f(textureSampleCompareLevel(shadows, compare, vec2f(at.x / 4, 0.5), 0.5));
}`, layout)
	target := newTarget(d, 4, 1, gpu.RGBA8)
	for _, c := range []struct {
		fragment string
		want     []pixel
	}{
		{"", []pixel{white, white, blank, blank}},
		{"cut", []pixel{white, white, blank, white}},
	} {
		e := d.Begin()
		p := e.Render(gpu.RenderPassOptions{Depth: shadows, Clear: true})
		p.SetPipeline(must(d.NewRenderPipeline(gpu.RenderPipelineOptions{
			Shader: ramp, Fragment: c.fragment, Topology: gpu.TriangleStrip, DepthOnly: true, Depth: gpu.DepthWrite,
		})))
		p.Draw(4, 1, 0, 0)
		p.End()
		submit(t, e)
		draw(t, d, target, func(p *gpu.RenderPass) { p.SetPipeline(light); p.SetBindGroup(0, group); p.Draw(3, 1, 0, 0) })
		wantPixels(t, target, c.want...)
	}
}

func testWrapping(t *testing.T, d *gpu.Device) {
	picture := must(d.NewTexture(gpu.TextureOptions{Width: 2, Height: 2, Usage: gpu.Sampled}))
	picture.Write(0, image.Rect(0, 0, 2, 2), gpu.Bytes([]pixel{red, green, blue, white}))
	layout := must(d.NewLayout("picture", gpu.Binding{Kind: gpu.BindTexture, Stages: gpu.FragmentStage}, gpu.Binding{Kind: gpu.BindSampler, Stages: gpu.FragmentStage}))
	beyond := fill(d, `
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var edges: sampler;
@fragment fn fragment_main(@builtin(position) at: vec4f) -> @location(0) vec4f {
	return textureSampleLevel(picture, edges, vec2f(1 + at.x / 2), 0);
}`, layout)
	target := newTarget(d, 2, 1, gpu.RGBA8)
	for options, want := range map[gpu.SamplerOptions][]pixel{
		{WrapU: gpu.WrapRepeat}:                                                          {blue, white},
		{WrapU: gpu.WrapMirror, WrapV: gpu.WrapRepeat}:                                   {green, blue},
		{WrapU: gpu.WrapClamp, WrapV: gpu.WrapMirror}:                                    {white, green},
		{WrapU: gpu.WrapRepeat, WrapV: gpu.WrapRepeat, Anisotropic: true}:                {red, white},
		{WrapU: gpu.WrapRepeat, WrapV: gpu.WrapRepeat, Anisotropic: true, Nearest: true}: {red, white},
		{WrapU: gpu.WrapRepeat, Anisotropic: true}:                                       {blue, white},
	} {
		group := must(d.NewBindGroup(layout, picture, must(d.NewSampler(options))))
		draw(t, d, target, func(p *gpu.RenderPass) { p.SetPipeline(beyond); p.SetBindGroup(0, group); p.Draw(3, 1, 0, 0) })
		wantPixels(t, target, want...)
	}
}

func testVertexFormats(t *testing.T, d *gpu.Device) {
	type vertex struct {
		pair    [2]uint32
		four    [4]uint32
		bytes   [4]uint8
		shorts  [4]uint16
		unorm   [4]uint16
		snorm8  [4]int8
		snorm16 [4]int16
	}
	vertices := bufferOf(d, gpu.VertexBuffer, vertex{
		[2]uint32{1, 70000}, [4]uint32{2, 3, 4, 80000}, [4]uint8{5, 6, 7, 255}, [4]uint16{8, 9, 10, 65535},
		[4]uint16{0, 65535, 0, 65535}, [4]int8{127, -127, 0, 127}, [4]int16{-32767, 0, 32767, 32767},
	})
	var attributes []gpu.VertexAttribute
	offsets := []int{0, 8, 24, 28, 36, 44, 48}
	for i, format := range []gpu.VertexFormat{gpu.Uint32x2, gpu.Uint32x4, gpu.Uint8x4, gpu.Uint16x4, gpu.Unorm16x4, gpu.Snorm8x4, gpu.Snorm16x4} {
		attributes = append(attributes, gpu.VertexAttribute{Location: i, Offset: offsets[i], Format: format})
	}
	shader := must(d.NewShader("formats", `
struct Varying { @builtin(position) position: vec4f, @location(0) color: vec4f }
@vertex fn vertex_main(@builtin(vertex_index) v: u32, @location(0) a: vec2u, @location(1) b: vec4u, @location(2) c: vec4u,
	@location(3) d: vec4u, @location(4) e: vec4f, @location(5) f: vec4f, @location(6) g: vec4f) -> Varying {
	let right = vec4(
		all(a == vec2u(1, 70000)) && all(b == vec4u(2, 3, 4, 80000)),
		all(c == vec4u(5, 6, 7, 255)) && all(d == vec4u(8, 9, 10, 65535)),
		distance(e, vec4f(0, 1, 0, 1)) < 0.001,
		distance(f, vec4f(1, -1, 0, 1)) + distance(g, vec4f(-1, 0, 1, 1)) < 0.001);
	return Varying(vec4f(f32(v & 1) * 4 - 1, f32(v >> 1) * 4 - 1, 0, 1), vec4f(right));
}
@fragment fn fragment_main(in: Varying) -> @location(0) vec4f { return in.color; }`))
	pipeline := must(d.NewRenderPipeline(gpu.RenderPipelineOptions{Shader: shader, Buffers: []gpu.VertexLayout{{Stride: 56, PerInstance: true, Attributes: attributes}}}))
	target := newTarget(d, 1, 1, gpu.RGBA8)
	draw(t, d, target, func(p *gpu.RenderPass) {
		p.SetPipeline(pipeline)
		p.SetVertexBuffer(0, vertices, 0)
		p.Draw(3, 1, 0, 0)
	})
	wantPixels(t, target, white)
}

func testMisuseInSpace(t *testing.T, d *gpu.Device) {
	second := func(_ any, err error) error { return err }
	target, depth, samples := newTarget(d, 1, 1, gpu.RGBA8), newTarget(d, 1, 1, gpu.Depth32Float), multisampled(d, 1, gpu.RGBA8)
	plain, depthOnly := quadPipeline(d, gpu.RenderPipelineOptions{}), quadPipeline(d, gpu.RenderPipelineOptions{DepthOnly: true, Depth: gpu.DepthWrite})
	texture := func(o gpu.TextureOptions) error { o.Width, o.Height = 2, 2; return second(d.NewTexture(o)) }
	pipeline := func(o gpu.RenderPipelineOptions) error { return second(d.NewRenderPipeline(quadOptions(d, o))) }
	bind := func(kind gpu.BindingKind, r gpu.Resource) error {
		return second(d.NewBindGroup(must(d.NewLayout("", gpu.Binding{Kind: kind, Stages: gpu.FragmentStage})), r))
	}
	pass := func(o gpu.RenderPassOptions, record ...func(p *gpu.RenderPass)) error {
		e := d.Begin()
		p := e.Render(o)
		for _, r := range record {
			r(p)
		}
		p.End()
		return e.Submit()
	}
	onTarget := gpu.RenderPassOptions{Target: target}
	type failure struct {
		err  error
		want string
	}
	failures := []failure{
		{texture(gpu.TextureOptions{Samples: 2, Usage: gpu.RenderTarget}), "1 or 4"},
		{texture(gpu.TextureOptions{Samples: 4, Usage: gpu.RenderTarget | gpu.Sampled}), "RenderTarget alone"},
		{texture(gpu.TextureOptions{Samples: 4, Usage: gpu.RenderTarget, MipLevels: 2}), "one level"},
		{texture(gpu.TextureOptions{Samples: 4, Usage: gpu.RenderTarget, Format: gpu.RGBA32Float}), "32-bit"},
		{second(samples.Read()), "multisampled"},
		{second(samples.Enlarged(2, 2)), "multisampled"},
		{second(d.NewSampler(gpu.SamplerOptions{WrapV: 4})), "unknown wrap"},
		{pipeline(gpu.RenderPipelineOptions{Samples: -1}), "1 or 4"},
		{pipeline(gpu.RenderPipelineOptions{Cull: 3}), "unknown cull"},
		{pipeline(gpu.RenderPipelineOptions{DepthOnly: true}), "needs a depth mode"},
		{bind(gpu.BindSampler, must(d.NewSampler(gpu.SamplerOptions{Compare: true}))), "wrong kind"},
		{bind(gpu.BindComparisonSampler, must(d.NewSampler(gpu.SamplerOptions{}))), "wrong kind"},
		{bind(gpu.BindDepthTexture, target), "wrong kind"},
		{bind(gpu.BindDepthTexture, depth), "usage Sampled"},
		{pass(gpu.RenderPassOptions{Target: target, Resolve: target}), "resolves a multisampled"},
		{pass(gpu.RenderPassOptions{Target: samples, Resolve: samples}), "resolves a multisampled"},
		{pass(gpu.RenderPassOptions{Depth: depth, Resolve: target}), "resolves a multisampled"},
		{pass(onTarget, func(*gpu.RenderPass) { samples.Write(0, image.Rect(0, 0, 1, 1), red[:]) }), "multisampled"},
		{pass(onTarget, func(p *gpu.RenderPass) { p.SetPipeline(depthOnly) }), "DepthOnly"},
		{pass(gpu.RenderPassOptions{Depth: depth}, func(p *gpu.RenderPass) { p.SetPipeline(plain) }), "DepthOnly"},
		{pass(onTarget, func(p *gpu.RenderPass) { p.SetViewport(image.Rect(0, 0, 2, 1)) }), "not inside"},
		{pass(onTarget, func(p *gpu.RenderPass) { p.SetViewport(image.Rectangle{}) }), "empty"},
		{pass(onTarget, func(p *gpu.RenderPass) { p.DrawIndexedIndirect(bufferOf(d, gpu.IndirectBuffer, [4]uint32{}), 0) }), "outside"},
	}
	// A browser tells of these only with some later Submit.
	if d.Info().Backend != "WebGPU" {
		failures = append(failures,
			failure{pass(gpu.RenderPassOptions{Target: samples, Depth: depth}), "sample count"},
			failure{pass(gpu.RenderPassOptions{Target: samples, Resolve: newTarget(d, 2, 1, gpu.RGBA8)}), "differing sizes"},
			failure{pass(gpu.RenderPassOptions{Target: samples, Resolve: newTarget(d, 1, 1, gpu.R8)}), "format"},
			failure{pass(gpu.RenderPassOptions{Target: samples}, func(p *gpu.RenderPass) { p.SetPipeline(plain) }), "sample count"},
		)
	}
	for _, f := range failures {
		wantError(t, f.err, f.want)
	}
	submit(t, d.Begin())
}
