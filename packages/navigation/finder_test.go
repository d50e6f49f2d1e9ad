package navigation_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func at(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

// dijkstra returns the cost from one cell to each, in the plainest way.
func dijkstra(g *navigation.Grid, x, y int) []float64 {
	l := g.Layout()
	costs, closed := make([]float64, l.Width*l.Height), make([]bool, l.Width*l.Height)
	for i := range costs {
		costs[i] = math.Inf(1)
	}
	costs[y*l.Width+x] = 0
	for open := []int{y*l.Width + x}; len(open) > 0; {
		best := 0
		for i := range open {
			if costs[open[i]] < costs[open[best]] {
				best = i
			}
		}
		i := open[best]
		if open[best], open = open[len(open)-1], open[:len(open)-1]; closed[i] {
			continue
		}
		closed[i] = true
		x, y := i%l.Width, i/l.Width
		for d := range 9 {
			u, v := x+d%3-1, y+d/3-1
			if g.Cost(u, v) == 0 || g.Cost(u, y) == 0 || g.Cost(x, v) == 0 || l.FourWay && u != x && v != y {
				continue
			}
			cost := costs[i] + math.Hypot(float64(u-x), float64(v-y))*(float64(g.Cost(x, y))+float64(g.Cost(u, v)))/2
			if cost < costs[v*l.Width+u] {
				costs[v*l.Width+u], open = cost, append(open, v*l.Width+u)
			}
		}
	}
	return costs
}

// toll samples a path closely, and fails if a circle on it meets a wall. Cells must be one unit wide.
func toll(t *testing.T, g *navigation.Grid, points []geom.Vec2, radius float32) (sum float64) {
	t.Helper()
	for i, to := range points[1:] {
		length := to.Sub(points[i]).Length()
		n := int(length*40) + 1
		for k := range n {
			p := points[i].Lerp(to, (float32(k)+0.5)/float32(n))
			sum += float64(g.Cost(g.Cell(p))) * float64(length) / float64(n)
			for _, side := range [...]geom.Vec2{{X: 0.7, Y: 0.7}, {X: -0.7, Y: 0.7}, {X: 0.7, Y: -0.7}, {X: -0.7, Y: -0.7}} {
				if g.Cost(g.Cell(p.Add(side.Scale(radius)))) == navigation.Blocked {
					t.Fatalf("%v meets a wall at %v", points, p)
				}
			}
		}
	}
	return sum
}

func TestSearchesAgreeWithDijkstra(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 1))
	var finder navigation.Finder
	var g navigation.Grid
	for round := range 240 {
		l := navigation.Layout{Width: 1 + random.IntN(150), Height: 1 + random.IntN(24), StepX: at(1, 0), FourWay: round%5 == 0}
		if round%2 == 0 {
			l.Width, l.Height = l.Height, l.Width
		}
		must(t, g.Reset(l, uint8(1+round%4)))
		for range random.IntN(l.Width*l.Height/(2+round%7*4) + 1) {
			cost := 0
			if round%3 == 0 {
				cost = random.IntN(3) * random.IntN(6)
			}
			g.Fill(random.IntN(l.Width), random.IntN(l.Height), 1+random.IntN(2), 1+random.IntN(2), uint8(cost))
		}
		x, y := random.IntN(l.Width), random.IntN(l.Height)
		g.Set(x, y, uint8(1+round%4))
		want := dijkstra(&g, x, y)
		var graph navigation.Graph
		must(t, graph.Bake(&g))
		for range 12 {
			u, v := random.IntN(l.Width), random.IntN(l.Height)
			q, cost := navigation.Query{From: g.Center(x, y), To: g.Center(u, v)}, want[v*l.Width+u]
			reachable := !math.IsInf(cost, 1)
			if p := finder.OnGraph(&graph, q); p.Found != reachable || reachable && math.Abs(p.Cost-cost) > 1e-3 {
				t.Fatalf("round %d: the graph gives %+v, want %v", round, p, cost)
			}
			p := finder.OnGrid(&g, q)
			if p.Found != reachable || finder.Connected(&g, q.From, q.To) != reachable || reachable && math.Abs(p.Cost-cost) > 1e-5 {
				t.Fatalf("round %d: %+v gives %+v, want %v", round, q, p, cost)
			}
			if !reachable {
				nearest := float32(math.Inf(1))
				for i, c := range want {
					if !math.IsInf(c, 1) {
						nearest = min(nearest, g.Center(i%l.Width, i/l.Width).Sub(q.To).LengthSquared())
					}
				}
				q.Nearest = true
				if p = finder.OnGrid(&g, q); !p.Short || p.Points[len(p.Points)-1].Sub(q.To).LengthSquared() != nearest {
					t.Fatalf("round %d: %+v gives %+v, want it to end √%v away", round, q, p, nearest)
				}
				continue
			}
			if got := toll(t, &g, p.Points, 0.4); math.Abs(got-cost) > 0.03*cost+0.1 {
				t.Fatalf("round %d: %v costs %v, want %v", round, p.Points, got, cost)
			}
			q.Smooth, q.Radius = true, 0.3
			if p = finder.OnGrid(&g, q); toll(t, &g, p.Points, 0.3) > cost*1.03+0.1 || p.Points[0] != q.From || p.Points[len(p.Points)-1] != q.To {
				t.Fatalf("round %d: smoothing gives %v, which costs more than %v or has other ends", round, p.Points, cost)
			}
		}
	}
}

func TestFinderOnAnIsometricGrid(t *testing.T) {
	var g navigation.Grid
	var finder navigation.Finder
	must(t, g.Reset(navigation.Layout{Width: 300, Height: 300, Origin: at(5, 7), StepX: at(32, -16), StepY: at(-32, -16)}, 1))
	if x, y := g.Cell(at(5+64, 7-64+1)); x != 2 || y != 0 || g.Center(2, 0) != at(69, -41) {
		t.Errorf("cell (%d, %d), and the middle of (2, 0) is %v", x, y, g.Center(2, 0))
	}
	q := navigation.Query{From: g.Center(1, 2), To: g.Center(290, 200), Smooth: true, Radius: 4}
	if p := finder.OnGrid(&g, q); len(p.Points) != 2 || math.Abs(p.Cost-(91+198*math.Sqrt2)) > 1e-5 {
		t.Errorf("open ground gives %+v", p)
	}
	g.Fill(100, 0, 1, 280, navigation.Blocked)
	if allocations := testing.AllocsPerRun(3, func() { finder.OnGrid(&g, q) }); allocations != 0 && !raceDetector {
		t.Errorf("a search allocates %v times", allocations)
	}
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(-1)), 1e8} {
		if p := finder.OnGrid(&g, navigation.Query{From: q.From, To: at(bad, 0), Radius: bad}); p.Found {
			t.Errorf("a goal at %v gives %+v", bad, p)
		}
		finder.OnGrid(&g, navigation.Query{From: at(0, bad), To: at(bad, 0), Radius: bad, Nearest: true, Smooth: true})
	}
}

func TestGraphs(t *testing.T) {
	var g navigation.Graph
	var finder navigation.Finder
	nodes := []geom.Vec2{at(0, 0), at(30, 0), at(30, 40), at(100, 100)}
	must(t, g.Set(nodes, []navigation.Edge{{From: 0, To: 1}, {From: 1, To: 2}, {From: 0, To: 2, OneWay: true}}, nil))
	expect := func(from, to int, cost float64) {
		t.Helper()
		if p := finder.OnGraph(&g, navigation.Query{From: nodes[from], To: nodes[to]}); p.Found != (cost > 0) || p.Cost != cost {
			t.Errorf("from %d to %d: %+v, want a cost of %v", from, to, p, cost)
		}
	}
	expect(0, 2, 50)
	expect(2, 0, 70)
	expect(0, 3, 0)
	must(t, g.SetEdge(navigation.Edge{From: 2, To: 0, Cost: 0.5}))
	expect(0, 2, 25)
	must(t, g.SetEdge(navigation.Edge{From: 2, To: 0, Closed: true}))
	expect(0, 2, 70)
	if p := finder.OnGraph(&g, navigation.Query{To: nodes[3], Nearest: true}); !p.Short || p.Points[len(p.Points)-1] != nodes[2] {
		t.Errorf("the nearest is %+v", p)
	}
	if err := g.SetEdge(navigation.Edge{To: 9}); err == nil || !strings.Contains(err.Error(), "there are 4") {
		t.Errorf("an edge to nowhere gives %v", err)
	}

	// Two tangents and an arc take a circle of radius 5 around a post of radius 15.
	must(t, g.Surround([]navigation.Wall{{Radius: 15}}, 5))
	exact := 2*math.Sqrt(100*100-20*20) + 2*20*math.Asin(0.2)
	if p := finder.OnGraph(&g, navigation.Query{From: at(-100, 0), To: at(100, 0)}); p.Cost < exact || p.Cost > exact*1.01 {
		t.Errorf("around a post: %+v, want about %v", p, exact)
	}
	if p := finder.OnGraph(&g, navigation.Query{From: at(-100, 0)}); p.Found {
		t.Errorf("into the post: %+v", p)
	}
}

func TestSurroundedWallsConnectAsTheGridDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 2))
	var finder navigation.Finder
	for round := range 30 {
		var g navigation.Grid
		var graph navigation.Graph
		must(t, g.Reset(navigation.Layout{Width: 16, Height: 12, StepX: at(1, 0)}, 1))
		for range 50 {
			g.Set(random.IntN(16), random.IntN(12), navigation.Blocked)
		}
		must(t, graph.Surround(g.Walls(), 0.3))
		for range 10 {
			q := navigation.Query{From: g.Center(random.IntN(16), random.IntN(12)), To: g.Center(random.IntN(16), random.IntN(12))}
			if g.Cost(g.Cell(q.From)) == navigation.Blocked {
				continue
			}
			want := finder.OnGrid(&g, q)
			if got := finder.OnGraph(&graph, q); got.Found != want.Found || got.Cost > want.Cost+1e-3 {
				t.Fatalf("round %d: %+v, and on the grid it costs %v", round, got, want.Cost)
			} else if got.Found {
				toll(t, &g, got.Points, 0.29)
			}
		}
	}
}
