package sprite

import (
	_ "embed"
	"errors"
	"fmt"
	"math"

	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed sprite.wgsl
var spriteWGSL string

// A mirror is one of the columns that the GPU has a copy of.
type mirror uint8

const (
	mirrorLook mirror = iota
	mirrorPosition
	mirrorPreviousPosition
	mirrorScale
	mirrorPreviousScale
	mirrorAngle
	mirrorPreviousAngle
	mirrorTint

	mirrorCount
)

// home returns which buffer a mirror is in, its position among that buffer's columns, and the bytes for each sprite.
func (m mirror) home() (buffer, column, size int) {
	switch {
	case m == mirrorLook:
		return 0, 0, lookBytes
	case m <= mirrorPreviousScale:
		return 1, int(m - mirrorPosition), 8
	case m <= mirrorPreviousAngle:
		return 2, int(m - mirrorAngle), 4
	}
	return 3, 0, 16
}

const lookBytes = 32

// A pipeline holds the GPU objects of sprite.wgsl. It is the [render.Drawer] of sprites, whose state is the atlas page.
type pipeline struct {
	device   *gpu.Device
	pipeline *gpu.RenderPipeline
	layout   *gpu.Layout
	sampler  *gpu.Sampler
	// slots is the number of sprites that the buffers have room for.
	slots   int
	buffers [4]*gpu.Buffer
	// groups has one for each atlas page that holds anything, and is empty when they need making.
	groups []*gpu.BindGroup
}

func newPipeline(f *render.Frame) (*pipeline, error) {
	d := f.Device
	if !d.Limits().VertexStorage {
		return nil, fmt.Errorf("sprites need storage buffers in vertex shaders, which %s lacks on %s", d.Info().Name, d.Info().Backend)
	}
	column := gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.VertexStage}
	layout, layoutErr := d.NewLayout("sprites", column, column, column, column,
		gpu.Binding{Kind: gpu.BindUniform, Stages: gpu.VertexStage | gpu.FragmentStage},
		gpu.Binding{Kind: gpu.BindTexture, Stages: gpu.FragmentStage},
		gpu.Binding{Kind: gpu.BindSampler, Stages: gpu.FragmentStage})
	shader, shaderErr := d.NewShader("sprite.wgsl", spriteWGSL+render.ViewWGSL())
	sampler, samplerErr := d.NewSampler(gpu.SamplerOptions{})
	if err := errors.Join(layoutErr, shaderErr, samplerErr); err != nil {
		return nil, err
	}
	made, err := d.NewRenderPipeline(gpu.RenderPipelineOptions{
		Label: "sprites", Shader: shader, Layouts: []*gpu.Layout{f.ViewLayout, layout},
		Buffers: []gpu.VertexLayout{render.ItemLayout()}, Topology: gpu.TriangleStrip, Format: f.Format, Blend: gpu.Alpha,
	})
	return &pipeline{device: d, pipeline: made, layout: layout, sampler: sampler}, err
}

// maxSlots is the most sprites that this GPU can hold.
func (p *pipeline) maxSlots() int {
	limits := p.device.Limits()
	return min(render.MaxItems, min(limits.MaxStorageBinding, limits.MaxBufferSize)/lookBytes)
}

// resize replaces the buffers, whose contents are lost.
func (p *pipeline) resize(slots int) (err error) {
	var sizes [len(p.buffers)]int
	for m := range mirrorCount {
		buffer, _, size := m.home()
		sizes[buffer] += size * slots
	}
	p.slots = slots
	p.unbind()
	for i, size := range sizes {
		p.buffers[i].Release()
		if p.buffers[i], err = p.device.NewBuffer("sprite columns", size, gpu.StorageBuffer); err != nil {
			return err
		}
	}
	return nil
}

func (p *pipeline) write(m mirror, slot int, data []byte) {
	buffer, column, size := m.home()
	p.buffers[buffer].Write((column*p.slots+slot)*size, data)
}

func (p *pipeline) unbind() {
	for _, g := range p.groups {
		if g != nil {
			g.Release()
		}
	}
	p.groups = p.groups[:0]
}

func (p *pipeline) bind(pages []*gpu.Texture) error {
	for _, page := range pages[len(p.groups):] {
		if page == nil {
			p.groups = append(p.groups, nil)
			continue
		}
		width, height := page.Size()
		facts := []uint32{math.Float32bits(1 / float32(width)), math.Float32bits(1 / float32(height)), uint32(p.slots), 0}
		uniform, err := p.device.NewBuffer("sprite page", 4*len(facts), gpu.UniformBuffer)
		if err != nil {
			return err
		}
		uniform.Write(0, gpu.Bytes(facts))
		group, err := p.device.NewBindGroup(p.layout, p.buffers[0], p.buffers[1], p.buffers[2], p.buffers[3], uniform, page, p.sampler)
		uniform.Release()
		if err != nil {
			return err
		}
		p.groups = append(p.groups, group)
	}
	return nil
}

// Draw implements [render.Drawer].
func (p *pipeline) Draw(pass *gpu.RenderPass, page uint16, first, count int) {
	pass.SetPipeline(p.pipeline)
	pass.SetBindGroup(1, p.groups[page])
	pass.Draw(4, count, 0, first)
}
