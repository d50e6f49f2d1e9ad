// Package gogen writes a checked graph as a Go package, which has yet to be formatted.
package gogen

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"math"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/graph/internal/data"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

// Options says what to generate.
type Options struct {
	// Package is the Go package's name. Empty means the file's, in lower case.
	Package string
}

type generator struct {
	program  *ir.Program
	registry *core.Registry
	options  Options
	// name is the package's in the registry.
	name string
	// starts is set if the component must say whether its entity has started.
	starts bool
	err    error

	globals          scope
	imports, aliases map[string]string
	// packages holds, by name, the Go of each package that is needed, or nothing if that is not known.
	packages map[string]string
	maths    map[string]string
	fields   map[*ir.Variable]string
	waits    map[*ir.Wait]string
	// These make up the type step.
	handles         map[*core.TypeInfo]string
	stepNames       scope
	stepType, binds []string
	steps           bool
}

var packageName = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9_]*$`)

// Generate returns the text of a Go file.
func Generate(p *ir.Program, registry *core.Registry, options Options) ([]byte, error) {
	g := &generator{
		program: p, registry: registry, options: options, name: options.Package, globals: scopeOf(reserved + " side New"), imports: map[string]string{}, aliases: map[string]string{},
		packages: map[string]string{}, maths: map[string]string{}, fields: map[*ir.Variable]string{}, waits: map[*ir.Wait]string{}, handles: map[*core.TypeInfo]string{},
		stepNames: scopeOf("Step Bind"),
	}
	if stem, _, _ := strings.Cut(path.Base(p.Path), "."); g.name == "" || g.name == "main" {
		g.name = strings.ToLower(scopeOf("main").take(strings.ToLower(stem), false))
	}
	if g.options.Package == "" {
		g.options.Package = g.name
	}
	if !packageName.MatchString(g.name) || token.IsKeyword(g.name) {
		return nil, fmt.Errorf("%.60q cannot be a package's name", g.name)
	} else if slices.ContainsFunc(registry.Packages, func(info core.Info) bool { return info.Name == g.name && isEngines(registry, g.name) }) {
		return nil, fmt.Errorf("the engine has a package called %s; choose another name", g.name)
	}
	g.reserve()
	component := g.component()
	systems, registered := g.systems()
	rest := g.head(registered) + component + g.step() + systems + g.functions()
	return []byte(g.preamble() + rest), g.err
}

func isEngines(registry *core.Registry, name string) bool {
	return slices.ContainsFunc(registry.Types, func(t *core.TypeInfo) bool {
		return strings.HasPrefix(t.Name, name+".") && t.Type != nil && enginePackage(t.Type.Go.PkgPath(), name)
	})
}

func enginePackage(importPath, name string) bool {
	return slices.Contains([]string{engine + "systems/" + name, engine + "packages/" + name, engine + name}, importPath)
}

// reserve names the packages and functions that may come to be used, before any local can take those names.
func (g *generator) reserve() {
	for _, own := range []string{"archetypes", "core", "core/geom", "phases", "packages/script"} {
		g.aliases[engine+own] = path.Base(own)
	}
	for _, m := range script.MathFunctions() {
		g.globals[strings.ToLower(m.Name)] = true
	}
	note := func(t reflect.Type) {
		if from := t.PkgPath(); from != "" && g.aliases[from] == "" {
			g.aliases[from] = g.globals.take(path.Base(from), false)
		}
	}
	noteTypes := func(types ...*core.TypeInfo) {
		for _, t := range types {
			if t != nil {
				note(t.Type.Go)
			}
		}
	}
	for _, h := range g.program.Hooks {
		noteTypes(h.Type)
		g.starts = g.starts || h.Hook == script.Start || h.Hook == script.Destroy
	}
	for _, w := range g.program.Waits {
		noteTypes(w.Type)
	}
	ir.Walk(slices.Concat(g.program.Blocks()...), func(in *ir.Instr) {
		if noteTypes(append(slices.Concat(in.With, in.Without), in.Type)...); in.Command != nil {
			note(in.Command.Args.Go)
		}
		for _, w := range in.Writes {
			note(w.Field.Type.Go)
		}
	})
}

func (g *generator) hookFor(hook script.Hook, event string) *ir.Hook {
	if i := slices.IndexFunc(g.program.Hooks, func(h *ir.Hook) bool { return h.Hook == hook && h.Event == event }); i >= 0 {
		return g.program.Hooks[i]
	}
	return nil
}

// own notes the package that has registered a name.
func (g *generator) own(name string, t reflect.Type) {
	owner, _, _ := strings.Cut(name, ".")
	if enginePackage(t.PkgPath(), owner) && owner != "core" {
		g.packages[owner] = g.use(t.PkgPath()) + ".Package{}"
	} else if owner != "core" {
		g.packages[owner] += ""
	}
}

func (g *generator) messages() { g.own("script.Message", reflect.TypeFor[script.Message]()) }

func (g *generator) typeName(t *core.TypeInfo) string {
	name := g.goType(t.Type.Go)
	g.own(t.Name, t.Type.Go)
	return name
}

func (g *generator) stepField(words, typ, initial string) string {
	name := g.stepNames.take(words, false)
	if g.stepType = append(g.stepType, name+" "+typ); initial != "" {
		g.binds = append(g.binds, "s."+name+" = "+initial)
	}
	return name
}

// handle returns the field of the step that reaches a type.
func (g *generator) handle(t *core.TypeInfo) string {
	if g.handles[t] == "" {
		g.handles[t] = g.stepField(bare(t), "*native.Type["+g.typeName(t)+"]", g.native("NewType["+g.typeName(t)+"]", "&s.Step").text)
	}
	return g.handles[t]
}

func (g *generator) component() string {
	var fields, defaults []string
	names := scope{"started": g.starts}
	declared := slices.Concat(g.program.Properties, g.program.State)
	slices.SortStableFunc(declared, func(a, b *ir.Variable) int { return cmp.Compare(data.Truth(a.Own), data.Truth(b.Own)) })
	for _, v := range declared {
		name, typ, doc := names.take(v.Name, true), "", cmp.Or(v.Doc, "The variable "+v.Name+".")
		var weft []string
		if v.Property {
			if doc = cmp.Or(v.Doc, "The property "+v.Name+"."); !strings.EqualFold(name, v.Name) && strings.ContainsAny(v.Name, "_-") {
				weft = append(weft, "name="+v.Name)
			}
		} else {
			weft = append(weft, "hidden")
		}
		if v.Min != v.Max && !math.IsInf(v.Min, 0) {
			weft = append(weft, fmt.Sprint("min=", v.Min))
		}
		if v.Min != v.Max && !math.IsInf(v.Max, 0) {
			weft = append(weft, fmt.Sprint("max=", v.Max))
		}
		switch initial := v.Default; {
		case v.Vector:
			typ = g.use(engine+"packages/graph/native") + ".Vector"
			defaults = append(defaults, fmt.Sprintf("%s: %s{X: %s, Y: %s},\n", name, typ, g.plain(initial.Member("x")).text, g.plain(initial.Member("y")).text))
		case v.Holds == ir.Data && initial.Kind != schema.NoValue:
			defaults = append(defaults, name+": "+g.value(initial).text+",\n")
		case initial.Number != 0 || initial.Text != "":
			defaults = append(defaults, name+": "+g.plain(initial).text+",\n")
		}
		if !v.Vector {
			typ = g.kindName(v.Holds)
		}
		g.fields[v], fields = name, append(fields, name+" "+typ+" "+tag(weft, doc)+"\n")
	}
	for _, w := range g.program.Waits {
		g.waits[w] = names.take(w.Node, true)
		fields = append(fields, g.waits[w]+" "+g.use(engine+"packages/graph/native")+".Wait "+tag([]string{"hidden"}, "The wait of "+w.Node+".")+"\n")
	}
	if g.starts {
		fields = append(fields, "Started bool "+tag([]string{"hidden"}, "Whether the entity has started.")+"\n")
	}
	return "\n// Behavior is the component that gives an entity this behaviour. It holds its properties, variables and waits.\n" +
		"type Behavior struct" + braces(fields) + "\n\n// New returns the component at its defaults.\nfunc New() Behavior {\nreturn Behavior" + braces(defaults) + "\n}\n"
}

func braces(lines []string) string {
	if len(lines) == 0 {
		return "{}"
	}
	return "{\n" + strings.Join(lines, "") + "}"
}

// systems returns their Go, and the Go that registers them.
func (g *generator) systems() (code, registered string) {
	add := func(text, name, options string) {
		if code += text; text != "" {
			registered += "r.System(" + g.use(engine+"phases") + ".ScriptExec, " + name + options + ")\n"
		}
	}
	paused, always := g.hookFor(script.Paused, ""), ""
	if paused != nil || g.hooksInterface() {
		always = ", phases.WhilePaused()"
	}
	if g.starts {
		add(g.start(), "start", always)
	}
	if g.hearsInterface() {
		// In a pause, the hook comes before the events.
		if paused != nil {
			add(g.paused(paused), "paused", always)
		}
		add(g.update(), "update", ", phases.WhilePaused()")
	} else if add(g.update(), "update", ""); paused != nil {
		add(g.paused(paused), "paused", always)
	}
	if h := g.hookFor(script.Destroy, ""); h != nil {
		code, registered = code+g.destroy(h), registered+"core.OnRemove[Behavior](r, destroy)\n"
	}
	g.steps = strings.Contains(code, "s *step")
	return code, registered
}

func (g *generator) step() string {
	if !g.steps {
		return ""
	}
	return "\n// step reads the world as it stood when the step began, and queues what is written.\ntype step struct {\n" + g.use(engine+"packages/graph/native") + ".Step\n" +
		strings.Join(g.stepType, "\n") + "\n}\n\n// Bind implements [archetypes.Binder].\nfunc (s *step) Bind(scope *" + g.use(engine+"archetypes") + ".Scope) {\n" +
		strings.Join(append([]string{"s.Step.Bind(scope)"}, g.binds...), "\n") + "\n}\n"
}

func (g *generator) functions() (text string) {
	for _, name := range slices.Sorted(maps.Keys(g.maths)) {
		text += name + " = " + g.maths[name] + "\n"
	}
	if text != "" {
		text = "\n// These give the same bits on every platform.\nvar (\n" + text + ")\n"
	}
	return text
}

func (g *generator) head(registered string) string {
	var needs, others []string
	for _, name := range slices.Sorted(maps.Keys(g.packages)) {
		if g.packages[name] == "" {
			others = append(others, name)
		} else {
			needs = append(needs, g.packages[name])
		}
	}
	note, info := "", "Name: "+strconv.Quote(g.name)
	if others != nil {
		note = " The game must also list the packages " + strings.Join(others, ", ") + "."
	}
	if needs != nil {
		info += ", Needs: []core.Package{" + strings.Join(needs, ", ") + "}"
	}
	return fmt.Sprintf(`
// Package adds the behaviour.%s
type Package struct{}

// Info names the package.
func (Package) Info() core.Info {
return core.Info{%s}
}

// Register adds the component "%s.Behavior" and its systems.
func (Package) Register(r *core.Registrar) {
core.Component[Behavior](r, core.Doc(%q), core.Default(New()))
%s}
`, note, info, g.name, cmp.Or(g.program.Doc, "Behaves as "+path.Base(g.program.Path)+" did."), registered)
}

func (g *generator) preamble() string {
	g.use(engine + "core")
	var groups [2]string
	for _, from := range slices.Sorted(maps.Keys(g.imports)) {
		line := strconv.Quote(from) + "\n"
		if g.imports[from] != path.Base(from) || from != "math" && !strings.HasPrefix(from, engine) {
			line = g.imports[from] + " " + line
		}
		groups[int(data.Truth(from != "math"))] += line
	}
	file := prose(path.Base(g.program.Path))
	doc := fmt.Sprintf("// Package %s is the behaviour of %s. %s\n", g.options.Package, file, prose(g.program.Doc))
	if g.options.Package == "main" {
		doc = ""
	}
	return fmt.Sprintf("// Code generated by weft gen from %s. DO NOT EDIT.\n// To keep it as your own, and edit it, remove these two lines.\n\n%spackage %s\n\nimport (\n%s\n%s)\n",
		file, doc, g.options.Package, groups[0], groups[1])
}
