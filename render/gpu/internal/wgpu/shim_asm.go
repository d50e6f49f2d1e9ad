//go:build (((darwin || linux) && amd64) || ((darwin || linux || windows) && arm64)) && !android && !ios && !purego

package wgpu

// floatShim is the address of a C function of (handle, floats, proc), which calls proc with the handle and the six floats.
// The assembly sets it.
var floatShim uintptr
