package main

import (
	"fmt"
	"image"
	"slices"
	"strings"
)

// writeFolk paints a row for each outfit: four steps seen from the front, and four from behind. All face right.
func writeFolk() {
	const width, height, outfits = 10, 16, 12
	heads := [][]string{
		{"", "   hhhh", "  hhhhhh", "  hhssss", "  hsesse", "   ssss"},
		{"   yyyy", "   cccc", " yyyyyyyy", "  hhssss", "  hsesse", "   ssss"},
		{"", "   hhhh", "  hhhhhh", " hhhsssh", " hhsesse", " hhssss"},
	}
	arms := [][]string{
		{"   cccc", "  Cccccc", "  CccccC", "  sCCCCs"},
		{"   cccc", "  Cccccc", " sCccccCs", "   CCCC"},
	}
	legs := [][]string{
		{"   pppp", "   p  p", "   e  e"},
		{"   pppp", "  pp  pp", "  e    e"},
		{"   pppp", "   p  p", "   e  e"},
		{"   pppp", "    pp", "    ee"},
	}
	sheet := image.NewNRGBA(image.Rect(0, 0, 8*width, outfits*height))
	var clips []string
	for outfit := range outfits {
		coat := []ink{0xe0483e, 0x3878d0, 0xf5b82e, 0x8e56b8, 0x1f9e8c, 0xf07ca0, 0xfaf6ee, 0xf07e2c}[outfit%8]
		inks := map[rune]ink{
			'c': coat, 'C': coat.lit(0.7), 'y': 0xf2cf6b, 'e': 0x30243a, 'p': 0x4a4668,
			'h': []ink{0x5a3424, 0x2c2434, 0xc8682c, 0xd8a848, 0x8c8894}[outfit%5],
			's': []ink{0xffcfa3, 0xd99e6c, 0xf5be94, 0x9a6440}[outfit%4],
		}
		for frame := range 8 {
			step, left, top := frame%4, frame*width, outfit*height
			for i := range 14 {
				sheet.SetNRGBA(left+2+i%7, top+13+i/7, shadow)
			}
			rows := slices.Concat(heads[outfit%3], arms[step%2], legs[step])
			for y, row := range rows {
				for x, letter := range row {
					if frame >= 4 && y < 5 && (letter == 's' || letter == 'e') {
						letter = 'h'
					}
					if letter != ' ' {
						sheet.SetNRGBA(left+x, top+y+1-step%2, inks[letter].opaque())
					}
				}
			}
		}
		for i, view := range []string{"front", "back"} {
			from := outfit*8 + i*4
			clips = append(clips, fmt.Sprintf(`    {"name": "%s%d", "from": %d, "to": %d, "fps": 8}`, view, outfit, from, from+3))
		}
		clips = append(clips, fmt.Sprintf(`    {"name": "stand%d", "frames": [%d]}`, outfit, outfit*8))
	}
	savePicture("folk.png", sheet)
	save("folk.sheet.json", fmt.Appendf(nil, `{
  "version": 1,
  "image": "folk.png",
  "grid": {"width": %d, "height": %d, "columns": 8, "rows": %d},
  "pivot": {"y": -0.375},
  "clips": [
%s
  ]
}
`, width, height, outfits, strings.Join(clips, ",\n")))
}
