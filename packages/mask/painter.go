package mask

import (
	_ "embed"
	"fmt"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed mask.wgsl
var maskWGSL string

// Each mask has three items in its group, which draw nothing themselves but say where the queue draws next.
const (
	beforeShape = iota
	beforeContent
	afterContent

	markers
)

// A painter is the [render.Drawer] of the markers.
type painter struct {
	frame    *render.Frame
	errors   *archetypes.Errors
	list     render.List
	pipeline *gpu.RenderPipeline
	masks    []Mask
	// open holds the masks that the queue is inside, and begun counts those that this frame has drawn.
	open   []opened
	begun  int
	warned bool
}

// opened has no canvases for a mask that is past a limit.
type opened struct {
	behind         *gpu.Texture
	shape, content *render.Canvas
}

type maskRow struct {
	Entity archetypes.Entity
	Mask   *Mask `weft:"read"`
}

func (p *painter) prepare(f *render.Frame, rows *archetypes.Rows[maskRow], groups *render.Groups, errs *archetypes.Errors) {
	if f.Fresh {
		*p = painter{frame: f, errors: errs}
		var err error
		if p.list, err = f.NewList(p); err != nil {
			f.Fail(err)
			return
		}
	}
	before := len(p.masks)
	p.masks, p.open, p.begun = p.masks[:0], p.open[:0], 0
	for row := range rows.All() {
		first, group := markers*len(p.masks), groups.Of(row.Entity)
		if first+markers > render.MaxItems {
			break
		}
		p.masks = append(p.masks, *row.Mask)
		p.list.Grow(first + markers)
		for marker, depth := range [markers]render.Depth{render.BackingDepth - 1, render.BackingDepth + 1, math.MaxUint64} {
			p.list.ShowIn(group, first+marker, depth, 0, 0)
		}
	}
	for item := markers * len(p.masks); item < markers*before; item++ {
		p.list.Hide(item)
	}
}

// Draw implements [render.Drawer].
func (p *painter) Draw(pass *gpu.RenderPass, _ uint16, first, count int) {
	for items := p.frame.Items(first, count); len(items) > 0; items = items[1:] {
		switch item := items[0]; item % markers {
		case beforeShape:
			if skip := empty(items); skip > 0 {
				items = items[skip-1:]
			} else {
				p.begin()
			}
		case beforeContent:
			if o := &p.open[len(p.open)-1]; o.shape != nil {
				o.content = p.borrow()
				p.frame.Retarget(o.content.Texture, true)
			}
		case afterContent:
			p.end(pass, p.masks[item/markers])
		}
	}
}

// empty returns how many markers the mask that some start with spans, if there is nothing else between them: it is out of view.
func empty(items []uint32) int {
	for i, item := range items {
		if item == items[0]+afterContent {
			return i + 1
		}
	}
	return 0
}

func (p *painter) borrow() *render.Canvas {
	width, height := p.frame.Target.Size()
	return p.frame.Borrow(width, height, p.frame.Target.Format())
}

func (p *painter) begin() {
	var o opened
	if p.begun++; p.begun <= MaxMasks && len(p.open) < MaxDepth {
		o.shape = p.borrow()
		o.behind = p.frame.Retarget(o.shape.Texture, true)
	} else if !p.warned {
		p.warned = true
		p.errors.Report(fmt.Errorf("more than %d masks are in view, or more than %d are inside each other, so the rest do not clip", MaxMasks, MaxDepth))
	}
	p.open = append(p.open, o)
}

func (p *painter) end(pass *gpu.RenderPass, mask Mask) {
	f, o := p.frame, p.open[len(p.open)-1]
	if p.open = p.open[:len(p.open)-1]; o.shape == nil {
		return
	}
	f.Retarget(o.behind, false)
	if err := p.compile(); err != nil {
		f.Fail(err)
		return
	}
	flags := 0
	if mask.Invert {
		flags |= 1
	}
	if mask.Show {
		flags |= 2
	}
	pass.SetPipeline(p.pipeline)
	pass.SetBindGroup(1, o.shape.Group)
	pass.SetBindGroup(2, o.content.Group)
	pass.Draw(3, 1, 0, flags)
	f.Return(o.shape)
	f.Return(o.content)
}

func (p *painter) compile() error {
	if p.pipeline != nil {
		return nil
	}
	f := p.frame
	shader, err := f.Device.NewShader("mask.wgsl", maskWGSL)
	if err != nil {
		return err
	}
	p.pipeline, err = f.Device.NewRenderPipeline(gpu.RenderPipelineOptions{
		Label: "mask", Shader: shader, Layouts: []*gpu.Layout{f.ViewLayout, f.CanvasLayout, f.CanvasLayout}, Format: f.Target.Format(), Blend: gpu.Alpha,
	})
	return err
}
