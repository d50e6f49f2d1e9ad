package particles

import (
	_ "embed"
	"errors"
	"math"

	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed draw.wgsl
var drawWGSL string

// blockSize is the most particles in one item of the queue. draw.wgsl gives a block's vertices eight bits.
const blockSize = 64

// A block is some neighbours in a buffer of particles.
type block struct {
	first uint32
	// look is times 256, plus the number of particles.
	look uint32
}

// A style is all that blocks must have in common to share a draw call.
type style struct {
	// remote is nil for particles that the CPU moves, which are all in one buffer.
	remote   *remoteRing
	image    *gpu.Texture
	nearest  bool
	material render.Material
}

type state struct {
	style
	group *gpu.BindGroup
	// used is the last frame that drew with it, or zero if it is free.
	used uint64
}

// A pipeline holds the GPU objects of draw.wgsl. It is the [render.Drawer] of particles.
type pipeline struct {
	frame   *render.Frame
	program *render.Program
	layout  *gpu.Layout
	indices *gpu.Buffer

	particles, blocks, looks, table *gpu.Buffer

	states  []state
	numbers map[style]render.State
	free    []render.State
}

func newPipeline(f *render.Frame) (*pipeline, error) {
	storage := gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.VertexStage}
	layout, layoutErr := f.Device.NewLayout("particles", storage, storage,
		gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.VertexStage | gpu.FragmentStage}, storage,
		gpu.Binding{Kind: gpu.BindTexture, Stages: gpu.FragmentStage}, gpu.Binding{Kind: gpu.BindSampler, Stages: gpu.FragmentStage})
	var quads []uint16
	for v := uint16(0); v < 4*blockSize; v += 4 {
		quads = append(quads, v, v+1, v+2, v+2, v+1, v+3)
	}
	indices, indicesErr := f.Device.NewBuffer("particle quads", 2*len(quads), gpu.IndexBuffer)
	if err := errors.Join(layoutErr, indicesErr); err != nil {
		return nil, err
	}
	indices.Write(0, gpu.Bytes(quads))
	program := f.NewProgram(render.ProgramOptions{
		Label: "particles", Source: drawWGSL + randomWGSL, Layout: layout, Buffers: []gpu.VertexLayout{render.ItemLayout()},
	})
	return &pipeline{frame: f, program: program, layout: layout, indices: indices, numbers: map[style]render.State{}}, nil
}

// stateOf reports false if every number is taken.
func (p *pipeline) stateOf(s style, frame uint64) (render.State, bool) {
	number, known := p.numbers[s]
	if !known {
		switch {
		case len(p.free) > 0:
			number, p.free = p.free[len(p.free)-1], p.free[:len(p.free)-1]
		case len(p.states) <= math.MaxUint16:
			number, p.states = render.State(len(p.states)), append(p.states, state{})
		default:
			return 0, false
		}
		p.numbers[s], p.states[number].style = number, s
	}
	p.states[number].used = frame
	return number, true
}

// send writes values to a buffer. One that is too small is replaced, with room for the slice's whole capacity.
func send[T any](p *pipeline, buffer **gpu.Buffer, values []T) (err error) {
	data := gpu.Bytes(values)
	if len(data) == 0 {
		return nil
	}
	if d := p.frame.Device; *buffer == nil || (*buffer).Size() < len(data) {
		(*buffer).Release()
		for i := range p.states {
			p.states[i].group.Release()
			p.states[i].group = nil
		}
		if *buffer, err = d.NewBuffer("particle drawing", min(len(data)/len(values)*cap(values), largestBuffer(d)&^3), gpu.StorageBuffer); err != nil {
			return err
		}
	}
	(*buffer).Write(0, data)
	return nil
}

// bind makes the bind groups that this frame lacks, and frees the states that are out of use.
func (p *pipeline) bind(frame uint64) (err error) {
	for i := range p.states {
		switch s := &p.states[i]; {
		case s.used == frame && s.group == nil:
			particles := p.particles
			if s.remote != nil {
				particles = s.remote.particles
			}
			sampler := p.frame.Sampler(gpu.SamplerOptions{Nearest: s.nearest})
			if s.group, err = p.frame.Device.NewBindGroup(p.layout, particles, p.blocks, p.looks, p.table, s.image, sampler); err != nil {
				return err
			}
		case s.used != 0 && (frame-s.used > idleFrames || s.remote != nil && s.remote.owner == nil):
			s.group.Release()
			delete(p.numbers, s.style)
			*s, p.free = state{}, append(p.free, render.State(i))
		}
	}
	return nil
}

// Draw implements [render.Drawer].
func (p *pipeline) Draw(pass *gpu.RenderPass, number uint16, first, count int) {
	s := &p.states[number]
	if !p.program.Use(pass, s.material) {
		return
	}
	pass.SetBindGroup(1, s.group)
	pass.SetIndexBuffer(p.indices, gpu.Index16)
	// The base vertex tells the shader whose sky to use, which saves a bind group for each view.
	pass.DrawIndexed(6*blockSize, count, 0, 4*blockSize*p.frame.ViewIndex, first)
}
