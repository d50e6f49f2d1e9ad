// Package pattern runs JavaScript's regular expressions on Go's matcher, whose time is linear and can be counted.
// The interpreter's own backtracks, and nothing can stop it.
package pattern

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf16"
)

// MaxLength is the most bytes in a pattern.
const MaxLength = 1 << 14

// Text is a string of UTF-16 units.
type Text interface {
	CharAt(index int) uint16
	Length() int
}

// A Pattern is a compiled regular expression, for one goroutine.
type Pattern struct {
	// Names has the name of each group, or "". The first group is the whole match.
	Names []string
	// Cost is about the most work that one character can take.
	Cost int

	unicode bool
	// first starts at a text's beginning. later starts one unit early, so that ^ and \b see what came before.
	first, later *regexp.Regexp
}

// Compile fails for lookarounds and backreferences. It reads the flags i, m, s, u and y.
func Compile(source, flags string) (*Pattern, error) {
	if len(source) > MaxLength {
		return nil, fmt.Errorf("a regular expression has %d bytes, and the limit is %d", len(source), MaxLength)
	}
	p := &Pattern{unicode: strings.Contains(flags, "u")}
	if err := p.compile(source, flags); err != nil {
		if bad, ok := errors.AsType[*syntax.Error](err); ok {
			err = errors.New(bad.Code.String())
		}
		return nil, fmt.Errorf("the regular expression /%.60s/: %w", source, err)
	}
	return p, nil
}

func (p *Pattern) compile(source, flags string) error {
	body, err := translate(source, p.unicode, strings.Contains(flags, "s"))
	if err != nil {
		return err
	}
	// It must stand alone, or it could join the brackets that go round it, as "?" and "a)(b" would.
	if _, err := syntax.Parse(body, syntax.Perl); err != nil {
		return err
	}
	for _, flag := range []string{"i", "m"} {
		if strings.Contains(flags, flag) {
			body = "(?" + flag + ")" + body
		}
	}
	if body = "(" + body + ")"; !strings.Contains(flags, "y") {
		body = "(?s:.*?)" + body
	}
	tree, err := syntax.Parse(body, syntax.Perl)
	if err != nil {
		return err
	}
	program, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return err
	}
	if p.first, err = regexp.Compile(`\A` + body); err != nil {
		return err
	}
	p.Names, p.Cost = p.first.SubexpNames()[1:], 2+len(program.Inst)/4
	p.later, err = regexp.Compile(`\A(?s:.)` + body)
	return err
}

// Find returns where each group of the first match at or after from starts and ends, with -1 for a group that took no
// part; or nil. It calls charge for each character that it reads, which can panic to end the search.
func (p *Pattern) Find(text Text, from int, charge func(cost int)) []int {
	start, matcher := 0, p.first
	if from > 0 {
		start, matcher = from-1, p.later
	}
	found := matcher.FindReaderSubmatchIndex(&reader{p, text, start, from, charge})
	if found == nil {
		return nil
	}
	for i := range found {
		if found[i] >= 0 {
			found[i] += start
		}
	}
	return found[2:]
}

// A reader gives sizes in UTF-16 units, which the matcher's results are then in too.
type reader struct {
	*Pattern
	text     Text
	at, from int
	charge   func(int)
}

func (r *reader) ReadRune() (rune, int, error) {
	if r.charge(r.Cost); r.at >= r.text.Length() {
		return 0, 0, io.EOF
	}
	c := rune(r.text.CharAt(r.at))
	if r.at++; r.unicode && r.at > r.from && r.at < r.text.Length() {
		if pair := utf16.DecodeRune(c, rune(r.text.CharAt(r.at))); pair > 0xffff {
			r.at++
			return pair, 2, nil
		}
	}
	return c, 1, nil
}
