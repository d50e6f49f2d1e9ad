package archetypes

// A Task is a command of a package's own.
type Task interface {
	// Apply is called in the task's turn, when the world's structure can change.
	Apply(w *World)
}

// Then queues a task. It is for a system or an observer that has the whole world, and panics in any other.
func (c *Commands) Then(task Task) {
	if !c.scope.exclusive {
		misused("%s must take the whole world to queue a task", c.scope.name)
	}
	s := storeOf[tasks](c)
	s.items = append(s.items, task)
	c.ops = append(c.ops, op{kind: opOther, index: uint32(len(s.items) - 1), store: s})
}

type tasks struct{ items []Task }

func (s *tasks) apply(scope *Scope, o op) error {
	s.items[o.index].Apply(scope.world)
	return nil
}

func (s *tasks) reset() {
	clear(s.items)
	s.items = s.items[:0]
}

// A Mark is a place in a queue of commands.
type Mark struct {
	ops, reserved int
	free          [2]int
	next          [2]uint32
}

// Mark returns the end of the queue, for [Commands.Undo].
func (c *Commands) Mark() Mark {
	w := c.scope.world
	a, b := &w.realms[0], &w.realms[1]
	return Mark{len(c.ops), w.reserved, [2]int{len(a.free), len(b.free)}, [2]uint32{a.next, b.next}}
}

// Undo drops what was queued after a mark, and takes back the handles of its spawns as if they had never been given.
// Nothing else may have spawned or despawned since the mark.
func (c *Commands) Undo(to Mark) {
	w := c.scope.world
	c.ops, w.reserved = c.ops[:to.ops], to.reserved
	for i := range w.realms {
		// Reserving only shortens the list, so the slots are still there.
		w.realms[i].free, w.realms[i].next = w.realms[i].free[:to.free[i]], to.next[i]
	}
}
