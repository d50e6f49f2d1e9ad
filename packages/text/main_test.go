package text_test

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/text"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/render/rendertest"
)

const side = 64

var (
	red, green, blue = render.RGB(255, 0, 0), render.RGB(0, 255, 0), render.RGB(0, 0, 255)
	white, black     = render.RGB(255, 255, 255), render.RGB(0, 0, 0)
	nan, infinity    = float32(math.NaN()), float32(math.Inf(1))
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folder(t testing.TB, files map[string][]byte) string {
	dir := t.TempDir()
	for name, data := range files {
		must(t, os.WriteFile(filepath.Join(dir, name), data, 0o644))
	}
	return dir
}

func start(t testing.TB, flags []string, packages ...core.Package) *core.App {
	t.Helper()
	app, err := core.New(append([]string{"--headless"}, flags...), packages...)
	must(t, err)
	t.Cleanup(func() { must(t, app.Close()) })
	return app
}

func font(app *core.App, path string) text.Font {
	return assets.NewOf[text.Typeface](app.World()).Handle(path)
}

// expectErrors requires the game's errors to be these, one for each.
func expectErrors(t *testing.T, app *core.App, parts ...string) {
	t.Helper()
	must(t, app.Step(1))
	problems := app.Errors()
	for _, part := range parts {
		found := false
		for _, problem := range problems {
			found = found || strings.Contains(problem.Error(), part)
		}
		if !found {
			t.Errorf("no error says %q", part)
		}
	}
	if len(problems) != len(parts) {
		t.Errorf("the errors are %q, want %d", problems, len(parts))
	}
}

// A stage is a game that shows one case after another.
type stage struct {
	*rendertest.Game
	t *testing.T
}

func newStage(t *testing.T, flags []string, packages ...core.Package) stage {
	return stage{rendertest.StartWith(t, append([]string{"--size", "64x64"}, flags...), packages...), t}
}

// show draws entities, each a list of components, and removes them again.
func (s stage) show(entities ...[]any) rendertest.Picture {
	s.t.Helper()
	var spawned []archetypes.Entity
	for _, components := range entities {
		spawned = append(spawned, s.World().Spawn(components...))
	}
	picture := s.Shot()
	for _, e := range spawned {
		must(s.t, s.World().Despawn(e))
	}
	return picture
}

func with(components ...any) []any { return components }

func linear(srgb uint8) float64 { return float64(render.RGB(srgb, 0, 0).R) }

func count(p rendertest.Picture, c render.Color) int {
	_, n := p.Find(c)
	return n
}

func same(a, b rendertest.Picture) bool { return string(a.Pix) == string(b.Pix) }

func dot(x, y int) image.Rectangle { return image.Rect(x, y, x+1, y+1) }
