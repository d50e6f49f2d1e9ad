// Package life holds the plain data of what stands on the land: the [Habit] that says where and for how long a species grows,
// and each [Plant] and [House] that follows from it. Package plants answers with these.
package life

// A Tier is a height at which plants compete for room. Each has sites of its own.
type Tier uint8

// The tiers. Trees have a site in each square of 8 m, and shrubs, ferns and flowers one in each of 3.2 m.
const (
	Tree Tier = iota
	Shrub
)

// Names returns what files call the tiers.
func (Tier) Names() []string { return []string{"tree", "shrub"} }

// A Habit is where a kind of plant grows, and for how long. The zero Habit grows only where it is sown.
// If the kinds of a tier ask for more than all of a biome's sites, they share them in proportion.
type Habit struct {
	Tier Tier `doc:"Whether it takes the sites of trees or those of shrubs."`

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
