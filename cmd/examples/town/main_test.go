package main

import (
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

type body struct {
	Position *transform.Position `weft:"read"`
	Route    *navigation.Route   `weft:"read"`
}

type game struct {
	*core.App
	*testing.T
	grid     *navigation.Grid
	bodies   *archetypes.Rows[body]
	arrivals *archetypes.Receiver[navigation.Arrival]
	arrived  map[archetypes.Entity]bool
}

func start(t *testing.T, people int) game {
	app, err := core.New([]string{"--headless"}, town{people: people})
	g := game{App: app, T: t, arrived: map[archetypes.Entity]bool{}}
	g.must(err)
	t.Cleanup(func() {
		if problems := app.Errors(); len(problems) > 0 {
			t.Error(problems)
		}
		g.must(app.Close())
	})
	w := app.World()
	g.grid, g.bodies, g.arrivals = archetypes.Resource[navigation.Grid](w), archetypes.NewRows[body](w), archetypes.NewReceiver[navigation.Arrival](w)
	g.run(2)
	return g
}

func (g game) must(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

// run steps the game, and fails if anyone is ever in a wall or the water.
func (g game) run(ticks int) {
	g.Helper()
	for range ticks {
		g.must(g.Step(1))
		for _, a := range g.arrivals.Read() {
			g.arrived[a.Entity] = true
		}
		for b := range g.bodies.All() {
			if x, y := g.grid.Cell(geom.Vec2(*b.Position)); g.grid.Cost(x, y) == navigation.Blocked {
				g.Fatalf("someone stands in the blocked cell (%d, %d)", x, y)
			}
		}
	}
}

func (g game) click(button input.Button, x, y int) {
	live := archetypes.Resource[input.Live](g.World())
	live.Point(g.grid.Center(x, y))
	live.Press(button)
	g.must(g.Step(1))
	live.Release(button)
	g.must(g.Step(1))
}

func TestTheCrowdArrivesAndRewinds(t *testing.T) {
	g := start(t, 200)
	g.run(600)
	if g.bodies.Count() != 200 || len(g.arrived) < 30 {
		t.Errorf("%d of %d people have arrived somewhere, want 30 of 200 at least", len(g.arrived), g.bodies.Count())
	}
	var before archetypes.Snapshot
	g.must(g.World().Snapshot(&before))
	future := func(edit bool) uint64 {
		g.must(g.World().Restore(&before))
		if edit {
			g.click(input.MouseLeft, 15, 19)
			g.click(input.MouseLeft, 24, 14)
		} else {
			g.run(4)
		}
		g.run(30)
		hash, err := g.Hash()
		g.must(err)
		return hash
	}
	if a, b, again := future(true), future(false), future(true); a != again || a == b {
		t.Errorf("the hash is %x with edits, %x without, and %x with them again", a, b, again)
	}
}

func TestANewBridgeTurnsPeopleRound(t *testing.T) {
	for _, mode := range []navigation.Mode{navigation.ByPath, navigation.ByFlow} {
		g := start(t, 0)
		const row, west, east = 24, 23, 28
		// A first click clears any tree, and a second lays a road.
		pave := func(x int) {
			for range 2 {
				if g.grid.Cost(x, row) != 1 {
					g.click(input.MouseLeft, x, row)
				}
			}
		}
		pave(west)
		pave(east)
		walker := g.World().Spawn(transform.Position(g.grid.Center(west, row)), navigation.Agent{Goal: g.grid.Center(east, row), Mode: mode, Radius: 3.5})
		// northmost walks for so many ticks, and gives the least row on the way.
		northmost := func(ticks int) int {
			least := row
			for range ticks {
				g.run(1)
				b, _ := g.bodies.Single()
				_, y := g.grid.Cell(geom.Vec2(*b.Position))
				least = min(least, y)
			}
			return least
		}
		if northmost(30) >= row {
			t.Errorf("in mode %v, the walker does not make for the old bridge", mode)
		}
		for x := west; x < east; x++ {
			pave(x)
		}
		if least := northmost(300); least <= 20 || !g.arrived[walker] {
			t.Errorf("in mode %v, the walker went up to row %d, and arrived: %v", mode, least, g.arrived[walker])
		}
		g.click(input.MouseRight, west, row)
		if cost := g.grid.Cost(west, row); cost != navigation.Blocked {
			t.Errorf("a new canal costs %d", cost)
		}
	}
}
