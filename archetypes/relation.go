package archetypes

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"unsafe"
)

// A RelationKind says what becomes of an entity whose relation loses its target.
type RelationKind uint8

const (
	// Weak relations are removed when their target dies. They can form cycles.
	Weak RelationKind = iota
	// Owned relations despawn their entity with the target. They form trees, of at most [MaxDepth] links from
	// root to leaf: a link that would make a cycle or a deeper tree is refused.
	Owned
)

// MaxDepth is the longest chain of one [Owned] relation.
const MaxDepth = 1024

// ErrDeadTarget means that a relation was pointed at an entity that is not alive.
var ErrDeadTarget = errors.New("the target is not alive")

// Relate makes T a relation. T is an ordinary component, a struct with exactly one [Entity] field, the target;
// zero there means no target. The world keeps an index from targets back to their sources, for [Sources], and cleans
// up when a target dies. For the sake of that index, a view can only read T.
//
// A refused link is an error from Add and Set; if they are queued and the target has died, they do nothing.
// A spawn goes ahead with no target and reports to the error sink;
// if the target is merely dead, the spawn is cleaned up at once. Relate must come before T's first entity.
func Relate[T any](w *World, kind RelationKind) {
	c := componentOf[T](w)
	c.mustBeUnused()
	var offsets []uintptr
	if c.typ.Kind() == reflect.Struct {
		for i := range c.typ.NumField() {
			if f := c.typ.Field(i); f.Type == entityType {
				offsets = append(offsets, f.Offset)
			}
		}
	}
	if len(offsets) != 1 {
		misused("the relation %s must be a struct with exactly one Entity field", c.name)
	}
	if c.relation == nil {
		c.relation = &relation{world: w, component: c, offset: offsets[0]}
		w.relations = append(w.relations, c.relation)
	}
	c.relation.kind = kind
}

type relation struct {
	world     *World
	component *component
	kind      RelationKind
	offset    uintptr
	// index is by the realm of the sources, so that presentation never alters the order of simulated ones.
	index [2]relationIndex
}

// A relationIndex keeps the sources of each target in a ring, in the order in which they were linked.
type relationIndex struct {
	// links is indexed by the source's slot.
	links []link
	// first is indexed by the target's realm, then its slot, and holds a source's slot plus one.
	first [2][]uint32
}

type link struct {
	target     Entity
	next, prev uint32
}

func (r *relation) target(value unsafe.Pointer) Entity {
	return *(*Entity)(unsafe.Add(value, r.offset))
}

func (r *relation) targetOf(source Entity) Entity {
	if links := r.index[source.realm()].links; int(source.slot()) < len(links) {
		return links[source.slot()].target
	}
	return 0
}

func (x *relationIndex) firstOf(target Entity) uint32 {
	if first := x.first[target.realm()]; int(target.slot()) < len(first) {
		return first[target.slot()]
	}
	return 0
}

// check says why source cannot point at target.
func (r *relation) check(source, target Entity) error {
	if target == 0 {
		return nil
	}
	refuse := func(why error) error {
		return fmt.Errorf("%s of entity %s cannot be entity %s: %w", r.component.name, r.world.named(source), r.world.named(target), why)
	}
	if !r.world.Alive(target) {
		return refuse(ErrDeadTarget)
	}
	if source.realm() < target.realm() {
		return refuse(errors.New("a simulated entity cannot point at a presentation one"))
	}
	if r.kind != Owned {
		return nil
	}
	depth := 0
	for above := target; above != 0; above = r.targetOf(above) {
		if above == source {
			return refuse(errors.New("that would make a cycle"))
		}
		depth++
	}
	if depth+r.height(source) > MaxDepth {
		return refuse(fmt.Errorf("the hierarchy would be more than %d deep", MaxDepth))
	}
	return nil
}

// height is the longest chain of sources below e, in its own realm.
func (r *relation) height(e Entity) int {
	tallest := 0
	r.each(e.realm(), e, func(source Entity) bool {
		tallest = max(tallest, 1+r.height(source))
		return true
	})
	return tallest
}

func (r *relation) each(realm uint32, target Entity, yield func(Entity) bool) bool {
	x := &r.index[realm]
	first := x.firstOf(target)
	if first == 0 {
		return true
	}
	for slot := first - 1; ; {
		if !yield(r.world.realms[realm].handle(slot)) {
			return false
		}
		if slot = x.links[slot].next; slot == first-1 {
			return true
		}
	}
}

func (r *relation) link(source, target Entity) {
	if target == 0 {
		return
	}
	x, slot := &r.index[source.realm()], source.slot()
	x.links = grown(x.links, int(slot)+1)
	firsts := &x.first[target.realm()]
	*firsts = grown(*firsts, int(target.slot())+1)
	first := &(*firsts)[target.slot()]
	if *first == 0 {
		*first = slot + 1
		x.links[slot] = link{target, slot, slot}
		return
	}
	head := *first - 1
	tail := x.links[head].prev
	x.links[slot] = link{target, head, tail}
	x.links[tail].next, x.links[head].prev = slot, slot
}

func (r *relation) unlink(source Entity) {
	target := r.targetOf(source)
	if target == 0 {
		return
	}
	x, slot := &r.index[source.realm()], source.slot()
	l := x.links[slot]
	x.links[l.prev].next, x.links[l.next].prev = l.next, l.prev
	x.links[slot] = link{}
	if first := &x.first[target.realm()][target.slot()]; l.next == slot {
		*first = 0
	} else if *first == slot+1 {
		*first = l.next + 1
	}
}

// retarget changes the index for a component that is about to be overwritten.
func (r *relation) retarget(source, target Entity) error {
	if target == r.targetOf(source) {
		return nil
	}
	if r.world.locks != 0 {
		return ErrIterating
	}
	if err := r.check(source, target); err != nil {
		return err
	}
	r.unlink(source)
	r.link(source, target)
	return nil
}

// arrive indexes a component that is already in its row.
func (r *relation) arrive(source Entity, value unsafe.Pointer) {
	w, target := r.world, r.target(value)
	if target != 0 && !w.Alive(target) {
		w.followUps.orphans = append(w.followUps.orphans, orphan{source, r})
		return
	}
	if err := r.check(source, target); err != nil {
		*(*Entity)(unsafe.Add(value, r.offset)) = 0
		if w.origin != "" {
			err = fmt.Errorf("%s: %w", w.origin, err)
		}
		w.Report(err)
		return
	}
	r.link(source, target)
}

// orphan queues the clean-up of everything that points at an entity about to die.
func (r *relation) orphan(target Entity) {
	w := r.world
	for realm := range r.index {
		for x := &r.index[realm]; x.firstOf(target) != 0; {
			source := w.realms[realm].handle(x.firstOf(target) - 1)
			r.unlink(source)
			w.followUps.orphans = append(w.followUps.orphans, orphan{source, r})
		}
	}
}

func (r *relation) cleanUp(source Entity) {
	w := r.world
	rec := w.locate(source)
	// Since it was orphaned, the source may have died, lost the relation or found a new target.
	if rec == nil || r.component.in(rec.table) == nil || r.targetOf(source) != 0 {
		return
	}
	// A presentation component on a simulated entity must not end that entity's life.
	if r.kind == Owned && (source.realm() == presented || !r.component.presentation) {
		_ = w.Despawn(source) // It is alive, and the world is unlocked.
		return
	}
	if w.remove(source, r.component) != nil {
		// Another component requires the relation, so it stays, pointing nowhere.
		col := r.component.in(rec.table)
		*(*Entity)(unsafe.Add(col.at(rec.row), r.offset)) = 0
		col.written[rec.row>>chunkShift] = w.root.now
	}
}

// Sources finds the entities whose relation T points at a target, such as the children of a parent.
// It can be a system parameter.
type Sources[T any] struct {
	relation *relation
	scope    *Scope
}

// NewSources returns the reverse index of T. It panics if T is not a relation.
func NewSources[T any](from Source) *Sources[T] {
	s := new(Sources[T])
	s.bind(from.scope())
	return s
}

func (s *Sources[T]) bind(scope *Scope) {
	c := componentOf[T](scope.world)
	if c.relation == nil {
		misused("%s is not a relation", c.name)
	}
	scope.mustSee(c)
	s.relation, s.scope = c.relation, scope
}

// Of yields the sources of target in the order in which they were linked, simulated ones first.
// Structure cannot change during the loop.
func (s *Sources[T]) Of(target Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) { s.relation.sources(s.scope, target, yield) }
}

func (r *relation) sources(s *Scope, target Entity, yield func(Entity) bool) {
	w := r.world
	if !w.Alive(target) {
		return
	}
	if s.guardsLoops() {
		w.locks++
		defer func() { w.locks-- }()
	}
	if r.each(simulated, target, yield) && s.role != Simulating {
		r.each(presented, target, yield)
	}
}
