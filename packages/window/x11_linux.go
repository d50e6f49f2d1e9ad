//go:build cgo && !wayland && !android

package window

/*
#cgo LDFLAGS: -lX11 -ldl
#define _GNU_SOURCE
#include <dlfcn.h>
#include <X11/Xlib.h>

static XErrorHandler previousError;
static XIOErrorHandler previousIOError;
static int broken;

static int ignoreError(Display *display, XErrorEvent *event) { return 0; }
static int noteIOError(Display *display) { broken = 1; return 0; }
static void carryOn(Display *display, void *data) {}

// By default Xlib ends the process on any request about a window that has gone, and when the connection breaks.
static void surviveErrors(Display *display) {
	previousError = XSetErrorHandler(ignoreError);
	// This came with Xlib 1.7. Before it, nothing can stop the exit, so Xlib's own message is kept.
	void (*setExitHandler)(Display *, void (*)(Display *, void *), void *) = dlsym(RTLD_DEFAULT, "XSetIOErrorExitHandler");
	previousIOError = XSetIOErrorHandler(noteIOError);
	if (setExitHandler) {
		setExitHandler(display, carryOn, NULL);
	} else {
		XSetIOErrorHandler(previousIOError);
	}
}

static void restoreHandlers(void) {
	XSetErrorHandler(previousError);
	XSetIOErrorHandler(previousIOError);
}

static int isBroken(void) { return broken; }

static int exists(Display *display, Window window) {
	Window root;
	int x, y;
	unsigned width, height, border, depth;
	return XGetGeometry(display, window, &root, &x, &y, &width, &height, &border, &depth);
}
*/
import "C"

import (
	"errors"
	"fmt"
	"os"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/weft-engine/weft/render/gpu"
)

const (
	coordinatesArePixels = true
	hasPositions         = true
	hasIcons             = true
)

func connect() (disconnect func(), err error) {
	if C.isBroken() != 0 {
		return nil, errors.New("this process has lost its connection to the display")
	}
	name := os.Getenv("DISPLAY")
	if name == "" {
		return nil, errors.New("there is no display (DISPLAY is not set)")
	}
	// GLFW would log its own failure and not return it, so the display is tried first. This connection stays open
	// until GLFW has its own, because a server resets when its last client leaves.
	C.XInitThreads()
	trial := C.XOpenDisplay(nil)
	if trial == nil {
		return nil, fmt.Errorf("cannot open the display %q that DISPLAY names", name)
	}
	defer C.XCloseDisplay(trial)
	if err := initialize(); err != nil {
		return nil, err
	}
	C.surviveErrors(display())
	return func() {
		// Xlib cannot take requests on a broken connection, so GLFW is then left as it is.
		if !disconnected() {
			glfw.Terminate()
			C.restoreHandlers()
		}
	}, nil
}

func display() *C.Display { return (*C.Display)(unsafe.Pointer(glfw.GetX11Display())) }

func nativeWindow(handle *glfw.Window) gpu.Window {
	return gpu.Window{System: gpu.X11, Display: uintptr(unsafe.Pointer(display())), Handle: uintptr(handle.GetX11Window())}
}

// disconnected reports whether the connection has broken. It sends no request, and does not wait.
func disconnected() bool {
	C.XPending(display())
	return C.isBroken() != 0
}

// destroyed asks the server whether another program has destroyed the window, which GLFW does not tell.
func destroyed(handle *glfw.Window) bool {
	return C.exists(display(), C.Window(handle.GetX11Window())) == 0
}
