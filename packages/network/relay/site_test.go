//go:build !js

package relay_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/network/internal/roomtest"
	"github.com/weft-engine/weft/packages/network/internal/wire"
	"github.com/weft-engine/weft/packages/network/relay"
)

// A site is a relay on loopback. When its test ends it must shut down cleanly, and hold no memory.
type site struct {
	*relay.Relay
	t    testing.TB
	host string

	mu  sync.Mutex
	log bytes.Buffer
}

func newSite(t testing.TB, options relay.Options) *site {
	s := &site{t: t}
	options.Log = slog.New(slog.NewTextHandler(s, nil))
	var err error
	s.Relay, err = relay.New(options)
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	s.host = listener.Addr().String()
	served := make(chan error)
	go func() { served <- s.Serve(listener) }()
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), roomtest.Patience)
		defer cancel()
		must(t, errors.Join(s.Shutdown(ctx), <-served))
		if held, members := s.metric("buffered_bytes"), s.metric("members"); held != 0 || members != 0 || strings.Contains(s.logged(), "panic") {
			t.Errorf("the relay ends with %v bytes and %v members, and logged:\n%s", held, members, s.logged())
		}
	})
	return s
}

// watched makes a site with a room in which two peers talk all the while, and must notice nothing of the test.
func watched(t *testing.T, options relay.Options) *site {
	t.Parallel()
	s := newSite(t, options)
	talker, listener := s.join("calm", network.Peer), s.join("calm", network.Peer)
	stop, sent := make(chan struct{}), make(chan int)
	go func() {
		for n := 0; ; n++ {
			talker.Send(2, []byte(strconv.Itoa(n)))
			select {
			case <-stop:
				sent <- n + 1
				return
			case <-time.After(25 * time.Millisecond):
			}
		}
	}()
	t.Cleanup(func() {
		close(stop)
		for n := range <-sent {
			roomtest.Expect(t, listener, fmt.Sprint("1> ", n))
		}
		listener.Send(1, []byte("heard"))
		roomtest.Expect(t, talker, "joined 2", "2> heard")
	})
	return s
}

func (s *site) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.Write(p)
}

func (s *site) logged() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.log.String()
}

func (s *site) room(code string) network.Address { return network.Address{Relay: s.host, Room: code} }

func (s *site) join(code string, as network.Role) *network.Conn {
	s.t.Helper()
	return roomtest.Join(s.t, s.room(code), as)
}

// trusting lets a test say which address it comes from.
func trusting() []netip.Prefix { return []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")} }

func from(address string) http.Header { return http.Header{"X-Forwarded-For": {address}} }

// A raw is a client that does only what its test says.
type raw struct {
	t  testing.TB
	ws *websocket.Conn
	// tcp is the connection under it.
	tcp net.Conn
	// key opens the lock of its last hello.
	key wire.Key
}

// open returns a socket to a path, or else the HTTP status.
func (s *site) open(path string, header http.Header) (*raw, int) {
	s.t.Helper()
	r := &raw{t: s.t}
	transport := &http.Transport{DisableKeepAlives: true, DialContext: func(context.Context, string, string) (_ net.Conn, err error) {
		r.tcp, err = net.Dial("tcp", s.host)
		return r.tcp, err
	}}
	ws, response, err := websocket.Dial(s.t.Context(), "ws://"+s.host+path, &websocket.DialOptions{HTTPHeader: header, HTTPClient: &http.Client{Transport: transport}})
	if response == nil {
		s.t.Fatal(err)
	}
	if err != nil {
		return nil, response.StatusCode
	}
	r.ws = ws
	ws.SetReadLimit(wire.MaxFrame)
	must(s.t, r.tcp.SetDeadline(time.Now().Add(roomtest.Patience)))
	s.t.Cleanup(r.close)
	return r, response.StatusCode
}

func (s *site) connect(code string, header http.Header) *raw {
	s.t.Helper()
	r, status := s.open("/rooms/"+code, header)
	if r == nil {
		s.t.Fatalf("room %s gave HTTP status %d", code, status)
	}
	return r
}

// hello returns a socket, and the reason for which its hello was refused, or 0. A hello with no key gets a new one.
func (s *site) hello(code string, header http.Header, hello wire.Hello) (*raw, wire.Bye) {
	s.t.Helper()
	r := s.connect(code, header)
	if hello.Key == (wire.Key{}) {
		_, _ = rand.Read(hello.Key[:])
	}
	_, _ = rand.Read(r.key[:])
	hello.Next = r.key.Lock()
	r.write(hello.Append(nil))
	_, err := wire.ParseAnswer(r.read())
	bye, refused := errors.AsType[wire.Bye](err)
	if refused {
		r.close()
	} else {
		must(s.t, err)
	}
	return r, bye
}

// member returns a socket that has been let in.
func (s *site) member(code string, as wire.Role) *raw {
	s.t.Helper()
	r, bye := s.hello(code, nil, wire.Hello{Role: as})
	if bye.Reason != 0 {
		s.t.Fatal(bye)
	}
	return r
}

func (r *raw) close() { _ = r.ws.CloseNow() }

func (r *raw) write(message []byte) {
	r.t.Helper()
	must(r.t, r.ws.Write(context.Background(), websocket.MessageBinary, message))
}

func (r *raw) read() []byte {
	r.t.Helper()
	_, message, err := r.ws.Read(context.Background())
	must(r.t, err)
	return message
}

// expectBye reads up to the relay's last words.
func (r *raw) expectBye(want wire.Reason) {
	r.t.Helper()
	message := r.read()
	for !wire.IsAnswer(message) {
		message = r.read()
	}
	_, err := wire.ParseAnswer(message)
	if bye, _ := errors.AsType[wire.Bye](err); bye.Reason != want {
		r.t.Fatalf("the relay ended with %v (%v), want %v", bye.Reason, err, want)
	}
	r.close()
}

func expectHangUp(t testing.TB, conn net.Conn) {
	t.Helper()
	_ = conn.SetReadDeadline(time.Now().Add(roomtest.Patience))
	_, err := io.Copy(io.Discard, conn)
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		t.Fatal("the relay did not hang up")
	}
}

func frame(records ...wire.Record) []byte {
	b := wire.Header{}.Append(nil)
	for _, r := range records {
		b = r.Append(b)
	}
	return b
}

func say(text string) wire.Record { return wire.Record{Kind: wire.Send, Data: []byte(text)} }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
