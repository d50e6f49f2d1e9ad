//go:build (amd64 || arm64) && !android

package desktop

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ebitengine/purego"
)

func symbol(library, name string) (uintptr, error) {
	module, err := purego.Dlopen(library, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return 0, err
	}
	return purego.Dlsym(module, name)
}

// bind points function at a C function, and reports whether there is one.
func bind(function any, library, name string) bool {
	address, err := symbol(library, name)
	if err == nil {
		purego.RegisterFunc(function, address)
	}
	return err == nil
}

// QuietDrivers stops the drivers' probing from writing to standard error. It changes only the C
// library's environment, which neither Go nor child processes read, and overrides nothing.
func QuietDrivers() {
	var setenv func(name, value string, overwrite int32) int32
	address, err := purego.Dlsym(purego.RTLD_DEFAULT, "setenv")
	if err != nil {
		return
	}
	purego.RegisterFunc(&setenv, address)
	setenv("EGL_LOG_LEVEL", "fatal", 0)
	if os.Getenv("XDG_RUNTIME_DIR") == "" {
		// Wayland's client complains that it has no folder for sockets, unless the socket's path
		// is absolute. Inventing a folder would mislead sound servers too.
		setenv("WAYLAND_DISPLAY", os.DevNull, 0)
	}
}

// MayHaveGPU reports false if the machine is known to have no graphics hardware.
func MayHaveGPU() bool {
	nodes, _ := filepath.Glob("/dev/dri/renderD*")
	return len(nodes) > 0
}

// CheckVulkan returns an error unless a Vulkan driver can draw to X11 windows, or to Wayland's.
func CheckVulkan(wayland bool) error {
	want := "VK_KHR_xlib_surface"
	if wayland {
		want = "VK_KHR_wayland_surface"
	}
	type extension struct {
		name [256]byte
		_    uint32
	}
	var enumerate func(layer uintptr, count *uint32, into *extension) int32
	if bind(&enumerate, "libvulkan.so.1", "vkEnumerateInstanceExtensionProperties") {
		extensions := make([]extension, 256)
		count := uint32(len(extensions))
		if enumerate(0, &count, &extensions[0]) >= 0 {
			for _, e := range extensions[:count] {
				if bytes.HasPrefix(e.name[:], []byte(want+"\x00")) {
					return nil
				}
			}
		}
	}
	return fmt.Errorf("the driver cannot draw to a window: it lacks %s", want)
}

// CheckGL returns an error unless the GL back end will connect to the server that has the window.
// It ignores the window's own connection: it takes Wayland if it can, and otherwise $DISPLAY.
func CheckGL(wayland bool, display uintptr) error {
	switch takesWayland := waylandAnswers(); {
	case wayland && takesWayland:
		return nil
	case wayland:
		return errors.New("WAYLAND_DISPLAY does not name the window's compositor")
	case takesWayland:
		return errors.New("it cannot draw to an X11 window in a Wayland session; set WAYLAND_DISPLAY=none")
	}
	var displayString func(display uintptr) string
	if !bind(&displayString, "libX11.so.6", "XDisplayString") {
		return errors.New("an X11 window needs libX11.so.6")
	}
	if name := displayString(display); strings.TrimSuffix(name, ".0") != strings.TrimSuffix(os.Getenv("DISPLAY"), ".0") {
		return fmt.Errorf("the window is on display %s, which DISPLAY does not name", name)
	}
	return nil
}

func waylandAnswers() bool {
	var connect func(name uintptr) uintptr
	var disconnect func(display uintptr)
	if !bind(&connect, "libwayland-client.so.0", "wl_display_connect") || !bind(&disconnect, "libwayland-client.so.0", "wl_display_disconnect") {
		return false
	}
	display := connect(0)
	if display != 0 {
		disconnect(display)
	}
	return display != 0
}
