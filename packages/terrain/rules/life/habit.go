package life

import "github.com/weft-engine/weft/packages/terrain/rules"

// MaxKinds is the most kinds of plant in a land. Any after those grow nowhere.
const MaxKinds = 48

// A Storey is a height at which plants compete for room. Each has sites of its own.
type Storey uint8

// The storeys. Trees have a site in each square of 8 m, and shrubs, ferns and flowers one in each of 3.2 m.
const (
	Tree Storey = iota
	Shrub
)

// Names returns what files call the storeys.
func (Storey) Names() []string { return []string{"tree", "shrub"} }

// A Habit is where a kind of plant grows, and for how long. The zero Habit grows only where it is sown.
// If the kinds of a storey ask for more than all of a biome's sites, they share them in proportion.
type Habit struct {
	Storey Storey `doc:"Whether it takes the sites of trees or those of shrubs."`

	Beach  float32 `weft:"min=0,max=1" doc:"The share of the sites on beaches that it takes."`
	Meadow float32 `weft:"min=0,max=1" doc:"The share of the sites in meadows that it takes."`
	Forest float32 `weft:"min=0,max=1" doc:"The share of the sites in forests that it takes."`
	Taiga  float32 `weft:"min=0,max=1" doc:"The share of the sites in taiga that it takes."`
	Marsh  float32 `weft:"min=0,max=1" doc:"The share of the sites in marshes that it takes."`
	Steppe float32 `weft:"min=0,max=1" doc:"The share of the sites on steppe that it takes."`
	Tundra float32 `weft:"min=0,max=1" doc:"The share of the sites on tundra that it takes."`
	Shore  float32 `weft:"min=0,max=1" doc:"A further share at the edge of moist land, up to 0.6 m above the water for shrubs and from 1 to 4 m for trees."`

	Thirst float32 `weft:"min=-1,max=1" doc:"How much it prefers the moister parts of its biomes, or below 0 the drier."`
	Heat   float32 `weft:"min=0,max=1" doc:"The least temperature that it bears, from 0, frozen, to 1, hot."`
	Slope  float32 `weft:"min=0,max=1" doc:"The steepest ground that it holds on to, as rise over run. Zero means 1."`
	Grove  float32 `weft:"min=0,max=1" doc:"From evenly scattered to gathered in groves."`

	Lifespan float32 `weft:"min=0,max=100000" doc:"The days from sprouting until it is gone, give or take a quarter, from 1. Zero means 100."`
	Youth    float32 `weft:"min=0,max=0.8" doc:"The share of its life that it takes to grow up and start to seed. Zero means 0.25."`
}

// Withering is the share of its life after which a plant withers, and no longer seeds.
const Withering = 0.94

// Clamped returns the habit with each number in its range and the defaults filled in. NaN counts as zero.
func (h Habit) Clamped() Habit {
	for _, share := range []*float32{&h.Beach, &h.Meadow, &h.Forest, &h.Taiga, &h.Marsh, &h.Steppe, &h.Tundra, &h.Shore, &h.Heat, &h.Grove} {
		*share = positive(*share, 0, 0, 1)
	}
	h.Storey, h.Thirst = min(h.Storey, Shrub), positive(h.Thirst, 0, 0, 1)-positive(-h.Thirst, 0, 0, 1)
	h.Slope, h.Lifespan, h.Youth = positive(h.Slope, 1, 0, 1), positive(h.Lifespan, 100, 1, 1e5), positive(h.Youth, 0.25, 0.001, 0.8)
	return h
}

func positive(v, otherwise, least, most float32) float32 {
	if v > 0 {
		return min(max(v, least), most)
	}
	return otherwise
}

// share returns how many of the sites on such ground the habit takes, groves aside.
func (h *Habit) share(s *rules.Sample) (share float32) {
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
	if s.Moisture > 0.45 && (h.Storey == Shrub && s.Height < 0.6 || h.Storey == Tree && s.Height > 1 && s.Height < 4) {
		share += h.Shore
	}
	level := float32(s.Normal.Y * s.Normal.Y)
	if s.Temperature < h.Heat || 1-level > float32(h.Slope*h.Slope)*level {
		return 0
	}
	return float32(share * max(1+float32(h.Thirst*4*(s.Moisture-0.5)), 0))
}
