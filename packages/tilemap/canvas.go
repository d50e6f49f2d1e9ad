package tilemap

import (
	_ "embed"
	"errors"
	"math"
	"slices"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/tilemap/internal/mirror"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed tiles.wgsl
var tilesWGSL string

// These are the structs and the flags of tiles.wgsl.
type (
	item struct{ block, plane uint32 }
	quad struct {
		at   geom.Vec2
		look uint32
	}
	block [blockQuads]quad
	look  struct {
		corner, across, down geom.Vec2
		opacity              float32
		flags                uint32
		region               [4]float32
		key                  render.Color
	}
	plane struct {
		axisX, axisY, position, follow, parallaxOrigin geom.Vec2
		flags, _                                       uint32
		tint                                           render.Color
		params                                         [16]float32
	}
)

const blockQuads = 8

const (
	repeatX = 1 << iota
	repeatY
	smooth
	hardEdges
)

// A canvas is what one device has of all the maps.
type canvas struct {
	frame    *render.Frame
	textures *sprite.Textures
	layout   *gpu.Layout
	program  *render.Program

	blocks mirror.Table[block]
	looks  mirror.Table[look]
	planes mirror.Table[plane]
	// layers has the blocks of all the layers, in the order of their drawing, and decals a block for each decal.
	layers, decals queue

	batches []batch
	states  map[batch]render.State
	frames  uint64
}

type batch struct {
	image    sprite.Image
	material render.Material
}

// A queue is a list, with the block that each of its items draws.
type queue struct {
	*canvas
	list     render.List
	items    mirror.Table[item]
	quads    int
	bindings map[sprite.Image]*binding
}

type binding struct {
	group     *gpu.BindGroup
	resources [6]gpu.Resource
	used      uint64
}

func newCanvas(f *render.Frame) (c *canvas, err error) {
	c = &canvas{frame: f, states: map[batch]render.State{}}
	both := gpu.VertexStage | gpu.FragmentStage
	vertex := gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.VertexStage}
	c.layout, err = f.Device.NewLayout("tiles", vertex, vertex, vertex, gpu.Binding{Kind: gpu.BindStorage, Stages: both},
		gpu.Binding{Kind: gpu.BindTexture, Stages: both}, gpu.Binding{Kind: gpu.BindSampler, Stages: gpu.FragmentStage})
	if err != nil {
		return nil, err
	}
	c.program = f.NewProgram(render.ProgramOptions{Label: "tiles", Source: tilesWGSL, Layout: c.layout, Buffers: []gpu.VertexLayout{render.ItemLayout()}})
	limit := min(f.Device.Limits().MaxStorageBinding, f.Device.Limits().MaxBufferSize, 1<<28)
	c.blocks.Limit, c.looks.Limit, c.planes.Limit = limit, limit, limit
	// Look 0 draws nothing.
	c.looks.Add(look{})
	return c, errors.Join(c.layers.open(c, blockQuads, limit), c.decals.open(c, 1, limit))
}

func (q *queue) open(c *canvas, quads, limit int) (err error) {
	*q = queue{canvas: c, quads: quads, bindings: map[sprite.Image]*binding{}}
	q.items.Limit = limit
	q.list, err = c.frame.NewList(q)
	return err
}

func (c *canvas) state(b batch, layer render.Layer) render.State {
	state, known := c.states[b]
	if !known {
		if len(c.batches) > math.MaxUint16 {
			c.frame.Fail(errors.New("tile maps have used more than 65,536 pairs of an image and a material"))
			return 0
		}
		state = render.State(len(c.batches))
		c.states[b], c.batches = state, append(c.batches, b)
	}
	return state.On(layer)
}

// bindingFrames is how long a bind group, and so its texture, is kept undrawn.
const bindingFrames = 2048

func (c *canvas) send() {
	f := c.frame
	f.Fail(errors.Join(c.blocks.Send(f.Device, "tile blocks"), c.looks.Send(f.Device, "tile looks"), c.planes.Send(f.Device, "tile planes"),
		c.layers.items.Send(f.Device, "tile items"), c.decals.items.Send(f.Device, "tile decals")))
	if c.frames++; c.frames%bindingFrames != 0 {
		return
	}
	for _, q := range [...]*queue{&c.layers, &c.decals} {
		for image, b := range q.bindings {
			if c.frames-b.used >= bindingFrames {
				b.group.Release()
				delete(q.bindings, image)
			}
		}
	}
}

// bind returns nil while an image is on its way.
func (q *queue) bind(image sprite.Image) *gpu.BindGroup {
	b := q.bindings[image]
	if b == nil {
		b = new(binding)
		q.bindings[image] = b
	}
	if b.used == q.frames {
		return b.group
	}
	texture := q.textures.Of(image)
	if texture == nil {
		return nil
	}
	b.used = q.frames
	wanted := [...]gpu.Resource{q.items.Buffer, q.blocks.Buffer, q.looks.Buffer, q.planes.Buffer, texture, q.frame.Sampler(gpu.SamplerOptions{})}
	if wanted != b.resources {
		var err error
		b.group.Release()
		b.group, err = q.frame.Device.NewBindGroup(q.layout, slices.Clone(wanted[:])...)
		b.resources = wanted
		q.frame.Fail(err)
	}
	return b.group
}

// Draw implements [render.Drawer].
func (q *queue) Draw(pass *gpu.RenderPass, state uint16, first, count int) {
	b := q.batches[state]
	if group := q.bind(b.image); group != nil && q.program.Use(pass, b.material) {
		pass.SetBindGroup(1, group)
		pass.Draw(6*q.quads, count, 0, first)
	}
}
