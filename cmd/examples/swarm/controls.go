package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/window"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

type camera struct{ Camera *render.Camera }

func control(in input.State, flock *Flock, pace *core.Pace, cameras *archetypes.Rows[camera], quit *core.Quit) {
	if in.Pressed(input.KeyEscape) {
		quit.Now()
	}
	if in.Pressed(input.KeySpace) {
		pace.Paused = !pace.Paused
	}
	for shape, key := range [...]input.Button{Galaxy: input.Key1, Flower: input.Key2, Knot: input.Key3} {
		if in.Pressed(key) {
			flock.Shape = Shape(shape)
		}
	}
	flock.Scatter = in.Down(input.MouseLeft)
	if c, ok := cameras.Single(); ok && in.Wheel.Y != 0 {
		c.Camera.Zoom = fmath.Clamp(c.Camera.Zoom*fmath.Pow(1.15, in.Wheel.Y), 0.25, 16)
	}
}

type heart struct {
	Position *transform.Position
	_        archetypes.With[Heart]
}

// lead takes the centre to the pointer, or lets it wander while there is none.
func lead(t core.Time, in input.State, flock *Flock, hearts *archetypes.Rows[heart]) {
	goal := in.Pointer
	if seconds := float32(t.Seconds()); !in.HasPointer {
		goal = geom.Vec2{X: 50 * fmath.Sin(seconds*0.7), Y: 24 * fmath.Sin(seconds*0.9)}
	}
	flock.Center = flock.Center.Lerp(goal, 8*t.Delta)
	if h, ok := hearts.Single(); ok {
		*h.Position = transform.Position(geom.Vec2(*h.Position).Lerp(flock.Center, 4.5*t.Delta))
	}
}

func toggleFullscreen(in input.Live, w *window.Window) {
	if in.Pressed(input.KeyF11) {
		w.Fullscreen = !w.Fullscreen
	}
}
