package ground

import (
	_ "embed"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/internal/land"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

var (
	//go:embed ground.wgsl
	groundWGSL string
	//go:embed look.wgsl
	lookWGSL string
	//go:embed filter.wgsl
	filterWGSL string
)

type painter struct {
	store     *land.Store
	addFilter func()
	picker    picker
	// ends has, for each view, where the patches of the view itself start and end, and then where those of each cascade end.
	ends [][6]int

	program            *render3d.Program
	kernel             *render3d.Kernel
	indices, instances *gpu.Buffer
	sent               []patch
	hills              hills
}

func (p *painter) open(flat *render.Frame, stream *terrain.Stream, store *land.Store) {
	if store.Open(flat); flat.Fresh {
		*p = painter{store: store, addFilter: p.addFilter}
	}
	if stream.Present() {
		p.addFilter()
	}
}

func (p *painter) prepare(flat *render.Frame, f *render3d.Frame, stream *terrain.Stream, settings terrain.Settings, store *land.Store) {
	settings = settings.Resolved()
	err := store.Mesh(settings.Distance)
	p.ends, p.picker.patches = p.ends[:0], p.picker.patches[:0]
	for i := range f.Views {
		var ends [6]int
		if v := &f.Views[i]; stream.Shows(v) {
			if fog := &v.Atmosphere.FogEnd; !(*fog > 0 && *fog < settings.Distance) {
				*fog = settings.Distance
			}
			if err == nil && store.Layout() != nil {
				ends, err = p.cull(v, stream.Chunks(), settings), store.Aim(v, stream.Chunks(), settings)
				if err == nil {
					err = p.hills.cast(flat.Device, flat.Encoder, store, v, settings.Distance)
				}
			}
		}
		p.ends = append(p.ends, ends)
	}
	if err == nil && len(p.picker.patches) > 0 {
		err = p.send(flat.Device, f)
	}
	flat.Fail(err)
}

func (p *painter) cull(v *render3d.View, chunks []*terrain.Chunk, settings terrain.Settings) (ends [6]int) {
	k := &p.picker
	k.eye, k.settings, k.gentlest, ends[0] = v.Eye, settings, 0, len(k.patches)
	k.pick(chunks, p.store, &v.Frustum)
	ends[1] = len(k.patches)
	// A ray to the sun can go underground only where the ground rises faster than it does.
	if sun := v.Sun.Direction; sun.Y < 0 {
		k.gentlest = -sun.Y / fmath.Hypot(sun.X, sun.Z)
	}
	for i := range v.Cascades {
		k.pick(chunks, p.store, &v.Cascades[i])
		ends[2+i] = len(k.patches)
	}
	return ends
}

func (p *painter) send(d *gpu.Device, f *render3d.Frame) (err error) {
	if p.program == nil {
		data := gpu.Bytes(indices())
		if p.indices, err = d.NewBuffer("terrain indices", len(data), gpu.IndexBuffer); err != nil {
			return err
		}
		p.indices.Write(0, data)
		p.program = f.NewProgram(render3d.ProgramOptions{
			Label: "ground.wgsl", Source: groundWGSL + lookWGSL + land.DetailWGSL(), Layouts: []*gpu.Layout{p.store.Layout()}, Cull: gpu.CullBack,
			ShadowVertex: "depth_main",
			Buffers:      []gpu.VertexLayout{{Stride: 4, PerInstance: true, Attributes: []gpu.VertexAttribute{{Format: gpu.Uint32}}}},
		})
		p.kernel = f.NewKernel("ground filter.wgsl", filterWGSL+lookWGSL+land.DetailWGSL(), p.store.Layout())
	}
	if slices.Equal(p.sent, p.picker.patches) {
		return nil
	}
	p.sent = append(p.sent[:0], p.picker.patches...)
	data := gpu.Bytes(p.sent)
	if p.instances == nil || p.instances.Size() < len(data) {
		p.instances.Release()
		if p.instances, err = d.NewBuffer("terrain patches", max(2*len(data), 16<<10), gpu.VertexBuffer); err != nil {
			return err
		}
	}
	p.instances.Write(0, data)
	return nil
}

func (p *painter) draw(pass render3d.Pass) {
	if pass.Phase == render3d.Opaque && pass.View.Filtered {
		return
	}
	ends := p.ends[pass.View.Index][:]
	if pass.Phase == render3d.Shadow {
		ends = ends[1+pass.Cascade:]
	}
	if first, end := ends[0], ends[1]; end > first && p.program.Use(pass) {
		pass.SetBindGroup(1, p.store.Group(pass.View))
		pass.SetIndexBuffer(p.indices, gpu.Index16)
		pass.SetVertexBuffer(0, p.instances, 4*first)
		pass.DrawIndexed(patchIndices, end-first, 0, 0, 0)
	}
}

func (p *painter) filter(pass *render3d.FilterPass) {
	if ends := p.ends[pass.View.Index]; ends[1] > ends[0] {
		pass.SetBindGroup(1, p.store.Group(pass.View))
		p.kernel.Run(pass)
	}
}
