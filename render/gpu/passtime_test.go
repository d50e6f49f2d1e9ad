//go:build (darwin || linux || windows) && (amd64 || arm64) && !android && !ios

package gpu_test

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/weft-engine/weft/render/gpu"
)

func labelsOf(passes []gpu.PassTime) (labels []string) {
	for _, p := range passes {
		labels = append(labels, p.Label)
	}
	return labels
}

// clearAll submits one pass for each label.
func clearAll(t *testing.T, d *gpu.Device, target *gpu.Texture, labels ...string) {
	t.Helper()
	e := d.Begin()
	for _, label := range labels {
		e.Render(gpu.RenderPassOptions{Label: label, Target: target, Clear: true}).End()
	}
	submit(t, e)
}

func wantPasses(t *testing.T, d *gpu.Device, want ...string) []gpu.PassTime {
	t.Helper()
	d.Wait()
	passes := d.PassTimes(nil)
	if got := labelsOf(passes); !slices.Equal(got, want) {
		t.Fatalf("the passes are %q, want %q", got, want)
	}
	return passes
}

func TestEachPassIsTimedByItsLabel(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		large, small := newTarget(d, 512, 512, gpu.RGBA8), newTarget(d, 1, 1, gpu.RGBA8)
		pipeline := quadPipeline(d, gpu.RenderPipelineOptions{Blend: gpu.Additive})
		quads := bufferOf(d, gpu.VertexBuffer, slices.Repeat([]quad{{area: everywhere, color: red}}, 100)...)
		double, group := doubler(d, bufferOf[uint32](d, gpu.StorageBuffer, 1))
		clearAll(t, d, small, "before")
		if !d.TimePasses(true) || !d.StartTiming() {
			t.Fatal("no timestamp queries")
		}
		start := time.Now()
		e := d.Begin()
		c := e.Compute("double")
		c.SetPipeline(double)
		c.SetBindGroup(0, group)
		c.Dispatch(1, 1, 1)
		c.End()
		p := e.Render(gpu.RenderPassOptions{Label: "heavy", Target: large})
		p.SetPipeline(pipeline)
		p.SetVertexBuffer(0, quads, 0)
		p.Draw(4, 100, 0, 0)
		p.End()
		e.Render(gpu.RenderPassOptions{Label: "last", Target: small}).End()
		submit(t, e)

		passes := wantPasses(t, d, "double", "heavy", "last")
		for i, p := range passes {
			if p.End < p.Start || i > 0 && p.Start < passes[i-1].Start || p.Submitted.Before(start) || p.End > time.Since(start) {
				t.Errorf("the passes are %+v, %v after %v", passes, time.Since(start), start)
			}
		}
		if passes[0].Start != 0 || passes[1].End == passes[1].Start {
			t.Errorf("the passes are %+v", passes)
		}
		// Both timers read the same timestamps, and differ only by rounding.
		if whole := must(d.Timings()); len(whole) != 1 || (whole[0]-passes[2].End).Abs() > 2 {
			t.Errorf("the submission took %v, and its passes are %+v", whole, passes)
		}
		t.Log(passes)
	})
}

func TestOnlyPassesThatRanWhileTimedAreReported(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		target := newTarget(d, 1, 1, gpu.RGBA8)
		d.TimePasses(true)
		clearAll(t, d, target)
		d.Begin().Render(gpu.RenderPassOptions{Label: "dropped", Target: target}).End()
		e := d.Begin()
		p := e.Render(gpu.RenderPassOptions{Label: "invalid", Target: target})
		p.Draw(3, 1, 0, 0)
		p.End()
		wantError(t, e.Submit(), "pipeline")
		clearAll(t, d, target, "a", "b")
		d.TimePasses(false)
		clearAll(t, d, target, "off")
		wantPasses(t, d, "a", "b")
		wantPasses(t, d)

		d.TimePasses(true)
		clearAll(t, d, target, "unread at a loss")
		d.Wait()
		d.Lose()
		_ = d.Begin().Submit() // This finds the loss out.
		wantPasses(t, d)
	})
}

func TestPassTimesPastTheirLimits(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		target := newTarget(d, 1, 1, gpu.RGBA8)
		var labels []string
		for i := range gpu.MaxTimedPasses + 5 {
			labels = append(labels, strconv.Itoa(i))
		}
		d.TimePasses(true)
		clearAll(t, d, target, labels...)
		wantPasses(t, d, labels[:gpu.MaxTimedPasses]...)
		for range 2 {
			for _, label := range labels[:20] {
				clearAll(t, d, target, label)
			}
			wantPasses(t, d, labels[:16]...)
		}
		clearAll(t, d, target, "unread at Close")
	})
}

func TestPassTimesComeBackWithoutAWait(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		target := newTarget(d, 1, 1, gpu.RGBA8)
		frame := steadyFrame(t, d, gpu.RGBA8, func() *gpu.Texture { return target })
		d.TimePasses(true)
		passes := make([]gpu.PassTime, 0, 200)
		allocations := testing.AllocsPerRun(49, func() {
			frame()
			passes = d.PassTimes(passes)
		})
		// The frames are throttled to two in flight.
		if len(passes) < 2*48 {
			t.Errorf("%d passes of 50 frames have come back", len(passes))
		}
		if allocations > 3 && !raceEnabled {
			t.Errorf("a frame makes %v allocations, and the library's one call back into Go takes 3", allocations)
		}
		wantPixels(t, target, green)
	})
}
