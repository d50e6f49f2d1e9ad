package gpu_test

import (
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/render/gpu/gputest"
)

func TestBackendChoice(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		info := d.Info()
		if want := os.Getenv("WEFT_BACKEND"); info.Name == "" || want != "Auto" && info.Backend != want {
			t.Errorf("WEFT_BACKEND=%s opened %+v", want, info)
		}
		if strings.Contains(info.Name, "llvmpipe") && !info.Software {
			t.Errorf("%+v is not marked as software", info)
		}
	})
	t.Setenv("WEFT_BACKEND", "glide")
	wantError(t, errorOf(gpu.Open(gpu.Options{})), `WEFT_BACKEND is "glide"`)
	wantError(t, errorOf(gpu.Open(gpu.Options{Backend: 9})), "unknown Backend(9)")
	wantError(t, errorOf(gpu.Open(gpu.Options{Window: &gpu.Window{}})), "Handle is zero")
}

// steadyFrame returns a function that makes every per-frame call, drawing to what target returns.
func steadyFrame(t *testing.T, d *gpu.Device, format gpu.Format, target func() *gpu.Texture) func() {
	pipeline := quadPipeline(d, gpu.RenderPipelineOptions{Format: format})
	quads, indices := must(d.NewBuffer("quads", 24, gpu.VertexBuffer)), bufferOf[uint16](d, gpu.IndexBuffer, 0, 1, 2, 3)
	numbers := bufferOf[uint32](d, gpu.StorageBuffer, 1)
	double, group := doubler(d, numbers)
	a, b := newTarget(d, 1, 1, gpu.RGBA8), newTarget(d, 1, 1, gpu.RGBA8)
	return func() {
		onStack, texel := [1]quad{{area: everywhere, color: green}}, red
		quads.Write(0, gpu.Bytes(onStack[:]))
		a.Write(0, image.Rect(0, 0, 1, 1), texel[:])
		e := d.Begin()
		e.CopyTexture(b, a)
		e.CopyBuffer(numbers, 0, quads, 0, 4)
		c := e.Compute("double")
		c.SetPipeline(double)
		c.SetBindGroup(0, group)
		c.Dispatch(1, 1, 1)
		c.End()
		p := e.Render(gpu.RenderPassOptions{Label: "world", Target: target(), Clear: true})
		p.SetPipeline(pipeline)
		p.SetBindGroup(0, group)
		p.SetVertexBuffer(0, quads, 0)
		p.SetIndexBuffer(indices, gpu.Index16)
		p.SetViewport(image.Rect(0, 0, 1, 1))
		p.SetScissor(image.Rect(0, 0, 1000, 1000))
		p.Draw(4, 1, 0, 0)
		p.DrawIndexed(4, 1, 0, 0, 0)
		p.End()
		submit(t, e)
		d.Throttle(2)
	}
}

func wantNoAllocations(t *testing.T, frame func()) {
	t.Helper()
	if n := testing.AllocsPerRun(50, frame); n != 0 && !raceEnabled {
		t.Errorf("a frame makes %v allocations", n)
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		target := newTarget(d, 1, 1, gpu.RGBA8)
		frame := steadyFrame(t, d, gpu.RGBA8, func() *gpu.Texture { return target })
		wantNoAllocations(t, frame)
		if !d.StartTiming() {
			t.Error("no timestamp queries")
		}
		wantNoAllocations(t, frame)
		wantPixels(t, target, green)
	})
}

func TestStats(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		target := newTarget(d, 1, 1, gpu.RGBA8)
		frame := steadyFrame(t, d, gpu.RGBA8, func() *gpu.Texture { return target })
		want := d.Stats()
		frame()
		target.Release()
		want.Uploads += 2
		want.UploadedBytes += 24 + 4
		want.Draws, want.Passes, want.Submits = 2, 2, 1
		want.Objects--
		if got := d.Stats(); got != want {
			t.Errorf("stats are %+v, want %+v", got, want)
		}
	})
}

func TestTimingsSpanAllPassesOfEachSubmit(t *testing.T) {
	eachBackend(t, func(t *testing.T, d *gpu.Device) {
		_, err := d.Timings()
		wantError(t, err, "not started")

		large, small := newTarget(d, 512, 512, gpu.RGBA8), newTarget(d, 1, 1, gpu.RGBA8)
		pipeline := quadPipeline(d, gpu.RenderPipelineOptions{Blend: gpu.Additive})
		quads := bufferOf(d, gpu.VertexBuffer, slices.Repeat([]quad{{area: everywhere, color: red}}, 100)...)
		frame := func(targets ...*gpu.Texture) {
			e := d.Begin()
			for _, target := range targets {
				p := e.Render(gpu.RenderPassOptions{Target: target})
				p.SetPipeline(pipeline)
				p.SetVertexBuffer(0, quads, 0)
				p.Draw(4, 100, 0, 0)
				p.End()
			}
			submit(t, e)
		}
		d.StartTiming()
		frame(small)
		d.Wait()

		start := time.Now()
		d.StartTiming()
		frame()
		frame(small, large, small)
		e := d.Begin()
		p := e.Render(gpu.RenderPassOptions{Target: small})
		p.Draw(3, 1, 0, 0)
		p.End()
		wantError(t, e.Submit(), "pipeline")
		for range 5 {
			frame(small, small)
		}
		times := must(d.Timings())
		wall := time.Since(start)
		if len(times) != 7 || times[0] != 0 || times[1] <= slices.Min(times[2:]) || times[1] > wall {
			t.Fatalf("timings are %v in %v; want zero, a long one and five short ones", times, wall)
		}
		t.Log(times, wall)
	})
}

func TestTwoDevicesWorkAtOnce(t *testing.T) {
	eachBackend(t, func(t *testing.T, _ *gpu.Device) {
		var group sync.WaitGroup
		for _, name := range []string{"left", "right"} {
			group.Go(func() {
				d := must(gpu.Open(gpu.Options{}))
				defer d.Close()
				target := newTarget(d, 1, 1, gpu.RGBA8)
				frame := steadyFrame(t, d, gpu.RGBA8, func() *gpu.Texture { return target })
				for range 20 {
					frame()
					wantError(t, errorOf(d.NewShader(name, "?")), name+":1:1")
					runtime.GC()
				}
				wantPixels(t, target, green)
			})
		}
		group.Wait()
	})
}

func BenchmarkDraw(b *testing.B) {
	d := gputest.Device(b)
	target, pipeline := newTarget(d, 1, 1, gpu.RGBA8), quadPipeline(d, gpu.RenderPipelineOptions{})
	quads := bufferOf(d, gpu.VertexBuffer, quad{})
	const draws = 1000
	for b.Loop() {
		e := d.Begin()
		p := e.Render(gpu.RenderPassOptions{Target: target})
		p.SetPipeline(pipeline)
		p.SetVertexBuffer(0, quads, 0)
		for range draws {
			p.Draw(4, 0, 0, 0)
		}
		p.End()
		if err := e.Submit(); err != nil {
			b.Fatal(err)
		}
		d.Throttle(2)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*draws), "ns/draw")
}

func TestExample(t *testing.T) {
	gputest.Need(t)
	output, stdout := must(os.Create(filepath.Join(t.TempDir(), "output"))), os.Stdout
	os.Stdout = output
	Example()
	os.Stdout = stdout
	if err := output.Close(); err != nil {
		t.Fatal(err)
	}
	if got := string(must(os.ReadFile(output.Name()))); got != "#ff00ffff\n" {
		t.Errorf("the example printed %q", got)
	}
}

func TestADeviceThatIsNeverClosedDoesNotCrashTheCollector(t *testing.T) {
	gputest.Need(t)
	d, err := gpu.Open(gpu.Options{})
	if err != nil {
		t.Fatal(err)
	}
	collected := make(chan struct{})
	runtime.AddCleanup(d, func(done chan struct{}) { close(done) }, collected)
	for range 100 {
		runtime.GC()
		select {
		case <-collected:
			runtime.GC()
			return
		case <-time.After(10 * time.Millisecond):
		}
	}
	t.Error("the device was not collected")
}
