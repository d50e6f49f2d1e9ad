package session

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/transform"
)

// rounded keeps the noise of arithmetic out of the scene.
func rounded(x float64, decimals int) string {
	scale := math.Pow10(decimals)
	return strconv.FormatFloat(math.Round(x*scale)/scale+0, 'f', -1, 64)
}

func vectorText(v geom.Vec2, decimals int) string {
	return fmt.Sprintf(`{"x": %s, "y": %s}`, rounded(float64(v.X), decimals), rounded(float64(v.Y), decimals))
}

func (s *Session) poseOf(e archetypes.Entity) transform.Pose {
	if s.viewport.poses == nil {
		s.viewport.poses = transform.NewGlobal(s.w)
	}
	pose, _ := s.viewport.poses.Of(e)
	return pose
}

// localPose returns an entity's own pose in the plane, as an edit finds it, and whether it has any part of one.
func (s *Session) localPose(t target) (pose transform.Pose, has bool) {
	pose.Scale = geom.Vec2{X: 1, Y: 1}
	for _, v := range s.values(t) {
		switch part := v.value.Interface().(type) {
		case transform.Position:
			pose.Position, has = geom.Vec2(part), true
		case transform.Rotation:
			pose.Angle, has = part.Angle, true
		case transform.Scale:
			pose.Scale, has = geom.Vec2(part), true
		}
	}
	return pose, has
}

// setPart sets fields of a component, which it adds if need be.
func (e *edit) setPart(t target, of *core.TypeInfo, text string) error {
	var old reflect.Value
	if v := e.current(t, of); v != nil {
		old = v.value
	}
	return e.setFields(t, of, old, nil, text)
}

// setPose gives an entity, under a parent with some pose, a pose in the world. It leaves alone what is nearly right.
func (e *edit) setPose(t target, above, world transform.Pose) error {
	now, _ := e.localPose(t)
	next := transform.Pose{Position: above.Local(world.Position), Angle: world.Angle - above.Angle}
	if next.Scale = (geom.Vec2{X: world.Scale.X / above.Scale.X, Y: world.Scale.Y / above.Scale.Y}); above.Scale.X*above.Scale.Y < 0 {
		next.Angle = -next.Angle
	}
	if !fmath.Finite(next.Position.X + next.Position.Y + next.Angle + next.Scale.X + next.Scale.Y) {
		return fmt.Errorf("%s cannot be placed there: its parent has no size, or the numbers are too large", e.describeEntity(t))
	}
	var errs []error
	if next.Position.Sub(now.Position).Length() > 5e-4 {
		errs = append(errs, e.setPart(t, e.types.components[typeOf[transform.Position]()], vectorText(next.Position, 3)))
	}
	if fmath.Abs(fmath.WrapAngle(next.Angle-now.Angle)) > 1e-5 {
		errs = append(errs, e.setPart(t, e.types.components[typeOf[transform.Rotation]()], `{"angle": `+rounded(float64(fmath.WrapAngle(next.Angle)), 6)+"}"))
	}
	if next.Scale.Sub(now.Scale).Length() > 5e-5 {
		errs = append(errs, e.setPart(t, e.types.components[typeOf[transform.Scale]()], vectorText(next.Scale, 4)))
	}
	return errors.Join(errs...)
}

// keepPose changes an entity's own transform so that it stays where it is under another parent.
func (e *edit) keepPose(t target, parent archetypes.Entity) error {
	if solid := e.types.named(position3d); solid != nil && e.current(t, solid) != nil {
		return e.keepSolidPose(t, parent)
	}
	if local, has := e.localPose(t); has {
		return e.setPose(t, e.poseOf(parent), e.poseOf(e.parentOf(t.entity)).Child(local))
	}
	return nil
}

// dragged has where in the world a drag found an entity, so that each of its calls can give the whole change so far, and
// the entity's own pose as the last of them left it.
type dragged struct{ found, left transform.Pose }

type transformArgs struct {
	entitiesArgs
	Move   geom.Vec2  `doc:"Along the world's axes."`
	Rotate float32    `doc:"Radians, counter-clockwise."`
	Scale  *geom.Vec2 `doc:"Factors along each entity's own axes."`
	Pivot  *geom.Vec2 `doc:"The point of the world that they turn and grow about; left out, each its own origin."`
	Merge  string     `doc:"Any text that is new for each gesture. Each call that gives it counts from where the first began, and those in a row are one step to undo."`
}

func (s *Session) transform(args transformArgs) error {
	targets, err := s.findAll(args.Entities)
	if err != nil {
		return err
	}
	verb, factor := "Move ", geom.Vec2{X: 1, Y: 1}
	if args.Scale != nil {
		verb, factor = "Scale ", *args.Scale
	} else if args.Rotate != 0 {
		verb = "Rotate "
	}
	h, poses := s.history(), map[string]dragged{}
	if begun := partOf(h.done, args.Merge); begun != nil && begun.poses != nil {
		poses = begun.poses
	}
	unbroken := h.merging(args.Merge) != nil
	targets = s.tops(targets)
	err = s.change(verb+s.subject(targets), args.Merge, func(e *edit) error {
		if args.Merge != "" {
			e.poses = poses
		}
		for _, t := range targets {
			above := s.poseOf(s.parentOf(t.entity))
			local, _ := s.localPose(t)
			// A change that has come between must not be lost, if it has moved this entity.
			if d, begun := poses[t.id()]; !begun || !unbroken && d.left != local {
				poses[t.id()] = dragged{above.Child(local), local}
			}
			world := poses[t.id()].found
			if args.Pivot != nil {
				world.Position = args.Pivot.Add(world.Position.Sub(*args.Pivot).Mul(factor).Rotate(args.Rotate))
			}
			world.Position, world.Angle, world.Scale = world.Position.Add(args.Move), world.Angle+args.Rotate, world.Scale.Mul(factor)
			if err := e.setPose(t, above, world); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil || args.Merge == "" {
		return err
	}
	for _, t := range targets {
		// The scene may have been loaded again.
		if now, err := s.find(t.id()); err == nil {
			left, _ := s.localPose(now)
			poses[t.id()] = dragged{poses[t.id()].found, left}
		}
	}
	return nil
}
