//go:build !js

package relay_test

import (
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/network/internal/roomtest"
	"github.com/weft-engine/weft/packages/network/internal/wire"
	"github.com/weft-engine/weft/packages/network/relay"
)

// A sipper is a peer that reads only when its test says so.
type sipper struct {
	*raw
	received uint64
}

// sip reads and acknowledges one frame, and returns how many bytes of messages it held.
func (s *sipper) sip() (size int) {
	s.t.Helper()
	message := s.read()
	if wire.IsAnswer(message) {
		_, err := wire.ParseAnswer(message)
		s.t.Fatalf("the reader was dropped: %v", err)
	}
	_, records, err := wire.ParseHeader(message)
	for ; err == nil && len(records) > 0; s.received++ {
		var r wire.Record
		r, records, err = wire.ParseRecord(records)
		size += len(r.Data)
	}
	must(s.t, err)
	s.write(wire.Header{Received: s.received}.Append(nil))
	return size
}

const floodPart = 20_000

func flood(from *network.Conn, to network.Member, parts int) {
	part := make([]byte, floodPart)
	for range parts {
		from.Send(to, part)
	}
}

// reading returns the first peer of room A and the second, a sipper, once the relay has seen that one read.
func reading(s *site) (*network.Conn, *sipper) {
	first, second := s.join("A", network.Peer), &sipper{raw: s.member("A", wire.Peer)}
	second.sip()
	second.write(say("ready").Append(wire.Header{Received: second.received}.Append(nil)))
	roomtest.Expect(s.t, first, "joined 2", "2: ready")
	return first, second
}

func TestAPeersFloodIsSlowedToItsSlowestReader(t *testing.T) {
	s := watched(t, relay.Options{Backlog: 512 << 10})
	flooder, slow := reading(s)
	const parts = 100
	flood(flooder, 2, parts)
	for size := 0; size < parts*floodPart; time.Sleep(3 * time.Millisecond) {
		size += slow.sip()
	}
	slow.close()
}

func TestAPeerThatLagsHoldsUpOnlyHeavySenders(t *testing.T) {
	s := watched(t, relay.Options{})
	flooder, slow := reading(s)
	light := s.join("A", network.Peer)
	flood(flooder, 2, 300)
	roomtest.Await(t, "the flooder to be slowed", func() bool {
		slow.sip()
		return s.metric("slowed_seconds_total") > 0.05
	})
	for range 20 {
		slow.sip()
		light.Send(network.Everyone, []byte("input"))
		roomtest.Expect(t, light, "3: input")
	}
	if held := s.metric("buffered_bytes"); held > 3<<19 {
		t.Errorf("the relay took the flood, and holds %v bytes", held)
	}
	slow.write(wire.Record{Kind: wire.Leave}.Append(wire.Header{Received: slow.received}.Append(nil)))
	slow.close()
}

func TestAPeerThatHasStoppedReadingIsNotWaitedFor(t *testing.T) {
	// At the fair rate, the backlog would not fill in the time that the test waits.
	s := watched(t, relay.Options{Backlog: 2 << 20, Grace: 6 * time.Second})
	flooder, stopped := reading(s)
	flood(flooder, 2, 120)
	roomtest.Await(t, "the reader to be dropped", func() bool {
		// It still shows signs of life. A write fails once it has been dropped.
		_ = stopped.ws.Write(t.Context(), websocket.MessageBinary, wire.Header{Received: stopped.received}.Append(nil))
		return s.metric(`departures_total{reason="slow"}`) == 1
	})
	stopped.close()
}

func TestHeavyPeersDoNotWaitForEachOther(t *testing.T) {
	s := watched(t, relay.Options{})
	peers := []*network.Conn{s.join("A", network.Peer), s.join("A", network.Peer)}
	// Each acknowledges something, and so counts as reading.
	peers[0].Send(2, nil)
	roomtest.Expect(t, peers[1], "1> ")
	peers[1].Send(1, nil)
	roomtest.Expect(t, peers[0], "joined 2", "2> ")
	const parts = 180
	flood(peers[0], 2, parts)
	flood(peers[1], 1, parts)
	roomtest.Await(t, "both floods to be taken", func() bool { return peers[0].Backlog()+peers[1].Backlog() == 0 })
	// Their own rates account for under a second. Waiting until the other no longer counts as reading would be six.
	if slowed := s.metric("slowed_seconds_total"); slowed > 4 {
		t.Errorf("they were slowed for %v seconds", slowed)
	}
	for _, peer := range peers {
		for range parts {
			if m := roomtest.Next(t, peer); len(m.Data) != floodPart {
				t.Fatalf("in place of a part came %s", roomtest.Describe(m))
			}
		}
	}
}
