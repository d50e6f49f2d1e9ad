package drawlist

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft-engine/weft/core/geom3"
)

type vec = geom3.Vec3

// looking sees a quarter turn each way around -Z, with two cascades that look down.
func looking(eye geom3.Point) *View {
	v := &View{Eye: eye, Forward: vec{Z: -1}, Layers: 0b101, Focal: 500, Error: 1, Smallest: 2, Texels: []float32{0.1, 1}}
	for i, n := range []vec{{X: 1, Z: -1}, {X: -1, Z: -1}, {Y: 1, Z: -1}, {Y: -1, Z: -1}} {
		v.Frustum[i].Normal = n.Normalize()
	}
	v.Frustum[4], v.Frustum[5] = geom3.Plane{Normal: vec{Z: -1}, Offset: -0.1}, geom3.Plane{Normal: vec{Z: 1}, Offset: 400}
	for _, reach := range []float32{40, 150} {
		v.Cascades = append(v.Cascades, geom3.Frustum{{Normal: vec{X: 1}, Offset: reach}, {Normal: vec{X: -1}, Offset: reach}, {Normal: vec{Z: 1}, Offset: reach}, {Normal: vec{Z: -1}, Offset: 10}})
	}
	return v
}

var levelErrors = [][]float32{nil, {0.01, 0.05, 0.3}, {0.02, 0.02, 0.04, 0.08, 0.1, 0.2, 0.4}}

func scatter(n int, origin geom3.Point) (*Set, []Item) {
	s := &Set{Kinds: []Kind{NewKind(1, levelErrors[0], 0), NewKind(1, levelErrors[1], 0b0011), NewKind(1, levelErrors[2], 0)}}
	random, items := rand.New(rand.NewPCG(1, 2)), make([]Item, n)
	for part := range slices.Chunk(items, BlockRows) {
		b := s.NewBlock()
		b.Begin(origin)
		for row := range part {
			part[row] = Item{
				Center: vec{X: random.Float32()*1000 - 500, Y: random.Float32()*40 - 20, Z: random.Float32()*1000 - 500}, Radius: 0.1 + 2*random.Float32(),
				Kind: random.Uint32N(3), Row: uint16(row), Layer: uint8(random.IntN(3)), Mirrored: random.IntN(5) == 0, Casts: random.IntN(4) > 0,
			}
			b.Add(&part[row])
		}
		b.End()
	}
	return s, items
}

func keysOf(t *testing.T, l *Lists, batches []Batch) map[uint32]Key {
	keys := map[uint32]Key{}
	for _, b := range batches {
		for _, slot := range l.Slots[b.First:][:b.Count] {
			if _, twice := keys[slot]; twice {
				t.Fatalf("slot %d is listed twice", slot)
			}
			keys[slot] = b.Key
		}
	}
	return keys
}

func TestListsHoldWhatAPlainLoopFinds(t *testing.T) {
	origin := geom3.Point{X: 5e7, Z: -3e6}
	s, items := scatter(8*BlockRows+45, origin)
	for round := range 4 {
		shift, l := vec{X: float32(70 * round), Y: 3, Z: float32(100 * round)}, new(Lists)
		v := looking(origin.Add(shift))
		if round == 3 {
			v.Orthographic, v.Focal = true, 9
		}
		l.Fill(s, v)
		blended := keysOf(t, l, l.Blended)
		for i, batches := range [][]Batch{l.Seen, l.Shadows[0], l.Shadows[1]} {
			listed, frustum, texel := keysOf(t, l, batches), &v.Frustum, float32(0)
			if i > 0 {
				frustum, texel = &v.Cascades[i-1], v.Texels[i-1]
			}
			if len(listed) < 10 || len(batches) > 2*(1+4+8) {
				t.Fatalf("list %d has %d items in %d batches", i, len(listed), len(batches))
			}
			for slot, it := range items {
				at, pixels := it.Center.Sub(shift), v.Focal
				if !v.Orthographic {
					pixels /= max(at.Length()-it.Radius, 1e-9)
				}
				fits := func(radius float32) bool {
					return it.Layer != 1 && (i == 0 || it.Casts) && frustum.HitsSphere(at, radius) && 2*radius >= texel && 2*radius*pixels >= v.Smallest
				}
				key, found := listed[uint32(slot)]
				if found != fits(it.Radius) && found != fits(it.Radius+1e-3) {
					t.Fatalf("round %d, list %d: %+v is listed: %v", round, i, it, found)
				}
				if _, sorted := blended[uint32(slot)]; i == 0 && sorted != (found && it.Kind == 1 && key.Level() < 2) {
					t.Fatalf("%+v, at level %d, is blended: %v", it, key.Level(), sorted)
				}
				errors := slices.Concat([]float32{0}, levelErrors[it.Kind], []float32{math.MaxFloat32})
				if found && (key.Kind() != int(it.Kind) || key.Mirrored() != it.Mirrored ||
					errors[key.Level()]*it.Radius*pixels > v.Error || errors[key.Level()+1]*it.Radius*pixels*slack < 0.99*v.Error) {
					t.Fatalf("%+v has the key %b at %g pixels a metre", it, key, pixels)
				}
			}
		}
		last := float32(math.MaxFloat32)
		for _, slot := range l.Slots[l.Blended[0].First:] {
			depth := items[slot].Center.Sub(shift).Length()
			if v.Orthographic {
				depth = -items[slot].Center.Z
			}
			if depth > last+1e-3 {
				t.Fatalf("a blended item at %g follows one at %g", depth, last)
			}
			last = depth
		}
		for range 5 {
			s.Settle()
		}
	}
	if g := s.blocks[0].groups[7]; g.half[0]*g.half[2] > 500*500/16 {
		t.Errorf("a settled group still reaches %v", g.half)
	}
}

func TestNothingFlickersAtALimit(t *testing.T) {
	s, l := &Set{Kinds: []Kind{NewKind(2, []float32{0.2}, 0)}}, new(Lists)
	b := s.NewBlock()
	b.Begin(geom3.Point{})
	for _, radius := range []float32{0.5, float32(math.NaN()), float32(math.Inf(1))} {
		b.Add(&Item{Radius: radius})
	}
	b.End()
	// The error is 5 cm, which is a pixel at 25 m; and the item is two pixels across at 250 m.
	for _, step := range [][2]int{{24, 0}, {26, 0}, {31, 0}, {32, 1}, {31, 1}, {26, 1}, {24, 0}, {249, 1}, {251, -1}, {249, -1}, {201, -1}, {199, 1}} {
		l.Fill(s, looking(geom3.Point{Z: float64(step[0]) + 0.5}))
		level := -1
		if len(l.Seen) == 1 && l.Seen[0].Count == 1 {
			level = l.Seen[0].Level()
		}
		if level != step[1] {
			t.Errorf("at %d m the level is %d, want %d", step[0], level, step[1])
		}
	}
	if s.Free(b); s.Count() != 0 || s.NewBlock() != b {
		t.Error("a freed block is not used again")
	}
}

func TestAHundredThousandItemsAllocateNothing(t *testing.T) {
	s, _ := scatter(100_000, geom3.Point{})
	l, v := new(Lists), looking(geom3.Point{})
	l.Fill(s, v)
	if n := testing.AllocsPerRun(8, func() {
		v.Eye.Z -= 3
		s.Settle()
		l.Fill(s, v)
	}); n != 0 || len(l.Slots) < 5000 {
		t.Errorf("%g allocations for %d slots", n, len(l.Slots))
	}
}

func TestTheKernelIsItsPlainTwin(t *testing.T) {
	s, _ := scatter(BlockRows, geom3.Point{})
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 500 {
		p := plane{normal: [3]float32{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}, offset: 100 * random.Float32()}
		of, items := &s.blocks[0].spheres[i%32], random.Uint32()
		if got, want := p.keep(of, items), p.keepPlainly(of, items); got != want {
			t.Fatalf("%+v keeps %032b, want %032b", p, got, want)
		}
	}
}

func TestLimitsAreTheLeastAndTheGreatest(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for round := range 600 {
		numbers := make([]float32, groupRows-round%3)
		for i := range numbers {
			numbers[i] = r.Float32()*200 - float32(round%5*50)
		}
		for _, find := range []func([]float32) (float32, float32){limits, limitsPlainly} {
			if least, greatest := find(numbers); least != slices.Min(numbers) || greatest != slices.Max(numbers) {
				t.Fatalf("the limits of %v are given as %g and %g", numbers, least, greatest)
			}
		}
	}
}

func BenchmarkFill(b *testing.B) {
	s, _ := scatter(100_000, geom3.Point{})
	l, v := new(Lists), looking(geom3.Point{})
	v.Layers = 0b111
	for _, name := range []string{"scattered", "settled"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				l.Fill(s, v)
			}
			b.ReportMetric(float64(len(l.Slots)), "listed")
		})
		for range 60 {
			s.Settle()
		}
	}
}
