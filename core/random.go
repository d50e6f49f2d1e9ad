package core

import (
	"math/bits"

	"github.com/weft-engine/weft/archetypes"
	"github.com/zeebo/xxh3"
)

// Rand is a stream of random numbers that is the same on every platform, and no good for secrets.
//
// As a system parameter, *Rand is the system's own stream, seeded from --seed and the system's name, so adding
// another system never changes it. It is plain data, so it can also be a field of a component.
// It is a [math/rand/v2.Source].
type Rand struct{ state uint64 }

// NewRand returns the stream for a seed.
func NewRand(seed uint64) Rand { return Rand{scramble(seed)} }

// Bind implements [archetypes.Binder].
func (r *Rand) Bind(s *archetypes.Scope) {
	*r = NewRand(xxh3.HashStringSeed(s.Name(), appOf(s).options.seed))
	archetypes.Keep(s, r)
}

// golden is 2⁶⁴ over the golden ratio. A counter with this step, scrambled, is the SplitMix64 generator.
const golden = 0x9e3779b97f4a7c15

func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.state += golden
	return scramble(r.state)
}

// Float32 returns a number from 0 up to, but not including, 1.
func (r *Rand) Float32() float32 { return float32(float32(r.Uint64()>>40) / (1 << 24)) }

// Range returns a number from lo to hi.
func (r *Rand) Range(lo, hi float32) float32 { return lo + float32((hi-lo)*r.Float32()) }

// IntN returns a number from 0 up to, but not including, n. It panics unless n is positive.
func (r *Rand) IntN(n int) int {
	if n <= 0 {
		panic("core: IntN needs a positive bound")
	}
	// The bias of one multiplication is under n/2⁶⁴, which no game can see.
	high, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(high)
}

// Chance reports true with the given probability.
func (r *Rand) Chance(probability float32) bool { return r.Float32() < probability }

// Fork returns a separate stream for each key, such as an entity, and leaves r as it is. So the body of a parallel loop
// can call it; draw one number from r each tick, to get new streams.
func (r *Rand) Fork(key uint64) Rand { return NewRand(scramble(r.state) ^ scramble(key+golden)) }
