// Package land keeps the meshes of the loaded chunks on the GPU, where both the ground and the water read them.
package land

import (
	_ "embed"
	"errors"
	"math"

	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/rules"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

var (
	//go:embed mesh.wgsl
	meshWGSL string
	//go:embed land.wgsl
	landWGSL string
	//go:embed detail.wgsl
	detailWGSL string
)

// WGSL returns the declarations of group 1, which [Store.Group] fills, and the functions that read it.
func WGSL() string { return landWGSL + paletteWGSL() }

// DetailWGSL returns [WGSL], and the patterns and the colours of water, which only a render3d.Program can use.
func DetailWGSL() string { return detailWGSL + WGSL() }

// Side is how many vertices lie along a chunk's side.
const Side = rules.Cells + 1

// A Vertex is what the compute shader makes. Its X and Z follow from its place in the buffer.
type Vertex struct {
	Height float32
	// Shape has the normal's X and Z in 12 bits each, with 2,047 for zero, and then 100 times the height of the shore.
	Shape uint32
	// Cover has the square roots of the soil's red, green and blue, and then the temperature.
	Cover [4]uint8
}

// chunkBytes is the size of a chunk's vertices. [terrain.MaxChunks] of them fit the 128 MiB that every device can bind.
const chunkBytes = Side * Side * 12

// A Store is the presentation resource that holds the meshes. It is the [terrain.Builder] that makes them.
type Store struct {
	// Flooded is set if there is water, which then dims what lies under it.
	Flooded bool `weft:"-"`

	meshes  []mesh // by slot
	drafts  []*draft
	changes uint64
	objects
}

// objects go with the device.
type objects struct {
	frame        *render.Frame
	layout       *gpu.Layout
	meshLayout   *gpu.Layout
	mesher       *gpu.ComputePipeline
	vertices     *gpu.Buffer
	grain, cells *gpu.Texture
	inboxes      []inbox
	posted       int // how many of those hold a chunk for this frame
	slots        int // one more than the highest slot that has been posted
	views        []*window
}

// An inbox takes one chunk's samples to the compute shader.
type inbox struct {
	buffer *gpu.Buffer
	group  *gpu.BindGroup
}

// spareInboxes is how many are kept from frame to frame. Only a frame that waits for the whole land needs more.
const spareInboxes = 32

// Open starts a frame. It must come before the stream's work.
func (s *Store) Open(f *render.Frame) {
	if s.meshes == nil {
		s.meshes = make([]mesh, terrain.MaxChunks)
	}
	if f.Fresh {
		s.objects = objects{frame: f}
		for i := range s.meshes {
			s.meshes[i].built = false
		}
	}
}

func (s *Store) compile(d *gpu.Device) (err error) {
	if limits := d.Limits(); !limits.Compute || !limits.VertexStorage {
		return errors.New("the terrain needs compute shaders, and storage buffers in the vertex stage, which this GPU's driver lacks")
	}
	all := gpu.VertexStage | gpu.FragmentStage | gpu.ComputeStage
	texture := gpu.Binding{Kind: gpu.BindTexture, Stages: all}
	if s.layout, err = d.NewLayout("land", gpu.Binding{Kind: gpu.BindStorage, Stages: all}, gpu.Binding{Kind: gpu.BindStorage, Stages: all},
		texture, texture, gpu.Binding{Kind: gpu.BindSampler, Stages: all}); err != nil {
		return err
	}
	if s.meshLayout, err = d.NewLayout("meshing", gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.ComputeStage},
		gpu.Binding{Kind: gpu.BindMutableStorage, Stages: gpu.ComputeStage}); err != nil {
		return err
	}
	if s.grain, err = upload(d, "grain", grain()); err != nil {
		return err
	}
	if s.cells, err = upload(d, "cells", cells()); err != nil {
		return err
	}
	shader, err := d.NewShader("mesh.wgsl", meshWGSL)
	if err == nil {
		s.mesher, err = d.NewComputePipeline(gpu.ComputePipelineOptions{Label: "meshing", Shader: shader, Layouts: []*gpu.Layout{s.meshLayout}})
	}
	return err
}

// post sends a chunk's samples to the GPU, for this frame's [Store.Mesh].
func (s *Store) post(c *terrain.Chunk, d *draft) error {
	heights, rest := gpu.Bytes(c.Heights()), gpu.Bytes(d.samples[:])
	if s.posted == len(s.inboxes) {
		buffer, err := s.frame.Device.NewBuffer("chunk samples", len(heights)+len(rest), gpu.StorageBuffer)
		if err != nil {
			return err
		}
		s.inboxes = append(s.inboxes, inbox{buffer: buffer})
	}
	d.samples[0].slot = uint32(c.Slot)
	to := s.inboxes[s.posted].buffer
	to.Write(0, heights)
	to.Write(len(heights), rest)
	s.posted, s.slots = s.posted+1, max(s.slots, c.Slot+1)
	return nil
}

// Mesh meshes the chunks that have come in this frame. The distance is the stream's, and says how much room to make.
func (s *Store) Mesh(distance float32) (err error) {
	if s.posted == 0 {
		return nil
	}
	d := s.frame.Device
	if s.mesher == nil {
		err = s.compile(d)
	}
	if err == nil && (s.vertices == nil || s.vertices.Size() < s.slots*chunkBytes) {
		err = s.grow(distance)
	}
	for i := 0; i < s.posted && err == nil; i++ {
		if in := &s.inboxes[i]; in.group == nil {
			in.group, err = d.NewBindGroup(s.meshLayout, in.buffer, s.vertices)
		}
	}
	if err != nil {
		return err
	}
	const groups = (Side + 7) / 8
	pass := s.frame.Encoder.Compute("terrain meshing")
	pass.SetPipeline(s.mesher)
	for _, in := range s.inboxes[:s.posted] {
		pass.SetBindGroup(0, in.group)
		pass.Dispatch(groups, groups, 1)
	}
	pass.End()
	keep := min(len(s.inboxes), spareInboxes)
	for _, in := range s.inboxes[keep:] {
		in.group.Release()
		in.buffer.Release()
	}
	s.inboxes, s.posted = s.inboxes[:keep], 0
	return nil
}

// grow makes room for all that one camera can call for, or for a quarter more than there are.
func (s *Store) grow(distance float32) error {
	radius := float64(distance)/rules.ChunkSize + 1.25
	room := min(max(int(math.Pi*radius*radius), s.slots+s.slots/4), terrain.MaxChunks)
	larger, err := s.frame.Device.NewBuffer("terrain vertices", room*chunkBytes, gpu.StorageBuffer)
	if err != nil {
		return err
	}
	if s.vertices != nil {
		s.frame.Encoder.CopyBuffer(larger, 0, s.vertices, 0, s.vertices.Size())
		s.vertices.Release()
	}
	s.vertices = larger
	for i := range s.inboxes {
		s.inboxes[i].group.Release()
		s.inboxes[i].group = nil
	}
	for _, w := range s.views {
		w.group.Release()
		w.group = nil
	}
	return nil
}

// Changes returns a number that grows whenever a mesh comes or goes.
func (s *Store) Changes() uint64 { return s.changes }

// Layout returns that of group 1, or nil until there is a mesh.
func (s *Store) Layout() *gpu.Layout { return s.layout }

// Vertices returns the buffer that holds Side×Side of [Vertex] for each slot, by rows.
func (s *Store) Vertices() *gpu.Buffer { return s.vertices }
