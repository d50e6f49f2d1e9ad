package all

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/assets/pack"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/packages/saves"
	"github.com/weft-engine/weft/phases"
)

// An orchard is the game whose snapshot, save and recording are kept. It stands for a game that has shipped, so it never changes.
type orchard struct {
	// live is unset in a replay, whose input must come from the file.
	live bool
	// bare leaves the world empty, for a file to fill.
	bare bool
}

type ripeness uint8

func (ripeness) Names() []string { return []string{"green", "ripe"} }

type apple struct {
	Weight   float32              `doc:"Grams."`
	Ripeness ripeness             `doc:"Whether it can be picked."`
	Tree     archetypes.Entity    `doc:"What it hangs from."`
	Marks    []string             `doc:"What is written on it."`
	Prices   map[string]int       `doc:"Its price in each market."`
	Worm     *[2]int16            `doc:"Where its worm is, if it has one."`
	Label    assets.Handle[label] `doc:"Its variety."`
}

type label struct{ text string }

type harvest struct {
	Picked int    `weft:"min=0" doc:"Apples so far."`
	Luck   uint64 `doc:"The latest random number."`
}

type hand struct {
	Picks uint8 `doc:"Apples in this tick."`
}

func (orchard) Info() core.Info { return core.Info{Name: "orchard", Version: "1.0"} }

func (o orchard) Sample(player int, h *hand) {
	if o.live && player == 0 {
		h.Picks++
	}
}

func (o orchard) Register(r *core.Registrar) {
	core.Needed[assets.Library](r).Mount(fstest.MapFS{"labels/cox.txt": {Data: []byte("Cox")}})
	core.Asset(r, assets.Loader[label]{Name: "label", Load: func(l *assets.Loading) (*label, error) { return &label{string(l.Data)}, nil }})
	core.Component[apple](r, core.Named("Apple"), core.Doc("A fruit."))
	core.Resource(r, harvest{}, core.Named("Harvest"), core.Doc("The score."))
	core.Input[hand](r, o, core.Named("Hand"), core.Doc("What the player does."))
	if !o.bare {
		r.System(phases.Startup, plant)
	}
	r.System(phases.ScriptExec, grow)
}

func plant(c *archetypes.Commands, labels *assets.Of[label]) {
	tree := c.Spawn(core.Name("tree"))
	c.Spawn(core.Name("apple"), apple{100, 1, tree, []string{"Zoë", ""}, map[string]int{"town": 3, "farm": -2}, &[2]int16{7, -8}, labels.Load("labels/cox.txt")})
}

func grow(apples *archetypes.Rows[struct{ Apple *apple }], h hand, score *harvest, random *core.Rand) {
	for row := range apples.All() {
		row.Apple.Weight += 0.5
	}
	score.Picked, score.Luck = score.Picked+int(h.Picks), random.Uint64()
}

// sampleTicks is how long the orchard had been played.
const sampleTicks = 4

func playedOrchard(t *testing.T, flags []string, more ...core.Package) *core.App {
	app := start(t, append(flags, "--seed", "7"), append(more, orchard{live: true})...)
	must(t, app.Step(sampleTicks))
	return app
}

func contents(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return data
}

// bake returns the lightmap of play.scene.json.
func bake(t *testing.T) []byte {
	folder, err := filepath.Abs(filepath.Join(samples, "assets"))
	must(t, err)
	t.Chdir(t.TempDir())
	app := start(t, []string{"--data-dir", t.TempDir(), "--assets", folder, "--scene", "play.scene.json"}, Packages()...)
	_, err = app.Call("light.bake", map[string]any{"path": "lamp.lightmap"})
	must(t, err)
	must(t, app.Step(1))
	return contents(t, "lamp.lightmap")
}

// makers has a function for each sample that the engine writes.
var makers = map[string]func(t *testing.T) []byte{
	"lamp.lightmap": bake,
	"main.scene.bin": func(t *testing.T) []byte {
		root, err := document.Parse("main.scene.json", sample(t, "assets/main.scene.json"))
		must(t, err)
		return root.Binary()
	},
	"apple.png.cooked": func(t *testing.T) []byte {
		examined, err := libraryOf(sampleApp(t, "assets")).Examine("apple.png")
		must(t, err)
		file, err := examined.Cook()
		must(t, err)
		data, err := file.MarshalBinary()
		must(t, err)
		return data
	},
	"assets.pack": func(t *testing.T) []byte {
		library := libraryOf(sampleApp(t, "assets"))
		files, err := library.Files()
		must(t, err)
		var out bytes.Buffer
		must(t, pack.Write(&out, files, library.Examine))
		return out.Bytes()
	},
	"orchard.snapshot": func(t *testing.T) []byte {
		var snapshot archetypes.Snapshot
		must(t, playedOrchard(t, nil).World().Snapshot(&snapshot))
		data, err := snapshot.MarshalBinary()
		must(t, err)
		return data
	},
	"orchard.save": func(t *testing.T) []byte {
		folder := t.TempDir()
		app := playedOrchard(t, []string{"--data-dir", folder}, saves.Package{})
		must(t, saves.Save(app.World(), "orchard", saves.Details{Title: "Autumn", Values: map[string]string{"level": "2"}}))
		return contents(t, folder, "saves", "orchard.save")
	},
	"orchard.replay": func(t *testing.T) []byte {
		file := filepath.Join(t.TempDir(), "orchard.replay")
		must(t, playedOrchard(t, []string{"--record", file}).Close())
		return contents(t, file)
	},
	"registry.json": func(t *testing.T) []byte {
		var out bytes.Buffer
		must(t, start(t, nil, orchard{}).Registry().Describe(&out))
		return out.Bytes()
	},
}

func libraryOf(app *core.App) *assets.Library {
	return archetypes.Resource[assets.Library](app.World())
}

// TestRecordMissingSamples never replaces a file: what an earlier version wrote is the point of a sample.
func TestRecordMissingSamples(t *testing.T) {
	made, err := filepath.Abs(filepath.Join(samples, "made"))
	must(t, err)
	for name, write := range makers {
		t.Run(name, func(t *testing.T) {
			if _, err := os.Stat(filepath.Join(made, name)); err == nil {
				return
			} else if os.Getenv("WEFT_RECORD") == "" {
				t.Fatalf("%v; if the sample is new, make it with: ./task record", err)
			}
			must(t, os.MkdirAll(made, 0o777))
			must(t, os.WriteFile(filepath.Join(made, name), write(t), 0o666))
		})
	}
}
