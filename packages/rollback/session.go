package rollback

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/rollback/internal/ledger"
)

// A room is what a session needs of a [network.Conn].
type room interface {
	Send(to network.Member, data []byte)
	Receive() (network.Message, bool)
	Wait(most time.Duration)
	Backlog() int
	Self() network.Member
	State() network.State
	Ping() time.Duration
	Err() error
}

// A session is one stay in one room.
type session struct {
	*host
	timeline
	pilot    *core.Pilot
	room     room
	spectate bool
	// members is eldest first.
	members []network.Member
	// ledger is nil until the session has the room's game.
	ledger *ledger.Ledger
	// seat is -1 until the ledger has given one. Dropped says why it took that away.
	seat    int
	dropped error
	ended   bool
	// now is when this frame began, and elapsed is the time since the last, less any that the program spent asleep.
	now     time.Time
	elapsed time.Duration
	message codec.Encoder

	guest   guest
	sponsor sponsor
	player  player
	pacer   pacer
	referee referee
}

func newSession(h *host, r room) *session {
	h.pilot.Take()
	h.pilot.Speed = 1
	*h.status = Status{Phase: Joining, Seat: -1}
	s := &session{host: h, pilot: h.pilot, room: r, spectate: h.options.Spectate, seat: -1, now: time.Now()}
	s.sponsor.greet(h.pilot, h.time.Rate)
	return s
}

// idleWait is how long a frame that has no clock to keep waits for the room, when it has nothing else to do.
const idleWait = 4 * time.Millisecond

func (s *session) frame(due int) error {
	now, before, failed := time.Now(), s.tick, s.room.State() == network.Failed
	s.now, s.elapsed, s.status.Depth = now, min(now.Sub(s.now), time.Second/4), 0
	if err := s.receive(); err != nil {
		return err
	}
	if s.ledger == nil {
		if err := s.join(); err != nil {
			return err
		}
	} else if err := s.play(due); err != nil {
		return err
	}
	if s.report(); s.tick == before && !s.pilot.Clocked() {
		s.room.Wait(idleWait)
	}
	// What had arrived is played first: a spectator can be far behind.
	if failed && !s.ended && (s.ledger == nil || s.tick >= s.ledger.Confirmed) {
		return parting{s.room.Err()}
	}
	return nil
}

func (s *session) play(due int) error {
	s.feedGuests()
	if err := cmp.Or(s.askForSeat(), s.judge(), s.watchStalls()); err != nil {
		return err
	}
	if s.dropped != nil && s.referee.dispute == nil {
		return parting{fmt.Errorf("this player has been dropped: %w", s.dropped)}
	}
	if due > 0 && s.ledger.Begun && s.dropped == nil {
		if err := s.advance(due + s.pace()); err != nil {
			return err
		}
	}
	ending := s.over() && s.confirmed == s.tick
	if s.flush(ending); ending && s.agreed() {
		s.ended = true
		s.pilot.End()
	}
	return nil
}

// receive stops when the ledger has no more room, and leaves the rest for the game to catch up with.
func (s *session) receive() error {
	for s.ledger == nil || !s.ledger.Full(s.confirmed) {
		if s.ledger != nil && len(s.guest.backlog) > 0 {
			s.agree(s.guest.backlog[0])
			s.guest.backlog = s.guest.backlog[1:]
			continue
		}
		m, ok := s.room.Receive()
		if !ok {
			return nil
		}
		if err := s.hear(m); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) hear(m network.Message) error {
	d := codec.Decoder{Bytes: m.Data}
	switch kind := ledger.Kind(d.Uint()); {
	case m.Kind == network.Joined:
		s.members = append(s.members, m.From)
		return nil
	case m.Kind == network.Left:
		s.members = slices.DeleteFunc(s.members, func(other network.Member) bool { return other == m.From })
		s.sponsor.forget(m.From)
	case m.Kind != network.Data:
		return nil
	case d.Err != nil:
	case kind == ledger.Hello && !m.Private:
		return s.hearHello(m.From, &d)
	case kind == ledger.Answer && m.Private:
		return s.hearAnswer(m.From, &d)
	case kind == ledger.Parts && s.ledger != nil:
		s.hearParts(m, &d)
		return nil
	}
	// What only one peer has heard cannot be part of the agreement.
	if m.Private {
		return nil
	} else if s.ledger == nil {
		return s.guest.putOff(m)
	}
	s.agree(m)
	return nil
}

func (s *session) agree(m network.Message) {
	if m.Kind == network.Left {
		s.ledger.Leave(uint32(m.From))
		return
	}
	s.ledger.Apply(uint32(m.From), m.Data)
	if m.From == s.room.Self() && len(m.Data) > 0 && ledger.Kind(m.Data[0]) == ledger.Sit {
		s.player.answered = true
	}
}

// begin starts play from the world of a confirmed tick.
func (s *session) begin(l *ledger.Ledger, tick int, manifest, snapshot []byte) error {
	if limit := s.pilot.Limit(); limit >= 0 && tick > limit {
		return parting{fmt.Errorf("the room's game is at tick %d, which is past --frames %d", tick, limit)}
	}
	s.ledger, l.Check, l.Changed = l, s.checkInput, s.seatChanged
	s.timeline = newTimeline(s.pilot, tick, s.Window)
	s.player.since, s.player.furthest = s.now, tick
	return s.enter(manifest, snapshot)
}

func (s *session) seatChanged(seat int, member uint32, seated bool, why error) {
	s.player.guessed[seat], s.pacer.peers[seat] = 0, peer{}
	mine := network.Member(member) == s.room.Self()
	switch {
	case seated:
		s.referee.seated(seat, s.ledger.Seats[seat].From)
		s.monitor.Announce("rollback", fmt.Sprintf("player %d plays from tick %d", seat, s.ledger.Seats[seat].From))
		if mine {
			s.sit(seat)
		}
	case mine:
		s.dropped = cmp.Or(why, errors.New("it has left the room"))
	case why != nil:
		s.pilot.World().Report(fmt.Errorf("rollback: player %d is dropped: %w", seat, why))
	default:
		s.monitor.Announce("rollback", fmt.Sprintf("player %d has left", seat))
	}
}

func (s *session) report() {
	st, l := s.status, s.ledger
	if l == nil {
		return
	}
	st.Seat, st.Players, st.Needed, st.Spectators = s.seat, l.Players(), l.Needed, max(len(s.members)-l.Players(), 0)
	st.Tick, st.Confirmed, st.Lead = s.tick, s.confirmed, s.pacer.lead
	switch {
	case !l.Begun || l.Players() == 0 && s.tick >= l.Confirmed:
		st.Phase = Waiting
	case s.pacer.still > stalledAfter:
		st.Phase = Stalled
	default:
		st.Phase = Playing
	}
}
