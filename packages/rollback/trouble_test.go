package rollback_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/network"
	"github.com/weft-engine/weft/packages/rollback"
	"github.com/weft-engine/weft/packages/rollback/internal/ledger"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/phases"
)

func TestAWorldIsLoadedAfterEveryOtherHook(t *testing.T) {
	type Rests struct{ Count int }
	counting := with(func(r *core.Registrar) {
		rests := core.Resource(r, Rests{})
		r.BetweenTicks(func(*archetypes.World) error {
			rests.Count++
			return nil
		})
	})
	atTable(t, func(t *table) {
		p := rollback.Package{Players: 1, Seats: 2}
		a := t.join(p, counting, 10*ms, "--frames", "90")
		t.play(500 * ms)
		t.finish(a, t.join(p, counting, 10*ms, "--frames", "90"))
	})
}

func TestAScriptsQuitSurvivesARollback(t *testing.T) {
	path := filepath.Join(t.TempDir(), "brief.input")
	must(t, os.WriteFile(path, []byte("wait 20\nquit\n"), 0o600))
	var hashes [2]uint64
	for i, depth := range []string{"0", "3"} {
		m := start(t, rollback.Package{}, with(nil, actions.Package{}), "--input", path, "--sync-test", depth, "--data-dir", t.TempDir())
		if must(t, m.Step(30)); !m.Done() {
			t.Fatalf("with --sync-test %s, the game goes on", depth)
		}
		hashes[i] = m.hash()
	}
	if hashes[0] != hashes[1] {
		t.Error("the games end in different places")
	}
}

func TestSavingDoesNotPutAGameOutOfStep(t *testing.T) {
	atTable(t, func(t *table) {
		saving := newGame(1)
		saving.needs, saving.more = []core.Package{saves.Package{}}, func(r *core.Registrar) {
			r.System(phases.ScriptExec, func(now core.Time, ask *saves.Requests, results *archetypes.Receiver[saves.Result], tally *Tally) {
				if tally.Hits += uint64(len(results.Read())); now.Tick == 40 {
					ask.Save("auto", saves.Details{})
				}
			})
		}
		join := func() *guest {
			return t.join(rollback.Package{}, saving, 40*ms, "--frames", "80", "--data-dir", t.TempDir())
		}
		a, b := join(), join()
		if t.finish(a, b); len(archetypes.Resource[saves.Slots](b.World()).All) != 1 {
			t.Error("nothing was saved")
		}
		must(t, start(t.T, rollback.Package{}, saving, "--sync-test", "2", "--data-dir", t.TempDir()).Step(45))
	})
}

func TestSeatsThatAreGivenUpDoNotPutOffTheNext(t *testing.T) {
	atTable(t, func(t *table) {
		p := rollback.Package{Players: 1, Seats: 2}
		a := t.join(p, newGame(1), 0, "--frames", "120")
		t.play(200 * ms)
		for range 70 {
			passer := t.place(0)
			passer.Send(network.Everyone, message(ledger.Sit, ledger.MaxNotice))
			passer.leave()
		}
		b := t.join(p, newGame(2), 0, "--frames", "120")
		if t.finish(a, b); b.tally.Seated[1] < 60 {
			t.Errorf("the newcomer played %d ticks", b.tally.Seated[1])
		}
	})
}

// liar takes a seat before the game begins, and returns what sends its input up to tick 100, and then a wrong hash of a tick.
func (t *table) liar() (p *place, lie func(tick int)) {
	p = t.place(0)
	p.Send(network.Everyone, message(ledger.Sit, 0))
	var o ledger.Outbox
	o.Begin(1)
	for range 100 {
		o.Input(nil)
	}
	p.Send(network.Everyone, o.Take(ledger.Clock{}))
	return p, func(tick int) {
		o.Hash(tick, 1)
		p.Send(network.Everyone, o.Take(ledger.Clock{}))
	}
}

func TestANewcomerIsNotBlamedForItsSeatsLastPlayer(t *testing.T) {
	atTable(t, func(t *table) {
		join := func() *guest { return t.join(rollback.Package{Players: 3}, newGame(1), 10*ms, "--frames", "400") }
		a, b := join(), join()
		t.play(500 * ms)
		liar, lie := t.liar()
		t.play(500 * ms)
		lie(5)
		liar.leave()
		t.finish(a, b, join())
		a.wantReport("out of step with player 2 at tick 5")
	})
}

func TestADisputeWaitsForAPlayerWhoIsCutOff(t *testing.T) {
	atTable(t, func(t *table) {
		join := func() *guest { return t.join(rollback.Package{Players: 3}, newGame(1), 10*ms, "--frames", "200") }
		a, b := join(), join()
		t.play(500 * ms)
		_, lie := t.liar()
		t.play(500 * ms)
		b.frozen = true
		t.play(200 * ms)
		lie(a.status.Confirmed)
		t.play(8 * time.Second)
		b.frozen = false
		t.finish(a, b)
	})
}

// One that heard nothing until another had the whole of a large world would give up.
func TestGuestsAreSentTheWorldTogether(t *testing.T) {
	atTable(t, func(t *table) {
		p := rollback.Package{Players: 4, Window: 1}
		t.join(p, big(1), 0)
		t.play(100 * ms)
		b, c := t.join(p, big(2), 0), t.join(p, big(3), 0)
		for i := 0; i < 100 && b.status.Phase != rollback.Waiting; i++ {
			t.play(20 * ms)
		}
		if t.play(150 * ms); c.status.Phase != rollback.Waiting {
			t.Errorf("the first has %+v, and the second %+v", *b.status, *c.status)
		}
	})
}

func TestNoSecondGameBeginsBesideASilentMember(t *testing.T) {
	atTable(t, func(t *table) {
		t.place(0).leave()
		g := t.join(rollback.Package{}, newGame(1), 0)
		t.place(0)
		t.play(62 * time.Second)
		g.wantProblem("nobody in the room has sent its game")
	})
}
