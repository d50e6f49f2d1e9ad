package tilemap_test

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

var (
	red, green, blue = render.RGB(255, 0, 0), render.RGB(0, 255, 0), render.RGB(0, 0, 255)
	white, black     = render.RGB(255, 255, 255), render.RGB(0, 0, 0)
	whole            = image.Rect(0, 0, 64, 64)
)

// A studio is one game for all the pictures. Its camera starts with the origin at the picture's top left.
type studio struct {
	*rendertest.Game
	t      *testing.T
	camera archetypes.Entity
	made   int
}

func (s *studio) must(err error) {
	s.t.Helper()
	must(s.t, err)
}

func (s *studio) look(x, y, zoom, angle float32) {
	for _, c := range []any{transform.Position{X: x, Y: y}, render.Camera{Zoom: zoom}, transform.Rotation{Angle: angle}} {
		s.must(s.World().Add(s.camera, c))
	}
}

func (s *studio) spawn(components ...any) archetypes.Entity {
	e := s.World().Spawn(components...)
	s.t.Cleanup(func() { _ = s.World().Despawn(e) })
	return e
}

func (s *studio) image(width, height int, at func(x, y int) render.Color) sprite.Image {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		r, g, b, a := at(i%width, i/width).SRGB()
		img.SetNRGBA(i%width, i/width, color.NRGBA{r, g, b, a})
	}
	s.made++
	handle, err := sprite.NewImages(s.World()).Add(fmt.Sprint("image", s.made), img)
	s.must(err)
	return handle
}

// stripes is a tileset of plain colours.
func (s *studio) stripes(width, height int, colors ...render.Color) *tilemap.Tileset {
	img := s.image(width*len(colors), height, func(x, _ int) render.Color { return colors[x/width] })
	return &tilemap.Tileset{Image: img, Width: width, Height: height, Count: len(colors)}
}

func (s *studio) place(m tilemap.Map, level *tilemap.Level, sets ...*tilemap.Tileset) archetypes.Entity {
	s.made++
	m.Source = assets.NewOf[tilemap.Source](s.World()).Add(fmt.Sprint("map", s.made), &tilemap.Source{Tilesets: sets, Levels: []*tilemap.Level{level}})
	return s.spawn(m)
}

func (s *studio) expect(want func(x, y int) render.Color) {
	s.t.Helper()
	got := s.Shot()
	for i := range 64 * 64 {
		if r, g, b, a := want(i%64, i/64).SRGB(); got.RGBAAt(i%64, i/64) != (color.RGBA{r, g, b, a}) {
			s.t.Fatalf("pixel (%d, %d) is %v, want %v", i%64, i/64, got.RGBAAt(i%64, i/64), want(i%64, i/64))
		}
	}
}

func filled(first, last cell, tile func(c cell) tilemap.Tile) *tilemap.Layer {
	l := new(tilemap.Layer)
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			l.Tiles.Set(cell{x, y}, tile(cell{x, y}))
		}
	}
	return l
}

func square(side float32, layers ...*tilemap.Layer) *tilemap.Level {
	return &tilemap.Level{Geometry: tilemap.Geometry{Width: side, Height: side}, Layers: layers}
}

func one(c cell, tile tilemap.Tile) *tilemap.Layer {
	return filled(c, c, func(cell) tilemap.Tile { return tile })
}

func TestDrawing(t *testing.T) {
	s := &studio{Game: rendertest.Start(t, "64x64", tilemap.Package{}, light.Package{})}
	s.camera = s.World().Spawn(render.Camera{}, transform.Position{})
	run := func(name string, test func(*studio)) {
		t.Run(name, func(t *testing.T) {
			s.t = t
			s.look(32, -32, 1, 0)
			test(s)
		})
	}
	for _, g := range geometries() {
		run(g.Orientation.Names()[g.Orientation], func(s *studio) { overlapping(s, &tilemap.Level{Geometry: g}) })
	}
	for i := 1; i < 4; i++ {
		run("order", func(s *studio) {
			overlapping(s, &tilemap.Level{Geometry: geometries()[0], Leftwards: i&1 != 0, Upwards: i&2 != 0})
		})
	}
	for _, test := range []struct {
		name string
		run  func(*studio)
	}{
		{"flips", flips}, {"hexagonal turns", turns}, {"fitting", fitting}, {"no bleeding", noBleeding}, {"no seams", noSeams},
		{"sprites", amongSprites}, {"styles", styles}, {"pictures", pictures}, {"animation", animation}, {"edits", edits},
		{"decals", decals}, {"far chunks", farChunks}, {"steady", steady},
	} {
		run(test.name, test.run)
	}
	if errs := s.Errors(); len(errs) > 0 {
		t.Error(errs)
	}
}

// overlapping paints tiles that are larger than their cells, from two images, around a corner of four chunks.
func overlapping(s *studio, level *tilemap.Level) {
	const width, height = 11, 9
	colors := []render.Color{red, green, blue, white, render.RGB(255, 255, 0)}
	random, g := core.NewRand(2), level.Geometry
	layer := filled(cell{-12, -12}, cell{11, 11}, func(cell) tilemap.Tile { return tilemap.Tile(random.IntN(6)) })
	level.Layers = []*tilemap.Layer{layer}
	s.place(tilemap.Map{}, level, s.stripes(width, height, colors[:3]...), s.stripes(width, height, colors[3:]...))
	s.look(0, 0, 1, 0)

	type painted struct {
		corner image.Point
		color  render.Color
	}
	var list []painted
	for c, tile := range layer.Tiles.All() {
		w, h, side := int(g.Width), int(g.Height), int(g.Side)
		shift := func(line int) int {
			if g.StaggerEven {
				line++
			}
			return line & 1
		}
		corner := image.Pt(c.X*w, c.Y*h)
		switch {
		case g.Orientation == tilemap.Isometric:
			corner = image.Pt((c.X-c.Y-1)*w/2, (c.X+c.Y)*h/2)
		case g.Orientation != tilemap.Orthogonal && g.StaggerX:
			corner = image.Pt(c.X*(w+side)/2, c.Y*h+shift(c.X)*h/2)
		case g.Orientation != tilemap.Orthogonal:
			corner = image.Pt(c.X*w+shift(c.Y)*w/2, c.Y*(h+side)/2)
		}
		list = append(list, painted{corner.Add(image.Pt(32, 32+h-height)), colors[tile-1]})
	}
	sign := map[bool]int{false: 1, true: -1}
	slices.SortFunc(list, func(a, b painted) int {
		return cmp.Or(sign[level.Upwards]*(a.corner.Y-b.corner.Y), sign[level.Leftwards]*(a.corner.X-b.corner.X))
	})
	s.expect(func(x, y int) render.Color {
		for _, p := range slices.Backward(list) {
			if image.Pt(x, y).Sub(p.corner).In(image.Rect(0, 0, width, height)) {
				return p.color
			}
		}
		return black
	})
}

func ramp(x, y int) render.Color { return render.RGB(uint8(20+x*12), uint8(20+y*12), 99) }

func flips(s *studio) {
	set := &tilemap.Tileset{Image: s.image(18, 11, ramp), Width: 6, Height: 3, Count: 4, Columns: 2, Margin: 2, Spacing: 1}
	s.place(tilemap.Map{}, square(8, filled(cell{}, cell{7, 0}, func(c cell) tilemap.Tile { return 4 | tilemap.Tile(c.X)<<29 })), set)
	s.expect(func(x, y int) render.Color {
		flip, w, h := tilemap.Tile(x/8)<<29, 6, 3
		if flip&tilemap.Transpose != 0 {
			w, h = h, w
		}
		if x, y = x%8, y-(8-h); x >= w || y < 0 || y >= h {
			return black
		}
		if flip&tilemap.FlipX != 0 {
			x = w - 1 - x
		}
		if flip&tilemap.FlipY != 0 {
			y = h - 1 - y
		}
		if flip&tilemap.Transpose != 0 {
			x, y = y, x
		}
		return ramp(9+x, 6+y)
	})
}

func turns(s *studio) {
	// The mark is 20 to the right of the middle.
	set := &tilemap.Tileset{Width: 64, Height: 64, Count: 1, Image: s.image(64, 64, func(x, y int) render.Color {
		return map[bool]render.Color{true: red}[math.Hypot(float64(x-52), float64(y-32)) < 4]
	})}
	e := s.place(tilemap.Map{}, &tilemap.Level{Geometry: tilemap.Geometry{Orientation: tilemap.Hexagonal, Width: 64, Height: 64, Side: 32}, Layers: []*tilemap.Layer{{}}}, set)
	for flip, degrees := range map[tilemap.Tile]float64{tilemap.Turn60: 60, tilemap.Turn120: 120, tilemap.Turn60 | tilemap.Turn120: 180, tilemap.FlipX | tilemap.Turn60: 240} {
		s.must(tilemap.NewTiles(s.World()).Set(e, "", cell{}, 1|flip))
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		x, y := int(32+20*cos), int(32+20*sin)
		if around, _ := s.Shot().Find(red); !image.Pt(x, y).In(around) || around.Dx() > 10 {
			s.t.Errorf("turned by %v, the mark is at %v, and not around (%d, %d)", degrees, around, x, y)
		}
	}
}

func fitting(s *studio) {
	stretched, kept := s.stripes(4, 2, red), s.stripes(4, 2, green)
	stretched.FitCell, stretched.Offset, kept.FitCell, kept.KeepShape = true, geom.Vec2{X: 1, Y: -1}, true, true
	s.place(tilemap.Map{}, square(16, one(cell{0, 0}, 1), one(cell{2, 0}, 2)), stretched, kept)
	s.Shot().ExpectOnly(image.Rect(4, 8, 20, 24), red)
	s.Shot().ExpectOnly(image.Rect(32, 4, 48, 12), green)
}

func noBleeding(s *studio) {
	// A green tile that lines up with no mipmap, in a red sheet.
	set := &tilemap.Tileset{Width: 16, Height: 16, Count: 1, Margin: 19, Image: s.image(53, 53, func(x, y int) render.Color {
		return map[bool]render.Color{false: red, true: green}[image.Pt(x, y).In(image.Rect(19, 19, 35, 35))]
	})}
	e := s.place(tilemap.Map{}, square(16, filled(cell{-40, -40}, cell{40, 40}, func(c cell) tilemap.Tile { return 1 | tilemap.Tile(c.X+c.Y)<<29 })), set)
	s.atEveryZoom(e)
}

func (s *studio) atEveryZoom(e archetypes.Entity) {
	m, _ := archetypes.NewReader[tilemap.Map](s.World()).Get(e)
	for _, m.Smooth = range []bool{false, true} {
		s.must(s.World().Add(e, m))
		for _, view := range [][3]float32{{0, 0.5, 0}, {0.5, 1, 0}, {0.3, 0.17, 0}, {7.25, 2, 0}, {3.3, 1.37, 0.4}, {0, 23, 0}} {
			s.look(view[0], -view[0], view[1], view[2])
			if _, count := s.Shot().Find(green); count != 64*64 {
				s.t.Errorf("smooth %v, view %v: %d pixels are not the tile's", m.Smooth, view, 64*64-count)
			}
		}
	}
}

func noSeams(s *studio) {
	// Diamonds that interlock with no overlap.
	set := &tilemap.Tileset{Width: 32, Height: 16, Count: 1, Image: s.image(32, 16, func(x, y int) render.Color {
		return map[bool]render.Color{true: green}[math.Abs(float64(x)-15.5)/2+math.Abs(float64(y)-7.5) < 8]
	})}
	level := square(0, filled(cell{-24, -24}, cell{24, 24}, func(cell) tilemap.Tile { return 1 }))
	level.Geometry = tilemap.Geometry{Orientation: tilemap.Isometric, Width: 32, Height: 16}
	s.atEveryZoom(s.place(tilemap.Map{}, level, set))
}

func amongSprites(s *studio) {
	ground, trees, roof := filled(cell{}, cell{3, 3}, func(cell) tilemap.Tile { return 1 }), one(cell{1, 2}, 3), one(cell{1, 1}, 2)
	trees.YSort, roof.Offset = true, geom.Vec2{X: 12}
	s.place(tilemap.Map{}, square(16, ground, trees, roof), s.stripes(16, 16, green, blue), s.stripes(16, 32, red))
	hero := s.spawn(sprite.Sprite{Width: 64, Height: 128, YSort: true})
	for y, front := range map[float32]render.Color{-39: red, -41: white} {
		s.must(s.World().Add(hero, transform.Position{X: 32, Y: y}))
		shot := s.Shot()
		shot.Expect(image.Rect(16, 16, 28, 48), front, 0)
		shot.Expect(image.Rect(0, 0, 16, 64), white, 0)
		shot.ExpectOnly(image.Rect(28, 16, 44, 32), blue)
	}
}

func styles(s *studio) {
	tinted, hidden, added, stacked := one(cell{0, 0}, 1), one(cell{1, 0}, 1), one(cell{0, 0}, 2), one(cell{2, 0}, 1)
	tinted.Tint, tinted.Fade, hidden.Hidden, hidden.Groups, added.Material = red, 0.5, true, []string{"secrets"}, render.Additive
	stacked.Stacked = []tilemap.Grid[tilemap.Tile]{one(cell{2, 0}, 3).Tiles}
	keyed := &tilemap.Tileset{Width: 16, Height: 16, Count: 1, Transparent: render.RGB(200, 0, 100), Image: s.image(16, 16, func(x, _ int) render.Color {
		return render.RGB(200, 0, uint8(100+x/8))
	})}
	e := s.place(tilemap.Map{}, square(16, tinted, hidden, added, stacked), s.stripes(16, 16, white, blue), keyed)
	shot := s.Shot()
	shot.Expect(image.Rect(0, 0, 16, 16), render.Color{R: 0.5, B: 1, A: 1}, 1)
	shot.ExpectOnly(image.Rect(32, 0, 40, 16), white)
	shot.ExpectOnly(image.Rect(40, 0, 48, 16), render.RGB(200, 0, 101))

	m, _ := archetypes.NewReader[tilemap.Map](s.World()).Get(e)
	m.Layers = []tilemap.LayerStyle{{Name: "secrets", Shown: true}, {Name: "#4", Fade: 1}}
	s.must(s.World().Add(e, m))
	s.Shot().ExpectOnly(image.Rect(16, 0, 32, 16), white)
	s.spawn(light.Ambient{Color: green})
	s.Shot().ExpectOnly(image.Rect(16, 0, 32, 16), green)
	s.must(s.World().Add(e, transform.Rotation{Angle: -math.Pi / 2}))
	s.must(s.World().Add(e, transform.Scale{X: 1, Y: -2}))
	s.Shot().ExpectOnly(image.Rect(0, 16, 32, 32), green)
}

func pictures(s *studio) {
	sky := &tilemap.Layer{Picture: &tilemap.Picture{Image: s.image(10, 7, ramp), RepeatX: true}, Offset: geom.Vec2{X: 3, Y: -5}, Follow: geom.Vec2{X: 0.75}}
	near := one(cell{500, 2}, 1)
	near.Follow.X = 0.5
	level := square(8, sky, near)
	level.ParallaxOrigin.X = 32
	s.place(tilemap.Map{}, level, s.stripes(8, 8, red))
	s.look(32+8000, -32, 1, 0)
	s.expect(func(x, y int) render.Color {
		if image.Pt(x, y).In(image.Rect(0, 16, 8, 24)) {
			return red
		} else if y < 5 || y >= 12 {
			return black
		}
		return ramp((x+2000-3)%10, y-5)
	})
}

func (s *studio) built() uint64 { return archetypes.Resource[tilemap.Stats](s.World()).Built }

func animation(s *studio) {
	set := s.stripes(8, 8, red, green)
	set.Tiles = map[int]*tilemap.TileInfo{
		0: {Frames: []tilemap.Frame{{ID: 0, Milliseconds: 50}, {ID: 1, Milliseconds: 100}, {ID: 7, Milliseconds: 50}}},
		7: {Image: s.stripes(8, 8, blue).Image, Region: image.Rect(0, 0, 8, 8)},
	}
	s.place(tilemap.Map{}, square(8, one(cell{}, 1)), set)
	s.Shot()
	before := s.built()
	for range 13 {
		s.must(s.Step(1))
		tick := archetypes.Resource[core.Time](s.World()).Tick
		s.Shot().ExpectOnly(image.Rect(0, 0, 8, 8), []render.Color{red, green, green, blue}[tick/3%4])
	}
	if s.built() != before {
		s.t.Errorf("%d chunks were rebuilt", s.built()-before)
	}
}

func edits(s *studio) {
	all := func(cell) tilemap.Tile { return 1 }
	e := s.place(tilemap.Map{}, square(1, filled(cell{}, cell{63, 63}, all), filled(cell{}, cell{63, 63}, all)), s.stripes(1, 1, green, red))
	tiles := tilemap.NewTiles(s.World())
	s.must(s.Step(1))
	s.Shot().Expect(whole, green, 0)
	var before archetypes.Snapshot
	s.must(s.World().Snapshot(&before))
	rebuilds := func(what string, want uint64, change func()) {
		s.t.Helper()
		built := s.built()
		if work := s.Work(func() { change(); s.Shot() }); s.built()-built != want || work.UploadedBytes > 4096 || work.Draws > 2 {
			s.t.Errorf("%s rebuilds %d chunks, want %d; the work is %+v", what, s.built()-built, want, work)
		}
	}
	rebuilds("an edit", 1, func() { s.must(tiles.Set(e, "#2", cell{31, 32}, 2)) })
	s.Shot().ExpectOnly(image.Rect(31, 32, 32, 33), red)
	rebuilds("the same edit", 0, func() { s.must(tiles.Set(e, "#2", cell{31, 32}, 2)) })
	rebuilds("an edit out of view", 0, func() { s.must(tiles.Set(e, "#2", cell{-900, 32}, 2)) })
	rebuilds("a restore", 1, func() { s.must(s.World().Restore(&before)) })
	s.Shot().Expect(whole, green, 0)
}

func decals(s *studio) {
	far := &tilemap.Layer{Name: "far", Follow: geom.Vec2{X: 1}, Tint: blue}
	e := s.place(tilemap.Map{}, square(8, far), &tilemap.Tileset{Image: s.image(4, 2, ramp), Width: 4, Height: 2, Count: 1}, s.stripes(2, 2, white))
	s.spawn(tilemap.Decal{Map: e, Tile: 1 | tilemap.FlipX, Size: geom.Vec2{X: 8, Y: 8}, Pivot: geom.Vec2{X: -0.5, Y: 0.5}}, transform.Position{X: 8, Y: -8})
	behind := s.spawn(tilemap.Decal{Map: e, Layer: "far", Tile: 2}, transform.Position{Y: -40}, transform.Scale{X: 3, Y: 1})
	s.expect(func(x, y int) render.Color {
		if image.Pt(x, y).In(image.Rect(8, 8, 16, 16)) {
			return ramp(3-(x-8)/2, (y-8)/4)
		}
		return map[bool]render.Color{false: black, true: blue}[image.Pt(x, y).In(image.Rect(29, 39, 35, 41))]
	})
	s.look(9000, -32, 1, 0)
	s.Shot().ExpectOnly(image.Rect(29, 39, 35, 41), blue)
	s.must(s.World().Despawn(behind))
	s.Shot().Expect(whole, black, 0)
}

func farChunks(s *studio) {
	const far = tilemap.MaxCoordinate - 8
	l := one(cell{-far, -far}, 1)
	l.Tiles.Set(cell{far, far}, 1)
	s.place(tilemap.Map{}, square(1, l), s.stripes(1, 1, red))
	s.look(far, -far, 1, 0)
	s.Shot().ExpectOnly(image.Rect(32, 32, 33, 33), red)
	stats := archetypes.Resource[tilemap.Stats](s.World())
	near := stats.Chunks
	s.look(0, 0, 1e-5, 0)
	if s.Shot(); near != 1 || stats.Chunks != 2 {
		s.t.Errorf("%d chunks are kept near one, and %d with all in view", near, stats.Chunks)
	}
}

func steady(s *studio) {
	if racing {
		s.t.Skip("the race detector allocates")
	}
	set := s.stripes(8, 8, red, green)
	set.Tiles = map[int]*tilemap.TileInfo{0: {Frames: []tilemap.Frame{{ID: 0, Milliseconds: 20}, {ID: 1, Milliseconds: 20}}}}
	sky := &tilemap.Layer{Picture: &tilemap.Picture{Image: set.Image}}
	e := s.place(tilemap.Map{}, square(8, filled(cell{}, cell{255, 40}, func(c cell) tilemap.Tile { return tilemap.Tile(1 + c.X%2) }), sky), set)
	s.spawn(tilemap.Decal{Map: e, Tile: 1})
	tiles, positions, n := tilemap.NewTiles(s.World()), archetypes.NewAccessor[transform.Position](s.World()), 0
	lap := func() {
		for range 8 {
			n++
			s.must(positions.Set(s.camera, transform.Position{X: float32(n % 8 * 200), Y: -32}))
			s.must(tiles.Set(e, "", cell{n % 8 * 25, 3}, tilemap.Tile(1+n/8%2)))
			s.must(s.Advance(time.Second / 60))
		}
	}
	for range 3 {
		lap()
	}
	before := s.built()
	if allocations := testing.AllocsPerRun(3, lap); allocations != 0 || s.built() == before {
		s.t.Errorf("scrolling, editing and animating allocate %v times, with %d chunks built", allocations, s.built()-before)
	}
}
