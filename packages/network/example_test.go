//go:build !js

package network_test

import (
	"context"
	"fmt"
	"log"
	"net"
	"testing"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/network/networktest"
	"github.com/weft-engine/weft/packages/network/relay"
	"github.com/weft-engine/weft/phases"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleDial() {
	server, err := relay.New(relay.Options{Rooms: 1})
	check(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	go func() { check(server.Serve(listener)) }()
	defer func() { check(server.Shutdown(context.Background())) }()
	url := listener.Addr().String()

	conn := network.Dial(network.Address{Relay: url, Room: network.NewCode()}, network.Peer)
	defer conn.Close()
	conn.Send(network.Everyone, []byte("hello"))
	for heard := 0; heard < 2 && conn.Err() == nil; conn.Wait(10 * time.Millisecond) {
		for m, ok := conn.Receive(); ok; m, ok = conn.Receive() {
			fmt.Printf("%v %d %q\n", m.Kind, m.From, m.Data)
			heard++
		}
	}
	// Output:
	// joined 1 ""
	// data 1 "hello"
}

// Chat is a game that speaks through the link for itself.
type Chat struct{ Heard *[]string }

func (Chat) Info() core.Info {
	return core.Info{Name: "chat", Needs: []core.Package{network.Package{}}}
}

func (c Chat) Register(r *core.Registrar) { r.System(phases.PreRender, c.talk) }

func (c Chat) talk(link *network.Link) error {
	conn := link.Conn()
	if conn == nil {
		return nil
	}
	for m, ok := conn.Receive(); ok; m, ok = conn.Receive() {
		switch {
		case m.Kind == network.Joined && m.From != conn.Self():
			conn.Send(m.From, []byte("hello"))
		case m.Kind == network.Data:
			*c.Heard = append(*c.Heard, string(m.Data))
		}
	}
	if err := conn.Err(); err != nil {
		return link.Fail(err)
	}
	return nil
}

func TestChatUnderLag(t *testing.T) {
	t.Parallel()
	url := networktest.Relay(t)
	proxy := networktest.NewProxy(t, url, 30*time.Millisecond, 10*time.Millisecond)

	var heard []string
	near, err := core.New([]string{"--relay", url, "--room", "test"}, Chat{Heard: &heard})
	check(err)
	defer near.Close()
	far, err := core.New([]string{"--relay", proxy.URL, "--room", "test"}, Chat{Heard: &heard})
	check(err)
	defer far.Close()

	for frame := 0; len(heard) < 2; frame++ {
		if frame == 8 {
			proxy.Cut()
		}
		if frame == 1000 {
			t.Fatal("they did not both hear each other")
		}
		check(near.Step(1))
		check(far.Step(1))
		time.Sleep(time.Second / 60)
	}
}
