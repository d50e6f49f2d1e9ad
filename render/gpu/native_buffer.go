//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios && !weftserver

package gpu

import "github.com/weft-engine/weft/render/gpu/internal/wgpu"

// nativeFlags translates a set of flags, given the library's flag for each bit from the lowest.
func nativeFlags[T ~uint](set T, flags ...uint64) (translated uint64) {
	for bit, flag := range flags {
		if set&(1<<bit) != 0 {
			translated |= flag
		}
	}
	return translated
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

func (n *native) newBuffer(label string, size int, usage BufferUsage) (handle, error) {
	flags := nativeFlags(usage, wgpu.BufferUsageVertex, wgpu.BufferUsageIndex, wgpu.BufferUsageUniform, wgpu.BufferUsageStorage, wgpu.BufferUsageIndirect)
	return n.allocate(label, roundUp(size, 4), flags|wgpu.BufferUsageCopySrc|wgpu.BufferUsageCopyDst)
}

func (n *native) allocate(label string, size int, usage uint64) (handle, error) {
	return create(n, wgpu.DeviceCreateBuffer, wgpu.BufferRelease, &wgpu.BufferDescriptor{Label: wgpu.Label(label), Usage: usage, Size: uint64(size)})
}

func (n *native) writeBuffer(b *Buffer, offset int, data []byte) {
	n.Call(wgpu.QueueWriteBuffer, n.queue, b.id(), uintptr(offset), wgpu.Ref(n.Caller, &data[0]), uintptr(len(data)))
	n.stage(len(data))
}

func (n *native) readBuffer(b *Buffer, offset int, into []byte) error {
	return n.readRange(b.id(), offset, into)
}

func (n *native) readRange(buffer uintptr, offset int, into []byte) error {
	start := offset &^ 3
	size := roundUp(offset+len(into), 4) - start
	return n.readBack(size, func(encoder, staging uintptr) {
		n.Call(wgpu.CommandEncoderCopyBufferToBuffer, encoder, buffer, uintptr(start), staging, 0, uintptr(size))
	}, func(mapped []byte) {
		copy(into, mapped[offset-start:])
	})
}

// readBack has record fill a staging buffer, waits for it, and shows its bytes to use. It has an
// encoder of its own, so that it can be called while a frame is being recorded.
func (n *native) readBack(size int, record func(encoder, staging uintptr), use func(mapped []byte)) error {
	staging, err := n.allocate("read-back", size, wgpu.BufferUsageMapRead|wgpu.BufferUsageCopyDst)
	if err != nil {
		return err
	}
	defer staging.release()
	id := staging.(*nativeObject).id

	encoder := n.Call(wgpu.DeviceCreateCommandEncoder, n.device, 0)
	record(encoder, id)
	if err := n.run(encoder); err != nil {
		return err
	}
	mapped, err := n.MapRead(id, size, func() { n.throttle(0) })
	if err == nil {
		use(mapped)
	}
	return err
}
