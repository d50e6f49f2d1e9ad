package gogen

import (
	"strconv"
	"strings"

	"github.com/weft-engine/weft/packages/graph/internal/ir"
)

// An expr is Go, with the precedence of its outermost operator.
type expr struct {
	text  string
	binds int
}

const (
	or = iota
	and
	comparing
	adding
	multiplying
	unary
	primary
)

func atom(text string) expr { return expr{text, primary} }

func call(function string, args ...string) expr {
	if text := strings.Join(args, ", "); len(text) < longLine || len(args) < 3 {
		return atom(function + "(" + text + ")")
	}
	return atom(function + "(\n" + strings.Join(args, ",\n") + ",\n)")
}

func (e expr) within(binds int) string {
	if e.binds < binds {
		return "(" + e.text + ")"
	}
	return e.text
}

func binary(a expr, operator string, binds int, b expr) expr {
	return expr{a.within(binds) + " " + operator + " " + b.within(binds+1), binds}
}

func not(e expr) expr {
	if e.binds == comparing && strings.Count(e.text, " == ") == 1 && !strings.ContainsAny(e.text, "<>!\"") {
		return expr{strings.Replace(e.text, " == ", " != ", 1), comparing}
	}
	return expr{"!" + e.within(primary), unary}
}

func (g *generator) native(function string, args ...string) expr {
	return call(g.use(engine+"packages/graph/native")+"."+function, args...)
}

func (g *generator) kindName(k ir.Kind) string {
	switch k {
	case ir.Bool:
		return "bool"
	case ir.Number:
		return "float64"
	case ir.Text:
		return "string"
	case ir.Entity:
		return g.use(engine+"archetypes") + ".Entity"
	}
	return g.use(engine+"packages/script") + ".Value"
}

var operators = map[string]expr{
	"add": {"+", adding}, "sub": {"-", adding}, "mul": {"*", multiplying}, "div": {"/", multiplying}, "and": {"&&", and}, "or": {"||", or},
	"lt": {"<", comparing}, "le": {"<=", comparing}, "gt": {">", comparing}, "ge": {">=", comparing}, "eq": {"==", comparing},
}

func (f *function) calc(in *ir.Instr) expr {
	var args []expr
	var texts []string
	for _, s := range in.Args {
		args = append(args, f.expr(s))
		texts = append(texts, args[len(args)-1].text)
	}
	switch name := in.Calc.Name; name {
	case "mul":
		// The conversion keeps Go from fusing the product with a sum.
		return call("float64", binary(args[0], "*", multiplying, args[1]).text)
	case "neg":
		return expr{"-" + args[0].within(primary), unary}
	case "not":
		return not(args[0])
	case "min", "max":
		return call(name, texts...)
	case "mod":
		return f.native("Mod", texts...)
	case "sqrt", "abs", "floor", "ceil":
		return call(f.use("math")+"."+strings.ToUpper(name[:1])+name[1:], texts...)
	}
	if operator, ok := operators[in.Calc.Name]; ok {
		return binary(args[0], operator.text, operator.binds, args[1])
	}
	f.maths[in.Calc.Name] = f.native([]string{1: "Math1", "Math2", "Math"}[len(args)], strconv.Quote(in.Calc.Name)).text
	return call(in.Calc.Name, texts...)
}

// as returns a slot as a kind, which is its own or Data.
func (f *function) as(kind ir.Kind, s *ir.Slot) expr {
	if kind != ir.Data || s.Kind == ir.Data && !s.Constant {
		return f.expr(s)
	} else if s.Constant {
		return f.value(s.Value)
	}
	return f.native("Value", f.expr(s).text)
}

func (f *function) boxed(slots ...*ir.Slot) (texts []string) {
	for _, s := range slots {
		texts = append(texts, f.as(ir.Data, s).text)
	}
	return texts
}

func (f *function) named(name string, s *ir.Slot) string {
	return f.native("Named", strconv.Quote(name), f.expr(s).text).text
}

// result returns the Go for an instruction that gives a value.
func (f *function) result(in *ir.Instr) expr {
	switch in.Code {
	case ir.Calc:
		return f.calc(in)
	case ir.Equal:
		if a, b := in.Args[0], in.Args[1]; a.Kind == b.Kind && (a.Kind == ir.Text || a.Kind == ir.Entity) {
			return binary(f.expr(a), "==", comparing, f.expr(b))
		}
		return f.native("Equal", f.boxed(in.Args...)...)
	case ir.Choose:
		return f.native("Choose["+f.kindName(in.Out.Kind)+"]", f.expr(in.Args[0]).text, f.as(in.Out.Kind, in.Args[1]).text, f.as(in.Out.Kind, in.Args[2]).text)
	case ir.Convert:
		return f.step(setters[in.Out.Kind], f.boxed(in.Args...)...)
	case ir.Member:
		return f.native("Member", f.boxed(in.Args...)[0], strconv.Quote(in.Name))
	case ir.MakeList:
		return f.native("List", f.boxed(in.Args...)...)
	case ir.MakeTable:
		var members []string
		for i, key := range in.Keys {
			members = append(members, f.named(key, in.Args[i]))
		}
		return f.native("Table", members...)
	case ir.Length:
		return call("float64", call("len", f.items(in.Args[0])).text)
	case ir.Item:
		return f.native("Item", f.boxed(in.Args[0])[0], f.expr(in.Args[1]).text)
	case ir.Append:
		return f.native("Append", f.boxed(in.Args...)...)
	case ir.Join:
		return f.native("Join", f.boxed(in.Args...)...)
	case ir.Seconds:
		return call(f.need("t") + ".Seconds")
	case ir.Tick:
		return call("float64", f.need("t")+".Tick")
	case ir.Load:
		if in.Name != "" {
			return atom(f.variable(in.Variable) + "." + strings.ToUpper(in.Name))
		}
		return atom(f.variable(in.Variable))
	case ir.Waiting:
		return atom(f.wait(in.Wait) + ".Waiting")
	}
	return f.lookUp(in)
}

// setters names the kinds in the methods of package native.
var setters = map[ir.Kind]string{ir.Number: "Number", ir.Bool: "Bool", ir.Text: "Text", ir.Entity: "Entity"}

func (f *function) items(list *ir.Slot) string {
	if list.Kind == ir.Entities {
		return f.expr(list).text
	}
	return f.as(ir.Data, list).text + ".Items"
}
