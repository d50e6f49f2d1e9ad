package main

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/network/networktest"
)

// balance runs HAProxy with the shipped file in front of two relays, and returns its address.
func balance(t *testing.T, first, second *process) string {
	program, err := exec.LookPath("haproxy")
	if err != nil {
		if program, err = exec.LookPath("/usr/sbin/haproxy"); err != nil {
			missing(t, "haproxy")
		}
	}
	// It inherits a socket, so that no other test can take its port first.
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	defer listener.Close()
	socket, err := listener.File()
	must(t, err)
	defer socket.Close()

	var log bytes.Buffer
	haproxy := exec.Command(program, "-db", "-f", "haproxy.cfg")
	haproxy.Env = append(os.Environ(), "WEFT_LISTEN=fd@3", "WEFT_RELAY_1="+first.host, "WEFT_RELAY_2="+second.host)
	haproxy.ExtraFiles, haproxy.Stdout, haproxy.Stderr = []*os.File{socket}, &log, &log
	must(t, haproxy.Start())
	t.Cleanup(func() {
		if _, _ = haproxy.Process.Kill(), haproxy.Wait(); t.Failed() {
			t.Logf("HAProxy said:\n%s", &log)
		}
	})
	return listener.Addr().String()
}

func (p *process) metric(t *testing.T, name string) (value int) {
	t.Helper()
	_, page := get(p.host, "/metrics")
	_, rest, _ := strings.Cut(page, "\nweft_relay_"+name+" ")
	_, err := fmt.Sscan(rest, &value)
	must(t, err)
	return value
}

func TestHAProxyKeepsEachRoomTogether(t *testing.T) {
	t.Parallel()
	const rooms = 24
	first, second := start(t), start(t)
	front := balance(t, first, second)
	// Half come through a second HAProxy, which has seen none of the rooms, so only the hash can bring them together.
	proxy := networktest.NewProxy(t, "ws://"+balance(t, first, second), 0, 0)

	var pairs [rooms][2]*network.Conn
	for i := range pairs {
		pairs[i] = [2]*network.Conn{join(t, front, fmt.Sprint("ROOM", i)), join(t, proxy.URL, fmt.Sprint("room-", i))}
		if self := pairs[i][1].Self(); self != 2 {
			t.Fatalf("the second in room %d is member %d: %v", i, self, pairs[i][1].Err())
		}
	}
	if a, b := first.metric(t, "rooms"), second.metric(t, "rooms"); a+b != rooms || min(a, b) < rooms/6 {
		t.Errorf("the relays have %d and %d rooms", a, b)
	}

	proxy.Cut()
	for i, pair := range pairs {
		pair[1].Send(network.Everyone, fmt.Append(nil, "back in ", i))
		hear(t, pair[0], fmt.Sprint("back in ", i))
	}
	if resumes := first.metric(t, "resumes_total") + second.metric(t, "resumes_total"); resumes != rooms {
		t.Errorf("%d of %d resumed", resumes, rooms)
	}
	health, _ := get(front, "/healthz")
	if metrics, _ := get(front, "/metrics"); health != 200 || metrics != 404 {
		t.Errorf("through HAProxy, /healthz gives %d and /metrics %d", health, metrics)
	}
}

func TestHAProxyPassesOnTheAddress(t *testing.T) {
	t.Parallel()
	flags := []string{"--trust-proxy", "127.0.0.1", "--max-address-connections", "2"}
	front := balance(t, start(t, flags...), start(t, flags...))
	var statuses []int
	for i, source := range []byte{2, 2, 2, 3} {
		dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, source)}}
		ws, response, err := websocket.Dial(context.Background(), "ws://"+front+"/rooms/A", &websocket.DialOptions{
			HTTPClient: &http.Client{Transport: &http.Transport{DialContext: dialer.DialContext}},
			HTTPHeader: http.Header{"X-Forwarded-For": {fmt.Sprint("192.0.2.", i)}},
		})
		if response == nil {
			t.Fatal(err)
		}
		if statuses = append(statuses, response.StatusCode); err == nil {
			t.Cleanup(func() { _ = ws.CloseNow() })
		}
	}
	if want := []int{101, 101, 429, 101}; !slices.Equal(statuses, want) {
		t.Errorf("the statuses are %v, want %v", statuses, want)
	}
}

func TestHAProxyMovesNoRoomWhenARelayGoesAndComesBack(t *testing.T) {
	if os.Getenv("WEFT_FULL") == "" {
		t.Skip("it waits for health checks: set WEFT_FULL")
	}
	t.Parallel()
	first, second := start(t), start(t)
	front := balance(t, first, second)
	// HAProxy gives up on a relay at once if its very first check fails, so let that pass.
	time.Sleep(1200 * time.Millisecond)
	second.stop(t, os.Interrupt)
	const rooms = 16
	for i := range rooms {
		if err := join(t, front, fmt.Sprint("OLD", i)).Err(); err != nil {
			t.Fatalf("room %d was not made on the relay that is left: %v", i, err)
		}
	}

	second = start(t, "--listen", second.host)
	await(t, "the second relay to get a room", func() bool {
		c := join(t, front, network.NewCode())
		defer c.Close()
		return second.metric(t, "rooms") > 0
	})
	for i := range rooms {
		if self := join(t, front, fmt.Sprint("OLD", i)).Self(); self != 2 {
			t.Errorf("the second in room %d is member %d", i, self)
		}
	}
}
