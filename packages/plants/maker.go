package plants

import "github.com/weft-engine/weft/render/gpu"

// A maker makes GPU objects until the first error, which it keeps. From then on it returns nil.
type maker struct {
	device *gpu.Device
	err    error
}

func made[T any](m *maker, create func() (*T, error)) (object *T) {
	if m.err == nil {
		object, m.err = create()
	}
	return object
}

func (m *maker) buffer(label string, size int, usage gpu.BufferUsage) *gpu.Buffer {
	return made(m, func() (*gpu.Buffer, error) { return m.device.NewBuffer(label, size, usage) })
}

func (m *maker) indices(label string, indices []uint16) *gpu.Buffer {
	b := m.buffer(label, 2*len(indices), gpu.IndexBuffer)
	if b != nil {
		b.Write(0, gpu.Bytes(indices))
	}
	return b
}

func (m *maker) texture(o gpu.TextureOptions) *gpu.Texture {
	return made(m, func() (*gpu.Texture, error) { return m.device.NewTexture(o) })
}

func (m *maker) layout(label string, bindings ...gpu.Binding) *gpu.Layout {
	return made(m, func() (*gpu.Layout, error) { return m.device.NewLayout(label, bindings...) })
}

func (m *maker) group(layout *gpu.Layout, resources ...gpu.Resource) *gpu.BindGroup {
	return made(m, func() (*gpu.BindGroup, error) { return m.device.NewBindGroup(layout, resources...) })
}

func (m *maker) shader(label, source string) *gpu.Shader {
	return made(m, func() (*gpu.Shader, error) { return m.device.NewShader(label, source) })
}

func (m *maker) pipeline(o gpu.RenderPipelineOptions) *gpu.RenderPipeline {
	return made(m, func() (*gpu.RenderPipeline, error) { return m.device.NewRenderPipeline(o) })
}

// repeated returns count copies of a pattern of indices, each a stride of vertices after the last.
func repeated(into []uint16, count, stride int, pattern ...uint16) []uint16 {
	for i := range count {
		for _, index := range pattern {
			into = append(into, uint16(i*stride)+index)
		}
	}
	return into
}
