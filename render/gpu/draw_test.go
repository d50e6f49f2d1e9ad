package gpu_test

import (
	"image"
	"testing"

	"github.com/weft-engine/weft/render/gpu"
)

func TestInstancesStartAtFirstInstanceAndOffset(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		target, pipeline := newTarget(d, 4, 1, gpu.RGBA8), quadPipeline(d, gpu.RenderPipelineOptions{})
		quads := bufferOf(d, gpu.VertexBuffer,
			quad{area: column(0, 4), color: red}, quad{area: column(1, 4), color: green},
			quad{area: column(2, 4), color: blue}, quad{area: column(3, 4), color: white})
		indices := bufferOf[uint16](d, gpu.IndexBuffer, 0, 1, 2, 3)
		arguments := bufferOf[uint32](d, gpu.IndirectBuffer, 9, 4, 2, 0, 0)
		for _, c := range []struct {
			name   string
			record func(p *gpu.RenderPass)
			want   []pixel
		}{
			{"first instance", func(p *gpu.RenderPass) { p.Draw(4, 2, 0, 1) }, []pixel{blank, green, blue, blank}},
			{"back to zero", func(p *gpu.RenderPass) { p.Draw(4, 1, 0, 3); p.Draw(4, 1, 0, 0) }, []pixel{red, blank, blank, white}},
			{"offset", func(p *gpu.RenderPass) { p.SetVertexBuffer(0, quads, 24); p.Draw(4, 1, 0, 1) }, []pixel{blank, blank, blue, blank}},
			{"indexed", func(p *gpu.RenderPass) { p.SetIndexBuffer(indices, gpu.Index16); p.DrawIndexed(4, 2, 0, 0, 2) }, []pixel{blank, blank, blue, white}},
			{"indirect", func(p *gpu.RenderPass) { p.DrawIndirect(arguments, 4) }, []pixel{red, green, blank, blank}},
			{"no instances", func(p *gpu.RenderPass) { p.Draw(4, 0, 0, 0) }, []pixel{blank, blank, blank, blank}},
		} {
			t.Run(c.name, func(t *testing.T) {
				draw(t, d, target, func(p *gpu.RenderPass) {
					p.SetPipeline(pipeline)
					p.SetVertexBuffer(0, quads, 0)
					c.record(p)
				})
				wantPixels(t, target, c.want...)
			})
		}
	})
}

func TestIndexedVertices(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		pipeline := must(d.NewRenderPipeline(gpu.RenderPipelineOptions{
			Shader: must(d.NewShader("lines", `
struct Varying { @builtin(position) position: vec4f, @location(0) color: vec4f }
@vertex fn place(@location(0) at: vec2f, @location(1) rgb: vec3f, @location(2) alpha: u32) -> Varying {
	return Varying(vec4f(at, 0, 1), vec4f(rgb, f32(alpha) / 255));
}
@fragment fn paint(in: Varying) -> @location(0) vec4f { return in.color; }`)),
			Vertex: "place", Fragment: "paint", Topology: gpu.Lines,
			Buffers: []gpu.VertexLayout{{Stride: 24, Attributes: []gpu.VertexAttribute{
				{Location: 0, Format: gpu.Float32x2}, {Location: 1, Offset: 8, Format: gpu.Float32x3}, {Location: 2, Offset: 20, Format: gpu.Uint32},
			}}},
		}))
		type vertex struct {
			x, y, r, g, b float32
			alpha         uint32
		}
		// A red line along the top row, and a blue one along the bottom.
		vertices := bufferOf(d, gpu.VertexBuffer, vertex{-2, 0.5, 1, 0, 0, 255}, vertex{2, 0.5, 1, 0, 0, 255}, vertex{-2, -0.5, 0, 0, 1, 255}, vertex{2, -0.5, 0, 0, 1, 255})
		indices := bufferOf[uint32](d, gpu.IndexBuffer, 0, 1, 2, 3)
		target := newTarget(d, 1, 2, gpu.RGBA8)
		for _, c := range []struct {
			firstIndex, baseVertex int
			want                   []pixel
		}{{0, 0, []pixel{red, blank}}, {2, 0, []pixel{blank, blue}}, {0, 2, []pixel{blank, blue}}, {2, -2, []pixel{red, blank}}} {
			draw(t, d, target, func(p *gpu.RenderPass) {
				p.SetPipeline(pipeline)
				p.SetVertexBuffer(0, vertices, 0)
				p.SetIndexBuffer(indices, gpu.Index32)
				p.DrawIndexed(2, 1, c.firstIndex, c.baseVertex, 0)
			})
			wantPixels(t, target, c.want...)
		}
	})
}

func TestVertexStageReadsStorage(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		if !d.Limits().VertexStorage {
			t.Fatal("Limits.VertexStorage is false")
		}
		layout := must(d.NewLayout("pull", gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.VertexStage}, gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.VertexStage}))
		pipeline := must(d.NewRenderPipeline(gpu.RenderPipelineOptions{Layouts: []*gpu.Layout{layout}, Topology: gpu.TriangleStrip, Shader: must(d.NewShader("pull", `
@group(0) @binding(0) var<storage, read> colors: array<u32>;
@group(0) @binding(1) var<uniform> size: vec4f;
struct Varying { @builtin(position) position: vec4f, @location(0) color: vec4f }
@vertex fn vertex_main(@builtin(vertex_index) v: u32, @builtin(instance_index) i: u32) -> Varying {
	return Varying(vec4f(f32(i + (v & 1)) * 2 / size.x - 1, f32(v >> 1) * 2 - 1, 0, 1), unpack4x8unorm(colors[i]));
}
@fragment fn fragment_main(in: Varying) -> @location(0) vec4f { return in.color; }`))}))
		group := must(d.NewBindGroup(layout, bufferOf(d, gpu.StorageBuffer, red, green, blue), bufferOf[float32](d, gpu.UniformBuffer, 3, 0, 0, 0)))
		target := newTarget(d, 3, 1, gpu.RGBA8)
		draw(t, d, target, func(p *gpu.RenderPass) {
			p.SetPipeline(pipeline)
			p.SetBindGroup(0, group)
			p.Draw(4, 2, 0, 1)
		})
		wantPixels(t, target, blank, green, blue)
	})
}

func TestBlendModesWorkInLinearLight(t *testing.T) {
	const s, sa, d, da = 0.2, 0.4, 0.5, 0.8
	const over = sa + da*(1-sa)
	eachBackend(t, func(t *testing.T, device *gpu.Device) {
		target := newTarget(device, 1, 1, gpu.RGBA8SRGB)
		quads := bufferOf(device, gpu.VertexBuffer, quad{area: everywhere, color: pixel{unorm(s), unorm(s), unorm(s), unorm(sa)}})
		for blend, want := range map[gpu.Blend][2]float64{
			gpu.Replace:  {s, sa},
			gpu.Alpha:    {s + d*(1-sa), over},
			gpu.Additive: {s + d, da},
			gpu.Multiply: {s*d + d*(1-sa), da},
			gpu.Screen:   {s + d*(1-s), over},
		} {
			e := device.Begin()
			e.Render(gpu.RenderPassOptions{Target: target, Clear: true, ClearColor: [4]float32{d, d, d, da}}).End()
			p := e.Render(gpu.RenderPassOptions{Target: target})
			p.SetPipeline(quadPipeline(device, gpu.RenderPipelineOptions{Format: gpu.RGBA8SRGB, Blend: blend}))
			p.SetVertexBuffer(0, quads, 0)
			p.Draw(4, 1, 0, 0)
			p.End()
			submit(t, e)
			grey := srgb(want[0])
			wantPixels(t, target, pixel{grey, grey, grey, unorm(want[1])})
		}
	})
}

func TestAPipelineDrawsToAnotherFormatAfterItsSourcesAreReleased(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		shader := must(d.NewShader("tinted", `@group(0) @binding(0) var<uniform> tint: vec4f;
@vertex fn vertex_main(@builtin(vertex_index) v: u32) -> @builtin(position) vec4f {
	return vec4f(f32(v & 1) * 4 - 1, f32(v >> 1) * 4 - 1, 0, 1);
}
@fragment fn fragment_main() -> @location(0) vec4f { return tint; }`))
		layout := must(d.NewLayout("tint", gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.FragmentStage}))
		group := must(d.NewBindGroup(layout, bufferOf[float32](d, gpu.UniformBuffer, 0.2, 0.2, 0.2, 1)))
		encoded, plain := newTarget(d, 1, 1, gpu.RGBA8SRGB), newTarget(d, 1, 1, gpu.RGBA8)
		layouts, others := []*gpu.Layout{layout}, d.Stats().Objects-2
		pipeline := must(d.NewRenderPipeline(gpu.RenderPipelineOptions{Shader: shader, Layouts: layouts, Format: gpu.RGBA8}))
		shader.Release()
		layout.Release()
		layouts[0] = nil
		for _, target := range []*gpu.Texture{encoded, plain, encoded} {
			draw(t, d, target, func(p *gpu.RenderPass) {
				p.SetPipeline(pipeline)
				p.SetBindGroup(0, group)
				p.Draw(3, 1, 0, 0)
			})
		}
		wantPixels(t, encoded, pixel{srgb(0.2), srgb(0.2), srgb(0.2), 255})
		wantPixels(t, plain, pixel{51, 51, 51, 255})
		if pipeline.Release(); d.Stats().Objects != others {
			t.Errorf("%d objects are left, want %d", d.Stats().Objects, others)
		}
	})
}

func TestScissorIsClippedToTheTarget(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		target, pipeline := newTarget(d, 2, 2, gpu.RGBA8), quadPipeline(d, gpu.RenderPipelineOptions{})
		quads := bufferOf(d, gpu.VertexBuffer, quad{area: everywhere, color: red}, quad{area: everywhere, color: blue})
		draw(t, d, target, func(p *gpu.RenderPass) {
			p.SetPipeline(pipeline)
			p.SetVertexBuffer(0, quads, 0)
			p.SetScissor(image.Rect(1, -9, 9, 1))
			p.Draw(4, 1, 0, 0)
			p.SetScissor(image.Rect(5, 5, 9, 9))
			p.Draw(4, 1, 0, 1)
		})
		wantPixels(t, target, blank, red, blank, blank)
	})
}

func TestDepth(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		target, depth := newTarget(d, 1, 1, gpu.RGBA8), newTarget(d, 1, 1, gpu.Depth32Float)
		quads := bufferOf(d, gpu.VertexBuffer, quad{everywhere, red, 0.75}, quad{everywhere, blue, 0.25})
		for mode, want := range map[gpu.DepthMode]pixel{gpu.DepthWrite: red, gpu.DepthTest: blue} {
			e := d.Begin()
			p := e.Render(gpu.RenderPassOptions{Target: target, Depth: depth, Clear: true})
			p.SetPipeline(quadPipeline(d, gpu.RenderPipelineOptions{Depth: mode}))
			p.SetVertexBuffer(0, quads, 0)
			p.Draw(4, 2, 0, 0)
			p.End()
			submit(t, e)
			wantPixels(t, target, want)

			stored, err := depth.Read()
			want := map[gpu.DepthMode]float32{gpu.DepthWrite: 0.75, gpu.DepthTest: 0}[mode]
			if d.Info().Backend == "GL" {
				wantError(t, err, "GL cannot read")
			} else if string(stored) != string(gpu.Bytes([]float32{want})) {
				t.Errorf("depth mode %d stored %v, %v; want %v", mode, stored, err, want)
			}
		}
	})
}

func TestCompute(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		if !d.Limits().Compute {
			t.Fatal("Limits.Compute is false")
		}
		numbers := bufferOf[uint32](d, gpu.StorageBuffer, 1, 2, 3, 4)
		pipeline, group := doubler(d, numbers)
		e := d.Begin()
		p := e.Compute("double")
		p.SetPipeline(pipeline)
		p.SetBindGroup(0, group)
		p.Dispatch(3, 1, 1)
		p.Dispatch(1, 1, 1)
		p.End()
		submit(t, e)
		wantContents[uint32](t, numbers, 4, 4, 6, 4)
	})
}

func TestComputeWritesATexture(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		texture := must(d.NewTexture(gpu.TextureOptions{Width: 2, Height: 2, MipLevels: 2, Usage: gpu.StorageTexture}))
		layout := must(d.NewLayout("image", gpu.Binding{Kind: gpu.BindStorageTexture, Stages: gpu.ComputeStage, Format: gpu.RGBA8}))
		e := d.Begin()
		p := e.Compute("paint")
		p.SetPipeline(must(d.NewComputePipeline(gpu.ComputePipelineOptions{Entry: "paint", Layouts: []*gpu.Layout{layout}, Shader: must(d.NewShader("paint", `
@group(0) @binding(0) var picture: texture_storage_2d<rgba8unorm, write>;
@compute @workgroup_size(1) fn paint(@builtin(global_invocation_id) id: vec3u) { textureStore(picture, id.xy, vec4f(vec2f(id.xy), 0, 1)); }`))})))
		p.SetBindGroup(0, must(d.NewBindGroup(layout, texture)))
		p.Dispatch(2, 2, 1)
		p.End()
		submit(t, e)
		wantPixels(t, texture, pixel{0, 0, 0, 255}, red, green, pixel{255, 255, 0, 255})
	})
}
