package replication

import (
	"errors"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/replication/internal/wire"
)

const (
	// greetingSeconds is how long a client has to greet the server.
	greetingSeconds = 20
	// maxBacklog is how many bytes can wait for the relay before frames do.
	maxBacklog = 1 << 20
)

// A server is the side of a hub that has the world.
type server struct {
	*hub
	roster  roster
	world   *archetypes.World
	mirror  *mirror
	lookout lookout
	notices notices
	kicks   []kickArgs

	conn     line
	peers    []*peer
	byMember map[network.Member]*peer
	// tick counts paused and rewound ticks too. A capture is made once in span.
	tick, span int64
	frame      wire.Frame
	// loads is the world's count of them when noticeLoad last looked.
	loads uint64

	note, message []byte
	writer        wire.Writer
	// speaker is whose call is being read, for seenBySpeaker.
	speaker       *peer
	seenBySpeaker func(archetypes.Entity) archetypes.Entity
}

func newServer(h *hub, w *archetypes.World, role Role) *server {
	rate := h.time.Rate
	s := &server{
		hub: h, world: w, mirror: newMirror(w, h.catalog), roster: newRoster(w, role), byMember: map[network.Member]*peer{},
		lookout: newLookout(w),
		span:    int64(max((rate+h.options.SendRate/2)/h.options.SendRate, 1)),
	}
	s.seenBySpeaker = func(e archetypes.Entity) archetypes.Entity {
		if slot, slots := s.mirror.slot(e), s.speaker.slots; slot != 0 && int(slot) < len(slots) && slots[slot]&known != 0 {
			return e
		}
		return 0
	}
	s.roster.describe(h.session)
	return s
}

// gather makes the tick's note: who has come and gone, and the calls that have passed every check.
func (s *server) gather() []byte {
	s.note = s.note[:0]
	s.noticeLoad()
	if conn := s.line(); conn != s.conn {
		for len(s.peers) > 0 {
			s.drop(s.peers[0])
		}
		// Another room gives out the same numbers, so its clients wait for a tick of their own.
		s.conn = conn
		return s.note
	}
	if s.conn == nil {
		return nil
	}
	for _, k := range s.kicks {
		if p := s.byMember[k.Client]; p != nil {
			s.expel(p, k.Why)
		}
	}
	s.kicks = s.kicks[:0]
	s.drain(s.conn, s.hear)
	for i := len(s.peers) - 1; i >= 0; i-- {
		if p := s.peers[i]; !p.joined && s.tick-p.came > int64(greetingSeconds*s.time.Rate) {
			s.expel(p, "the game did not greet the server")
		} else if len(p.events) > maxEvents {
			s.expel(p, "the connection is too slow for the game's events")
		} else if len(p.out) > wire.MaxFrame {
			s.expel(p, "the server has an entity that is too large to send")
		}
	}
	for _, p := range s.peers {
		p.calls.allowance.refill(s.options.CallRate, s.time.Rate)
		s.release(p)
	}
	return s.note
}

func (s *server) hear(m network.Message) {
	switch p := s.byMember[m.From]; {
	case m.Kind == network.Joined && p == nil && m.From != serverMember:
		p = &peer{member: m.From, came: s.tick, fresh: true}
		p.calls.allowance.fill(s.options.CallRate, s.time.Rate)
		s.peers, s.byMember[m.From] = append(s.peers, p), p
		s.transmit(s.conn, m.From, s.hello)
	case p == nil:
	case m.Kind == network.Left:
		s.release(p)
		s.drop(p)
	case m.Kind == network.Data:
		if err := s.understand(p, m.Data); err != nil {
			s.expel(p, err.Error())
		}
	}
}

func (s *server) understand(p *peer, data []byte) error {
	if len(data) == 0 || (data[0] == wire.Greeting) == p.joined {
		return wire.ErrDamaged
	}
	r := wire.Reader{Bytes: data[1:]}
	switch data[0] {
	case wire.Greeting:
		if err := s.greeting.Check(r.Bytes); err != nil {
			return fmt.Errorf("the server says: %w", err)
		}
		p.joined, s.note = true, appendNote(s.note, noteJoined, p.member, nil)
		return nil
	case wire.Calls:
		for r.More() {
			if call := r.Block(); r.Err == nil {
				if err := s.queueCall(p, call); err != nil {
					return err
				}
			}
		}
	case wire.Receipt:
		if p.received = r.Uint(); p.received > p.sent {
			return errors.New("the game gave a receipt for more than it was sent")
		}
	case wire.Again:
		p.again = true
	default:
		return wire.ErrDamaged
	}
	return r.End()
}

func (s *server) expel(p *peer, why string) {
	s.conn.Kick(p.member, why)
	s.drop(p)
}

func (s *server) drop(p *peer) {
	delete(s.byMember, p.member)
	if s.peers = slices.DeleteFunc(s.peers, func(other *peer) bool { return other == p }); p.joined {
		s.note = appendNote(s.note, noteLeft, p.member, nil)
	}
}

// noticeLoad starts every client again after a load, which can come on either side of send. A save's handles name other
// things, so neither a client's copies nor its waiting calls fit them.
func (s *server) noticeLoad() {
	if loads := s.world.Loads(); loads != s.loads {
		s.loads = loads
		for _, p := range s.peers {
			p.startAgain()
			p.calls.blocks, p.calls.cost = p.calls.blocks[:0], 0
		}
	}
}

// send ends a tick.
func (s *server) send() {
	s.tick++
	s.mirror.noteTeleports()
	s.noticeLoad()
	if !slices.ContainsFunc(s.peers, func(p *peer) bool { return p.joined }) {
		s.notices.reset()
		s.kicks = s.kicks[:0]
		return
	}
	if s.tick%s.span == 0 {
		s.capture()
	}
	// The first in line changes, so that a slow relay holds back every client alike.
	for i := range s.peers {
		s.flush(s.peers[(int(s.tick/s.span)+i)%len(s.peers)])
	}
}

func (s *server) capture() {
	// An event can be about an entity that has just died, or one that has just been spawned.
	s.notices.findSlots(s.mirror)
	s.mirror.capture()
	s.notices.findSlots(s.mirror)
	for _, p := range s.peers {
		p.found = p.found[:0]
	}
	for v := range s.lookout.viewers.All() {
		if p := s.byMember[v.Owner.Client]; p != nil {
			p.found = append(p.found, s.lookout.eye(v, s.mirror))
		}
	}
	s.frame.Tick, s.frame.Span = s.tick, s.span
	for _, p := range s.peers {
		if p.joined {
			p.compose(s.mirror, &s.notices, &s.frame, int64(s.time.Rate))
		}
	}
	s.notices.reset()
	s.traffic.Entities = s.mirror.live
}

func (s *server) flush(p *peer) {
	for len(p.unsent) > 0 && len(p.out) <= wire.MaxFrame && p.sent-p.received < window && s.conn.Backlog() < maxBacklog {
		n, what := min(len(p.unsent), network.MaxMessage-1), wire.Part
		if n == len(p.unsent) {
			what = wire.LastPart
		}
		s.message = append(append(s.message[:0], what), p.unsent[:n]...)
		s.transmit(s.conn, p.member, s.message)
		p.unsent, p.sent = p.unsent[n:], p.sent+uint64(n)
	}
}
