package sites

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/packages/plants/life"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

// HouseRadius is that of the circle that holds a house, in metres. No plant has its foot inside it.
const HouseRadius = 6.5

const (
	maxHouses    = 9
	yardRadius   = 22 // around a house, where little grows
	hamletRadius = 36 + yardRadius
	hamletMargin = 66 // from a hamlet's middle to its chunk's edge, so that it bears on no other chunk
)

// A Hamlet is a few houses around a green.
type Hamlet struct {
	houses [maxHouses]life.House
	count  int
}

// Houses returns the houses, of which there are none or at least three.
func (h *Hamlet) Houses() []life.House { return h.houses[:h.count] }

// HamletOf returns a chunk's hamlet. Most have none.
func HamletOf(w rules.World, key rules.Key) (h Hamlet) {
	seed, origin := hash(stir(w.Seed+77), int64(key.X), int64(key.Z)), key.Origin()
	if chance(seed, 0) > 0.3 {
		return h
	}
	for try := range int64(4) {
		luck := hash(seed, try, 0)
		place := func(n int) float64 {
			return hamletMargin + float64(float64(chance(luck, n))*(rules.ChunkSize-2*hamletMargin))
		}
		x, z := origin.X+place(0), origin.Z+place(1)
		if green := w.At(x, z); green.Biome != rules.Meadow && green.Biome != rules.Steppe || green.Normal.Y < 0.985 {
			continue
		}
		for n := range int64(maxHouses) {
			own := hash(luck, n, 1)
			turn := float32((float32(n) + float32(0.2*chance(own, 0))) * (fmath.Tau / maxHouses))
			sin, cos := fmath.SinCos(turn)
			away := 25 + float32(11*chance(own, 1))
			at, ok := floor(w, x-float64(float32(sin*away)), z-float64(float32(cos*away)))
			if ok && chance(own, 2) < 0.75 {
				h.houses[h.count] = life.House{Position: at, Angle: turn + float32(0.6*(chance(own, 3)-0.5)), Seed: uint32(stir(own))}
				h.count++
			}
		}
		if h.count >= 3 {
			return h
		}
		h.count = 0
	}
	return h
}

// floor returns where a house's floor would be, if the ground under it is level and dry.
func floor(w rules.World, x, z float64) (geom3.Point, bool) {
	lowest, highest := float32(1e9), float32(-1e9)
	for _, d := range [...][2]float64{{0, 0}, {5, 0}, {-5, 0}, {0, 5}, {0, -5}, {3.5, 3.5}, {-3.5, 3.5}, {3.5, -3.5}, {-3.5, -3.5}} {
		s := w.At(x+d[0], z+d[1])
		lowest, highest = min(lowest, s.Height), max(highest, s.Height)
		if s.Height < 2.5 || s.Biome == rules.Marsh || highest-lowest > 1.7 {
			return geom3.Point{}, false
		}
	}
	return geom3.Point{X: x, Y: float64(highest - 0.3), Z: z}, true
}

func (h *Hamlet) within(x, z, radius float64) bool {
	for _, house := range h.Houses() {
		if dx, dz := house.Position.X-x, house.Position.Z-z; float64(dx*dx)+float64(dz*dz) < radius*radius {
			return true
		}
	}
	return false
}
