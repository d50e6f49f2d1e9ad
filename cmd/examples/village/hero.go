package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/cmd/examples/village/sheet"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

const (
	speed         = 75 // Pixels of the art in a second.
	ticksPerFrame = 7
)

// Hero is the player's entity. Its children are the parts that are drawn, and the camera.
type Hero struct {
	Walked     int  `weft:"min=0" doc:"Ticks since the hero last stood still."`
	FacingLeft bool `doc:"The art faces right."`
}

// Part is a piece of the hero.
type Part struct {
	Frames sheet.Strip `doc:"Its pictures through one stride."`
	Bob    float32     `doc:"How far it rises with each step."`
}

func spawnHero(c *archetypes.Commands) {
	// The group takes one place among the trees, so the parts' Z cannot lift the hat in front of one.
	hero := transform.Parent{Entity: c.Spawn(Hero{}, transform.Position{}, render.SortGroup{YSort: true})}
	for z, part := range []Part{{Frames: sheet.Body}, {Frames: sheet.Head, Bob: -1}, {Frames: sheet.Staff, Bob: 1}} {
		look := standing(part.Frames.At(0))
		look.Z = float32(z)
		c.Spawn(hero, part, look)
	}
	c.Spawn(hero, transform.Position{Y: 12}, render.Camera{Zoom: 3})
}

type (
	walker struct {
		Hero     *Hero
		Position *transform.Position
	}
	obstacle struct {
		Solid *Solid `weft:"read"`
	}
)

func walk(t core.Time, in input.State, heroes *archetypes.Rows[walker], obstacles *archetypes.Rows[obstacle]) {
	h, ok := heroes.Single()
	if !ok {
		return
	}
	heading := geom.Vec2{X: in.Axis(input.KeyLeft, input.KeyRight), Y: in.Axis(input.KeyDown, input.KeyUp)}
	if heading == (geom.Vec2{}) {
		h.Hero.Walked = 0
		return
	}
	h.Hero.Walked++
	if heading.X != 0 {
		h.Hero.FacingLeft = heading.X < 0
	}
	// One axis at a time, to slide along walls.
	step := heading.Normalize().Scale(speed * t.Delta)
	for _, along := range [...]geom.Vec2{{X: step.X}, {Y: step.Y}} {
		if to := geom.Vec2(*h.Position).Add(along); free(to, obstacles) {
			*h.Position = transform.Position(to)
		}
	}
}

func free(p geom.Vec2, obstacles *archetypes.Rows[obstacle]) bool {
	for o := range obstacles.All() {
		if o.Solid.Area.Contains(p) {
			return false
		}
	}
	return max(fmath.Abs(p.X), fmath.Abs(p.Y)) < reach
}

type piece struct {
	Part     *Part             `weft:"read"`
	Parent   *transform.Parent `weft:"read"`
	Position *transform.Position
	Sprite   *sprite.Sprite
}

func animate(heroes *archetypes.Reader[Hero], pieces *archetypes.Rows[piece]) {
	for p := range pieces.All() {
		hero, _ := heroes.Get(p.Parent.Entity)
		frame := (hero.Walked + ticksPerFrame - 1) / ticksPerFrame
		p.Sprite.Region = p.Part.Frames.At(frame)
		p.Sprite.FlipX = hero.FacingLeft
		p.Position.Y = p.Part.Bob * float32(frame%2)
	}
}

type lens struct{ Camera *render.Camera }

// zoom keeps to whole numbers for a wheel with notches, at which every pixel of the art has the same size.
func zoom(in input.State, cameras *archetypes.Rows[lens]) {
	if c, ok := cameras.Single(); ok {
		c.Camera.Zoom = min(max(c.Camera.Zoom+in.Wheel.Y, 1), 8)
	}
}
