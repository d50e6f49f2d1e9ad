//go:build (amd64 || arm64) && !android

package desktop

import (
	"fmt"
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"
)

// Window watches one X11 window. It asks through XCB, because Xlib ends the process on a bad window.
type Window struct {
	connection, id             uintptr
	getGeometry, geometryReply uintptr
	free                       uintptr
	args                       [3]uintptr
	failure                    uintptr
}

// Watch starts watching a window, given its Display pointer and its XID.
func Watch(display, id uintptr) (*Window, error) {
	w := &Window{id: id}
	var getConnection uintptr
	var err error
	// XCB allocates with the process's malloc, which a preloaded library may have replaced. Its own handle would give libc's free.
	if w.free, err = purego.Dlsym(purego.RTLD_DEFAULT, "free"); err != nil {
		return nil, fmt.Errorf("an X11 window needs the C library: %w", err)
	}
	for _, s := range []struct {
		library, name string
		address       *uintptr
	}{
		{"libX11-xcb.so.1", "XGetXCBConnection", &getConnection},
		{"libxcb.so.1", "xcb_get_geometry", &w.getGeometry},
		{"libxcb.so.1", "xcb_get_geometry_reply", &w.geometryReply},
	} {
		if *s.address, err = symbol(s.library, s.name); err != nil {
			return nil, fmt.Errorf("an X11 window needs %s: %w", s.library, err)
		}
	}
	w.connection = w.call(getConnection, display)
	return w, nil
}

// Exists reports whether the window is still there. It costs a round trip and allocates nothing.
func (w *Window) Exists() bool {
	cookie := w.call(w.getGeometry, w.connection, w.id)
	w.failure = 0
	reply := w.call(w.geometryReply, w.connection, cookie, uintptr(unsafe.Pointer(&w.failure)))
	w.call(w.free, reply)
	w.call(w.free, w.failure)
	runtime.KeepAlive(w)
	return reply != 0
}

func (w *Window) call(function uintptr, args ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(function, w.args[:copy(w.args[:], args)]...)
	return result
}
