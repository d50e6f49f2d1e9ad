//go:build race && cgo && linux && !wayland && !android

package window_test

// The race detector makes sync.Pool drop what it is given, and calls into the GPU library use one.
const racing = true
