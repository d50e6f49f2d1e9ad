package rollback

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/rollback/internal/ledger"
)

// player is this machine's input, and its guesses at the others'.
type player struct {
	// asked is set once a seat has been asked for, and answered once the ledger has heard that.
	asked, answered bool
	// since is when the session got the room's game, and sent is when it last sent input.
	since, sent time.Time
	// furthest is the latest tick that has ever run, and sampled the latest that own has.
	furthest, sampled int
	own               [ledger.MaxLead][]byte
	sample            [1][]byte
	outbox            ledger.Outbox

	// guesses follow the input of the ticks in guessed.
	guesses core.Players[[]byte]
	guessed core.Players[int]
	inputs  core.Players[[]byte]
	scratch []byte
}

func (s *session) checkInput(input []byte) (err error) {
	s.player.scratch, err = s.pilot.Predict(s.player.scratch, input)
	return err
}

// catchUpTime is how long a late player catches up by itself, before it has the others wait for it.
const catchUpTime = 2 * time.Second

func (s *session) askForSeat() error {
	switch p := &s.player; {
	case s.spectate || s.seat >= 0:
	case p.answered:
		return parting{errors.New("every seat is taken; a spectator can still watch")}
	case !p.asked && (s.ledger.Confirmed-s.tick <= 2*cushion || s.now.Sub(p.since) > catchUpTime):
		// The first input reaches the relay a round trip after this, and by then this machine must have caught up.
		p.asked = true
		ledger.Start(&s.message, ledger.Sit)
		s.message.Uint(uint64(min(int(s.ticksIn(s.room.Ping()))+2*cushion, ledger.MaxNotice)))
		s.room.Send(network.Everyone, s.message.Bytes)
	}
	return nil
}

func (s *session) sit(seat int) {
	from := s.ledger.Seats[seat].From
	s.seat, s.player.sampled = seat, from-1
	s.player.outbox.Begin(from)
	// The whole ring takes its memory at once.
	const usual = 1 << 10
	slab := make([]byte, usual*len(s.player.own))
	for i := range s.player.own {
		s.player.own[i] = slab[i*usual : i*usual : (i+1)*usual]
	}
	s.pilot.Share(seat, 1)
}

// advance mends the ticks that were guessed wrong, and runs up to some new ones.
func (s *session) advance(ticks int) error {
	if err := s.guess(); err != nil {
		return err
	}
	reach := s.ledger.Confirmed
	if s.seat >= 0 {
		reach += s.Window
	}
	target := min(s.tick+ticks, max(reach, s.tick))
	if limit := s.pilot.Limit(); limit >= 0 {
		target = min(target, limit)
	}
	for tick := s.confirmed + 1; tick <= s.tick; tick++ {
		if !s.ranWith(tick, s.inputsFor(tick)) {
			s.status.Rollbacks, s.status.Depth = s.status.Rollbacks+1, s.tick-tick+1
			if err := s.undo(tick - 1); err != nil {
				return err
			}
		}
	}
	for {
		if err := s.settle(); err != nil || s.tick >= target || s.over() {
			return err
		}
		if s.tick == s.player.furthest {
			if err := s.sampleFor(s.tick + 1); err != nil {
				return err
			}
		}
		// If there can be no snapshot to go back to, the tick waits for all its input.
		if s.tick+1 > s.ledger.Confirmed {
			if kept, err := s.keep(); !kept {
				return err
			}
		}
		if err := s.run(s.inputsFor(s.tick+1), s.tick+1 == target); err != nil {
			return err
		}
	}
}

// settle confirms the ticks that have run, as far as their input is all known.
func (s *session) settle() error {
	for s.confirmed < min(s.tick, s.ledger.Confirmed) {
		parts, err := s.confirm()
		if err != nil {
			return err
		}
		if hash := s.referee.note(s.confirmed, parts); s.seat >= 0 {
			s.player.outbox.Hash(s.confirmed, hash)
		}
	}
	return nil
}

func (s *session) guess() (err error) {
	p := &s.player
	for i := range s.ledger.Seats {
		if seat := &s.ledger.Seats[i]; i != s.seat && p.guessed[i] != seat.Last+1 && err == nil {
			p.guessed[i] = seat.Last + 1
			p.guesses[i], err = s.pilot.Predict(p.guesses[i], seat.Input(seat.Last))
		}
	}
	return err
}

// inputsFor returns the best that is known of a tick's input, until the next call.
func (s *session) inputsFor(tick int) *core.Players[[]byte] {
	p := &s.player
	for i := range s.ledger.Seats {
		switch seat := &s.ledger.Seats[i]; {
		case tick <= seat.Last:
			p.inputs[i] = seat.Input(tick)
		case seat.Member == 0:
			p.inputs[i] = nil
		case i == s.seat:
			p.inputs[i] = p.own[tick%len(p.own)]
		default:
			p.inputs[i] = p.guesses[i]
		}
	}
	return &p.inputs
}

func (s *session) ranWith(tick int, inputs *core.Players[[]byte]) bool {
	for i, used := range &s.at(tick).inputs {
		if !bytes.Equal(used, inputs[i]) {
			return false
		}
	}
	return true
}

// sampleFor takes this player's input before a tick first runs. With no seat yet it is thrown away, or presses would pile up.
func (s *session) sampleFor(tick int) (err error) {
	p := &s.player
	until := tick + min(max(s.options.Delay, 0), maxDelay)
	if p.furthest = tick; s.seat >= 0 && until <= p.sampled && p.sampled >= s.ledger.Seats[s.seat].From {
		// The delay has been shortened, and what the player does can wait for its tick.
		return nil
	}
	if err := s.pilot.Sample(p.sample[:]); err != nil || s.seat < 0 {
		return err
	}
	for input, first := p.sample[0], true; p.sampled < until; first = false {
		p.sampled++
		own := &p.own[p.sampled%len(p.own)]
		if first && len(input) <= ledger.MaxInput {
			*own = append((*own)[:0], input...)
		} else if *own, err = s.pilot.Predict(*own, input); err != nil {
			return err
		} else if first {
			s.pilot.World().Report(fmt.Errorf("rollback: a tick's input is over %d KiB, so what was typed or pressed in it is left out", ledger.MaxInput>>10))
		}
		if len(*own) > ledger.MaxInput {
			return parting{fmt.Errorf("a tick's input is %d bytes, and the limit is %d", len(*own), ledger.MaxInput)}
		}
		p.outbox.Input(*own)
		if _, _, size := p.outbox.Waiting(); size > network.MaxMessage/2 {
			s.flush(true)
		}
	}
	return nil
}

// sendGap is the least time between messages, for a game that runs faster than that.
const sendGap = 4 * time.Millisecond

// flush sends the input that is waiting. Hashes ride along, unless there will be no more of it.
func (s *session) flush(all bool) {
	p := &s.player
	inputs, hashes, _ := p.outbox.Waiting()
	stuck := s.tick >= s.ledger.Confirmed+s.Window || s.over() || !s.at(s.tick).kept
	if s.dropped != nil || inputs+hashes == 0 || !all && (inputs == 0 || !stuck && s.now.Sub(p.sent) < sendGap) {
		return
	}
	p.sent = s.now
	s.room.Send(network.Everyone, p.outbox.Take(ledger.Clock{Tick: s.tick, Lag: int(s.room.Ping().Milliseconds() / 2), Paced: s.pilot.Clocked()}))
}
