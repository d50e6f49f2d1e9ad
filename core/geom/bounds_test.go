package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

var (
	nan = float32(math.NaN())
	inf = float32(math.Inf(1))
)

func bitsOf(r Rect) [4]uint32 {
	return [4]uint32{
		math.Float32bits(r.Min.X), math.Float32bits(r.Min.Y),
		math.Float32bits(r.Max.X), math.Float32bits(r.Max.Y),
	}
}

func TestBounds(t *testing.T) {
	minusZero := math.Float32frombits(1 << 31)
	for _, c := range []struct {
		points []Vec2
		want   Rect
	}{
		{nil, Rect{Vec2{inf, inf}, Vec2{-inf, -inf}}},
		{[]Vec2{{1, 2}}, Rect{Vec2{1, 2}, Vec2{1, 2}}},
		{[]Vec2{{nan, 7}, {1, nan}, {-3, 2}, {0, 4}, {nan, nan}}, Rect{Vec2{-3, 2}, Vec2{1, 7}}},
		{[]Vec2{{nan, 1}, {nan, 2}, {nan, 3}, {nan, inf}}, Rect{Vec2{inf, 1}, Vec2{-inf, inf}}},
		{[]Vec2{{minusZero, minusZero}}, Rect{}},
	} {
		if got := Bounds(c.points); bitsOf(got) != bitsOf(c.want) {
			t.Errorf("Bounds(%v) = %v, want %v", c.points, got, c.want)
		}
	}
}

func TestBoundsMatchesItsTwin(t *testing.T) {
	signalling := math.Float32frombits(0xff800001)
	odd := []float32{0, math.Float32frombits(1 << 31), nan, signalling, 1e-45, -1e-45, inf, -inf}
	rng := rand.New(rand.NewPCG(1, 2))
	for round := range 5000 {
		// Some rounds hold only zeros and NaNs, so that those decide the result.
		kinds, oddShare := 2+rng.IntN(len(odd)-1), rng.IntN(3)
		pick := func() float32 {
			if rng.IntN(2) < oddShare {
				return odd[rng.IntN(kinds)]
			}
			return float32(rng.NormFloat64())
		}
		points := make([]Vec2, round%70+round%7/6*1000)
		for i := range points {
			points[i] = Vec2{pick(), pick()}
		}
		if got, want := Bounds(points), boundsPortable(points); bitsOf(got) != bitsOf(want) {
			t.Fatalf("round %d: got %x, the twin gives %x", round, bitsOf(got), bitsOf(want))
		}
	}
}

func TestBoundsReadsEveryPointAndNoOther(t *testing.T) {
	want := Rect{Vec2{0, -1}, Vec2{1, 0}}
	for n := 2; n < 70; n++ {
		for i := range n {
			fenced := make([]Vec2, n+2)
			fenced[0], fenced[1+i], fenced[n+1] = Vec2{9, 9}, Vec2{1, -1}, Vec2{9, 9}
			if got := Bounds(fenced[1 : n+1]); got != want {
				t.Fatalf("point %d of %d: got %v, want %v", i, n, got, want)
			}
		}
	}
}

func BenchmarkBounds(b *testing.B) {
	points := make([]Vec2, 1024)
	for i := range points {
		points[i] = Vec2{rand.Float32(), rand.Float32()}
	}
	b.Run("chosen", func(b *testing.B) {
		for b.Loop() {
			Bounds(points)
		}
	})
	b.Run("portable", func(b *testing.B) {
		for b.Loop() {
			boundsPortable(points)
		}
	})
}
