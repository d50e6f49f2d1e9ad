package all

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/cmd/internal/project"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/cooked"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/packages/settings"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render/rendertest"
	"github.com/weft-engine/weft/systems/transform"
)

// samples has a file of each stored format, at version 1. Every later engine must open them, and checksums keep them from changing.
const samples = "testdata/formats"

func sample(t *testing.T, name string) []byte { return contents(t, samples, name) }

func sampleApp(t *testing.T, source string, flags ...string) *core.App {
	return start(t, append(flags, "--data-dir", t.TempDir(), "--assets", filepath.Join(samples, source)), Packages()...)
}

func wantJSON(t *testing.T, name string, value any, want string) {
	t.Helper()
	got, err := json.Marshal(value)
	must(t, err)
	if lost := lacking(t, string(got), want); len(lost) > 0 {
		t.Errorf("%s gives %s, which lacks %q", name, got, lost)
	}
}

func componentOf[T any](t *testing.T, app *core.App, name core.Name) T {
	t.Helper()
	e, _ := core.NewNames(app.World()).Find(name)
	value, ok := archetypes.NewReader[T](app.World()).Get(e)
	if !ok {
		t.Fatalf("%s has no %T", name, value)
	}
	return value
}

func loaded[T any](t *testing.T, app *core.App, name string) *T {
	t.Helper()
	of := assets.NewOf[T](app.World())
	value, err := of.Wait(of.Load(name))
	must(t, err)
	return value
}

// sampleFacts has what the loaders must find.
var sampleFacts = map[string]string{
	"main.scene.json":      `{"entities": 3, "prefabs": 1, "resources": ["render.Settings"]}`,
	"tree.prefab.json":     `{"entities": 2, "components": {"sprite.Sprite": 1}}`,
	"fruit.columns.json":   `{"columns": ["id", "price", "size", "goesWith"], "key": "id"}`,
	"fruit.table.csv":      `{"rows": 2, "first_rows": [{"price": 3, "goesWith": ["pear"]}, {"id": "pear", "price": 5, "size": "large", "goesWith": ["apple", "pear"]}]}`,
	"tools.table.json":     `{"rows": 2, "first_rows": [{"id": "ladder", "reach": 4.5}, {"id": "basket", "reach": 0}]}`,
	"en.strings.json":      `{"languages": {"en": 2}, "keys": {"apples": ["count"]}}`,
	"more.strings.csv":     `{"languages": {"en": 1, "fr": 1}}`,
	"ripen.material":       `{"params": [{"name": "amount", "type": "number", "default": [0.25]}]}`,
	"blush.wgsl":           `{"params": [{"name": "blush", "type": "color", "default": [1]}]}`,
	"breeze.effect.wgsl":   `{"params": [{"name": "shift", "type": "number", "default": [2]}]}`,
	"apple.sheet.json":     `{"frames": 2, "clips": ["fall", "hang"]}`,
	"apple.machine.json":   `{"states": ["hang", "fall"]}`,
	"dusk.timeline.json":   `{"seconds": 0.1, "markers": ["horizon"], "tracks": [{"entity": "sun", "field": "transform.Position", "keys": 2}]}`,
	"branch.skeleton.json": `{"bones": ["bough", "twig"], "attachments": 1, "clips": {"sway": {"bones": 1, "loop": true, "seconds": 2}}}`,
	"roll.graph.json":      `{"hooks": ["update"], "nodes": 2, "properties": ["step"]}`,
	"orchard.actions.json": `{"contexts": {"orchard": {"left": ["a"], "right": ["d"]}}}`,
	"menu.gui":             `{"nodes": 3, "types": {"panel": 1, "label": 1, "button": 1}}`,
	"autumn.theme.json":    `{"styles": ["button"]}`,
}

func TestSampleAssetsOpen(t *testing.T) {
	for _, source := range []string{"assets", "made/assets.pack"} {
		t.Run(path.Base(source), func(t *testing.T) {
			app := sampleApp(t, source, "--scene", "main.scene.json")
			library := libraryOf(app)
			if problems := append(library.Check(func(int, int) {}), app.Errors()...); len(problems) > 0 {
				t.Error(problems)
			}
			for name, want := range sampleFacts {
				examined, err := library.Examine(name)
				must(t, err)
				facts, err := examined.Inspect()
				must(t, err)
				wantJSON(t, name, facts, want)
			}
			if f, err := library.Find("apple.png"); err != nil || f.ID.String() != "5f1c9a42-7b3e-4d68-8a10-2c4e6f8091ab" {
				t.Errorf("the image has the identity %v (%v), and not that of its .meta file", f.ID, err)
			}
			wantJSON(t, "leaves.particles", loaded[particles.Effect](t, app, "leaves.particles"),
				`{"Rate": 12, "Extent": {"X": 30}, "Speed": {"Min": 5, "Max": 9}, "ColorOverLife": [{"At": 0}, {"At": 1}]}`)
			if bark := loaded[mesh.Material](t, app, "bark.surface.json"); bark.Color.String() != "#604020" || bark.Roughness != 0.75 || bark.ColorMap.Scale.X != 2 {
				t.Errorf("bark.surface.json gives %+v", bark)
			}
			wantMainScene(t, app)

			// The script of input ends this.
			app = sampleApp(t, source, "--scene", "play.scene.json", "--input", filepath.Join(samples, "player/walk.input"))
			if must(t, app.Step(100)); !app.Done() || app.Ticks() < 10 || app.Ticks() > 12 || len(app.Errors()) > 0 {
				t.Errorf("walk.input has run for %d ticks, with the problems %v", app.Ticks(), app.Errors())
			}
			ticks := float32(app.Ticks())
			for name, want := range map[core.Name]transform.Position{"graph": {X: 2 * ticks}, "lua": {X: 3 * ticks}, "js": {X: 4 * ticks}, "sun": {Y: -4}} {
				if got := componentOf[transform.Position](t, app, name); got != want {
					t.Errorf("%s is at %v, want %v", name, got, want)
				}
			}
		})
	}
}

func TestSampleAssetsOfALaterVersionAreRefused(t *testing.T) {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS(filepath.Join(samples, "assets"))))
	files, err := os.ReadDir(folder)
	must(t, err)
	var later []string
	for _, f := range files {
		if data := contents(t, folder, f.Name()); bytes.Contains(data, []byte(`version": 1`)) && path.Ext(f.Name()) != ".meta" {
			// Each copy refers to files that are sound.
			later = append(later, "later."+f.Name())
			must(t, os.WriteFile(filepath.Join(folder, "later."+f.Name()), bytes.Replace(data, []byte(`version": 1`), []byte(`version": 99`), 1), 0o600))
		}
	}
	library := libraryOf(start(t, []string{"--data-dir", t.TempDir(), "--assets", folder}, Packages()...))
	for _, name := range later {
		if _, err := library.Examine(name); err == nil || !strings.Contains(err.Error(), "version") {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func wantMainScene(t *testing.T, app *core.App) {
	t.Helper()
	var dump bytes.Buffer
	must(t, app.Dump(&dump))
	wantJSON(t, "the scene", json.RawMessage(dump.Bytes()), `{"resources": {"render.Settings": {"background": "#102030"}}, "entities": [
		{"name": "hill", "components": {"transform.Position": {"x": -8, "y": 2.5}}},
		{"name": "oak", "parent": "hill", "components": {"transform.Position": {"x": 8}}},
		{"name": "fruit", "parent": "oak", "components": {"transform.Position": {"x": 1, "y": 6}, "sprite.Sprite": {"image": "apple.png"}}}]}`)
}

func TestSampleDocumentOpens(t *testing.T) {
	binary, err := document.Parse("main.scene.bin", sample(t, "made/main.scene.bin"))
	must(t, err)
	text, err := document.Parse("main.scene.json", sample(t, "assets/main.scene.json"))
	must(t, err)
	if got, want := binary.AppendJSON(nil), text.AppendJSON(nil); !bytes.Equal(got, want) || binary.Member("entities").Line() != 5 {
		t.Errorf("got %s, want %s, with its lines", got, want)
	}
}

func TestSampleCookedImageOpens(t *testing.T) {
	data := sample(t, "made/apple.png.cooked")
	file, err := cooked.Read(data)
	must(t, err)
	if file.Path != "apple.png" || file.Kind != "image" || assets.ID(file.ID).String() != "5f1c9a42-7b3e-4d68-8a10-2c4e6f8091ab" {
		t.Errorf("its header is %+v", file)
	}
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "apple.png"), data, 0o600))
	g := rendertest.StartWith(t, []string{"--size", "16x16", "--assets", folder}, sprite.Package{})
	g.World().Spawn(sprite.Sprite{Image: assets.NewOf[sprite.Picture](g.World()).Load("apple.png")})
	must(t, g.Step(1))
	picture := g.Shot()
	if left, right := picture.RGBAAt(5, 8), picture.RGBAAt(10, 8); [6]uint8{left.R, left.G, left.B, right.R, right.G, right.B} != [6]uint8{255, 128, 0, 0, 64, 255} {
		t.Errorf("its halves are drawn as %v and %v", left, right)
	}
}

func TestSampleLightmapOpens(t *testing.T) {
	if examined, err := libraryOf(sampleApp(t, "made")).Examine("lamp.lightmap"); err != nil || examined.Kind != "lightmap" {
		t.Fatalf("it is %+v: %v", examined, err)
	}
	// Were its digest no longer that of its lights, it would be passed over.
	header := func(file []byte) (digestAndChart [28]byte) {
		stream, err := gzip.NewReader(bytes.NewReader(file[len("WEFTLMAP")+4:]))
		must(t, err)
		_, err = io.ReadFull(stream, digestAndChart[:])
		must(t, err)
		return digestAndChart
	}
	if kept, fresh := header(sample(t, "made/lamp.lightmap")), header(bake(t)); kept != fresh {
		t.Errorf("its digest and chart are %x, and those of the same lights are now %x", kept, fresh)
	}
}

func TestSampleGamesOpen(t *testing.T) {
	// goesOn wants the orchard as it was played, and then as it would have gone on, random numbers and all.
	goesOn := func(t *testing.T, app *core.App, ticks int) {
		tree, _ := core.NewNames(app.World()).Find("tree")
		want := apple{102, 1, tree, []string{"Zoë", ""}, map[string]int{"town": 3, "farm": -2}, &[2]int16{7, -8}, assets.Named[label]("labels/cox.txt")}
		score := archetypes.Resource[harvest](app.World())
		if got := componentOf[apple](t, app, "apple"); !reflect.DeepEqual(got, want) || score.Picked != 1+2+3+4 {
			t.Errorf("the apple is %+v, and %d are picked", got, score.Picked)
		}
		played := playedOrchard(t, nil)
		must(t, played.Step(ticks))
		must(t, app.Step(ticks))
		if tick := archetypes.Resource[core.Time](app.World()).Tick; tick != uint64(sampleTicks+ticks) || score.Luck != archetypes.Resource[harvest](played.World()).Luck || len(app.Errors()) > 0 {
			t.Errorf("in tick %d the luck is %d, with the problems %v", tick, score.Luck, app.Errors())
		}
	}
	t.Run("snapshot", func(t *testing.T) {
		app := start(t, nil, orchard{bare: true})
		snapshot, warnings, err := archetypes.NewUpgrader(app.World()).Read(sample(t, "made/orchard.snapshot"))
		if err != nil || len(warnings) > 0 {
			t.Fatal(err, warnings)
		}
		must(t, app.World().Restore(snapshot))
		goesOn(t, app, 1)
	})
	t.Run("save", func(t *testing.T) {
		folder := t.TempDir()
		must(t, os.Mkdir(filepath.Join(folder, "saves"), 0o700))
		must(t, os.WriteFile(filepath.Join(folder, "saves", "orchard.save"), sample(t, "made/orchard.save"), 0o600))
		app := start(t, []string{"--data-dir", folder, "--load", "orchard"}, saves.Package{}, orchard{bare: true})
		goesOn(t, app, 1)
		if got := assets.NewOf[label](app.World()).Get(componentOf[apple](t, app, "apple").Label); got == nil || got.text != "Cox" {
			t.Errorf("the apple's label is %v", got)
		}
		wantJSON(t, "the slot", archetypes.Resource[saves.Slots](app.World()).All, `[{"title": "Autumn", "values": {"level": "2"}, "tick": 4, "game_version": "1.0"}]`)
	})
	t.Run("recording", func(t *testing.T) {
		app := start(t, []string{"--replay", filepath.Join(samples, "made/orchard.replay")}, orchard{})
		must(t, app.Step(100))
		goesOn(t, app, 0)
	})
}

type options struct {
	Volume   float32 `doc:"From 0 to 1."`
	Nickname string  `doc:"The player's."`
}

type withOptions struct{}

func (withOptions) Info() core.Info {
	return core.Info{Name: "orchard", Needs: []core.Package{settings.Package{}}}
}

func (withOptions) Register(r *core.Registrar) {
	settings.Add(r, options{Volume: 1}, core.Named("Options"))
}

func TestSampleSettingsOpen(t *testing.T) {
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "settings.json"), sample(t, "player/settings.json"), 0o600))
	app := start(t, []string{"--data-dir", folder}, withOptions{})
	if got := *archetypes.Resource[options](app.World()); got != (options{0.25, "Zoë"}) || len(app.Errors()) > 0 {
		t.Errorf("got %+v, with the problems %v", got, app.Errors())
	}
}

func TestSampleProjectOpens(t *testing.T) {
	file, err := project.ReadFile(filepath.Join(samples, "weft.json"))
	must(t, err)
	if file.Name != "orchard" || file.Title != "The Orchard" || strings.Join(file.Names(), " ") != "window sprite ./game" {
		t.Fatalf("got %s", file.Bytes())
	}
	wantJSON(t, "weft.json", json.RawMessage(file.Packages[0].Options.AppendJSON(nil)), `{"width": 640, "height": 360}`)
}

// The engine only writes this format, so it must go on writing all that a reader of the sample can rely on.
func TestSampleRegistryIsStillWritten(t *testing.T) {
	own := func(data []byte) map[string]any {
		var registry map[string]any
		must(t, json.Unmarshal(data, &registry))
		found := map[string]any{"version": registry["version"]}
		for key, list := range registry {
			items, _ := list.([]any)
			for _, item := range items {
				if name := item.(map[string]any)["name"].(string); strings.HasPrefix(name, "orchard") {
					found[key+" "+name] = item
				}
			}
		}
		return found
	}
	kept := own(sample(t, "made/registry.json"))
	want, err := json.Marshal(kept)
	if must(t, err); len(kept) != 5 {
		t.Errorf("the sample has %s", want)
	}
	wantJSON(t, "--describe", own(makers["registry.json"](t)), string(want))
}

func TestTheManualNamesEverySampleAndLoader(t *testing.T) {
	page := string(contents(t, "../../../docs/formats.md"))
	must(t, fs.WalkDir(os.DirFS(samples), ".", func(_ string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() && e.Name()[0] != '.' && !strings.Contains(page, "`"+e.Name()+"`") {
			t.Errorf("docs/formats.md does not name the sample `%s`", e.Name())
		}
		return err
	}))
	// The record has a line for each of each loader's patterns.
	for line := range strings.Lines(string(contents(t, "../checks/testdata/public/loaders.txt"))) {
		if _, pattern, ok := strings.Cut(strings.TrimSpace(line), ", files "); ok && !strings.Contains(page, strings.TrimPrefix(pattern, "*")+"`") {
			t.Errorf("docs/formats.md has no format for files named `%s`", pattern)
		}
	}
}
