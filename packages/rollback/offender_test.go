package rollback_test

import (
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes/codec"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/rollback"
	"github.com/weft-engine/weft/packages/rollback/internal/ledger"
)

func message(kind ledger.Kind, numbers ...uint64) []byte {
	var e codec.Encoder
	ledger.Start(&e, kind)
	for _, n := range numbers {
		e.Uint(n)
	}
	return e.Bytes
}

func inputs(first, count int, input []byte) []byte {
	var o ledger.Outbox
	o.Begin(first)
	for range count {
		o.Input(input)
	}
	return o.Take(ledger.Clock{})
}

func TestAnOffenderIsDroppedAndTheRestPlayOn(t *testing.T) {
	for why, misdeed := range map[string]func(p *place){
		"makes no sense":      func(p *place) { p.Send(network.Everyone, []byte{99, 1, 2}) },
		"damaged":             func(p *place) { p.Send(network.Everyone, inputs(1, 3, nil)[:7]) },
		"out of turn":         func(p *place) { p.Send(network.Everyone, inputs(2, 1, nil)) },
		"256 ticks ahead":     func(p *place) { p.Send(network.Everyone, inputs(1, 5000, nil)) },
		"cannot be read":      func(p *place) { p.Send(network.Everyone, inputs(1, 1, []byte{200, 1, 2})) },
		"sent a damaged":      func(p *place) { p.Send(network.Everyone, inputs(1, 1, make([]byte, ledger.MaxInput+1))) },
		"have given up on it": func(*place) {},
		"players have given up": func(p *place) {
			// It tells one player what it does not tell the other, and votes against both.
			p.Send(1, inputs(1, 200, nil))
			p.Send(network.Everyone, message(ledger.Evict, 1))
			p.Send(network.Everyone, message(ledger.Evict, 2))
		},
	} {
		atTable(t, func(t *table) {
			p := rollback.Package{Players: 3, Patience: 2 * time.Second}
			a, b := t.join(p, newGame(1), 20*ms, "--frames", "120"), t.join(p, newGame(2), 40*ms, "--frames", "120")
			t.play(time.Second)
			offender := t.place(10 * ms)
			offender.Send(network.Everyone, message(ledger.Sit, 0))
			misdeed(offender)
			t.play(3 * time.Second)
			offender.Send(network.Everyone, message(ledger.Sit, 0))
			t.finish(a, b)
			if a.wantReport("player 2 is dropped", why); a.tally.Seated[2] != 0 || a.status.Players > 2 {
				t.Errorf("%s: %+v", why, *a.tally)
			}
		})
	}
}

func TestASpectatorChangesNothing(t *testing.T) {
	play := func(meddle bool) (hash uint64) {
		atTable(t, func(t *table) {
			a, b := t.join(rollback.Package{}, newGame(1), 0, "--frames", "200"), t.join(rollback.Package{}, newGame(2), 0, "--frames", "200")
			t.play(time.Second)
			meddler, answers := t.place(0), 0
			for i := 0; meddle && i < 200; i++ {
				for _, m := range [][]byte{
					nil, inputs(a.status.Tick+3, 10, nil), message(ledger.Evict, 1), message(ledger.Sit, 0), message(ledger.Parts, 10),
					append(message(ledger.Hello, 1, uint64(i)), make([]byte, 16)...), message(ledger.Answer, 1, 3, 0),
				} {
					meddler.Send(network.Everyone, m)
					meddler.Send(2, m)
				}
				t.play(8 * ms)
				for m, ok := meddler.Receive(); ok; m, ok = meddler.Receive() {
					if m.Private && len(m.Data) > 20 {
						answers++
					}
				}
			}
			if t.finish(a, b); meddle && (answers == 0 || answers > 12) || len(a.Errors()) > 0 {
				t.Errorf("it got %d answers, and the errors are %v", answers, a.Errors())
			}
			hash = a.hash()
		})
		return hash
	}
	if play(true) != play(false) {
		t.Error("the game went another way")
	}
}

func TestAGuestHeedsOnlyWhomItAsked(t *testing.T) {
	atTable(t, func(t *table) {
		a := t.join(rollback.Package{}, newGame(1), 200*ms, "--frames", "60")
		impostor := t.place(0)
		b := t.join(rollback.Package{}, newGame(2), 0, "--frames", "60")
		for range 50 {
			impostor.Send(b.self, append(message(ledger.Answer, 1, 3, 2), 1, 2))
			t.play(10 * ms)
		}
		t.finish(a, b)
	})
}

func TestAFalseSponsorIsAnError(t *testing.T) {
	for want, answer := range map[string][]byte{
		"is damaged":             append(message(ledger.Answer, 1, 3, 2), 1, 2),
		"the limit is 64":        message(ledger.Answer, 1, 3, 1<<40),
		"nobody in the room has": nil,
	} {
		atTable(t, func(t *table) {
			sponsor := t.place(0)
			g := t.join(rollback.Package{}, newGame(1), 0)
			t.play(100 * ms)
			sponsor.Send(g.self, answer)
			t.play(62 * time.Second)
			if g.wantProblem(want); g.status.Phase != rollback.Offline {
				t.Errorf("%+v", *g.status)
			}
		})
	}
}

func TestAFrozenPlayerIsWaitedForAndThenDropped(t *testing.T) {
	atTable(t, func(t *table) {
		a, b := t.join(rollback.Package{}, newGame(1), 20*ms), t.join(rollback.Package{}, newGame(2), 20*ms)
		t.play(time.Second)
		b.frozen = true
		if t.play(15 * time.Second); a.status.Phase != rollback.Stalled || a.status.Tick != a.status.Confirmed+30 {
			t.Fatalf("%+v", *a.status)
		}
		b.frozen = false
		if t.play(70 * time.Second); a.status.Phase != rollback.Playing || a.status.Players != 2 {
			t.Fatalf("%+v", *a.status)
		}
		b.frozen = true
		t.play(23 * time.Second)
		b.frozen = false
		if t.play(time.Second); a.status.Phase != rollback.Playing || a.status.Players != 1 {
			t.Errorf("%+v", *a.status)
		}
		b.wantProblem("this player has been dropped")
	})
}

// A player sends one message, to the room and to one member, and nothing ends or hangs the other players' game.
func FuzzMessages(f *testing.F) {
	for _, seed := range [][]byte{
		inputs(1, 5, []byte{0, 0}), message(ledger.Evict, 1), message(ledger.Sit, 3), append(message(ledger.Parts, 5, 1, 'a'), make([]byte, 8)...),
		append(message(ledger.Hello, 1, 1), make([]byte, 16)...), message(ledger.Answer, 1, 3, 0),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		atTable(t, func(t *table) {
			p := rollback.Package{Players: 3, Window: 2, Patience: 100 * ms}
			a, b := t.join(p, newGame(1), 0, "--frames", "10"), t.join(p, newGame(2), 0, "--frames", "10")
			t.play(300 * ms)
			third := t.place(0)
			third.Send(network.Everyone, message(ledger.Sit, 0))
			third.Send(network.Everyone, data[:min(len(data), network.MaxMessage)])
			third.Send(1, data[:min(len(data), network.MaxMessage)])
			t.finish(a, b)
		})
	})
}
