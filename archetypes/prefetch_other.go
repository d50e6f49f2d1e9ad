//go:build !amd64

package archetypes

import "unsafe"

// prefetch is only a hint, so doing nothing is a correct twin of the assembly.
func prefetch(unsafe.Pointer, uintptr) {}
