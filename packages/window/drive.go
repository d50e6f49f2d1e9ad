//go:build cgo && (darwin || linux || windows) && !android && !ios

package window

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/weft-engine/weft/render/gpu"
)

// library guards GLFW, whose state belongs to the process and whose events go to one thread.
var library sync.Mutex

func (d driver) Drive(frame func(elapsed time.Duration) bool) (err error) {
	if !library.TryLock() {
		return fmt.Errorf("no window: another app in this process has one open; close that first, or %s", orHeadless)
	}
	defer library.Unlock()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer catchGLFW(&err)

	disconnect, err := connect()
	if err != nil {
		return fmt.Errorf("no window: %w; %s", err, orHeadless)
	}
	defer disconnect()
	p, err := openPane(d)
	if err != nil {
		return fmt.Errorf("no window: %w; %s", err, orHeadless)
	}
	defer p.leave()
	native := nativeWindow(p.handle)
	if err := d.renderer.Open(&native); err != nil {
		return fmt.Errorf("cannot draw to a window: %w\nTo play with no picture, %s", err, orHeadless)
	}
	// The device uses the connection to the display until it is closed.
	defer d.renderer.Close()
	p.handle.Show()
	return p.run(frame)
}

func (p *pane) run(frame func(elapsed time.Duration) bool) error {
	var pace pacer
	var last time.Time
	for drawn := true; ; {
		// Drawing finds out by itself that the window has gone, which saves asking the server in every frame.
		if disconnected() || !drawn && destroyed(p.handle) {
			return fmt.Errorf("window: %w", gpu.ErrSurfaceLost)
		}
		p.apply()
		glfw.PollEvents()
		if p.handle.ShouldClose() {
			return nil
		}
		p.report()
		p.mouse.report()
		p.gamepads.poll(p.focused)
		p.live.Serve(p)

		now, submits := time.Now(), p.renderer.Stats().Submits
		if last.IsZero() {
			last = now
		}
		if !frame(now.Sub(last)) {
			return nil
		}
		last, drawn = now, p.renderer.Stats().Submits != submits
		switch {
		case !drawn:
			time.Sleep(pace.delay(time.Now(), defaultRefresh))
		case p.screen.VSync:
			time.Sleep(pace.delay(time.Now(), p.refresh))
		}
	}
}

// initialize starts GLFW. Its binding logs a failure of the platform, returns nil, and panics at the next call.
func initialize() (err error) {
	// GLFW would otherwise change the working directory of a macOS bundle, and so the meaning of --dump's path.
	glfw.InitHint(glfw.CocoaChdirResources, glfw.False)
	if err := glfw.Init(); err != nil {
		return err
	}
	func() {
		defer catchGLFW(&err)
		glfw.DefaultWindowHints()
	}()
	if err != nil {
		return errors.New("GLFW cannot use this desktop")
	}
	return nil
}

// catchGLFW, deferred, turns the binding's panics into errors.
func catchGLFW(err *error) {
	switch value := recover().(type) {
	case nil:
	case *glfw.Error:
		*err = fmt.Errorf("window: GLFW: %w", value)
	default:
		panic(value)
	}
}
