package graph_test

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/graph"
	"github.com/weft-engine/weft/packages/graph/internal/samples/everything"
	"github.com/weft-engine/weft/packages/graph/internal/samples/flock"
	"github.com/weft-engine/weft/packages/graph/internal/samples/patrol"
	"github.com/weft-engine/weft/packages/graph/internal/samples/walk"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/systems/timers"
	"github.com/weft-engine/weft/systems/transform"
)

var generated = []struct {
	core.Package
	component any
	entities  int
}{{walk.Package{}, walk.New(), 6}, {patrol.Package{}, patrol.New(), 6}, {flock.Package{}, flock.New(), 6}, {everything.Package{}, everything.New(), 1}}

func TestGeneratedCodeIsCurrent(t *testing.T) {
	// Events come in the order of their packages, so that is the tool's.
	registry := start(t, nil, timers.Package{}, physics.Package{}, graph.Package{}).Registry()
	files := map[string]string{"../../bench/walk/walk.graph.json": "../../bench/walk/walk.go"}
	for _, c := range generated {
		name := "internal/samples/" + c.Info().Name
		files[name+".graph.json"] = name + "/" + c.Info().Name + ".go"
	}
	for from, to := range files {
		text, err := os.ReadFile(from)
		check(t, err)
		want, err := graph.Generate(registry, from, text, "")
		check(t, err)
		if got, _ := os.ReadFile(to); !bytes.Equal(got, want) {
			t.Errorf("run: weft gen %s -o %s", from, to)
		}
	}
}

type placed struct {
	Entity archetypes.Entity
	At     *transform.Position
}

func places(g game) (list []placed) {
	for row := range archetypes.NewRows[placed](g.World()).All() {
		list = append(list, row)
	}
	slices.SortFunc(list, func(a, b placed) int { return cmp.Compare(a.Entity, b.Entity) })
	return list
}

func TestGeneratedAndInterpretedGraphsAgree(t *testing.T) {
	for _, c := range generated {
		name := c.Info().Name
		games := []game{start(t, nil, timers.Package{}, physics.Package{}, graph.Package{}), start(t, nil, c.Package)}
		var first archetypes.Entity
		for i, component := range []any{graph.Script{Source: graph.Named(name + ".graph.json")}, c.component} {
			for n := range c.entities {
				first = games[i].World().Spawn(transform.Position{X: float32(n * 7), Y: float32(n * n)}, component)
			}
			// The one with every op passes through this.
			games[i].World().Spawn(transform.Position{X: 40}, physics.Collider{Width: 10, Height: 1e5}, physics.Body{}, physics.GravityScale{})
		}
		var snapshot archetypes.Snapshot
		for tick := range 100 {
			for _, g := range games {
				if archetypes.Resource[core.Pace](g.World()).Paused = tick/3 == 25; tick == 95 {
					check(t, g.World().Despawn(first))
				}
				g.step(1)
			}
			if tick == 10 {
				check(t, games[1].World().Snapshot(&snapshot))
				games[1].step(9)
				check(t, games[1].World().Restore(&snapshot))
			}
			a, b := places(games[0]), places(games[1])
			if !slices.EqualFunc(a, b, func(a, b placed) bool { return near(a.At.X, b.At.X) && near(a.At.Y, b.At.Y) }) {
				t.Fatalf("%s, tick %d:\n%v\n%v", name, tick+1, positions(games[0]), positions(games[1]))
			}
			if name == "everything" && tick == 94 && get[everything.Behavior](games[1], first).Rival == 0 {
				t.Error("nothing has collided")
			}
		}
		if remains, _ := core.NewNames(games[1].World()).Find("remains"); name == "everything" && get[transform.Position](games[1], remains).X < 1000 {
			t.Error("the destroy hook has left nothing")
		}
		if g := games[1]; !racing && name != "everything" && testing.AllocsPerRun(3, func() { _ = g.Step(40) }) != 0 {
			t.Errorf("the Go of %s allocates", name)
		}
	}
}

// awkward is a graph whose names are Go's, and whose texts try to leave their places.
func awkward() string {
	const text = `*/ \" \u0060 \n//go:build x\n// +build y\n} func Injected() { \ufeff \u0000 \\`
	return strings.ReplaceAll(file(`'comment': 'TEXT', 'properties': {'type': {'default': 'TEXT', 'doc': 'TEXT'}, 'Type': 1, 'a-b': 2, '9': {'x': 1, 'y': 2}}, 'variables': {'started': {'default': {'TEXT': [null]}}},`,
		"'id': 'func', 'op': 'on.message', 'name': 'TEXT', 'comment': 'TEXT', 'next': 'transform'",
		"'id': 'transform', 'op': 'world.spawn', 'in': {'components': {'name': 'TEXT'}}, 'next': 'range'",
		"'id': 'range', 'op': 'flow.waitFor', 'event': 'TEXT', 'next': 'float64'", "'id': '_', 'op': 'on.start'",
		"'id': 'float64', 'op': 'math.div', 'in': {'a': '@a-b', 'b': 0}, 'next': 's'",
		"'id': 's', 'op': 'flow.switch', 'in': {'value': '@type'}, 'flow': {'TEXT': 'sin'}",
		"'id': 'sin', 'op': 'world.set', 'type': 'transform.Position', 'in': {'entity': '@transform', 'value': {'x': '@float64', 'y': '@float64'}}"), "TEXT", text)
}

func TestTextStaysText(t *testing.T) {
	registry := start(t, nil, graph.Package{}).Registry()
	code, err := graph.Generate(registry, "a\nfunc Injected() {}\n.graph.json", []byte(awkward()), "")
	check(t, err)
	parsed, err := parser.ParseFile(token.NewFileSet(), "", code, 0)
	check(t, err)
	ast.Inspect(parsed, func(n ast.Node) bool {
		if name, ok := n.(*ast.Ident); ok && name.Name == "Injected" {
			t.Errorf("text has become code:\n%s", code)
		}
		return true
	})
	if bytes.Contains(code, []byte("\n//go:")) {
		t.Errorf("text has become a directive:\n%s", code)
	}
	_, err = graph.Generate(registry, "g.graph.json", []byte(awkward()), "a; func")
	wantError(t, err, "cannot be a package's name")
}

func TestRandomGraphsAgreeAsGo(t *testing.T) {
	if os.Getenv("WEFT_FULL") == "" {
		t.Skip("it compiles many packages; set WEFT_FULL")
	}
	// The go command leaves such a folder out of ./... while it is there.
	dir, err := os.MkdirTemp(".", "_random")
	check(t, err)
	defer func() { check(t, os.RemoveAll(dir)) }()
	registry := start(t, nil, graph.Package{}).Registry()
	var imports, cases, want string
	for seed := range uint64(60) {
		name, text := fmt.Sprint("g", seed), dream(seed, "")
		if seed == 0 {
			text = awkward()
		}
		code, err := graph.Generate(registry, name+".graph.json", []byte(text), "")
		check(t, err)
		check(t, os.Mkdir(filepath.Join(dir, name), 0o700))
		check(t, os.WriteFile(filepath.Join(dir, name, "g.go"), code, 0o600))
		imports += fmt.Sprintf("\t\"github.com/weft-engine/weft/packages/graph/%s/%s\"\n", filepath.Base(dir), name)
		g := start(t, nil, graph.Package{})
		for i, s := 0, g.script(text); i < 5; i++ {
			g.World().Spawn(s, transform.Position{X: float32(i) - 1.7, Y: float32(i%3 - 1)})
		}
		// Go does not stop at a failure, as a graph does.
		if check(t, g.Step(6)); len(g.Errors()) > 0 {
			cases += fmt.Sprintf("\t_ = %s.New()\n", name)
			continue
		}
		cases, want = cases+fmt.Sprintf("\trun(%s.Package{}, %[1]s.New())\n", name), want+fmt.Sprintln(name, positions(g))
	}
	main, err := os.ReadFile("testdata/random.txt")
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "main.go"), fmt.Appendf(nil, string(main), imports, cases), 0o600))
	got, err := exec.CommandContext(t.Context(), "go", "run", "./"+dir).CombinedOutput()
	if err != nil || string(got) != want || strings.Count(want, "\n") < 20 {
		t.Errorf("%v; got\n%s\nwant\n%s", err, got, want)
	}
}
