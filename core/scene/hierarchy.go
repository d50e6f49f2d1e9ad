package scene

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/document"
)

// checkHierarchies refuses the links that the world would, while there is still a line to name.
func (c *compiler) checkHierarchies() {
	for _, t := range c.types.list {
		if !t.facts.Owned {
			continue
		}
		place, problem := checkHierarchy(c.owners(t))
		if problem == "" {
			continue
		}
		n, what := &c.nodes[place], cmp.Or(t.facts.Key, t.Name)
		var last document.Value
		for l := range n.layers {
			last = cmp.Or(l.entity, last)
		}
		c.fail(last.Errorf("its %s %s", what, problem), n.name())
	}
}

// checkHierarchy takes the place of each entity's owner, or -1.
func checkHierarchy(owners []int) (place int, problem string) {
	// A root has depth 1. Zero is not yet known, and -1 is on the chain being followed.
	depths := make([]int, len(owners))
	var chain []int
	for at := range owners {
		for chain = chain[:0]; at >= 0 && depths[at] == 0; at = owners[at] {
			depths[at], chain = -1, append(chain, at)
		}
		depth := 0
		if at >= 0 {
			depth = depths[at]
		}
		if depth < 0 {
			return at, "leads round in a cycle, back to this entity"
		}
		for _, place := range slices.Backward(chain) {
			if depth++; depth > archetypes.MaxDepth+1 {
				return place, fmt.Sprintf("makes the hierarchy more than %d deep", archetypes.MaxDepth)
			}
			depths[place] = depth
		}
	}
	return 0, ""
}

// owners returns nothing if no entity has the relation.
func (c *compiler) owners(t *Type) (owners []int) {
	for _, g := range c.groups {
		column := slices.Index(g.types, t)
		if column >= 0 && owners == nil {
			owners = slices.Repeat([]int{-1}, len(c.nodes))
		}
		for row := 0; column >= 0 && row < len(g.Entities); row++ {
			if owner := t.owner(g.Columns[column].Index(row)); owner <= archetypes.Placeholder(len(owners)-1) {
				owners[g.Entities[row]] = int(owner) - int(archetypes.Placeholder(0))
			}
		}
	}
	return owners
}
