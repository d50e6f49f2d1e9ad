package rules_test

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

// tries is n, or twenty times that in the full run.
func tries(n int) int {
	if os.Getenv("WEFT_FULL") != "" {
		return 20 * n
	}
	return n
}

func around(random *rand.Rand, middle, reach float64) float64 {
	return middle + (2*random.Float64()-1)*reach
}

func TestTheLandscapeIsPinned(t *testing.T) {
	h := fnv.New64a()
	for i := range 600 {
		w := rules.World{Seed: uint64(i % 3)}
		if i%2 == 1 {
			w = rules.World{Seed: 1 << 63, Size: 0.7, Relief: 1.3, Sea: -0.2, Mountains: 0.6, Warmth: -0.1, Rain: 0.3}
		}
		x, z := float64((i-300)*(i-300)*(i-300))/8, float64(i*977)/16
		hit, _ := w.Cast(geom3.Ray{Origin: geom3.Point{X: x, Y: 900, Z: z}, Direction: geom3.Vec3{X: 0.25, Y: -1, Z: -0.125}}, 2000)
		if err := binary.Write(h, binary.LittleEndian, hit); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := h.Sum64(), uint64(0xa1f031f9d55c68e6); got != want {
		t.Errorf("the landscape hashes to %#x, want %#x: every saved game would stand on other ground", got, want)
	}
}

func TestAChunkSaysWhatItsWorldDoes(t *testing.T) {
	w, random := rules.World{Seed: 2, Mountains: 0.7, Size: 0.9}, rand.New(rand.NewPCG(1, 1))
	c := new(rules.Chunk)
	for _, key := range []rules.Key{{}, {X: -1, Z: -7}, {X: 195, Z: -195}, {X: -19532, Z: 19531}} {
		w.Fill(c, key)
		origin := key.Origin()
		for range 500 {
			// Eighths of a metre are exact in both precisions, and often lie on an edge.
			x, z := float32(random.IntN(2049))/8, float32(random.IntN(2049))/8
			got, want := c.At(x, z), w.At(origin.X+float64(x), origin.Z+float64(z))
			if got != want || got.Height < c.Lowest || got.Height > c.Highest {
				t.Fatalf("chunk %v, from %v to %v high, has %+v at %v, %v; its world has %+v", key, c.Lowest, c.Highest, got, x, z, want)
			}
		}
		if got := rules.KeyAt(origin.X+255.999, origin.Z); got != key {
			t.Errorf("a place in chunk %v is said to be in %v", key, got)
		}
	}
}

func TestNeighboursShareTheirEdges(t *testing.T) {
	w := rules.World{Seed: 5, Mountains: 1}
	own, east, south := new(rules.Chunk), new(rules.Chunk), new(rules.Chunk)
	for _, key := range []rules.Key{{X: -1, Z: -1}, {X: 19531, Z: -200}} {
		w.Fill(own, key)
		w.Fill(east, rules.Key{X: key.X + 1, Z: key.Z})
		w.Fill(south, rules.Key{X: key.X, Z: key.Z + 1})
		for k := range rules.Cells + 1 {
			if own.Vertex(rules.Cells, k) != east.Vertex(0, k) || own.Vertex(k, rules.Cells) != south.Vertex(k, 0) {
				t.Fatalf("chunk %v and a neighbour differ at vertex %d of their edge", key, k)
			}
		}
	}
}

func TestTheGroundIsMadeOfTriangles(t *testing.T) {
	w := rules.World{Seed: 2, Mountains: 1}
	for _, x := range []float64{-1000, 50_000, 5_000_000} {
		corner := func(right, down float64) geom3.Vec3 {
			return geom3.Vec3{X: float32(right), Y: w.Height(x+right, x+down), Z: float32(down)}
		}
		for _, three := range [][3]geom3.Vec3{{corner(0, 0), corner(2, 2), corner(2, 0)}, {corner(0, 0), corner(0, 2), corner(2, 2)}} {
			p := three[0].Scale(0.5).Add(three[1].Scale(0.125)).Add(three[2].Scale(0.375))
			got, normal := w.At(x+float64(p.X), x+float64(p.Z)), three[1].Sub(three[0]).Cross(three[2].Sub(three[0])).Normalize()
			if math.Abs(float64(got.Height-p.Y)) > 1e-4 || got.Normal.Sub(normal).Length() > 1e-5 {
				t.Errorf("%v m out, the ground is %+v; its triangle has a height of %v and the normal %v", x, got, p.Y, normal)
			}
		}
	}
}

type census struct {
	biomes                              [rules.Snow + 1]float64
	highest, steepest, moisture, warmth float32
}

// survey samples a square, 40 km across, that is some way out.
func survey(w rules.World, out float64, n int) (c census) {
	random := rand.New(rand.NewPCG(2, 2))
	for range n {
		s := w.At(around(random, out, 20_000), around(random, -out, 20_000))
		c.biomes[s.Biome] += 1 / float64(n)
		c.highest, c.steepest = max(c.highest, s.Height), max(c.steepest, 1/s.Normal.Y)
		c.moisture, c.warmth = c.moisture+s.Moisture/float32(n), c.warmth+s.Temperature/float32(n)
	}
	return c
}

func TestEveryBiomeIsFoundNearAndFar(t *testing.T) {
	for _, out := range []float64{0, 5_000_000, 999_000_000} {
		c := survey(rules.World{Seed: 1}, out, 5000)
		for b, share := range c.biomes {
			if share < 0.001 || share > 0.45 {
				t.Errorf("%v m out, %.4f of the land is %v", out, share, rules.Biome(b))
			}
		}
	}
}

func TestParametersDoWhatTheySay(t *testing.T) {
	of := func(w rules.World) census { return survey(w, 0, 1000) }
	plain := of(rules.World{})
	for name, holds := range map[string]bool{
		"more sea":     of(rules.World{Sea: 1}).biomes[rules.Sea] > 0.7,
		"less sea":     of(rules.World{Sea: -1}).biomes[rules.Sea] < 0.01,
		"no mountains": of(rules.World{Mountains: -1}).highest < plain.highest/3,
		"mountains":    of(rules.World{Mountains: 1}).biomes[rules.Rock] > 2*plain.biomes[rules.Rock],
		"relief":       of(rules.World{Relief: 2}).highest == 2*plain.highest,
		"cold":         of(rules.World{Warmth: -1}).warmth < plain.warmth-0.3,
		"rain":         of(rules.World{Rain: 1}).moisture > plain.moisture+0.3,
		"size":         rules.World{Size: 2}.Height(800, -400) == rules.World{}.Height(400, -200),
		"seed":         of(rules.World{Seed: 1}) != plain,
	} {
		if !holds {
			t.Errorf("%s: the landscape does not change as it should", name)
		}
	}
}

func TestHomeIsDryAndLevel(t *testing.T) {
	for seed := range uint64(tries(6)) {
		w := rules.World{Seed: seed}
		home := w.Home()
		if s := w.At(home.X, home.Z); s.Biome != rules.Meadow || s.Normal.Y < 0.9 || float64(s.Height) != home.Y || math.Hypot(home.X, home.Z) > 3000 {
			t.Errorf("seed %d: home, at %v, is %+v", seed, home, s)
		}
	}
	if home := (rules.World{Seed: 1, Sea: 1}).Home(); home.Y <= 0 {
		t.Errorf("among islands, home is at %v", home)
	}
}

func TestARayMeetsTheFirstGroundOnItsWay(t *testing.T) {
	random, hits := rand.New(rand.NewPCG(3, 3)), 0
	n := tries(80)
	for i := range n {
		w := rules.World{Seed: uint64(i), Mountains: 1, Size: float32(i%2) / 2, Relief: float32(i % 3)}
		origin := geom3.Point{X: around(random, float64(i%2)*5e6, 9000), Z: around(random, 0, 9000)}
		direction := geom3.Vec3{X: float32(around(random, 0, 1)), Y: float32(around(random, -0.2, 0.4)), Z: float32(around(random, 0, 1))}
		if i%5 == 0 { // along the edges of triangles
			origin.X, origin.Z, direction.X, direction.Z = 2*math.Floor(origin.X/2), 64, 1, float32(i/5%2)
		}
		origin.Y = float64(w.Height(origin.X, origin.Z)) + around(random, 30, 29.9)
		const reach = 200
		hit, found := w.Cast(geom3.Ray{Origin: origin, Direction: direction.Scale(7)}, reach)
		ray, clear := geom3.Ray{Origin: origin, Direction: direction.Normalize()}, float32(reach)
		if found {
			hits, clear = hits+1, hit.Distance
			if gap := hit.Point.Y - float64(hit.Ground.Height); math.Abs(gap) > 1e-3 || hit.Point.Sub(ray.At(hit.Distance)).Length() > 1e-3 || clear > reach {
				t.Fatalf("ray %d, %v, hits %+v", i, ray, hit)
			}
		}
		for d := float32(0); d < clear; d += 0.5 {
			if p := ray.At(d); p.Y < float64(w.Height(p.X, p.Z))-1e-3 {
				t.Fatalf("ray %d, %v, is underground after %v m, but is said to be clear for %v", i, ray, d, clear)
			}
		}
	}
	if hits < n/4 || hits > n*9/10 {
		t.Errorf("%d of %d rays hit, which tests too little", hits, n)
	}
}

// A ray strides on the strength of these bounds.
func TestNoGroundIsSteeperOrHigherThanRaysAssume(t *testing.T) {
	if c := survey(rules.World{Seed: 9, Mountains: 1, Sea: -1}, 0, tries(20_000)); c.steepest > rules.Steepest || c.highest > rules.Highest {
		t.Errorf("there is a slope of %v and a height of %v", c.steepest, c.highest)
	}
}

func TestOddRays(t *testing.T) {
	w, nan, inf := rules.World{Seed: 1}, math.NaN(), math.Inf(1)
	above, down := geom3.Point{X: 3.5, Y: 1000, Z: 1}, geom3.Vec3{Y: -1}
	if hit, ok := w.Cast(geom3.Ray{Origin: above, Direction: down}, float32(inf)); !ok || math.Abs(hit.Point.Y-float64(w.Height(3.5, 1))) > 1e-4 {
		t.Errorf("straight down: %+v, %v", hit, ok)
	}
	if hit, ok := w.Cast(geom3.Ray{Origin: geom3.Point{Y: -900}, Direction: down}, 1); !ok || hit.Distance != 0 {
		t.Errorf("underground: %+v, %v", hit, ok)
	}
	for _, c := range []struct {
		geom3.Ray
		reach float64
	}{
		{geom3.Ray{Origin: above, Direction: down}, 10}, {geom3.Ray{Origin: above, Direction: down}, nan}, {geom3.Ray{Origin: above, Direction: down}, -1},
		{geom3.Ray{Origin: above}, inf}, {geom3.Ray{Origin: above, Direction: geom3.Vec3{X: 1}}, inf},
		{geom3.Ray{Origin: above, Direction: geom3.Vec3{Y: float32(nan)}}, inf}, {geom3.Ray{Origin: geom3.Point{X: nan}, Direction: down}, inf},
		{geom3.Ray{Origin: geom3.Point{X: 1e300}, Direction: down}, inf}, {geom3.Ray{Origin: geom3.Point{Y: 1e300}, Direction: down}, inf},
	} {
		if hit, ok := w.Cast(c.Ray, float32(c.reach)); ok {
			t.Errorf("%v hits %+v", c, hit)
		}
	}
}

func TestAbsurdNumbersAreBounded(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, pair := range [][2]rules.World{
		{{Size: nan, Relief: nan, Sea: nan, Mountains: nan, Warmth: nan, Rain: nan}, {}},
		{{Size: inf, Relief: inf, Sea: inf, Mountains: inf, Warmth: inf, Rain: inf}, {Size: 8, Relief: 2, Sea: 1, Mountains: 1, Warmth: 1, Rain: 1}},
		{{Size: 1e-30, Relief: -inf, Sea: -inf, Mountains: -7}, {Size: 0.5, Sea: -1, Mountains: -1}},
	} {
		got, want := pair[0].At(math.Inf(-1), math.NaN()), pair[1].At(-rules.Extent, 0)
		if got != want || !got.Normal.Finite() {
			t.Errorf("%+v gives %+v, want %+v", pair[0], got, want)
		}
	}
}

func TestQuestionsAllocateNothing(t *testing.T) {
	w, c := rules.World{Seed: 1}, new(rules.Chunk)
	if n := testing.AllocsPerRun(3, func() {
		w.FillRow(c, rules.Key{}, 0)
		w.Cast(geom3.Ray{Origin: geom3.Point{Y: 600}, Direction: geom3.Vec3{X: 1, Y: -1}}, 2000)
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
