package graph_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/graph"
	"github.com/weft-engine/weft/packages/graph/internal/samples"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/timers"
	"github.com/weft-engine/weft/systems/transform"
)

// Health has a field of each kind that a column can be.
type Health struct {
	Points int     `weft:"min=-50,max=50"`
	Shield float32 `weft:"min=0,max=10"`
	Exact  float64
	Hurt   bool
	Tint   core.Color
	Tags   []string
	Goal   *geom.Vec2
	Born   int `weft:"readonly"`
}

// own is a game's own package.
type own struct{}

func (own) Info() core.Info {
	return core.Info{Name: "own", Needs: []core.Package{transform.Package{}, motion.Package{}, timers.Package{}, physics.Package{}}}
}

func (own) Register(r *core.Registrar) {
	core.Needed[assets.Library](r).Mount(samples.Files)
	core.Component[Health](r, core.Default(Health{Points: 3}))
	r.Command("double", "Doubles.", func(args struct{ N float64 }) float64 { return 2 * args.N })
	r.Command("note", "Writes.", func(struct{ By geom.Vec2 }, *archetypes.Accessor[Health]) {})
	r.Command("secret", "Is privileged.", func(struct{}) {}, core.Privileged())
}

type game struct {
	*core.App
	t testing.TB
}

func start(t testing.TB, args []string, packages ...core.Package) game {
	t.Helper()
	app, err := core.New(append([]string{"--headless", "--watch=false", "--seed", "1"}, args...), append(packages, own{})...)
	check(t, err)
	t.Cleanup(func() { check(t, app.Close()) })
	return game{app, t}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sample(t testing.TB, name string) []byte {
	text, err := fs.ReadFile(samples.Files, name+".graph.json")
	check(t, err)
	return text
}

// file returns a graph with a node on each line from the second. Its head is keys that end in a comma.
func file(head string, nodes ...string) string {
	return strings.ReplaceAll(fmt.Sprintf("{'version': 1, %s 'nodes': [\n{%s}]}", head, strings.Join(nodes, "},\n{")), "'", `"`)
}

const onUpdate = "'id': 'tick', 'op': 'on.update', 'next': 'a'"

func (g game) script(text string) graph.Script {
	g.t.Helper()
	source, err := graph.Compile("test.graph.json", text)
	check(g.t, err)
	return graph.Script{Source: assets.NewOf[graph.Source](g.World()).Add("test.graph.json", source)}
}

func (g game) step(n int) {
	g.t.Helper()
	check(g.t, g.Step(n))
	check(g.t, errors.Join(g.Errors()...))
}

func (g game) hash() uint64 {
	hash, err := g.Hash()
	check(g.t, err)
	return hash
}

func get[T any](g game, e archetypes.Entity) T {
	value, _ := archetypes.NewReader[T](g.World()).Get(e)
	return value
}

func near(a, b float32) bool { return math.Abs(float64(a-b)) <= 1e-4*max(1, math.Abs(float64(a))) }

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v\nwant an error with %q", err, part)
		}
	}
}
