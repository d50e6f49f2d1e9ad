package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/assets"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/camera"
	"github.com/weft-engine/weft/packages/camera/sidescroller"
	"github.com/weft-engine/weft/packages/cloth"
	"github.com/weft-engine/weft/packages/skeleton"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/timeline"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// The speeds are those at which the clips' feet keep still on the ground.
const (
	walkSpeed = 110
	runSpeed  = 320
)

// The fox's layers.
const (
	moving = iota
	blinking
	bowing
)

// Walker is steered by the keys, or by the opening.
type Walker struct {
	Pace  float32 `doc:"The velocity that it wants."`
	Speed float32 `doc:"The velocity that it has."`
	Reach float32 `weft:"min=0,max=1" doc:"How much its hand follows the pointer."`
}

type walker struct {
	Entity   archetypes.Entity
	Walker   *Walker
	Position *transform.Position
	Scale    *transform.Scale
	Animator *skeleton.Animator
	Goals    *skeleton.Goals
}

func spawnFox(c *archetypes.Commands, rigs *skeleton.Rigs, timelines *assets.Of[timeline.Timeline]) {
	fox := c.Spawn(core.Name("fox"), Walker{}, transform.Position{X: -220, Y: ground(-220)}, transform.Scale{X: 1, Y: 1},
		skeleton.Skeleton{Rig: rigs.Load("fox.skeleton.json")},
		skeleton.Animator{Layers: []skeleton.Layer{moving: {Clip: "move"}, blinking: {Clip: "blink"}, bowing: {Additive: true}}})
	on := transform.Parent{Entity: fox}

	back := c.Spawn(on, skeleton.Socket{Bone: "spine"}, cloth.Collider{Radius: 12, From: v(-10, -12), To: v(24, -12), Private: true})
	c.Spawn(core.Name("cape"), on, skeleton.Socket{Bone: "chest", Offset: v(19, 7), Angle: -2.2}, cloth.Cloth{
		TopWidth: 18, Width: 66, Height: 88, Shade: 0.45,
		Fabric: cloth.Fabric{Drag: 5, Flutter: 1, Lift: 0.35, Stiffness: 0.3, Colliders: []archetypes.Entity{back}},
		Look:   cloth.Look{Image: sprite.ImageNamed("cape.png"), Z: -1},
	})
	cord := c.Spawn(on, skeleton.Socket{Bone: "forearm", Offset: v(25, 0)}, cloth.Rope{
		Length: 20, Segments: 4, Width: 1.5, Fabric: cloth.Fabric{Drag: 0.6}, Look: cloth.Look{Color: twine, Z: -0.5},
	})
	hangLantern(c, cord, 1, 1, 1)
	c.Spawn(on, cloth.Collider{Radius: 30, From: v(0, 60), To: v(6, 130)})

	follow := sidescroller.Default(fox)
	follow.Offset, follow.DeadZone, follow.LookAhead = v(0, 115), v(60, 30), 70
	c.Spawn(core.Name("camera"), render.Camera{Height: 430}, follow, camera.Bounds{Min: v(-edge, 0), Max: v(edge, 0)})
	c.Spawn(core.Name("opening"), timeline.Player{Timeline: timelines.Load("intro.timeline.json")})
}

type opening struct{ Player *timeline.Player }

func steer(in input.State, openings *archetypes.Rows[opening], walkers *archetypes.Rows[walker]) {
	way := in.Axis(input.KeyLeft, input.KeyRight)
	if o, ok := openings.Single(); ok && !o.Player.Done {
		o.Player.Skip = way != 0
		return
	}
	for w := range walkers.All() {
		w.Walker.Pace = way * walkSpeed
		if in.Down(input.KeyLeftShift) || in.Down(input.KeyRightShift) {
			w.Walker.Pace = way * runSpeed
		}
		if in.Pressed(input.KeySpace) {
			w.Animator.Layer(bowing).Restart("bow", 0.2)
		}
	}
}

func reach(t core.Time, in input.State, walkers *archetypes.Rows[walker]) {
	for w := range walkers.All() {
		// The fox lets go of a pointer that is behind it.
		wanted := float32(0)
		if in.HasPointer && (in.Pointer.X-w.Position.X)*w.Scale.X > -10 {
			wanted = 1
		}
		w.Walker.Reach = approach(w.Walker.Reach, wanted, float32(4*t.Delta))
		w.Goals.Set(skeleton.Goal{IK: "hand", Point: in.Pointer, Mute: 1 - w.Walker.Reach})
		w.Goals.Set(skeleton.Goal{IK: "gaze", Point: in.Pointer, Mute: 1 - w.Walker.Reach})
	}
}

func walk(t core.Time, walkers *archetypes.Rows[walker]) {
	for w := range walkers.All() {
		pace, at := w.Walker.Pace, w.Position
		if pace*at.X > 0 && fmath.Abs(at.X) > edge-200 {
			pace = 0
		}
		speed := approach(w.Walker.Speed, pace, float32(700*t.Delta))
		w.Walker.Speed, w.Animator.Layer(moving).Value = speed, fmath.Abs(speed)
		if speed*w.Scale.X < 0 {
			w.Scale.X = -w.Scale.X
		}
		at.X += float32(speed * t.Delta)
		// Standing as low as the lower foot leaves the other knee to bend.
		at.Y = min(ground(at.X-22), ground(at.X), ground(at.X+22))
	}
}

// plantFeet puts each foot as high over the real ground as the clips have its step bone over level ground.
func plantFeet(bones *skeleton.Bones, walkers *archetypes.Rows[walker]) {
	for w := range walkers.All() {
		lift := func(p geom.Vec2) geom.Vec2 { return v(p.X, p.Y-w.Position.Y+ground(p.X)) }
		for _, side := range [...]struct{ step, leg, toe string }{{"nearStep", "nearLeg", "nearToe"}, {"farStep", "farLeg", "farToe"}} {
			if step, ok := bones.Of(w.Entity, side.step); ok {
				w.Goals.Set(skeleton.Goal{IK: side.leg, Point: lift(step.Position)})
				w.Goals.Set(skeleton.Goal{IK: side.toe, Point: lift(step.Tip)})
			}
		}
	}
}

func approach(from, to, step float32) float32 { return fmath.Clamp(to, from-step, from+step) }

func v(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }
