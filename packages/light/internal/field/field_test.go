package field

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft-engine/weft/core/geom"
)

func v(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func box(x, y, half float32) (edges []Edge) {
	corners := []geom.Vec2{v(x-half, y-half), v(x+half, y-half), v(x+half, y+half), v(x-half, y+half)}
	for i, a := range corners {
		edges = append(edges, Edge{A: a, B: corners[(i+1)%4], Layer: 1})
	}
	return edges
}

// crosses reports whether the line from p to q meets an edge, and whether it goes in there.
func crosses(p, q geom.Vec2, e Edge) (meets, enters bool) {
	side := func(a, b, c geom.Vec2) bool {
		return float64(b.X-a.X)*float64(c.Y-a.Y) > float64(b.Y-a.Y)*float64(c.X-a.X)
	}
	return side(p, q, e.A) != side(p, q, e.B) && side(e.A, e.B, p) != side(e.A, e.B, q), side(e.A, e.B, q)
}

func TestShadowsMatchRaysTracedOneByOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anywhere := func() geom.Vec2 { return v(400*random.Float32()-200, 400*random.Float32()-200) }
	var edges []Edge
	for range 25 {
		at := anywhere()
		edges = append(edges, box(at.X, at.Y, 2+12*random.Float32())...)
		edges = append(edges, Edge{A: at.Perp(), B: at.Perp().Add(anywhere().Scale(0.15)), Flags: TwoSided | Open, Layer: 1})
	}
	var w Walls
	w.Set(edges)
	all, partly := Filter{Layers: 1}, 0
	for trial := range 600 {
		p, l := anywhere(), Light{Kind: Point, Position: anywhere(), Size: 20 * random.Float32()}
		middle, across := l.Position, l.Position.Sub(p).Normalize().Perp().Scale(w.Fit(&l, all))
		if trial%3 == 0 {
			l = Light{Kind: Sun, Toward: anywhere().Normalize(), Reach: 4e7, Size: 0.1 * random.Float32()}
			middle, across = p.Add(l.Toward.Scale(1000)), l.Toward.Perp().Scale(1000*l.Size)
		}
		var open float32
		for ray := range Rays {
			to := middle.Add(across.Scale((float32(ray)+0.5)/Rays*2 - 1))
			if !slices.ContainsFunc(edges, func(e Edge) bool {
				meets, enters := crosses(p, to, e)
				return meets && (enters || e.Flags&TwoSided != 0)
			}) {
				open += 1.0 / Rays
			}
		}
		if open > 0 && open < 1 {
			partly++
		}
		if got, want := w.visibility(&l, p, 1e-3, all), open*open*(3-2*open); math.Abs(float64(got-want)) > 0.025 {
			t.Errorf("%v sees %v of %+v, want %v", p, got, l, want)
		}
	}
	if partly < 60 {
		t.Errorf("only %d points were in a penumbra", partly)
	}
}

func TestTheGridFindsWhatIsNearAndLittleElse(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	anywhere := func() geom.Vec2 { return v(4000*random.Float32(), 4000*random.Float32()) }
	edges := []Edge{{A: v(0, 0), B: v(4000, 3900), Layer: 1}}
	for range 500 {
		at := anywhere()
		edges = append(edges, box(at.X, at.Y, 15)...)
	}
	var w Walls
	w.Set(edges)
	found := 0
	for range 200 {
		from, delta := anywhere(), anywhere().Sub(v(2000, 2000)).Scale(0.2)
		near := w.near(from, v(10, 10), delta)
		found += len(near)
		for i, e := range w.Edges {
			meets, _ := crosses(from, from.Add(delta), e)
			if (meets || gapSquared(e.A, from, from.Add(delta)) < 100) && !slices.Contains(near, uint32(i)) {
				t.Fatalf("a sweep from %v by %v missed %v", from, delta, e)
			}
		}
	}
	if found/200 > 20 {
		t.Errorf("a sweep finds %d edges of %d on average", found/200, len(edges))
	}
}

func TestTilesBecomeOneShape(t *testing.T) {
	var edges []Edge
	for _, i := range rand.New(rand.NewPCG(5, 6)).Perm(30) {
		edges = append(edges, box(0.1*float32(i%10), 0.1*float32(i/10), 0.05)...)
	}
	var w Walls
	if w.Set(edges); len(w.Edges) != 4 {
		t.Errorf("ten tiles by three have the edges %v", w.Edges)
	}
	apart := box(2, 0, 1)
	for i := range apart {
		apart[i].Layer = 2
	}
	if w.Set(append(apart, box(0, 0, 1)...)); len(w.Edges) != 8 {
		t.Errorf("two tiles on two layers have %d edges", len(w.Edges))
	}
}

func TestOcclusionIsTheIntegralThatItClaims(t *testing.T) {
	e, p, radius := Edge{A: v(-7, 5), B: v(30, 5)}, v(0, 0), float32(20)
	var want float64
	for x := -7 + 0.005; x < 30; x += 0.01 {
		rr := x*x + 25
		want += math.Pow(max(1-rr/400, 0), 2) * 5 / rr * 0.01
	}
	if got := hiddenAngle(&e, p, radius); math.Abs(float64(got)-want) > 1e-3 {
		t.Errorf("the angle is %v, want %v", got, want)
	}
	if got := hiddenAngle(&e, v(0, 8), radius); got != 0 {
		t.Errorf("the angle from inside is %v", got)
	}
}

func TestHalves(t *testing.T) {
	for value, half := range map[float32]uint16{0: 0, 1: 0x3c00, -2: 0xc000, 0x1p-24: 1, 0.333251953125: 0x3555} {
		if toHalf(value) != half || FromHalf(half) != value {
			t.Errorf("%v is %#x, and %#x is %v", value, toHalf(value), half, FromHalf(half))
		}
	}
}
