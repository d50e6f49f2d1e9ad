package rewind_test

import (
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/phases"
)

type game struct {
	*core.App
	t *testing.T
}

func start(t *testing.T, p rewind.Package) game {
	app, err := core.New(nil, p)
	g := game{app, t}
	g.must(err)
	t.Cleanup(func() { g.must(app.Close()) })
	return g
}

func (g game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g game) expectBack(ticks int, want uint64) {
	g.t.Helper()
	_, err := g.Call("rewind.back", map[string]any{"ticks": ticks})
	g.must(err)
	g.must(g.Step(1))
	if got := archetypes.Resource[core.Time](g.World()).Tick; got != want {
		g.t.Errorf("going back %d reached tick %d, want %d", ticks, got, want)
	}
}

func TestItGoesToAKeptTickAndNoFurtherThanTheOldest(t *testing.T) {
	g := start(t, rewind.Package{Ticks: 20, Every: 5})
	history := archetypes.Resource[rewind.History](g.World())
	g.expectBack(3, 0)
	g.must(g.Step(102))
	if *history != (rewind.History{Ticks: 20, Limit: 20}) {
		t.Errorf("the history is %+v", *history)
	}
	g.expectBack(2, 100)
	g.expectBack(1, 95)
	if *history != (rewind.History{Ticks: 15, Limit: 20, Rewinding: true}) {
		t.Errorf("the history is %+v", *history)
	}
	g.expectBack(1<<40, 80)
	g.must(g.Step(7))
	g.expectBack(2, 85)
}

func TestAPausedGameStepsBackAndStaysPaused(t *testing.T) {
	g := start(t, rewind.Package{})
	g.must(g.Step(10))
	pace := archetypes.Resource[core.Pace](g.World())
	*pace = core.Pace{Paused: true, Speed: 2}
	g.must(g.Step(50))
	g.expectBack(1, 9)
	g.expectBack(1, 8)
	if *pace != (core.Pace{Paused: true, Speed: 2}) {
		t.Errorf("the pace is %+v", *pace)
	}
}

func TestForgettingMakesThisTickTheOldest(t *testing.T) {
	g := start(t, rewind.Package{})
	g.must(g.Step(10))
	*archetypes.Resource[rewind.Request](g.World()) = rewind.Request{Ticks: 3, Forget: true}
	g.must(g.Step(5))
	if got := archetypes.Resource[rewind.History](g.World()).Ticks; got != 4 {
		t.Errorf("%d ticks are kept, want 4", got)
	}
	g.expectBack(100, 11)
}

// pauser opens a menu in its fifth tick, and closes it in the next.
type pauser struct{}

type menu struct{ Open, Seen bool }

func (pauser) Info() core.Info { return core.Info{Name: "pauser"} }

func (pauser) Register(r *core.Registrar) {
	core.Resource(r, menu{})
	r.System(phases.PreUpdate, func(t core.Time, m *menu, pace *core.Pace) {
		m.Open = t.Tick == 4 && !m.Seen
		m.Seen, pace.Paused = m.Seen || m.Open, m.Open
	})
}

func TestNoRewindReopensAPauseMenu(t *testing.T) {
	app, err := core.New(nil, rewind.Package{}, pauser{})
	g := game{app, t}
	g.must(err)
	defer app.Close()
	g.must(g.Step(10))
	m, now := archetypes.Resource[menu](g.World()), archetypes.Resource[core.Time](g.World())
	if !m.Seen {
		t.Fatal("the game never paused")
	}
	for now.Tick > 0 {
		if g.expectBack(1, now.Tick-1); m.Open {
			t.Fatalf("the menu is open at tick %d", now.Tick)
		}
	}
}

func TestTicksThatAnotherRestoreUndidAreForgotten(t *testing.T) {
	for _, abandoned := range []int{1, 5} {
		g := start(t, rewind.Package{})
		g.must(g.Step(10))
		var s archetypes.Snapshot
		g.must(g.World().Snapshot(&s))
		ghost := g.World().Spawn()
		g.must(g.Step(abandoned))
		g.must(g.World().Restore(&s))
		g.must(g.Step(2))
		if g.expectBack(1, 11); g.World().Alive(ghost) {
			t.Errorf("an entity came back from a future of %d ticks that was abandoned", abandoned)
		}
	}
}

func TestLoadingAGameForgetsThisOnesHistory(t *testing.T) {
	for _, played := range []int{5, 100, 150} {
		other, g := start(t, rewind.Package{}), start(t, rewind.Package{})
		other.must(other.Step(100))
		g.must(g.Step(played))
		var s archetypes.Snapshot
		g.must(other.World().Snapshot(&s))
		data, err := s.MarshalBinary()
		g.must(err)
		loaded, err := g.World().ReadSnapshot(data)
		g.must(err)
		g.must(g.World().Restore(loaded))
		g.must(g.Step(3))
		g.expectBack(10, 101)
	}
}

func TestWhatCannotBeKeptIsRefusedByName(t *testing.T) {
	type hook struct{ Call func() }
	g := start(t, rewind.Package{})
	g.World().Spawn(hook{})
	if err := g.Step(1); err == nil || !strings.Contains(err.Error(), "hook") || !strings.Contains(err.Error(), "Call") {
		t.Errorf("got %v", err)
	}
	for _, p := range []rewind.Package{{Ticks: -1}, {Ticks: 2, Every: 3}, {Ticks: 1 << 30}} {
		if _, err := core.New(nil, p); err == nil {
			t.Errorf("%+v was accepted", p)
		}
	}
}
