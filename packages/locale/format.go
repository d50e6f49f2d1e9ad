package locale

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/locale/internal/plural"
	"golang.org/x/text/language"
)

// A voice is what one language does with numbers.
type voice struct {
	tag      language.Tag
	rules    *plural.Rules
	notation notation
}

// An entry is a message, with the language that it is in.
type entry struct {
	*message
	voice *voice
	file  string
}

func (c *catalog) lookUp(key string) (entry, bool) {
	c.loaded.Do(c.load)
	var room [128]byte
	folded := room[:0]
	for _, r := range key {
		folded = utf8.AppendRune(folded, unicode.ToLower(r))
	}
	e, found := c.entries[string(folded)]
	return e, found
}

func (c *catalog) appendMessage(b []byte, key string, args []Arg) []byte {
	e, found := c.lookUp(key)
	if found {
		return c.appendParts(b, e, e.parts, args)
	}
	if key != "" && c.problems.first(key, "") {
		c.problems.add(fmt.Errorf("no string table in %s has the key %.100q%s", list(c.chain), strings.Clone(key), c.suggest(key)))
	}
	return append(b, key...)
}

func (c *catalog) suggest(key string) string {
	const mostCompared = 5000
	var near []string
	for _, k := range c.keys {
		if apart := len(k) - len(key); apart >= -2 && apart <= 2 && len(near) < mostCompared {
			near = append(near, k)
		}
	}
	return schema.Suggest(strings.Clone(key), near)
}

func (c *catalog) appendParts(b []byte, e entry, parts []part, args []Arg) []byte {
	for i := range parts {
		p := &parts[i]
		if p.kind == literalPart {
			b = append(b, p.text...)
			continue
		}
		arg := find(args, p.text)
		if arg == nil {
			c.misused(e, p.text, "was not given")
		} else if p.kind == pluralPart && !arg.isNumber() {
			c.misused(e, p.text, "must be a number")
		}
		switch {
		case p.kind != argumentPart:
			b = c.appendParts(b, e, e.voice.choose(p, arg).parts, args)
		case arg == nil:
			b = append(append(append(b, '{'), p.text...), '}')
		case arg.isNumber():
			b = e.voice.notation.append(b, arg)
		case arg.Kind == KeyArg:
			b = c.appendMessage(b, arg.Text, nil)
		default:
			b = append(b, arg.Text...)
		}
	}
	return b
}

func (c *catalog) misused(e entry, arg, problem string) {
	if c.problems.first(e.key, arg) {
		c.problems.add(fmt.Errorf("%s:%d: %q: the argument %q %s", e.file, e.line, e.key, arg, problem))
	}
}

func (v *voice) choose(p *part, arg *Arg) (chosen *choice) {
	switch {
	case arg == nil:
	case !arg.isNumber() && p.kind == selectPart:
		chosen = p.choice(arg.Text)
	case arg.isNumber():
		chosen = v.chooseByNumber(p, arg)
	}
	if chosen == nil {
		return p.choice("other")
	}
	return chosen
}

func (v *voice) chooseByNumber(p *part, arg *Arg) *choice {
	var room [64]byte
	n := numeralOf(arg, room[:0])
	for i := range p.choices {
		if c := &p.choices[i]; arg.Exponent == 0 && n.is(strings.TrimPrefix(c.label, "=")) {
			return c
		}
	}
	if p.kind == selectPart || len(n.whole) == 0 {
		return nil
	}
	return p.choice(v.rules.Select(n.whole, n.fraction, int(arg.Exponent)).String())
}
