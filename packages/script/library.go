package script

import (
	"errors"
	"fmt"
	"strings"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/phases"
)

// A Signature describes a function that scripts have.
type Signature struct {
	// Namespace is empty for a global. For a method it is "Rows" or "Column".
	Namespace, Name string
	// Params and Result are written as "entity: entity, fields?: table". A question mark is for what can be left out or be
	// nothing, and "..." before a name for any number. The types are boolean, number, string, entity, table, any, Rows,
	// Column, component, resource and event (names of those), a list as "entity[]", and a choice as "Column|number".
	Params, Result string
	Doc            string
}

// A Function is one of those, for a language.
type Function[V any] struct {
	Signature
	call func(args *arguments[V]) V
	// pure is set if it can be called while a script loads.
	pure    bool
	library *Library[V]
}

// A Library is all that the engine gives the scripts of one language.
type Library[V any] struct {
	// Functions holds those of the namespaces world, flow and math, the global log, and one for each registered command.
	// Each checks the running script's grants, so all scripts can share them.
	Functions []*Function[V]
	// Methods take a wrapped *[Rows] or *[Column] as their first argument. Those of a Column named add, sub, mul and div
	// also take a number there, so that they can stand behind operators.
	Methods []*Function[V]

	world *World
	in    convert[V]
	out   export[V]
	args  arguments[V]
}

// NewLibrary returns the library for a dialect. Make it once the app has started, as in [Language.Open].
// A loader can try a top level with a nil world: then there are no commands, and the log is dropped.
func NewLibrary[V any](w *World, d Dialect[V]) *Library[V] {
	var commands []*core.CommandInfo
	if w == nil {
		w = &World{logged: maxLogLines}
	} else {
		commands = w.Registry().Commands
	}
	l := &Library[V]{world: w, in: convert[V]{w, d, new([]Member[V])}, out: export[V]{world: w, dialect: d, shapes: map[*schema.Type]*shape{}}}
	l.addBuiltIns()
	for _, c := range commands {
		namespace, name, _ := strings.Cut(c.Name, ".")
		l.add(Signature{namespace, name, "args?: table", "any", c.Doc}, func(a *arguments[V]) V { return l.command(c.Name, a) })
	}
	return l
}

// BuiltIns returns the signatures of the functions and methods that are not commands.
func BuiltIns() (list []Signature) {
	l := new(Library[Value])
	l.addBuiltIns()
	for _, f := range append(l.Functions, l.Methods...) {
		list = append(list, f.Signature)
	}
	return list
}

func (l *Library[V]) addBuiltIns() {
	l.addWorld()
	l.addFlow()
	l.addMath()
	l.addRows()
	l.addColumns()
}

func (l *Library[V]) add(s Signature, call func(*arguments[V]) V) *Function[V] {
	f := &Function[V]{Signature: s, call: call, library: l}
	if s.Namespace == "Rows" || s.Namespace == "Column" {
		l.Methods = append(l.Methods, f)
	} else {
		l.Functions = append(l.Functions, f)
	}
	return f
}

// Call calls the function. It does not keep args. An error starts with the function's name; one that wraps [ErrBudget]
// must end the hook, whatever the script catches. After any other, nothing has been queued.
func (f *Function[V]) Call(args []V) (result V, err error) {
	l := f.library
	w := l.world
	if !f.pure {
		if err := w.inHook(); err != nil {
			return result, f.named(err)
		}
	}
	// A getter in a table can call the library while that reads the table.
	outer := l.args
	var before queueMark
	if l.args = (arguments[V]{Library: l, function: f, list: args}); !f.pure {
		before, l.args.err = w.queue.mark(), w.Charge(callWork)
	}
	if outer.function != nil {
		l.args.err = errors.New("it cannot be called while another of the engine's functions reads its arguments")
	}
	defer func() { l.args = outer }()
	if l.args.err == nil {
		result = f.call(&l.args)
	}
	if l.args.err == nil {
		return result, nil
	}
	if !f.pure {
		w.queue.undo(before)
	}
	return result, f.named(l.args.err)
}

func (f *Function[V]) named(err error) error {
	// A command's failure has its name already.
	if failure, ok := errors.AsType[*phases.Failure](err); ok && failure.Name == f.Namespace+"."+f.Name {
		err = failure.Err
	}
	if f.Namespace == "" {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	return fmt.Errorf("%s.%s: %w", f.Namespace, f.Name, err)
}

// From makes a language's copy of a component, an event or a result. The zero Datum gives nothing.
func (l *Library[V]) From(d Datum) V { return l.out.datum(d.Type, d.Value, 0) }

// FromValue makes a language's copy of a value.
func (l *Library[V]) FromValue(v Value) V { return l.out.value(&v) }

// FromEntity returns an entity's number, or nothing for none.
func (l *Library[V]) FromEntity(e archetypes.Entity) V { return l.out.entity(e) }

// ToValue copies a language's value. It fails for a function, a NaN, or a table that holds itself.
func (l *Library[V]) ToValue(v V) (Value, error) { return l.in.value(v, 0) }

// arguments reads a call's arguments. It keeps the first error, and gives zeros after that.
type arguments[V any] struct {
	*Library[V]
	function *Function[V]
	list     []V
	next     int
	// skipped is 1 in a call that leaves out the entity at its front.
	skipped int
	err     error
}

// ok keeps an error, and reports whether there has been none.
func (a *arguments[V]) ok(err error) bool {
	if a.err == nil {
		a.err = err
	}
	return a.err == nil
}

func (a *arguments[V]) peek() Inspected {
	if a.next >= len(a.list) {
		return Inspected{}
	}
	is, err := a.in.dialect.Inspect(a.list[a.next])
	if err != nil {
		a.ok(fmt.Errorf("%s: it cannot be %w", a.name(), err))
	}
	return is
}

// name returns that of the next argument.
func (a *arguments[V]) name() string {
	names := strings.Split(a.function.Params, ", ")
	position := a.next
	if a.function.Namespace == "Rows" || a.function.Namespace == "Column" {
		position--
	}
	if position < 0 {
		return "the object that it is called on"
	}
	name, _, _ := strings.Cut(names[min(position+a.skipped, len(names)-1)], ":")
	return fmt.Sprintf("argument %d (%s)", position+1, strings.Trim(name, ".?"))
}

func (a *arguments[V]) wrong(wanted string, is Inspected) {
	found := article(is.Kind)
	if is.Native != nil {
		found = "rows or a column"
	}
	a.ok(fmt.Errorf("%s: expected %s, not %s", a.name(), wanted, found))
}

func (a *arguments[V]) take(kind schema.ValueKind) Inspected {
	is := a.peek()
	if is.Kind != kind {
		a.wrong(article(kind), is)
	}
	a.next++
	return is
}

// given reports whether the next argument is anything, and passes over it if not.
func (a *arguments[V]) given() bool {
	if is := a.peek(); is.Kind != schema.NoValue || is.Native != nil {
		return true
	}
	a.next++
	return false
}

func (a *arguments[V]) number() float64 { return a.take(schema.NumberValue).Number }

func (a *arguments[V]) text() string { return a.take(schema.TextValue).Text }

func (a *arguments[V]) entity() archetypes.Entity {
	is := a.peek()
	if is.Kind != schema.NumberValue {
		a.wrong("an entity", is)
	}
	a.next++
	return a.world.EntityOf(is.Number)
}

func (a *arguments[V]) entityOrNone() archetypes.Entity {
	if a.given() {
		return a.entity()
	}
	return 0
}

// raw returns the next argument as it is.
func (a *arguments[V]) raw() V {
	if a.next++; a.next > len(a.list) {
		return a.out.nothing()
	}
	return a.list[a.next-1]
}

func (a *arguments[V]) value() Value {
	name := a.next
	v, err := a.in.value(a.raw(), 0)
	if err != nil {
		a.next = name
		a.ok(fmt.Errorf("%s: %w", a.name(), err))
	}
	return v
}

func (l *Library[V]) command(name string, a *arguments[V]) (result V) {
	c, err := l.world.Command(name)
	if !a.ok(err) {
		return result
	}
	args := c.Arguments()
	if is := a.peek(); len(a.list) > 1 || is.Kind != schema.NoValue && is.Kind < schema.ListValue {
		var names []string
		for _, f := range c.Root.Fields {
			names = append(names, f.Name)
		}
		a.ok(fmt.Errorf("it takes one table of named arguments: {%s}", strings.Join(names, ", ")))
	} else if a.given() {
		a.ok(l.in.assign(c.Root, args.Value, a.raw(), 0))
	}
	if a.err != nil {
		c.recycle(args.Value)
		return result
	}
	returned, err := l.world.Call(c, args)
	a.ok(err)
	return l.From(returned)
}
