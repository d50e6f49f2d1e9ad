package tilemap

import (
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/systems/transform"
)

// Reader is the system parameter that reads maps, edits included, in any phase. Outside PreRender it waits for a
// source that is not loaded.
type Reader struct {
	sources    assets.Of[Source]
	maps       *archetypes.Reader[Map]
	states     *archetypes.Reader[State]
	poses      *transform.Global
	presenting bool
}

// Bind implements [archetypes.Binder].
func (r *Reader) Bind(s *archetypes.Scope) {
	r.sources.Bind(s)
	r.bind(s)
	r.presenting = s.Role() == archetypes.Presenting
}

func (r *Reader) bind(from archetypes.Source) {
	r.maps, r.states, r.poses = archetypes.NewReader[Map](from), archetypes.NewReader[State](from), transform.NewGlobal(from)
}

// A View is a map as it is now. It is valid until the map is next edited, and for one run of a system at most.
type View struct {
	Entity archetypes.Entity
	Source *Source
	Level  *Level
	// Pose takes the level's points to the world.
	Pose transform.Pose

	edits Edits
}

// Of returns an entity's map. It reports false if there is none, or if its source or its level is missing.
func (r *Reader) Of(e archetypes.Entity) (View, bool) {
	m, ok := r.maps.Get(e)
	if !ok || m.Source == 0 {
		return View{}, false
	}
	v := View{Entity: e}
	if v.Source = r.sources.Get(m.Source); v.Source == nil && !r.presenting {
		v.Source, _ = r.sources.Wait(m.Source) // The library reports a failure.
	}
	if v.Source == nil || v.Source.Check() != nil {
		return View{}, false
	}
	if v.Level = v.Source.Level(m.Level); v.Level == nil {
		return View{}, false
	}
	state, _ := r.states.Get(e)
	pose, _ := r.poses.Of(e)
	v.edits, v.Pose = state.of(&m).Edits, m.pose(pose, v.Level)
	return v, true
}

func (m *Map) pose(of transform.Pose, level *Level) transform.Pose {
	if m.Centered {
		of.Position = of.Apply(level.Bounds.Center().Scale(-1))
	}
	return of
}

// explain says why [Reader.Of] has failed.
func (r *Reader) explain(e archetypes.Entity) error {
	m, ok := r.maps.Get(e)
	if !ok {
		return fmt.Errorf("entity %v has no tilemap.Map", e)
	}
	source, err := r.sources.Wait(m.Source)
	if err != nil {
		return err
	} else if err := source.Check(); err != nil {
		return fmt.Errorf("%s: %w", r.sources.Path(m.Source), err)
	}
	var names []string
	for _, level := range source.Levels {
		names = append(names, level.Name)
	}
	return fmt.Errorf("%s has no level %.60q%s", r.sources.Path(m.Source), m.Level, schema.Suggest(m.Level, names))
}

// Layer returns one layer of an entity's map, as [View.Layer] does, or says why it cannot.
func (r *Reader) Layer(e archetypes.Entity, name string) (LayerView, error) {
	v, ok := r.Of(e)
	if !ok {
		return LayerView{}, r.explain(e)
	} else if l, ok := v.Layer(name); ok {
		return l, nil
	}
	var names []string
	for _, l := range v.Level.Layers {
		names = append(names, l.Name)
	}
	return LayerView{}, fmt.Errorf("the map has no layer %.60q%s", name, schema.Suggest(name, names))
}

// Layer returns the layer with a name, or for none the first, and whether there is one.
func (v View) Layer(name string) (LayerView, bool) {
	at := slices.IndexFunc(v.Level.Layers, func(l *Layer) bool { return l.Name == name })
	if at < 0 && (name != "" || len(v.Level.Layers) == 0) {
		return LayerView{}, false
	}
	return v.LayerAt(max(at, 0)), true
}

// LayerAt returns a layer by its index in the level.
func (v View) LayerAt(index int) LayerView {
	l := LayerView{Layer: v.Level.Layers[index], Source: v.Source, Pose: v.Pose, edits: v.edits}
	l.Pose.Position = v.Pose.Apply(l.Offset)
	return l
}

// A LayerView is a layer of a [View]. Its methods see the edits, and the grids of its Layer do not.
type LayerView struct {
	*Layer
	Source *Source
	// Pose takes the points of the layer's geometry to the world. It ignores parallax.
	Pose transform.Pose

	edits Edits
}

// Center returns the middle of a cell, in the world.
func (l LayerView) Center(c Cell) geom.Vec2 { return l.Pose.Apply(l.Geometry.Center(c)) }

// CellAt returns the cell at a point of the world.
func (l LayerView) CellAt(point geom.Vec2) Cell { return l.Geometry.CellAt(l.Pose.Local(point)) }

// Contains reports whether a cell is within the layer's edges, if it has any.
func (l *Layer) Contains(c Cell) bool {
	return c.valid() && (l.Columns == 0 || c.X >= 0 && c.X < l.Columns) && (l.Rows == 0 || c.Y >= 0 && c.Y < l.Rows)
}

// original returns what the source has in a cell.
func (l *Layer) original(plane int, c Cell) uint32 {
	if plane == valuePlane {
		return uint32(l.Values.At(c))
	} else if g := l.plane(plane); g != nil {
		return uint32(g.At(c))
	}
	return 0
}

func (l LayerView) at(plane int, c Cell) uint32 {
	if value, edited := l.edits.at(l.Name, plane, c); edited {
		return value
	}
	return l.original(plane, c)
}

// Tile returns a cell's tile, or the lowest of several, or zero.
func (l LayerView) Tile(c Cell) Tile { return Tile(l.at(0, c)) }

// Value returns a cell's value.
func (l LayerView) Value(c Cell) int32 { return int32(l.at(valuePlane, c)) }

// Stack appends all of a cell's tiles, lowest first.
func (l LayerView) Stack(into []Tile, c Cell) []Tile {
	for plane := range l.height(c.Chunk()) {
		if tile := Tile(l.at(plane, c)); tile != 0 {
			into = append(into, tile)
		}
	}
	return into
}

// height returns the most tiles that a cell of a chunk may have.
func (l LayerView) height(chunk Chunk) int {
	if edited := l.edits.in(l.Name, chunk); len(edited) > 0 {
		return max(len(l.Stacked), edited[len(edited)-1].plane) + 1
	}
	return len(l.Stacked) + 1
}

// Chunks appends the chunks that may have a tile or a value, row by row.
func (l LayerView) Chunks(into []Chunk) []Chunk {
	start := len(into)
	into = append(into, l.chunks...)
	for _, p := range l.edits.of(l.Name) {
		into = append(into, p.chunk)
	}
	slices.SortFunc(into[start:], Chunk.compare)
	return into[:start+len(slices.Compact(into[start:]))]
}

// ChunksIn is [LayerView.Chunks] for the block of chunks from first to last. It takes no time for the rest of the layer.
func (l LayerView) ChunksIn(into []Chunk, first, last Chunk) []Chunk {
	start := len(into)
	into = appendWithin(into, window{first: first, last: last}, l.chunks, func(c Chunk) Chunk { return c })
	into = appendWithin(into, window{first: first, last: last}, l.edits.of(l.Name), func(p *patch) Chunk { return p.chunk })
	slices.SortFunc(into[start:], Chunk.compare)
	return into[:start+len(slices.Compact(into[start:]))]
}

// read copies one plane of a chunk, which can be that of the values.
func (l LayerView) read(into *[chunkCells]Tile, chunk Chunk, plane int) {
	if plane == valuePlane {
		clear(into[:])
		if values := l.Values.chunks[chunk]; values != nil {
			for i, value := range values {
				into[i] = Tile(value)
			}
		}
	} else if g := l.plane(plane); g != nil && g.chunks[chunk] != nil {
		*into = *g.chunks[chunk]
	} else {
		clear(into[:])
	}
	if at, found := l.edits.search(patchKey{l.Name, chunk, plane}); found {
		for p, i := l.edits.all()[at], 0; i < chunkCells; i++ {
			if p.has(i) {
				into[i] = Tile(p.cells[i])
			}
		}
	}
}

// Bounds returns the upright rectangle around the level, in the world.
func (v View) Bounds() geom.Rect {
	corners := cornersOf(v.Level.Bounds)
	for i, p := range corners {
		corners[i] = v.Pose.Apply(p)
	}
	return geom.Bounds(corners[:])
}

func cornersOf(r geom.Rect) [4]geom.Vec2 {
	return [...]geom.Vec2{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}
}
