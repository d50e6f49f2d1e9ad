// Package maptest starts games with tile maps, for tests.
package maptest

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/phases"
)

// Game adds a source made in code, as the asset "map".
type Game struct{ Source *tilemap.Source }

// Info names the package and what it stands on.
func (Game) Info() core.Info {
	return core.Info{Name: "game", Needs: []core.Package{tilemap.Package{}}}
}

// Register adds the source in Startup.
func (g Game) Register(r *core.Registrar) {
	r.System(phases.Startup, func(sources *assets.Of[tilemap.Source]) { sources.Add("map", g.Source) })
}

// Map shows the source of a [Game].
func Map() tilemap.Map { return tilemap.Map{Source: assets.Named[tilemap.Source]("map")} }

// Start starts a game, and closes it when the test ends.
func Start(t testing.TB, flags []string, packages ...core.Package) *core.App {
	t.Helper()
	app, err := core.New(flags, packages...)
	Must(t, err)
	t.Cleanup(func() { Must(t, app.Close()) })
	return app
}

// Must ends the test at an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Step runs some ticks, in which nothing may be reported.
func Step(t testing.TB, app *core.App, ticks int) {
	t.Helper()
	if Must(t, app.Step(ticks)); len(app.Errors()) > 0 {
		t.Fatal(app.Errors())
	}
}

// Draw returns a layer from rows of text, in which a digit is that tile.
func Draw(name string, rows ...string) *tilemap.Layer {
	l := &tilemap.Layer{Name: name}
	for y, row := range rows {
		for x, c := range row {
			if c >= '1' && c <= '9' {
				l.Tiles.Set(tilemap.Cell{X: x, Y: y}, tilemap.Tile(c-'0'))
			}
		}
	}
	return l
}

// Geometries returns one of each kind, staggered in each way.
func Geometries() []tilemap.Geometry {
	all := []tilemap.Geometry{{Width: 16, Height: 16}, {Orientation: tilemap.Isometric, Width: 32, Height: 16}}
	for i := range 4 {
		all = append(all,
			tilemap.Geometry{Orientation: tilemap.Staggered, Width: 32, Height: 18, StaggerX: i&1 != 0, StaggerEven: i&2 != 0},
			tilemap.Geometry{Orientation: tilemap.Hexagonal, Width: 28, Height: 25, Side: 11, StaggerX: i&1 != 0, StaggerEven: i&2 != 0})
	}
	return all
}

// Hash returns the world's.
func Hash(t testing.TB, app *core.App) uint64 {
	t.Helper()
	sum, err := app.Hash()
	Must(t, err)
	return sum
}

// Reopen dumps a game, starts another from the dump, and checks that after a tick both dump the same.
func Reopen(t testing.TB, app *core.App, packages ...core.Package) *core.App {
	t.Helper()
	var first, second bytes.Buffer
	Must(t, app.Dump(&first))
	file := filepath.Join(t.TempDir(), "dump.scene.json")
	Must(t, os.WriteFile(file, first.Bytes(), 0o600))
	other := Start(t, []string{"--scene", file}, packages...)
	first.Reset()
	Step(t, app, 1)
	Step(t, other, 1)
	Must(t, app.Dump(&first))
	if Must(t, other.Dump(&second)); first.String() != second.String() {
		t.Fatalf("the dump\n%.3000s\nbecomes\n%.3000s", &first, &second)
	}
	return other
}

// Carry returns a new game that has been given another's snapshot as bytes, as a save would.
func Carry(t testing.TB, app *core.App, packages ...core.Package) *core.App {
	t.Helper()
	var snapshot archetypes.Snapshot
	Must(t, app.World().Snapshot(&snapshot))
	data, err := snapshot.MarshalBinary()
	Must(t, err)
	other := Start(t, nil, packages...)
	read, err := other.World().ReadSnapshot(data)
	Must(t, err)
	Must(t, other.World().Restore(read))
	return other
}

// Steady checks that ticks allocate nothing.
func Steady(t testing.TB, app *core.App) {
	t.Helper()
	Step(t, app, 5)
	if n := testing.AllocsPerRun(5, func() { _ = app.Step(1) }); n != 0 && !racing {
		t.Errorf("a steady tick allocates %v times", n)
	}
}
