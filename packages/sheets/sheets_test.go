package sheets_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/sheets"
	"github.com/weft-engine/weft/packages/sheets/machine"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
)

type game func(*core.Registrar)

func (game) Info() core.Info { return core.Info{Name: "game", Needs: []core.Package{sheets.Package{}}} }

func (g game) Register(r *core.Registrar) { g(r) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encoded(img image.Image) []byte {
	var b bytes.Buffer
	_ = png.Encode(&b, img)
	return b.Bytes()
}

const frame = `{"frame": {"x": %d, "y": 0, "w": 4, "h": 4}, "duration": %d}`

func files() fstest.MapFS {
	return fstest.MapFS{
		"art/hero.png": {Data: encoded(image.NewRGBA(image.Rect(0, 0, 16, 8)))},
		"art/hero.json": {Data: fmt.Appendf(nil, `{"frames": [`+strings.Repeat(frame+",", 4)+`], "meta": {"image": "C:\\work\\hero.png",
			"frameTags": [
				{"name": "idle", "from": 0, "to": 0},
				{"name": "walk", "from": 1, "to": 3, "direction": "forward"},
				{"name": "back", "from": 1, "to": 3, "direction": "reverse", "repeat": "2"},
				{"name": "sway", "from": 1, "to": 3, "direction": "pingpong"},
				{"name": "swing", "from": 1, "to": 3, "direction": "pingpong", "repeat": "2", "data": "whoosh"},
				{"name": "thrice", "from": 1, "to": 3, "direction": "pingpong_reverse", "repeat": "3"}],
			"layers": [{"name": "feet", "cels": [{"frame": 2, "data": "step"}]}],
			"slices": [{"name": "hit", "keys": [{"frame": 1, "bounds": {"x": 3, "y": 0, "w": 1, "h": 1}}, {"frame": 2, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}}]}]}}`,
			0, 200, 4, 100, 8, 100, 12, 100)},
		"hero.machine.json": {Data: []byte(`{"version": 1, "parameters": {"speed": 0, "armed": true}, "triggers": ["attack", "hurt"],
			"states": [{"name": "idle"}, {"name": "run", "clip": "walk"}, {"name": "blow", "clip": "walk", "loop": "once"}, {"name": "reel", "clip": "sway"}],
			"transitions": [
				{"from": "*", "to": "reel", "when": "hurt"},
				{"from": "idle, run", "to": "blow", "when": "attack and armed"},
				{"from": "idle", "to": "run", "when": "speed>0.1"},
				{"from": "run", "to": "idle", "when": "speed <= 0.1", "after": 0.2},
				{"from": "blow", "to": "blow", "when": "attack", "atEnd": true},
				{"from": "blow, reel", "to": "idle", "atEnd": true}]}`)},
	}
}

type rig struct {
	*core.App
	t      testing.TB
	hero   assets.Handle[sheets.Sheet]
	logic  assets.Handle[machine.Machine]
	events []string
	deaf   bool
}

func start(t testing.TB, fs fstest.MapFS, flags ...string) *rig {
	g := &rig{t: t}
	app, err := core.New(flags, game(func(r *core.Registrar) {
		r.TickRate(10)
		core.Needed[assets.Library](r).Mount(fs)
		r.System(phases.Startup, func(all *assets.Of[sheets.Sheet], machines *assets.Of[machine.Machine]) {
			g.hero, g.logic = all.Load("art/hero.json"), machines.Load("hero.machine.json")
		})
		r.System(phases.Animation, g.listen, phases.Last())
	}))
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	g.App = app
	return g
}

func (g *rig) listen(cues *archetypes.Receiver[sheets.Cue], looped *archetypes.Receiver[sheets.Looped], finished *archetypes.Receiver[sheets.Finished]) {
	if g.deaf {
		return
	}
	for _, c := range cues.Read() {
		g.events = append(g.events, c.Name)
	}
	for range looped.Read() {
		g.events = append(g.events, "looped")
	}
	for range finished.Read() {
		g.events = append(g.events, "finished")
	}
}

func get[T any](g *rig, e archetypes.Entity) T {
	v, _ := archetypes.NewReader[T](g.World()).Get(e)
	return v
}

// expect runs a tick for each digit, which is the frame that the sprite must then show.
func (g *rig) expect(e archetypes.Entity, want string) {
	g.t.Helper()
	got := ""
	for range want {
		must(g.t, g.Step(1))
		got += fmt.Sprint(get[sprite.Sprite](g, e).Region.X / 4)
	}
	if got != want {
		g.t.Errorf("frames %s, want %s, for %+v; %v", got, want, get[sheets.Animator](g, e), g.Errors())
	}
}

func (g *rig) call(name string, args map[string]any) any {
	g.t.Helper()
	result, err := g.Call(name, args)
	must(g.t, err)
	return result
}

func TestClipsPlayInTheirDirections(t *testing.T) {
	g := start(t, files())
	for _, c := range []struct {
		sheets.Animator
		frames, events string
	}{
		{sheets.Animator{Clip: "walk"}, "12312", "step looped step"},
		{sheets.Animator{Clip: "walk", Loop: sheets.Once}, "123333", "step finished"},
		{sheets.Animator{Clip: "walk", Speed: -1}, "3213", "step looped"},
		{sheets.Animator{Clip: "walk", Speed: 0.5}, "112233", "step"},
		{sheets.Animator{Clip: "walk", Paused: true}, "111", ""},
		{sheets.Animator{Clip: "walk", Speed: float32(math.NaN())}, "111", ""},
		{sheets.Animator{Clip: "back"}, "32132111", "step step finished"},
		{sheets.Animator{Clip: "sway"}, "1232123", "step step looped step"},
		{sheets.Animator{Clip: "sway", Loop: sheets.Once}, "1232111", "step step finished"},
		{sheets.Animator{Clip: "swing"}, "1232111", "whoosh step step finished"},
		{sheets.Animator{Clip: "swing", Loop: sheets.Forever}, "12321", "whoosh step step whoosh looped"},
		{sheets.Animator{Clip: "thrice"}, "321232111", "step step step finished"},
		{sheets.Animator{Frame: "2"}, "22", ""},
	} {
		c.Sheet, g.events = g.hero, nil
		e := g.World().Spawn(c.Animator)
		if g.expect(e, c.frames); strings.Join(g.events, " ") != c.events || get[sprite.Sprite](g, e).Hidden {
			t.Errorf("%+v sends %v, want %s", c.Animator, g.events, c.events)
		}
		must(t, g.World().Despawn(e))
	}
}

func TestNoEventIsSkippedOrDoubled(t *testing.T) {
	g := start(t, files())
	for _, speed := range []float32{0.37, 1, 2, 3, 7.77, 1000} {
		g.events = nil
		e := g.World().Spawn(sheets.Animator{Sheet: g.hero, Clip: "walk", Speed: speed})
		must(t, g.Step(31))
		steps, all := int(30*speed), strings.Join(g.events, " ")
		if got, loops := strings.Count(all, "step"), strings.Count(all, "looped"); got != (steps+2)/3 || loops != steps/3 {
			t.Errorf("at speed %v, %d frames give %d steps and %d loops", speed, steps, got, loops)
		}
		must(t, g.World().Despawn(e))
	}
}

func TestCommandsPausesAndMistakes(t *testing.T) {
	g := start(t, files())
	e := g.World().Spawn(sheets.Animator{Sheet: g.hero, Clip: "walk"}, sprite.Sprite{FlipX: true, Width: 8})
	g.expect(e, "1")
	hit := map[string]any{"entity": e, "slice": "hit"}
	if got := fmt.Sprint(g.call("sheets.box", hit)); got != "{{{-4 2} {-2 4}} true}" {
		t.Errorf("the box is %s", got)
	}
	g.call("sheets.play", map[string]any{"entity": e, "clip": "walk"})
	if g.expect(e, "2"); strings.Contains(fmt.Sprint(g.call("sheets.box", hit)), "true") {
		t.Error("the box outlasts its keys")
	}
	g.call("sheets.play", map[string]any{"entity": e, "clip": "walk", "restart": true})
	g.expect(e, "12")
	archetypes.Resource[core.Pace](g.World()).Paused = true
	g.expect(e, "22")
	archetypes.Resource[core.Pace](g.World()).Paused = false
	g.call("sheets.play", map[string]any{"entity": e, "clip": "wlak"})
	g.expect(e, "222")
	g.call("sheets.show", map[string]any{"entity": e, "frame": "3"})
	g.expect(e, "33")
	if got := fmt.Sprint(g.Errors()); len(g.Errors()) != 1 || !strings.Contains(got, `art/hero.json: no clip or tag "wlak"; did you mean "walk"?`) {
		t.Errorf("got %s", got)
	}
}

func TestTheSpriteIsWrittenOnlyWhenTheFrameChanges(t *testing.T) {
	g := start(t, files())
	g.World().Spawn(sheets.Animator{Sheet: g.hero, Clip: "walk", Speed: 0.25})
	sprites := archetypes.NewQuery[struct {
		Sprite []sprite.Sprite `weft:"read"`
	}](g.World())
	var seen archetypes.Version
	for tick := range 10 {
		if must(t, g.Step(1)); sprites.ChangedSince(&seen) != (tick%4 == 0) {
			t.Errorf("tick %d is wrong about a change", tick)
		}
	}
}

func TestAMachineChoosesClips(t *testing.T) {
	g := start(t, files())
	e := g.World().Spawn(sheets.Animator{Sheet: g.hero}, machine.Runner{Machine: g.logic})
	set := func(name string, v any) { g.call("machine.set", map[string]any{"entity": e, "name": name, "value": v}) }
	pull := func(name string) { g.call("machine.trigger", map[string]any{"entity": e, "name": name}) }
	g.expect(e, "00")
	set("speed", 1)
	g.expect(e, "1")
	set("speed", 0)
	g.expect(e, "20")
	pull("attack")
	g.expect(e, "12300")
	pull("attack")
	g.expect(e, "1")
	pull("attack")
	g.expect(e, "2312300")
	set("armed", false)
	pull("attack")
	g.expect(e, "0")
	set("armed", true)
	g.expect(e, "0")
	pull("hurt")
	g.expect(e, "123")
	pull("hurt")
	g.expect(e, "12320")
	set("sped", 1)
	if g.expect(e, "00"); len(g.Errors()) != 1 || !strings.Contains(g.Errors()[0].Error(), `did you mean "speed"`) {
		t.Errorf("got %v", g.Errors())
	}
}

func (g *rig) dump() string {
	var b bytes.Buffer
	must(g.t, g.Dump(&b))
	return b.String()
}

func TestAnimatorsSurviveSnapshotsAndDumpsAndAllocateNothing(t *testing.T) {
	g := start(t, files())
	for i := range 20 {
		g.World().Spawn(sheets.Animator{Sheet: g.hero, Clip: "sway", Speed: float32(i) / 7})
		g.World().Spawn(sheets.Animator{Sheet: g.hero}, machine.Runner{Machine: g.logic, State: "reel", Parameters: []machine.Parameter{{Name: "speed", Value: 1}}})
	}
	must(t, g.Step(3))
	var s archetypes.Snapshot
	must(t, g.World().Snapshot(&s))
	file := filepath.Join(t.TempDir(), "a.scene.json")
	must(t, os.WriteFile(file, []byte(g.dump()), 0o600))
	must(t, g.Step(9))
	want := g.dump()
	must(t, g.World().Restore(&s))
	for i, again := range []*rig{g, start(t, files(), "--scene", file)} {
		if must(t, again.Step(9)); again.dump() != want || len(again.Errors()) > 0 {
			t.Errorf("way %d gives\n%.900s\nwant\n%.900s\n%v", i, again.dump(), want, again.Errors())
		}
	}
	g.deaf = true
	must(t, g.Step(300))
	if allocs := testing.AllocsPerRun(5, func() { must(t, g.Step(10)) }); allocs != 0 && !raceDetector {
		t.Errorf("%v allocations", allocs)
	}
}
