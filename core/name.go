package core

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
)

// Name is the component that names an entity, in scenes and for [Names]. Names need not be unique.
type Name string

// Names is the system parameter that finds entities by name. It is for one goroutine at a time.
type Names struct {
	named   *archetypes.Query[named]
	reader  *archetypes.Reader[Name]
	version archetypes.Version
	// scans counts the searches since the last change. Once there are enough, it pays to build the index.
	scans int
	index map[Name]archetypes.Entity
}

type named struct {
	Entity   []archetypes.Entity
	Name     []Name                `weft:"read"`
	Disabled []archetypes.Disabled `weft:"optional"`
}

const scansBeforeIndex = 16

// NewNames returns a way to find the entities of a world, for use outside a system.
func NewNames(from archetypes.Source) *Names {
	return &Names{named: archetypes.NewQuery[named](from), reader: archetypes.NewReader[Name](from), index: map[Name]archetypes.Entity{}}
}

// Bind implements [archetypes.Binder].
func (n *Names) Bind(s *archetypes.Scope) { *n = *NewNames(s) }

// Describe returns what a message calls an entity: `entity "hero" (3v1)`, or with no name `entity 3v1`.
func (n *Names) Describe(e archetypes.Entity) string {
	if name, _ := n.reader.Get(e); name != "" {
		return fmt.Sprintf("entity %.60q (%v)", name, e)
	}
	return "entity " + e.String()
}

// Find returns the entity with a name, disabled or not; of several, the one with the lowest index.
// It reports false if there is none.
func (n *Names) Find(name Name) (archetypes.Entity, bool) {
	if n.named.ChangedSince(&n.version) {
		n.scans = 0
	}
	if n.scans < scansBeforeIndex {
		n.scans++
		return n.scan(name)
	}
	if n.scans == scansBeforeIndex {
		n.scans++
		clear(n.index)
		for c := range n.named.Tables() {
			for i, name := range c.Name {
				n.index[name] = lower(n.index[name], c.Entity[i])
			}
		}
	}
	e := n.index[name]
	return e, e != 0
}

func (n *Names) scan(name Name) (found archetypes.Entity, ok bool) {
	for c := range n.named.Tables() {
		for i := range c.Name {
			if c.Name[i] == name {
				found = lower(found, c.Entity[i])
			}
		}
	}
	return found, found != 0
}

func lower(best, e archetypes.Entity) archetypes.Entity {
	if best == 0 || e.Index() < best.Index() {
		return e
	}
	return best
}
