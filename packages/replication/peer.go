package replication

import (
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication/internal/wire"
)

const (
	// window is how many bytes of frames can be on their way to a client. One that has no room for more misses frames, and
	// later gets the whole state of each entity that changed in them.
	window = 512 << 10
	// maxStates is how many bytes of whole states a frame takes, and maxChanges how many of changes.
	maxStates, maxChanges = 64 << 10, 4 << 20
	// maxEvents is how many bytes of events can wait for a client.
	maxEvents = 4 << 20
)

// What a server knows of a slot, for one client.
const (
	// wanted is set if the client is to have it, and known if it has been sent.
	wanted uint8 = 1 << iota
	known
	// stale is set if the client has missed a change to it.
	stale
	// queued is set while it is in owed.
	queued
	// parting is set if the client loses it by this capture.
	parting
)

// A peer is a server's record of a client.
type peer struct {
	member network.Member
	// joined is set once its greeting has been accepted.
	joined bool
	// came is the tick of its coming, began that of its last fresh frame, and spoke that of its last frame.
	came, began, spoke int64
	// fresh is set until it has been sent a frame that starts from nothing. It can ask for one again.
	fresh, again bool
	// whole is set once it has been told that it lacks nothing.
	whole bool

	slots []uint8
	// owed holds the slots whose whole state it needs, in order, from next on.
	owed []int32
	next int
	// departures and events wait for its next frame.
	departures []int32
	events     []byte

	// eyes holds the viewers that slots was worked out for, and found those of this capture.
	eyes, found []eye
	stack       []int32

	// out is the last frame, and unsent the end of it that waits for room.
	out, unsent    []byte
	sent, received uint64

	calls callQueue
}

// want reports whether it has changed anything.
func (p *peer) want(slot int32, yes bool) bool {
	s := &p.slots[slot]
	if yes == (*s&wanted != 0) {
		return false
	}
	switch {
	case yes:
		*s |= wanted
		p.owe(slot)
	case *s&known != 0:
		*s, p.departures = *s&queued|parting, append(p.departures, slot)
	default:
		*s &= queued
	}
	return true
}

func (p *peer) owe(slot int32) {
	if p.slots[slot]&queued == 0 {
		p.slots[slot], p.owed = p.slots[slot]|queued, append(p.owed, slot)
	}
}

func (p *peer) startAgain() {
	clear(p.slots)
	p.owed, p.next, p.departures = p.owed[:0], 0, p.departures[:0]
	p.fresh, p.again, p.whole = true, false, false
}

// addChanges copies the changes of the entities that the client has up to date. With no frame, it notes them as missed.
func (p *peer) addChanges(m *mirror, f *wire.Frame) {
	// Neighbours are copied together: from is where the run in hand starts, and to where it has got to.
	var from, to change
	room := int32(-1)
	if f != nil {
		room = maxChanges
	}
	for _, c := range m.changes {
		if p.slots[c.slot]&(known|stale) == known {
			if room >= 0 {
				room, to = room-(c.moves-to.moves)-(c.records-to.records), c
				continue
			}
			p.slots[c.slot] |= stale
			p.owe(c.slot)
		}
		if from != to {
			m.copyChanges(f, from, to)
		}
		from, to = c, c
	}
	if from != to {
		m.copyChanges(f, from, to)
	}
}

func (m *mirror) copyChanges(f *wire.Frame, from, to change) {
	f.Sections[wire.Moves] = append(f.Sections[wire.Moves], m.moves[from.moves:to.moves]...)
	f.Sections[wire.Changes] = append(f.Sections[wire.Changes], m.records[from.records:to.records]...)
}

// addStates pays off some of what is owed.
func (p *peer) addStates(m *mirror, f *wire.Frame) {
	for ; p.next < len(p.owed) && len(f.Sections[wire.States]) < maxStates; p.next++ {
		slot := p.owed[p.next]
		p.slots[slot] &^= queued
		p.addState(m, f, slot)
	}
	if p.next*2 >= len(p.owed) {
		p.owed, p.next = p.owed[:copy(p.owed, p.owed[p.next:])], 0
	}
}

func (p *peer) addState(m *mirror, f *wire.Frame, slot int32) {
	s, at := p.slots[slot], &m.entries[slot]
	if s&wanted == 0 || s&(known|stale) == known {
		return
	}
	p.slots[slot] = s&^stale | known
	// A child that came before its parent would be seen in the wrong place.
	if above := m.slot(at.parent); above != 0 {
		p.addState(m, f, above)
	}
	if s&known == 0 && slot != 0 {
		f.Sections[wire.Arrivals] = wire.AppendEntity(wire.AppendUint(f.Sections[wire.Arrivals], slot), at.entity)
	}
	f.Sections[wire.States] = m.appendState(f.Sections[wire.States], slot)
}

// addNotices keeps the events that are for the client.
func (p *peer) addNotices(n *notices) {
	start := 0
	for _, notice := range n.list {
		if notice.about == 0 && (notice.to == network.Everyone || notice.to == p.member) ||
			notice.slot != 0 && p.slots[notice.slot]&(known|parting) != 0 {
			p.events = append(p.events, n.writer.Bytes[start:notice.end]...)
		}
		start = notice.end
	}
}

// compose takes in a capture, and makes a frame of it if the last one has gone and there is something to say.
func (p *peer) compose(m *mirror, n *notices, f *wire.Frame, heartbeat int64) {
	open := len(p.unsent) == 0
	if p.again && open && f.Tick-p.began >= heartbeat {
		p.startAgain()
	}
	departed := len(p.departures)
	p.review(m)
	if f.Clear(); open {
		p.addChanges(m, f)
		p.addStates(m, f)
	} else {
		p.addChanges(m, nil)
	}
	p.addNotices(n)
	for _, slot := range p.departures[departed:] {
		p.slots[slot] &^= parting
	}
	if !open {
		return
	}
	for _, slot := range p.departures {
		f.Sections[wire.Departures] = wire.AppendUint(f.Sections[wire.Departures], slot)
	}
	f.Sections[wire.Events] = append(f.Sections[wire.Events], p.events...)
	p.departures, p.events = p.departures[:0], p.events[:0]
	f.Fresh, f.Whole = p.fresh, p.whole || !p.lacks()
	if f.Len() > 0 || f.Fresh || f.Whole != p.whole || f.Tick-p.spoke >= heartbeat {
		if p.out = f.Append(p.out[:0]); p.fresh {
			p.began = f.Tick
		}
		p.unsent, p.fresh, p.whole, p.spoke = p.out, false, f.Whole, f.Tick
	}
}

// lacks reports whether any entity has yet to be sent for the first time.
func (p *peer) lacks() bool {
	for _, slot := range p.owed[p.next:] {
		if p.slots[slot]&(wanted|known) == wanted {
			return true
		}
	}
	return false
}
