package sandbox

import (
	"math"
	"strconv"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

type entry struct {
	name string
	f    glua.LGFunction
}

// open takes a list, since the order of a table's members shows in pairs.
func (m *Machine) open(table string, entries []entry) {
	for _, e := range entries {
		m.Define(table, e.name, e.f)
	}
}

func (m *Machine) openBase() {
	next, nextItem := m.Func(m.next), m.Func(nextItem)
	m.Globals.RawSetString("_G", m.Globals)
	m.Globals.RawSetString("_VERSION", glua.LString(glua.LuaVersion))
	m.Globals.RawSetString("next", next)
	meta := m.root.CreateTable(0, 1)
	meta.RawSetString("__index", m.Func(m.readMissing))
	m.Globals.Metatable = meta
	m.open("", []entry{
		{"assert", m.assert},
		{"error", func(l *glua.LState) int {
			m.raiseValue(l.Get(1), m.optWhole(l, 2, 1))
			return 0
		}},
		{"getmetatable", func(l *glua.LState) int { return results(l, l.GetMetatable(l.CheckAny(1))) }},
		{"setmetatable", m.setmetatable},
		{"ipairs", func(l *glua.LState) int { return results(l, nextItem, l.CheckTable(1), glua.LNumber(0)) }},
		{"pairs", func(l *glua.LState) int { return results(l, next, m.view(l.CheckTable(1)), glua.LNil) }},
		{"pcall", func(l *glua.LState) int { return m.pcall(l, nil) }},
		{"xpcall", func(l *glua.LState) int {
			handler := l.CheckFunction(2)
			l.Remove(2)
			return m.pcall(l, handler)
		}},
		{"rawequal", func(l *glua.LState) int { return results(l, glua.LBool(l.RawEqual(l.CheckAny(1), l.CheckAny(2)))) }},
		{"rawget", func(l *glua.LState) int { return results(l, m.view(l.CheckTable(1)).RawGet(l.CheckAny(2))) }},
		{"rawset", func(l *glua.LState) int {
			m.store(l.CheckTable(1), l.CheckAny(2), l.CheckAny(3))
			return results(l, l.Get(1))
		}},
		{"select", m.choose},
		{"tonumber", m.tonumber},
		{"tostring", func(l *glua.LState) int { return results(l, glua.LString(m.text(l, l.CheckAny(1)))) }},
		{"type", func(l *glua.LState) int { return results(l, glua.LString(l.CheckAny(1).Type().String())) }},
		{"unpack", m.unpack},
	})
}

func (m *Machine) view(t *glua.LTable) *glua.LTable {
	if m.View == nil || t.Metatable == glua.LNil {
		return t
	}
	return m.View(t)
}

func (m *Machine) assert(l *glua.LState) int {
	switch {
	case glua.LVAsBool(l.CheckAny(1)):
	case l.Get(2) == glua.LNil:
		m.Raisef("assertion failed!")
	default:
		m.raiseValue(l.Get(2), 0)
	}
	return l.GetTop()
}

func (m *Machine) setmetatable(l *glua.LState) int {
	t := l.CheckTable(1)
	if l.CheckTypes(2, glua.LTNil, glua.LTTable); l.GetMetaField(t, "__metatable") != glua.LNil {
		m.Raisef("cannot change a protected metatable")
	}
	m.checkWritable(t, glua.LNil)
	t.Metatable = l.Get(2)
	return results(l, t)
}

func (m *Machine) next(l *glua.LState) int {
	t, key := m.view(l.CheckTable(1)), l.Get(2)
	// gopher-lua skips a member if it is asked for what follows a place past the end of the array.
	if place := arrayPlace(key); place > 0 && t.RawGetInt(place) == glua.LNil && place > t.Len() {
		if key = glua.LNumber(t.Len()); t.Len() == 0 {
			key = glua.LNil
		}
	}
	if key, value := t.Next(key); key != glua.LNil {
		return results(l, key, value)
	}
	return results(l, glua.LNil)
}

func nextItem(l *glua.LState) int {
	place := whole(float64(l.CheckNumber(2))) + 1
	if value := l.CheckTable(1).RawGetInt(place); value != glua.LNil {
		return results(l, glua.LNumber(place), value)
	}
	return 0
}

// pcall runs the function in a state of its own. The handler of an xpcall runs once that is gone.
func (m *Machine) pcall(l *glua.LState, handler *glua.LFunction) int {
	if l.CheckAny(1); m.nested >= MaxNested {
		m.Raise(m.errDeep())
	}
	inner := m.take()
	l.XMoveTo(inner, l.GetTop())
	failed := m.protect(inner, glua.MultRet)
	if failed == nil {
		l.Push(glua.LTrue)
		inner.XMoveTo(l, inner.GetTop())
		m.idle = append(m.idle, inner)
		return l.GetTop()
	}
	if m.fatal(failed.cause) {
		m.rethrow(failed)
	}
	if m.spend(stateUnits); handler == nil {
		return results(l, glua.LFalse, failed.value)
	}
	results(l, handler, failed.value)
	m.pcall(l, nil)
	return results(l, glua.LFalse, l.Get(2))
}

func (m *Machine) choose(l *glua.LState) int {
	count := l.GetTop() - 1
	if m.spend(count / 4); l.Get(1) == glua.LString("#") {
		return results(l, glua.LNumber(count))
	}
	n := m.whole(l, 1)
	if n < 0 {
		n += count + 1
	}
	if n < 1 {
		l.ArgError(1, "index out of range")
	}
	return max(0, count-n+1)
}

func (m *Machine) tonumber(l *glua.LState) int {
	n, ok := toNumber(l.CheckAny(1))
	if base := m.optWhole(l, 2, 10); base < 2 || base > 36 {
		l.ArgError(2, "base out of range")
	} else if base != 10 {
		digits := m.string(l, 1)
		m.reserve(len(digits))
		if digits = strings.ToLower(strings.TrimSpace(digits)); base == 16 {
			digits = strings.TrimPrefix(digits, "0x")
		}
		i, err := strconv.ParseInt(digits, base, 64)
		n, ok = float64(i), err == nil
	}
	if !ok {
		return results(l, glua.LNil)
	}
	return results(l, glua.LNumber(n))
}

// numberText is Lua's %.14g, except that whole numbers, such as entities, keep all their digits.
func numberText(n float64) string {
	switch {
	case math.IsNaN(n):
		return "nan"
	case math.IsInf(n, 1):
		return "inf"
	case math.IsInf(n, -1):
		return "-inf"
	case n == math.Trunc(n) && math.Abs(n) <= 1<<53:
		return strconv.FormatInt(int64(n), 10)
	}
	return strconv.FormatFloat(n, 'g', 14, 64)
}

// plainText takes a string or a number.
func plainText(v glua.LValue) (string, bool) {
	switch v := v.(type) {
	case glua.LString:
		return string(v), true
	case glua.LNumber:
		return numberText(float64(v)), true
	}
	return "", false
}

// text is tostring. It gives no addresses.
func (m *Machine) text(l *glua.LState, v glua.LValue) string {
	if handler := l.GetMetaField(v, "__tostring"); handler != glua.LNil {
		v = invoke(l, handler, v)
	}
	if text, ok := plainText(v); ok {
		return text
	}
	if v.Type() == glua.LTBool {
		return v.String()
	}
	return v.Type().String()
}

// Shown returns the result of a value's __tostring, or else the value.
func (m *Machine) Shown(v glua.LValue) glua.LValue {
	if m.current.GetMetaField(v, "__tostring") == glua.LNil {
		return v
	}
	return glua.LString(m.text(m.current, v))
}

// Number returns an argument that must be a number, or a string that holds one.
func (m *Machine) Number(l *glua.LState, argument int) float64 {
	n, ok := toNumber(l.Get(argument))
	if !ok {
		l.TypeError(argument, glua.LTNumber)
	}
	return n
}

func (m *Machine) whole(l *glua.LState, argument int) int { return whole(m.Number(l, argument)) }

func (m *Machine) optWhole(l *glua.LState, argument, otherwise int) int {
	if l.Get(argument) == glua.LNil {
		return otherwise
	}
	return m.whole(l, argument)
}

func (m *Machine) string(l *glua.LState, argument int) string {
	text, ok := plainText(l.Get(argument))
	if !ok {
		l.TypeError(argument, glua.LTString)
	}
	return text
}
