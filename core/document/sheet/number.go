package sheet

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// A numeral is a number taken apart, before it is known which mark is the decimal one.
type numeral struct {
	negative, percent bool
	// body has digits, points, commas, and a space for any other mark between thousands.
	body     string
	exponent int
}

// Observe learns the decimal mark from a cell that should hold a number. Call it for every such cell before [Sheet.Number].
func (s *Sheet) Observe(text string) {
	if n, ok := parseNumeral(text); ok {
		_, point := n.read('.')
		_, comma := n.read(',')
		s.point, s.comma = s.point || point && !comma, s.comma || comma && !point
	}
}

// Number returns a cell's number as JSON writes it. It takes decimal commas, marks between thousands, exponents, any minus
// sign, (12) for -12 and, unless the number must be whole, 50% for 0.5.
//
// "1,234" and "1.234" can each be read two ways. The first of these decides: a cell "decimal=comma" or "decimal=point" above
// the header; the numbers that were observed, if they agree; or the separator, as commas go with decimal points and semicolons
// with decimal commas. The separator alone never makes a fraction of a whole number, nor thousands of any other. Where nothing
// decides, it is an error.
func (s *Sheet) Number(text string, whole bool) (string, error) {
	n, _ := parseNumeral(text)
	withPoint, point := n.read('.')
	withComma, comma := n.read(',')
	mark := s.stated
	switch {
	case !point && !comma:
		return "", fmt.Errorf("%.40q is not a number", text)
	case n.percent && whole:
		return "", fmt.Errorf("%.40q is a percentage, and this takes whole numbers; leave out the %%", text)
	case mark == '.' && !point || mark == ',' && !comma:
		return "", fmt.Errorf("%.40q is not a number with the decimal mark that this file names, %q", text, string(mark))
	case mark == 0 && point && comma && withPoint != withComma:
		if mark = s.likelyMark(n, whole); mark == 0 {
			return "", fmt.Errorf("%.40q could be %s or %s; say which with a row above the header: decimal=point or decimal=comma",
				text, withPoint, withComma)
		}
	}
	if mark == ',' || !point {
		return withComma, nil
	}
	return withPoint, nil
}

func (s *Sheet) likelyMark(n numeral, whole bool) (mark byte) {
	switch {
	case s.point && s.comma:
		return 0
	case s.point:
		return '.'
	case s.comma:
		return ','
	case s.separator == ',':
		mark = '.'
	case s.separator == ';':
		mark = ','
	}
	if fraction := strings.IndexByte(n.body, mark) >= 0; fraction == whole {
		return 0
	}
	return mark
}

// plainRune maps the typographer's characters to the typist's.
func plainRune(r rune) rune {
	switch {
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case strings.ContainsRune("−–‒", r):
		return '-'
	case strings.ContainsRune("\u00a0\u202f\u2009'’", r):
		return ' '
	case r == '\u200e' || r == '\u200f':
		return -1
	}
	return r
}

// parseNumeral leaves the body empty if it fails.
func parseNumeral(text string) (n numeral, ok bool) {
	const longest = 400
	if text = strings.TrimSpace(strings.Map(plainRune, text)); len(text) > longest {
		return n, false
	}
	if len(text) > 2 && text[0] == '(' && text[len(text)-1] == ')' {
		text, n.negative = text[1:len(text)-1], true
	} else if text, n.negative = strings.CutPrefix(text, "-"); !n.negative {
		text = strings.TrimPrefix(text, "+")
	}
	text, n.percent = strings.CutSuffix(text, "%")
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		exponent, err := strconv.ParseInt(strings.TrimSpace(text[at+1:]), 10, 16)
		if err != nil {
			return n, false
		}
		text, n.exponent = text[:at], int(exponent)
	}
	if n.percent {
		n.exponent -= 2
	}
	n.body = strings.TrimSpace(text)
	return n, true
}

// read returns the number as JSON, if it is well formed under a decimal mark.
func (n numeral) read(mark byte) (string, bool) {
	whole, fraction, _ := strings.Cut(n.body, string(mark))
	if at := strings.IndexAny(whole, "., "); at >= 0 {
		if n.exponent != 0 && !n.percent {
			return "", false
		}
		groups := strings.Split(whole, whole[at:at+1])
		if whole = strings.Join(groups, ""); !grouped(groups) {
			return "", false
		}
	}
	if !allDigits(whole + fraction) {
		return "", false
	}
	text := cmp.Or(strings.TrimLeft(whole, "0"), "0")
	if fraction = strings.TrimRight(fraction, "0"); fraction != "" {
		text += "." + fraction
	}
	if n.negative && text != "0" {
		text = "-" + text
	}
	if n.exponent != 0 {
		text += "e" + strconv.Itoa(n.exponent)
	}
	return text, true
}

// grouped reports whether digits are in threes, or in twos and a last three as in India.
func grouped(groups []string) bool {
	size := len(groups[1])
	for _, group := range groups[1 : len(groups)-1] {
		if len(group) != size {
			return false
		}
	}
	first := groups[0]
	return (size == 2 || size == 3) && len(groups[len(groups)-1]) == 3 && first != "" && len(first) <= size && first[0] != '0'
}

func allDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
