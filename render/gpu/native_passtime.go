//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios && !weftserver

package gpu

import (
	"encoding/binary"
	"time"

	"github.com/weft-engine/weft/render/gpu/internal/wgpu"
)

// passBatches is how many submissions' times can be on their way back.
const passBatches = 16

// passTimer brings each pass's timestamps back through a ring of buffers, which are mapped without waiting.
type passTimer struct {
	on      bool
	batches []passBatch
	// sent and taken count batches. Those between them belong to the GPU, or wait to be read.
	sent, taken int
	// filling is the batch of the commands being recorded, or nil.
	filling *passBatch
}

// A passBatch is the passes of one submission.
type passBatch struct {
	buffer    *nativeObject
	mapping   *wgpu.Mapping
	labels    []string
	submitted time.Time
}

func (n *native) timePasses(on bool) bool {
	p := &n.timer.perPass
	if on && !n.prepareTimer() {
		return false
	}
	for on && len(p.batches) < passBatches {
		buffer, err := n.allocate("pass times", MaxTimedPasses*timingSize, wgpu.BufferUsageMapRead|wgpu.BufferUsageCopyDst)
		if err != nil {
			return false
		}
		b := passBatch{buffer: buffer.(*nativeObject), labels: make([]string, 0, MaxTimedPasses)}
		b.mapping = n.NewMapping(b.buffer.id)
		p.batches = append(p.batches, b)
	}
	p.on = on
	return true
}

func (p *passTimer) begin() {
	if p.filling = nil; p.on && p.sent-p.taken < passBatches {
		p.filling = &p.batches[p.sent%passBatches]
		p.filling.labels = p.filling.labels[:0]
	}
}

// add reports whether a pass is timed by itself.
func (p *passTimer) add(label string) bool {
	if p.filling == nil || len(p.filling.labels) == MaxTimedPasses {
		return false
	}
	p.filling.labels = append(p.filling.labels, label)
	return true
}

// send notes the time just before a submission, since some drivers do the work within that call.
func (p *passTimer) send() {
	if p.filling != nil {
		p.filling.submitted = time.Now()
	}
}

func (p *passTimer) commit() {
	if b := p.filling; b != nil && len(b.labels) > 0 {
		b.mapping.Start(len(b.labels) * timingSize)
		p.sent++
	}
	p.filling = nil
}

func (n *native) passTimes(into []PassTime) []PassTime {
	t, p := &n.timer, &n.timer.perPass
	if p.taken < p.sent {
		n.Call(wgpu.DevicePoll, n.device, 0, 0)
	}
	for ; p.taken < p.sent && !n.Lost(); p.taken++ {
		b := &p.batches[p.taken%passBatches]
		stamps, ended := b.mapping.Bytes()
		if !ended {
			break
		}
		if stamps == nil {
			continue
		}
		first := binary.NativeEndian.Uint64(stamps)
		for i, label := range b.labels {
			pair := stamps[i*timingSize:]
			from, to := binary.NativeEndian.Uint64(pair), binary.NativeEndian.Uint64(pair[timingSize/2:])
			start := t.between(first, from)
			into = append(into, PassTime{label, b.submitted, start, start + t.between(from, to)})
		}
		n.Call(wgpu.BufferUnmap, b.buffer.id)
	}
	return into
}
