//go:build (amd64 || arm64) && !purego

package offstack

// fixed returns p, or nil if p points into the calling goroutine's stack. It reads the stack's
// bounds from the first two words of the goroutine, where runtime/cgo also expects them.
//
//go:noescape
func fixed(p *byte) *byte
