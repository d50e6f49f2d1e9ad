package main

import (
	"fmt"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/gizmos"
	"github.com/weft-engine/weft/packages/physics"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

type partRow struct {
	Entity   archetypes.Entity
	Part     *Part             `weft:"read"`
	Collider *physics.Collider `weft:"read"`
	Outline  *physics.Outline  `weft:"read,optional"`
}

// dress gives each part a presentation entity as a child, which leaves the simulation's handles and rows alone.
// Parts of one material and size share a picture, painted from their collider.
func dress(parts *archetypes.Rows[partRow], images *sprite.Images, c *archetypes.Commands) error {
	painted := map[string]sprite.Sprite{}
	for p := range parts.All() {
		f := figure{Collider: *p.Collider}
		if p.Outline != nil {
			f.points = p.Outline.Points
		}
		name := fmt.Sprintf("part-%d-%d-%.0f-%.0f-%.0f", p.Part.Material, f.Shape, f.Width, f.Height, f.Radius)
		if _, ok := painted[name]; !ok {
			picture, size := f.paint(p.Part.Material)
			image, err := images.Add(name, picture)
			if err != nil {
				return err
			}
			painted[name] = sprite.Sprite{Image: image, Width: size.X, Height: size.Y, Z: 1}
		}
		c.Spawn(archetypes.Presentation{}, transform.Parent{Entity: p.Entity}, painted[name], sprite.Tint{Color: tintOf(*p.Part)})
	}
	return nil
}

func placeCamera(c *archetypes.Commands) {
	c.Spawn(archetypes.Presentation{}, render.Camera{Height: 2 * halfHeight})
}

func paintBackdrop(images *sprite.Images, c *archetypes.Commands) error {
	// The sky and the land reach past the walls, for windows of other shapes.
	size := vec(3*halfWidth, 2*halfHeight)
	sky, err := images.Add("sky", shade(size, 0.25, skyAt))
	if err != nil {
		return err
	}
	c.Spawn(archetypes.Presentation{}, sprite.Sprite{Image: sky, Width: size.X, Height: size.Y, Z: -2})

	size.Y = halfHeight
	middle := vec(0, -halfHeight/2)
	land, err := images.Add("land", shade(size, 0.75, func(p geom.Vec2) render.Color { return landAt(p.Add(middle)) }))
	c.Spawn(archetypes.Presentation{}, transform.Position(middle), sprite.Sprite{Image: land, Width: size.X, Height: size.Y, Z: -1})
	return err
}

// showHand draws a line from the pointer to the place that it holds.
func showHand(hand Hand, joints *archetypes.Reader[physics.Joint], poses *transform.Blended, pen *gizmos.Pen) {
	if joint, ok := joints.Get(hand.Joint); ok {
		pose, _ := poses.Of(joint.B)
		held, white := pose.Apply(joint.AnchorB), render.RGB(255, 255, 255)
		pen.Line(joint.AnchorA, held, gizmos.Style{Color: white, Width: 2})
		pen.Circle(held, 10, gizmos.Style{Color: white, Fill: render.RGB(0, 255, 170), Width: 2})
	}
}

// showHistory draws how much of the past is left, while time runs backwards.
func showHistory(history rewind.History, pen *gizmos.Pen) {
	if history.Rewinding {
		left, right := vec(-250, halfHeight-30), vec(250, halfHeight-30)
		pen.Line(left, right, gizmos.Style{Color: render.RGB(20, 24, 50), Width: 10})
		pen.Line(left, left.Lerp(right, float32(history.Ticks)/float32(history.Limit)), gizmos.Style{Color: render.RGB(255, 190, 90), Width: 6})
	}
}

// firstPicture returns a condition that holds for the first frame that is drawn, so a headless run paints nothing.
func firstPicture() func(core.Frame) bool {
	var done bool
	return func(f core.Frame) bool {
		first := f.Drawn && !done
		done = done || first
		return first
	}
}
