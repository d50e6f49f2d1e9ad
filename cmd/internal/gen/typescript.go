package gen

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/script"
)

// typeScriptPrelude ends the namespace weft, and starts the globals.
//
//go:embed prelude.d.ts
var typeScriptPrelude string

// typeScriptTaken lists what a package's namespace cannot be declared as.
const typeScriptTaken = `arguments await break case catch class const continue debugger default delete do else enum eval export extends false finally for
	function if implements import in instanceof interface let new null package private protected public return static super switch this throw true try
	typeof var void while with yield undefined globalThis NaN Infinity isNaN isFinite parseInt parseFloat escape unescape encodeURI decodeURI
	encodeURIComponent decodeURIComponent Object Function Array String Number Boolean Symbol BigInt Math JSON Map Set WeakMap WeakSet Error RegExp Date
	Promise Proxy Reflect Intl Atomics DataView ArrayBuffer module exports console ` + scriptGlobals

// scriptGlobals lists the names that mean something else in a script.
const scriptGlobals = "properties state on onAny steps start update collide separate destroy field require log print"

// typeScriptForms holds the signatures whose types depend on a name.
func typeScriptForms() map[string][]string {
	const c, r, path = "<K extends Component>(", "<K extends Resource>(type: K", "type: K, field: Columns[K]"
	write := []string{c + path + ", values: Column | number | boolean, only?: Column): void"}
	return map[string][]string{
		"world.get":         {c + "entity: Entity | null | undefined, type: K): Components[K] | null", r + "): Resources[K]"},
		"world.set":         {c + "entity: Entity, type: K, fields: ComponentFields[K]): void", r + ", fields: ResourceFields[K]): void"},
		"world.add":         {c + "entity: Entity, type: K, amounts: Amounts<ComponentFields[K]>): void", r + ", amounts: Amounts<ResourceFields[K]>): void"},
		"world.insert":      {c + "entity: Entity, type: K, fields?: ComponentFields[K]): void"},
		"world.spawn":       {"(components?: Spawned): Entity"},
		"world.instantiate": {"(prefab: string, components?: Spawned): Entity"},
		"world.query":       {"(...types: [Term, ...Term[]]): Entity[]"},
		"world.select":      {"(...types: [Term, ...Term[]]): Rows"},
		"world.emit":        {"<K extends Event>(event: K, fields?: EventFields[K]): void"},
		"world.send":        {"(to: Entity, name: string, data?: any): void", "(name: string, data?: any): void"},
		"flow.start":        {"<A extends any[]>(fn: (...args: A) => Coroutine, ...args: A): void"},
		"flow.wait":         {"(seconds: number): Wait"},
		"flow.waitFor":      {"(event: Event | (string & {}), timeout?: number): Wait"},
		"Rows.get":          {c + path + "): Column"},
		"Rows.set":          write,
		"Rows.add":          write,
		"field": {
			"<K extends keyof weft.Kinds>(spec: weft.Spec & { type: K; default?: weft.Kinds[K] }): weft.Kinds[K]",
			"<T = any>(spec: weft.Spec & { type?: undefined; default?: T }): weft.Widened<T>",
		},
	}
}

type typeScript struct {
	page
	*Registry
	forms map[string][]string
}

// TypeScript returns declarations with which tsc and editors check scripts in JavaScript.
func (r *Registry) TypeScript() []byte {
	t := &typeScript{Registry: r, forms: typeScriptForms()}
	t.line("// "+notice+"\n\ndeclare namespace weft {", "ts")
	t.tables()
	t.interfaces()
	for _, h := range hooks() {
		t.doc(1, h.Doc)
		t.line("  type %s = (%s) => void;", hookType(h), t.params(h, ""))
	}
	t.uses.declare(t.declare)
	t.line("\n%s", typeScriptPrelude)
	t.globals()
	return t.Bytes()
}

func capital(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

func hookType(h script.Signature) string { return capital(h.Name) }

func (t *typeScript) doc(indent int, text string) {
	if text = strings.NewReplacer("*/", `*\/`, "@", `\@`).Replace(oneLine(text)); text != "" {
		t.line("%s/** %s */", strings.Repeat("  ", indent), text)
	}
}

// key quotes new too, which would otherwise declare a constructor.
func (*typeScript) key(name string) string {
	if plain(name) && name != "new" {
		return name
	}
	return quote(name)
}

func (t *typeScript) tables() {
	for _, kind := range []string{component, resource, event} {
		for _, input := range []bool{false, true} {
			t.line("  interface %s {", capital(kind)+map[bool]string{false: "s", true: partial}[input])
			for _, e := range t.entries(kind, false) {
				t.doc(2, e.Doc)
				t.line("    %s: %s;", quote(e.Name), t.typeOf(&e.shape, input))
			}
			t.line("  }")
		}
	}
	t.line("  /** The fields that can be columns. */\n  interface Columns {")
	for _, e := range t.entries(component, false) {
		t.line("    %s: %s;", quote(e.Name), cmp.Or(strings.Join(each(e.columns(""), quote), " | "), "never"))
	}
	t.line("  }\n  interface SceneKeys {")
	for _, e := range t.entries(component, false) {
		if e.SceneKey != "" {
			t.doc(2, e.Doc)
			t.line("    %s?: %s;", t.key(e.SceneKey), t.typeOf(e.keyed(), true))
		}
	}
	t.line("  }")
}

func (t *typeScript) interfaces() {
	for _, n := range namespaces() {
		if n.name != "" {
			t.line("  interface %s {", capital(n.name))
			for _, f := range n.functions {
				t.function(2, "", f)
			}
			t.line("  }")
		}
	}
	for _, g := range t.packages {
		if len(g.commands) == 0 {
			continue
		}
		t.line("  interface %s {", g.ident)
		for _, c := range g.commands {
			params, result := "", "void"
			if len(c.args.Fields) > 0 {
				params = "args?: " + t.typeOf(c.args, true)
			}
			if c.Result != nil {
				result = t.typeOf(c.Result, false)
			}
			t.doc(2, c.Name+": "+c.about())
			t.line("    %s(%s): %s;", t.key(c.method), params, result)
		}
		t.line("  }")
	}
}

func (t *typeScript) globals() {
	for _, h := range hooks() {
		t.doc(0, h.Doc)
		t.line("declare var %s: weft.%s;", h.Name, hookType(h))
	}
	for _, n := range namespaces() {
		if n.name == "" {
			for _, f := range n.functions {
				t.function(0, "declare function ", f)
			}
		} else if !n.methods() {
			commands := ""
			if i := slices.IndexFunc(t.packages, func(g *group) bool { return g.name == n.name && len(g.commands) > 0 }); i >= 0 {
				commands = " & weft." + t.packages[i].ident
			}
			// JavaScript's own Math is the same object as math.
			t.line("declare const %s: %s%s;", n.name, strings.Replace("weft."+capital(n.name), "weft.Math", "Math", 1), commands)
		}
	}
	for _, g := range t.packages {
		switch {
		case len(g.commands) == 0 || g.ownNamespace():
		case among(g.name, typeScriptTaken):
			t.line("// The name of the package %s is taken in JavaScript. Its namespace has the type weft.%s.", g.name, g.ident)
		default:
			t.line("declare const %s: weft.%s;", g.name, g.ident)
		}
	}
}

func (t *typeScript) function(indent int, keywords string, f script.Signature) {
	forms, scope := t.forms[fullName(f)], ""
	if f.Namespace == "" {
		scope = "weft."
	}
	if forms == nil {
		forms = []string{"(" + t.params(f, scope) + "): " + t.spell(f.Result, scope)}
	}
	for _, form := range forms {
		t.doc(indent, f.Doc)
		t.line("%s%s%s%s;", strings.Repeat("  ", indent), keywords, f.Name, form)
	}
}

func (t *typeScript) params(f script.Signature, scope string) string {
	params := paramsOf(f)
	texts := make([]string, len(params))
	for i, p := range params {
		switch kind := t.spell(p.kind, scope); {
		case p.rest:
			texts[i] = "..." + p.name + ": (" + kind + ")[]"
		case p.optional && slices.ContainsFunc(params[i:], func(p param) bool { return !p.optional }):
			texts[i] = p.name + ": " + kind + " | null | undefined"
		case p.optional:
			texts[i] = p.name + "?: " + t.spell(p.kind+"?", scope)
		default:
			texts[i] = p.name + ": " + kind
		}
	}
	return strings.Join(texts, ", ")
}

func (t *typeScript) spell(kind, scope string) string {
	return spell(kind, "null", func(word string) string {
		switch {
		case word == "":
			return "void"
		case word == "table":
			return "Record<string, any>"
		case among(word, "boolean number string"):
			return word
		case among(word, "entity component resource event Rows Column"):
			return scope + capital(word)
		}
		return t.typeOf(t.event(word), false)
	})
}

func (t *typeScript) typeOf(s *shape, input bool) string {
	switch s.Type {
	case schema.Bool:
		return "boolean"
	case schema.Int, schema.Float:
		return "number"
	case schema.String:
		if s.Asset {
			return "string | null"
		}
		return "string"
	case schema.Entity:
		return "Entity | null"
	case schema.Struct, schema.Enum:
		return t.uses.mention(s, input)
	case schema.Optional:
		return strings.TrimSuffix(t.typeOf(s.Elem, input), " | null") + " | null"
	case schema.Map:
		return "{ [key: string]: " + t.typeOf(s.Elem, input) + " }"
	case schema.List:
		elem := t.typeOf(s.Elem, input)
		// A list of entities is nearly always a search's result, which has no gaps.
		if s.Elem.Type == schema.Entity && !input {
			elem = "Entity"
		} else if strings.Contains(elem, " ") {
			elem = "(" + elem + ")"
		}
		if input {
			return "readonly " + elem + "[]"
		}
		return elem + "[]"
	}
	return "any"
}

func (t *typeScript) declare(u use) {
	if t.doc(1, u.doc); u.shape.Type == schema.Enum {
		values := each(u.shape.Values, quote)
		if len(values) == 0 {
			values = []string{"number"}
		}
		t.line("  type %s = %s;", u.name(), strings.Join(values, " | "))
		return
	}
	t.line("  interface %s {", u.name())
	for _, f := range u.fields() {
		t.doc(2, f.about())
		t.line("    %s%s: %s;", t.key(f.Name), map[bool]string{true: "?"}[u.input], t.typeOf(&f.shape, u.input))
	}
	// An empty interface would take anything.
	if u.input && len(u.fields()) == 0 {
		t.line("    [none: string]: never;")
	}
	t.line("  }")
}
