package sandbox

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

func (m *Machine) openStrings() {
	m.open("string", []entry{
		{"byte", m.bytes},
		{"char", m.char},
		{"find", func(l *glua.LState) int { return m.find(l, true) }},
		{"format", m.format},
		{"gmatch", m.gmatch},
		{"gsub", m.gsub},
		{"len", func(l *glua.LState) int { return results(l, glua.LNumber(len(m.string(l, 1)))) }},
		{"lower", m.edit(func(b []byte) { flipCase(b, 'A', 'Z') })},
		{"match", func(l *glua.LState) int { return m.find(l, false) }},
		{"rep", m.rep},
		{"reverse", m.edit(slices.Reverse)},
		{"sub", func(l *glua.LState) int {
			return results(l, glua.LString(part(m.string(l, 1), m.optWhole(l, 2, 1), m.optWhole(l, 3, -1))))
		}},
		{"upper", m.edit(func(b []byte) { flipCase(b, 'a', 'z') })},
	})
	m.root.SetMetatable(glua.LString(""), m.Metatable(m.Namespace("string")))
}

// Metatable returns one with an __index, that scripts can neither read nor replace.
func (m *Machine) Metatable(index glua.LValue) *glua.LTable {
	meta := m.root.CreateTable(0, 2)
	meta.RawSetString("__index", index)
	meta.RawSetString("__metatable", glua.LFalse)
	return meta
}

// part counts from 1, or back from -1, and takes both ends.
func part(text string, first, last int) string {
	if first < 0 {
		first += len(text) + 1
	}
	if last < 0 {
		last += len(text) + 1
	}
	if first, last = max(first, 1), min(last, len(text)); first > last {
		return ""
	}
	return text[first-1 : last]
}

func (m *Machine) edit(change func([]byte)) glua.LGFunction {
	return func(l *glua.LState) int {
		text := m.string(l, 1)
		m.reserve(len(text))
		b := []byte(text)
		change(b)
		return results(l, glua.LString(b))
	}
}

func flipCase(b []byte, first, last byte) {
	for i, c := range b {
		if first <= c && c <= last {
			b[i] ^= 'a' - 'A'
		}
	}
}

func (m *Machine) bytes(l *glua.LState) int {
	first := m.optWhole(l, 2, 1)
	text := part(m.string(l, 1), first, m.optWhole(l, 3, first))
	for i := range m.countResults(len(text)) {
		l.Push(glua.LNumber(text[i]))
	}
	return len(text)
}

func (m *Machine) char(l *glua.LState) int {
	m.spend(l.GetTop())
	b := make([]byte, l.GetTop())
	for i := range b {
		c := m.whole(l, i+1)
		if b[i] = byte(c); c < 0 || c > math.MaxUint8 {
			l.ArgError(i+1, "it is not from 0 to 255")
		}
	}
	return results(l, glua.LString(b))
}

func (m *Machine) rep(l *glua.LState) int {
	text, count := m.string(l, 1), min(max(m.whole(l, 2), 0), MaxString+1)
	m.reserve(len(text) * count)
	return results(l, glua.LString(strings.Repeat(text, count)))
}

func (m *Machine) format(l *glua.LState) int {
	var b strings.Builder
	for rest, argument := m.string(l, 1), 2; ; argument++ {
		before, after, found := strings.Cut(rest, "%")
		if m.write(&b, before); !found {
			return results(l, glua.LString(b.String()))
		}
		if strings.HasPrefix(after, "%") {
			m.write(&b, "%")
			rest, argument = after[1:], argument-1
			continue
		}
		var d directive
		d, rest = m.directive(after)
		m.spend(8)
		m.write(&b, m.formatted(l, d, argument))
	}
}

// A directive is what follows a % in a format. Its precision is -1 if it has none.
type directive struct {
	flags            string
	width, precision int
	verb             byte
}

func (m *Machine) directive(text string) (d directive, rest string) {
	const longest, maxFlags = 2, 5
	run := func(of string, most int) string {
		taken := text[:len(text)-len(strings.TrimLeft(text, of))]
		if text = text[len(taken):]; len(taken) > most {
			m.Raisef("string.format: a width or a precision can be at most 99")
		}
		return taken
	}
	digits := func() int {
		n, _ := strconv.Atoi(run("0123456789", longest)) // None is zero.
		return n
	}
	d = directive{flags: run("-+ #0", maxFlags), width: digits(), precision: -1}
	if strings.HasPrefix(text, ".") {
		text = text[1:]
		d.precision = digits()
	}
	if text == "" {
		m.Raisef("string.format: the format ends in the middle of a %%")
	}
	d.verb = text[0]
	return d, text[1:]
}

func (d directive) print(verb byte, value any) string {
	format := "%" + d.flags
	if d.width > 0 {
		format += strconv.Itoa(d.width)
	}
	if d.precision >= 0 {
		format += "." + strconv.Itoa(d.precision)
	}
	return fmt.Sprintf(format+string(rune(verb)), value)
}

// pad counts bytes, as Lua does.
func (d directive) pad(text string) string {
	spaces := strings.Repeat(" ", max(0, d.width-len(text)))
	if strings.Contains(d.flags, "-") {
		return text + spaces
	}
	return spaces + text
}

func (m *Machine) formatted(l *glua.LState, d directive, argument int) string {
	switch d.verb {
	case 'd', 'i', 'u':
		return d.print('d', m.whole(l, argument))
	case 'o', 'x', 'X':
		return d.print(d.verb, uint64(m.whole(l, argument)))
	case 'c':
		return d.pad(string([]byte{byte(m.whole(l, argument))}))
	case 'e', 'E', 'f', 'g', 'G':
		n := m.Number(l, argument)
		if math.IsNaN(n) || math.IsInf(n, 0) {
			return d.pad(numberText(n))
		}
		if d.precision < 0 {
			d.precision = 6
		}
		return d.print(d.verb, n)
	case 's':
		text := m.text(l, l.CheckAny(argument))
		if d.precision >= 0 {
			text = text[:min(len(text), d.precision)]
		}
		return d.pad(text)
	case 'q':
		return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`).Replace(m.string(l, argument)) + `"`
	}
	m.Raisef("string.format: there is no %%%c", d.verb)
	return ""
}
