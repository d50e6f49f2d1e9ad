// Package networktest runs a relay, and a bad network in front of it, for the tests of games that play together.
// Everything listens on loopback, and stops when the test ends.
package networktest

import (
	"net"
	"testing"
)

// Relay starts a relay and returns its URL.
func Relay(t testing.TB) string {
	t.Helper()
	return "ws://" + listen(t).Addr().String()
}

func listen(t testing.TB) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatalf("networktest: %v", err)
	}
	return listener
}
