//go:build (amd64 || arm64) && !android

package gpu_test

import (
	"errors"
	"image"
	"testing"
	"time"

	"github.com/weft-engine/weft/render/gpu"
)

type screen struct {
	*testing.T
	*gpu.Surface
	device *gpu.Device
	window *xWindow
}

func TestSurface(t *testing.T) {
	for _, backend := range []gpu.Backend{gpu.Vulkan, gpu.GL} {
		t.Run(backend.String(), func(t *testing.T) {
			if !inChild(t, func() []string { return []string{"DISPLAY=" + startXvfb(t)} }) {
				return
			}
			run := func(name string, test func(screen)) {
				t.Run(name, func(t *testing.T) {
					window := newXWindow(t, 32, 16)
					d, err := gpu.Open(gpu.Options{Backend: backend, Window: &window.Window})
					if err != nil {
						missing(t, err)
					}
					defer d.Close()
					s := screen{t, d.Surface(), d, window}
					s.configure(32, 16)
					test(s)
				})
			}
			run("resize", screen.testResize)
			run("rebuild", screen.testRebuild)
			run("zero size", screen.testZeroSize)
			run("failed frames", screen.testFailedFrames)
			run("frame misuse", screen.testFrameMisuse)
			run("allocations", screen.testAllocations)
			run("destroyed before configure", func(s screen) { s.testDestroyed(0) })
			run("destroyed before acquire", func(s screen) { s.testDestroyed(1) })
			run("destroyed before present", func(s screen) { s.testDestroyed(2) })

			window := newXWindow(t, 8, 8)
			window.request("XDestroyWindow")
			if _, err := gpu.Open(gpu.Options{Backend: backend, Window: &window.Window}); !errors.Is(err, gpu.ErrSurfaceLost) {
				t.Errorf("opening a destroyed window: %v", err)
			}
			if backend == gpu.GL {
				window = newXWindow(t, 8, 8)
				t.Setenv("DISPLAY", "")
				wantError(t, errorOf(gpu.Open(gpu.Options{Backend: backend, Window: &window.Window})), "DISPLAY does not name")
			}
		})
	}
}

func (s screen) configure(width, height int) {
	s.Helper()
	if err := s.Configure(width, height, false); err != nil {
		s.Fatal(err)
	}
}

func (s screen) clear(frame *gpu.Texture, green float32) *gpu.Encoder {
	e := s.device.Begin()
	e.Render(gpu.RenderPassOptions{Target: frame, Clear: true, ClearColor: [4]float32{1, green, 0, 1}}).End()
	return e
}

// show presents a frame, and waits for its colour to reach the window's last pixel.
func (s screen) show(width, height int, green float32) {
	s.Helper()
	frame := must(s.Acquire())
	if w, h := frame.Size(); w != width || h != height || frame.Format() != s.Format() {
		s.Fatalf("the frame is %dx%d %v, want %dx%d %v", w, h, frame.Format(), width, height, s.Format())
	}
	submit(s.T, s.clear(frame, green))
	s.Present()
	s.waitFor(width-1, height-1, pixel{255, srgb(float64(green)), 0, 255})
}

func (s screen) waitFor(x, y int, want pixel) {
	s.Helper()
	for deadline := time.Now().Add(5 * time.Second); ; time.Sleep(time.Millisecond) {
		got := s.window.pixelAt(uintptr(x), uintptr(y))
		if got == want {
			return
		}
		if time.Now().After(deadline) {
			s.Fatalf("the window shows %v at %d,%d, want %v", got, x, y, want)
		}
	}
}

func (s screen) testResize() {
	s.show(32, 16, 0.2)

	// A frame or two can go by before the program hears of the new size.
	s.window.request("XResizeWindow", 64, 48)
	for range 3 {
		if frame := must(s.Acquire()); frame != nil {
			submit(s.T, s.clear(frame, 0))
			s.Present()
		}
	}
	s.configure(64, 48)
	s.show(64, 48, 0.4)

	if err := s.Configure(64, 48, true); err != nil {
		s.Fatal(err)
	}
	s.show(64, 48, 0.2)

	s.configure(1<<30, 1)
	if w, _ := must(s.Acquire()).Size(); w != s.device.Limits().MaxTextureSize {
		s.Errorf("an oversized frame is %d wide", w)
	}
}

func (s screen) testRebuild() {
	s.show(32, 16, 0.2)
	if err := s.device.RebuildSurface(); err != nil {
		s.Fatal(err)
	}
	s.show(32, 16, 0.4)
}

func (s screen) testZeroSize() {
	for _, size := range []image.Point{{0, 0}, {32, 0}, {-5, 16}} {
		s.configure(size.X, size.Y)
		if frame, err := s.Acquire(); frame != nil || err != nil {
			s.Errorf("size %v gave %v, %v; want a skipped frame", size, frame, err)
		}
		s.Present()
	}
	s.configure(32, 16)
	s.show(32, 16, 0.2)
}

// There are more failures than a swap chain has images.
func (s screen) testFailedFrames() {
	for range 10 {
		e := s.clear(must(s.Acquire()), 0)
		e.Compute("left open")
		wantError(s.T, e.Submit(), "still open")
		s.Present()
	}
	for range 10 {
		submit(s.T, s.clear(must(s.Acquire()), 0))
	}
	for i := range 10 {
		submit(s.T, s.clear(must(s.Acquire()), 0))
		s.configure(23+i, 16)
	}
	s.show(32, 16, 0.2)
	s.clear(must(s.Acquire()), 0)
}

func (s screen) testFrameMisuse() {
	d := s.device
	frame := must(s.Acquire())
	frame.Release()
	_, err := frame.Read()
	wantError(s.T, err, "only be the target")
	wantError(s.T, errorOf(d.NewBindGroup(must(d.NewLayout("", gpu.Binding{Kind: gpu.BindTexture, Stages: gpu.FragmentStage})), frame)), "only be the target")
	frame.Write(0, image.Rect(0, 0, 1, 1), red[:])
	wantError(s.T, d.Begin().Submit(), "only be the target")

	submit(s.T, s.clear(frame, 0))
	e := s.clear(frame, 0)
	s.Present()
	s.Present()
	wantError(s.T, e.Submit(), "Present", "before the commands")
	wantError(s.T, s.clear(frame, 0).Submit(), "call Acquire")

	e = s.clear(must(s.Acquire()), 0)
	s.configure(16, 16)
	wantError(s.T, e.Submit(), "Configure", "before the commands")
	s.configure(32, 16)
	s.show(32, 16, 0.2)

	d.Close()
	s.Present()
	if _, err := s.Acquire(); !errors.Is(err, gpu.ErrClosed) {
		s.Errorf("Acquire after Close: %v", err)
	}
}

func (s screen) testAllocations() {
	frame := steadyFrame(s.T, s.device, s.Format(), func() *gpu.Texture { return must(s.Acquire()) })
	wantNoAllocations(s.T, func() {
		s.configure(32, 16)
		frame()
		s.Present()
	})
	s.waitFor(0, 0, green)
}

// testDestroyed destroys the window before one step of a frame.
func (s screen) testDestroyed(step int) {
	s.show(32, 16, 0.2)
	destroyAt := func(now int) {
		if step == now {
			s.window.request("XDestroyWindow")
			step = -1
		}
	}
	var err error
	for i := 0; i < 10 && err == nil; i++ {
		destroyAt(0)
		if err = s.Configure(16, 16, true); err != nil {
			break
		}
		destroyAt(1)
		var frame *gpu.Texture
		if frame, err = s.Acquire(); frame != nil {
			submit(s.T, s.clear(frame, 0))
			destroyAt(2)
			s.Present()
		}
	}
	_, again := s.Acquire()
	if !errors.Is(err, gpu.ErrSurfaceLost) || !errors.Is(again, gpu.ErrSurfaceLost) {
		s.Errorf("errors are %v and %v, want ErrSurfaceLost", err, again)
	}
	offscreen := newTarget(s.device, 1, 1, gpu.RGBA8)
	submit(s.T, s.clear(offscreen, 0))
	wantPixels(s.T, offscreen, red)
}
