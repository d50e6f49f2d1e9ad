package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/cloth"
	"github.com/weft-engine/weft/packages/sprite"
	"github.com/weft-engine/weft/packages/tween"
	"github.com/weft-engine/weft/packages/tween/ease"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

var twine = render.RGB(0xf4, 0xd8, 0xa8)

// Pendant keeps its entity on a rope.
type Pendant struct {
	Rope  archetypes.Entity `doc:"What it hangs on."`
	Along float32           `weft:"min=0,max=1" doc:"How far along that. At the end, it swings with the rope."`
}

func hangLantern(c *archetypes.Commands, rope archetypes.Entity, along, size, z float32) {
	paper := prop(lantern, 40*size, z)
	paper.Pivot.Y = 0.42
	e := c.Spawn(Pendant{rope, along}, transform.Position{}, transform.Rotation{}, paper)
	c.Spawn(transform.Parent{Entity: e}, transform.Position{Y: -15 * size}, prop(glow, 190*size, z-0.1),
		sprite.Tint{Color: render.RGB(255, 200, 110).WithAlpha(0.5)}, swing("sprite.Tint.color.a", 0.5, 0.7, 0.5+along))
}

// swing takes a field to and fro for ever.
func swing(field string, from, to float64, seconds float32) tween.Tweens {
	return tween.Tweens{List: []tween.Tween{{
		Field: field, From: tween.Number(from), To: tween.Number(to), Seconds: seconds,
		Ease: ease.InOutSine.Curve(), Yoyo: true, Repeat: tween.Forever,
	}}}
}

type pendant struct {
	Pendant  *Pendant `weft:"read"`
	Position *transform.Position
	Rotation *transform.Rotation
}

func hang(ropes *archetypes.Reader[cloth.State], pendants *archetypes.Rows[pendant]) {
	for p := range pendants.All() {
		rope, _ := ropes.Get(p.Pendant.Rope)
		at, ok := rope.At(0, p.Pendant.Along)
		if !ok {
			continue
		}
		*p.Position = transform.Position(at)
		if p.Pendant.Along == 1 {
			p.Rotation.Angle = at.Sub(rope.Points[0]).Angle() + fmath.Pi/2
		}
	}
}
