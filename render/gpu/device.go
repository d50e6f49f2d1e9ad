package gpu

import (
	"errors"
	"fmt"
	"time"

	"github.com/weft-engine/weft/render/gpu/internal/offstack"
)

// Errors that last. Test for them with [errors.Is].
var (
	// ErrClosed is the error of any use of a device after its Close.
	ErrClosed = errors.New("the device is closed")
	// ErrDeviceLost means that the driver has given the device up. Close it and open another.
	ErrDeviceLost = errors.New("the device is lost")
	// ErrSurfaceLost means that the window is gone. The device can still draw offscreen.
	ErrSurfaceLost = errors.New("the window's surface is gone")
)

// Device is an open GPU. It is not safe for concurrent use.
type Device struct {
	driver  driver // nil once closed
	info    Info
	limits  Limits
	stats   Stats
	objects []*object
	encoder Encoder
	surface *Surface
	scratch offstack.Scratch
	pending error // for the next Submit
}

// Info describes a device.
type Info struct {
	// Name is the adapter's own name, and Backend that of a [Backend], or "WebGPU" in a browser.
	Name, Backend string
	// Software is set if the CPU does the drawing.
	Software bool
}

// Limits says what a device can do.
type Limits struct {
	// MaxTextureSize is the longest side of a texture, in pixels.
	MaxTextureSize int
	// MaxBufferSize is the most bytes in a buffer, or in a texture's first level.
	MaxBufferSize int
	// MaxStorageBinding is the most bytes in a buffer that is bound as storage.
	MaxStorageBinding int
	// VertexStorage is set if vertex shaders can read storage buffers.
	VertexStorage bool
	// Compute is set if compute shaders can run.
	Compute bool
}

// Stats counts a device's work since it was opened.
type Stats struct {
	// Uploads and UploadedBytes count the writes to buffers and textures.
	Uploads, UploadedBytes uint64
	// Draws and Passes count what was recorded, and Submits the calls to Submit that succeeded.
	Draws, Passes, Submits uint64
	// Objects is the number of buffers, textures, pipelines and the like that are alive now.
	Objects int
}

// Open opens the fastest adapter that suits the options, with that adapter's full limits. If the
// native library, a driver or the window is missing, the error says which.
func Open(o Options) (*Device, error) {
	o, err := o.resolve()
	if err != nil {
		return nil, fmt.Errorf("gpu: %w", err)
	}
	d := new(Device)
	if d.driver, err = openDriver(o); err != nil {
		return nil, fmt.Errorf("gpu: %w", err)
	}
	d.info, d.limits = d.driver.describe()
	d.encoder.device = d
	d.encoder.render.encoder = &d.encoder
	d.encoder.compute.encoder = &d.encoder
	if o.Window != nil {
		d.surface = newSurface(d)
	}
	return d, nil
}

// Info describes the device.
func (d *Device) Info() Info { return d.info }

// Limits returns the device's limits.
func (d *Device) Limits() Limits { return d.limits }

// Stats returns the device's counters.
func (d *Device) Stats() Stats {
	stats := d.stats
	stats.Objects = len(d.objects)
	return stats
}

// Surface returns the window's surface, or nil if the device was opened without a window.
func (d *Device) Surface() *Surface { return d.surface }

// Wait blocks until all submitted work has finished.
func (d *Device) Wait() { d.Throttle(0) }

// Throttle blocks until at most n submissions are unfinished. A loop that does not present needs
// it to keep from running ever further ahead of the GPU. On GL, once it has to wait, it waits for all.
func (d *Device) Throttle(n int) {
	if d.usable() == nil {
		d.driver.throttle(max(n, 0))
	}
}

// StartTiming starts measuring each Submit from the next Begin on, and forgets earlier
// measurements. It reports false if the device has no timestamp queries.
func (d *Device) StartTiming() bool { return d.usable() == nil && d.driver.startTiming() }

// Timings waits for the GPU and returns the time of each successful Submit since StartTiming, from
// its first pass's start to its last pass's end, oldest first. A Submit with no pass takes zero.
// Only the last 65,536 are kept. It fails if timing was not started.
func (d *Device) Timings() ([]time.Duration, error) {
	if err := d.usable(); err != nil {
		return nil, fmt.Errorf("gpu: Timings: %w", err)
	}
	times, err := d.driver.timings()
	if err != nil {
		return nil, fmt.Errorf("gpu: Timings: %w", d.explain(err))
	}
	return times, nil
}

// Close waits for the GPU, then releases the device and every object that is still alive. A second
// call does nothing.
func (d *Device) Close() {
	if d == nil || d.driver == nil {
		return
	}
	d.encoder.discard()
	d.Wait()
	if d.surface != nil {
		d.surface.dropFrame()
	}
	for len(d.objects) > 0 {
		d.objects[len(d.objects)-1].release()
	}
	d.driver.close()
	d.driver = nil
}

func (d *Device) usable() error {
	switch {
	case d == nil || d.driver == nil:
		return ErrClosed
	case d.driver.lost():
		return ErrDeviceLost
	}
	return nil
}

// explain replaces a back end's error with ErrDeviceLost if that was its cause.
func (d *Device) explain(err error) error {
	if err != nil && d.driver.lost() {
		return ErrDeviceLost
	}
	return err
}

// fail keeps the first error for the next Submit.
func (d *Device) fail(call string, err error) {
	if d.pending == nil {
		d.pending = fmt.Errorf("%s: %w", call, err)
	}
}
