package ledger

import (
	"errors"
	"fmt"

	"github.com/weft-engine/weft/archetypes/codec"
)

// Write describes the ledger for a newcomer, whose world will be that of a confirmed tick.
func (l *Ledger) Write(e *codec.Encoder, tick int) {
	for _, n := range [...]int{tick, l.Confirmed, l.reach, l.Needed, len(l.Seats), len(l.barred)} {
		e.Uint(uint64(n))
	}
	e.Bool(l.Begun)
	for _, member := range l.barred {
		e.Uint(uint64(member))
	}
	for i := range l.Seats {
		s := &l.Seats[i]
		for _, n := range [...]uint64{uint64(s.Member), uint64(s.From), uint64(s.Last), uint64(s.votes)} {
			e.Uint(n)
		}
		// The input of the tick itself may be what the next is written against.
		var last []byte
		for t := tick; t <= s.Last && t < tick+Depth; t++ {
			diff(e, last, s.Input(t))
			last = s.Input(t)
		}
	}
}

// Read returns the ledger that [Ledger.Write] described, and the tick of the world that goes with it.
func Read(d *codec.Decoder, check func(input []byte) error) (*Ledger, int, error) {
	damaged := errors.New("the list of players is damaged")
	tick, confirmed, reach, needed, seats, barred := readTick(d), readTick(d), readTick(d), d.Uint(), d.Uint(), d.Uint()
	if d.Err != nil || needed < 1 || needed > seats || seats > MaxSeats || barred > maxBarred || tick > confirmed {
		return nil, 0, damaged
	}
	l := New(int(needed), int(seats))
	l.Begun, l.Confirmed, l.reach, l.Check = d.Bool(), confirmed, reach, check
	for range barred {
		l.barred = append(l.barred, uint32(d.Uint()))
	}
	for i := range l.Seats {
		s := &l.Seats[i]
		member := uint32(d.Uint())
		s.From, s.Last, s.votes = readTick(d), readTick(d), uint8(d.Uint())
		if l.SeatOf(member) >= 0 || member != 0 && (s.Last < confirmed || s.From < 1 || s.From > s.Last+1) {
			return nil, 0, damaged
		}
		s.Member, s.Hashed = member, tick
		var last []byte
		for t := tick; t <= s.Last && t < tick+Depth && d.Err == nil; t++ {
			l.scratch = patch(l.scratch[:0], last, d)
			if err := check(l.scratch); err != nil && d.Err == nil {
				return nil, 0, fmt.Errorf("the input of player %d cannot be read: %w", i, err)
			}
			s.put(t, l.scratch)
			last = s.Input(t)
		}
	}
	if d.Err != nil || max(confirmed, reach) > l.latest() || l.latest() > tick+4*Depth {
		return nil, 0, damaged
	}
	return l, tick, nil
}
