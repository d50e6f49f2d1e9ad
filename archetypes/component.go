package archetypes

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

// A component is what a world knows of one Go type. Resources and events use the same description.
type component struct {
	// places is indexed by table, and can end at the last table that has the component.
	places []place
	// adding and removing cache the edges of the table graph, indexed by the table that is left.
	adding, removing []*edge

	id    uint32
	typ   reflect.Type
	name  string
	size  uintptr
	plain bool // free of pointers, so it moves as bytes
	codec *codec.Type

	fallback     unsafe.Pointer // the default value; nil when that is zero
	requires     []*component
	presentation bool
	input        bool
	defined      bool
	used         bool // a table has it
	events       eventLog
	history      History

	watch
}

// A place is a component's column in one table, kept flat so that a look-up by handle follows no further pointer.
type place struct {
	base   unsafe.Pointer // nil where the table lacks the component
	column *column
}

// A Definition holds the optional facts about a component or resource type.
type Definition[T any] struct {
	// Name appears in errors, hashes and portable snapshots. The default is the Go name, as in "main.Health".
	Name string
	// Default is the value of a component that arrives because another requires it, or in a batch.
	// Slices, maps and pointers in it are copied for each entity.
	Default T
	// Presentation keeps the type out of hashes, snapshots and simulation scopes.
	// It can then be on [Presentation] entities, and on simulated ones only through [Require].
	Presentation bool
	// Input marks a resource that holds what came from outside for one tick. Hashes leave it out.
	Input bool
	// Label marks the one component, a kind of string, whose value names an entity in errors.
	Label bool
	// History upgrades values in portable snapshots that an older program wrote.
	History History
}

// Define describes T to the world. Types need no definition to be used; one must come before T's first entity.
func Define[T any](w *World, d Definition[T]) {
	c := componentOf[T](w)
	c.mustBeUnused()
	if d.Name != "" {
		c.name = d.Name
	}
	c.presentation, c.input, c.history = d.Presentation, d.Input, d.History
	if c.defined = true; d.Label && c.typ.Kind() == reflect.String {
		w.label = c
	}
	c.fallback = nil
	if !reflect.ValueOf(&d.Default).Elem().IsZero() {
		c.fallback = unsafe.Pointer(&d.Default)
	}
}

// Require makes every entity that has an A have a B too, with B's default value unless one is given.
// B cannot be removed while A is there. A presentation B leaves a simulated entity when A does.
// Require must come before A's first entity.
func Require[A, B any](w *World) {
	a, b := componentOf[A](w), componentOf[B](w)
	a.mustBeUnused()
	if b == w.presentationTag {
		misused("%s cannot require Presentation; give it at spawn", a.name)
	}
	if !slices.Contains(a.requires, b) {
		a.requires = append(a.requires, b)
	}
}

func (c *component) mustBeUnused() {
	if c.used {
		misused("%s is already in use; describe it before the first entity or spawner that has it", c.name)
	}
}

func componentOf[T any](w *World) *component {
	return w.component(reflect.TypeFor[T]())
}

func (w *World) component(t reflect.Type) *component {
	if t == nil {
		misused("nil is not a component")
	}
	if t == entityType {
		misused("Entity is not a component; put it in a struct of your own")
	}
	return w.describe(t)
}

// describe is component for events and systems' own state, which can be an Entity.
func (w *World) describe(t reflect.Type) *component {
	if c := w.types[t]; c != nil {
		return c
	}
	c := &component{id: uint32(len(w.components)), typ: t, name: t.String(), size: t.Size(), codec: codec.For(t)}
	c.plain = c.codec.Plain()
	w.types[t] = c
	w.components = append(w.components, c)
	return c
}

var entityType = reflect.TypeFor[Entity]()

// in returns the component's column in a table, or nil.
func (c *component) in(table uint32) *column {
	if int(table) < len(c.places) {
		return c.places[table].column
	}
	return nil
}

// grown returns s with at least n elements, the new ones zero.
func grown[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	old := len(s)
	s = slices.Grow(s, n-old)[:n]
	clear(s[old:])
	return s
}
