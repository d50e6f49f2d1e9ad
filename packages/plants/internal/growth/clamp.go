package growth

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/plants/internal/sites"
	"github.com/weft-engine/weft/packages/plants/species"
)

// Clamped returns a species with each number in its range. NaN becomes the least value.
func Clamped(s species.Species) species.Species {
	for _, share := range []*float32{&s.Splay, &s.Taper, &s.Crook, &s.Belly, &s.Round, &s.Hang, &s.Variety, &s.Sway} {
		*share = within(*share, 0, 1)
	}
	for _, c := range []*core.Color{&s.BarkColor, &s.LeafColor, &s.TipColor, &s.FlowerColor, &s.FruitColor} {
		*c = core.Color{R: within(c.R, 0, 1), G: within(c.G, 0, 1), B: within(c.B, 0, 1), A: within(c.A, 0, 1)}
	}
	s.Height, s.Spread, s.Girth = within(s.Height, 0.1, 60), within(s.Spread, 0.05, 2.5), within(s.Girth, 0.002, 0.15)
	s.Bare, s.Rise, s.Droop = within(s.Bare, 0, 0.9), within(s.Rise, -1, 2), within(s.Droop, -1, 1)
	s.LeafSize, s.FlowerSize, s.FruitSize = within(s.LeafSize, 0.02, 0.8), within(s.FlowerSize, 0.01, 0.6), within(s.FruitSize, 0.01, 0.3)
	s.Stems, s.Branches, s.Twigs = within(s.Stems, 1, 24), within(s.Branches, 0, 96), within(s.Twigs, 0, 8)
	s.Leaves, s.Flowers, s.Fruit = within(s.Leaves, 0, 2000), within(s.Flowers, 0, 1000), within(s.Fruit, 0, 200)
	s.Leaf, s.Flower, s.Bark = min(s.Leaf, species.Blade), min(s.Flower, species.Cattail), min(s.Bark, species.Ribbed)
	s.Habit = sites.Clamped(s.Habit)
	return s
}

func within[T int | float32](v, least, most T) T {
	if v > least {
		return min(v, most)
	}
	return least
}
