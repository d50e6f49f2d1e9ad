package main

import (
	_ "embed"
	"fmt"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/gpu"
)

// The waves are simulated on a grid that covers the pond. Its sides are multiples of the shader's workgroup.
const (
	columns, rows = 400, 216
	cellSize      = 3
	workgroup     = 8
)

var (
	//go:embed waves.wgsl
	wavesWGSL string
	//go:embed surface.wgsl
	surfaceWGSL string

	gridWGSL = fmt.Sprintf("const grid = vec2i(%d, %d); const cell_size = %d.0; const memory = %du; const workgroup = %d;\n",
		columns, rows, cellSize, memory, workgroup)
)

// water holds the GPU's side of the pond.
type water struct {
	drops, clock    *gpu.Buffer
	push, move      *gpu.ComputePipeline
	surface         *gpu.RenderPipeline
	writing, seeing *gpu.BindGroup

	next uint64 // The first tick that the waves have not had.
}

// prepare brings the waves up to the latest tick, so that their speed does not depend on the frame rate.
func (w *water) prepare(f *render.Frame, t core.Time, drops Drops) {
	if f.Fresh {
		if err := w.open(f); err != nil {
			f.Fail(err)
			return
		}
	}
	end := t.Tick + 1
	first := max(w.next, end-min(end, memory))
	w.next = end
	if first >= end {
		return
	}
	// Every write lands before the frame's first command, so the shader counts the ticks of a frame itself.
	w.clock.Write(0, gpu.Bytes([]uint32{uint32(first % memory)}))
	w.drops.Write(0, gpu.Bytes(drops.Recent[:]))
	pass := f.Encoder.Compute("waves")
	pass.SetBindGroup(0, w.writing)
	for range end - first {
		pass.SetPipeline(w.push)
		pass.Dispatch(columns/workgroup, rows/workgroup, 1)
		pass.SetPipeline(w.move)
		pass.Dispatch(columns/workgroup, rows/workgroup, 1)
	}
	pass.End()
}

// Draw implements [render.Drawer].
func (w *water) Draw(pass *gpu.RenderPass, _ uint16, first, count int) {
	pass.SetPipeline(w.surface)
	pass.SetBindGroup(1, w.seeing)
	pass.Draw(4, count, 0, first)
}

// open makes still water on a new device, and puts it in the queue, where it stays.
func (w *water) open(f *render.Frame) error {
	*w = water{}
	cells, err := f.Device.NewBuffer("cells", columns*rows*8, gpu.StorageBuffer)
	if err != nil {
		return err
	}
	if err := w.openWaves(f.Device, cells); err != nil {
		return err
	}
	if err := w.openSurface(f, cells); err != nil {
		return err
	}
	list, err := f.NewList(w)
	if err != nil {
		return err
	}
	list.Grow(1)
	list.Show(0, render.Z(waterZ), 0, 0)
	return nil
}

func (w *water) openWaves(d *gpu.Device, cells *gpu.Buffer) (err error) {
	if w.drops, err = d.NewBuffer("drops", memory*2*16, gpu.StorageBuffer); err != nil {
		return err
	}
	if w.clock, err = d.NewBuffer("clock", 4, gpu.StorageBuffer); err != nil {
		return err
	}
	mutable := gpu.Binding{Kind: gpu.BindMutableStorage, Stages: gpu.ComputeStage}
	layout, err := d.NewLayout("waves", mutable, mutable, gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.ComputeStage})
	if err != nil {
		return err
	}
	if w.writing, err = d.NewBindGroup(layout, cells, w.clock, w.drops); err != nil {
		return err
	}
	shader, err := d.NewShader("waves.wgsl", wavesWGSL+gridWGSL)
	if err != nil {
		return err
	}
	options := gpu.ComputePipelineOptions{Shader: shader, Entry: "push_cells", Layouts: []*gpu.Layout{layout}}
	if w.push, err = d.NewComputePipeline(options); err != nil {
		return err
	}
	options.Entry = "move_cells"
	w.move, err = d.NewComputePipeline(options)
	return err
}

func (w *water) openSurface(f *render.Frame, cells *gpu.Buffer) error {
	layout, err := f.Device.NewLayout("surface", gpu.Binding{Kind: gpu.BindStorage, Stages: gpu.FragmentStage})
	if err != nil {
		return err
	}
	if w.seeing, err = f.Device.NewBindGroup(layout, cells); err != nil {
		return err
	}
	shader, err := f.Device.NewShader("surface.wgsl", surfaceWGSL+gridWGSL+render.ViewWGSL())
	if err != nil {
		return err
	}
	w.surface, err = f.Device.NewRenderPipeline(gpu.RenderPipelineOptions{
		Shader: shader, Layouts: []*gpu.Layout{f.ViewLayout, layout},
		Topology: gpu.TriangleStrip, Format: f.Format, Blend: gpu.Alpha,
	})
	return err
}
