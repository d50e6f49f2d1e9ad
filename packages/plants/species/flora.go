package species

import (
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/plants/life"
)

// Defaults returns a new list of the built-in species: a temperate flora, with a few for dry land.
func Defaults() []Species { return append(append(trees(), shrubs()...), herbs()...) }

func trees() []Species {
	rgb := core.RGB
	return []Species{{
		Name: "oak", Height: 15, Spread: 1.05, Stems: 1, Girth: 0.066, Taper: 0.92, Crook: 0.55,
		Bare: 0.2, Belly: 0.3, Round: 1, Branches: 24, Rise: 0.45, Droop: 0.1, Twigs: 4,
		Leaf: Lobed, Leaves: 620, LeafSize: 0.135,
		BarkColor: rgb(92, 76, 60), LeafColor: rgb(57, 86, 35), TipColor: rgb(93, 115, 42), Variety: 0.5, Sway: 0.25,
		Habit: life.Habit{Meadow: 0.022, Forest: 0.36, Steppe: 0.004, Grove: 0.7, Heat: 0.42, Lifespan: 240, Youth: 0.2},
	}, {
		Name: "beech", Height: 19, Spread: 0.66, Stems: 1, Girth: 0.04, Taper: 1, Crook: 0.25,
		Bare: 0.24, Belly: 0.35, Round: 0.8, Branches: 26, Rise: 0.9, Droop: 0.15, Twigs: 3,
		Leaf: Oval, Leaves: 560, LeafSize: 0.11, Bark: Smooth,
		BarkColor: rgb(112, 106, 94), LeafColor: rgb(68, 100, 37), TipColor: rgb(110, 129, 47), Variety: 0.6, Sway: 0.3,
		Habit: life.Habit{Meadow: 0.005, Forest: 0.36, Thirst: 0.3, Grove: 0.75, Lifespan: 200, Youth: 0.2},
	}, {
		Name: "birch", Height: 14, Spread: 0.46, Stems: 1, Splay: 0.25, Girth: 0.026, Taper: 1, Crook: 0.35,
		Bare: 0.28, Belly: 0.3, Round: 0.6, Branches: 26, Rise: 1.2, Droop: 0.45, Twigs: 3,
		Leaf: Oval, Leaves: 400, LeafSize: 0.1, Hang: 0.4, Bark: Papery,
		BarkColor: rgb(226, 222, 210), LeafColor: rgb(82, 112, 44), TipColor: rgb(114, 134, 54), Variety: 0.6, Sway: 0.55,
		Habit: life.Habit{Meadow: 0.022, Forest: 0.16, Taiga: 0.08, Marsh: 0.08, Tundra: 0.008, Grove: 0.95, Lifespan: 120, Youth: 0.2},
	}, {
		Name: "pine", Height: 19, Spread: 0.52, Stems: 1, Girth: 0.034, Taper: 0.85, Crook: 0.4,
		Bare: 0.52, Belly: 0.35, Round: 0.75, Branches: 19, Rise: 0.15, Droop: -0.3, Twigs: 3,
		Leaf: Needles, Leaves: 380, LeafSize: 0.095,
		BarkColor: rgb(112, 80, 58), LeafColor: rgb(44, 73, 49), TipColor: rgb(71, 96, 55), Variety: 0.35, Sway: 0.25,
		Habit: life.Habit{Meadow: 0.006, Forest: 0.07, Taiga: 0.24, Steppe: 0.012, Thirst: -0.4, Grove: 0.9, Lifespan: 220, Youth: 0.2},
	}, {
		Name: "spruce", Height: 21, Spread: 0.4, Stems: 1, Girth: 0.028, Taper: 1, Crook: 0.06,
		Bare: 0.1, Belly: 0.04, Branches: 72, Rise: -0.22, Droop: -0.3,
		Leaf: Bough, Leaves: 600, LeafSize: 0.125,
		BarkColor: rgb(78, 62, 50), LeafColor: rgb(31, 58, 42), TipColor: rgb(54, 83, 50), Variety: 0.35, Sway: 0.2,
		Habit: life.Habit{Forest: 0.08, Taiga: 0.7, Tundra: 0.015, Grove: 0.45, Lifespan: 220, Youth: 0.25},
	}, {
		Name: "willow", Height: 11, Spread: 1.1, Stems: 1, Splay: 0.1, Girth: 0.075, Taper: 0.92, Crook: 0.6,
		Bare: 0.36, Belly: 0.3, Round: 1, Branches: 22, Rise: 0.8, Droop: 0.55, Twigs: 4,
		Leaf: Narrow, Leaves: 700, LeafSize: 0.17, Hang: 0.95,
		BarkColor: rgb(96, 84, 62), LeafColor: rgb(93, 116, 54), TipColor: rgb(133, 146, 76), Variety: 0.3, Sway: 0.7,
		Habit: life.Habit{Marsh: 0.14, Shore: 0.1, Heat: 0.42, Slope: 0.4, Grove: 0.6, Lifespan: 140, Youth: 0.2},
	}, {
		Name: "cherry", Height: 7, Spread: 1.2, Stems: 1, Splay: 0.1, Girth: 0.06, Taper: 0.95, Crook: 0.7,
		Bare: 0.26, Belly: 0.35, Round: 1, Branches: 16, Rise: 0.7, Droop: 0.2, Twigs: 4,
		Leaf: Oval, Leaves: 60, LeafSize: 0.12, Flower: Blossom, Flowers: 460, FlowerSize: 0.17, Bark: Ringed,
		BarkColor: rgb(78, 56, 50), LeafColor: rgb(99, 116, 52), FlowerColor: rgb(232, 178, 190), FruitColor: rgb(206, 96, 126), Variety: 0.3, Sway: 0.35,
		Habit: life.Habit{Meadow: 0.012, Forest: 0.006, Heat: 0.48, Slope: 0.5, Grove: 1, Lifespan: 100, Youth: 0.2},
	}, {
		Name: "palm", Height: 11, Spread: 0.66, Stems: 1, Splay: 0.6, Girth: 0.04, Taper: 0.35, Crook: 0.15,
		Bare: 0.76, Branches: 24, Rise: -0.1, Droop: 0.55, Leaf: Frond, LeafSize: 0.15, Hang: 0.45, Fruit: 4, FruitSize: 0.07, Bark: Ringed,
		BarkColor: rgb(142, 120, 92), LeafColor: rgb(61, 96, 39), TipColor: rgb(101, 123, 47), FruitColor: rgb(150, 108, 44), Variety: 0.3, Sway: 0.6,
		Habit: life.Habit{Beach: 0.12, Steppe: 0.015, Heat: 0.72, Slope: 0.4, Grove: 0.9, Lifespan: 120},
	}, {
		Name: "cactus", Height: 4.5, Spread: 0.5, Stems: 1, Girth: 0.12, Taper: 0.1, Crook: 0.04,
		Bare: 0.3, Belly: 0.5, Round: 1, Branches: 3, Rise: 1.5, Droop: -1, Bark: Ribbed,
		Flower: Daisy, Flowers: 4, FlowerSize: 0.06,
		BarkColor: rgb(84, 122, 76), FlowerColor: rgb(248, 232, 200), FruitColor: rgb(232, 180, 50), Variety: 0.3,
		Habit: life.Habit{Steppe: 0.04, Thirst: -1, Heat: 0.62, Grove: 0.5, Lifespan: 200},
	}}
}

func shrubs() []Species {
	rgb := core.RGB
	return []Species{{
		Name: "hazel", Height: 2.4, Spread: 1.3, Stems: 5, Splay: 0.6, Girth: 0.022, Taper: 0.9, Crook: 0.5,
		Bare: 0.08, Belly: 0.4, Round: 1, Branches: 21, Rise: 0.6, Droop: 0.3, Twigs: 1, Leaf: Oval, Leaves: 170, LeafSize: 0.3, Bark: Smooth,
		BarkColor: rgb(104, 86, 66), LeafColor: rgb(61, 93, 37), TipColor: rgb(99, 121, 47), Variety: 0.6, Sway: 0.4,
		Habit: life.Habit{Tier: life.Shrub, Meadow: 0.025, Forest: 0.16, Marsh: 0.08, Grove: 0.9, Lifespan: 60},
	}, {
		Name: "rose", Height: 1.2, Spread: 1.6, Stems: 4, Splay: 0.6, Girth: 0.016, Taper: 0.8, Crook: 0.5,
		Bare: 0.06, Belly: 0.3, Round: 1, Branches: 18, Rise: 0.5, Droop: 0.6, Twigs: 1, Leaf: Oval, Leaves: 110, LeafSize: 0.38,
		Flower: Blossom, Flowers: 22, FlowerSize: 0.32, Fruit: 5, FruitSize: 0.07, Bark: Smooth,
		BarkColor: rgb(92, 78, 50), LeafColor: rgb(51, 85, 42), TipColor: rgb(79, 108, 49), FlowerColor: rgb(232, 116, 150), FruitColor: rgb(206, 52, 36), Variety: 0.4, Sway: 0.4,
		Habit: life.Habit{Tier: life.Shrub, Meadow: 0.03, Forest: 0.02, Grove: 0.9, Lifespan: 40},
	}, {
		Name: "juniper", Height: 1.7, Spread: 0.8, Stems: 3, Splay: 0.5, Girth: 0.03, Taper: 0.9, Crook: 0.5,
		Bare: 0.02, Belly: 0.25, Round: 0.4, Branches: 18, Rise: 1, Droop: -0.3, Leaf: Needles, Leaves: 120, LeafSize: 0.3, Fruit: 4, FruitSize: 0.04,
		BarkColor: rgb(92, 72, 58), LeafColor: rgb(44, 73, 57), TipColor: rgb(78, 101, 76), FruitColor: rgb(70, 88, 140), Variety: 0.4, Sway: 0.2,
		Habit: life.Habit{Tier: life.Shrub, Meadow: 0.012, Taiga: 0.14, Steppe: 0.03, Tundra: 0.05, Thirst: -0.5, Grove: 0.7, Lifespan: 80},
	}, {
		Name: "bilberry", Height: 0.6, Spread: 2.3, Stems: 5, Splay: 0.8, Girth: 0.016, Taper: 0.8, Crook: 0.5,
		Bare: 0.05, Belly: 0.2, Round: 1, Branches: 16, Rise: 0.3, Droop: 0.3, Leaf: Oval, Leaves: 80, LeafSize: 0.55, Bark: Smooth,
		BarkColor: rgb(86, 88, 48), LeafColor: rgb(62, 95, 40), TipColor: rgb(101, 120, 50), Variety: 0.7, Sway: 0.3,
		Habit: life.Habit{Tier: life.Shrub, Meadow: 0.12, Forest: 0.32, Taiga: 0.45, Marsh: 0.1, Tundra: 0.1, Grove: 0.6, Lifespan: 40},
	}, {
		Name: "heather", Height: 0.55, Spread: 2, Stems: 9, Splay: 0.9, Girth: 0.014, Taper: 0.7, Crook: 0.4,
		Bare: 0.05, Belly: 0.4, Round: 1, Branches: 12, Rise: 1, Droop: -0.5, Leaf: Needles, Leaves: 44, LeafSize: 0.5, Flower: Spike, Flowers: 30, FlowerSize: 0.32, Bark: Smooth,
		BarkColor: rgb(84, 70, 52), LeafColor: rgb(68, 85, 50), FlowerColor: rgb(178, 108, 170), Variety: 0.5, Sway: 0.3,
		Habit: life.Habit{Tier: life.Shrub, Meadow: 0.06, Taiga: 0.16, Steppe: 0.08, Tundra: 0.36, Thirst: -0.8, Grove: 0.9, Lifespan: 40},
	}, {
		Name: "sage", Height: 0.85, Spread: 1.5, Stems: 6, Splay: 0.8, Girth: 0.022, Taper: 0.8, Crook: 0.7,
		Bare: 0.08, Belly: 0.4, Round: 1, Branches: 18, Rise: 0.8, Droop: -0.2, Leaf: Narrow, Leaves: 76, LeafSize: 0.45,
		BarkColor: rgb(110, 96, 78), LeafColor: rgb(82, 100, 70), TipColor: rgb(110, 126, 94), Variety: 0.4, Sway: 0.3,
		Habit: life.Habit{Tier: life.Shrub, Meadow: 0.015, Steppe: 0.3, Beach: 0.01, Thirst: -0.7, Grove: 0.5, Lifespan: 50},
	}}
}

func herbs() []Species {
	rgb := core.RGB
	return []Species{{
		Name: "fern", Height: 0.8, Spread: 1.7, Stems: 1, Girth: 0.02, Branches: 13, Rise: 0.9, Droop: 0.6, Leaf: Fern, LeafSize: 0.36, Hang: 0.15,
		BarkColor: rgb(70, 90, 40), LeafColor: rgb(57, 96, 39), TipColor: rgb(93, 124, 49), Variety: 0.5, Sway: 0.5,
		Habit: life.Habit{Tier: life.Shrub, Forest: 0.45, Taiga: 0.2, Marsh: 0.15, Thirst: 0.5, Grove: 0.5, Lifespan: 30},
	}, {
		Name: "reed", Height: 1.9, Spread: 0.9, Stems: 8, Splay: 0.8, Girth: 0.008, Taper: 0.4, Crook: 0.1,
		Bare: 0.1, Branches: 40, Rise: 2, Droop: 0.25, Leaf: Blade, LeafSize: 0.026, Flower: Cattail, Flowers: 8, FlowerSize: 0.18, Bark: Smooth,
		BarkColor: rgb(122, 138, 66), LeafColor: rgb(84, 110, 50), TipColor: rgb(128, 134, 71), FlowerColor: rgb(92, 58, 36), Variety: 0.4, Sway: 0.9,
		Habit: life.Habit{Tier: life.Shrub, Marsh: 0.55, Shore: 0.5, Thirst: 0.6, Slope: 0.4, Grove: 1, Lifespan: 24},
	}, {
		Name: "lupin", Height: 1.05, Spread: 1.1, Stems: 7, Splay: 0.85, Girth: 0.012, Taper: 0.4, Crook: 0.2,
		Bare: 0.05, Leaf: Narrow, Leaves: 30, LeafSize: 0.36, Flower: Spike, Flowers: 7, FlowerSize: 0.4, Bark: Smooth,
		BarkColor: rgb(92, 128, 60), LeafColor: rgb(64, 100, 50), FlowerColor: rgb(122, 104, 214), Variety: 0.7, Sway: 0.7,
		Habit: life.Habit{Tier: life.Shrub, Meadow: 0.16, Thirst: 0.6, Grove: 1, Lifespan: 20},
	}, {
		Name: "poppy", Height: 0.75, Spread: 1.8, Stems: 10, Splay: 0.9, Girth: 0.009, Taper: 0.3, Crook: 0.6,
		Leaf: Narrow, Leaves: 14, LeafSize: 0.36, Flower: Cup, Flowers: 10, FlowerSize: 0.16, Bark: Smooth,
		BarkColor: rgb(98, 132, 66), LeafColor: rgb(76, 106, 55), FlowerColor: rgb(226, 44, 28), FruitColor: rgb(36, 26, 30), Variety: 0.2, Sway: 0.9,
		Habit: life.Habit{Tier: life.Shrub, Meadow: 0.2, Steppe: 0.05, Thirst: -0.4, Grove: 1, Lifespan: 16},
	}, {
		Name: "daisy", Height: 0.65, Spread: 1.9, Stems: 14, Splay: 0.9, Girth: 0.009, Taper: 0.3, Crook: 0.4,
		Leaf: Narrow, Leaves: 14, LeafSize: 0.36, Flower: Daisy, Flowers: 14, FlowerSize: 0.16, Bark: Smooth,
		BarkColor: rgb(92, 130, 58), LeafColor: rgb(69, 103, 47), FlowerColor: rgb(246, 244, 236), FruitColor: rgb(240, 190, 40), Variety: 0.1, Sway: 0.8,
		Habit: life.Habit{Tier: life.Shrub, Meadow: 0.15, Grove: 0.9, Lifespan: 16},
	}}
}
