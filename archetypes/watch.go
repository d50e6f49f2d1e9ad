package archetypes

import (
	"fmt"
	"unsafe"
)

// watch holds whatever must hear of a component's coming and going.
type watch struct {
	relation        *relation
	onAdd, onRemove []*observer
	// tracked is set once a view has an Added or Removed filter on the component.
	tracked bool
	// shown is set if one of those views is presentation's.
	shown bool
	// transitions is indexed by realm or [asShown], then by slot.
	transitions [3][]transition
}

// asShown indexes the transitions of simulated entities as presentation sees them. A restore does not take those back:
// it adds the ones that it makes itself.
const asShown = 2

func (w *watch) watched() bool {
	return w.relation != nil || w.tracked || len(w.onAdd)+len(w.onRemove) > 0
}

func (w *World) startWatching(c *component) {
	for id, p := range c.places {
		if p.column != nil {
			w.tables[id].watched = true
		}
	}
}

func (c *component) noteTransition(e Entity, now uint64) {
	if c.tracked {
		c.logTransition(e.realm(), e, now)
	}
	if c.shown && e.realm() == simulated {
		c.logTransition(asShown, e, now)
	}
}

func (c *component) logTransition(log uint32, e Entity, now uint64) {
	c.transitions[log] = grown(c.transitions[log], int(e.slot())+1)
	c.transitions[log][e.slot()] = transition{e, now}
}

// noteRestore logs, for presentation, who gains or loses the component when the records go from old to restored.
func (c *component) noteRestore(old []record, restored *realm, now uint64) {
	for slot, rec := range restored.records {
		was := at(old, slot)
		had := was.generation == rec.generation && c.in(was.table) != nil
		if has := c.in(rec.table) != nil; has != had {
			c.logTransition(asShown, restored.handle(uint32(slot)), now)
		}
	}
}

func (w *World) valueOf(e Entity, c *component) unsafe.Pointer {
	rec := w.locate(e)
	return c.in(rec.table).at(rec.row)
}

// gained runs after e has got the components in list.
func (w *World) gained(e Entity, list []*component) {
	for _, c := range list {
		c.noteTransition(e, w.root.now)
		if c.relation != nil {
			c.relation.arrive(e, w.valueOf(e, c))
		}
	}
	for _, c := range list {
		w.notify(c.onAdd, e, c)
	}
}

// losing runs while e still has c.
func (w *World) losing(e Entity, c *component) {
	w.notify(c.onRemove, e, c)
	c.noteTransition(e, w.root.now)
	if c.relation != nil {
		c.relation.unlink(e)
	}
}

// despawning runs while e is still alive.
func (w *World) despawning(e Entity, t *table) {
	if t.watched {
		for _, col := range t.columns {
			w.losing(e, col.component)
		}
	}
	for _, r := range w.relations {
		r.orphan(e)
	}
}

// followUps holds what a structural change has set off. Working through a list, and not by recursion,
// keeps the stack flat however long the chain.
type followUps struct {
	orphans []orphan
	queues  []*Commands
	running bool
}

// An orphan is an entity whose relation has lost its target.
type orphan struct {
	entity   Entity
	relation *relation
}

// maxObserverRounds bounds how often observers' commands can set off further observers after one change.
const maxObserverRounds = 1000

// maxObserverCommands bounds the commands of all rounds but the first, for chains that double each round.
const maxObserverCommands = 1 << 21

func (w *World) settle() {
	if f := &w.followUps; !f.running && len(f.orphans)+len(f.queues) > 0 {
		w.runFollowUps()
	}
}

func (f *followUps) discardQueues() {
	for _, queue := range f.queues {
		queue.discard()
	}
	f.queues = f.queues[:0]
}

func (w *World) runFollowUps() {
	f := &w.followUps
	f.running = true
	defer func() {
		// Only a panic leaves anything in the queues.
		f.discardQueues()
		f.running, f.orphans = false, f.orphans[:0]
	}()
	next, commands := 0, 0
	for round := 0; ; round++ {
		for i := 0; i < len(f.orphans); i++ {
			f.orphans[i].relation.cleanUp(f.orphans[i].entity)
		}
		f.orphans = f.orphans[:0]
		if next == len(f.queues) {
			return
		}
		for end := len(f.queues); next < end; next++ {
			queue := f.queues[next]
			queue.waiting = false
			if round > 0 {
				commands += len(queue.ops) - queue.applied
			}
			if round >= maxObserverRounds || commands > maxObserverCommands {
				w.Report(fmt.Errorf("%s: observers keep setting each other off; stopped after %d rounds", queue.scope.name, round))
				queue.discard()
				continue
			}
			queue.applyUpTo(len(queue.ops))
		}
	}
}
