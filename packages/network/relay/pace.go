package relay

import (
	"time"

	"github.com/weft-engine/weft/packages/network/internal/wire"
)

const (
	// fairRate is the bytes a second that a peer can send however far behind the receiver is. So a member that reads
	// slowly on purpose cannot hold up a game's ordinary traffic.
	fairRate  = 32 << 10
	fairBurst = 64 << 10
	// readingBeats is for how long after an acknowledgement a member is taken to be reading.
	readingBeats = 3
)

// A pace slows a peer that sends much to another that lags, so that a flood cannot get its receiver dropped.
// The room's lock guards it.
type pace struct {
	// awaited is the furthest behind of those that the last message went to, if any lagged.
	awaited *member
	// fair meters only what is sent to those that lag.
	fair bucket
}

// note charges for a message that sender has queued for some members.
func (p *pace) note(sender *member, to []*member, size int, now time.Duration) {
	p.awaited = nil
	for _, m := range to {
		if m != sender && m.lags(now) && (p.awaited == nil || m.queue.bytes > p.awaited.queue.bytes) {
			p.awaited = m
		}
	}
	// One that is in debt was let through because its receiver had caught up, and owes no more for that.
	if p.awaited != nil && p.fair.wait(now) == 0 {
		p.fair.take(size + packetCost)
	}
}

// wait returns how long until the peer should look again, or zero if it can send.
func (p *pace) wait(now time.Duration) time.Duration {
	if p.awaited == nil || !p.awaited.lags(now) {
		return 0
	}
	return min(p.fair.wait(now), stallWait)
}

// lags reports whether the member is far behind and worth waiting for. One that has stopped reading is not. Nor is one
// that is being slowed: its acknowledgements are stuck behind its messages, so two such would wait for each other.
func (m *member) lags(now time.Duration) bool {
	return m.queue.bytes > max(m.room.relay.options.Backlog/16, wire.MaxMessage) && now < m.readingUntil && now >= m.slowedUntil
}

// acknowledge takes the member's count of records, and reports whether it is possible.
func (m *member) acknowledge(received uint64, now time.Duration) bool {
	relay, before := m.room.relay, m.queue.taken
	if !m.queue.acknowledge(received, &relay.packets) {
		return false
	}
	if received > before || m.queue.bytes == 0 {
		m.readingUntil = now + readingBeats*wire.Beat(relay.options.Grace)
	}
	return true
}
