package compile

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/document"
	"github.com/yuin/gopher-lua/ast"
)

func (r *rewriter) expressions(list []ast.Expr) {
	for i, e := range list {
		list[i] = r.expression(e)
	}
}

func (r *rewriter) expression(e ast.Expr) ast.Expr {
	if e == nil {
		return nil
	}
	line := e.Line()
	r.descend(line)
	defer func() { r.depth-- }()
	switch e := e.(type) {
	case *ast.NumberExpr:
		// gopher-lua reads 010 as octal, and what it cannot read as NaN.
		n, ok := Number(e.Value)
		if !ok {
			r.fail(line, "%.40q is not a number", e.Value)
		}
		return r.number(line, n)
	case *ast.StringExpr:
		r.constant(line, "s"+e.Value)
	case *ast.IdentExpr:
		if r.isGlobal(e, "require") {
			r.fail(line, `require must be called with a name in quotes, as in require("lib/util"), so that the module can be found before the script runs`)
		} else if r.locals[e.Value] == 0 {
			r.reads[e.Value] = true
			r.constant(line, "s"+e.Value)
		}
	case *ast.AttrGetExpr:
		e.Object, e.Key = r.expression(e.Object), r.expression(e.Key)
	case *ast.TableExpr:
		return r.table(e, true)
	case *ast.FuncCallExpr:
		r.functionCall(e)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = r.expression(e.Lhs), r.expression(e.Rhs)
	case *ast.RelationalOpExpr:
		e.Lhs, e.Rhs = r.expression(e.Lhs), r.expression(e.Rhs)
	case *ast.StringConcatOpExpr:
		return r.concatenation(e)
	case *ast.ArithmeticOpExpr:
		if e.Lhs, e.Rhs = r.expression(e.Lhs), r.expression(e.Rhs); e.Operator == "^" {
			return call(line, pow, e.Lhs, single(e.Rhs))
		}
		r.folded(line, e.Lhs, e.Rhs)
	case *ast.UnaryMinusOpExpr:
		e.Expr = r.expression(e.Expr)
		r.folded(line, e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = r.expression(e.Expr)
	case *ast.UnaryLenOpExpr:
		e.Expr = r.expression(e.Expr)
	case *ast.FunctionExpr:
		r.function(e, false)
	}
	return e
}

// Number reads a decimal or hexadecimal number as Lua 5.1 does.
func Number(text string) (float64, bool) {
	text = strings.ToLower(strings.Trim(text, " \t\n\r\f\v"))
	digits := strings.TrimLeft(text, "+-")
	if digits == "" || digits[0] > '9' || strings.Contains(digits, "_") {
		return 0, false
	}
	if strings.HasPrefix(digits, "0x") && !strings.Contains(digits, "p") {
		text += "p0"
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil || math.IsInf(n, 0)
}

func (r *rewriter) number(line int, n float64) ast.Expr {
	text := strconv.FormatFloat(n, 'g', -1, 64)
	r.constant(line, text)
	return at(line, &ast.NumberExpr{Value: text})
}

// folded counts the constant that gopher-lua makes of an operation on numbers.
func (r *rewriter) folded(line int, operands ...ast.Expr) {
	key := "f"
	for _, operand := range operands {
		n, ok := operand.(*ast.NumberExpr)
		if !ok {
			return
		}
		key += " " + n.Value
	}
	r.constant(line, key)
}

func (r *rewriter) constant(line int, key string) {
	place, known := r.constants[key]
	if !known {
		place = len(r.constants)
		r.constants[key] = place
	}
	if r.search += place; r.search > maxSearch {
		r.fail(line, "there are too many different numbers and strings in one function; split it, or keep the data in a file of tables")
	}
}

func (r *rewriter) isGlobal(e ast.Expr, name string) bool {
	variable, ok := e.(*ast.IdentExpr)
	return ok && variable.Value == name && r.locals[name] == 0
}

func (r *rewriter) functionCall(e *ast.FuncCallExpr) {
	if r.isGlobal(e.Func, "require") && len(e.Args) == 1 {
		if module, ok := e.Args[0].(*ast.StringExpr); ok {
			resolved, err := r.resolve(module.Value)
			if placed, ok := errors.AsType[*document.Error](err); ok && placed.Line > 0 {
				panic(placed)
			} else if err != nil {
				r.fail(e.Line(), "require(%.100q): %w", module.Value, err)
			}
			module.Value = resolved
			return
		}
	}
	field, isField := e.Func.(*ast.AttrGetExpr)
	toWorld := isField && r.isGlobal(field.Object, "world")
	e.Func, e.Receiver = r.expression(e.Func), r.expression(e.Receiver)
	if e.Method != "" {
		r.constant(e.Line(), "s"+e.Method)
	}
	for i, arg := range e.Args {
		// A table that goes straight to the engine is garbage at once, and the engine counts its own copy.
		if table, ok := arg.(*ast.TableExpr); ok && toWorld {
			r.descend(e.Line())
			e.Args[i] = r.table(table, false)
			r.depth--
		} else {
			e.Args[i] = r.expression(arg)
		}
	}
}

func (r *rewriter) concatenation(e *ast.StringConcatOpExpr) ast.Expr {
	// Each operand takes one of a function's 200 registers, so a long chain is joined in runs.
	const run = 32
	var parts []ast.Expr
	rest := ast.Expr(e)
	for link, ok := e, true; ok; link, ok = rest.(*ast.StringConcatOpExpr) {
		parts, rest = append(parts, link.Lhs), link.Rhs
	}
	if parts = append(parts, rest); len(parts) > MaxNesting {
		r.fail(e.Line(), "more than %d values are joined at once; use table.concat", MaxNesting)
	}
	r.expressions(parts)
	var runs []ast.Expr
	for ; len(parts) > 0; parts = parts[min(run, len(parts)):] {
		some := parts[:min(run, len(parts))]
		single(some[len(some)-1])
		runs = append(runs, call(e.Line(), concat, some...))
	}
	if len(runs) == 1 {
		return runs[0]
	}
	return call(e.Line(), concat, runs...)
}

func (r *rewriter) table(e *ast.TableExpr, counted bool) ast.Expr {
	line, items := e.Line(), 0
	var more []ast.Expr
	for i, field := range e.Fields {
		_, named := field.Key.(*ast.StringExpr)
		switch field.Key, field.Value = r.expression(field.Key), r.expression(field.Value); {
		case field.Key == nil && i == len(e.Fields)-1 && spreads(field.Value):
			more, e.Fields = append(more, field.Value), e.Fields[:i]
		case field.Key == nil:
			items++
		case !named:
			field.Key = call(line, index, single(field.Key))
		}
	}
	if items > MaxItems {
		r.fail(line, "a constructor has %d items, and the limit is %d; split it into rows", items, MaxItems)
	}
	others := len(e.Fields) - items
	// gopher-lua can store items twice, or too many, where keys come after them.
	if others > 0 {
		place := 0
		for _, field := range e.Fields {
			if field.Key == nil {
				place++
				field.Key = r.number(line, float64(place))
			}
		}
	}
	if !counted && more == nil {
		return e
	}
	return call(line, made, append([]ast.Expr{e, r.number(line, float64(items)), r.number(line, float64(others))}, more...)...)
}
