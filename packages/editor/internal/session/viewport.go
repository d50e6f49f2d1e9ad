package session

import (
	"errors"
	"math"
	"reflect"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/geom3"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// A camera is the editor's.
type camera struct {
	// Own is set while the picture is this camera's, and not the game's.
	Own bool `json:"own"`
	// Solid makes it a 3D one.
	Solid bool    `json:"solid"`
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Z     float64 `json:"z"`
	Zoom  float32 `json:"zoom"`
	Yaw   float32 `json:"yaw"`
	Pitch float32 `json:"pitch"`
}

// fieldOfView is that of the editor's 3D camera, in radians.
const fieldOfView = 1

// A viewport keeps the editor's camera, which is a presentation entity while it is in use.
type viewport struct {
	camera
	// aimed is set once it has been put where the game's camera is.
	aimed  bool
	entity archetypes.Entity
	// shown is what the entity was made for.
	shown camera
	poses *transform.Global
}

func (v *viewport) putAway(w *archetypes.World) {
	_ = w.Despawn(v.entity) // There may be none.
	v.entity = 0
}

type cameraRow struct {
	Entity archetypes.Entity
	Camera *render.Camera `weft:"read"`
}

// gameCamera returns the game's own with the highest priority, and its components.
func (s *Session) gameCamera() (chosen archetypes.Entity, values []value) {
	priority := int32(math.MinInt32)
	for row := range archetypes.NewRows[cameraRow](s.w).All() {
		if row.Entity != s.viewport.entity && (chosen == 0 || row.Camera.Priority > priority) {
			chosen, priority = row.Entity, row.Camera.Priority
		}
	}
	return chosen, s.liveValues(chosen)
}

// aimAsGame puts the editor's camera where the game's is. With none, a scene that has things in space is seen from above.
func (s *Session) aimAsGame() {
	v := &s.viewport
	e, values := s.gameCamera()
	pose := s.poseOf(e)
	v.camera, v.aimed = camera{Own: v.Own, X: float64(pose.Position.X), Y: float64(pose.Position.Y), Zoom: 1}, true
	screen := archetypes.Resource[render.Screen](s.w)
	if flat := findValue(values, s.types.components[typeOf[render.Camera]()]); flat != nil {
		size := geom.Vec2{X: float32(screen.Width), Y: float32(screen.Height)}
		v.Zoom = flat.value.Interface().(render.Camera).View(pose, size, screen.Scale).PixelsPerUnit / screen.Scale
	}
	if lens := s.types.named(camera3d); lens != nil && findValue(values, lens) != nil {
		at := s.solidPose(e)
		v.Solid, v.X, v.Y, v.Z = true, at.Position.X, at.Position.Y, at.Position.Z
		v.Yaw, v.Pitch, _ = at.Rotation.Euler()
	} else if lens != nil && e == 0 && slices.ContainsFunc(s.w.Tables(), func(t archetypes.Table) bool {
		return !t.Presentation && slices.Contains(t.Components, s.types.named(position3d).Type.Go)
	}) {
		v.Solid, v.Y, v.Z, v.Pitch = true, 4, 9, -0.4
	}
}

type cameraArgs struct {
	Own   *bool    `doc:"Whether the picture is the editor's camera's, or the game's. Stopping sets it, and playing clears it."`
	Reset bool     `doc:"First puts it where the game's camera is."`
	Solid *bool    `doc:"Whether it is a 3D camera, which has a field of view of 1 radian."`
	X     *float64 `doc:"The middle of a 2D view, or the eye of a 3D one."`
	Y     *float64 `doc:"Likewise."`
	Z     *float64 `doc:"Of a 3D one."`
	Zoom  *float32 `doc:"Of a 2D one: points to the unit."`
	Yaw   *float32 `doc:"Of a 3D one: radians to the left of north."`
	Pitch *float32 `doc:"Of a 3D one: radians upwards."`
}

func assign[T any](into, given *T) {
	if given != nil {
		*into = *given
	}
}

func (s *Session) aim(args cameraArgs) (camera, error) {
	v := &s.viewport
	if args.Zoom != nil && (*args.Zoom < 1e-6 || *args.Zoom > 1e6) {
		return camera{}, errors.New("the zoom must be from 0.000001 to 1,000,000")
	} else if args.Solid != nil && *args.Solid && s.types.named(camera3d) == nil {
		return camera{}, errors.New("this game does not link render3d")
	}
	for _, n := range []*float64{args.X, args.Y, args.Z} {
		if n != nil && math.Abs(*n) > math.MaxFloat32 {
			return camera{}, errors.New("the camera's place is too far away")
		}
	}
	if args.Reset || !v.aimed {
		s.aimAsGame()
	}
	assign(&v.Own, args.Own)
	assign(&v.Solid, args.Solid)
	assign(&v.X, args.X)
	assign(&v.Y, args.Y)
	assign(&v.Z, args.Z)
	assign(&v.Zoom, args.Zoom)
	assign(&v.Yaw, args.Yaw)
	assign(&v.Pitch, args.Pitch)
	return v.camera, s.placeCamera()
}

func (v *viewport) eye() (geom3.Point, geom3.Quat) {
	return geom3.Point{X: v.X, Y: v.Y, Z: v.Z}, geom3.Euler(v.Yaw, v.Pitch, 0)
}

// placeCamera makes the world show what the viewport says.
func (s *Session) placeCamera() error {
	v := &s.viewport
	if !v.aimed {
		s.aimAsGame()
	}
	if !v.Own || v.Solid != v.shown.Solid {
		v.putAway(s.w)
	}
	if !v.Own {
		return nil
	}
	if !s.w.Alive(v.entity) {
		v.entity = s.w.Spawn(archetypes.Presentation{})
	}
	v.shown = v.camera
	flat := render.Camera{Zoom: v.Zoom, Priority: math.MaxInt32}
	parts := []any{transform.Position{X: float32(v.X), Y: float32(v.Y)}}
	if v.Solid {
		as := func(name string, value any) any {
			return reflect.ValueOf(value).Convert(s.types.named(name).Type.Go).Interface()
		}
		at, turn := v.eye()
		flat.Zoom, parts = 1, []any{s.types.named(camera3d).Default, as(position3d, at), as(rotation3d, turn)}
		// Without the game's layers and tone map, its picture would not be the game's.
		_, values := s.gameCamera()
		for _, part := range values {
			if game, ok := part.value.Interface().(render.Camera); ok {
				flat.Layers = game.Layers
			} else if part.of.Name == "post.Effects" {
				parts = append(parts, archetypes.Resolve(part.value, nil).Interface())
			}
		}
	}
	var errs []error
	for _, part := range append(parts, flat) {
		errs = append(errs, s.w.Add(v.entity, part))
	}
	return errors.Join(errs...)
}
