package main

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// The level's measures.
const (
	halfWidth, halfHeight = 640, 360
	floor, waterLevel     = -180, -250
	pitLeft, pitRight     = 140, 400
	ferryWidth            = 96
	startX, startY        = -590, -176
)

func vec(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

// ground is the rock's surface, from left to right.
func ground() []geom.Vec2 {
	return []geom.Vec2{
		vec(-halfWidth, 900), vec(-halfWidth+20, -200), vec(-560, -200), vec(-470, -150),
		vec(-440, -150), vec(-440, -140), vec(-415, -140), vec(-415, -130), vec(-390, -130), vec(-390, -120), vec(-335, -120),
		vec(-260, floor), vec(pitLeft, floor), vec(pitLeft+20, -335), vec(pitRight-20, -335), vec(pitRight, floor),
		vec(halfWidth-20, floor), vec(halfWidth, 900),
	}
}

func coinPlaces() []geom.Vec2 {
	return []geom.Vec2{vec(-505, -142), vec(-360, -94), vec(-140, -122), vec(270, -154), vec(500, -64), vec(500, 26), vec(500, 116)}
}

type builder struct {
	*archetypes.Commands
	images *sprite.Images
	looks  map[string]sprite.Image
	err    error
}

// put spawns a picture, which is painted once for each name and size.
func (b *builder) put(l look, at, size geom.Vec2, more ...any) archetypes.Entity {
	name := fmt.Sprintf("%s-%.0f-%.0f", l.name, size.X, size.Y)
	if _, ok := b.looks[name]; !ok && b.err == nil {
		b.looks[name], b.err = b.images.Add(name, l.paint(size))
	}
	return b.Spawn(append(more, transform.Position(at), sprite.Sprite{Image: b.looks[name], Width: size.X, Height: size.Y, Z: l.z})...)
}

// box spawns a picture with a collider of its size.
func (b *builder) box(l look, at geom.Vec2, shape physics.Collider, more ...any) archetypes.Entity {
	shape.Friction = 0.6
	return b.put(l, at, vec(shape.Width, shape.Height), append(more, shape)...)
}

func build(images *sprite.Images, settings *render.Settings, c *archetypes.Commands) error {
	b := &builder{Commands: c, images: images, looks: map[string]sprite.Image{}}
	sky, rock := look{"sky", -3, 0.25, skyAt}, look{"rock", -1, 0.75, rockAt(ground())}
	crate, plank, scaffold := look{"crate", 1, 2, crateAt}, look{"plank", 1, 2, plankAt}, look{"scaffold", -2, 1, scaffoldAt}

	settings.Background = render.RGB(52, 36, 48)
	c.Spawn(archetypes.Presentation{}, render.Camera{Height: 2 * halfHeight})
	b.put(sky, geom.Vec2{}, vec(2*halfWidth, 2*halfHeight))
	b.put(rock, geom.Vec2{}, vec(2*halfWidth, 2*halfHeight), physics.Collider{Shape: physics.Chain, Friction: 0.6}, physics.Outline{Points: ground()})
	b.put(look{"water", -2, 0.5, waterAt}, vec((pitLeft+pitRight)/2, waterLevel-45), vec(pitRight-pitLeft, 90))

	b.put(look{"hero", 2, 3, heroAt}, vec(startX, startY), vec(32, 48), core.Name("hero"),
		physics.Character{}, physics.Collider{Shape: physics.Capsule, Width: 24, Height: 48})

	b.put(look{"trestle", 0, 2, trestleAt}, vec(-140, floor+14), vec(40, 28))
	seesaw := b.box(plank, vec(-140, floor+24), physics.Collider{Width: 190, Height: 8}, core.Name("seesaw"),
		physics.Body{}, transform.Rotation{Angle: 0.21})
	c.Spawn(physics.Joint{B: seesaw, MotorForce: 100})

	b.box(crate, vec(50, floor+17), physics.Collider{Width: 34, Height: 34, Density: 0.6}, physics.Body{}, core.Name("crate"))
	b.box(crate, vec(95, floor+17), physics.Collider{Width: 34, Height: 34, Density: 0.6}, physics.Body{})

	b.box(look{"ferry", 1, 2, ferryAt}, vec(pitLeft+4+ferryWidth/2, floor-7), physics.Collider{Width: ferryWidth, Height: 14},
		physics.Body{Kind: physics.Kinematic}, Ferry{}, core.Name("ferry"))

	for storey := range 3 {
		top := float32(floor + 90*(storey+1))
		b.put(scaffold, vec(500, top-45), vec(110, 90))
		b.box(plank, vec(500, top-4), physics.Collider{Width: 130, Height: 8, OneWay: true})
	}

	// A shelf of crates to shoot at hangs from ropes.
	shelf := b.box(plank, vec(120, 70), physics.Collider{Width: 190, Height: 8, Density: 8}, physics.Body{Damping: 0.5})
	for _, x := range []float32{-90, 90} {
		c.Spawn(physics.Joint{Kind: physics.Distance, B: shelf, AnchorA: vec(120+x, 400), AnchorB: vec(x, 0), Limited: true, Upper: 330})
	}
	for row := range 3 {
		for i := range 3 - row {
			b.box(crate, vec(float32(84+36*i+18*row), float32(91+34*row)), physics.Collider{Width: 34, Height: 34, Density: 0.6},
				physics.Body{}, core.Name(fmt.Sprintf("target%d%d", row, i)))
		}
	}

	for _, at := range coinPlaces() {
		b.put(look{"coin", 1, 3, coinAt}, at, vec(36, 36), Coin{}, physics.Collider{Shape: physics.Circle, Radius: 10, Sensor: true})
	}
	return b.err
}
