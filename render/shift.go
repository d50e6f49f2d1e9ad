package render

import (
	"slices"

	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
)

// A shift is how a layer's own centre follows each view's.
type shift struct {
	layer          Layer
	factor, origin geom.Vec2
}

// Shift makes every view, in this frame, look at a layer from a centre of its own: origin + (centre - origin) × factor.
// That is parallax. Call it in the Plan stage; the first call for a layer counts, and the interface layer never moves.
func (f *Frame) Shift(layer Layer, factor, origin geom.Vec2) {
	if number := layer.number(); !layer.Interface && f.shifted>>number&1 == 0 && fmath.Finite(factor.Dot(factor)+origin.Dot(origin)) {
		f.shifts, f.shifted = append(f.shifts, shift{layer, factor, origin}), f.shifted|1<<number
	}
}

func (s *shift) of(v View) View {
	v.Center = s.origin.Add(v.Center.Sub(s.origin).Mul(s.factor))
	return v
}

// lookAt binds the view from which the items of a layer are seen.
func (f *Frame) lookAt(layer int, own View) {
	if i := slices.IndexFunc(f.shifts, func(s shift) bool { return int(s.layer.number()) == layer }); i >= 0 {
		own = f.shifts[i].of(own)
	}
	f.look(own)
	f.queue.pass.SetBindGroup(0, f.ViewGroup)
}
