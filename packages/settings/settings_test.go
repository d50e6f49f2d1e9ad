package settings_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/packages/settings"
	"github.com/weft-engine/weft/phases"
)

type (
	// rules is simulated, and view is presentation.
	rules struct {
		Lives int `weft:"min=1,max=9"`
		Name  string
		Keys  map[string][]string
		Aid   struct{ Aim, Hints bool }
	}
	view struct {
		Zoom  float32
		Tint  core.Color
		Limit *int
	}
	total struct{ Lives int }
)

func defaultRules() rules {
	return rules{Lives: 3, Keys: map[string][]string{"jump": {"space"}, "duck": {"down"}}}
}

// A game is a package that is written in place.
type game func(r *core.Registrar)

func (game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{settings.Package{}}}
}
func (g game) Register(r *core.Registrar) { g(r) }

func usual(r *core.Registrar) {
	settings.Add(r, defaultRules())
	settings.Add(r, view{Zoom: 1}, core.Presentation())
	core.Resource(r, total{})
	add := func(given rules, t *total) { t.Lives += given.Lives }
	r.System(phases.Startup, add, phases.First())
	r.System(phases.ScriptExec, add)
}

type running struct {
	*core.App
	t     testing.TB
	rules *rules
	view  *view
}

// A folder is a user's data folder.
type folder struct {
	t   testing.TB
	dir string
}

// with returns a new folder that has a file of settings, unless the text is empty.
func with(t testing.TB, text string) folder {
	f := folder{t, filepath.Join(t.TempDir(), "data")}
	if text != "" {
		f.put("settings.json", text)
	}
	return f
}

func (f folder) put(name, text string) {
	f.t.Helper()
	must(f.t, errors.Join(os.MkdirAll(f.dir, 0o777), os.WriteFile(filepath.Join(f.dir, name), []byte(text), 0o666)))
}

func (f folder) text(name string) string {
	data, _ := os.ReadFile(filepath.Join(f.dir, name))
	return string(data)
}

// holds looks for parts of the file of settings, without its spaces.
func (f folder) holds(parts ...string) {
	f.t.Helper()
	text := strings.Join(strings.Fields(f.text("settings.json")), "")
	for _, part := range parts {
		if !strings.Contains(text, part) {
			f.t.Fatalf("the file lacks %s: %s", part, text)
		}
	}
}

func (f folder) files() (names []string) {
	entries, _ := os.ReadDir(f.dir)
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

func (f folder) start(g game, args []string, more ...core.Package) running {
	f.t.Helper()
	app, err := core.New(append([]string{"--data-dir", f.dir}, args...), append(more, g)...)
	must(f.t, err)
	f.t.Cleanup(func() { must(f.t, app.Close()) })
	return running{app, f.t, archetypes.Resource[rules](app.World()), archetypes.Resource[view](app.World())}
}

// told checks that there is a problem for each of some texts.
func (g running) told(want ...string) running {
	g.t.Helper()
	if got := archetypes.Resource[settings.File](g.World()).Problems; !slices.EqualFunc(got, want, strings.Contains) {
		g.t.Fatalf("the problems are\n%s\nwant %q", strings.Join(got, "\n"), want)
	}
	return g
}

func (g running) quitWith(lives int) {
	g.rules.Lives = lives
	must(g.t, g.Close())
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func TestSettingsLastFromLaunchToLaunch(t *testing.T) {
	f := with(t, "")
	untouched := f.start(usual, nil).told()
	must(t, errors.Join(untouched.Step(200), untouched.Close()))
	equal(t, "the files of a game that changed nothing", f.files(), nil)

	first := f.start(usual, nil)
	first.rules.Name, first.view.Limit = "\"Zoë\" \\ // /* \n", new(5)
	delete(first.rules.Keys, "duck")
	first.quitWith(7)
	second := f.start(usual, nil).told()
	equal(t, "the settings", []any{*second.rules, *second.view}, []any{*first.rules, *first.view})
	equal(t, "what Startup saw", archetypes.Resource[total](second.World()).Lives, 7)

	before := f.text("settings.json")
	second.quitWith(8)
	equal(t, "the previous copy", f.text("settings.json.previous"), before)
	must(t, os.Remove(filepath.Join(f.dir, "settings.json")))
	equal(t, "the settings once the player has deleted the file", *f.start(usual, nil).told().rules, defaultRules())
}

func TestAChangeIsWrittenOnceItRests(t *testing.T) {
	f := with(t, "")
	g := f.start(usual, nil)
	for range 200 {
		g.view.Zoom++
		must(t, g.Step(1))
	}
	equal(t, "the files while a slider moves", f.files(), nil)
	must(t, g.Step(60))
	f.holds(`"zoom":201`)
	for range 310 {
		g.view.Zoom++
		must(t, g.Step(1))
	}
	equal(t, "the files after a long drag", f.files(), []string{"settings.json", "settings.json.previous"})

	archetypes.Resource[core.Pace](g.World()).Paused = true
	for want, change := range map[string]func(){
		`"jump":["w"]`: func() { g.rules.Keys["jump"][0] = "w" }, `"hints":true`: func() { g.rules.Aid.Hints = true },
		`"limit":0`: func() { g.view.Limit = new(0) }, `"":[]`: func() { g.rules.Keys[""] = nil },
	} {
		change()
		must(t, g.Step(60))
		f.holds(want)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	g := with(t, `{"settings": {"game.view": {"limit": 1}}}`).start(func(r *core.Registrar) {
		settings.Add(r, defaultRules())
		settings.Add(r, view{}, core.Presentation())
	}, nil)
	must(t, g.Step(400))
	if n := testing.AllocsPerRun(3, func() { _ = g.Step(200) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

const flawed = `{
  "setings": {},
  "settings": {
    "game.rules": {
      "lives": 99,
      "name": "Ada",
      "keys": {"jump": 5, "run": ["shift"], "fly": "up"},
      "aid": {"aim": "yes", "hints": true},
      "name": "Bo"
    },
    "game.view": {"zom": 2, "tint": "#ff0000"},
    "game.veiw": {}
  }
}`

func TestOneBadValueCostsOnlyItself(t *testing.T) {
	f := with(t, flawed)
	g := f.start(usual, nil).told(
		"settings.json:5: game.rules.lives: ", "settings.json:7: game.rules.keys.jump: ", "game.rules.keys.fly", ":8: game.rules.aid.aim: ",
		":9: game.rules.name: it is given twice", `did you mean "zoom"`, `:2: the key "setings" is unknown`, `did you mean "game.view"`)
	want := rules{Lives: 3, Name: "Ada", Keys: map[string][]string{"jump": {"space"}, "run": {"shift"}}}
	want.Aid.Hints = true
	equal(t, "the rules", *g.rules, want)
	equal(t, "the view", []any{g.view.Zoom, g.view.Tint.String()}, []any{float32(1), "#ff0000"})
	equal(t, "problems in the error sink", len(g.Errors()), 8)

	g.quitWith(4)
	f.holds(`"lives":4`, `"zom":2`, `"setings"`, `"game.veiw"`)
	equal(t, "what was set aside", f.text("settings.set-aside-1.json"), flawed)
}

func TestACorruptFileIsSetAside(t *testing.T) {
	f := with(t, "")
	f.start(usual, nil).quitWith(5)
	f.start(usual, nil).quitWith(6)
	corrupt := []string{"", "{\n\"settings\": {", "\x00\x00\x00", "[]", `{"settings": 3}`, `{"version": "one"}`, strings.Repeat(" ", 4<<20) + "{}"}
	for i, text := range corrupt {
		f.put("settings.json", text)
		g := f.start(usual, nil).told(fmt.Sprintf("set aside as settings.set-aside-%d.json, and the previous settings are used", i+1))
		equal(t, "lives", g.rules.Lives, 5)
		equal(t, "lives at the next launch", f.start(usual, nil).told().rules.Lives, 5)
	}
	for i, text := range corrupt {
		equal(t, "the file is kept", f.text(fmt.Sprintf("settings.set-aside-%d.json", i+1)) == text, true)
	}
	f.put("settings.json", "{\n\n]")
	f.put("settings.json.previous", "{")
	g := f.start(usual, nil).told("the defaults are used").told("settings.json:3:")
	equal(t, "the rules", *g.rules, defaultRules())
}

func TestWhatOthersHavePutInTheFileIsKept(t *testing.T) {
	f := with(t, `{"$comment": "mine", "versions": {"audio.Mix": 4}, "settings": {"audio.Mix": {"bass": 1.50}}}`)
	first, second := f.start(usual, nil).told(), f.start(usual, nil)
	first.view.Zoom = 2
	must(t, first.Close())
	second.quitWith(9)
	f.holds(`"$comment":"mine"`, `"versions":{"audio.Mix":4}`, `"audio.Mix":{"bass":1.50}`, `"zoom":2`, `"lives":9`)

	g, good := f.start(usual, nil), f.text("settings.json.previous")
	f.put("settings.json", "half an edit")
	g.view.Zoom = 3
	must(t, g.Close())
	f.holds(`"audio.Mix":{`, `"zoom":3`, `"lives":9`)
	equal(t, "the copies", []string{f.text("settings.set-aside-1.json"), f.text("settings.json.previous")}, []string{"half an edit", good})
}

func TestVersions(t *testing.T) {
	type easy struct {
		Easy bool
		Name string
	}
	type level struct {
		Level int
		Name  string
	}
	later := func(r *core.Registrar) {
		settings.Add(r, rules{Name: "Ada"},
			core.Migrate(1, func(old easy) level { return level{map[bool]int{true: 1, false: 3}[old.Easy], old.Name} }),
			core.Migrate(2, func(old level) rules { return rules{Lives: 6 / old.Level, Name: old.Name} }))
	}
	f := with(t, `{"versions": {"GAME.RULES": 2}, "settings": {"game.rules": {"level": 2}}}`)
	equal(t, "from version 2", *f.start(later, nil).told().rules, rules{Lives: 3, Name: "Ada"})
	with(t, `{"versions": {"game.rules": 2}, "settings": {"game.rules": {}}}`).start(later, nil).told("the migration from version 2 panicked")
	with(t, `{"versions": {"game.rules": 0}, "settings": {"game.rules": {}}}`).start(later, nil).told("must be a whole number from 1")
	f = with(t, `{"settings": {"game.rules": {"easy": true}}}`)
	g := f.start(later, nil).told()
	equal(t, "from version 1", *g.rules, rules{Lives: 6, Name: "Ada"})
	g.quitWith(2)
	f.holds(`"versions":{"game.rules":3}`)

	older := f.start(usual, nil).told("a newer program wrote it")
	older.view.Zoom = 4
	must(t, older.Close())
	equal(t, "after an older program has run", f.start(later, nil).rules.Lives, 2)

	const newer = `{"version": 2}`
	f = with(t, newer)
	g = f.start(usual, nil).told("format version 2")
	equal(t, "the files", f.files(), []string{"settings.json"})
	g.quitWith(1)
	equal(t, "what was set aside", f.text("settings.set-aside-1.json"), newer)
}

func TestAFileAsPeopleSaveIt(t *testing.T) {
	const text = "// mine\r\n{\"Settings\": {\"Game.Rules\": {\"LIVES\": 4, /* ok */ \"name\": \"Zoë\",},},}\r\n"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, saved := range []string{text, "\ufeff" + text, string(wide)} {
		f := with(t, saved)
		g := f.start(usual, nil).told()
		equal(t, "the rules", []any{g.rules.Lives, g.rules.Name}, []any{4, "Zoë"})
		must(t, g.Close())
		equal(t, "the file when nothing has changed", f.text("settings.json"), saved)
	}
}

func TestAFileThatCannotBeWritten(t *testing.T) {
	f := with(t, "")
	must(t, os.MkdirAll(filepath.Join(f.dir, "settings.json"), 0o777))
	g := f.start(usual, nil).told("is not a file; the defaults are used")
	g.rules.Lives = 2
	must(t, g.Step(100))
	g.told("the defaults are used", "is not a file")
	must(t, errors.Join(os.Remove(filepath.Join(f.dir, "settings.json")), g.Close()))
	f.holds(`"lives":2`)
}

func TestLoadsRewindsAndDumpsLeaveSettingsOut(t *testing.T) {
	g := with(t, "").start(usual, nil, saves.Package{}, rewind.Package{})
	must(t, errors.Join(g.Step(10), saves.Save(g.World(), "a", saves.Details{})))
	g.rules.Lives = 9
	archetypes.Resource[rewind.Request](g.World()).Ticks = 5
	must(t, g.Step(1))
	sum := archetypes.Resource[total](g.World())
	equal(t, "after a rewind", []int{g.rules.Lives, sum.Lives}, []int{9, 18})
	warnings, err := saves.Load(g.World(), "a")
	must(t, err)
	equal(t, "after a load", []int{g.rules.Lives, sum.Lives, len(warnings)}, []int{9, 33, 0})
	var dump bytes.Buffer
	if must(t, g.Dump(&dump)); strings.Contains(dump.String(), "game.rules") || !strings.Contains(dump.String(), "game.total") {
		t.Errorf("the dump is %s", &dump)
	}
}

func TestAReplayHasTheRecordedRulesAndThisPlayersView(t *testing.T) {
	changing := func(r *core.Registrar) {
		usual(r)
		r.System(phases.ScriptExec, func(given *rules) { given.Name += "x" })
	}
	recording := filepath.Join(t.TempDir(), "game.replay")
	recorded := with(t, `{"settings": {"game.rules": {"lives": 8}, "game.view": {"zoom": 2}}}`).start(changing, []string{"--record", recording})
	must(t, errors.Join(recorded.Step(400), recorded.Close()))
	for text, zoom := range map[string]float32{`{"settings": {"game.rules": {"lives": 1}, "game.view": {"zoom": 5}}}`: 5, "corrupt": 1} {
		f := with(t, text)
		g := f.start(changing, []string{"--replay", recording})
		must(t, errors.Join(g.Step(400), g.Close()))
		equal(t, "the replay", []any{g.Ticks(), *g.rules, g.view.Zoom}, []any{400, *recorded.rules, zoom})
		equal(t, "the folder", []any{f.files(), f.text("settings.json")}, []any{[]string{"settings.json"}, text})
	}
}

func FuzzFile(f *testing.F) {
	f.Add(flawed)
	f.Add(`{"version": 1, "versions": {"game.view": 1, "a.b": 2}, "settings": {"game.view": {"limit": 3, "zoom": 1e3}, "a.b": [null]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		folder := with(t, text)
		g := folder.start(usual, nil)
		g.rules.Name += "!"
		must(t, g.Close())
		// Whatever the file held, the game starts, and the next one has the same settings.
		again := folder.start(usual, nil)
		equal(t, "the settings", fmt.Sprint(*again.rules, again.view.Zoom), fmt.Sprint(*g.rules, g.view.Zoom))
	})
}
