package autotile_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/autotile"
	"github.com/weft-engine/weft/packages/tilemap/internal/maptest"
	"github.com/weft-engine/weft/packages/tilemap/tiled"
)

type cell = tilemap.Cell

const side = 9

func packages(g tilemap.Geometry, set *tilemap.Tileset, size int) []core.Package {
	set.Width, set.Height, set.Count, set.Columns = 16, 16, 400, 20
	return []core.Package{autotile.Package{}, maptest.Game{Source: &tilemap.Source{
		Tilesets: []*tilemap.Tileset{set}, Levels: []*tilemap.Level{{Geometry: g, Columns: size, Rows: size, Layers: []*tilemap.Layer{{}}}},
	}}}
}

func layerOf(t *testing.T, app *core.App, e archetypes.Entity) tilemap.LayerView {
	l, err := tilemap.NewTiles(app.World()).Layer(e, "")
	maptest.Must(t, err)
	return l
}

// around returns a cell's neighbours clockwise from its top, by where they are drawn.
func around(g tilemap.Geometry, c cell) (cells [8]cell) {
	for i, d := range []geom.Vec2{{Y: 1}, {X: 1, Y: 1}, {X: 1}, {X: 1, Y: -1}, {Y: -1}, {X: -1, Y: -1}, {X: -1}, {X: -1, Y: 1}} {
		if g.Orientation != tilemap.Orthogonal {
			d = geom.Vec2{X: d.X + d.Y, Y: d.Y - d.X}.Scale(0.5)
		}
		cells[i] = g.CellAt(g.Center(c).Add(d.Mul(geom.Vec2{X: g.Width, Y: g.Height})))
	}
	return cells
}

func stroke(t *testing.T, b *autotile.Brush, s autotile.Stroke, on bool) {
	t.Helper()
	if on {
		maptest.Must(t, b.Paint(s))
	} else {
		maptest.Must(t, b.Erase(s))
	}
}

func TestRandomStrokesOfBlobsAndEdges(t *testing.T) {
	for n, g := range maptest.Geometries() {
		if g.Orientation == tilemap.Hexagonal {
			continue
		}
		app := maptest.Start(t, nil, packages(g, new(tilemap.Tileset), side)...)
		for _, kind := range []autotile.Kind{autotile.Blob, autotile.Edges} {
			// Each tile's ID is its mask.
			terrain := autotile.Terrain{Kind: kind, Layout: autotile.Listed, Border: n%4 == 0}
			for mask := range 256 {
				if loose := mask & 0xaa &^ (mask << 1 & (mask>>1 | mask<<7)); loose == 0 && (kind == autotile.Blob || mask&0xaa == 0) {
					terrain.Table = append(terrain.Table, autotile.Entry{Mask: uint8(mask), ID: mask})
				}
			}
			e := app.World().Spawn(maptest.Map(), autotile.Terrains{List: []autotile.Terrain{terrain}})
			brush, random, painted := autotile.NewBrush(app.World()), rand.New(rand.NewPCG(4, uint64(n))), map[cell]bool{}
			for range 60 {
				s, on := autotile.Stroke{Map: e, Cell: cell{X: random.IntN(side - 1), Y: random.IntN(side)}, Width: 1 + random.IntN(2)}, random.IntN(4) > 0
				stroke(t, brush, s, on)
				painted[s.Cell], painted[cell{X: s.X + s.Width - 1, Y: s.Y}] = on, on
				l := layerOf(t, app, e)
				for i := range side * side {
					c, want := cell{X: i % side, Y: i / side}, tilemap.Tile(1)
					in := func(place int) bool {
						other := around(g, c)[place%8]
						return painted[other] || terrain.Border && !l.Contains(other)
					}
					for place := range 8 {
						if in(place) && (place%2 == 0 || kind == autotile.Blob && in(place-1) && in(place+1)) {
							want += 1 << place
						}
					}
					if got := l.Tile(c); painted[c] && got != want || !painted[c] && got != 0 {
						t.Fatalf("in %+v, %v has tile %d; painted is %v, and that gives %d", g, c, got, painted[c], want)
					}
				}
			}
		}
	}
}

// The square layouts are pictures, in which each tile joins those around it.
func TestLayouts(t *testing.T) {
	app := maptest.Start(t, nil, packages(tilemap.Geometry{Width: 16, Height: 16}, new(tilemap.Tileset), 0)...)
	for kind, count := range []int{47, 16, 15} {
		for layout := range autotile.Listed {
			terrain := autotile.Terrain{Kind: autotile.Kind(kind), Layout: layout, First: 21}
			e := app.World().Spawn(maptest.Map(), autotile.Terrains{List: []autotile.Terrain{terrain}})
			brush, masks := autotile.NewBrush(app.World()), map[int]int{}
			for mask := range 256 {
				c := cell{X: mask * 4}
				for place, other := range around(tilemap.Geometry{Width: 1, Height: 1}, c) {
					if on := mask>>place&1 != 0; terrain.Kind != autotile.Corners {
						stroke(t, brush, autotile.Stroke{Map: e, Cell: other}, on)
						stroke(t, brush, autotile.Stroke{Map: e, Cell: c}, true)
					} else if place%2 == 1 {
						stroke(t, brush, autotile.Stroke{Map: e, Cell: c, Place: autotile.Place(place + 1)}, on)
					}
				}
				if id := int(layerOf(t, app, e).Tile(c)) - 1 - terrain.First; id >= 0 {
					if _, seen := masks[id]; !seen {
						masks[id] = mask
					}
				}
			}
			if len(masks) != count {
				t.Errorf("%+v uses %d tiles, want %d", terrain, len(masks), count)
			}
			for id, mask := range masks {
				bit := func(mask, place int) int { return mask >> place & 1 }
				right, below := masks[id+1], masks[id+20]
				switch {
				case layout == autotile.Clockwise && id > 0 && masks[id-1] >= mask:
					t.Errorf("%+v is out of order at %d", terrain, id)
				case layout == autotile.Rowwise && id == 1 && mask != []int{1, 1, 128}[kind]:
					t.Errorf("%+v has mask %d second", terrain, mask)
				case layout == autotile.Template && terrain.Kind == autotile.Blob:
					if want, ok := map[int]int{0: 16, 11: 112, 49: 255, 60: 0, 71: 193}[id]; ok && mask != want {
						t.Errorf("the template has mask %d at %d, want %d", mask, id, want)
					}
				case layout == autotile.Clockwise || layout == autotile.Rowwise || terrain.Kind == autotile.Corners && (id%20 == 3 || id >= 60):
				case bit(mask, 1) != bit(right, 7) || bit(mask, 2) != bit(right, 6) || bit(mask, 4) != bit(below, 0) || bit(mask, 3) != bit(below, 1):
					t.Errorf("in %+v, tile %d does not join its neighbours in the sheet", terrain, id)
				}
			}
		}
	}
}

// complete returns a Wang set with a tile for every way to colour some places.
func complete(edges, corners bool, colours []uint8, keep func([8]uint8) bool) *tilemap.Tileset {
	w := tilemap.WangSet{Name: "set", Edges: edges, Corners: corners, Colors: []tilemap.WangColor{{Name: "1"}, {Name: "2"}, {Name: "3"}}}
	var fill func(id [8]uint8, place int)
	fill = func(id [8]uint8, place int) {
		switch {
		case place == 8 && id != [8]uint8{} && (keep == nil || keep(id)):
			w.Tiles = append(w.Tiles, tilemap.WangTile{ID: len(w.Tiles), Colors: id})
		case place == 8:
		case place%2 == 0 && !edges || place%2 == 1 && !corners:
			fill(id, place+1)
		default:
			for _, id[place] = range colours {
				fill(id, place+1)
			}
		}
	}
	fill([8]uint8{}, 0)
	return &tilemap.Tileset{WangSets: []tilemap.WangSet{w}}
}

var steps = [8]cell{{Y: -1}, {X: 1, Y: -1}, {X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {X: -1, Y: -1}}

func spot(c cell, place int) cell { return cell{X: 2*c.X + steps[place].X, Y: 2*c.Y + steps[place].Y} }

// colours returns those at each side and corner of the first cells, where neighbours must agree.
func colours(t *testing.T, l tilemap.LayerView, w *tilemap.WangSet, size int) map[cell]uint8 {
	t.Helper()
	all := map[cell]uint8{}
	for i := range size * size {
		c, id := cell{X: i % size, Y: i / size}, [8]uint8{}
		tile := l.Tile(c)
		if at := slices.IndexFunc(w.Tiles, func(t tilemap.WangTile) bool { return tilemap.Tile(t.ID+1) == tile.Plain() }); at >= 0 {
			id = w.Tiles[at].Colors
		}
		for place, colour := range id {
			d := steps[place]
			if tile&tilemap.Transpose != 0 {
				d.X, d.Y = d.Y, d.X
			}
			if tile&tilemap.FlipX != 0 {
				d.X = -d.X
			}
			if tile&tilemap.FlipY != 0 {
				d.Y = -d.Y
			}
			at := spot(c, slices.Index(steps[:], d))
			if was, seen := all[at]; seen && was != colour {
				t.Fatalf("%v has colour %d where its neighbour has %d", c, colour, was)
			}
			all[at] = colour
		}
	}
	return all
}

func TestRandomStrokesOfWangSets(t *testing.T) {
	turned := complete(false, true, []uint8{0, 1}, func(id [8]uint8) bool { return id[1] == 1 && (id[7] == 0 || id[3]+id[5] == 2) })
	turned.MayTurn, turned.PreferPlain = true, true
	for n, set := range []*tilemap.Tileset{
		complete(false, true, []uint8{0, 1, 2}, nil), complete(true, false, []uint8{0, 1, 2}, nil), complete(true, true, []uint8{0, 1}, nil), turned,
	} {
		app, w := maptest.Start(t, nil, packages(tilemap.Geometry{Width: 16, Height: 16}, set, side)...), &set.WangSets[0]
		e := app.World().Spawn(maptest.Map())
		brush, random, want := autotile.NewBrush(app.World()), rand.New(rand.NewPCG(5, uint64(n))), map[cell]uint8{}
		counts := func(place int) bool { return place%2 == 0 && w.Edges || place%2 == 1 && w.Corners }
		for range 100 {
			colour := uint8(random.IntN(3 - n/2))
			s := autotile.Stroke{Map: e, Cell: cell{X: random.IntN(side), Y: random.IntN(side)}, Terrain: "set/" + string('0'+rune(max(colour, 1)))}
			if place := random.IntN(8); counts(place) && random.IntN(3) > 0 {
				s.Place = autotile.Place(place + 1)
			}
			for place := range 8 {
				if counts(place) && (s.Place == autotile.Whole || int(s.Place) == place+1) {
					want[spot(s.Cell, place)] = colour
				}
			}
			stroke(t, brush, s, colour > 0)
			for at, got := range colours(t, layerOf(t, app, e), w, side) {
				if got != want[at] {
					t.Fatalf("in set %d, after %+v, %v has colour %d, want %d", n, s, at, got, want[at])
				}
			}
			if has, err := brush.Has(s); has != (colour > 0) || err != nil {
				t.Fatalf("after %+v with colour %d, Has gives %v, %v", s, colour, has, err)
			}
		}
	}
}

func strokesFit(t *testing.T, app *core.App, e archetypes.Entity, size, strokes int) {
	w := &layerOf(t, app, e).Source.Tilesets[0].WangSets[0]
	brush, random := autotile.NewBrush(app.World()), rand.New(rand.NewPCG(6, 0))
	for range strokes {
		s := autotile.Stroke{Map: e, Cell: cell{X: random.IntN(size), Y: random.IntN(size)}, Terrain: w.Colors[random.IntN(len(w.Colors))].Name}
		maptest.Must(t, brush.Paint(s))
		colours(t, layerOf(t, app, e), w, size)
		if has, _ := brush.Has(s); !has {
			t.Fatalf("%+v has not been painted", s)
		}
	}
}

func TestColoursMeetByWayOfAThird(t *testing.T) {
	// 2 and 3 never share a tile, and no tile is a chequer.
	set := complete(false, true, []uint8{1, 2, 3}, func(id [8]uint8) bool {
		return (!slices.Contains(id[:], 2) || !slices.Contains(id[:], 3)) && (id[1] != id[5] || id[3] != id[7] || id[1] == id[3])
	})
	app := maptest.Start(t, nil, packages(tilemap.Geometry{Width: 16, Height: 16}, set, side)...)
	e := app.World().Spawn(maptest.Map())
	maptest.Must(t, autotile.NewBrush(app.World()).Paint(autotile.Stroke{Map: e, Terrain: "2", Width: side, Height: side}))
	strokesFit(t, app, e, side, 300)
}

func TestTheDesert(t *testing.T) {
	corpus := os.Getenv("WEFT_CORPUS")
	if corpus == "" {
		t.Skip("WEFT_CORPUS is not set")
	}
	app := maptest.Start(t, []string{"--assets", filepath.Join(corpus, "tiled", "examples-gpl-art")}, autotile.Package{}, tiled.Package{})
	e := app.World().Spawn(tilemap.Map{Source: assets.Named[tilemap.Source]("desert.tmx")})
	maptest.Must(t, autotile.NewBrush(app.World()).Paint(autotile.Stroke{Map: e, Width: 40, Height: 40}))
	strokesFit(t, app, e, 12, 300)
}

func TestChoicesFollowProbabilityAndSeed(t *testing.T) {
	full := [8]uint8{0, 1, 0, 1, 0, 1, 0, 1}
	list := packages(tilemap.Geometry{Width: 16, Height: 16}, &tilemap.Tileset{
		Tiles:    map[int]*tilemap.TileInfo{1: {Probability: 0.25}, 2: {Probability: -1}},
		WangSets: []tilemap.WangSet{{Corners: true, Colors: []tilemap.WangColor{{Name: "sand"}}, Tiles: []tilemap.WangTile{{ID: 0, Colors: full}, {ID: 1, Colors: full}, {ID: 2, Colors: full}}}},
	}, 50)
	paint := func(seed uint32) (*core.App, []tilemap.Tile) {
		app := maptest.Start(t, nil, list...)
		e := app.World().Spawn(maptest.Map(), autotile.Terrains{Seed: seed})
		_, err := app.Call("autotile.paint", map[string]any{"map": e, "terrain": "sand", "width": 50, "height": 50})
		maptest.Must(t, err)
		_, err = app.Call("autotile.erase", map[string]any{"map": e, "x": 3, "y": 4})
		maptest.Must(t, err)
		maptest.Step(t, app, 1)
		for x, want := range map[int]bool{2: true, 3: false} {
			if has, err := app.Call("autotile.has", map[string]any{"map": e, "x": x, "y": 4}); has != want || err != nil {
				t.Errorf("column %d has sand: %v, %v", x, has, err)
			}
		}
		tiles, l := make([]tilemap.Tile, 2500), layerOf(t, app, e)
		for i := range tiles {
			tiles[i] = l.Tile(cell{X: i % 50, Y: i / 50})
		}
		return app, tiles
	}
	app, first := paint(0)
	_, again := paint(0)
	_, other := paint(1)
	counts := map[tilemap.Tile]int{}
	for _, tile := range first {
		counts[tile]++
	}
	if !slices.Equal(first, again) || slices.Equal(first, other) || counts[2] < 440 || counts[2] > 560 || counts[3] > 0 {
		t.Errorf("the tiles are chosen %v times, or do not follow the seed", counts)
	}
	maptest.Reopen(t, app, list...)
}

func TestMistakes(t *testing.T) {
	app := maptest.Start(t, nil, packages(tilemap.Geometry{Width: 16, Height: 16}, &tilemap.Tileset{Name: "sheet"}, side)...)
	e := app.World().Spawn(maptest.Map(), autotile.Terrains{List: []autotile.Terrain{
		{Name: "grass"}, {Name: "a", Tileset: "shet"}, {Name: "b", First: 380}, {Name: "c", First: 9}, {Name: "d", Layout: autotile.Listed}, {Name: "e", Kind: 7},
	}})
	before := maptest.Hash(t, app)
	for want, s := range map[string]autotile.Stroke{
		`did you mean "grass"`: {Terrain: "gras"}, `did you mean "sheet"`: {Terrain: "a"}, "has no tile 400": {Terrain: "b"}, "do not fit": {Terrain: "c"},
		"its table has 0": {Terrain: "d"}, "its kind is 7": {Terrain: "e"}, "(9, 0) is outside": {Width: 10}, "each side must": {Height: -1},
		"at that place": {Place: autotile.Left}, "no layer": {Layer: "x"},
	} {
		s.Map = e
		if err := autotile.NewBrush(app.World()).Paint(s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", s, err, want)
		}
	}
	if maptest.Hash(t, app) != before {
		t.Error("a stroke that failed has changed the world")
	}
}
