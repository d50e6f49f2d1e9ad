package transform3d

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom3"
)

type teleportArgs struct {
	Entity archetypes.Entity `doc:"The entity to move."`
	To     Position          `doc:"Its new position, relative to its parent."`
}

func teleport(args teleportArgs, c *archetypes.Commands) { Teleport(c, args.Entity, args.To) }

type faceArgs struct {
	Entity archetypes.Entity `doc:"The entity to turn."`
	Yaw    float32           `doc:"Radians to the left."`
	Pitch  float32           `doc:"Radians upwards."`
	Roll   float32           `doc:"Radians of lean to the left."`
}

func face(args faceArgs, c *archetypes.Commands) {
	archetypes.Add(c, args.Entity, Rotation(geom3.Euler(args.Yaw, args.Pitch, args.Roll)))
}

type lookAtArgs struct {
	Entity archetypes.Entity `doc:"The entity to turn."`
	At     geom3.Point       `doc:"The point of the world."`
}

func lookAt(args lookAtArgs, g *Global, c *archetypes.Commands) error {
	pose, err := global(globalArgs{args.Entity}, g)
	if err != nil {
		return err
	}
	n, _ := g.nodes.Get(args.Entity)
	above, _ := g.Of(n.parent())
	archetypes.Add(c, args.Entity, Rotation(above.Rotation.Inverse().Mul(geom3.Facing(args.At.Sub(pose.Position)))))
	return nil
}

type globalArgs struct {
	Entity archetypes.Entity `doc:"The entity to look at."`
}

func global(args globalArgs, g *Global) (Pose, error) {
	pose, ok := g.Of(args.Entity)
	if !ok {
		return Pose{}, fmt.Errorf("entity %v: %w", args.Entity, archetypes.ErrInvalidEntity)
	}
	return pose, nil
}
