package gpu

import (
	"cmp"
	"errors"
	"fmt"
)

// Encoder records commands. A device has one, which it reuses along with its two passes.
// The first error of any recording call is returned by Submit.
type Encoder struct {
	device    *Device
	state     encoderState
	passLabel string
	usesFrame bool
	render    RenderPass
	compute   ComputePass
}

type encoderState int

const (
	idle encoderState = iota
	recording
	inRenderPass
	inComputePass
)

// Begin starts recording. Commands that were recorded and not submitted are dropped.
func (d *Device) Begin() *Encoder {
	e := &d.encoder
	e.discard()
	if d.usable() == nil {
		d.driver.begin()
		e.state = recording
	}
	return e
}

// CopyBuffer copies size bytes between two different buffers. Offsets and size must be multiples of 4.
func (e *Encoder) CopyBuffer(dst *Buffer, dstOffset int, src *Buffer, srcOffset, size int) {
	const call = "CopyBuffer"
	if e.in(recording, call) && e.has(call, "destination", dst) && e.has(call, "source", src) &&
		e.ok(call, cmp.Or(dst.checkAligned(dstOffset, size), src.checkAligned(srcOffset, size))) && size > 0 {
		e.device.driver.copyBuffer(dst, dstOffset, src, srcOffset, size)
	}
}

// CopyTexture copies the top left area that the first levels of two different textures have in
// common. Their formats must be the same, apart from being sRGB.
func (e *Encoder) CopyTexture(dst, src *Texture) {
	const call = "CopyTexture"
	d := e.device
	if e.in(recording, call) && e.ok(call, cmp.Or(d.checkCopyable(dst), d.checkCopyable(src))) {
		d.driver.copyTexture(dst, src, min(dst.width, src.width), min(dst.height, src.height))
	}
}

// Submit sends the commands to the GPU, and does not wait for them. It returns the first error
// since the last Submit, of a Write, a command, a pass left open or a lost device. In that case
// none of the commands run, though the valid writes do.
func (e *Encoder) Submit() error {
	d := e.device
	e.in(recording, "Submit")
	err := cmp.Or(d.usable(), d.pending)
	d.pending = nil
	if err == nil {
		err = d.explain(d.driver.submit())
	}
	if err != nil {
		e.discard()
		return fmt.Errorf("gpu: %w", err)
	}
	if e.usesFrame {
		d.surface.drawn = true
	}
	e.state, e.usesFrame = idle, false
	d.stats.Submits++
	return nil
}

func (e *Encoder) discard() {
	if e.state != idle {
		e.device.driver.discard()
	}
	e.state, e.usesFrame = idle, false
}

// in reports whether the encoder is in the state that a call needs, and keeps an error if not.
func (e *Encoder) in(want encoderState, call string) bool {
	switch {
	case e.state == want:
		return true
	case e.device.pending != nil:
	case e.state == idle:
		e.device.fail(call, errors.New("nothing is being recorded; call Begin first"))
	case want == recording:
		e.device.fail(call, fmt.Errorf("pass %q is still open; call End first", e.passLabel))
	default:
		e.device.fail(call, errors.New("the pass has ended"))
	}
	return false
}

// ok reports whether err is nil, and keeps it if not.
func (e *Encoder) ok(call string, err error) bool {
	if err != nil {
		if e.state > recording {
			call = fmt.Sprintf("pass %q: %s", e.passLabel, call)
		}
		e.device.fail(call, err)
	}
	return err == nil
}

// has reports whether x can be used, and keeps an error if not.
func (e *Encoder) has(call, role string, x owned) bool { return e.ok(call, e.device.check(role, x)) }

var errCount = errors.New("an argument is negative, or does not fit 31 bits")

// counts reports whether the values are valid counts, and keeps an error if not.
func (e *Encoder) counts(call string, values ...int) bool {
	return areCounts(values...) || e.ok(call, errCount)
}
