package sandbox

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// An Error is something that went wrong in a script, with the calls that led to it.
type Error struct {
	Err   error
	Stack []goja.StackFrame
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Places returns path:line for the innermost calls, each once.
func (e *Error) Places() (places []string) {
	for i := 0; i < len(e.Stack) && len(places) < 5; i++ {
		at := e.Stack[i].Position()
		if place := fmt.Sprintf("%s:%d", at.Filename, at.Line); at.Filename != "" && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return places
}

// Error starts with the innermost place, and ends with the others.
func (e *Error) Error() string {
	switch places := e.Places(); len(places) {
	case 0:
		return e.Err.Error()
	case 1:
		return fmt.Sprintf("%s: %v", places[0], e.Err)
	default:
		return fmt.Sprintf("%s: %v (called from %s)", places[0], e.Err, strings.Join(places[1:], ", "))
	}
}

// explain may run the script's own toString, within what is left of the budget.
func (b *Box) explain(exception *goja.Exception) error {
	text := "it threw something that cannot be shown"
	_ = b.Try(func() {
		if s, ok := exception.Value().ToString().(goja.String); ok {
			b.Length(s)
		}
		text = strings.TrimPrefix(exception.Value().String(), "Error: ")
	})
	return &Error{fmt.Errorf("%.1000s", text), exception.Stack()}
}
