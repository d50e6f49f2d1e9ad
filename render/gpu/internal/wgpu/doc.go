// Package wgpu binds the part of wgpu-native that package gpu uses. It loads the library at run
// time, with no cgo.
//
// Names follow webgpu.h and wgpu.h without the prefix and underscores, and a test holds every
// struct and constant to those headers. Handles are plain uintptr values. Nothing is validated
// here: the library aborts the process on a null handle or an unknown enum.
package wgpu
