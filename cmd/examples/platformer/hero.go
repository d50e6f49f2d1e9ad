package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/particles"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/sheets"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/transform"
)

// How the hero moves, in pixels and seconds. A tile is 16 pixels, and a full jump clears three.
const (
	runSpeed, groundGrip, airGrip = 125, 1300, 900
	jumpSpeed, gravity            = 315, 900
	fastestFall, floatingFall     = 320, 70

	// Gravity is stronger on the way down, much stronger once jump is let go, and weaker at the top while it is held.
	falling, cutShort, hanging = 1.4, 3, 0.55
	// A jump still works just after running off an edge, and is remembered just before landing.
	coyoteTicks, bufferTicks = 6, 7
)

// How many ticks the hero lies there, which is the time to reach for rewind; and celebrates.
const outTicks, cheerTicks = 130, 150

// A Mood is what the hero is about.
type Mood uint8

// The moods.
const (
	Lively Mood = iota
	Out
	Cheering
)

// Names lets files and scripts name the moods.
func (Mood) Names() []string { return []string{"lively", "out", "cheering"} }

// Hero is Wick, the candle. Its position is that of its feet.
type Hero struct {
	Mood      Mood    `doc:"What it is about."`
	MoodTicks int     `doc:"For how long."`
	Buffered  int     `doc:"For how many more ticks a press of jump is remembered."`
	Launched  bool    `doc:"Whether it has left the ground upwards, and so cannot jump."`
	Jumping   bool    `doc:"Whether letting go of jump cuts its rise short."`
	Buoyed    int     `doc:"For how many more ticks it floats on the wind."`
	Plunge    float32 `doc:"How fast it was falling before the last step."`
	Stretch   float32 `doc:"How much taller than usual it is drawn; below zero it is squashed."`
}

// Flame marks the hero's light.
type Flame struct{}

type hero struct {
	Entity archetypes.Entity
	*Hero
	Character *physics.Character
	Gravity   *physics.GravityScale
	Position  *transform.Position `weft:"read"`
	Footing   *physics.Footing    `weft:"read"`
}

func (h hero) at() geom.Vec2 { return geom.Vec2(*h.Position) }

func (h hero) feel(mood Mood) { h.Mood, h.MoodTicks = mood, 0 }

func (h hero) launch(speed float32, jumping bool) {
	h.Character.Velocity.Y = speed
	h.Launched, h.Jumping, h.Buffered, h.Stretch = true, jumping, 0, 0.3
}

func addHero(r *core.Registrar) {
	core.Component[Hero](r, core.Doc("Runs and jumps as the player says."))
	core.Component[Flame](r, core.Doc("Flickers while the hero is alight."))
	core.Require[Hero, physics.GravityScale](r)
	r.System(phases.ScriptExec, run, states.In(Playing, Won))
	r.System(phases.ScriptExec, jump, states.In(Playing))
	r.System(phases.ScriptExec, rekindle)
	r.System(phases.PostPhysics, land)
	r.System(phases.PostPhysics, pose)
	r.System(phases.PostPhysics, flicker)
	r.System(phases.Animation, tread)
}

func run(t core.Time, in *actions.Reader, heroes *archetypes.Rows[hero], journey Journey) {
	for h := range heroes.All() {
		var wanted, grip float32 = 0, airGrip
		if h.Mood == Lively {
			wanted = float32(in.Axis("run") * runSpeed)
		}
		if h.Footing.Grounded {
			grip = groundGrip
		}
		v, most := &h.Character.Velocity, float32(grip*t.Delta)
		v.X += fmath.Clamp(wanted-v.X, -most, most)
		if h.Position.X < journey.Edges.Min.X+8 {
			v.X = max(v.X, 0)
		}
	}
}

func jump(in *actions.Reader, heroes *archetypes.Rows[hero], show *flourishes) {
	h, ok := heroes.Single()
	if !ok || h.Mood == Out {
		return
	}
	if h.Buffered = max(h.Buffered-1, 0); in.Pressed("jump") && h.Mood == Lively {
		h.Buffered = bufferTicks
	}
	if h.Buffered > 0 && !h.Launched && h.Footing.AirTicks <= coyoteTicks {
		h.launch(jumpSpeed, true)
		show.play(jumped, h.at())
	}
	h.Character.Drop = in.Axis("down") > 0.7

	v := &h.Character.Velocity
	switch held := in.Down("jump"); {
	case h.Buoyed > 0:
		h.Buoyed--
		h.Gravity.Scale, v.Y = 1, max(v.Y, -floatingFall)
	case h.Jumping && !held && v.Y > 0:
		h.Gravity.Scale = cutShort
	case h.Jumping && held && v.Y > -40 && v.Y < 40:
		h.Gravity.Scale = hanging
	case v.Y < 0:
		h.Gravity.Scale = falling
	default:
		h.Gravity.Scale = 1
	}
	v.Y = max(v.Y, -fastestFall)
	h.Plunge = -v.Y
}

func land(heroes *archetypes.Rows[hero], show *flourishes) {
	if h, ok := heroes.Single(); ok && h.Footing.Grounded {
		if h.Plunge > 100 {
			h.Stretch = -0.4 * h.Plunge / fastestFall
			show.play(landed, h.at())
		}
		h.Launched, h.Jumping, h.Buoyed, h.Plunge = false, false, 0, 0
	}
}

// snuff puts the hero out, where it is.
func (h hero) snuff(journey *Journey, show *flourishes) {
	h.feel(Out)
	h.Character.Velocity, h.Gravity.Scale, h.Stretch = geom.Vec2{}, 0, -0.3
	journey.Falls++
	show.play(snuffed, h.at())
}

// rekindle takes a hero who has been out for a while back to the last lamp.
func rekindle(heroes *archetypes.Rows[hero], journey Journey, show *flourishes, c *archetypes.Commands) {
	for h := range heroes.All() {
		if h.MoodTicks++; h.Mood == Out && h.MoodTicks >= outTicks {
			*h.Hero, h.Character.Velocity = Hero{Stretch: 0.5}, geom.Vec2{}
			transform.Teleport(c, h.Entity, transform.Position(journey.Lamp))
			show.play(kindled, journey.Lamp)
		}
	}
}

type figure struct {
	*Hero
	Animator  *sheets.Animator
	Sprite    *sprite.Sprite
	Character *physics.Character `weft:"read"`
	Footing   *physics.Footing   `weft:"read"`
}

// pose chooses the hero's clip, and squashes or stretches its picture.
func pose(figures *archetypes.Rows[figure]) {
	const width, height = 32, 36
	for f := range figures.All() {
		v := f.Character.Velocity
		moving := v.X < -10 || v.X > 10
		switch {
		case f.Mood == Out:
			f.Animator.Clip = "out"
		case !f.Footing.Grounded && v.Y > 0:
			f.Animator.Clip = "jump"
		case f.Footing.AirTicks > 2:
			f.Animator.Clip = "fall"
		case f.Mood == Cheering:
			f.Animator.Clip = "cheer"
		case moving:
			f.Animator.Clip = "run"
		default:
			f.Animator.Clip = "idle"
		}
		if moving {
			f.Sprite.FlipX = v.X < 0
		}
		if f.Stretch *= 0.85; f.Stretch > -0.02 && f.Stretch < 0.02 {
			f.Stretch = 0
		}
		f.Sprite.Width, f.Sprite.Height = width/(1+f.Stretch), height*(1+f.Stretch)
	}
}

// tread hears the frames of the sheet at which a foot comes down.
func tread(cues *archetypes.Receiver[sheets.Cue], positions *archetypes.Reader[transform.Position], show *flourishes) {
	for _, cue := range cues.Read() {
		if at, ok := positions.Get(cue.Entity); ok && cue.Name == "step" {
			show.play(stepped, geom.Vec2(at))
		}
	}
}

type flame struct {
	Light  *light.Point
	Sparks *particles.Emitter
	_      archetypes.With[Flame]
}

type daylight struct {
	Ambient *light.Ambient `weft:"read"`
}

// flicker makes the flame count for more, the darker the level is.
func flicker(t core.Time, heroes *archetypes.Rows[hero], flames *archetypes.Rows[flame], days *archetypes.Rows[daylight]) {
	h, _ := heroes.Single()
	day, lit := days.Single()
	if f, ok := flames.Single(); ok && lit {
		f.Light.Intensity = max(0.1, 1-day.Ambient.Intensity) * (2.6 + fmath.Noise2(1, float32(t.Tick%3600)/7, 0.5)/2)
		f.Light.Off, f.Sparks.Off = h.Mood == Out, h.Mood == Out
	}
}
