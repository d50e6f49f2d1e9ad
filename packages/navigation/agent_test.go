package navigation_test

import (
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/systems/transform"
)

type walker struct {
	Entity   archetypes.Entity
	Agent    *navigation.Agent
	Position *transform.Position
	Route    *navigation.Route
}

type game struct {
	*core.App
	t                  *testing.T
	grid               *navigation.Grid
	agents             *archetypes.Rows[walker]
	arrivals, noRoutes int
	arrived            *archetypes.Receiver[navigation.Arrival]
	stranded           *archetypes.Receiver[navigation.NoRoute]
}

func start(t *testing.T, budget int, flags ...string) *game {
	app, err := core.New(flags, navigation.Package{Budget: budget})
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	w := app.World()
	return &game{
		App: app, t: t, grid: archetypes.Resource[navigation.Grid](w), agents: archetypes.NewRows[walker](w),
		arrived: archetypes.NewReceiver[navigation.Arrival](w), stranded: archetypes.NewReceiver[navigation.NoRoute](w),
	}
}

// rooms is 400 by 260 units, with a wall at x = 200 that has a door some cells wide.
func (g *game) rooms(door int) *game {
	must(g.t, g.grid.Reset(navigation.Layout{Width: 40, Height: 26, StepX: at(10, 0)}, 1))
	g.grid.Fill(20, 0, 1, 26, navigation.Blocked)
	g.grid.Fill(20, 12, 1, door, 1)
	return g
}

func (g *game) spawn(p geom.Vec2, a navigation.Agent) archetypes.Entity {
	if a.Radius == 0 {
		a.Radius = 4
	}
	return g.World().Spawn(transform.Position(p), a)
}

func (g *game) crowd(n int, corner geom.Vec2, a navigation.Agent) {
	for i := range n {
		g.spawn(corner.Add(at(float32(i%7)*10, float32(i/7)*10)), a)
	}
}

func (g *game) get(e archetypes.Entity) walker {
	w, _ := g.agents.Get(e)
	return w
}

func (g *game) step(n int) {
	g.t.Helper()
	for range n {
		must(g.t, g.Step(1))
		g.arrivals, g.noRoutes = g.arrivals+len(g.arrived.Read()), g.noRoutes+len(g.stranded.Read())
	}
}

// settle runs until every agent has arrived and stands still. None may be within a clearance of the walls of a grid meanwhile.
func (g *game) settle(ticks int, walls *navigation.Grid, clearance float32) {
	g.t.Helper()
	var late walker
	for range ticks {
		g.step(1)
		late = walker{}
		for a := range g.agents.All() {
			if a.Route.Status != navigation.Arrived && !a.Agent.Halt || a.Route.Velocity != (geom.Vec2{}) {
				late = a
			}
			for _, side := range [...]geom.Vec2{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 0.7, Y: 0.7}, {X: -0.7, Y: -0.7}} {
				if p := geom.Vec2(*a.Position); walls != nil && walls.Cost(walls.Cell(p.Add(side.Scale(clearance)))) == navigation.Blocked {
					g.t.Fatalf("agent %v is in a wall at %v", a.Entity, p)
				}
			}
		}
		if late.Entity == 0 {
			return
		}
	}
	g.t.Fatalf("agent %+v is still at %v with %+v", *late.Agent, *late.Position, *late.Route)
}

func eachMode(t *testing.T, test func(t *testing.T, mode navigation.Mode)) {
	for mode, name := range navigation.ByPath.Names()[:2] {
		t.Run(name, func(t *testing.T) { test(t, navigation.Mode(mode)) })
	}
}

func TestCrowdsPassADoorBothWaysAndComeToRest(t *testing.T) {
	for mode, name := range navigation.ByPath.Names() {
		t.Run(name, func(t *testing.T) {
			g := start(t, 0).rooms(3)
			walls := *g.grid
			if navigation.Mode(mode) == navigation.ByGraph {
				must(t, archetypes.Resource[navigation.Graph](g.World()).Surround(walls.Walls(), 4))
				*g.grid = navigation.Grid{}
			}
			g.crowd(35, at(100, 100), navigation.Agent{Goal: at(340, 200), Mode: navigation.Mode(mode)})
			g.crowd(21, at(240, 100), navigation.Agent{Goal: at(50, 50), Mode: navigation.Mode(mode)})
			g.settle(1200, &walls, 3.9)
			g.step(1)
			var places []geom.Vec2
			for a := range g.agents.All() {
				p := geom.Vec2(*a.Position)
				if p.Sub(a.Agent.Goal).Length() > 50 {
					t.Errorf("one has stopped at %v, far from %v", p, a.Agent.Goal)
				}
				for _, other := range places {
					if p.Sub(other).Length() < 7 {
						t.Errorf("%v overlaps %v", p, other)
					}
				}
				places = append(places, p)
			}
			g.step(60)
			for a := range g.agents.All() {
				if geom.Vec2(*a.Position) != places[0] {
					t.Errorf("one has moved from %v to %v", places[0], *a.Position)
				}
				places = places[1:]
			}
			if g.arrivals != 56 || g.noRoutes != 0 {
				t.Errorf("%d arrivals, and %d with no route", g.arrivals, g.noRoutes)
			}
		})
	}
}

func TestAgentsArriveOnRandomMaps(t *testing.T) {
	rounds := 16
	if os.Getenv("WEFT_FULL") != "" {
		rounds = 400
	}
	for round := range rounds {
		random, g := rand.New(rand.NewPCG(8, uint64(round))), start(t, 0)
		l := navigation.Layout{Width: 20, Height: 20, StepX: at(16, 0), FourWay: round%5 == 4}
		if round%3 == 2 {
			l.StepX, l.StepY = at(16, -8), at(-16, -8)
		}
		must(t, g.grid.Reset(l, 1))
		for range 60 {
			g.grid.Fill(random.IntN(20), random.IntN(20), 1+random.IntN(2), 1, uint8(round%2*random.IntN(2)*5))
		}
		place := func() geom.Vec2 { return g.grid.Center(random.IntN(20), random.IntN(20)) }
		for g.agents.Count() < 14 {
			if p := place(); g.grid.Cost(g.grid.Cell(p)) != navigation.Blocked {
				g.spawn(p, navigation.Agent{Goal: place(), Nearest: true, Mode: navigation.Mode(random.IntN(2)), Radius: 2 + 5*random.Float32(), Speed: 80 + 200*random.Float32()})
			}
		}
		t.Run("", func(t *testing.T) {
			g.t = t
			g.settle(2400, g.grid, 1.3)
		})
		g.t = t
	}
}

func TestAgentsNoticeChanges(t *testing.T) {
	eachMode(t, func(t *testing.T, mode navigation.Mode) {
		g := start(t, 0).rooms(2)
		e := g.spawn(at(50, 130), navigation.Agent{Goal: at(352, 133), Mode: mode})
		ends := func(want geom.Vec2, within float32) {
			t.Helper()
			g.settle(600, nil, 0)
			if p := geom.Vec2(*g.get(e).Position); p.Sub(want).Length() > within {
				t.Fatalf("it is at %v, want %v", p, want)
			}
		}
		g.step(20)
		g.grid.Fill(20, 12, 1, 2, navigation.Blocked)
		g.step(20)
		if r := g.get(e).Route; r.Status != navigation.Stranded || g.noRoutes != 1 {
			t.Fatalf("with the door shut: %+v, and %d events", r, g.noRoutes)
		}
		g.get(e).Agent.Nearest = true
		ends(at(195, 135), 0.1)
		g.grid.Set(3, 3, navigation.Blocked)
		g.step(5)
		if g.arrivals != 1 || !g.get(e).Route.Short {
			t.Errorf("%d arrivals at the nearest point: %+v", g.arrivals, g.get(e).Route)
		}
		g.grid.Set(20, 2, 1)
		ends(at(352, 133), 0.1)

		g.grid.Fill(34, 12, 3, 3, navigation.Blocked)
		target := g.World().Spawn(transform.Position{X: 300, Y: 200})
		_, err := g.Call("navigation.go", map[string]any{"entity": e, "target": target})
		must(t, err)
		for i := range 100 {
			must(t, archetypes.NewAccessor[transform.Position](g.World()).Set(target, transform.Position{X: 300 - float32(i)/2, Y: 200}))
			g.step(1)
		}
		ends(at(250, 200), 16.5)
		must(t, g.World().Despawn(target))
		if g.step(3); g.noRoutes != 2 {
			t.Errorf("%d events for no route, after the target has gone", g.noRoutes)
		}
	})
}

func TestAgentsAvoidDearGround(t *testing.T) {
	eachMode(t, func(t *testing.T, mode navigation.Mode) {
		g := start(t, 0).rooms(14)
		g.grid.Fill(20, 0, 1, 26, 1)
		g.grid.Fill(15, 8, 10, 10, 30)
		e := g.spawn(at(50, 130), navigation.Agent{Goal: at(350, 130), Mode: mode})
		for range 240 {
			if g.step(1); (geom.Rect{Min: at(153, 83), Max: at(247, 177)}).Contains(geom.Vec2(*g.get(e).Position)) {
				t.Fatalf("it wades through %v", *g.get(e).Position)
			}
		}
		if g.arrivals != 1 {
			t.Errorf("it is at %v", *g.get(e).Position)
		}
	})
}

func TestTheBudgetIsKeptAndShared(t *testing.T) {
	g := start(t, 100).rooms(2)
	g.grid.Set(0, 0, 2)
	for i := range 45 {
		g.spawn(at(20+float32(i%5)*10, 20+float32(i/5)*10), navigation.Agent{Goal: at(350, 5+float32(i)*5.5), Mode: navigation.Mode(i % 2), Speed: 1})
	}
	load, spent, ticks := archetypes.Resource[navigation.Load](g.World()), 0, 0
	for waiting := true; waiting; ticks++ {
		// A map that never stops changing must starve nobody.
		g.grid.Set(1, 0, uint8(1+ticks%200))
		g.step(1)
		if spent += load.Work; load.Work > 140 || ticks > 1200 {
			t.Fatalf("tick %d spent %d", ticks, load.Work)
		}
		waiting = false
		for a := range g.agents.All() {
			waiting = waiting || a.Route.Status != navigation.Moving
		}
	}
	if ticks < 50 || spent > 100*ticks+40 {
		t.Errorf("%d of work in %d ticks", spent, ticks)
	}
}

func TestOddAgents(t *testing.T) {
	g := start(t, 0)
	nan := float32(math.NaN())
	for _, a := range []navigation.Agent{{Speed: nan}, {Radius: -1}, {Goal: at(nan, 0)}} {
		a.Halt = true
		g.spawn(at(0, 0), a)
	}
	for range 40 {
		g.spawn(at(0, 0), navigation.Agent{Goal: at(200, 0)})
	}
	post := g.spawn(at(100, 0), navigation.Agent{Halt: true, Firm: true, Radius: 30})
	g.settle(900, nil, 0)
	if p := *g.get(post).Position; p != (transform.Position{X: 100}) || len(g.Errors()) != 3 {
		t.Errorf("the firm one is at %v; errors: %v", p, g.Errors())
	}
	driven := g.spawn(at(0, 500), navigation.Agent{Goal: at(100, 500), Manual: true})
	g.step(60)
	if a := g.get(driven); a.Position.X != 0 || a.Route.Velocity.Sub(at(100, 0)).Length() > 0.1 {
		t.Errorf("a manual one is at %v with %+v", *a.Position, *a.Route)
	}
}

func TestMoreGoalsThanFields(t *testing.T) {
	g := start(t, 0).rooms(6)
	for i := range 32 + 8 {
		p := at(20+float32(i%5)*30, 20+float32(i/5)*30)
		g.spawn(p, navigation.Agent{Goal: p.Add(at(210, 0)), Mode: navigation.ByFlow})
	}
	g.settle(900, g.grid, 3.9)
}

func TestAnAgentThatHasArrivedLeavesAWallBuiltOnIt(t *testing.T) {
	for _, mode := range []navigation.Mode{navigation.ByPath, navigation.ByFlow} {
		g := start(t, 0).rooms(2)
		near := g.spawn(at(45, 55), navigation.Agent{Goal: at(55, 55), Mode: mode, Nearest: true})
		exact := g.spawn(at(45, 155), navigation.Agent{Goal: at(55, 155), Mode: mode})
		g.spawn(at(145, 55), navigation.Agent{Goal: at(155, 55), Mode: mode})
		g.step(60)
		g.grid.Fill(4, 0, 3, 20, navigation.Blocked)
		g.step(120)
		if a := g.get(near); g.grid.Cost(g.grid.Cell(geom.Vec2(*a.Position))) == navigation.Blocked || a.Route.Status != navigation.Arrived {
			t.Errorf("in mode %v the agent is at %v, with the status %v", mode, *a.Position, a.Route.Status)
		}
		if status := g.get(exact).Route.Status; status != navigation.Stranded || g.arrivals != 4 || g.noRoutes != 1 {
			t.Errorf("in mode %v: status %v, %d arrivals and %d without a route; want stranded, 4 and 1", mode, status, g.arrivals, g.noRoutes)
		}
	}
}
