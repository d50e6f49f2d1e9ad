package main

// A land is the look of a level: what its tiles and props are made of.
type land struct {
	name                                    string
	masonry                                 masonry
	rock, turf, thorn, water, petals, drips ramp
	blades                                  int
	// props has the pictures that a letter of a plan can stand for.
	props map[byte][]canvas
	// glows has the colour of the light that a prop gives.
	glows map[byte]ink
}

var (
	amber   = ramp{0x6e2844, 0xa83c40, 0xde6a38, 0xf5a040, 0xffd470}
	crimson = ramp{0x54204a, 0x86284c, 0xbe3c50, 0xe86a54, 0xffa470}
	gold    = ramp{0x74403c, 0xb06c38, 0xdca03c, 0xf5cc58, 0xfff098}
	green   = ramp{0x25404c, 0x32624e, 0x568a4c, 0x94b450, 0xdcdc70}
	bark    = ramp{0x34203a, 0x52303e, 0x7c4644, 0xb8704c}
	aqua    = ramp{0x1c5c94, 0x28a4c4, 0x68ecdc, 0xe0fff4}
	orchid  = ramp{0x582c94, 0x9c48cc, 0xe484f0, 0xffe0ff}
)

var woods = &land{
	name: "woods", masonry: cobbles, blades: 8,
	rock:   ramp{0x2a1b33, 0x3e253c, 0x5e3644, 0x84504a, 0xac7254, 0xd09c68},
	turf:   green,
	thorn:  ramp{0x6c2c50, 0xb04860, 0xf0a0a0, 0xfff0e0},
	water:  ramp{0x3c4484, 0x8c78b0, 0xffe0c0},
	petals: ramp{0xfff4e4, 0xff8ca0, 0xa8b8ff},
	drips:  bark[:3],
	props: map[byte][]canvas{
		'T': {tree(108, bark, amber, 1), tree(100, bark, crimson, 20)},
		't': {tree(70, wax[:3], gold, 40), tree(76, bark, amber, 63)},
		'o': {bush(green, 1), bush(crimson, 5)},
		'r': {boulders(stone, green[3])},
		'n': {fence()},
	},
}

var caves = &land{
	name: "caves", masonry: cobbles, blades: 4,
	rock:   ramp{0x16142c, 0x2a2648, 0x423e6c, 0x5e5c90, 0x8484b4, 0xb0b4d8},
	turf:   ramp{0x1c4058, 0x22687c, 0x30a098, 0x70dcb4, 0xc0ffd8},
	thorn:  ramp{0xa02860, 0xf04878, 0xffa0b0, 0xffffff},
	water:  ramp{0x0e3458, 0x1c8098, 0x90f0e0},
	petals: ramp{0x8cf8ff, 0xf0a0ff},
	drips:  ramp{0x423e6c, 0x5e5c90, 0x8484b4},
	props: map[byte][]canvas{
		'T': {toadstools(aqua, 1), toadstools(aqua, 2)},
		't': {toadstools(orchid, 3)},
		'x': {crystals(aqua, 1), crystals(aqua, 2)},
		'y': {crystals(orchid, 3), crystals(orchid, 4)},
		'r': {boulders(stone, 0x30a098)},
	},
	glows: map[byte]ink{'T': 0x60f0e0, 't': 0xe080ff, 'x': 0x60d8ff, 'y': 0xe878ff},
}

var peaks = &land{
	name: "peaks", masonry: bricks, blades: 0,
	rock:  ramp{0x1a1a3a, 0x2a2c54, 0x404674, 0x5a6494, 0x7c88b4, 0xa4b0d4},
	turf:  snow,
	thorn: frost,
	water: ramp{0x283878, 0x5878c0, 0xe0f0ff},
	drips: ramp{0x6c9ce0, 0xa8d8ff, 0xf0fcff},
	props: map[byte][]canvas{
		'T': {fir(92), fir(78)},
		't': {fir(50), fir(42)},
		'n': {ruin(99)},
		'x': {ruin(4)},
		'r': {boulders(stone, snow[2])},
	},
}
