// Package rings shows how far each tower shoots.
package rings

import (
	_ "embed"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/cmd/examples/towers/game"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/systems/transform"
)

//go:embed rings.wgsl
var ringsWGSL string

// Package draws the rings.
type Package struct{}

// Info names the package, and lists those that it uses.
func (Package) Info() core.Info {
	return core.Info{Name: "rings", Needs: []core.Package{render.Package{}, game.Package{}}}
}

// Register adds two render systems, which share the GPU's objects.
func (Package) Register(r *core.Registrar) {
	p := &painter{}
	render.System(r, render.Prepare, p.upload)
	render.System(r, render.AfterScene, p.draw)
}

const mostRings, ringBytes = 1024, 12

type painter struct {
	pipeline *gpu.RenderPipeline
	buffer   *gpu.Buffer
	rings    [][3]float32 // x, y and radius
}

func (p *painter) open(f *render.Frame) error {
	shader, err := f.Device.NewShader("rings", ringsWGSL+render.ViewWGSL())
	if err != nil {
		return err
	}
	p.pipeline, err = f.Device.NewRenderPipeline(gpu.RenderPipelineOptions{
		Shader: shader, Format: f.Format, Blend: gpu.Alpha, Topology: gpu.TriangleStrip,
		Layouts: []*gpu.Layout{f.ViewLayout},
		Buffers: []gpu.VertexLayout{{Stride: ringBytes, PerInstance: true, Attributes: []gpu.VertexAttribute{{Format: gpu.Float32x3}}}},
	})
	if err != nil {
		return err
	}
	p.buffer, err = f.Device.NewBuffer("rings", mostRings*ringBytes, gpu.VertexBuffer)
	return err
}

type ringed struct {
	Tower    *game.Tower         `weft:"read"`
	Position *transform.Position `weft:"read"`
}

func (p *painter) upload(f *render.Frame, towers *archetypes.Rows[ringed]) {
	if f.Fresh {
		if err := p.open(f); err != nil {
			f.Fail(err)
			return
		}
	}
	p.rings = p.rings[:0]
	for e := range towers.All() {
		if len(p.rings) < mostRings {
			p.rings = append(p.rings, [3]float32{e.Position.X, e.Position.Y, e.Tower.Range})
		}
	}
	p.buffer.Write(0, gpu.Bytes(p.rings))
}

func (p *painter) draw(f *render.Frame) {
	pass := f.Encoder.Render(gpu.RenderPassOptions{Label: "rings", Target: f.Target})
	pass.SetPipeline(p.pipeline)
	pass.SetBindGroup(0, f.ViewGroup)
	pass.SetVertexBuffer(0, p.buffer, 0)
	pass.Draw(4, len(p.rings), 0, 0)
	pass.End()
}
