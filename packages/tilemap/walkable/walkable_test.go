package walkable_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/navigation"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/maptest"
	"github.com/weft-engine/weft/packages/tilemap/solids"
	"github.com/weft-engine/weft/packages/tilemap/walkable"
	"github.com/weft-engine/weft/systems/transform"
)

// In these maps 1 is plain, 2 is a wall, 3 costs 5 and 4 is mud.
func packages(g tilemap.Geometry, columns, rows int, layers ...*tilemap.Layer) []core.Package {
	return []core.Package{walkable.Package{}, maptest.Game{Source: &tilemap.Source{
		Tilesets: []*tilemap.Tileset{{Width: 16, Height: 16, Count: 4, Tiles: map[int]*tilemap.TileInfo{
			1: {Class: "solid"}, 2: {Properties: schema.ValueOf(map[string]any{"cost": 5})}, 3: {Class: "mud"},
		}}},
		Levels: []*tilemap.Level{{Geometry: g, Columns: columns, Rows: rows, Layers: layers}},
	}}}
}

func TestCostsFollowEdits(t *testing.T) {
	const columns, rows = 35, 6
	for i, g := range maptest.Geometries() {
		list := packages(g, columns, rows, maptest.Draw("floor", slices.Repeat([]string{strings.Repeat("1", columns)}, rows)...), &tilemap.Layer{Name: "over"})
		app := maptest.Start(t, nil, list...)
		w, random := app.World(), rand.New(rand.NewPCG(3, uint64(i)))
		e := w.Spawn(maptest.Map(), transform.Position{X: 50, Y: 20}, transform.Rotation{Angle: 0.4}, transform.Scale{X: 2, Y: -1},
			walkable.FromTiles{Cost: 2, NeedsFloor: true, Costs: []walkable.Cost{{Tiles: solids.Filter{Marks: []string{"mud"}}, Cost: 9}}})
		tiles := tilemap.NewTiles(w)
		check := func() {
			t.Helper()
			maptest.Step(t, app, 1)
			v, _ := tiles.Of(e)
			floor, over := v.LayerAt(0), v.LayerAt(1)
			want := func(c tilemap.Cell) uint8 {
				both := []tilemap.Tile{floor.Tile(c), over.Tile(c)}
				for _, rule := range [][2]uint8{{2, 0}, {4, 9}, {3, 5}} {
					if both[0] != 0 && slices.Contains(both, tilemap.Tile(rule[0])) {
						return rule[1]
					}
				}
				return uint8(2 * min(both[0], 1))
			}
			grid := archetypes.Resource[navigation.Grid](w)
			nodes, edges, walls := archetypes.Resource[navigation.Graph](w).Parts()
			var steps, sides int
			for n := range columns * rows {
				c := tilemap.Cell{X: n % columns, Y: n / columns}
				if g.Orientation <= tilemap.Isometric {
					if grid.Cost(c.X, c.Y) != want(c) || grid.Center(c.X, c.Y).Sub(floor.Center(c)).Length() > 0.01 {
						t.Fatalf("in %+v, %v costs %d at %v; want %d at %v", g, c, grid.Cost(c.X, c.Y), grid.Center(c.X, c.Y), want(c), floor.Center(c))
					}
					continue
				} else if slices.ContainsFunc(nodes, func(p geom.Vec2) bool { return p.Sub(floor.Center(c)).Length() < 0.01 }) != (want(c) != 0) {
					t.Fatalf("in %+v, %v costs %d, and its node does not agree", g, c, want(c))
				}
				for _, other := range g.Neighbors(nil, c, false) {
					if want(c) != 0 && want(other) == 0 {
						sides++
					}
				}
				for _, other := range g.Neighbors(nil, c, true) {
					// A step is allowed if all that is around its middle is open.
					middle := g.Center(c).Lerp(g.Center(other), 0.5)
					if !slices.ContainsFunc([]geom.Vec2{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}}, func(d geom.Vec2) bool { return want(g.CellAt(middle.Add(d))) == 0 }) {
						steps++
					}
				}
			}
			if 2*len(edges) != steps {
				t.Fatalf("in %+v there are %d edges, want %d", g, len(edges), steps/2)
			}
			if len(walls) != sides {
				t.Fatalf("in %+v there are %d walls, want %d", g, len(walls), sides)
			}
			for _, wall := range walls {
				for _, end := range []geom.Vec2{wall.From, wall.To} {
					if !slices.ContainsFunc(g.Outline(nil, floor.CellAt(wall.From.Lerp(wall.To, 0.5))), func(p geom.Vec2) bool { return floor.Pose.Apply(p).Sub(end).Length() < 0.01 }) {
						t.Fatalf("in %+v, %+v is no side of a cell", g, wall)
					}
				}
			}
			for _, edge := range edges {
				if sum := want(floor.CellAt(nodes[edge.From])) + want(floor.CellAt(nodes[edge.To])); 2*edge.Cost != float32(sum) {
					t.Fatalf("in %+v, %+v should cost half of %d", g, edge, sum)
				}
			}
		}
		edit := func() {
			for range 40 {
				at := tilemap.Cell{X: random.IntN(columns), Y: random.IntN(rows)}
				maptest.Must(t, tiles.Set(e, []string{"floor", "over"}[random.IntN(2)], at, tilemap.Tile(random.IntN(5))))
			}
			check()
		}
		check()
		edit()
		var snapshot archetypes.Snapshot
		maptest.Must(t, w.Snapshot(&snapshot))
		edit()
		maptest.Must(t, w.Restore(&snapshot))
		check()
		maptest.Must(t, w.Add(e, transform.Position{X: -300}))
		edit()
		if i < 4 {
			maptest.Reopen(t, app, list...)
			maptest.Steady(t, app)
		}
		maptest.Must(t, w.Despawn(e))
		if maptest.Step(t, app, 1); !archetypes.Resource[navigation.Grid](w).Empty() || !archetypes.Resource[navigation.Graph](w).Empty() {
			t.Errorf("in %+v, navigation outlives the map", g)
		}
	}
}

func TestAnAgentWalksRoundAWall(t *testing.T) {
	for _, g := range maptest.Geometries()[:4] {
		app := maptest.Start(t, nil, packages(g, 7, 9, maptest.Draw("a", "", "", "", "222222", "222222"))...)
		w := app.World()
		e := w.Spawn(maptest.Map(), walkable.FromTiles{})
		layer, err := tilemap.NewTiles(w).Layer(e, "")
		maptest.Must(t, err)
		goal := tilemap.Cell{X: 1, Y: 7}
		agent := w.Spawn(transform.Position(layer.Center(tilemap.Cell{X: 1, Y: 1})), navigation.Agent{Speed: 200, Radius: 2, Goal: layer.Center(goal)})
		var at tilemap.Cell
		for range 200 {
			maptest.Step(t, app, 1)
			p, _ := archetypes.NewReader[transform.Position](w).Get(agent)
			if at = layer.CellAt(geom.Vec2(p)); layer.Tile(at) != 0 || !layer.Contains(at) {
				t.Fatalf("in %+v the agent is in %v", g, at)
			}
		}
		if at != goal {
			t.Errorf("in %+v the agent ends in %v", g, at)
		}
	}
}

func TestAnEndlessMapGrows(t *testing.T) {
	app := maptest.Start(t, nil, packages(tilemap.Geometry{Width: 16, Height: 16}, 0, 0, maptest.Draw("a", "13"))...)
	w := app.World()
	e := w.Spawn(maptest.Map(), walkable.FromTiles{})
	maptest.Step(t, app, 1)
	maptest.Must(t, tilemap.NewTiles(w).Set(e, "a", tilemap.Cell{X: -1, Y: -1}, 3))
	maptest.Step(t, app, 1)
	if grid := archetypes.Resource[navigation.Grid](w); grid.Layout().Width != 64 || grid.Cost(grid.Cell(geom.Vec2{X: -8, Y: 8})) != 5 || grid.Cost(grid.Cell(geom.Vec2{X: 24, Y: -8})) != 5 {
		t.Errorf("the grid is %+v, or has the wrong costs", grid.Layout())
	}
	maptest.Must(t, tilemap.NewTiles(w).Set(e, "a", tilemap.Cell{X: 5000}, 1))
	maptest.Must(t, app.Step(3))
	if errs := app.Errors(); len(errs) != 1 || !strings.Contains(errs[0].Error(), "each side must be from 0 to 4096") {
		t.Errorf("the errors are %v", errs)
	}
}
