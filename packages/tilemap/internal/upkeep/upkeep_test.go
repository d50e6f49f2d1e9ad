package upkeep_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/maptest"
	"github.com/weft-engine/weft/packages/tilemap/internal/outline"
	"github.com/weft-engine/weft/packages/tilemap/internal/upkeep"
	"github.com/weft-engine/weft/packages/tilemap/solids"
	"github.com/weft-engine/weft/systems/transform"
)

type (
	cell = tilemap.Cell
	// Traced asks for a Part for each outline: of what is solid, of ice beside that, and of water, filled.
	Traced struct{}
	Part   struct {
		Order   int
		Outline outline.Outline
	}
	tracer struct{ keeper *upkeep.Keeper[Traced, Part] }
)

func (*tracer) Info() core.Info {
	return core.Info{Name: "tracer", Needs: []core.Package{tilemap.Package{}}}
}

func (t *tracer) Register(r *core.Registrar) {
	core.Component[Traced](r)
	core.Component[Part](r)
	t.keeper = upkeep.Register(r, t)
}

func (*tracer) Filters(*Traced) []solids.Filter {
	return []solids.Filter{{}, {Marks: []string{"ice"}}, {Marks: []string{"water"}}}
}

func (*tracer) Make(_ *Traced, m *outline.Merger, c tilemap.Chunk) (parts []Part) {
	for i, o := range slices.Concat(m.Outlines(c, 0, 1), m.Outlines(c, 1, 0), m.Filled(c, 2)) {
		parts = append(parts, Part{i, o})
	}
	return parts
}

func (*tracer) Spawn(w *archetypes.World, p Part, parent transform.Parent) { w.Spawn(p, parent) }

const (
	rock tilemap.Tile = iota + 1
	otherRock
	flower
	ledge
	ice
	water
	slope
	pebble
	spike
)

type game struct {
	*core.App
	*tracer
	*tilemap.Tiles
	e archetypes.Entity
}

func start(t *testing.T, g tilemap.Geometry, last tilemap.Tile, layers ...*tilemap.Layer) game {
	shape := func(points ...geom.Vec2) *tilemap.TileInfo {
		return &tilemap.TileInfo{Shapes: []tilemap.TileShape{{Shape: tilemap.Shape{Kind: tilemap.Polygon, Points: points}}}}
	}
	set := &tilemap.Tileset{Width: 16, Height: 16, Count: 9, Tiles: map[int]*tilemap.TileInfo{}}
	for id, info := range []*tilemap.TileInfo{
		{Class: "solid"}, {Class: "solid"}, {}, {Class: "oneWay"}, {Class: "ice"}, {Class: "water"},
		shape(geom.Vec2{}, geom.Vec2{X: 16}, geom.Vec2{X: 16, Y: 16}), shape(geom.Vec2{X: 4, Y: 4}, geom.Vec2{X: 12, Y: 4}, geom.Vec2{X: 8, Y: 12}),
		shape(geom.Vec2{X: -5, Y: 3}, geom.Vec2{X: 21, Y: 1}, geom.Vec2{X: 12, Y: 31}),
	}[:last] {
		set.Tiles[id] = info
	}
	p := new(tracer)
	app := maptest.Start(t, nil, p, maptest.Game{Source: &tilemap.Source{Tilesets: []*tilemap.Tileset{set}, Levels: []*tilemap.Level{{Geometry: g, Layers: layers}}}})
	e := app.World().Spawn(maptest.Map(), Traced{})
	maptest.Step(t, app, 1)
	return game{app, p, tilemap.NewTiles(app.World()), e}
}

// merged runs a tick, and returns how many chunks it worked out.
func (g game) merged(t *testing.T) int {
	before := g.keeper.Merged
	maptest.Step(t, g.App, 1)
	return g.keeper.Merged - before
}

// check compares the entities with what a new merger makes of the whole map.
func (g game) check(t *testing.T) {
	t.Helper()
	var got, want []string
	for r := range archetypes.NewRows[struct{ Part *Part }](g.World()).All() {
		got = append(got, fmt.Sprint(*r.Part))
	}
	v, _ := g.Of(g.e)
	m := outline.NewMerger(v, g.Filters(nil)...)
	for _, c := range m.Chunks() {
		for _, p := range g.Make(nil, m, c) {
			want = append(want, fmt.Sprint(p))
		}
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Fatalf("in %+v the edits have left\n%v\nand the whole map gives\n%v", v.Level.Geometry, got, want)
	}
}

func TestAnEditMergesOnlyWhatDependsOnIt(t *testing.T) {
	floor := &tilemap.Layer{Name: "a"}
	for x := range 96 {
		floor.Tiles.Set(cell{X: x, Y: 40}, rock)
	}
	floor.Tiles.Set(cell{X: 31, Y: 31}, rock)
	g := start(t, tilemap.Geometry{Width: 16, Height: 16}, pebble, floor)
	for _, c := range []struct {
		what string
		at   cell
		tile tilemap.Tile
		want int
	}{
		{"a hole within a chunk", cell{X: 45, Y: 40}, 0, 1},
		{"a hole one cell from the border", cell{X: 62, Y: 40}, 0, 1},
		{"another picture of the same shape", cell{X: 32, Y: 40}, otherRock, 0},
		{"a tile that is not solid", cell{X: 32, Y: 39}, flower, 0},
		{"a tile on a border with nothing across it", cell{X: 32, Y: 50}, rock, 1},
		{"a shape on the border that touches nothing", cell{X: 32, Y: 41}, pebble, 1},
		{"a step at the border, up which the neighbour's floor now leads", cell{X: 32, Y: 39}, rock, 2},
		{"a hole at the border", cell{X: 64, Y: 40}, 0, 2},
		{"a tile that meets another chunk's only at a corner", cell{X: 32, Y: 32}, rock, 1},
		{"a tile that joins those two", cell{X: 32, Y: 31}, rock, 3},
	} {
		maptest.Must(t, g.Set(g.e, "a", c.at, c.tile))
		if got := g.merged(t); got != c.want {
			t.Errorf("%s merges %d chunks, want %d", c.what, got, c.want)
		}
		g.check(t)
	}
	maptest.Steady(t, g.App)
}

func TestEditsGiveWhatTheWholeMapDoes(t *testing.T) {
	rounds := 10
	if os.Getenv("WEFT_FULL") != "" {
		rounds = 200
	}
	square := tilemap.Geometry{Width: 16, Height: 16}
	for n, geometry := range append(maptest.Geometries()[:5], square, square) {
		other := &tilemap.Layer{Name: "b"}
		if n%3 == 2 {
			other.Geometry, other.Offset = tilemap.Geometry{Width: 8, Height: 8}, geom.Vec2{X: 3, Y: -5}
		}
		last := spike - tilemap.Tile(n%2)
		g, random := start(t, geometry, last, &tilemap.Layer{Name: "a"}, other), rand.New(rand.NewPCG(7, uint64(n)))
		// The edits lie along the borders of the four chunks that meet at the origin.
		edit := func() {
			at := cell{X: random.IntN(20) - 10, Y: random.IntN(6) - 3}
			if random.IntN(2) == 0 {
				at.X, at.Y = at.Y, at.X
			}
			tile := tilemap.Tile(random.IntN(int(last) + 1))
			if tile != 0 {
				tile |= tilemap.Tile(random.IntN(8)) * tilemap.Transpose
			}
			maptest.Must(t, g.Set(g.e, []string{"a", "b"}[random.IntN(2)], at, tile))
		}
		for range 70 {
			edit()
		}
		var snapshot archetypes.Snapshot
		for round := range rounds {
			switch round % 10 {
			case 3:
				maptest.Must(t, g.World().Snapshot(&snapshot))
			case 7:
				maptest.Must(t, g.World().Restore(&snapshot))
			}
			for range 1 + random.IntN(2) {
				edit()
			}
			g.merged(t)
			g.check(t)
		}
	}
}

func TestARestoreToTheSameTilesFindsOtherEntities(t *testing.T) {
	g := start(t, tilemap.Geometry{Width: 16, Height: 16}, pebble, maptest.Draw("a", "", "", "", "...111"))
	var snapshot archetypes.Snapshot
	maptest.Must(t, g.World().Snapshot(&snapshot))
	dig := func(tile tilemap.Tile) uint64 {
		maptest.Must(t, g.Set(g.e, "a", cell{X: 4, Y: 3}, tile))
		if n := g.merged(t); n != 1 {
			t.Errorf("%d chunks are merged", n)
		}
		g.check(t)
		return maptest.Hash(t, g.App)
	}
	want := dig(0)
	dig(rock)
	maptest.Must(t, g.World().Restore(&snapshot))
	if got := dig(0); got != want {
		t.Errorf("the hash is %x, and after a restore %x", want, got)
	}
}
