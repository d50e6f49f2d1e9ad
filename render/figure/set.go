package figure

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed figure.wgsl
var figureWGSL string

// Options describes a kind of figure.
type Options struct {
	Label string
	// Source is as for [render.ProgramOptions]. Its vertex_main takes "@location(0) block: u32" and the vertex index, and
	// it declares the elements, which both stages can read: "@group(1) @binding(3) var<storage, read> elements: array<…>".
	// It is given these, where a Figure has axis_x, axis_y, position, slot and color:
	//
	//	fn figure_of(block: u32) -> Figure
	//	fn figure_point(figure: Figure, point: vec2f) -> vec2f
	//	fn figure_surface(slot: u32, color: vec4f, uv: vec2f, pixel: vec2f) -> Surface
	Source string
	// BlockBytes is the size of a block, a multiple of 4. BlockVertices is how many vertices it is drawn with, as triangles.
	BlockBytes, BlockVertices int
	// Bindings are any more in group 1, from binding 4 on.
	Bindings []gpu.Binding
	// Resources appends those for Bindings and a key of [Figure.Add]. It is called once in each frame that draws the key.
	// While it returns nil, the key's elements are not drawn.
	Resources func(key uint64, into []gpu.Resource) []gpu.Resource
	// Zooms has a figure in view built again whenever its [Figure.Detail] changes.
	Zooms bool
}

// A Set holds figures on the GPU, and is their list in the queue. It lasts as long as the device.
type Set struct {
	frame   *render.Frame
	options Options
	list    render.List
	program *render.Program
	layout  *gpu.Layout

	owners, poses, styles, elements mirror
	slots, blocks                   numbers
	// limit is the size of the largest buffer, and mostBlocks and mostSlots what follows from that.
	limit, mostBlocks, mostSlots int
	draft                        draft
	// kinds has each [Of] that fills it.
	kinds []kind

	batches []batch
	states  map[batch]render.State
	groups  map[uint64]*group
	// updates counts the calls of Of.Update, and so tells one frame from the next.
	updates uint64
	scratch []gpu.Resource
}

type batch struct {
	key      uint64
	material render.Material
}

// A group is the bind group for one key.
type group struct {
	made      *gpu.BindGroup
	resources []gpu.Resource
	checked   uint64
}

// pose and style are the Figure and FigureStyle of figure.wgsl.
type (
	pose struct {
		axisX, axisY, position geom.Vec2
		slot, _                uint32
		color                  render.Color
	}
	style struct {
		params [16]float32
		axes   [2]geom.Vec2
	}
)

const poseBytes, styleBytes = 48, 80

// NewSet makes a set. Call it when Frame.Fresh is set. It compiles nothing until a figure is drawn.
func NewSet(f *render.Frame, o Options) (s *Set, err error) {
	if o.BlockBytes <= 0 || o.BlockBytes%4 != 0 || o.BlockVertices <= 0 || len(o.Bindings) > 0 && o.Resources == nil {
		return nil, errors.New("a figure set needs BlockBytes, a multiple of 4, and BlockVertices; and Resources for any Bindings")
	}
	limits := f.Device.Limits()
	s = &Set{frame: f, options: o, states: map[batch]render.State{}, groups: map[uint64]*group{}}
	s.owners.label, s.poses.label, s.styles.label, s.elements.label = o.Label+" owners", o.Label+" poses", o.Label+" styles", o.Label
	s.limit = min(limits.MaxStorageBinding, limits.MaxBufferSize, 1<<30) &^ (pageBytes - 1)
	s.mostBlocks, s.mostSlots = min(render.MaxItems, s.limit/o.BlockBytes), s.limit/styleBytes
	storage := func(stages gpu.Stage) gpu.Binding { return gpu.Binding{Kind: gpu.BindStorage, Stages: stages} }
	own := []gpu.Binding{storage(gpu.VertexStage), storage(gpu.VertexStage), storage(gpu.FragmentStage), storage(gpu.VertexStage | gpu.FragmentStage)}
	if s.layout, err = f.Device.NewLayout(o.Label, append(own, o.Bindings...)...); err != nil {
		return nil, err
	}
	s.program = f.NewProgram(render.ProgramOptions{
		Label: o.Label, Source: o.Source + figureWGSL, Layout: s.layout, Buffers: []gpu.VertexLayout{render.ItemLayout()},
	})
	s.list, err = f.NewList(drawer{s})
	return s, err
}

// fill gives a figure the draft's elements, or none if there is no room for them.
func (s *Set) fill(f *Figure) (err error) {
	d, size := &s.draft, s.options.BlockBytes
	d.pad(size)
	if s.blocks.taken()-len(f.blocks)+len(d.keys) > s.mostBlocks {
		d.open()
		err = fmt.Errorf("%s: entity %v is not drawn, since this GPU's %d MiB for them are full", s.options.Label, f.entity, s.limit>>20)
	}
	if len(f.blocks) != len(d.keys) {
		s.truncate(f, len(d.keys))
		for len(f.blocks) < len(d.keys) {
			f.blocks = append(f.blocks, block{index: s.blocks.take()})
		}
		slices.SortFunc(f.blocks, func(a, b block) int { return cmp.Compare(a.index, b.index) })
		s.list.Grow(int(s.blocks.next))
		f.refilled = true
	}
	owner := [1]uint32{uint32(f.slot)}
	for i, key := range d.keys {
		b := &f.blocks[i]
		b.key, f.refilled = key, f.refilled || b.key != key
		s.elements.write(int(b.index)*size, d.data[i*size:][:size])
		s.owners.write(4*int(b.index), gpu.Bytes(owner[:]))
	}
	d.opened = false
	return err
}

func (s *Set) truncate(f *Figure, blocks int) {
	for len(f.blocks) > blocks {
		last := f.blocks[len(f.blocks)-1].index
		f.blocks = f.blocks[:len(f.blocks)-1]
		s.list.Hide(int(last))
		s.blocks.give(last)
	}
}

// place sends a figure's pose and style.
func (s *Set) place(f *Figure, values []render.Param) {
	p := [1]pose{{axisX: geom.Vec2{X: 1}, axisY: geom.Vec2{Y: 1}, slot: uint32(f.slot), color: f.Color}}
	if !f.Fixed {
		sin, cos := fmath.SinCos(f.pose.Angle)
		p[0].axisX, p[0].axisY = geom.Vec2{X: cos, Y: sin}.Scale(f.pose.Scale.X), geom.Vec2{X: -sin, Y: cos}.Scale(f.pose.Scale.Y)
		p[0].position = f.pose.Position
	}
	s.poses.write(f.slot*poseBytes, gpu.Bytes(p[:]))
	var st [1]style
	if f.Material != 0 {
		if shading := s.frame.Shading(f.Material); shading != nil && shading.Detailed() {
			st[0] = style{shading.Resolve(values), [2]geom.Vec2{p[0].axisX.Normalize(), p[0].axisY.Normalize()}}
		}
	}
	s.styles.write(f.slot*styleBytes, gpu.Bytes(st[:]))
}

// enqueue brings a figure's blocks in the queue up to date.
func (s *Set) enqueue(f *Figure, to queued, force bool) {
	if to == f.queued && !f.refilled && (!force || !to.shown) {
		return
	}
	f.queued, f.refilled = to, false
	var state render.State
	for i, b := range f.blocks {
		if !to.shown {
			s.list.Hide(int(b.index))
			continue
		}
		if i == 0 || b.key != f.blocks[i-1].key {
			state = s.state(batch{b.key, to.material}).On(to.layer)
		}
		s.list.ShowIn(to.group, int(b.index), to.depth, f.entity, state)
	}
}

func (s *Set) state(b batch) render.State {
	if b.material == render.DefaultSprite {
		b.material = 0
	}
	state, known := s.states[b]
	if !known {
		if len(s.batches) > math.MaxUint16 {
			s.frame.Fail(fmt.Errorf("%s: more than 65,536 pairs of a texture and a material have been used", s.options.Label))
			return 0
		}
		state = render.State(len(s.batches))
		s.states[b], s.batches = state, append(s.batches, b)
	}
	return state
}

// groupUpdates is how long a bind group, and so its textures, is kept undrawn.
const groupUpdates = 2048

func (s *Set) send() {
	for _, m := range [...]*mirror{&s.owners, &s.poses, &s.styles, &s.elements} {
		s.frame.Fail(m.send(s.frame.Device, s.limit))
	}
	if s.updates++; s.updates%groupUpdates != 0 {
		return
	}
	for key, g := range s.groups {
		if s.updates-g.checked >= groupUpdates {
			g.made.Release()
			delete(s.groups, key)
		}
	}
}

// bind returns the bind group for a key, or nil if its resources are not ready.
func (s *Set) bind(key uint64) *gpu.BindGroup {
	g := s.groups[key]
	if g == nil {
		g = new(group)
		s.groups[key] = g
	}
	if g.checked == s.updates {
		return g.made
	}
	g.checked = s.updates
	s.scratch = append(s.scratch[:0], s.owners.buffer, s.poses.buffer, s.styles.buffer, s.elements.buffer)
	wanted := s.scratch
	if s.options.Resources != nil {
		if wanted = s.options.Resources(key, s.scratch); wanted != nil {
			s.scratch = wanted
		}
	}
	if !slices.Equal(wanted, g.resources) {
		g.made.Release()
		if g.made, g.resources = nil, slices.Clone(wanted); wanted != nil {
			var err error
			g.made, err = s.frame.Device.NewBindGroup(s.layout, wanted...)
			s.frame.Fail(err)
		}
	}
	return g.made
}

type drawer struct{ *Set }

func (d drawer) Draw(pass *gpu.RenderPass, state uint16, first, count int) {
	b := d.batches[state]
	if group := d.bind(b.key); group != nil && d.program.Use(pass, b.material) {
		pass.SetBindGroup(1, group)
		pass.Draw(d.options.BlockVertices, count, 0, first)
	}
}
