package locale

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	printing "golang.org/x/text/message"
	"golang.org/x/text/number"
)

// A numeral is a number's digits, in ASCII, as they are shown. It has none if it is not finite.
type numeral struct {
	whole, fraction []byte
	negative        bool
}

// numeralOf writes the digits into room.
func numeralOf(a *Arg, room []byte) (n numeral) {
	const mostNeeded = 3
	switch size := math.Abs(a.Number); {
	case math.IsNaN(size) || math.IsInf(size, 0):
		return n
	case a.Digits > 0:
		room = strconv.AppendFloat(room, size, 'f', int(a.Digits), 64)
	case size == math.Trunc(size):
		room = strconv.AppendFloat(room, size, 'f', -1, 64)
	default:
		room = bytes.TrimRight(strconv.AppendFloat(room, size, 'f', mostNeeded, 64), "0")
	}
	n.whole, n.fraction, _ = bytes.Cut(room, []byte("."))
	n.negative = a.Number < 0 && len(bytes.Trim(room, "0.")) > 0
	return n
}

// is reports whether the numeral stands for a whole number that is given as digits.
func (n numeral) is(digits string) bool {
	return !n.negative && string(n.whole) == digits && len(bytes.Trim(n.fraction, "0")) == 0
}

// A notation is how a language writes numbers.
type notation struct {
	zero                  rune
	minus, decimal, group string
	// first is the length of the group before the decimal mark, and rest that of the others. They are zero without groups.
	first, rest int
}

// notationOf takes apart one number as x/text writes it, since x/text allocates for each.
func notationOf(tag language.Tag) notation {
	if norwegian(tag) {
		// It has no data under "no".
		tag = language.MustParse("nb")
	}
	text := printing.NewPrinter(tag).Sprint(number.Decimal(-1111111111.1))
	start := strings.IndexFunc(text, unicode.IsDigit)
	if start < 0 {
		return notation{zero: '0', minus: "-", decimal: "."}
	}
	one, _ := utf8.DecodeRuneInString(text[start:])
	groups := strings.FieldsFunc(text, func(r rune) bool { return r != one })
	marks := strings.FieldsFunc(text[start:], func(r rune) bool { return r == one })
	n := notation{zero: one - 1, minus: text[:start], decimal: marks[len(groups)-2]}
	if whole := groups[:len(groups)-1]; len(whole) > 2 {
		n.group, n.first, n.rest = marks[0], utf8.RuneCountInString(whole[len(whole)-1]), utf8.RuneCountInString(whole[len(whole)-2])
	}
	return n
}

func (n *notation) append(b []byte, a *Arg) []byte {
	var room [64]byte
	digits := numeralOf(a, room[:0])
	if digits.negative || math.IsInf(a.Number, -1) {
		b = append(b, n.minus...)
	}
	if math.IsNaN(a.Number) {
		return append(b, "NaN"...)
	} else if len(digits.whole) == 0 {
		return append(b, "∞"...)
	}
	for i, digit := range digits.whole {
		if beyond := len(digits.whole) - i - n.first; i > 0 && n.first > 0 && beyond >= 0 && beyond%n.rest == 0 {
			b = append(b, n.group...)
		}
		b = utf8.AppendRune(b, n.zero+rune(digit-'0'))
	}
	if len(digits.fraction) > 0 {
		b = append(b, n.decimal...)
	}
	for _, digit := range digits.fraction {
		b = utf8.AppendRune(b, n.zero+rune(digit-'0'))
	}
	return b
}
