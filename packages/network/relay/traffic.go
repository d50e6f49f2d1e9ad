package relay

import (
	"errors"
	"time"

	"github.com/weft-engine/weft/packages/network/internal/wire"
)

const (
	// ackWait is how long an acknowledgement waits for a frame that is going its way.
	ackWait = 20 * time.Millisecond
	// longestPause is how long a slowed reader goes without seeing whether its link is still wanted.
	longestPause = 50 * time.Millisecond
	// turn is how many records one member can have passed on before the others in its room get the lock.
	turn = 64
)

// errOver ends a reader whose member has gone, or has another link.
var errOver = errors.New("the link is no longer wanted")

// read takes the member's frames until the socket or the member's need of it ends.
func (l *link) read() {
	m, store := l.member, &l.relay.packets
	var err error
	for err == nil {
		var frame *packet
		if frame, err = l.receive(store, wire.MaxFrame); err == nil {
			err = l.take(frame.bytes)
			store.put(frame)
		}
	}
	if errors.Is(err, wire.ErrMalformed) {
		m.room.do(func() {
			if m.link == l {
				m.room.drop(m, wire.Bye{Reason: wire.Malformed, Text: "the game sent the relay a message that is malformed or too long"})
			}
		})
	} else if !errors.Is(err, errOver) {
		return
	}
	l.linger()
}

// take acts on a frame. It sleeps while the member is over its rates, and so the socket is not read, and the sender is slowed.
func (l *link) take(frame []byte) error {
	header, records, err := wire.ParseHeader(frame)
	if err != nil {
		return err
	}
	for first := &header; ; first = nil {
		var pause time.Duration
		if records, pause, err = l.takeTurn(first, records); err != nil {
			return err
		}
		l.relay.shed()
		if pause > 0 {
			pause = min(max(pause, 5*time.Millisecond), longestPause)
			l.relay.counts.slowed.Add(int64(pause))
			time.Sleep(pause)
		} else if len(records) == 0 {
			return nil
		}
	}
}

// takeTurn acts on a header, if there is one, and on some records. It returns the rest, and how long to wait before them.
func (l *link) takeTurn(header *wire.Header, records []byte) (rest []byte, pause time.Duration, err error) {
	m, relay := l.member, l.relay
	now := relay.now()
	m.room.mu.Lock()
	defer m.room.mu.Unlock()
	if m.link != l || m.gone() {
		return nil, 0, errOver
	}
	l.quiet = 0
	if header != nil {
		// A frame that carries nothing new costs as a message does.
		if len(records) == 0 && header.Received == m.queue.taken {
			m.messages.take(1)
		}
		if !m.acknowledge(header.Received, now) {
			return nil, 0, wire.ErrMalformed
		}
		if m.lock = m.nextLock; header.Stamp != 0 {
			l.stamp, l.due = header.Stamp, true
		}
	}
	if len(records) == 0 {
		pause = m.messages.wait(now)
	}
	taken, size := 0, len(records)
	for ; taken < turn && len(records) > 0 && !m.gone(); taken++ {
		if pause = m.wait(now); pause > 0 {
			break
		}
		var record wire.Record
		if record, records, err = wire.ParseRecord(records); err != nil || record.Kind.FromRelay() {
			return nil, 0, wire.ErrMalformed
		}
		m.obey(record, now)
	}
	if pause > 0 {
		m.slowedUntil = now + 2*longestPause
	}
	l.owe(taken, size-len(records))
	return records, pause, nil
}

// owe sees to it that what was taken is acknowledged. The room's lock is held.
func (l *link) owe(records, bytes int) {
	l.relay.counts.messagesIn.Add(int64(records))
	l.relay.counts.bytesIn.Add(int64(bytes))
	first := l.owedRecords == 0 && records > 0
	l.owedRecords, l.owedBytes = l.owedRecords+records, l.owedBytes+bytes
	switch {
	case l.due || l.owedRecords >= wire.AckRecords || l.owedBytes >= wire.AckBytes:
		l.due = true
		l.wake()
	case !first || len(l.member.queue.waiting()) > 0:
	case l.ackTimer == nil:
		l.ackTimer = time.AfterFunc(ackWait, l.acknowledge)
	default:
		l.ackTimer.Reset(ackWait)
	}
}

func (l *link) acknowledge() {
	l.member.room.mu.Lock()
	defer l.member.room.mu.Unlock()
	if l.owedRecords > 0 {
		l.due = true
		l.wake()
	}
}

// write sends the welcome, then frames, then the bye if there is one. Whatever gathers during one write goes in the next.
func (l *link) write() error {
	if err := l.send(l.welcome.Append(nil)); err != nil {
		return err
	}
	for {
		frame, more, last := l.compose()
		if frame != nil {
			err := l.send(frame.bytes)
			if l.relay.packets.put(frame); err != nil {
				return err
			}
		}
		if last {
			return nil
		}
		if !more {
			<-l.woken
		}
	}
}

// compose returns the next message in a borrowed packet, or nil if none is needed, and whether more is known to follow, or nothing ever will.
func (l *link) compose() (frame *packet, more, last bool) {
	m, relay := l.member, l.relay
	m.room.mu.Lock()
	defer m.room.mu.Unlock()
	// This look covers every wake so far, since they are made with the lock held.
	select {
	case <-l.woken:
	default:
	}
	if m.link != l {
		return nil, false, true
	}
	waiting := m.queue.waiting()
	if len(waiting) == 0 && m.gone() {
		frame = relay.packets.get(wire.MaxHello)
		frame.bytes = m.bye.Append(frame.bytes)
		return frame, false, true
	}
	if len(waiting) == 0 && !l.due {
		return nil, false, false
	}
	count, size := 0, 0
	for ; count < len(waiting) && (count == 0 || size+len(waiting[count].bytes) <= wire.Batch); count++ {
		size += len(waiting[count].bytes)
	}
	frame = relay.packets.get(size + wire.MaxFrame - wire.MaxRecord)
	frame.bytes = wire.Header{Received: m.received, Stamp: l.stamp}.Append(frame.bytes)
	for _, p := range waiting[:count] {
		frame.bytes = append(frame.bytes, p.bytes...)
	}
	m.queue.advance(count)
	l.owedRecords, l.owedBytes, l.stamp, l.due, l.spoke = 0, 0, 0, false, true
	relay.counts.messagesOut.Add(int64(count))
	relay.counts.bytesOut.Add(int64(size))
	return frame, count < len(waiting) || m.gone(), false
}
