//go:build cgo && !ios

package window

/*
#cgo CFLAGS: -x objective-c
#cgo LDFLAGS: -framework Cocoa -framework QuartzCore
#import <Cocoa/Cocoa.h>
#import <QuartzCore/CAMetalLayer.h>

// The view keeps the layer alive. Its frames stretch to fill the view, whatever scale it later moves to.
static void *attachMetalLayer(void *handle) {
	@autoreleasepool {
		NSWindow *window = (NSWindow *)handle;
		CAMetalLayer *layer = [CAMetalLayer layer];
		[layer setContentsScale:[window backingScaleFactor]];
		[[window contentView] setLayer:layer];
		[[window contentView] setWantsLayer:YES];
		return layer;
	}
}
*/
import "C"

import (
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/weft-engine/weft/render/gpu"
)

const (
	coordinatesArePixels = false
	hasPositions         = true
	hasIcons             = false
)

// Cocoa takes calls only from the main thread, and only during init is the main goroutine sure to be on it.
func init() { runtime.LockOSThread() }

func nativeWindow(handle *glfw.Window) gpu.Window {
	return gpu.Window{System: gpu.MetalLayer, Handle: uintptr(C.attachMetalLayer(handle.GetCocoaWindow()))}
}
