package plants

import (
	"github.com/weft-engine/weft/packages/plants/internal/cottage"
	"github.com/weft-engine/weft/packages/plants/internal/growth"
	"github.com/weft-engine/weft/packages/plants/internal/sites"
	"github.com/weft-engine/weft/packages/plants/life"
	"github.com/weft-engine/weft/render/gpu"
)

// The models are numbered: the cottages, then two for each species of the land, and then the specimens.
const (
	firstWild     = cottage.Styles
	firstSpecimen = firstWild + 2*sites.MaxKinds
	maxSpecimens  = 256
	maxModels     = firstSpecimen + maxSpecimens
)

// A library keeps every shape, and their copies on the GPU.
type library struct {
	entries [maxModels]entry
	used    int // quads of the buffer that have been given out

	models, quads           *gpu.Buffer
	sheet                   *gpu.Texture
	sampler                 *gpu.Sampler
	modelLayout, quadLayout *gpu.Layout
	modelGroup, quadGroup   *gpu.BindGroup
}

type entry struct {
	shape
	// What it was grown from.
	kind Species
	seed uint64
	// Its quads in the buffer.
	first, room int
	unsent      bool
}

// set makes an entry the plant of a clamped species and a seed, and reports whether it was another.
func (e *entry) set(kind *Species, seed uint64) bool {
	// Nothing else in a habit shows.
	looks := *kind
	looks.Habit = life.Habit{Youth: kind.Habit.Youth}
	if e.kind == looks && e.seed == seed {
		return false
	}
	e.kind, e.seed, e.unsent = looks, seed, true
	e.grow(kind, seed)
	return true
}

func (l *library) open(m *maker) {
	l.models = m.buffer("plant models", len(gpu.Bytes(make([]model, maxModels))), gpu.StorageBuffer)
	levels := growth.Sheet()
	side := levels[0].Rect.Dx()
	l.sheet = m.texture(gpu.TextureOptions{Label: "leaves", Width: side, Height: side, MipLevels: len(levels), Format: gpu.RGBA8, Usage: gpu.Sampled})
	all := gpu.VertexStage | gpu.FragmentStage | gpu.ComputeStage
	l.modelLayout = m.layout("plant models", gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.VertexStage | gpu.ComputeStage})
	l.quadLayout = m.layout("plant quads",
		gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.VertexStage | gpu.ComputeStage}, gpu.Binding{Kind: gpu.BindTexture, Stages: all}, gpu.Binding{Kind: gpu.BindSampler, Stages: all})
	l.modelGroup = m.group(l.modelLayout, l.models)
	if m.err == nil {
		for i, level := range levels {
			l.sheet.Write(i, level.Rect, level.Pix)
		}
	}
}

// send uploads the shapes that have changed. One that has outgrown its place moves to the end, and when there is no room
// there, all are laid out again.
func (l *library) send(m *maker) {
	const quadSize = 5 * 4 * 4
	for i := range l.entries {
		if e := &l.entries[i]; e.unsent && len(e.quads) > e.room {
			e.first, e.room = l.used, len(e.quads)*5/4
			l.used += e.room
		}
	}
	if l.quads == nil || l.used*quadSize > l.quads.Size() {
		l.used = 0
		for i := range l.entries {
			e := &l.entries[i]
			e.first, e.room, e.unsent = l.used, len(e.quads), len(e.quads) > 0
			l.used += e.room
		}
		l.quads.Release()
		l.quadGroup.Release()
		l.quads = m.buffer("plant quads", min(l.used*3/2+4*growth.MaxQuads, max(l.used, m.device.Limits().MaxStorageBinding/quadSize))*quadSize, gpu.StorageBuffer)
		l.quadGroup = m.group(l.quadLayout, l.quads, l.sheet, l.sampler)
	}
	for i := range l.entries {
		if e := &l.entries[i]; e.unsent && m.err == nil {
			e.unsent, e.solid.first, e.leaves.first = false, uint32(e.first), uint32(e.first)+e.solid.count
			l.quads.Write(e.first*quadSize, gpu.Bytes(e.quads))
			record := gpu.Bytes([]model{e.model})
			l.models.Write(i*len(record), record)
		}
	}
}
