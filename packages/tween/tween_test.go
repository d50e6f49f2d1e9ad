package tween_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/tween"
	"github.com/weft-engine/weft/packages/tween/ease"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

type Thing struct {
	N      float32
	Health int16 `weft:"min=0,max=100"`
	Score  int64
	Color  core.Color
	Points []geom.Vec2
	Pair   [2]uint8
	Inner  *struct{ Depth float64 }
	Label  string
}

type (
	Weather struct{ Rain float32 }
	Volume  struct{ Level float32 }
)

type game func(*core.Registrar)

func (game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{tween.Package{}, transform.Package{}}}
}

func (g game) Register(r *core.Registrar) { g(r) }

type rig struct {
	*core.App
	*tween.Player
	t      testing.TB
	events []string
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t testing.TB, flags ...string) *rig {
	g := &rig{t: t}
	app, err := core.New(flags, game(func(r *core.Registrar) {
		r.TickRate(10)
		core.Component[Thing](r)
		core.Resource(r, Weather{})
		core.Resource(r, Volume{}, core.Privileged())
		r.System(phases.Animation, func(now core.Time, finished *archetypes.Receiver[tween.Finished]) {
			for _, f := range finished.Read() {
				if f.Name != "" {
					g.events = append(g.events, fmt.Sprint(f.Name, "@", now.Tick, " ", f.Last))
				}
			}
		})
	}))
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	g.App, g.Player = app, tween.NewPlayer(app.World())
	return g
}

func get[T any](g *rig, e archetypes.Entity) T {
	v, _ := archetypes.NewReader[T](g.World()).Get(e)
	return v
}

func (g *rig) follow(e archetypes.Entity, want ...float32) {
	g.t.Helper()
	var got []float32
	for range want {
		must(g.t, g.Step(1))
		got = append(got, get[Thing](g, e).N)
	}
	if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
		g.t.Errorf("got %v, want %v; errors: %v", got, want, g.Errors())
	}
}

const n = "game.Thing.n"

var num = tween.Number

func TestValuesTickByTick(t *testing.T) {
	type chain = []tween.Tween
	for name, c := range map[string]struct {
		chain  chain
		values []float32
		events string
	}{
		"to":      {chain{{To: num(6), Seconds: 0.4}}, []float32{3, 4, 5, 6, 6}, "a@4 true"},
		"from":    {chain{{From: num(6), Seconds: 0.2}}, []float32{4, 2, 2}, "a@2 true"},
		"by":      {chain{{From: num(10), By: num(2), Seconds: 0.2, Delay: 0.2}}, []float32{2, 10, 11, 12}, "a@4 true"},
		"eased":   {chain{{To: num(6), Seconds: 0.2, Ease: ease.InQuad.Curve()}}, []float32{3, 6}, "a@2 true"},
		"instant": {chain{{To: num(6), Seconds: float32(math.NaN())}}, []float32{6}, "a@1 true"},
		"repeat":  {chain{{To: num(7), Seconds: 0.25, Repeat: 1}}, []float32{4, 6, 3, 5, 7, 7}, "a@5 true"},
		"yoyo":    {chain{{To: num(4), Seconds: 0.2, Yoyo: true, Repeat: 1}}, []float32{3, 4, 3, 2, 3, 4, 3, 2, 2}, "a@8 true"},
		"forever": {chain{{To: num(4), Seconds: 0.2, Yoyo: true, Repeat: tween.Forever}}, []float32{3, 4, 3, 2, 3, 4, 3, 2, 3}, ""},
		"carry":   {chain{{To: num(5), Seconds: 0.15}, {By: num(-3), Seconds: 0.15}}, []float32{4, 4, 2, 2}, "a@2 false,a@3 true"},
		"with": {
			chain{{Seconds: 0.3}, {To: num(3), Seconds: 0.1, Join: tween.With, Name: "b"}, {To: num(5), Seconds: 0.2, Name: "c"}},
			[]float32{3, 3, 3, 4, 5}, "b@1 false,a@3 false,c@5 true",
		},
		"loops":      {chain{{By: num(2), Seconds: 0.2, Loops: 1}}, []float32{3, 4, 5, 6, 6}, "a@2 false,a@4 true"},
		"fast loops": {chain{{By: num(1), Seconds: 0.025, Loops: 4}}, []float32{6, 7}, strings.Repeat("a@1 false,", 4) + "a@2 true"},
	} {
		t.Run(name, func(t *testing.T) {
			g := start(t)
			e := g.World().Spawn(Thing{N: 2})
			for i := range c.chain {
				if tw := &c.chain[i]; tw.From != tw.To || tw.By != tw.To {
					tw.Field = n
				}
			}
			c.chain[0].Name = "a"
			g.Start(e, c.chain...)
			g.follow(e, c.values...)
			if got := strings.Join(g.events, ","); got != c.events || g.Running(e, "") != (got == "") {
				t.Errorf("events %q, want %q; running: %v", got, c.events, g.Running(e, ""))
			}
		})
	}
}

func TestEveryKindOfField(t *testing.T) {
	g := start(t)
	e := g.World().Spawn(transform.Rotation{Angle: 3}, transform.Position{X: 1, Y: 1},
		Thing{Health: 90, Points: make([]geom.Vec2, 3), Inner: &struct{ Depth float64 }{}})
	for path, to := range map[string]tween.Value{
		"game.Thing.health": num(300), "game.Thing.score": num(2e10 + 2), "game.Thing.points[2]": tween.Vector(2, 4),
		"game.Thing.points.0.Y": num(8), "game.Thing.pair": tween.List(5, 255), "game.Thing.inner.depth": num(0.2),
		"game.Thing.color": tween.Color(core.Color{R: 1, A: 1}), "transform.Scale.x": num(3), "transform.Scale.y": num(5),
	} {
		g.Start(e, tween.Tween{Field: path, To: to, Seconds: 0.2})
	}
	g.Start(e, tween.Tween{Field: "game.Thing.color.a", To: num(0.5), From: num(1), Seconds: 0.2})
	g.Start(e, tween.Tween{Field: "transform.Rotation", To: num(-3), Shortest: true, Seconds: 0.2})
	g.Start(0, tween.Tween{Field: "game.Weather.rain", To: num(1), Seconds: 0.2})
	_, err := g.Call("tween.start", map[string]any{"entity": e, "field": "transform.Position", "to": map[string]any{"y": 5}, "seconds": 0.2})
	must(t, err)
	must(t, g.Step(1))
	v := get[Thing](g, e)
	got := fmt.Sprintf("%v %v %.3g %v %.3g %.3g %.3g %.3g %.3g %.3g %.3g", v.Health, v.Score/1000, v.Points, v.Pair[1], v.Inner.Depth, v.Color.R, v.Color.A,
		get[transform.Scale](g, e), get[transform.Rotation](g, e), get[transform.Position](g, e), *archetypes.Resource[Weather](g.World()))
	if want := "100 10000000 [{0 4} {0 0} {1 2}] 128 0.1 0.5 0.75 {2 3} {3.14} {1 3} {0.5}"; got != want {
		t.Errorf("halfway: %s\nwant     %s; %v", got, want, g.Errors())
	}
	must(t, g.Step(1))
	if v = get[Thing](g, e); v.Score != 2e10+2 || v.Inner.Depth != 0.2 || v.Pair != [2]uint8{5, 255} || get[transform.Rotation](g, e).Angle != -3 {
		t.Errorf("it ends at %+v", v)
	}
}

func TestCancelFinishReplaceAndPause(t *testing.T) {
	g := start(t)
	e := g.World().Spawn(Thing{})
	g.Start(e, tween.Tween{Field: n, To: num(10), Seconds: 1, Name: "a"}, tween.Tween{Field: n, To: num(99)})
	g.follow(e, 1, 2)
	g.Start(e, tween.Tween{Field: n, To: num(0), Seconds: 1, Name: "a"})
	g.follow(e, 1.8)
	g.Cancel(e, n)
	g.follow(e, 1.8, 1.8)
	g.Start(e, tween.Tween{Field: n, To: num(10), Seconds: 9, Repeat: tween.Forever, Loops: tween.Forever, Name: "b"}, tween.Tween{Field: n, By: num(1), Delay: 5})
	g.Finish(e, "b")
	g.follow(e, 11, 11)
	if got := strings.Join(g.events, ","); got != "b@6 false,b@6 true" {
		t.Errorf("events %q", got)
	}
	archetypes.Resource[core.Pace](g.World()).Paused = true
	g.Start(e, tween.Tween{Field: n, By: num(2), Seconds: 0.2, WhilePaused: true})
	g.Start(e, tween.Tween{Field: n, To: num(0)})
	g.follow(e, 12, 13, 13)
	archetypes.Resource[core.Pace](g.World()).Paused = false
	g.follow(e, 0)
	g.Start(e, tween.Tween{Field: n, By: num(1), Loops: tween.Forever})
	must(t, g.Step(1))
	if got := get[Thing](g, e).N; got < 100 || got > 102 {
		t.Errorf("a loop of no length made %v passes in a tenth of a second", got)
	}
}

func TestMistakesAreReportedOnce(t *testing.T) {
	for want, bad := range map[string]tween.Tween{
		`did you mean "transform.Position"`: {Field: "transform.Positiom.x", To: num(1)},
		`did you mean "transform.Scale"`:    {Field: "Scale.x", To: num(1)},
		`did you mean "health"`:             {Field: "game.Thing.helth", To: num(1)},
		"not a number":                      {Field: "game.Thing.label", To: num(1)},
		`such as "n"`:                       {Field: "game.Thing", To: num(1)},
		"it is a colour":                    {Field: "game.Thing.color", To: num(1)},
		"gives a vector":                    {Field: n, To: tween.Vector(1, 2)},
		"gives NaN":                         {Field: n, To: num(math.NaN())},
		"no such item":                      {Field: "game.Thing.points.0", To: num(1)},
		"no item 2":                         {Field: "game.Thing.pair.2", To: num(1)},
		"privileged":                        {Field: "game.Volume.level", To: num(1)},
		"read-only":                         {Field: "core.Time.delta", To: num(1)},
		"presentation":                      {Field: "transform.PreviousPosition", To: num(1)},
		"both":                              {Field: n, To: num(1), By: num(1)},
		"no field":                          {To: num(1)},
	} {
		g := start(t)
		for range 3 {
			g.World().Spawn(Thing{}, tween.Tweens{List: []tween.Tween{bad}})
			must(t, g.Step(2))
		}
		if errs := g.Errors(); len(errs) != 1 || !strings.Contains(errs[0].Error(), want) {
			t.Errorf("got %v, want %q", errs, want)
		}
	}
}

func busy(g *rig, count int) (e archetypes.Entity) {
	shared := tween.Tweens{List: []tween.Tween{
		{Field: "transform.Position", By: tween.Vector(3, 0.1), Seconds: 0.37, Ease: ease.CubicBezier(0.2, -1, 0.7, 2), Loops: tween.Forever},
		{Field: "game.Thing.color", To: tween.Color(core.RGB(9, 90, 200)), Seconds: 0.23, Join: tween.After, Yoyo: true},
		{Field: n, From: num(1), Seconds: 0.41, Repeat: tween.Forever},
	}}
	for range count {
		e = g.World().Spawn(Thing{}, transform.Position{}, shared)
	}
	return e
}

func (g *rig) dump() string {
	var b bytes.Buffer
	must(g.t, g.Dump(&b))
	return b.String()
}

func TestTweensSurviveSnapshotsAndDumps(t *testing.T) {
	g := start(t)
	e := busy(g, 2)
	must(t, g.Step(2))
	g.Start(e, tween.Tween{Field: "game.Thing.health", To: num(80), Seconds: 3})
	g.Start(0, tween.Tween{Field: "game.Weather.rain", To: num(8), Seconds: 3})
	var s archetypes.Snapshot
	must(t, g.World().Snapshot(&s))
	saved, err := s.MarshalBinary()
	must(t, err)
	file := filepath.Join(t.TempDir(), "a.scene.json")
	must(t, os.WriteFile(file, []byte(g.dump()), 0o600))
	must(t, g.Step(17))
	want := g.dump()

	must(t, g.World().Restore(&s))
	other := start(t)
	read, err := other.World().ReadSnapshot(saved)
	must(t, err)
	must(t, other.World().Restore(read))
	for i, again := range []*rig{g, other, start(t, "--scene", file)} {
		if must(t, again.Step(17)); again.dump() != want || len(again.Errors()) > 0 {
			t.Errorf("way %d gives\n%s\nwant\n%s\n%v", i, again.dump(), want, again.Errors())
		}
	}
}

func TestSteadyTicksAllocateNothing(t *testing.T) {
	if raceDetector {
		t.Skip("the race detector allocates")
	}
	g := start(t)
	e := busy(g, 2000)
	tick := func() {
		g.Start(e, tween.Tween{Field: "transform.Position", To: num(5), Seconds: 0.1})
		must(t, g.Step(10))
	}
	for range 20 {
		tick()
	}
	if allocs := testing.AllocsPerRun(5, tick); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func FuzzStart(f *testing.F) {
	f.Add(`{"field": "game.Thing.points[1].x", "to": [3], "seconds": 0.1, "loops": -1}`)
	f.Add(`{"field": "game.Thing.color", "from": "#123", "by": {"r": 1e300, "g": 0, "b": 0, "a": 9}, "ease": "ease", "yoyo": true}`)
	f.Add(`{"field": "tween.Tweens.list.0.seconds", "to": 1e30, "stage": "running"}`)
	g := start(f)
	f.Fuzz(func(t *testing.T, text string) {
		var args map[string]any
		if json.Unmarshal([]byte(text), &args) != nil || args == nil {
			return
		}
		e := g.World().Spawn(Thing{Points: make([]geom.Vec2, 2)})
		args["entity"] = e
		_, _ = g.Call("tween.start", args)
		must(t, g.Step(3))
		if v := get[Thing](g, e); v.Health < 0 || v.Health > 100 || math.IsNaN(float64(v.N+v.Color.A)) {
			t.Errorf("it wrote %+v", v)
		}
		must(t, g.World().Despawn(e))
	})
}

// A second chain that only waits keeps a row off the short way for lone tweens.
func TestALoneTweenMovesExactlyAsOneInCompany(t *testing.T) {
	g := start(t)
	var pairs [][2]archetypes.Entity
	for i := range 150 {
		one := tween.Tween{
			Field: []string{"game.Thing.n", "game.Thing.health", "game.Thing.color.a"}[i%3], To: tween.Number(float64(i) / 100),
			Seconds: 0.1 + float32(i%13)/7, Delay: float32(i%4) / 9, Ease: ease.Kind(i % 30).Curve(),
			Repeat: int32(i%5 - 1), Loops: int32(i % 2), Yoyo: i%7 < 3, Shortest: i%11 == 0,
		}
		spawn := func(list ...tween.Tween) archetypes.Entity {
			return g.World().Spawn(Thing{N: 7, Health: 90}, tween.Tweens{List: list, Speed: float32(i % 3)})
		}
		pairs = append(pairs, [2]archetypes.Entity{spawn(one), spawn(one, tween.Tween{Seconds: 1000})})
	}
	for tick := range 60 {
		must(t, g.Step(1))
		for i, pair := range pairs {
			if a, b := get[Thing](g, pair[0]), get[Thing](g, pair[1]); a.N != b.N || a.Health != b.Health || a.Color != b.Color {
				t.Fatalf("in tick %d, tween %d gives %+v alone and %+v in company", tick, i, a, b)
			}
		}
	}
	if errs := g.Errors(); len(errs) > 0 || get[Thing](g, pairs[18][0]).N != 0.18 {
		t.Errorf("a tween ends at %v, with %v", get[Thing](g, pairs[18][0]).N, errs)
	}
}
