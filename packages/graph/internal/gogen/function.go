package gogen

import (
	"fmt"
	"go/token"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/graph/internal/ir"
)

// longLine is the length past which an expression gets a name, or its arguments a line each.
const longLine = 80

var goTypes = map[ir.Kind]reflect.Type{
	ir.Bool: reflect.TypeFor[bool](), ir.Number: reflect.TypeFor[float64](), ir.Text: reflect.TypeFor[string](), ir.Entity: reflect.TypeFor[archetypes.Entity](),
}

// A function is the Go of one hook.
type function struct {
	*generator
	text   strings.Builder
	locals scope
	// needs holds the parameters that it has used.
	needs map[string]bool
	uses  map[*ir.Slot]int
	exprs map[*ir.Slot]expr
	// pending lists the slots whose expressions are to be written where they are used, unless the state changes first.
	pending []*ir.Slot
	columns []*column
}

func (g *generator) function(body []*ir.Instr, columns []*column) *function {
	f := &function{generator: g, locals: maps.Clone(g.globals), needs: map[string]bool{}, uses: map[*ir.Slot]int{}, exprs: map[*ir.Slot]expr{}, columns: columns}
	for _, c := range columns {
		c.one, c.all = f.locals.take(c.field, false), f.locals.take(c.field+" column", false)
	}
	f.count(body)
	f.block(body)
	return f
}

// count goes backwards, so that what only dead instructions use is dead too.
func (f *function) count(block []*ir.Instr) {
	for _, in := range slices.Backward(block) {
		if in.Code.Pure() && f.uses[in.Out] == 0 {
			continue
		}
		for _, inner := range [][]*ir.Instr{in.Else, in.Body, in.Parts} {
			f.count(inner)
		}
		for _, s := range in.Args {
			f.uses[s]++
		}
		for _, w := range in.Writes {
			f.uses[w.From]++
		}
	}
}

func (f *function) line(format string, args ...any) { fmt.Fprintf(&f.text, format+"\n", args...) }

func (f *function) need(parameter string) string {
	f.needs[parameter] = true
	return parameter
}

func (f *function) variable(v *ir.Variable) string { return f.need("v") + "." + f.fields[v] }

func (f *function) wait(w *ir.Wait) string { return f.need("v") + "." + f.waits[w] }

func (f *function) expr(s *ir.Slot) expr {
	switch p := f.program; {
	case s.Constant:
		return f.plain(s.Value)
	case s == p.Self || s == p.Delta || s == p.Other:
		return atom(f.need(s.Name))
	}
	if i := slices.Index(f.pending, s); i >= 0 {
		f.pending = slices.Delete(f.pending, i, i+1)
	}
	return f.exprs[s]
}

func (f *function) declare(s *ir.Slot, e expr) {
	name := f.locals.take(s.Name, false)
	f.line("%s := %s", name, e.text)
	f.exprs[s] = atom(name)
}

func (f *function) flush() {
	for _, s := range f.pending {
		f.declare(s, f.exprs[s])
	}
	f.pending = nil
}

// statement writes one that changes the state or opens a block, after all that must be worked out before it.
func (f *function) statement(format string, args ...any) {
	f.flush()
	f.line(format, args...)
}

func (f *function) block(block []*ir.Instr) {
	for _, in := range block {
		switch {
		case in.Out == nil || in.Code == ir.Each:
			f.effect(in)
		case f.uses[in.Out] > 0:
			f.define(in)
		case !in.Code.Pure():
			f.line("%s", f.result(in).text)
		}
	}
}

func (f *function) define(in *ir.Instr) {
	switch e := f.result(in); {
	case in.Code == ir.Load && in.Variable.Property:
		f.exprs[in.Out] = e
	case in.Code.Pure() && f.uses[in.Out] == 1 && len(e.text) < longLine && len(f.pending) < longLine:
		f.exprs[in.Out], f.pending = e, append(f.pending, in.Out)
	default:
		f.declare(in.Out, e)
	}
}

func (f *function) effect(in *ir.Instr) {
	switch in.Code {
	case ir.Store:
		place, e := f.variable(in.Variable), f.as(in.Variable.Holds, in.Args[0])
		if amount, adds := strings.CutPrefix(e.text, place+" + "); adds && e.binds == adding && !strings.Contains(amount, " + ") && !strings.Contains(amount, " - ") {
			f.statement("%s += %s", place, amount)
		} else {
			f.statement("%s = %s", place, e.text)
		}
	case ir.If:
		f.branch(in)
	case ir.Repeat:
		index, count := f.locals.take(in.Index.Name, false), f.expr(in.Args[0])
		if !in.Args[0].Constant && !token.IsIdentifier(count.text) {
			f.declare(in.Args[0], count)
			count = f.exprs[in.Args[0]]
		}
		f.exprs[in.Index] = atom(index)
		f.statement("for %s := 0.0; %[1]s < %s; %[1]s++ {", index, count.text)
		f.block(in.Body)
		f.line("}")
	case ir.Each:
		f.each(in)
	case ir.Begin:
		begin, seconds := "After", f.expr(in.Args[0]).text
		if in.Wait.Event != "" {
			begin = "Until"
		}
		f.statement("if !%s.Waiting {", f.wait(in.Wait))
		f.line("%s = %s", f.wait(in.Wait), f.native(begin, f.need("t"), seconds).text)
		f.block(in.Body)
		f.line("}")
	case ir.Cancel:
		f.statement("%s = %s.Wait{}", f.wait(in.Wait), f.use(engine+"packages/graph/native"))
	case ir.Set, ir.Add, ir.Insert:
		f.change(in)
	case ir.Remove:
		f.line("%s", f.step(f.handle(in.Type)+".Remove", f.entity(in)).text)
	case ir.Despawn:
		f.line("%s", f.step("Despawn", f.entity(in)).text)
	case ir.Emit:
		f.line("%s", f.step(f.handle(in.Type)+".Emit", f.compose(in)).text)
	case ir.Send:
		f.messages()
		f.line("%s", f.step("Send", f.need("self"), f.entity(in), strconv.Quote(in.Name), f.boxed(in.Args[1])[0]).text)
	case ir.Log:
		f.line("%s", f.step("Log", append([]string{f.need("self")}, f.boxed(in.Args...)...)...).text)
	default:
		f.line("%s", f.result(in).text)
	}
}

func (f *function) branch(in *ir.Instr) {
	condition, body, other := f.expr(in.Args[0]), in.Body, in.Else
	if len(body) == 0 && len(other) > 0 {
		condition, body, other = not(condition), other, nil
	}
	f.statement("if %s { // %s", condition.text, in.Node)
	if f.block(body); len(other) == 2 && other[0].Code.Pure() && other[1].Code == ir.If && other[1].Args[0] == other[0].Out && f.uses[other[0].Out] == 1 {
		// The next case of a switch.
		f.exprs[other[0].Out] = f.result(other[0])
		f.text.WriteString("} else ")
		f.branch(other[1])
		return
	} else if len(other) > 0 {
		f.line("} else {")
		f.block(other)
	}
	f.line("}")
}

func (f *function) each(in *ir.Instr) {
	list, names := f.items(in.Args[0]), []string{"_", "_"}
	for i, s := range []*ir.Slot{in.Index, in.Out} {
		if f.uses[s] > 0 {
			names[i] = f.locals.take(s.Name, false)
		}
	}
	f.exprs[in.Index], f.exprs[in.Out] = call("float64", names[0]), atom(names[1])
	if head := strings.TrimSuffix(strings.Join(names, ", "), ", _"); head == "_" {
		f.statement("for range %s {", list)
	} else {
		f.statement("for %s := range %s {", head, list)
	}
	f.block(in.Body)
	f.line("}")
}

// change writes a component in place if it is a column, and otherwise queues each field.
func (f *function) change(in *ir.Instr) {
	whole := in.Type.Type.Go
	if c := f.columnOf(in); c != nil {
		var lines []string
		for _, w := range in.Writes {
			if place := c.all + "[i]" + selector(whole, w.Field); in.Code == ir.Add {
				lines = append(lines, f.sum(w.Field, place, f.expr(w.From)))
			} else {
				lines = append(lines, place+" = "+f.written(w))
			}
		}
		if c.optional {
			lines = []string{"if " + c.all + " != nil {", strings.Join(lines, "\n"), "}"}
		}
		f.line("%s", strings.Join(lines, "\n"))
		return
	}
	e, handle := f.entity(in), f.need("s")+"."+f.handle(in.Type)
	if len(in.Args) > 0 && len(in.Writes) > 1 && strings.Contains(e, "(") && !in.Args[0].Constant {
		f.declare(in.Args[0], atom(e))
		e = f.entity(in)
	}
	if in.Code == ir.Insert {
		f.line("%s.Insert(%s)", handle, e)
	} else if len(in.Writes) == 0 {
		f.line("_ = %s.Get(%s) // %s sets no field.", handle, e, in.Node)
	}
	for _, w := range in.Writes {
		if !f.simple(w.Field) {
			if in.Code == ir.Add {
				f.goType(w.Field.Type.Go)
			}
			f.line("%s.SetField(%s, %q, %s)", handle, e, w.Field.Path, f.boxed(w.From)[0])
			continue
		}
		place := "p" + selector(whole, w.Field)
		if place == "p" {
			place = "*p"
		}
		assignment := place + " = " + f.converted(w.Field, w.From.Kind, atom("n"))
		if in.Code == ir.Add {
			assignment = f.sum(w.Field, place, atom("n"))
		}
		f.line("%s.Set%s(%s, %s, func(p *%s, n %s) { %s })", handle, setters[w.From.Kind], e, f.expr(w.From).text, f.typeName(in.Type), f.kindName(w.From.Kind), assignment)
	}
}

// compose puts a component or an event together, and returns its name.
func (f *function) compose(in *ir.Instr) string {
	name := f.locals.take(bare(in.Type), false)
	if len(in.Writes) == 1 && len(in.Writes[0].Field.Index) == 0 && f.simple(in.Writes[0].Field) && in.Writes[0].From.Kind == ir.Text {
		return call(f.typeName(in.Type), f.expr(in.Writes[0].From).text).text
	}
	if reflect.ValueOf(in.Type.Default).IsZero() {
		f.line("var %s %s", name, f.typeName(in.Type))
	} else {
		f.line("%s := %s", name, f.step(f.handle(in.Type)+".New").text)
	}
	for _, w := range in.Writes {
		if f.simple(w.Field) {
			f.line("%s%s = %s", name, selector(in.Type.Type.Go, w.Field), f.written(w))
		} else {
			f.line("%s = %s", name, f.step(f.handle(in.Type)+".With", name, strconv.Quote(w.Field.Path), f.boxed(w.From)[0]).text)
		}
	}
	return name
}

func bare(t *core.TypeInfo) string {
	_, name, _ := strings.Cut(t.Name, ".")
	return name
}
