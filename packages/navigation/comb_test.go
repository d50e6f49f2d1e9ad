package navigation_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/navigation"
)

func TestACombIsTheGraphOfItsParts(t *testing.T) {
	var finder, plain navigation.Finder
	for seed := range uint64(48) {
		random := rand.New(rand.NewPCG(11, seed))
		c := navigation.Comb{
			Width: 5 + random.IntN(30), Height: 5 + random.IntN(30), Origin: at(7, -3),
			ShiftEven: seed&1 != 0, Diamonds: seed&2 != 0, FourWay: seed&4 != 0,
		}
		if seed&8 != 0 {
			c.StepX, c.StepY, c.Side = at(8, 20), at(15, -6), 0.3
		}
		var comb, lists navigation.Graph
		must(t, comb.SetComb(c))
		for i := range c.Width * c.Height {
			if random.IntN(20) > 4+int(seed/16)*3 {
				comb.SetCosts(i%c.Width, i/c.Width, 1, []uint8{uint8(1 + random.IntN(3))})
			}
		}
		nodes, edges, walls := comb.Parts()
		must(t, lists.Set(nodes, edges, walls))
		for range 30 {
			q := navigation.Query{From: nodes[random.IntN(len(nodes))], To: nodes[random.IntN(len(nodes))], Nearest: random.IntN(2) == 0}
			if q.Nearest && random.IntN(2) == 0 {
				q.To = at(random.Float32()*3000-1000, random.Float32()*3000-1000)
			}
			got, want := finder.OnGraph(&comb, q), plain.OnGraph(&lists, q)
			gap := func(p navigation.Path) float64 { return float64(p.Points[len(p.Points)-1].Sub(q.To).Length()) }
			if got.Found != want.Found || got.Short != want.Short && slices.Contains(nodes, q.To) ||
				got.Found && got.Short == want.Short && (math.Abs(gap(got)-gap(want)) > 0.01 || !got.Short && math.Abs(got.Cost-want.Cost) > 0.01) {
				t.Fatalf("on %+v, %+v gives %+v, and the lists give %+v", c, q, got, want)
			}
		}
		if q := (navigation.Query{From: nodes[0], To: nodes[len(nodes)-1], Nearest: true}); !raceDetector && testing.AllocsPerRun(3, func() { finder.OnGraph(&comb, q) }) != 0 {
			t.Error("a search allocates")
		}
	}
}

func TestAGoalThatIsShutInTakesLittleWork(t *testing.T) {
	g := start(t, 0)
	graph := archetypes.Resource[navigation.Graph](g.World())
	must(t, graph.SetComb(navigation.Comb{Width: 300, Height: 300}))
	graph.SetCosts(0, 0, 300, slices.Repeat([]uint8{1}, 300*300))
	graph.SetCosts(9, 9, 3, []uint8{0, 0, 0, 0, 1, 0, 0, 0, 0})
	goal := graph.Comb().StepX.Add(graph.Comb().StepY).Scale(10)
	g.spawn(at(0, 0), navigation.Agent{Goal: goal})
	near := g.spawn(at(64, 0), navigation.Agent{Goal: goal, Nearest: true})
	if g.step(1); g.noRoutes != 1 || !g.get(near).Route.Short || archetypes.Resource[navigation.Load](g.World()).Work > 300 {
		t.Errorf("%d are stranded, after %+v", g.noRoutes, *archetypes.Resource[navigation.Load](g.World()))
	}
}

const combScene = `{"resources": {"navigation.Graph": {"comb": {"stepX": {"x": 20}}, "rows": ["..#...", "..#...", "..#.3.", "......"]}}}`

func TestAgentsOnAComb(t *testing.T) {
	flags := load(t, []byte(combScene))
	g := start(t, 0, flags...)
	archetypes.Resource[navigation.Settings](g.World()).Budget = 5
	graph := archetypes.Resource[navigation.Graph](g.World())
	_, _, walls := graph.Parts()
	var crowd []archetypes.Entity
	for _, p := range []geom.Vec2{{}, {X: 20}, {X: 10, Y: 17}} {
		crowd = append(crowd, g.spawn(p, navigation.Agent{Goal: at(80, 0)}))
	}
	g.step(3)
	var s archetypes.Snapshot
	must(t, g.World().Snapshot(&s))
	for range 240 {
		g.step(1)
		for _, e := range crowd {
			for p, i := geom.Vec2(*g.get(e).Position), 0; i < len(walls); i++ {
				if walls[i].Closest(p).Sub(p).Length() < 3.9 {
					t.Fatalf("at %v an agent touches %+v", p, walls[i])
				}
			}
		}
	}
	want := g.hash()
	if g.arrivals != 3 {
		t.Errorf("%d have arrived", g.arrivals)
	}

	_, err := g.Call("navigation.fill", map[string]any{"x": 3, "y": -2, "width": 50, "height": 3})
	must(t, err)
	for _, e := range crowd {
		g.get(e).Agent.Nearest = true
	}
	g.step(240)
	for _, e := range crowd {
		if p := g.get(e).Position; graph.Cost(4, 0) != navigation.Blocked || p.Y < 6 {
			t.Errorf("an agent that has been built over is at %v", p)
		}
	}

	data, err := s.MarshalBinary()
	must(t, err)
	fresh := start(t, 0, flags...)
	read, err := fresh.World().ReadSnapshot(data)
	must(t, err)
	must(t, fresh.World().Restore(read))
	must(t, g.World().Restore(&s))
	g.step(240)
	if fresh.step(240); g.hash() != want || fresh.hash() != want {
		t.Errorf("the hash is %x; after a rewind %x, and in another game %x", want, g.hash(), fresh.hash())
	}
	var first, second bytes.Buffer
	must(t, g.Dump(&first))
	if must(t, start(t, 0, load(t, first.Bytes())...).Dump(&second)); first.String() != second.String() || !strings.Contains(first.String(), `"..#.3."`) {
		t.Errorf("%s\nloads as\n%s", &first, &second)
	}
}

func TestBadCombs(t *testing.T) {
	var g navigation.Graph
	nan := float32(math.NaN())
	for _, c := range []navigation.Comb{
		{Width: -1}, {Width: 2000, Height: 2000}, {Width: math.MaxInt, Height: 2}, {Side: nan}, {Side: 2}, {Origin: at(nan, 0)}, {StepX: at(1, 0), StepY: at(2, 0)},
	} {
		if g.SetComb(c) == nil {
			t.Errorf("%+v is taken", c)
		}
	}
	g.SetCosts(0, 0, 1, []uint8{1})
	must(t, g.SetComb(navigation.Comb{Width: 2, Height: 2}))
	g.SetCosts(0, 0, 0, []uint8{1})
	var finder navigation.Finder
	if path := finder.OnGraph(&g, navigation.Query{To: at(1e9, -1e9), Nearest: true}); path.Found {
		t.Errorf("with every cell blocked, there is %+v", path)
	}
}
