// Package relay is the server through which games play together: it keeps rooms, and passes on their members' messages
// in one order. It knows nothing of any game. The command weft-relay runs it, and a game's own server can too, since it is
// an [http.Handler].
package relay

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/weft-engine/weft/packages/network/internal/wire"
)

// A Relay serves /rooms/CODE, /healthz and /metrics. To put those under a prefix, use [http.StripPrefix].
type Relay struct {
	options Options
	began   time.Time
	packets packets
	counts  counts
	// shedding is held by the one goroutine that is dropping members to free memory.
	shedding sync.Mutex

	// mu comes before a room's lock. No message passes through it.
	mu        sync.Mutex
	rooms     map[string]*room
	addresses map[netip.Addr]*address
	sweepAt   int
	links     map[*link]struct{}
	servers   []*http.Server
	closing   bool
	// drained is closed once the relay is closing and has no links.
	drained chan struct{}
}

// New makes a relay, or says which option is wrong.
func New(options Options) (*Relay, error) {
	if err := options.complete(); err != nil {
		return nil, err
	}
	return &Relay{
		options: options, began: time.Now(), drained: make(chan struct{}),
		rooms: map[string]*room{}, addresses: map[netip.Addr]*address{}, links: map[*link]struct{}{},
	}, nil
}

// ServeHTTP answers a request. For a room it takes the connection over and returns, so [http.Server.Shutdown]
// does not wait for members: [Relay.Shutdown] does.
func (r *Relay) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	// The path is taken as it was written, as a load balancer hashes it.
	path := request.URL.EscapedPath()
	code, isRoom := strings.CutPrefix(path, "/rooms/")
	switch {
	case !isRoom && path != "/healthz" && path != "/metrics":
		http.Error(w, "this relay serves /rooms/CODE, /healthz and /metrics", http.StatusNotFound)
	case request.Method != http.MethodGet && request.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "only GET is served", http.StatusMethodNotAllowed)
	case path == "/metrics":
		r.serveMetrics(w)
	case path == "/healthz" && r.isClosing():
		http.Error(w, shuttingDown, http.StatusServiceUnavailable)
	case path == "/healthz":
		fmt.Fprintln(w, "ok")
	case !wire.IsCode(code) || request.URL.RawQuery != "":
		http.Error(w, fmt.Sprintf("a room's code is 1 to %d capital letters and digits, and nothing follows it", wire.MaxCode), http.StatusBadRequest)
	default:
		r.serveRoom(w, request, code)
	}
}

const shuttingDown = "the relay is shutting down"

// Shutdown makes /healthz fail, refuses newcomers, and ends every room. Each member is sent what was waiting for it,
// and then told why. It returns when all have gone, which takes two seconds at most. If ctx ends first, it cuts off
// the rest and returns ctx's error.
func (r *Relay) Shutdown(ctx context.Context) error {
	defer r.closeServers()
	r.mu.Lock()
	if !r.closing && len(r.links) == 0 {
		close(r.drained)
	}
	r.closing = true
	r.mu.Unlock()
	for _, room := range r.allRooms() {
		room.do(func() { room.end(wire.Bye{Reason: wire.Shutdown, Text: shuttingDown}) })
	}
	r.eachLink((*link).limitFarewell)
	select {
	case <-r.drained:
		return nil
	case <-ctx.Done():
		r.eachLink((*link).cut)
		return ctx.Err()
	}
}

func (r *Relay) isClosing() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.closing
}

func (r *Relay) allRooms() []*room {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Collect(maps.Values(r.rooms))
}

func (r *Relay) eachLink(do func(*link)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for l := range r.links {
		do(l)
	}
}

// forget frees the code of a room that has ended.
func (r *Relay) forget(room *room) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.rooms[room.code] == room {
		delete(r.rooms, room.code)
	}
	room.maker.rooms--
}

// now is the time on the relay's own clock.
func (r *Relay) now() time.Duration { return time.Since(r.began) }
