package network_test

import (
	"os"
	"strings"
	"testing"

	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/network/internal/roomtest"
)

func TestInABrowser(t *testing.T) {
	a := network.Address{Relay: os.Getenv("WEFT_TEST_RELAY"), Room: "test", Password: "wrong"}
	if a.Relay == "" {
		t.Skip("TestTheBrowsersSocket runs it")
	}
	down := roomtest.Dial(t, network.Address{Relay: os.Getenv("WEFT_TEST_DOWN"), Room: "test"}, network.Peer)
	roomtest.ExpectFailure(t, roomtest.Dial(t, a, network.Peer), "the password for room TEST is wrong")

	a.Password = "sesame"
	c := roomtest.Join(t, a, network.Peer)
	c.Send(1, []byte("cut me"))
	if m := roomtest.Next(t, c); string(m.Data) != strings.Repeat("x", network.MaxMessage) {
		t.Fatalf("after the cut came %s", roomtest.Describe(m))
	}
	c.Send(1, []byte("heard"))
	c.Close()

	roomtest.ExpectFailure(t, down, "cannot reach the relay at 127.0.0.1:")
}
