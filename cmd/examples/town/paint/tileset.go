package main

import (
	"fmt"
	"image"
)

// A tileset is a sheet of tiles, each of which has its cell's middle at half its width, and rise pixels above its bottom.
type tileset struct {
	name                       string
	width, height, rise, count int
	paint                      func(c canvas, id int)
	// frames gives the tiles that one shows in turn, if it is animated.
	frames func(id int) []int
	millis int
}

var tilesets = []tileset{
	{name: "ground", width: 48, height: 36, rise: 24, count: 8, paint: paintGround},
	{name: "water", width: 48, height: 24, rise: 12, count: 3 * 47, paint: paintWater, millis: 400, frames: func(id int) []int {
		if id >= 47 {
			return nil
		}
		return []int{id, id + 47, id + 94, id + 47}
	}},
	{name: "road", width: 48, height: 24, rise: 12, count: 47, paint: paintRoad},
	{name: "bridge", width: 48, height: 40, rise: 18, count: 16, paint: paintBridge},
	{name: "things", width: 64, height: 96, rise: 14, count: thingCount, paint: paintThing, millis: 130, frames: func(id int) []int {
		return map[int][]int{fountain: {20, 21, 22, 23}, mill: {24, 25, 26, 27, 28, 29}}[id]
	}},
}

// first returns the number that the map gives to a tileset's first tile.
func first(name string) int {
	id := 1
	for _, s := range tilesets {
		if s.name == name {
			break
		}
		id += s.count
	}
	return id
}

func (s tileset) write() {
	const columns = 8
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*s.width, (s.count+columns-1)/columns*s.height))
	file := fmt.Appendf(nil, `<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name=%q tilewidth="%d" tileheight="%d" tilecount="%d" columns="%d">
 <tileoffset x="%d" y="%d"/>
 <image source="%s.png" width="%d" height="%d"/>
`, s.name, s.width, s.height, s.count, columns, side-s.width/2, s.rise-half, s.name, sheet.Rect.Dx(), sheet.Rect.Dy())
	for id := range s.count {
		frame := image.Rect(0, 0, s.width, s.height).Add(image.Pt(id%columns*s.width, id/columns*s.height))
		s.paint(canvas{sheet, frame, image.Pt(frame.Min.X+s.width/2, frame.Max.Y-s.rise), map[image.Point]float64{}}, id)
		if s.frames != nil && s.frames(id) != nil {
			file = fmt.Appendf(file, ` <tile id="%d"><animation>`, id)
			for _, shown := range s.frames(id) {
				file = fmt.Appendf(file, `<frame tileid="%d" duration="%d"/>`, shown, s.millis)
			}
			file = append(file, "</animation></tile>\n"...)
		}
	}
	savePicture(s.name+".png", sheet)
	save(s.name+".tsx", append(file, "</tileset>\n"...))
}
