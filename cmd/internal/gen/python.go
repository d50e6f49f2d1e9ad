package gen

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/schema"
)

//go:embed prelude.py
var pythonPrelude string

const (
	pythonKeywords = `False None True and as assert async await break class continue def del elif else except finally for from global if import in is
		lambda nonlocal not or pass raise return try while with yield`
	// pythonApp lists the names that the class App uses itself.
	pythonApp = "close step call spawn despawn remove has find query hash describe problems get set insert overload str"
)

type python struct {
	page
	*Registry
	builtIn *regexp.Regexp
}

// Python returns a module that drives a game through its shared library, with ctypes.
func (r *Registry) Python() []byte {
	p := &python{Registry: r, builtIn: regexp.MustCompile(`\b(bool|int|float|str|list|dict)\b`)}
	p.line("# "+notice+"\n%s", "python", pythonPrelude)
	for _, g := range r.packages {
		p.commands(g)
	}
	p.app()
	components := r.entries(component, true)
	p.line("\nComponent = Literal[%s]", strings.Join(each(components, func(e *entry) string { return quote(e.Name) }), ", "))
	var spawned []*field
	for _, e := range components {
		if !e.Presentation {
			if spawned = append(spawned, &field{Name: e.Name, Doc: e.Doc, shape: e.shape}); e.SceneKey != "" {
				spawned = append(spawned, &field{Name: e.SceneKey, Doc: e.Doc, shape: *e.keyed()})
			}
		}
	}
	p.dictionary("Spawned", "Components by name, as in a scene.", spawned, true)
	p.uses.declare(func(u use) {
		switch {
		case u.shape.Type == schema.Struct:
			p.dictionary(u.name(), u.doc, u.fields(), u.input)
		case len(u.shape.Values) == 0:
			p.line("\n\n%s = int", u.name())
		default:
			p.line("\n\n%s = Literal[%s]", u.name(), strings.Join(each(u.shape.Values, quote), ", "))
		}
	})
	return p.Bytes()
}

// doc writes a docstring, with a line for each text.
func (p *python) doc(indent int, texts ...string) {
	margin := strings.Repeat("    ", indent)
	texts = each(texts, func(text string) string { return strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(oneLine(text)) })
	if len(texts) > 1 {
		texts = append(slices.Insert(texts, 1, ""), "")
	}
	if text := strings.Join(texts, "\n"+margin); text != "" {
		p.line(`%s"""%s"""`, margin, strings.Replace(text, "\n"+margin+"\n", "\n\n", 1))
	}
}

// identifiers spells names for Python. One that is not plain is made so, and one that is taken gets underscores after it.
// So does one that is a type's name, which it would hide.
func (p *python) identifiers(names []string, taken string) []string {
	spelled := make([]string, len(names))
	for i, name := range names {
		if !plain(name) {
			name = "x_" + strings.Map(func(c rune) rune { return map[bool]rune{true: c, false: '_'}[wordy(c)] }, name)
		}
		for p.reserved(name) || among(name, taken) || slices.Contains(spelled, name) || name != names[i] && slices.Contains(names, name) {
			name += "_"
		}
		spelled[i] = name
	}
	return spelled
}

func (p *python) reserved(name string) bool {
	return among(name, pythonKeywords) || p.names.taken[name]
}

// within spells a type inside a class, whose members can hide such names as list.
func (p *python) within(members []string, s *shape, input bool) string {
	return p.builtIn.ReplaceAllStringFunc(p.typeOf(s, input), func(name string) string {
		if slices.Contains(members, name) {
			return "_builtins." + name
		}
		return name
	})
}

func (p *python) commands(g *group) {
	if len(g.commands) == 0 {
		return
	}
	p.line("\nclass %s:\n    def __init__(self, call: _Call) -> None:\n        self._call = call", g.ident)
	methods := p.identifiers(each(g.commands, func(c *command) string { return c.method }), "")
	for i, c := range g.commands {
		fields := use{c.args.named, true}.fields()
		names := p.identifiers(each(fields, func(f *field) string { return f.Name }), "self")
		params, pairs, docs := []string{"self"}, []string{}, []string{c.Doc}
		if c.Deferred {
			docs[0] += " It runs before the next tick."
		}
		for j, f := range fields {
			if j == 0 {
				params = append(params, "*")
			}
			params = append(params, names[j]+": "+strings.TrimSuffix(p.within(methods, &f.shape, true), " | None")+" | None = None")
			pairs, docs = append(pairs, quote(f.Name)+": "+names[j]), append(docs, names[j]+": "+f.about())
		}
		result, call := "None", "self._call("+quote(c.Name)+", {"+strings.Join(pairs, ", ")+"})"
		if c.Result != nil {
			result = p.within(methods, c.Result, false)
			call = "_result: " + p.within(names, c.Result, false) + " = " + call + "\n        return _result"
		}
		p.line("\n    def %s(%s) -> %s:", methods[i], strings.Join(params, ", "), result)
		p.doc(2, docs...)
		p.line("        %s", call)
	}
	p.line("")
}

func (p *python) app() {
	p.line("\nclass App(_Base):")
	p.doc(1, "One headless game. Close it, or use it in a with statement.", "flags: Those of any game, such as --scene and its path.",
		"library: The shared library. By default it is at $WEFT_LIBRARY, beside this file, or on the system's path.")
	p.line("\n    def __init__(self, *flags: str | _os.PathLike[str], library: str | _os.PathLike[str] | None = None) -> None:")
	p.line("        super().__init__(flags, library)")
	groups := slices.DeleteFunc(slices.Clone(p.packages), func(g *group) bool { return len(g.commands) == 0 })
	names := p.identifiers(each(groups, func(g *group) string { return g.name }), pythonApp)
	for i, g := range groups {
		p.line("        self.%s = %s(self._command)", names[i], g.ident)
	}
	overloads := func(kind, format string, input bool) {
		for _, e := range p.entries(kind, true) {
			p.line("    @overload\n    def "+format+": ...", quote(e.Name), p.within(names, &e.shape, input))
		}
	}
	p.line("")
	overloads(component, "get(self, entity: Entity, type: Literal[%s], /) -> %s", false)
	overloads(resource, "get(self, type: Literal[%s], /) -> %s", false)
	p.line("    def get(self, *args: Any) -> Any:")
	p.doc(2, "Returns a copy of an entity's component, or with no entity, of a resource.")
	p.line("        return self._get(*args)\n")
	overloads(component, "set(self, entity: Entity, type: Literal[%s], fields: %s, /) -> None", true)
	overloads(resource, "set(self, type: Literal[%s], fields: %s, /) -> None", true)
	p.line("    def set(self, *args: Any) -> None:")
	p.doc(2, "Sets the fields that are given, of an entity's component, or with no entity, of a resource.")
	p.line("        self._set(*args)\n")
	overloads(component, "insert(self, entity: Entity, type: Literal[%s], fields: %s | None = None, /) -> None", true)
	p.line("    def insert(self, entity: Entity, type: Component, fields: Any = None, /) -> None:")
	p.doc(2, "Gives an entity a component, unless it has it, and sets the fields that are given.")
	p.line("        self._insert(entity, type, fields)\n")
}

// dictionary declares a class if it can, since only that form holds docs.
func (p *python) dictionary(name, doc string, fields []*field, input bool) {
	total, keys := "", each(fields, func(f *field) string { return f.Name })
	if input {
		total = ", total=False"
	}
	if slices.ContainsFunc(keys, func(key string) bool { return !plain(key) || p.reserved(key) }) {
		p.line("\n\n%s = TypedDict(%q, {", name, name)
		for _, f := range fields {
			p.line("    %s: %q,", quote(f.Name), p.typeOf(&f.shape, input))
		}
		p.line("}%s)", total)
		p.doc(0, doc)
		return
	}
	p.line("\n\nclass %s(TypedDict%s):", name, total)
	if p.doc(1, doc); len(fields) == 0 && oneLine(doc) == "" {
		p.line("    pass")
	}
	for _, f := range fields {
		p.line("    %s: %s", f.Name, p.within(keys, &f.shape, input))
		p.doc(1, f.about())
	}
}

func (p *python) typeOf(s *shape, input bool) string {
	switch s.Type {
	case schema.Bool, schema.Int, schema.Float:
		return string(s.Type)
	case schema.String:
		return "str"
	case schema.Entity:
		return "Entity | None"
	case schema.Struct, schema.Enum:
		return p.uses.mention(s, input)
	case schema.Optional:
		return strings.TrimSuffix(p.typeOf(s.Elem, input), " | None") + " | None"
	case schema.Map:
		return map[bool]string{true: "Mapping", false: "dict"}[input] + "[str, " + p.typeOf(s.Elem, input) + "]"
	case schema.List:
		if input {
			return "Sequence[" + p.typeOf(s.Elem, input) + "]"
		} else if s.Elem.Type == schema.Entity {
			return "list[Entity]"
		}
		return "list[" + p.typeOf(s.Elem, input) + "]"
	}
	return "Any"
}
