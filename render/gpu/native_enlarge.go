//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios && !weftserver

package gpu

import (
	"image"

	"github.com/weft-engine/weft/render/gpu/internal/wgpu"
)

// copyLevels has an encoder of its own, since the frame's commands run after all of its writes, and would undo them.
func (n *native) copyLevels(dst, src *Texture) error {
	n.isolate()
	c, a := n.Caller, &n.args
	encoder := c.Call(wgpu.DeviceCreateCommandEncoder, n.device, 0)
	for level := range src.levels {
		a.src, a.dst = texels(src, level, image.Point{}), texels(dst, level, image.Point{})
		a.extent = extent(max(src.width>>level, 1), max(src.height>>level, 1))
		c.Call(wgpu.CommandEncoderCopyTextureToTexture, encoder, wgpu.Ref(c, &a.src), wgpu.Ref(c, &a.dst), wgpu.Ref(c, &a.extent))
	}
	return n.run(encoder)
}
