package lua

import (
	"fmt"
	"math"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/script"
	glua "github.com/yuin/gopher-lua"
)

// openEngine adds the library's functions and methods.
func (p *program) openEngine() {
	for _, f := range p.library.Functions {
		switch {
		case f.Namespace == "math":
			continue
		case f.Name == "log" && f.Namespace == "":
			p.defineLog(f)
			continue
		case p.Globals.RawGetString(f.Namespace) == glua.LNil:
			p.Namespace(f.Namespace).Metatable = p.strict(f.Namespace, p.Namespace(f.Namespace))
		}
		// A package that is named like one of Lua's own functions cannot be reached.
		if p.Globals.RawGetString(f.Namespace).Type() == glua.LTTable {
			p.Define(f.Namespace, f.Name, p.wrap(f))
		}
	}
	rows, columns := p.NewTable(0, 0), p.NewTable(0, 0)
	rows.Metatable, columns.Metatable = p.strict("Rows", rows), p.strict("Column", columns)
	p.rows, p.columns = p.Metatable(rows), p.Metatable(columns)
	for _, f := range p.library.Methods {
		method := p.Func(p.wrap(f))
		if f.Namespace == "Rows" {
			rows.RawSetString(f.Name, method)
		} else {
			columns.RawSetString(f.Name, method)
		}
	}
	for operator, method := range map[string]string{"__add": "add", "__sub": "sub", "__mul": "mul", "__div": "div", "__mod": "mod", "__pow": "pow", "__unm": "neg"} {
		p.columns.RawSetString(operator, columns.RawGetString(method))
	}
	p.rows.RawSetString("__len", rows.RawGetString("count"))
	describe := p.Func(func(l *glua.LState) int {
		l.Push(glua.LString(fmt.Sprint(l.CheckUserData(1).Value)))
		return 1
	})
	p.rows.RawSetString("__tostring", describe)
	p.columns.RawSetString("__tostring", describe)
}

// strict returns a metatable that makes it an error to read what a namespace lacks.
func (p *program) strict(namespace string, t *glua.LTable) *glua.LTable {
	return p.Metatable(p.Func(func(l *glua.LState) int {
		name := glua.LVAsString(l.Get(2))
		p.Raisef("%s has no function %.60q%s", namespace, name, schema.Suggest(name, p.Names(t)))
		return 0
	}))
}

func (p *program) wrap(f *script.Function[glua.LValue]) glua.LGFunction {
	return func(l *glua.LState) int {
		args := p.args[:0]
		for i, count := 1, l.GetTop(); i <= count; i++ {
			args = append(args, l.Get(i))
		}
		result, err := f.Call(args)
		p.args = args
		if clear(args); err != nil {
			p.Raise(err)
		}
		if f.Result == "" {
			return 0
		}
		l.Push(result)
		return 1
	}
}

func (p *program) defineLog(f *script.Function[glua.LValue]) {
	write := p.wrap(f)
	for _, name := range []string{"log", "print"} {
		p.Define("", name, func(l *glua.LState) int {
			for i := 1; i <= l.GetTop(); i++ {
				l.Replace(i, p.Shown(l.Get(i)))
			}
			return write(l)
		})
	}
}

// openMaths calls the engine's functions directly, which spares them the library's checks.
func (p *program) openMaths() {
	exact := func(name string, params int, do func(a, b, c float64) float64) script.MathFunction {
		return script.MathFunction{Name: name, Params: make([]string, params), Do: do}
	}
	for _, m := range append(script.MathFunctions(),
		exact("fmod", 2, func(x, y, _ float64) float64 { return math.Mod(x, y) }),
		exact("deg", 1, func(x, _, _ float64) float64 { return x * (180 / math.Pi) }),
		exact("rad", 1, func(x, _, _ float64) float64 { return x * (math.Pi / 180) }),
	) {
		p.Define("math", m.Name, func(l *glua.LState) int {
			var given [3]float64
			for i := range m.Params {
				given[i] = p.Number(l, i+1)
			}
			l.Push(glua.LNumber(m.Do(given[0], given[1], given[2])))
			return 1
		})
	}
	p.Define("math", "min", p.fold(math.Min))
	p.Define("math", "max", p.fold(math.Max))
	p.Define("math", "modf", func(l *glua.LState) int {
		x := p.Number(l, 1)
		whole, fraction := math.Trunc(x), 0.0
		if !math.IsInf(x, 0) {
			fraction = x - whole
		}
		l.Push(glua.LNumber(whole))
		l.Push(glua.LNumber(fraction))
		return 2
	})
	p.Define("math", "random", p.random)
	p.Define("math", "randomseed", func(*glua.LState) int {
		p.Raisef("math.randomseed: the game seeds math.random; use --seed")
		return 0
	})
	p.Namespace("math").RawSetString("pi", glua.LNumber(math.Pi))
	p.Namespace("math").RawSetString("huge", glua.LNumber(math.Inf(1)))
}

func (p *program) fold(pick func(a, b float64) float64) glua.LGFunction {
	return func(l *glua.LState) int {
		best := p.Number(l, 1)
		for i := 2; i <= l.GetTop(); i++ {
			best = pick(best, p.Number(l, i))
		}
		l.Push(glua.LNumber(best))
		return 1
	}
}

// random also has Lua's forms for a whole number: from 1 to m, and from m to n.
func (p *program) random(l *glua.LState) int {
	if !p.loaded {
		p.Raisef("math.random: it can be used only in a hook, not while the script loads")
	}
	n := p.world.Random()
	if l.GetTop() > 0 {
		least, most := 1.0, math.Floor(p.Number(l, min(2, l.GetTop())))
		if l.GetTop() > 1 {
			least = math.Floor(p.Number(l, 1))
		}
		if !(least <= most) || math.IsInf(most-least, 0) {
			p.Raisef("math.random: it cannot choose from %v to %v", least, most)
		}
		n = least + math.Floor(n*(most-least+1))
	}
	l.Push(glua.LNumber(n))
	return 1
}
