// Package upkeep keeps entities that are made from a map's solids in step with its tiles.
//
// All that it remembers is simulated, so a restore takes that back along with the entities. Each chunk's entity holds a digest
// of its contents, so those from a dump are kept, and not made again.
package upkeep

import (
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/solids"
	"github.com/weft-engine/weft/systems/transform"
)

// A Recipe is a component that asks for entities of type E.
type Recipe[R, E any] interface {
	// Filters says what the merger picks.
	Filters(*R) []solids.Filter
	// Make returns the entities of one chunk.
	Make(*R, *solids.Merger, tilemap.Chunk) []E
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
	recipe   Recipe[R, E]
	outside  *tilemap.Reader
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
	k := &Keeper[R, E]{recipe: recipe}
	r.BetweenTicks(func(w *archetypes.World) error {
		if k.outside == nil {
			k.outside = &tilemap.NewTiles(w).Reader
		}
		k.Update(w, k.outside)
		return nil
	})
	return k
}

// Update makes the chunks of each map again where its tiles have changed.
func (k *Keeper[R, E]) Update(w *archetypes.World, maps *tilemap.Reader) {
	if k.rows == nil {
		k.rows, k.seen, k.chunks = archetypes.NewRows[row[R]](w), archetypes.NewAccessor[seen[R]](w), archetypes.NewReader[chunk[R]](w)
		k.disabled, k.children = archetypes.NewReader[archetypes.Disabled](w), archetypes.NewSources[transform.Parent](w)
	}
	k.maps = k.maps[:0]
	for r := range k.rows.All() {
		k.maps = append(k.maps, r.Entity)
	}
	for _, e := range k.maps {
		// An observer can have despawned it.
		if r, alive := k.rows.Get(e); alive {
			k.update(w, maps, r)
		}
	}
}

func (k *Keeper[R, E]) update(w *archetypes.World, maps *tilemap.Reader, r row[R]) {
	v, ok := tilemap.View{}, r.Recipe != nil && r.Disabled == nil
	if ok {
		v, ok = maps.Of(r.Entity)
	}
	if !ok {
		if !r.Seen.idle {
			k.clear(w, r.Entity, r.Disabled != nil)
		}
		return
	}
	k.state, k.options.Recipe, k.options.At = *r.Seen, *r.Recipe, transform.Position{}
	if r.Map.Centered {
		k.options.At = transform.Position(v.Level.Bounds.Center().Scale(-1))
	}
	sum, all := k.digester.Sum(&k.options), false
	k.changes, all = k.state.watcher.Changes(k.changes[:0], v)
	if all = all || sum != k.state.recipe; !all && len(k.changes) == 0 {
		return
	}
	k.state.recipe, k.state.idle = sum, false
	_ = k.seen.Set(r.Entity, k.state) // The row has one.
	filters := k.recipe.Filters(&k.options.Recipe)
	for i := 0; all && i < len(filters); i++ {
		if err := filters[i].Check(v.Level); err != nil {
			w.Report(fmt.Errorf("the %T of %s: %w", k.options.Recipe, w.Label(r.Entity), err))
		}
	}
	k.rebuild(w, r.Entity, solids.NewMerger(v, filters...), all)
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

func (k *Keeper[R, E]) rebuild(w *archetypes.World, e archetypes.Entity, m *solids.Merger, all bool) {
	due, old := m.Touched(k.changes), map[tilemap.Chunk]archetypes.Entity{}
	if all {
		due = m.Chunks()
	}
	wanted := make(map[tilemap.Chunk]bool, len(due))
	for _, c := range due {
		wanted[c] = true
	}
	for _, child := range slices.Collect(k.children.Of(e)) {
		c, ok := k.chunks.Get(child)
		if at := (tilemap.Chunk{X: c.X, Y: c.Y}); ok && wanted[at] && old[at] == 0 {
			old[at] = child
		} else if ok && all {
			_ = w.Despawn(child) // It is alive.
		}
	}
	for _, c := range due {
		contents := struct {
			Made []E
			At   transform.Position
		}{k.recipe.Make(&k.options.Recipe, m, c), k.options.At}
		now := chunk[R]{c.X, c.Y, fmt.Sprintf("%016x", k.digester.Sum(&contents))}
		if was, ok := k.chunks.Get(old[c]); was == now {
			continue
		} else if ok {
			_ = w.Despawn(old[c]) // It is alive.
		}
		if len(contents.Made) > 0 {
			parent := transform.Parent{Entity: w.Spawn(now, contents.At, transform.Parent{Entity: e})}
			for _, made := range contents.Made {
				k.recipe.Spawn(w, made, parent)
			}
		}
	}
}
