package relay

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/netip"
	"path"
	"time"

	"github.com/weft-engine/weft/packages/network/internal/wire"
)

// Options configure a [Relay]. A zero field takes the value in [Defaults].
type Options struct {
	// Origins lists the web pages that may connect, as "game.example.com", "*.example.com" or "https://example.com:8443".
	// With none, any page may. Programs that are not browsers send no origin, and always may.
	Origins []string
	// Proxies lists the addresses whose X-Forwarded-For header is believed.
	Proxies []netip.Prefix
	// Log hears of members that come and go, and of refusals. With none, nothing is logged.
	Log *slog.Logger

	// Grace is how long a member that is cut off keeps its place: at most an hour.
	Grace time.Duration
	// HelloWait is how long a new connection has to say what it wants.
	HelloWait time.Duration

	// Connections and Rooms bound the whole relay.
	Connections, Rooms int
	// AddressConnections and AddressRooms bound what one IPv4 address, or one IPv6 /64, has open and has made.
	AddressConnections, AddressRooms int
	// Peers bounds a room of peers, and Clients a server's room.
	Peers, Clients int
	// MessageRate and ByteRate are what a peer or a client can send in a second before it is slowed. A server has 64 times
	// the messages and 16 times the bytes, but a message counts once for each client that it goes to.
	MessageRate, ByteRate int
	// Backlog is how many bytes can wait for one member before it is dropped: at least 256 KiB.
	Backlog int
	// Memory is how many bytes can wait for all members together. Past it, those with the most waiting are dropped.
	Memory int
}

// Defaults returns the options that zero fields stand for.
func Defaults() Options {
	return Options{
		Grace: 15 * time.Second, HelloWait: 5 * time.Second,
		Connections: 10_000, Rooms: 5000, AddressConnections: 2048, AddressRooms: 1024,
		Peers: 64, Clients: 512, MessageRate: 2000, ByteRate: 4 << 20,
		Backlog: 8 << 20, Memory: 512 << 20,
	}
}

// complete fills in the defaults, and checks the rest.
func (o *Options) complete() error {
	d := Defaults()
	o.Log = cmp.Or(o.Log, slog.New(slog.DiscardHandler))
	o.Grace, o.HelloWait = cmp.Or(o.Grace, d.Grace), cmp.Or(o.HelloWait, d.HelloWait)
	if o.Grace < 0 || o.Grace > wire.MaxGrace {
		return fmt.Errorf("the grace is %v, and must be from 0 to %v", o.Grace, wire.MaxGrace)
	}
	if o.HelloWait < 0 {
		return fmt.Errorf("the wait for a hello is %v, and cannot be negative", o.HelloWait)
	}
	for _, limit := range []struct {
		what            string
		value           *int
		standard, least int
	}{
		{"connections", &o.Connections, d.Connections, 1},
		{"rooms", &o.Rooms, d.Rooms, 1},
		{"an address's connections", &o.AddressConnections, d.AddressConnections, 1},
		{"an address's rooms", &o.AddressRooms, d.AddressRooms, 1},
		{"peers", &o.Peers, d.Peers, 1},
		{"clients", &o.Clients, d.Clients, 1},
		{"messages a second", &o.MessageRate, d.MessageRate, 20},
		{"bytes a second", &o.ByteRate, d.ByteRate, 1024},
		{"a member's backlog", &o.Backlog, d.Backlog, 256 << 10},
		{"memory", &o.Memory, d.Memory, 256 << 10},
	} {
		if *limit.value = cmp.Or(*limit.value, limit.standard); *limit.value < limit.least {
			return fmt.Errorf("the limit on %s is %d, and must be at least %d", limit.what, *limit.value, limit.least)
		}
	}
	for _, origin := range o.Origins {
		if _, err := path.Match(origin, ""); err != nil || origin == "" || origin[len(origin)-1] == '/' {
			return fmt.Errorf("%q is no origin, such as game.example.com, *.example.com or https://example.com:8443", origin)
		}
	}
	return nil
}
