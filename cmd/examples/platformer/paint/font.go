package main

import (
	"encoding/binary"
	"maps"
	"math/bits"
	"slices"
	"unicode/utf16"
)

// An em is ten pixels, so the font is crisp at sizes of 10, 20, 30 and so on.
const pixel, em, ascent, descent = 100, 10 * pixel, 9 * pixel, 3 * pixel

// words appends numbers of 16 bits, as TrueType has them.
func words(to []byte, values ...int) []byte {
	for _, v := range values {
		to = binary.BigEndian.AppendUint16(to, uint16(v))
	}
	return to
}

// glyph returns an outline with a rectangle for each run of pixels, and the width of the rows.
func glyph(rows []string) (data []byte, width int) {
	var ends, xs, ys []int
	var x, y int
	for j, row := range rows {
		width = max(width, len(row)*pixel)
		for i := 0; i < len(row); i++ {
			from := i
			for i < len(row) && row[i] == '#' {
				i++
			}
			if i == from {
				continue
			}
			for _, corner := range [][2]int{{from, 6 - j}, {from, 7 - j}, {i, 7 - j}, {i, 6 - j}} {
				xs, ys = append(xs, corner[0]*pixel-x), append(ys, corner[1]*pixel-y)
				x, y = corner[0]*pixel, corner[1]*pixel
			}
			ends = append(ends, len(xs)-1)
		}
	}
	if len(ends) == 0 {
		return nil, width
	}
	data = words(words(nil, len(ends), 0, (7-len(rows))*pixel, width, 7*pixel), append(ends, 0)...)
	const onCurve = 1
	data = append(data, slices.Repeat([]byte{onCurve}, len(xs))...)
	return words(words(data, xs...), ys...), width
}

// font returns the glyphs as a TrueType file.
func font() []byte {
	all := letters()
	runes := slices.Sorted(maps.Keys(all))
	count := len(runes) + 1
	// Glyph 0 is the one for what is missing, and is empty.
	var glyf []byte
	loca, hmtx := words(nil, 0, 0), words(nil, 5*pixel, 0)
	cmap := words(nil, 0, 1, 3, 10, 0, 12, 12, 0, 0, 16+12*len(runes), 0, 0, 0, len(runes))
	for i, r := range runes {
		data, width := glyph(all[r])
		glyf = append(glyf, data...)
		loca, hmtx, cmap = words(loca, len(glyf)/2), words(hmtx, width+pixel, 0), words(cmap, 0, int(r), 0, int(r), 0, i+1)
	}
	family := utf16.Encode([]rune("Wick"))
	name := words(nil, 0, 1, 18, 3, 1, 0x409, 1, 2*len(family), 0)
	for _, unit := range family {
		name = words(name, int(unit))
	}
	return pack(map[string][]byte{
		"cmap": cmap, "glyf": glyf, "hmtx": hmtx, "loca": loca, "name": name,
		"head": words(nil, 1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, em, 0, 0, 0, 0, 0, 0, 0, 0, 0, -2*pixel, 7*pixel, 7*pixel, 0, 10, 2, 0, 0),
		"hhea": words(nil, 1, 0, ascent, -descent, 0, 8*pixel, 0, 0, 7*pixel, 1, 0, 0, 0, 0, 0, 0, 0, count),
		"maxp": words(nil, 1, 0, count, 128, 32, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0),
		"post": words(nil, 3, 0, 0, 0, -pixel, pixel, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0),
	})
}

// pack puts tables behind their directory.
func pack(tables map[string][]byte) []byte {
	levels := bits.Len(uint(len(tables))) - 1
	file := words(nil, 1, 0, len(tables), 16<<levels, levels, 16*len(tables)-16<<levels)
	var body []byte
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		data, sum := slices.Concat(tables[tag], make([]byte, -len(tables[tag])&3)), uint32(0)
		for word := range slices.Chunk(data, 4) {
			sum += binary.BigEndian.Uint32(word)
		}
		file = append(file, tag...)
		for _, n := range []uint32{sum, uint32(12 + 16*len(tables) + len(body)), uint32(len(tables[tag]))} {
			file = binary.BigEndian.AppendUint32(file, n)
		}
		body = append(body, data...)
	}
	return append(file, body...)
}
