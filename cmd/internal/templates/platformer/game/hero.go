package game

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/scene"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/audio"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/sheets"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/systems/transform"
)

// A jump still works for some ticks after running off an edge, and is remembered for some before landing.
const coyoteTicks, bufferTicks = 6, 6

// Hero is the player. Its numbers are in assets/prefabs/hero.prefab.json, in pixels and seconds.
type Hero struct {
	Speed float32 `weft:"min=0" doc:"How fast it runs."`
	Grip  float32 `weft:"min=0" doc:"How fast it gains and loses that speed."`
	Jump  float32 `weft:"min=0" doc:"How fast it leaves the ground."`
	Eager int     `doc:"For how many more ticks a press of jump is remembered."`
}

// hero is a view: the components that an entity must have for a system to see it.
type hero struct {
	*Hero
	Character *physics.Character
	Footing   *physics.Footing    `weft:"read"`
	Position  *transform.Position `weft:"read"`
}

// run is a system. It runs 60 times a second, and its parameters say what it touches.
// The actions that it reads are declared in assets/controls.actions.json.
func run(t core.Time, in *actions.Reader, score Score, heroes *archetypes.Rows[hero]) {
	for h := range heroes.All() {
		wanted := float32(in.Axis("run") * h.Speed)
		if score.Won {
			wanted = 0
		}
		v, most := &h.Character.Velocity, float32(h.Grip*t.Delta)
		v.X += fmath.Clamp(wanted-v.X, -most, most)
	}
}

func jump(in *actions.Reader, heroes *archetypes.Rows[hero], sounds *audio.Sounds) {
	for h := range heroes.All() {
		if h.Eager = max(h.Eager-1, 0); in.Pressed("jump") {
			h.Eager = bufferTicks
		}
		switch v := &h.Character.Velocity; {
		case h.Eager > 0 && h.Footing.AirTicks <= coyoteTicks && v.Y <= 0:
			v.Y, h.Eager = h.Jump, 0
			sounds.Play("sounds/jump.wav")
		case !in.Down("jump"):
			v.Y = min(v.Y, h.Jump/2) // Letting go cuts the jump short.
		}
	}
}

// fall starts again when the hero has dropped out of the map, whose top is at 0.
func fall(heroes *archetypes.Rows[hero], scenes *scene.Stack, sounds *audio.Sounds) {
	const abyss = -260
	if h, ok := heroes.Single(); ok && h.Position.Y < abyss {
		lose(scenes, sounds)
	}
}

func lose(scenes *scene.Stack, sounds *audio.Sounds) {
	if !scenes.Busy() {
		sounds.Play("sounds/ouch.wav")
		scenes.Restart()
	}
}

type figure struct {
	Animator  *sheets.Animator
	Sprite    *sprite.Sprite
	Character *physics.Character `weft:"read"`
	Footing   *physics.Footing   `weft:"read"`
	_         archetypes.With[Hero]
}

// animate picks one of the clips in assets/art/things.sheet.json.
func animate(figures *archetypes.Rows[figure]) {
	for f := range figures.All() {
		f.Animator.Clip = "idle"
		if speed := f.Character.Velocity.X; speed != 0 {
			f.Animator.Clip, f.Sprite.FlipX = "run", speed < 0
		}
		if !f.Footing.Grounded {
			f.Animator.Clip = "jump"
		}
	}
}
