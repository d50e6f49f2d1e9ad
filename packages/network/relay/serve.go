package relay

import (
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
)

// Serve runs an HTTP server for the relay alone, which also bounds the number and the life of connections that have not
// yet become WebSockets. For TLS, give it a listener from [crypto/tls.NewListener]. It closes the listener, and returns
// nil, once [Relay.Shutdown] is done.
func (r *Relay) Serve(listener net.Listener) error {
	wait := r.options.HelloWait
	lobby := &lobby{relay: r, waiting: map[net.Conn]netip.Addr{}, counts: map[netip.Addr]int{}}
	server := &http.Server{
		Handler: r, ConnState: lobby.note, MaxHeaderBytes: 16 << 10,
		ReadTimeout: wait, WriteTimeout: wait, IdleTimeout: wait,
		ErrorLog: slog.NewLogLogger(r.options.Log.Handler(), slog.LevelDebug),
	}
	r.mu.Lock()
	closing := r.closing
	r.servers = append(r.servers, server)
	r.mu.Unlock()
	if closing {
		return listener.Close()
	}
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (r *Relay) closeServers() {
	r.mu.Lock()
	servers := r.servers
	r.servers = nil
	r.mu.Unlock()
	for _, server := range servers {
		_ = server.Close()
	}
}

// A lobby counts the connections that are still speaking HTTP. They have limits of their own, as large as the WebSockets'.
type lobby struct {
	relay   *Relay
	mu      sync.Mutex
	waiting map[net.Conn]netip.Addr
	counts  map[netip.Addr]int
}

// lobbyMargin lets health checks, and the refusals that explain a small limit, through.
const lobbyMargin = 16

func (l *lobby) note(conn net.Conn, state http.ConnState) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch state {
	case http.StateNew:
		from, options := remote(conn.RemoteAddr().String()), &l.relay.options
		key := holderOf(from)
		if len(l.waiting) >= options.Connections+lobbyMargin || l.counts[key] >= options.AddressConnections+lobbyMargin && !l.relay.isProxy(from) {
			_ = conn.Close()
			return
		}
		l.waiting[conn] = key
		l.counts[key]++
	case http.StateHijacked, http.StateClosed:
		if key, counted := l.waiting[conn]; counted {
			delete(l.waiting, conn)
			if l.counts[key]--; l.counts[key] == 0 {
				delete(l.counts, key)
			}
		}
	}
}
