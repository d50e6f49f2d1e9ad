//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios && !weftserver

package gpu

import (
	"image"

	"github.com/weft-engine/weft/render/gpu/internal/wgpu"
)

func (n *native) beginRender(o RenderPassOptions) {
	load, store := uint32(wgpu.LoadOpLoad), uint32(wgpu.StoreOpStore)
	if o.Clear {
		load = wgpu.LoadOpClear
	}
	if o.Discard {
		store = wgpu.StoreOpDiscard
	}
	a, color := &n.args, o.ClearColor
	a.render = wgpu.RenderPassDescriptor{Label: wgpu.Label(o.Label)}
	if o.Target != nil {
		a.color = wgpu.RenderPassColorAttachment{
			View:       o.Target.texture().firstLevel,
			DepthSlice: wgpu.DepthSliceUndefined,
			LoadOp:     load,
			StoreOp:    store,
			ClearValue: wgpu.Color{R: float64(color[0]), G: float64(color[1]), B: float64(color[2]), A: float64(color[3])},
		}
		a.render.ColorAttachmentCount, a.render.ColorAttachments = 1, &a.color
	}
	if o.Resolve != nil {
		a.color.ResolveTarget = o.Resolve.texture().firstLevel
	}
	if o.Depth != nil {
		a.depth = wgpu.RenderPassDepthStencilAttachment{View: o.Depth.texture().firstLevel, DepthLoadOp: load, DepthStoreOp: store}
		a.render.DepthStencilAttachment = &a.depth
	}
	if n.timer.stamping() {
		a.renderTime = n.timer.nextPass(o.Label)
		a.render.TimestampWrites = &a.renderTime
	}
	n.renderPass = n.Call(wgpu.CommandEncoderBeginRenderPass, n.encoder, wgpu.Ref(n.Caller, &a.render))
}

func (n *native) setRenderPipeline(p *RenderPipeline) {
	n.Call(wgpu.RenderPassEncoderSetPipeline, n.renderPass, p.id())
}

func (n *native) setRenderGroup(index int, g *BindGroup) {
	n.Call(wgpu.RenderPassEncoderSetBindGroup, n.renderPass, uintptr(index), g.id(), 0, 0)
}

func (n *native) setVertexBuffer(slot int, b *Buffer, offset int) {
	n.Call(wgpu.RenderPassEncoderSetVertexBuffer, n.renderPass, uintptr(slot), b.id(), uintptr(offset), wgpu.WholeSize)
}

func (n *native) setIndexBuffer(b *Buffer, format IndexFormat) {
	translated := [...]uintptr{Index16: wgpu.IndexFormatUint16, Index32: wgpu.IndexFormatUint32}[format]
	n.Call(wgpu.RenderPassEncoderSetIndexBuffer, n.renderPass, b.id(), translated, 0, wgpu.WholeSize)
}

func (n *native) setScissor(area image.Rectangle) {
	n.Call(wgpu.RenderPassEncoderSetScissorRect, n.renderPass, uintptr(area.Min.X), uintptr(area.Min.Y), uintptr(area.Dx()), uintptr(area.Dy()))
}

func (n *native) setViewport(area image.Rectangle) {
	n.SetViewport(n.renderPass, [6]float32{float32(area.Min.X), float32(area.Min.Y), float32(area.Dx()), float32(area.Dy()), 0, 1})
}

func (n *native) draw(vertices, instances, firstVertex, firstInstance int) {
	n.Call(wgpu.RenderPassEncoderDraw, n.renderPass, uintptr(vertices), uintptr(instances), uintptr(firstVertex), uintptr(firstInstance))
}

func (n *native) drawIndexed(indices, instances, firstIndex, baseVertex, firstInstance int) {
	n.Call(wgpu.RenderPassEncoderDrawIndexed, n.renderPass,
		uintptr(indices), uintptr(instances), uintptr(firstIndex), uintptr(baseVertex), uintptr(firstInstance))
}

func (n *native) drawIndirect(b *Buffer, offset int, indexed bool) {
	proc := wgpu.RenderPassEncoderDrawIndirect
	if indexed {
		proc = wgpu.RenderPassEncoderDrawIndexedIndirect
	}
	n.Call(proc, n.renderPass, b.id(), uintptr(offset))
}

func (n *native) endRender() {
	n.Call(wgpu.RenderPassEncoderEnd, n.renderPass)
	n.drop(wgpu.RenderPassEncoderRelease, &n.renderPass)
}

func (n *native) beginCompute(label string) {
	a := &n.args
	a.compute = wgpu.ComputePassDescriptor{Label: wgpu.Label(label)}
	if n.timer.stamping() {
		a.computeTime = wgpu.ComputePassTimestampWrites(n.timer.nextPass(label))
		a.compute.TimestampWrites = &a.computeTime
	}
	n.computePass = n.Call(wgpu.CommandEncoderBeginComputePass, n.encoder, wgpu.Ref(n.Caller, &a.compute))
}

func (n *native) setComputePipeline(p *ComputePipeline) {
	n.Call(wgpu.ComputePassEncoderSetPipeline, n.computePass, p.id())
}

func (n *native) setComputeGroup(index int, g *BindGroup) {
	n.Call(wgpu.ComputePassEncoderSetBindGroup, n.computePass, uintptr(index), g.id(), 0, 0)
}

func (n *native) dispatch(x, y, z int) {
	n.Call(wgpu.ComputePassEncoderDispatchWorkgroups, n.computePass, uintptr(x), uintptr(y), uintptr(z))
}

func (n *native) endCompute() {
	n.Call(wgpu.ComputePassEncoderEnd, n.computePass)
	n.drop(wgpu.ComputePassEncoderRelease, &n.computePass)
}
