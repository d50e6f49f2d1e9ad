package main

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
)

// A tileset gathers tiles, each once, with what Tiled's file says of them.
type tileset struct {
	tiles []canvas
	ids   map[string]int
	notes map[int]string
}

// add returns a tile's ID. The note is the rest of its <tile> element.
func (s *tileset) add(c canvas, note string) int {
	if s.ids == nil {
		s.ids, s.notes = map[string]int{}, map[int]string{}
	}
	key := string(c.Pix) + note
	if _, known := s.ids[key]; !known {
		s.ids[key] = len(s.tiles)
		if note != "" {
			s.notes[len(s.tiles)] = note
		}
		s.tiles = append(s.tiles, c)
	}
	return s.ids[key]
}

// animate returns the ID of a tile that plays frames.
func (s *tileset) animate(frames, millis int, inside string, paint func(t float64) canvas) int {
	note := ">" + inside + "<animation>"
	for i := range frames {
		note += fmt.Sprintf(`<frame tileid="%d" duration="%d"/>`, s.add(paint(float64(i)/float64(frames)), ""), millis)
	}
	return s.add(paint(0), note+"</animation></tile>")
}

// shape is a tile's collision shape.
func shape(points string) string {
	return `<objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="` + points + `"/></object></objectgroup>`
}

func (s *tileset) write(name string, columns int, before, after string) {
	all, size := grid(s.tiles, columns), s.tiles[0].Rect.Size()
	all.save("art/" + name + ".png")
	var file bytes.Buffer
	fmt.Fprintf(&file, `<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name=%q tilewidth="%d" tileheight="%d" tilecount="%d" columns="%d">
%s <image source="%s.png" width="%d" height="%d"/>
`, path.Base(name), size.X, size.Y, all.Rect.Dy()/size.Y*columns, columns, before, path.Base(name), all.Rect.Dx(), all.Rect.Dy())
	for _, id := range slices.Sorted(maps.Keys(s.notes)) {
		fmt.Fprintf(&file, " <tile id=\"%d\"%s\n", id, s.notes[id])
	}
	save("art/"+name+".tsx", []byte(file.String()+after+"</tileset>\n"))
}

// terrain adds every tile of plain rock, and returns a Wang set of them, so that Tiled's terrain brush paints it.
func (s *tileset) terrain(l *land) string {
	// Clockwise from the top, as Tiled lists them.
	places := [8][2]int{{0, 1}, {0, 2}, {1, 2}, {2, 2}, {2, 1}, {2, 0}, {1, 0}, {0, 0}}
	listed, set := map[int]bool{}, ""
masks:
	for mask := 255; mask >= 0; mask-- {
		p, id := patch{1: {1: '#'}}, ""
		for i, at := range places {
			filled := mask >> i & 1
			if i%2 == 1 && filled > mask>>(i-1)&(mask>>((i+1)%8))&1 {
				continue masks
			}
			p[at[0]][at[1]], id = ".#"[filled], fmt.Sprint(id, ",", filled)
		}
		for i := range 4 {
			if tile := s.add(l.ground(p, i%2, i/2), ""); !listed[tile] && mask != 0 {
				listed[tile] = true
				set += fmt.Sprintf("   <wangtile tileid=\"%d\" wangid=%q/>\n", tile, id[1:])
			}
		}
	}
	return ` <wangsets>
  <wangset name="ground" type="mixed" tile="-1">
   <wangcolor name="rock" color="#c08040" tile="-1" probability="1"/>
` + set + "  </wangset>\n </wangsets>\n"
}
