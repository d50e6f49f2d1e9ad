package parity_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/cmd/internal/all"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/diagnostics"
	"github.com/weft-engine/weft/packages/graph"
	"github.com/weft-engine/weft/packages/js"
	"github.com/weft-engine/weft/packages/lua"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/script"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/transform"
)

type table = map[string]any

// Odd has every shape that a stranger's command might take or give.
type Odd struct {
	Flag  bool
	Count uint8 `weft:"min=3"`
	Kind  physics.BodyKind
	Who   archetypes.Entity
	Color core.Color
	Maybe *transform.Position
	Pair  [2]float64
	Rows  []struct{ Name string }
	ByKey map[string]int
	Extra schema.Value
}

// stage is a stranger's package. It sets a scene, runs one call in the first tick, and hears the result.
type stage struct {
	files  fstest.MapFS
	call   func(*core.Caller, *archetypes.World)
	result *any
}

func (stage) Info() core.Info { return core.Info{Name: "stage"} }

func (s stage) Register(r *core.Registrar) {
	core.Needed[assets.Library](r).Mount(s.files)
	core.Resource(r, Odd{})
	r.Command("echo", "", func(o Odd) Odd { return o })
	r.Command("keep", "", func(o Odd, kept *Odd) { *kept = o })
	r.System(phases.ScriptExec, func(t core.Time, c *core.Caller, w *archetypes.World, messages *archetypes.Receiver[script.Message]) {
		if t.Tick == 2 && s.call != nil {
			s.call(c, w)
		}
		for _, m := range messages.Read() {
			*s.result = m.Data.Any()
		}
	})
}

// subject is the first entity of every stage.
const subject = archetypes.Entity(1) << 32

// examples has a file for the formats of assets that commands take. An argument of another is left out.
var examples = map[string]string{"image": "a.png", "scene": "a.scene.json", "prefab": "a.prefab.json", "color": "#3366cc"}

// sample makes an argument for a field, as JSON would hold it, with an entity as itself.
func sample(t *schema.Type, lo, hi float64, depth int) any {
	switch {
	case t.Serialized():
		if example, ok := examples[t.Format]; ok {
			return example
		}
		return nil
	case t.Kind == schema.Bool:
		return true
	case t.Kind == schema.Int:
		return min(max(2, lo), hi)
	case t.Kind == schema.Float:
		return min(max(1.5+float64(depth), lo), hi)
	case t.Kind == schema.String:
		return "a"
	case t.Kind == schema.Enum:
		return t.Values[min(1, len(t.Values)-1)]
	case t.Kind == schema.Entity:
		return subject
	case t.Kind == schema.Any:
		return table{"deep": []any{1.0, "two"}}
	case depth > 4:
		return nil
	case t.Kind == schema.Struct:
		fields := table{}
		for i, f := range t.Fields {
			if v := sample(f.Type, f.Min, f.Max, depth+1+i%2); v != nil && !f.ReadOnly && !f.Hidden {
				fields[f.Name] = v
			}
		}
		return fields
	}
	item := sample(t.Elem, math.Inf(-1), math.Inf(1), depth+1)
	switch {
	case item == nil || t.Kind == schema.Optional:
		return item
	case t.Kind == schema.Map:
		return table{"key": item}
	case t.Go.Kind() == reflect.Array:
		return slices.Repeat([]any{item}, t.Go.Len())
	}
	return []any{item, item, item}
}

// A language writes a script that does one thing in the second tick, and sends the result.
type language struct {
	name, file, list, member, entity string
	component                        any
	// call is given a command's name and arguments, and get a component's name.
	call func(name, args string, returns bool) string
	get  func(name string) string
}

func languages() []language {
	luaScript := func(expression string) string {
		return "function update(me) if world.tick() == 2 then local it = world.find('subject') world.send(me, 'result', (" + expression + ")) end end"
	}
	jsScript := func(expression string) string {
		return "function update(me) { if (world.tick() === 2) { const it = world.find('subject'); world.send(me, 'result', " + expression + "); } }"
	}
	graphScript := func(node string, returns bool) string {
		data := `"data": "@do", `
		if !returns {
			data = ""
		}
		return `{"version": 1, "nodes": [{"id": "tick", "op": "on.update", "next": "once"}, {"id": "once", "op": "flow.once", "flow": {"later": "second"}},
			{"id": "second", "op": "flow.once", "flow": {"first": "do"}}, {"id": "it", "op": "world.find", "in": {"name": "subject"}},
			{"id": "do", ` + node + `, "next": "tell"}, {"id": "tell", "op": "world.send", "name": "result", "in": {` + data + `"to": "@self"}}]}`
	}
	return []language{
		{"Lua", "s.lua", "{%s}", "[%q] = %s", "it", lua.Script{Source: lua.Named("s.lua")},
			func(name, args string, _ bool) string {
				namespace, command, _ := strings.Cut(name, ".")
				return luaScript(fmt.Sprintf("%s[%q](%s)", namespace, command, args))
			},
			func(name string) string { return luaScript("world.get(it, '" + name + "')") }},
		{"JavaScript", "s.js", "[%s]", "%q: %s", "it", js.Script{Source: js.Named("s.js")},
			func(name, args string, _ bool) string { return jsScript(name + "(" + args + ")") },
			func(name string) string { return jsScript("world.get(it, '" + name + "')") }},
		{"a graph", "s.graph.json", "[%s]", "%q: %s", `"@it"`, graph.Script{Source: graph.Named("s.graph.json")},
			func(name, args string, returns bool) string {
				return graphScript(`"op": "`+name+`", "in": `+args, returns)
			},
			func(name string) string {
				return graphScript(`"op": "world.get", "type": "`+name+`", "in": {"entity": "@it"}`, true)
			}},
	}
}

func (l language) literal(v any) string {
	var parts []string
	switch v := v.(type) {
	case archetypes.Entity:
		return l.entity
	case []any:
		for _, item := range v {
			parts = append(parts, l.literal(item))
		}
		return fmt.Sprintf(l.list, strings.Join(parts, ", "))
	case table:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			parts = append(parts, fmt.Sprintf(l.member, key, l.literal(v[key])))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	text, _ := json.Marshal(v)
	return string(text)
}

// An outcome is all that a call has brought about.
type outcome struct {
	Result any
	Failed bool
	World  string
}

// scriptLine matches what a dump has of the calling script, with the comma before it.
var scriptLine = regexp.MustCompile(`(?m),?\s*"(lua|js|graph)\.Script": .*$`)

// play runs a stage, with a script or a call in Go, and with more components on its subject.
func play(t *testing.T, l *language, source string, call func(*core.Caller, *archetypes.World, *outcome), more ...any) (o outcome, problems []error) {
	t.Helper()
	var picture bytes.Buffer
	must(t, png.Encode(&picture, image.NewRGBA(image.Rect(0, 0, 3, 2))))
	const scene = `{"version": 1, "entities": [{"name": "loaded"}]}`
	s := stage{files: fstest.MapFS{"a.png": {Data: picture.Bytes()}, "a.scene.json": {Data: []byte(scene)}, "a.prefab.json": {Data: []byte(scene)}}, result: &o.Result}
	if l == nil {
		// Go gets a script that does nothing, so that as many entities are spawned and as many files loaded.
		l, s.call = &languages()[0], func(c *core.Caller, w *archetypes.World) { call(c, w, &o) }
	}
	s.files[l.file] = &fstest.MapFile{Data: []byte(source)}
	packages, granted := append(lightPackages(), s), []string{"core"}
	for _, p := range packages {
		granted = append(granted, p.Info().Name)
	}
	app, err := core.New([]string{"--headless", "--data-dir", t.TempDir(), "--script-allow", strings.Join(granted, ",")}, packages...)
	must(t, err)
	defer app.Close()
	w := app.World()
	w.Spawn(core.Name("subject"), transform.Position{X: 3, Y: 4}, motion.Velocity{}, physics.Body{Kind: physics.Dynamic}, physics.Collider{Width: 50, Height: 50})
	for _, component := range more {
		must(t, w.Add(subject, component))
	}
	w.Spawn(transform.Position{}, l.component)
	must(t, app.Step(4))
	var dump bytes.Buffer
	must(t, app.Dump(&dump))
	problems = slices.DeleteFunc(app.Errors(), assets.IsWarning)
	o.World = strings.NewReplacer(",", "", " ", "", "\n", "").Replace(scriptLine.ReplaceAllString(dump.String(), ""))
	o.Result, o.Failed = plain(o.Result), o.Failed || len(problems) > 0
	return o, problems
}

// lightPackages is every package, with those that are dear to start made cheaper.
func lightPackages() []core.Package {
	packages := all.Packages()
	for i, p := range packages {
		switch p.(type) {
		case rewind.Package:
			packages[i] = rewind.Package{Ticks: 60, Every: 60}
		case diagnostics.Package:
			packages[i] = diagnostics.Package{RecordingSize: 1}
		}
	}
	return packages
}

// asJSON returns a described value as a script should see it.
func asJSON(t *testing.T, described *schema.Type, value any) (data any) {
	w := schema.Writer{Unsaved: true}
	must(t, w.Value(described, reflect.ValueOf(value)))
	must(t, json.Unmarshal(w.Bytes, &data))
	return visible(described, data)
}

func visible(t *schema.Type, data any) any {
	if fields, ok := data.(table); ok && t.Kind == schema.Struct {
		for _, f := range t.Fields {
			if fields[f.Name] = visible(f.Type, fields[f.Name]); f.Hidden {
				delete(fields, f.Name)
			}
		}
	}
	return data
}

// plain drops what the languages cannot tell apart: nothing, empty things, and the digits past a float32's.
func plain(v any) any {
	switch v := v.(type) {
	case archetypes.Entity:
		if v == 0 {
			return nil
		}
		return plain(script.Number(v))
	case float64:
		return float32(v)
	case []any:
		for i := range v {
			v[i] = plain(v[i])
		}
	case table:
		for key := range v {
			if v[key] = plain(v[key]); v[key] == nil {
				delete(v, key)
			}
		}
	}
	if value := reflect.ValueOf(v); v != nil && value.Kind() != reflect.Bool && value.Len() == 0 {
		return nil
	}
	return v
}

func registry(t *testing.T) *core.Registry {
	// Some commands write files where the game was started.
	t.Chdir(t.TempDir())
	app, err := core.New([]string{"--headless", "--data-dir", t.TempDir()}, append(lightPackages(), stage{files: fstest.MapFS{}})...)
	must(t, err)
	must(t, app.Close())
	return app.Registry()
}

// some returns a seeded fifth of a list, or with WEFT_FULL all of it.
func some[T any](list []T) []T {
	if os.Getenv("WEFT_FULL") != "" {
		return list
	}
	list = slices.Clone(list)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list[:len(list)/5]
}

func TestEveryCommandDoesTheSameInEveryLanguage(t *testing.T) {
	commands, failed := some(registry(t).Commands), []string{}
	for _, c := range commands {
		args := sample(c.Args, 0, 0, 0)
		want, _ := play(t, nil, "", func(caller *core.Caller, _ *archetypes.World, o *outcome) {
			result, err := caller.Call(c.Name, args)
			if o.Failed = err != nil; err == nil && c.Result != nil {
				own, _ := caller.Registry().Command(c.Name)
				o.Result = asJSON(t, own.Result, result)
			}
		})
		if want.Failed {
			failed = append(failed, c.Name)
		}
		for _, l := range languages() {
			source := l.call(c.Name, l.literal(args), c.Result != nil)
			got, problems := play(t, &l, source, nil)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s in %s, against Go:\n%s\n%s\n%v", c.Name, l.name, source, diff, problems)
			}
		}
	}
	// Made-up arguments do not suit every command, and failing alike is parity too; but even of a sample, a third must really run.
	if t.Logf("%d commands, of which these refuse made-up arguments: %v", len(commands), failed); len(failed) > len(commands)*2/3 {
		t.Error("too few have run")
	}
}

func TestEveryComponentReadsTheSameInEveryLanguage(t *testing.T) {
	var usable []*core.TypeInfo
	for _, info := range registry(t).Types {
		// Scripts find the subject by its name, so that cannot be replaced.
		if info.Kind == core.ComponentType && script.Usable(info) && info.Name != "core.Name" {
			usable = append(usable, info)
		}
	}
	if len(usable) < 40 {
		t.Errorf("only %d components can be read", len(usable))
	}
	for _, info := range some(usable) {
		if info.Name == "motion.Lifetime" {
			info.Default = motion.Lifetime{Seconds: 60} // Or the subject would be gone before it is read.
		}
		want, _ := play(t, nil, "", func(caller *core.Caller, w *archetypes.World, o *outcome) {
			own, _ := caller.Registry().Type(info.Name)
			for _, value := range w.Components(subject) {
				if reflect.TypeOf(value) == own.Type.Go {
					o.Result = asJSON(t, own.Type, value)
				}
			}
		}, info.Default)
		for _, l := range languages() {
			got, problems := play(t, &l, l.get(info.Name), nil, info.Default)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("%s in %s, against Go:\n%s\n%v", info.Name, l.name, diff, problems)
			}
		}
	}
}

func TestAQueuedCommandThatFailsGivesItsLineInEveryLanguage(t *testing.T) {
	for _, l := range languages() {
		source := "\n\n" + l.call("particles.restart", l.literal(table{"entity": subject}), false)
		before, _, _ := strings.Cut(source, "restart")
		want := fmt.Sprintf("%s:%d: command particles.restart", l.file, 1+strings.Count(before, "\n"))
		if _, problems := play(t, &l, source, nil); len(problems) != 1 || !strings.Contains(problems[0].Error(), want) {
			t.Errorf("got %v, want %s", problems, want)
		}
	}
}
