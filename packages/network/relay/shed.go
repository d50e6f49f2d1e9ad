package relay

import (
	"cmp"
	"maps"
	"slices"

	"github.com/weft-engine/weft/packages/network/internal/wire"
)

// shed keeps the relay within its memory, by dropping the members with the most waiting for them.
// Senders wait here meanwhile, so that they cannot outrun it. It frees an eighth more than it must, so that it is seldom needed.
func (r *Relay) shed() {
	limit, held := int64(r.options.Memory), &r.packets.held
	if held.Load() <= limit {
		return
	}
	r.shedding.Lock()
	defer r.shedding.Unlock()
	if held.Load() <= limit {
		return
	}
	backlogs := r.backlogs()
	for _, m := range slices.SortedFunc(maps.Keys(backlogs), func(a, b *member) int { return cmp.Compare(backlogs[b], backlogs[a]) }) {
		if held.Load() <= limit-limit/8 {
			return
		}
		m.room.do(func() {
			m.room.drop(m, wire.Bye{Reason: wire.Slow, Text: "the relay is short of memory, and this connection was the furthest behind"})
		})
	}
}

// backlogs returns the bytes that wait for each member that has any, be it present, away, or gone and still being written to.
func (r *Relay) backlogs() map[*member]int {
	var members []*member
	r.eachLink(func(l *link) {
		if l.member != nil {
			members = append(members, l.member)
		}
	})
	for _, room := range r.allRooms() {
		room.do(func() { members = append(members, room.members...) })
	}
	backlogs := map[*member]int{}
	for _, m := range members {
		m.room.do(func() {
			if m.queue.bytes > 0 {
				backlogs[m] = m.queue.bytes
			}
		})
	}
	return backlogs
}
