package sites

import (
	"github.com/weft-engine/weft/packages/plants/life"
	"github.com/weft-engine/weft/packages/terrain/rules"
)

// MaxKinds is the most kinds of plant in a land. Any after those grow nowhere.
const MaxKinds = 48

// Withering is the share of its life after which a plant withers, and no longer seeds.
const Withering = 0.94

// Clamped returns a habit with each number in its range and the defaults filled in. NaN counts as zero.
func Clamped(h life.Habit) life.Habit {
	for _, share := range []*float32{&h.Beach, &h.Meadow, &h.Forest, &h.Taiga, &h.Marsh, &h.Steppe, &h.Tundra, &h.Shore, &h.Heat, &h.Grove} {
		*share = positive(*share, 0, 0, 1)
	}
	h.Tier, h.Thirst = min(h.Tier, life.Shrub), positive(h.Thirst, 0, 0, 1)-positive(-h.Thirst, 0, 0, 1)
	h.Slope, h.Lifespan, h.Youth = positive(h.Slope, 1, 0, 1), positive(h.Lifespan, 100, 1, 1e5), positive(h.Youth, 0.25, 0.001, 0.8)
	return h
}

func positive(v, otherwise, least, most float32) float32 {
	if v > 0 {
		return min(max(v, least), most)
	}
	return otherwise
}

// shareOf returns how many of the sites on such ground a habit takes, groves aside.
func shareOf(h *life.Habit, s *rules.Sample) (share float32) {
	switch s.Biome {
	case rules.Beach:
		share = h.Beach
	case rules.Meadow:
		share = h.Meadow
	case rules.Forest:
		share = h.Forest
	case rules.Taiga:
		share = h.Taiga
	case rules.Marsh:
		share = h.Marsh
	case rules.Steppe:
		share = h.Steppe
	case rules.Tundra:
		share = h.Tundra
	case rules.Sea, rules.Rock, rules.Snow:
		return 0
	}
	if s.Moisture > 0.45 && (h.Tier == life.Shrub && s.Height < 0.6 || h.Tier == life.Tree && s.Height > 1 && s.Height < 4) {
		share += h.Shore
	}
	level := float32(s.Normal.Y * s.Normal.Y)
	if s.Temperature < h.Heat || 1-level > float32(h.Slope*h.Slope)*level {
		return 0
	}
	return float32(share * max(1+float32(h.Thirst*4*(s.Moisture-0.5)), 0))
}
