//go:build !js

package network_test

import (
	"bytes"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/network/internal/roomtest"
	"github.com/weft-engine/weft/packages/network/networktest"
)

func room(t *testing.T) network.Address {
	return network.Address{Relay: networktest.Relay(t), Room: "test"}
}

// through returns the same room behind a proxy.
func through(t *testing.T, a network.Address, delay, jitter time.Duration) (network.Address, *networktest.Proxy) {
	proxy := networktest.NewProxy(t, a.Relay, delay, jitter)
	a.Relay = proxy.URL
	return a, proxy
}

func TestPeersHearEachOtherAndThemselves(t *testing.T) {
	t.Parallel()
	a := room(t)
	first, second := roomtest.Join(t, a, network.Peer), roomtest.Join(t, a, network.Peer)
	third := roomtest.Dial(t, a, network.Peer)
	third.Send(network.Everyone, []byte("early"))
	third.Send(1, []byte("secret"))
	third.Send(99, []byte("to nobody"))
	third.Kick(1, "peers cannot")
	third.Send(network.Everyone, nil)
	roomtest.Expect(t, third, "joined 1", "joined 2", "joined 3", "3: early", "3: ")
	roomtest.Expect(t, first, "joined 2", "joined 3", "3: early", "3> secret", "3: ")
	roomtest.Expect(t, second, "joined 3", "3: early", "3: ")

	second.Send(network.Everyone, []byte("last words"))
	second.Close()
	if second.State() != network.Offline || second.Err() != nil {
		t.Errorf("after Close the state is %v, with %v", second.State(), second.Err())
	}
	roomtest.Expect(t, roomtest.Dial(t, a, network.Peer), "joined 1", "joined 3", "joined 4")
	roomtest.Expect(t, first, "2: last words", "left 2", "joined 4")
}

func TestClientsReachOnlyTheirServer(t *testing.T) {
	t.Parallel()
	a := room(t)
	server, first := roomtest.Join(t, a, network.Server), roomtest.Join(t, a, network.Client)
	second := roomtest.Dial(t, a, network.Client)
	roomtest.Expect(t, second, "joined 1", "joined 3")
	second.Send(2, []byte("to another client"))
	second.Kick(2, "clients cannot")
	second.Send(network.Everyone, []byte("a"))
	second.Send(1, []byte("b"))
	roomtest.Expect(t, server, "joined 2", "joined 3", "3: a", "3> b")

	server.Send(network.Everyone, []byte("all"))
	server.Send(3, []byte("you"))
	server.Kick(3, "no \x1b[2Jcheating\n")
	roomtest.Expect(t, second, "1: all", "1> you")
	roomtest.ExpectFailure(t, second, "put you out of the room: no  [2Jcheating ")
	roomtest.Expect(t, server, "left 3")

	server.Send(network.Everyone, []byte("the end"))
	server.Close()
	roomtest.ExpectFailure(t, first, "the server has left")
	roomtest.Expect(t, first, "1: all", "1: the end", "left 1")
	roomtest.Expect(t, roomtest.Dial(t, a, network.Server), "joined 1")
}

func TestRefusalsSayWhy(t *testing.T) {
	t.Parallel()
	relay := networktest.Relay(t)
	roomtest.Join(t, network.Address{Relay: relay, Room: "peers", Password: "sesame"}, network.Peer)
	roomtest.Join(t, network.Address{Relay: relay, Room: "served"}, network.Server)
	for _, c := range []struct {
		relay, room, password string
		role                  network.Role
		want                  string
	}{
		{relay, "peers", "", network.Peer, "the password for room PEERS is wrong"},
		{relay, "peers", "Sesame", network.Peer, "the password for room PEERS is wrong"},
		{relay, "peers", "sesame", network.Client, "one of peers"},
		{relay, "served", "", network.Peer, "is a server's"},
		{relay, "served", "", network.Server, "there is a room SERVED already"},
		{relay, "served", "unasked", network.Client, "there is no room SERVED, or the password is wrong"},
		{relay, "none", "", network.Client, "there is no room NONE, or the password is wrong"},
		{relay, "", "", network.Peer, "no room's code"},
		{relay, "../metrics", "", network.Peer, "no room's code"},
		{relay, strings.Repeat("a", 33), "", network.Peer, "1 to 32"},
		{relay, "a", strings.Repeat("a", 257), network.Peer, "longer than 256"},
		{relay + "/wrong", "a", "", network.Peer, "HTTP status 404"},
		{relay + "?x=1", "a", "", network.Peer, "cannot have a user, a query"},
		{strings.Replace(relay, "ws:", "wss:", 1), "a", "", network.Peer, "does not speak TLS"},
		{strings.Replace(relay, "ws:", "ftp:", 1), "a", "", network.Peer, "must start with ws://"},
		{"ws://", "a", "", network.Peer, "no relay's URL"},
		{"", "a", "", network.Peer, "no relay is named"},
	} {
		roomtest.ExpectFailure(t, roomtest.Dial(t, network.Address{Relay: c.relay, Room: c.room, Password: c.password}, c.role), c.want)
	}
}

func TestAddressesAsPeopleWriteThem(t *testing.T) {
	t.Parallel()
	host := strings.TrimPrefix(networktest.Relay(t), "ws://")
	for i, a := range []network.Address{
		{Relay: "ws://" + host, Room: "ROOM1"}, {Relay: "HTTP://" + host + "/", Room: "room1"}, {Relay: " " + host + "\n", Room: " Ro-om_ 1\r\n"},
	} {
		if self := roomtest.Join(t, a, network.Peer).Self(); int(self) != i+1 {
			t.Errorf("%+v is member %d, so it is in another room", a, self)
		}
	}
}

func TestNewCodesDiffer(t *testing.T) {
	seen, form := map[string]bool{}, regexp.MustCompile(`^[^AEIOUYL0158]{8}$`)
	for range 200 {
		code := network.NewCode()
		if seen[code] || !form.MatchString(code) {
			t.Fatalf("the code %q is repeated, or can be misread", code)
		}
		seen[code] = true
	}
}

func TestACutLosesNothing(t *testing.T) {
	t.Parallel()
	a := room(t)
	far, proxy := through(t, a, 20*time.Millisecond, 5*time.Millisecond)
	steady, shaky := roomtest.Join(t, a, network.Peer), roomtest.Join(t, far, network.Peer)
	if ping := shaky.Ping(); ping < 40*time.Millisecond {
		t.Errorf("the ping is %v through 20 ms each way", ping)
	}
	steady.Send(network.Everyone, []byte("down"))
	roomtest.Expect(t, steady, "joined 2", "1: down")
	proxy.Cut()
	shaky.Send(network.Everyone, []byte("up"))
	roomtest.Expect(t, shaky, "1: down", "2: up")
	roomtest.Expect(t, steady, "away 2", "back 2", "2: up")

	proxy.Cut()
	shaky.Send(network.Everyone, []byte("closed while cut"))
	shaky.Close()
	roomtest.Expect(t, steady, "away 2", "back 2", "2: closed while cut", "left 2")
}

func TestLargeTransfer(t *testing.T) {
	t.Parallel()
	a := room(t)
	server, client := roomtest.Join(t, a, network.Server), roomtest.Join(t, a, network.Client)
	// More than a Conn holds unread, so that it must stop reading and start again.
	const parts = 100
	part := func(i int) []byte { return bytes.Repeat([]byte{byte(i)}, network.MaxMessage) }
	for i := range parts {
		server.Send(network.Everyone, part(i))
	}
	roomtest.Await(t, "the relay to take it all", func() bool { return server.Backlog() == 0 })
	for i := range parts {
		if !bytes.Equal(roomtest.Next(t, client).Data, part(i)) {
			t.Fatalf("part %d is wrong", i)
		}
	}
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "longer than MaxMessage") {
			t.Errorf("a message that is too long gave %s", got)
		}
	}()
	server.Send(network.Everyone, make([]byte, network.MaxMessage+1))
}

func TestTheBacklogIsBounded(t *testing.T) {
	t.Parallel()
	mute, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer mute.Close()
	c := roomtest.Dial(t, network.Address{Relay: mute.Addr().String(), Room: "a"}, network.Peer)
	part := make([]byte, network.MaxMessage)
	for range 1030 {
		c.Send(network.Everyone, part)
	}
	roomtest.ExpectFailure(t, c, "sends faster than the connection can carry")
}

func TestARelayThatNeverComesUpIsGivenUp(t *testing.T) {
	t.Parallel()
	down := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "later", http.StatusBadGateway) }))
	defer down.Close()
	roomtest.ExpectFailure(t, roomtest.Dial(t, network.Address{Relay: down.URL, Room: "a"}, network.Peer), "cannot reach the relay at 127.0.0.1:")
}

func TestARedirectIsNotFollowed(t *testing.T) {
	t.Parallel()
	moved := httptest.NewServer(http.RedirectHandler(networktest.Relay(t)+"/rooms/A", http.StatusFound))
	defer moved.Close()
	roomtest.ExpectFailure(t, roomtest.Dial(t, network.Address{Relay: moved.URL, Room: "a", Password: "secret"}, network.Peer), "HTTP status 302")
}

// The count takes in every goroutine: the client's, the proxy's and the relay's.
func TestASteadyExchangeAllocatesNothing(t *testing.T) {
	if racing {
		t.Skip("the race detector empties pools")
	}
	a, _ := through(t, room(t), 0, 0)
	c := roomtest.Join(t, a, network.Peer)
	message := make([]byte, 100)
	exchange := func() {
		c.Send(network.Everyone, message)
		for _, ok := c.Receive(); !ok; _, ok = c.Receive() {
			c.Wait(time.Second)
		}
	}
	if n := testing.AllocsPerRun(300, exchange); n != 0 {
		t.Errorf("a message there and back allocates %v times", n)
	}
}
