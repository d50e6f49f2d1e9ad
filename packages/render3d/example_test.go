package render3d_test

import (
	"fmt"
	"log"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/systems/transform3d"
)

func Example() {
	app, err := core.New(nil, render3d.Package{})
	if err != nil {
		log.Panic(err)
	}
	w := app.World()

	camera := w.Spawn(render3d.Camera{}, transform3d.Position{Y: 2, Z: 8})
	w.Spawn(render3d.Sun{Direction: geom3.Vec3{X: -1, Y: -2, Z: -1}, Intensity: 2})
	w.Spawn(render3d.PointLight{Color: render.RGB(255, 160, 60), Intensity: 4}, transform3d.Position{Y: 1})
	w.Spawn(render3d.Atmosphere{
		Zenith: render.RGB(70, 120, 200), Horizon: render.RGB(190, 210, 230), Ground: render.RGB(80, 75, 60),
		Backdrop: true, Fog: 0.01,
	})

	pose, _ := transform3d.NewGlobal(w).Of(camera)
	fmt.Printf("%.0f\n", render3d.Camera{}.Ray(pose, geom.Vec2{}).At(8))
	// Output: {0 2 0}
}

const floorWGSL = `
struct Corner { @builtin(position) clip: vec4f, @location(0) position: vec3f }

@vertex
fn vertex_main(@builtin(vertex_index) i: u32) -> Corner {
	let position = vec3f(f32(i & 1u) * 200.0 - 100.0, -scene.eye.y, f32(i & 2u) * 100.0 - 100.0);
	return Corner(to_clip(position), position);
}

@fragment
fn fragment_main(in: Corner) -> @location(0) vec4f {
	return shade(surface(in.position, vec3f(0.0, 1.0, 0.0), vec3f(0.8)));
}`

// Floor draws level ground at height 0, round the eye.
type Floor struct{}

func (Floor) Info() core.Info {
	return core.Info{Name: "floor", Needs: []core.Package{render3d.Package{}}}
}

func (Floor) Register(r *core.Registrar) {
	var program *render3d.Program
	render.System(r, render.Prepare, func(flat *render.Frame, f *render3d.Frame) {
		if flat.Fresh {
			program = f.NewProgram(render3d.ProgramOptions{Label: "floor", Source: floorWGSL, Topology: gpu.TriangleStrip})
		}
	})
	render3d.Paint(r, render3d.Opaque, func(pass render3d.Pass) {
		if program.Use(pass) {
			pass.Draw(4, 1, 0, 0)
		}
	})
}

func ExamplePaint() {
	app, err := core.New(nil, Floor{})
	if err != nil {
		log.Panic(err)
	}
	camera := app.World().Spawn(render3d.Camera{})
	fmt.Println(archetypes.NewReader[render.Camera](app.World()).Has(camera))
	// Output: true
}
