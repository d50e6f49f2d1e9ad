package bench

import (
	"container/heap"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	nav "github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/navigation/movingai"
	"github.com/weft-engine/weft/systems/transform"
)

func navigation(b *testing.B) {
	b.Run("maze/uniform", func(b *testing.B) { mazeSearch(b, false) })
	b.Run("maze/costed", func(b *testing.B) { mazeSearch(b, true) })
	b.Run("flow", flowCrowds)
}

// mazeSearch solves every 400th of the maze's scenarios, which go from short to long. One dearer cell, out of their way,
// is enough to rule out jump points, so that measures the search for grids with costs.
func mazeSearch(b *testing.B, costed bool) {
	if os.Getenv("WEFT_CORPUS") == "" {
		b.Skip("WEFT_CORPUS is not set")
	}
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join(os.Getenv("WEFT_CORPUS"), "movingai", "maze", name))
		must(b, err)
		return data
	}
	const file = "maze512-32-9.map.scen"
	s, err := movingai.ParseScenarios(file, read(file), func(name string) (*movingai.Map, error) { return movingai.ParseMap(name, read(name)) })
	must(b, err)
	var grid nav.Grid
	must(b, s.Map.Fill(&grid, nav.Layout{}))
	if costed {
		grid.Set(0, 0, 2)
	}
	const every = 400
	each := func(solve func(c movingai.Scenario) float64) trial {
		return trial{run: func() {
			for i := 0; i < len(s.List); i += every {
				if got := solve(s.List[i]); math.Abs(got-s.List[i].Length) > 1e-4 {
					b.Fatalf("%+v gives %v", s.List[i], got)
				}
			}
		}}
	}
	var finder nav.Finder
	engine := each(func(c movingai.Scenario) float64 {
		return finder.OnGrid(&grid, nav.Query{From: grid.Center(c.FromX, c.FromY), To: grid.Center(c.ToX, c.ToY)}).Cost
	})
	plain := plainStar{Map: s.Map, costs: make([]float64, len(s.Map.Open)), parents: make([]int, len(s.Map.Open)), closed: make([]bool, len(s.Map.Open))}
	medians, searches := race(b, engine, each(plain.solve)), float64(len(s.List)/every+1)
	b.ReportMetric(medians[1]/medians[0], "x-faster")
	b.ReportMetric(medians[0]/searches/1e3, "µs/search")
	b.ReportMetric(medians[1]/searches/1e3, "baseline-µs/search")
	b.ReportMetric(testing.AllocsPerRun(3, engine.run), "allocs")
}

// plainStar is A* as a textbook has it, with the octile distance, and flat arrays that it keeps from search to search.
type plainStar struct {
	*movingai.Map
	costs   []float64
	parents []int
	closed  []bool
	open    plainHeap
}

type plainEntry struct {
	cell  int
	total float64
}

type plainHeap []plainEntry

func (h plainHeap) Len() int           { return len(h) }
func (h plainHeap) Less(i, j int) bool { return h[i].total < h[j].total }
func (h plainHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *plainHeap) Push(e any)        { *h = append(*h, e.(plainEntry)) }

func (h *plainHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

func (p *plainStar) solve(c movingai.Scenario) float64 {
	for i := range p.costs {
		p.costs[i], p.closed[i] = math.Inf(1), false
	}
	open := func(x, y int) bool { return x >= 0 && y >= 0 && x < p.Width && y < p.Height && p.Open[y*p.Width+x] }
	start, goal := c.FromY*p.Width+c.FromX, c.ToY*p.Width+c.ToX
	p.costs[start], p.open = 0, append(p.open[:0], plainEntry{cell: start})
	for len(p.open) > 0 {
		at := heap.Pop(&p.open).(plainEntry).cell
		if at == goal {
			break
		} else if p.closed[at] {
			continue
		}
		p.closed[at] = true
		x, y := at%p.Width, at/p.Width
		for i, d := range [8][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			u, v, cost := x+d[0], y+d[1], p.costs[at]+[2]float64{1, math.Sqrt2}[i/4]
			if to := v*p.Width + u; open(u, v) && (i < 4 || open(u, y) && open(x, v)) && !p.closed[to] && cost < p.costs[to] {
				dx, dy := max(u-c.ToX, c.ToX-u), max(v-c.ToY, c.ToY-v)
				p.costs[to], p.parents[to] = cost, at
				heap.Push(&p.open, plainEntry{to, cost + float64(max(dx, dy)) + (math.Sqrt2-1)*float64(min(dx, dy))})
			}
		}
	}
	return p.costs[goal]
}

// flowCrowds compares ticks of two crowds of one density, each from the same moment every time.
func flowCrowds(b *testing.B) {
	const few, many, ticks = 10_000, 100_000, 4
	small, large := flowCrowd(b, few, ticks), flowCrowd(b, many, ticks)
	medians := race(b, small, large)
	b.ReportMetric(medians[1]/many/(medians[0]/few), "x-linear")
	for i, n := range []int{few, many} {
		b.ReportMetric(medians[i]/ticks/1e6, fmt.Sprintf("ms/tick-%d", n))
	}
	b.ReportMetric(testing.AllocsPerRun(3, small.run)+testing.AllocsPerRun(3, large.run), "allocs")
}

// flowCrowd has two agents in each open cell, which they cover two fifths of, among pillars.
func flowCrowd(b *testing.B, count, ticks int) trial {
	app, err := core.New(nil, nav.Package{Budget: 1 << 20})
	must(b, err)
	b.Cleanup(func() { must(b, app.Close()) })
	w, side := app.World(), int(math.Sqrt(float64(count)/2*1.1))+1
	grid := archetypes.Resource[nav.Grid](w)
	must(b, grid.Reset(nav.Layout{Width: 2 * side, Height: side}, 1))
	agent := nav.Agent{Goal: grid.Center(2*side-1, side/2), Mode: nav.ByFlow}
	for i, left := 0, count; left > 0; i++ {
		x, y := i%side, i/side
		if x%5 == 2 && y%5 == 2 {
			grid.Set(x, y, nav.Blocked)
			continue
		}
		for _, offset := range []float32{-7, 7} {
			w.Spawn(transform.Position(grid.Center(x, y).Add(geom.Vec2{X: offset, Y: offset})), agent)
		}
		left -= 2
	}
	must(b, app.Step(30))
	for a := range archetypes.NewRows[struct{ Route *nav.Route }](w).All() {
		if a.Route.Status != nav.Moving {
			b.Fatalf("an agent has %+v", *a.Route)
		}
	}
	var moment archetypes.Snapshot
	must(b, w.Snapshot(&moment))
	return trial{reset: func() { must(b, w.Restore(&moment)) }, run: func() { must(b, app.Step(ticks)) }}
}
