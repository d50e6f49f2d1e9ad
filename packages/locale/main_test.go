package locale_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/locale"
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

// game is a package made of one function.
type game func(r *core.Registrar)

func (game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{locale.Package{}}}
}

func (g game) Register(r *core.Registrar) {
	if g != nil {
		g(r)
	}
}

func start(t testing.TB, f files, g game, args ...string) (*core.App, *locale.Strings) {
	t.Helper()
	app, err := core.New(append([]string{"--assets", f.write(t, t.TempDir()), "--watch=false"}, args...), g)
	check(t, err)
	t.Cleanup(func() { check(t, app.Close()) })
	return app, locale.NewStrings(app.World())
}

func switchTo(t testing.TB, app *core.App, tag string) {
	t.Helper()
	_, err := app.Call("locale.switch", map[string]any{"language": tag})
	check(t, err)
	check(t, app.Step(1))
}

// checked returns what --check says of some files.
func checked(t *testing.T, f files) []error {
	t.Helper()
	app, _ := start(t, f, nil)
	return archetypes.Resource[assets.Library](app.World()).Check(nil)
}

// expect wants one problem for each text, which it contains.
func expect(t *testing.T, got []error, want ...string) {
	t.Helper()
	same := len(got) == len(want)
	for i := 0; same && i < len(got); i++ {
		same = strings.Contains(got[i].Error(), want[i])
	}
	if !same {
		t.Errorf("got:\n%s\nwant:\n%s", strings.ReplaceAll(fmt.Sprintf("%q", got), `" "`, "\"\n\""), strings.Join(want, "\n"))
	}
}
