package shapes_test

import (
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
)

// numbered gives each pixel of a small image a colour of its own.
func numbered(x, y int) render.Color { return render.RGB(uint8(80+15*x), uint8(80+15*y), 0) }

// sheet adds an image that has the given pixels in a region, and blue around that.
func (s stage) sheet(side int, at func(x, y int) render.Color) (sprite.Image, sprite.Region) {
	return s.image("sheet", 32, 32, func(x, y int) render.Color {
		if x, y = x-3, y-5; min(x, y) < 0 || max(x, y) >= side {
			return blue
		}
		return at(x, y)
	}), sprite.Region{X: 3, Y: 5, Width: uint16(side), Height: uint16(side)}
}

// laid is a rectangle whose colours are given by the distance from its top left.
func laid(left, bottom, right, top float32, at func(x, y float32) render.Color) func(x, y float32) render.Color {
	return func(x, y float32) render.Color { return box(left, bottom, right, top, at(x-left, top-y))(x, y) }
}

var square = []geom.Vec2{v(-16, 16), v(16, 16), v(16, -16), v(-16, -16)}

var imageCases = []drawingCase{
	{"a nine-slice keeps its corners", func(s stage) {
		img, region := s.sheet(9, numbered)
		// cut gives the image's pixel for a place along a side, which has borders of 2 and 3 around a middle of 4.
		cut := func(at, size, scale float32, how shapes.Slicing) (pixel int, middle bool) {
			switch at, size = at/scale, size/scale; {
			case at < 2:
				return int(at), false
			case at > size-3:
				return int(9 - size + at), false
			case how == shapes.Tile:
				return 2 + int(at-2)%4, true
			}
			return 2 + int((at-2)/(size-5)*4), true
		}
		for _, c := range []struct {
			shapes.NineSlice
			width, height, scale float32
		}{
			{shapes.NineSlice{}, 9, 9, 1},
			{shapes.NineSlice{Width: 29, Height: 17, Center: shapes.Tile}, 29, 17, 1},
			{shapes.NineSlice{Width: 26, Height: 18, Edges: shapes.Tile, PixelSize: 2}, 26, 18, 2},
			{shapes.NineSlice{Width: 21, Height: 13, Hollow: true}, 21, 13, 1},
			{shapes.NineSlice{Width: 10, Height: 26, PixelSize: 8}, 10, 26, 2},
		} {
			n := c.NineSlice
			n.Image, n.Region, n.Filter, n.Borders, n.Pivot = img, region, sprite.Nearest, shapes.Borders{Left: 2, Top: 2, Right: 3, Bottom: 3}, v(-0.5, 0.5)
			s.only(n).shows(laid(0, -c.height, c.width, 0, func(x, y float32) render.Color {
				column, across := cut(x, c.width, c.scale, n.Edges)
				row, down := cut(y, c.height, c.scale, n.Edges)
				if across && down {
					if n.Hollow {
						return black
					}
					column, _ = cut(x, c.width, c.scale, n.Center)
					row, _ = cut(y, c.height, c.scale, n.Center)
				}
				return numbered(column, row)
			}))
		}
	}},
	{"tiles repeat and scroll", func(s stage) {
		img, region := s.sheet(5, numbered)
		tiled := shapes.Tiled{Image: img, Region: region, Filter: sprite.Nearest, Width: 50, Height: 30, Tile: v(10, 0), Offset: v(1e7+3, 4)}
		s.only(tiled).shows(laid(-25, -15, 25, 15, func(x, y float32) render.Color { return numbered(int(x+7)/2%5, int(y+4)/2%5) }))
	}},
	{"smooth tiles mix across their seams, and never with what is outside the region", func(s stage) {
		img, region := s.sheet(2, func(x, _ int) render.Color { return []render.Color{red, green}[x] })
		s.only(shapes.Tiled{Image: img, Region: region, Width: 64, Height: 64, Tile: v(16, 16)}).shows(func(x, _ float32) render.Color {
			return green.Lerp(red, fmath.Abs(fmath.Mod(x+44, 16)-8)/8)
		})
		img, region = s.sheet(18, func(x, y int) render.Color { return []render.Color{red, green}[(x+y)%2] })
		for _, side := range []float32{7, 2.3, 0.01} {
			s.only(shapes.Tiled{Image: img, Region: region, Width: 64, Height: 64, Tile: v(side, side)}).shows(box(-32, -32, 32, 32, red.Lerp(green, 0.5)))
		}
	}},
	{"a panel follows its image's size", func(s stage) {
		plain := func(int, int) render.Color { return yellow }
		s.only(shapes.Tiled{Image: s.image("growing", 4, 2, plain)}).shows(box(-2, -1, 2, 1, yellow))
		s.image("growing", 10, 6, plain)
		s.shot().shows(box(-5, -3, 5, 3, yellow))
		s.only(shapes.NineSlice{Borders: shapes.Borders{Left: 60_000, Right: 9}}).shows(box(-16, -16, 16, 16, white))
		s.only(shapes.Tiled{Image: sprite.ImageNamed("missing.png")}).shows(box(-16, -16, 16, 16, render.RGB(255, 0, 255)))
		s.only(shapes.Tiled{Offset: v(nan, 0)}).blank()
		s.only(shapes.NineSlice{Width: -1}).blank()
		s.reported("no asset", "offset has", "width is negative")
	}},
	{"an image lies along a line", func(s stage) {
		img, region := s.sheet(4, numbered)
		line := shapes.Line{Points: []geom.Vec2{v(-24, 0), v(-3, 0), v(24, 0)}, Width: 8, Image: img, Region: region, Filter: sprite.Nearest}
		s.only(line).shows(laid(-24, -4, 24, 4, func(x, y float32) render.Color { return numbered(int(x/12), int(y/2)) }))
		line.Repeat = 8
		s.only(line).shows(laid(-24, -4, 24, 4, func(x, y float32) render.Color { return numbered(int(x/2)%4, int(y/2)) }))
	}},
	{"a mesh has colours and an image", func(s stage) {
		mesh := shapes.Mesh{Positions: square, Indices: []uint32{0, 1, 2, 0, 3, 2}, Colors: []render.Color{red, {}, {}, red}}
		s.only(mesh).shows(laid(-16, -16, 16, 16, func(x, _ float32) render.Color { return red.Lerp(black, x/32) }))
		mesh.Image, mesh.Region = s.sheet(4, numbered)
		mesh.Colors, mesh.Filter = nil, sprite.Nearest
		s.only(mesh).shows(laid(-16, -16, 16, 16, func(x, y float32) render.Color { return numbered(int(x/8), int(y/8)) }))
		mesh.UVs = []geom.Vec2{v(0, 0), v(0, 2), v(1, 2), v(1, 0)}
		s.only(mesh).shows(laid(-16, -16, 16, 16, func(x, y float32) render.Color { return numbered(int(y/8), min(int(x/4), 3)) }))
		mesh.Repeats = true
		s.only(mesh).shows(laid(-16, -16, 16, 16, func(x, y float32) render.Color { return numbered(int(y/8), int(x/4)%4) }))
	}},
	{"a bad mesh is reported once", func(s stage) {
		s.clear()
		e := s.world.Spawn(shapes.Mesh{})
		for index := range uint32(3) {
			set(s, e, shapes.Mesh{Positions: square, Indices: []uint32{0, 1, 2, 1, 4 + index, 0, 0, 2, 3}})
			s.shot().shows(box(-16, -16, 16, 16, white))
		}
		s.only(shapes.Mesh{Positions: square, Indices: []uint32{0, 1}}).blank()
		s.only(shapes.Mesh{Positions: square, UVs: square[:2]}).blank()
		s.only(shapes.Mesh{Indices: []uint32{0, 0, 0}}).blank()
		s.only(shapes.Mesh{Positions: []geom.Vec2{{}, v(9, 9), v(0, nan)}}).blank()
		s.reported("triangle 1 has the index 4, and there are 4 positions", "2 indices", "2 uvs for 4 positions", "there are 0 positions", "positions[2] has")
	}},
}
