package render

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
)

// layerCount is the number of layers in the world. The interface has the next number.
const layerCount = 32

// Layer says which views show what its entity draws, and has no bearing on the order. An entity with none, or with the
// zero Layer, is on that of its [SortGroup], or else on layer 0.
type Layer struct {
	Index     uint8 `weft:"max=31" doc:"A camera shows the layers that it lists."`
	Interface bool  `doc:"Draws over every view, with no light or effect. The origin is the picture's centre, and a unit is a point."`
}

func (l Layer) number() uint {
	if l.Interface {
		return layerCount
	}
	return uint(min(l.Index, layerCount-1))
}

// Layers is a set of layers, with a bit for each index. The zero Layers stands for all. Files hold a list of indices.
type Layers uint32

// Has reports whether a view with these layers shows a layer. None shows the interface.
func (l Layers) Has(layer Layer) bool { return l.bits()>>layer.number()&1 != 0 }

func (l Layers) bits() uint64 {
	if l == 0 {
		return 1<<layerCount - 1
	}
	return uint64(l)
}

func (l Layers) list() []int {
	indices := []int{}
	for i := range layerCount {
		if l>>i&1 != 0 {
			indices = append(indices, i)
		}
	}
	return indices
}

func layersOf(indices []int) (l Layers, err error) {
	for _, i := range indices {
		if i < 0 || i >= layerCount {
			return 0, fmt.Errorf("there is no layer %d; they go from 0 to %d", i, layerCount-1)
		}
		l |= 1 << i
	}
	return l, nil
}

// Magnification returns the most pixels to the unit of any view that shows a layer, or zero if none does.
func (f *Frame) Magnification(layer Layer) (most float32) {
	if layer.Interface {
		return f.front.PixelsPerUnit
	}
	for i := range f.Views {
		if v := &f.Views[i]; v.Layers.Has(layer) {
			most = max(most, v.PixelsPerUnit)
		}
	}
	return most
}

type layerColumns struct {
	Layer []Layer `weft:"read"`
	// A disabled group still gives its layer to its members.
	Disabled []archetypes.Disabled `weft:"optional"`
}

// KeepInterface makes the interface layer be drawn for as long as the device lasts. Otherwise it is drawn only while an entity
// is on it, so call this, in the Plan stage, before showing an item there that has no entity.
func (f *Frame) KeepInterface() { f.fronted, f.queue.keepsInterface = true, true }

func findInterface(f *Frame, layers *archetypes.Query[layerColumns]) {
	if !layers.ChangedSince(&f.queue.layers) && !f.Fresh {
		return
	}
	f.fronted = f.queue.keepsInterface
	for c := range layers.Chunks() {
		for _, layer := range c.Layer {
			if layer.Interface {
				f.fronted = true
				return
			}
		}
	}
}
