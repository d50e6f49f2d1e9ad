package js

import (
	"math"
	"slices"

	"github.com/dop251/goja"
	"github.com/weft-engine/weft/packages/script"
)

// trimMath removes every function whose result is not exact.
func (m *machine) trimMath(o *goja.Object) {
	exact := []string{"min", "max", "trunc", "fround", "f16round", "imul", "clz32"}
	for _, name := range o.GetOwnPropertyNames() {
		if !goja.IsNumber(o.Get(name)) && !slices.Contains(exact, name) {
			m.Must(o.Delete(name))
		}
	}
}

// addMath adds the engine's functions, which it calls directly, and those of JavaScript that can be made from them.
func (m *machine) addMath(o *goja.Object) {
	of := map[string]func(a, b, c float64) float64{}
	add := func(name string, params []string, do func(a, b, c float64) float64) {
		of[name] = do
		m.method(o, name, func(c goja.FunctionCall) goja.Value {
			var given [3]float64
			for i, param := range params {
				given[i] = m.number(c, i, name, param)
			}
			return m.ToValue(do(given[0], given[1], given[2]))
		})
	}
	for _, f := range script.MathFunctions() {
		add(f.Name, f.Params, f.Do)
	}
	one := func(name string, do func(x float64) float64) {
		add(name, []string{"x"}, func(x, _, _ float64) float64 { return do(x) })
	}
	engineLog, engineExp, hypot := of["log"], of["exp"], of["hypot"]
	log := func(x float64) float64 { return engineLog(x, 0, 0) }
	exp := func(x float64) float64 { return engineExp(x, 0, 0) }
	// whole gives the nearest whole number where that is the exact answer.
	whole := func(near, x float64, undo func(float64) float64) float64 {
		if n := math.Round(near); undo(n) == x {
			return n
		}
		return near
	}
	one("log2", func(x float64) float64 {
		return whole(log(x)/math.Ln2, x, func(n float64) float64 { return script.Pow(2, n) })
	})
	one("log10", func(x float64) float64 {
		return whole(log(x)/math.Ln10, x, func(n float64) float64 { return script.Pow(10, n) })
	})
	one("cbrt", func(x float64) float64 {
		return whole(math.Copysign(script.Pow(math.Abs(x), 1.0/3), x), x, func(n float64) float64 { return script.Pow(n, 3) })
	})
	one("sinh", func(x float64) float64 { return (exp(x) - exp(-x)) / 2 })
	one("cosh", func(x float64) float64 { return (exp(x) + exp(-x)) / 2 })
	one("tanh", func(x float64) float64 { return 1 - 2/(exp(2*x)+1) })
	m.method(o, "hypot", func(c goja.FunctionCall) goja.Value {
		length := 0.0
		for i := range c.Arguments {
			if x := m.number(c, i, "hypot", "x"); i == 0 {
				length = math.Abs(x)
			} else {
				length = hypot(length, x, 0)
			}
		}
		return m.ToValue(length)
	})
}

func (m *machine) number(c goja.FunctionCall, index int, function, param string) float64 {
	v := c.Argument(index)
	if !goja.IsNumber(v) {
		m.Throw("math.%s: argument %d (%s): expected a number", function, index+1, param)
	}
	return v.ToFloat()
}
