package shapes_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func start(t *testing.T, flags []string, packages ...core.Package) *core.App {
	app := must(core.New(append(flags, "--headless"), packages...))
	t.Cleanup(func() { check(app.Close()) })
	return app
}

// gallery has one of each shape, in motion.
type gallery struct{}

func (gallery) Info() core.Info {
	return core.Info{Name: "gallery", Needs: []core.Package{shapes.Package{}, motion.Package{}}}
}

func (gallery) Register(r *core.Registrar) {
	r.System(phases.Startup, func(c *archetypes.Commands) {
		stops := []shapes.Stop{{Color: red}, {At: 0.5, Color: blue}}
		for _, shape := range append(squares(green, 2, true, false, 0),
			shapes.Trail{Lifetime: 2, Widths: []float32{1, 0}, Gradient: stops, Cap: shapes.RoundCap},
			shapes.Mesh{Positions: square[:3], UVs: []geom.Vec2{{}, v(1, 0), v(1, 1)}},
			shapes.NineSlice{Borders: shapes.Borders{Left: 3}, Edges: shapes.Tile},
			shapes.Path{Data: new(shapes.Builder).Arc(1, 2, 3, 4, 5).Outline(), Rule: shapes.EvenOdd, Stroke: shapes.Paint{Gradient: stops}, Dashes: []float32{1}},
		) {
			c.Spawn(shape, motion.Velocity{X: 60})
		}
	})
}

func dump(app *core.App) string {
	var text bytes.Buffer
	check(app.Dump(&text))
	return text.String()
}

func TestShapesSurviveSavesScenesAndReplays(t *testing.T) {
	recording, scene := filepath.Join(t.TempDir(), "a.rec"), filepath.Join(t.TempDir(), "a.scene.json")
	app := start(t, []string{"--frames", "10", "--record", recording, "--dump", scene}, gallery{})
	check(app.Run())
	want, text := must(app.Hash()), dump(app)
	var snapshot archetypes.Snapshot
	check(app.World().Snapshot(&snapshot))
	saved := must(snapshot.MarshalBinary())
	check(app.Close())

	replay := start(t, []string{"--replay", recording}, gallery{})
	if check(replay.Run()); must(replay.Hash()) != want {
		t.Error("the replay has another hash")
	}
	loaded := start(t, nil, gallery{})
	if check(loaded.World().Restore(must(loaded.World().ReadSnapshot(saved)))); must(loaded.Hash()) != want {
		t.Error("the loaded snapshot has another hash")
	}
	if diff := cmp.Diff(text, dump(start(t, []string{"--scene", scene}, shapes.Package{}, motion.Package{}))); diff != "" || !strings.Contains(text, "evenodd") {
		t.Errorf("the scene came back changed: %s", diff)
	}
}

func TestThePackageLeavesHashesAlone(t *testing.T) {
	hash := func(drawing core.Package) uint64 {
		app := start(t, nil, drawing, motion.Package{})
		e := app.World().Spawn(motion.Velocity{X: 3})
		if drawing == (shapes.Package{}) {
			app.World().Spawn(archetypes.Presentation{}, shapes.Trail{}, transform.Parent{Entity: e})
		}
		check(app.Step(5))
		return must(app.Hash())
	}
	if hash(shapes.Package{}) != hash(sprite.Package{}) {
		t.Error("the hash changes with the package")
	}
}

func TestAMistakeInAScenesPathIsPlaced(t *testing.T) {
	scene := filepath.Join(t.TempDir(), "a.scene.json")
	check(os.WriteFile(scene, []byte(`{"entities": [
		{"components": {"shapes.Path": {"data": "M0 0 L1"}}}]}`), 0o600))
	_, err := core.New([]string{"--scene", scene}, shapes.Package{})
	for _, want := range []string{"a.scene.json:2", "data", "character 8: expected a number, found the end"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q in it", err, want)
		}
	}
}
