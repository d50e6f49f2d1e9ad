package archetypes

import (
	"errors"
	"fmt"
)

var (
	// ErrInvalidEntity means that a handle is zero, was despawned, or is from a deferred spawn that has not been applied.
	ErrInvalidEntity = errors.New("invalid entity")
	// ErrNoComponent means that an entity is alive but lacks the component.
	ErrNoComponent = errors.New("no such component")
	// ErrIterating means that a structural change was tried while a query or a system was running.
	ErrIterating = errors.New("cannot spawn, despawn, add or remove during iteration; queue the change with Commands")
)

// maxErrors bounds the errors that wait for [WorldControl.TakeErrors].
const maxErrors = 256

// misuse is the panic value for a mistake in the calling program. [Scope.Bind] turns it back into an error.
type misuse struct{ error }

func (m misuse) Unwrap() error { return m.error }

func misused(format string, args ...any) {
	panic(misuse{fmt.Errorf(format, args...)})
}

// Report adds err to the world's error sink, where failures with no caller to return to collect.
// Past 256 waiting errors, further ones are dropped.
func (w *World) Report(err error) {
	if len(w.errors) < maxErrors {
		w.errors = append(w.errors, err)
	}
}

// named returns a handle as text, with the entity's label if it has one.
func (w *World) named(e Entity) string {
	if rec := w.locate(e); rec != nil && w.label != nil && w.label.in(rec.table) != nil {
		return fmt.Sprintf("%v (%.60q)", e, *(*string)(w.valueOf(e, w.label)))
	}
	return e.String()
}
