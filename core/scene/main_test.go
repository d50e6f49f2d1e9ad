package scene_test

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/systems/transform"
)

// TestMain fixes rapid's defaults; the command line still overrides them.
func TestMain(m *testing.M) {
	checks := "100"
	if os.Getenv("WEFT_FULL") == "1" {
		checks = "3000"
	}
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true", "rapid.checks": checks} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

type Mood uint8

func (Mood) Names() []string { return []string{"calm", "cross"} }

type (
	entity = archetypes.Entity

	// A Note is the tests' own kind of asset.
	Note struct{ Text string }

	Stats struct {
		HP    int32 `weft:"min=0,max=999" doc:"Hit points."`
		Speed float32
		Mood  Mood
		Cache int `weft:"unsaved"`
	}
	Bag struct {
		Items []string
		Slots map[string]uint8
		Spare *Stats
		Pair  [2]float64
		Open  bool
	}
	Aim struct {
		At     entity
		All    []entity
		ByName map[string]entity
		Maybe  *entity
	}
	Sign struct {
		Note assets.Handle[Note]
		Ink  core.Color
	}
	// Hooked cannot be copied by the codec.
	Hooked struct {
		Targets []entity
		Fire    func() `weft:"-"`
	}
	Follows struct{ Leader entity }
	Rank    struct {
		Stars int `weft:"min=1,max=5"`
	}
	Scratch struct{}

	Rules struct {
		Gravity float32 `weft:"min=1"`
		Sky     core.Color
		Boss    entity
		Guards  []entity
		Steps   int `weft:"unsaved"`
	}
)

// pack is a package made on the spot.
type pack struct {
	name     string
	register func(r *core.Registrar)
}

func (p pack) Info() core.Info            { return core.Info{Name: p.name} }
func (p pack) Register(r *core.Registrar) { p.register(r) }

func extra(register func(r *core.Registrar)) pack { return pack{"extra", register} }

var game = pack{"game", func(r *core.Registrar) {
	core.Component[Stats](r, core.Default(Stats{HP: 10, Speed: 1}), core.Doc("How a creature fares."))
	core.Component[Bag](r, core.Default(Bag{Items: []string{"map"}}))
	core.Component[Aim](r)
	core.Component[Sign](r)
	core.Component[Hooked](r)
	core.Component[Follows](r, core.Relation(archetypes.Weak), core.SceneKey("follows"))
	core.Component[Rank](r, core.SceneKey("rank"))
	core.Component[Scratch](r, core.Unsaved())
	core.Resource(r, Rules{Gravity: 10})
	core.Asset(r, assets.Loader[Note]{Name: "note", Files: []string{"*.txt"}, Load: func(l *assets.Loading) (*Note, error) {
		return &Note{string(l.Data)}, nil
	}})
}}

// files holds texts by their paths. A game starts with the one called mainScene, if there is one.
type files map[string]string

const mainScene = "main.scene.json"

// entities returns a scene with one entity on each line, from line 2.
func entities(list ...string) string {
	return "{\"entities\": [\n" + strings.Join(list, ",\n") + "\n]}"
}

func (f files) write(t testing.TB, dir string) string {
	t.Helper()
	for name, text := range f {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(text), 0o666))
	}
	return dir
}

// embedded returns a package that brings the files with it.
func (f files) embedded() pack {
	return pack{"embedded", func(r *core.Registrar) {
		mounted := fstest.MapFS{}
		for name, text := range f {
			mounted[name] = &fstest.MapFile{Data: []byte(text)}
		}
		core.Needed[assets.Library](r).Mount(mounted)
	}}
}

func (f files) flags(t testing.TB) []string {
	t.Helper()
	args := []string{"--watch=false", "--assets", f.write(t, t.TempDir())}
	if _, there := f[mainScene]; there {
		args = append(args, "--scene", mainScene)
	}
	return args
}

// tester is what testing's and rapid's types share.
type tester interface {
	Helper()
	Cleanup(func())
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// A run is a game, with ways to look at it.
type run struct {
	*core.App
	t tester
}

func launch(t tester, args []string, packages ...core.Package) (run, error) {
	app, err := core.New(args, packages...)
	if err == nil {
		t.Cleanup(func() { must(t, app.Close()) })
	}
	return run{app, t}, err
}

func usual(more ...core.Package) []core.Package {
	return append([]core.Package{transform.Package{}, game}, more...)
}

func startWith(t tester, args []string, packages ...core.Package) run {
	t.Helper()
	g, err := launch(t, args, packages...)
	must(t, err)
	return g
}

func start(t *testing.T, f files, more ...core.Package) run {
	t.Helper()
	return startWith(t, f.flags(t), usual(more...)...)
}

func refusal(t *testing.T, f files, more ...core.Package) string {
	t.Helper()
	_, err := launch(t, f.flags(t), usual(more...)...)
	if err == nil {
		t.Fatalf("the scene was accepted:\n%.300s", f[mainScene])
	}
	return err.Error()
}

// all returns the entities with a name, in index order.
func (g run) all(name string) (list []entity) {
	for e := range g.World().Entities() {
		if g.World().Label(e) == name {
			list = append(list, e)
		}
	}
	return list
}

func (g run) one(name string) entity {
	g.t.Helper()
	list := g.all(name)
	if len(list) != 1 {
		g.t.Fatalf("%d entities are called %q, among: %s", len(list), name, g.names())
	}
	return list[0]
}

// names lists the entities in index order, with brackets round those that are disabled.
func (g run) names() string {
	var names []string
	for e := range g.World().Entities() {
		if name := g.World().Label(e); has[archetypes.Disabled](g, e) {
			names = append(names, "("+name+")")
		} else {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}

func (g run) dump() string {
	g.t.Helper()
	var out strings.Builder
	must(g.t, g.Dump(&out))
	return out.String()
}

func (g run) hash() uint64 {
	g.t.Helper()
	h, err := g.Hash()
	must(g.t, err)
	return h
}

func (g run) problems() string { return fmt.Sprint(g.Errors()) }

// call runs one of core's commands, with a path if it takes one, and then a tick.
func (g run) call(command, path string) {
	g.t.Helper()
	args := map[string]any{}
	if command == "spawnPrefab" {
		args["prefab"] = path
	} else if path != "" {
		args["scene"] = path
	}
	_, err := g.Call("core."+command, args)
	must(g.t, err)
	must(g.t, g.Step(1))
}

// reload starts another game from this one's dump, and checks that its dump is the same.
func (g run) reload(others files, packages ...core.Package) run {
	g.t.Helper()
	dump := g.dump()
	f := files{"dump.json": dump}
	for name, text := range others {
		f[name] = text
	}
	again, err := launch(g.t, []string{"--watch=false", "--scene", "dump.json"}, append(packages, f.embedded())...)
	if err != nil {
		g.t.Fatalf("%v\n%s", err, dump)
	}
	equal(g.t, again.dump(), dump)
	return again
}

func has[T any](g run, e entity) bool { return archetypes.NewReader[T](g.World()).Has(e) }

func get[T any](g run, e entity) T {
	g.t.Helper()
	value, ok := archetypes.NewReader[T](g.World()).Get(e)
	if !ok {
		g.t.Fatalf("entity %v has no %T", e, value)
	}
	return value
}

func (g run) parent(e entity) entity {
	parent, _ := archetypes.NewReader[transform.Parent](g.World()).Get(e)
	return parent.Entity
}

func (g run) rules() *Rules { return archetypes.Resource[Rules](g.World()) }

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func equal[T any](t tester, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func contains(t tester, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s\nis missing from:\n%.3000s", part, text)
		}
	}
}

func lacks(t tester, text, part string) {
	t.Helper()
	if strings.Contains(text, part) {
		t.Errorf("%s\nis in:\n%.3000s", part, text)
	}
}
