package archetypes

import (
	"fmt"
	"slices"
)

// A WorldControl is the side of a [World] that a frame loop uses. In a game, package core is that loop, and nothing else
// may call these methods. They are for a program that uses the store alone.
type WorldControl struct{ world *World }

// Control returns the world's side for a frame loop. Games and packages have no use for it.
func (w *World) Control() WorldControl { return WorldControl{w} }

// TakeErrors empties the error sink and returns what it held, oldest first.
func (c WorldControl) TakeErrors() []error {
	taken := c.world.errors
	c.world.errors = nil
	return taken
}

// AgeEvents ends a tick for events: those sent before the previous call expire.
func (c WorldControl) AgeEvents() {
	for _, log := range c.world.logs {
		log.age(false)
	}
}

// AgeReadEvents is [WorldControl.AgeEvents] for a tick in which the game is paused: an event that a simulated receiver has yet
// to read is kept.
func (c WorldControl) AgeReadEvents() {
	for _, log := range c.world.logs {
		log.age(true)
	}
}

// SetRunner gives [Parallel] its goroutines. Without a runner, it loops on the calling one.
func (c WorldControl) SetRunner(r Runner) { c.world.runner = r }

// A ScopeControl is the side of a [Scope] that a scheduler uses, as package phases does.
// Scopes that have been entered, and that do not conflict, can run on different goroutines.
type ScopeControl struct{ scope *Scope }

// Control returns the scope's side for a scheduler. Games and packages have no use for it.
func (s *Scope) Control() ScopeControl { return ScopeControl{s} }

// Enter readies the scope for a run and, unless it is exclusive, locks the world's structure.
// Call Enter and Leave from the world's goroutine, with scopes entered in schedule order.
//
// If turn is not nil, the run calls it before it first takes a handle. It must block until every earlier
// scope that spawns has ended, which makes handles the same as in a serial run.
func (c ScopeControl) Enter(turn func()) {
	s, w := c.scope, c.scope.world
	// The run's time is its own: later than every change so far, and earlier than any that follows.
	s.now, s.turn = w.root.now+1, turn
	w.root.now += 2
	s.refresh()
	if s.exclusive {
		s.rootRole, w.root.role = w.root.role, s.role
		w.entered = append(w.entered, s)
	} else {
		w.locks++
	}
}

// Leave undoes Enter. If the system ran, what changed until now is no longer new to it.
func (c ScopeControl) Leave(ran bool) {
	s, w := c.scope, c.scope.world
	if ran {
		s.last, s.lastShown = s.now, s.now
	}
	if s.exclusive {
		w.root.role = s.rootRole
		w.entered = w.entered[:len(w.entered)-1]
	} else {
		w.locks--
	}
	for _, err := range s.reports {
		w.Report(err)
	}
	s.reports = slices.Delete(s.reports, 0, len(s.reports))
}

// Apply applies the scope's commands.
func (c ScopeControl) Apply() {
	s := c.scope
	if s.commands != nil {
		s.commands.Apply()
	}
}

// Discard drops the scope's commands, and those of observers that a panic has left waiting, and gives back the handles
// of their spawns. After a failure, it lets the world be restored.
func (c ScopeControl) Discard() {
	s := c.scope
	if s.commands != nil {
		s.commands.discard()
	}
	if f := &s.world.followUps; !f.running {
		f.discardQueues()
	}
}

// Exclusive reports whether the scope has the whole world, and so must run alone.
func (c ScopeControl) Exclusive() bool { return c.scope.exclusive }

// ReadOnly reports whether the scope's parameters can change nothing. If so, it is held to that from then on:
// a bulk change, which needs no parameter of its own, panics.
func (c ScopeControl) ReadOnly() bool {
	s := c.scope
	changes := func(u use) bool { return u.write || u.kind == useOfEvents }
	s.readOnly = !s.exclusive && s.commands == nil && s.states == 0 && !slices.ContainsFunc(s.uses, changes)
	return s.readOnly
}

// Spawns reports whether the scope can take handles.
func (c ScopeControl) Spawns() bool { return c.scope.spawns }

// Conflict says why the scope and a later one cannot run at once, or returns "" if they can.
func (c ScopeControl) Conflict(later *Scope) string {
	s := c.scope
	switch {
	case s.exclusive:
		return s.name + " takes the whole world"
	case later.exclusive:
		return later.name + " takes the whole world"
	}
	for _, a := range s.uses {
		for _, b := range later.uses {
			if a.component != b.component || a.kind != b.kind {
				continue
			}
			switch {
			case a.write && b.write:
				return fmt.Sprintf("both write %s", a.component.name)
			case a.write:
				return fmt.Sprintf("%s is written, then read", a.component.name)
			case b.write:
				return fmt.Sprintf("%s is read, then written", a.component.name)
			}
		}
	}
	return ""
}
