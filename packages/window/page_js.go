package window

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"syscall/js"
	"time"
	"unsafe"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/render/gpu"
	"github.com/weft-engine/weft/systems/input"
)

// A page is the canvas of a web page, which window.web.js looks after.
type page struct {
	driver
	js js.Value
	// events is filled by JavaScript, once a frame.
	events [256]event
	// agreed is the resource as the page last left it, so any difference is a request from the game.
	agreed Window
	typing bool

	pixels, cursor geom.Vec2
	inside         bool
}

type event struct {
	kind, id float32
	a, b, c  geom.Vec2
}

// The kinds of event, in the order of window.web.js.
const (
	resized = iota
	focused
	fullscreen
	pressed
	repeated
	released
	pointed
	left
	moved
	scrolled
	touched
	lifted
	typed
	labelled
	plugged
	unplugged
	padRead
)

func (d driver) Drive(frame func(elapsed time.Duration) bool) error {
	weft := js.Global().Get("weft")
	if !weft.Truthy() || !weft.Get("window").Truthy() {
		return errors.New("no window: a js/wasm game needs the page that `weft build --target web` writes, or " + orHeadless)
	}
	if err := d.renderer.Open(&gpu.Window{System: gpu.Canvas}); err != nil {
		return fmt.Errorf("cannot draw to the page: %w", err)
	}
	defer d.renderer.Close()

	// The loop runs within the browser's call, since Go returns to JavaScript only when every goroutine waits.
	frames := make(chan float64)
	tick := js.FuncOf(func(_ js.Value, args []js.Value) any {
		select {
		case frames <- args[0].Float():
		default: // The last frame is waiting for a file or the GPU.
		}
		return nil
	})
	defer tick.Release()
	var names []any
	for _, name := range input.NoButton.Names() {
		names = append(names, name)
	}
	p := &page{driver: d, js: weft.Get("window").Call("open", tick, names, d.fixedSize || d.launch.Width > 0, *d.touch)}
	defer p.js.Call("close")
	for last := 0.0; ; {
		p.apply()
		now := <-frames
		p.poll()
		if !frame(time.Duration((now - cmp.Or(last, now)) * float64(time.Millisecond))) {
			return nil
		}
		last = now
	}
}

// apply asks the browser for whatever the game has changed.
func (p *page) apply() {
	p.live.Serve(p)
	w, typing := p.window, p.live.Typing()
	if *w == p.agreed && typing == p.typing {
		return
	}
	size := w.size()
	p.js.Call("apply", w.caption(), size.X, size.Y, w.Fullscreen, int(w.Cursor), int(w.CursorMode), typing)
	if w.icon != p.agreed.icon {
		icon := cmp.Or(w.icon, new(image.NRGBA))
		p.js.Call("setIcon", uintptr(unsafe.Pointer(unsafe.SliceData(icon.Pix))), icon.Rect.Dx(), icon.Rect.Dy())
	}
	w.Minimized = false
	p.agreed, p.typing = *w, typing
}

func (p *page) poll() {
	for count := len(p.events); count == len(p.events); {
		count = p.js.Call("poll", uintptr(unsafe.Pointer(&p.events)), len(p.events)).Int()
		for i := range count {
			p.handle(&p.events[i])
		}
	}
	// The world moves under a still cursor when the camera does.
	if p.inside {
		p.point(p.cursor)
	}
	p.agreed = *p.window
}

func (p *page) handle(e *event) {
	live, id := p.live, int(e.id)
	switch int(e.kind) {
	case resized:
		p.pixels, p.screen.Width, p.screen.Height, p.screen.Scale = e.a, int(e.a.X), int(e.a.Y), e.c.X
		p.window.Width, p.window.Height = max(int(e.b.X), 1), max(int(e.b.Y), 1)
	case focused:
		if p.window.Focused = id != 0; id == 0 {
			live.ReleaseAll()
		}
	case fullscreen:
		p.window.Fullscreen = id != 0
	case pressed:
		live.Press(input.Button(id))
	case repeated:
		live.Repeat(input.Button(id))
	case released:
		live.Release(input.Button(id))
	case pointed:
		p.cursor, p.inside = e.a, true
		p.point(e.a)
	case left:
		p.inside = false
		live.Leave()
	case moved:
		live.Move(e.a)
	case scrolled:
		live.Scroll(e.a)
	case touched:
		live.Touch(id, e.a, p.toWorld(e.a))
	case lifted:
		live.Lift(id)
	case typed:
		live.Type(p.text())
	case labelled:
		live.SetLabel(input.Button(id), p.text())
	case plugged:
		live.Connect(id, p.text())
	case unplugged:
		live.Disconnect(id)
	case padRead:
		reading := input.Reading{Analog: input.Analog{LeftStick: e.a, RightStick: e.b, LeftTrigger: e.c.X, RightTrigger: e.c.Y}}
		// Above the gamepad's number is a bit for each button.
		for b := input.GamepadSouth; b <= input.GamepadLeft; b++ {
			if id/input.MaxGamepads&(1<<(b-input.GamepadSouth)) != 0 {
				reading.Hold(b)
			}
		}
		live.Read(id%input.MaxGamepads, reading)
	}
}

func (p *page) text() string { return p.js.Get("texts").Call("shift").String() }

func (p *page) point(pixel geom.Vec2) {
	// The view is the last frame's, so it is no use for the frame after a change of size.
	if p.views.Size == p.pixels {
		p.live.PointAt(pixel, p.toWorld(pixel))
	}
}

// Rumble implements input.Host.
func (p *page) Rumble(pad int, r input.Rumble) {
	p.js.Call("rumble", pad, r.Strong, r.Weak, r.Seconds)
}

// Copy implements input.Host.
func (p *page) Copy(text string) { p.js.Call("copy", text) }
