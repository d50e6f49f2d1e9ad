package weather

import (
	_ "embed"
	"math"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/sky"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed fall.wgsl
var fallWGSL string

const (
	// drops is how many there are around the eye in the heaviest rain or snow. Each is one triangle. fall.wgsl agrees.
	drops = 18000
	// The drops' pattern repeats after these metres, and these seconds.
	fallWidth, fallPeriod = 64, 1024
	// carried is the part of the wind that they move with.
	carried = 0.5
)

// fallUniform is Fall in fall.wgsl.
type fallUniform struct {
	drift, wind      geom.Vec2
	time, rain, snow float32
	_                float32
}

// fall draws rain and snow. Each drop's place is worked out from its number, so they take no memory.
type fall struct {
	active  func(Weather) bool
	sent    [1]fallUniform
	buffer  *gpu.Buffer
	group   *gpu.BindGroup
	program *render3d.Program
}

func (p *fall) prepare(f *render.Frame, space *render3d.Frame, w Weather, c sky.Conditions) {
	if f.Fresh {
		*p = fall{active: p.active}
	}
	if p.program == nil && p.active(w) {
		// Now, and not at the first drop, whose frame would be late.
		f.Fail(p.open(f.Device, space))
	}
	u := fallUniform{rain: part(w.Rain), snow: part(w.Snow)}
	if u.rain > 0 || u.snow > 0 {
		u.drift = geom.Vec2{X: float32(math.Mod(carried*c.Drift.X, fallWidth)), Y: float32(math.Mod(carried*c.Drift.Z, fallWidth))}
		u.wind, u.time = c.Wind.Scale(carried), float32(math.Mod(f.Time, fallPeriod))
	}
	if p.program != nil && u != p.sent[0] {
		p.sent[0] = u
		p.buffer.Write(0, gpu.Bytes(p.sent[:]))
	}
}

func (p *fall) open(d *gpu.Device, space *render3d.Frame) error {
	layout, err := d.NewLayout("rain and snow", gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.VertexStage})
	if err != nil {
		return err
	}
	if p.buffer, err = d.NewBuffer("rain and snow", len(gpu.Bytes(p.sent[:])), gpu.UniformBuffer); err != nil {
		return err
	}
	if p.group, err = d.NewBindGroup(layout, p.buffer); err != nil {
		return err
	}
	p.program = space.NewProgram(render3d.ProgramOptions{
		Label: "fall.wgsl", Source: fallWGSL, Layouts: []*gpu.Layout{layout}, Blend: gpu.Alpha, Depth: gpu.DepthTest,
	})
	return nil
}

func (p *fall) paint(pass render3d.Pass) {
	// The program is used in dry weather too, so that it is compiled by the time it rains.
	if p.program == nil || !pass.View.Layers.Has(render.Layer{}) || !p.program.Use(pass) {
		return
	}
	pass.SetBindGroup(1, p.group)
	for kind, amount := range [...]float32{p.sent[0].rain, p.sent[0].snow} {
		if amount > 0 {
			pass.Draw(3*int(amount*drops), 1, 3*kind*drops, 0)
		}
	}
}

func part(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}
