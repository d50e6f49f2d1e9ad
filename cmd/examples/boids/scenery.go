package main

import (
	"image"
	"image/color"

	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/geom"
	"github.com/weft-engine/weft/packages/rewind"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// bar marks the sprite that shows how far back time can go.
type bar struct{}

// dress spawns only presentation entities, which leave the simulation's handles and rows alone.
func dress(sky Sky, images *sprite.Images, c *archetypes.Commands) error {
	dusk := image.NewNRGBA(image.Rect(0, 0, 1, 2))
	dusk.SetNRGBA(0, 0, color.NRGBA{R: 6, G: 9, B: 24, A: 255})
	dusk.SetNRGBA(0, 1, color.NRGBA{R: 22, G: 13, B: 38, A: 255})
	backdrop, err := images.Add("dusk", dusk)

	size, shown := sky.Half.Scale(2), archetypes.Presentation{}
	// The view stops just short of the edges, where birds come and go.
	c.Spawn(shown, render.Camera{Height: size.Y - 24})
	c.Spawn(shown, sprite.Sprite{Image: backdrop, Width: 4 * size.X, Height: 2 * size.Y})

	track := sprite.Sprite{Width: size.X / 3, Height: size.Y / 160, Pivot: geom.Vec2{X: -0.5}, Z: 1}
	left := transform.Position{X: -size.X / 6, Y: 12 - float32(0.47*size.Y)}
	c.Spawn(shown, track, left, sprite.Tint{Color: render.RGB(44, 38, 70)})
	c.Spawn(shown, track, left, sprite.Tint{}, transform.Scale{}, bar{})
	return err
}

type barRow struct {
	Scale *transform.Scale
	Tint  *sprite.Tint
	_     archetypes.With[bar]
	_     archetypes.With[archetypes.Presentation]
}

func showHistory(history rewind.History, bars *archetypes.Rows[barRow]) {
	for b := range bars.All() {
		*b.Scale = transform.Scale{X: float32(history.Ticks) / float32(history.Limit), Y: 1}
		if b.Tint.Color = render.RGB(120, 200, 255); history.Rewinding {
			b.Tint.Color = render.RGB(255, 190, 90)
		}
	}
}
