package render

import (
	"errors"
	"fmt"
	"math"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/render/internal/order"
)

// A Depth is a position in the drawing order. Lower depths are drawn first, and so lie behind.
type Depth uint64

// Z returns the depth of something that sorts by z alone. It lies behind whatever is y-sorted at the same z.
func Z(z float32) Depth { return Depth(ascending(z)) << 32 }

// SortedByY returns the depth, at d's z, of something that stands at the height y: the higher, the further behind.
func (d Depth) SortedByY(y float32) Depth { return d&^math.MaxUint32 | Depth(^ascending(y)) }

// ascending maps floats to integers in the same order. Adding zero makes the two zeros one.
func ascending(f float32) uint32 {
	bits := math.Float32bits(f + 0)
	return bits ^ (uint32(int32(bits)>>31) | 1<<31)
}

// A Drawer draws the items of one [List].
type Drawer interface {
	// Draw draws count instances from first on, all shown with one state. The view is bound as group 0, and vertex
	// buffer 0 is laid out as [ItemLayout], so each instance gets its item's index; Draw must leave those two bound.
	Draw(pass *gpu.RenderPass, state uint16, first, count int)
}

// ItemLayout describes the vertex buffer that gives each instance the index of its item, as a u32 at @location(0).
func ItemLayout() gpu.VertexLayout {
	return gpu.VertexLayout{Stride: 4, PerInstance: true, Attributes: []gpu.VertexAttribute{{Format: gpu.Uint32}}}
}

// MaxItems is the most items in a [List].
const MaxItems = order.MaxItems

// A List is one package's items in the drawing queue. Items stay as they are from frame to frame, and only those that
// change are sorted again. They draw by depth, then by their entity's index, then by their own; neighbours with the same
// list and state share a draw call. Change a list only in the [Prepare] stage.
type List struct{ items *order.List }

// NewList adds an empty list to the queue. It lasts as long as the device. A queue takes 256 lists.
func (f *Frame) NewList(d Drawer) (List, error) {
	if d == nil {
		return List{}, errors.New("a list needs a Drawer")
	}
	items := f.queue.order.NewList()
	if items == nil {
		return List{}, fmt.Errorf("the drawing queue has %d lists already; make a list only when Frame.Fresh is set", order.MaxLists)
	}
	f.queue.drawers = append(f.queue.drawers, d)
	return List{items}, nil
}

// Grow gives the list at least n items, up to [MaxItems]. New ones are hidden.
func (l List) Grow(n int) { l.items.Grow(n) }

// Show puts an item in the queue, or moves it. The state is the list's own number for the GPU state that it needs.
// It panics unless [List.Grow] has made room for the index.
func (l List) Show(index int, depth Depth, e archetypes.Entity, state uint16) {
	l.items.Show(index, order.Place{Key: uint64(depth), Tie: e.Index()}, state)
}

// ShowIn is [List.Show] for an item whose entity may be in a sorting group, which [Groups.Of] finds.
func (l List) ShowIn(g Group, index int, depth Depth, e archetypes.Entity, state uint16) {
	if g.number == 0 {
		l.Show(index, depth, e, state)
		return
	}
	l.items.ShowIn(index, g.number-1, order.Place{Key: uint64(depth), Tie: e.Index()}, state)
}

// Hide takes an item out of the queue.
func (l List) Hide(index int) { l.items.Hide(index) }

type queue struct {
	order    order.Queue
	drawers  []Drawer
	indices  *gpu.Buffer
	grouping grouping
}

// upload sorts what has changed, and sends that part of the order to the GPU.
func (q *queue) upload(device *gpu.Device) (err error) {
	from, to := q.order.Update()
	indices := q.order.Indices
	if size := 4 * len(indices); size > 0 && (q.indices == nil || size > q.indices.Size()) {
		q.indices.Release()
		if q.indices, err = device.NewBuffer("drawing order", max(4096, (size+size/2)&^3), gpu.VertexBuffer); err != nil {
			return err
		}
		from, to = 0, len(indices)
	}
	if from < to {
		q.indices.Write(4*from, gpu.Bytes(indices[from:to]))
	}
	return nil
}

func (q *queue) draw(pass *gpu.RenderPass, view *gpu.BindGroup) {
	if len(q.order.Runs) == 0 {
		return
	}
	pass.SetBindGroup(0, view)
	pass.SetVertexBuffer(0, q.indices, 0)
	for _, run := range q.order.Runs {
		q.drawers[run.List].Draw(pass, uint16(run.State), run.First, run.Count)
	}
}
