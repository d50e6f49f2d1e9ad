package tables_test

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
	"github.com/weft-engine/weft/packages/tables"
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

// A sound is an asset for rows to hold.
type sound struct{ bytes int }

// game is a package made of one function.
type game func(r *core.Registrar)

func (game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{tables.Package{}}}
}

func (g game) Register(r *core.Registrar) {
	core.Asset(r, assets.Loader[sound]{Name: "sound", Load: func(l *assets.Loading) (*sound, error) { return &sound{len(l.Data)}, nil }})
	if g != nil {
		g(r)
	}
}

func open(f files, g game) (*core.App, error) {
	return core.New([]string{"--watch=false"}, game(func(r *core.Registrar) {
		mounted := fstest.MapFS{}
		for name, text := range f {
			mounted[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if core.Needed[assets.Library](r).Mount(mounted); g != nil {
			g(r)
		}
	}))
}

func start(t testing.TB, f files, g game) *core.App {
	t.Helper()
	app, err := open(f, g)
	check(t, err)
	t.Cleanup(func() { check(t, app.Close()) })
	return app
}

func library(app *core.App) *assets.Library { return archetypes.Resource[assets.Library](app.World()) }

// expect wants one problem for each text, which it contains.
func expect(t *testing.T, got []error, want ...string) {
	t.Helper()
	same := len(got) == len(want)
	for i := 0; same && i < len(got); i++ {
		same = got[i] != nil && strings.Contains(got[i].Error(), want[i])
	}
	if !same {
		t.Errorf("got:\n%v\nwant:\n%s", errors.Join(got...), strings.Join(want, "\n"))
	}
}
