package networktest

import (
	"io"
	"math/rand/v2"
	"net"
	"net/url"
	"sync"
	"testing"
	"time"
)

// A Proxy stands between games and a relay as a bad network would: it delays what passes, keeping it in order, and can be cut.
type Proxy struct {
	// URL is what a game takes as its relay.
	URL string

	target        string
	delay, jitter time.Duration

	mu      sync.Mutex
	open    map[net.Conn]struct{}
	stopped bool
	running sync.WaitGroup
}

// NewProxy starts a proxy on loopback to the relay at a URL, until the test ends. All that passes, in either direction,
// is late by delay and by up to jitter more, so a round trip to the relay takes twice that.
func NewProxy(t testing.TB, relay string, delay, jitter time.Duration) *Proxy {
	t.Helper()
	target, err := url.Parse(relay)
	if err != nil || target.Port() == "" {
		t.Fatalf("networktest: %q is no URL with a port", relay)
	}
	listener := listen(t)
	p := &Proxy{target: target.Host, delay: delay, jitter: jitter, open: map[net.Conn]struct{}{}}
	target.Host = listener.Addr().String()
	p.URL = target.String()
	p.running.Go(func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			p.running.Go(func() { p.serve(near) })
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		p.mu.Lock()
		p.stopped = true
		p.mu.Unlock()
		p.Cut()
		p.running.Wait()
	})
	return p
}

// Cut breaks every connection that is open, and loses what was on its way. New ones can be made at once.
func (p *Proxy) Cut() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for conn := range p.open {
		_ = conn.Close()
	}
	clear(p.open)
}

func (p *Proxy) serve(near net.Conn) {
	defer near.Close()
	far, err := net.Dial("tcp", p.target)
	if err != nil {
		return
	}
	defer far.Close()
	p.mu.Lock()
	if p.stopped {
		p.mu.Unlock()
		return
	}
	p.open[near], p.open[far] = struct{}{}, struct{}{}
	p.mu.Unlock()

	var both sync.WaitGroup
	both.Go(func() { p.carry(near, far) })
	p.carry(far, near)
	both.Wait()

	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.open, near)
	delete(p.open, far)
}

// carry copies one direction through a ring, so that a test can count the game's allocations while it runs.
func (p *Proxy) carry(to, from net.Conn) {
	type packet struct {
		size int
		due  time.Time
	}
	ring := make([]byte, 1<<20)
	flying, landed := make(chan packet, 4096), make(chan int, 4096+2)
	var delivery sync.WaitGroup
	delivery.Go(func() {
		at := 0
		var out io.Writer = to
		for next := range flying {
			time.Sleep(time.Until(next.due))
			if _, err := out.Write(ring[at : at+next.size]); err != nil {
				out = io.Discard
			}
			at = (at + next.size) % len(ring)
			landed <- next.size
		}
		_ = to.Close()
	})
	for at, free := 0, len(ring); ; {
		for free == 0 || len(landed) > 0 {
			free += <-landed
		}
		n, err := from.Read(ring[at:min(at+free, len(ring))])
		if n > 0 {
			flying <- packet{n, time.Now().Add(p.delay + rand.N(max(p.jitter, 0)+1))}
			at, free = (at+n)%len(ring), free-n
		}
		if err != nil {
			break
		}
	}
	close(flying)
	delivery.Wait()
}
