package motion

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/weft-engine/weft/core/geom"
)

func sameBits(a, b geom.Vec2) bool {
	same := func(a, b float32) bool {
		return math.Float32bits(a) == math.Float32bits(b) || math.IsNaN(float64(a)) && math.IsNaN(float64(b))
	}
	return same(a.X, b.X) && same(a.Y, b.Y)
}

func TestKernelEqualsItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// Both zeros, denormals, the largest number, both infinities, and quiet and signalling NaNs.
	awkward := []uint32{0, 1 << 31, 1, 0x807fffff, 0x00800000, 0x7f7fffff, 0x7f800000, 0xff800000, 0x7fc00000, 0xff800001}
	number := func() float32 {
		switch random.IntN(4) {
		case 0:
			return math.Float32frombits(awkward[random.IntN(len(awkward))])
		case 1:
			return math.Float32frombits(random.Uint32())
		}
		return float32(random.NormFloat64() * 100)
	}
	vectors := func() []geom.Vec2 {
		list := make([]geom.Vec2, 100)
		for i := range list {
			list[i] = geom.Vec2{X: number(), Y: number()}
		}
		return list
	}
	rounds := 10
	if os.Getenv("WEFT_FULL") == "1" {
		rounds *= 20
	}
	for round := range rounds {
		for n := range 71 {
			for offset := range 8 {
				got, velocities, seconds := vectors(), vectors()[7-offset:][:n], float32(1.0/60)
				if round%2 == 1 {
					seconds = number()
				}
				// The whole lists are compared, so a write outside the rows shows too.
				want, given := slices.Clone(got), slices.Clone(velocities)
				moved, wantMoved := advance(got[offset:], velocities, seconds), advanceGo(want[offset:], given, seconds)
				if moved != wantMoved || !slices.EqualFunc(got, want, sameBits) || !slices.EqualFunc(velocities, given, sameBits) {
					t.Fatalf("%d rows at %d, for %v s: got %v %v\nwant %v %v", n, offset, seconds, moved, got, wantMoved, want)
				}
			}
		}
	}
}

func TestKernelSeesAnyOneVelocity(t *testing.T) {
	negativeZero := float32(math.Copysign(0, -1))
	for n := range 71 {
		for lane := range 2 * (n + 1) {
			velocities := slices.Repeat([]geom.Vec2{{X: negativeZero}}, n+1)
			if lane%2 == 0 {
				velocities[lane/2].X = math.SmallestNonzeroFloat32
			} else {
				velocities[lane/2].Y = -2
			}
			for _, kernel := range []func(_, _ []geom.Vec2, _ float32) bool{advance, advanceGo} {
				if moved := kernel(make([]geom.Vec2, n), velocities[:n], 1); moved != (lane < 2*n) {
					t.Fatalf("%d rows, lane %d: moved is %v", n, lane, moved)
				}
			}
		}
	}
}
