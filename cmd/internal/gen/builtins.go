package gen

import (
	"slices"
	"strings"

	"github.com/weft-engine/weft/packages/script"
)

// A namespace holds the scripts' functions that are not commands: the globals if it has no name, or the methods of Rows or Column.
type namespace struct {
	name      string
	functions []script.Signature
}

func (n namespace) methods() bool { return n.name == "Rows" || n.name == "Column" }

// ofLanguages lists the functions that Lua and JavaScript each provide themselves.
func ofLanguages() []script.Signature {
	return []script.Signature{
		{Namespace: "flow", Name: "start", Params: "fn: function, ...args: any", Doc: "Runs a coroutine, at once, up to its first wait. In JavaScript it is a generator function."},
		{Namespace: "flow", Name: "wait", Params: "seconds: number", Doc: "Suspends the coroutine for some time. In JavaScript, yield it."},
		{Namespace: "flow", Name: "waitFor", Params: "event: string, timeout?: number", Result: "any?",
			Doc: "Suspends the coroutine until an event or a message, and gives that, or nothing after the timeout. In JavaScript, yield it."},
		{Name: "field", Params: "spec: table", Result: "any", Doc: "Declares a property or a field of state, with any of type, default, min, max and doc."},
		{Name: "require", Params: "path: string", Result: "any", Doc: "Returns what a module exports. The path must be a literal string."},
	}
}

func namespaces() (list []namespace) {
	for _, s := range append(script.BuiltIns(), ofLanguages()...) {
		i := slices.IndexFunc(list, func(n namespace) bool { return n.name == s.Namespace })
		if i < 0 {
			i, list = len(list), append(list, namespace{name: s.Namespace})
		}
		list[i].functions = append(list[i].functions, s)
	}
	return list
}

func fullName(s script.Signature) string { return strings.TrimPrefix(s.Namespace+"."+s.Name, ".") }

// hooks lists the functions that a script can define.
func hooks() []script.Signature {
	const contact = "entity: entity, other: entity, contact: "
	return []script.Signature{
		{Name: "start", Params: "entity: entity", Doc: "Runs once, before any other hook."},
		{Name: "update", Params: "entity: entity, dt: number", Doc: "Runs in each tick."},
		{Name: "collide", Params: contact + "physics.ContactBegan", Doc: "Runs when the entity's collider or body begins to touch another."},
		{Name: "separate", Params: contact + "physics.ContactEnded", Doc: "Runs when they part."},
		{Name: "destroy", Params: "entity: entity", Doc: "Runs just before the entity is despawned or loses its script."},
	}
}

type param struct {
	name, kind     string
	optional, rest bool
}

func paramsOf(s script.Signature) (list []param) {
	for text := range strings.SplitSeq(s.Params, ", ") {
		if name, kind, ok := strings.Cut(text, ": "); ok {
			list = append(list, param{strings.Trim(name, ".?"), kind, strings.HasSuffix(name, "?"), strings.HasPrefix(name, "...")})
		}
	}
	return list
}

// spell translates a signature's type. Word translates each name in it, and nothing is the language's word for that.
func spell(kind, nothing string, word func(string) string) string {
	kind, optional := strings.CutSuffix(kind, "?")
	choices := each(strings.Split(kind, "|"), func(choice string) string {
		if elem, list := strings.CutSuffix(choice, "[]"); list {
			return word(elem) + "[]"
		}
		return word(choice)
	})
	if optional && choices[0] != "any" {
		choices = append(choices, nothing)
	}
	return strings.Join(choices, " | ")
}

// event returns the shape of a registered event that scripts can use, or else one that stands for anything.
func (r *Registry) event(name string) *shape {
	for _, e := range r.entries(event, false) {
		if e.Name == name {
			return &e.shape
		}
	}
	return new(shape)
}

// ownNamespace reports whether a package's commands go into one of the namespaces that scripts always have.
func (g *group) ownNamespace() bool { return among(g.name, "world flow math") }
