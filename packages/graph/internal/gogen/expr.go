package gogen

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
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

func (f *function) step(method string, args ...string) expr {
	return call(f.need("s")+"."+method, args...)
}

func (f *function) entity(in *ir.Instr) string {
	if len(in.Args) == 0 {
		return "0"
	}
	return f.expr(in.Args[0]).text
}

// lookUp returns the Go for an instruction that asks the game.
func (f *function) lookUp(in *ir.Instr) expr {
	switch in.Code {
	case ir.EventField:
		if in.Type == nil {
			return atom(f.need("event") + ".Data")
		}
		return f.read(in, f.need("event"))
	case ir.Get:
		if c := f.columnOf(in); c != nil {
			c.read = true
			return f.read(in, c.one)
		}
		return f.read(in, f.step(f.handle(in.Type)+".Get", f.entity(in)).text)
	case ir.Has:
		return f.step(f.handle(in.Type)+".Has", f.entity(in))
	case ir.Alive:
		return f.step("Alive", f.entity(in))
	case ir.Find:
		return f.step("Find", f.expr(in.Args[0]).text)
	case ir.Query:
		terms := []string{"&s.Step"}
		for _, t := range in.With {
			terms = append(terms, f.native("With["+f.typeName(t)+"]").text)
		}
		for _, t := range in.Without {
			terms = append(terms, f.native("Without["+f.typeName(t)+"]").text)
		}
		return f.step(f.stepField(in.Node, "*native.Query", f.native("NewQuery", terms...).text) + ".Entities")
	case ir.Children:
		return f.step("Children", "&s."+f.stepField(in.Node, "[]"+f.kindName(ir.Entity), ""), f.entity(in))
	case ir.Random:
		return f.step("Random")
	case ir.Instantiate:
		return f.step("Instantiate", f.expr(in.Args[0]).text)
	case ir.Spawn:
		var components []string
		for _, part := range in.Parts {
			components = append(components, f.compose(part))
		}
		return f.step("Spawn", components...)
	}
	f.own(in.Command.Name, in.Command.Args.Go)
	args := []string{strconv.Quote(in.Command.Name)}
	for _, w := range in.Writes {
		args = append(args, f.named(w.Field.Path, w.From))
	}
	return f.step("Call", args...)
}

func (f *function) read(in *ir.Instr, whole string) expr {
	if field := in.Field; field.Scalar() != schema.NoValue && field.Type.Kind != schema.Enum {
		text := whole + selector(in.Type.Type.Go, field)
		if field.Type.Go == goTypes[in.Out.Kind] {
			return atom(text)
		}
		return call(f.kindName(in.Out.Kind), text)
	}
	v := f.step(f.handle(in.Type)+".Field", whole, strconv.Quote(in.Field.Path))
	if in.Out.Kind == ir.Text {
		v.text += ".Text"
	}
	return v
}

// converted returns a number, a boolean, text or an entity as a field's own type.
func (f *function) converted(field *script.Field, kind ir.Kind, e expr) string {
	if field.Type.Go == goTypes[kind] {
		return e.text
	}
	return call(f.goType(field.Type.Go), e.text).text
}

// written is converted for a write.
func (f *function) written(w ir.Write) string {
	switch e, n := f.expr(w.From), w.From.Value.Number; {
	case !w.From.Constant || math.IsInf(n, 0) || n == 0 && math.Signbit(n):
		return f.converted(w.Field, w.From.Kind, e)
	case w.Field.Type.Go.Kind() == reflect.Float32 && math.Abs(n) > math.MaxFloat32:
		return f.converted(w.Field, ir.Number, f.number(math.Inf(int(math.Copysign(1, n)))))
	default:
		return e.text
	}
}

// sum returns the Go that adds to a field, within its bounds.
func (f *function) sum(field *script.Field, place string, amount expr) string {
	least, most := field.Min, field.Max
	if t := field.Type.Go; field.Type.Kind == schema.Int {
		bits := t.Bits()
		if reflect.Zero(t).CanInt() {
			bits--
			least = max(least, -math.Ldexp(1, bits), 1-1<<53)
		} else {
			least = max(least, 0)
		}
		most = min(most, math.Ldexp(1, bits)-1, 1<<53-1)
	}
	old := call("float64", place)
	total := binary(old, "+", adding, amount)
	if !math.IsInf(least, 0) || !math.IsInf(most, 0) {
		total = f.native("Sum", old.text, amount.text, f.number(least).text, f.number(most).text)
	}
	return fmt.Sprintf("%s = %s", place, f.converted(field, ir.Number, total))
}
