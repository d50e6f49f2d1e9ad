package render_test

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/systems/transform"
)

func ExampleCamera() {
	app, err := core.New([]string{"--size", "800x600"}, render.Package{})
	if err != nil {
		panic(err)
	}
	defer app.Close()
	w := app.World()

	player := w.Spawn(transform.Position{X: 100})
	w.Spawn(render.Camera{Height: 300}, transform.Parent{Entity: player})

	if err := app.Step(1); err != nil {
		panic(err)
	}
	fmt.Println(archetypes.Resource[render.View](w).ToWorld(geom.Vec2{X: 0, Y: 0}))
	// Output: {-100 150}
}

// Dimmer is a package with a render pass of its own.
type Dimmer struct{}

func (Dimmer) Info() core.Info {
	return core.Info{Name: "dimmer", Needs: []core.Package{render.Package{}}}
}

func (Dimmer) Register(r *core.Registrar) {
	var pipeline *gpu.RenderPipeline
	render.System(r, render.Overlay, func(f *render.Frame) {
		if f.Fresh {
			shader, err := f.Device.NewShader("dim", dimWGSL)
			if err == nil {
				pipeline, err = f.Device.NewRenderPipeline(gpu.RenderPipelineOptions{Shader: shader, Format: f.Format, Blend: gpu.Alpha})
			}
			if err != nil {
				f.Fail(err)
				return
			}
		}
		pass := f.Encoder.Render(gpu.RenderPassOptions{Label: "dim", Target: f.Target})
		pass.SetPipeline(pipeline)
		pass.Draw(3, 1, 0, 0)
		pass.End()
	})
}

const dimWGSL = `
@vertex fn vertex_main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i & 1u) * 4.0 - 1.0, f32(i & 2u) * 2.0 - 1.0, 0.0, 1.0);
}
@fragment fn fragment_main() -> @location(0) vec4f { return vec4f(0.0, 0.0, 0.0, 0.5); }`
