package water

import (
	_ "embed"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/internal/land"
	"github.com/weft-engine/weft/packages/terrain/rules"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

var (
	//go:embed water.wgsl
	waterWGSL string
	//go:embed surface.wgsl
	surfaceWGSL string
	//go:embed filter.wgsl
	filterWGSL string
)

type painter struct {
	store     *land.Store
	layout    *gpu.Layout
	program   *render3d.Program
	kernel    *render3d.Kernel
	mirroring mirroring
	views     []view
}

type view struct {
	wet    bool // whether it sees any water in this frame
	sent   [1]uniform
	buffer *gpu.Buffer
	group  *gpu.BindGroup
	mirror mirror
}

func (p *painter) prepare(flat *render.Frame, f *render3d.Frame, stream *terrain.Stream, settings Settings) {
	if flat.Fresh {
		*p = painter{store: p.store}
	}
	for i := range f.Views {
		if i == len(p.views) {
			p.views = append(p.views, view{})
		}
		v, own := &f.Views[i], &p.views[i]
		if own.wet = stream.Shows(v) && p.sees(v, stream.Chunks()); !own.wet {
			continue
		}
		if err := p.open(flat, f, v, own); err != nil {
			flat.Fail(err)
			return
		}
		u := swell(v.Eye, flat.Time, v.Atmosphere.Wind)
		if !settings.SkyOnly && v.Eye.Y > 0 {
			u.mirrors = 1
			if !v.Orthographic {
				u.sway = v.Focal
			}
			p.mirroring.draw(flat.Encoder, v, &own.mirror, p.store.Group(v))
		}
		if u != own.sent[0] {
			own.sent[0] = u
			own.buffer.Write(0, gpu.Bytes(own.sent[:]))
		}
	}
}

func (p *painter) sees(v *render3d.View, chunks []*terrain.Chunk) bool {
	for _, c := range chunks {
		if c.Lowest < 0 && p.store.Bounds(c) != nil {
			corner := c.Key.Origin().Sub(v.Eye)
			under := v.Eye.Y < 0 && c.Key.Distance(v.Eye.X, v.Eye.Z) == 0
			if under || v.Frustum.HitsBox(geom3.Box{Min: corner, Max: corner.Add(geom3.Vec3{X: rules.ChunkSize, Z: rules.ChunkSize})}) {
				return true
			}
		}
	}
	return false
}

func (p *painter) open(flat *render.Frame, f *render3d.Frame, v *render3d.View, own *view) (err error) {
	d := flat.Device
	if p.program == nil {
		const stages = gpu.FragmentStage | gpu.ComputeStage
		texture := gpu.Binding{Kind: gpu.BindTexture, Stages: stages}
		if p.layout, err = d.NewLayout("sea", gpu.Binding{Kind: gpu.BindUniform, Stages: stages}, texture, texture,
			gpu.Binding{Kind: gpu.BindSampler, Stages: stages}); err != nil {
			return err
		}
		if err = p.mirroring.open(d, p.store.Layout()); err != nil {
			return err
		}
		p.program = f.NewProgram(render3d.ProgramOptions{
			Label: "water.wgsl", Source: waterWGSL + surfaceWGSL + land.DetailWGSL(), Layouts: []*gpu.Layout{p.store.Layout(), p.layout},
			Blend: gpu.Alpha, Depth: gpu.DepthTest,
		})
		p.kernel = f.NewKernel("water filter.wgsl", filterWGSL+waterWGSL+land.DetailWGSL(), p.store.Layout(), p.layout)
	}
	if own.buffer == nil {
		if own.buffer, err = d.NewBuffer("sea", len(gpu.Bytes(own.sent[:])), gpu.UniformBuffer); err != nil {
			return err
		}
	}
	resized, err := p.mirroring.fit(d, v, &own.mirror)
	if err == nil && resized {
		own.group.Release()
		own.group, err = d.NewBindGroup(p.layout, own.buffer, own.mirror.soil, own.mirror.way, flat.Sampler(gpu.SamplerOptions{}))
	}
	return err
}

func (p *painter) draw(pass render3d.Pass) {
	if v := &p.views[pass.View.Index]; v.wet && !pass.View.Filtered && p.program.Use(pass) {
		pass.SetBindGroup(1, p.store.Group(pass.View))
		pass.SetBindGroup(2, v.group)
		if pass.View.Eye.Y < 0 {
			pass.Draw(15, 1, 0, 0)
		} else {
			pass.Draw(12, 1, 3, 0)
		}
	}
}

func (p *painter) filter(pass *render3d.FilterPass) {
	if v := &p.views[pass.View.Index]; v.wet {
		pass.SetBindGroup(1, p.store.Group(pass.View))
		pass.SetBindGroup(2, v.group)
		p.kernel.Run(pass)
	}
}
