package phases

import (
	"reflect"

	"github.com/weft-engine/weft/archetypes"
)

// An Option changes when a system runs.
type Option func(*system)

// Before moves the system ahead of another in the same phase, given as its function or its name, such as "motion.move".
// An unknown system and a cycle are start-up errors.
func Before(other any) Option {
	return func(s *system) { s.before = append(s.before, other) }
}

// After holds the system back until another has run. See [Before].
func After(other any) Option {
	return func(s *system) { s.after = append(s.after, other) }
}

// First puts the system ahead of those in its phase that do not have this option.
func First() Option { return func(s *system) { s.band = -1 } }

// Last puts the system behind those in its phase that do not have this option.
func Last() Option { return func(s *system) { s.band = 1 } }

// Named replaces the function's name in the system's name, which seeds its random numbers and appears in errors.
func Named(name string) Option { return func(s *system) { s.name = name } }

// WhilePaused keeps a system in a gameplay phase running while the game is paused.
func WhilePaused() Option { return func(s *system) { s.standing |= whilePaused } }

// Previewed runs a tick system while a scene is being edited, when gameplay stands still. It is for one that builds or
// animates what is seen, such as a tile map's objects or a sprite's frames. Nothing that it does then is saved.
func Previewed() Option { return func(s *system) { s.standing |= previewed } }

// A standing is a set of the times at which a system runs though most do not.
type standing uint8

const (
	whilePaused standing = 1 << iota
	previewed
)

// If runs the system only when condition holds. The condition takes one system parameter, which can be an
// [archetypes.Binder] made of several. With more than one If, they are asked in order until one fails.
func If[P any](condition func(P) bool) Option {
	bind := func(scope *archetypes.Scope) (func() bool, error) {
		arg, err := scope.Bind(reflect.TypeFor[P]())
		if err != nil {
			return nil, err
		}
		// A typed call, since a reflected one would allocate for the result.
		if arg.CanAddr() {
			resource := arg.Addr().Interface().(*P)
			return func() bool { return condition(*resource) }, nil
		}
		pointer := arg.Interface().(P)
		return func() bool { return condition(pointer) }, nil
	}
	return func(s *system) { s.unboundConditions = append(s.unboundConditions, bind) }
}
