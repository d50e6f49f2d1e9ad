//go:build !js

package relay_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/network/internal/roomtest"
	"github.com/weft-engine/weft/packages/network/internal/wire"
	"github.com/weft-engine/weft/packages/network/relay"
)

func (s *site) request(method, path string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	s.ServeHTTP(response, httptest.NewRequest(method, path, nil))
	return response
}

func (s *site) metric(name string) float64 {
	s.t.Helper()
	_, rest, _ := strings.Cut(s.request("GET", "/metrics").Body.String(), "\nweft_relay_"+name+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(text, 64)
	must(s.t, err)
	return value
}

func (s *site) awaitMetric(name string, want float64) {
	s.t.Helper()
	roomtest.Await(s.t, fmt.Sprint(name, " to be ", want), func() bool { return s.metric(name) == want })
}

func TestOnlyTheNormalFormOfACodeIsServed(t *testing.T) {
	s := watched(t, relay.Options{})
	for path, want := range map[string]int{
		"/rooms/ROOM1": 101, "/rooms/room1": 400, "/rooms/%52OOM1": 400, "/rooms/ROOM1/": 400, "/rooms/ROOM1?x": 400, "/rooms/": 400,
		"/rooms/" + strings.Repeat("A", 33): 400, "//rooms/ROOM1": 404, "/": 404, "/healthz": 200,
	} {
		if _, status := s.open(path, nil); status != want {
			t.Errorf("%s gave %d, want %d", path, status, want)
		}
	}
	if plain, posted := s.request("GET", "/rooms/A").Code, s.request("POST", "/healthz").Code; plain != 426 || posted != 405 {
		t.Errorf("a plain GET of a room gave %d, and a POST %d", plain, posted)
	}
}

func TestOrigins(t *testing.T) {
	listed, open := watched(t, relay.Options{Origins: []string{"https://game.example", "*.example.org"}}), newSite(t, relay.Options{})
	for origin, want := range map[string]int{
		"": 101, "https://game.example": 101, "http://www.example.org": 101,
		"http://game.example": 403, "https://game.example.evil.test": 403, "null": 403,
	} {
		header := http.Header{"Origin": {origin}}
		if _, status := listed.open("/rooms/A", header); status != want {
			t.Errorf("%q gave %d, want %d", origin, status, want)
		}
		open.connect("A", header)
	}
}

func TestAnotherVersionIsToldBoth(t *testing.T) {
	r := watched(t, relay.Options{}).connect("A", nil)
	r.write([]byte("WEFT\x07 and whatever version 7 puts here"))
	if _, err := wire.ParseAnswer(r.read()); !strings.Contains(fmt.Sprint(err), "the relay speaks version 1 of the protocol, and the game version 7") {
		t.Errorf("the answer is %v", err)
	}
}

func TestTheGraceRunsOut(t *testing.T) {
	t.Parallel()
	s := newSite(t, relay.Options{Grace: 1500 * time.Millisecond})
	stays := s.join("A", network.Peer)
	// This one's socket stays open, and says nothing.
	mute := s.member("A", wire.Peer)
	roomtest.Expect(t, stays, "joined 2", "away 2")
	roomtest.Expect(t, roomtest.Dial(t, s.room("A"), network.Peer), "joined 1", "joined 2", "joined 3", "away 2", "left 2")
	if _, bye := s.hello("A", nil, wire.Hello{Resume: true, Key: mute.key}); bye.Reason != wire.Expired {
		t.Errorf("a late resume gave %v", bye.Reason)
	}
	roomtest.Expect(t, stays, "joined 3", "left 2")
}

func TestAnEmptyRoomIsForgotten(t *testing.T) {
	t.Parallel()
	s := newSite(t, relay.Options{AddressRooms: 1})
	a := s.room("A")
	for _, a.Password = range []string{"first", "second"} {
		c := roomtest.Dial(t, a, network.Peer)
		roomtest.Expect(t, c, "joined 1")
		c.Close()
		s.awaitMetric("rooms", 0)
	}
}

func TestAHelloWhoseWelcomeWasLostMakesNoSecondMember(t *testing.T) {
	s := watched(t, relay.Options{})
	hello := wire.Hello{Role: wire.Server, Key: wire.Key{1}}
	for range 2 {
		r, bye := s.hello("A", nil, hello)
		if r.close(); bye.Reason != 0 {
			t.Fatal(bye)
		}
	}
	if joins := s.metric("joins_total"); joins != 2+1 {
		t.Errorf("%v have joined", joins)
	}
}

func TestShutdownDeliversAndSaysWhy(t *testing.T) {
	t.Parallel()
	s := newSite(t, relay.Options{})
	c := s.join("A", network.Peer)
	c.Send(network.Everyone, []byte("in time"))
	s.awaitMetric("received_messages_total", 1)
	// This one never hangs up, so the relay drains until it is told to stop.
	stubborn := s.member("B", wire.Peer)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- s.Shutdown(ctx) }()
	roomtest.ExpectFailure(t, c, "the relay is shutting down")
	roomtest.Expect(t, c, "1: in time")
	if health, room := s.request("GET", "/healthz").Code, s.request("GET", "/rooms/A").Code; health != 503 || room != 503 {
		t.Errorf("while draining, /healthz gives %d and a room %d", health, room)
	}
	cancel()
	if err := <-done; err != nil && !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	expectHangUp(t, stubborn.tcp)
}

func TestAUsersTextStaysTextInTheLog(t *testing.T) {
	s := watched(t, relay.Options{})
	server := s.member("A", wire.Server)
	a := s.room("A")
	client := roomtest.Join(t, a, network.Client)
	server.write(frame(wire.Record{Kind: wire.Kick, Member: 2, Data: []byte("x\"\nlevel=ERROR \x1b[31m\xff")}))
	roomtest.ExpectFailure(t, client, "x\" level=ERROR  [31m\uFFFD")
	a.Password = "hunter2"
	roomtest.ExpectFailure(t, roomtest.Dial(t, a, network.Client), "password")
	roomtest.Await(t, "two lines", func() bool { return strings.Contains(s.logged(), "dropped") && strings.Contains(s.logged(), "refused") })
	if log := s.logged(); strings.Count(log, "\n") != 2 || !strings.Contains(log, `x\" level=ERROR  [31m`) || strings.Contains(log, "hunter2") {
		t.Errorf("the log is:\n%s", log)
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, options := range map[string]relay.Options{
		"the grace is 2h":          {Grace: 2 * time.Hour},
		"cannot be negative":       {HelloWait: -1},
		"the limit on rooms is -1": {Rooms: -1},
		"backlog is 5":             {Backlog: 5},
		"is no origin":             {Origins: []string{"https://game.example/"}},
	} {
		if _, err := relay.New(options); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("the error is %v, want %q in it", err, want)
		}
	}
}
