package light

import (
	"encoding/binary"
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/light/internal/field"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

// A Buffer is the light that a view gathered, stretched over the whole view.
type Buffer struct {
	Width, Height int
	// Texels holds rows from the top down, in linear colour that can be above 1.
	Texels []render.Color
}

// At returns a texel, from the top left.
func (b *Buffer) At(x, y int) render.Color { return b.Texels[y*b.Width+x] }

// Probed is the package, with a way to read its light back.
type Probed struct{ Package }

type probe struct{ painter *painter }

func (Probed) Register(r *core.Registrar) {
	p := new(painter)
	register(r, p)
	core.Resource(r, probe{p}, core.Named("Probe"), core.Doc("Leads to the painter."), core.Presentation(), core.Hidden())
}

// ReadBuffer returns the light of the view at an index of the last frame that was drawn. It fails if that view was not lit.
func ReadBuffer(w *archetypes.World, view int) (*Buffer, error) {
	var plane *gpu.Texture
	if p := archetypes.Resource[probe](w).painter; view < len(p.views) {
		plane = p.views[view].planes[0]
	}
	if plane == nil {
		return nil, fmt.Errorf("view %d has no light buffer: it has not been drawn, or has no light source", view)
	}
	data, err := plane.Read()
	if err != nil {
		return nil, err
	}
	b := new(Buffer)
	b.Width, b.Height = plane.Size()
	for ; len(data) > 0; data = data[field.TexelBytes:] {
		channel := func(i int) float32 { return field.FromHalf(binary.LittleEndian.Uint16(data[2*i:])) }
		b.Texels = append(b.Texels, render.Color{R: channel(0), G: channel(1), B: channel(2), A: 1})
	}
	return b, nil
}
