package profiler

import (
	"bufio"
	"fmt"
	"io"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/systems/input"
)

// Profiler is the presentation resource that switches the profiler, and tells what it has measured.
// Take it by pointer.
type Profiler struct {
	monitor  core.Monitor
	key      input.Button
	timeline *timeline
	shelf    *shelf

	// on is the user's choice, and running whether frames are timed, which a capture or --profile can also cause.
	on, running bool
	// capturing is set while frames are gathered for a capture, and due once it has them all.
	capturing, due bool
}

// On reports whether frames are being timed, for whatever reason.
func (p *Profiler) On() bool { return p.running }

// SetOn switches the profiler from the next frame on. It stays on while a capture or --profile needs it.
// What it has measured can be read after it stops, and is forgotten when it starts again.
func (p *Profiler) SetOn(on bool) {
	p.on = on
	p.apply()
}

// Capture does what F9 does. If the profiler is on, it writes the recent frames to the captures folder. If not, it times
// the coming frames and writes those; another call meanwhile ends that early. The file is written in the background.
// Its path, or the reason why there is none, goes to standard error.
func (p *Profiler) Capture() {
	switch {
	case p.capturing:
		p.endCapture()
	case p.running:
		p.shelf.write(p.timeline.recent())
	default:
		p.capturing = true
		p.apply()
		say(p.monitor, fmt.Sprintf("capturing the next %d frames", len(p.timeline.frames)))
	}
}

// WriteTrace writes the recent frames as a capture does: in Chrome's trace-event JSON.
func (p *Profiler) WriteTrace(out io.Writer) error {
	buffered := bufio.NewWriter(out)
	p.timeline.recent().write(buffered)
	return buffered.Flush()
}

func (p *Profiler) apply() {
	running := p.on || p.capturing || p.timeline.stream != nil
	switch {
	case running && !p.running:
		p.writeDue()
		p.timeline.forget()
		p.monitor.SetProfiler(p.timeline)
	case !running && p.running:
		p.monitor.SetProfiler(nil)
	}
	p.running = running
}

// advance runs late in each frame.
func (p *Profiler) advance() {
	if !p.running && !p.due {
		return
	}
	p.writeDue()
	if t := p.timeline; p.capturing && t.inFrame && t.frameCount+1 >= len(t.frames) {
		p.endCapture()
	}
}

// endCapture leaves the writing to the next frame, by when this one has ended and the GPU has reported.
func (p *Profiler) endCapture() {
	p.capturing, p.due = false, true
	p.apply()
}

func (p *Profiler) writeDue() {
	if p.due {
		p.due = false
		p.shelf.write(p.timeline.recent())
	}
}

func (p *Profiler) start(path string, start core.Start) (err error) {
	if path != "" {
		p.timeline.stream, err = openStream(path, start, p.monitor)
	}
	p.apply()
	return err
}

func (p *Profiler) end() error {
	p.capturing, p.due = false, p.due || p.capturing
	p.writeDue()
	p.shelf.wait()
	return p.timeline.stream.close()
}
