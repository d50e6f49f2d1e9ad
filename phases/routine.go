package phases

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/weft-engine/weft/archetypes"
)

// A Routine is a function with its system parameters bound. Systems, script commands, observers and render passes
// are all routines.
type Routine struct {
	scope *archetypes.Scope
	fn    reflect.Value
	args  []reflect.Value
	// fails is set when the last result is an error.
	fails bool
}

var errorType = reflect.TypeFor[error]()

// Bind makes the routine call fn in scope. The first parameters of fn get the values in leading, which can be
// addressable and changed between calls; the rest are bound by the scope. It can return a value, an error, or both.
func (r *Routine) Bind(scope *archetypes.Scope, fn any, leading ...reflect.Value) error {
	v := reflect.ValueOf(fn)
	if v.Kind() != reflect.Func || v.IsNil() {
		return fmt.Errorf("%T is not a function", fn)
	}
	t := v.Type()
	if t.IsVariadic() {
		return errors.New("it cannot be variadic")
	}
	fails := t.NumOut() > 0 && t.Out(t.NumOut()-1) == errorType
	if t.NumOut() > 2 || t.NumOut() == 2 && !fails {
		return errors.New("it can return at most a value and an error")
	}
	for i, given := range leading {
		if i >= t.NumIn() || t.In(i) != given.Type() {
			return fmt.Errorf("parameter %d must be a %s", i+1, given.Type())
		}
	}
	args := append([]reflect.Value{}, leading...)
	for i := len(leading); i < t.NumIn(); i++ {
		arg, err := scope.Bind(t.In(i))
		if err != nil {
			return err
		}
		args = append(args, arg)
	}
	*r = Routine{scope, v, args, fails}
	return nil
}

// Name returns the name of the routine's scope.
func (r *Routine) Name() string { return r.scope.Name() }

// Result returns the type of the value that the routine returns, or nil if it returns nothing or only an error.
func (r *Routine) Result() reflect.Type {
	if t := r.fn.Type(); t.NumOut() == 2 || t.NumOut() == 1 && !r.fails {
		return t.Out(0)
	}
	return nil
}

// Run enters the scope, calls the function and applies its commands. A panic, in the function or in an observer,
// comes back as a *[Panic], and the commands that are left are dropped.
func (r *Routine) Run() (result any, err error) {
	r.scope.Control().Enter(nil)
	result, err = r.Call()
	r.scope.Control().Leave(true)
	if err != nil {
		var p *Panic
		if errors.As(err, &p) {
			r.scope.Control().Discard()
			return nil, err
		}
	}
	if err := apply(r.scope); err != nil {
		r.scope.Control().Discard()
		return nil, err
	}
	return result, err
}

func apply(scope *archetypes.Scope) (err error) {
	defer catch(&err)
	scope.Control().Apply()
	return nil
}

// Call only calls the function, for a caller that has entered the scope. A panic comes back as a *[Panic].
func (r *Routine) Call() (result any, err error) {
	defer catch(&err)
	out := r.fn.Call(r.args)
	if r.fails {
		err, _ = out[len(out)-1].Interface().(error)
		out = out[:len(out)-1]
	}
	if len(out) > 0 {
		result = out[0].Interface()
	}
	return result, err
}

// A Panic is a panic in a system or a parallel loop, as an error.
type Panic struct {
	// Value is what was passed to panic.
	Value any
	// Stack is the trace of the goroutine that panicked.
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("panic: %v\n\n%s", p.Value, p.Stack) }

// Unwrap returns the value if it is an error.
func (p *Panic) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}

func asPanic(value any) *Panic {
	if p, ok := value.(*Panic); ok {
		return p
	}
	return &Panic{value, debug.Stack()}
}

// catch must be deferred directly.
func catch(err *error) {
	if value := recover(); value != nil {
		*err = asPanic(value)
	}
}

func symbol(fn any) string {
	if v := reflect.ValueOf(fn); v.Kind() == reflect.Func && !v.IsNil() {
		return runtime.FuncForPC(v.Pointer()).Name()
	}
	return ""
}

// FuncName returns the bare name of a function or method, or "func" if it has none.
// The compiler's names for function literals are not used, since they change with inlining.
func FuncName(fn any) string {
	name := strings.ReplaceAll(strings.TrimSuffix(symbol(fn), "-fm"), "[...]", "")
	name = name[strings.LastIndexByte(name, '.')+1:]
	if bare := strings.TrimRight(name, "0123456789"); bare == "func" || bare == "" {
		return "func"
	}
	return name
}
