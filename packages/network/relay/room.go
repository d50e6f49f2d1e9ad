package relay

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"slices"
	"sync"
	"time"

	"github.com/weft-engine/weft/packages/network/internal/wire"
)

// quietBeats is how many beats without a frame mean that a member's socket is dead.
const quietBeats = 10

// A room puts its members' messages in one order: the order in which they take its lock.
// Nothing that can block is done with the lock held, and the methods here expect it to be, but for do and beat.
type room struct {
	relay    *Relay
	code     string
	password [sha256.Size]byte
	served   bool
	maker    *address

	mu sync.Mutex
	// members is eldest first, so a server is the first.
	members []*member
	last    uint32
	// behind lists those whose backlog has passed the limit. They are dropped between messages, not in the middle of one.
	behind []*member
	ended  bool
	timer  *time.Timer
}

func newRoom(r *Relay, l *link, served bool, password [sha256.Size]byte) *room {
	room := &room{relay: r, code: l.code, password: password, served: served, maker: l.address}
	room.mu.Lock()
	defer room.mu.Unlock()
	room.timer = time.AfterFunc(wire.Beat(r.options.Grace), room.beat)
	return room
}

// do runs fn with the lock held.
func (r *room) do(fn func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	fn()
	r.settle()
}

// audience returns the members but for a server.
func (r *room) audience() []*member {
	if r.served && len(r.members) > 0 {
		return r.members[1:]
	}
	return r.members
}

// witnesses returns those who hear of a member, which may include the member itself.
func (r *room) witnesses(m *member) []*member {
	if m.role == wire.Client {
		return r.members[:1]
	}
	return r.members
}

// only returns the member with a number, as a list of one or of none.
func (r *room) only(id uint32) []*member {
	if i, found := slices.BinarySearchFunc(r.members, id, func(m *member, id uint32) int { return cmp.Compare(m.id, id) }); found {
		return r.members[i : i+1]
	}
	return nil
}

// holder returns the member that has a lock, if any does.
func (r *room) holder(lock wire.Lock) *member {
	for _, m := range r.members {
		if subtle.ConstantTimeCompare(lock[:], m.lock[:])|subtle.ConstantTimeCompare(lock[:], m.nextLock[:]) == 1 {
			return m
		}
	}
	return nil
}

// post queues one shared copy of a record for the members in to, but for except. It returns nil if there are none.
func (r *room) post(record wire.Record, to []*member, except *member) *packet {
	store := &r.relay.packets
	p := store.get(len(record.Data) + wire.MaxRecord - wire.MaxMessage)
	p.bytes = record.Append(p.bytes)
	for _, m := range to {
		if m == except {
			continue
		}
		if m.queue.add(p); m.queue.bytes > r.relay.options.Backlog {
			r.behind = append(r.behind, m)
		}
		if m.link != nil {
			m.link.wake()
		}
	}
	if p.holders == 0 {
		store.put(p)
		return nil
	}
	store.held.Add(int64(p.cost() + p.holders*referenceCost))
	return p
}

func (r *room) announce(kind wire.Kind, m *member) {
	r.post(wire.Record{Kind: kind, Member: m.id}, r.witnesses(m), m)
}

// settle drops those who are too far behind. The news of that can put others behind.
func (r *room) settle() {
	for len(r.behind) > 0 {
		m := r.behind[0]
		r.behind = r.behind[1:]
		r.drop(m, wire.Bye{Reason: wire.Slow, Text: "the connection could not keep up with the room"})
	}
}

func (r *room) join(l *link, hello wire.Hello) {
	r.last++
	m := newMember(r, r.last, hello.Role)
	m.attach(l, hello)
	elders, newcomer := r.members, []*member{m}
	if m.role == wire.Client {
		elders = elders[:1]
	}
	for _, elder := range elders {
		r.post(wire.Record{Kind: wire.Joined, Member: elder.id}, newcomer, nil)
	}
	r.post(wire.Record{Kind: wire.Joined, Member: m.id}, newcomer, nil)
	for _, elder := range elders {
		if elder.link == nil {
			r.post(wire.Record{Kind: wire.Away, Member: elder.id}, newcomer, nil)
		}
	}
	r.members = append(r.members, m)
	r.announce(wire.Joined, m)
	r.relay.counts.members.Add(1)
	r.relay.counts.joins.Add(1)
}

// resume moves a member to a new link, even if its old one still seems to work.
func (r *room) resume(m *member, l *link, hello wire.Hello) (refusal wire.Bye) {
	if m.resumes.wait(r.relay.now()) > 0 {
		return wire.Bye{Reason: wire.Throttled, Text: "the connection is being cut too often"}
	}
	if hello.Role != m.role || !m.queue.acknowledge(hello.Received, &r.relay.packets) {
		return wire.Bye{Reason: wire.Malformed, Text: "the relay cannot go on from where the game says that it stopped"}
	}
	m.resumes.take(1)
	if m.link != nil {
		m.link.cut()
	} else {
		r.announce(wire.Back, m)
	}
	m.attach(l, hello)
	r.relay.counts.resumes.Add(1)
	return wire.Bye{}
}

// detach notes that a link has ended.
func (r *room) detach(m *member, l *link) {
	if m.link != l {
		return
	}
	m.link, m.awaySince = nil, r.relay.now()
	if m.gone() {
		m.queue.clear(&r.relay.packets)
	} else {
		r.announce(wire.Away, m)
	}
}

// remove takes a member out for good. It is still sent what was waiting for it, and then the bye.
func (r *room) remove(m *member, bye wire.Bye) {
	if m.gone() {
		return
	}
	m.dismiss(bye)
	r.announce(wire.Left, m)
	r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == m })
	if m.role == wire.Server || len(r.members) == 0 {
		r.end(wire.Bye{Reason: wire.Ended, Text: "the server has left"})
	}
}

// drop removes a member, and frees its queue at once.
func (r *room) drop(m *member, bye wire.Bye) {
	m.queue.clear(&r.relay.packets)
	r.remove(m, bye)
}

func (r *room) end(bye wire.Bye) {
	if r.ended {
		return
	}
	for _, m := range r.members {
		m.dismiss(bye)
	}
	r.members, r.ended = nil, true
	r.timer.Stop()
	// The relay's lock comes before this one.
	go r.relay.forget(r)
}

// beat looks for dead sockets and for members whose grace has run out, and shows the others that the relay is alive.
func (r *room) beat() {
	r.do(func() {
		grace, now := r.relay.options.Grace, r.relay.now()
		var expired []*member
		for _, m := range r.members {
			if m.link != nil {
				m.link.beat()
			} else if now-m.awaySince > grace {
				expired = append(expired, m)
			}
		}
		for _, m := range expired {
			r.drop(m, wire.Bye{Reason: wire.Expired})
		}
		if !r.ended {
			r.timer.Reset(wire.Beat(grace))
		}
	})
}
