// Package ledger keeps what the peers of a room agree on: who has which seat, and each seat's input for each tick.
//
// The relay gives every member the same messages in the same order, and a ledger is a pure function of those. So no peer
// is in charge, any of them can leave, and all drop an offender at the same point. It knows neither worlds nor sockets.
package ledger

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/weft-engine/weft/archetypes/codec"
)

const (
	// MaxSeats is the most players.
	MaxSeats = 8
	// MaxInput is the most bytes of one player's input for one tick.
	MaxInput = 8 << 10
	// MaxLead is how far input can run ahead of the confirmed tick.
	MaxLead = 256
	// MaxNotice is the most ticks by which a player can put off its first.
	MaxNotice = 64
	// Depth is how many ticks of input and hashes are kept.
	Depth = 1024
	// maxBarred bounds the dropped members that are remembered.
	maxBarred = 256
)

// A Ledger is one peer's copy of the agreement. Ticks count from 1.
type Ledger struct {
	// Needed is the number of players at which the game begins.
	Needed int
	Begun  bool
	// Confirmed is the last tick whose input is all known. It never goes back.
	Confirmed int
	Seats     []Seat

	// Check refuses input that the game cannot read. It must give every peer the same answer.
	Check func(input []byte) error
	// Changed is told when a member takes a seat, and when it loses one: with a reason, unless it has left by itself.
	Changed func(seat int, member uint32, seated bool, why error)

	// reach is the latest tick for which anyone has sent input.
	reach   int
	barred  []uint32
	scratch []byte
}

// A Seat is one player's place.
type Seat struct {
	// Member is 0 for an empty seat.
	Member uint32
	// From is the member's first tick, and Last the latest whose input is here: at first, the one before that.
	From, Last int
	// Hashed is the latest tick whose hash the member has sent.
	Hashed int
	// Clock is what the member last said of its pace, and Heard counts the times that it has.
	Clock Clock
	Heard int

	// votes has a bit for each seat that wants this one's member dropped.
	votes uint8
	ticks []entry
}

type entry struct {
	// tick and hashed say which ticks the input and the hash are of.
	tick, hashed int
	input        []byte
	hash         uint64
}

// New returns the ledger of a game that has not begun.
func New(needed, seats int) *Ledger {
	l := &Ledger{Needed: needed, Seats: make([]Seat, seats)}
	for i := range l.Seats {
		l.Seats[i].ticks = make([]entry, Depth)
	}
	return l
}

// Input returns the seat's input for a tick up to Last, which is nil if the seat was empty then.
func (s *Seat) Input(tick int) []byte {
	if e := &s.ticks[tick%Depth]; e.tick == tick {
		return e.input
	}
	return nil
}

// Hash returns the hash that the seat's member had after a tick, if that is known.
func (s *Seat) Hash(tick int) (hash uint64, known bool) {
	e := &s.ticks[tick%Depth]
	return e.hash, e.hashed == tick && tick > 0
}

func (s *Seat) put(tick int, input []byte) {
	e := &s.ticks[tick%Depth]
	if e.input == nil {
		s.reserve(len(input))
	}
	e.tick, e.input = tick, append(e.input[:0], input...)
}

// reserve gives every tick its memory at once, so that the first lap of the ring does not allocate a tick at a time.
func (s *Seat) reserve(size int) {
	size = min(size, 768) + 256
	slab := make([]byte, Depth*size)
	for i := range s.ticks {
		s.ticks[i].input = slab[i*size : i*size : (i+1)*size]
	}
}

// SeatOf returns a member's seat, or -1.
func (l *Ledger) SeatOf(member uint32) int {
	for i := range l.Seats {
		if l.Seats[i].Member == member && member != 0 {
			return i
		}
	}
	return -1
}

// Players counts the seats that are taken.
func (l *Ledger) Players() (n int) {
	for i := range l.Seats {
		if l.Seats[i].Member != 0 {
			n++
		}
	}
	return n
}

// Full reports whether another message might write over the input of a tick after the one given.
func (l *Ledger) Full(used int) bool { return l.Confirmed+MaxLead >= used+Depth }

// Apply takes the room's next message, which a member has sent to everyone. It ignores the kinds that are no part of the agreement.
// A player who sends what no honest one would loses its seat.
func (l *Ledger) Apply(from uint32, message []byte) {
	d := codec.Decoder{Bytes: message}
	var err error
	switch seat, kind := l.SeatOf(from), Kind(d.Uint()); {
	case seat < 0 && kind == Sit:
		if notice := d.Uint(); d.Err == nil && notice <= MaxNotice {
			l.sit(from, int(notice))
		}
	case seat < 0:
	case d.Err != nil || kind >= kinds || kind == Sit:
		err = errors.New("it sent a message that makes no sense")
	case kind == Inputs:
		err = l.inputs(&l.Seats[seat], &d)
	case kind == Evict:
		if against := l.SeatOf(uint32(d.Uint())); against >= 0 && against != seat {
			l.Seats[against].votes |= 1 << seat
			l.count()
		}
	}
	if err != nil {
		l.drop(l.SeatOf(from), err)
		l.count()
	}
	l.confirm()
}

// Leave takes the news that a member has left the room.
func (l *Ledger) Leave(member uint32) {
	l.barred = slices.DeleteFunc(l.barred, func(m uint32) bool { return m == member })
	if seat := l.SeatOf(member); seat >= 0 {
		l.drop(seat, nil)
		l.count()
		l.confirm()
	}
}

func (l *Ledger) sit(member uint32, notice int) {
	seat := slices.IndexFunc(l.Seats, func(s Seat) bool { return s.Member == 0 })
	if seat < 0 || slices.Contains(l.barred, member) {
		return
	}
	// The gap lets the game see the seat empty between two players. Others' notice does not count, or it could be piled up.
	from := 1
	if l.Begun {
		from = max(l.reach, l.Confirmed) + 2 + notice
	}
	s := &l.Seats[seat]
	*s = Seat{Member: member, From: from, Last: from - 1, Hashed: from - 1, ticks: s.ticks}
	l.Begun = l.Begun || l.Players() >= l.Needed
	l.Changed(seat, member, true, nil)
}

func (l *Ledger) latest() (tick int) {
	for i := range l.Seats {
		tick = max(tick, l.Seats[i].Last)
	}
	return tick
}

// ErrEvicted is why a player was dropped on the word of the others.
var ErrEvicted = errors.New("the other players have given up on it")

// count drops whoever half of the players have voted against.
func (l *Ledger) count() {
	for seat := 0; seat < len(l.Seats); seat++ {
		if s := &l.Seats[seat]; s.Member != 0 && s.votes != 0 && 2*bits.OnesCount8(s.votes) >= l.Players() {
			l.drop(seat, ErrEvicted)
			seat = -1
		}
	}
}

func (l *Ledger) drop(seat int, why error) {
	member := l.Seats[seat].Member
	l.Seats[seat].Member, l.Seats[seat].votes = 0, 0
	for i := range l.Seats {
		l.Seats[i].votes &^= 1 << seat
	}
	if why != nil && len(l.barred) < maxBarred {
		l.barred = append(l.barred, member)
	}
	l.Changed(seat, member, false, why)
}

func (l *Ledger) confirm() {
	tick := l.latest()
	for i := range l.Seats {
		if s := &l.Seats[i]; s.Member != 0 {
			tick = min(tick, s.Last)
		}
	}
	l.Confirmed = max(l.Confirmed, tick)
}

func (l *Ledger) inputs(s *Seat, d *codec.Decoder) error {
	clock := Clock{Tick: readTick(d), Lag: int(min(d.Uint(), maxLag)), Paced: d.Bool()}
	first, count := readTick(d), d.Count(1)
	switch {
	case d.Err != nil:
	case !l.Begun || first != s.Last+1:
		return fmt.Errorf("it sent input for tick %d out of turn", first)
	case count > 0 && s.Last+count > l.Confirmed+MaxLead:
		return fmt.Errorf("it sent input more than %d ticks ahead", MaxLead)
	}
	for ; count > 0 && d.Err == nil; count-- {
		last := s.Input(s.Last)
		if l.scratch = patch(l.scratch[:0], last, d); d.Err != nil {
			break
		}
		if !slices.Equal(l.scratch, last) {
			if err := l.Check(l.scratch); err != nil {
				return fmt.Errorf("it sent input that cannot be read: %w", err)
			}
		}
		s.Last++
		s.put(s.Last, l.scratch)
		l.reach = max(l.reach, s.Last)
	}
	tick := readTick(d)
	for count = d.Count(8); count > 0; count, tick = count-1, tick+1 {
		var hash [1]uint64
		// Peers that joined at different times know of different hashes, so a wrong one is no offence.
		if d.Words(hash[:]); tick > s.Hashed && tick <= l.Confirmed {
			e := &s.ticks[tick%Depth]
			s.Hashed, e.hashed, e.hash = tick, tick, hash[0]
		}
	}
	if d.Err != nil || len(d.Bytes) > 0 {
		return errors.New("it sent a damaged message")
	}
	s.Clock = clock
	s.Heard++
	return nil
}
