package land

import (
	"github.com/weft-engine/weft/packages/render3d"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/rules"
	"github.com/weft-engine/weft/render/gpu"
)

// WindowSide is how many chunks lie along the side of the square, round a view's eye, in which its shaders can find them.
// The eye's own is in column and row WindowSide/2.
const WindowSide = 32

// A window is group 1 for one view.
type window struct {
	sent   [1]index
	buffer *gpu.Buffer
	group  *gpu.BindGroup
}

// index is Land in land.wgsl.
type index struct {
	eye              [2]float32
	detail, distance float32
	flooded          uint32
	submerged        uint32
	slots            [WindowSide][WindowSide]uint32
}

// InWindow returns a chunk's column and row in the window of an eye that is in another, if it is in that window.
func InWindow(key, eye rules.Key) (column, row uint32, ok bool) {
	column, row = uint32(key.X-eye.X+WindowSide/2), uint32(key.Z-eye.Z+WindowSide/2)
	return column, row, column < WindowSide && row < WindowSide
}

// Aim gets group 1 ready for a view. There must be a [Store.Layout].
func (s *Store) Aim(v *render3d.View, chunks []*terrain.Chunk, settings terrain.Settings) (err error) {
	for len(s.views) <= v.Index {
		s.views = append(s.views, new(window))
	}
	w, d := s.views[v.Index], s.frame.Device
	if w.buffer == nil {
		w.buffer, err = d.NewBuffer("land", len(gpu.Bytes(w.sent[:])), gpu.StorageBuffer)
	}
	if err == nil && w.group == nil {
		// Software takes several times longer over a frame with anisotropic filtering.
		sampler := s.frame.Sampler(gpu.SamplerOptions{WrapU: gpu.WrapRepeat, WrapV: gpu.WrapRepeat, Anisotropic: !d.Info().Software})
		w.group, err = d.NewBindGroup(s.layout, w.buffer, s.vertices, s.grain, s.cells, sampler)
	}
	if err != nil {
		return err
	}
	home := rules.KeyAt(v.Eye.X, v.Eye.Z)
	eye := v.Eye.Sub(home.Origin())
	u := index{eye: [2]float32{eye.X, eye.Z}, detail: settings.Detail, distance: settings.Distance}
	if s.Flooded {
		if u.flooded = 1; v.Eye.Y < 0 {
			u.submerged = 1
		}
	}
	for _, c := range chunks {
		if column, row, ok := InWindow(c.Key, home); ok && s.meshes[c.Slot].built {
			u.slots[row][column] = uint32(c.Slot + 1)
		}
	}
	if u != w.sent[0] {
		w.sent[0] = u
		w.buffer.Write(0, gpu.Bytes(w.sent[:]))
	}
	return nil
}

// Group returns group 1 for a view that has been aimed in this frame.
func (s *Store) Group(v *render3d.View) *gpu.BindGroup { return s.views[v.Index].group }
