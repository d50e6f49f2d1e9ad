package js_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/js"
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
		check(t, os.WriteFile(path+".new", []byte(text), 0o644))
		check(t, os.Rename(path+".new", path))
	}
	return dir
}

// Bell is an event, and Score a resource.
type (
	Bell  struct{ For archetypes.Entity }
	Score struct{ Points int }
)

type game struct{}

func (game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{transform.Package{}}}
}

func (game) Register(r *core.Registrar) {
	core.Event[Bell](r)
	core.Resource(r, Score{})
	r.Command("double", "Doubles a number.", func(a struct{ N float64 }) float64 { return 2 * a.N })
}

// A stage is a game with its log.
type stage struct {
	*core.App
	t       testing.TB
	dir     string
	log     strings.Builder
	scripts int
	errors  int
}

type options struct {
	args   []string
	js     js.Package
	grants []script.Grant
	more   []core.Package
}

func newStage(t testing.TB, f files, o options) *stage {
	t.Helper()
	s := &stage{t: t, dir: f.write(t, t.TempDir())}
	var err error
	s.App, err = core.New(append([]string{"--headless", "--watch=false", "--assets", s.dir}, o.args...),
		append([]core.Package{script.Package{Log: &s.log, Grants: o.grants}, o.js, game{}}, o.more...)...)
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func (s *stage) spawn(path string, more ...any) archetypes.Entity {
	return s.World().Spawn(append(more, transform.Position{}, js.Script{Source: js.Named(path)})...)
}

// step returns what has been logged, without the paths and entities, and then the errors.
func (s *stage) step(n int) string {
	s.t.Helper()
	_ = s.Step(n)
	var lines []string
	for line := range strings.Lines(s.log.String()) {
		_, text, _ := strings.Cut(line, ": ")
		if strings.HasPrefix(text, "entity ") {
			_, text, _ = strings.Cut(text, ": ")
		}
		lines = append(lines, strings.TrimSpace(text))
	}
	if s.log.Reset(); len(s.Errors()) > s.errors {
		lines = append(lines, "error: "+errors.Join(s.Errors()[s.errors:]...).Error())
		s.errors = len(s.Errors())
	}
	return strings.Join(lines, "|")
}

func (s *stage) expect(n int, want string) {
	s.t.Helper()
	if got := s.step(n); got != want {
		s.t.Errorf("got  %s\nwant %s", got, want)
	}
}

// run gives an entity some text as its script for two ticks, and returns the result of step with the script called t.js.
func (s *stage) run(text string) string {
	s.t.Helper()
	s.scripts++
	name := fmt.Sprintf("t%d.js", s.scripts)
	source, err := js.Compile("t.js", text)
	if err != nil {
		return "error: " + err.Error()
	}
	e := s.World().Spawn(transform.Position{}, js.Script{Source: assets.NewOf[js.Source](s.World()).Add(name, source)})
	got := s.step(2)
	check(s.t, s.World().Despawn(e))
	return strings.ReplaceAll(got, name, "t.js")
}

func (s *stage) x(e archetypes.Entity) float32 {
	p, _ := archetypes.NewAccessor[transform.Position](s.World()).Get(e)
	return p.X
}

func (s *stage) hash() uint64 {
	hash, err := s.Hash()
	check(s.t, err)
	return hash
}

// contains wants each part of want, which are split at "…", in order.
func contains(t testing.TB, what, got, want string) {
	t.Helper()
	rest := got
	for part := range strings.SplitSeq(want, "…") {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Errorf("%.300s\ngot  %.600s\nwant %s", what, got, want)
			return
		}
	}
}

func inStart(body string) string { return "function start(entity) {\n" + body + "\n}" }
