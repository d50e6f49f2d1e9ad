package rollback_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/rollback"
	"github.com/weft-engine/weft/phases"
)

const ms = time.Millisecond

func TestEveryShotCountsOnce(t *testing.T) {
	for _, players := range []int{1, 2, 8} {
		atTable(t, func(t *table) {
			for i := range players {
				t.join(rollback.Package{Players: players}, newGame(uint64(i)), time.Duration(10+15*i)*ms, "--frames", "400", "--seed", fmt.Sprint(i))
			}
			t.play(5 * time.Second)
			for _, g := range t.guests {
				g.game.hands.calm = 0
			}
			t.finish(t.guests...)
			for _, g := range t.guests {
				seat := g.status.Seat
				if g.game.hands.shots < 10 || int(g.tally.Shots[seat]) != g.game.hands.shots || g.tally.Seated[seat] != 400 {
					t.Errorf("player %d shot %d times, and the tally is %+v", seat, g.game.hands.shots, *g.tally)
				}
				if tick := archetypes.Resource[core.Time](g.World()).Tick; tick != 400 || (g.status.Rollbacks > 10) != (players > 1) {
					t.Errorf("player %d of %d ends at tick %d with %+v", seat, players, tick, *g.status)
				}
			}
		})
	}
}

func TestTheGameWaitsForItsPlayers(t *testing.T) {
	atTable(t, func(t *table) {
		first := t.join(rollback.Package{Players: 3}, newGame(1), 20*ms)
		// The room's maker says how many.
		t.join(rollback.Package{Players: 2}, newGame(2), 20*ms)
		t.join(rollback.Package{}, newGame(3), 20*ms, "--spectate")
		t.play(2 * time.Minute)
		for _, g := range t.guests {
			if s := g.status; s.Phase != rollback.Waiting || s.Tick != 0 || s.Players != 2 || s.Needed != 3 || s.Spectators != 1 {
				t.Fatalf("member %d: %+v", g.self, *s)
			}
		}
		t.join(rollback.Package{}, newGame(4), 20*ms)
		t.play(2 * time.Second)
		if first.status.Phase != rollback.Playing || first.status.Confirmed < 90 {
			t.Errorf("%+v", *first.status)
		}
		extra := t.join(rollback.Package{}, newGame(5), 20*ms)
		t.play(2 * time.Second)
		extra.wantProblem("every seat is taken")
	})
}

func TestInputDelayHidesLag(t *testing.T) {
	rollbacks := func(delay string) (n int) {
		atTable(t, func(t *table) {
			a := t.join(rollback.Package{}, newGame(1), 20*ms, "--frames", "600", "--input-delay", delay)
			b := t.join(rollback.Package{}, newGame(2), 20*ms, "--frames", "600", "--input-delay", delay)
			t.finish(a, b)
			n = a.status.Rollbacks + b.status.Rollbacks
		})
		return n
	}
	if none, some := rollbacks("0"), rollbacks("8"); none < 200 || some > 4 {
		t.Errorf("there were %d rollbacks with no delay, and %d with 8 ticks", none, some)
	}
}

func TestClocksAreKeptTogether(t *testing.T) {
	atTable(t, func(t *table) {
		near, far := t.join(rollback.Package{}, newGame(1), 10*ms), t.join(rollback.Package{}, newGame(2), 90*ms)
		near.clock, far.clock, far.period = 1.02, 0.98, 8*ms
		t.play(5 * time.Second)
		far.frozen = true
		t.play(400 * ms)
		far.frozen = false
		t.play(5 * time.Second)
		before := near.status.Tick
		for range 30 {
			if t.play(time.Second); max(near.status.Tick-far.status.Tick, far.status.Tick-near.status.Tick) > 4 {
				t.Fatalf("they have drifted apart: %+v and %+v", *near.status, *far.status)
			}
		}
		if ticks := near.status.Tick - before; ticks < 1740 || ticks > 1840 {
			t.Errorf("30 seconds had %d ticks", ticks)
		}
	})
}

func TestLatePlayersAndSpectators(t *testing.T) {
	atTable(t, func(t *table) {
		p, dir := rollback.Package{Seats: 3}, t.TempDir()
		join := func(name string, args ...string) *guest {
			args = append(args, "--frames", "1200", "--record", filepath.Join(dir, name))
			return t.join(p, newGame(uint64(len(t.guests))), 40*ms, args...)
		}
		founder, second := join("founder"), join("second")
		t.play(3 * time.Second)
		late, watcher := join("late"), join("watcher", "--spectate")
		for range 100 {
			before := second.status.Tick
			if t.play(50 * ms); second.status.Tick == before {
				t.Fatalf("the game stood still for a newcomer: %+v", *second.status)
			}
		}
		if s := watcher.status; s.Seat != -1 || s.Rollbacks != 0 || second.status.Tick-s.Tick > 20 || late.status.Seat != 2 {
			t.Errorf("the spectator has %+v, and the late player %+v", *s, *late.status)
		}
		founder.leave()
		t.play(time.Second)
		heir := join("heir")
		t.finish(second, late, watcher, heir)
		if got := second.tally; heir.status.Seat != 0 || got.Sittings != [8]int32{2, 1, 1} || got.Seated[1] != 1200 || got.Seated[0] > 1150 {
			t.Errorf("the heir has seat %d, and the tally is %+v", heir.status.Seat, *got)
		}
		for name, g := range map[string]*guest{"founder": founder, "second": second, "watcher": watcher, "heir": heir} {
			must(t, g.Close())
			if replay(t, filepath.Join(dir, name), g.game).hash() != g.hash() {
				t.Errorf("the recording of %s ends elsewhere", name)
			}
		}
	})
}

// Players come and go at random, at any stage of joining, and whoever is left ends with the same world.
func TestComingAndGoing(t *testing.T) {
	seeds := 2
	if os.Getenv("WEFT_FULL") != "" {
		seeds = 100
	}
	for seed := range uint64(seeds) {
		atTable(t, func(t *table) {
			t.random = core.NewRand(seed)
			r := t.random.Fork(1)
			join := func(args ...string) {
				p := rollback.Package{Players: 1 + r.IntN(2), Seats: 8, Window: 1 + r.IntN(40), Delay: r.IntN(6) - 1}
				g := t.join(p, newGame(r.Uint64()), time.Duration(r.IntN(120))*ms, append(args, "--frames", "900")...)
				g.period = time.Duration(4+r.IntN(40)) * ms
			}
			for range 8 {
				if join(); r.Chance(0.3) {
					join("--spectate")
				}
				if t.play(time.Duration(r.IntN(3)*r.IntN(300)) * ms); r.Chance(0.4) && len(t.guests) < 7 {
					t.guests[r.IntN(len(t.guests))].leave()
				}
			}
			t.Log("seed", seed)
			t.finish(slices.DeleteFunc(slices.Clone(t.guests), func(g *guest) bool { return g.gone && g.link.Problem == "" })...)
		})
	}
}

// big has a world of 320 kB that does not compress.
func big(seed uint64) game {
	g := newGame(seed)
	g.more = func(r *core.Registrar) {
		type Noise struct{ Words []uint64 }
		noise := core.Resource(r, Noise{})
		r.System(phases.Startup, func(random *core.Rand) {
			for range 40_000 {
				noise.Words = append(noise.Words, random.Uint64())
			}
		})
	}
	return g
}

func TestALargeWorldIsFetched(t *testing.T) {
	atTable(t, func(t *table) {
		a := t.join(rollback.Package{Players: 1, Seats: 2, Window: 8}, big(1), 10*ms, "--frames", "120", "--seed", "1")
		t.play(200 * ms)
		b := t.join(rollback.Package{Window: 8}, big(2), 10*ms, "--frames", "120", "--seed", "2")
		if t.finish(a, b); b.tally.Seated[1] == 0 || b.tally.Seated[1] > 90 {
			t.Errorf("320 kB should take a third of a second: %+v", *b.tally)
		}
	})
}

func TestLeavingGoesOnOffline(t *testing.T) {
	atTable(t, func(t *table) {
		path := filepath.Join(t.TempDir(), "game.replay")
		a := t.join(rollback.Package{}, newGame(1), 50*ms, "--record", path)
		a.room = nil
		t.play(time.Second)
		a.room = a.place
		b := t.join(rollback.Package{}, newGame(2), 50*ms)
		t.play(2 * time.Second)
		a.room = nil
		a.leave()
		shots, counted := a.game.hands.shots, a.tally.Shots[0]
		must(t, a.Step(100))
		if a.status.Phase != rollback.Offline || a.game.hands.shots-shots != int(a.tally.Shots[0]-counted) {
			t.Errorf("%+v, %+v", *a.status, *a.tally)
		}
		if t.play(time.Second); b.status.Phase != rollback.Playing || b.tally.Taken != [8]bool{1: true} || b.tally.Seated[0] < 150 {
			t.Errorf("the other has %+v, %+v", *b.status, *b.tally)
		}
		must(t, a.Close())
		if replay(t, path, a.game).hash() != a.hash() {
			t.Error("the recording ends elsewhere")
		}
	})
}

func TestOnlyAConfirmedQuitEndsTheGame(t *testing.T) {
	atTable(t, func(t *table) {
		guessed := 0
		for i := range 2 {
			g := newGame(uint64(i))
			g.more = func(r *core.Registrar) {
				r.System(phases.PostPhysics, func(pads core.Players[Pad], now core.Time, tally Tally, quit *core.Quit) {
					// Only a guess has an empty record in a taken seat.
					if !tally.Taken[1] || !tally.Taken[0] {
						guessed++
						quit.Now()
					} else if now.Tick == 100 {
						quit.Now()
					}
				}, phases.Named("end"))
			}
			t.join(rollback.Package{}, g, 50*ms)
		}
		if t.finish(t.guests...); guessed == 0 || t.guests[0].status.Confirmed != 100 {
			t.Errorf("after %d quits on a guess: %+v", guessed, *t.guests[0].status)
		}
	})
}

type Page struct{ Size int }

// A tick that asks for an asset finds it missing the first time and there the second, unless it waits.
func TestAssetsArriveAtTheSameTick(t *testing.T) {
	files := fstest.MapFS{}
	for i := range 40 {
		files[fmt.Sprint(i, ".page")] = &fstest.MapFile{Data: make([]byte, 1+i)}
	}
	reader := func(seed uint64) game {
		g := newGame(seed)
		g.more = func(r *core.Registrar) {
			core.Needed[assets.Library](r).Mount(files)
			core.Asset(r, assets.Loader[Page]{Name: "page", Files: []string{"*.page"}, Load: func(l *assets.Loading) (*Page, error) { return &Page{len(l.Data)}, nil }})
			r.System(phases.PostPhysics, func(t *Tally, pages *assets.Of[Page], progress *assets.Progress) {
				if page := pages.Get(pages.Handle(fmt.Sprint(uint32(t.Place[0]+t.Place[1])%40, ".page"))); page != nil {
					_, _, total := progress.Count()
					t.Hits += uint64(page.Size + total)
				}
			}, phases.Named("read"))
		}
		return g
	}
	atTable(t, func(t *table) {
		path := filepath.Join(t.TempDir(), "game.replay")
		a, b := t.join(rollback.Package{}, reader(1), 50*ms, "--frames", "200", "--record", path), t.join(rollback.Package{}, reader(2), 50*ms, "--frames", "200")
		t.finish(a, b)
		must(t, a.Close())
		if replay(t, path, a.game).hash() != a.hash() {
			t.Error("the recording ends elsewhere")
		}
	})
}

func TestTicksThatCannotBeSnapshottedWait(t *testing.T) {
	stubborn := func(seed uint64) game {
		g := newGame(seed)
		g.more = func(r *core.Registrar) {
			now := core.Needed[core.Time](r)
			r.System(phases.Startup, func(w *archetypes.World) {
				w.Veto(func() error {
					if now.Tick%20 > 14 {
						return errors.New("busy")
					}
					return nil
				})
			})
		}
		return g
	}
	atTable(t, func(t *table) {
		p := rollback.Package{Seats: 3}
		a, b := t.join(p, stubborn(1), 30*ms, "--frames", "300"), t.join(p, stubborn(2), 30*ms, "--frames", "300")
		t.play(time.Second)
		if t.finish(a, b, t.join(p, stubborn(3), 30*ms, "--frames", "300")); a.status.Rollbacks == 0 {
			t.Error("there was no rollback")
		}
	})
	m := start(t, rollback.Package{}, stubborn(1), "--headless", "--frames", "100", "--sync-test", "4")
	if must(t, m.Run()); m.status.Tick != 100 || m.status.Rollbacks != 75 {
		t.Errorf("%+v", *m.status)
	}
}
