package figure

import (
	"bytes"

	"github.com/weft-engine/weft/render/gpu"
)

// pageBytes is the grain at which changes are followed.
const pageBytes = 4096

// A mirror is a storage buffer with a copy in main memory, from which the pages that changed are sent.
type mirror struct {
	label  string
	data   []byte
	dirty  []bool
	any    bool
	buffer *gpu.Buffer
}

func (m *mirror) write(offset int, data []byte) {
	end := offset + len(data)
	for len(m.data) < end {
		m.data, m.dirty = append(m.data, make([]byte, pageBytes)...), append(m.dirty, true)
		m.any = true
	}
	if bytes.Equal(m.data[offset:end], data) {
		return
	}
	copy(m.data[offset:], data)
	for page := offset / pageBytes; page*pageBytes < end; page++ {
		m.dirty[page] = true
	}
	m.any = true
}

// send brings the GPU up to date, in a buffer of at most limit bytes.
func (m *mirror) send(device *gpu.Device, limit int) (err error) {
	if !m.any {
		return nil
	}
	m.any = false
	if m.buffer == nil || m.buffer.Size() < len(m.data) {
		m.buffer.Release()
		if m.buffer, err = device.NewBuffer(m.label, max(len(m.data), min(2*len(m.data), limit)), gpu.StorageBuffer); err != nil {
			return err
		}
		m.buffer.Write(0, m.data)
		clear(m.dirty)
	}
	for page := 0; page < len(m.dirty); page++ {
		first := page
		for ; page < len(m.dirty) && m.dirty[page]; page++ {
			m.dirty[page] = false
		}
		if page > first {
			m.buffer.Write(first*pageBytes, m.data[first*pageBytes:page*pageBytes])
		}
	}
	return nil
}

// numbers hands out small numbers, and reuses those that come back.
type numbers struct {
	free []int32
	next int32
}

func (n *numbers) take() int32 {
	if last := len(n.free) - 1; last >= 0 {
		number := n.free[last]
		n.free = n.free[:last]
		return number
	}
	n.next++
	return n.next - 1
}

func (n *numbers) give(number int32) { n.free = append(n.free, number) }

func (n *numbers) taken() int { return int(n.next) - len(n.free) }
