package gpu

import (
	"image"
	"math"
	"time"
)

func words(to []uint32, op uint32, args ...int) []uint32 {
	to = append(to, op)
	for _, arg := range args {
		to = append(to, uint32(arg))
	}
	return to
}

func (b *browser) put(op uint32, args ...int) { b.commands = words(b.commands, op, args...) }

// label returns the number under which JavaScript knows a text.
func (b *browser) label(text string) int {
	const most = 4096
	n, known := b.labels[text]
	if !known && len(b.labels) < most {
		n = uint32(len(b.labels) + 1)
		b.labels[text] = n
		b.js.Get("labels").SetIndex(int(n), text)
	}
	return int(n)
}

func (b *browser) begin() { b.commands = b.commands[:0] }

func (b *browser) submit() error {
	if b.earlier == nil {
		b.put(opSubmit)
		b.commands, b.released = append(b.commands, b.released...), b.released[:0]
		b.send(b.commands)
	}
	return b.earlier
}

func (b *browser) discard() { b.earlier = nil }

func (b *browser) copyBuffer(dst *Buffer, dstOffset int, src *Buffer, srcOffset, size int) {
	b.put(opCopyBuffer, int(src.id()), srcOffset, int(dst.id()), dstOffset, size)
}

func (b *browser) copyTexture(dst, src *Texture, width, height int) {
	b.put(opCopyTexture, int(src.id()), int(dst.id()), width, height)
}

// attachment returns a texture's number, or -1 for none.
func attachment(t *Texture) int {
	if t == nil {
		return -1
	}
	return int(t.id())
}

func (b *browser) beginRender(o RenderPassOptions) {
	flags := 0
	if o.Clear {
		flags = 1
	}
	if o.Discard {
		flags |= 2
	}
	b.put(opBeginRender, b.label(o.Label), attachment(o.Target), attachment(o.Depth), attachment(o.Resolve), flags)
	for _, channel := range o.ClearColor {
		b.commands = append(b.commands, math.Float32bits(channel))
	}
}

func (b *browser) setRenderPipeline(p *RenderPipeline)    { b.put(opSetPipeline, int(p.id())) }
func (b *browser) setRenderGroup(index int, g *BindGroup) { b.put(opSetGroup, index, int(g.id())) }

func (b *browser) setVertexBuffer(slot int, buffer *Buffer, offset int) {
	b.put(opSetVertexBuffer, slot, int(buffer.id()), offset)
}

func (b *browser) setIndexBuffer(buffer *Buffer, format IndexFormat) {
	b.put(opSetIndexBuffer, int(buffer.id()), int(format))
}

func (b *browser) setScissor(area image.Rectangle) {
	b.put(opSetScissor, area.Min.X, area.Min.Y, area.Dx(), area.Dy())
}

func (b *browser) setViewport(area image.Rectangle) {
	b.put(opSetViewport, area.Min.X, area.Min.Y, area.Dx(), area.Dy())
}

func (b *browser) draw(vertices, instances, firstVertex, firstInstance int) {
	b.put(opDraw, vertices, instances, firstVertex, firstInstance)
}

func (b *browser) drawIndexed(indices, instances, firstIndex, baseVertex, firstInstance int) {
	b.put(opDrawIndexed, indices, instances, firstIndex, baseVertex, firstInstance)
}

func (b *browser) drawIndirect(buffer *Buffer, offset int, indexed bool) {
	op := opDrawIndirect
	if indexed {
		op = opDrawIndexedIndirect
	}
	b.put(op, int(buffer.id()), offset)
}

func (b *browser) endRender()                              { b.put(opEnd) }
func (b *browser) beginCompute(label string)               { b.put(opBeginCompute, b.label(label)) }
func (b *browser) setComputePipeline(p *ComputePipeline)   { b.put(opSetPipeline, int(p.id())) }
func (b *browser) setComputeGroup(index int, g *BindGroup) { b.setRenderGroup(index, g) }
func (b *browser) dispatch(x, y, z int)                    { b.put(opDispatch, x, y, z) }
func (b *browser) endCompute()                             { b.put(opEnd) }

func (b *browser) startTiming() bool       { return b.js.Get("timer").Call("start").Bool() }
func (b *browser) timePasses(on bool) bool { return b.js.Get("timer").Call("timePasses", on).Bool() }

func (b *browser) timings() ([]time.Duration, error) {
	list, err := b.ask("timings")
	if err != nil {
		return nil, err
	}
	times := make([]time.Duration, list.Length())
	for i := range times {
		times[i] = time.Duration(list.Index(i).Float())
	}
	return times, nil
}

func (b *browser) passTimes(into []PassTime) []PassTime {
	list := b.js.Get("timer").Call("takePasses")
	for i := range list.Length() {
		pass := list.Index(i)
		nanoseconds := func(field int) time.Duration { return time.Duration(pass.Index(field).Float()) }
		into = append(into, PassTime{pass.Index(0).String(), time.Now().Add(-nanoseconds(1)), nanoseconds(2), nanoseconds(3)})
	}
	return into
}
