package session

import (
	"cmp"
	"errors"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	// maxOutlines bounds the selected entities that are outlined, and maxMarked the worlds in which all that is not drawn is marked.
	maxOutlines = 1000
	maxMarked   = 3000
	// markerReach is how near a marker, in points, a click takes it.
	markerReach = 9
)

// A point's numbers are finite, as JSON's must be.
type point struct {
	X float32 `json:"x"`
	Y float32 `json:"y"`
}

func pointOf(v geom.Vec2) point {
	if !fmath.Finite(v.X + v.Y) {
		return point{}
	}
	return point(v)
}

// An outline is where an entity is.
type outline struct {
	ID   string `json:"id"`
	Kind string `json:"kind,omitempty"`
	// Pixel is its origin in the picture, unless that is behind a 3D camera.
	Pixel *point `json:"pixel,omitempty"`
	// Position is that in the world, and Angle its turn in the plane.
	Position [3]float64 `json:"position"`
	Angle    float32    `json:"angle"`
	// Corners has four points of the 2D world round what it draws.
	Corners []point `json:"corners,omitempty"`

	entity archetypes.Entity
	depth  render.Depth
	pose   transform.Pose
	rect   geom.Rect
}

// outlinesOf leaves out the entities that have no place in the viewport's kind of space.
func (s *Session) outlinesOf(entities []archetypes.Entity) (all []outline, err error) {
	view := archetypes.Resource[render.View](s.w)
	if s.viewport.Solid {
		for _, e := range entities {
			if findValue(s.liveValues(e), s.types.named(position3d)) != nil {
				at := s.solidPose(e).Position
				if at.Finite() {
					all = append(all, outline{Pixel: s.project(at, view.Size), Position: [3]float64{at.X, at.Y, at.Z}, entity: e})
				}
			}
		}
		return all, nil
	}
	extents, err := archetypes.Resource[render.Survey](s.w).Of(entities)
	drawn := make(map[archetypes.Entity]render.Extent, len(extents))
	for _, x := range extents {
		if other, ok := drawn[x.Entity]; ok {
			x.Rect, x.Depth = geom.Bounds([]geom.Vec2{x.Rect.Min, x.Rect.Max, other.Rect.Min, other.Rect.Max}), max(x.Depth, other.Depth)
		}
		drawn[x.Entity] = x
	}
	placed := archetypes.NewReader[transform.Position](s.w)
	for _, e := range entities {
		x, draws := drawn[e]
		pose := s.poseOf(e)
		if !draws && !placed.Has(e) || !fmath.Finite(pose.Position.X+pose.Position.Y+pose.Angle) {
			continue
		}
		o := outline{
			Pixel: new(pointOf(view.ToScreen(pose.Position))), Position: [3]float64{float64(pose.Position.X), float64(pose.Position.Y)},
			Angle: pose.Angle, entity: e, depth: x.Depth, pose: pose, rect: x.Rect,
		}
		if draws {
			for _, corner := range [4]geom.Vec2{x.Rect.Min, {X: x.Rect.Max.X, Y: x.Rect.Min.Y}, x.Rect.Max, {X: x.Rect.Min.X, Y: x.Rect.Max.Y}} {
				o.Corners = append(o.Corners, pointOf(pose.Apply(corner)))
			}
		}
		all = append(all, o)
	}
	return all, err
}

func focal(size geom.Vec2) float32 { return size.Y / 2 / fmath.Tan(fieldOfView/2.0) }

// project returns nil for what is behind the editor's 3D camera, or while the picture is the game's.
func (s *Session) project(at geom3.Point, size geom.Vec2) *point {
	eye, turn := s.viewport.eye()
	seen := turn.Inverse().Rotate(at.Sub(eye))
	if seen.Z > -0.1 || !s.viewport.Own {
		return nil
	}
	return new(pointOf(size.Scale(0.5).Add(geom.Vec2{X: seen.X, Y: -seen.Y}.Scale(focal(size) / -seen.Z))))
}

func (s *Session) simulated() (all []archetypes.Entity) {
	for c := range s.hierarchy.members.Chunks() {
		if c.Disabled == nil {
			all = append(all, c.Entity...)
		}
	}
	return all
}

// marked reports whether an entity is shown by a marker, for want of anything drawn.
func (s *Session) marked(o *outline, size geom.Vec2) bool {
	if !s.viewport.Own || o.Corners != nil || o.Pixel == nil || !(geom.Rect{Max: size}).Contains(geom.Vec2(*o.Pixel)) {
		return false
	}
	return s.mode != editing || s.targetOf(o.entity).origin() == fromScene
}

func (s *Session) outlines() (selected, markers []outline, err error) {
	var entities []archetypes.Entity
	for _, id := range s.selection[:min(len(s.selection), maxOutlines)] {
		if t, err := s.find(id); err == nil {
			entities = append(entities, t.entity)
		}
	}
	selected, err = s.outlinesOf(entities)
	if err == nil && s.mode == editing && s.w.Len() <= maxMarked {
		markers, err = s.outlinesOf(s.simulated())
		size := archetypes.Resource[render.View](s.w).Size
		markers = slices.DeleteFunc(markers, func(o outline) bool { return !s.marked(&o, size) })
	}
	for _, list := range [2][]outline{selected, markers} {
		for i := range list {
			list[i].ID, list[i].Kind = s.targetOf(list[i].entity).id(), s.kindOf(s.liveValues(list[i].entity))
		}
	}
	return append([]outline{}, selected...), append([]outline{}, markers...), err
}

type pickArgs struct {
	X      float32 `doc:"In pixels from the left of the picture."`
	Y      float32 `doc:"From its top."`
	Width  float32 `doc:"With a size, it returns the entities whose origins are in the rectangle."`
	Height float32 `doc:"Likewise."`
	pictureArgs
}

type picked struct {
	Entities []string `json:"entities"`
	// Point is that place in the world: in 3D, on what was hit, or else on the level of the origin.
	Point [3]float64 `json:"point"`
}

func (s *Session) pick(args pickArgs) (picked, error) {
	if args.Width < 0 || args.Height < 0 {
		return picked{}, errors.New("a size cannot be negative")
	} else if err := s.lookAt(args.pictureArgs); err != nil {
		return picked{}, err
	}
	view, pixel := archetypes.Resource[render.View](s.w), geom.Vec2{X: args.X, Y: args.Y}
	area, world := geom.Rect{Min: pixel, Max: pixel.Add(geom.Vec2{X: args.Width, Y: args.Height})}, view.ToWorld(pixel)
	result := picked{Entities: []string{}, Point: [3]float64{float64(pointOf(world).X), float64(pointOf(world).Y)}}
	all, err := s.outlinesOf(s.simulated())
	reach := markerReach * archetypes.Resource[render.Screen](s.w).Scale
	all = slices.DeleteFunc(all, func(o outline) bool {
		switch {
		case area.Min != area.Max:
			return o.Pixel == nil || !area.Contains(geom.Vec2(*o.Pixel))
		case o.Corners != nil:
			return !o.rect.Contains(o.pose.Local(world))
		}
		return s.w.Len() > maxMarked || !s.marked(&o, view.Size) || geom.Vec2(*o.Pixel).Sub(pixel).Length() > reach
	})
	slices.SortFunc(all, func(a, b outline) int {
		return cmp.Or(cmp.Compare(len(a.Corners), len(b.Corners)), cmp.Compare(b.depth, a.depth), cmp.Compare(b.entity.Index(), a.entity.Index()))
	})
	if s.viewport.Solid && s.viewport.Own && area.Min == area.Max {
		var hit outline
		if hit.entity, result.Point = s.cast(pixel, view.Size); hit.entity != 0 {
			all = append(all, hit)
		}
	}
	seen := map[string]bool{}
	for _, o := range all {
		if id := s.standIn(o.entity).id(); !seen[id] && len(seen) < maxSelected {
			seen[id], result.Entities = true, append(result.Entities, id)
		}
	}
	return result, err
}

// standIn returns what a click on an entity selects. While editing, that is the nearest above it that the scene lists.
func (s *Session) standIn(e archetypes.Entity) target {
	for above, depth := e, 0; above != 0 && s.mode == editing && depth < archetypes.MaxDepth; above, depth = s.ownerOf(above), depth+1 {
		if t := s.targetOf(above); t.origin() == fromScene {
			return t
		}
	}
	return s.targetOf(e)
}

// ownerOf returns an entity's parent, or else whatever it would be despawned with, as a map's object is with the map.
func (s *Session) ownerOf(e archetypes.Entity) archetypes.Entity {
	if parent := s.parentOf(e); parent != 0 {
		return parent
	}
	for _, v := range s.liveValues(e) {
		for i := 0; v.of.Relation == "owned" && i < v.value.NumField(); i++ {
			if field := v.value.Field(i); field.Type() == typeOf[archetypes.Entity]() && field.Uint() != 0 {
				return archetypes.Entity(field.Uint())
			}
		}
	}
	return 0
}

// cast follows the ray of the editor's 3D camera through a pixel.
func (s *Session) cast(pixel, size geom.Vec2) (archetypes.Entity, [3]float64) {
	eye, turn := s.viewport.eye()
	ray := geom3.Ray{Origin: eye, Direction: turn.Rotate(geom3.Vec3{X: pixel.X - size.X/2, Y: size.Y/2 - pixel.Y, Z: -focal(size)}).Normalize()}
	var entity archetypes.Entity
	distance := -float32(eye.Y) / ray.Direction.Y
	if !(distance > 0 && distance < 200) {
		distance = 10
	}
	if hit := s.ask(pick3d, map[string]any{"origin": ray.Origin, "direction": ray.Direction}); hit.IsValid() && hit.FieldByName("Entity").Uint() != 0 {
		entity, distance = archetypes.Entity(hit.FieldByName("Entity").Uint()), float32(hit.FieldByName("Distance").Float())
	}
	if at := ray.At(distance); at.Finite() {
		return entity, [3]float64{at.X, at.Y, at.Z}
	}
	return entity, [3]float64{}
}
