package archetypes

import (
	"fmt"
	"math"
	"slices"
)

// ReadSnapshot turns the result of [Snapshot.MarshalBinary] into a snapshot that w can restore, and changes nothing
// in w. It is for peers, which must agree exactly: the world must have the same simulated systems, and know each type
// by the same name, version and fields. It can lack a resource that is at its default. Damaged data is an error.
//
// To read what an earlier version of the program wrote, use an [Upgrader].
func (w *World) ReadSnapshot(data []byte) (*Snapshot, error) {
	r := snapshotReader{world: w}
	return r.read(data)
}

type snapshotReader struct {
	portableReader
	world *World
	// upgrader is nil if every difference between the two programs is an error.
	upgrader *Upgrader
	into     *Snapshot
	warnings []string

	// byName holds the simulated types, and nil for a name that two of them have.
	byName  map[string]*component
	sources map[sourceKey]*source
	// gained lists the rows that have got a component because another now requires it.
	gained []gain
}

func (r *snapshotReader) read(data []byte) (*Snapshot, error) {
	if err := r.open(data); err != nil {
		return nil, err
	}
	r.into = &Snapshot{world: r.world, foreign: true}
	for _, read := range []func(){r.handles, r.tables, r.cells, r.events, r.relations, r.filters} {
		if read(); r.Err != nil {
			return nil, fmt.Errorf("snapshot: %w", r.Err)
		}
	}
	return r.into, nil
}

// differs notes a difference between the two programs that costs nothing.
func (r *snapshotReader) differs(format string, args ...any) {
	if r.upgrader == nil {
		r.Fail(fmt.Errorf(format, args...))
	}
}

// maxWarnings bounds the warnings about one snapshot.
const maxWarnings = 100

// loses notes a difference, and what becomes of the data that it concerns.
func (r *snapshotReader) loses(consequence, format string, args ...any) {
	r.differs(format, args...)
	if len(r.warnings) > maxWarnings {
		return
	}
	warning := fmt.Sprintf(format, args...) + ", so " + consequence
	switch {
	case slices.Contains(r.warnings, warning):
	case len(r.warnings) == maxWarnings:
		r.warnings = append(r.warnings, "further warnings are not shown")
	default:
		r.warnings = append(r.warnings, warning)
	}
}

// named returns the simulated type with a name, or nil.
func (r *snapshotReader) named(name string) *component {
	if r.byName == nil {
		r.byName = map[string]*component{}
		for _, c := range r.world.components {
			if _, taken := r.byName[c.name]; !c.presentation && taken {
				r.byName[c.name] = nil
			} else if !c.presentation {
				r.byName[c.name] = c
			}
		}
	}
	c, known := r.byName[name]
	if known && c == nil {
		r.Fail(fmt.Errorf("two types are called %s; give one another name", name))
	}
	return c
}

func (r *snapshotReader) time() uint64 {
	t := r.Uint()
	r.expect(t <= r.into.clock)
	return t
}

func (r *snapshotReader) handles() {
	s := r.into
	s.clock, s.realm.fresh = r.Uint(), r.below(1<<32)
	s.realm.records = make([]record, r.Count(1))
	for i := range s.realm.records {
		s.realm.records[i].generation = r.below(1 << 32)
	}
	s.realm.next = uint32(len(s.realm.records))
	s.realm.free = make([]uint32, r.Count(1))
	for i := range s.realm.free {
		s.realm.free[i] = r.below(uint64(s.realm.next))
	}
	r.expect(s.realm.fresh != 0 && s.clock < math.MaxInt64)
}

// filters skips what this program has no use for, since a package that only draws may have asked for it.
func (r *snapshotReader) filters() {
	w, s := r.world, r.into
	s.lasts = make([]uint64, len(w.scopes))
	for r.Bool() {
		name, last := r.Text(), r.time()
		if i := slices.IndexFunc(w.scopes, func(scope *Scope) bool { return scope.name == name }); i >= 0 {
			s.lasts[i] = last
		}
	}
	s.transitions = make([][]transition, len(w.components))
	for r.Bool() {
		c := r.named(r.Text())
		log := make([]transition, r.Count(2))
		for slot := range log {
			log[slot] = transition{Entity(r.below(1<<32))<<32 | Entity(slot), r.time()}
		}
		if c != nil {
			s.transitions[c.id] = log
		}
	}
	for _, g := range r.gained {
		log := &s.transitions[g.component.id]
		for _, e := range g.entities {
			*log = grown(*log, int(e.slot())+1)
			(*log)[e.slot()] = transition{e, s.clock}
		}
	}
	r.expect(len(r.Bytes) == 0)
}
