package archetypes

import (
	"fmt"
	"slices"
)

type useKind uint8

const (
	useOfComponent useKind = iota
	useOfResource
	useOfEvents
)

// A use is one thing that a scope reads or writes.
type use struct {
	component *component
	kind      useKind
	write     bool
}

// declare checks a use against the scope's role, and records it.
func (s *Scope) declare(c *component, kind useKind, write bool) {
	if err := s.mayWrite(c, kind); write && err != nil {
		panic(misuse{err})
	}
	s.record(c, kind, write)
}

func (s *Scope) mayWrite(c *component, kind useKind) error {
	if s.role != Presenting || c.presentation {
		return nil
	}
	hint := "take it by value"
	switch kind {
	case useOfComponent:
		hint = "tag it read, use a Reader, or keep to presentation entities with With[archetypes.Presentation]"
	case useOfEvents:
		hint = "send it from a tick phase"
	}
	return fmt.Errorf("presentation cannot write %s, which is simulated; %s", c.name, hint)
}

func (s *Scope) record(c *component, kind useKind, write bool) {
	s.mustSee(c)
	if s == &s.world.root {
		return
	}
	for i := range s.uses {
		if u := &s.uses[i]; u.component == c && u.kind == kind {
			u.write = u.write || write
			return
		}
	}
	s.uses = append(s.uses, use{c, kind, write})
}

func (s *Scope) mustSee(c *component) {
	if s.role == Simulating && c.presentation {
		misused("simulation cannot use %s, which is presentation data; do this in PreRender", c.name)
	}
}

func (s *Scope) declareView(v *view) {
	w := s.world
	ownEntities := slices.Contains(v.with, w.presentationTag)
	for _, f := range v.fields {
		if f.writes && f.component.relation != nil {
			misused("view %s: field %s is a relation, so it must be tagged read; change it with Set or Add", v.typ, f.name)
		}
		if ownEntities {
			s.record(f.component, useOfComponent, f.writes)
		} else {
			s.declare(f.component, useOfComponent, f.writes)
		}
	}
	for _, f := range v.trackers {
		s.record(f.component, useOfComponent, false)
	}
	for _, f := range v.filters {
		s.record(f.component, useOfComponent, false)
	}
	for _, c := range slices.Concat(v.with, v.without) {
		s.mustSee(c)
	}
	if v.commands >= 0 {
		if s == &w.root {
			misused("view %s: only a system's query can have a Commands field", v.typ)
		}
		NewCommands(s)
	}
}
