package sandbox

import (
	"errors"
	"strings"

	"github.com/weft-engine/weft/packages/lua/internal/pattern"
	glua "github.com/yuin/gopher-lua"
)

// stepsPerUnit is how many steps of a search cost as much as an instruction.
const stepsPerUnit = 2

// A search is one for the first two arguments of a function.
type search struct {
	pattern.Search
	// An anchored search matches only at its anchor.
	anchored bool
	anchor   int
	// start and end are those of the last match.
	start, end int
}

func (m *Machine) newSearch(l *glua.LState) *search {
	s := &search{Search: pattern.Search{Text: m.string(l, 1)}}
	s.Pattern, s.anchored = strings.CutPrefix(m.string(l, 2), "^")
	return s
}

// advance finds the first match from a place on.
func (m *Machine) advance(s *search, from int) bool {
	steps := stepsPerUnit * (m.meter.left + m.meter.reserve)
	s.Steps, s.end = steps, -1
	for s.start = from; s.start <= len(s.Text) && (!s.anchored || s.start == s.anchor); s.start++ {
		var err error
		if s.end, err = s.At(s.start); errors.Is(err, pattern.ErrSteps) {
			m.Raisef("%w: %w", err, m.options.ErrBudget)
		}
		if m.Raise(err); s.end >= 0 {
			break
		}
	}
	m.spend(1 + (steps-s.Steps)/stepsPerUnit)
	return s.end >= 0
}

// after returns where to look for the next match.
func (s *search) after() int { return max(s.end, s.start+1) }

// capture counts from 0. With no captures, the first is the whole match.
func (s *search) capture(i int) glua.LValue {
	if len(s.Captures) == 0 {
		return glua.LString(s.Text[s.start:s.end])
	}
	c := s.Captures[i]
	if c.Length == pattern.Position {
		return glua.LNumber(c.Start + 1)
	}
	return glua.LString(s.Text[c.Start:][:c.Length])
}

func (s *search) push(l *glua.LState, count int) int {
	for i := range count {
		l.Push(s.capture(i))
	}
	return count
}

// find is also match, which gives no places.
func (m *Machine) find(l *glua.LState, places bool) int {
	s, from := m.newSearch(l), m.optWhole(l, 3, 1)
	if from < 0 {
		from += len(s.Text) + 1
	}
	from = min(max(from-1, 0), len(s.Text))
	if places && l.ToBool(4) {
		wanted := m.string(l, 2)
		at := strings.Index(s.Text[from:], wanted)
		if at < 0 {
			m.reserve(len(s.Text) - from)
			return results(l, glua.LNil)
		}
		m.reserve(at + len(wanted))
		return results(l, glua.LNumber(from+at+1), glua.LNumber(from+at+len(wanted)))
	}
	s.anchor = from
	switch {
	case !m.advance(s, from):
		return results(l, glua.LNil)
	case places:
		return results(l, glua.LNumber(s.start+1), glua.LNumber(s.end)) + s.push(l, len(s.Captures))
	}
	return s.push(l, max(1, len(s.Captures)))
}

func (m *Machine) gmatch(l *glua.LState) int {
	s, from := m.newSearch(l), 0
	s.Pattern, s.anchored = m.string(l, 2), false
	m.spend(8)
	return results(l, m.Func(func(l *glua.LState) int {
		if !m.advance(s, from) {
			return results(l, glua.LNil)
		}
		from = s.after()
		return s.push(l, max(1, len(s.Captures)))
	}))
}

func (m *Machine) gsub(l *glua.LState) int {
	s, most := m.newSearch(l), m.optWhole(l, 4, MaxString+1)
	l.CheckTypes(3, glua.LTString, glua.LTNumber, glua.LTTable, glua.LTFunction)
	var b strings.Builder
	count, copied := 0, 0
	for from := 0; count < most && m.advance(s, from); from = s.after() {
		m.write(&b, s.Text[copied:s.start])
		m.replace(l, &b, s, l.Get(3))
		count, copied = count+1, s.end
	}
	m.write(&b, s.Text[copied:])
	return results(l, glua.LString(b.String()), glua.LNumber(count))
}

func (m *Machine) replace(l *glua.LState, b *strings.Builder, s *search, with glua.LValue) {
	switch with.Type() {
	case glua.LTTable:
		with = l.GetTable(with, s.capture(0))
	case glua.LTFunction:
		l.Push(with)
		l.Call(s.push(l, max(1, len(s.Captures))), 1)
		with = l.Get(-1)
		l.Pop(1)
	default:
		template, _ := plainText(with)
		m.expand(b, s, template)
		return
	}
	text, ok := plainText(with)
	if glua.LVIsFalse(with) {
		text = s.Text[s.start:s.end]
	} else if !ok {
		m.Raisef("string.gsub: a %s cannot replace a match", with.Type())
	}
	m.write(b, text)
}

func (m *Machine) expand(b *strings.Builder, s *search, template string) {
	for {
		before, after, _ := strings.Cut(template, "%")
		if m.write(b, before); after == "" {
			return
		}
		text := after[:1]
		switch n := int(after[0]) - '0'; {
		case n == 0:
			text = s.Text[s.start:s.end]
		case n < 0 || n > 9:
		case n > max(1, len(s.Captures)):
			m.Raisef("string.gsub: the pattern has no capture %d", n)
		default:
			text, _ = plainText(s.capture(n - 1))
		}
		m.write(b, text)
		template = after[1:]
	}
}
