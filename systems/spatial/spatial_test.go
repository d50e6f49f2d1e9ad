package spatial_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/spatial"
	"github.com/weft-engine/weft/systems/transform"
)

// custom is a package made from a function.
type custom func(r *core.Registrar)

func (custom) Info() core.Info {
	return core.Info{Name: "custom", Needs: []core.Package{spatial.Package{}}}
}
func (c custom) Register(r *core.Registrar) { c(r) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, register custom) *core.App {
	app, err := core.New([]string{"--executor", "parallel"}, register)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return app
}

type item = spatial.Item[Coin]

type coinRow struct {
	Entity archetypes.Entity
	Coin   *Coin `weft:"read"`
}

var inf = float32(math.Inf(1))

// compareWithAScan asks the index and a plain list the same questions.
func compareWithAScan(t *testing.T, r *rand.Rand, g *spatial.Grid[Coin], all []item) {
	byIndex := func(a, b item) int { return cmp.Compare(a.Entity.Index(), b.Entity.Index()) }
	same := func(what string, found func(func(*item) bool), keep func(item) bool) {
		var got []item
		for it := range found {
			got = append(got, *it)
		}
		want := slices.DeleteFunc(slices.Clone(all), func(it item) bool { return !keep(it) })
		if slices.SortFunc(got, byIndex); !slices.Equal(got, want) {
			t.Errorf("%s found %d entities, and a scan %d", what, len(got), len(want))
		}
	}
	slices.SortFunc(all, byIndex)
	for range 8 {
		center := geom.Vec2{X: float32(r.IntN(200) - 100), Y: float32(r.IntN(200) - 100)}
		radius := []float32{0, 5, 13, 80, 1e7, inf}[r.IntN(6)]
		distance := func(it item) float32 { return it.Position.Sub(center).LengthSquared() }
		same("Near", g.Near(center, radius), func(it item) bool { return distance(it) <= radius*radius })
		area := geom.Rect{Min: center, Max: center.Add(geom.Vec2{X: radius, Y: 20})}
		same("Within", g.Within(area), func(it item) bool { return area.Contains(it.Position) })

		want := slices.DeleteFunc(slices.Clone(all), func(it item) bool { return distance(it) > radius*radius })
		slices.SortStableFunc(want, func(a, b item) int { return cmp.Compare(distance(a), distance(b)) })
		got := g.Nearest(center, radius, make([]*item, r.IntN(6)+1))
		if !slices.EqualFunc(got, want[:min(cap(got), len(want))], func(a *item, b item) bool { return *a == b }) {
			t.Errorf("the %d nearest within %v of %v are wrong", cap(got), radius, center)
		}
	}
}

func TestQueriesAgreeWithAScanAsTheWorldChanges(t *testing.T) {
	seeds := 12
	if os.Getenv("WEFT_FULL") != "" {
		seeds *= 20
	}
	for seed := range seeds {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		var checks atomic.Int32
		app := start(t, func(reg *core.Registrar) {
			spatial.Track[Coin](reg, []float32{0.01, 10, 1000}[seed%3])
			// These run at once, and share the index.
			for i := range 3 {
				own := rand.New(rand.NewPCG(uint64(seed), uint64(i)))
				reg.System(phases.ScriptExec, func(index *spatial.Index[Coin], coins *archetypes.Rows[coinRow], global *transform.Global) {
					var all []item
					for row := range coins.All() {
						if pose, _ := global.Of(row.Entity); fmath.Finite(pose.Position.X) && fmath.Finite(pose.Position.Y) {
							all = append(all, item{Value: *row.Coin, Position: pose.Position, Entity: row.Entity})
						}
					}
					compareWithAScan(t, own, index.Current(), all)
					checks.Add(1)
				})
			}
		})
		w := app.World()
		place := func() transform.Position {
			if r.IntN(40) == 0 {
				return transform.Position{X: []float32{inf, inf - inf, 1e15, -3e6}[r.IntN(4)]}
			}
			return transform.Position{X: float32(r.IntN(200) - 100), Y: float32(r.IntN(200) - 100)}
		}
		root := w.Spawn(transform.Position{})
		var s archetypes.Snapshot
		must(t, w.Snapshot(&s))
		for range 25 {
			all := slices.Collect(w.Entities())
			switch e := all[r.IntN(len(all))]; r.IntN(9) {
			case 0, 1:
				for range r.IntN(400) {
					w.Spawn(Coin{r.Int()}, place())
				}
			case 2:
				w.Spawn(Coin{}, place(), transform.Parent{Entity: root})
				w.Spawn(Coin{}, place(), archetypes.Presentation{})
			case 3:
				must(t, w.Add(root, transform.Rotation{Angle: r.Float32()}))
			case 4:
				must(t, w.Add(e, []any{place(), Coin{1}, archetypes.Disabled{}}[r.IntN(3)]))
			case 5:
				if e != root {
					must(t, w.Despawn(e))
				}
			case 6:
				must(t, w.Snapshot(&s))
			case 7:
				must(t, w.Restore(&s))
			}
			must(t, app.Step(1))
		}
		if checks.Load() != 75 {
			t.Errorf("the systems ran %d times", checks.Load())
		}
	}
}

func TestRebuildingAndQueryingAllocateNothing(t *testing.T) {
	found := 0
	app := start(t, func(r *core.Registrar) {
		spatial.Track[Coin](r, 4)
		r.System(phases.ScriptExec, func(index *spatial.Index[Coin], q *archetypes.Query[struct{ Position []transform.Position }]) {
			system := func() {
				for c := range q.Chunks() {
					c.Position[0].X += 100
				}
				g := index.Current()
				for range g.Near(geom.Vec2{X: 50}, 3) {
					found++
				}
				for range g.Within(geom.Rect{Min: geom.Vec2{X: 10}, Max: geom.Vec2{X: 11}}) {
					found++
				}
				var nearest [4]*item
				found += len(g.Nearest(geom.Vec2{}, inf, nearest[:]))
			}
			if n := testing.AllocsPerRun(5, system); n != 0 {
				t.Errorf("they allocate %v times", n)
			}
		})
	})
	for i := range 3000 {
		app.World().Spawn(Coin{}, transform.Position{X: float32(i)})
	}
	if must(t, app.Step(1)); found != 6*(7+2+4) {
		t.Errorf("they found %d", found)
	}
}

func TestTheCommandsSearchIndexedEntities(t *testing.T) {
	app := start(t, func(*core.Registrar) {})
	e := app.World().Spawn(spatial.Indexed{}, transform.Position{X: 3, Y: 4})
	app.World().Spawn(transform.Position{})
	for name, args := range map[string]map[string]any{
		"spatial.near":   {"radius": 5},
		"spatial.within": {"max": map[string]any{"x": 3, "y": 4}},
	} {
		found, err := app.Call(name, args)
		if must(t, err); !slices.Equal(found.([]archetypes.Entity), []archetypes.Entity{e}) {
			t.Errorf("%s found %v", name, found)
		}
	}
}

func TestMistakesStopTheAppByName(t *testing.T) {
	for want, register := range map[string]custom{
		"call spatial.Track":   func(r *core.Registrar) { r.System(phases.ScriptExec, func(*spatial.Index[Coin]) {}) },
		"cell size 0":          func(r *core.Registrar) { spatial.Track[Coin](r, 0) },
		"has an index already": func(r *core.Registrar) { spatial.Track[spatial.Indexed](r, 1) },
	} {
		if _, err := core.New(nil, register); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := core.New(nil, spatial.Package{CellSize: -1}); err == nil || !strings.Contains(err.Error(), "the option CellSize is -1") {
		t.Errorf("got %v, want the option named", err)
	}
}

// A second rebuild would pull the grid from under the first system, which can still be reading it.
func TestSystemsShareOneBuildWhenTheFirstChildArrives(t *testing.T) {
	const coins, mark = 20_000, -1
	var first, second atomic.Int64
	app := start(t, func(r *core.Registrar) {
		spatial.Track[Coin](r, 10)
		r.System(phases.Startup, func(w *archetypes.World) {
			parent := w.Spawn(transform.Position{})
			for i := range coins {
				w.Spawn(Coin{}, transform.Parent{Entity: parent}, transform.Position{X: float32(i)})
			}
		})
		r.System(phases.ScriptExec, func(index *spatial.Index[Coin]) {
			for it := range index.Current().Near(geom.Vec2{}, inf) {
				it.Value.Worth = mark
				first.Add(1)
			}
		})
		r.System(phases.Physics, func(index *spatial.Index[Coin]) {
			for it := range index.Current().Near(geom.Vec2{}, inf) {
				if it.Value.Worth == mark {
					second.Add(1)
				}
			}
		})
	})
	must(t, app.Step(1))
	if first.Load() != coins || second.Load() != coins {
		t.Errorf("the first system marked %d of %d items, and the second saw %d marks", first.Load(), coins, second.Load())
	}
}
