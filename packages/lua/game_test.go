package lua_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/lua"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/systems/transform"
)

type files map[string]string

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f files) write(t testing.TB, dir string) string {
	t.Helper()
	for name, text := range f {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, []byte(text), 0o644))
	}
	return dir
}

// Health is a game's own component, and Rang its own event.
type (
	Health struct {
		Points int `weft:"min=0" doc:"What is left."`
	}
	Rang struct {
		For  archetypes.Entity `doc:"Whom it is for."`
		Note string            `doc:"What it says."`
	}
)

type doubleArgs struct {
	N float64 `doc:"A number."`
}

type rules struct{ files files }

func (rules) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{transform.Package{}, lua.Package{}}}
}

func (g rules) Register(r *core.Registrar) {
	mounted := fstest.MapFS{}
	for name, text := range g.files {
		mounted[name] = &fstest.MapFile{Data: []byte(text)}
	}
	core.Needed[assets.Library](r).Mount(mounted)
	core.Component[Health](r, core.Doc("Hit points."))
	core.Event[Rang](r, core.Doc("A bell."))
	r.Command("double", "Doubles a number.", func(a doubleArgs) float64 { return 2 * a.N })
}

type game struct {
	*core.App
	t   testing.TB
	log strings.Builder
	// seen counts the errors that have been returned.
	seen int
}

// A setup is what a game can differ in.
type setup struct {
	files  files
	args   []string
	lua    lua.Package
	grants []script.Grant
	more   []core.Package
}

func (s setup) start(t testing.TB) *game {
	t.Helper()
	g := &game{t: t}
	app, err := core.New(append([]string{"--watch=false"}, s.args...), append([]core.Package{script.Package{Log: &g.log, Grants: s.grants}, s.lua, rules{s.files}}, s.more...)...)
	check(t, err)
	g.App = app
	t.Cleanup(func() { _ = app.Close() }) // Some tests close it themselves.
	return g
}

// play starts a game with one entity, which has a script.
func play(t testing.TB, text string) (*game, archetypes.Entity) {
	g := setup{files: files{"main.lua": text}}.start(t)
	return g, g.spawn("hero", "main.lua")
}

func (g *game) spawn(name, path string, more ...any) archetypes.Entity {
	return g.World().Spawn(append(more, core.Name(name), transform.Position{}, lua.Script{Source: lua.Named(path)})...)
}

// run steps, and returns what has been logged, without the scripts and entities, and the new errors.
func (g *game) run(ticks int) (logged, problems string) {
	g.t.Helper()
	check(g.t, g.Step(ticks))
	var lines []string
	for line := range strings.Lines(g.log.String()) {
		_, text, ok := strings.Cut(line, "): ")
		if !ok {
			_, text, _ = strings.Cut(line, ": ")
		}
		lines = append(lines, strings.TrimSuffix(text, "\n"))
	}
	g.log.Reset()
	all := g.Errors()
	if err := errors.Join(all[g.seen:]...); err != nil {
		problems = err.Error()
	}
	g.seen = len(all)
	return strings.Join(lines, "|"), problems
}

// expect wants lines in the log, with | between, and no error.
func (g *game) expect(ticks int, want string) {
	g.t.Helper()
	if got, problems := g.run(ticks); got != want || problems != "" {
		g.t.Errorf("logged %q, want %q; errors: %s", got, want, problems)
	}
}

// expectError wants errors that contain each of some texts.
func (g *game) expectError(ticks int, want ...string) {
	g.t.Helper()
	_, problems := g.run(ticks)
	for _, part := range want {
		if !strings.Contains(problems, part) {
			g.t.Errorf("the errors lack %q: %.500s", part, problems)
		}
	}
}

func (g *game) hash() uint64 {
	hash, err := g.Hash()
	check(g.t, err)
	return hash
}
