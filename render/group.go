package render

import (
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/render/internal/order"
	"github.com/weft-engine/weft/systems/transform"
)

// SortGroup draws its entity and all its descendants as one thing, such as a character made of parts. The group takes
// one place in the order, and the z of its members counts only among themselves. Groups can nest.
type SortGroup struct {
	Z     float32 `doc:"The whole group's place in the order; higher is in front."`
	YSort bool    `doc:"Sorts the group by its entity's height among others at the same z; lower is in front."`
}

// Backing makes whatever an entity with a [SortGroup] draws itself lie behind all its descendants, whatever its z.
type Backing struct{}

// A Group is a sorting group, for this frame. The zero Group is none.
type Group struct {
	number int
	// layer is for the members that have none of their own.
	layer   Layer
	backing archetypes.Entity
}

// Layer returns the layer of a member whose own is the given one.
func (g Group) Layer(own Layer) Layer {
	if own == (Layer{}) {
		return g.layer
	}
	return own
}

// Groups is the parameter through which a [System] that fills a [List] finds sorting groups.
type Groups struct {
	grouping *grouping
	parents  *archetypes.Reader[transform.Parent]
}

// Bind implements [archetypes.Binder].
func (g *Groups) Bind(s *archetypes.Scope) {
	g.grouping, g.parents = &archetypes.ReadResource[Frame](s).queue.grouping, archetypes.NewReader[transform.Parent](s)
}

// Changed reports whether any group, or who is in one, has changed since the last frame. If so, every shown item whose
// entity has a transform.Parent or a [SortGroup] must be shown again.
func (g *Groups) Changed() bool { return g.grouping.changed }

// Of returns the innermost group that an entity is in.
func (g *Groups) Of(e archetypes.Entity) Group {
	for len(g.grouping.groups) > 0 && e != 0 {
		if number := g.grouping.numberOf(e); number != 0 {
			return g.grouping.found[number-1]
		}
		parent, _ := g.parents.Get(e)
		e = parent.Entity
	}
	return Group{}
}

// grouping lists the frame's groups, each after the one around it.
type grouping struct {
	groups   []order.Group
	entities []archetypes.Entity
	// found holds what Of returns for each, and before the same for the last frame.
	found, before []Group
	// numbers holds each group's position plus one, by presentation or not, then by index. Old entries are left in it.
	numbers [2][]int32
	changed bool
	links   archetypes.Version
}

type groupRow struct {
	Entity  archetypes.Entity
	Group   *SortGroup `weft:"read"`
	Layer   *Layer     `weft:"read,optional"`
	Backing *Backing   `weft:"read,optional"`
	// The children of a disabled entity are still drawn, so it still holds them together.
	Disabled *archetypes.Disabled `weft:"optional"`
}

type linkColumns struct {
	Parent   []transform.Parent    `weft:"read"`
	Disabled []archetypes.Disabled `weft:"optional"`
}

// groupSource is what groups are made from.
type groupSource struct {
	rows    *archetypes.Rows[groupRow]
	parents *archetypes.Reader[transform.Parent]
	links   *archetypes.Query[linkColumns]
	global  *transform.Global
}

func (g *groupSource) Bind(s *archetypes.Scope) {
	g.rows, g.parents = archetypes.NewRows[groupRow](s), archetypes.NewReader[transform.Parent](s)
	g.links, g.global = archetypes.NewQuery[linkColumns](s), transform.NewGlobal(s)
}

func findGroups(f *Frame, from *groupSource) {
	g := &f.queue.grouping
	g.groups, g.entities = g.groups[:0], g.entities[:0]
	g.found, g.before = g.before[:0], g.found
	for row := range from.rows.All() {
		g.add(row, from)
	}
	g.changed = f.queue.order.SetGroups(g.groups) || !slices.Equal(g.found, g.before)
	if len(g.groups) > 0 && from.links.ChangedSince(&g.links) {
		g.changed = true
	}
}

func (g *grouping) numberOf(e archetypes.Entity) int {
	numbers, slot := g.numbers[e.Index()>>31], int(e.Index()<<1>>1)
	if slot < len(numbers) {
		if n := int(numbers[slot]); n > 0 && n <= len(g.entities) && g.entities[n-1] == e {
			return n
		}
	}
	return 0
}

// add returns a group's position, listing it and those around it if need be.
func (g *grouping) add(row groupRow, from *groupSource) int {
	e := row.Entity
	if number := g.numberOf(e); number != 0 {
		return number - 1
	}
	group, depth := order.Group{Parent: order.NoGroup}, Z(row.Group.Z)
	if row.Group.YSort {
		pose, _ := from.global.Of(e)
		depth = depth.SortedByY(pose.Position.Y)
	}
	group.Place = order.Place{Key: uint64(depth), Tie: e.Index()}
	for above, _ := from.parents.Get(e); above.Entity != 0; above, _ = from.parents.Get(above.Entity) {
		if outer, ok := from.rows.Get(above.Entity); ok {
			group.Parent = g.add(outer, from)
			break
		}
	}
	found := Group{number: len(g.groups) + 1}
	if group.Parent != order.NoGroup {
		found.layer = g.found[group.Parent].layer
	}
	if row.Layer != nil {
		found.layer = found.Layer(*row.Layer)
	}
	if row.Backing != nil {
		found.backing = e
	}
	g.groups, g.entities, g.found = append(g.groups, group), append(g.entities, e), append(g.found, found)
	numbers, slot := &g.numbers[e.Index()>>31], int(e.Index()<<1>>1)
	if slot >= len(*numbers) {
		*numbers = append(*numbers, make([]int32, slot+1-len(*numbers))...)
	}
	(*numbers)[slot] = int32(len(g.groups))
	return len(g.groups) - 1
}
