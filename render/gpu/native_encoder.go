//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios && !weftserver

package gpu

import (
	"cmp"
	"image"

	"github.com/weft-engine/weft/render/gpu/internal/wgpu"
)

func (n *native) begin() {
	n.encoder = n.Call(wgpu.DeviceCreateCommandEncoder, n.device, 0)
	n.timer.begin()
}

func (n *native) submit() error {
	if n.isolate(); n.earlier != nil {
		return n.earlier
	}
	n.recordTime()
	n.timer.perPass.send()
	encoder := n.encoder
	n.encoder = 0
	err := n.run(encoder)
	if err == nil {
		n.commitTime()
	}
	return err
}

// run finishes and releases an encoder, and submits its commands only if they are valid. The
// library checks passes when the encoder is finished, not as they are recorded.
func (n *native) run(encoder uintptr) error {
	n.args.commands = n.Call(wgpu.CommandEncoderFinish, encoder, 0)
	err := n.TakeError()
	if err == nil {
		n.submitted = uint64(n.Call(wgpu.QueueSubmitForIndex, n.queue, 1, wgpu.Ref(n.Caller, &n.args.commands)))
		n.staged = 0
	}
	n.Call(wgpu.CommandBufferRelease, n.args.commands)
	n.Call(wgpu.CommandEncoderRelease, encoder)
	return err
}

func (n *native) discard() {
	n.drop(wgpu.RenderPassEncoderRelease, &n.renderPass)
	n.drop(wgpu.ComputePassEncoderRelease, &n.computePass)
	n.drop(wgpu.CommandEncoderRelease, &n.encoder)
	n.isolate()
	n.earlier = nil
}

// stage accounts for a write. Writes wait in memory for a submission, so a program that makes none,
// because its window is minimised or its frames fail, is given an empty one now and then.
func (n *native) stage(size int) {
	const overhead, limit = 4 << 10, 256 << 20
	if n.staged += size + overhead; n.staged > limit {
		n.isolate()
		n.throttle(1)
		n.earlier = cmp.Or(n.earlier, n.run(n.Call(wgpu.DeviceCreateCommandEncoder, n.device, 0)))
	}
}

func (n *native) copyBuffer(dst *Buffer, dstOffset int, src *Buffer, srcOffset, size int) {
	n.Call(wgpu.CommandEncoderCopyBufferToBuffer, n.encoder, src.id(), uintptr(srcOffset), dst.id(), uintptr(dstOffset), uintptr(size))
}

func (n *native) copyTexture(dst, src *Texture, width, height int) {
	c, a := n.Caller, &n.args
	a.src, a.dst, a.extent = texels(src, 0, image.Point{}), texels(dst, 0, image.Point{}), extent(width, height)
	c.Call(wgpu.CommandEncoderCopyTextureToTexture, n.encoder, wgpu.Ref(c, &a.src), wgpu.Ref(c, &a.dst), wgpu.Ref(c, &a.extent))
}
