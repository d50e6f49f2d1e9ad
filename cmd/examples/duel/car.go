package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/actions"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	thrust, dashSpeed = 1350, 620
	rechargeSeconds   = 1.4
)

// A Car is a player's hover-car.
type Car struct {
	Player   int     `weft:"min=0,max=1" doc:"Whose it is."`
	Throttle float32 `weft:"min=0,max=1" doc:"How hard it is being driven."`
	Spent    float32 `weft:"min=0,max=1" doc:"1 just after a dash, falling to 0, when it can dash again."`
}

type driven struct {
	*Car
	Position *transform.Position `weft:"read"`
	Rotation *transform.Rotation `weft:"read"`
	Velocity *physics.Velocity
}

// drive reads each car's own player, who may be at this keyboard or far away.
func drive(t core.Time, m Match, in *actions.Reader, cars *archetypes.Rows[driven], show *flourish) {
	for car := range cars.All() {
		player, facing := in.Player(car.Player), car.Rotation.Angle
		stick := player.Vector("steer").Limit(1)
		car.Throttle, car.Spent, car.Velocity.Spin = stick.Length(), max(car.Spent-t.Delta/rechargeSeconds, 0), 0
		if car.Throttle > 0 {
			facing = stick.Angle()
			car.Velocity.Spin = 14 * fmath.WrapAngle(facing-car.Rotation.Angle)
		}
		if m.Stage == KickOff {
			continue
		}
		push := stick.Scale(thrust * t.Delta)
		if car.Spent == 0 && player.Pressed("dash") {
			car.Spent, push = 1, vec(dashSpeed, 0).Rotate(facing)
			show.dash(car.Player, geom.Vec2(*car.Position), facing)
		}
		car.Velocity.X += push.X
		car.Velocity.Y += push.Y
	}
}

func clash(hits *archetypes.Receiver[physics.ContactHit], balls *archetypes.Reader[Ball], cars *archetypes.Reader[Car], show *flourish) {
	for _, hit := range hits.Read() {
		force := min(hit.Speed/1000, 1)
		show.hit(hit.Point, force, balls.Has(hit.BodyA) || balls.Has(hit.BodyB))
		for _, body := range [...]archetypes.Entity{hit.BodyA, hit.BodyB} {
			if car, ok := cars.Get(body); ok {
				show.jolt(car.Player, force)
			}
		}
	}
}
