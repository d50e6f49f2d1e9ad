//go:build !js

package network_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/network/internal/roomtest"
	"github.com/weft-engine/weft/packages/network/internal/wire"
)

// scripted dials a server that answers the hello on its nth socket with these messages, and then says nothing.
// With none, it hangs up.
func scripted(t *testing.T, script func(n int) [][]byte) *network.Conn {
	var sockets atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ws, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer func() { _ = ws.CloseNow() }()
		ctx := context.Background()
		_, _, err = ws.Read(ctx)
		messages := script(int(sockets.Add(1)))
		for _, message := range messages {
			_ = ws.Write(ctx, websocket.MessageBinary, message)
		}
		for err == nil && messages != nil {
			_, _, err = ws.Read(ctx)
		}
	}))
	t.Cleanup(server.Close)
	return roomtest.Dial(t, network.Address{Relay: server.URL, Room: "a"}, network.Peer)
}

// welcome has a short grace, and so a quick beat.
func welcome(member uint32) []byte {
	return wire.Welcome{Member: member, Grace: 300 * time.Millisecond, Records: 10, Bytes: 1000}.Append(nil)
}

func frame(r wire.Record) []byte { return r.Append(wire.Header{}.Append(nil)) }

func bye(reason wire.Reason, text string) []byte {
	return wire.Bye{Reason: reason, Text: text}.Append(nil)
}

func TestARelayThatMisbehaves(t *testing.T) {
	t.Parallel()
	const noRelay = "does not speak as a relay does"
	for _, c := range []struct {
		want     string
		messages [][]byte
	}{
		{"speaks version 9 of the protocol, and this game version 1", [][]byte{[]byte("WEFT\x09 and whatever")}},
		{noRelay, [][]byte{[]byte("hello")}},
		{noRelay, [][]byte{welcome(0)}},
		{noRelay, [][]byte{welcome(1), welcome(1)}},
		{noRelay, [][]byte{welcome(1), wire.Header{Received: 5}.Append(nil)}},
		{noRelay, [][]byte{welcome(1), frame(wire.Record{Kind: wire.Kick, Member: 1})}},
		{noRelay, [][]byte{welcome(1), frame(wire.Record{Kind: wire.Joined})}},
		{noRelay, [][]byte{welcome(1), make([]byte, 1<<20)}},
		{"a  [0m b", [][]byte{[]byte("WEFT\x01\xc8\x01\x08a \x1b[0m\nb")}},
	} {
		roomtest.ExpectFailure(t, scripted(t, func(int) [][]byte { return c.messages }), c.want)
	}
}

func TestASilentSocketIsReplaced(t *testing.T) {
	t.Parallel()
	c := scripted(t, func(n int) [][]byte {
		if n == 1 {
			return [][]byte{welcome(1)}
		}
		return [][]byte{welcome(1), frame(wire.Record{Member: 2, Data: []byte("again")}), bye(wire.Ended, "over")}
	})
	roomtest.Expect(t, c, "2: again")
}

func TestReconnectingEndsWithTheGrace(t *testing.T) {
	t.Parallel()
	c := scripted(t, func(n int) [][]byte {
		if n == 1 {
			return [][]byte{welcome(1)}
		}
		return nil
	})
	roomtest.ExpectFailure(t, c, "was lost")
}

func TestAFirstHelloIsTriedAgain(t *testing.T) {
	t.Parallel()
	c := scripted(t, func(n int) [][]byte {
		return [][][]byte{nil, {bye(wire.Throttled, "wait")}, {welcome(7), bye(wire.Ended, "over")}}[n-1]
	})
	if roomtest.ExpectFailure(t, c, "over"); c.Self() != 7 {
		t.Errorf("it is member %d", c.Self())
	}
}

// FuzzConn has a relay say anything. The Conn must end, and give only messages that a relay could send.
func FuzzConn(f *testing.F) {
	f.Add(welcome(1), frame(wire.Record{Kind: wire.Joined, Member: 1}), frame(wire.Record{Kind: wire.Private, Member: 2, Data: []byte("a")}))
	f.Add(welcome(1), wire.Header{Received: 1, Stamp: 1 << 62}.Append(nil), bye(wire.Kicked, "out"))
	f.Add(bye(wire.Full, "full"), []byte{}, []byte{})
	f.Fuzz(func(t *testing.T, answer, first, second []byte) {
		c := scripted(t, func(n int) [][]byte {
			return [][]byte{answer, first, second, bye(wire.Ended, "over")}[min(n-1, 1)*3:]
		})
		c.Send(network.Everyone, []byte("one"))
		roomtest.Await(t, "the end", func() bool { return c.State() == network.Failed })
		for m, ok := c.Receive(); ok; m, ok = c.Receive() {
			if m.Kind > network.Back || m.From == 0 || len(m.Data) > network.MaxMessage || m.Kind != network.Data && len(m.Data) > 0 {
				t.Errorf("received %+v", m)
			}
		}
		if c.Ping() < 0 {
			t.Errorf("the ping is %v", c.Ping())
		}
	})
}
