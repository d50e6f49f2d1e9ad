package render3d

import (
	_ "embed"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/render/gpu"
)

//go:embed temporal.wgsl
var temporalWGSL string

// historyFrames is about how many frames a pixel is the mean of.
const historyFrames = 10

// A history is what temporal smoothing remembers of a view.
type history struct {
	camera archetypes.Entity
	size   geom.Vec2
	eye    geom3.Point
	clip   projection
	// frames counts those that have been mixed.
	frames int
}

// plan sets the view's samples and jitter.
func (h *history) plan(v *View, compute, screenshot bool) {
	if h.camera != v.Camera || h.size != v.Size || v.lens.Smoothing != Temporal {
		*h = history{camera: v.Camera, size: v.Size}
	}
	switch {
	case v.lens.Smoothing == NoSmoothing:
		v.samples = 1
	case v.lens.Smoothing == Temporal && compute && (h.frames > 0 || !screenshot):
		// The R2 sequence, whose points spread evenly over a pixel however many are taken. The first is its centre.
		n := uint32(h.frames % 16)
		v.samples, v.jitter = 1, geom.Vec2{X: float32(int32(n*3242174889)) / (1 << 32), Y: float32(int32(n*2447445414)) / (1 << 32)}
	}
}

// turn tells the scene of the last frame, and returns the group that has its picture and this frame's, or nil for a view
// that is not smoothed in time.
func (h *history) turn(f *Frame, v *View, scene *sceneUniform) *gpu.BindGroup {
	if v.lens.Smoothing != Temporal {
		return nil
	}
	scene.lastClip, scene.moved, scene.freshness = h.clip, v.Eye.Sub(h.eye), 1/float32(min(h.frames+1, historyFrames))
	key := groupKey{layout: f.historyLayout}
	for i := range 2 {
		key.resources[i] = f.viewTarget(v, "3D history", gpu.RGBA16Float, gpu.Sampled|gpu.StorageTexture, 2*v.Index+(h.frames+i)%2)
	}
	h.eye, h.clip = v.Eye, scene.clip
	h.frames++
	return f.group(key)
}

// shake moves the picture by a part of a pixel.
func (u *sceneUniform) shake(jitter geom.Vec2) {
	u.jitter = jitter
	for i, w := range u.clip[3] {
		u.clip[0][i] += 2 * jitter.X / u.size.X * w
		u.clip[1][i] -= 2 * jitter.Y / u.size.Y * w
	}
}
