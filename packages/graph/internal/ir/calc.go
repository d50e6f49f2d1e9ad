package ir

import (
	"github.com/weft-engine/weft/packages/graph/internal/data"
	"github.com/weft-engine/weft/packages/script"
)

// A Function takes and gives numbers, or booleans as 1 and 0.
type Function struct {
	script.MathFunction
	Gives Kind
}

// Functions returns the operators and script.MathFunctions, by name.
func Functions() map[string]*Function {
	all := map[string]*Function{}
	add := func(name string, gives Kind, do func(a, b, _ float64) float64) {
		all[name] = &Function{script.MathFunction{Name: name, Do: do}, gives}
	}
	add("add", Number, func(a, b, _ float64) float64 { return a + b })
	add("sub", Number, func(a, b, _ float64) float64 { return a - b })
	add("mul", Number, func(a, b, _ float64) float64 { return a * b })
	add("div", Number, func(a, b, _ float64) float64 { return a / b })
	add("mod", Number, func(a, b, _ float64) float64 { return data.Mod(a, b) })
	add("min", Number, func(a, b, _ float64) float64 { return min(a, b) })
	add("max", Number, func(a, b, _ float64) float64 { return max(a, b) })
	add("neg", Number, func(a, _, _ float64) float64 { return -a })
	add("lt", Bool, func(a, b, _ float64) float64 { return data.Truth(a < b) })
	add("le", Bool, func(a, b, _ float64) float64 { return data.Truth(a <= b) })
	add("gt", Bool, func(a, b, _ float64) float64 { return data.Truth(a > b) })
	add("ge", Bool, func(a, b, _ float64) float64 { return data.Truth(a >= b) })
	add("eq", Bool, func(a, b, _ float64) float64 { return data.Truth(a == b) })
	add("and", Bool, func(a, b, _ float64) float64 { return data.Truth(a != 0 && b != 0) })
	add("or", Bool, func(a, b, _ float64) float64 { return data.Truth(a != 0 || b != 0) })
	add("not", Bool, func(a, _, _ float64) float64 { return data.Truth(a == 0) })
	for _, m := range script.MathFunctions() {
		all[m.Name] = &Function{m, Number}
	}
	return all
}
