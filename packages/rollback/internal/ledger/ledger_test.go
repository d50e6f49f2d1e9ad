package ledger

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/weft-engine/weft/archetypes/codec"
)

func TestADiffGivesBackItsInput(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var last []byte
	for range 5000 {
		next := append(bytes.Clone(last[:r.IntN(len(last)+1)]), make([]byte, r.IntN(30))...)
		for i := r.IntN(4); i > 0 && len(next) > 0; i-- {
			next[r.IntN(len(next))] = byte(r.IntN(3))
		}
		var e codec.Encoder
		diff(&e, last, next)
		d := codec.Decoder{Bytes: e.Bytes}
		if got := patch(nil, last, &d); !bytes.Equal(got, next) || d.Err != nil || len(d.Bytes) > 0 {
			t.Fatalf("from %v to %v came as %v: %v", last, next, got, d.Err)
		}
		last = next
	}
}

func TestATickOfInputIsAFewBytes(t *testing.T) {
	var o Outbox
	o.Begin(1000)
	input := bytes.Repeat([]byte{7}, 200)
	o.Input(input)
	o.Take(Clock{})
	input[150]++
	o.Input(input)
	o.Hash(990, 1<<63)
	if size := len(o.Take(Clock{Tick: 999, Lag: 40})); size > 28 {
		t.Errorf("a changed button and a hash take %d bytes", size)
	}
}

func check(input []byte) error {
	if bytes.Contains(input, []byte{0xff}) {
		return errors.New("no")
	}
	return nil
}

func playing() *Ledger {
	l := New(2, 3)
	l.Check, l.Changed = check, func(int, uint32, bool, error) {}
	for member := range uint32(2) {
		l.Apply(member+1, []byte{byte(Sit), 0})
	}
	return l
}

func sample(first int, inputs ...string) []byte {
	var o Outbox
	o.Begin(first)
	for _, input := range inputs {
		o.Input([]byte(input))
	}
	o.Hash(1, 5)
	return o.Take(Clock{Tick: 3})
}

func written(l *Ledger, tick int) []byte {
	var e codec.Encoder
	l.Write(&e, tick)
	return e.Bytes
}

// Whatever the members say, the confirmed tick never goes back, and a newcomer's copy goes on as the original does.
func FuzzApply(f *testing.F) {
	f.Add(sample(1, "a", "ab", ""), sample(1, "c", "c"), []byte{byte(Sit), 9}, sample(4, "d"), uint16(0b00_10_01_00))
	f.Add(sample(1, "a"), []byte{byte(Evict), 1}, []byte{}, sample(1, "\xff"), uint16(0b01_11_01_00))
	f.Fuzz(func(t *testing.T, a, b, c, d []byte, senders uint16) {
		original := playing()
		copies := []*Ledger{original}
		for i, message := range [][]byte{a, b, c, d, a, b, c, d} {
			before, from := original.Confirmed, uint32(senders>>(2*i)&3)+1
			for _, l := range copies {
				if l.Apply(from, message); len(message) == 0 {
					l.Leave(from)
				}
				if l.Confirmed < before || !bytes.Equal(written(l, l.Confirmed), written(original, original.Confirmed)) {
					t.Fatalf("after message %d, the ledgers differ, or have gone back", i)
				}
			}
			copied, _, err := Read(&codec.Decoder{Bytes: written(original, original.Confirmed)}, check)
			if err != nil {
				t.Fatal(err)
			}
			copied.Changed, copies = original.Changed, append(copies, copied)
		}
	})
}

func FuzzRead(f *testing.F) {
	l := playing()
	l.Apply(1, sample(1, "a", "ab"))
	f.Add(written(l, 0), sample(1, "c"))
	f.Fuzz(func(t *testing.T, data, message []byte) {
		l, tick, err := Read(&codec.Decoder{Bytes: data}, check)
		if err != nil {
			return
		}
		l.Changed = func(int, uint32, bool, error) {}
		for _, s := range l.Seats {
			l.Apply(s.Member, message)
			if err := check(s.Input(tick + 1)); err != nil || l.Confirmed < tick {
				t.Fatalf("it has taken unreadable input, or confirmed only %d of %d", l.Confirmed, tick)
			}
		}
	})
}
