package timeline_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/timeline"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

type Mood uint8

func (Mood) Names() []string { return []string{"calm", "angry"} }

type Actor struct {
	N      float32 `weft:"max=100"`
	Line   string
	Mood   Mood
	Armed  bool
	Color  core.Color
	Next   assets.Handle[timeline.Timeline]
	Friend archetypes.Entity
}

type (
	Weather struct{ Rain int }
	Volume  struct{ Level float32 }
)

type game func(*core.Registrar)

func (game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{timeline.Package{Allow: []string{"game.allowed"}}, transform.Package{}}}
}

func (g game) Register(r *core.Registrar) { g(r) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type rig struct {
	*core.App
	t            testing.TB
	hero, player archetypes.Entity
	log          []string
	quiet        bool
}

type sayArgs struct {
	Who  archetypes.Entity
	Text string
}

func open(t testing.TB, fs fstest.MapFS, flags ...string) *rig {
	g := &rig{t: t}
	app, err := core.New(flags, game(func(r *core.Registrar) {
		r.TickRate(10)
		core.Needed[assets.Library](r).Mount(fs)
		core.Component[Actor](r)
		core.Resource(r, Weather{})
		core.Resource(r, Volume{}, core.Privileged())
		r.Command("say", "", func(a sayArgs, actors *archetypes.Accessor[Actor]) {
			who, _ := actors.Get(a.Who)
			g.log = append(g.log, fmt.Sprintf("%s@%.3g", a.Text, who.N))
		})
		r.Command("count", "", func(a sayArgs, actors *archetypes.Accessor[Actor]) {
			who, _ := actors.Get(a.Who)
			who.N += float32(len(a.Text))
			_ = actors.Set(a.Who, who)
		})
		r.Command("kill", "", func(a sayArgs, c *archetypes.Commands) { c.Despawn(a.Who) })
		r.Command("spawn", "", func(a sayArgs, c *archetypes.Commands) { c.Spawn(core.Name(a.Text), Actor{N: 7}) })
		r.Command("erase", "", func(struct{}) {}, core.Privileged())
		r.Command("allowed", "", func(struct{}) {}, core.Privileged())
		r.System(phases.Animation, func(markers *archetypes.Receiver[timeline.Marker], finished *archetypes.Receiver[timeline.Finished]) {
			if g.quiet {
				return
			}
			for _, m := range markers.Read() {
				g.log = append(g.log, fmt.Sprint(m.Name, ":", m.Skipped))
			}
			for _, f := range finished.Read() {
				g.log = append(g.log, fmt.Sprint("end:", f.Skipped))
			}
		})
	}))
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	g.App = app
	return g
}

func files(text string) fstest.MapFS {
	return fstest.MapFS{"a.timeline.json": {Data: []byte(text)}, "b.timeline.json": {Data: []byte("{}")}}
}

func (g *rig) play(p timeline.Player) *rig {
	all := assets.NewOf[timeline.Timeline](g.World())
	p.Timeline = all.Handle("a.timeline.json")
	_, err := all.Wait(p.Timeline)
	must(g.t, err)
	must(g.t, g.Step(1))
	g.hero = g.World().Spawn(Actor{N: -1}, transform.Position{X: 9, Y: 9})
	p.Roles = []timeline.Role{{Name: "hero", Entity: g.hero}}
	g.player = g.World().Spawn(p)
	return g
}

func get[T any](g *rig, e archetypes.Entity) T {
	v, _ := archetypes.NewReader[T](g.World()).Get(e)
	return v
}

func (g *rig) call(name string, pairs ...any) {
	args := map[string]any{"entity": g.player}
	for i := 0; i < len(pairs); i += 2 {
		args[pairs[i].(string)] = pairs[i+1]
	}
	_, err := g.Call("timeline."+name, args)
	must(g.t, err)
}

// expect runs some ticks, and checks the hero's number and what has fired in them.
func (g *rig) expect(ticks int, n float32, log string) {
	g.t.Helper()
	g.log = nil
	must(g.t, g.Step(ticks))
	if got := get[Actor](g, g.hero).N; math.Abs(float64(got-n)) > 1e-4 || strings.Join(g.log, " ") != log || len(g.Errors()) > 0 {
		g.t.Errorf("got %v and %q, want %v and %q; %v", got, g.log, n, log, g.Errors())
	}
}

const ramp = `{"version": 1, "tracks": [
	{"entity": "hero", "field": "game.Actor.n", "keys": [{"at": 0, "value": 0}, {"at": 1, "value": 10}]},
	{"calls": [
		{"at": 0.5, "command": "game.say", "args": {"who": "hero", "text": "b"}},
		{"at": 0, "command": "game.say", "args": {"who": "hero", "text": "a"}},
		{"at": 0.5, "command": "game.say", "args": {"who": "hero", "text": "c"}},
		{"at": 1, "command": "game.say", "args": {"who": "hero", "text": "d"}}]}],
	"markers": [{"at": 0.8, "name": "m"}]}`

func TestCallsFireOnceAtAnySpeed(t *testing.T) {
	for _, speed := range []float32{0.3, 1, 3.7, 1000} {
		g := open(t, files(ramp)).play(timeline.Player{Speed: speed})
		must(t, g.Step(40))
		got := strings.Join(g.log, " ")
		if strings.Replace(got, " m:false", "", 1) != "a@0 b@5 c@5 d@10 end:false" || strings.Count(got, "m:") != 1 {
			t.Errorf("at speed %v: %s", speed, got)
		}
	}
	g := open(t, files(ramp)).play(timeline.Player{Speed: 25, Loop: true})
	g.expect(1, 5, "a@0 b@5 c@5 d@10 a@0 b@5 c@5 d@10 a@0 b@5 c@5 m:false m:false")
}

func TestSeekSkipPauseAndRestart(t *testing.T) {
	g := open(t, files(ramp)).play(timeline.Player{})
	g.expect(4, 4, "a@0")
	g.call("pause")
	g.expect(3, 4, "")
	g.call("seek", "marker", "m", "time", 0.1)
	g.expect(2, 9, "b@5 c@5 m:true")
	g.call("seek", "time", 0.2)
	g.expect(1, 2, "")
	g.call("resume")
	g.expect(7, 9, "")
	g.expect(1, 10, "d@10 end:false")
	g.expect(3, 10, "")
	g.call("play")
	g.call("loop", "loop", true)
	g.call("speed", "speed", 2)
	g.expect(1, 2, "a@0")
	archetypes.Resource[core.Pace](g.World()).Paused = true
	g.expect(3, 2, "")
	archetypes.Resource[core.Pace](g.World()).Paused = false
	g.call("skip")
	g.expect(3, 10, "b@5 c@5 d@10 m:true end:true")
	g.call("skip")
	g.expect(3, 10, "")
}

func TestCallsCanChangeThePlayerAndTheWorld(t *testing.T) {
	const text = `{"tracks": [{"entity": "hero", "field": "game.Actor.n", "keys": [{"at": 0, "value": 0}, {"at": 1, "value": 10}]}, {"calls": [
		{"at": 0.25, "command": "timeline.pause", "args": {"entity": "self"}},
		{"at": 0.25, "command": "game.spawn", "args": {"text": "guest"}},
		{"at": 0.25, "command": "game.say", "args": {"who": "guest", "text": "hi"}},
		{"at": 0.5, "command": "game.kill", "args": {"who": "self"}},
		{"at": 0.5, "command": "game.say"}]}]}`
	g := open(t, files(text)).play(timeline.Player{})
	g.expect(9, 2.5, "")
	g.call("resume")
	g.expect(9, 5, "hi@7")
	open(t, files(text)).play(timeline.Player{Skip: true}).expect(1, 5, "hi@7")
}

const everything = `{"seconds": 2, "tracks": [
	{"entity": "hero", "field": "transform.Position", "ease": "inQuad", "keys": [{"at": 0, "value": {"y": 0}}, {"at": 1, "value": {"y": 8}}]},
	{"entity": "hero", "field": "transform.Scale", "keys": [{"at": 0, "value": [1, 2], "ease": "step"}, {"at": 1, "value": [3, 4]}]},
	{"entity": "hero", "field": "transform.Rotation", "shortest": true, "keys": [{"at": 0, "value": 3}, {"at": 1, "value": -3}]},
	{"entity": "hero", "field": "game.Actor.color", "keys": [{"at": 0, "value": "#000"}, {"at": 1, "value": "#f00"}]},
	{"entity": "hero", "field": "game.Actor.line", "keys": [{"at": 0.1, "value": "Halt"}, {"at": 0.6, "value": "Pass"}]},
	{"entity": "hero", "field": "game.Actor.mood", "keys": [{"at": 0.5, "value": "angry"}]},
	{"entity": "hero", "field": "game.Actor.armed", "keys": [{"at": 0.3, "value": false}, {"at": 0.6, "value": true}]},
	{"field": "game.Weather.rain", "keys": [{"at": 0, "value": 0}, {"at": 1, "value": 10}]}%s]}`

func TestEveryKindOfKey(t *testing.T) {
	g := open(t, files(fmt.Sprintf(everything, `,
		{"entity": "hero", "field": "game.Actor", "keys": [{"at": 0.1, "value": {"next": "b.timeline.json", "friend": "self"}}]}`))).play(timeline.Player{})
	check := func(ticks int, want string) {
		t.Helper()
		must(t, g.Step(ticks))
		a := get[Actor](g, g.hero)
		got := fmt.Sprintf("%.3g %.3g %.3g %.3g %s %v %v %v", get[transform.Position](g, g.hero), get[transform.Scale](g, g.hero),
			get[transform.Rotation](g, g.hero), a.Color.R, a.Line, a.Mood, a.Armed, archetypes.Resource[Weather](g.World()).Rain)
		if got != want || a.Friend != g.player || a.Next != assets.Named[timeline.Timeline]("b.timeline.json") {
			t.Errorf("got %s, want %s; %+v %v", got, want, a, g.Errors())
		}
	}
	check(5, "{9 2} {1 2} {3.14} 0.5 Halt 1 false 5")
	check(5, "{9 8} {3 4} {-3} 1 Pass 1 true 10")
	must(t, g.World().Add(g.hero, transform.Position{X: 9, Y: 50}))
	check(2, "{9 50} {3 4} {-3} 1 Pass 1 true 10")
	g.call("seek", "time", 0.1)
	check(1, "{9 0.32} {1 2} {3.06} 0.2 Halt 1 false 2")
}

func (g *rig) dump() string {
	var b bytes.Buffer
	must(g.t, g.Dump(&b))
	return b.String()
}

func TestAPlayerSurvivesSnapshotsAndDumps(t *testing.T) {
	g := open(t, files(ramp)).play(timeline.Player{})
	g.expect(5, 5, "a@0 b@5 c@5")
	var s archetypes.Snapshot
	must(t, g.World().Snapshot(&s))
	file := filepath.Join(t.TempDir(), "a.scene.json")
	must(t, os.WriteFile(file, []byte(g.dump()), 0o600))
	loaded := open(t, files(ramp), "--scene", file)
	loaded.hero = g.hero
	for _, again := range []*rig{g, g, loaded} {
		again.expect(6, 10, "m:false d@10 end:false")
		must(t, g.World().Restore(&s))
	}
}

func TestKeysAllocateNothing(t *testing.T) {
	g := open(t, files(fmt.Sprintf(everything, ""))).play(timeline.Player{Loop: true})
	must(t, g.Step(200))
	if allocs := testing.AllocsPerRun(5, func() { must(t, g.Step(20)) }); allocs != 0 && !raceDetector {
		t.Errorf("%v allocations", allocs)
	}
}

func TestPlainCallsAllocateNothing(t *testing.T) {
	g := open(t, files(`{"seconds": 0.3, "markers": [{"at": 0, "name": "m"}], "tracks": [{"calls": [
		{"at": 0.1, "command": "game.count", "args": {"who": "hero", "text": "ab"}}]}]}`)).play(timeline.Player{Loop: true})
	g.quiet = true
	must(t, g.Step(300))
	if allocs := testing.AllocsPerRun(5, func() { must(t, g.Step(30)) }); allocs != 0 && !raceDetector {
		t.Errorf("%v allocations", allocs)
	}
	if n := get[Actor](g, g.hero).N; n != -1+2*160 {
		t.Errorf("160 calls have counted to %v", n)
	}
}

func TestACommandNamesWhatIsMissing(t *testing.T) {
	g := open(t, nil)
	g.player = g.World().Spawn(core.Name("door"))
	g.call("pause")
	must(t, g.Step(1))
	const want = `command timeline.pause: entity "door" (0v1) has no timeline.Player`
	if errs := g.Errors(); len(errs) != 1 || errs[0].Error() != want || !errors.Is(errs[0], archetypes.ErrNoComponent) {
		t.Errorf("the reports are %v", errs)
	}
}

func TestAnEditShowsAtOnceAndFiresNothingAgain(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "a.timeline.json")
	must(t, os.WriteFile(file, []byte(ramp), 0o600))
	g := open(t, nil, "--assets", dir, "--watch").play(timeline.Player{})
	g.expect(6, 6, "a@0 b@5 c@5")
	g.call("pause")
	must(t, os.WriteFile(file, []byte(strings.Replace(ramp, `"value": 10`, `"value": 20`, 1)), 0o600))
	for deadline := time.Now().Add(time.Minute); get[Actor](g, g.hero).N < 7 && time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		must(t, g.Step(1))
	}
	g.expect(1, 12, "")
	g.call("resume")
	g.expect(5, 20, "m:false d@20 end:false")
}

func TestMistakes(t *testing.T) {
	fs := files("")
	g := open(t, fs)
	keyed := func(path, value string) string {
		return fmt.Sprintf(`{"field": %q, "keys": [{"at": 0, "value": %s}]}`, path, value)
	}
	called := func(rest string) string { return `{"calls": [{"at": 0, "command": ` + rest + `}]}` }
	for track, want := range map[string]string{
		keyed("game.Actor.lien", `""`):                                     `did you mean "line"`,
		keyed("transfor.Position", `{}`):                                   `did you mean "transform.Position"`,
		keyed("game.Actor.n", `101`):                                       "above the maximum",
		keyed("game.Actor.n", `"NaN"`):                                     "NaN",
		keyed("game.Actor.n", `1, "ease": "outQaud"`):                      `did you mean "outQuad"`,
		keyed("game.Actor.mood", `"angyr"`):                                `did you mean "angry"`,
		keyed("game.Actor.line", `"", "ease": "ease"`):                     "only steps",
		keyed("game.Actor.next", `"gone.json"`):                            "gone.json",
		keyed("game.Volume.level", `1`):                                    "reaches outside the game",
		keyed("elsewhere.Thing", `1`):                                      "is not linked",
		keyed("game.Actor.n", `1}, {"at": -1`):                             "from 0 to",
		keyed("transform.Scale", `{"x": 1}}, {"at": 1, "value": {"y": 1}`): "the same parts",
		`{"field": "game.Actor.n"}`:                                        "no keys",
		called(`"game.sya"`):                                               `did you mean "game.say"`,
		called(`"game.say", "args": {"txet": ""}`):                         `did you mean "text"`,
		called(`"game.say", "args": {"who": 1}`):                           "by its role",
		called(`"game.erase"`):                                             "reaches outside the game",
		called(`"game.allowed"`):                                           "",
	} {
		fs["a.timeline.json"].Data = []byte("{\"tracks\": [\n" + track + "]}")
		x, err := archetypes.Resource[assets.Library](g.World()).Examine("a.timeline.json")
		if err == nil && len(x.Warnings) > 0 {
			err = x.Warnings[0]
		}
		if got := fmt.Sprint(err); (err == nil) != (want == "") || err != nil && (!strings.Contains(got, want) || !strings.Contains(got, "a.timeline.json:2: ")) {
			t.Errorf("%s gives %s, want %s", track, got, want)
		}
	}
	g = open(t, files(strings.Replace(ramp, "hero", "nobody", 1))).play(timeline.Player{Loop: true})
	if must(t, g.Step(30)); len(g.Errors()) != 1 || !strings.Contains(g.Errors()[0].Error(), `a.timeline.json:2: no living entity has the role or the name "nobody"`) {
		t.Errorf("got %v", g.Errors())
	}
}

func FuzzPlay(f *testing.F) {
	f.Add(ramp)
	f.Add(fmt.Sprintf(everything, ""))
	f.Add(`{"tracks": [{"field": "timeline.Player.time", "keys": [{"at": 0, "value": 0}]}, {"calls": [{"at": 0, "command": "timeline.play", "args": {"entity": "self"}}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		g := open(t, files(text))
		if _, err := archetypes.Resource[assets.Library](g.World()).Examine("a.timeline.json"); err == nil {
			must(t, g.play(timeline.Player{Loop: true, Speed: 4}).Step(5))
		} else if strings.Contains(err.Error(), "runtime error") {
			t.Error(err)
		}
	})
}
