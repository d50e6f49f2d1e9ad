package locale

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/locale/internal/plural"
)

// The limits of one message.
const (
	maxMessageBytes = 1 << 16
	maxNesting      = 16
)

// A message is one key's text in one language.
type message struct {
	key   string
	line  int
	parts []part
	// args holds the names of its arguments, in lower case and sorted.
	args []string
}

type partKind uint8

const (
	literalPart partKind = iota
	argumentPart
	pluralPart
	selectPart
)

type part struct {
	kind partKind
	// text is what a literal shows, and otherwise the argument's name.
	text    string
	choices []choice
}

// A choice is one form of a plural or a select.
type choice struct {
	label string
	parts []part
}

func (p *part) choice(label string) *choice {
	for i := range p.choices {
		if strings.EqualFold(p.choices[i].label, label) {
			return &p.choices[i]
		}
	}
	return nil
}

type messageParser struct {
	rest string
	args []string
}

const braceHint = `write {name} for an argument, and {'{'} or {'}'} for a brace`

func parseMessage(key, text string, line int) (*message, error) {
	if len(text) > maxMessageBytes {
		return nil, fmt.Errorf("it is longer than %d KiB, the limit for a message", maxMessageBytes>>10)
	}
	p := messageParser{rest: text}
	parts, err := p.parts("", 0)
	if err == nil && p.rest != "" {
		err = errors.New("a } closes nothing; " + braceHint)
	}
	slices.Sort(p.args)
	return &message{key, line, parts, slices.Compact(p.args)}, err
}

// parts reads up to a closing brace or the end. Counted names the argument that # stands for, if any.
func (p *messageParser) parts(counted string, depth int) (parts []part, err error) {
	if depth > maxNesting {
		return nil, fmt.Errorf("choices nest more than %d deep", maxNesting)
	}
	special := "{}#"
	if counted == "" {
		special = "{}"
	}
	for p.rest != "" && p.rest[0] != '}' {
		var next part
		switch at := strings.IndexAny(p.rest, special); {
		case at < 0:
			next.text, p.rest = p.rest, ""
		case at > 0:
			next.text, p.rest = p.rest[:at], p.rest[at:]
		case p.take("#"):
			next = part{kind: argumentPart, text: counted}
		default:
			if next, err = p.braces(counted, depth); err != nil {
				return nil, err
			}
		}
		parts = append(parts, next)
	}
	return parts, nil
}

// take skips spaces and a mark, if that comes next.
func (p *messageParser) take(mark string) bool {
	rest, found := strings.CutPrefix(strings.TrimLeftFunc(p.rest, unicode.IsSpace), mark)
	if found {
		p.rest = rest
	}
	return found
}

func (p *messageParser) word() string {
	from := strings.TrimLeftFunc(p.rest, unicode.IsSpace)
	p.rest = strings.TrimLeftFunc(from, func(r rune) bool {
		return r == '_' || r == '-' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	})
	return from[:len(from)-len(p.rest)]
}

func (p *messageParser) braces(counted string, depth int) (made part, err error) {
	whole := p.rest
	if p.take("{"); p.take("'") {
		var closed bool
		if made.text, p.rest, closed = strings.Cut(p.rest, "'}"); !closed {
			err = fmt.Errorf("%.30q is not closed with '}", whole)
		}
		return made, err
	}
	made = part{kind: argumentPart, text: p.word()}
	p.args = append(p.args, strings.ToLower(made.text))
	if made.text != "" && p.take("}") {
		return made, nil
	} else if made.text == "" || !p.take(",") {
		return made, fmt.Errorf("%.30q does not start with an argument; %s", whole, braceHint)
	}
	switch kind := strings.ToLower(p.word()); kind {
	case "plural":
		made.kind, counted = pluralPart, made.text
	case "select":
		made.kind = selectPart
	default:
		return made, fmt.Errorf("{%s, is followed by plural or select, not by %.30q%s", made.text, kind, schema.Suggest(kind, []string{"plural", "select"}))
	}
	p.take(",")
	return made, p.choices(&made, counted, depth)
}

func (p *messageParser) choices(of *part, counted string, depth int) (err error) {
	for !p.take("}") {
		if strings.TrimSpace(p.rest) == "" {
			return fmt.Errorf("the choice on %q is not closed with }", of.text)
		}
		var c choice
		if c.label, err = p.label(of.kind); err != nil {
			return err
		} else if c.label == "" || !p.take("{") {
			return fmt.Errorf("expected a form such as other {text}, not %.30q", c.label+p.rest)
		} else if of.choice(c.label) != nil {
			return fmt.Errorf("the choice on %q has the form %q twice", of.text, c.label)
		}
		if c.parts, err = p.parts(counted, depth+1); err != nil {
			return err
		}
		p.take("}")
		of.choices = append(of.choices, c)
	}
	if of.choice("other") == nil {
		return fmt.Errorf("the choice on %q needs the form other {…}", of.text)
	}
	return nil
}

func (p *messageParser) label(kind partKind) (string, error) {
	if kind == pluralPart && p.take("=") {
		n, err := strconv.ParseUint(p.word(), 10, 64)
		if err != nil {
			return "", errors.New("= is followed by a whole number, as in =0 {none}")
		}
		return "=" + strconv.FormatUint(n, 10), nil
	}
	label := strings.ToLower(p.word())
	if names := plural.Names(); kind == pluralPart && label != "" && !slices.Contains(names, label) {
		return "", fmt.Errorf("%.30q is not one of %s or =N%s", label, strings.Join(names, ", "), schema.Suggest(label, names))
	}
	return label, nil
}
