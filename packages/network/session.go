package network

import (
	"context"
	secure "crypto/rand"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"time"

	"github.com/weft-engine/weft/packages/network/internal/socket"
	"github.com/weft-engine/weft/packages/network/internal/wire"
)

const (
	// reachWait is how long a relay that has never answered is tried again, and throttleWait one that asks for patience.
	reachWait    = 3 * time.Second
	throttleWait = 15 * time.Second
	// greetWait bounds one try, from dialling to the welcome.
	greetWait = 8 * time.Second
)

// A session is a Conn's work in the background: one socket after another, until the place in the room is lost or left.
type session struct {
	conn  *Conn
	url   *url.URL
	hello wire.Hello
	// next is the key whose lock the hello gives.
	next    wire.Key
	welcome wire.Welcome
	began   time.Time
}

func newSession(c *Conn, url *url.URL, hello wire.Hello) *session {
	s := &session{conn: c, url: url, hello: hello, began: time.Now()}
	s.turnKeys()
	s.turnKeys()
	return s
}

func (s *session) turnKeys() {
	s.hello.Key = s.next
	_, _ = secure.Read(s.next[:]) // It never fails.
	s.hello.Next = s.next.Lock()
}

// run returns why the session ended.
func (s *session) run(ctx context.Context) error {
	lost, pause := s.began, time.Duration(0)
	for {
		tried := time.Now()
		welcomed, err := s.try(ctx)
		if welcomed {
			lost = time.Now()
			// A relay that welcomes and then hangs up must not be dialled in a tight loop.
			if lost.Sub(tried) > pause {
				pause = 0
			}
		}
		patience := reachWait
		if bye, ok := errors.AsType[wire.Bye](err); ok {
			if bye.Reason != wire.Throttled {
				return bye
			}
			patience, pause = throttleWait, max(pause, 250*time.Millisecond)
		} else if err = s.explain(err); isFinal(err) {
			return err
		}
		if s.hello.Resume {
			patience = s.welcome.Grace
		}
		if !welcomed && time.Since(lost) > patience {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(pause/2 + rand.N(pause/2+1)):
		}
		pause = min(max(2*pause, 50*time.Millisecond), time.Second)
	}
}

func isFinal(err error) bool {
	_, refused := errors.AsType[socket.Refused](err)
	return refused
}

// explain words a socket's end for a player.
func (s *session) explain(err error) error {
	if theirs, ok := errors.AsType[wire.OtherVersion](err); ok {
		return socket.Refused{Err: fmt.Errorf("the relay at %s speaks version %d of the protocol, and this game version %d", s.url.Host, int(theirs), wire.Version)}
	}
	switch {
	case errors.Is(err, wire.ErrMalformed):
		return socket.Refused{Err: fmt.Errorf("the server at %s does not speak as a relay does", s.url.Host)}
	case s.hello.Resume:
		return fmt.Errorf("the connection to the relay at %s was lost: %w", s.url.Host, err)
	}
	return fmt.Errorf("cannot reach the relay at %s: %w", s.url.Host, err)
}

// try opens one socket, and uses it for as long as it lasts.
func (s *session) try(ctx context.Context) (welcomed bool, err error) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	limit := time.AfterFunc(greetWait, hangUp)
	sock, err := s.greet(ctx)
	if !limit.Stop() && err != nil {
		err = errors.New("it does not answer")
	}
	if err != nil {
		return false, err
	}
	st := stream{session: s, socket: sock}
	err = st.run(ctx, hangUp)
	if _, told := errors.AsType[wire.Bye](err); !told {
		s.conn.mu.Lock()
		defer s.conn.mu.Unlock()
		s.conn.become(Reconnecting)
	}
	return true, err
}

func (s *session) greet(ctx context.Context) (*socket.Socket, error) {
	c := s.conn
	sock, err := socket.Dial(ctx, s.url.String())
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	c.greeted = true
	c.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	asked := time.Now()
	if err := sock.Write(s.hello.Append(nil)); err != nil {
		return nil, err
	}
	answer, err := sock.Read()
	if err != nil {
		return nil, err
	}
	welcome, err := wire.ParseAnswer(answer)
	if err != nil {
		return nil, err
	}
	return sock, s.accept(welcome, time.Since(asked))
}

func (s *session) accept(welcome wire.Welcome, trip time.Duration) error {
	c := s.conn
	c.mu.Lock()
	defer c.mu.Unlock()
	if s.hello.Resume && welcome.Member != s.welcome.Member || !c.out.acknowledge(welcome.Received) {
		return wire.ErrMalformed
	}
	c.out.rewind()
	if s.hello.Resume {
		c.resumes++
	} else {
		c.self, c.ping = Member(welcome.Member), max(trip, time.Microsecond)
	}
	s.welcome, s.hello.Resume = welcome, true
	s.turnKeys()
	c.become(Online)
	return nil
}
