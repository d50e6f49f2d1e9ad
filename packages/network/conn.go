package network

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/weft-engine/weft/packages/network/internal/socket"
	"github.com/weft-engine/weft/packages/network/internal/wire"
)

const (
	// mostUnread is how much can wait for Receive before the Conn stops reading, and leaves the relay to keep the rest.
	mostUnread = 4 << 20
	// mostBacklog is how much can wait to be sent before the Conn fails.
	mostBacklog = 64 << 20
	// closeWait bounds Close.
	closeWait = 3 * time.Second
	// firstBuffer spares an ordinary game from ever growing one.
	firstBuffer = 16 << 10
)

// A Conn is a place in a room. It outlives its sockets: when one is cut, it opens another and goes on, with nothing
// lost, repeated or out of order. Every member sees the room's messages, joins and leavings in one and the same order.
//
// Only one goroutine at a time can use [Conn.Receive] and [Conn.Wait]. Any can use the rest.
type Conn struct {
	code string
	role Role
	// stop ends the background work, and done is closed when that has ended.
	stop context.CancelFunc
	done chan struct{}
	// toSend wakes the writer, toReceive wakes Wait, and toRead wakes a reader that found the inbox full.
	toSend, toReceive, toRead signal

	mu      sync.Mutex
	state   State
	changed bool
	err     error
	self    Member
	ping    time.Duration
	resumes int
	// greeted is set once the relay may know of us, and leaving once the game has let go.
	greeted, leaving bool
	out              outbox
	inbox            []byte

	// Receive swaps its batch for the inbox, so that the data which it returns lies still.
	batch, unread []byte
	timer         *time.Timer
}

// Dial starts to join a room, and returns at once. A bad address makes a Conn that has [Failed].
// Messages can be sent straight away. Call [Conn.Close] when done.
func Dial(a Address, as Role) *Conn {
	ctx, stop := context.WithCancel(context.Background())
	c := &Conn{
		role: as, stop: stop, done: make(chan struct{}), state: Connecting,
		toSend: newSignal(), toReceive: newSignal(), toRead: newSignal(),
		out:   outbox{records: make([]byte, 0, firstBuffer)},
		inbox: make([]byte, 0, firstBuffer), batch: make([]byte, 0, firstBuffer),
		timer: time.NewTimer(0),
	}
	code, url, err := a.resolve()
	if c.code = code; err != nil {
		c.finish(err)
		return c
	}
	s := newSession(c, url, wire.Hello{Role: wire.Role(as), Password: a.Password})
	go func() { c.finish(s.run(ctx)) }()
	return c
}

// Send queues a copy of a message for a member, or for [Everyone]. It never blocks. A message for a member that is
// not there is discarded, as is one sent after the connection has ended. With 64 MiB of [Conn.Backlog] the connection fails.
// It panics if data is longer than [MaxMessage].
func (c *Conn) Send(to Member, data []byte) {
	if len(data) > MaxMessage {
		panic(fmt.Sprintf("network: a message of %d bytes is longer than MaxMessage, %d: send it in parts", len(data), MaxMessage))
	}
	c.queue(wire.Record{Kind: wire.Send, Member: uint32(to), Data: data})
}

// Kick puts a client out of a server's room, after what was sent to it. Its [Conn.Err] gives the first 400 or so bytes
// of why. The relay ignores a kick from any but the [Server].
func (c *Conn) Kick(m Member, why string) {
	c.queue(wire.Record{Kind: wire.Kick, Member: uint32(m), Data: []byte(wire.Plain(why))})
}

func (c *Conn) queue(r wire.Record) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.leaving || c.state == Failed:
	case c.out.size() > mostBacklog:
		c.fail(fmt.Errorf("the game sends faster than the connection can carry: %d MiB are waiting", mostBacklog>>20))
		c.stop()
	default:
		c.out.add(r)
		c.toSend.raise()
	}
}

// Receive returns the next message, if one has come. It never blocks. What came before a failure can still be received.
func (c *Conn) Receive() (Message, bool) {
	if len(c.unread) == 0 {
		c.mu.Lock()
		c.batch, c.inbox = c.inbox, c.batch[:0]
		c.mu.Unlock()
		if c.unread = c.batch; len(c.unread) == 0 {
			return Message{}, false
		}
		c.toRead.raise()
	}
	var r wire.Record
	r, c.unread, _ = wire.ParseRecord(c.unread)
	if r.Kind == wire.Private {
		return Message{Kind: Data, From: Member(r.Member), Private: true, Data: r.Data}, true
	}
	return Message{Kind: Kind(r.Kind), From: Member(r.Member), Data: r.Data}, true
}

// Wait returns when there is something to receive, when the state has changed since the last Wait, or when the time is up.
// In a browser, where nothing arrives while Go is running, it gives the page its turn.
func (c *Conn) Wait(most time.Duration) {
	c.timer.Reset(max(most, socket.ShortestWait))
	defer c.timer.Stop()
	for !c.hasNews() {
		select {
		case <-c.toReceive:
		case <-c.timer.C:
			return
		}
	}
}

func (c *Conn) hasNews() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	changed := c.changed
	c.changed = false
	return changed || len(c.unread) > 0 || len(c.inbox) > 0
}

// Backlog returns how many bytes have been sent that the relay has not yet taken, with a few more for each message.
// A large transfer should wait while it is high, since later messages queue behind it.
func (c *Conn) Backlog() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.out.size()
}

// Self returns which member this is, or 0 until it has joined.
func (c *Conn) Self() Member {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.self
}

// State returns how the connection is.
func (c *Conn) State() State {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.state
}

// Ping returns the round trip to the relay, smoothed over the last few seconds, or 0 until it has joined.
func (c *Conn) Ping() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.ping
}

// Err returns why the connection has [Failed], in words for a player, or nil if it has not.
func (c *Conn) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

// Close leaves the room for good. It waits up to three seconds for the relay to take what was sent.
// The state is then [Offline], unless it had failed before. It can be called again.
func (c *Conn) Close() {
	c.leave()
	limit := time.AfterFunc(closeWait, c.stop)
	defer limit.Stop()
	<-c.done
}

func (c *Conn) leave() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.leaving || c.state == Failed {
		return
	}
	c.leaving = true
	c.become(Offline)
	if !c.greeted && c.out.size() == 0 {
		c.stop()
	}
	c.out.add(wire.Record{Kind: wire.Leave})
	c.toSend.raise()
	c.toRead.raise()
}

func (c *Conn) finish(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.fail(err)
	c.out = outbox{}
	c.stop()
	close(c.done)
}

// fail and become are called with the lock held. Offline and Failed are final.
func (c *Conn) fail(err error) {
	if c.become(Failed) {
		c.err = err
	}
}

func (c *Conn) become(state State) bool {
	if c.state == Offline || c.state == Failed || c.state == state {
		return false
	}
	c.state, c.changed = state, true
	c.toReceive.raise()
	return true
}

// A signal wakes one goroutine, now or when it next waits.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
