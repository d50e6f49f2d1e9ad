//go:build !js

package relay_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/network/internal/roomtest"
	"github.com/weft-engine/weft/packages/network/internal/wire"
	"github.com/weft-engine/weft/packages/network/relay"
)

// guess tries until it is told to wait, which must be after the burst of 25 and the one in two seconds that follow.
func guess(t *testing.T, try func(i int) wire.Bye) {
	t.Helper()
	start, answered := time.Now(), 0
	for ; try(answered).Reason == wire.Denied; answered++ {
		if answered > 26+int(time.Since(start).Seconds()/2) {
			t.Fatalf("%d guesses were answered", answered)
		}
	}
	if answered < 24 {
		t.Fatalf("only %d guesses were answered", answered)
	}
	// One more, as soon as it is allowed, leaves the address with the whole wait before it.
	roomtest.Await(t, "another guess to be answered", func() bool { return try(answered).Reason == wire.Denied })
}

func TestGuessesAreSlowedByAddress(t *testing.T) {
	s := watched(t, relay.Options{Proxies: trusting()})
	guesser, right := from("192.0.2.1"), wire.Hello{Password: "sesame"}
	neighbour, _ := s.hello("LOCKED", guesser, right)
	guess(t, func(i int) wire.Bye {
		_, bye := s.hello("LOCKED", guesser, wire.Hello{Password: fmt.Sprint(i)})
		return bye
	})

	// Now no answer depends on the room: not for the right password, nor for a code that is free.
	_, lucky := s.hello("LOCKED", guesser, right)
	_, free := s.hello("FREE", guesser, right)
	_, forged := s.hello("LOCKED", from("198.51.100.7, 192.0.2.1"), right)
	if lucky.Reason != wire.Throttled || free != lucky || forged != lucky {
		t.Errorf("a guesser was answered %q, %q and %q", lucky, free, forged)
	}
	if _, bye := s.hello("LOCKED", from("192.0.2.2"), right); bye.Reason != 0 {
		t.Errorf("another address was refused: %v", bye)
	}
	if _, bye := s.hello("LOCKED", guesser, wire.Hello{Password: "sesame", Resume: true, Key: neighbour.key}); bye.Reason != 0 {
		t.Errorf("a member at the guesser's address could not resume: %v", bye)
	}
}

func TestGuessedCodesAreSlowedWhateverAddressIsClaimed(t *testing.T) {
	s := watched(t, relay.Options{})
	guess(t, func(i int) wire.Bye {
		claim := fmt.Sprint("192.0.2.", i)
		_, bye := s.hello(fmt.Sprint("CODE", i), http.Header{"X-Forwarded-For": {claim}, "X-Real-Ip": {claim}}, wire.Hello{Role: wire.Client})
		return bye
	})
	// A player who shares the address only has to wait.
	s.join("honest", network.Peer)
}

func TestMakingRoomsCountsAsGuessing(t *testing.T) {
	s := watched(t, relay.Options{})
	start := time.Now()
	// Nearly all of the burst is spent on misses, which is quicker than making 2,500 rooms.
	for range 24 {
		_, _ = s.hello("NONE", nil, wire.Hello{Role: wire.Client})
	}
	for made := 0; ; made++ {
		r, bye := s.hello(fmt.Sprint("CODE", made), nil, wire.Hello{})
		if r.close(); bye.Reason == wire.Throttled {
			return
		}
		if made > 101+int(50*time.Since(start).Seconds()) {
			t.Fatalf("%d codes were tried", made)
		}
		if time.Since(start) > 10*time.Second {
			t.Skip("this machine cannot guess fast enough")
		}
	}
}

func TestKeysCannotBeGuessedOrUsedAgain(t *testing.T) {
	s := watched(t, relay.Options{})
	a := s.room("A")
	a.Password = "sesame"
	witness := roomtest.Join(t, a, network.Peer)
	first := wire.Hello{Password: "sesame", Key: wire.Key{1}}
	victim, _ := s.hello("A", nil, first)
	victim.write(frame(say("one")))
	roomtest.Expect(t, witness, "joined 2", "2: one")

	// The relay need not have noticed a cut for a member to resume.
	resume := wire.Hello{Password: "sesame", Resume: true, Key: victim.key}
	old := victim
	victim, _ = s.hello("A", nil, resume)
	expectHangUp(t, old.tcp)
	victim.write(frame(say("two")))
	roomtest.Expect(t, witness, "2: two")

	_, want := s.hello("NONE", nil, resume)
	for name, c := range map[string]struct {
		code  string
		hello wire.Hello
	}{
		"a guessed key":                    {"A", wire.Hello{Password: "sesame", Resume: true}},
		"the key of an overheard hello":    {"A", wire.Hello{Password: "sesame", Resume: true, Key: first.Key}},
		"an overheard resume":              {"A", resume},
		"the next key without a password":  {"A", wire.Hello{Resume: true, Key: victim.key}},
		"the next key in a different room": {"CALM", wire.Hello{Resume: true, Key: victim.key}},
	} {
		if _, bye := s.hello(c.code, nil, c.hello); bye != want || bye.Reason != wire.Expired {
			t.Errorf("%s gave %q, want what a room that is not there gives: %q", name, bye, want)
		}
	}
	if _, bye := s.hello("A", nil, wire.Hello{Password: "sesame", Resume: true, Key: victim.key, Role: wire.Server}); bye.Reason != wire.Malformed {
		t.Errorf("a resume in another role gave %q", bye)
	}
	victim.write(frame(say("three")))
	roomtest.Expect(t, witness, "2: three")
}

func TestResumingOverAndOverIsSlowed(t *testing.T) {
	s := watched(t, relay.Options{})
	r, start := s.member("A", wire.Peer), time.Now()
	for resumes := 0; time.Since(start) < 10*time.Second; resumes++ {
		var bye wire.Bye
		if r, bye = s.hello("A", nil, wire.Hello{Resume: true, Key: r.key}); bye.Reason == wire.Throttled {
			return
		}
		if bye.Reason != 0 || resumes > 51+int(10*time.Since(start).Seconds()) {
			t.Fatalf("resume %d gave %q", resumes, bye)
		}
	}
	t.Skip("this machine cannot resume fast enough")
}
