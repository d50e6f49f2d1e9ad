package session

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom3"
)

// The 3D packages are known only by these names, so that a 2D game with an editor links none of them.
const (
	position3d = "transform3d.Position"
	rotation3d = "transform3d.Rotation"
	scale3d    = "transform3d.Scale"
	camera3d   = "render3d.Camera"
	global3d   = "transform3d.global"
	pick3d     = "mesh.pick"
)

// A solidPose is one in space.
type solidPose struct {
	Position geom3.Point
	Rotation geom3.Quat
	Scale    geom3.Vec3
}

// ask runs a command that only reads, and returns nothing if it is not linked or fails.
func (s *Session) ask(name string, args map[string]any) reflect.Value {
	command, err := s.types.registry.Command(name)
	if err != nil {
		return reflect.Value{}
	}
	given := reflect.New(command.Args.Go).Elem()
	if command.Args.Assign(given, args) != nil {
		return reflect.Value{}
	}
	result, err := s.director.Run(command, given)
	if err != nil {
		return reflect.Value{}
	}
	return reflect.ValueOf(result)
}

func (s *Session) solidPose(e archetypes.Entity) solidPose {
	if pose := s.ask(global3d, map[string]any{"entity": e}); pose.IsValid() {
		return solidPose{
			pose.FieldByName("Position").Interface().(geom3.Point), pose.FieldByName("Rotation").Interface().(geom3.Quat),
			pose.FieldByName("Scale").Interface().(geom3.Vec3),
		}
	}
	return solidPose{Scale: geom3.Vec3{X: 1, Y: 1, Z: 1}}
}

func (p solidPose) shrink() geom3.Vec3 {
	return geom3.Vec3{X: 1 / p.Scale.X, Y: 1 / p.Scale.Y, Z: 1 / p.Scale.Z}
}

// local takes a point of the world into the pose's own space.
func (p solidPose) local(point geom3.Point) geom3.Point {
	offset := geom3.Point{X: point.X - p.Position.X, Y: point.Y - p.Position.Y, Z: point.Z - p.Position.Z}
	axes, k := p.Rotation.Basis(), p.shrink()
	along := func(axis geom3.Vec3, k float32) float64 {
		return (offset.X*float64(axis.X) + offset.Y*float64(axis.Y) + offset.Z*float64(axis.Z)) * float64(k)
	}
	return geom3.Point{X: along(axes[0], k.X), Y: along(axes[1], k.Y), Z: along(axes[2], k.Z)}
}

func (e *edit) keepSolidPose(t target, parent archetypes.Entity) error {
	world, above := e.solidPose(t.entity), e.solidPose(parent)
	at, turn, scale := above.local(world.Position), above.Rotation.Inverse().Mul(world.Rotation), world.Scale.Mul(above.shrink())
	if !at.Finite() || !scale.Finite() {
		return errors.New("the new parent has no size")
	}
	n := func(x float32) string { return rounded(float64(x), 6) }
	err := e.setPart(t, e.types.named(position3d), fmt.Sprintf(`{"x": %s, "y": %s, "z": %s}`, rounded(at.X, 4), rounded(at.Y, 4), rounded(at.Z, 4)))
	if of := e.types.named(rotation3d); e.current(t, of) != nil || turn.W < 0.9999999 && turn.W > -0.9999999 {
		err = errors.Join(err, e.setPart(t, of, fmt.Sprintf(`{"x": %s, "y": %s, "z": %s, "w": %s}`, n(turn.X), n(turn.Y), n(turn.Z), n(turn.W))))
	}
	if of := e.types.named(scale3d); e.current(t, of) != nil || scale.Sub(geom3.Vec3{X: 1, Y: 1, Z: 1}).Length() > 1e-5 {
		err = errors.Join(err, e.setPart(t, of, fmt.Sprintf(`{"x": %s, "y": %s, "z": %s}`, n(scale.X), n(scale.Y), n(scale.Z))))
	}
	return err
}
