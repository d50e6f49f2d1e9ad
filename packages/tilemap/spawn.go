package tilemap

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/schema"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

type placedMap struct {
	Entity archetypes.Entity
	Map    *Map   `weft:"read"`
	State  *State `weft:"read"`
	_      archetypes.Without[archetypes.Presentation]
}

// A spawner gives maps their objects. It runs between ticks, after scenes have changed, so that the first tick of a
// scene finds them there.
type spawner struct {
	reader Reader
	maps   *archetypes.Rows[placedMap]
	due    []archetypes.Entity
}

func (s *spawner) run(w *archetypes.World) error {
	if s.maps == nil {
		s.reader, s.maps = NewTiles(w).Reader, archetypes.NewRows[placedMap](w)
	}
	s.due = s.due[:0]
	for m := range s.maps.All() {
		settled := m.State.Spawned && m.State.Source == m.Map.Source && m.State.Level == m.Map.Level
		if !settled || s.reader.sources.Reloaded(m.Map.Source) {
			s.due = append(s.due, m.Entity)
		}
	}
	for _, e := range s.due {
		if err := s.respawn(w, e); err != nil {
			w.Report(fmt.Errorf("the map of %s: %w", cmp.Or(w.Label(e), fmt.Sprint("entity ", e)), err))
		}
	}
	return nil
}

func (s *spawner) respawn(w *archetypes.World, e archetypes.Entity) error {
	// Backwards, so that the slots are reused in their present order. One can have gone with another.
	for _, owned := range slices.Backward(slices.Collect(archetypes.NewSources[Owner](w).Of(e))) {
		_ = w.Despawn(owned)
	}
	m, alive := s.reader.maps.Get(e)
	if !alive {
		return nil
	}
	state, _ := s.reader.states.Get(e)
	state = state.of(&m)
	state.Spawned = true
	_ = archetypes.NewAccessor[State](w).Set(e, state) // A map requires one.
	v, ok := s.reader.Of(e)
	if !ok {
		if m.Source == 0 || s.reader.sources.Err(m.Source) != nil {
			return nil // The library has reported it.
		}
		return s.reader.explain(e)
	}
	if v.Level.Background != (render.Color{}) && !m.KeepBackground {
		archetypes.Resource[render.Settings](w).Background = v.Level.Background
	}
	checkStyles(w, e, m.Layers, v.Level)
	if v.Level.objects == nil {
		if slices.ContainsFunc(v.Level.Layers, func(l *Layer) bool { return len(l.Objects) > 0 }) {
			return errors.New("a source made in code cannot have objects; spawn them as entities")
		}
		return nil
	}
	if m.Carry {
		v.Pose = m.pose(transform.Pose{Scale: geom.Vec2{X: 1, Y: 1}}, v.Level)
	}
	return populate(w, v, &m)
}

// checkStyles reports each style that names no layer and no group.
func checkStyles(w *archetypes.World, e archetypes.Entity, styles []LayerStyle, level *Level) {
	var names []string
	for _, l := range level.Layers {
		names = append(append(names, l.Name), l.Groups...)
	}
	for _, style := range styles {
		if !slices.Contains(names, style.Name) {
			w.Report(fmt.Errorf("the map of entity %v has no layer or group %.60q to style%s", e, style.Name, schema.Suggest(style.Name, names)))
		}
	}
}

func populate(w *archetypes.World, v View, m *Map) error {
	var roots []archetypes.Entity
	err := w.Instantiate(v.Level.objects, func(handles []archetypes.Entity) { roots = settle(w, v, handles) })
	rotations, scales := archetypes.NewAccessor[transform.Rotation](w), archetypes.NewAccessor[transform.Scale](w)
	// An observer can have despawned any of them, which is no failure.
	for _, e := range roots {
		if v.Pose.Angle != 0 && !rotations.Has(e) {
			_ = rotations.Add(e, transform.Rotation{Angle: v.Pose.Angle})
		}
		if v.Pose.Scale != (geom.Vec2{X: 1, Y: 1}) && !scales.Has(e) {
			_ = scales.Add(e, transform.Scale(v.Pose.Scale))
		}
		if _ = w.Add(e, Owner{v.Entity}); m.Carry {
			_ = w.Add(e, transform.Parent{Entity: v.Entity})
		}
	}
	return err
}

// settle finishes the new entities before any observer sees them, and returns those with no parent.
func settle(w *archetypes.World, v View, handles []archetypes.Entity) (roots []archetypes.Entity) {
	objects, decals := archetypes.NewAccessor[Object](w), archetypes.NewAccessor[Decal](w)
	positions, rotations := archetypes.NewAccessor[transform.Position](w), archetypes.NewAccessor[transform.Rotation](w)
	scales, parents, sprites := archetypes.NewAccessor[transform.Scale](w), archetypes.NewReader[transform.Parent](w), archetypes.NewReader[sprite.Sprite](w)
	// The entities of an object's prefab follow it. Setting a component that one lacks fails, and does nothing.
	var current archetypes.Entity
	for _, e := range handles {
		if o, ok := objects.Get(e); ok {
			o.Map, current = v.Entity, e
			_ = objects.Set(e, o)
		}
		if d, ok := decals.Get(current); ok && (e == current || sprites.Has(e)) {
			// Where a prefab has a sprite, the tile only stood for it in the editor.
			d.Map, d.Hidden = v.Entity, d.Hidden || sprites.Has(e)
			_ = decals.Set(current, d)
		}
		if parent, _ := parents.Get(e); parent.Entity != 0 {
			continue
		}
		position, _ := positions.Get(e)
		rotation, _ := rotations.Get(e)
		scale, scaled := scales.Get(e)
		if !scaled {
			scale = transform.Scale{X: 1, Y: 1}
		}
		pose := v.Pose.Child(transform.Pose{Position: geom.Vec2(position), Angle: rotation.Angle, Scale: geom.Vec2(scale)})
		_ = positions.Set(e, transform.Position(pose.Position))
		_ = rotations.Set(e, transform.Rotation{Angle: pose.Angle})
		_ = scales.Set(e, transform.Scale(pose.Scale))
		roots = append(roots, e)
	}
	return roots
}
