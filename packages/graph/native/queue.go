package native

import (
	"errors"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/script"
)

// A target is what a change is to.
type target interface {
	// apply applies the first of some changes, and any more that it can do at once, and returns how many that was.
	apply(s *Step, changes []change) int
}

type change struct {
	target target
	entity archetypes.Entity
	// how is a function that stores the value, or else an insertion, a removal, or nil for the field at the value's Key.
	how   any
	value script.Value
}

type (
	insertion struct{}
	removal   struct{}
)

type queue struct {
	step    *Step
	changes []change
	// args holds the arguments of commands.
	args []script.Value
}

func (q *queue) push(c change) { q.changes = append(q.changes, c) }

// Apply implements [archetypes.Task].
func (q *queue) Apply(*archetypes.World) {
	for rest := q.changes; len(rest) > 0; {
		rest = rest[rest[0].target.apply(q.step, rest):]
	}
	clear(q.changes)
	clear(q.args)
	q.changes, q.args, q.step.spare = q.changes[:0], q.args[:0], append(q.step.spare, q)
}

type despawner struct{}

func (despawner) apply(s *Step, changes []change) int {
	s.reportAlive(s.world.Despawn(changes[0].entity))
	return 1
}

// reportAlive passes over a change to an entity that has died.
func (s *Step) reportAlive(err error) {
	if !errors.Is(err, archetypes.ErrInvalidEntity) && !errors.Is(err, archetypes.ErrDeadTarget) {
		s.report(err)
	}
}
