package scene

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
)

// checkHierarchies refuses the links that the world would, while there is still a line to name.
func (c *compiler) checkHierarchies() error {
	for _, t := range c.types.list {
		if !t.Owned {
			continue
		}
		// Both hold one more than the real number, so that zero is none.
		owners, depths := c.owners(t), make([]int, len(c.nodes))
		var chain []int
		for start := range owners {
			chain = chain[:0]
			at := start + 1
			for ; at != 0 && depths[at-1] == 0; at = owners[at-1] {
				depths[at-1], chain = -1, append(chain, at-1)
			}
			depth := 0
			if at != 0 {
				depth = depths[at-1]
			}
			if depth < 0 {
				return c.hierarchyError(t, at-1, "leads round in a cycle, back to this entity")
			}
			for _, place := range slices.Backward(chain) {
				if depth++; depth > archetypes.MaxDepth+1 {
					return c.hierarchyError(t, place, fmt.Sprintf("makes the hierarchy more than %d deep", archetypes.MaxDepth))
				}
				depths[place] = depth
			}
		}
	}
	return nil
}

// owners returns the placeholder that each entity's relation holds, or nothing if no entity has the relation.
func (c *compiler) owners(t *Type) (owners []int) {
	field := 0
	for t.Schema.Go.Field(field).Type != reflect.TypeFor[archetypes.Entity]() {
		field++
	}
	for _, g := range c.groups {
		column := slices.Index(g.types, t)
		if column >= 0 && owners == nil {
			owners = make([]int, len(c.nodes))
		}
		for row := 0; column >= 0 && row < len(g.Entities); row++ {
			if owner := g.Columns[column].Index(row).Field(field).Uint(); owner <= uint64(len(owners)) {
				owners[g.Entities[row]] = int(owner)
			}
		}
	}
	return owners
}

func (c *compiler) hierarchyError(t *Type, place int, problem string) error {
	what := t.Name
	if t.Key != "" {
		what = t.Key
	}
	return c.label(place, c.nodes[place].last().entity.Errorf("its %s %s", what, problem))
}
