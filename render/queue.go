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

// BackingDepth is the depth, within its own sorting group, of whatever an entity with a [Backing] draws.
// It is below that of every z, with room for a package's own items on either side.
const BackingDepth Depth = 1

// A State is a list's own number, up to 65,535, for the GPU state that an item needs, and the item's layer.
type State uint32

const layerShift = 16

// On returns the state of an item on a layer.
func (s State) On(layer Layer) State { return s&(1<<layerShift-1) | State(layer.number())<<layerShift }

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
// list and state share a draw call, whatever their layers. Change a list only in the [Prepare] stage.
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

// Show puts an item in the queue, or moves it. It panics unless [List.Grow] has made room for the index.
func (l List) Show(index int, depth Depth, e archetypes.Entity, state State) {
	l.items.Show(index, order.Place{Key: uint64(depth), Tie: e.Index()}, uint32(state))
}

// ShowIn is [List.Show] for an item whose entity may be in a sorting group, which [Groups.Of] finds.
func (l List) ShowIn(g Group, index int, depth Depth, e archetypes.Entity, state State) {
	if g.number == 0 {
		l.Show(index, depth, e, state)
		return
	}
	if state>>layerShift == 0 {
		state = state.On(g.layer)
	}
	if e != 0 && e == g.backing {
		depth = BackingDepth
	}
	l.items.ShowIn(index, g.number-1, order.Place{Key: uint64(depth), Tie: e.Index()}, uint32(state))
}

// Hide takes an item out of the queue.
func (l List) Hide(index int) { l.items.Hide(index) }

// Items returns the indices of the items that a [Drawer] has been asked to draw, in order. Do not change them.
func (f *Frame) Items(first, count int) []uint32 { return f.queue.order.Indices[first : first+count] }

// Retarget is for a [Drawer]: it makes the rest of the queue draw to another texture of the view's size, which it first
// makes transparent if clear is set, and returns the one that was being drawn to. The Drawer's pass stays valid.
// It must return to the first target before the queue ends.
func (f *Frame) Retarget(target *gpu.Texture, clear bool) (before *gpu.Texture) {
	f.queue.pass.End()
	before, f.Target = f.Target, target
	f.queue.begin(f, gpu.RenderPassOptions{Label: f.queue.label, Target: target, Clear: clear})
	return before
}

type queue struct {
	pass     *gpu.RenderPass
	label    string
	order    order.Queue
	drawers  []Drawer
	indices  *gpu.Buffer
	grouping grouping
	layers   archetypes.Version

	keepsInterface bool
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

func (q *queue) begin(f *Frame, o gpu.RenderPassOptions) {
	q.pass, q.label = f.Encoder.Render(o), o.Label
	if len(q.order.Runs) > 0 {
		q.pass.SetBindGroup(0, f.ViewGroup)
		q.pass.SetVertexBuffer(0, q.indices, 0)
	}
}

// draw makes a pass of the items on some layers, which has a bit for each layer's number.
func (q *queue) draw(f *Frame, o gpu.RenderPassOptions, layers uint64) {
	q.begin(f, o)
	// Layers that are shifted each need the view bound anew. Any other counts as the interface, which never is.
	own, bound := f.View, layerCount
	seenFrom := func(run order.Run) int {
		if layer := run.State >> layerShift; f.shifted>>layer&1 != 0 {
			return layer
		}
		return layerCount
	}
	var batch order.Run
	flush := func() {
		if batch.Count == 0 {
			return
		}
		if from := seenFrom(batch); from != bound {
			f.lookAt(from, own)
			bound = from
		}
		q.drawers[batch.List].Draw(q.pass, uint16(batch.State), batch.First, batch.Count)
	}
	for _, run := range q.order.Runs {
		switch {
		case layers>>(run.State>>layerShift)&1 == 0:
		case run.List == batch.List && uint16(run.State) == uint16(batch.State) && run.First == batch.First+batch.Count && seenFrom(run) == seenFrom(batch):
			batch.Count += run.Count
		default:
			flush()
			batch = run
		}
	}
	if flush(); bound != layerCount {
		f.lookAt(layerCount, own)
	}
	q.pass.End()
}
