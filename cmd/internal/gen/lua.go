package gen

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/script"
)

//go:embed prelude.lua
var luaPrelude string

const luaKeywords = "and break do else elseif end false for function goto if in local nil not or repeat return then true until while"

type lua struct {
	page
	*Registry
}

// Lua returns a file of annotations for the Lua language server.
func (r *Registry) Lua() []byte {
	l := &lua{Registry: r}
	l.line("---@meta\n-- "+notice+"\n\n%s", "lua", luaPrelude)
	l.tables()
	for _, h := range hooks() {
		l.function("", h)
	}
	for _, n := range namespaces() {
		l.namespace(n)
	}
	for _, g := range r.packages {
		l.commands(g)
	}
	l.uses.declare(l.declare)
	return l.Bytes()
}

// doc keeps the text from starting an annotation, or going on with one.
func (l *lua) doc(text string) {
	if text = oneLine(text); strings.HasPrefix(text, "@") || strings.HasPrefix(text, "|") {
		text = `\` + text
	}
	if text != "" {
		l.line("--- %s", text)
	}
}

func (*lua) quote(text string) string {
	out := []byte{'"'}
	for _, c := range []byte(text) {
		if c < ' ' || c == '"' || c == '\\' || c == 0x7f {
			out = fmt.Appendf(out, `\%03d`, c)
		} else {
			out = append(out, c)
		}
	}
	return string(out) + `"`
}

// field brackets the words that the language server would take for a field's visibility.
func (l *lua) field(name, doc, kind string, optional bool) {
	if !plain(name) || among(name, luaKeywords+" public private protected package") {
		name = "[" + l.quote(name) + "]"
	}
	if optional {
		name += "?"
	}
	l.doc(doc)
	l.line("---@field %s %s", name, kind)
}

func (l *lua) alias(name string, values []string) {
	choices := each(values, l.quote)
	if len(choices) == 0 {
		choices = []string{"string"}
	}
	l.line("---@alias weft.%s %s\n", name, strings.Join(choices, "|"))
}

func (l *lua) tables() {
	names := func(kind, prefix string) []string {
		return each(l.entries(kind, false), func(e *entry) string { return prefix + e.Name })
	}
	for _, kind := range []string{component, resource, event} {
		l.alias(capital(kind), names(kind, ""))
	}
	l.alias("Term", append(names(component, ""), names(component, "!")...))
	l.line("--- Components by name, as in a scene.\n---@class weft.Spawned")
	for _, e := range l.entries(component, false) {
		if l.field(e.Name, e.Doc, l.typeOf(&e.shape, true), true); e.SceneKey != "" {
			l.field(e.SceneKey, e.Doc, l.typeOf(e.keyed(), true), true)
		}
	}
	l.line("\n---@class weft.On")
	for _, e := range l.entries(event, false) {
		l.field(e.Name, e.Doc, "fun(entity: weft.Entity, event: "+l.typeOf(&e.shape, false)+")", true)
	}
	l.line("---@field [string] fun(entity: weft.Entity, data: any, from: weft.Entity?)\n")
}

func (l *lua) namespace(n namespace) {
	prefix := n.name + "."
	switch {
	case n.name == "":
		prefix = ""
	case n.methods():
		l.line("---@class weft.%s", n.name)
		if prefix = n.name + ":"; n.name == "Column" {
			for _, operator := range []string{"add", "sub", "mul", "div", "mod", "pow"} {
				l.line("---@operator %s(weft.Column|number): weft.Column", operator)
			}
			l.line("---@operator unm: weft.Column")
		}
		l.line("local %s = {}\n", n.name)
	case n.name != "math":
		l.line("---@class weft.%s\n%s = {}\n", capital(n.name), n.name)
	}
	for _, f := range n.functions {
		// The server follows the modules of its own require.
		if fullName(f) != "require" {
			l.function(prefix, f)
		}
	}
}

// forms returns the signatures of a function whose types depend on a name.
func (l *lua) forms(name string) (list []string) {
	add := func(kind, format string, input bool) {
		for _, e := range l.entries(kind, false) {
			list = append(list, fmt.Sprintf(format, l.quote(e.Name), l.typeOf(&e.shape, input)))
		}
	}
	switch name {
	case "world.get":
		add(component, "(entity: weft.Entity?, type: %s): %s", false)
		add(resource, "(type: %s): %s", false)
	case "world.set", "world.add":
		add(component, "(entity: weft.Entity, type: %s, fields: %s)", true)
		add(resource, "(type: %s, fields: %s)", true)
	case "world.insert":
		add(component, "(entity: weft.Entity, type: %s, fields?: %s)", true)
	case "world.emit":
		add(event, "(event: %s, fields?: %s)", true)
	case "world.send":
		list = []string{"(name: string, data?: any)"}
	case "flow.waitFor":
		add(event, "(event: %s, timeout?: number): %s|nil", false)
	}
	return list
}

func (l *lua) function(prefix string, f script.Signature) {
	l.doc(f.Doc)
	name := fullName(f)
	narrower := map[string]string{"components": "weft.Spawned", "spec": "weft.Spec", "types": "weft.Term"}
	params := each(paramsOf(f), func(p param) string {
		kind := narrower[p.name]
		if kind == "" {
			kind = l.spell(p.kind)
		}
		if p.rest {
			p.name = "..."
		}
		l.line("---@param %s%s %s", p.name, map[bool]string{true: "?"}[p.optional], kind)
		return p.name
	})
	if f.Result != "" {
		l.line("---@return %s", l.spell(f.Result))
	}
	for _, form := range l.forms(name) {
		l.line("---@overload fun%s", form)
	}
	l.line("function %s%s(%s) end\n", prefix, f.Name, strings.Join(params, ", "))
}

func (l *lua) spell(kind string) string {
	return spell(kind, "nil", func(word string) string {
		switch {
		case among(word, "boolean number string table function"):
			return word
		case among(word, "entity component resource event Rows Column"):
			return "weft." + capital(word)
		}
		return l.typeOf(l.event(word), false)
	})
}

func (l *lua) commands(g *group) {
	table := g.name
	switch {
	case len(g.commands) == 0:
		return
	case among(table, scriptGlobals+" Rows Column"):
		l.line("-- The name of the package %s is taken in scripts.\n", table)
		return
	case among(table, luaKeywords):
		table = "_G[" + l.quote(table) + "]"
		l.line("---@class weft.%s\n%s = {}\n", g.ident, table)
	case !g.ownNamespace():
		l.line("---@class weft.%s\n%s = {}\n", g.ident, table)
	}
	for _, c := range g.commands {
		params := ""
		if l.doc(c.Name + ": " + c.about()); len(c.args.Fields) > 0 {
			params = "args"
			l.line("---@param args? %s", l.typeOf(c.args, true))
		}
		if c.Result != nil {
			l.line("---@return %s", l.typeOf(c.Result, false))
		}
		if table != g.name || among(c.method, luaKeywords) {
			l.line("%s[%s] = function(%s) end\n", table, l.quote(c.method), params)
		} else {
			l.line("function %s(%s) end\n", c.Name, params)
		}
	}
}

func (l *lua) typeOf(s *shape, input bool) string {
	switch s.Type {
	case schema.Bool:
		return "boolean"
	case schema.Int, schema.Float:
		// Lua 5.1 has one kind of number, and the server would refuse half of 4 as an integer.
		return "number"
	case schema.String:
		if s.Asset {
			return "string|nil"
		}
		return "string"
	case schema.Entity:
		return "weft.Entity|nil"
	case schema.Struct, schema.Enum:
		return "weft." + l.uses.mention(s, input)
	case schema.Optional:
		return l.present(s.Elem, input) + "|nil"
	case schema.Map:
		return "table<string, " + l.present(s.Elem, input) + ">"
	case schema.List:
		return l.present(s.Elem, input) + "[]"
	}
	return "any"
}

// present is for a table's contents, which are never nil.
func (l *lua) present(s *shape, input bool) string {
	return strings.TrimSuffix(l.typeOf(s, input), "|nil")
}

func (l *lua) declare(u use) {
	if l.doc(u.doc); u.shape.Type == schema.Enum {
		l.alias(u.name(), u.shape.Values)
		return
	}
	l.line("---@class weft.%s", u.name())
	for _, f := range u.fields() {
		kind, absent := strings.CutSuffix(l.typeOf(&f.shape, u.input), "|nil")
		l.field(f.Name, f.about(), kind, u.input || absent)
	}
	l.line("")
}
