package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"image"
)

// RenderPassOptions describes a render pass.
type RenderPassOptions struct {
	Label string
	// Target is nil in a pass that draws to Depth alone, with DepthOnly pipelines.
	Target *Texture
	// Clear fills Target with ClearColor, which is linear, and Depth with 0, the farthest. Otherwise both are kept.
	Clear      bool
	ClearColor [4]float32
	// Depth, if not nil, is a Depth32Float target of the same size and samples.
	Depth *Texture
	// Resolve, if not nil, receives the mean of each pixel of a multisampled Target when the pass ends. It is a target of
	// the same size and format, and is not multisampled.
	Resolve *Texture
	// Discard leaves Target and Depth zeroed, which saves storing them when only Resolve is wanted.
	Discard bool
}

// IndexFormat is the type of the elements of an index buffer.
type IndexFormat int

// The index formats.
const (
	Index16 IndexFormat = iota
	Index32
)

// RenderPass records draws into one target. It starts with nothing bound.
type RenderPass struct {
	encoder *Encoder
	bounds  image.Rectangle
	format  Format
}

// Render starts a render pass, which must end before the encoder is used again. It never returns nil.
func (e *Encoder) Render(o RenderPassOptions) *RenderPass {
	if !e.in(recording, "Render") {
		return &e.render
	}
	if err := e.device.checkTargets(o); err != nil {
		e.device.fail(fmt.Sprintf("pass %q", o.Label), err)
		return &e.render
	}
	e.device.driver.beginRender(o)
	e.state, e.passLabel = inRenderPass, o.Label
	first := cmp.Or(o.Target, o.Depth)
	e.usesFrame = e.usesFrame || cmp.Or(o.Resolve, first).isFrame()
	e.render.bounds, e.render.format = image.Rect(0, 0, first.width, first.height), first.format
	e.device.stats.Passes++
	return &e.render
}

func (d *Device) checkTargets(o RenderPassOptions) error {
	if o.Target == nil && o.Depth == nil {
		return errors.New("the target is nil")
	}
	for _, t := range [...]*Texture{o.Target, o.Depth, o.Resolve} {
		if t == nil {
			continue
		}
		if t.isFrame() && t.handle == nil {
			return errors.New("the surface's frame is over; call Acquire for the next")
		}
		if err := d.checkUse("target", t, RenderTarget); err != nil {
			return err
		}
	}
	if o.Depth != nil && o.Depth.format != Depth32Float {
		return fmt.Errorf("%s is %v; Depth must be Depth32Float", o.Depth.name(), o.Depth.format)
	}
	if o.Resolve != nil && (o.Target == nil || !o.Target.multisampled || o.Resolve.multisampled) {
		return errors.New("a pass resolves a multisampled Target to a texture that is not")
	}
	return nil
}

// SetPipeline sets the pipeline for later draws. Its depth mode must suit the pass.
func (p *RenderPass) SetPipeline(pipeline *RenderPipeline) {
	const call = "SetPipeline"
	if e := p.encoder; e.in(inRenderPass, call) && e.has(call, "pipeline", pipeline) {
		if suited, err := pipeline.suited(p.format); e.ok(call, err) {
			e.device.driver.setRenderPipeline(suited)
		}
	}
}

// SetBindGroup binds g as @group(index).
func (p *RenderPass) SetBindGroup(index int, g *BindGroup) {
	const call = "SetBindGroup"
	if e := p.encoder; e.in(inRenderPass, call) && e.has(call, "bind group", g) && e.counts(call, index) {
		e.device.driver.setRenderGroup(index, g)
	}
}

// SetVertexBuffer binds b, from an offset that is a multiple of 4, to a slot of the pipeline's Buffers.
func (p *RenderPass) SetVertexBuffer(slot int, b *Buffer, offset int) {
	const call = "SetVertexBuffer"
	if e := p.encoder; e.in(inRenderPass, call) && e.has(call, "buffer", b) && e.counts(call, slot) && e.ok(call, b.checkAligned(offset, 4)) {
		e.device.driver.setVertexBuffer(slot, b, offset)
	}
}

// SetIndexBuffer binds the indices for DrawIndexed.
func (p *RenderPass) SetIndexBuffer(b *Buffer, format IndexFormat) {
	const call = "SetIndexBuffer"
	e := p.encoder
	if !e.in(inRenderPass, call) || !e.has(call, "buffer", b) {
		return
	}
	if format != Index16 && format != Index32 {
		e.ok(call, fmt.Errorf("unknown index format %d", format))
		return
	}
	e.device.driver.setIndexBuffer(b, format)
}

// SetScissor confines later draws to the part of area that is inside the target, which may be
// empty. The origin is the top left.
func (p *RenderPass) SetScissor(area image.Rectangle) {
	if e := p.encoder; e.in(inRenderPass, "SetScissor") {
		e.device.driver.setScissor(area.Intersect(p.bounds))
	}
}

// SetViewport maps clip space to an area of the target for later draws, in place of the whole of it. The area must be
// inside the target, and not empty. The origin is the top left.
func (p *RenderPass) SetViewport(area image.Rectangle) {
	const call = "SetViewport"
	e := p.encoder
	if !e.in(inRenderPass, call) {
		return
	}
	if area.Empty() || !area.In(p.bounds) {
		e.ok(call, errors.New("the area is empty, or is not inside the target"))
		return
	}
	e.device.driver.setViewport(area)
}

// Draw draws instances of a run of vertices.
func (p *RenderPass) Draw(vertices, instances, firstVertex, firstInstance int) {
	const call = "Draw"
	if e := p.encoder; e.in(inRenderPass, call) && e.counts(call, vertices, instances, firstVertex, firstInstance) {
		e.device.driver.draw(vertices, instances, firstVertex, firstInstance)
		e.device.stats.Draws++
	}
}

// DrawIndexed draws instances of a run of indices, adding baseVertex, which may be negative, to each.
func (p *RenderPass) DrawIndexed(indices, instances, firstIndex, baseVertex, firstInstance int) {
	const call = "DrawIndexed"
	if e := p.encoder; e.in(inRenderPass, call) && e.counts(call, indices, instances, firstIndex, max(baseVertex, -baseVertex), firstInstance) {
		e.device.driver.drawIndexed(indices, instances, firstIndex, baseVertex, firstInstance)
		e.device.stats.Draws++
	}
}

// DrawIndirect is Draw with its arguments read from an [IndirectBuffer] as four uint32 values, of
// which the last, firstInstance, must be zero.
func (p *RenderPass) DrawIndirect(b *Buffer, offset int) {
	p.indirect("DrawIndirect", b, offset, 16, false)
}

// DrawIndexedIndirect is DrawIndexed with its arguments read from an [IndirectBuffer] as five 32-bit values, of which the
// last, firstInstance, must be zero.
func (p *RenderPass) DrawIndexedIndirect(b *Buffer, offset int) {
	p.indirect("DrawIndexedIndirect", b, offset, 20, true)
}

func (p *RenderPass) indirect(call string, b *Buffer, offset, size int, indexed bool) {
	if e := p.encoder; e.in(inRenderPass, call) && e.has(call, "buffer", b) && e.ok(call, b.checkAligned(offset, size)) {
		e.device.driver.drawIndirect(b, offset, indexed)
		e.device.stats.Draws++
	}
}

// End ends the pass.
func (p *RenderPass) End() {
	if e := p.encoder; e.in(inRenderPass, "End") {
		e.device.driver.endRender()
		e.state = recording
	}
}
