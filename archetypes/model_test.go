package archetypes_test

import (
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
)

// The components of the model that other tests do not share, named for their size in bytes.
type (
	size1  uint8
	size3  [3]byte
	size12 struct{ A, B, C int32 }
	size16 struct {
		A uint8
		B float64
	}
	size40 [5]uint64
	// armed requires ammo, which requires size3.
	armed struct{}
	ammo  struct{ Clips []int }
)

var (
	parentType       = reflect.TypeFor[parent]()
	aimType          = reflect.TypeFor[aim]()
	disabledType     = reflect.TypeFor[archetypes.Disabled]()
	presentationType = reflect.TypeFor[archetypes.Presentation]()

	errRefused = errors.New("refused")
)

// requirement returns the default value of what a component requires, or nil.
func requirement(t reflect.Type) any {
	switch t {
	case reflect.TypeFor[armed]():
		return ammo{[]int{6, 6}}
	case reflect.TypeFor[ammo]():
		return size3{1, 2, 3}
	}
	return nil
}

// A model is what the store should hold, in plain maps. Its values are replaced, never changed.
type model struct {
	rows map[entity]map[reflect.Type]any
	// linkedAt orders the sources of a target.
	linkedAt map[modelLink]int
	clock    int
	// issued holds every handle that has been given out in this history.
	issued map[entity]bool
}

type modelLink struct {
	source   entity
	relation reflect.Type
}

func newModel() *model {
	return &model{rows: map[entity]map[reflect.Type]any{}, linkedAt: map[modelLink]int{}, issued: map[entity]bool{}}
}

func isPresentation(e entity) bool { return e.Index()>>31 != 0 }

func targetOf(value any) entity {
	switch v := value.(type) {
	case parent:
		return v.Of
	case aim:
		return v.At
	}
	return 0
}

// take replaces one side of the model, simulated or presentation, with that of another.
func (m *model) take(from *model, presentation bool) {
	maps.DeleteFunc(m.rows, func(e entity, _ map[reflect.Type]any) bool { return isPresentation(e) == presentation })
	maps.DeleteFunc(m.issued, func(e entity, _ bool) bool { return isPresentation(e) == presentation })
	for e := range from.issued {
		if isPresentation(e) == presentation {
			m.issued[e] = true
			if row := from.rows[e]; row != nil {
				m.rows[e] = maps.Clone(row)
			}
		}
	}
	for link, at := range from.linkedAt {
		if isPresentation(link.source) == presentation {
			m.linkedAt[link] = at
		}
	}
	m.cleanUp()
}

func (m *model) put(e entity, value any) {
	row, t := m.rows[e], reflect.TypeOf(value)
	if target := targetOf(value); target != 0 && target != targetOf(row[t]) {
		m.clock++
		m.linkedAt[modelLink{e, t}] = m.clock
	}
	row[t] = value
	if needed := requirement(t); needed != nil && row[reflect.TypeOf(needed)] == nil {
		m.put(e, needed)
	}
}

// spawn returns the number of errors that the store should report.
func (m *model) spawn(e entity, values ...any) (reported int) {
	m.rows[e] = map[reflect.Type]any{}
	stranded := false
	for _, value := range values {
		if err := m.checkLink(e, value); errors.Is(err, errRefused) {
			reported++
			if a, ok := value.(aim); ok {
				value = aim{Note: a.Note}
			} else {
				value = parent{}
			}
		} else if err != nil {
			stranded = true
		}
		m.put(e, value)
	}
	if stranded {
		m.cleanUp()
	}
	return reported
}

func (m *model) checkLink(source entity, value any) error {
	target := targetOf(value)
	switch {
	case target == 0:
		return nil
	case m.rows[target] == nil:
		return archetypes.ErrDeadTarget
	case isPresentation(target) && !isPresentation(source):
		return errRefused
	}
	_, owned := value.(parent)
	for above := target; owned && above != 0; above = targetOf(m.rows[above][parentType]) {
		if above == source {
			return errRefused
		}
	}
	return nil
}

func (m *model) add(e entity, value any) error {
	if m.rows[e] == nil {
		return archetypes.ErrInvalidEntity
	}
	err := m.checkLink(e, value)
	if err == nil {
		m.put(e, value)
	}
	return err
}

func (m *model) set(e entity, value any) error {
	if row := m.rows[e]; row != nil && row[reflect.TypeOf(value)] == nil {
		return archetypes.ErrNoComponent
	}
	return m.add(e, value)
}

func (m *model) remove(e entity, t reflect.Type) error {
	if m.rows[e] == nil {
		return archetypes.ErrInvalidEntity
	}
	for other := range m.rows[e] {
		if reflect.TypeOf(requirement(other)) == t {
			return errRefused
		}
	}
	delete(m.rows[e], t)
	return nil
}

func (m *model) despawn(e entity) error {
	if m.rows[e] == nil {
		return archetypes.ErrInvalidEntity
	}
	delete(m.rows, e)
	m.cleanUp()
	return nil
}

func (m *model) cleanUp() {
	dead := func(value any) bool { return targetOf(value) != 0 && m.rows[targetOf(value)] == nil }
	for again := true; again; {
		again = false
		for e, row := range m.rows {
			if dead(row[parentType]) {
				delete(m.rows, e)
				again = true
			} else if dead(row[aimType]) {
				delete(row, aimType)
			}
		}
	}
}

// having returns the entities that a view of t alone should yield, sorted.
func (m *model) having(t reflect.Type) (found []entity) {
	for e, row := range m.rows {
		if row[t] != nil && (t == disabledType || row[disabledType] == nil) {
			found = append(found, e)
		}
	}
	slices.Sort(found)
	return found
}

// sources returns, for each target, what Sources.Of should yield.
func (m *model) sources(relation reflect.Type) map[entity][]entity {
	found := map[entity][]entity{}
	for e, row := range m.rows {
		if target := targetOf(row[relation]); target != 0 {
			found[target] = append(found[target], e)
		}
	}
	rank := func(e entity) int {
		if isPresentation(e) {
			return m.clock + m.linkedAt[modelLink{e, relation}]
		}
		return m.linkedAt[modelLink{e, relation}]
	}
	for _, list := range found {
		slices.SortFunc(list, func(a, b entity) int { return rank(a) - rank(b) })
	}
	return found
}
