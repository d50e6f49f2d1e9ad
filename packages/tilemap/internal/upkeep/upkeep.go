// Package upkeep keeps entities that are made from a map's solids in step with its tiles.
//
// What it has seen is simulated, so a restore takes that back along with the entities. Each chunk's entity holds a digest
// of its contents, so those from a dump are kept, and not made again.
package upkeep

import (
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/outline"
	"github.com/weft-engine/weft/packages/tilemap/solids"
	"github.com/weft-engine/weft/systems/transform"
)

// A Recipe is a component that asks for entities of type E.
type Recipe[R, E any] interface {
	// Filters says what the merger picks.
	Filters(*R) []solids.Filter
	// Make returns the entities of one chunk.
	Make(*R, *outline.Merger, tilemap.Chunk) []E
	Spawn(w *archetypes.World, e E, parent transform.Parent)
}

// chunk is on a child of the map, whose own children are the entities of one chunk.
type chunk[R any] struct {
	X   int32  `weft:"readonly" doc:"In chunks, from the left."`
	Y   int32  `weft:"readonly" doc:"In chunks, from the top."`
	Sum string `weft:"readonly" doc:"A digest of what is under it."`
}

// seen is what a map was like when its chunks were last made.
type seen[R any] struct {
	watcher tilemap.Watcher
	recipe  uint64
	// idle is set while there are no chunks, for want of a recipe or of an enabled map.
	idle bool
}

type row[R any] struct {
	Entity   archetypes.Entity
	Seen     *seen[R]             `weft:"read"`
	Recipe   *R                   `weft:"read,optional"`
	Map      *tilemap.Map         `weft:"read,optional"`
	Disabled *archetypes.Disabled `weft:"read,optional"`
	_        archetypes.Without[archetypes.Presentation]
}

// A Keeper looks after the maps that have an R.
type Keeper[R, E any] struct {
	// Merged counts the chunks that have been worked out.
	Merged int

	recipe   Recipe[R, E]
	outside  *tilemap.Tiles
	memories map[archetypes.Entity]*memory
	parents  *archetypes.Reader[transform.Parent]
	rows     *archetypes.Rows[row[R]]
	seen     *archetypes.Accessor[seen[R]]
	chunks   *archetypes.Reader[chunk[R]]
	disabled *archetypes.Reader[archetypes.Disabled]
	children *archetypes.Sources[transform.Parent]
	digester Digester
	maps     []archetypes.Entity
	changes  []tilemap.Change
	// These are here so that taking their addresses allocates nothing.
	options struct {
		Recipe R
		At     transform.Position
	}
	state seen[R]
}

// Register adds the components that go with R, and the work between ticks.
func Register[R, E any](r *core.Registrar, recipe Recipe[R, E]) *Keeper[R, E] {
	core.Component[chunk[R]](r, core.Named("Chunk"), core.Doc("Holds what has been made from one chunk of its parent's tiles."))
	core.Component[seen[R]](r, core.Named("Seen"), core.Doc("What a map's tiles were when they were last merged."), core.Unsaved(), core.Hidden())
	core.Require[R, seen[R]](r)
	k := &Keeper[R, E]{recipe: recipe, memories: map[archetypes.Entity]*memory{}}
	r.BetweenTicks(func(w *archetypes.World) error {
		if k.outside == nil {
			k.outside = tilemap.NewTiles(w)
		}
		k.Update(w, k.outside)
		return nil
	})
	return k
}

// Update makes the chunks of each map again where its tiles have changed.
func (k *Keeper[R, E]) Update(w *archetypes.World, maps *tilemap.Tiles) {
	if k.rows == nil {
		k.rows, k.seen, k.chunks = archetypes.NewRows[row[R]](w), archetypes.NewAccessor[seen[R]](w), archetypes.NewReader[chunk[R]](w)
		k.disabled, k.children = archetypes.NewReader[archetypes.Disabled](w), archetypes.NewSources[transform.Parent](w)
		k.parents = archetypes.NewReader[transform.Parent](w)
	}
	k.maps = k.maps[:0]
	for r := range k.rows.All() {
		k.maps = append(k.maps, r.Entity)
	}
	for e := range k.memories {
		if _, alive := k.rows.Get(e); !alive {
			delete(k.memories, e)
		}
	}
	for _, e := range k.maps {
		// An observer can have despawned it.
		if r, alive := k.rows.Get(e); alive {
			k.update(w, maps, r)
		}
	}
}

func (k *Keeper[R, E]) update(w *archetypes.World, maps *tilemap.Tiles, r row[R]) {
	v, ok := tilemap.View{}, r.Recipe != nil && r.Disabled == nil
	if ok {
		v, ok = maps.Of(r.Entity)
	}
	if !ok {
		if delete(k.memories, r.Entity); !r.Seen.idle {
			k.clear(w, r.Entity, r.Disabled != nil)
		}
		return
	}
	k.state, k.options.Recipe, k.options.At = *r.Seen, *r.Recipe, transform.Position{}
	if r.Map.Centered {
		k.options.At = transform.Position(v.Level.Bounds.Center().Scale(-1))
	}
	sum, all, before := k.digester.Sum(&k.options), false, k.memories[r.Entity]
	if before != nil && (before.recipe != sum || before.view.Level != v.Level || !k.state.watcher.Saw(before.view)) {
		before = nil
	}
	k.changes, all = k.state.watcher.Changes(k.changes[:0], v)
	if all = all || sum != k.state.recipe; !all && len(k.changes) == 0 {
		if before == nil {
			k.remember(maps, r.Entity, sum)
		}
		return
	}
	k.state.recipe, k.state.idle = sum, false
	_ = k.seen.Set(r.Entity, k.state) // The row has one.
	now := k.remember(maps, r.Entity, sum)
	switch {
	case all:
		for i := range now.filters {
			if err := outline.Check(&now.filters[i], v.Level, v.Source); err != nil {
				w.Report(fmt.Errorf("the %T of %s: %w", k.options.Recipe, w.Label(r.Entity), err))
			}
		}
		due := now.merger.Chunks()
		k.prune(w, r.Entity, due)
		k.rebuild(w, r.Entity, now, due)
	case before == nil:
		k.rebuild(w, r.Entity, now, now.merger.Touched(k.changes))
	default:
		now.entities = before.entities
		k.rebuild(w, r.Entity, now, now.merger.Altered(before.merger, k.changes, func(m *outline.Merger, c tilemap.Chunk) uint64 {
			made := k.recipe.Make(&k.options.Recipe, m, c)
			return k.digester.Sum(&made)
		}))
	}
}

// clear spares the chunks that were disabled along with their map, as those of a suspended scene are.
func (k *Keeper[R, E]) clear(w *archetypes.World, e archetypes.Entity, disabled bool) {
	_ = k.seen.Set(e, seen[R]{idle: true}) // The row has one.
	for _, child := range slices.Collect(k.children.Of(e)) {
		if k.chunks.Has(child) && (!disabled || !k.disabled.Has(child)) {
			_ = w.Despawn(child) // It is alive.
		}
	}
}
