// Package mirror keeps a table of values both in main memory and in a storage buffer.
package mirror

import (
	"reflect"

	"github.com/weft-engine/weft/render/gpu"
)

// pageRows is the grain at which changes are followed.
const pageRows = 16

// A Table holds values with no pointers, and sends the GPU only those that have changed.
type Table[T comparable] struct {
	// Limit is the most bytes that it takes.
	Limit int
	// Buffer is nil until there is something to send. It is replaced as the table grows.
	Buffer *gpu.Buffer

	rows []T
	free []uint32
	// dirty lists the pages that are marked.
	dirty  []int
	marked []bool
}

func (t *Table[T]) rowBytes() int { return int(reflect.TypeFor[T]().Size()) }

// Add returns a row that is not in use, with a value. It reports false if the table is full.
func (t *Table[T]) Add(value T) (row uint32, ok bool) {
	if last := len(t.free) - 1; last >= 0 {
		row, t.free = t.free[last], t.free[:last]
	} else if row = uint32(len(t.rows)); (len(t.rows)+1)*t.rowBytes() > t.Limit {
		return 0, false
	}
	t.Set(row, value)
	return row, true
}

// Remove lets Add use a row again.
func (t *Table[T]) Remove(row uint32) { t.free = append(t.free, row) }

// At returns a row's value.
func (t *Table[T]) At(row uint32) T { return t.rows[row] }

// Set changes a row, or adds the one after the last.
func (t *Table[T]) Set(row uint32, value T) {
	if int(row) == len(t.rows) {
		if t.rows = append(t.rows, value); row%pageRows == 0 {
			t.marked = append(t.marked, false)
		}
	} else if t.rows[row] == value {
		return
	}
	t.rows[row] = value
	if page := int(row / pageRows); !t.marked[page] {
		t.marked[page], t.dirty = true, append(t.dirty, page)
	}
}

// Send brings the buffer up to date.
func (t *Table[T]) Send(device *gpu.Device, label string) (err error) {
	size := t.rowBytes()
	if len(t.dirty) > 0 && (t.Buffer == nil || t.Buffer.Size() < len(t.rows)*size) {
		t.Buffer.Release()
		if t.Buffer, err = device.NewBuffer(label, min(2*len(t.rows), t.Limit/size)*size, gpu.StorageBuffer); err != nil {
			return err
		}
		t.Buffer.Write(0, gpu.Bytes(t.rows))
		clear(t.marked)
	}
	for _, page := range t.dirty {
		if !t.marked[page] {
			continue
		}
		first, end := page, page
		for ; first > 0 && t.marked[first-1]; first-- {
			t.marked[first-1] = false
		}
		for ; end < len(t.marked) && t.marked[end]; end++ {
			t.marked[end] = false
		}
		t.Buffer.Write(first*pageRows*size, gpu.Bytes(t.rows[first*pageRows:min(end*pageRows, len(t.rows))]))
	}
	t.dirty = t.dirty[:0]
	return nil
}
