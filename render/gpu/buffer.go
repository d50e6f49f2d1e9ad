package gpu

import (
	"fmt"
	"unsafe"
)

// BufferUsage is a set of ways to bind a buffer. Any buffer can be written, read and copied.
type BufferUsage uint

// The uses of a buffer.
const (
	VertexBuffer BufferUsage = 1 << iota
	IndexBuffer
	UniformBuffer
	StorageBuffer
	IndirectBuffer

	allBufferUsages = 1<<iota - 1
)

// Buffer is a block of GPU memory.
type Buffer struct {
	object
	size int
}

// NewBuffer returns a buffer filled with zeros. Its size must be from 1 to [Limits].MaxBufferSize.
func (d *Device) NewBuffer(label string, size int, usage BufferUsage) (*Buffer, error) {
	b := &Buffer{size: size}
	err := d.create(&b.object, "buffer", label, func() (handle, error) {
		if size < 1 || size > d.limits.MaxBufferSize {
			return nil, fmt.Errorf("size %d is not from 1 to this device's limit of %d", size, d.limits.MaxBufferSize)
		}
		if usage&^allBufferUsages != 0 {
			return nil, fmt.Errorf("unknown usage %#x", usage)
		}
		return d.driver.newBuffer(label, size, usage)
	})
	if err != nil {
		return nil, err
	}
	return b, nil
}

// Size returns the buffer's length in bytes.
func (b *Buffer) Size() int { return b.size }

// Write copies data into the buffer, ahead of all the commands of the next Submit, even those
// that are already recorded. Offset and length must be multiples of 4. Data may be reused at once.
// An error is returned by the next Submit; a nil buffer has no device to tell, and panics.
func (b *Buffer) Write(offset int, data []byte) {
	err := ready("buffer", b)
	if err == nil {
		err = b.checkAligned(offset, len(data))
	}
	if err != nil {
		failWrite("Buffer.Write", b, err)
		return
	}
	if len(data) == 0 {
		return
	}
	d := b.device
	d.driver.writeBuffer(b, offset, d.scratch.Bytes(data))
	d.stats.Uploads++
	d.stats.UploadedBytes += uint64(len(data))
}

// Read waits for earlier writes and submissions, then fills into from the buffer. Any offset and
// length inside the buffer will do. It allocates, and is too slow for every frame.
func (b *Buffer) Read(offset int, into []byte) error {
	err := ready("buffer", b)
	if err == nil {
		err = b.checkRange(offset, len(into))
	}
	if err == nil && len(into) > 0 {
		err = b.device.explain(b.device.driver.readBuffer(b, offset, into))
	}
	if err != nil {
		return fmt.Errorf("gpu: Buffer.Read: %w", err)
	}
	return nil
}

// Release frees the buffer once the bind groups and commands that use it are gone. It does nothing
// to a nil or released buffer.
func (b *Buffer) Release() { b.base().release() }

func (b *Buffer) checkRange(offset, length int) error {
	if offset < 0 || length < 0 || offset > b.size || length > b.size-offset {
		return fmt.Errorf("%d bytes at offset %d are outside %s, which has %d", length, offset, b.name(), b.size)
	}
	return nil
}

func (b *Buffer) checkAligned(offset, length int) error {
	if offset%4 != 0 || length%4 != 0 {
		return fmt.Errorf("%d bytes at offset %d of %s: both must be multiples of 4", length, offset, b.name())
	}
	return b.checkRange(offset, length)
}

func (b *Buffer) base() *object {
	if b == nil {
		return nil
	}
	return &b.object
}

// Bytes returns the memory of s as bytes, without copying. T must hold no pointers.
func Bytes[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), uintptr(len(s))*unsafe.Sizeof(s[0]))
}
