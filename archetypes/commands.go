package archetypes

import (
	"errors"
	"fmt"
	"reflect"
)

// Commands queues structural changes, to be applied in order when no loop is running:
// for a system, at the end of its phase. [Spawn], [Add], [Set] and [Remove] are its typed forms, which allocate nothing.
//
// A command whose entity, or whose relation's target, has died by then does nothing, and is counted by [World.DroppedCommands].
// Any other failure goes to the error sink, with the name of the system.
type Commands struct {
	scope  *Scope
	ops    []op
	stores []store
	// children are the queues of parallel loops, whose stores hold values for this queue's ops.
	children []*Commands
	// turns and part are set on the queue of one chunk of a parallel loop.
	turns *turns
	part  int
	// hasTurn is set once that chunk may take handles.
	hasTurn bool
	// applied is the number of ops that Apply has started.
	applied int
	// waiting is set while an observer's queue is on the list of follow-ups.
	waiting bool
}

type opKind uint8

const (
	opSpawn opKind = iota
	opDespawn
	opAdd
	opSet
	opRemove
	// opOther has no entity of its own.
	opOther
)

type op struct {
	kind   opKind
	index  uint32
	entity Entity
	store  store
}

// A store keeps the values of one type for a queue, and carries out the ops that use them.
type store interface {
	apply(scope *Scope, o op) error
	reset()
}

// NewCommands returns the queue of a scope, or a new queue for a world. The latter waits for [Commands.Apply].
func NewCommands(from Source) *Commands {
	s := from.scope()
	if s == &s.world.root {
		return &Commands{scope: s}
	}
	s.spawns = true
	return s.queue()
}

// Spawn queues a new entity and returns its handle, which can be stored and used in later commands at once.
// It allocates; the function [Spawn] does not.
//
// Where the scope is [Presenting], the entity is a [Presentation] one. Where it is [Simulating],
// spawning with Presentation returns the zero handle, since simulation must learn nothing from it.
func (c *Commands) Spawn(components ...any) Entity {
	presentation := false
	for _, v := range components {
		switch v.(type) {
		case Presentation:
			presentation = true
		case nil, Entity:
			misused("Spawn takes components, not %T", v)
		}
	}
	s := storeOf[lists](c)
	s.starts = append(s.starts, len(s.values))
	s.values = append(s.values, components...)
	return c.spawn(s, len(s.starts)-1, presentation)
}

// Spawn queues a new entity made from a bundle, a struct of components, as [Commands.Spawn] does.
func Spawn[B any](c *Commands, bundle B) Entity {
	s := storeOf[bundles[B]](c)
	if s.items == nil {
		s.presentation = hasPresentationField(reflect.TypeFor[B]())
	}
	s.items = append(s.items, bundle)
	return c.spawn(s, len(s.items)-1, s.presentation)
}

func hasPresentationField(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		misused("bundle %s is not a struct of components", t)
	}
	for i := range t.NumField() {
		if t.Field(i).Type == reflect.TypeFor[Presentation]() {
			return true
		}
	}
	return false
}

func (c *Commands) spawn(s store, index int, presentation bool) Entity {
	scope := c.scope
	if c.turns != nil && !c.hasTurn {
		c.turns.await(c.part)
		c.hasTurn = true
	}
	if scope.turn != nil {
		scope.turn()
		scope.turn = nil
	}
	realm := simulated
	if presentation || scope.role == Presenting {
		realm = presented
	}
	e := scope.world.realms[realm].reserve()
	scope.world.reserved++
	c.ops = append(c.ops, op{opSpawn, uint32(index), e, s})
	if realm == presented && scope.role == Simulating {
		return 0
	}
	return e
}

// Despawn queues the removal of an entity.
func (c *Commands) Despawn(e Entity) {
	c.mustBeOwn()
	c.ops = append(c.ops, op{kind: opDespawn, entity: e})
}

// Add queues [Accessor.Add].
func Add[T any](c *Commands, e Entity, value T) { queueValue(c, opAdd, e, value) }

// Set queues [Accessor.Set].
func Set[T any](c *Commands, e Entity, value T) { queueValue(c, opSet, e, value) }

// Remove queues [Accessor.Remove].
func Remove[T any](c *Commands, e Entity) {
	s := storeOf[values[T]](c)
	c.ops = append(c.ops, op{kind: opRemove, entity: e, store: s})
}

func queueValue[T any](c *Commands, kind opKind, e Entity, value T) {
	s := storeOf[values[T]](c)
	s.items = append(s.items, value)
	c.ops = append(c.ops, op{kind, uint32(len(s.items) - 1), e, s})
}

func (c *Commands) mustBeOwn() {
	if c.turns == nil {
		c.scope.mustBeSerial()
	}
}

// storeOf finds a queue's store of one type. A queue uses few, so a scan beats a map.
func storeOf[S any, P interface {
	*S
	store
}](c *Commands) P {
	c.mustBeOwn()
	for _, s := range c.stores {
		if found, ok := s.(P); ok {
			return found
		}
	}
	made := P(new(S))
	c.stores = append(c.stores, made)
	return made
}

// absorb moves the ops of one chunk of a parallel loop to the end of the queue.
func (c *Commands) absorb(child *Commands) {
	c.ops = append(c.ops, child.ops...)
	child.ops, child.hasTurn = child.ops[:0], false
}

// Apply carries out the queued commands and empties the queue. The engine does this for systems.
// It panics during iteration.
func (c *Commands) Apply() {
	if len(c.ops) == 0 {
		return
	}
	c.scope.world.mustBeUnlocked()
	c.applyUpTo(len(c.ops))
}

// applyUpTo stops at end because the queue of an observer can grow while it is applied.
// That observer's follow-up can also empty it.
func (c *Commands) applyUpTo(end int) {
	w := c.scope.world
	defer func(outer string) { w.origin = outer }(w.origin)
	w.origin = c.scope.name
	for c.applied < min(end, len(c.ops)) {
		o := c.ops[c.applied]
		c.applied++
		err := c.applyOne(w, o)
		switch {
		case err == nil:
		case o.kind != opSpawn && o.kind != opOther && (errors.Is(err, ErrInvalidEntity) || errors.Is(err, ErrDeadTarget)):
			w.dropped++
		default:
			w.Report(fmt.Errorf("%s: %w", c.scope.name, err))
		}
	}
	if c.applied == len(c.ops) {
		c.clear()
	}
}

func (c *Commands) applyOne(w *World, o op) error {
	if o.kind != opSpawn && o.kind != opOther {
		if !w.Alive(o.entity) {
			return ErrInvalidEntity
		}
		if err := c.scope.mayChange(o); err != nil {
			return err
		}
	}
	switch o.kind {
	case opDespawn:
		return w.Despawn(o.entity)
	case opSpawn:
		w.reserved--
	}
	err := o.store.apply(c.scope, o)
	if err != nil && o.kind == opSpawn {
		w.abandon(o.entity)
		return fmt.Errorf("spawn: %w", err)
	}
	return err
}

// abandon gives back a reserved handle that will never be placed.
func (w *World) abandon(e Entity) {
	r := &w.realms[e.realm()]
	r.place(e, 0, 0)
	r.release(e.slot())
}

// discard empties the queue without applying what is left in it.
func (c *Commands) discard() {
	for _, o := range c.ops[c.applied:] {
		if o.kind == opSpawn {
			c.scope.world.reserved--
			c.scope.world.abandon(o.entity)
		}
	}
	c.clear()
}

func (c *Commands) clear() {
	c.ops, c.applied, c.waiting = c.ops[:0], 0, false
	for _, s := range c.stores {
		s.reset()
	}
	for _, child := range c.children {
		child.clear()
	}
}
