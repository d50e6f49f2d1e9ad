package upkeep

import (
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/packages/tilemap"
	"github.com/weft-engine/weft/packages/tilemap/internal/outline"
	"github.com/weft-engine/weft/packages/tilemap/solids"
	"github.com/weft-engine/weft/systems/transform"
)

// A memory is a map as it was at the last update. It is outside the simulation, and only saves work: with none that fits,
// as just after a restore, all the chunks around an edit are worked out, and the same ones turn out to differ.
type memory struct {
	view    tilemap.View
	recipe  uint64
	filters []solids.Filter
	merger  *outline.Merger
	// entities is nil until it is needed.
	entities map[tilemap.Chunk]archetypes.Entity
}

func (k *Keeper[R, E]) remember(maps *tilemap.Tiles, e archetypes.Entity, recipe uint64) *memory {
	m := &memory{recipe: recipe, filters: k.recipe.Filters(&k.options.Recipe)}
	// The game can change the component's lists in place.
	for i, f := range m.filters {
		m.filters[i] = solids.Filter{Layers: slices.Clone(f.Layers), Marks: slices.Clone(f.Marks), Values: slices.Clone(f.Values), Form: f.Form}
	}
	m.view, _ = maps.Keep(e)
	m.merger, k.memories[e] = outline.NewMerger(m.view, m.filters...), m
	return m
}

// prune leaves one entity at most for each of some chunks, and none for any other.
func (k *Keeper[R, E]) prune(w *archetypes.World, e archetypes.Entity, chunks []tilemap.Chunk) {
	vacant := make(map[tilemap.Chunk]bool, len(chunks))
	for _, c := range chunks {
		vacant[c] = true
	}
	for _, child := range slices.Collect(k.children.Of(e)) {
		if c, ok := k.chunks.Get(child); ok && vacant[c.at()] {
			delete(vacant, c.at())
		} else if ok {
			_ = w.Despawn(child) // It is alive.
		}
	}
}

func (c chunk[R]) at() tilemap.Chunk { return tilemap.Chunk{X: c.X, Y: c.Y} }

// find returns a chunk's entity, or none. The same tiles give the same chunks, but after a restore their entities can be others.
func (k *Keeper[R, E]) find(e archetypes.Entity, m *memory, at tilemap.Chunk) archetypes.Entity {
	known := m.entities[at]
	c, ok := k.chunks.Get(known)
	if parent, _ := k.parents.Get(known); m.entities != nil && (known == 0 || ok && c.at() == at && parent.Entity == e) {
		return known
	}
	m.entities = map[tilemap.Chunk]archetypes.Entity{}
	for child := range k.children.Of(e) {
		if c, ok := k.chunks.Get(child); ok {
			m.entities[c.at()] = child
		}
	}
	return m.entities[at]
}

func (k *Keeper[R, E]) rebuild(w *archetypes.World, e archetypes.Entity, m *memory, due []tilemap.Chunk) {
	k.Merged += len(due)
	for _, c := range due {
		contents := struct {
			Made []E
			At   transform.Position
		}{k.recipe.Make(&k.options.Recipe, m.merger, c), k.options.At}
		old, now := k.find(e, m, c), chunk[R]{c.X, c.Y, fmt.Sprintf("%016x", k.digester.Sum(&contents))}
		if was, ok := k.chunks.Get(old); was == now {
			continue
		} else if ok {
			_ = w.Despawn(old) // It is alive.
		}
		if delete(m.entities, c); len(contents.Made) > 0 {
			m.entities[c] = w.Spawn(now, contents.At, transform.Parent{Entity: e})
			for _, made := range contents.Made {
				k.recipe.Spawn(w, made, transform.Parent{Entity: m.entities[c]})
			}
		}
	}
}
