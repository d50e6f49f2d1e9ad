// Package species describes kinds of plant as plain data. A [Species] is a few dozen numbers, from which package plants grows
// its shapes, and [Defaults] lists the built-in ones.
package species

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/plants/life"
)

// A Species is a kind of plant. Any value can be grown: each number is first brought into the range that its tags give.
// Lengths are shares of Height unless they say otherwise, so a plant keeps its shape when that changes.
type Species struct {
	Name   string  `doc:"What commands, specimens and sown plants call it."`
	Height float32 `weft:"min=0,max=60" doc:"Of a grown plant, in metres, from 0.1."`
	Spread float32 `weft:"min=0,max=2.5" doc:"The crown's width, as a share of the height, from 0.05."`

	Stems int     `weft:"min=0,max=24" doc:"How many trunks or stalks leave the ground, from 1."`
	Splay float32 `weft:"min=0,max=1" doc:"How far the stems lean apart."`
	Girth float32 `weft:"min=0,max=0.15" doc:"A stem's width at the ground, as a share of the height, from 0.002."`
	Taper float32 `weft:"min=0,max=1" doc:"How much stems and branches narrow towards their tips."`
	Crook float32 `weft:"min=0,max=1" doc:"How much stems and branches wander."`

	Bare     float32 `weft:"min=0,max=0.9" doc:"The share of the height that is below the crown."`
	Belly    float32 `weft:"min=0,max=1" doc:"Where the crown is widest, from its bottom to its top."`
	Round    float32 `weft:"min=0,max=1" doc:"The crown's top, from a cone to a dome."`
	Branches int     `weft:"min=0,max=96" doc:"How many branches the plant has, or fronds or blades."`
	Rise     float32 `weft:"min=-1,max=2" doc:"How steeply branches climb: 0 is level, and 1 is half a right angle."`
	Droop    float32 `weft:"min=-1,max=1" doc:"Above 0 branches arch over, and below it they turn upwards."`
	Twigs    int     `weft:"min=0,max=8" doc:"How many twigs each branch has."`

	Leaf     Leaf    `doc:"The shape of the leaves."`
	Leaves   int     `weft:"min=0,max=2000" doc:"How many sprays of leaves there are. Fronds and blades are counted by branches."`
	LeafSize float32 `weft:"min=0,max=0.8" doc:"A spray's length, or a frond's or blade's width, as a share of the height, from 0.02."`
	Hang     float32 `weft:"min=0,max=1" doc:"How much twigs and leaves hang down, as a willow's do."`

	Flower     Flower  `doc:"The shape of the flowers."`
	Flowers    int     `weft:"min=0,max=1000" doc:"How many flowers there are. With no twigs, they are at the tips of stems and branches."`
	FlowerSize float32 `weft:"min=0,max=0.6" doc:"A flower's length, as a share of the height, from 0.01."`
	Fruit      int     `weft:"min=0,max=200" doc:"How many bunches of fruit there are."`
	FruitSize  float32 `weft:"min=0,max=0.3" doc:"A bunch's width, as a share of the height, from 0.01."`

	Bark        Bark       `doc:"The pattern on stems and branches."`
	BarkColor   core.Color `doc:"Of stems and branches."`
	LeafColor   core.Color `doc:"Of the leaves."`
	TipColor    core.Color `doc:"Of the outermost leaves. Transparent means the leaves' colour."`
	FlowerColor core.Color `doc:"Of the petals."`
	FruitColor  core.Color `doc:"Of the fruit, and of the middles of flowers."`
	Variety     float32    `weft:"min=0,max=1" doc:"How much one plant's colour differs from the next's."`
	Sway        float32    `weft:"min=0,max=1" doc:"How far the wind bends it."`

	Habit life.Habit `doc:"Where it grows, and for how long."`
}

// A Leaf is a shape of leaves.
type Leaf uint8

// The shapes of leaves. A Frond or a Blade takes the place of a whole branch.
const (
	Oval Leaf = iota
	Lobed
	Narrow
	Needles
	Bough
	Frond
	Fern
	Blade
)

// Names returns what files call the shapes.
func (Leaf) Names() []string {
	return []string{"oval", "lobed", "narrow", "needles", "bough", "frond", "fern", "blade"}
}

// A Flower is a shape of flowers.
type Flower uint8

// The shapes of flowers. Blossom is a spray of many small ones.
const (
	Blossom Flower = iota
	Daisy
	Cup
	Spike
	Cattail
)

// Names returns what files call the shapes.
func (Flower) Names() []string { return []string{"blossom", "daisy", "cup", "spike", "cattail"} }

// A Bark is a pattern on wood.
type Bark uint8

// The patterns. Papery is a birch's, Ringed a palm's and Ribbed a cactus's.
const (
	Furrowed Bark = iota
	Smooth
	Papery
	Ringed
	Ribbed
)

// Names returns what files call the patterns.
func (Bark) Names() []string { return []string{"furrowed", "smooth", "papery", "ringed", "ribbed"} }
