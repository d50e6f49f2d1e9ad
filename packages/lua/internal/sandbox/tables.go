package sandbox

import (
	"sort"
	"strings"

	glua "github.com/yuin/gopher-lua"
)

func (m *Machine) openTables() {
	m.open("table", []entry{
		{"concat", m.join},
		{"getn", func(l *glua.LState) int { return results(l, glua.LNumber(l.CheckTable(1).Len())) }},
		{"insert", m.insert},
		{"maxn", m.maxn},
		{"remove", m.remove},
		{"sort", m.sort},
		{"unpack", m.unpack},
	})
}

func (m *Machine) join(l *glua.LState) int {
	t, between := l.CheckTable(1), ""
	if l.Get(2) != glua.LNil {
		between = m.string(l, 2)
	}
	var b strings.Builder
	for i, last := m.optWhole(l, 3, 1), m.optWhole(l, 4, t.Len()); i <= last; i++ {
		item := t.RawGet(glua.LNumber(i))
		text, ok := plainText(item)
		if !ok {
			m.Raisef("table.concat: item %d is a %s, not a string or a number", i, item.Type())
		}
		if m.write(&b, text); i < last {
			m.write(&b, between)
		}
	}
	return results(l, glua.LString(b.String()))
}

func (m *Machine) insert(l *glua.LState) int {
	t := l.CheckTable(1)
	end := t.Len() + 1
	place := end
	if l.GetTop() == 3 {
		place = m.whole(l, 2)
	} else if l.GetTop() != 2 {
		m.Raisef("table.insert takes a table, a position if need be, and a value")
	}
	if place < 1 || place >= end {
		m.store(t, glua.LNumber(place), l.Get(-1))
		return 0
	}
	m.checkWritable(t, glua.LNil)
	m.spend((end - place) / shiftsPerUnit)
	t.Insert(place, l.Get(-1))
	return 0
}

// shiftsPerUnit is how many items can be moved along for the cost of an instruction.
const shiftsPerUnit = 32

func (m *Machine) remove(l *glua.LState) int {
	t := l.CheckTable(1)
	m.checkWritable(t, glua.LNil)
	last := t.Len()
	place := m.optWhole(l, 2, last)
	if place < 1 || place > last {
		return results(l, glua.LNil)
	}
	m.spend((last - place) / shiftsPerUnit)
	return results(l, t.Remove(place))
}

func (m *Machine) maxn(l *glua.LState) int {
	most, count := glua.LNumber(0), 0
	l.CheckTable(1).ForEach(func(key, _ glua.LValue) {
		if n, ok := key.(glua.LNumber); ok {
			most = max(most, n)
		}
		count++
	})
	m.spend(count)
	return results(l, most)
}

// sort is stable, so that its result does not depend on the algorithm.
func (m *Machine) sort(l *glua.LState) int {
	t, less := l.CheckTable(1), l.OptFunction(2, nil)
	m.checkWritable(t, glua.LNil)
	m.spend(t.Len())
	items := make([]glua.LValue, t.Len())
	for i := range items {
		items[i] = t.RawGetInt(i + 1)
	}
	sort.SliceStable(items, func(i, j int) bool {
		if m.spend(2); less == nil {
			return l.LessThan(items[i], items[j])
		}
		return glua.LVAsBool(invoke(l, less, items[i], items[j]))
	})
	for i, item := range items {
		t.RawSetInt(i+1, item)
	}
	return 0
}

func (m *Machine) unpack(l *glua.LState) int {
	t := l.CheckTable(1)
	first, last := m.optWhole(l, 2, 1), m.optWhole(l, 3, t.Len())
	count := m.countResults(last - first + 1)
	for i := range count {
		l.Push(t.RawGet(glua.LNumber(first + i)))
	}
	return count
}

func (m *Machine) countResults(count int) int {
	if count > MaxResults {
		m.Raisef("%d results are more than the limit of %d", count, MaxResults)
	}
	m.spend(max(0, count))
	return max(0, count)
}
