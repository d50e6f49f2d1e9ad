package gpu

import (
	"image"
	"slices"
	"syscall/js"
	"unsafe"
)

// browserObject is the handle of everything.
type browserObject struct {
	owner *browser
	id    uint32
	// extra counts the calls of retain that release has yet to match.
	extra int
	// holds has a bind group's resources, which must not be destroyed before it.
	holds []*browserObject
}

func (o *browserObject) retain() { o.extra++ }

func (o *browserObject) release() {
	if o.extra--; o.extra >= 0 || o.id == 0 {
		return
	}
	o.owner.released = append(o.owner.released, opRelease, o.id)
	for _, held := range o.holds {
		held.release()
	}
}

func (o *object) id() uint32 { return o.handle.(*browserObject).id }

// create makes an object. The browser tells of errors only later, so it waits for those of the kinds that are made rarely
// and can fail by a user's slip. The others' errors come with a later Submit.
func (b *browser) create(kind, label string, args ...any) (handle, error) {
	b.lastID++
	o := &browserObject{owner: b, id: b.lastID}
	if checked := b.js.Call("create", kind, o.id, label, args); checked.Truthy() {
		if _, err := await(checked); err != nil {
			o.release()
			b.isLost = b.js.Get("lost").Bool()
			return nil, err
		}
	}
	return o, nil
}

func (b *browser) newBuffer(label string, size int, usage BufferUsage) (handle, error) {
	return b.create("buffer", label, (size+3)&^3, uint(usage))
}

func (b *browser) newTexture(o TextureOptions) (handle, error) {
	return b.create("texture", o.Label, o.Width, o.Height, o.MipLevels, int(o.Format), uint(o.Usage), o.Samples)
}

func (b *browser) newSampler(o SamplerOptions) (handle, error) {
	return b.create("sampler", "", o.Nearest, int(o.WrapU), int(o.WrapV), o.Anisotropic, o.Compare)
}

func (b *browser) newShader(label, wgsl string) (handle, error) {
	return b.create("shader", label, wgsl)
}

func (b *browser) newLayout(label string, bindings []Binding) (handle, error) {
	var entries []any
	for _, e := range bindings {
		entries = append(entries, []any{int(e.Kind), uint(e.Stages), int(e.Format)})
	}
	return b.create("layout", label, entries)
}

func (b *browser) newBindGroup(layout *Layout, resources []Resource) (handle, error) {
	var entries []any
	var holds []*browserObject
	for i, r := range resources {
		entries = append(entries, []any{int(layout.bindings[i].Kind), r.base().id()})
		holds = append(holds, r.base().handle.(*browserObject))
	}
	group, err := b.create("group", layout.label, layout.id(), entries)
	if err == nil {
		for _, held := range holds {
			held.retain()
		}
		group.(*browserObject).holds = holds
	}
	return group, err
}

func layoutIDs(layouts []*Layout) (ids []any) {
	for _, layout := range layouts {
		ids = append(ids, layout.id())
	}
	return ids
}

func (b *browser) newRenderPipeline(o RenderPipelineOptions) (handle, error) {
	var buffers []any
	for _, buffer := range o.Buffers {
		var attributes []any
		for _, a := range buffer.Attributes {
			attributes = append(attributes, []any{a.Location, a.Offset, int(a.Format)})
		}
		buffers = append(buffers, []any{buffer.Stride, buffer.PerInstance, attributes})
	}
	return b.create("renderPipeline", o.Label, o.Shader.id(), layoutIDs(o.Layouts), o.Vertex, o.Fragment, buffers,
		int(o.Topology), int(o.Format), int(o.Blend), int(o.Depth), int(o.Cull), o.Samples)
}

func (b *browser) newComputePipeline(o ComputePipelineOptions) (handle, error) {
	return b.create("computePipeline", o.Label, o.Shader.id(), layoutIDs(o.Layouts), o.Entry)
}

func (b *browser) writeBuffer(to *Buffer, offset int, data []byte) {
	b.writes = append(b.writes, opWriteBuffer, to.id(), uint32(offset))
	b.attach(data)
}

func (b *browser) writeTexture(t *Texture, level int, area image.Rectangle, pixels []byte) {
	b.writes = words(b.writes, opWriteTexture, int(t.id()), level, area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	b.attach(pixels)
}

// attach ends a write with the length of its bytes, and either their address, or zero and a copy of them.
func (b *browser) attach(data []byte) {
	// Copying more than this takes longer than a call.
	const small, mostWords = 64 << 10, 1 << 20
	if len(data) > small {
		b.writes = append(b.writes, uint32(len(data)), address(data))
		b.send(nil)
		return
	}
	b.writes = append(b.writes, uint32(len(data)), 0)
	at, count := len(b.writes), (len(data)+3)/4
	b.writes = slices.Grow(b.writes, count)[:at+count]
	copy(unsafe.Slice((*byte)(unsafe.Pointer(&b.writes[at])), len(data)), data)
	if len(b.writes) > mostWords {
		b.send(nil)
	}
}

func (b *browser) readBuffer(from *Buffer, offset int, into []byte) error {
	bytes, err := b.ask("readBuffer", from.id(), offset, len(into))
	if err == nil {
		js.CopyBytesToGo(into, bytes)
	}
	return err
}

func (b *browser) readTexture(t *Texture) ([]byte, error) {
	bytes, err := b.ask("readTexture", t.id())
	if err != nil {
		return nil, err
	}
	pixels := make([]byte, bytes.Length())
	js.CopyBytesToGo(pixels, bytes)
	return pixels, nil
}

func (b *browser) copyLevels(dst, src *Texture) error {
	b.send(nil)
	b.js.Call("copyLevels", dst.id(), src.id())
	return nil
}
