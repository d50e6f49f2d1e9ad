package sandbox

import (
	"math"
	"strings"

	"github.com/weft-engine/weft/packages/lua/internal/compile"
	glua "github.com/yuin/gopher-lua"
)

// A Frost says why some tables cannot be changed.
type Frost struct {
	Why    string
	tables []*glua.LTable
}

// Freeze makes a table read-only, with all that can be reached from it through keys, values and metatables.
// The tables stay as they are: it is the assignments that check.
func (m *Machine) Freeze(v glua.LValue, frost *Frost) {
	add := func(v glua.LValue) {
		if t, ok := v.(*glua.LTable); ok && m.frozen[t] == nil {
			m.frozen[t], frost.tables = frost, append(frost.tables, t)
		}
	}
	next := len(frost.tables)
	for add(v); next < len(frost.tables); next++ {
		add(frost.tables[next].Metatable)
		frost.tables[next].ForEach(func(key, value glua.LValue) {
			add(key)
			add(value)
		})
	}
}

// Thaw undoes each [Machine.Freeze] with a frost.
func (m *Machine) Thaw(frost *Frost) {
	for _, t := range frost.tables {
		delete(m.frozen, t)
	}
	clear(frost.tables)
	frost.tables = frost.tables[:0]
}

// Frozen reports whether a table is.
func (m *Machine) Frozen(t *glua.LTable) bool { return m.frozen[t] != nil }

// checkWritable takes the key that is to be set, or nil.
func (m *Machine) checkWritable(t *glua.LTable, key glua.LValue) {
	frost := m.frozen[t]
	name, named := key.(glua.LString)
	switch {
	case frost == nil:
	case named && t == m.Globals:
		m.Raisef("cannot set the global %.60q: %s", string(name), frost.Why)
	case named:
		m.Raisef("cannot set the field %.60q: %s", string(name), frost.Why)
	default:
		m.Raisef("cannot change the table: %s", frost.Why)
	}
}

// set is an assignment to a field or a global.
func (m *Machine) set(l *glua.LState) int {
	object, key, value := l.Get(1), l.Get(2), l.Get(3)
	for range glua.MaxTableGetLoop {
		t, isTable := object.(*glua.LTable)
		handler := glua.LNil
		if !isTable || t.Metatable != glua.LNil && t.RawGet(key) == glua.LNil {
			handler = l.GetMetaField(object, "__newindex")
		}
		switch {
		case handler.Type() == glua.LTFunction:
			invoke(l, handler, object, key, value)
			return 0
		case handler != glua.LNil:
			object = handler
		case isTable:
			m.store(t, key, value)
			return 0
		default:
			l.SetTable(object, key, value) // It fails.
		}
	}
	m.Raisef("the chain of __newindex is too long")
	return 0
}

// store is a raw assignment.
func (m *Machine) store(t *glua.LTable, key, value glua.LValue) {
	m.checkWritable(t, key)
	place, had := arrayPlace(key), t.RawGet(key) != glua.LNil
	switch {
	case had:
	case value == glua.LNil && key != glua.LNil:
		return
	case place == 0:
		m.spend(keyUnits)
	case place > 1 && t.RawGetInt(place-1) == glua.LNil:
		m.stretch(t, place)
	}
	m.current.RawSet(t, key, value)
	// A nil that is left at the end of a list would slow each later # down.
	if value == glua.LNil && place > 1 && t.RawGetInt(place-1) != glua.LNil && t.Len() < place {
		t.Remove(place)
	}
}

// stretch counts the gap before an item, since gopher-lua keeps room for every place up to the last.
func (m *Machine) stretch(t *glua.LTable, place int) {
	paid, known := m.stretched[t]
	if !known {
		paid = t.Len()
	}
	m.spend(1 + max(0, place-paid))
	m.stretched[t] = max(place, paid)
}

// arrayPlace returns a key as a position in the part of a table that is an array, or else 0.
func arrayPlace(key glua.LValue) int {
	if n, ok := key.(glua.LNumber); ok && n >= 1 && n < glua.LNumber(glua.MaxArrayIndex) && n == glua.LNumber(int(n)) {
		return int(n)
	}
	return 0
}

// keyUnits is the cost of a member that is not in the array.
const keyUnits = 4

// tableUnits includes the room for 32 more that gopher-lua makes along with the first item, or the first key.
func tableUnits(items, others int) int { return 32 + items + keyUnits*others }

func (m *Machine) made(l *glua.LState) int {
	t, items, more := l.CheckTable(1), l.CheckInt(2), l.GetTop()-3
	m.spend(tableUnits(items+more, l.CheckInt(3)))
	for i := 1; i <= more; i++ {
		t.RawSetInt(items+i, l.Get(3+i))
	}
	return results(l, t)
}

func (m *Machine) index(l *glua.LState) int {
	// Keys that follow each other must not each pay for all the places before them.
	place := arrayPlace(l.Get(1))
	if gap := place - m.lastIndex; gap > 0 && gap <= 16 {
		m.spend(gap)
	} else {
		m.spend(place)
	}
	m.lastIndex = place
	return 1
}

// reserve counts a string that is about to be made.
func (m *Machine) reserve(bytes int) {
	m.checkLength(bytes)
	m.spend(1 + bytes/bytesPerUnit)
}

func (m *Machine) checkLength(bytes int) {
	if bytes > MaxString {
		m.Raisef("a string would have more than the limit of %d bytes", MaxString)
	}
}

// write adds to a string that is being made.
func (m *Machine) write(b *strings.Builder, text string) {
	m.checkLength(b.Len() + len(text))
	m.reserve(len(text))
	b.WriteString(text)
}

func (m *Machine) concat(l *glua.LState) int {
	var room [8]string
	parts, length := room[:0], 0
	for i := 1; i <= l.GetTop(); i++ {
		part, ok := plainText(l.Get(i))
		if !ok {
			return m.concatObjects(l)
		}
		parts, length = append(parts, part), length+len(part)
	}
	m.reserve(length)
	return results(l, glua.LString(strings.Join(parts, "")))
}

func (m *Machine) concatObjects(l *glua.LState) int {
	right := l.Get(-1)
	for i := l.GetTop() - 1; i >= 1; i-- {
		left := l.Get(i)
		x, xOK := plainText(left)
		if y, yOK := plainText(right); xOK && yOK {
			m.reserve(len(x) + len(y))
			right = glua.LString(x + y)
		} else {
			right = m.operate(l, "__concat", "concatenate", left, right)
		}
	}
	return results(l, right)
}

func (m *Machine) pow(l *glua.LState) int {
	x, xOK := toNumber(l.Get(1))
	if y, yOK := toNumber(l.Get(2)); xOK && yOK {
		return results(l, glua.LNumber(m.options.Pow(x, y)))
	}
	return results(l, m.operate(l, "__pow", "take a power of", l.Get(1), l.Get(2)))
}

// operate calls the metamethod of an operator.
func (m *Machine) operate(l *glua.LState, event, verb string, x, y glua.LValue) glua.LValue {
	handler := l.GetMetaField(x, event)
	if handler == glua.LNil {
		handler = l.GetMetaField(y, event)
	}
	if handler == glua.LNil {
		m.raiseMisuse("attempt to " + verb + " a " + x.Type().String() + " and a " + y.Type().String())
	}
	return invoke(l, handler, x, y)
}

// invoke calls a function for one result.
func invoke(l *glua.LState, f glua.LValue, args ...glua.LValue) glua.LValue {
	l.Push(f)
	l.Call(results(l, args...), 1)
	result := l.Get(-1)
	l.Pop(1)
	return result
}

func results(l *glua.LState, values ...glua.LValue) int {
	for _, v := range values {
		l.Push(v)
	}
	return len(values)
}

func toNumber(v glua.LValue) (float64, bool) {
	switch v := v.(type) {
	case glua.LNumber:
		return float64(v), true
	case glua.LString:
		const longest = 1000
		if len(v) <= longest {
			return compile.Number(string(v))
		}
	}
	return 0, false
}

// whole cuts off a number's fraction, and keeps it where every platform converts it alike.
func whole(n float64) int {
	if math.IsNaN(n) {
		return 0
	}
	return int(min(max(n, -1<<53), 1<<53))
}
