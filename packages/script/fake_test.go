package script_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/transform"
)

type (
	table = map[string]any
	list  = []any
)

// plain is the dialect of a language whose values are those of encoding/json.
type plain struct{}

func (plain) Scalar(kind schema.ValueKind, number float64, text string) any {
	return script.Value{Kind: kind, Number: number, Text: text}.Any()
}
func (plain) List(items []any) any  { return append(list{}, items...) }
func (plain) Object(native any) any { return native }

func (plain) Table(keys []string, values []any) any {
	t := table{}
	for i, key := range keys {
		t[key] = values[i]
	}
	return t
}

func (plain) Inspect(v any) (script.Inspected, error) {
	switch v.(type) {
	case *script.Rows, *script.Column:
		return script.Inspected{Native: v}, nil
	case list:
		return script.Inspected{Kind: schema.ListValue}, nil
	case table:
		return script.Inspected{Kind: schema.TableValue}, nil
	case func():
		return script.Inspected{}, errors.New("a function")
	}
	return script.ValueDialect{}.Inspect(schema.ValueOf(v))
}

func (plain) Members(into []script.Member[any], v any) ([]script.Member[any], error) {
	items, _ := v.(list)
	for _, item := range items {
		into = append(into, script.Member[any]{Value: item})
	}
	t, _ := v.(table)
	for _, key := range slices.Sorted(maps.Keys(t)) {
		into = append(into, script.Member[any]{Key: key, Value: t[key]})
	}
	return into, nil
}

// A source is a script in a language whose hooks are Go functions.
type source struct {
	script.Manifest
	run func(h *hook)
}

type fakeScript = script.Script[source]

// A hook is what such a function is given.
type hook struct {
	*script.Call
	*script.World
	library *script.Library[any]
	source  *source
	err     error
}

// try calls a function of the library by its whole name.
func (h *hook) try(name string, args ...any) (any, error) {
	for _, f := range slices.Concat(h.library.Functions, h.library.Methods) {
		if strings.TrimPrefix(f.Namespace+"."+f.Name, ".") == name {
			return f.Call(args)
		}
	}
	return nil, fmt.Errorf("no function %s", name)
}

// do is try for a script that does not catch errors.
func (h *hook) do(name string, args ...any) (result any) {
	if h.err == nil {
		result, h.err = h.try(name, args...)
	}
	return result
}

func (h *hook) self() archetypes.Entity { return h.Entity }

func (h *hook) Manifest() script.Manifest { return h.source.Manifest }

func (h *hook) Run(call *script.Call) error {
	h.Call, h.err = call, nil
	h.source.run(h)
	return h.err
}

type Health struct {
	Points int     `weft:"min=0,max=100"`
	Rate   float64 `weft:"max=5"`
	Level  uint8   `weft:"readonly"`
	Alive  bool
	Mood   mood
	Foe    archetypes.Entity
	Tint   core.Color
	Tags   []string
	Home   struct{ X, Y float32 }
	Secret int `weft:"hidden"`
}

type mood uint8

func (mood) Names() []string { return []string{"calm", "angry"} }

type Score struct{ Total int }

type Poked struct {
	Who   archetypes.Entity
	Force float32
}

// fake is the package of that language, and of a few types to use it on.
type fake struct {
	sources map[string]*source
	needs   []core.Package
}

func (f fake) Info() core.Info {
	return core.Info{Name: "fake", Needs: append([]core.Package{script.Package{}, transform.Package{}}, f.needs...)}
}

func (f fake) Register(r *core.Registrar) {
	script.Add(r, "Runs Go functions.", assets.Loader[source]{Name: "fake script", Load: func(*assets.Loading) (*source, error) { return nil, errors.New("no") }}, f)
	core.Component[Health](r, core.Default(Health{Points: 50, Tags: []string{"new"}}))
	core.Resource(r, Score{})
	core.Event[Poked](r)
	r.Command("total", "", func(a struct{ Times int }, s Score) int { return a.Times * s.Total })
	r.Command("refuse", "", func(struct{}) error { return errors.New("not today") })
	r.Command("double", "", func(_ struct{}, s *Score) { s.Total *= 2 })
	r.Command("explode", "", func(_ struct{}, _ *Score) { panic("bang") })
	r.Command("erase", "", func(struct{}) {}, core.Privileged())
	r.System(phases.Startup, func(sources *assets.Of[source]) {
		for name, s := range f.sources {
			sources.Add(name, s)
		}
	})
}

func (fake) Open(w *script.World, s *source) (script.Program, error) {
	return &hook{World: w, library: script.NewLibrary[any](w, plain{}), source: s}, nil
}

// on returns a script with one hook.
func on(h script.Hook, run func(*hook)) *source {
	return &source{script.Manifest{Hooks: []script.Hook{h}}, run}
}

type game struct {
	*core.App
	t *testing.T
	w *archetypes.World
}

func start(t *testing.T, flags []string, sources map[string]*source, more ...core.Package) game {
	t.Helper()
	for name, s := range sources {
		s.Digest += script.Digest(name)
	}
	app, err := core.New(flags, append([]core.Package{fake{sources: sources}}, more...)...)
	g := game{App: app, t: t}
	g.must(err)
	t.Cleanup(func() { g.must(app.Close()) })
	g.w = app.World()
	return g
}

func (g game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g game) spawn(name string, more ...any) archetypes.Entity {
	return g.w.Spawn(append(more, fakeScript{Source: assets.Named[source](name)})...)
}

// step runs ticks, after which the errors so far must hold the given texts, one each.
func (g game) step(ticks int, errors ...string) {
	g.t.Helper()
	g.must(g.Step(ticks))
	got := g.Errors()
	for i := range max(len(got), len(errors)) {
		if i >= min(len(got), len(errors)) || !strings.Contains(got[i].Error(), errors[i]) {
			g.t.Fatalf("the errors are %q, want %q", got, errors)
		}
	}
}

func get[T any](g game, e archetypes.Entity) T {
	g.t.Helper()
	v, ok := archetypes.NewReader[T](g.w).Get(e)
	if !ok {
		g.t.Fatalf("%v has no %T", e, v)
	}
	return v
}
