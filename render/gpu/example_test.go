package gpu_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/render/gpu"
)

// This example draws a triangle offscreen, and prints the pixel at its centre. It has no checked
// output, because examples cannot be skipped on a machine with no GPU; TestExample runs it.
func Example() {
	device, err := gpu.Open(gpu.Options{})
	if err != nil {
		log.Panic(err)
	}
	defer device.Close()

	shader, err := device.NewShader("triangle", `
@vertex fn vertex_main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
	var corners = array(vec2f(-1, -1), vec2f(1, -1), vec2f(0, 1));
	return vec4f(corners[i], 0, 1);
}
@fragment fn fragment_main() -> @location(0) vec4f { return vec4f(1, 0, 1, 1); }`)
	if err != nil {
		log.Panic(err)
	}
	pipeline, err := device.NewRenderPipeline(gpu.RenderPipelineOptions{Shader: shader, Format: gpu.RGBA8SRGB})
	if err != nil {
		log.Panic(err)
	}
	target, err := device.NewTexture(gpu.TextureOptions{Width: 3, Height: 3, Format: gpu.RGBA8SRGB, Usage: gpu.RenderTarget})
	if err != nil {
		log.Panic(err)
	}

	encoder := device.Begin()
	pass := encoder.Render(gpu.RenderPassOptions{Target: target, Clear: true})
	pass.SetPipeline(pipeline)
	pass.Draw(3, 1, 0, 0)
	pass.End()
	if err := encoder.Submit(); err != nil {
		log.Panic(err)
	}

	pixels, err := target.Read()
	if err != nil {
		log.Panic(err)
	}
	fmt.Printf("#%x\n", pixels[16:20])
}
