package network

import "github.com/weft-engine/weft/packages/network/internal/wire"

// An outbox keeps the records that the relay has not yet taken, so that they can be sent again after a cut.
type outbox struct {
	// records[head:next] are on their way, and records[next:] are waiting.
	records    []byte
	head, next int
	// taken and sent count the records before head and next, from the first that there ever was.
	taken, sent uint64
}

func (o *outbox) size() int { return len(o.records) - o.head }

func (o *outbox) add(r wire.Record) { o.records = r.Append(o.records) }

// fill adds waiting records to a frame, as far as its size and the relay's window allow.
func (o *outbox) fill(frame []byte, window *wire.Welcome) []byte {
	start := o.next
	for o.next < len(o.records) && o.sent-o.taken < uint64(window.Records) && o.next-o.head < window.Bytes {
		end := o.after(o.next)
		if o.next > start && end-start > wire.Batch {
			break
		}
		o.next, o.sent = end, o.sent+1
	}
	return append(frame, o.records[start:o.next]...)
}

// acknowledge forgets the records up to the relay's count. It reports whether that count is possible.
func (o *outbox) acknowledge(received uint64) bool {
	if received < o.taken || received > o.sent {
		return false
	}
	for ; o.taken < received; o.taken++ {
		o.head = o.after(o.head)
	}
	if o.head >= o.size() {
		o.records = o.records[:copy(o.records, o.records[o.head:])]
		o.head, o.next = 0, o.next-o.head
	}
	return true
}

// rewind makes what was on its way wait again.
func (o *outbox) rewind() { o.next, o.sent = o.head, o.taken }

func (o *outbox) after(start int) int {
	_, rest, _ := wire.ParseRecord(o.records[start:])
	return len(o.records) - len(rest)
}
