package cover_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/weft-engine/weft/packages/shapes/internal/cover"
	"github.com/weft-engine/weft/packages/shapes/internal/outline"
)

// beside returns what an edge adds to the winding number of a point.
func beside(x0, y0, x1, y1, x, y float64) int {
	if y0 <= y != (y1 <= y) && x0+(y-y0)/(y1-y0)*(x1-x0) < x {
		return int(math.Copysign(1, y1-y0))
	}
	return 0
}

func filled(g *cover.Grid, x, y float64) int {
	x, y = (x-g.Min.X)/(g.Max.X-g.Min.X)*float64(g.Columns), (y-g.Min.Y)/(g.Max.Y-g.Min.Y)*float64(g.Rows)
	if x < 0 || y < 0 || x >= float64(g.Columns) || y >= float64(g.Rows) {
		return 0
	}
	cell := g.Cells[int(y)*g.Columns+int(x)]
	sum := cell.Backdrop
	for _, p := range g.Pieces[cell.First:cell.End] {
		sum += beside(float64(p[0]), float64(p[1]), float64(p[2]), float64(p[3]), x, y)
	}
	return sum
}

func tangle(random *rand.Rand, corners int, lattice float64) *outline.Polygons {
	p := &outline.Polygons{Runs: []outline.Run{{End: corners / 2}, {First: corners / 2, End: corners}}}
	for range corners {
		x, y := math.Floor(random.Float64()*lattice)/lattice, math.Floor(random.Float64()*lattice)/lattice
		p.Corners = append(p.Corners, outline.Corner{Point: outline.Point{X: x, Y: y}})
	}
	return p
}

// Coarse lattices make shared corners, overlapping edges, and many edges through one point.
func TestEveryPointIsFilledOnceOrNotAtAll(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var sweep cover.Sweep
	var grid cover.Grid
	for round := range 600 {
		p, evenOdd := tangle(random, 6+random.IntN(40), []float64{3, 7, 1e9}[round%3]), round%2 == 0
		boundary, ok := sweep.Boundary(p, evenOdd)
		if !ok {
			t.Fatalf("round %d was refused", round)
		}
		some := grid.Divide(boundary, 0)
		for range 100 {
			x, y, winding, want, got := random.Float64(), random.Float64(), 0, 0, 0
			for _, run := range p.Runs {
				corners := p.Corners[run.First:run.End]
				for i, a := range corners {
					b := corners[(i+1)%len(corners)]
					winding += beside(a.X, a.Y, b.X, b.Y, x, y)
				}
			}
			if winding%2 != 0 || !evenOdd && winding != 0 {
				want = 1
			}
			if some {
				got = filled(&grid, x, y)
			}
			if got != want {
				t.Fatalf("round %d: (%v, %v) is filled %d times, want %d", round, x, y, got, want)
			}
		}
	}
}

func TestATangleIsRefused(t *testing.T) {
	if _, ok := new(cover.Sweep).Boundary(tangle(rand.New(rand.NewPCG(7, 8)), 10_000, 1e9), false); ok {
		t.Error("ten million crossings were accepted")
	}
}

func FuzzGrid(f *testing.F) {
	for _, seed := range []string{"M0 80 47-65-76 25 76 25-47-65z", "M1 1a5 5 0 114 4", "M0 0H1e9v1e-9L1e-30 1e-30"} {
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, data string, evenOdd bool) {
		path, _ := outline.Parse(nil, data)
		var p outline.Polygons
		var g cover.Grid
		p.Flatten(path, 1, false)
		if boundary, _ := new(cover.Sweep).Boundary(&p, evenOdd); !g.Divide(boundary, 0) {
			return
		}
		for _, piece := range g.Pieces {
			if !(min(piece[0], piece[1], piece[2], piece[3]) > -1e-3 && max(piece[0], piece[2]) <= float32(g.Columns) && max(piece[1], piece[3]) <= float32(g.Rows)) {
				t.Fatalf("the piece %v is outside a grid of %dx%d", piece, g.Columns, g.Rows)
			}
		}
	})
}
