package gen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/script"
)

const referenceIntro = `# Reference

Everything that scenes, scripts and embedding programs can name: [the scripts' functions](#functions), each package, and the [values](#values) that those share.

- A default that is not shown is zero, false, empty or none. Any argument of a command can be left out, and is then zero.
- A command that is queued runs with the step's writes, and returns nothing. Any other runs at once.
- Presentation data is only there to be seen, so scripts cannot use it.
`

type reference struct {
	page
	*Registry
}

// Reference returns a page of Markdown that lists the scripts' functions, and every package's types and commands.
func (r *Registry) Reference() []byte {
	m := &reference{Registry: r}
	m.line("<!-- "+notice+" -->\n\n%s", "reference", referenceIntro)
	groups := slices.DeleteFunc(slices.Clone(r.packages), func(g *group) bool { return len(g.entries)+len(g.commands) == 0 })
	slices.SortFunc(groups, func(a, b *group) int { return cmp.Compare(a.name, b.name) })
	m.line("Packages: %s.\n\n## Functions", strings.Join(each(groups, func(g *group) string { return link(g.name, "Package "+g.name) }), ", "))
	m.functions("Hooks", hooks())
	for _, n := range namespaces() {
		m.functions(cmp.Or(n.name, "Globals"), n.functions)
	}
	for _, g := range groups {
		m.line("\n## Package %s", prose(g.name))
		for _, e := range g.entries {
			m.entry(e)
		}
		m.commands(g)
	}
	m.line("\n## Values")
	m.uses.declare(func(u use) {
		if !u.registered {
			m.line("\n### %s", prose(u.label))
			m.contents(u.shape)
		}
	})
	return m.Bytes()
}

// prose escapes all that Markdown would take for its own, anywhere but at the start of a line.
func prose(text string) string {
	return strings.NewReplacer(`\`, `\\`, "|", `\|`, "`", "\\`", "*", `\*`, "_", `\_`, "<", `\<`, "[", `\[`, "](", `]\(`, "&", `\&`, "~", `\~`).Replace(oneLine(text))
}

// code makes a span that can stand in a table.
func code(text string) string {
	text, fence := strings.ReplaceAll(oneLine(text), "|", `\|`), "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	} else if text == "" {
		return ""
	}
	return fence + text + fence
}

func link(text, heading string) string {
	anchor := strings.Map(func(c rune) rune {
		if c == ' ' {
			return '-'
		} else if wordy(c) {
			return c
		}
		return -1
	}, strings.ToLower(heading))
	return "[" + prose(text) + "](#" + anchor + ")"
}

func (m *reference) row(cells ...string) { m.line("| %s |", strings.Join(cells, " | ")) }

func (m *reference) header(cells ...string) {
	m.line("")
	m.row(cells...)
	m.line("%s|", strings.Repeat("|---", len(cells)))
}

func (m *reference) functions(title string, list []script.Signature) {
	m.line("\n### %s", title)
	m.header("Function", "Does")
	for _, f := range list {
		m.row(code(fullName(f)+"("+f.Params+")"+strings.TrimSuffix(": "+f.Result, ": ")), prose(f.Doc))
	}
}

func (m *reference) entry(e *entry) {
	kind := e.kind
	if e.Presentation {
		kind = "presentation " + kind
	}
	sentences := []string{capital(kind) + ".", prose(e.Doc)}
	if len(e.Requires) > 0 {
		// What it brings can be hidden, and so have no heading.
		brought := slices.DeleteFunc(slices.Clone(e.Requires), func(name string) bool {
			return !slices.ContainsFunc(m.entries(component, true), func(other *entry) bool { return other.Name == name })
		})
		if len(brought) > 0 {
			sentences = append(sentences, "It brings "+strings.Join(each(brought, func(name string) string { return link(name, name) }), ", ")+".")
		}
	}
	if e.SceneKey != "" {
		sentences = append(sentences, "Scenes write it as "+code(e.SceneKey)+".")
	}
	if e.Privileged {
		sentences = append(sentences, "A script needs a grant for it.")
	}
	if e.named == nil {
		sentences = append(sentences, "Type: "+m.typeOf(&e.shape)+".")
	}
	m.line("\n### %s\n\n%s", prose(e.Name), strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " "))
	if e.named != nil {
		m.contents(&e.shape)
	}
}

func (m *reference) commands(g *group) {
	if len(g.commands) > 0 {
		m.line("\n### Commands of %s", prose(g.name))
	}
	for _, c := range g.commands {
		text := prose(c.about())
		if c.Result != nil {
			text += " Result: " + m.typeOf(c.Result) + "."
		}
		m.line("\n**%s**: %s", code(c.Name), text)
		m.contents(c.args)
	}
}

// contents lists an enum's values, or a struct's fields.
func (m *reference) contents(s *shape) {
	if s.Type == schema.Enum {
		m.line("\nOne of %s.", choices(s))
	}
	if len(s.Fields) == 0 {
		return
	}
	defaults := slices.ContainsFunc(s.Fields, func(f *field) bool { return shownDefault(f.Default) != "" })
	if defaults {
		m.header("Field", "Type", "Default", "Meaning")
	} else {
		m.header("Field", "Type", "Meaning")
	}
	for _, f := range s.Fields {
		kind := m.typeOf(&f.shape)
		if bounds := f.bounds(); bounds != "" {
			kind += ", " + bounds
		}
		if f.ReadOnly {
			kind += ", read-only"
		}
		if defaults {
			m.row(code(f.Name), kind, code(shownDefault(f.Default)), prose(f.Doc))
		} else {
			m.row(code(f.Name), kind, prose(f.Doc))
		}
	}
}

func choices(s *shape) string { return strings.Join(each(s.Values, code), ", ") }

func (m *reference) typeOf(s *shape) string {
	const fewValues = 8
	switch {
	case s.Asset:
		return "asset (" + prose(s.Format) + ")"
	case s.Type == schema.Enum && len(s.Values) <= fewValues && len(s.Values) > 0:
		return choices(s)
	case s.named != nil:
		m.uses.mention(s, false)
		return link(s.named.label, s.named.label)
	case s.Type == schema.List && s.Length != nil:
		return fmt.Sprintf("list of %d %s", *s.Length, m.typeOf(s.Elem))
	case s.Type == schema.List:
		return "list of " + m.typeOf(s.Elem)
	case s.Type == schema.Map:
		return "table of " + m.typeOf(s.Elem)
	case s.Type == schema.Optional:
		return m.typeOf(s.Elem) + " or none"
	}
	words := map[schema.Kind]string{schema.Bool: "boolean", schema.Int: "integer", schema.Float: "number"}
	return prose(cmp.Or(s.Format, words[s.Type], string(s.Type)))
}
