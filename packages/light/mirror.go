package light

import (
	"math/bits"
	"reflect"

	"github.com/weft-engine/weft/render/gpu"
)

// A mirror keeps a copy of a list in a storage buffer.
type mirror[T comparable] struct {
	buffer *gpu.Buffer
	sent   []T
}

// send uploads the part of the list from its first change to its last, and reports whether there was any.
func (m *mirror[T]) send(device *gpu.Device, label string, list []T) (changed bool, err error) {
	size := int(reflect.TypeFor[T]().Size())
	if m.buffer == nil || m.buffer.Size() < len(list)*size {
		m.buffer.Release()
		m.sent = m.sent[:0]
		if m.buffer, err = device.NewBuffer(label, size<<bits.Len(uint(len(list))), gpu.StorageBuffer); err != nil {
			return false, err
		}
		changed = true
	}
	first, end := 0, len(list)
	for first < min(end, len(m.sent)) && list[first] == m.sent[first] {
		first++
	}
	for end > first && end <= len(m.sent) && list[end-1] == m.sent[end-1] {
		end--
	}
	if changed = changed || first < end || len(list) != len(m.sent); changed {
		m.sent = append(m.sent[:0], list...)
	}
	if first < end {
		m.buffer.Write(first*size, gpu.Bytes(list[first:end]))
	}
	return changed, nil
}

// A binding is a bind group that is made again when one of its resources is replaced.
type binding struct {
	group     *gpu.BindGroup
	resources [6]gpu.Resource
}

func (b *binding) bind(device *gpu.Device, layout *gpu.Layout, resources ...gpu.Resource) (err error) {
	var wanted [len(b.resources)]gpu.Resource
	if copy(wanted[:], resources); wanted != b.resources {
		b.group.Release()
		b.resources = wanted
		b.group, err = device.NewBindGroup(layout, b.resources[:len(resources)]...)
	}
	return err
}
