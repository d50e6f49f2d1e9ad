package all

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/plants"
	"github.com/weft-engine/weft/packages/terrain"
	"github.com/weft-engine/weft/packages/terrain/worldclock"
	"github.com/weft-engine/weft/packages/weather"
	"github.com/weft-engine/weft/render/rendertest"
)

const (
	eye = `"entities": [{"components": {"render3d.Camera": {"smoothing": "none"}, "transform3d.Position": {"x": -1536, "y": 40, "z": 256}}}]`
	// One small species, since each is drawn for its billboards.
	outdoors = `"resources": {"terrain.World": {"seed": 2}, "worldclock.Clock": {"days": 0.5}, "weather.Weather": {"forced": "rain"},
		"plants.Flora": {"species": [{"name": "stick", "height": 5, "habit": {"meadow": 0.5}}]}}`
)

func sceneFlags(t *testing.T, scenes ...string) []string {
	folder := t.TempDir()
	for i, text := range scenes {
		must(t, os.WriteFile(filepath.Join(folder, string(rune('a'+i))+".scene.json"), []byte(`{"version": 1, `+text+`}`), 0o600))
	}
	return []string{"--size", "32x32", "--data-dir", t.TempDir(), "--assets", folder, "--scene", filepath.Join(folder, "a.scene.json")}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestASceneThatSaysNothingOfTheOutdoorsIsAsItWouldBeWithoutThem(t *testing.T) {
	indoors := slices.DeleteFunc(Packages(), func(p core.Package) bool {
		return slices.Contains([]string{"terrain", "ground", "water", "worldclock", "sky", "weather", "plants"}, p.Info().Name)
	})
	type outcome struct {
		hash, picture, work, objects any
	}
	play := func(packages []core.Package) outcome {
		g := rendertest.StartWith(t, sceneFlags(t, eye), packages...)
		must(t, g.Step(3))
		hash, err := g.Hash()
		must(t, err)
		picture := g.Shot()
		work := g.Work(func() { must(t, g.Step(1)) })
		return outcome{hash, string(picture.Pix), [2]any{work.Draws, work.UploadedBytes}, g.Renderer.Stats().Objects}
	}
	if with, without := play(Packages()), play(indoors); with != without {
		samePicture := with.picture == without.picture
		with.picture, without.picture = nil, nil
		t.Errorf("got %v, want %v; the same picture: %v", with, without, samePicture)
	}
}

func TestASceneTurnsOnTheClockTheWeatherAndThePlants(t *testing.T) {
	app, err := core.New(append(sceneFlags(t, `"entities": [], "resources": {"terrain.World": {"seed": 2}, "worldclock.Clock": {"days": 0.5},
		"weather.Weather": {"forced": "rain"}, "plants.Flora": {"builtIn": true, "species": [{"name": "oak", "height": 3}]}}`), "--headless"), Packages()...)
	must(t, err)
	defer app.Close()
	w := app.World()
	if flora := archetypes.Resource[plants.Flora](w); len(flora.Species) != 20 || flora.Find("oak").Height != 3 || flora.BuiltIn {
		t.Errorf("the flora has %d species", len(flora.Species))
	}
	must(t, app.Step(2))
	if days, rain := archetypes.Resource[worldclock.Clock](w).Days, archetypes.Resource[weather.Weather](w).Rain; days <= 0.5 || rain != 0.6 {
		t.Errorf("on day %v the rain is %v", days, rain)
	}
}

func TestTheOutdoorsComeAndGoWithTheirScene(t *testing.T) {
	if os.Getenv("WEFT_FULL") == "" {
		t.Skip("it compiles every shader of the landscape; set WEFT_FULL")
	}
	g := rendertest.StartWith(t, sceneFlags(t, eye, eye+","+outdoors), Packages()...)
	w := g.World()
	archetypes.Resource[terrain.Settings](w).Distance = 64
	stream, counts := archetypes.Resource[terrain.Stream](w), archetypes.Resource[plants.Counts](w)
	must(t, g.Step(1))
	bare := g.Shot()
	for range 2 {
		_, err := g.Call("core.pushScene", map[string]any{"scene": "b.scene.json"})
		must(t, err)
		must(t, g.Step(3))
		if p := g.Shot(); p.RGBAAt(16, 0) == bare.RGBAAt(16, 0) || p.RGBAAt(16, 31) == bare.RGBAAt(16, 31) || len(stream.Chunks()) == 0 || counts.Loaded.Trees == 0 {
			t.Errorf("outdoors, %d chunks have %+v", len(stream.Chunks()), counts.Loaded)
		}
		_, err = g.Call("core.popScene", nil)
		must(t, err)
		must(t, g.Step(3))
		if !bytes.Equal(g.Shot().Pix, bare.Pix) || len(stream.Chunks()) != 0 || len(g.Errors()) > 0 {
			t.Errorf("back indoors, there are %d chunks, or another picture: %v", len(stream.Chunks()), g.Errors())
		}
	}
}
