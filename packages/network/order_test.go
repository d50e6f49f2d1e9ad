//go:build !js

package network_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/network/internal/roomtest"
	"github.com/weft-engine/weft/packages/network/networktest"
)

// An event is something that a peer saw. For data, serial counts its sender's messages.
type event struct {
	kind     network.Kind
	from, to network.Member
	serial   uint32
}

// A witness is a peer behind a proxy of its own, which keeps all that it sends and sees.
type witness struct {
	*network.Conn
	proxy      *networktest.Proxy
	sent, seen []event
	closed     bool
}

func filling(serial uint32, size int) []byte { return bytes.Repeat([]byte{byte(serial)}, size) }

func (w *witness) send(to network.Member, size int) {
	serial := uint32(len(w.sent))
	w.sent = append(w.sent, event{to: to, serial: serial})
	head := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, serial), uint32(to))
	w.Send(to, append(head, filling(serial, size)...))
}

func (w *witness) listen(t *testing.T) {
	for m, ok := w.Receive(); ok; m, ok = w.Receive() {
		e := event{kind: m.Kind, from: m.From}
		if m.Kind == network.Data {
			e.serial, e.to = binary.LittleEndian.Uint32(m.Data), network.Member(binary.LittleEndian.Uint32(m.Data[4:]))
			if !bytes.Equal(m.Data[8:], filling(e.serial, len(m.Data)-8)) || m.Private != (e.to != 0) || m.Private && e.to != w.Self() {
				t.Fatalf("member %d got %+v damaged, or in error", w.Self(), e)
			}
		}
		if m.Kind != network.Away && m.Kind != network.Back {
			w.seen = append(w.seen, e)
		}
	}
	if err := w.Err(); err != nil {
		t.Fatal(err)
	}
}

// The seed fixes what is done; where each cut falls in the traffic is up to the machine.
func TestOneOrderUnderRandomCuts(t *testing.T) {
	t.Parallel()
	seeds := uint64(3)
	if roomtest.Full() {
		seeds = 60
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			checkOrder(t, stir(t, rand.New(rand.NewPCG(seed, 0))))
		})
	}
}

// stir has peers come, talk, be cut off and go. The first stays throughout.
func stir(t *testing.T, random *rand.Rand) (all []*witness) {
	a := room(t)
	var present []*witness
	join := func() {
		far, proxy := through(t, a, time.Duration(random.IntN(3))*time.Millisecond, time.Millisecond)
		w := &witness{Conn: roomtest.Dial(t, far, network.Peer), proxy: proxy}
		all, present = append(all, w), append(present, w)
	}
	join()
	roomtest.Await(t, "the first to join", func() bool { return all[0].Self() == 1 })
	for range 1200 {
		i := random.IntN(len(present))
		switch w, roll := present[i], random.IntN(1000); {
		case roll < 10 && len(present) < 6:
			join()
		case roll < 14 && i > 0:
			// Close waits only so long, which a busy machine could pass.
			roomtest.Await(t, "a backlog to clear", func() bool { return w.Backlog() == 0 && w.State() == network.Online })
			w.send(network.Everyone, 0)
			w.listen(t)
			w.Close()
			w.closed, present = true, slices.Delete(present, i, i+1)
		case roll < 40:
			w.proxy.Cut()
		case roll < 50:
			w.send(network.Everyone, random.IntN(network.MaxMessage-8))
		case roll < 200:
			time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond)
			w.listen(t)
		case roll < 400:
			w.send(present[random.IntN(len(present))].Self(), random.IntN(100))
		default:
			w.send(network.Everyone, random.IntN(100))
		}
	}
	// Once all have had their own last words back, the first ends the story.
	for _, w := range append(present[1:], all[0]) {
		w.send(network.Everyone, 0)
		w.awaitLastOf(t, w)
	}
	for _, w := range present {
		w.awaitLastOf(t, all[0])
	}
	return all
}

func (w *witness) awaitLastOf(t *testing.T, other *witness) {
	roomtest.Await(t, "the last message", func() bool {
		w.listen(t)
		return slices.Contains(w.seen, event{from: other.Self(), serial: uint32(len(other.sent) - 1)})
	})
}

func checkOrder(t *testing.T, all []*witness) {
	only := func(events []event, keep func(event) bool) []event {
		return slices.DeleteFunc(slices.Clone(events), func(e event) bool { return !keep(e) })
	}
	isPublic := func(e event) bool { return e.to == network.Everyone }
	story := only(all[0].seen, isPublic)
	for _, w := range all {
		// A newcomer hears who is there, and from then on the same story.
		arrival := slices.Index(story, event{kind: network.Joined, from: w.Self()})
		want := only(story[:arrival], func(e event) bool {
			return e.kind == network.Joined && !slices.Contains(story[:arrival], event{kind: network.Left, from: e.from})
		})
		want = append(want, story[arrival:]...)
		got := only(w.seen, isPublic)
		if w.closed {
			want = want[:min(len(got), len(want))]
		}
		if !slices.Equal(got, want) {
			t.Fatalf("member %d saw\n%v\nand member 1\n%v", w.Self(), got, want)
		}
		if w.closed {
			continue
		}
		// And from each sender, all that was for it, once and in order, with private messages in their places.
		for _, sender := range all {
			var due []event
			for _, e := range sender.sent {
				if e.from = sender.Self(); e.to == w.Self() || isPublic(e) && !slices.Contains(story[:arrival], e) {
					due = append(due, e)
				}
			}
			if got := only(w.seen, func(e event) bool { return e.kind == network.Data && e.from == sender.Self() }); !slices.Equal(got, due) {
				t.Fatalf("from member %d, member %d got\n%v\nand not\n%v", sender.Self(), w.Self(), got, due)
			}
		}
	}
}
