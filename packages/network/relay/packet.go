package relay

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/weft-engine/weft/packages/network/internal/wire"
)

// What a packet and a pointer to it take, beyond its bytes.
const (
	packetCost    = 48
	referenceCost = 16
)

// A packet is one record, which every member that it goes to shares. Its room's lock guards it.
type packet struct {
	bytes []byte
	// holders counts the queues that it is in.
	holders int
	// sender is set for a client's, which counts against that client until the server has it.
	sender *member
}

func (p *packet) cost() int { return cap(p.bytes) + packetCost }

// packets recycles packets, in sizes that double from 64 bytes, and counts the memory of those in queues.
type packets struct {
	pools [11]sync.Pool
	held  atomic.Int64
}

// slack lets a power of two, with a record's prefix or a frame's header, fit the size that is named for it.
const slack = wire.MaxFrame - wire.MaxMessage

func sizeClass(size int) int { return bits.Len(uint(max(size-slack, 1)-1) >> 6) }

// get returns an empty packet with room for size bytes. Links borrow them as buffers too.
func (s *packets) get(size int) *packet {
	class := sizeClass(size)
	if p, ok := s.pools[class].Get().(*packet); ok {
		return p
	}
	return &packet{bytes: make([]byte, 0, 64<<class+slack)}
}

func (s *packets) put(p *packet) {
	p.bytes, p.sender = p.bytes[:0], nil
	s.pools[sizeClass(cap(p.bytes))].Put(p)
}

// A queue holds what a member has not yet acknowledged.
type queue struct {
	// packets[head:next] are on their way, and packets[next:] are waiting.
	packets    []*packet
	head, next int
	// taken counts the packets before head, from the first that there ever was.
	taken uint64
	// sent is the greatest count that the member can have reached, on any socket.
	sent  uint64
	bytes int
}

func (q *queue) waiting() []*packet { return q.packets[q.next:] }

func (q *queue) add(p *packet) {
	p.holders++
	q.packets, q.bytes = append(q.packets, p), q.bytes+len(p.bytes)+packetCost
}

// advance notes that n more are on their way.
func (q *queue) advance(n int) {
	q.next += n
	q.sent = max(q.sent, q.taken+uint64(q.next-q.head))
}

// acknowledge lets go of the packets up to the member's count. It reports whether that count is possible.
func (q *queue) acknowledge(received uint64, store *packets) bool {
	if received < q.taken || received > q.sent {
		return false
	}
	q.release(int(received-q.taken), store)
	return true
}

func (q *queue) clear(store *packets) { q.release(len(q.packets)-q.head, store) }

func (q *queue) release(n int, store *packets) {
	if n == 0 {
		return
	}
	freed := n * referenceCost
	for _, p := range q.packets[q.head : q.head+n] {
		q.bytes -= len(p.bytes) + packetCost
		if p.holders--; p.holders == 0 {
			freed += p.cost()
			if p.sender != nil {
				p.sender.unheard -= p.cost()
			}
			store.put(p)
		}
	}
	store.held.Add(int64(-freed))
	clear(q.packets[q.head : q.head+n])
	q.head, q.taken = q.head+n, q.taken+uint64(n)
	q.next = max(q.next, q.head)

	if rest := q.packets[q.head:]; len(rest) <= q.head {
		if cap(q.packets) > 4096 && len(rest) < cap(q.packets)/8 {
			q.packets = append([]*packet(nil), rest...)
		} else {
			q.packets = q.packets[:copy(q.packets, rest)]
			clear(rest)
		}
		q.head, q.next = 0, q.next-q.head
	}
}
