package sprite

import (
	_ "embed"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

var (
	//go:embed sprite.wgsl
	spriteWGSL string
	//go:embed plain.wgsl
	plainWGSL string
	//go:embed detailed.wgsl
	detailedWGSL string
)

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
	mirrorDetail

	mirrorCount
)

// mirrors has a bit for each mirror.
type mirrors uint16

// home returns which buffer a mirror is in, its position among that buffer's columns, and the bytes for each sprite.
func (m mirror) home() (buffer, column, size int) {
	switch {
	case m == mirrorLook:
		return 0, 0, lookBytes
	case m <= mirrorPreviousScale:
		return 1, int(m - mirrorPosition), 8
	case m <= mirrorPreviousAngle:
		return 2, int(m - mirrorAngle), 4
	case m == mirrorDetail:
		return detailBuffer, 0, detailBytes
	}
	return 3, 0, 16
}

const (
	lookBytes, detailBytes = 32, 96
	// detailBuffer is made only once a sprite needs it.
	detailBuffer = 4
)

// A pipeline holds the GPU objects of the shaders. It is the [render.Drawer] of sprites.
type pipeline struct {
	frame    *render.Frame
	device   *gpu.Device
	textures *textures
	// The second of each is for materials that read details.
	programs [2]*render.Program
	layouts  [2]*gpu.Layout
	// slots is the number of sprites that the buffers have room for.
	slots   int
	buffers [5]*gpu.Buffer
	groups  map[binding]*gpu.BindGroup
	batches
}

// A binding tells bind groups apart.
type binding struct {
	page, normals uint16
	detailed      bool
}

func newPipeline(f *render.Frame, t *textures) (*pipeline, error) {
	d := f.Device
	if !d.Limits().VertexStorage {
		return nil, fmt.Errorf("sprites need storage buffers in vertex shaders, which %s lacks on %s", d.Info().Name, d.Info().Backend)
	}
	p := &pipeline{frame: f, device: d, textures: t, groups: map[binding]*gpu.BindGroup{}}
	column, texture := gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.VertexStage}, gpu.Binding{Kind: gpu.BindTexture, Stages: gpu.FragmentStage}
	plain := []gpu.Binding{
		column, column, column, column, {Kind: gpu.BindUniform, Stages: gpu.VertexStage | gpu.FragmentStage},
		texture, {Kind: gpu.BindSampler, Stages: gpu.FragmentStage},
	}
	full := append(slices.Clip(plain), gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.FragmentStage}, texture)
	var errs [2]error
	for i, source := range []string{plainWGSL, detailedWGSL} {
		p.layouts[i], errs[i] = d.NewLayout("sprites", [][]gpu.Binding{plain, full}[i]...)
		p.programs[i] = f.NewProgram(render.ProgramOptions{
			Label: "sprites", Source: spriteWGSL + source, Layout: p.layouts[i],
			Buffers: []gpu.VertexLayout{render.ItemLayout()}, Topology: gpu.TriangleStrip,
		})
	}
	return p, errors.Join(errs[:]...)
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
		if p.buffers[i] = nil; i == detailBuffer {
			continue
		}
		if p.buffers[i], err = p.device.NewBuffer("sprite columns", size, gpu.StorageBuffer); err != nil {
			return err
		}
	}
	return nil
}

func (p *pipeline) write(m mirror, slot int, data []byte) {
	buffer, column, size := m.home()
	if p.buffers[buffer] == nil {
		var err error
		if p.buffers[buffer], err = p.device.NewBuffer("sprites' parameters and surfaces", size*p.slots, gpu.StorageBuffer); err != nil {
			p.frame.Fail(err)
			return
		}
	}
	p.buffers[buffer].Write((column*p.slots+slot)*size, data)
}

func (p *pipeline) unbind() {
	for _, g := range p.groups {
		g.Release()
	}
	clear(p.groups)
}

func (p *pipeline) bind(b binding) (*gpu.BindGroup, error) {
	page := p.textures.page(b.page)
	width, height := page.Size()
	facts := []uint32{math.Float32bits(1 / float32(width)), math.Float32bits(1 / float32(height)), uint32(p.slots), 0}
	uniform, err := p.device.NewBuffer("sprite page", 4*len(facts), gpu.UniformBuffer)
	if err != nil {
		return nil, err
	}
	defer uniform.Release()
	uniform.Write(0, gpu.Bytes(facts))
	layout := p.layouts[0]
	resources := []gpu.Resource{p.buffers[0], p.buffers[1], p.buffers[2], p.buffers[3], uniform, page, p.frame.Sampler(gpu.SamplerOptions{})}
	if b.detailed {
		layout, resources = p.layouts[1], append(resources, p.buffers[detailBuffer], p.textures.page(b.normals))
	}
	return p.device.NewBindGroup(layout, resources...)
}

// Draw implements [render.Drawer].
func (p *pipeline) Draw(pass *gpu.RenderPass, state uint16, first, count int) {
	b, program := p.batch(state), p.programs[0]
	needs := binding{page: b.page}
	if shading := p.frame.Shading(b.material); shading != nil && shading.Detailed() {
		needs, program = binding{b.page, b.normals, true}, p.programs[1]
	}
	if !program.Use(pass, b.material) {
		return
	}
	group := p.groups[needs]
	if group == nil {
		var err error
		if group, err = p.bind(needs); err != nil {
			p.frame.Fail(err)
			return
		}
		p.groups[needs] = group
	}
	pass.SetBindGroup(1, group)
	pass.Draw(4, count, 0, first)
}
