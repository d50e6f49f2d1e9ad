// Package networktest runs a relay, and a bad network in front of it, for the tests of games that play together.
// Everything listens on loopback, and stops when the test ends.
package networktest

import (
	"context"
	"net"
	"testing"
	"time"

	"github.com/weft-engine/weft/packages/network/relay"
)

// Relay starts a relay with the default options, and returns its URL.
func Relay(t testing.TB) string {
	t.Helper()
	server, err := relay.New(relay.Options{})
	if err != nil {
		t.Fatalf("networktest: %v", err)
	}
	listener := listen(t)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = server.Shutdown(ctx)
	})
	return "ws://" + listener.Addr().String()
}

func listen(t testing.TB) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatalf("networktest: %v", err)
	}
	return listener
}
