// Package sandbox is a JavaScript runtime whose built-ins are frozen, bounded, and charged to a budget.
//
// A run is cut off with an ordinary exception, which every later charge throws again. The interpreter's own interruption
// would leave a generator's frames behind in a runtime that other scripts go on using.
package sandbox

import (
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/dop251/goja"
	"github.com/weft-engine/weft/packages/js/internal/pattern"
)

const (
	// MaxLength is the most units in a string, items in an array, and bytes in a buffer.
	MaxLength = 1 << 22
	// MaxCalls is how deep calls can nest. It is checked at each review, so a run can go a little deeper.
	MaxCalls = 1000
	// MaxNesting is how deep JSON, generators, and arrays that are joined or flattened can nest.
	MaxNesting = 200

	// interval is the number of steps between reviews.
	interval = 2048
)

// Limits bound each run.
type Limits struct {
	Steps int
	Time  time.Duration
	// Spent is the error for all that is counted, and Slow for the time.
	Spent, Slow error
}

// A Func is a function that scripts can call. It throws by panicking.
type Func = func(goja.FunctionCall) goja.Value

// A Box is a runtime. The methods that throw must be called inside [Box.Run].
type Box struct {
	*goja.Runtime
	limits Limits

	// credit is the steps until the next review, and spent those before the last.
	credit, spent int
	timed         bool
	began         time.Time
	// nesting and iterating count the joins and the generators that are running.
	nesting, iterating int
	// halt is why the run has been cut off, and thrown the exception for that.
	halt   error
	thrown *goja.Object
	frames []goja.StackFrame

	builtIn, frozen *Frozen
	newError        goja.Value
	// These are the built-ins as they were.
	describe, symbols, freeze, seal, extensible Func
	// collections has forEach for maps and sets, by the types that they export.
	collections map[reflect.Type]Func
	// These are prototypes.
	iterators, generators *goja.Object
	buffers               []*goja.Object

	patterns map[[2]string]*pattern.Pattern
	// matchCost is what each match of the running replacement adds to the result.
	matchCost int
}

// New returns a runtime, to which globals can be added until [Box.Seal].
func New(limits Limits) *Box {
	b := &Box{Runtime: goja.New(), limits: limits, builtIn: new(Frozen), patterns: map[[2]string]*pattern.Pattern{}}
	// This is only a backstop for reviews.
	b.SetMaxCallStackSize(8 * MaxCalls)
	object := b.object("Object")
	b.describe, b.freeze, b.seal = Raw(object.Get("getOwnPropertyDescriptor")), Raw(object.Get("freeze")), Raw(object.Get("seal"))
	b.symbols, b.newError, b.iterators = Raw(object.Get("getOwnPropertySymbols")), b.Get("Error"), b.prototype("Iterator")
	b.extensible = Raw(object.Get("isExtensible"))
	b.remove()
	b.boundArrays()
	b.boundStrings()
	b.boundCollections()
	b.boundGenerators()
	b.boundJSON()
	b.boundPatterns()
	return b
}

// Raw returns a function as Go can call it at the least cost, or nil if the value is no function.
func Raw(v goja.Value) Func {
	if _, ok := goja.AssertFunction(v); !ok {
		return nil
	}
	f, _ := v.Export().(Func)
	return f
}

// Function returns a named function for scripts.
func (b *Box) Function(name string, f Func) *goja.Object {
	o := b.ToValue(f).(*goja.Object)
	b.Must(o.DefineDataProperty("name", b.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	return o
}

// Run calls do with a fresh budget, on behalf of the script that owns frozen. The wall clock counts only if timed is set.
// Whatever is thrown comes back as an [*Error].
func (b *Box) Run(frozen *Frozen, timed bool, do func()) (err error) {
	b.credit, b.spent, b.timed, b.began, b.halt, b.frozen = interval, 0, timed, time.Time{}, nil, frozen
	for _, re := range frozen.patterns {
		_ = re.Set("lastIndex", 0) // It fails only where the script has frozen that itself.
	}
	defer b.catchOverflow(&err)
	exception := b.Try(do)
	if exception != nil && b.halt == nil {
		err = b.explain(exception)
	}
	if b.halt != nil {
		return b.halt
	}
	return err
}

func (b *Box) catchOverflow(err *error) {
	switch x := recover().(type) {
	case nil:
	case *goja.StackOverflowError:
		*err = &Error{b.excess("calls nest more than %d deep; is there an endless recursion?", MaxCalls), x.Stack()}
	default:
		panic(x)
	}
}

// Charge counts steps, and throws if the run is over a limit or has been cut off.
func (b *Box) Charge(steps int) {
	if b.credit -= steps; b.credit < 0 {
		b.review()
	}
}

// Spend counts steps, and leaves it to the next charge to throw.
func (b *Box) Spend(steps int) { b.credit -= steps }

func (b *Box) review() {
	if b.halt != nil {
		panic(b.thrown)
	}
	if b.spent, b.credit = b.spent+interval-b.credit, interval; b.spent > b.limits.Steps {
		b.Halt(b.limits.Spent)
	}
	if b.frames = b.CaptureCallStack(MaxCalls*4, b.frames[:0]); len(b.frames) > MaxCalls {
		b.Halt(b.excess("calls nest more than %d deep; is there an endless recursion?", MaxCalls))
	}
	// Most runs end before their first review, and never read the clock.
	if b.timed && b.began.IsZero() {
		b.began = time.Now()
	} else if b.timed && time.Since(b.began) > b.limits.Time {
		b.Halt(b.limits.Slow)
	}
}

// Halt cuts the run off, whatever the script catches. The error is placed at the running call, unless it is an [*Error].
func (b *Box) Halt(err error) {
	if b.halt == nil {
		if _, placed := errors.AsType[*Error](err); !placed {
			err = &Error{err, b.CaptureCallStack(0, nil)}
		}
		b.halt, b.thrown = err, b.NewTypeError("the script has been cut off")
	}
	b.credit = -1
	panic(b.thrown)
}

// Must throws an error, unless it is nil. One that wraps the limits' Spent cuts the run off.
func (b *Box) Must(err error) {
	if err == nil {
		return
	}
	if errors.Is(err, b.limits.Spent) {
		b.Halt(err)
	}
	if exception, ok := err.(*goja.Exception); ok { //nolint:errorlint // One that is wrapped has more to say.
		panic(exception)
	}
	thrown, _ := b.New(b.newError, b.ToValue(err.Error())) // That constructor never throws for a string.
	panic(thrown)
}

// Throw throws an Error.
func (b *Box) Throw(format string, args ...any) { b.Must(fmt.Errorf(format, args...)) }

// An excess is the limits' Spent, in its own words.
type excess struct {
	text  string
	spent error
}

func (e excess) Error() string { return e.text }
func (e excess) Unwrap() error { return e.spent }

func (b *Box) excess(format string, args ...any) error {
	return excess{fmt.Sprintf(format, args...), b.limits.Spent}
}

// Fit cuts the run off if a length is over [MaxLength], and otherwise returns it, at least zero.
func (b *Box) Fit(what string, length float64) int {
	if length > MaxLength {
		b.Halt(b.excess("%s of length %.0f is over the limit of %d", what, length, MaxLength))
	}
	if length > 0 {
		return int(length)
	}
	return 0
}

// Length returns that of an array or the like, which must fit.
func (b *Box) Length(v goja.Value) int {
	switch v := v.(type) {
	case goja.String:
		return b.Fit("a string", float64(v.Length()))
	case *goja.Object:
		if length := v.Get("length"); length != nil {
			return b.Fit("an array", length.ToFloat())
		}
	}
	return 0
}

func (b *Box) nest(depth int) {
	if depth > MaxNesting {
		b.Throw("the value nests more than %d deep, or holds itself", MaxNesting)
	}
}
