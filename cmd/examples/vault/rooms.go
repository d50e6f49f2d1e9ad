package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/tables"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// The Hero is persistent, so it also remembers what the rooms forget.
type Hero struct {
	Found  []tables.Ref[Treasure] `doc:"The treasures that it has taken."`
	Arrive geom.Vec2              `doc:"Where it will stand in the room that is loading; zero for none."`
}

// A Solid is a round obstacle.
type Solid struct {
	Radius float32 `weft:"min=0" doc:"How near the hero can come."`
}

// A Door replaces the room.
type Door struct {
	To     assets.Handle[scene.Scene] `doc:"The room behind it."`
	Arrive geom.Vec2                  `doc:"Where the hero stands there."`
}

// A Flame is a sprite whose image has three frames in a row.
type Flame struct{}

type hero struct {
	Entity   archetypes.Entity
	Hero     *Hero
	Position *transform.Position
	Sprite   *sprite.Sprite
}

// from returns the way from an entity to the hero.
func (h hero) from(e archetypes.Entity, world *transform.Global) geom.Vec2 {
	pose, _ := world.Of(e)
	return geom.Vec2(*h.Position).Sub(pose.Position)
}

func playing(s scene.State) bool { return s.Depth() == 1 && !s.Busy() }

func pause(in input.State, stack *scene.Stack) {
	switch {
	case !in.Pressed(input.KeyEscape) || stack.Busy():
	case stack.Depth() > 1:
		stack.Pop()
	default:
		stack.Push(stack.Handle("pause.scene.json"))
	}
}

type solid struct {
	Entity archetypes.Entity
	Solid  *Solid `weft:"read"`
}

func walk(t core.Time, in input.State, heroes *archetypes.Rows[hero], solids *archetypes.Rows[solid], world *transform.Global) {
	h, ok := heroes.Single()
	if !ok {
		return
	}
	way := geom.Vec2{X: in.Axis(input.KeyLeft, input.KeyRight), Y: in.Axis(input.KeyDown, input.KeyUp)}
	if way.X != 0 {
		h.Sprite.FlipX = way.X < 0
	}
	to := geom.Vec2(*h.Position).Add(way.Limit(1).Scale(80 * t.Delta))
	*h.Position = transform.Position{X: fmath.Clamp(to.X, -132, 132), Y: fmath.Clamp(to.Y, -67, 27)}
	for s := range solids.All() {
		if away := h.from(s.Entity, world); away.Length() < s.Solid.Radius {
			*h.Position = transform.Position(geom.Vec2(*h.Position).Add(away.Normalize().Scale(s.Solid.Radius - away.Length())))
		}
	}
}

type door struct {
	Entity archetypes.Entity
	Door   *Door `weft:"read"`
}

func enterDoors(heroes *archetypes.Rows[hero], doors *archetypes.Rows[door], world *transform.Global, stack *scene.Stack) {
	for h := range heroes.All() {
		for d := range doors.All() {
			if h.from(d.Entity, world).Length() < 8 {
				h.Hero.Arrive = d.Door.Arrive
				stack.Replace(d.Door.To)
				return
			}
		}
	}
}

// arrive moves the hero once the next room is there.
func arrive(changes *archetypes.Receiver[scene.Changed], heroes *archetypes.Rows[hero], c *archetypes.Commands) {
	for _, change := range changes.Read() {
		if h, ok := heroes.Single(); ok && h.Hero.Arrive != (geom.Vec2{}) {
			if !change.Failed {
				transform.Teleport(c, h.Entity, transform.Position(h.Hero.Arrive))
			}
			h.Hero.Arrive = geom.Vec2{}
		}
	}
}

type flame struct {
	Sprite *sprite.Sprite
	_      archetypes.With[Flame]
}

func flicker(t core.Time, flames *archetypes.Rows[flame]) {
	frame := t.Tick / 7
	for f := range flames.All() {
		frame++
		f.Sprite.Region.X = uint16(frame%3) * f.Sprite.Region.Width
	}
}
