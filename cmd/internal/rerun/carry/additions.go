package carry

import (
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
)

// additions holds what Startup has made of the types that the last build lacked. A restore alone would lose it,
// and the system that came with the type would find nothing to work on.
type additions struct {
	resources  []resource
	components []component
}

type resource struct{ place, value reflect.Value }

// A component goes to the entity of that name, or with no name, to that handle.
type component struct {
	entity archetypes.Entity
	name   core.Name
	value  any
}

func (c *carrier) additions(w *archetypes.World, last label) (a additions) {
	fresh := map[reflect.Type]bool{}
	for _, t := range c.registry.Types {
		if t.Presentation || slices.Contains(last.Types, t.Name) {
			continue
		}
		switch t.Kind {
		case core.ComponentType:
			fresh[t.Type.Go] = true
		case core.ResourceType:
			value := reflect.New(t.Type.Go).Elem()
			value.Set(t.Resource())
			a.resources = append(a.resources, resource{t.Resource(), value})
		}
	}
	if len(fresh) == 0 {
		return a
	}
	named := byName(w)
	for _, e := range simulated(w) {
		values := w.Components(e)
		name, _ := find[core.Name](values)
		if named[name] != e {
			name = ""
		}
		for _, value := range values {
			// Once Startup spawns more or fewer, a handle may be that of another entity.
			if fresh[reflect.TypeOf(value)] && (name != "" || c.spawned == last.Spawned) {
				a.components = append(a.components, component{e, name, value})
			}
		}
	}
	return a
}

func (a additions) apply(w *archetypes.World) (problems []error) {
	for _, r := range a.resources {
		r.place.Set(r.value)
	}
	if len(a.components) == 0 {
		return nil
	}
	named := byName(w)
	for _, c := range a.components {
		if c.name != "" {
			c.entity = named[c.name]
		}
		if w.Alive(c.entity) {
			problems = append(problems, w.Add(c.entity, c.value))
		}
	}
	return problems
}

// byName has the zero handle for a name that several entities share.
func byName(w *archetypes.World) map[core.Name]archetypes.Entity {
	named := map[core.Name]archetypes.Entity{}
	for _, e := range simulated(w) {
		if name, ok := find[core.Name](w.Components(e)); ok {
			if _, taken := named[name]; taken {
				e = 0
			}
			named[name] = e
		}
	}
	return named
}

func simulated(w *archetypes.World) (entities []archetypes.Entity) {
	shown := archetypes.NewReader[archetypes.Presentation](w)
	for e := range w.Entities() {
		if !shown.Has(e) {
			entities = append(entities, e)
		}
	}
	return entities
}

func find[T any](values []any) (found T, ok bool) {
	for _, value := range values {
		if found, ok = value.(T); ok {
			break
		}
	}
	return found, ok
}
