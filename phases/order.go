package phases

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// order sorts the systems of one phase and gives each its edges. Where Before or After disagrees with the order of
// registration, it is the system that asked which moves.
func order(all []*system, phase Phase) ([]*system, error) {
	systems := slices.DeleteFunc(slices.Clone(all), func(s *system) bool { return s.phase != phase })
	slices.SortStableFunc(systems, func(a, b *system) int { return cmp.Compare(a.band, b.band) })
	rank := map[*system]int{}
	for i, s := range systems {
		rank[s] = i
	}
	pulls, err := addAskedEdges(all, systems)
	if err != nil {
		return nil, err
	}
	for moved := true; moved; {
		moved = false
		for _, p := range pulls {
			if rank[p.early] > rank[p.late] {
				rank[p.early], moved = rank[p.late], true
			}
		}
	}
	slices.SortStableFunc(systems, func(a, b *system) int { return cmp.Compare(rank[a], rank[b]) })

	var ordered []*system
	placed := map[*system]bool{}
	waits := func(e edge) bool { return !placed[e.from] }
	for len(systems) > 0 {
		i := slices.IndexFunc(systems, func(s *system) bool { return !slices.ContainsFunc(s.edges, waits) })
		if i < 0 {
			return nil, describeCycle(systems[0], waits)
		}
		next := systems[i]
		systems = slices.Delete(systems, i, i+1)
		next.addConflicts(ordered)
		ordered, placed[next] = append(ordered, next), true
	}
	return ordered, nil
}

type pull struct{ early, late *system }

// addAskedEdges turns Before and After into edges, and returns the pairs that came from Before.
func addAskedEdges(all, systems []*system) ([]pull, error) {
	var pulls []pull
	for _, s := range systems {
		for i, target := range slices.Concat(s.before, s.after) {
			option, direction := "Before", 1
			if i >= len(s.before) {
				option, direction = "After", -1
			}
			others, err := s.find(all, target, direction)
			if err != nil {
				return nil, fmt.Errorf("system %s: %s: %w", s.name, option, err)
			}
			for _, other := range others {
				if direction > 0 {
					other.edges = append(other.edges, edge{s, "asked for with Before"})
					pulls = append(pulls, pull{s, other})
				} else {
					s.edges = append(s.edges, edge{other, "asked for with After"})
				}
			}
		}
	}
	return pulls, nil
}

// find returns the systems of s's phase that target means. One in another phase is fine if that phase lies in the
// wanted direction: 1 for later, -1 for earlier.
func (sys *system) find(all []*system, target any, direction int) ([]*system, error) {
	name, byName := target.(string)
	if !byName {
		if name = symbol(target); name == "" {
			return nil, fmt.Errorf("%T is neither a system's function nor its name", target)
		}
	}
	var found, elsewhere []*system
	var others []string
	for _, other := range all {
		matches := byName && other.name == name || !byName && symbol(other.fn) == name && reflect.TypeOf(other.fn) == reflect.TypeOf(target)
		switch {
		case matches && other.phase == sys.phase:
			found = append(found, other)
		case matches:
			elsewhere = append(elsewhere, other)
		case other.phase == sys.phase && other != sys:
			others = append(others, other.name)
		}
	}
	switch {
	case len(found) > 1:
		// Closures of one function cannot be told apart, so a system that names its own kind means the others.
		return slices.DeleteFunc(found, func(other *system) bool { return other == sys }), nil
	case len(found) > 0:
		return found, nil
	case len(elsewhere) == 0:
		return nil, fmt.Errorf("no system %s is registered; the others in %v are [%s]", name, sys.phase, strings.Join(others, ", "))
	case cmp.Compare(elsewhere[0].phase, sys.phase) != direction:
		return nil, fmt.Errorf("%s runs in %v, and this system in %v", elsewhere[0].name, elsewhere[0].phase, sys.phase)
	}
	return nil, nil
}

func (sys *system) addConflicts(earlier []*system) {
	for _, other := range earlier {
		asked := slices.ContainsFunc(sys.edges, func(e edge) bool { return e.from == other })
		if reason := other.scope.Control().Conflict(sys.scope); reason != "" && !asked {
			sys.edges = append(sys.edges, edge{other, reason})
		}
	}
}

func describeCycle(from *system, waits func(edge) bool) error {
	var path []string
	s := from
	for !slices.Contains(path, s.name) {
		path = append(path, s.name)
		s = s.edges[slices.IndexFunc(s.edges, waits)].from
	}
	path = append(path[slices.Index(path, s.name):], s.name)
	return fmt.Errorf("the order of systems in %v has a cycle: %s", s.phase, strings.Join(path, " runs after "))
}
