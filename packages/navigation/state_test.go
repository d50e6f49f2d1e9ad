package navigation_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/navigation"
)

func (g *game) hash() uint64 {
	h, err := g.Hash()
	must(g.t, err)
	return h
}

// busy has searches of every kind under way for many ticks.
func busy(t *testing.T) *game {
	g := start(t, 60).rooms(2)
	g.grid.Fill(5, 5, 4, 9, 25)
	must(t, archetypes.Resource[navigation.Graph](g.World()).Surround(g.grid.Walls(), 4))
	for i := range 9 {
		g.spawn(at(20, 20+float32(i)*20), navigation.Agent{Goal: at(350, 30+float32(i)*20), Mode: navigation.Mode(i % 3)})
	}
	return g
}

func TestSnapshotsInTheMiddleOfSearches(t *testing.T) {
	play := func(g *game, from, to int) (hashes []uint64) {
		for tick := from; tick < to; tick++ {
			if tick%25 == 10 {
				g.grid.Set(22, 10+tick/25, navigation.Blocked)
			}
			g.step(1)
			hashes = append(hashes, g.hash())
		}
		return hashes
	}
	want := play(busy(t), 0, 140)
	g, fresh := busy(t), start(t, 60)
	var s archetypes.Snapshot
	for tick := 0; tick < 120; tick += 7 {
		must(t, g.World().Snapshot(&s))
		data, err := s.MarshalBinary()
		must(t, err)
		read, err := fresh.World().ReadSnapshot(data)
		must(t, err)
		must(t, fresh.World().Restore(read))
		if got := play(fresh, tick, tick+20); got[19] != want[tick+19] {
			t.Fatalf("another game goes another way from tick %d", tick)
		}
		g.grid.Fill(10, 0, 1, 20+tick%2*6, navigation.Blocked)
		g.step(tick % 5)
		must(t, g.World().Restore(&s))
		if got := play(g, tick, tick+7); got[6] != want[tick+6] {
			t.Fatalf("after a detour, it goes another way from tick %d", tick)
		}
	}
}

func throng(t *testing.T, flags ...string) *game {
	g := start(t, 0, flags...)
	must(t, g.grid.Reset(navigation.Layout{Width: 30, Height: 120, StepX: at(32, 0)}, 1))
	g.crowd(2100, at(20, 20), navigation.Agent{Goal: at(900, 1500), Mode: navigation.ByFlow})
	g.crowd(21, at(200, 1400), navigation.Agent{Goal: at(900, 100)})
	return g
}

func TestCoreCountChangesNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := throng(t, "--executor", "serial")
	one.step(20)
	runtime.GOMAXPROCS(4)
	many := throng(t, "--executor", "parallel")
	if many.step(20); one.hash() != many.hash() {
		t.Error("the hashes differ")
	}
}

func TestSteadyTicksAllocateNothing(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector allocates")
	}
	g := throng(t)
	var s archetypes.Snapshot
	cost := uint8(1)
	tick := func() {
		cost = 3 - cost
		g.grid.Set(29, 119, cost)
		must(t, g.Step(1))
		must(t, g.World().Snapshot(&s))
	}
	for range 20 {
		tick()
	}
	if allocations := testing.AllocsPerRun(10, tick); allocations != 0 {
		t.Errorf("a tick with a change of map and a snapshot allocates %v times", allocations)
	}
}

func load(t *testing.T, scene []byte) []string {
	file := filepath.Join(t.TempDir(), "a.scene.json")
	must(t, os.WriteFile(file, scene, 0o600))
	return []string{"--scene", file}
}

func TestDumpsLoadAndGoOn(t *testing.T) {
	g := busy(t)
	g.step(100)
	var first, second bytes.Buffer
	must(t, g.Dump(&first))
	loaded := start(t, 0, load(t, first.Bytes())...)
	must(t, loaded.Dump(&second))
	if first.String() != second.String() || !strings.Contains(first.String(), ".....(25)(25)(25)(25).") {
		t.Fatalf("%s\nloads as\n%s", &first, &second)
	}
	loaded.settle(900, loaded.grid, 3.9)
}

func TestEditsLeaveTheSceneAsItWas(t *testing.T) {
	g := start(t, 0, load(t, []byte(`{"resources": {"navigation.Grid": {"rows": [".#", ".."]}}}`))...)
	g.grid.Set(0, 0, navigation.Blocked)
	_, err := g.Call("core.restartScene", nil)
	must(t, err)
	if g.step(3); g.grid.Cost(0, 0) != 1 || g.grid.Cost(1, 0) != navigation.Blocked {
		t.Errorf("the costs are %d and %d", g.grid.Cost(0, 0), g.grid.Cost(1, 0))
	}
}

func TestReplay(t *testing.T) {
	var scene bytes.Buffer
	must(t, busy(t).Dump(&scene))
	file := filepath.Join(t.TempDir(), "a.replay")
	recorded := start(t, 60, append(load(t, scene.Bytes()), "--headless", "--frames", "90", "--record", file)...)
	must(t, recorded.Run())
	must(t, recorded.Close())
	replayed := start(t, 60, "--headless", "--replay", file)
	if must(t, replayed.Run()); replayed.Ticks() != 90 || replayed.agents.Count() != 9 {
		t.Errorf("it replays %d ticks of %d agents", replayed.Ticks(), replayed.agents.Count())
	}
}

func TestCommands(t *testing.T) {
	g := start(t, 0)
	type args = map[string]any
	ends := args{"from": at(5, 5), "to": at(25, 5)}
	for _, c := range []struct {
		name string
		args args
		want string
	}{
		{"setGrid", args{"stepX": at(10, 0), "rows": []string{".#.", ".3."}}, ""},
		{"findPath", ends, "{true false [{5 5} {5 15} {25 15} {25 5}] 6}"},
		{"cell", args{"at": at(11, 12)}, "{1 1 3 {15 15}}"},
		{"clear", ends, "false"},
		{"bake", nil, ""},
		{"fill", args{"x": 1, "y": 1}, ""},
		{"connected", ends, "false"},
		{"setEdge", args{"from": 0, "to": 1}, ""},
		{"findPath", args{"from": at(5, 5), "to": at(25, 5), "graph": true}, "{true false [{5 5} {25 5}] 20}"},
		{"setGraph", args{"nodes": []any{at(1, 1)}}, ""},
		{"findPath", args{"to": at(2, 2), "graph": true}, "{true false [{0 0} {1 1} {2 2}] 0}"},
		{"halt", args{"entity": g.spawn(at(5, 5), navigation.Agent{})}, ""},
		{"setGrid", args{"rows": []string{"..", ".x"}}, ""},
		{"setGrid", args{"rows": []string{"..", "."}}, ""},
		{"setGrid", args{"width": 1, "height": 1, "stepX": at(1, 1), "stepY": at(2, 2)}, ""},
	} {
		got, err := g.Call("navigation."+c.name, c.args)
		if g.step(1); err != nil || c.want != "" && fmt.Sprint(got) != c.want {
			t.Errorf("%s gives %v, %v; want %s", c.name, got, err, c.want)
		}
	}
	if a, _ := g.agents.Single(); a.Route.Status != navigation.Idle {
		t.Errorf("a halted agent has %+v", *a.Route)
	}
	for _, want := range []string{`row 1: cell 1, at "x"`, "row 1 has 1 cells", "no area"} {
		if got := fmt.Sprint(g.Errors()); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q", got, want)
		}
	}
}

func FuzzReadState(f *testing.F) {
	var grid navigation.Grid
	var graph navigation.Graph
	must(f, grid.Reset(navigation.Layout{Width: 3, Height: 2}, 1))
	must(f, graph.Bake(&grid))
	f.Add(grid.AppendState(nil))
	f.Add(graph.AppendState(nil))
	f.Fuzz(func(_ *testing.T, data []byte) {
		var finder navigation.Finder
		q := navigation.Query{To: at(70, 40), Nearest: true, Smooth: true}
		if g := new(navigation.Grid); g.ReadState(data) == nil {
			finder.OnGrid(g, q)
		}
		if g := new(navigation.Graph); g.ReadState(data) == nil {
			finder.OnGraph(g, q)
		}
	})
}
