package gogen

import (
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
	"github.com/weft-engine/weft/packages/script"
)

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
