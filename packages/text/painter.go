package text

import (
	_ "embed"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/text/internal/atlas"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/figure"
	"github.com/weft-engine/weft/render/gpu"
)

var (
	//go:embed text.wgsl
	textWGSL string
	//go:embed glyph.wgsl
	glyphWGSL string
)

const (
	// atlasCells makes 64 MiB, half of what every device can bind.
	atlasCells = 1 << 22
	// retryFrames is the least time between evictions while the glyphs in use do not fit.
	retryFrames = 60
)

// A painter keeps the texts' figures, and their glyphs on the GPU.
type painter struct {
	compositor
	substitutes Substitutes
	// known holds the fonts that have arrived.
	known map[Font]bool

	set    *figure.Set
	buffer *gpu.Buffer
	// sent is how many of the atlas's cells the buffer has.
	sent int

	atlas *atlas.Atlas
	limit int
	// generation counts the evictions, each of which empties the atlas for the texts to fill again.
	generation uint64
	// kept is the atlas's length after the last eviction, and overfull is set if not all fitted even then.
	kept     int
	overfull bool
	// churned is set if a text has changed or gone since then, and age is the frames since then.
	churned bool
	age     int

	quads, outlines []quad
	colors          []*render.Color
}

func (p *painter) prepare(
	f *render.Frame, texts *figure.Of[Text, label], fonts *assets.Of[Typeface], substitutes Substitutes, errors *archetypes.Errors,
) {
	p.fonts, p.errors = fonts, errors
	if f.Fresh && !p.open(f) {
		return
	}
	if substitutes.revision != p.substitutes.revision {
		texts.Rebuild()
	}
	p.substitutes = substitutes
	// No component holds these, so only use keeps them from being freed.
	for _, font := range p.gameFonts {
		fonts.Get(font)
	}
	evict := p.crowded()
	for font, value := range fonts.Changes() {
		// The atlas would keep the old font in memory.
		evict = evict || p.known[font]
		if delete(p.known, font); value != nil {
			p.known[font] = true
		}
		texts.Rebuild()
	}
	if evict {
		p.atlas.Clear()
		p.generation, p.sent = p.generation+1, 0
		texts.Rebuild()
	}
	texts.Update(p.set, p)
	if p.age++; evict {
		p.kept, p.overfull, p.churned, p.age = len(p.atlas.Cells), p.atlas.Full, false, 0
		if p.overfull {
			errors.Report(fmt.Errorf("the texts use more than %d KiB of glyphs, and the rest are shown as boxes", p.limit*atlas.CellBytes>>10))
		}
	}
	f.Fail(p.send(f.Device))
}

func (p *painter) open(f *render.Frame) bool {
	if p.atlas == nil {
		p.atlas, p.known = atlas.New(p.limit), map[Font]bool{}
	}
	p.buffer, p.sent = nil, 0
	var err error
	p.set, err = figure.NewSet(f, figure.Options{
		Label: "text", Source: textWGSL + glyphWGSL, BlockBytes: quadsPerBlock * quadBytes, BlockVertices: quadsPerBlock * 6,
		Bindings:  []gpu.Binding{{Kind: gpu.BindStorage, Stages: gpu.VertexStage | gpu.FragmentStage}},
		Resources: func(_ uint64, into []gpu.Resource) []gpu.Resource { return append(into, p.buffer) },
	})
	f.Fail(err)
	return err == nil
}

// crowded reports whether it is time to drop the glyphs that are out of use. That is normally long before the atlas is
// full, so that no frame lacks a glyph.
func (p *painter) crowded() bool {
	if p.overfull {
		return p.churned && p.age >= retryFrames
	}
	return p.atlas.Full || len(p.atlas.Cells) > max(p.limit/8, min(2*p.kept, (p.kept+p.limit)/2))
}

func (p *painter) send(device *gpu.Device) (err error) {
	cells := p.atlas.Cells
	// With no text there is only the box.
	if p.shaped == 0 || p.sent == len(cells) {
		return nil
	}
	if p.buffer == nil || p.buffer.Size() < len(cells)*atlas.CellBytes {
		p.buffer.Release()
		size := max(len(cells), min(2*len(cells), p.limit))
		if p.buffer, err = device.NewBuffer("glyphs", size*atlas.CellBytes, gpu.StorageBuffer); err != nil {
			return err
		}
		p.sent = 0
	}
	p.buffer.Write(p.sent*atlas.CellBytes, gpu.Bytes(cells[p.sent:]))
	p.sent = len(cells)
	return nil
}
