//go:build !(amd64 || arm64) || purego

package offstack

// fixed cannot see the stack's bounds from Go, so it vouches for no address and all are copied.
func fixed(*byte) *byte { return nil }
