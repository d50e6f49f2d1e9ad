package game

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/systems/transform"
)

// Coin adds to the score.
type Coin struct{}

// Flag ends the level.
type Flag struct{}

// Slime paces about, and is safe only from above.
type Slime struct {
	Speed float32 `doc:"In pixels a second; below zero is to the left."`
}

// Touched is an event, which is sent in each tick in which the hero overlaps something.
type Touched struct {
	Thing archetypes.Entity `doc:"What the hero overlaps."`
}

// These are the layers of the colliders in assets/prefabs. The hero's own is 2.
const groundLayer, thingLayer = 1, 4

func touch(heroes *archetypes.Rows[hero], space *physics.Space, touched *archetypes.Sender[Touched]) {
	var room [8]archetypes.Entity
	reach := physics.Collider{Width: 10, Height: 14, Offset: geom.Vec2{Y: 7}}
	for h := range heroes.All() {
		for _, thing := range space.Overlapping(room[:0], reach, geom.Vec2(*h.Position), physics.Filter{Mask: thingLayer, Sensors: true}) {
			touched.Send(Touched{thing})
		}
	}
}

type coin struct {
	Entity archetypes.Entity
	_      archetypes.With[Coin]
}

func collect(touched *archetypes.Receiver[Touched], coins *archetypes.Rows[coin], score *Score, sounds *audio.Sounds, c *archetypes.Commands) {
	for _, t := range touched.Read() {
		if found, ok := coins.Get(t.Thing); ok {
			score.Coins++
			sounds.Play("sounds/pickup.wav")
			c.Despawn(found.Entity)
		}
	}
}

func finish(touched *archetypes.Receiver[Touched], flags *archetypes.Reader[Flag], score *Score, sounds *audio.Sounds) {
	for _, t := range touched.Read() {
		if _, ok := flags.Get(t.Thing); ok && !score.Won {
			score.Won = true
			sounds.Play("sounds/win.wav")
		}
	}
}

type slime struct {
	*Slime
	Character *physics.Character
	Position  *transform.Position `weft:"read"`
}

// pace turns a slime round where a ray finds a wall ahead, or no ground.
func pace(slimes *archetypes.Rows[slime], space *physics.Space) {
	ground := physics.Filter{Mask: groundLayer}
	for s := range slimes.All() {
		eye := geom.Vec2{X: s.Position.X, Y: s.Position.Y + 4}
		ahead := geom.Vec2{X: eye.X + 8, Y: eye.Y}
		if s.Speed < 0 {
			ahead.X = eye.X - 8
		}
		_, wall := space.Ray(eye, ahead, ground)
		if _, floor := space.Ray(ahead, geom.Vec2{X: ahead.X, Y: ahead.Y - 10}, ground); wall || !floor {
			s.Speed = -s.Speed
		}
		s.Character.Velocity.X = s.Speed
	}
}

func meetSlimes(touched *archetypes.Receiver[Touched], slimes *archetypes.Rows[slime], heroes *archetypes.Rows[hero],
	scenes *scene.Stack, sounds *audio.Sounds, c *archetypes.Commands) {
	h, alive := heroes.Single()
	for _, t := range touched.Read() {
		switch s, ok := slimes.Get(t.Thing); {
		case !ok || !alive:
		case h.Character.Velocity.Y < 0 && h.Position.Y > s.Position.Y+2:
			h.Character.Velocity.Y = h.Jump
			sounds.Play("sounds/jump.wav")
			c.Despawn(t.Thing)
		default:
			lose(scenes, sounds)
		}
	}
}
