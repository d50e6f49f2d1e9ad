package rollback

import (
	"bytes"
	"compress/flate"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/rollback/internal/ledger"
	"github.com/zeebo/xxh3"
)

// protocolVersion is that of the messages after a hello and its answer.
const protocolVersion = 1

// What an answer can be.
const (
	// replyNone is from a member that has no game yet, and replyLater from one that cannot send it now.
	replyNone = iota
	replyLater
	replyGreeting
	replyGame
)

const (
	pieceSize = 16 << 10
	// sendRate, in bytes a second, leaves room for input under the relay's limit.
	sendRate = 1 << 20
	// mostGuests is how many are sent to at once, and mostAnswers how often one member can have the game or a hash's parts.
	mostGuests  = 4
	mostAnswers = 4
	// gameGap is the least time between two packings of the world, which hold a frame up.
	gameGap = 100 * time.Millisecond
)

// A sponsor answers those who ask for the room's game.
type sponsor struct {
	greeting *network.Greeting
	digest   [2]uint64
	sending  []transfer
	// credit is how many bytes can be sent now.
	credit   float64
	packed   time.Time
	answered map[network.Member]int
	told     map[network.Member]int
}

type transfer struct {
	to             network.Member
	attempt, reply uint64
	data           []byte
	sent           int
}

// greet lists what every peer must have alike. Packages that only draw are left out.
func (p *sponsor) greet(pilot *core.Pilot, rate int) {
	g, registry := network.NewGreeting("rollback", protocolVersion), pilot.Registry()
	g.Add("the tick rate", strconv.Itoa(rate))
	for _, info := range registry.Packages {
		if info.Version != "" {
			g.Add("the version of package "+info.Name, info.Version)
		}
	}
	var inputs []string
	for _, t := range registry.Types {
		if !t.Presentation {
			g.AddType(t)
		}
		if t.Kind == core.InputType {
			inputs = append(inputs, t.Name)
		}
	}
	systems := pilot.Simulation()
	for _, system := range systems {
		phase, name, _ := strings.Cut(system, " ")
		g.Add("system "+name, "in "+phase)
	}
	g.Add("the order of the systems and inputs", fmt.Sprintf("%08x", uint32(xxh3.HashString(strings.Join(append(systems, inputs...), "\n")))))
	sum := xxh3.Hash128(g.Bytes())
	*p = sponsor{greeting: g, digest: [2]uint64{sum.Lo, sum.Hi}, answered: map[network.Member]int{}, told: map[network.Member]int{}}
}

func (p *sponsor) forget(m network.Member) {
	delete(p.answered, m)
	delete(p.told, m)
	p.sending = slices.DeleteFunc(p.sending, func(t transfer) bool { return t.to == m })
}

func (p *sponsor) mayTell(m network.Member) bool {
	p.told[m]++
	return p.told[m] <= mostAnswers
}

// hearHello answers at the hello's own place in the room's order, from which the guest follows by itself.
func (s *session) hearHello(from network.Member, d *codec.Decoder) error {
	p, self := &s.sponsor, s.room.Self()
	asked, t := d.Uint(), transfer{to: from, attempt: d.Uint(), reply: replyLater}
	var digest [2]uint64
	d.Words(digest[:])
	switch {
	case from == self:
		s.guest.echoed = t.attempt == s.guest.attempt
		return nil
	case d.Err != nil || asked != uint64(self) || p.answered[from] >= mostAnswers || s.room.Backlog() > sendRate:
		return nil
	case s.ledger == nil:
		t.reply = replyNone
	case len(p.sending) >= mostGuests || s.ledger.Begun && s.now.Sub(p.packed) < gameGap:
	case digest != p.digest:
		t.reply, t.data = replyGreeting, p.greeting.Bytes()
		s.monitor.Announce("rollback", "a program with another version of the game has been turned away")
	default:
		var err error
		if t.data, err = s.packGame(); err != nil {
			return err
		} else if t.data != nil {
			t.reply = replyGame
		}
	}
	if t.data == nil {
		s.sendPiece(&t)
		return nil
	}
	var packed bytes.Buffer
	// Neither the level nor the buffer can fail.
	packer, _ := flate.NewWriter(&packed, flate.BestSpeed)
	_, _ = packer.Write(t.data)
	_ = packer.Close()
	t.data, p.packed = packed.Bytes(), s.now
	p.sending = append(slices.DeleteFunc(p.sending, func(old transfer) bool { return old.to == from }), t)
	p.answered[from]++
	return nil
}

// packGame returns nil if the world allows no snapshot now.
func (s *session) packGame() ([]byte, error) {
	if s.confirmed == s.tick {
		if kept, err := s.keep(); !kept {
			return nil, err
		}
	}
	snapshot, err := s.at(s.confirmed).after.MarshalBinary()
	if err != nil {
		return nil, err
	}
	var e codec.Encoder
	s.ledger.Write(&e, s.confirmed)
	e.Text(string(s.library.Manifest(s.pilot.World())))
	return append(e.Bytes, snapshot...), nil
}

// feedGuests sends answers slowly enough that this player's input does not queue behind them.
// The guests take turns, since one that hears nothing gives up.
func (s *session) feedGuests() {
	p := &s.sponsor
	p.credit = min(p.credit+s.elapsed.Seconds()*sendRate, 4*pieceSize)
	for len(p.sending) > 0 && p.credit > 0 && s.room.Backlog() < sendRate/4 {
		t := p.sending[0]
		p.credit -= float64(s.sendPiece(&t))
		if p.sending = slices.Delete(p.sending, 0, 1); t.sent < len(t.data) {
			p.sending = append(p.sending, t)
		}
	}
}

func (s *session) sendPiece(t *transfer) int {
	e, piece := &s.message, t.data[t.sent:min(t.sent+pieceSize, len(t.data))]
	ledger.Start(e, ledger.Answer)
	e.Uint(t.attempt)
	e.Uint(t.reply)
	e.Uint(uint64(len(t.data)))
	e.Bytes = append(e.Bytes, piece...)
	s.room.Send(t.to, e.Bytes)
	t.sent += len(piece)
	return len(piece)
}
