//go:build !race && cgo && linux && !wayland && !android

package window_test

const racing = false
