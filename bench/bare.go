package bench

import (
	"testing"
	"time"

	"github.com/weft-engine/weft/bench/scene"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render/gpu"
)

// A bare game is the least that can draw a scene: one slice of instances, moved, uploaded whole and drawn in one call.
// It has no images, order, culling or blending between ticks.
type bare struct {
	device    *gpu.Device
	pipeline  *gpu.RenderPipeline
	buffer    *gpu.Buffer
	target    *gpu.Texture
	instances []bareInstance
}

// A bareInstance is in clip space, so that the shader needs no uniform.
type bareInstance struct{ position, size, velocity geom.Vec2 }

const bareWGSL = `
@vertex fn vertex_main(@builtin(vertex_index) i: u32, @location(0) box: vec4f) -> @builtin(position) vec4f {
    return vec4f(box.xy + (vec2f(f32(i & 1u), f32(i >> 1u)) - 0.5) * box.zw, 0.0, 1.0);
}
@fragment fn fragment_main() -> @location(0) vec4f { return vec4f(1.0); }`

func newBare(b *testing.B, s scene.Sprites) *bare {
	device, err := gpu.Open(gpu.Options{})
	must(b, err)
	b.Cleanup(device.Close)
	g, toClip := &bare{device: device}, geom.Vec2{X: 2 / s.Area.X, Y: 2 / s.Area.Y}
	for _, m := range s.Movers() {
		g.instances = append(g.instances, bareInstance{m.Position.Mul(toClip), toClip.Scale(float32(s.Side)), m.Velocity.Mul(toClip)})
	}
	size := len(gpu.Bytes(g.instances))
	g.buffer, err = device.NewBuffer("instances", size, gpu.VertexBuffer)
	must(b, err)
	g.target, err = device.NewTexture(gpu.TextureOptions{Width: int(s.Area.X), Height: int(s.Area.Y), Format: gpu.RGBA8SRGB, Usage: gpu.RenderTarget})
	must(b, err)
	shader, err := device.NewShader("bare", bareWGSL)
	must(b, err)
	g.pipeline, err = device.NewRenderPipeline(gpu.RenderPipelineOptions{
		Shader: shader, Topology: gpu.TriangleStrip, Format: gpu.RGBA8SRGB, Blend: gpu.Alpha,
		Buffers: []gpu.VertexLayout{{Stride: size / s.Count, PerInstance: true, Attributes: []gpu.VertexAttribute{{Format: gpu.Float32x4}}}},
	})
	must(b, err)
	g.frame(b)
	return g
}

// frame is [Game.Frame] for the bare game.
func (g *bare) frame(b *testing.B) time.Duration {
	start := time.Now()
	for i := range g.instances {
		s := &g.instances[i]
		s.position = s.position.Add(s.velocity.Scale(1.0 / 60))
		scene.Bounce(s.position, &s.velocity, geom.Vec2{X: 1, Y: 1})
	}
	g.buffer.Write(0, gpu.Bytes(g.instances))
	encoder := g.device.Begin()
	pass := encoder.Render(gpu.RenderPassOptions{Target: g.target, Clear: true})
	pass.SetPipeline(g.pipeline)
	pass.SetVertexBuffer(0, g.buffer, 0)
	pass.Draw(4, len(g.instances), 0, 0)
	pass.End()
	must(b, encoder.Submit())
	took := time.Since(start)
	g.device.Wait()
	return took
}
