package relay

import (
	"time"

	"github.com/weft-engine/weft/packages/network/internal/wire"
)

const (
	// clientWindow is how much of one client's can wait for its server. So a flood slows the client, and cannot get the server dropped.
	clientWindow = 256 << 10
	// stallWait is how often a member that waits for another looks again.
	stallWait = 20 * time.Millisecond
)

// A member is a place in a room, which lasts from link to link. The room's lock guards it.
type member struct {
	room *room
	id   uint32
	role wire.Role
	// Either lock lets the member back in. They are the same once its link is known to work.
	lock, nextLock wire.Lock

	// link is nil while it is away.
	link      *link
	awaySince time.Duration
	// bye is why it has gone, if it has.
	bye wire.Bye

	queue queue
	// received counts its records, and unheard is the cost of those of a client's that the server has not acknowledged.
	received uint64
	unheard  int

	messages, bytes, resumes bucket
	pace                     pace
	// Until these times it counts as reading, and as being slowed.
	readingUntil, slowedUntil time.Duration
}

func newMember(r *room, id uint32, role wire.Role) *member {
	now := r.relay.now()
	messages, bytes := float64(r.relay.options.MessageRate), float64(r.relay.options.ByteRate)
	if role == wire.Server {
		messages, bytes = 64*messages, 16*bytes
	}
	return &member{
		room: r, id: id, role: role,
		messages: newBucket(messages, messages, now), bytes: newBucket(bytes, bytes/2, now), resumes: newBucket(10, 50, now),
		pace: pace{fair: newBucket(fairRate, fairBurst, now)},
	}
}

func (m *member) gone() bool { return m.bye.Reason != 0 }

func (m *member) attach(l *link, hello wire.Hello) {
	m.link, m.lock, m.nextLock = l, hello.Key.Lock(), hello.Next
	m.queue.next = m.queue.head
	l.member = m
	// Half a second's worth can be on its way, so that is the longest that an acknowledgement waits behind it.
	l.welcome = wire.Welcome{
		Member: m.id, Received: m.received, Grace: m.room.relay.options.Grace,
		Records: int(min(m.messages.rate/2, 1<<20)), Bytes: int(min(m.bytes.rate/2, 16<<20)),
	}
}

// dismiss marks the member as gone, and leaves its link to say goodbye.
func (m *member) dismiss(bye wire.Bye) {
	relay := m.room.relay
	m.bye, m.pace.awaited = bye, nil
	relay.counts.members.Add(-1)
	relay.counts.departures[bye.Reason].Add(1)
	if m.link == nil {
		m.queue.clear(&relay.packets)
		return
	}
	m.link.limitFarewell()
	m.link.wake()
}

// wait returns how long the member must wait before the relay takes more from it.
func (m *member) wait(now time.Duration) time.Duration {
	if m.role == wire.Client && (m.unheard > clientWindow || m.room.members[0].queue.bytes > m.room.relay.options.Backlog/2) {
		return stallWait
	}
	return max(m.messages.wait(now), m.bytes.wait(now), m.pace.wait(now))
}

// obey acts on one of the member's records.
func (m *member) obey(record wire.Record, now time.Duration) {
	r := m.room
	m.received++
	copies := 1
	switch record.Kind {
	case wire.Send:
		if reached := m.send(record, now); m.role == wire.Server {
			copies = max(reached, 1)
		}
	case wire.Kick:
		if target := r.only(record.Member); m.role == wire.Server && len(target) > 0 && target[0] != m {
			text := "the server has put you out of the room"
			if len(record.Data) > 0 {
				text += ": " + string(record.Data)
			}
			r.remove(target[0], wire.Bye{Reason: wire.Kicked, Text: text})
		}
	case wire.Leave:
		r.drop(m, wire.Bye{Reason: wire.Done})
	}
	m.messages.take(copies)
	m.bytes.take(copies * len(record.Data))
	r.settle()
}

// send returns how many members the message went to.
func (m *member) send(record wire.Record, now time.Duration) int {
	r := m.room
	kind, to := wire.Data, r.audience()
	if record.Member != 0 {
		kind, to = wire.Private, r.only(record.Member)
	}
	if m.role == wire.Client {
		if to = r.members[:1]; record.Member != 0 && record.Member != to[0].id {
			to = nil
		}
	}
	p := r.post(wire.Record{Kind: kind, Member: m.id, Data: record.Data}, to, nil)
	if p != nil && m.role == wire.Client {
		p.sender, m.unheard = m, m.unheard+p.cost()
	}
	if m.role == wire.Peer {
		m.pace.note(m, to, len(record.Data), now)
	}
	return len(to)
}
