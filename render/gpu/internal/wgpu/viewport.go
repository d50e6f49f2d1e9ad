//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios

package wgpu

import (
	"math"
	"runtime"

	"github.com/ebitengine/purego"
)

// SetViewport calls wgpuRenderPassEncoderSetViewport with x, y, width, height and the range of depth. It is the one call of
// a frame that takes floats, which purego passes only at the cost of allocating.
func (c *Caller) SetViewport(pass uintptr, v [6]float32) {
	proc := c.library.procs[RenderPassEncoderSetViewport]
	switch {
	case floatShim != 0:
		c.floats = v
		c.callAt(floatShim, pass, Ref(c, &c.floats), proc)
	case runtime.GOOS == "windows" && runtime.GOARCH == "amd64":
		// Here an argument's position picks its register, and Go fills those of both kinds.
		bits := func(i int) uintptr { return uintptr(math.Float32bits(v[i])) }
		c.callAt(proc, pass, bits(0), bits(1), bits(2), bits(3), bits(4), bits(5))
	default:
		var set func(pass uintptr, x, y, width, height, nearest, farthest float32)
		purego.RegisterFunc(&set, proc)
		set(pass, v[0], v[1], v[2], v[3], v[4], v[5])
	}
}
