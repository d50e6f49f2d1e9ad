package network

import (
	"cmp"
	"context"
	"time"

	"github.com/weft-engine/weft/packages/network/internal/socket"
	"github.com/weft-engine/weft/packages/network/internal/wire"
)

// quietBeats is how many beats without a frame mean that a socket is dead. Beats are counted, and not time, so that
// a game which was frozen does not blame the relay.
const quietBeats = 6

// A stream is the traffic on one socket. The Conn's lock guards its fields.
type stream struct {
	*session
	socket *socket.Socket

	// owedRecords and owedBytes have been received and not acknowledged.
	owedRecords, owedBytes int
	pingDue                bool
	quiet                  int
	// full is set while the reader waits for the game, when the relay's silence means nothing.
	full bool
}

// run returns why the socket ended.
func (s *stream) run(ctx context.Context, hangUp func()) error {
	// The first frame tells the relay that the welcome came, so that it retires the old key.
	s.pingDue = true
	read, written := make(chan error), make(chan struct{})
	go func() { read <- s.read(ctx) }()
	go func() {
		defer close(written)
		s.write(ctx)
	}()
	beat := time.NewTicker(wire.Beat(s.welcome.Grace))
	defer beat.Stop()
	for {
		select {
		case <-beat.C:
			if !s.beat() {
				hangUp()
			}
		case err := <-read:
			hangUp()
			<-written
			return err
		}
	}
}

func (s *stream) beat() (alive bool) {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	s.pingDue = true
	s.conn.toSend.raise()
	if !s.full {
		s.quiet++
	}
	return s.quiet <= quietBeats
}

// write leaves a failure for the reader to find, since the relay's last words may be waiting there.
func (s *stream) write(ctx context.Context) {
	frame, done := make([]byte, 0, 4096), ctx.Done()
	for {
		if frame = s.compose(frame[:0]); len(frame) > 0 {
			if s.socket.Write(frame) != nil {
				return
			}
			continue
		}
		select {
		case <-s.conn.toSend:
		case <-done:
			return
		}
	}
}

// compose returns the next frame, or nothing if none is needed.
func (s *stream) compose(frame []byte) []byte {
	c := s.conn
	c.mu.Lock()
	defer c.mu.Unlock()
	header := wire.Header{Received: s.hello.Received}
	if s.pingDue {
		header.Stamp = s.clock()
	}
	frame = header.Append(frame)
	bare := len(frame)
	if frame = c.out.fill(frame, &s.welcome); len(frame) == bare && !s.pingDue && !s.ackDue() {
		return frame[:0]
	}
	s.owedRecords, s.owedBytes, s.pingDue = 0, 0, false
	return frame
}

func (s *stream) ackDue() bool {
	return s.owedRecords >= wire.AckRecords || s.owedBytes >= wire.AckBytes
}

// clock is in microseconds, and never zero.
func (s *stream) clock() uint64 { return uint64(time.Since(s.began).Microseconds()) + 1 }

func (s *stream) read(ctx context.Context) error {
	for {
		frame, err := s.socket.Read()
		if err != nil {
			return err
		}
		if wire.IsAnswer(frame) {
			_, err := wire.ParseAnswer(frame)
			return cmp.Or(err, wire.ErrMalformed)
		}
		full, err := s.take(frame)
		if err != nil {
			return err
		}
		for ; full; full = s.stillFull() {
			select {
			case <-s.conn.toRead:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
}

// take puts a frame's records in the inbox, and reports whether that is now full.
func (s *stream) take(frame []byte) (full bool, err error) {
	header, records, err := wire.ParseHeader(frame)
	if err != nil {
		return false, err
	}
	count := 0
	for rest := records; len(rest) > 0; count++ {
		var r wire.Record
		if r, rest, err = wire.ParseRecord(rest); err != nil || !r.Kind.FromRelay() || r.Member == 0 {
			return false, wire.ErrMalformed
		}
	}

	c := s.conn
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.out.acknowledge(header.Received) {
		return false, wire.ErrMalformed
	}
	if header.Stamp != 0 {
		s.measure(header.Stamp)
	}
	if count > 0 && !c.leaving {
		c.inbox = append(c.inbox, records...)
		c.toReceive.raise()
	}
	s.hello.Received += uint64(count)
	s.quiet, s.owedRecords, s.owedBytes = 0, s.owedRecords+count, s.owedBytes+len(records)
	if s.ackDue() || c.out.next < len(c.out.records) {
		c.toSend.raise()
	}
	s.full = len(c.inbox) > mostUnread && !c.leaving
	return s.full, nil
}

func (s *stream) stillFull() bool {
	c := s.conn
	c.mu.Lock()
	defer c.mu.Unlock()
	s.full = len(c.inbox) > mostUnread && !c.leaving
	return s.full
}

// measure follows a shorter trip faster than a longer one, which is often just a frame that was held up.
func (s *stream) measure(stamp uint64) {
	now := s.clock()
	if stamp > now {
		return
	}
	c, trip := s.conn, time.Duration(now-stamp+1)*time.Microsecond
	if trip < c.ping {
		c.ping -= (c.ping - trip) / 2
	} else {
		c.ping += (trip - c.ping) / 4
	}
}
