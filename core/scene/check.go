package scene

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/document"
	"github.com/weft-engine/weft/core/schema"
)

// compiled is the population of a file.
type compiled struct {
	// rows is by the entities' places.
	rows  []row
	names map[string]archetypes.Entity
}

type row struct {
	*group
	index int
}

func (p *compiled) component(at slot) reflect.Value {
	if place := uint64(at.entity - archetypes.Placeholder(0)); place < uint64(len(p.rows)) {
		if r := p.rows[place]; slices.Contains(r.types, at.of) {
			return r.Columns[slices.Index(r.types, at.of)].Index(r.index)
		}
	}
	return reflect.Value{}
}

func (p *compiled) named(name string) archetypes.Entity { return p.names[name] }

// runChecks comes once every entity is built.
func (c *compiler) runChecks() {
	all := &compiled{make([]row, len(c.nodes)), map[string]archetypes.Entity{}}
	for _, g := range c.groups {
		for i, place := range g.Entities {
			all.rows[place] = row{g, i}
		}
	}
	for place := range slices.Backward(c.nodes) {
		all.names[c.nodes[place].name()] = archetypes.Placeholder(place)
	}
	s := Subject{Probe: c.loading.Probe, types: c.types, among: all, copies: map[slot]reflect.Value{}}
	for place := 0; place < len(all.rows) && !c.enough(); place++ {
		r := all.rows[place]
		for i, t := range r.types {
			clear(s.copies)
			for _, mistake := range s.Other(archetypes.Placeholder(place)).check(r.Columns[i].Index(r.index)) {
				// Without the entity's name, a mistake in a prefab or another asset reads the same from every scene, and is listed once.
				if warning, cause := splitWarning(mistake); warning {
					c.loading.Warn(c.place(cause, &c.nodes[place], t))
				} else {
					c.fail(c.place(cause, &c.nodes[place], t), "")
				}
			}
		}
	}
}

// place gives a mistake in a component the line of the outermost layer that says most about its field.
func (c *compiler) place(mistake error, n *node, t *Type) error {
	if _, placed := errors.AsType[*document.Error](mistake); placed {
		return mistake
	}
	var path []string
	if field, ok := errors.AsType[*schema.FieldError](mistake); ok {
		path = field.Path
	}
	_, _ = c.gatherEntity(n) // It has worked before.
	best, most := n.first.entity, 0
	for _, g := range c.given {
		if at, steps := schema.Locate(g.value, path); g.of == t && steps >= most && at.Kind() != document.Absent {
			best, most = at, steps
		}
	}
	return best.Errorf("%w", schema.At(mistake, t.Name))
}

// spawned is the population of a world.
type spawned struct {
	world *archetypes.World
	names map[string]archetypes.Entity
}

func (p spawned) component(at slot) reflect.Value {
	if address := archetypes.NewColumn(p.world, at.of.Schema.Go).Address(at.entity, false); address != nil {
		return reflect.NewAt(at.of.Schema.Go, address).Elem()
	}
	return reflect.Value{}
}

func (p spawned) named(name string) archetypes.Entity { return p.names[name] }

// CheckWorld runs the checks on the entities that Startup has spawned, and returns the first few mistakes, each once.
func (h *host) CheckWorld(probe *assets.Probe) []error {
	entities, all := h.simulated(), spawned{h.world, map[string]archetypes.Entity{}}
	for _, e := range slices.Backward(entities) {
		all.names[h.world.Label(e)] = e
	}
	var found problems
	s := Subject{Probe: probe, types: &h.types, among: all, copies: map[slot]reflect.Value{}}
	for _, t := range h.types.list {
		for i := 0; i < len(entities) && !found.enough() && len(h.checks[t.Schema.Go]) > 0; i++ {
			clear(s.copies)
			s.Entity = entities[i]
			value := s.find(t.Schema.Go)
			if !value.IsValid() {
				continue
			}
			for _, mistake := range s.check(value) {
				warning, cause := splitWarning(mistake)
				if _, placed := errors.AsType[*document.Error](cause); !placed {
					whose := "an entity"
					if name := h.world.Label(s.Entity); name != "" {
						whose = fmt.Sprintf("the entity %.60q", name)
					}
					cause = fmt.Errorf("%s that Startup spawns: %w", whose, schema.At(cause, t.Name))
				}
				if warning {
					cause = assets.Warning{Err: cause}
				}
				found.fail(cause, "")
			}
		}
	}
	return found.listed
}
