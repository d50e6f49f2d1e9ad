package gpu

import (
	"image"
	"time"
)

// handle is a back end's own form of an object.
type handle interface {
	release()
}

// driver is a back end: a set of build-tagged files that also supplies openDriver.
//
// Its arguments have been checked: objects are alive and its own, enums are known, sizes and
// offsets are in range, slices do not move, and passes nest properly. WebGPU validates the rest.
type driver interface {
	resourceDriver
	commandDriver
	surfaceDriver

	describe() (Info, Limits)
	lost() bool
	throttle(unfinished int)
	startTiming() bool
	timings() ([]time.Duration, error)
	timePasses(on bool) bool
	passTimes(into []PassTime) []PassTime
	close()
}

type resourceDriver interface {
	newBuffer(label string, size int, usage BufferUsage) (handle, error)
	newTexture(o TextureOptions) (handle, error)
	newSampler(o SamplerOptions) (handle, error)
	newShader(label, wgsl string) (handle, error)
	newLayout(label string, bindings []Binding) (handle, error)
	newBindGroup(layout *Layout, resources []Resource) (handle, error)
	newRenderPipeline(o RenderPipelineOptions) (handle, error)
	newComputePipeline(o ComputePipelineOptions) (handle, error)

	writeBuffer(b *Buffer, offset int, data []byte)
	writeTexture(t *Texture, level int, area image.Rectangle, pixels []byte)
	readBuffer(b *Buffer, offset int, into []byte) error
	readTexture(t *Texture) ([]byte, error)
	// copyLevels copies all of src to a texture that is no smaller, in order with the writes.
	copyLevels(dst, src *Texture) error
}

type commandDriver interface {
	begin()
	// submit runs the commands if they, and the writes before them, are valid.
	submit() error
	// discard drops the commands and their errors, but not the writes.
	discard()
	copyBuffer(dst *Buffer, dstOffset int, src *Buffer, srcOffset, size int)
	copyTexture(dst, src *Texture, width, height int)

	beginRender(o RenderPassOptions)
	setRenderPipeline(p *RenderPipeline)
	setRenderGroup(index int, g *BindGroup)
	setVertexBuffer(slot int, b *Buffer, offset int)
	setIndexBuffer(b *Buffer, format IndexFormat)
	setScissor(area image.Rectangle)
	setViewport(area image.Rectangle)
	draw(vertices, instances, firstVertex, firstInstance int)
	drawIndexed(indices, instances, firstIndex, baseVertex, firstInstance int)
	drawIndirect(b *Buffer, offset int, indexed bool)
	endRender()

	beginCompute(label string)
	setComputePipeline(p *ComputePipeline)
	setComputeGroup(index int, g *BindGroup)
	dispatch(x, y, z int)
	endCompute()
}

type surfaceDriver interface {
	surfaceFormat() Format
	configure(width, height int, vsync bool) error
	// acquire returns nil to skip a frame. The frame must be presented or released before the
	// next acquire or configure.
	acquire() (handle, error)
	present()
}
