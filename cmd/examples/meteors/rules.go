package main

import (
	"math"
	"slices"
	"time"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/motion"
	"github.com/weft-engine/weft/systems/spatial"
	"github.com/weft-engine/weft/systems/states"
	"github.com/weft-engine/weft/systems/timers"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	planetRadius = 72
	orbit        = 118
	largest      = 44 // a new meteor's radius
	smallest     = 20 // below this radius, a meteor does not split
	shotSpeed    = 400
	sight        = 190 // how far a shot looks for a target
	fullShields  = 3
)

type (
	// Meteor is a rock that falls towards the planet.
	Meteor struct{ Radius float32 }
	// Shot is a missile.
	Shot struct{}
	// Target is a weak relation: a shot loses it when its meteor is gone.
	Target struct{ Meteor archetypes.Entity }
	// Score is how the round stands.
	Score struct{ Points, Shields int }
	// Burst is the event of a meteor's end, whatever the cause.
	Burst struct {
		At     geom.Vec2
		Radius float32
	}
	// Impact is the event of a meteor reaching the planet.
	Impact struct{}
)

func registerRules(r *core.Registrar) {
	core.Component[Meteor](r)
	core.Component[Shot](r)
	core.Component[Target](r, core.Relation(archetypes.Weak))
	core.Resource(r, Score{})
	core.Event[Burst](r)
	core.Event[Impact](r)
	core.OnRemove[Meteor](r, burst)
	spatial.Track[Meteor](r, 2*largest)

	playing := states.In(Playing)
	r.System(phases.ScriptExec, rain)
	r.System(phases.ScriptExec, fly, playing)
	r.System(phases.ScriptExec, seek, playing)
	r.System(phases.ScriptExec, home, playing)
	r.System(phases.ScriptExec, expire)
	r.System(phases.PostPhysics, hit, playing)
	r.System(phases.PostPhysics, crash)
	r.System(phases.PostPhysics, defend)
}

type sky struct{ _ archetypes.With[Meteor] }

func spawnMeteor(c *archetypes.Commands, random *core.Rand, at, velocity geom.Vec2, radius float32) {
	archetypes.Spawn(c, struct {
		Meteor
		transform.Position
		motion.Velocity
		motion.Spin
		sprite.Sprite
	}{
		Meteor{radius}, transform.Position(at), motion.Velocity(velocity), motion.Spin{Speed: random.Range(-1, 1)},
		sprite.Sprite{Image: sprite.ImageNamed(rocks[random.IntN(len(rocks))]), Width: 2.4 * radius, Z: zMeteor},
	})
}

// rain sends meteors from just outside the picture, more often as the score grows.
func rain(c *archetypes.Commands, random *core.Rand, timer *timers.Named, score Score) {
	if timer.Every("rain", 1500*time.Millisecond*3000/time.Duration(3000+score.Points)) {
		sin, cos := fmath.SinCos(random.Range(-math.Pi, math.Pi))
		at := geom.Vec2{X: cos, Y: sin}.Mul(geom.Vec2{X: 860, Y: 560})
		spawnMeteor(c, random, at, at.Normalize().Scale(-random.Range(45, 75)), largest)
	}
}

func fly(c *archetypes.Commands, in input.State, names *core.Names, spins *archetypes.Accessor[motion.Spin],
	poses *transform.Global, timer *timers.Named, errs *archetypes.Errors,
) {
	hub, _ := names.Find("hub")
	if err := spins.Set(hub, motion.Spin{Speed: 3.2 * in.Axis(input.KeyRight, input.KeyLeft)}); err != nil {
		errs.Report(err)
	}
	if !timer.After("reload", 200*time.Millisecond) || !in.Down(input.KeySpace) {
		return
	}
	timer.Restart("reload")
	ship, _ := names.Find("ship")
	pose, _ := poses.Of(ship)
	archetypes.Spawn(c, struct {
		Shot
		transform.Position
		motion.Velocity
		timers.Timer
		states.During[Screen]
		sprite.Sprite
	}{
		Shot{}, transform.Position(pose.Apply(geom.Vec2{X: 20})), motion.Velocity(geom.Vec2{X: shotSpeed}.Rotate(pose.Angle)),
		timers.Timer{Seconds: 1.3}, states.During[Screen]{State: Playing},
		sprite.Sprite{Image: sprite.ImageNamed("glow"), Width: 24, Z: zShip},
	})
}

type seeker struct {
	Entity   archetypes.Entity
	Position *transform.Position `weft:"read"`
	_        archetypes.With[Shot]
	_        archetypes.Without[Target]
}

func seek(c *archetypes.Commands, shots *archetypes.Rows[seeker], index *spatial.Index[Meteor]) {
	meteors := index.Current()
	var nearest [1]*spatial.Item[Meteor]
	for s := range shots.All() {
		for _, m := range meteors.Nearest(geom.Vec2(*s.Position), sight, nearest[:]) {
			archetypes.Add(c, s.Entity, Target{m.Entity})
		}
	}
}

type homing struct {
	Position *transform.Position `weft:"read"`
	Target   *Target             `weft:"read"`
	Velocity *motion.Velocity
}

func home(t core.Time, shots *archetypes.Rows[homing], positions *archetypes.Reader[transform.Position]) {
	for s := range shots.All() {
		goal, _ := positions.Get(s.Target.Meteor)
		velocity, ahead := geom.Vec2(*s.Velocity), geom.Vec2(goal).Sub(geom.Vec2(*s.Position))
		turn := fmath.Clamp(fmath.WrapAngle(ahead.Angle()-velocity.Angle()), -8*t.Delta, 8*t.Delta)
		*s.Velocity = motion.Velocity(velocity.Rotate(turn))
	}
}

type flying struct {
	Entity   archetypes.Entity
	Position *transform.Position `weft:"read"`
	_        archetypes.With[Shot]
}

func expire(c *archetypes.Commands, rang *archetypes.Receiver[timers.Rang], shots *archetypes.Reader[Shot]) {
	for _, timer := range rang.Read() {
		if shots.Has(timer.Entity) {
			c.Despawn(timer.Entity)
		}
	}
}

// hit splits the meteors that shots touch.
func hit(c *archetypes.Commands, shots *archetypes.Rows[flying], index *spatial.Index[Meteor], random *core.Rand,
	score *Score, struck *phases.Local[[]archetypes.Entity],
) {
	meteors := index.Current()
	struck.Value = struck.Value[:0] // a despawn is queued, so two shots could strike one meteor
	for s := range shots.All() {
		at := geom.Vec2(*s.Position)
		for m := range meteors.Near(at, largest) {
			if m.Position.Sub(at).Length() > m.Value.Radius || slices.Contains(struck.Value, m.Entity) {
				continue
			}
			struck.Value = append(struck.Value, m.Entity)
			c.Despawn(s.Entity)
			c.Despawn(m.Entity)
			score.Points += 10
			if m.Value.Radius >= smallest {
				down := m.Position.Normalize().Scale(-random.Range(50, 85))
				spawnMeteor(c, random, m.Position, down.Rotate(random.Range(0.1, 0.5)), 0.62*m.Value.Radius)
				spawnMeteor(c, random, m.Position, down.Rotate(random.Range(-0.5, -0.1)), 0.62*m.Value.Radius)
			}
			break
		}
	}
}

type falling struct {
	Entity   archetypes.Entity
	Meteor   *Meteor             `weft:"read"`
	Position *transform.Position `weft:"read"`
}

// crash ends the meteors that have reached the planet, or have missed it for good.
func crash(c *archetypes.Commands, meteors *archetypes.Rows[falling], impacts *archetypes.Sender[Impact]) {
	for m := range meteors.All() {
		switch height := geom.Vec2(*m.Position).Length() - m.Meteor.Radius; {
		case height < planetRadius:
			impacts.Send(Impact{})
			c.Despawn(m.Entity)
		case height > 1000:
			c.Despawn(m.Entity)
		}
	}
}

// defend spends a shield on an impact, which clears the sky. It reads on every screen, since an event lasts into the
// next tick, and a round must not start with the title's last impact.
func defend(impacts *archetypes.Receiver[Impact], score *Score, screen *states.Machine[Screen],
	meteors *archetypes.Query[sky], errs *archetypes.Errors,
) {
	if len(impacts.Read()) == 0 || screen.Current != Playing {
		return
	}
	if score.Shields--; score.Shields == 0 {
		screen.Go(Over)
	} else if err := clearSky(meteors); err != nil {
		errs.Report(err)
	}
}

func burst(e archetypes.Entity, m Meteor, positions *archetypes.Reader[transform.Position], bursts *archetypes.Sender[Burst]) {
	at, _ := positions.Get(e)
	bursts.Send(Burst{geom.Vec2(at), m.Radius})
}
