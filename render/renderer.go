package render

import (
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/render/gpu"
)

// framesInFlight is how many frames the CPU can record ahead of the GPU.
const framesInFlight = 2

// Renderer is the presentation resource that holds the GPU. A window opens it; so can a test, to have every frame drawn.
// Call its methods between frames.
type Renderer struct {
	device *gpu.Device
	// active is set when every frame is drawn, and not only screenshots.
	active    bool
	offscreen *gpu.Texture
	stages    [stageCount][]*phases.Routine
	timed     bool
	// timings holds what was measured on a device that has closed.
	timings []time.Duration
	gpuName string
	monitor core.Monitor
	profile
	loadMaterial func(*assets.Loading) (*Shading, error)

	frame  *Frame
	pace   *core.Frame
	time   *core.Time
	speed  *core.Pace
	screen *Screen
	view   *View
	views  *Views
}

// Open makes the renderer draw every frame: to the window, or off screen if that is nil. It replaces any device that is open.
func (r *Renderer) Open(window *gpu.Window) error {
	r.Close()
	err := r.openDevice(window)
	r.active = err == nil
	return err
}

func (r *Renderer) openDevice(window *gpu.Window) error {
	device, err := gpu.Open(gpu.Options{Window: window})
	if err != nil {
		return err
	}
	format := gpu.RGBA8SRGB
	if surface := device.Surface(); surface != nil {
		format = surface.Format()
	}
	if err := r.frame.adopt(device, format); err != nil {
		device.Close()
		return err
	}
	r.device = device
	r.monitor.Announce("gpu", describe(device.Info()))
	r.timePasses()
	return nil
}

func describe(info gpu.Info) string { return info.Name + " on " + info.Backend }

// Close releases the device, which a window must do before it goes. A later screenshot opens another.
func (r *Renderer) Close() {
	if r.device == nil {
		return
	}
	if r.timed {
		r.timings, _ = r.device.Timings() // A lost device has no times to give.
	}
	r.finishPasses()
	r.device.Close()
	r.device, r.offscreen, r.active, r.timed = nil, nil, false, false
}

// Stats counts the work of the open device. Subtract two readings to get a frame's.
type Stats struct {
	gpu.Stats
	// Sorted counts the items that have been sorted.
	Sorted uint64
	// Shown is the number of items in the last frame.
	Shown int
}

// Stats returns the counters, which are zero while no device is open.
func (r *Renderer) Stats() Stats {
	if r.device == nil {
		return Stats{}
	}
	q := &r.frame.queue.order
	return Stats{r.device.Stats(), q.Sorted, len(q.Indices)}
}

// Device returns the open device, or nil.
func (r *Renderer) Device() *gpu.Device { return r.device }

// LastFrame reads back the last frame that was drawn off screen. Unlike a screenshot, it can be a blended one.
func (r *Renderer) LastFrame() (*image.RGBA, error) {
	if r.offscreen == nil {
		return nil, errors.New("no frame has been drawn off screen")
	}
	pixels, err := r.offscreen.Read()
	if err != nil {
		return nil, err
	}
	swapped := r.offscreen.Format() == gpu.BGRA8SRGB
	for i := 0; i < len(pixels); i += 4 {
		if pixels[i+3] = 0xff; swapped {
			pixels[i], pixels[i+2] = pixels[i+2], pixels[i]
		}
	}
	width, height := r.offscreen.Size()
	return &image.RGBA{Pix: pixels, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}, nil
}

func (r *Renderer) offscreenTarget() (_ *gpu.Texture, err error) {
	if r.offscreen != nil {
		if width, height := r.offscreen.Size(); width == r.screen.Width && height == r.screen.Height {
			return r.offscreen, nil
		}
		r.offscreen.Release()
	}
	r.offscreen, err = r.device.NewTexture(gpu.TextureOptions{
		Label: "picture", Width: r.screen.Width, Height: r.screen.Height, Format: r.frame.Format, Usage: gpu.RenderTarget,
	})
	return r.offscreen, err
}

func (r *Renderer) runStage(stage Stage) error {
	for _, system := range r.stages[stage] {
		r.begin(phases.SystemSpan, system.Name())
		_, err := system.Run()
		r.end(phases.SystemSpan)
		if err == nil {
			err = r.frame.failure
		}
		if err != nil {
			return system.Failure(err)
		}
	}
	return nil
}

// presenter is the renderer as the frame loop sees it.
type presenter struct{ *Renderer }

func (p presenter) Active() bool { return p.active }

func (p presenter) Draw() (waited time.Duration, err error) {
	p.drawing = p.profiler != nil
	defer p.endDrawing()
	p.begin(phases.StepSpan, "wait for the GPU")
	start := time.Now()
	if p.device.Info().Software {
		// Such a driver makes the next submit wait for the last frame anyway, where the wait could not be told from work.
		p.device.Wait()
	} else {
		p.device.Throttle(framesInFlight - 1)
	}
	surface := p.device.Surface()
	var target *gpu.Texture
	if surface != nil {
		if err = surface.Configure(p.screen.Width, p.screen.Height, p.screen.VSync); err == nil {
			target, err = surface.Acquire()
		}
	} else if p.screen.Width > 0 && p.screen.Height > 0 {
		target, err = p.offscreenTarget()
	}
	waited = time.Since(start)
	p.end(phases.StepSpan)
	p.reportPasses()
	if target != nil && err == nil {
		err = p.record(target)
	}
	if target != nil && err == nil && surface != nil {
		start = time.Now()
		p.begin(phases.StepSpan, "present")
		surface.Present()
		p.end(phases.StepSpan)
		waited += time.Since(start)
	}
	if err != nil {
		return waited, fmt.Errorf("drawing: %w", err)
	}
	return waited, nil
}

func (p presenter) Capture() (*image.RGBA, error) {
	if p.screen.Width <= 0 || p.screen.Height <= 0 {
		return nil, fmt.Errorf("the picture is %dx%d, so there is nothing to capture", p.screen.Width, p.screen.Height)
	}
	if p.device == nil {
		if err := p.openDevice(nil); err != nil {
			return nil, err
		}
	}
	if p.screenshots && !p.active {
		defer p.finishPasses()
	} else {
		// A screenshot is no part of a frame.
		p.device.TimePasses(false)
		defer p.timePasses()
	}
	target, err := p.offscreenTarget()
	if err == nil {
		err = p.record(target)
	}
	if err != nil {
		if p.frame.Fresh && !p.active {
			p.Close() // Packages have made only some of their objects, so the next try starts over.
		}
		return nil, fmt.Errorf("drawing: %w", err)
	}
	return p.LastFrame()
}

func (p presenter) Measure() error {
	if !p.active {
		if err := p.Open(nil); err != nil {
			return err
		}
	}
	p.gpuName, p.timed = describe(p.device.Info()), p.device.StartTiming()
	return nil
}

func (p presenter) Measurements() (name string, frames []time.Duration, err error) {
	if p.timed {
		p.timings, err = p.device.Timings()
	}
	return p.gpuName, p.timings, err
}
