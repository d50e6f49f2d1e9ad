package plants

import (
	_ "embed"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/plants/internal/cottage"
	"github.com/weft-engine/weft/packages/plants/internal/sites"
	"github.com/weft-engine/weft/packages/plants/life"
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

var (
	//go:embed model.wgsl
	modelWGSL string
	//go:embed quad.wgsl
	quadWGSL string
	//go:embed bake.wgsl
	bakeWGSL string
	//go:embed cull.wgsl
	cullWGSL string
	//go:embed sight.wgsl
	sightWGSL string
	//go:embed leaf.wgsl
	leafWGSL string
	//go:embed mesh.wgsl
	meshWGSL string
	//go:embed board.wgsl
	boardWGSL string
	//go:embed grass.wgsl
	grassWGSL string
	//go:embed turfs.wgsl
	turfsWGSL string
	//go:embed raster.wgsl
	rasterWGSL string
	//go:embed merge.wgsl
	mergeWGSL string
)

// A painter draws the plants. The CPU lists the cells that each view may see. A compute pass then ages, culls and picks a
// level for each plant in them, and writes lists of pieces, each of which is one draw whatever species it holds.
type painter struct {
	plots     plots
	optional  bool
	addFilter func()
	// What the systems for the land have left for this frame.
	stream *terrain.Stream
	day    float64

	*objects
}

// objects holds what lasts as long as the device.
type objects struct {
	maker     maker
	library   library
	boards    boards
	grass     grass
	specimens specimens
	raster    raster
	sights    []*sight

	sightLayout            *gpu.Layout
	cull                   *gpu.ComputePipeline
	indices                *gpu.Buffer
	solid, leaf, billboard *render3d.Program
}

// watch runs before the stream, which asks the plots what to build.
func (p *painter) watch(growth *Growth, settings Settings, stream *terrain.Stream, t core.Time, frame core.Frame) {
	p.plots.watch(growth.land(), growth.clock.Days, settings.resolved().Shrubs)
	p.stream, p.day = stream, growth.clock.Blended(t, frame).Days
	if p.plots.bare = !stream.Present() || (p.optional && len(growth.flora.Species) == 0); !p.plots.bare {
		p.addFilter()
	}
}

func (p *painter) open(flat *render.Frame, f *render3d.Frame) {
	p.objects = &objects{maker: maker{device: flat.Device}}
	m, l, pool := &p.maker, &p.library, &p.plots.pool
	l.sampler = flat.Sampler(gpu.SamplerOptions{})
	l.open(m)
	for style := range cottage.Styles {
		l.entries[style].build(style)
	}
	storage, mutable := gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.ComputeStage}, gpu.Binding{Kind: gpu.BindMutableStorage, Stages: gpu.ComputeStage}
	pool.buffer, pool.group, pool.layout = nil, nil, m.layout("plant stands", storage)
	p.sightLayout = m.layout("plant sight", gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.ComputeStage}, storage, mutable, mutable)
	p.boards.layout = m.layout("billboards", gpu.Binding{Kind: gpu.BindTexture, Stages: gpu.VertexStage | gpu.FragmentStage | gpu.ComputeStage})
	shader := m.shader("plants/cull.wgsl", cullWGSL+sightWGSL+modelWGSL)
	p.cull = made(m, func() (*gpu.ComputePipeline, error) {
		return m.device.NewComputePipeline(gpu.ComputePipelineOptions{Label: "plants", Shader: shader, Layouts: []*gpu.Layout{l.modelLayout, p.sightLayout, pool.layout}})
	})
	p.indices = m.indices("plant quads", repeated(nil, runLength, 4, 0, 1, 2, 2, 1, 3))

	o := render3d.ProgramOptions{
		Label: "plants/mesh.wgsl", Source: meshWGSL + leafWGSL + modelWGSL + quadWGSL, Vertex: "solid_vertex", Fragment: "solid_fragment",
		Layouts: []*gpu.Layout{l.quadLayout},
		Buffers: []gpu.VertexLayout{{Stride: pieceSize, PerInstance: true, Attributes: []gpu.VertexAttribute{
			{Location: 0, Format: gpu.Float32x4}, {Location: 1, Offset: 16, Format: gpu.Float32x4},
			{Location: 2, Offset: 32, Format: gpu.Float32x4}, {Location: 3, Offset: 48, Format: gpu.Uint32x4},
		}}},
	}
	p.solid = f.NewProgram(o)
	o.Cull, o.Vertex, o.Fragment, o.ShadowVertex, o.ShadowFragment = gpu.CullNone, "leaf_vertex", "leaf_fragment", "leaf_shadow_vertex", "leaf_shadow_fragment"
	p.leaf = f.NewProgram(o)
	o.Label, o.Source, o.Layouts = "plants/board.wgsl", boardWGSL+leafWGSL+modelWGSL+quadWGSL, []*gpu.Layout{l.quadLayout, p.boards.layout}
	o.Vertex, o.Fragment, o.ShadowVertex, o.ShadowFragment = "board_vertex", "board_fragment", "board_shadow_vertex", "board_shadow_fragment"
	p.billboard = f.NewProgram(o)
	if p.stream != nil {
		p.grass.open(m, f)
	}
}

func (p *painter) prepare(flat *render.Frame, f *render3d.Frame, flora Flora, settings Settings, counts *Counts, rows *archetypes.Rows[specimenRow], errors *archetypes.Errors) {
	if flat.Fresh {
		p.objects = nil
	}
	*counts = Counts{Builds: p.plots.builds, Rebuilds: p.plots.rebuilds}
	if len(f.Views) == 0 {
		return
	}
	if p.objects == nil {
		if p.plots.bare && !anySpecimen(rows) {
			return
		}
		p.open(flat, f)
	}
	m, l := &p.maker, &p.library
	settings = settings.resolved()
	p.specimens.gather(rows, flora, l, errors)
	var reaches [2]float32
	for i := range f.Views {
		if p.showsLand(&f.Views[i]) {
			p.boards.tend(m, l, flora.Species)
			reaches = p.reaches(flora.Species)
			break
		}
	}
	l.send(m)
	p.plots.pool.send(m)
	for i := range f.Views {
		counts.Drawn = counts.Drawn.plus(p.look(&f.Views[i], settings, reaches))
	}
	p.raster.prepare(m, f, p.objects)
	if p.stream != nil {
		for _, c := range p.stream.Chunks() {
			plots := &p.plots.slots[c.Slot].plots
			counts.Loaded = counts.Loaded.plus(plots[life.Tree].tally).plus(plots[life.Shrub].tally)
		}
	}
	if m.err != nil {
		flat.Fail(m.err)
		p.objects = nil
		return
	}
	p.boards.bake(flat.Encoder, l)
	p.dispatch(flat.Encoder, p.sights[:len(f.Views)])
}

func (p *painter) showsLand(v *render3d.View) bool {
	return p.stream != nil && !p.plots.bare && p.stream.Shows(v)
}

// reaches returns how far from its foot anything of each tier can be.
func (p *painter) reaches(flora []Species) (reaches [2]float32) {
	for style := range cottage.Styles {
		reaches[life.Tree] = max(reaches[life.Tree], p.library.entries[style].reach())
	}
	for i := range min(len(flora), sites.MaxKinds) {
		tier := min(flora[i].Habit.Tier, life.Shrub)
		for variant := range variants(life.Habit{Tier: tier}) {
			reaches[tier] = max(reaches[tier], p.library.entries[firstWild+2*i+variant].reach()*1.25)
		}
	}
	return reaches
}

// look lists and sends what a view may see.
func (p *painter) look(v *render3d.View, settings Settings, reaches [2]float32) (drawn Tally) {
	if v.Index == len(p.sights) {
		p.sights = append(p.sights, new(sight))
	}
	s := p.sights[v.Index]
	s.cells, s.bands, s.runs, s.wild = s.cells[:0], s.bands[:0], 0, p.showsLand(v)
	if s.wild {
		s.cells = slices.Grow(s.cells, firstPages/2)
		p.grass.equip(&p.maker, s)
		for _, c := range p.stream.Chunks() {
			for tier, reach := range reaches {
				if plot := &p.plots.slots[c.Slot].plots[tier]; len(plot.pages) > 0 {
					drawn = drawn.plus(s.addPlot(v, plot, c.Key.Origin().Sub(v.Eye), p.day, reach, settings.Detail))
				}
			}
		}
		if settings.Grass > 0 && !v.Orthographic {
			p.grass.gather(&p.maker, s, v, p.stream, max(settings.Grass, 8))
		}
	}
	s.computed = settings.Compute && s.wild && v.Filtered && !v.Orthographic && max(v.Size.X, v.Size.Y) <= rasterSide
	if p.specimens.addTo(s, v, &p.library, settings.Detail); len(s.cells) > 0 || s.computed {
		s.send(&p.maker, p.sightLayout, v, settings.Detail)
	}
	return drawn
}

func (p *painter) dispatch(encoder *gpu.Encoder, sights []*sight) {
	var pass *gpu.ComputePass
	for _, s := range sights {
		if len(s.cells) == 0 {
			continue
		}
		if pass == nil {
			pass = encoder.Compute("plants")
			pass.SetPipeline(p.cull)
			pass.SetBindGroup(0, p.library.modelGroup)
			pass.SetBindGroup(2, p.plots.pool.group)
		}
		pass.SetBindGroup(1, s.group)
		pass.Dispatch(len(s.cells), 1, 1)
	}
	if pass != nil {
		pass.End()
	}
}

func (p *painter) rasterise(pass *render3d.FilterPass) {
	if p.objects != nil && p.sights[pass.View.Index].computed {
		p.raster.run(pass, p.objects)
	}
}

// paint draws what is near in the Opaque phase, and distant billboards after the ground, which hides many of them.
func (p *painter) paint(pass render3d.Pass) {
	if p.objects == nil {
		return
	}
	s := p.sights[pass.View.Index]
	if pass.Phase == render3d.Opaque && s.computed {
		p.raster.merge(pass)
	} else if pass.Phase == render3d.Opaque {
		p.grass.draw(pass, s)
	}
	if len(s.cells) == 0 {
		return
	}
	pass.SetBindGroup(1, p.library.quadGroup)
	pass.SetIndexBuffer(p.indices, gpu.Index16)
	draw := func(program *render3d.Program, first, count int) {
		if program == p.billboard {
			if !s.wild || p.boards.group == nil {
				return
			}
			pass.SetBindGroup(2, p.boards.group)
		}
		if program.Use(pass) {
			s.draw(pass, first, count)
		}
	}
	switch {
	case pass.Phase == render3d.Shadow:
		first := shadowLists + 3*pass.Cascade
		draw(p.solid, first, 1)
		draw(p.leaf, first+1, 1)
		draw(p.billboard, first+2, 1)
	case s.computed:
		if pass.Phase == render3d.Opaque {
			draw(p.solid, solidList, 1)
		}
	case pass.Phase == render3d.Opaque:
		draw(p.leaf, leafLists, 1)
		draw(p.solid, solidList, 1)
		draw(p.billboard, boardLists, 1)
		draw(p.leaf, leafLists+1, 2)
	default:
		draw(p.billboard, boardLists+1, 2)
	}
}
