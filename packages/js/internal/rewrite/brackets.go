package rewrite

import (
	"fmt"
	"strings"
)

const (
	// maxBrackets bounds the parser's stack, which takes some twenty frames for each. On wasm that stack is the host's.
	maxBrackets = 200
	// maxArrows bounds its time, which doubles for each arrow function that is in the parameters of another.
	maxArrows = 6
)

type bracket struct {
	// template is set for "${".
	template bool
	// arrows is the deepest nesting of parameters that has closed inside it.
	arrows int
}

// checkBrackets says where a text would be too much for the parser. It tells a regular expression from a division by
// the character before it, which is rarely wrong, and then only for the rest of the line.
func checkBrackets(text string) (at int, err error) {
	open, previous := []bracket{{}}, byte(';')
	for ; at < len(text); at++ {
		c, rest, last := text[at], text[at+1:], len(open)-1
		switch {
		case c <= ' ':
			continue
		case c == '/' && strings.HasPrefix(rest, "/"):
			line, _, _ := strings.Cut(rest, "\n")
			at += len(line)
			continue
		case c == '/' && strings.HasPrefix(rest, "*"):
			comment, _, _ := strings.Cut(rest[1:], "*/")
			at += len(comment) + 3
			continue
		case c == '"', c == '\'', c == '/' && strings.IndexByte("(,=:[!&|?{;+>", previous) >= 0:
			at += literal(rest, c)
		case c == '`', c == '}' && open[last].template:
			if c == '}' {
				open[last-1].arrows = max(open[last-1].arrows, open[last].arrows)
				open = open[:last]
			}
			if at += literal(rest, '`'); text[at] == '{' {
				open = append(open, bracket{template: true})
			}
		case c == '(', c == '[', c == '{':
			open = append(open, bracket{})
		case (c == ')' || c == ']' || c == '}') && last > 0:
			arrows := open[last].arrows
			if strings.HasPrefix(strings.TrimLeft(rest, " \t"), "=>") {
				arrows++
			}
			if arrows > maxArrows {
				return at, fmt.Errorf("arrow functions nest more than %d deep in each other's parameters", maxArrows)
			}
			open[last-1].arrows = max(open[last-1].arrows, arrows)
			open = open[:last]
		}
		if previous = text[at]; len(open) > maxBrackets+1 {
			return at, fmt.Errorf("the code nests more than %d brackets deep", maxBrackets)
		}
	}
	return 0, nil
}

// literal returns the length of the rest of a string or a regular expression, or of a template up to its next "${".
func literal(rest string, quote byte) int {
	inClass := false
	for i := 0; i < len(rest); i++ {
		switch c := rest[i]; {
		case c == '\\':
			i++
		case quote == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		case c == quote && !inClass, c == '\n' && quote != '`':
			return i + 1
		case quote == '`' && strings.HasPrefix(rest[i:], "${"):
			return i + 2
		}
	}
	return len(rest)
}
