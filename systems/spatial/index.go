package spatial

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/spatial/internal/grid"
	"github.com/weft-engine/weft/systems/transform"
)

// caches holds two for each tracked type, since simulation must not see presentation entities.
type caches struct{ byType map[cacheKey]any }

type cacheKey struct {
	typ       reflect.Type
	simulated bool
}

// A cache is shared by every system that takes its index. Those that run at once only read what it is made from,
// so the first of them to ask rebuilds it, and the others find it current.
type cache[T any] struct {
	mutex            sync.Mutex
	grid             Grid[T]
	members, parents archetypes.Version
	hasChildren      bool
	points           []geom.Vec2
}

// Index is the system parameter for the index of T. It declares reads of T and of the transform components.
type Index[T any] struct {
	cache   *cache[T]
	members *archetypes.Query[members[T]]
	// transforms covers whatever can move a child.
	transforms *archetypes.Query[transforms]
	global     *transform.Global
}

type members[T any] struct {
	Entity   []archetypes.Entity
	Value    []T                  `weft:"read"`
	Position []transform.Position `weft:"read"`
	Parent   []transform.Parent   `weft:"read,optional"`
}

type transforms struct {
	Position []transform.Position  `weft:"read,optional"`
	Rotation []transform.Rotation  `weft:"read,optional"`
	Scale    []transform.Scale     `weft:"read,optional"`
	Parent   []transform.Parent    `weft:"read,optional"`
	Disabled []archetypes.Disabled `weft:"optional"`
}

// Bind implements [archetypes.Binder].
func (x *Index[T]) Bind(s *archetypes.Scope) {
	t := reflect.TypeFor[T]()
	if all := archetypes.Resource[caches](s.World()); all != nil {
		x.cache, _ = all.byType[cacheKey{t, s.Role() == archetypes.Simulating}].(*cache[T])
	}
	if x.cache == nil {
		panic(fmt.Errorf("there is no index of %s; add spatial.Package to Needs, and call spatial.Track", t))
	}
	x.members, x.transforms = archetypes.NewQuery[members[T]](s), archetypes.NewQuery[transforms](s)
	x.global = transform.NewGlobal(s)
}

// Current returns the entities where they are now, in the world; those that are disabled, or whose position is not finite,
// are left out. It rebuilds the index if anything in it has changed. The result is a copy, so the system can go on to move
// the entities or change their T. It is valid until the system returns or calls Current again: call it once, before
// any loop.
func (x *Index[T]) Current() *Grid[T] {
	c := x.cache
	c.mutex.Lock()
	defer c.mutex.Unlock()
	changed, hadChildren := x.members.ChangedSince(&c.members), c.hasChildren
	if hadChildren && x.transforms.ChangedSince(&c.parents) || changed {
		x.rebuild()
	}
	if c.hasChildren && !hadChildren {
		// Or else the next system to ask would rebuild the grid again, while this one reads it.
		x.transforms.ChangedSince(&c.parents)
	}
	return &c.grid
}

func (x *Index[T]) rebuild() {
	c, g := x.cache, &x.cache.grid
	c.points, c.hasChildren = c.points[:0], false
	for table := range x.members.Tables() {
		if table.Parent == nil {
			c.points = append(c.points, geom.Vectors(table.Position)...)
			continue
		}
		c.hasChildren = true
		for _, e := range table.Entity {
			pose, _ := x.global.Of(e)
			c.points = append(c.points, pose.Position)
		}
	}
	g.cells.Build(c.points, g.cellSize)
	g.items = slices.Grow(g.items[:0], len(c.points))[:g.cells.Len]
	g.points = slices.Grow(g.points[:0], len(c.points))[:g.cells.Len]
	ranks, points := g.cells.Ranks, c.points
	for table := range x.members.Tables() {
		for i, e := range table.Entity {
			if rank := ranks[i]; rank != grid.Skipped {
				g.items[rank] = Item[T]{Value: table.Value[i], Position: points[i], Entity: e}
				g.points[rank] = points[i]
			}
		}
		ranks, points = ranks[len(table.Entity):], points[len(table.Entity):]
	}
}
