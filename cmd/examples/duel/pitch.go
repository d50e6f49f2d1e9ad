package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	// The pitch's measures are from its middle.
	goalLine, touchLine, goalPost = 530, 275, 120
	goalDepth, cornerRadius       = 72, 130

	carRadius, ballRadius, crateSize = 28, 21, 40
)

// Ball marks the ball.
type Ball struct{}

// A Piece is a car, the ball or a crate.
type Piece struct {
	Home  geom.Vec2 `doc:"Where it starts."`
	Angle float32   `doc:"Which way it faces there."`
}

func vec(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

// forward is the way that a player attacks, along X.
func forward(player int) float32 { return float32(1 - 2*player) }

// boards returns the outline of the pitch and its goals. The corners are round, so that the ball does not stay in them.
func boards() []geom.Vec2 {
	const steps = 10
	quarter := []geom.Vec2{vec(goalLine+goalDepth, goalPost), vec(goalLine, goalPost)}
	for i := range steps + 1 {
		quarter = append(quarter, vec(goalLine-cornerRadius, touchLine-cornerRadius).Add(vec(cornerRadius, 0).Rotate(float32(i)*fmath.Pi/2/steps)))
	}
	var points []geom.Vec2
	for _, mirror := range []geom.Vec2{vec(1, 1), vec(-1, 1), vec(-1, -1), vec(1, -1)} {
		for i := range quarter {
			if mirror.X != mirror.Y {
				i = len(quarter) - 1 - i
			}
			points = append(points, quarter[i].Mul(mirror))
		}
	}
	return points
}

func build(settings *physics.Settings, c *archetypes.Commands) {
	settings.Gravity = geom.Vec2{}
	c.Spawn(physics.Collider{Shape: physics.Loop, Bounce: 0.3, Friction: 0.1}, physics.Outline{Points: boards()})
	place := func(p Piece, more ...any) {
		c.Spawn(append(more, p, transform.Position(p.Home), transform.Rotation{Angle: p.Angle})...)
	}
	place(Piece{}, Ball{}, physics.Body{Mass: 0.6, Damping: 0.55, SpinDamping: 0.6, Bullet: true},
		physics.Collider{Shape: physics.Circle, Radius: ballRadius, Bounce: 0.8, Friction: 0.3})
	for player := range players {
		way := forward(player)
		place(Piece{Home: vec(-330*way, 0), Angle: float32(player) * fmath.Pi}, Car{Player: player},
			physics.Body{Mass: 2, Damping: 3.2}, physics.Collider{Shape: physics.Circle, Radius: carRadius, Bounce: 0.5})
		for _, home := range []geom.Vec2{vec(0, 190), vec(230, 150), vec(230, -150)} {
			place(Piece{Home: home.Scale(way), Angle: fmath.Pi / 4}, physics.Body{Mass: 0.9, Damping: 2.5, SpinDamping: 2.5},
				physics.Collider{Width: crateSize, Height: crateSize, Radius: 5, Bounce: 0.2, Friction: 0.5})
		}
	}
}
