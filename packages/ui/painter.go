package ui

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed ui.wgsl
var uiWGSL string

// A quad is the Quad of ui.wgsl.
type quad struct {
	rect, clip    geom.Rect
	color         paint
	first, second [4]float32
	radius, width float32
	kind, glyph   uint32
}

// The kinds of quad.
const (
	boxQuad = iota
	shadowQuad
	glyphQuad
	strokeQuad
	imageQuad
	crispImageQuad
)

// maxQuads keeps the buffer within what every device can bind.
const quadBytes, maxQuads = 96, 1 << 20

// A batch is one draw call: the quads from first on, which show no image but this.
type batch struct {
	image sprite.Image
	first int
}

// A shownImage is an image that the quads use, as it was when they were made. Its texture is nil while it is on its way.
type shownImage struct {
	texture *gpu.Texture
	group   *gpu.BindGroup
	used    bool
}

// A painter keeps the widgets' quads on the GPU. It makes those of a widget that has changed again in place, and all of
// them only if their number changes.
type painter struct {
	*surface
	quads   []quad
	batches []batch
	// current is set while the quads are good but for those of the dirty widgets.
	current bool
	dirty   []*widget
	brush   brush

	frame                  *render.Frame
	textures               *sprite.Textures
	shown                  map[sprite.Image]*shownImage
	pipeline               *gpu.RenderPipeline
	item                   render.List
	layout                 *gpu.Layout
	group                  *gpu.BindGroup
	quadBuffer, cellBuffer *gpu.Buffer
	// sentCells is the bytes of the atlas, of a generation, that the GPU has.
	sentCells  int
	generation uint64
}

// touch has a widget painted again.
func (s *surface) touch(w *widget) {
	p := &s.painter
	switch {
	case !p.current || w.dirty || !w.shown:
	case w.kind == listKind || w == s.popup.owner:
		// Some of what these draw lies after other widgets' quads.
		p.spoil()
	default:
		w.dirty, p.dirty = true, append(p.dirty, w)
	}
}

// spoil has everything painted again.
func (p *painter) spoil() {
	for _, w := range p.dirty {
		w.dirty = false
	}
	p.current, p.dirty = false, emptied(p.dirty)
}

func (p *painter) plan(f *render.Frame) {
	if f.Fresh {
		p.spoil()
		*p = painter{surface: p.surface, frame: f, shown: map[sprite.Image]*shownImage{}}
	}
	if len(p.layers) > 0 {
		f.KeepInterface()
	}
}

func (p *painter) open(f *render.Frame) error {
	shader, err := f.Device.NewShader("ui.wgsl", uiWGSL+text.GlyphWGSL(1)+render.ViewWGSL())
	if err != nil {
		return err
	}
	defer shader.Release()
	p.layout, err = f.Device.NewLayout("interface",
		gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.VertexStage}, gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.VertexStage | gpu.FragmentStage})
	if err != nil {
		return err
	}
	if p.item, err = f.NewList(p); err != nil {
		return err
	}
	p.item.Grow(1)
	p.pipeline, err = f.Device.NewRenderPipeline(gpu.RenderPipelineOptions{
		Label: "interface", Shader: shader, Layouts: []*gpu.Layout{f.ViewLayout, p.layout, f.CanvasLayout}, Format: f.Format, Blend: gpu.Alpha,
	})
	return err
}

func (p *painter) prepare(f *render.Frame, textures *sprite.Textures, _ *state) {
	if p.textures = textures; p.pipeline == nil {
		if len(p.layers) == 0 {
			return
		}
		if err := p.open(f); err != nil {
			f.Fail(err)
			return
		}
	}
	from, to := p.mend()
	// Only the images that are still shown are asked for, since a camera's goes with the camera.
	for image, shown := range p.shown {
		if p.current && textures.Of(image) != shown.texture {
			p.spoil()
		}
	}
	if !p.current {
		p.paintAll()
		from, to = 0, len(p.quads)
	}
	if len(p.quads) == 0 {
		p.item.Hide(0)
		return
	}
	p.item.Show(0, render.Z(Z), 0, render.State(0).On(render.Layer{Interface: true}))
	f.Fail(p.send(f.Device, from, to))
}

// mend paints the dirty widgets in place, and returns the range of quads that it has changed. It gives up if one does not fit.
func (p *painter) mend() (from, to int) {
	from = len(p.quads)
	for _, w := range p.dirty {
		b := &p.brush
		b.quads, b.images = b.quads[:0], b.images[:0]
		before, place := w.images, p.quads[w.quads[0]:w.quads[1]]
		if p.paintWidget(w); len(b.quads) != len(place) || w.images != before {
			p.spoil()
			return 0, 0
		}
		if w.dirty = false; !slices.Equal(b.quads, place) {
			copy(place, b.quads)
			from, to = min(from, w.quads[0]), max(to, w.quads[1])
		}
	}
	p.dirty = emptied(p.dirty)
	return from, to
}

func (p *painter) paintAll() {
	b := &p.brush
	b.quads, b.images, p.quads = p.quads[:0], b.images[:0], b.quads
	for _, shown := range p.shown {
		shown.used = false
	}
	for _, layer := range p.layers {
		p.paintTree(layer)
	}
	p.paintPopup()
	if len(b.quads) > maxQuads {
		p.errors.Report(fmt.Errorf("the interface has more than %d shapes and letters in view, and the rest are not drawn", maxQuads))
	}
	p.quads, b.quads, p.current = b.quads, p.quads, true
	p.batches = append(p.batches[:0], batch{})
	for _, use := range b.images {
		if last := &p.batches[len(p.batches)-1]; last.image == 0 {
			last.image = use.image
		} else if last.image != use.image && use.first < maxQuads {
			p.batches = append(p.batches, use)
		}
	}
	p.texture(p.batches[0].image)
	for image, shown := range p.shown {
		if !shown.used {
			shown.group.Release()
			delete(p.shown, image)
		}
	}
}

func (p *painter) paintTree(w *widget) {
	w.quads[0] = len(p.brush.quads)
	p.paintWidget(w)
	w.quads[1] = len(p.brush.quads)
	for _, child := range w.stack {
		if child.shown {
			p.paintTree(child)
		}
	}
	if w.scrolls() {
		p.brush.clip, p.brush.alpha = w.clip, w.alpha*w.coat.opacity
		p.brush.pill(p.barOf(w).thumb, w.coat.track)
	}
}

// texture returns an image's, or nil while that is on its way.
func (p *painter) texture(image sprite.Image) *gpu.Texture {
	shown := p.shown[image]
	if shown != nil && !shown.used && p.textures.Of(image) != shown.texture {
		shown.group.Release()
		shown = nil
	}
	if shown == nil {
		shown = &shownImage{texture: p.textures.Of(image)}
		if f := p.frame; shown.texture != nil {
			var err error
			shown.group, err = f.Device.NewBindGroup(f.CanvasLayout, shown.texture, f.Sampler(gpu.SamplerOptions{}))
			f.Fail(err)
		}
		p.shown[image] = shown
	}
	shown.used = true
	return shown.texture
}

func (p *painter) send(device *gpu.Device, from, to int) (err error) {
	quads := p.quads[:min(len(p.quads), maxQuads)]
	cells, generation := p.engraver.Curves()
	if update(&p.generation, generation) {
		p.sentCells = 0
	}
	grow := func(b **gpu.Buffer, label string, size, most int) bool {
		if err != nil || *b != nil && (*b).Size() >= size {
			return false
		}
		(*b).Release()
		p.group.Release()
		p.group = nil
		*b, err = device.NewBuffer(label, max(min(2*size, most), size), gpu.StorageBuffer)
		return true
	}
	if grow(&p.quadBuffer, "interface", len(quads)*quadBytes, maxQuads*quadBytes) {
		from, to = 0, len(quads)
	}
	if grow(&p.cellBuffer, "interface glyphs", len(cells), 64<<20) {
		p.sentCells = 0
	}
	if err == nil && p.group == nil {
		p.group, err = device.NewBindGroup(p.layout, p.quadBuffer, p.cellBuffer)
	}
	if err != nil {
		return err
	}
	if to = min(to, len(quads)); from < to {
		p.quadBuffer.Write(from*quadBytes, gpu.Bytes(quads[from:to]))
	}
	if p.sentCells < len(cells) {
		p.cellBuffer.Write(p.sentCells, cells[p.sentCells:])
		p.sentCells = len(cells)
	}
	return nil
}

// Draw implements [render.Drawer].
func (p *painter) Draw(pass *gpu.RenderPass, _ uint16, _, _ int) {
	pass.SetPipeline(p.pipeline)
	pass.SetBindGroup(1, p.group)
	for i, b := range p.batches {
		end := min(len(p.quads), maxQuads)
		if i+1 < len(p.batches) {
			end = p.batches[i+1].first
		}
		pass.SetBindGroup(2, p.shown[b.image].group)
		pass.Draw(6*(end-b.first), 1, 6*b.first, 0)
	}
}
