//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios && !weftserver

package gpu_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

func TestLostDevice(t *testing.T) {
	eachBackend(t, func(t *testing.T, _ *gpu.Device) {
		for name, discover := range map[string]func(d *gpu.Device, e *gpu.Encoder, b *gpu.Buffer) error{
			"submit": func(_ *gpu.Device, e *gpu.Encoder, _ *gpu.Buffer) error { return e.Submit() },
			"write":  func(_ *gpu.Device, e *gpu.Encoder, b *gpu.Buffer) error { b.Write(0, red[:]); return e.Submit() },
			"read":   func(_ *gpu.Device, _ *gpu.Encoder, b *gpu.Buffer) error { return b.Read(0, make([]byte, 4)) },
			"create": func(d *gpu.Device, _ *gpu.Encoder, _ *gpu.Buffer) error { return errorOf(d.NewBuffer("", 4, 0)) },
		} {
			d := gputest.Device(t)
			b := bufferOf[uint32](d, 0, 1)
			e := d.Begin()
			d.Lose()
			for _, err := range []error{discover(d, e, b), d.Begin().Submit()} {
				if !errors.Is(err, gpu.ErrDeviceLost) {
					t.Errorf("%s: error is %v, want ErrDeviceLost", name, err)
				}
			}
			d.Close()
		}
	})
}

func TestWaitLeavesTheQueueEmpty(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		target, pipeline := newTarget(d, 512, 512, gpu.RGBA8), quadPipeline(d, gpu.RenderPipelineOptions{Blend: gpu.Additive})
		quads := bufferOf(d, gpu.VertexBuffer, slices.Repeat([]quad{{area: everywhere}}, 20)...)
		for range 3 {
			draw(t, d, target, func(p *gpu.RenderPass) {
				p.SetPipeline(pipeline)
				p.SetVertexBuffer(0, quads, 0)
				p.Draw(4, 20, 0, 0)
			})
			d.Throttle(1)
		}
		if d.Wait(); !d.Idle() {
			t.Error("work is unfinished after Wait")
		}
	})
}

func TestTimingsKeepTheNewest(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		const kept = 65536
		target := newTarget(d, 256, 256, gpu.RGBA8)
		d.StartTiming()
		d.SkipTimings(kept - 1)
		draw(t, d, target, func(*gpu.RenderPass) {})
		draw(t, d, target, func(*gpu.RenderPass) {})
		submit(t, d.Begin())
		times := must(d.Timings())
		if last := times[len(times)-4:]; len(times) != kept || last[0] != 0 || last[1] == 0 || last[2] == 0 || last[3] != 0 {
			t.Errorf("%d timings end with %v; want %d that end with two measured and a zero", len(times), last, kept)
		}
	})
}

func TestWritesWithoutSubmitDoNotPileUp(t *testing.T) {
	d := gputest.Device(t)
	block := make([]byte, 1<<20)
	b := must(d.NewBuffer("block", len(block), 0))
	for i := range 300 {
		block[0] = byte(i)
		b.Write(0, block)
	}
	if got := d.Flushes(); got != 1 {
		t.Errorf("300 MB of writes were flushed %d times, want once", got)
	}
	wantContents(t, b, block[0])
}
