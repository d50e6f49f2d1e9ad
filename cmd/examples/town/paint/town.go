package main

import (
	"fmt"
	"image"
	"math"
	"slices"
)

const size = 40

// A layer holds a tile for each cell that has one.
type layer map[image.Point]int

func (l layer) has(x, y int) bool { return l[image.Pt(x, y)] != 0 }

func (l layer) fill(x, y, width, height, tile int) {
	for i := range width * height {
		l[image.Pt(x+i%width, y+i/width)] = tile
	}
}

// fit gives each cell the tile that suits its neighbours, as the game's brush will.
func (l layer) fit(tile func(mask int) int) {
	for p := range l {
		mask := 0
		for bit, step := range around {
			if q := p.Add(step); l[q] != 0 || !q.In(image.Rect(0, 0, size, size)) {
				mask |= 1 << bit
			}
		}
		l[p] = tile(mask)
	}
}

type town struct {
	ground, water, road, bridge, things layer
	places, props                       []byte
	objects                             int
}

// place adds a point to walk to. Tiled measures an isometric map's objects in cell heights along both axes.
func (t *town) place(name string, x, y float64, lure int) {
	t.objects++
	t.places = fmt.Appendf(t.places, `  <object id="%d" name=%q type="town.Place" x="%g" y="%g">`, t.objects, name, x*side, y*side)
	if lure > 0 {
		t.places = fmt.Appendf(t.places, `<properties><property name="lure" type="int" value="%d"/></properties>`, lure)
	}
	t.places = append(t.places, "<point/></object>\n"...)
}

func (t *town) prop(id int, x, y float64) {
	t.objects++
	// An object's picture stands on its bottom edge, and the tileset's offset moves it too.
	t.props = fmt.Appendf(t.props, `  <object id="%d" gid="%d" x="%g" y="%g" width="64" height="96"/>`+"\n",
		t.objects, first("things")+id, x*side+16, y*side+8)
}

func plan() *town {
	t := &town{ground: layer{}, water: layer{}, road: layer{}, bridge: layer{}, things: layer{}}
	for y := range size {
		t.water.fill(24+floor(2.2*math.Sin(float64(y)/4.6+2.2)), y, 3+y/26, 1, 1)
	}
	t.water.fill(8, 33, 4, 2, 1)
	t.water.fill(9, 34, 4, 2, 1)
	for _, r := range [][4]int{
		{3, 19, 34, 2}, {6, 10, 28, 1}, {6, 29, 28, 1}, {6, 10, 1, 20}, {33, 10, 1, 20}, {15, 4, 2, 31}, {12, 16, 8, 8}, {29, 18, 4, 5},
		{6, 15, 7, 1}, {6, 25, 10, 1}, {29, 14, 5, 1},
	} {
		t.road.fill(r[0], r[1], r[2], r[3], 1)
	}
	for _, thing := range [][3]int{
		{15, 19, fountain}, {12, 16, tower}, {14, 16, stalls}, {17, 16, stalls + 1}, {18, 16, stalls + 2}, {12, 22, stalls + 1},
		{13, 22, stalls}, {30, 18, stalls + 2}, {31, 18, stalls}, {29, 13, mill}, {31, 24, mill},
	} {
		t.things.fill(thing[0], thing[1], 1, 1, first("things")+thing[2])
	}
	t.place("market", 17.9, 17.9, 12)
	t.place("square", 13.9, 20.9, 10)
	t.place("fair", 31, 21.5, 12)
	t.place("mill", 30.5, 14.5, 5)
	t.place("pond", 13.9, 33.5, 4)
	t.place("grove", 16, 5, 4)
	for _, p := range [][2]float64{{20, 18.9}, {20, 21.25}, {28.75, 18.75}, {28.75, 21.25}, {14.75, 24}, {17.25, 24}, {12, 18.75}, {17.25, 11.25}} {
		t.prop(lamp, p[0], p[1])
	}
	t.prop(boat, 24.5, 14.5)
	t.prop(boat, 27.25, 25.5)
	for i := range size * size {
		t.settle(i%size, i/size)
	}
	for name, l := range map[string]layer{"water": t.water, "road": t.road} {
		l.fit(func(mask int) int { return first(name) + slices.Index(blobs, trimmed(mask)) })
	}
	t.bridge.fit(func(mask int) int { return first("bridge") + mask&1 + mask>>1&2 + mask>>2&4 + mask>>3&8 })
	return t
}

// settle chooses a cell's ground, and what stands on it.
func (t *town) settle(x, y int) {
	p, luck, kind := image.Pt(x, y), chance(x, y, 1), chance(x, y, 2)
	t.ground[p] = first("ground") + floor(kind*firstFlowers)
	if math.Sin(float64(x)*0.9)+math.Sin(float64(y)*0.7)+luck > 1.3 {
		t.ground[p] = first("ground") + firstFlowers + floor(kind*3)
	}
	fromMiddle := math.Hypot(float64(x-19), float64(y-19))
	put := func(id int) { t.things[p] = first("things") + id }
	switch facesX, facesY := t.road.has(x+1, y), t.road.has(x, y+1); {
	case t.water[p] != 0 && t.road[p] != 0:
		t.bridge[p] = 1
	case t.water[p] != 0 || t.road[p] != 0 || t.things[p] != 0:
	case p.In(image.Rect(29, 24, 33, 28)) || p.In(image.Rect(28, 11, 33, 14)):
		t.ground[p] = first("ground") + wheat
	case t.water.has(x-1, y) || t.water.has(x+1, y) || p.In(image.Rect(12, 31, 15, 36)):
	case facesY && luck < 0.72:
		put(houses + floor(kind*8))
		t.place("", float64(x)+0.5, float64(y)+1.25, 0)
	case facesX && luck < 0.72:
		put(houses + floor(kind*4)*2)
		t.place("", float64(x)+1.25, float64(y)+0.5, 0)
	case t.road.has(x-1, y) || t.road.has(x, y-1) || t.road.has(x-1, y-1):
	case fromMiddle > 16 && luck < (fromMiddle-13)/16:
		put([]int{pines, pines + 1, pines, trees, trees + 1}[floor(kind*5)])
	case luck > 0.8:
		put(trees + floor(kind*4))
	}
}

func (t *town) write() {
	file := fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="isometric" renderorder="right-down" width="%d" height="%[1]d" tilewidth="%d" tileheight="%d" `+
		`backgroundcolor="#bfe3ea" nextlayerid="8" nextobjectid="%d">`+"\n", size, 2*side, side, t.objects+1)
	for _, s := range tilesets {
		file = fmt.Appendf(file, ` <tileset firstgid="%d" source="%s.tsx"/>`+"\n", first(s.name), s.name)
	}
	const sorted = `  <properties><property name="ySort" type="bool" value="true"/></properties>` + "\n"
	for i, l := range []layer{t.ground, t.water, t.road, t.bridge, t.things} {
		file = fmt.Appendf(file, ` <layer id="%d" name=%q width="%d" height="%[3]d">`+"\n", i+1, tilesets[i].name, size)
		if tilesets[i].name == "things" {
			file = append(file, sorted...)
		}
		file = append(file, `  <data encoding="csv">`...)
		for cell := range size * size {
			if cell%size == 0 {
				file = append(file, '\n')
			}
			file = fmt.Appendf(file, "%d,", l[image.Pt(cell%size, cell/size)])
		}
		file = append(file[:len(file)-1], "\n</data>\n </layer>\n"...)
	}
	save("town.tmx", fmt.Appendf(file, ` <objectgroup id="6" name="props">
%s%s </objectgroup>
 <objectgroup id="7" name="places">
%s </objectgroup>
</map>
`, sorted, t.props, t.places))
}
