package archetypes

import (
	"unsafe"
)

type observer struct {
	scope *Scope
	call  func(e Entity, value unsafe.Pointer)
}

// OnAdd calls observe, at once, whenever an entity gets a T: by a spawn, an add or a requirement, but not by an
// overwrite or a restore.
//
// The observer runs in the scope s, with the world's structure locked. Whatever it queues in that scope's commands
// is applied as soon as the change that it saw is complete. Only a [Presenting] scope hears of presentation entities.
func OnAdd[T any](s *Scope, observe func(e Entity, value T)) {
	c := componentOf[T](s.world)
	c.onAdd = append(c.onAdd, newObserver(s, c, observe))
}

// OnRemove is like [OnAdd], but calls observe just before an entity loses its T, by a remove or a despawn.
func OnRemove[T any](s *Scope, observe func(e Entity, value T)) {
	c := componentOf[T](s.world)
	c.onRemove = append(c.onRemove, newObserver(s, c, observe))
}

func newObserver[T any](s *Scope, c *component, observe func(Entity, T)) *observer {
	s.record(c, useOfComponent, false)
	s.world.startWatching(c)
	return &observer{s, func(e Entity, value unsafe.Pointer) { observe(e, *(*T)(value)) }}
}

func (w *World) notify(observers []*observer, e Entity, c *component) {
	for _, o := range observers {
		if e.realm() == simulated || o.scope.role == Presenting {
			w.observe(o, e, w.valueOf(e, c))
		}
	}
}

func (w *World) observe(o *observer, e Entity, value unsafe.Pointer) {
	s := o.scope
	s.Control().Enter(nil)
	w.locks++
	defer func() {
		w.locks--
		s.Control().Leave(true)
		if queue := s.commands; queue != nil && queue.applied < len(queue.ops) && !queue.waiting {
			queue.waiting = true
			w.followUps.queues = append(w.followUps.queues, queue)
		}
	}()
	o.call(e, value)
}
