package pattern

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
)

// These go inside a class. Each ends in a range, so that a hyphen after it stays a hyphen.
const (
	space    = `\t-\r \x{a0}\x{1680}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}\x{2000}-\x{200a}`
	anything = `\x00-\x{10ffff}`
	notSpace = `\x00-\x08\x0e-\x1f!-\x{9f}\x{a1}-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}` +
		`\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{fefe}\x{ff00}-\x{10ffff}`
)

var errBacktracks = errors.New("lookaheads, lookbehinds and backreferences are not available, since their time cannot be bounded")

type translator struct {
	rest             string
	out              strings.Builder
	unicode, inClass bool
}

// translate returns a pattern in Go's syntax.
func translate(source string, unicode, dotAll bool) (string, error) {
	t := &translator{rest: source, unicode: unicode}
	for t.rest != "" {
		switch {
		case t.take(`\`):
			if err := t.escape(); err != nil {
				return "", err
			}
		case t.inClass && t.take("["):
			t.literal('[')
		case t.inClass:
			t.inClass = t.rest[0] != ']'
			t.plain()
		case t.take("(?="), t.take("(?!"), t.take("(?<="), t.take("(?<!"):
			return "", errBacktracks
		case t.take("[]"):
			t.class("^" + anything)
		case t.take("[^]"), dotAll && t.take("."):
			t.class(anything)
		case t.take("."):
			t.class(`^\n\r\x{2028}\x{2029}`)
		default:
			t.inClass = t.rest[0] == '['
			t.plain()
		}
	}
	return t.out.String(), nil
}

func (t *translator) take(prefix string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, prefix)
	return found
}

func (t *translator) next() rune {
	c, size, _ := strings.NewReader(t.rest).ReadRune()
	t.rest = t.rest[size:]
	return c
}

func (t *translator) plain() {
	if c := t.next(); c < 0x80 {
		t.out.WriteRune(c)
	} else {
		t.literal(c)
	}
}

func (t *translator) literal(c rune) {
	if high, low := utf16.EncodeRune(c); c > 0xffff && !t.unicode {
		t.literal(high)
		c = low
	}
	fmt.Fprintf(&t.out, `\x{%x}`, c)
}

func (t *translator) class(members string) {
	if !t.inClass {
		members = "[" + members + "]"
	}
	t.out.WriteString(members)
}

// hex takes a number of so many digits, or returns otherwise.
func (t *translator) hex(digits int, otherwise rune) rune {
	if len(t.rest) >= digits {
		if n, err := strconv.ParseUint(t.rest[:digits], 16, 21); err == nil {
			t.rest = t.rest[digits:]
			return rune(n)
		}
	}
	return otherwise
}

func (t *translator) escape() error {
	switch c := t.next(); {
	case c >= '1' && c <= '9', c == 'k' && t.take("<"):
		return errBacktracks
	case c == '0':
		t.literal(0)
	case c == 's':
		t.class(space)
	case c == 'S':
		t.class(notSpace)
	case c == 'b' && t.inClass:
		t.literal('\b')
	case strings.ContainsRune("dDwWbBfnrtv", c):
		t.out.WriteString(`\` + string(c))
	case c == 'c' && t.rest != "":
		t.literal(t.next() % 32)
	case c == 'x':
		t.literal(t.hex(2, c))
	case t.unicode && strings.ContainsRune("upP", c) && t.take("{"):
		var name string
		if name, t.rest, _ = strings.Cut(t.rest, "}"); c == 'u' {
			c = 'x'
		}
		fmt.Fprintf(&t.out, `\%c{%s}`, c, name[strings.IndexByte(name, '=')+1:])
	case c == 'u':
		c = t.hex(4, c)
		if rest := t.rest; t.unicode && t.take(`\u`) {
			if pair := utf16.DecodeRune(c, t.hex(4, 0)); pair > 0xffff {
				c = pair
			} else {
				t.rest = rest
			}
		}
		t.literal(c)
	default:
		t.literal(c)
	}
	return nil
}
