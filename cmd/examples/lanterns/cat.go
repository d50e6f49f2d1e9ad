package main

import (
	"github.com/weft-engine/weft/archetypes"
	"github.com/weft-engine/weft/core"
	"github.com/weft-engine/weft/core/fmath"
	"github.com/weft-engine/weft/packages/light"
	"github.com/weft-engine/weft/packages/shapes"
	"github.com/weft-engine/weft/render"
	"github.com/weft-engine/weft/systems/transform"
)

// Cat wakes as the light on it grows.
type Cat struct {
	Awake float32           `weft:"min=0,max=1" doc:"From asleep to staring."`
	Head  archetypes.Entity `doc:"Lifts as it wakes."`
	Eyes  archetypes.Entity `doc:"Open as it wakes."`
}

func (p *painter) cat(x, y float32) {
	body := p.spawn(x, y, scaled(1.1))
	p.fill(0, 0, "M-16 0Q-20 14-8 18 4 24 14 18 23 12 19 0z", fading(0, 22, 0x506070, 0xb0c4d8), under(body))
	p.fill(0, 0, "M0 20.5Q8 22 14 18 20 14 20 8 10 6 6 12 0 13 0 20.5z", plain(0x403838), under(body))
	p.spawn(16, 3, under(body), transform.Rotation{}, Sway{Reach: 0.3}, shapes.Path{Data: "M0 0Q10 0 9-12T14-26", Stroke: plain(0x403838), Width: 4.5, Cap: shapes.RoundCap, Z: p.z()})
	face := p.spawn(-13, 9, under(body), shapes.Path{Data: "M-10 0Q-10-8 0-8T10 0L9 14 3 8H-3L-9 14z", Fill: plain(0xb8cce0), Z: p.z()})
	p.fill(0, 0, "M-7 1Q-4.5-1.5-2 1-4.5 0-7 1zM2 1Q4.5-1.5 7 1 4.5 0 2 1zM-1.2-2.5h2.4L0-4z", plain(0x301818), under(face))
	eyes := p.spawn(0, 1, under(face), transform.Scale{X: 1}, shapes.Path{
		Data: new(shapes.Builder).Circle(-4.5, 0, 2.4).Circle(4.5, 0, 2.4).Outline(),
		Fill: plain(0x102010), Stroke: plain(0x70d040), Width: 1.4, Material: render.Unlit, Z: p.z(),
	})
	p.spawn(x-13, y+12, Cat{Head: face, Eyes: eyes})
}

type cat struct {
	Cat    *Cat
	Entity archetypes.Entity
}

func wake(t core.Time, at *light.LightAt, global *transform.Global, cats *archetypes.Rows[cat],
	positions *archetypes.Accessor[transform.Position], scales *archetypes.Accessor[transform.Scale], errs *archetypes.Errors,
) {
	for c := range cats.All() {
		pose, _ := global.Of(c.Entity)
		glare := ease(1.7, 2.1, at.Brightness(pose.Position))
		c.Cat.Awake = fmath.Lerp(c.Cat.Awake, glare, 4*t.Delta)
		if err := positions.Set(c.Cat.Head, transform.Position{X: -13, Y: fmath.Lerp(9, 21, c.Cat.Awake)}); err != nil {
			errs.Report(err)
		}
		if err := scales.Set(c.Cat.Eyes, transform.Scale{X: 1, Y: c.Cat.Awake}); err != nil {
			errs.Report(err)
		}
	}
}
