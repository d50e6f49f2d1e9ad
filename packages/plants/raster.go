package plants

import (
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/render/gpu"
)

// The numbers of raster.wgsl.
const (
	maxFacets, facetSize = 1 << 18, 224
	maxJobs              = 1 << 22
	// rasterSide is the most pixels along a side of a view, since a job has seven bits for each.
	rasterSide = 32 << 7
)

// A raster draws foliage with compute shaders. Views are drawn one after another, so they share it.
type raster struct {
	kernel                        *render3d.Kernel
	merger                        *render3d.Program
	layout, mergeLayout           *gpu.Layout
	facets, jobs, nearest, shaded *gpu.Buffer
	mergeGroup                    *gpu.BindGroup
}

// A rasterGroup is a sight's bind group, with those of its buffers that can be replaced.
type rasterGroup struct {
	group           *gpu.BindGroup
	pieces, nearest *gpu.Buffer
}

func (r *raster) open(m *maker, f *render3d.Frame, o *objects) {
	read, write := gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.ComputeStage}, gpu.Binding{Kind: gpu.BindMutableStorage, Stages: gpu.ComputeStage}
	r.layout = m.layout("plant raster", gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.ComputeStage}, read, read, read, write, write, write, write)
	r.mergeLayout = m.layout("plant merge", gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.FragmentStage})
	r.facets, r.jobs = m.buffer("plant facets", maxFacets*facetSize, gpu.StorageBuffer), m.buffer("plant jobs", maxJobs*4, gpu.StorageBuffer)
	r.kernel = f.NewKernel("plants/raster.wgsl", rasterWGSL+sightWGSL+meshWGSL+boardWGSL+grassWGSL+leafWGSL+modelWGSL+quadWGSL, o.library.quadLayout, o.boards.layout, r.layout)
	r.merger = f.NewProgram(render3d.ProgramOptions{Label: "plants/merge.wgsl", Source: mergeWGSL, Layouts: []*gpu.Layout{r.mergeLayout}})
}

// prepare makes room for the views that are computed.
func (r *raster) prepare(m *maker, f *render3d.Frame, o *objects) {
	pixels := 0
	for i := range f.Views {
		if o.sights[i].computed {
			pixels = max(pixels, int(f.Views[i].Size.X)*int(f.Views[i].Size.Y))
		}
	}
	if pixels == 0 || m.err != nil {
		return
	}
	if r.kernel == nil {
		r.open(m, f, o)
	}
	if r.nearest == nil || r.nearest.Size() < pixels*4 {
		r.nearest.Release()
		r.shaded.Release()
		r.mergeGroup.Release()
		r.nearest, r.shaded = m.buffer("plant depths", pixels*4, gpu.StorageBuffer), m.buffer("plant pixels", pixels*8, gpu.StorageBuffer)
		r.mergeGroup = m.group(r.mergeLayout, r.shaded)
	}
	for _, s := range o.sights[:len(f.Views)] {
		if s.computed && (s.raster.pieces != s.pieces || s.raster.nearest != r.nearest) {
			s.raster.group.Release()
			s.raster = rasterGroup{m.group(r.layout, s.uniformBuffer, s.pieces, s.drawBuffer, s.turfData, r.facets, r.jobs, r.nearest, r.shaded), s.pieces, r.nearest}
		}
	}
}

func (r *raster) run(pass *render3d.FilterPass, o *objects) {
	s, across, down := o.sights[pass.View.Index], (int(pass.View.Size.X)+7)/8, (int(pass.View.Size.Y)+7)/8
	pass.SetBindGroup(1, o.library.quadGroup)
	pass.SetBindGroup(2, o.boards.group)
	pass.SetBindGroup(3, s.raster.group)
	r.kernel.Dispatch(pass, "clear_main", across, down)
	// Only the GPU knows how long the lists are, so workgroups share them out. More pixels mean more to do.
	workgroups := max(across*down/32, 64)
	r.kernel.Dispatch(pass, "leaves_main", workgroups, 3)
	r.kernel.Dispatch(pass, "boards_main", workgroups, 3)
	turfs := 0
	for _, b := range s.bands {
		turfs += b.turfs
	}
	if turfs > 0 {
		r.kernel.Dispatch(pass, "blades_main", mostBlades/64, turfs)
		r.kernel.Dispatch(pass, "flowers_main", mostBlades/bladesPerFlower*2/64, turfs)
	}
	r.kernel.Dispatch(pass, "cover_main", min(workgroups*32, 65535), 1)
	r.kernel.Dispatch(pass, "shade_main", across, down)
}

func (r *raster) merge(pass render3d.Pass) {
	if r.merger.Use(pass) {
		pass.SetBindGroup(1, r.mergeGroup)
		pass.Draw(3, 1, 0, 0)
	}
}
