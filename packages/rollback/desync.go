package rollback

import (
	"encoding/binary"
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

// A Desync is the error of a game that has come out differently from the same input.
type Desync struct {
	// Tick is the first after which the worlds differ, counted from the beginning of the room's game.
	Tick int
	// Player is the one whose world differs from this machine's, or -1 in a sync test.
	Player int
	// Parts names what differs: components, resources, events, a system's own state, or "entities" for which there are and in
	// what order. It is empty if the other player did not say.
	Parts []string
}

func (d *Desync) Error() string {
	const most = 10
	where := ""
	if more := len(d.Parts) - most; more > 0 {
		where = fmt.Sprintf(", in %s and %d more", strings.Join(d.Parts[:most], ", "), more)
	} else if len(d.Parts) > 0 {
		where = ", in " + strings.Join(d.Parts, ", ")
	}
	if d.Player < 0 {
		return fmt.Sprintf("tick %d came out differently when it was run again%s", d.Tick, where)
	}
	return fmt.Sprintf("out of step with player %d at tick %d%s", d.Player, d.Tick, where)
}

// differing takes lists that are sorted by name.
func differing(a, b []core.HashedPart) (names []string) {
	for len(a)+len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].Name < b[0].Name:
			names, a = append(names, a[0].Name), a[1:]
		case len(a) == 0 || b[0].Name < a[0].Name:
			names, b = append(names, b[0].Name), b[1:]
		default:
			if a[0].Hash != b[0].Hash {
				names = append(names, a[0].Name)
			}
			a, b = a[1:], b[1:]
		}
	}
	return names
}

const (
	// remembered is the number of confirmed ticks whose hashes are kept.
	remembered = 512
	// hearingTime is how long a dispute, or the end of the game, waits for the other players' hashes.
	hearingTime = 3 * time.Second
)

// A referee compares this machine's hashes with those of the players.
type referee struct {
	own [remembered]verdict
	// checked is the latest tick of each seat that has been compared, and told is what its player last said of a hash's parts.
	checked core.Players[int]
	told    core.Players[verdict]
	// excused marks the seats whose players are known to be out of step.
	excused core.Players[bool]
	dispute *dispute
	// ending is when the last tick was confirmed.
	ending time.Time
}

type verdict struct {
	tick  int
	hash  uint64
	parts []core.HashedPart
}

type dispute struct {
	verdict
	since time.Time
}

func (r *referee) seated(seat, from int) { r.checked[seat], r.excused[seat] = from-1, false }

// note keeps the parts of a confirmed tick's hash, and returns their sum.
func (r *referee) note(tick int, parts []core.HashedPart) (hash uint64) {
	if r.own[0].parts == nil {
		// Events come and go, so there is room for more.
		size := len(parts) + 32
		slab := make([]core.HashedPart, remembered*size)
		for i := range r.own {
			r.own[i].parts = slab[i*size : i*size : (i+1)*size]
		}
	}
	var word [8]byte
	for _, p := range parts {
		binary.LittleEndian.PutUint64(word[:], p.Hash)
		hash = xxh3.HashSeed(word[:], xxh3.HashStringSeed(p.Name, hash))
	}
	v := &r.own[tick%remembered]
	*v = verdict{tick, hash, append(v.parts[:0], parts...)}
	return hash
}

// judge ends the session if this machine is out of step, unless most of the players agree with it.
func (s *session) judge() error {
	r := &s.referee
	for i := 0; i < len(s.ledger.Seats) && r.dispute == nil; i++ {
		seat := &s.ledger.Seats[i]
		r.checked[i] = max(r.checked[i], s.confirmed-remembered)
		for i != s.seat && !r.excused[i] && r.checked[i] < min(seat.Hashed, s.confirmed) && r.dispute == nil {
			r.checked[i]++
			own := r.own[r.checked[i]%remembered]
			if theirs, known := seat.Hash(r.checked[i]); known && own.tick == r.checked[i] && theirs != own.hash {
				own.parts = slices.Clone(own.parts)
				r.dispute = &dispute{own, s.now}
				s.flush(true)
				s.sendParts(network.Everyone, own)
			}
		}
	}
	if r.dispute == nil {
		return nil
	}
	return s.settleDispute(r.dispute)
}

func (s *session) settleDispute(d *dispute) error {
	r, agreeing, awaited := &s.referee, 0, false
	var against []int
	found := &Desync{Tick: d.tick, Player: -1}
	for i := range s.ledger.Seats {
		seat := &s.ledger.Seats[i]
		switch theirs, known := seat.Hash(d.tick); {
		case i == s.seat || known && theirs == d.hash:
			agreeing++
		case r.excused[i]:
		case !known:
			awaited = awaited || seat.Member != 0 && seat.Hashed < d.tick
		default:
			if against = append(against, i); r.told[i].tick == d.tick && found.Parts == nil {
				found.Player, found.Parts = i, differing(d.parts, r.told[i].parts)
			} else if found.Player < 0 {
				found.Player = i
			}
		}
	}
	// A player who is cut off cannot speak, and will soon be back or dropped.
	if awaited && s.pacer.still > stalledAfter && !s.over() {
		d.since = s.now
	}
	if (awaited || found.Parts == nil) && s.now.Sub(d.since) < hearingTime {
		return nil
	}
	if r.dispute = nil; len(against) == 0 {
		return nil
	} else if agreeing <= len(against) {
		return parting{found}
	}
	s.pilot.World().Report(fmt.Errorf("rollback: %w", found))
	for _, seat := range against {
		// Someone else may have the seat by now.
		if s.ledger.Seats[seat].From <= d.tick {
			r.excused[seat] = true
			s.vote(seat)
		}
	}
	return nil
}

// agreed reports, once the last tick is confirmed, whether the other players' hashes have been compared as far, or are too long coming.
func (s *session) agreed() bool {
	r := &s.referee
	if r.ending.IsZero() {
		r.ending = s.now
	}
	for i := range s.ledger.Seats {
		seat := &s.ledger.Seats[i]
		if i == s.seat || r.excused[i] || r.checked[i] >= s.confirmed {
			continue
		}
		if r.checked[i] < seat.Hashed || seat.Member != 0 && s.now.Sub(r.ending) < hearingTime {
			return false
		}
	}
	return r.dispute == nil
}

// sendParts to everyone also asks the players for theirs.
func (s *session) sendParts(to network.Member, v verdict) {
	e := &s.message
	ledger.Start(e, ledger.Parts)
	e.Uint(uint64(v.tick))
	for _, p := range v.parts {
		if len(e.Bytes)+len(p.Name) > network.MaxMessage-32 {
			return
		}
		e.Text(p.Name)
		e.Words([]uint64{p.Hash})
	}
	s.room.Send(to, e.Bytes)
}

func (s *session) hearParts(m network.Message, d *codec.Decoder) {
	r, seat := &s.referee, s.ledger.SeatOf(uint32(m.From))
	told := verdict{tick: int(min(d.Uint(), uint64(s.ledger.Confirmed)+1))}
	if own := r.own[told.tick%remembered]; own.tick == told.tick && s.seat >= 0 && !m.Private && m.From != s.room.Self() && s.sponsor.mayTell(m.From) {
		s.sendParts(m.From, own)
	}
	for seat >= 0 && len(d.Bytes) > 0 {
		var hash [1]uint64
		name := d.Text()
		if d.Words(hash[:]); len(name) > 200 || strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsPrint(r) }) {
			name = fmt.Sprintf("%.100q", name)
		}
		told.parts = append(told.parts, core.HashedPart{Name: name, Hash: hash[0]})
	}
	if seat >= 0 && d.Err == nil && (r.dispute == nil || r.told[seat].tick != r.dispute.tick) {
		r.told[seat] = told
	}
}
