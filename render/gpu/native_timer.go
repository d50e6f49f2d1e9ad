//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios

package gpu

import (
	"errors"
	"time"

	"github.com/weft-engine/weft/render/gpu/internal/wgpu"
)

const (
	timingsKept = 1 << 16
	timingSize  = 16 // a start and an end, in ticks
)

// nativeTimer gathers each submission's pair of timestamps in a ring on the GPU. The pair goes by
// way of a second buffer, because queries resolve only to multiples of 256 bytes.
type nativeTimer struct {
	queries, resolved, ring *nativeObject // nil until timing starts
	count                   int
	measuring, sawPass      bool // of the commands being recorded
}

func (n *native) startTiming() bool {
	t := &n.timer
	if t.queries == nil {
		if !n.hasTimestamps {
			return false
		}
		queries, err1 := create(n, wgpu.DeviceCreateQuerySet, wgpu.QuerySetRelease, &wgpu.QuerySetDescriptor{Type: wgpu.QueryTypeTimestamp, Count: 2})
		resolved, err2 := n.allocate("timestamps", timingSize, wgpu.BufferUsageQueryResolve|wgpu.BufferUsageCopySrc)
		ring, err3 := n.newBuffer("timings", timingsKept*timingSize, 0)
		t.queries, _ = queries.(*nativeObject)
		t.resolved, _ = resolved.(*nativeObject)
		t.ring, _ = ring.(*nativeObject)
		if errors.Join(err1, err2, err3) != nil {
			t.release()
			return false
		}
	}
	t.count, t.measuring = 0, false
	return true
}

func (t *nativeTimer) begin() { t.measuring, t.sawPass = t.queries != nil, false }

// nextPass has the first pass write the start, and every pass overwrite the end.
func (t *nativeTimer) nextPass() wgpu.RenderPassTimestampWrites {
	writes := wgpu.RenderPassTimestampWrites{QuerySet: t.queries.id, EndOfPassWriteIndex: 1}
	if t.sawPass {
		writes.BeginningOfPassWriteIndex = wgpu.QuerySetIndexUndefined
	}
	t.sawPass = true
	return writes
}

func (n *native) recordTime() {
	t := &n.timer
	if !t.measuring {
		return
	}
	slot := uintptr(t.count % timingsKept * timingSize)
	if !t.sawPass {
		// Resolving a query that nothing wrote can wait for ever.
		n.Call(wgpu.CommandEncoderClearBuffer, n.encoder, t.ring.id, slot, timingSize)
		return
	}
	n.Call(wgpu.CommandEncoderResolveQuerySet, n.encoder, t.queries.id, 0, 2, t.resolved.id, 0)
	n.Call(wgpu.CommandEncoderCopyBufferToBuffer, n.encoder, t.resolved.id, 0, t.ring.id, slot, timingSize)
}

func (t *nativeTimer) commit() {
	if t.measuring {
		t.count++
	}
}

func (n *native) timings() ([]time.Duration, error) {
	t := &n.timer
	if t.queries == nil {
		return nil, errors.New("timing was not started")
	}
	if t.count == 0 {
		return nil, nil
	}
	pairs := make([][2]uint64, min(t.count, timingsKept))
	if err := n.readRange(t.ring.id, 0, Bytes(pairs)); err != nil {
		return nil, err
	}
	period := float64(n.TimestampPeriod(n.queue))
	times := make([]time.Duration, len(pairs))
	for i := range times {
		// A GPU's clock can be reset between the two.
		if pair := pairs[(t.count+i)%len(pairs)]; pair[1] > pair[0] {
			times[i] = time.Duration(float64(pair[1]-pair[0]) * period)
		}
	}
	return times, nil
}

func (t *nativeTimer) release() {
	for _, o := range []*nativeObject{t.queries, t.resolved, t.ring} {
		if o != nil {
			o.release()
		}
	}
	*t = nativeTimer{}
}
