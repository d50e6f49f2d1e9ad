package script

import (
	"errors"
	"math"
	"strings"
)

// operands reads count of them, of which at least one must be a column, and makes room for a result.
func (a *arguments[V]) operands(count int) (given [3]operand, result []float64) {
	rows := -1
	for i := range count {
		given[i] = a.operand(&rows)
	}
	if a.err == nil && rows < 0 {
		a.ok(errors.New("it needs a column"))
	}
	if a.err != nil {
		return given, nil
	}
	return given, a.numbers(rows)
}

func (l *Library[V]) addColumns() {
	const other = "other: Column|number"
	for _, m := range []struct {
		name, doc string
		operator  byte
	}{{"add", "Adds.", '+'}, {"sub", "Subtracts.", '-'}, {"mul", "Multiplies.", '*'}, {"div", "Divides.", '/'}} {
		l.add(Signature{"Column", m.name, other, "Column", m.doc}, func(a *arguments[V]) V {
			given, result := a.operands(2)
			arithmetic(m.operator, result, given[0], given[1])
			return a.column(result)
		})
	}
	xy := []string{"x", "other"}
	compare := func(name, relation string, holds func(x, y float64) bool) MathFunction {
		return MathFunction{name, "Gives 1 where this is " + relation + " the other, and otherwise 0.", xy, func(x, y, _ float64) float64 { return truth(holds(x, y)) }}
	}
	for _, m := range append(MathFunctions(),
		MathFunction{"neg", "Changes the sign.", xy[:1], func(x, _, _ float64) float64 { return -x }},
		MathFunction{"min", "Takes the smaller of the two.", xy, func(x, y, _ float64) float64 { return min(x, y) }},
		MathFunction{"max", "Takes the larger of the two.", xy, func(x, y, _ float64) float64 { return max(x, y) }},
		MathFunction{"mod", "Gives what is left over, with the other's sign.", xy, func(x, y, _ float64) float64 { return x - float64(math.Floor(x/y)*y) }},
		compare("lt", "less than", func(x, y float64) bool { return x < y }),
		compare("le", "at most", func(x, y float64) bool { return x <= y }),
		compare("gt", "more than", func(x, y float64) bool { return x > y }),
		compare("ge", "at least", func(x, y float64) bool { return x >= y }),
		compare("eq", "equal to", func(x, y float64) bool { return x == y }),
		compare("ne", "different from", func(x, y float64) bool { return x != y }),
		MathFunction{"choose", "Takes yes where this is not zero, and otherwise no.", []string{"x", "yes", "no"}, func(x, yes, no float64) float64 {
			if x != 0 {
				return yes
			}
			return no
		}},
	) {
		params := ""
		if len(m.Params) > 1 {
			params = strings.Join(m.Params[1:], ": Column|number, ") + ": Column|number"
		}
		l.add(Signature{"Column", m.Name, params, "Column", m.Doc}, func(a *arguments[V]) V {
			given, result := a.operands(len(m.Params))
			for row := range result {
				result[row] = m.Do(given[0].at(row), given[1].at(row), given[2].at(row))
			}
			return a.column(result)
		})
	}
	reduce := func(name, doc string, start float64, fold func(so, x float64) float64) {
		l.add(Signature{"Column", name, "", "number", doc}, func(a *arguments[V]) V {
			given, _ := a.operands(1)
			result := start
			for _, x := range given[0].numbers {
				result = fold(result, x)
			}
			return l.out.number(result)
		})
	}
	reduce("sum", "Returns the total.", 0, func(so, x float64) float64 { return so + x })
	reduce("least", "Returns the smallest number, or infinity if there is none.", math.Inf(1), math.Min)
	reduce("most", "Returns the largest number, or minus infinity if there is none.", math.Inf(-1), math.Max)
	l.add(Signature{"Column", "list", "", "number[]", "Returns the numbers as a list."}, func(a *arguments[V]) V {
		given, _ := a.operands(1)
		lo := len(l.out.stack)
		for _, n := range given[0].numbers {
			l.out.push(l.out.number(n))
		}
		return l.out.collect(nil, false, lo)
	})
}

// arithmetic has a loop for each operator, since these are most of a batch script's work.
func arithmetic(operator byte, result []float64, x, y operand) {
	if len(result) == 0 {
		return
	}
	// A number is spread over the result, which each loop reads before it writes.
	for _, o := range []*operand{&x, &y} {
		if !o.isColumn {
			for i := range result {
				result[i] = o.number
			}
			o.numbers = result
		}
	}
	left, right := x.numbers[:len(result)], y.numbers[:len(result)]
	switch operator {
	case '+':
		for i := range result {
			result[i] = left[i] + right[i]
		}
	case '-':
		for i := range result {
			result[i] = left[i] - right[i]
		}
	case '*':
		for i := range result {
			result[i] = left[i] * right[i]
		}
	default:
		for i := range result {
			result[i] = left[i] / right[i]
		}
	}
}
