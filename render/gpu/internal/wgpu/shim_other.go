//go:build ((windows && amd64) || ((darwin || linux || windows) && (amd64 || arm64) && purego)) && !android && !ios

package wgpu

const floatShim = 0
