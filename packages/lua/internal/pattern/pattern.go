// Package pattern matches Lua 5.1's patterns, and counts its steps so that no pattern can run for ever.
package pattern

import (
	"errors"
	"strings"
)

const (
	maxCaptures = 32
	// maxDepth bounds the repetitions and captures that one match holds open.
	maxDepth = 200
)

// The lengths of captures that hold no text.
const (
	// Position is that of "()".
	Position   = -1
	unfinished = -2
)

// ErrSteps is the error of a search that has used up its steps.
var ErrSteps = errors.New("the pattern takes too many steps")

// A Capture is a part of the text.
type Capture struct{ Start, Length int }

// A Search looks for a pattern in a text.
type Search struct {
	Text, Pattern string
	// Steps is how many are left.
	Steps int
	// Captures are those of the last match.
	Captures []Capture

	depth int
	err   error
}

// At returns the end of the match that starts at a place, or -1. A "^" in front is not special here.
func (s *Search) At(start int) (end int, err error) {
	s.Captures = s.Captures[:0]
	if end = s.match(start, 0); end >= 0 && s.open() >= 0 {
		s.fail("a capture is not closed")
	}
	if s.err != nil {
		return -1, s.err
	}
	return end, nil
}

func (s *Search) fail(why string) int {
	if s.err == nil {
		s.err = errors.New("malformed pattern: " + why)
	}
	return -1
}

// step reports whether the search can go on.
func (s *Search) step(n int) bool {
	if s.Steps -= n; s.Steps < 0 && s.err == nil {
		s.err = ErrSteps
	}
	return s.err == nil
}

// open returns the innermost capture that has not ended, or -1.
func (s *Search) open() int {
	i := len(s.Captures) - 1
	for i >= 0 && s.Captures[i].Length != unfinished {
		i--
	}
	return i
}

// match returns where the pattern from p on ends, if it matches the text at i, or else -1.
func (s *Search) match(i, p int) int {
	if s.depth++; s.depth > maxDepth {
		s.fail("it is too complex")
	}
	defer func() { s.depth-- }()
	for i >= 0 && s.step(1) {
		switch rest := s.Pattern[p:]; {
		case rest == "":
			return i
		case rest == "$" && i == len(s.Text):
			return i
		case rest == "$":
			return -1
		case strings.HasPrefix(rest, "()"):
			return s.begin(i, p+2, Position)
		case rest[0] == '(':
			return s.begin(i, p+1, unfinished)
		case rest[0] == ')':
			return s.end(i, p+1)
		case strings.HasPrefix(rest, "%b"):
			i, p = s.balanced(i, rest[2:]), p+4
		case strings.HasPrefix(rest, "%f"):
			set := s.item(p + 2)
			i, p = s.frontier(i, set), p+2+len(set)
		case len(rest) > 1 && rest[0] == '%' && rest[1] >= '0' && rest[1] <= '9':
			i, p = s.again(i, int(rest[1])-'1'), p+2
		default:
			item := s.item(p)
			if p += len(item); p < len(s.Pattern) && strings.IndexByte("?*+-", s.Pattern[p]) >= 0 {
				return s.repeat(i, item, s.Pattern[p], p+1)
			}
			if !s.takes(item, i) {
				return -1
			}
			i++
		}
	}
	return -1
}

func (s *Search) repeat(i int, item string, how byte, p int) int {
	if how == '-' {
		for ; ; i++ {
			if end := s.match(i, p); end >= 0 || !s.takes(item, i) {
				return end
			}
		}
	}
	last := i
	for (how != '?' || last == i) && s.takes(item, last) {
		last++
	}
	if how == '+' {
		i++
	}
	for ; last >= i && s.err == nil; last-- {
		if end := s.match(last, p); end >= 0 {
			return end
		}
	}
	return -1
}

func (s *Search) begin(i, p, length int) int {
	count := len(s.Captures)
	if count == maxCaptures {
		return s.fail("it has too many captures")
	}
	s.Captures = append(s.Captures, Capture{i, length})
	end := s.match(i, p)
	if end < 0 {
		s.Captures = s.Captures[:count]
	}
	return end
}

func (s *Search) end(i, p int) int {
	c := s.open()
	if c < 0 {
		return s.fail("a ) closes no capture")
	}
	s.Captures[c].Length = i - s.Captures[c].Start
	end := s.match(i, p)
	if end < 0 {
		s.Captures[c].Length = unfinished
	}
	return end
}

func (s *Search) balanced(i int, pair string) int {
	if len(pair) < 2 {
		return s.fail("%b needs two characters")
	}
	if i == len(s.Text) || s.Text[i] != pair[0] {
		return -1
	}
	for open, j := 1, i+1; j < len(s.Text) && s.step(1); j++ {
		switch s.Text[j] {
		case pair[1]:
			if open--; open == 0 {
				return j + 1
			}
		case pair[0]:
			open++
		}
	}
	return -1
}

func (s *Search) frontier(i int, set string) int {
	if !strings.HasPrefix(set, "[") {
		return s.fail("%f needs a set in [ ]")
	}
	var before, after byte
	if i > 0 {
		before = s.Text[i-1]
	}
	if i < len(s.Text) {
		after = s.Text[i]
	}
	if inSet(set, before) || !inSet(set, after) {
		return -1
	}
	return i
}

// again matches what a capture did.
func (s *Search) again(i, capture int) int {
	if capture < 0 || capture >= len(s.Captures) || s.Captures[capture].Length < 0 {
		return s.fail("it refers to a capture that is not there")
	}
	c := s.Captures[capture]
	if !s.step(c.Length/16) || !strings.HasPrefix(s.Text[i:], s.Text[c.Start:][:c.Length]) {
		return -1
	}
	return i + c.Length
}
