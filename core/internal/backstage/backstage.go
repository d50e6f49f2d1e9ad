// Package backstage lets package core reach what its subpackages do for the frame loop, without their exporting it.
package backstage

import "reflect"

// A Door leads to an unexported type T. A subpackage embeds one, under an unexported alias, in a type that it exports
// anyway. That takes no room, and adds nothing that another package can name.
type Door[T any] struct{}

func (Door[T]) open() any { return new(T) }

// Open returns a pointer to a new value of the type behind a door, as the interface I. It panics if that does not fit.
func Open[I any](door interface{ open() any }) I { return door.open().(I) }

// A Journal keeps what the simulation learns of assets at the end of each tick, for replays.
type Journal interface {
	Replaying() bool
	// Note records data and returns it. In a replay it returns what was recorded.
	Note(data []byte) []byte
	// Peek returns, in a replay, what Note is going to in this tick.
	Peek() []byte
	// NoteAdopted is Note for what assets.Library.Adopt gives the simulation, at any moment.
	NoteAdopted(data []byte) []byte
}

// A Serializer writes a type as another.
type Serializer struct {
	Format string
	// Wire is the type that stands in.
	Wire reflect.Type
	// Encode gives the Wire value for a value.
	Encode func(value any) (any, error)
	// Decode gives the value for a Wire value.
	Decode func(wire any) (any, error)
}

// TypeFacts is what scenes need to know of a registered component or resource, beyond what a scene.Type exports.
type TypeFacts struct {
	Doc     string
	Default reflect.Value
	// Key is the scene key of a component that has one.
	Key string
	// Saved is false for a type that files cannot hold, and Owned true for an owned relation.
	Saved, Owned bool
	// Resource is a resource's value in the world, and not valid for a component.
	Resource reflect.Value
}
