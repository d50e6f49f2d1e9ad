//go:build !js

package replication

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"strings"
	"time"

	"github.com/weft-engine/weft/packages/network/relay"
)

// listen starts a relay with room for the server's own room alone.
func (h *hub) listen() error {
	address := h.flags.listen
	if !strings.Contains(address, ":") {
		address = ":" + address
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	server, err := relay.New(relay.Options{Rooms: 1})
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port))
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	go func() { _ = server.Serve(listener) }() // If it fails, so does the server's own connection.
	h.stopListening = func() {
		if conn := h.link.Conn(); conn != nil {
			conn.Close()
		}
		ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
		defer cancel()
		_ = server.Shutdown(ctx) // Those that are too slow to go are cut off.
	}
	own := *listener.Addr().(*net.TCPAddr)
	if own.IP.IsUnspecified() {
		own.IP = net.IPv4(127, 0, 0, 1)
	}
	h.traffic.Relay = "ws://" + own.String()
	h.link.Host(h.traffic.Relay)
	fmt.Fprintf(os.Stderr, "weft: listening on %s; join with --relay %s --room %s\n", listener.Addr(), h.traffic.Relay, h.link.Room)
	return nil
}
