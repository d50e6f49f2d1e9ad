package archetypes

import "unsafe"

// prefetch starts loading n bytes into the cache, and does not wait for them.
//
//go:noescape
func prefetch(p unsafe.Pointer, n uintptr)
