package main

import (
	"fmt"
	"strconv"
	"strings"
)

// A plan is a level with a letter for each cell.
type plan []string

// at carries the edges on outwards.
func (p plan) at(x, y int) byte { return p[min(max(y, 0), len(p)-1)][min(max(x, 0), len(p[0])-1)] }

// The sides on which a cell borders on something else.
const (
	top = 1 << iota
	right
	bottom
	left
)

// sides returns those on which a cell has another letter beside it.
func (p plan) sides(x, y int) (mask int) {
	for i, step := range [][2]int{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
		if p.at(x+step[0], y+step[1]) != p.at(x, y) {
			mask |= 1 << i
		}
	}
	return mask
}

// depth returns how far a pixel of a tile is inside its open sides, which meet in round corners.
func depth(mask, x, y, radius int) int {
	dx, dy := 99, 99
	for side, d := range map[int]int{left: x, right: 15 - x} {
		if mask&side != 0 {
			dx = min(dx, d)
		}
	}
	for side, d := range map[int]int{top: y, bottom: 15 - y} {
		if mask&side != 0 {
			dy = min(dy, d)
		}
	}
	return min(dx, dy, (dx+dy-radius+20)*3/4-15)
}

// A layer gives the tile of each cell, counted from 1, or zero.
type layer struct {
	name, properties string
	tile             func(x, y int, letter byte) int
}

// tmx writes the level as Tiled would. The objects stand foot pixels down their cells.
func (p plan) tmx(tiles canvas, foot int, classes map[byte]string, layers ...layer) []byte {
	width, height, id := len(p[0]), len(p), 1
	var body []byte
	for i, l := range layers {
		var rows []string
		for y, row := range p {
			var cells []string
			for x := range width {
				cells = append(cells, strconv.Itoa(l.tile(x, y, row[x])))
			}
			rows = append(rows, strings.Join(cells, ","))
		}
		body = fmt.Appendf(body, " <layer id=\"%d\" name=%q width=\"%d\" height=\"%d\">\n%s  <data encoding=\"csv\">\n%s\n</data>\n </layer>\n",
			i+1, l.name, width, height, l.properties, strings.Join(rows, ",\n"))
	}
	body = fmt.Appendf(body, " <objectgroup id=\"%d\" name=\"things\">\n", len(layers)+1)
	for i := range width * height {
		if x, y := i%width, i/width; classes[p[y][x]] != "" {
			body = fmt.Appendf(body, "  <object id=\"%d\" type=%q x=\"%d\" y=\"%d\"><point/></object>\n", id, classes[p[y][x]], 16*x+8, 16*y+foot)
			id++
		}
	}
	return fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" tilewidth="16" tileheight="16" infinite="0" nextlayerid="%d" nextobjectid="%d">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="%d" columns="16">
  <image source="art/tiles.png" width="256" height="%[5]d"/>
 </tileset>
%s </objectgroup>
</map>
`, width, height, len(layers)+2, id, tiles.Rect.Dy(), body)
}
