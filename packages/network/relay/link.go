package relay

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"github.com/weft-engine/weft/packages/network/internal/wire"
)

// A link is one WebSocket. It has a goroutine that reads, and once it has a member, one that writes.
type link struct {
	socket
	relay   *Relay
	code    string
	from    netip.Addr
	address *address
	member  *member
	welcome wire.Welcome
	woken   chan struct{}

	// The room's lock guards the rest.

	// owedRecords and owedBytes have been taken and not acknowledged.
	owedRecords, owedBytes int
	// stamp is the client's, to be sent back.
	stamp uint64
	// due asks for a frame even if there are no records for it.
	due      bool
	ackTimer *time.Timer
	// quiet counts the beats since a frame was read, and spoke is set if one has been written since the last.
	quiet int
	spoke bool
}

func (r *Relay) serveRoom(w http.ResponseWriter, request *http.Request, code string) {
	l := &link{relay: r, code: code, from: r.origin(request), woken: make(chan struct{}, 1)}
	if status, refusal := r.enter(l); refusal.Reason != 0 {
		r.counts.refusals[refusal.Reason].Add(1)
		w.Header().Set("Retry-After", "1")
		http.Error(w, refusal.Text, status)
		return
	}
	if err := l.accept(w, request, &r.options); err != nil {
		r.counts.handshakes.Add(1)
		r.options.Log.Debug("handshake failed", "address", l.from, "error", wire.Plain(err.Error()))
		r.exit(l)
		return
	}
	// Returning frees the request, and a stack that parsing it has grown.
	go l.run()
}

// enter counts a link against the limits, unless it is past them.
func (r *Relay) enter(l *link) (status int, refusal wire.Bye) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closing {
		return http.StatusServiceUnavailable, wire.Bye{Reason: wire.Shutdown, Text: shuttingDown}
	}
	if len(r.links) >= r.options.Connections {
		return http.StatusServiceUnavailable, wire.Bye{Reason: wire.Full, Text: "the relay is full"}
	}
	if l.address = r.addressOf(l.from); l.address.links >= r.options.AddressConnections {
		return http.StatusTooManyRequests, wire.Bye{Reason: wire.Full, Text: "this address has too many connections"}
	}
	l.address.links++
	r.links[l] = struct{}{}
	return 0, wire.Bye{}
}

func (r *Relay) exit(l *link) {
	r.mu.Lock()
	defer r.mu.Unlock()
	l.address.links--
	delete(r.links, l)
	if r.closing && len(r.links) == 0 {
		close(r.drained)
	}
}

func (l *link) run() {
	defer l.relay.exit(l)
	defer l.close()
	defer l.survive()
	if refusal := l.greet(); refusal.Reason != 0 {
		l.relay.counts.refusals[refusal.Reason].Add(1)
		// Only a denial is paid for, so only those cannot flood the log.
		level := slog.LevelDebug
		if refusal.Reason == wire.Denied {
			level = slog.LevelInfo
		}
		l.log(level, "refused", refusal)
		l.limitFarewell()
		if l.send(refusal.Append(nil)) == nil {
			l.linger()
		}
	} else if l.member != nil {
		l.serve()
	}
}

// greet reads the hello, and acts on it. If the socket has ended, there is neither a member nor a refusal.
func (l *link) greet() (refusal wire.Bye) {
	l.awaitHello(l.relay.options.HelloWait)
	message, err := l.receive(&l.relay.packets, wire.MaxHello)
	var hello wire.Hello
	if err == nil {
		hello, err = wire.ParseHello(message.bytes)
		l.relay.packets.put(message)
	}
	if theirs, ok := errors.AsType[wire.OtherVersion](err); ok {
		return wire.Bye{Reason: wire.Mismatch, Text: fmt.Sprintf("the relay speaks version %d of the protocol, and the game version %d", wire.Version, int(theirs))}
	}
	switch {
	case errors.Is(err, wire.ErrMalformed):
		return wire.Bye{Reason: wire.Malformed, Text: "the first message must be a hello"}
	case errors.Is(err, os.ErrDeadlineExceeded):
		return wire.Bye{Reason: wire.Silent, Text: "no hello came in time"}
	case err != nil:
		return wire.Bye{}
	}
	l.awaitHello(0)
	return l.relay.admit(l, hello)
}

// serve carries a member's traffic until the socket ends.
func (l *link) serve() {
	m := l.member
	l.log(slog.LevelDebug, "connected", wire.Bye{})
	var writer sync.WaitGroup
	defer func() {
		l.cut()
		var bye wire.Bye
		m.room.do(func() {
			if m.link == l {
				bye = m.bye
			}
			m.room.detach(m, l)
		})
		l.wake()
		writer.Wait()
		switch bye.Reason {
		case wire.Malformed, wire.Slow, wire.Kicked:
			l.log(slog.LevelInfo, "dropped", bye)
		default:
			l.log(slog.LevelDebug, "disconnected", bye)
		}
	}()
	writer.Go(func() {
		defer l.survive()
		if l.write() != nil {
			l.cut()
		}
	})
	l.read()
}

// survive keeps a bug that one connection meets from ending the others.
func (l *link) survive() {
	if bug := recover(); bug != nil {
		l.relay.options.Log.Error("panic", "error", fmt.Sprint(bug), "stack", string(debug.Stack()))
		l.cut()
	}
}

// log is never called with a lock held, since a log can block.
func (l *link) log(level slog.Level, event string, why wire.Bye) {
	log := l.relay.options.Log
	if !log.Enabled(context.Background(), level) {
		return
	}
	details := []slog.Attr{slog.String("room", l.code), slog.String("address", l.from.String())}
	if l.member != nil {
		details = append(details, slog.Uint64("member", uint64(l.member.id)))
	}
	if why.Reason != 0 {
		details = append(details, slog.String("reason", why.Reason.String()), slog.String("text", wire.Plain(why.Text)))
	}
	log.LogAttrs(context.Background(), level, event, details...)
}

func (l *link) wake() {
	select {
	case l.woken <- struct{}{}:
	default:
	}
}

// beat is called with the room's lock held.
func (l *link) beat() {
	if l.quiet++; l.quiet > quietBeats {
		l.cut()
	}
	if !l.spoke {
		l.due = true
		l.wake()
	}
	l.spoke = false
}
