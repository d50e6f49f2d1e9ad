// Package sites says which plants and houses stand where, on any day. It knows neither the ECS nor the GPU.
//
// Each answer is worked out from the seed, the place and the day alone, in a time that does not depend on the day, with
// the same bits on every platform. Nothing is stepped, so it does not matter what was asked before.
//
// The land is divided into sites, each of which bears one plant after another. About half are old stands, where each plant
// comes from the seed that the last one left. On the others, a plant sprouts only if there is a seeding one on an old
// stand next to it on that day, or one that was sown, and it is of that plant's kind.
package sites

import (
	"math"

	"github.com/weft-engine/weft/packages/plants/life"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

// MaxRadius is the furthest that [Land.Near] looks, in metres.
const MaxRadius = 256

// A Kind is a kind of plant, as far as these rules care.
type Kind struct {
	// Name picks where its groves are, and is what a [life.Change] sows.
	Name  string
	Habit life.Habit
}

// A Land is a world and what can grow in it. Several goroutines can ask one at once.
type Land struct {
	World   rules.World
	Kinds   []Kind
	Changes []life.Change
}

// Reach is the furthest from a [life.Change], along X or Z, that it can alter what grows.
const Reach = 16

// Near appends the plants that stand within a radius of a place on a day, measured on the level. It allocates only if
// into has no room.
func (l Land) Near(into []life.Plant, x, z float64, radius float32, day float64) []life.Plant {
	if !(radius >= 0) || !inWorld(x, z) {
		return into
	}
	reach, first := float64(min(radius, MaxRadius)), len(into)
	var s surveyor
	for tier := range life.Shrub + 1 {
		s.start(&l, nil, tier, day, day)
		s.note(x-reach, z-reach, x+reach, z+reach)
		into = s.sown(into, x-reach, z-reach, x+reach+0.1, z+reach+0.1)
		for j := s.cell(z - reach); j <= s.cell(z+reach); j++ {
			for i := s.cell(x - reach); i <= s.cell(x+reach); i++ {
				into = s.visit(into, i, j)
			}
		}
	}
	kept := into[:first]
	for _, p := range into[first:] {
		if dx, dz := p.Position.X-x, p.Position.Z-z; float64(dx*dx)+float64(dz*dz) <= reach*reach {
			kept = append(kept, p)
		}
	}
	return kept
}

// Fertile reports whether a plant can be sown at a place: on dry land, clear of houses.
func (l Land) Fertile(x, z float64) bool {
	if !inWorld(x, z) || l.World.At(x, z).Biome == rules.Sea {
		return false
	}
	h := HamletOf(l.World, rules.KeyAt(x, z))
	return !h.within(x, z, HouseRadius)
}

func inWorld(x, z float64) bool { return math.Abs(x) < rules.Extent && math.Abs(z) < rules.Extent }

func stir(h uint64) uint64 {
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

func hash(seed uint64, i, j int64) uint64 {
	return stir(seed + uint64(i)*0x9e3779b97f4a7c15 + uint64(j)*0xc2b2ae3d27d4eb4f)
}

// chance returns the nth of the four numbers from 0 up to 1 that a hash holds.
func chance(h uint64, n int) float32 { return float32(float32(h>>(16*n)&0xffff) / 0x10000) }

// patches returns smooth noise from 0 to 1, with a lattice of the given metres.
func patches(seed uint64, x, z, size float64) float32 {
	x, z = float64(x/size), float64(z/size)
	i, j := math.Floor(x), math.Floor(z)
	ease := func(t float32) float32 { return float32(float32(t*t) * (3 - float32(2*t))) }
	mix := func(a, b, t float32) float32 { return a + float32((b-a)*t) }
	at := func(di, dj int64) float32 { return chance(hash(seed, int64(i)+di, int64(j)+dj), 0) }
	u := ease(float32(x - i))
	return mix(mix(at(0, 0), at(1, 0), u), mix(at(0, 1), at(1, 1), u), ease(float32(z-j)))
}
