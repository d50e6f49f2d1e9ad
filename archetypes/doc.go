// Package archetypes stores entities in tables, one for each set of components, with one column for each component.
//
// Any Go type can be a component. A [Query] hands out columns as plain slices, a chunk at a time; [Rows] hands out
// one entity at a time; an [Accessor] reaches one component by handle. Structural changes made while iterating
// go through [Commands].
//
// The package stands alone: it needs neither the rest of the engine nor anything outside the standard library.
// A [World] and what is made from it belong to one goroutine, except as [Scope] and [Parallel] describe.
//
// Mistakes in a program, such as a malformed view, panic. Everything else is an error.
package archetypes
