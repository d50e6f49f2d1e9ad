package main

import "strings"

var palette = map[rune]uint32{
	'#': 0x161226, 'w': 0xffffff, 'l': 0xd0d0d0, 'g': 0x8c88a4, 'd': 0x4e4a66, 's': 0xf4c69c,
	'T': 0x4cc8b4, 't': 0x268a8c, 'r': 0xd8484c, 'B': 0xa8683a, 'b': 0x6c3e28, 'Y': 0xffdc6c, 'y': 0xd0942c,
}

// drawn returns a picture with a pixel for each letter of the palette in the text.
func drawn(text string) canvas {
	rows := strings.Fields(text)
	c := blank(len(rows[0]), len(rows))
	for y, row := range rows {
		for x, letter := range row {
			if rgb, ok := palette[letter]; ok {
				c.box(x, y, 1, 1, rgb, 1)
			}
		}
	}
	return c
}

// font has a cell of 4 by 6 pixels for each character from the space to Z. An octal digit is one row of a glyph.
func font() canvas {
	c := blank(4*('Z'-' '+1), 6)
	for _, glyph := range strings.Fields(`075557 126227 271747 371317 455711 574717 674757 771122 875757 975717
		A25755 B65656 C34443 D65556 E74647 F74644 G34553 H55755 I72227 J11152 K55655 L44447 M57755 N65555 O25552 P65644
		Q25563 R65655 S34216 T72222 U55557 V55552 W55775 X55255 Y55222 Z71247 :02020 ,00024 .00002 !22202 -00700`) {
		for i := range 15 {
			if (glyph[1+i/3]-'0')&(4>>(i%3)) != 0 {
				c.box(4*int(glyph[0]-' ')+i%3, i/3, 1, 1, 0xffffff, 1)
			}
		}
	}
	return c
}

const hero = `
....####....
...#TTTT#...
..#TTTTTt#..
.#TTTTTTTt#.
.#TT######t#
.#Tt#s#ss##.
.#Tt#sssss#.
..#tt#sss#..
..#rrrrrrr#.
.#TrrTTTt#..
#TTrTTTTtt#.
#TtTTTTTts#.
#ttbbbYbb#..
.#tTTTTtt#..
..#b###b#...
..#bb##bb#..
...##..##...`

// chest is shut on the left, and open on the right.
const chest = `
..................############..
.................#ybbbbbbbbbby#.
..############...#yb########by#.
.#BYBBBBBBBBYB#..#yb########by#.
#BBYBBBBBBBBYBB##yyyyyyyyyyyyyy#
#bbybbbbbbbbybb##y############y#
#bbybbbYYbbbybb##y############y#
#######YY########YYYYYYYYYYYYYY#
#BBYBBByyBBBYBB##BBYBBByyBBBYBB#
#BBYBBBBBBBBYBB##BBYBBBBBBBBYBB#
#bbybbbbbbbbybb##bbybbbbbbbbybb#
#yyyyyyyyyyyyyy##yyyyyyyyyyyyyy#
.##############..##############.`

const brazier = `
############
#gggggggggd#
.#gdddddd##.
..##dddd##..
....#gd#....
....#gd#....
....#gd#....
...#ggdd#...
..#gddddd#..
..########..`

// flame has three frames, and like gem is grey, for a tint to colour.
const flame = `
...l........l.......l...
...ll.......l..l........
..lll......ll......ll...
..llll..l.llll.....lll..
.llwll....lwlll...llwl..
.llwwll..llwwll..llwwll.
llwwwwl..lwwwwlllllwwwl.
llwwwwllllwwwwllllwwwwll
.lwwwwl..lwwwwl..lwwwwl.`

const gem = `
..#####..
.#wwlll#.
#wwlllgg#
#lllllgg#
.#lllgg#.
..#lgg#..
...#g#...
....#....`
