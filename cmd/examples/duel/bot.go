package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/rollback"
	"github.com/weft-engine/weft/phases"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// bots adds --bot. A bot is no part of the simulation: it looks at the frame and works a gamepad, as a person does.
// So it runs on one machine, and the others get its input.
type bots struct{}

func (bots) Info() core.Info { return core.Info{Name: "bots", Needs: []core.Package{duel{}}} }

func (bots) Register(r *core.Registrar) {
	b, live := core.Resource(r, Bots{}, core.Doc("What the computer is playing."), core.Presentation()), core.Needed[input.Live](r)
	r.PresentationFlags().BoolVar(&b.On, "bot", false, "let the computer play: for this machine in a room, and otherwise Orange, or with no window both")
	r.System(phases.PreRender, think)
	// Devices are fed between frames, when no system is running.
	r.AfterPreRender(func() error {
		for player, hands := range b.hands {
			if pad := input.MaxGamepads - 1 - player; b.playing[player] {
				live.Connect(pad, "Bot")
				live.Seat(pad, player)
				live.Read(pad, hands)
			}
		}
		return nil
	})
}

// Bots is what the computer is playing.
type Bots struct {
	On bool `doc:"Whether it plays at all."`

	// These are for each of this machine's players.
	playing [players]bool
	hands   [players]input.Reading
}

type seenCar struct {
	Car      *Car                `weft:"read"`
	Position *transform.Position `weft:"read"`
	Velocity *physics.Velocity   `weft:"read"`
}

func think(b *Bots, launch core.Launch, status rollback.Status, m Match,
	cars *archetypes.Rows[seenCar], balls *archetypes.Rows[ball], random *core.Rand,
) {
	target, ok := balls.Single()
	if !b.On || !ok {
		return
	}
	for car := range cars.All() {
		player, mine := car.Car.Player, car.Car.Player == 1 || launch.Headless
		if status.Phase != rollback.Offline {
			player, mine = 0, car.Car.Player == status.Seat
		}
		if !mine {
			continue
		}
		// An unsteady thumb keeps it beatable, and makes every guess at its input wrong.
		stick, shoot := chase(car, target)
		b.playing[player], b.hands[player] = true, input.Reading{Analog: input.Analog{LeftStick: stick.Rotate(random.Range(-0.2, 0.2))}}
		if shoot && m.Stage == Playing && car.Car.Spent == 0 && random.Chance(0.3) {
			b.hands[player].Hold(input.GamepadSouth)
		}
	}
}

// chase steers a car round behind the ball, and then through it towards the goal. It reports whether a dash would be a shot.
func chase(car seenCar, b ball) (stick geom.Vec2, shoot bool) {
	const touching = carRadius + ballRadius
	at, ballAt := geom.Vec2(*car.Position), geom.Vec2(*b.Position)
	ballAt = ballAt.Add(vec(b.Velocity.X, b.Velocity.Y).Scale(min(ballAt.Sub(at).Length()/700, 0.5)))
	ballAt = vec(fmath.Clamp(ballAt.X, -goalLine, goalLine), fmath.Clamp(ballAt.Y, -touchLine, touchLine))
	aim := vec(float32((goalLine+goalDepth)*forward(car.Car.Player)), 0).Sub(ballAt).Normalize()

	// off is how far round the ball the car is from the place to shoot from.
	toBall := ballAt.Sub(at)
	off := fmath.WrapAngle(toBall.Angle() - aim.Angle())
	wide := min(max(off, -off), 1)
	spot := ballAt.Sub(aim.Rotate(off - fmath.Clamp(off, -1.1, 1.1)).Scale(touching * (0.7 + wide)))
	spot.Y = fmath.Clamp(spot.Y, carRadius-touchLine, touchLine-carRadius)

	wanted := spot.Sub(at).Normalize().Scale(600)
	return wanted.Sub(vec(car.Velocity.X, car.Velocity.Y)).Normalize(), wide < 0.25 && toBall.Length() < 3*touching
}
