// Package wire is the protocol between a relay and its clients.
package wire

// The limits.
const (
	MaxMessage  = 64 << 10
	MaxPassword = 256
)
