package autotile_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/autotile"
	"github.com/weft-engine/weft/packages/tilemap/internal/maptest"
)

// placeAt returns the place, from 0 for the top, that lies in a direction on the screen.
func placeAt(way geom.Vec2) int {
	sign := func(x float32) int { return min(max(int(math.Round(float64(x))), -1), 1) }
	return slices.Index(steps[:], cell{X: sign(way.X), Y: -sign(way.Y)})
}

func rounded(p geom.Vec2) cell {
	return cell{X: int(math.Round(float64(p.X) * 4)), Y: int(math.Round(float64(p.Y) * 4))}
}

// The test knows of hexagons only where their corners are drawn. The layer has no edge, so that half of the cells are negative.
func TestRandomStrokesOnHexagons(t *testing.T) {
	for n, g := range maptest.Geometries() {
		if g.Orientation != tilemap.Hexagonal {
			continue
		}
		app := maptest.Start(t, nil, packages(g, new(tilemap.Tileset), 0)...)
		for kind := range autotile.Corners + 1 {
			e := app.World().Spawn(maptest.Map(), autotile.Terrains{List: []autotile.Terrain{{Kind: kind}}})
			brush, random := autotile.NewBrush(app.World()), rand.New(rand.NewPCG(8, uint64(n)))
			// spots returns a cell's corners, or the middles of its sides, by place.
			spots := func(c cell) map[int]geom.Vec2 {
				all, corners := map[int]geom.Vec2{}, g.Outline(nil, c)
				for i, p := range corners {
					if kind != autotile.Corners {
						p = p.Lerp(corners[(i+1)%6], 0.5)
					}
					all[placeAt(p.Sub(g.Center(c)))] = p
				}
				return all
			}
			painted, used := map[cell]bool{}, map[tilemap.Tile]bool{}
			for range 100 {
				s, on := autotile.Stroke{Map: e, Cell: cell{X: random.IntN(6) - 3, Y: random.IntN(6) - 3}}, random.IntN(5) > 1
				own, place := spots(s.Cell), random.IntN(8)
				if _, has := own[place]; kind != autotile.Corners {
					painted[s.Cell] = on
				} else if has {
					s.Place, painted[rounded(own[place])] = autotile.Place(place+1), on
				} else {
					for _, p := range own {
						painted[rounded(p)] = on
					}
				}
				stroke(t, brush, s, on)
				l := layerOf(t, app, e)
				for i := range 64 {
					c, id, bit := cell{X: i%8 - 4, Y: i/8 - 4}, 0, 1
					for place, own := 0, spots(c); place < 8; place++ {
						p, has := own[place]
						if has && (kind == autotile.Corners && painted[rounded(p)] || kind != autotile.Corners && painted[g.CellAt(p.Add(p).Sub(g.Center(c)))]) {
							id += bit
						}
						if has {
							bit *= 2
						}
					}
					want := tilemap.Tile(id + 1)
					if kind == autotile.Corners && id == 0 || kind != autotile.Corners && !painted[c] {
						want = 0
					}
					if used[want] = true; l.Tile(c) != want {
						t.Fatalf("in %+v, kind %d gives %v tile %d, want %d", g, kind, c, l.Tile(c), want)
					}
				}
			}
			if len(used) < 40 {
				t.Errorf("only %d tiles have been tried", len(used))
			}
		}
		e := app.World().Spawn(maptest.Map(), autotile.Terrains{List: []autotile.Terrain{{Layout: autotile.Listed, Table: []autotile.Entry{{Mask: 5}}}}})
		if err := autotile.NewBrush(app.World()).Paint(autotile.Stroke{Map: e}); err == nil || !strings.Contains(err.Error(), "have only the places") {
			t.Errorf("a side that hexagons lack gives %v", err)
		}
	}
}

// The set has only half of its tiles, so the rest must be mirrored, which on a diamond moves other corners than on a square.
func TestWangSetsFitAsTheyAreDrawn(t *testing.T) {
	for n, g := range maptest.Geometries()[1:] {
		set := complete(false, true, []uint8{0, 1}, func(id [8]uint8) bool { return id[1] >= id[5] && id[7] >= id[3] })
		set.MayFlipX, set.MayFlipY, set.MayTurn = true, true, true
		app := maptest.Start(t, nil, packages(g, set, 0)...)
		e := app.World().Spawn(maptest.Map())
		brush, random, painted := autotile.NewBrush(app.World()), rand.New(rand.NewPCG(9, uint64(n))), map[cell]bool{}
		// A diamond's corners are half way to the cells beyond them. On a hexagon, two of those points are the middles of sides.
		right, up := geom.Vec2{X: g.Width / 2}, geom.Vec2{Y: g.Height / 2}
		if g.StaggerX {
			right.X += g.Side / 2
		} else {
			up.Y += g.Side / 2
		}
		corners := map[int]geom.Vec2{1: right, 3: up.Scale(-1), 5: right.Scale(-1), 7: up}
		for range 60 {
			at, place, on := cell{X: random.IntN(4) - 2, Y: random.IntN(4) - 2}, 1+2*random.IntN(4), random.IntN(3) > 0
			stroke(t, brush, autotile.Stroke{Map: e, Cell: at, Place: autotile.Place(place + 1)}, on)
			painted[rounded(g.Center(at).Add(corners[place]))] = on
			l := layerOf(t, app, e)
			for i := range 64 {
				c, colours := cell{X: i%8 - 4, Y: i/8 - 4}, [8]uint8{}
				tile, mirror := l.Tile(c), geom.Vec2{X: 1, Y: 1}
				if tile != 0 {
					colours = set.WangSets[0].Tiles[tile.Plain()-1].Colors
				}
				if tile&tilemap.FlipX != 0 {
					mirror.X = -1
				}
				if tile&tilemap.FlipY != 0 {
					mirror.Y = -1
				}
				for place, way := range corners {
					if tile&tilemap.Transpose != 0 || painted[rounded(g.Center(c).Add(way.Mul(mirror)))] != (colours[place] == 1) {
						t.Fatalf("in %+v, %v has tile %x, which is wrong at place %d", g, c, tile, place)
					}
				}
			}
		}
	}
}

func TestATerrainThatIsPaintedOverGetsNewEdges(t *testing.T) {
	app := maptest.Start(t, nil, packages(tilemap.Geometry{Width: 16, Height: 16}, new(tilemap.Tileset), side)...)
	e := app.World().Spawn(maptest.Map(), autotile.Terrains{List: []autotile.Terrain{
		{Name: "river", Kind: autotile.Edges, Layout: autotile.Clockwise}, {Name: "road", Kind: autotile.Edges, Layout: autotile.Clockwise, First: 100},
	}})
	brush := autotile.NewBrush(app.World())
	stroke(t, brush, autotile.Stroke{Map: e, Terrain: "river", Width: 3}, true)
	stroke(t, brush, autotile.Stroke{Map: e, Terrain: "road", Cell: cell{X: 1}}, true)
	l := layerOf(t, app, e)
	if got := []tilemap.Tile{l.Tile(cell{}), l.Tile(cell{X: 1}), l.Tile(cell{X: 2})}; !slices.Equal(got, []tilemap.Tile{1, 101, 1}) {
		t.Errorf("the tiles are %v, and each should stand alone", got)
	}
}
