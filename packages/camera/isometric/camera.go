package isometric

import (
	"cmp"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/camera"
	"github.com/weft-engine/weft/systems/input"
	"github.com/weft-engine/weft/systems/transform"
)

// Camera makes its entity a camera over a diamond grid. With a target that is alive it follows that. Otherwise it starts
// at its entity, and the player can pan it.
type Camera struct {
	Target   archetypes.Entity `doc:"Whom to follow, if anyone."`
	Offset   geom.Vec2         `doc:"The middle of the view, from the target."`
	Tile     geom.Vec2         `doc:"A diamond's width and height, in units; zero means 64 by 32."`
	DeadZone float32           `weft:"min=0" doc:"How many cells the target moves along each of the grid's axes without moving the view."`
	Lag      float32           `weft:"min=0" doc:"The seconds in which the view makes up 63% of the way."`
	KeySpeed float32           `weft:"min=0" doc:"How many view heights a second the arrow keys and WASD pan by. Two at once go along the grid."`
	Edge     float32           `weft:"min=0,max=0.5" doc:"The part of the view, at each edge, in which the pointer pans as the keys do."`
	Drag     input.Button      `doc:"The button with which the pointer drags the world."`
	Wheel    float32           `weft:"min=0" doc:"How much a notch of the wheel zooms about the pointer, within any camera.Zoom's limits: 0.1 is a tenth."`
}

// Default returns the camera that a file gets where it gives only the target.
func Default(target archetypes.Entity) Camera {
	return Camera{Target: target, DeadZone: 0.5, Lag: 0.12, KeySpeed: 1, Drag: input.MouseMiddle, Wheel: 0.15}
}

type row struct {
	Entity archetypes.Entity
	Camera *Camera        `weft:"read"`
	Zoom   *camera.Zoom   `weft:"read,optional"`
	Bounds *camera.Bounds `weft:"read,optional"`
}

// A hand knows which camera is being dragged, if any. That one's rig has the point that is held as its Focus.
type hand struct{ dragged archetypes.Entity }

func (h *hand) steer(rigs *camera.Rigs, cameras *archetypes.Rows[row], poses *transform.Blended, controls *camera.Controls) {
	in := controls.State()
	for c := range cameras.All() {
		rig := rigs.Of(c.Entity)
		if rig == nil {
			continue
		}
		// The pointer was placed in the world through the last frame's view.
		pointer, pointing := in.Pointer.Sub(rig.Shown().Center), in.HasPointer && rig.Shown().Bounds().Contains(in.Pointer)
		before := rig.Zoom
		if pointing && c.Camera.Wheel > 0 && in.Wheel.Y != 0 {
			limits := *cmp.Or(c.Zoom, &camera.Zoom{Min: 1.0 / 16, Max: 16})
			least := rig.Zoom * excess(c.Bounds, rig.Size())
			before = max(before, least)
			rig.Zoom = max(least, limits.Limit(rig.OwnZoom()*before*fmath.Pow(1+c.Camera.Wheel, in.Wheel.Y))/rig.OwnZoom())
		}
		target, alive := poses.Of(c.Camera.Target)
		if h.dragged == c.Entity && (alive || !in.Down(c.Camera.Drag)) {
			h.dragged = 0
		}
		if alive {
			c.Camera.follow(rig, target.Position)
			continue
		}
		rig.Center = rig.Center.Add(pointer.Scale(1 - before/rig.Zoom))
		if rig.Hold(); c.Camera.Drag != 0 && in.Pressed(c.Camera.Drag) && in.Down(c.Camera.Drag) && pointing {
			h.dragged, rig.Focus = c.Entity, in.Pointer
		}
		if h.dragged == c.Entity && in.HasPointer {
			rig.Center, rig.Lead = rig.Center.Add(rig.Focus.Sub(in.Pointer)), geom.Vec2{}
		} else {
			c.Camera.pan(rig, in, pointer, pointing)
		}
	}
}

// excess returns how many times larger a view is than bounds that it must fill, or zero if there are none.
func excess(b *camera.Bounds, size geom.Vec2) (times float32) {
	if b == nil || !b.Fill {
		return 0
	}
	room := b.Max.Sub(b.Min)
	if room.X > 0 {
		times = size.X / room.X
	}
	if room.Y > 0 {
		times = max(times, size.Y/room.Y)
	}
	return times
}

func (c *Camera) follow(rig *camera.Rig, at geom.Vec2) {
	_, cut := rig.Follow(c.Target, at)
	grid := Grid{Tile: c.Tile, Origin: at}
	cell := grid.ToCell(rig.Focus)
	rig.Focus = grid.ToWorld(geom.Vec2{X: fmath.Clamp(cell.X, -c.DeadZone, c.DeadZone), Y: fmath.Clamp(cell.Y, -c.DeadZone, c.DeadZone)})
	if cut {
		rig.Center = at.Add(c.Offset)
	}
	rig.Center = rig.Center.Lerp(rig.Focus.Add(c.Offset), rig.Ease(c.Lag))
}

// pan keeps its speed in the rig's Lead.
func (c *Camera) pan(rig *camera.Rig, in input.State, pointer geom.Vec2, pointing bool) {
	way := geom.Vec2{
		X: in.Axis(input.KeyLeft, input.KeyRight) + in.Axis(input.KeyA, input.KeyD),
		Y: in.Axis(input.KeyDown, input.KeyUp) + in.Axis(input.KeyS, input.KeyW),
	}
	size := rig.Size()
	if pointer = pointer.Rotate(-rig.Angle); pointing && c.Edge > 0 {
		way = way.Add(geom.Vec2{X: beyond(pointer.X, size.X*(0.5-c.Edge)), Y: beyond(pointer.Y, size.Y*(0.5-c.Edge))})
	}
	if way.X != 0 && way.Y != 0 {
		way = geom.Vec2{X: beyond(way.X, 0), Y: beyond(way.Y, 0)}.Mul(Grid{Tile: c.Tile}.half())
	}
	rig.Lead = rig.Lead.Lerp(way.Normalize().Rotate(rig.Angle).Scale(c.KeySpeed*size.Y), rig.Ease(c.Lag))
	rig.Center = rig.Center.Add(rig.Lead.Scale(rig.Seconds))
}

// beyond returns 1 or -1 for a number that is further from zero than a limit, and otherwise 0.
func beyond(x, limit float32) float32 {
	switch {
	case x > limit:
		return 1
	case x < -limit:
		return -1
	}
	return 0
}
