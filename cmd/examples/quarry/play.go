package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/gizmos"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// Purse counts coins.
type Purse struct {
	Coins int `doc:"How many the hero has."`
}

// Coin marks a sensor that the hero can collect.
type Coin struct{}

// Ferry marks the platform that crosses the pit.
type Ferry struct{}

type runner struct {
	Character *physics.Character
	Footing   *physics.Footing `weft:"read"`
	Sprite    *sprite.Sprite
}

func steer(t core.Time, in input.State, runners *archetypes.Rows[runner]) {
	const speed, grip, jump, coyoteTicks = 220, 2400, 470, 5
	r, ok := runners.Single()
	if !ok {
		return
	}
	v, most, way := &r.Character.Velocity, float32(grip*t.Delta), in.Axis(input.KeyLeft, input.KeyRight)
	v.X += fmath.Clamp(float32(way*speed)-v.X, -most, most)
	if way != 0 {
		r.Sprite.FlipX = way < 0
	}
	switch {
	case in.Down(input.KeySpace) && in.Down(input.KeyDown):
		r.Character.Drop = true
	case in.Pressed(input.KeySpace) && r.Footing.AirTicks <= coyoteTicks && v.Y <= 0:
		v.Y = jump
	case !in.Down(input.KeySpace) && v.Y > jump/2:
		v.Y = jump / 2
	}
}

type hero struct {
	Entity   archetypes.Entity
	Position *transform.Position `weft:"read"`
	_        archetypes.With[physics.Character]
}

// shoot kicks the first thing on the way from the hero to the pointer and beyond.
func shoot(in input.State, heroes *archetypes.Rows[hero], space *physics.Space, forces *physics.Forces, pen *gizmos.Pen) {
	const reach, impulse = 1500, 45
	h, ok := heroes.Single()
	if !ok || !in.Pressed(input.MouseLeft) {
		return
	}
	from := geom.Vec2(*h.Position)
	way := vec(1, 0).Rotate(in.Pointer.Sub(from).Angle())
	to := from.Add(way.Scale(reach))
	glow := gizmos.Style{Color: render.RGB(255, 110, 60).WithAlpha(0.5), Width: 7, Seconds: 0.12}
	beam := gizmos.Style{Color: render.RGB(255, 250, 220), Width: 2, Seconds: glow.Seconds}
	if hit, ok := space.Ray(from, to, physics.Filter{Ignore: h.Entity}); ok {
		to = hit.Point
		forces.KickAt(hit.Collider, way.Scale(impulse), to)
		for i := range 5 {
			spark := hit.Normal.Rotate(float32(i-2) / 2)
			pen.Line(to.Add(spark.Scale(8)), to.Add(spark.Scale(20)), beam)
		}
	}
	from = from.Add(way.Scale(min(16, to.Sub(from).Length())))
	pen.Line(from, to, glow)
	pen.Line(from, to, beam)
}

type ferryRow struct {
	Position *transform.Position
	_        archetypes.With[Ferry]
}

// sail takes the ferry from bank to bank and back in four seconds.
func sail(t core.Time, ferries *archetypes.Rows[ferryRow]) {
	const period, swing = 240, (pitRight - pitLeft - ferryWidth - 8) / 2
	for f := range ferries.All() {
		f.Position.X = (pitLeft+pitRight)/2 - float32(swing*fmath.Cos(2*fmath.Pi*float32(t.Tick%period)/period))
	}
}

func collect(began *archetypes.Receiver[physics.ContactBegan], heroes *archetypes.Rows[hero], coins *archetypes.Reader[Coin],
	purse *Purse, c *archetypes.Commands,
) {
	h, _ := heroes.Single()
	for _, contact := range began.Read() {
		if other, ok := contact.Other(h.Entity); ok && coins.Has(other) {
			purse.Coins++
			c.Despawn(other)
		}
	}
}

// rescue takes a hero who is in the water back to the start.
func rescue(heroes *archetypes.Rows[hero], c *archetypes.Commands) {
	if h, ok := heroes.Single(); ok && h.Position.Y < waterLevel {
		transform.Teleport(c, h.Entity, transform.Position{X: startX, Y: startY})
	}
}

func showPurse(purse Purse, pen *gizmos.Pen) {
	for i := range coinPlaces() {
		style := gizmos.Style{Color: render.RGB(255, 240, 200), Width: 2}
		if i < purse.Coins {
			style.Fill = render.RGB(255, 196, 50)
		}
		pen.Circle(vec(float32(26*i-604), 326), 9, style)
	}
}

type ropeRow struct {
	Joint *physics.Joint `weft:"read"`
}

func showRopes(ropes *archetypes.Rows[ropeRow], poses *transform.Blended, pen *gizmos.Pen) {
	for r := range ropes.All() {
		if pose, ok := poses.Of(r.Joint.B); ok && r.Joint.Kind == physics.Distance {
			pen.Line(r.Joint.AnchorA, pose.Apply(r.Joint.AnchorB), gizmos.Style{Color: render.RGB(84, 58, 52), Width: 2})
		}
	}
}
