package collision_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/maptest"
	"github.com/weft-engine/weft/packages/tilemap/solids"
	"github.com/weft-engine/weft/packages/tilemap/solids/collision"
	"github.com/weft-engine/weft/systems/transform"
)

type vec = geom.Vec2

// In these maps 1 is solid, 2 is a slope, 3 is one-way, 4 is ice and 5 is water.
func packages(g tilemap.Geometry, layers ...*tilemap.Layer) []core.Package {
	slope := tilemap.TileShape{Shape: tilemap.Shape{Kind: tilemap.Polygon, Points: []vec{{}, {X: 16}, {X: 16, Y: 16}}}}
	return []core.Package{collision.Package{}, maptest.Game{Source: &tilemap.Source{
		Tilesets: []*tilemap.Tileset{{Width: 16, Height: 16, Count: 9, Tiles: map[int]*tilemap.TileInfo{
			0: {Class: "solid"}, 1: {Shapes: []tilemap.TileShape{slope}}, 2: {Class: "oneWay"}, 3: {Class: "ice"}, 4: {Class: "water"},
		}}},
		Levels: []*tilemap.Level{{Geometry: g, Layers: layers}},
	}}}
}

func square(rows ...string) []core.Package {
	return packages(tilemap.Geometry{Width: 16, Height: 16}, maptest.Draw("a", rows...))
}

func get[T any](app *core.App, e archetypes.Entity) T {
	v, _ := archetypes.NewReader[T](app.World()).Get(e)
	return v
}

func colliders(app *core.App) map[archetypes.Entity][]vec {
	all := map[archetypes.Entity][]vec{}
	for r := range archetypes.NewRows[struct {
		Entity  archetypes.Entity
		Outline *physics.Outline `weft:"read"`
	}](app.World()).All() {
		all[r.Entity] = r.Outline.Points
	}
	return all
}

func near(a, b, tolerance float32) bool { return fmath.Abs(a-b) <= tolerance }

func TestNothingCatchesOnAFloor(t *testing.T) {
	floor := strings.Repeat("1", 40) + strings.Repeat("4", 10) + strings.Repeat("1", 50)
	for _, speed := range []float32{310, -470} {
		app := maptest.Start(t, nil, square(floor, floor)...)
		w := app.World()
		w.Spawn(maptest.Map(), collision.FromTiles{More: []collision.Surface{{Tiles: solids.Filter{Marks: []string{"ice"}}, Friction: -1}}})
		start := 800 - speed*1.3
		hero := w.Spawn(transform.Position{X: start, Y: 12}, physics.Character{}, physics.Collider{Width: 12, Height: 24, Layers: 2, Mask: 1})
		// Its weight presses it into the floor, as it takes to catch on a seam.
		crate := w.Spawn(transform.Position{X: start, Y: 7}, physics.Body{}, physics.GravityScale{Scale: 8}, physics.Collider{Width: 14, Height: 14, Layers: 4, Mask: 1})
		maptest.Step(t, app, 20)
		maptest.Must(t, archetypes.NewAccessor[physics.Velocity](w).Set(crate, physics.Velocity{X: speed}))
		for tick := range 150 {
			maptest.Must(t, archetypes.NewAccessor[physics.Character](w).Set(hero, physics.Character{Velocity: vec{X: speed}}))
			maptest.Step(t, app, 1)
			if f := get[physics.Footing](app, hero); !f.Grounded || f.Wall != 0 || !near(f.Moved.X, speed/60, 0.01) || !near(f.Moved.Y, 0, 0.01) {
				t.Fatalf("at tick %d the character has %+v", tick, f)
			}
			if v := get[physics.Velocity](app, crate); !near(v.X, speed, 0.1) || !near(v.Y, 0, 10) {
				t.Fatalf("at tick %d the crate, at %v, moves at %v", tick, get[transform.Position](app, crate), v)
			}
		}
	}
}

func TestSlopesLedgesAndWater(t *testing.T) {
	app := maptest.Start(t, nil, square(
		".....2111.333..55",
		"....21111......55",
		"11111111111111111")...)
	w := app.World()
	w.Spawn(maptest.Map(), collision.FromTiles{More: []collision.Surface{{Tiles: solids.Filter{Marks: []string{"water"}}, Sensor: true}}})
	body := physics.Collider{Shape: physics.Capsule, Width: 8, Height: 16}
	climber, jumper := w.Spawn(transform.Position{X: 20, Y: -24}, physics.Character{}, body), w.Spawn(transform.Position{X: 184, Y: -24}, physics.Character{Velocity: vec{Y: 320}}, body)
	for range 60 {
		maptest.Must(t, archetypes.NewAccessor[physics.Character](w).Set(climber, physics.Character{Velocity: vec{X: 110}}))
		maptest.Step(t, app, 1)
	}
	for _, e := range []archetypes.Entity{climber, jumper} {
		if at := get[transform.Position](app, e); !near(at.Y, 8, 0.6) || !get[physics.Footing](app, e).Grounded {
			t.Errorf("%v is at %v, not standing on top", e, at)
		}
	}
	found := physics.NewSpace(w).At(nil, vec{X: 250, Y: -20}, physics.Filter{Sensors: true})
	if len(found) != 1 || !get[physics.Collider](app, found[0]).Sensor {
		t.Errorf("in the water are %v", found)
	}
}

func TestABallStaysInAPitThatFollowsItsMap(t *testing.T) {
	for _, g := range maptest.Geometries() {
		l := &tilemap.Layer{}
		for i := range 100 {
			l.Tiles.Set(tilemap.Cell{X: i%10 - 5, Y: i/10 - 5}, 1)
		}
		l.Tiles.Set(tilemap.Cell{}, 0)
		app := maptest.Start(t, nil, packages(g, l)...)
		w, m := app.World(), maptest.Map()
		m.Centered = true
		e := w.Spawn(m, collision.FromTiles{}, transform.Rotation{Angle: 0.3}, transform.Scale{X: -2, Y: 2})
		maptest.Step(t, app, 1)
		maptest.Must(t, archetypes.NewAccessor[transform.Position](w).Set(e, transform.Position{X: 900, Y: 70}))
		layer, err := tilemap.NewTiles(w).Layer(e, "")
		maptest.Must(t, err)
		ball := w.Spawn(transform.Position(layer.Center(tilemap.Cell{})), physics.Body{}, physics.Velocity{X: 900, Y: 400},
			physics.Collider{Shape: physics.Circle, Radius: 4, Bounce: 0.9})
		maptest.Step(t, app, 120)
		if at := get[transform.Position](app, ball); layer.CellAt(vec(at)) != (tilemap.Cell{}) {
			t.Errorf("in %+v the ball has gone to %v", g, at)
		}
	}
}

func TestAnEditReplacesOnlyItsChunks(t *testing.T) {
	app := maptest.Start(t, nil, square("", strings.Repeat("1", 128))...)
	e := app.World().Spawn(maptest.Map(), collision.FromTiles{})
	maptest.Step(t, app, 1)
	replaced := func(x, y, tile int) (chunks []int) {
		before := colliders(app)
		_, err := app.Call("tilemap.set", map[string]any{"map": e, "x": x, "y": y, "tile": tile})
		maptest.Must(t, err)
		maptest.Step(t, app, 1)
		after := colliders(app)
		for old, points := range before {
			if after[old] == nil {
				chunks = append(chunks, int(geom.Bounds(points).Center().X/512))
			}
		}
		slices.Sort(chunks)
		return slices.Compact(chunks)
	}
	for _, c := range []struct {
		x, y, tile int
		want       []int
	}{{40, 0, 1, []int{1}}, {64, 1, 0, []int{1, 2}}, {10, 0, 9, nil}} {
		if got := replaced(c.x, c.y, c.tile); !slices.Equal(got, c.want) {
			t.Errorf("an edit at (%d, %d) replaces chunks %v, want %v", c.x, c.y, got, c.want)
		}
	}
	maptest.Steady(t, app)
}

func shapes(app *core.App) [][]vec {
	return slices.SortedFunc(maps.Values(colliders(app)), func(a, b []vec) int {
		return slices.CompareFunc(a, b, func(p, q vec) int { return slices.Compare([]float32{p.X, p.Y}, []float32{q.X, q.Y}) })
	})
}

func TestEditsSurviveSnapshotsAndDumps(t *testing.T) {
	list := packages(tilemap.Geometry{Width: 16, Height: 16}, maptest.Draw("a", "111"), &tilemap.Layer{Name: "b", Geometry: tilemap.Geometry{Width: 8, Height: 8}})
	app := maptest.Start(t, nil, list...)
	w := app.World()
	e := w.Spawn(maptest.Map(), collision.FromTiles{})
	play := func(app *core.App, seed uint64) uint64 {
		random, tiles := rand.New(rand.NewPCG(seed, 0)), tilemap.NewTiles(app.World())
		for range 40 {
			at := tilemap.Cell{X: random.IntN(8) - 4, Y: random.IntN(8) - 4}
			maptest.Must(t, tiles.Set(e, []string{"a", "b"}[random.IntN(2)], at, tilemap.Tile(random.IntN(4))))
			maptest.Step(t, app, random.IntN(2))
		}
		maptest.Step(t, app, 1)
		return maptest.Hash(t, app)
	}
	play(app, 1)
	var snapshot archetypes.Snapshot
	maptest.Must(t, w.Snapshot(&snapshot))
	saved, want := maptest.Carry(t, app, list...), play(app, 2)
	play(app, 3)
	maptest.Must(t, w.Restore(&snapshot))
	if rewound, loaded := play(app, 2), play(saved, 2); rewound != want || loaded != want {
		t.Errorf("the hash is %x; after a rewind %x, and in another game %x", want, rewound, loaded)
	}
	maptest.Reopen(t, app, list...)

	edited := shapes(app)
	for name, toggle := range map[string][2]func() error{
		"removed":  {func() error { return archetypes.NewAccessor[collision.FromTiles](w).Remove(e) }, func() error { return w.Add(e, collision.FromTiles{}) }},
		"disabled": {func() error { return w.Add(e, archetypes.Disabled{}) }, func() error { return archetypes.NewAccessor[archetypes.Disabled](w).Remove(e) }},
	} {
		maptest.Must(t, toggle[0]())
		if maptest.Step(t, app, 1); len(colliders(app)) > 0 {
			t.Errorf("a map that is %s keeps its colliders", name)
		}
		maptest.Must(t, toggle[1]())
		if maptest.Step(t, app, 1); len(edited) == 0 || !slices.EqualFunc(shapes(app), edited, slices.Equal) {
			t.Errorf("made afresh after being %s, the colliders differ from those that followed the edits", name)
		}
	}
}

func TestAReplacedSourceReplacesTheColliders(t *testing.T) {
	app := maptest.Start(t, nil, square("1.1"+strings.Repeat(".", 40)+"1")...)
	app.World().Spawn(maptest.Map(), collision.FromTiles{})
	maptest.Step(t, app, 1)
	assets.NewOf[tilemap.Source](app.World()).Add("map", square("111")[1].(maptest.Game).Source)
	maptest.Step(t, app, 2)
	if got := shapes(app); len(got) != 1 || geom.Bounds(got[0]).Size() != (vec{X: 48, Y: 16}) {
		t.Errorf("the outlines are %v", got)
	}
}

func TestAnUnknownLayerIsReportedOnce(t *testing.T) {
	app := maptest.Start(t, nil, packages(tilemap.Geometry{Width: 16, Height: 16}, maptest.Draw("walls", "1"))...)
	app.World().Spawn(maptest.Map(), collision.FromTiles{Surface: collision.Surface{Tiles: solids.Filter{Layers: []string{"wals"}}}})
	maptest.Must(t, app.Step(3))
	if errs := app.Errors(); len(errs) != 1 || !strings.Contains(errs[0].Error(), `no layer "wals"; did you mean "walls"?`) {
		t.Errorf("the errors are %v", errs)
	}
}

func TestOnlyAMarkThatLooksMisspeltIsReported(t *testing.T) {
	app := maptest.Start(t, nil, square("1")...)
	app.World().Spawn(maptest.Map(), collision.FromTiles{More: []collision.Surface{
		{Tiles: solids.Filter{Marks: []string{"lava"}}}, {Tiles: solids.Filter{Marks: []string{"Water", "waters"}}}, {Tiles: solids.Filter{Marks: []string{"watter"}}},
	}})
	maptest.Must(t, app.Step(3))
	if errs := app.Errors(); len(errs) != 1 || !strings.Contains(errs[0].Error(), `marked "watter"; did you mean "water"?`) {
		t.Errorf("the errors are %v", errs)
	}
}
