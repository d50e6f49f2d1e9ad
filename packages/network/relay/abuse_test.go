//go:build !js

package relay_test

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/network/internal/roomtest"
	"github.com/weft-engine/weft/packages/network/internal/wire"
	"github.com/weft-engine/weft/packages/network/relay"
)

func TestMalformedAndOversizedMessagesDropTheirSender(t *testing.T) {
	s := watched(t, relay.Options{})
	witness := s.join("A", network.Peer)
	binary := func(message []byte) func(*raw) { return func(r *raw) { r.write(message) } }
	// Under the library's notice: masked frames with no payload, each with this first byte.
	empties := func(start []byte, first byte) func(*raw) {
		return func(r *raw) {
			_, err := r.tcp.Write(append(start, bytes.Repeat([]byte{first, 0x80, 0, 0, 0, 0}, 25_000)...))
			must(t, err)
		}
	}
	for i, offend := range []func(*raw){
		binary(nil),
		binary([]byte("nonsense")),
		binary(wire.Hello{}.Append(nil)),
		binary(frame(say("cut short"))[:8]),
		binary(frame(wire.Record{Kind: 9})),
		binary(frame(wire.Record{Kind: wire.Leave, Data: []byte("x")})),
		binary(wire.Header{Received: 1000}.Append(nil)),
		binary(frame(say(strings.Repeat("x", wire.MaxMessage+1)))),
		binary(frame(say(strings.Repeat("x", 40_000)), say(strings.Repeat("x", 40_000)))),
		binary(make([]byte, 1<<20)),
		func(r *raw) { must(t, r.ws.Write(context.Background(), websocket.MessageText, frame(say("text")))) },
		empties(nil, 0x8a), // pongs
		empties([]byte{0x02, 0x80, 0, 0, 0, 0}, 0x00), // fragments of a message with no end
		// Posing as the witness, with the records that only a relay sends.
		binary(frame(wire.Record{Kind: wire.Data, Member: 1, Data: []byte("forged")})),
		binary(frame(wire.Record{Kind: wire.Left, Member: 1})),
	} {
		r := s.member("A", wire.Peer)
		offend(r)
		r.expectBye(wire.Malformed)
		roomtest.Expect(t, witness, fmt.Sprint("joined ", i+2), fmt.Sprint("left ", i+2))
	}

	hello := wire.Hello{}.Append(nil)
	for _, first := range [][]byte{nil, frame(say("no hello")), hello[:20], append(hello, 0), wire.Hello{Role: 3}.Append(nil), make([]byte, 5000)} {
		r := s.connect("A", nil)
		r.write(first)
		r.expectBye(wire.Malformed)
	}
}

func TestAFloodIsSlowedAndLosesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		options     relay.Options
		count, size int
	}{
		// Each is half a second's worth beyond the burst.
		"messages": {relay.Options{MessageRate: 1000}, 1500, 1},
		"bytes":    {relay.Options{ByteRate: 1 << 20}, 64, 16 << 10},
	} {
		t.Run(name, func(t *testing.T) {
			s := watched(t, c.options)
			start := time.Now()
			witness, flooder := s.join("A", network.Peer), s.join("A", network.Peer)
			for i := range c.count {
				flooder.Send(network.Everyone, bytes.Repeat([]byte{byte(i)}, c.size))
			}
			roomtest.Expect(t, witness, "joined 2")
			for i := range c.count {
				if m := roomtest.Next(t, witness); len(m.Data) != c.size || m.Data[0] != byte(i) {
					t.Fatalf("message %d is %s", i, roomtest.Describe(m))
				}
			}
			if took := time.Since(start); took < 450*time.Millisecond || flooder.State() != network.Online {
				t.Errorf("the flood took %v, and its sender is %v", took, flooder.State())
			}
		})
	}
}

func TestAFloodOfEmptyFramesIsSlowed(t *testing.T) {
	s := watched(t, relay.Options{MessageRate: 200})
	start := time.Now()
	witness, flooder := s.join("A", network.Peer), s.member("A", wire.Peer)
	for range 300 {
		flooder.write(wire.Header{Stamp: 1}.Append(nil))
	}
	flooder.write(frame(say("at last")))
	if roomtest.Expect(t, witness, "joined 2", "2: at last"); time.Since(start) < 450*time.Millisecond {
		t.Errorf("the flood took %v", time.Since(start))
	}
}

func TestAClientsFloodCannotHarmItsServer(t *testing.T) {
	s := watched(t, relay.Options{Backlog: 1 << 20})
	// The server acknowledges nothing, as one that is busy would not.
	server, flooder, quiet := s.member("A", wire.Server), s.join("A", network.Client), s.join("A", network.Client)
	for range 200 {
		flooder.Send(network.Everyone, make([]byte, 10_000))
	}
	roomtest.Await(t, "the flooder to be slowed", func() bool { return s.metric("slowed_seconds_total") > 0.1 })
	quiet.Send(network.Everyone, []byte("still heard"))
	for !bytes.Contains(server.read(), []byte("still heard")) {
		continue
	}
	if held := s.metric("buffered_bytes"); held > 400_000 || flooder.Backlog() < 1_500_000 || flooder.State() != network.Online {
		t.Errorf("the relay holds %v bytes, and the flooder %d, and is %v", held, flooder.Backlog(), flooder.State())
	}
	server.write(frame(wire.Record{Kind: wire.Leave}))
}

// pour sends messages to a member that does not read, until it has left.
func pour(t *testing.T, sender *network.Conn, to network.Member, each func()) (sent int) {
	t.Helper()
	part, left := make([]byte, 16_000), fmt.Sprint("left ", to)
	for ; sent < 32<<20; sent += len(part) {
		sender.Send(to, part)
		sender.Send(sender.Self(), nil)
		for m := roomtest.Next(t, sender); m.Kind != network.Data; m = roomtest.Next(t, sender) {
			if roomtest.Describe(m) == left {
				return sent
			}
		}
		each()
	}
	t.Fatal("the member was never dropped")
	return 0
}

func TestASlowReaderIsDropped(t *testing.T) {
	s := watched(t, relay.Options{Backlog: 256 << 10})
	sender, slow := s.join("A", network.Server), s.member("A", wire.Client)
	if sent := pour(t, sender, 2, func() {}); sent < 200_000 || sent > 300_000 {
		t.Errorf("it was dropped after %d bytes", sent)
	}
	slow.expectBye(wire.Slow)
}

func TestAGameThatNeverReceivesTakesInOnlySoMuch(t *testing.T) {
	s := watched(t, relay.Options{Backlog: 1 << 20})
	sender, idle := s.join("A", network.Server), s.join("A", network.Client)
	part := make([]byte, network.MaxMessage)
	// It takes the first 4 MiB, and what follows is left with the relay.
	for sent := 0; sent < 4<<20; sent += len(part) {
		sender.Send(2, part)
		roomtest.Await(t, "the part to be taken", func() bool { return sender.Backlog() == 0 && s.metric("buffered_bytes") < 500_000 })
	}
	roomtest.Await(t, "the idle game to be dropped", func() bool {
		sender.Send(2, part)
		return s.metric(`departures_total{reason="slow"}`) == 1
	})
	unread := 0
	for ; idle.State() != network.Failed; idle.Wait(time.Second) {
		for m, ok := idle.Receive(); ok; m, ok = idle.Receive() {
			unread += len(m.Data)
		}
	}
	if unread > 11<<19 {
		t.Errorf("it was sent %d bytes", unread)
	}
}

func TestMemoryIsBoundedAtTheCostOfTheFurthestBehind(t *testing.T) {
	const limit = 1 << 20
	s := watched(t, relay.Options{Memory: limit})
	other, little := s.join("B", network.Peer), s.member("B", wire.Peer)
	other.Send(2, make([]byte, 60_000))
	sender, much := s.join("A", network.Peer), s.member("A", wire.Peer)
	pour(t, sender, 2, func() {
		if held := s.metric("buffered_bytes"); held > limit+2*wire.MaxFrame {
			t.Fatalf("the relay holds %v bytes", held)
		}
	})
	much.expectBye(wire.Slow)
	little.write(frame(say("spared")))
	roomtest.Expect(t, other, "joined 2", "2: spared")
}

func TestConnectionsThatSayNothingAreClosed(t *testing.T) {
	s := watched(t, relay.Options{HelloWait: time.Second})
	mute := s.connect("A", nil)
	var plain []net.Conn
	for _, text := range []string{"", "GET /rooms/A HTTP/1.1\r\nHost: a", "GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"} {
		conn, err := net.Dial("tcp", s.host)
		must(t, err)
		defer conn.Close()
		fmt.Fprint(conn, text)
		plain = append(plain, conn)
	}
	mute.expectBye(wire.Silent)
	for _, conn := range plain {
		expectHangUp(t, conn)
	}
	s.awaitMetric("connections", 2)
}

func TestConnectionsThatAreStillHTTPAreBounded(t *testing.T) {
	s := watched(t, relay.Options{AddressConnections: 4, HelloWait: time.Hour})
	var last net.Conn
	for range 4 + 16 + 1 {
		conn, err := net.Dial("tcp", s.host)
		must(t, err)
		defer conn.Close()
		last = conn
	}
	expectHangUp(t, last)
}

func TestLimits(t *testing.T) {
	s := watched(t, relay.Options{Proxies: trusting(), Connections: 12, AddressConnections: 4, Rooms: 4, AddressRooms: 2, Peers: 2, Clients: 1})
	for _, c := range []struct {
		address, code string
		role          wire.Role
		want          string
	}{
		{"192.0.2.1", "A", wire.Peer, ""},
		{"192.0.2.1", "B", wire.Server, ""},
		{"192.0.2.1", "C", wire.Peer, "this address has made too many rooms"},
		{"192.0.2.2", "C", wire.Peer, ""},
		{"192.0.2.2", "D", wire.Peer, "the relay has no space for another room"},
		{"192.0.2.3", "A", wire.Peer, ""},
		{"192.0.2.3", "A", wire.Peer, "room A is full"},
		{"192.0.2.4", "B", wire.Client, ""},
		{"192.0.2.4", "B", wire.Client, "room B is full"},
	} {
		if _, bye := s.hello(c.code, from(c.address), wire.Hello{Role: c.role}); bye.Text != c.want {
			t.Errorf("%+v gave %q", c, bye.Text)
		}
	}
	s.awaitMetric("connections", 7)
	var statuses []int
	for _, address := range []string{"2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8::4", "2001:db8::5", "2001:db8:1::1", "192.0.2.9"} {
		_, status := s.open("/rooms/A", from(address))
		statuses = append(statuses, status)
	}
	if want := []int{101, 101, 101, 101, 429, 101, 503}; !slices.Equal(statuses, want) {
		t.Errorf("the statuses are %v, want %v", statuses, want)
	}
}

func TestTheDefaultsHoldLargeRoomsAndManyFromOneAddress(t *testing.T) {
	s := watched(t, relay.Options{})
	rooms := 10
	if roomtest.Full() {
		rooms = 250
	}
	s.member("SERVED", wire.Server)
	for range 256 {
		s.member("SERVED", wire.Client)
	}
	for range 64 {
		s.member("PEERS", wire.Peer)
	}
	var crowd []*network.Conn
	for i := range 4 * rooms {
		crowd = append(crowd, roomtest.Dial(t, s.room(fmt.Sprint(i/4)), network.Peer))
	}
	for _, c := range crowd {
		roomtest.Expect(t, c, "joined 1", "joined 2", "joined 3", "joined 4")
	}
	if throttled := s.metric(`refusals_total{reason="throttled"}`); throttled > 0 {
		t.Errorf("%v were told to wait", throttled)
	}
}
