package gogen

import (
	"fmt"
	"go/token"
	"math"
	"path"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/script"
)

// All that a graph's file says reaches the Go through this file: as an identifier, a comment or a literal.

const engine = "github.com/weft-engine/weft/"

// A scope holds the names that are taken, in lower case, since files match fields in any.
type scope map[string]bool

const reserved = `any bool byte comparable error float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16 uint32 uint64 uintptr
	true false iota nil append cap clear copy len make max min new panic print recover main init
	archetypes core geom math native phases script
	a c e i n p q s t v dt self other event actors pause playing scope step start update paused destroy updated package behaviour`

func scopeOf(names string) scope {
	s := scope{}
	for _, name := range strings.Fields(names) {
		s[strings.ToLower(name)] = true
	}
	return s
}

// take returns a new identifier, from the ASCII letters and digits of some words.
func (s scope) take(words string, exported bool) string {
	name := ""
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	if name == "" || unicode.IsDigit(rune(name[0])) {
		name = "Node" + name
	}
	if !exported {
		name = strings.ToLower(name[:1]) + name[1:]
	}
	for base, n := name, 2; s[strings.ToLower(name)] || token.IsKeyword(name); n++ {
		name = base + strconv.Itoa(n)
	}
	s[strings.ToLower(name)] = true
	return name
}

// prose returns text as one line. It must not come first in a comment, where it could be a directive.
func prose(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' }), " ")
}

func tag(weft []string, doc string) string {
	text := "doc:" + strconv.Quote(doc)
	if len(weft) > 0 {
		text = "weft:" + strconv.Quote(strings.Join(weft, ",")) + " " + text
	}
	if strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

func (g *generator) number(n float64) expr {
	switch {
	case math.IsNaN(n):
		return atom(g.use("math") + ".NaN()")
	case math.IsInf(n, 0):
		return atom(fmt.Sprintf("%s.Inf(%v)", g.use("math"), math.Copysign(1, n)))
	case n == 0 && math.Signbit(n):
		return atom(g.use("math") + ".Copysign(0, -1)")
	case n == math.Trunc(n) && math.Abs(n) < 1e9:
		return expr{strconv.Itoa(int(n)), unary}
	}
	return expr{strconv.FormatFloat(n, 'g', -1, 64), unary}
}

// plain returns a constant as its own Go type, and value as a script.Value.
func (g *generator) plain(v script.Value) expr {
	var items []string
	for _, item := range v.Items {
		if v.Kind == schema.TableValue {
			items = append(items, g.native("Named", strconv.Quote(item.Key), g.plain(item).text).text)
		} else {
			items = append(items, g.value(item).text)
		}
	}
	switch v.Kind {
	case schema.BoolValue:
		return atom(strconv.FormatBool(v.Number != 0))
	case schema.NumberValue:
		return g.number(v.Number)
	case schema.TextValue:
		return atom(strconv.Quote(v.Text))
	case schema.EntityValue:
		return atom(g.use(engine+"archetypes") + ".Entity(0)")
	case schema.ListValue:
		return g.native("List", items...)
	case schema.TableValue:
		return g.native("Table", items...)
	}
	// The brackets let it stand in the condition of an if.
	return atom("(" + g.use(engine+"packages/script") + ".Value{})")
}

func (g *generator) value(v script.Value) expr {
	if v.Kind == schema.NoValue || v.Kind >= schema.ListValue {
		return g.plain(v)
	}
	return g.native("Value", g.plain(v).text)
}

// use imports a package, and returns its name.
func (g *generator) use(importPath string) string {
	name := g.aliases[importPath]
	if name == "" {
		name = path.Base(importPath)
	}
	g.imports[importPath] = name
	return name
}

var qualified = regexp.MustCompile(`([\w./~-]+)\.(\w+)`)

// nameOf returns how the generated package spells a type, and false if it cannot.
func (g *generator) nameOf(t reflect.Type, imports bool) (name string, ok bool) {
	if t.PkgPath() == "" {
		return t.Name(), t.Name() != ""
	}
	ok = true
	name = qualified.ReplaceAllStringFunc(t.PkgPath()+"."+t.Name(), func(whole string) string {
		parts := qualified.FindStringSubmatch(whole)
		from, name := parts[1], parts[2]
		if from == "main" {
			ok = ok && g.options.Package == "main"
			return name
		}
		hidden := strings.HasPrefix(from, engine) && strings.Contains(from+"/", "/internal/")
		if ok = ok && token.IsExported(name) && !hidden; !ok || !imports {
			return whole
		}
		if g.aliases[from] == "" {
			g.aliases[from] = g.globals.take(path.Base(from), false)
		}
		return g.use(from) + "." + name
	})
	return name, ok
}

func (g *generator) goType(t reflect.Type) string {
	name, ok := g.nameOf(t, true)
	if !ok && g.err == nil {
		g.err = fmt.Errorf("%s: the graph uses %v, which another Go package cannot name; export it from a package that is not main, or generate the package main", g.program.Path, t)
	}
	return name
}

// selector returns the Go for a field, such as ".Offset.X".
func selector(whole reflect.Type, f *script.Field) (text string) {
	for depth, i := range f.Index {
		field := whole.Field(i)
		if whole = field.Type; !field.Anonymous || depth == len(f.Index)-1 {
			text += "." + field.Name
		}
	}
	return text
}

// simple reports whether a field is read and written by a Go conversion.
func (g *generator) simple(f *script.Field) bool {
	_, named := g.nameOf(f.Type.Go, false)
	return named && f.Scalar() != schema.NoValue && f.Type.Kind != schema.Enum
}
