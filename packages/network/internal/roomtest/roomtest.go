// Package roomtest has what the tests of the client, the relay and its command share.
package roomtest

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/packages/network"
)

// Patience is how long a test waits for what should come at once.
const Patience = 30 * time.Second

// Full reports whether long checks are to be run whole.
func Full() bool { return os.Getenv("WEFT_FULL") != "" }

// Dial starts to join a room, until the test ends.
func Dial(t testing.TB, a network.Address, as network.Role) *network.Conn {
	c := network.Dial(a, as)
	t.Cleanup(c.Close)
	return c
}

// Join joins a room, and receives the news of who is there.
func Join(t testing.TB, a network.Address, as network.Role) *network.Conn {
	t.Helper()
	c := Dial(t, a, as)
	for m := Next(t, c); m.From != c.Self(); {
		m = Next(t, c)
	}
	return c
}

// Next waits for a message.
func Next(t testing.TB, c *network.Conn) network.Message {
	t.Helper()
	for start := time.Now(); time.Since(start) < Patience; c.Wait(time.Second) {
		err := c.Err()
		if m, ok := c.Receive(); ok {
			return m
		} else if err != nil {
			t.Fatalf("member %d failed: %v", c.Self(), err)
		}
	}
	t.Fatalf("no message came for member %d, which is %v", c.Self(), c.State())
	return network.Message{}
}

// Describe words a message as "joined 2", "2: hello" or, for a private one, "2> hello".
func Describe(m network.Message) string {
	switch {
	case m.Kind != network.Data:
		return fmt.Sprintf("%v %d", m.Kind, m.From)
	case m.Private:
		return fmt.Sprintf("%d> %.60s", m.From, m.Data)
	}
	return fmt.Sprintf("%d: %.60s", m.From, m.Data)
}

// Expect waits for these messages, as [Describe] words them, and for no others among them.
func Expect(t testing.TB, c *network.Conn, want ...string) {
	t.Helper()
	for _, want := range want {
		if got := Describe(Next(t, c)); got != want {
			t.Fatalf("member %d got %q, want %q", c.Self(), got, want)
		}
	}
}

// ExpectFailure waits for a connection to fail with these words.
func ExpectFailure(t testing.TB, c *network.Conn, words string) {
	t.Helper()
	Await(t, "the connection to fail with "+words, func() bool { return c.State() == network.Failed })
	if err := c.Err(); !strings.Contains(err.Error(), words) {
		t.Fatalf("the error is %q, want %q in it", err, words)
	}
}

// Await waits for something to be so.
func Await(t testing.TB, what string, isSo func() bool) {
	t.Helper()
	for start, pause := time.Now(), time.Millisecond; !isSo(); pause = min(2*pause, 20*time.Millisecond) {
		if time.Since(start) > Patience {
			t.Fatalf("waited in vain for %s", what)
		}
		time.Sleep(pause)
	}
}
