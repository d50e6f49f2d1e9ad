package archetypes

import (
	"fmt"
	"reflect"
	"strings"
	"unsafe"
)

// A cell is one value that belongs to no entity: a resource, or a system's own state.
type cell struct {
	// owner is the name of the scope that the value is private to, and empty for a resource.
	owner        string
	component    *component
	value        unsafe.Pointer
	present      bool
	presentation bool
	// blank is the encoding of the default value, made when first hashed.
	blank []byte
}

func (c *cell) name() string {
	if c.owner != "" {
		return c.owner
	}
	return c.component.name
}

func (c *cell) simulated() bool { return !c.presentation && !c.component.presentation }

// blankInto stores the value that the cell starts with.
func (c *cell) blankInto(p unsafe.Pointer) {
	if c.owner == "" {
		c.component.reset(p, 1)
	} else {
		c.component.valueAt(p).SetZero()
	}
}

func (w *World) newCell(owner string, c *component) *cell {
	made := &cell{owner: owner, component: c, value: reflect.New(c.typ).UnsafePointer()}
	w.cells = append(w.cells, made)
	return made
}

// SetResource creates or overwrites the world's one value of type T, and returns its address, which never changes.
func SetResource[T any](w *World, value T) *T {
	c := componentOf[T](w)
	r := w.resources[c.typ]
	if r == nil {
		r = w.newCell("", c)
		w.resources[c.typ] = r
	}
	r.present = true
	p := (*T)(r.value)
	*p = value
	return p
}

// Resource returns the world's one value of type T, or nil if there is none.
// From a scope it declares a write, and the resource must exist.
func Resource[T any](from Source) *T { return resourceOf[T](from.scope(), true) }

// ReadResource is [Resource] for a caller that will not write through the pointer.
func ReadResource[T any](from Source) *T { return resourceOf[T](from.scope(), false) }

func resourceOf[T any](s *Scope, write bool) *T {
	t := reflect.TypeFor[T]()
	if r := s.world.resources[t]; s == &s.world.root && (r == nil || !r.present) {
		return nil
	}
	return (*T)(s.resource(t, write).UnsafePointer())
}

// resource returns a pointer to the resource of type t.
func (s *Scope) resource(t reflect.Type, write bool) reflect.Value {
	r := s.world.resources[t]
	if r == nil || !r.present {
		misused("%w", s.world.noResource(t))
	}
	s.declare(r.component, useOfResource, write)
	return reflect.NewAt(t, r.value)
}

func (w *World) noResource(t reflect.Type) error {
	owner, _, _ := strings.Cut(t.String(), ".")
	switch {
	case t.PkgPath() == "" || t == entityType:
		return fmt.Errorf("%s is not a resource, query, accessor or other system parameter", t)
	case w.types[t] != nil:
		return fmt.Errorf("no resource %s; if it is a component, take it through a Query, Rows or an Accessor", t)
	case owner == "main":
		return fmt.Errorf("no resource %s; register it with core.Resource", t)
	}
	return fmt.Errorf("no resource %s; add %s.Package to Needs", t, owner)
}

// Keep makes *p the scope's own state. If the scope is [Simulating], hashes cover it and snapshots keep it.
func Keep[T any](s *Scope, p *T) {
	s.states++
	c := s.world.newCell(fmt.Sprintf("%s state %d", s.name, s.states), s.world.describe(reflect.TypeFor[T]()))
	c.value, c.present, c.presentation = unsafe.Pointer(p), true, s.role != Simulating
}
