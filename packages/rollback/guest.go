package rollback

import (
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/rollback/internal/ledger"
)

const (
	// maxAnswer bounds an answer as it is sent, and also what the room says meanwhile. MaxWorld bounds it once it is unpacked.
	maxAnswer = 64 << 20
	maxWorld  = 256 << 20
	// answerTime is how long a member can be silent before the next is asked, and joinTime how long all can.
	answerTime = 10 * time.Second
	joinTime   = time.Minute
	retryGap   = 100 * time.Millisecond
)

// A guest asks the members for the room's game, eldest first. If none has one and the guest is the eldest, it starts one.
type guest struct {
	// asked is the latest member to be asked in this round, and waiting is set until it has answered.
	asked   network.Member
	waiting bool
	// attempt numbers the hellos, and echoed is set once the latest has come back, which marks its place in the room's order.
	attempt uint64
	echoed  bool
	// running is set if a member of this round may have a game.
	running bool
	// silence is the time since the member was heard, and total the time without any piece of an answer.
	silence, total time.Duration
	pause          time.Duration
	answer         []byte
	// backlog has what the room has said since the hello.
	backlog []network.Message
	size    int
}

func (g *guest) putOff(m network.Message) error {
	if !g.echoed {
		return nil
	}
	const overhead = 64
	if g.size += len(m.Data) + overhead; g.size > maxAnswer {
		return parting{errors.New("the room's game goes on faster than it can be fetched")}
	}
	m.Data = bytes.Clone(m.Data)
	g.backlog = append(g.backlog, m)
	return nil
}

func (s *session) join() error {
	g, self := &s.guest, s.room.Self()
	if self == 0 || !slices.Contains(s.members, self) {
		return nil
	}
	g.silence, g.total, g.pause = g.silence+s.elapsed, g.total+s.elapsed, g.pause-s.elapsed
	switch {
	case g.total > joinTime:
		return parting{errors.New("nobody in the room has sent its game; are they running this one?")}
	case g.pause > 0 || g.waiting && g.silence < answerTime && slices.Contains(s.members, g.asked):
		return nil
	}
	// A member that is silent may be frozen with a game, and a room must not have two.
	g.running = g.running || g.waiting && slices.Contains(s.members, g.asked)
	g.waiting, g.echoed, g.answer, g.backlog, g.size = false, false, nil, nil, 0
	next := slices.IndexFunc(s.members, func(m network.Member) bool { return m > g.asked && m != self })
	// A room's maker is member 1, and nobody else starts a game while it is there.
	if self == 1 || next < 0 && s.members[0] == self && !g.running {
		return s.found()
	} else if next < 0 {
		g.asked, g.running, g.pause = 0, false, retryGap
		return nil
	}
	g.asked, g.waiting, g.silence, g.attempt = s.members[next], true, 0, g.attempt+1
	ledger.Start(&s.message, ledger.Hello)
	s.message.Uint(uint64(g.asked))
	s.message.Uint(g.attempt)
	s.message.Words(s.sponsor.digest[:])
	s.room.Send(network.Everyone, s.message.Bytes)
	return nil
}

// found makes this machine's world the room's. It goes through its bytes, as a guest's does.
func (s *session) found() error {
	s.timeline = newTimeline(s.pilot, 0, 0)
	w := s.pilot.World()
	if err := w.Snapshot(&s.at(0).after); err != nil {
		return parting{fmt.Errorf("the world cannot be shared: %w", err)}
	}
	snapshot, err := s.at(0).after.MarshalBinary()
	if err != nil {
		return parting{fmt.Errorf("the world cannot be shared: %w", err)}
	}
	return s.begin(ledger.New(s.Players, s.Seats), 0, s.library.Manifest(w), snapshot)
}

func (s *session) hearAnswer(from network.Member, d *codec.Decoder) error {
	g := &s.guest
	attempt, reply, size := d.Uint(), d.Uint(), d.Uint()
	if s.ledger != nil || !g.waiting || !g.echoed || from != g.asked || attempt != g.attempt || d.Err != nil {
		return nil
	}
	if size > maxAnswer {
		return parting{fmt.Errorf("the room's game is %d MiB, and the limit is %d", size>>20, maxAnswer>>20)}
	}
	if g.answer = append(g.answer, d.Bytes...); len(d.Bytes) >= pieceSize {
		g.silence, g.total = 0, 0
	}
	if uint64(len(g.answer)) < size {
		return nil
	}
	g.waiting = false
	if reply != replyGame && reply != replyGreeting {
		g.running = g.running || reply != replyNone
		return nil
	}
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(g.answer)), maxWorld+1))
	if g.answer = nil; err != nil || len(data) > maxWorld {
		return parting{fmt.Errorf("the room's game is damaged, or larger than %d MiB", maxWorld>>20)}
	}
	if reply == replyGame {
		return s.adopt(data)
	}
	if err := s.sponsor.greeting.Check(data); err != nil {
		return parting{fmt.Errorf("the room cannot be joined: %w", err)}
	}
	return parting{errors.New("the room cannot be joined: its game is another, though it does not say how")}
}

func (s *session) adopt(data []byte) error {
	d := codec.Decoder{Bytes: data}
	l, tick, err := ledger.Read(&d, s.checkInput)
	if err == nil && l.SeatOf(uint32(s.room.Self())) >= 0 {
		err = errors.New("it has given this player a seat unasked")
	}
	if err != nil {
		return parting{fmt.Errorf("the room's game cannot be loaded: %w", err)}
	}
	manifest := d.Take(d.Count(1))
	return s.begin(l, tick, manifest, d.Bytes)
}
