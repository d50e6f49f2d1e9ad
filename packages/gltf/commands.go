package gltf

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/packages/mesh"
	"github.com/weft-engine/weft/systems/transform"
)

type controls struct {
	Model    *Model `weft:"read"`
	Player   *Player
	Disabled *archetypes.Disabled `weft:"optional"`
}

type playArgs struct {
	Entity  archetypes.Entity `doc:"The model."`
	Clip    string            `doc:"An animation of its file, or none."`
	Fade    float32           `weft:"min=0" doc:"In seconds."`
	Speed   float32           `doc:"Zero means 1. A negative one plays backwards."`
	Once    bool              `doc:"Stops at the end, where otherwise it loops."`
	Restart bool              `doc:"Starts it again if it is playing."`
}

func playCommand(args playArgs, rows *archetypes.Rows[controls], models *mesh.Models, names *core.Names) error {
	row, has := rows.Get(args.Entity)
	if !has {
		return fmt.Errorf("%s %w", names.Describe(args.Entity), errNoModel)
	}
	if f := fileOf(models.Get(row.Model.File)); f != nil && args.Clip != "" && f.clips[args.Clip] == nil {
		return fmt.Errorf("%s: %w", names.Describe(args.Entity), unknown(models.Path(row.Model.File), "clip", args.Clip, f.facts.Clips))
	}
	p := row.Player
	if args.Restart || p.Clip != args.Clip {
		p.Restart(args.Clip, args.Fade)
	}
	p.Speed, p.Once, p.Paused = args.Speed, args.Once, false
	return nil
}

type speedArgs struct {
	Entity archetypes.Entity `doc:"The model."`
	Speed  float32           `doc:"Zero pauses it, and any other resumes."`
}

func speedCommand(args speedArgs, rows *archetypes.Rows[controls], names *core.Names) error {
	row, has := rows.Get(args.Entity)
	if !has {
		return fmt.Errorf("%s %w", names.Describe(args.Entity), errNoModel)
	}
	if row.Player.Paused = args.Speed == 0; args.Speed != 0 {
		row.Player.Speed = args.Speed
	}
	return nil
}

type nodeArgs struct {
	Entity archetypes.Entity `doc:"The model."`
	Node   string            `doc:"The node's name."`
}

func nodeCommand(args nodeArgs, nodes *Nodes, names *core.Names) (archetypes.Entity, error) {
	if e, found := nodes.Find(args.Entity, args.Node); found {
		return e, nil
	}
	return 0, nodes.explain(args.Entity, args.Node, names)
}

type attachArgs struct {
	Entity archetypes.Entity `doc:"The entity to put on the node. Its own transform is then relative to that."`
	Model  archetypes.Entity `doc:"The model."`
	Node   string            `doc:"The node's name."`
}

func attachCommand(args attachArgs, models *archetypes.Reader[Model], names *core.Names, c *archetypes.Commands) error {
	if !models.Has(args.Model) {
		return fmt.Errorf("%s %w", names.Describe(args.Model), errNoModel)
	}
	archetypes.Add(c, args.Entity, transform.Parent{Entity: args.Model})
	archetypes.Add(c, args.Entity, Socket{Node: args.Node})
	return nil
}
