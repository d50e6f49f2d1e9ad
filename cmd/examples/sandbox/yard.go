package main

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/systems/transform"
)

// Yard is what is built.
type Yard struct {
	Rows int `doc:"The pyramid's height, in blocks."`
}

// A Material is what a part is made of, which decides only how it looks.
type Material uint8

const (
	stone Material = iota
	wood
	iron
	paintwork
	tyre
	skin
	shirt
	trousers
	gold
	rubber
)

// Part says what a collider is part of.
type Part struct {
	Material Material `doc:"What it is made of."`
	Shade    float32  `doc:"Tells it from others of that material, from 0 to 1."`
}

// The yard's measures. The bridge spans a gorge between the hills and the level ground.
const (
	halfWidth, halfHeight = 800, 450
	level                 = -230
	bridgeLeft            = -330
	bridgeRight           = 90
	pyramidX, pyramidSide = 500, 400
)

func vec(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

// groundAt returns the height of the land.
func groundAt(x float32) float32 {
	switch {
	case x < bridgeLeft:
		away := (bridgeLeft - x) / (halfWidth + bridgeLeft)
		return level + float32(90*float32(away*away)) + float32(13*(1-fmath.Cos(13*away)))
	case x < bridgeRight:
		across := fmath.Sin(fmath.Pi * (x - bridgeLeft) / (bridgeRight - bridgeLeft))
		return level - float32(170*across)
	default:
		return level
	}
}

type builder struct {
	*archetypes.Commands
	random *core.Rand
}

// body spawns a dynamic body with one collider.
func (b builder) body(at geom.Vec2, m Material, shape physics.Collider, more ...any) archetypes.Entity {
	if shape.Friction == 0 {
		shape.Friction = 0.6
	}
	// Stars are bullets, since they fall further in a tick than the bridge is thick.
	return b.Spawn(append(more, physics.Body{Bullet: m == gold}, transform.Position(at), shape, Part{m, b.random.Float32()})...)
}

func build(yard Yard, random *core.Rand, c *archetypes.Commands) error {
	if yard.Rows < 1 || yard.Rows > 60 {
		return fmt.Errorf("--rows is %d, and must be from 1 to 60", yard.Rows)
	}
	b := builder{c, random}
	b.bridge(b.land())
	b.pyramid(yard.Rows)
	b.wreckingBall()
	b.car(vec(-690, groundAt(-690)+56))
	b.ragdoll(vec(-30, 110))
	b.toys()
	return nil
}

// land is one loop, whose walls and roof keep everything in.
func (b builder) land() archetypes.Entity {
	points := []geom.Vec2{vec(halfWidth, level), vec(halfWidth, 3*halfHeight), vec(-halfWidth, 3*halfHeight)}
	for x := float32(-halfWidth); x <= bridgeRight; x += 10 {
		points = append(points, vec(x, groundAt(x)))
	}
	return b.Spawn(physics.Body{Kind: physics.Static}, physics.Collider{Shape: physics.Loop, Friction: 0.9}, physics.Outline{Points: points})
}

// pyramid is as large whatever its rows: more of them make the blocks smaller.
func (b builder) pyramid(rows int) {
	side := pyramidSide / float32(max(rows, 8))
	for row := range rows {
		for i := range rows - row {
			at := vec(float32(2*i+row+1-rows), float32(2*row+1)).Scale(side / 2).Add(vec(pyramidX, level))
			b.body(at, stone, physics.Collider{Width: side - 0.5, Height: side})
		}
	}
}

// bridge is hinged to the land, so that its end planks do not collide with that.
// The planks overlap by their round ends: tip to tip, they would leave a notch for a sharp corner to wedge open.
func (b builder) bridge(land archetypes.Entity) {
	const planks, length = 14, (bridgeRight - bridgeLeft) / 14
	last := land
	for i := range planks {
		plank := b.body(vec(float32(bridgeLeft+length*i+length/2), level-5), wood,
			physics.Collider{Shape: physics.Capsule, Width: length + 10, Height: 10, Density: 10, Friction: 0.9})
		b.Spawn(physics.Joint{A: last, B: plank, AnchorB: vec(-length/2, 0), MotorForce: 200})
		last = plank
	}
	b.Spawn(physics.Joint{A: land, B: last, AnchorB: vec(length/2, 0)})
}

// wreckingBall starts high on a chain, and swings into the pyramid.
func (b builder) wreckingBall() {
	const links, length, radius, angle = 13, 33, 34, -2.75
	pivot, along := vec(330, halfHeight), vec(1, 0).Rotate(angle)
	var last archetypes.Entity
	for i := range links {
		link := b.body(pivot.Add(along.Scale(float32(length*i+length/2))), iron,
			physics.Collider{Shape: physics.Capsule, Width: length + 4, Height: 8, Density: 10}, transform.Rotation{Angle: angle})
		b.Spawn(physics.Joint{A: last, B: link, AnchorB: vec(-length/2, 0)})
		last = link
	}
	ball := b.body(pivot.Add(along.Scale(links*length+radius)), iron,
		physics.Collider{Shape: physics.Circle, Radius: radius, Density: 8}, core.Name("ball"))
	b.Spawn(physics.Joint{A: last, B: ball, AnchorB: along.Scale(-radius)})
}

// car has a concave body, on two sprung wheels.
func (b builder) car(at geom.Vec2) {
	outline := []geom.Vec2{
		vec(-62, -12), vec(62, -12), vec(64, 2), vec(56, 10), vec(28, 14), vec(12, 34), vec(-30, 34), vec(-42, 14), vec(-62, 12),
	}
	body := b.body(at, paintwork, physics.Collider{Shape: physics.Polygon, Density: 2}, physics.Outline{Points: outline}, core.Name("car"))
	for _, x := range []float32{-44, 44} {
		wheel := b.body(at.Add(vec(x, -19)), tyre, physics.Collider{Shape: physics.Circle, Radius: 18, Density: 5, Friction: 1.5})
		b.Spawn(Axle{}, physics.Joint{Kind: physics.Wheel, A: body, B: wheel, Hertz: 5, DampingRatio: 0.7, Limited: true, Lower: -8, Upper: 8})
	}
}

// ragdoll is seen from the front. Each limb hangs from another by a hinge with limits and a little friction.
func (b builder) ragdoll(at geom.Vec2) {
	limb := func(m Material, offset geom.Vec2, width, height float32, more ...any) archetypes.Entity {
		return b.body(at.Add(offset), m, physics.Collider{Shape: physics.Capsule, Width: width, Height: height, Density: 2}, more...)
	}
	hinge := func(parent, child archetypes.Entity, anchor geom.Vec2, from, to float32) {
		b.Spawn(physics.Joint{A: parent, B: child, AnchorB: anchor, Limited: true, Lower: min(from, to), Upper: max(from, to), MotorForce: 25})
	}
	chest := limb(shirt, vec(0, 0), 26, 40, core.Name("chest"), physics.Velocity{X: 60, Spin: 9})
	hips := limb(trousers, vec(0, -23), 26, 20)
	hinge(chest, hips, vec(0, 6), -0.5, 0.5)
	hinge(chest, b.body(at.Add(vec(0, 32)), skin, physics.Collider{Shape: physics.Circle, Radius: 13, Density: 2}), vec(0, -13), -0.6, 0.6)
	for _, side := range []float32{-1, 1} {
		arm, forearm := limb(shirt, vec(24, 11).Mul(vec(side, 1)), 28, 10), limb(skin, vec(47, 11).Mul(vec(side, 1)), 28, 9)
		hinge(chest, arm, vec(-11*side, 0), -1.4*side, 1.2*side)
		hinge(arm, forearm, vec(-11*side, 0), 0, 2.2*side)
		thigh, shin := limb(trousers, vec(float32(7*side), -43), 12, 34), limb(trousers, vec(float32(7*side), -71), 10, 34)
		hinge(hips, thigh, vec(0, 14), -0.3*side, 1.3*side)
		hinge(thigh, shin, vec(0, 14), -2*side, 0)
	}
}

// toys are concave stars and bouncing balls.
func (b builder) toys() {
	for i := range 3 {
		var star []geom.Vec2
		for corner := range 10 {
			star = append(star, vec(0, float32(30-16*(corner%2))).Rotate(float32(corner)*fmath.Pi/5))
		}
		b.body(vec(float32(80*i-200), float32(330-70*i)), gold, physics.Collider{Shape: physics.Polygon, Bounce: 0.2},
			physics.Outline{Points: star}, physics.Velocity{Spin: b.random.Range(-4, 4)})
	}
	for i := range 6 {
		b.body(vec(float32(45*i+480), b.random.Range(260, 420)), rubber,
			physics.Collider{Shape: physics.Circle, Radius: float32(11 + 2*(i%3)), Bounce: 0.75, Density: 0.5})
	}
}
