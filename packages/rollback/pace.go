package rollback

import (
	"errors"
	"math"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/rollback/internal/ledger"
)

const (
	// cushion is how many ticks a spectator stays behind, so that jitter does not show.
	cushion = 4
	// mostExtra is how many ticks a frame adds, to catch up from far behind.
	mostExtra = 16
	// stalledAfter is how long the confirmed tick can stand still before that counts against whoever holds it up.
	stalledAfter = time.Second
)

// A pacer keeps the players at the same tick at the same time, so that all have rollbacks of the same depth.
type pacer struct {
	peers core.Players[peer]
	// lead is smoothed.
	lead float32
	// still is how long the ledger's confirmed tick has been confirmed.
	confirmed int
	still     time.Duration
}

type peer struct {
	// heard is the count of the seat's messages, as of at.
	heard int
	at    time.Time
	// owed is how long it has held the game up, less a part of the time since.
	owed  time.Duration
	voted bool
}

func (s *session) ticksIn(d time.Duration) float32 {
	return float32(d.Seconds()) * float32(s.time.Rate)
}

// pace bends the speed of the clock, and returns how many ticks this frame should run beyond those that are due.
func (s *session) pace() (extra int) {
	p := &s.pacer
	lead, ok := s.measureLead()
	if !ok {
		p.lead, s.pilot.Speed = 0, 1
		return 0
	}
	if lead < -mostExtra || p.lead < -mostExtra/2 {
		extra = max(min(int(-lead), mostExtra), 0)
		p.lead = lead + float32(extra)
	}
	p.lead += float32(0.1 * (lead + float32(extra) - p.lead))
	// Being ahead is mended first, so two machines that each think they are a little behind do not race.
	const gain, most = 0.03, 0.25
	off := max(p.lead-1, 0) + min(p.lead+2, 0)
	s.pilot.Speed = 1 - min(max(float32(gain*off), -most), most)
	return extra
}

// measureLead returns how far this machine is ahead of where it should be.
func (s *session) measureLead() (lead float32, ok bool) {
	if s.seat < 0 {
		return float32(cushion - (s.ledger.Confirmed - s.tick)), true
	}
	lead = -math.MaxFloat32
	for i := range s.ledger.Seats {
		seat, p := &s.ledger.Seats[i], &s.pacer.peers[i]
		if p.heard != seat.Heard {
			p.heard, p.at = seat.Heard, s.now
		}
		if i == s.seat || seat.Member == 0 || !seat.Clock.Paced || !s.pilot.Clocked() {
			continue
		}
		way := time.Duration(seat.Clock.Lag)*time.Millisecond + s.room.Ping()/2 + min(s.now.Sub(p.at), time.Second/4)
		// The tick that a peer claims counts only as far as its input goes. Its message left at the end of a frame, and this one is at its start.
		lead, ok = max(lead, float32(s.tick+1-min(seat.Clock.Tick, seat.Last))-s.ticksIn(way)), true
	}
	// A late player has ticks to run for which nobody is guessing.
	if behind := s.ledger.Confirmed - s.tick; !ok && behind > mostExtra {
		return float32(-behind), true
	}
	return lead, ok
}

// watchStalls votes against the players that hold the game up for too long.
func (s *session) watchStalls() error {
	p, l := &s.pacer, s.ledger
	if p.still += s.elapsed; p.confirmed != l.Confirmed || !l.Begun || l.Players() == 0 {
		p.confirmed, p.still = l.Confirmed, 0
	}
	// Only a player whose own input has got further can tell that the fault is not its own.
	blames := s.seat >= 0 && l.Seats[s.seat].Last > l.Confirmed && s.room.State() == network.Online && p.still > min(stalledAfter, s.Patience/4)
	for i := range l.Seats {
		other := &p.peers[i]
		if !blames || l.Seats[i].Member == 0 || l.Seats[i].Last > l.Confirmed {
			other.owed = max(other.owed-s.elapsed/4, 0)
			continue
		}
		if other.owed += s.elapsed; other.owed > 2*s.Patience {
			return parting{errors.New("most of the players have stopped sending input")}
		} else if other.owed > s.Patience {
			s.vote(i)
		}
	}
	return nil
}

func (s *session) vote(seat int) {
	if p := &s.pacer.peers[seat]; !p.voted && s.seat >= 0 && s.ledger.Seats[seat].Member != 0 {
		p.voted = true
		ledger.Start(&s.message, ledger.Evict)
		s.message.Uint(uint64(s.ledger.Seats[seat].Member))
		s.room.Send(network.Everyone, s.message.Bytes)
	}
}
