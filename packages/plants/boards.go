package plants

import (
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/plants/internal/growth"
	"github.com/weft-engine/weft/packages/plants/internal/sites"
	"github.com/weft-engine/weft/packages/plants/life"
	"github.com/weft-engine/weft/render/gpu"
)

// The layout of a model's billboards, as in model.wgsl.
const (
	boardSides, boardRows, boardSize, boardLevels = 6, 2 * 3, 96, 5
	boardWidth, boardHeight                       = boardSides * boardSize * 3 / 2, boardRows * boardSize
	boardsAcross                                  = 8
)

// boards keeps the atlas of billboards, which it draws from the models of the land's species.
type boards struct {
	slots       int
	atlas       *gpu.Texture
	layout      *gpu.Layout
	group       *gpu.BindGroup
	stale       []int // models to draw
	size        *gpu.Buffer
	drawn       *gpu.Texture
	depth       *gpu.Texture
	drawnGroup  *gpu.BindGroup
	pose, store *gpu.RenderPipeline
}

// variants returns how many shapes a species has on the land.
func variants(h life.Habit) int { return 2 - int(h.Tier) }

func (b *boards) open(m *maker, l *library) {
	// Pictures are drawn twice as large and shrunk, but for where that would take seconds.
	side := 2 * boardSize
	if m.device.Info().Software {
		side = boardSize
	}
	o := gpu.TextureOptions{Label: "billboard poses", Width: boardSides * side, Height: boardRows * side, Format: gpu.RGBA8, Usage: gpu.RenderTarget | gpu.Sampled}
	b.drawn = m.texture(o)
	o.Format, o.Usage = gpu.Depth32Float, gpu.RenderTarget
	b.depth, b.size = m.texture(o), m.buffer("billboard atlas size", 16, gpu.UniformBuffer)
	drawn := m.layout("billboard poses", gpu.Binding{Kind: gpu.BindTexture, Stages: gpu.FragmentStage}, gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.VertexStage})
	b.drawnGroup = m.group(drawn, b.drawn, b.size)
	shader := m.shader("plants/bake.wgsl", bakeWGSL+modelWGSL+quadWGSL)
	b.pose = m.pipeline(gpu.RenderPipelineOptions{
		Label: "billboard poses", Shader: shader, Vertex: "pose_vertex", Fragment: "pose_fragment",
		Layouts: []*gpu.Layout{l.modelLayout, l.quadLayout}, Format: gpu.RGBA8, Depth: gpu.DepthWrite,
	})
	b.store = m.pipeline(gpu.RenderPipelineOptions{
		Label: "billboards", Shader: shader, Vertex: "shrink_vertex", Fragment: "shrink_fragment",
		Layouts: []*gpu.Layout{l.modelLayout, l.quadLayout, drawn}, Format: gpu.RGBA8, Topology: gpu.TriangleStrip,
	})
}

// tend grows the models of the species that have changed, and gives each a place in the atlas.
func (b *boards) tend(m *maker, l *library, flora []Species) {
	flora = flora[:min(len(flora), sites.MaxKinds)]
	slots := 0
	for i := range flora {
		slots += variants(sites.Clamped(flora[i].Habit))
	}
	slots = max(slots, 1)
	resized := slots > b.slots
	if resized {
		if b.atlas == nil {
			b.open(m, l)
		}
		b.atlas.Release()
		b.group.Release()
		width, height := min(slots, boardsAcross)*boardWidth, (slots+boardsAcross-1)/boardsAcross*boardHeight
		b.slots, b.atlas = slots, m.texture(gpu.TextureOptions{Label: "billboards", Width: width, Height: height, Format: gpu.RGBA8, Usage: gpu.RenderTarget | gpu.Sampled})
		if b.group = m.group(b.layout, b.atlas); m.err != nil {
			return
		}
		b.size.Write(0, gpu.Bytes([]float32{float32(width), float32(height), 0, 0}))
	}
	slot := 0
	for i := range flora {
		kind := growth.Clamped(flora[i])
		for variant := range variants(kind.Habit) {
			e, place := &l.entries[firstWild+2*i+variant], geom.Vec2{X: float32(slot % boardsAcross * boardWidth), Y: float32(slot / boardsAcross * boardHeight)}
			if e.set(&kind, uint64(variant)) || resized || e.board != place {
				e.board, e.unsent, b.stale = place, true, append(b.stale, firstWild+2*i+variant)
			}
			slot++
		}
		if variants(kind.Habit) == 1 {
			// Its place may go to another, so it must be drawn again if it comes back.
			l.entries[firstWild+2*i+1].board.X = -1
		}
	}
	for i := firstWild + 2*len(flora); i < firstSpecimen; i++ {
		l.entries[i].board.X = -1
	}
}

// bake draws the billboards that are out of date.
func (b *boards) bake(encoder *gpu.Encoder, l *library) {
	for _, i := range b.stale {
		pass := encoder.Render(gpu.RenderPassOptions{Label: "billboard poses", Target: b.drawn, Depth: b.depth, Clear: true})
		pass.SetPipeline(b.pose)
		pass.SetBindGroup(0, l.modelGroup)
		pass.SetBindGroup(1, l.quadGroup)
		pass.Draw(6*int(l.entries[i].solid.least+l.entries[i].leaves.least), boardSides*boardRows, 0, i*256)
		pass.End()

		pass = encoder.Render(gpu.RenderPassOptions{Label: "billboards", Target: b.atlas})
		pass.SetPipeline(b.store)
		pass.SetBindGroup(0, l.modelGroup)
		pass.SetBindGroup(1, l.quadGroup)
		pass.SetBindGroup(2, b.drawnGroup)
		pass.Draw(4, boardSides*boardRows*boardLevels, 0, i*256)
		pass.End()
	}
	b.stale = b.stale[:0]
}
