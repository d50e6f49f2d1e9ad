package navigation_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation"
)

func TestWidePathsAreTheCheapestThatFit(t *testing.T) {
	var finder navigation.Finder
	found := 0
	for seed := range uint64(40) {
		random, span := rand.New(rand.NewPCG(13, seed)), 2+int(seed%3)
		var grid, squares navigation.Grid
		layout := navigation.Layout{Width: 24, Height: 20, StepX: at(1, 0)}
		must(t, grid.Reset(layout, 1))
		must(t, squares.Reset(layout, 1))
		for range 60 / span {
			x, y := random.IntN(24), random.IntN(20)
			grid.Set(x, y, navigation.Blocked)
			squares.Fill(x-span+1, y-span+1, span, span, navigation.Blocked)
		}
		squares.Fill(25-span, 0, span, 20, navigation.Blocked)
		squares.Fill(0, 21-span, 24, span, navigation.Blocked)
		middle := func(x, y int) geom.Vec2 { return at(float32(2*x+span)/2, float32(2*y+span)/2) }
		for range 10 {
			x, y, u, v := random.IntN(20), random.IntN(16), random.IntN(20), random.IntN(16)
			if squares.Cost(x, y) == navigation.Blocked {
				continue
			}
			radius, want := float32(span)/2-0.1, dijkstra(&squares, x, y)[v*24+u]
			path := finder.OnGrid(&grid, navigation.Query{From: middle(x, y), To: middle(u, v), Radius: radius, Wide: true, Smooth: true})
			if path.Found == math.IsInf(want, 1) || path.Found && math.Abs(path.Cost-want) > 1e-4 {
				t.Fatalf("with seed %d the path is %+v, and should cost %v", seed, path, want)
			}
			for i := 1; i < len(path.Points); i++ {
				if found++; !grid.Clear(path.Points[i-1], path.Points[i], radius-0.01) {
					t.Fatalf("with seed %d, a radius of %v does not fit along %v", seed, radius, path.Points)
				}
			}
		}
	}
	if found < 100 {
		t.Errorf("only %d legs have been tried", found)
	}
}

func TestAWideAgentTakesTheDoorThatItFits(t *testing.T) {
	for mode := range navigation.ByGraph {
		g := start(t, 20).rooms(1)
		g.grid.Fill(20, 22, 1, 2, 1)
		g.spawn(at(150, 125), navigation.Agent{Goal: at(260, 125), Radius: 9.5, Wide: true, Mode: mode})
		tooWide := g.spawn(at(50, 50), navigation.Agent{Goal: at(260, 50), Radius: 11, Wide: true, Mode: mode})
		g.step(2)
		var s archetypes.Snapshot
		must(t, g.World().Snapshot(&s))
		for range 300 {
			g.step(1)
			for a := range g.agents.All() {
				for i := range 16 {
					if p := geom.Vec2(*a.Position).Add(at(9, 0).Rotate(float32(i) * math.Pi / 8)); g.grid.Cost(g.grid.Cell(p)) == navigation.Blocked {
						t.Fatalf("at %v an agent is in a wall", *a.Position)
					}
				}
			}
		}
		if g.arrivals != 1 || g.get(tooWide).Route.Status != navigation.Stranded {
			t.Errorf("%d have arrived, and the one that fits no door has %+v", g.arrivals, *g.get(tooWide).Route)
		}
		want := g.hash()
		g.grid.Fill(20, 0, 1, 9, 1)
		if g.step(200); g.get(tooWide).Route.Status != navigation.Arrived {
			t.Errorf("with the wall gone, the widest has %+v", *g.get(tooWide).Route)
		}
		must(t, g.World().Restore(&s))
		if g.step(300); g.hash() != want {
			t.Error("after a restore it goes another way")
		}
		if n := testing.AllocsPerRun(3, func() { _ = g.Step(1) }); n != 0 && !raceDetector {
			t.Errorf("a tick allocates %v times", n)
		}
	}
}
