package archetypes

import (
	"reflect"

	"github.com/weft-engine/weft/archetypes/internal/codec"
)

// References finds the handles that a world holds to things outside it, such as assets. A handle is a 64-bit integer
// of a type that the caller picks. It looks in components, resources and systems' own state, but not in the keys of maps.
type References struct {
	world    *World
	isHandle func(reflect.Type) bool
	// finders is indexed like the world's components.
	finders []*codec.Finder
	search  codec.Search
}

// NewReferences returns a way to find one kind of handle.
func NewReferences(w *World, isHandle func(reflect.Type) bool) *References {
	return &References{world: w, isHandle: isHandle}
}

// Visit calls visit with each handle other than zero, in either the simulation or the presentation data, and stores
// what it returns. That does not count as a change. No system may be running.
func (r *References) Visit(presentation bool, visit func(handle uint64) uint64) {
	w := r.world
	for _, c := range w.components[len(r.finders):] {
		r.finders = append(r.finders, codec.FinderFor(c.typ, r.isHandle))
	}
	r.search.Visit = visit
	defer r.search.Reset()
	for id, finder := range r.finders {
		c := w.components[id]
		for i := 0; finder != nil && i < len(c.places); i++ {
			if t := w.tables[i]; c.places[i].column != nil && presentation == (t.presentation || c.presentation) {
				r.search.In(finder, c.places[i].base, len(t.entities))
			}
		}
	}
	for _, c := range w.cells {
		if c.present && c.simulated() != presentation {
			r.search.In(r.finders[c.component.id], c.value, 1)
		}
	}
}
