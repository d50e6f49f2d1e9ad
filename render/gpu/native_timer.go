//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios && !weftserver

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

// nativeTimer has each pass write a pair of timestamps. It gathers each submission's first and last in a ring on the GPU.
// They go by way of a second buffer, because queries resolve only to multiples of 256 bytes.
type nativeTimer struct {
	queries, resolved *nativeObject // nil until either kind of timing starts
	ring              *nativeObject // nil until submissions are timed
	period            float64       // of a tick, in nanoseconds
	count             int
	perPass           passTimer

	// The rest describes the commands being recorded.
	measuring bool
	pairs     int
}

// prepareTimer makes what both kinds of timing need, and reports whether it is there.
func (n *native) prepareTimer() bool {
	t := &n.timer
	if t.queries != nil || !n.hasTimestamps {
		return t.queries != nil
	}
	queries, err1 := create(n, wgpu.DeviceCreateQuerySet, wgpu.QuerySetRelease,
		&wgpu.QuerySetDescriptor{Type: wgpu.QueryTypeTimestamp, Count: 2 * MaxTimedPasses})
	resolved, err2 := n.allocate("timestamps", MaxTimedPasses*timingSize, wgpu.BufferUsageQueryResolve|wgpu.BufferUsageCopySrc)
	t.queries, _ = queries.(*nativeObject)
	t.resolved, _ = resolved.(*nativeObject)
	if errors.Join(err1, err2) != nil {
		t.release()
		return false
	}
	t.period = float64(n.TimestampPeriod(n.queue))
	return true
}

func (n *native) startTiming() bool {
	t := &n.timer
	if !n.prepareTimer() {
		return false
	}
	if t.ring == nil {
		ring, err := n.newBuffer("timings", timingsKept*timingSize, 0)
		if err != nil {
			return false
		}
		t.ring = ring.(*nativeObject)
	}
	t.count, t.measuring = 0, false
	return true
}

func (t *nativeTimer) begin() {
	t.measuring, t.pairs = t.ring != nil, 0
	t.perPass.begin()
}

func (t *nativeTimer) stamping() bool { return t.measuring || t.perPass.filling != nil }

// nextPass gives the pass a pair of its own if it is to be timed by itself. Otherwise it overwrites the last pair's end.
func (t *nativeTimer) nextPass(label string) wgpu.RenderPassTimestampWrites {
	writes := wgpu.RenderPassTimestampWrites{QuerySet: t.queries.id, BeginningOfPassWriteIndex: wgpu.QuerySetIndexUndefined}
	if t.perPass.add(label) || t.pairs == 0 {
		writes.BeginningOfPassWriteIndex = uint32(2 * t.pairs)
		t.pairs++
	}
	writes.EndOfPassWriteIndex = uint32(2*t.pairs - 1)
	return writes
}

func (n *native) recordTime() {
	t := &n.timer
	slot, size := uintptr(t.count%timingsKept*timingSize), uintptr(t.pairs*timingSize)
	if t.pairs == 0 {
		// Resolving a query that nothing wrote can wait for ever.
		if t.measuring {
			n.Call(wgpu.CommandEncoderClearBuffer, n.encoder, t.ring.id, slot, timingSize)
		}
		return
	}
	n.Call(wgpu.CommandEncoderResolveQuerySet, n.encoder, t.queries.id, 0, uintptr(2*t.pairs), t.resolved.id, 0)
	if t.measuring {
		const half = timingSize / 2
		n.Call(wgpu.CommandEncoderCopyBufferToBuffer, n.encoder, t.resolved.id, 0, t.ring.id, slot, half)
		n.Call(wgpu.CommandEncoderCopyBufferToBuffer, n.encoder, t.resolved.id, size-half, t.ring.id, slot+half, half)
	}
	if b := t.perPass.filling; b != nil {
		n.Call(wgpu.CommandEncoderCopyBufferToBuffer, n.encoder, t.resolved.id, 0, b.buffer.id, 0, size)
	}
}

// commitTime follows a submission that succeeded.
func (n *native) commitTime() {
	if n.timer.measuring {
		n.timer.count++
	}
	n.timer.perPass.commit()
}

// between returns the time from one timestamp to a later one. A GPU's clock can be reset between the two.
func (t *nativeTimer) between(from, to uint64) time.Duration {
	return time.Duration(float64(max(from, to)-from) * t.period)
}

func (n *native) timings() ([]time.Duration, error) {
	t := &n.timer
	if t.ring == nil {
		return nil, errors.New("timing was not started")
	}
	if t.count == 0 {
		return nil, nil
	}
	pairs := make([][2]uint64, min(t.count, timingsKept))
	if err := n.readRange(t.ring.id, 0, Bytes(pairs)); err != nil {
		return nil, err
	}
	times := make([]time.Duration, len(pairs))
	for i := range times {
		pair := pairs[(t.count+i)%len(pairs)]
		times[i] = t.between(pair[0], pair[1])
	}
	return times, nil
}

func (t *nativeTimer) release() {
	for _, o := range []*nativeObject{t.queries, t.resolved, t.ring} {
		if o != nil {
			o.release()
		}
	}
	for _, b := range t.perPass.batches {
		b.buffer.release()
	}
	*t = nativeTimer{}
}
