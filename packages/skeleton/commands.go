package skeleton

import (
	"fmt"
	"slices"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/systems/transform"
)

type controls struct {
	Skeleton *Skeleton
	Animator *Animator
	Goals    *Goals
	Disabled *archetypes.Disabled `weft:"optional"`
}

// controlled is the parameter of the commands that change a skeleton.
type controlled struct {
	*archetypes.Rows[controls]
	names core.Names
}

func (c *controlled) Bind(s *archetypes.Scope) {
	c.Rows = archetypes.NewRows[controls](s)
	c.names.Bind(s)
}

func control(rows *controlled, e archetypes.Entity, change func(controls)) error {
	row, has := rows.Get(e)
	if !has {
		return fmt.Errorf("%s %w", rows.names.Describe(e), errNoSkeleton)
	}
	change(row)
	return nil
}

func controlLayer(rows *controlled, e archetypes.Entity, layer int, change func(*Layer)) error {
	if layer < 0 || layer >= MaxLayers {
		return fmt.Errorf("the layer is %d, and must be from 0 to %d", layer, MaxLayers-1)
	}
	return control(rows, e, func(c controls) { change(c.Animator.Layer(layer)) })
}

type playArgs struct {
	Entity  archetypes.Entity `doc:"The skeleton."`
	Clip    string            `doc:"A clip or a blend, or none."`
	Fade    float32           `weft:"min=0" doc:"In seconds."`
	Layer   int               `weft:"min=0,max=63" doc:"From 0."`
	Restart bool              `doc:"Starts it again if it is playing."`
}

func playCommand(args playArgs, rows *controlled) error {
	return controlLayer(rows, args.Entity, args.Layer, func(l *Layer) {
		if args.Restart || l.Clip != args.Clip {
			l.Restart(args.Clip, args.Fade)
		}
	})
}

type layerArgs struct {
	Entity   archetypes.Entity `doc:"The skeleton."`
	Layer    int               `weft:"min=0,max=63" doc:"From 0."`
	Value    *float32          `doc:"The place on a blend's line."`
	Weight   *float32          `doc:"From 0 to 1."`
	Speed    *float32          `doc:"Zero pauses it, and any other resumes."`
	Mask     *string           `doc:"A mask or a bone; empty for every bone."`
	Additive *bool             `doc:"Whether it adds to the layers below."`
}

func layerCommand(args layerArgs, rows *controlled) error {
	return controlLayer(rows, args.Entity, args.Layer, func(l *Layer) {
		if args.Value != nil {
			l.Value = *args.Value
		}
		if args.Weight != nil {
			l.Mute = 1 - unit(*args.Weight)
		}
		if args.Speed != nil {
			l.Speed, l.Paused = *args.Speed, *args.Speed == 0
		}
		if args.Mask != nil {
			l.Mask = *args.Mask
		}
		if args.Additive != nil {
			l.Additive = *args.Additive
		}
	})
}

type reachArgs struct {
	Entity archetypes.Entity `doc:"The skeleton."`
	IK     string            `weft:"name=ik" doc:"The constraint's name."`
	Target archetypes.Entity `doc:"The entity to reach for, or none."`
	Point  geom.Vec2         `doc:"In the target's space, or with none, in the world."`
	Weight *float32          `doc:"From 0 to 1; 1 if it is left out."`
	Flip   bool              `doc:"Folds the joints the other way than the rig says."`
}

func reachCommand(args reachArgs, rows *controlled) error {
	goal := Goal{IK: args.IK, Entity: args.Target, Point: args.Point, Flip: args.Flip}
	if args.Weight != nil {
		goal.Mute = 1 - unit(*args.Weight)
	}
	return control(rows, args.Entity, func(c controls) { c.Goals.Set(goal) })
}

type releaseArgs struct {
	Entity archetypes.Entity `doc:"The skeleton."`
	IK     string            `weft:"name=ik" doc:"The constraint's name."`
}

func releaseCommand(args releaseArgs, rows *controlled) error {
	return control(rows, args.Entity, func(c controls) { c.Goals.Release(args.IK) })
}

type attachArgs struct {
	Entity   archetypes.Entity `doc:"The entity to put on the bone."`
	Skeleton archetypes.Entity `doc:"The skeleton; none takes the entity off, and leaves it where it is in the world."`
	Bone     string            `doc:"The bone to follow."`
	Offset   geom.Vec2         `doc:"In the bone's space: X is along it."`
	Angle    float32           `doc:"Radians from the bone."`
}

func attachCommand(args attachArgs, global *transform.Global, c *archetypes.Commands) {
	if args.Skeleton != 0 {
		archetypes.Add(c, args.Entity, transform.Parent{Entity: args.Skeleton})
		archetypes.Add(c, args.Entity, Socket{Bone: args.Bone, Offset: args.Offset, Angle: args.Angle})
		return
	}
	pose, _ := global.Of(args.Entity)
	archetypes.Remove[Socket](c, args.Entity)
	archetypes.Remove[transform.Parent](c, args.Entity)
	archetypes.Add(c, args.Entity, transform.Position(pose.Position))
	archetypes.Add(c, args.Entity, transform.Rotation{Angle: pose.Angle})
	archetypes.Add(c, args.Entity, transform.Scale(pose.Scale))
}

type showArgs struct {
	Entity     archetypes.Entity `doc:"The skeleton."`
	Attachment string            `doc:"The attachment's name."`
	Hidden     bool              `doc:"Hides it."`
}

func showCommand(args showArgs, rows *controlled) error {
	return control(rows, args.Entity, func(c controls) {
		into, from := &c.Skeleton.Show, &c.Skeleton.Hide
		if args.Hidden {
			into, from = from, into
		}
		// Skeletons that were spawned from one Go value share its lists.
		if i := slices.Index(*from, args.Attachment); i >= 0 {
			*from = slices.Concat((*from)[:i], (*from)[i+1:])
		}
		if !slices.Contains(*into, args.Attachment) {
			*into = append(slices.Clip(*into), args.Attachment)
		}
	})
}

type boneArgs struct {
	Entity archetypes.Entity `doc:"The skeleton."`
	Bone   string            `doc:"The bone's name."`
}

func boneCommand(args boneArgs, b *Bones, names *core.Names) (Place, error) {
	if place, ok := b.Of(args.Entity, args.Bone); ok {
		return place, nil
	}
	row, rig := b.rig(args.Entity)
	whose := names.Describe(args.Entity)
	switch {
	case row.Skeleton == nil:
		return Place{}, fmt.Errorf("%s %w, or is disabled", whose, errNoSkeleton)
	case rig == nil:
		return Place{}, fmt.Errorf("%s: its rig %q has not loaded", whose, b.rigs.Path(row.Skeleton.Rig))
	}
	return Place{}, fmt.Errorf("%s: %s: %w", whose, b.rigs.Path(row.Skeleton.Rig), unknown("bone", args.Bone, rig.names))
}
