//go:build (amd64 || arm64) && !android

package gpu_test

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/weft-engine/weft/render/gpu"
)

// missing ends a test that lacks a tool, by failing if CI is set.
func missing(t *testing.T, err error) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(err)
	}
	t.Skip(err)
}

// startXvfb starts a private X server for the rest of the test, and returns its display's name.
func startXvfb(t *testing.T) string {
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-screen", "0", "320x240x24", "-nolisten", "tcp", "-noreset")
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) }
	output := must(server.StdoutPipe())
	if err := server.Start(); err != nil {
		missing(t, err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb gave no display: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}

// xWindow is a real window on $DISPLAY.
type xWindow struct {
	gpu.Window
	xlib uintptr
}

func newXWindow(t *testing.T, width, height uintptr) *xWindow {
	xlib, err := purego.Dlopen("libX11.so.6", purego.RTLD_NOW)
	if err != nil {
		missing(t, err)
	}
	w := &xWindow{xlib: xlib}
	if w.Display = w.call("XOpenDisplay", 0); w.Display == 0 {
		t.Fatal("cannot open the display")
	}
	t.Cleanup(func() { w.call("XCloseDisplay", w.Display) })
	w.Handle = w.call("XCreateSimpleWindow", w.Display, w.call("XDefaultRootWindow", w.Display), 0, 0, width, height, 0, 0, 0)
	w.request("XMapWindow")
	return w
}

func (w *xWindow) call(name string, args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(must(purego.Dlsym(w.xlib, name)), args...)
	return result
}

// request calls a function that takes the display and the window, and waits for the server.
func (w *xWindow) request(name string, args ...uintptr) uintptr {
	defer w.call("XSync", w.Display, 0)
	return w.call(name, append([]uintptr{w.Display, w.Handle}, args...)...)
}

func (w *xWindow) pixelAt(x, y uintptr) pixel {
	const allPlanes, zPixmap = ^uintptr(0), 2
	picture := w.request("XGetImage", x, y, 1, 1, allPlanes, zPixmap)
	defer w.call("XDestroyImage", picture)
	rgb := w.call("XGetPixel", picture, 0, 0)
	return pixel{byte(rgb >> 16), byte(rgb >> 8), byte(rgb), 255}
}
