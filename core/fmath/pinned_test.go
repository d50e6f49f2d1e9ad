package fmath

import (
	"math"
	"math/rand/v2"
	"testing"
)

// A change to this hash changes every simulation, and so breaks saved replays.
const pinnedHash uint64 = 0x586aba695566db88

func TestPinnedHash(t *testing.T) {
	var hash uint64
	add := func(values ...float32) {
		for _, v := range values {
			hash = (hash^uint64(math.Float32bits(v)))*0x100000001b3 + hash>>32
		}
	}
	visit := func(seed uint64, x, y, z float32) {
		if isNaN(x) {
			x = 0 // Floor hands a NaN's bits to the processor
		}
		for _, f := range unary {
			add(f.got(x))
		}
		for _, f := range binary {
			add(f.got(x, y))
		}
		add(SinCos(y))
		add(Clamp(x, -1, 1), Noise2(seed, x, y), Noise3(seed, x, y, z), Fractal2(seed, x, y, 4))
		if v := Lerp(x, y, z); !isNaN(v) {
			add(v)
		}
	}
	for _, x := range specials() {
		for _, y := range specials() {
			visit(0, x, y, 0.25)
		}
	}
	rng := rand.NewPCG(3, 3)
	for range 50_000 {
		visit(rng.Uint64(), sample(rng), sample(rng), sample(rng))
	}
	if hash != pinnedHash {
		t.Errorf("hash is %#x, want %#x", hash, pinnedHash)
	}
}
