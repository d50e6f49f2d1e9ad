package relay

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/weft-engine/weft/packages/network/internal/wire"
)

const (
	// farewellWait is how long a connection that is ending has to take its last messages.
	farewellWait = 2 * time.Second
	// A message earns its own size in credit, and this much for its framing.
	framingCredit = 32
	mostCredit    = 2 * wire.MaxFrame
)

// A socket is a WebSocket that can be cut from any goroutine without blocking, by a deadline on the connection under it.
type socket struct {
	ws *websocket.Conn
	// credit is how many more bytes can be read before a whole message must come. It is what stops a flood of
	// pings or of empty fragments, which the library would take without a word. Only the reader uses it.
	credit int

	deadlines sync.Mutex
	raw       net.Conn
	// end, unless zero, is when the connection must be over. It only ever comes nearer.
	end time.Time
}

func (s *socket) accept(w http.ResponseWriter, request *http.Request, options *Options) (err error) {
	s.credit = mostCredit
	s.ws, err = websocket.Accept(hijacker{w, s}, request, &websocket.AcceptOptions{
		OriginPatterns: options.Origins, InsecureSkipVerify: len(options.Origins) == 0,
	})
	if err == nil {
		s.ws.SetReadLimit(-1)
	}
	return err
}

// A hijacker gives its socket the connection that the library takes.
type hijacker struct {
	http.ResponseWriter
	socket *socket
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	raw, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	s := h.socket
	s.deadlines.Lock()
	defer s.deadlines.Unlock()
	s.raw = raw
	return metered{raw, s}, buffers, raw.SetDeadline(s.end)
}

// metered spends its socket's credit.
type metered struct {
	net.Conn
	socket *socket
}

func (m metered) Read(p []byte) (int, error) {
	if m.socket.credit <= 0 {
		return 0, wire.ErrMalformed
	}
	n, err := m.Conn.Read(p)
	m.socket.credit -= n
	return n, err
}

// receive returns the next message in a borrowed packet. An idle socket holds none.
func (s *socket) receive(store *packets, most int) (*packet, error) {
	kind, message, err := s.ws.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	if kind != websocket.MessageBinary {
		return nil, wire.ErrMalformed
	}
	p := store.get(wire.MaxHello)
	for err == nil {
		size := len(p.bytes)
		if size == cap(p.bytes) && size < most {
			larger := store.get(most)
			larger.bytes = append(larger.bytes, p.bytes...)
			store.put(p)
			p = larger
		}
		var n int
		if size < most {
			n, err = message.Read(p.bytes[size:min(cap(p.bytes), most)])
			p.bytes = p.bytes[:size+n]
		} else if n, err = message.Read(make([]byte, 1)); n > 0 {
			err = wire.ErrMalformed
		}
	}
	if err != io.EOF { //nolint:errorlint // A wrapped one is the end of the socket, and not of the message.
		store.put(p)
		return nil, err
	}
	s.credit = min(s.credit+len(p.bytes)+framingCredit, mostCredit)
	return p, nil
}

func (s *socket) send(message []byte) error {
	return s.ws.Write(context.Background(), websocket.MessageBinary, message)
}

// linger waits for the other side to hang up. Closing with its bytes unread would reset the connection, and lose our last words.
func (s *socket) linger() { _, _ = io.CopyN(io.Discard, s.raw, 16<<20) }

// awaitHello sets a deadline for reading, or with zero lifts it.
func (s *socket) awaitHello(wait time.Duration) {
	s.deadlines.Lock()
	defer s.deadlines.Unlock()
	switch {
	case !s.end.IsZero():
	case wait == 0:
		_ = s.raw.SetReadDeadline(time.Time{})
	default:
		_ = s.raw.SetReadDeadline(time.Now().Add(wait))
	}
}

func (s *socket) limitFarewell() { s.endBy(time.Now().Add(farewellWait)) }

func (s *socket) cut() { s.endBy(time.Unix(1, 0)) }

func (s *socket) endBy(end time.Time) {
	s.deadlines.Lock()
	defer s.deadlines.Unlock()
	if s.end.IsZero() || end.Before(s.end) {
		if s.end = end; s.raw != nil {
			_ = s.raw.SetDeadline(end)
		}
	}
}

func (s *socket) close() { _ = s.ws.CloseNow() }
